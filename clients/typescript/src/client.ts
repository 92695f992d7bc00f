import { Connection, type CallOptions, type ConnectOptions } from "./connection.js";
import { RepriseError, unexpected } from "./error.js";
import type * as Input from "./generated/input.js";
import { ServerMethods } from "./generated/methods.js";
import type * as Output from "./generated/output.js";
import type { Answers, Requests } from "./generated/requests.js";
import { RemoteWorld } from "./remote_world.js";
import { openWebSocket } from "./transport.js";

/**
 * A connection to reprise-server. Each call sends its request at once, and the server handles them
 * in order. To pipeline requests, make several calls before awaiting them.
 */
export class Client extends ServerMethods {
  /** The server's versions, and this client's role. */
  readonly welcome: Output.Welcome;
  /** The server's address, in the form that `connect` takes. */
  readonly address: string;
  /** Resolves to the reason when the connection ends, even by `close`. It never rejects. */
  readonly ended: Promise<RepriseError>;

  readonly #connection: Connection;

  /** @internal */
  constructor(connection: Connection) {
    super();
    this.#connection = connection;
    ({ welcome: this.welcome, address: this.address, ended: this.ended } = connection);
  }

  /** Sends any request of the protocol: `call("arena", "rewind", {tick: 5})`. */
  call<Operation extends keyof Requests>(world: string, operation: Operation,
    request: Requests[Operation], options?: CallOptions): Promise<Answers[Operation]> {
    return this.#connection.call(world, operation, request, options);
  }

  /**
   * Creates a world. It stays on the server until it is destroyed, even if its clients disconnect.
   */
  async createWorld(name: string, request: Input.CreateWorld = {}): Promise<RemoteWorld> {
    await this.call(name, "create_world", request);
    return this.world(name);
  }

  /** Returns a world that the server already has, without sending a request. */
  world(name: string): RemoteWorld {
    return new RemoteWorld(this.#connection, name);
  }

  /** Returns information about the worlds on the server. */
  async listWorlds(): Promise<Output.WorldInfo[]> {
    return (await this.call("", "list_worlds", {})).worlds;
  }

  /** Calls `onResult` for each match that ends, replacing this client's earlier subscription. */
  async subscribeResults(onResult: (result: Output.MatchResult) => void,
    request: Input.SubscribeResults = {}): Promise<void> {
    if (typeof onResult !== "function") throw unexpected("a function", onResult, "onResult");
    await this.call("", "subscribe_results", request,
      { onPush: ({ match_ended }) => match_ended?.result && onResult(match_ended.result) });
  }

  /**
   * Returns the bytes of a recording's file. Of one that is still being written, it returns what
   * the file held when the download began.
   */
  async downloadRecording(name: string): Promise<Uint8Array> {
    const first = await this.readRecording({ name });
    const file = new Uint8Array(first.size_bytes);
    for (let offset = 0; offset < file.length;) {
      const { bytes } = offset === 0 ? first : await this.readRecording({ name, offset });
      if (bytes.length === 0) {
        throw new RepriseError("io", "name",
          "the recording became shorter while it was downloaded");
      }
      file.set(bytes.subarray(0, file.length - offset), offset);
      offset += bytes.length;
    }
    return file;
  }

  /**
   * Closes the connection. Requests that have no reply yet fail, although the server may have
   * handled them.
   */
  close(): Promise<void> {
    this.#connection.close();
    return Promise.resolve();
  }
}

/** Connects over WebSocket. `address` is HOST:PORT, tls://HOST:PORT, or a ws:// or wss:// URL. */
export async function connect(address: string, options: ConnectOptions = {}): Promise<Client> {
  // A program for Node gets this function too, if a bundler takes it for a page.
  if (((options as { ca?: unknown }).ca ?? undefined) !== undefined) {
    throw new RepriseError("invalid_value", "ca",
      "a page cannot choose its certificates; have the browser trust them, and leave this out");
  }
  return new Client(await Connection.open(address, openWebSocket, options));
}
