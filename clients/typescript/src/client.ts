import { Connection, type CallOptions, type ConnectOptions } from "./connection.js";
import { RepriseError } from "./error.js";
import type * as Input from "./generated/input.js";
import type * as Output from "./generated/output.js";
import type { Answers, Requests } from "./generated/requests.js";
import { RemoteWorld } from "./remote_world.js";
import { dialWebSocket } from "./transport.js";

/**
 * One connection to reprise-server. Each call sends its request at once, and they are served in
 * that order, so to pipeline is to await later.
 */
export class Client {
  /** The server's versions, and this client's role. */
  readonly welcome: Output.Welcome;
  /** As `connect` takes it. */
  readonly address: string;
  /** Gives the reason once the connection has ended, by `close` too. It never rejects. */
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

  /** It stays on the server until it is destroyed, whoever disconnects. */
  async createWorld(name: string, request: Input.CreateWorld = {}): Promise<RemoteWorld> {
    await this.call(name, "create_world", request);
    return this.world(name);
  }

  /** A world that exists already. The server is asked nothing. */
  world(name: string): RemoteWorld {
    return new RemoteWorld(this.#connection, name);
  }

  async listWorlds(): Promise<Output.WorldInfo[]> {
    return (await this.call("", "list_worlds", {})).worlds;
  }

  /** Requests that are not yet answered fail, and may or may not have been served. */
  close(): Promise<void> {
    this.#connection.end(new RepriseError("io", "", "the client is closed"));
    return Promise.resolve();
  }
}

/** Over WebSocket. `address` is HOST:PORT, tls://HOST:PORT, or a ws:// or wss:// URL. */
export async function connect(address: string, options: ConnectOptions = {}): Promise<Client> {
  return new Client(
    await Connection.open(address, (receiver) => dialWebSocket(address, receiver), options));
}
