/** The largest message that a server can be configured to send, including its size prefix. */
export const maxFrameBytes = 256 * 2 ** 20;

/** How long a server may stay silent while an answer is awaited, unless `timeoutMs` is given. */
export const defaultTimeoutMs = 60_000;

/** A launched server that takes longer to finish its recordings is killed. */
export const maxStoppingMs = 30_000;

/** How much of the end of a launched server's log is kept to explain a failure. */
export const maxLogCharacters = 4096;

/**
 * How many of a match's messages may wait for `update`. The oldest are dropped, which is safe
 * because each message repeats whatever has not been acknowledged.
 */
export const maxQueuedMatchMessages = 1024;

/** How many values each byte of a message may expand into through shared offsets. */
export const maxValuesPerByte = 4;

/** How many times in a row a client follows a match to another server without joining it. */
export const maxFollowedMoves = 8;

/** How long a client keeps trying to reach a match that has moved, unless `timeoutMs` is less. */
export const maxFollowMs = 60_000;

/** A MatchClient gives up after this many joins in a row that a desync has followed at once. */
export const maxQuickDesyncs = 32;
