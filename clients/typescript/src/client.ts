import { Connection, type CallOptions, type ConnectOptions } from "./connection.js";
import { RepriseError } from "./error.js";
import type * as Input from "./generated/input.js";
import type * as Output from "./generated/output.js";
import type { Answers, Requests } from "./generated/requests.js";
import { RemoteWorld } from "./remote_world.js";
import { openWebSocket } from "./transport.js";

/**
 * A connection to reprise-server. Each call sends its request at once, and the server handles them
 * in order. To pipeline requests, make several calls before awaiting them.
 */
export class Client {
  /** The server's versions, and this client's role. */
  readonly welcome: Output.Welcome;
  /** The server's address, in the form that `connect` takes. */
  readonly address: string;
  /** Resolves to the reason when the connection ends, even by `close`. It never rejects. */
  readonly ended: Promise<RepriseError>;

  readonly #connection: Connection;

  /** @internal */
  constructor(connection: Connection) {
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

  /**
   * Closes the connection. Requests that have no reply yet fail, although the server may have
   * handled them.
   */
  close(): Promise<void> {
    this.#connection.end(new RepriseError("io", "", "the client is closed"));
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
  return new Client(
    await Connection.open(address, (receiver) => openWebSocket(address, receiver), options));
}
