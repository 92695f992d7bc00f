import type { RepriseError } from "../error.js";
import type * as Input from "../generated/input.js";
import type * as Output from "../generated/output.js";
import { maxFollowedMoves, maxQuickDesyncs } from "../limits.js";
import type { RemoteWorld } from "../remote_world.js";
import { waitingReason } from "./interruption.js";
import { JoinAttempt } from "./join_attempt.js";
import type { GameResult, MatchUpdate, PredictingSession, SessionOptions } from "./session.js";
import type { WorldView } from "./world_view.js";

export interface MatchOptions extends SessionOptions {
  /**
   * The player to join as, if the connection is an owner's. Player 0 only spectates. A connection
   * with a pass plays as the pass's player.
   */
  player?: number;
}

/**
 * A PredictingSession that is connected to a match on reprise-server. After a desync it sends its
 * state for the server's report, and rejoins automatically. It follows a match that moves to
 * another server, on a new connection that closes with the client that it was given.
 */
export class MatchClient {
  /** The session, which takes the player's inputs. */
  readonly session: PredictingSession;
  /** The predicted world. */
  readonly world: WorldView;

  readonly #player?: number;
  readonly #rules?: Input.RulesIdentity;
  #attempt: JoinAttempt;
  /** The move that is being followed. Its promise never rejects. */
  #move?: { to: string; done: Promise<void> };
  /** The world on the connection that the last move has opened. */
  #followed?: RemoteWorld;
  #resynchronisations = 0;
  /** A desync up to this tick has followed the last join at once, and so many have in a row. */
  #lastQuickTick = 0;
  #quickDesyncs = 0;
  #maxPredictionTicks = 0;

  private constructor(session: PredictingSession, remote: RemoteWorld, options: MatchOptions) {
    const info = options.rules?.info;
    this.session = session;
    this.world = session.world;
    this.#attempt = new JoinAttempt(remote);
    this.#player = options.player;
    this.#rules = info && { name: info.name, version: info.version ?? "" };
  }

  /** @internal */
  static async join(session: PredictingSession, remote: RemoteWorld, options: MatchOptions):
    Promise<MatchClient> {
    const client = new MatchClient(session, remote, options);
    await client.reconnect(remote);
    return client;
  }

  /** The match's world on the server that has it now, for other requests. */
  get remote(): RemoteWorld {
    return this.#attempt.remote;
  }

  /** The address of the server that has the match, which changes when the match has moved. */
  get address(): string {
    return this.remote.address;
  }

  /**
   * The game's result, once the session has confirmed its finish or the server has sent it. Keep
   * calling `update` until there is an `ending`, so that the server need not wait.
   */
  get result(): GameResult | undefined {
    return this.#attempt.result ?? this.#attempt.previous?.result ?? this.session.result();
  }

  /**
   * How a match that `createMatch` made has ended, once the server has said so. There is such a
   * result even if the game was not finished, as when the time ran out.
   */
  get matchResult(): Output.MatchResult | undefined {
    return this.#attempt.matchResult ?? this.#attempt.previous?.matchResult;
  }

  /** The reason why this client no longer takes part, such as the end of the match, if it is so. */
  get ending(): string | undefined {
    return this.#attempt.ending;
  }

