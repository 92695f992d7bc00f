// Finds a match that has moved to another server.

import { RepriseError } from "./error.js";
import { maxFollowedMoves, maxFollowMs } from "./limits.js";

/** The pause between two attempts doubles from the first of these to the second. */
const firstPauseMs = 10;
const longestPauseMs = 250;

/**
 * Returns the address, as `connect` takes it, at which a client of `from` reaches `movedTo`. It is
 * encrypted if either of them is, and a WebSocket's if `from` is or only a URL can name it.
 */
export function addressAfterMove(from: string, movedTo: string): string {
  if (from.startsWith("unix:") && movedTo.startsWith("unix:")) return movedTo;
  // A server elsewhere must not send the token to a socket of this machine.
  const [, scheme = "", server, path = ""] =
    /^(?!unix:)(?:(tls|wss?):\/\/)?((?:\[[^\]]+\]|[^\s/@:]+)(?::\d+)?)(?:\/|(\/\S+))?$/
      .exec(movedTo) ?? [];
  if (server === undefined) {
    throw new RepriseError("invalid_value", "moved_to",
      `the match has moved to ${JSON.stringify(movedTo)}, which this client cannot reach`);
  }
  const isSecure = /^(tls|wss):\/\//.test(from) || scheme === "tls" || scheme === "wss";
  if (path || /^wss?:\/\//.test(from)) return `${isSecure ? "wss" : "ws"}://${server}${path}`;
  const port = /:\d+$/.test(server) ? "" : { ws: ":80", wss: ":443" }[scheme] ?? "";
  return `${isSecure ? "tls://" : ""}${server}${port}`;
}

export interface Search {
  address: string;
  /** The number of moves that have led to the address. */
  moves: number;
  timeoutMs: number;
  /** No further attempt is made once this is aborted. */
  signal: AbortSignal;
}

/**
 * Makes an attempt at the address, and then at each one that a refusal says the match has moved to.
 * After a move it repeats an attempt whose refusal may pass, as when the server is not yet up.
 */
export async function followMoves<Result>({ address, moves, timeoutMs, signal }: Search,
  attempt: (address: string) => Promise<Result>): Promise<Result> {
  const deadline = performance.now() + Math.min(timeoutMs, maxFollowMs);
  for (let pauseMs = firstPauseMs; !signal.aborted;) {
    try {
      return await attempt(address);
    } catch (error) {
      if (!(error instanceof RepriseError)) throw error;
      if (error.movedTo !== undefined) {
        if (++moves > maxFollowedMoves) {
          throw new RepriseError("limit_exceeded", "", "the match was not found after " +
            `${maxFollowedMoves} moves; it is now said to be at ${error.movedTo}`);
        }
        address = addressAfterMove(address, error.movedTo);
        continue;
      }
      const mayPass = ["io", "in_use", "limit_exceeded"].includes(error.code);
      if (moves === 0 || !mayPass || performance.now() >= deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    pauseMs = Math.min(2 * pauseMs, longestPauseMs);
  }
  throw signal.reason;
}
