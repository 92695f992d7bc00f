import type { RepriseError } from "../error.js";
import type * as Output from "../generated/output.js";

export const waitingReason = "the match waits for its players";

function reasonToWait({ held, stalled, clock, match }: Output.WorldInfo): string | undefined {
  if (held || stalled) return held || stalled;
  if (clock === "paused") return "the world's clock is paused";
  return match?.awaited_players.length ? waitingReason : undefined;
}

/** Works out why a match is not advancing, from the server's notices and refusals. */
export class Interruption {
  reason?: string;
  /** The interruption is over once a later tick than this is confirmed. */
  #tick = 0;
  #confirmedTick = 0;
  #lastRefusal?: RepriseError;
  #hasTakenNotice = false;

  takeWelcome({ waiting, host_tick }: Output.MatchWelcome): void {
    // A notice that followed the welcome may have been taken before it.
    if (!waiting || this.#hasTakenNotice) return;
    this.reason = waitingReason;
    this.#tick = host_tick;
  }

  takeNotice({ kind, message, info }: Output.Notice): void {
    if (!info) return;
    if (kind === "tick_failed" || kind === "stalled") this.reason = message;
    else if (kind === "resumed" || kind === "clock_changed") this.reason = reasonToWait(info);
    else return;
    this.#hasTakenNotice = true;
    this.#tick = info.tick;
  }

  takeConfirmedTick(tick: number): void {
    this.#confirmedTick = tick;
    if (tick > this.#tick) this.reason = undefined;
  }

  /** Returns whether a refusal is one that passes, and if so notes it as an interruption. */
  outlasts(refusal: RepriseError): boolean {
    // A lost connection has the code `io` too, but it fails every request with the same object.
    const isStall =
      refusal.code === "io" && this.reason !== undefined && refusal !== this.#lastRefusal;
    this.#lastRefusal = refusal;
    if (!isStall && refusal.code !== "in_use" && refusal.code !== "limit_exceeded") return false;
    if (this.reason === undefined) {
      this.reason = refusal.reason;
      this.#tick = this.#confirmedTick;
    }
    return true;
  }
}
