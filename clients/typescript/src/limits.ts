/** The largest message that a server can be set to send, its prefix included. */
export const maxFrameBytes = 256 * 2 ** 20;

/** How long a server may stay silent while an answer is awaited, unless `timeoutMs` is given. */
export const defaultTimeoutMs = 60_000;

/** A launched server that takes longer to finish its recordings is killed. */
export const maxStoppingMs = 30_000;

/** Of a launched server's log, the end that is kept to explain a failure. */
export const maxLogCharacters = 4096;

/** A match's messages that wait for `update`. Each repeats what is unacknowledged, so old go. */
export const maxWaitingMatchMessages = 1024;

/** The values that a message may unfold into for each of its bytes, by sharing its parts. */
export const maxValuesPerByte = 4;
