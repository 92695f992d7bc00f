import type { CallOptions, Connection } from "./connection.js";
import { checkedObject, RepriseError, safeNumber, unexpected } from "./error.js";
import type * as Input from "./generated/input.js";
import { RequestMethods } from "./generated/methods.js";
import type * as Output from "./generated/output.js";
import type { Answers, Requests } from "./generated/requests.js";
import { batchOf, type Commands } from "./messages.js";

export interface StepOptions {
  /** Aborting this signal stops the step, which fails as `cancelled` with a partial result. */
  signal?: AbortSignal;
  /** This is called with the step's progress every `progress_ms` milliseconds. */
  onProgress?: (progress: Output.Progress) => void;
}

export interface Subscriber {
  /**
   * This is called with each update. The first update is complete, and may arrive before the
   * promise of `subscribe` has settled.
   */
  onUpdate?: (update: Output.Update) => void;
  /**
   * This is called with each notice. The last has the kind `ended`, and an address in `moved_to` if
   * the world's match has moved to another server.
   */
  onNotice?: (notice: Output.Notice) => void;
  /** This is called with news of the match, if the subscription has `with_match_news`. */
  onMatchNews?: (news: Output.MatchNews) => void;
}

export type WorldState = Output.WorldState & Required<Pick<Output.WorldState, "info" | "settings">>;

type Info = Promise<Output.WorldInfo>;

/** A world on a server. Each method sends one request, which wire.fbs describes in full. */
export class RemoteWorld extends RequestMethods {
  readonly name: string;
  readonly #connection: Connection;

  /** @internal */
  constructor(connection: Connection, name: string) {
    super();
    this.#connection = connection;
    this.name = name;
  }

  /** The address of the world's server, in the form that `connect` takes. */
  get address(): string {
    return this.#connection.address;
  }

  /** @internal Passes this world on the server that its match has moved to, to `use`. */
  async follow<Result>(movedTo: string, use: (remote: RemoteWorld) => Promise<Result>):
    Promise<Result> {
    return this.#connection.follow(movedTo,
      (connection) => use(new RemoteWorld(connection, this.name)));
  }

  /** @internal Closes the connection that `follow` has opened. */
  disconnect(): void {
    this.#connection.end(new RepriseError("io", this.address, "the client has left this server"));
  }

  /** Sends any request for this world. */
  call<Operation extends keyof Requests>(operation: Operation, request: Requests[Operation],
    options?: CallOptions): Promise<Answers[Operation]> {
    return this.#connection.call(this.name, operation, request, options);
  }

  /** Advances by a number of ticks, or runs commands, ticks and queries in one round trip. */
  async step(request: number | bigint | Input.Step = 1, options: StepOptions = {}):
    Promise<Output.StepResult> {
    const { signal, onProgress } = options;
    const step = typeof request === "object" ? checkedObject(request, "step") : { ticks: request };
    return this.call("step", { progress_ms: this.#connection.heartbeatMs, ...step },
      { signal, onPush: onProgress && (({ progress }) => progress && onProgress(progress)) });
  }

  /** Applies the commands as one batch, without advancing the tick. */
  apply(commands: Commands): Promise<Output.StepResult> {
    return this.step({ commands: batchOf(commands), ticks: 0 });
  }

  /** Runs a query on the current state, or on a tick of the history. */
  async query(query: Input.Query, at: Pick<Input.Step, "at_tick"> = {}):
    Promise<Output.QueryResult> {
    const step = { ...checkedObject(at, "at"), queries: [query], ticks: 0 };
    return (await this.step(step)).query_results[0]!;
  }

  readState(request: Input.ReadState = {}): Promise<WorldState> {
    return this.call("read_state", request) as Promise<WorldState>;
  }

  /** Returns a snapshot of the world, as the bytes of a snapshot file. */
  async snapshot(at: Pick<Input.SaveSnapshot, "at_tick"> = {}): Promise<Uint8Array> {
    return (await this.saveSnapshot(at)).bytes;
  }

  loadSnapshot(source: Uint8Array | Input.LoadSnapshot): Info {
    return this.call("load_snapshot",
      source instanceof Uint8Array ? { snapshot_bytes: { bytes: source } } : source);
  }

  async fork(name: string, request: Omit<Input.ForkWorld, "name"> = {}): Promise<RemoteWorld> {
    await this.call("fork_world", { ...checkedObject(request, "fork_world"), name });
    return new RemoteWorld(this.#connection, name);
  }

  destroy(): Info {
    return this.call("destroy_world", {});
  }

  /** Subscribes to the world, replacing this connection's earlier subscription to it. */
  async subscribe(subscriber: Subscriber, request: Input.Subscribe = {}): Info {
    const { onUpdate, onNotice, onMatchNews } = checkedObject(subscriber, "subscriber");
    if (![onUpdate, onNotice, onMatchNews].some((listener) => typeof listener === "function")) {
      throw unexpected("a function onUpdate, onNotice or onMatchNews", subscriber, "subscriber");
    }
    return this.call("subscribe", request, {
      onPush({ update, notice, match_news }) {
        if (update) subscriber.onUpdate?.(update);
        if (notice) subscriber.onNotice?.(notice);
        if (match_news) subscriber.onMatchNews?.(match_news);
      },
    });
  }

  /** Creates a pass, whose token another client can give to `connect`. */
  invite(role: Input.Role, player: number | bigint = 0): Promise<Output.Pass> {
    return this.call("invite", { role, player });
  }

  async revoke(role: Input.Role, player: number | bigint = 0): Promise<void> {
    await this.call("revoke", { role, player });
  }

  async rewind(tick: number | bigint): Info {
    return this.call("rewind", { tick: safeNumber(tick, "rewind.tick") });
  }

  async confirm(tick: number | bigint): Info {
    return this.call("confirm", { tick: safeNumber(tick, "confirm.tick") });
  }
}