  /**
   * The reason why the match is not advancing for now, such as a failed tick, a full disk or a
   * paused clock, if it is not. Keep calling `update` meanwhile.
   */
  get interruption(): string | undefined {
    if (this.#move) return `the match is moving to ${this.#move.to}`;
    return this.matchResult ? undefined : this.#attempt.interruption.reason;
  }

  /** Whether the interruption is that the match waits for other players to join. */
  get isWaiting(): boolean {
    return this.interruption === waitingReason;
  }

  /** Whether the interruption is that the client is following the match to another server. */
  get isMoving(): boolean {
    return this.#move !== undefined;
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
    this.#followIfMoved();
    if (this.#move) return session.advance(0);
    this.#throwFailure();
    if (attempt.welcome && !attempt.joined) {
      if (attempt.previous) {
        this.#quickDesyncs = this.#hasDesyncedAtOnce() ? this.#quickDesyncs + 1 : 0;
        ++this.#resynchronisations;
      }
      this.#takeWelcome(attempt, attempt.welcome);
    }
    this.#takeMessages();
    if (!attempt.joined || attempt.ending !== undefined) {
      // A spectator is a few ticks behind those that it has been sent.
      const behind = attempt.matchResult ? attempt.matchResult.last_tick - this.world.tick : 0;
      return session.advance(Math.min(Math.max(behind, 0), this.#maxPredictionTicks));
    }
    const update = session.update();
    attempt.interruption.takeConfirmedTick(this.world.confirmedTick);
    this.#flush();
    return update;
  }

  /** Rejoins the match as the same player, through the world of a new connection. */
  async reconnect(remote: RemoteWorld): Promise<void> {
    // The server drops the old peer, which must not ask to resynchronise after that.
    this.#attempt.joined = false;
    this.#attempt.welcome = this.#attempt.previous = this.#attempt.movedTo = this.#move = undefined;
    try {
      const request = this.#request(this.#player);
      let attempt = new JoinAttempt(remote);
      try {
        attempt.welcome = await attempt.join(request);
      } catch (error) {
        const { movedTo } = error as RepriseError;
        if (movedTo === undefined) throw error;
        attempt = await this.#joinAfterMove(remote, movedTo, request);
      }
      this.#goOnWith(attempt, attempt.remote !== remote);
      this.#takeWelcome(attempt, attempt.welcome!);
      this.#quickDesyncs = 0;
    } catch (error) {
      this.#attempt.failure = error as RepriseError;
      throw error;
    }
  }

  /** Removes the player from the match. A player who only disconnects stays in it. */
  async leave(): Promise<void> {
    for (let moves = 0; !this.matchResult; ++moves) {
      if (this.#move) await this.#move.done;
      const attempt = this.#attempt;
      attempt.ending = "the player has left";
      attempt.previous = undefined;
      try {
        return await attempt.remote.leaveMatch({ player: this.#player });
      } catch (error) {
        const movedTo = (error as RepriseError).movedTo ?? attempt.movedTo;
        if (attempt.matchResult) return;
        if (movedTo === undefined || moves === maxFollowedMoves) throw error;
        this.#follow(movedTo);
        await this.#move?.done;
        if (this.#attempt === attempt) throw attempt.failure ?? error;
      }
    }
  }

  #request(player?: number): Input.JoinMatch {
    return { player, known_geometry: this.session.knownGeometry(), rules: this.#rules };
  }

  /** A player who has been taken out must not be brought back by a desync or a move. */
  #requestToRejoin(): Input.JoinMatch {
    return this.#request(this.session.state().is_playing ? this.#player : 0);
  }

  #takeWelcome(attempt: JoinAttempt, welcome: Output.MatchWelcome): void {
    this.session.join(welcome);
    attempt.joined = true;
    attempt.previous = undefined;
    // The session has refused a welcome without settings.
    const { check_interval_ticks, max_prediction_ticks } = welcome.settings!;
    this.#maxPredictionTicks = max_prediction_ticks;
    this.#lastQuickTick = welcome.host_tick + check_interval_ticks + max_prediction_ticks;
  }

  #takeMessages(): void {
    const attempt = this.#attempt;
    if (!attempt.joined) return;
    for (const message of attempt.messages.splice(0)) this.session.receive(message);
  }

  #throwFailure(): void {
    const attempt = this.#attempt;
    const { failure } = attempt;
    if (!failure) return;
    attempt.ending ??= attempt.previous?.ending;
    // Requests in flight fail when the server drops this peer, which is not an error.
    if (attempt.ending !== undefined) return;
    if (failure.code === "version_mismatch") attempt.ending = failure.reason;
    throw failure;
  }

  #followIfMoved(): void {
    const attempt = this.#attempt;
    const movedTo = attempt.movedTo ?? attempt.previous?.movedTo;
    if (movedTo !== undefined && !this.#move && attempt.ending === undefined) this.#follow(movedTo);
  }

  #follow(to: string): void {
    this.#takeMessages();
    const old = this.#attempt;
    const settle = (attempt?: JoinAttempt, failure?: RepriseError) => {
      // A call of `reconnect` may have come first.
      if (this.#move !== move) return attempt?.remote.disconnect();
      this.#move = undefined;
      if (attempt) return this.#goOnWith(attempt, true);
      Object.assign(this.#attempt, { failure, movedTo: undefined, previous: undefined });
    };
    const done = this.#joinAfterMove(old.remote, to, this.#requestToRejoin())
      .then(settle, (error: RepriseError) => settle(undefined, error));
    const move = this.#move = { to, done };
  }

  #joinAfterMove(from: RemoteWorld, movedTo: string, request: Input.JoinMatch):
    Promise<JoinAttempt> {
    return from.follow(movedTo, async (remote) => {
      const attempt = new JoinAttempt(remote);
      attempt.welcome = await attempt.join(request);
      return attempt;
    });
  }

  #goOnWith(attempt: JoinAttempt, isOwnConnection: boolean): void {
    this.#attempt = attempt;
    if (attempt.remote === this.#followed) return;
    this.#followed?.disconnect();
    this.#followed = isOwnConnection ? attempt.remote : undefined;
  }

  #hasDesyncedAtOnce(): boolean {
    return (this.session.state().desync_tick ?? Infinity) <= this.#lastQuickTick;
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
    if (!session.state().should_resynchronise && !current.reportRefused) return;
    if (this.#hasDesyncedAtOnce() && this.#quickDesyncs + 1 >= maxQuickDesyncs) {
      current.ending = `this client has desynced at once after each of ${maxQuickDesyncs} joins, ` +
        "so its rules are not the match's";
      return;
    }
    const attempt = this.#attempt = new JoinAttempt(remote, current.interruption);
    attempt.previous = current;
    attempt.post(attempt.join(this.#requestToRejoin())
      .then((welcome) => (attempt.welcome = welcome)), () => {
      if (this.#attempt === attempt && attempt.previous) this.#attempt = attempt.previous;
    });
  }
}
