import type { Push } from "../connection.js";
import type { RepriseError } from "../error.js";
import type * as Output from "../generated/output.js";
import { maxWaitingMatchMessages } from "../limits.js";
import type { RemoteWorld } from "../remote_world.js";
import type { MatchUpdate, PredictingSession, SessionOptions } from "./session.js";
import type { WorldView } from "./world_view.js";

export interface MatchOptions extends SessionOptions {
  /** For an owner's connection: the player to be. 0 only follows. A pass says who it is. */
  player?: number;
}

/** What has come under one `join_match` request, and waits for the next `update`. */
class Link {
  messages: Uint8Array[] = [];
  /** Of a request to resynchronise. */
  welcome?: Output.MatchWelcome;
  joined = false;
  ending?: string;
  failure?: RepriseError;

  constructor(readonly remote: RemoteWorld) {}

  join(session: PredictingSession, player?: number): Promise<Output.MatchWelcome> {
    return this.remote.call("join_match", { player, known_geometry: session.knownGeometry() },
      { onPush: (push) => this.#take(push) });
  }

  /** Nobody waits for the request, so its failure is kept. */
  post(request: Promise<unknown>): void {
    request.catch((error: RepriseError) => (this.failure ??= error));
  }

  #take({ match_messages, notice }: Push): void {
    for (const { bytes } of match_messages?.messages ?? []) this.messages.push(bytes);
    this.messages.splice(0, this.messages.length - maxWaitingMatchMessages);
    if (notice?.kind === "ended") this.ending ??= notice.message;
  }
}

/**
 * A PredictingSession, connected to a match on reprise-server. After a desync it sends its state
 * for the server's report, and joins again by itself.
 */
export class MatchClient {
  /** Give it the inputs. */
  readonly session: PredictingSession;
  /** As predicted. */
  readonly world: WorldView;

  readonly #player?: number;
  #link: Link;
  #resynchronisations = 0;

  private constructor(session: PredictingSession, link: Link, player?: number) {
    this.session = session;
    this.world = session.world;
    this.#link = link;
    this.#player = player;
  }

  /** @internal */
  static async join(session: PredictingSession, remote: RemoteWorld, player?: number):
    Promise<MatchClient> {
    const client = new MatchClient(session, new Link(remote), player);
    await client.reconnect(remote);
    return client;
  }

  /** Why the server has stopped sending, if it has: the match is over, say. */
  get ending(): string | undefined {
    return this.#link.ending;
  }

  /** How often it has joined again after a desync. */
  get resynchronisations(): number {
    return this.#resynchronisations;
  }

  /**
   * Call it on each tick of the game's clock. It receives, rolls back, steps and sends, and waits
   * for nothing. Once the connection is lost it throws, until `reconnect` has succeeded.
   */
  update(): MatchUpdate {
    const { session } = this;
    const link = this.#link;
    // What was under way when the server let go of this peer is refused too.
    if (link.failure && link.ending === undefined) throw link.failure;
    if (link.welcome && !link.joined) {
      session.join(link.welcome);
      link.joined = true;
      ++this.#resynchronisations;
    }
    if (link.joined) for (const message of link.messages.splice(0)) session.receive(message);
    if (!link.joined || link.ending !== undefined) return session.advance(0);
    const update = session.update();
    this.#sendNews();
    return update;
  }

  /** As the same player, by the world of a new connection. */
  async reconnect(remote: RemoteWorld): Promise<void> {
    const link = new Link(remote);
    // The server ends the old peer, which is then not to ask to resynchronise.
    this.#link.joined = false;
    this.#link.welcome = undefined;
    try {
      this.session.join(await link.join(this.session, this.#player));
    } catch (error) {
      this.#link.failure = error as RepriseError;
      throw error;
    }
    link.joined = true;
    this.#link = link;
  }

  /** Takes the player out of the match. One who only disconnects stays in. */
  async leave(): Promise<void> {
    this.#link.ending = "the player has left";
    await this.#link.remote.leaveMatch({ player: this.#player });
  }

  #sendNews(): void {
    const { session } = this;
    const { remote } = this.#link;
    const messages = session.takeMessages().map((bytes) => ({ bytes }));
    this.#link.post(remote.call("exchange", { messages }));
    const wanted = session.takeWantedState();
    if (wanted) this.#link.post(remote.call("report_state", wanted));
    const { should_resynchronise, is_playing } = session.state();
    if (!should_resynchronise) return;
    const link = this.#link = new Link(remote);
    // A player who has been taken out must not be brought back by a desync.
    link.post(link.join(session, is_playing ? this.#player : 0)
      .then((welcome) => (link.welcome = welcome)));
  }
}
