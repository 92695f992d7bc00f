import type { Push } from "../connection.js";
import type { RepriseError } from "../error.js";
import type * as Output from "../generated/output.js";
import { maxQueuedMatchMessages } from "../limits.js";
import type { RemoteWorld } from "../remote_world.js";
import { Interruption } from "./interruption.js";
import type { GameResult, MatchUpdate, PredictingSession, SessionOptions } from "./session.js";
import type { WorldView } from "./world_view.js";

export interface MatchOptions extends SessionOptions {
  /**
   * The player to join as, if the connection is an owner's. Player 0 only spectates. A connection
   * with a pass plays as the pass's player.
   */
  player?: number;
}

/** Holds what has arrived for one `join_match` request, until the next `update`. */
class JoinAttempt {
  messages: Uint8Array[] = [];
  /** The reply, if the request was made to resynchronise. */
  welcome?: Output.MatchWelcome;
  joined = false;
  ending?: string;
  /** The result that came with the ending. */
  result?: GameResult;
  failure?: RepriseError;
  /** The attempt that goes on if the server refuses this one. */
  previous?: JoinAttempt;
  reportRefused = false;

  constructor(readonly remote: RemoteWorld, readonly interruption = new Interruption()) {}

  join(session: PredictingSession, player?: number): Promise<Output.MatchWelcome> {
    return this.remote.call("join_match", { player, known_geometry: session.knownGeometry() },
      { onPush: (push) => this.#take(push) });
  }

  /**
   * Keeps the failure of a request that nobody awaits, so that `update` can throw it. For a refusal
   * that passes, it calls `onRefused` instead.
   */
  post(request: Promise<unknown>, onRefused?: () => void): void {
    request.catch((error: RepriseError) => {
      if (this.interruption.outlasts(error)) onRefused?.();
      else this.failure ??= error;
    });
  }

  #take({ match_messages, notice }: Push): void {
    for (const { bytes } of match_messages?.messages ?? []) this.messages.push(bytes);
    this.messages.splice(0, this.messages.length - maxQueuedMatchMessages);
    if (notice?.kind === "ended") this.ending ??= notice.message;
    else if (notice) this.interruption.takeNotice(notice);
    const match = notice?.info?.match;
    if (match?.finished) this.result = { tick: match.finish_tick, bytes: match.result };
  }
}

/**
 * A PredictingSession that is connected to a match on reprise-server. After a desync it sends its
 * state for the server's report, and rejoins automatically.
 */
export class MatchClient {
  /** The session, which takes the player's inputs. */
  readonly session: PredictingSession;
  /** The predicted world. */
  readonly world: WorldView;

  readonly #player?: number;
  #attempt: JoinAttempt;
  #resynchronisations = 0;

  private constructor(session: PredictingSession, attempt: JoinAttempt, player?: number) {
    this.session = session;
    this.world = session.world;
    this.#attempt = attempt;
    this.#player = player;
  }

  /** @internal */
  static async join(session: PredictingSession, remote: RemoteWorld, player?: number):
    Promise<MatchClient> {
    const client = new MatchClient(session, new JoinAttempt(remote), player);
    await client.reconnect(remote);
    return client;
  }

  /**
   * The game's result, once the session has confirmed its finish or the server has sent it. Keep
   * calling `update` until there is an `ending`, so that the server need not wait.
   */
  get result(): GameResult | undefined {
    return this.#attempt.result ?? this.#attempt.previous?.result ?? this.session.result();
  }

  /** The reason why the server has stopped sending, such as the end of the match, if it has. */
  get ending(): string | undefined {
    return this.#attempt.ending;
  }

  /**
   * The reason why the match is not advancing for now, such as a failed tick, a full disk or a
   * paused clock, if it is not. Keep calling `update` meanwhile.
   */
  get interruption(): string | undefined {
    return this.#attempt.interruption.reason;
  }

  /**
   * The number of times that the client has rejoined by itself, after a desync or because the
   * server took back an input or a batch.
   */
  get resynchronisations(): number {
    return this.#resynchronisations;
  }

  /**
   * Receives, rolls back, steps and sends, without waiting. Call it on each tick of the game's
   * clock. Once the connection is lost it throws, until `reconnect` has succeeded.
   */
  update(): MatchUpdate {
    const { session } = this;
    const attempt = this.#attempt;
    if (attempt.failure) attempt.ending ??= attempt.previous?.ending;
    // Requests in flight fail when the server drops this peer, which is not an error.
    if (attempt.failure && attempt.ending === undefined) throw attempt.failure;
    if (attempt.welcome && !attempt.joined) {
      session.join(attempt.welcome);
      attempt.joined = true;
      attempt.previous = undefined;
      ++this.#resynchronisations;
    }
    if (attempt.joined) for (const message of attempt.messages.splice(0)) session.receive(message);
    if (!attempt.joined || attempt.ending !== undefined) return session.advance(0);
    const update = session.update();
    attempt.interruption.takeConfirmedTick(this.world.confirmedTick);
    this.#flush();
    return update;
  }

  /** Rejoins the match as the same player, through the world of a new connection. */
  async reconnect(remote: RemoteWorld): Promise<void> {
    const attempt = new JoinAttempt(remote);
    // The server drops the old peer, which must not ask to resynchronise after that.
    this.#attempt.joined = false;
    this.#attempt.welcome = this.#attempt.previous = undefined;
    try {
      this.session.join(await attempt.join(this.session, this.#player));
    } catch (error) {
      this.#attempt.failure = error as RepriseError;
      throw error;
    }
    attempt.joined = true;
    this.#attempt = attempt;
  }

  /** Removes the player from the match. A player who only disconnects stays in it. */
  async leave(): Promise<void> {
    this.#attempt.ending = "the player has left";
    this.#attempt.previous = undefined;
    await this.#attempt.remote.leaveMatch({ player: this.#player });
  }

  #flush(): void {
    const { session } = this;
    const current = this.#attempt;
    const { remote } = current;
    const messages = session.takeMessages().map((bytes) => ({ bytes }));
    current.post(remote.call("exchange", { messages }));
    const wanted = session.takeWantedState();
    // The server asks for a state only once, so if it refuses that, the report goes without.
    if (wanted) {
      current.post(remote.call("report_state", wanted), () => (current.reportRefused = true));
    }
    const { should_resynchronise, is_playing } = session.state();
    if (!should_resynchronise && !current.reportRefused) return;
    const attempt = this.#attempt = new JoinAttempt(remote, current.interruption);
    attempt.previous = current;
    // A player who has been taken out must not be brought back by a desync.
    attempt.post(attempt.join(session, is_playing ? this.#player : 0)
      .then((welcome) => (attempt.welcome = welcome)), () => {
      if (this.#attempt === attempt && attempt.previous) this.#attempt = attempt.previous;
    });
  }
}
