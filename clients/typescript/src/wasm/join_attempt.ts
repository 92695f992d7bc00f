import type { Push } from "../connection.js";
import { RepriseError } from "../error.js";
import type * as Input from "../generated/input.js";
import type * as Output from "../generated/output.js";
import { maxQueuedMatchMessages } from "../limits.js";
import type { RemoteWorld } from "../remote_world.js";
import { Interruption } from "./interruption.js";
import type { GameResult } from "./session.js";

function cite({ name, version }: Input.RulesIdentity): string {
  return JSON.stringify(name) + (version ? ` version ${JSON.stringify(version)}` : "");
}

/** Holds what has arrived for one `join_match` request, until the next `update`. */
export class JoinAttempt {
  messages: Uint8Array[] = [];
  /** The reply, if the request was made to resynchronise or to follow a move. */
  welcome?: Output.MatchWelcome;
  joined = false;
  ending?: string;
  /** The results that came with the ending. */
  result?: GameResult;
  matchResult?: Output.MatchResult;
  /** The address that the server has sent the client on to. */
  movedTo?: string;
  failure?: RepriseError;
  /** The attempt that goes on if the server refuses this one. */
  previous?: JoinAttempt;
  reportRefused = false;

  constructor(readonly remote: RemoteWorld, readonly interruption = new Interruption()) {}

  async join(request: Input.JoinMatch): Promise<Output.MatchWelcome> {
    const welcome =
      await this.remote.call("join_match", request, { onPush: (push) => this.#take(push) });
    const [own, hosted] = [request.rules, welcome.rules];
    if (own && hosted?.declared && (own.name !== hosted.name || own.version !== hosted.version)) {
      throw new RepriseError("version_mismatch", "join_match.rules",
        `the match runs the rules ${cite(hosted)}, and this client has ${cite(own)}`);
    }
    this.interruption.takeWelcome(welcome);
    return welcome;
  }

  /**
   * Keeps the failure of a request that nobody awaits, so that `update` can throw it. For a refusal
   * that passes, it calls `onRefused` instead.
   */
  post(request: Promise<unknown>, onRefused?: () => void): void {
    request.catch((error: RepriseError) => {
      if (error.movedTo !== undefined) this.movedTo ??= error.movedTo;
      else if (this.interruption.outlasts(error)) onRefused?.();
      else this.failure ??= error;
    });
  }

  #take({ match_messages, notice }: Push): void {
    for (const { bytes } of match_messages?.messages ?? []) this.messages.push(bytes);
    this.messages.splice(0, this.messages.length - maxQueuedMatchMessages);
    if (!notice) return;
    if (notice.kind !== "ended") this.interruption.takeNotice(notice);
    else if (notice.moved_to) this.movedTo = notice.moved_to;
    else this.ending ??= notice.message;
    this.matchResult ??= notice.result;
    const match = notice.info?.match;
    if (match?.finished) this.result = { tick: match.finish_tick, bytes: match.result };
  }
}
