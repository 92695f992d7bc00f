// Matches replies to requests, and routes pushed messages to their listeners.

import { checkedObject, RepriseError, unexpected } from "./error.js";
import type * as Output from "./generated/output.js";
import { answerKeys, type Answers, type Requests } from "./generated/requests.js";
import { defaultTimeoutMs, maxFrameBytes } from "./limits.js";
import { decode, encode } from "./messages.js";
import { addressAfterMove, followMoves } from "./moves.js";
import type { Dial, Transport } from "./transport.js";

const protocolVersion = 1;
/** The newest simulation revision that this package's core predicts. */
const newestRevision = 2;
/** The timeout counts heartbeats, so that a blocked event loop is not taken for a dead server. */
const heartbeatsPerTimeout = 4;
const longestTimerMs = 2 ** 31 - 1;

export interface ConnectOptions {
  /** The server's token, or the token of a pass. */
  token?: string;
  /** A role with fewer rights than the token grants. */
  role?: Output.Role;
  /**
   * The simulation revision of the worlds that this client creates, unless their scenes or
   * snapshots state another. The default is the newest that the client and the server have.
   */
  revision?: number;
  /**
   * How many milliseconds the server may stay silent while a reply is awaited. The default is
   * 60,000, and Infinity means no limit.
   */
  timeoutMs?: number;
}

/** A message that the server pushes, rather than a reply. It has one of these keys. */
export type Push = Pick<Output.Reply,
  "progress" | "update" | "notice" | "match_messages" | "match_news" | "match_ended">;

export interface CallOptions {
  /** Aborting this signal makes the server stop a running step, or drop a queued request. */
  signal?: AbortSignal;
  /** This is called with each message that the server pushes for the request. */
  onPush?: (push: Push) => void;
}

interface PendingRequest {
  world: string;
  operation: keyof Requests;
  resolve: (answer: never) => void;
  reject: (error: RepriseError) => void;
}

/**
 * The pushes of these requests continue after the reply, until the next request for the same stream
 * and world.
 */
const streamOf: Partial<Record<keyof Requests, string>> = {
  subscribe: "updates", unsubscribe: "updates", join_match: "match", subscribe_results: "results",
};

/** What a connection shares with those that follow a match from it to another server. */
interface Origin extends ConnectOptions {
  dial: Dial;
  timeoutMs: number;
  /** This is aborted when the client is closed, which ends all those connections. */
  closing: AbortController;
}

export class Connection {
  readonly ended: Promise<RepriseError>;
  endReason?: RepriseError;
  welcome!: Output.Welcome;
  /** A step that reports its progress at this interval never times out. */
  readonly heartbeatMs: number;

  readonly #origin: Origin;
  readonly #onClose = () => this.end(this.#origin.closing.signal.reason as RepriseError);
  readonly #transport: Transport;
  readonly #waiting = new Map<number, PendingRequest>();
  readonly #listeners = new Map<number, (push: Push) => void>();
  readonly #streams = new Map<string, number>();
  #lastId = 0;
  #frameLimit = maxFrameBytes;
  #timer?: ReturnType<typeof setInterval>;
  #missedHeartbeats = 0;
  #resolveEnded!: (reason: RepriseError) => void;

  private constructor(readonly address: string, origin: Origin) {
    this.#origin = origin;
    this.heartbeatMs = Math.min(Math.ceil(origin.timeoutMs / heartbeatsPerTimeout), longestTimerMs);
    this.ended = new Promise((resolve) => (this.#resolveEnded = resolve));
    this.#transport = origin.dial(address,
      { receive: (frame) => this.#receive(frame), end: (reason) => this.end(reason) });
    origin.closing.signal.addEventListener("abort", this.#onClose);
  }

  /** Connects to the address, or to the one that the match of the token's pass has moved to. */
  static async open(address: string, dial: Dial, options: ConnectOptions): Promise<Connection> {
    const { token, role, revision, timeoutMs = defaultTimeoutMs } = options;
    if (typeof address !== "string") throw unexpected("a string", address, "address");
    if (!(timeoutMs > 0)) throw unexpected("a number above 0", timeoutMs, "timeoutMs");
    const origin = { token, role, revision, dial, timeoutMs, closing: new AbortController() };
    return Connection.#reach(origin, address, 0, (connection) => Promise.resolve(connection));
  }

  /** Passes a new connection to `use`, and closes it if that fails. It follows further moves. */
  follow<Result>(movedTo: string, use: (connection: Connection) => Promise<Result>):
    Promise<Result> {
    return Connection.#reach(this.#origin, addressAfterMove(this.address, movedTo), 1, use);
  }

  static #reach<Result>(origin: Origin, address: string, moves: number,
    use: (connection: Connection) => Promise<Result>): Promise<Result> {
    const { token, role, revision, timeoutMs, closing: { signal } } = origin;
    return followMoves({ address, moves, timeoutMs, signal }, async (server) => {
      const connection = new Connection(server, origin);
      try {
        connection.welcome = await connection.call("", "hello", {
          protocol_version: protocolVersion, token: token || undefined, role,
          simulation_revision: revision, newest_revision: newestRevision,
        });
        connection.#frameLimit = connection.welcome.max_frame_bytes;
        return await use(connection);
      } catch (error) {
        connection.end(error as RepriseError);
        throw error;
      }
    });
  }

  /** Sends a request, before it returns the promise of the reply. */
  async call<Operation extends keyof Requests>(world: string, operation: Operation,
    request: Requests[Operation], options: CallOptions = {}): Promise<Answers[Operation]> {
    const { signal, onPush } = options;
    if (this.endReason) throw this.endReason;
    if (signal?.aborted) throw new RepriseError("cancelled", "", "the request was not sent");
    // The server ends a connection whose request has no operation.
    if (!Object.hasOwn(answerKeys, operation)) {
      throw unexpected(`one of ${Object.keys(answerKeys).join(", ")}`, operation, "operation");
    }
    checkedObject(request, operation);
    const id = ++this.#lastId;
    const frame = encode("Request", { id, world: world || undefined, [operation]: request });
    if (frame.length > this.#frameLimit) {
      throw new RepriseError("limit_exceeded", operation,
        `takes ${frame.length} bytes, and the server takes at most ${this.#frameLimit}`);
    }
    const answer = new Promise<Answers[Operation]>((resolve, reject) => {
      this.#waiting.set(id, { world, operation, resolve, reject });
    });
    if (onPush) this.#listeners.set(id, onPush);
    this.#timer ??= setInterval(() => this.#heartbeat(), this.heartbeatMs);
    this.#transport.send(frame);
    // The reply to the cancelled request reports the outcome, so this reply is ignored.
    const cancel = () => void this.call(world, "cancel", { request: id }).catch(() => undefined);
    signal?.addEventListener("abort", cancel);
    try {
      return await answer;
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Ends this connection, and all that have followed a match from it. */
  close(): void {
    this.#origin.closing.abort(new RepriseError("io", "", "the client is closed"));
  }

  /** Closes the connection, and rejects every pending request with this reason. */
  end(reason: RepriseError): void {
    if (this.endReason) return;
    this.endReason = reason;
    clearInterval(this.#timer);
    this.#origin.closing.signal.removeEventListener("abort", this.#onClose);
    this.#transport.close();
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
    this.#listeners.clear();
    this.#resolveEnded(reason);
  }

  #heartbeat(): void {
    if (++this.#missedHeartbeats <= heartbeatsPerTimeout) return;
    const { timeoutMs } = this.#origin;
    this.end(new RepriseError("io", this.address, `no answer came in ${timeoutMs} ms`));
  }

  #receive(frame: Uint8Array): void {
    if (this.endReason) return;
    this.#missedHeartbeats = 0;
    let reply: Output.Reply;
    try {
      reply = decode("Reply", frame);
    } catch (error) {
      return this.end(error as RepriseError);
    }
    const { id, ...outcome } = reply;
    const { progress, update, notice, match_messages, match_news, match_ended, failure } = outcome;
    if (progress ?? update ?? notice ?? match_messages ?? match_news ?? match_ended) {
      return this.#push(id, outcome);
    }
    const error = failure && new RepriseError(
      failure.code, failure.field, failure.message, failure.partial, failure.moved_to || undefined);
    const waiting = this.#waiting.get(id);
    const answer = waiting && reply[answerKeys[waiting.operation]];
    if (!waiting || !(answer ?? error)) {
      return this.end(
        error ?? new RepriseError("malformed", this.address, "sent a reply that fits no request"));
    }
    this.#settle(id, waiting, !error);
    if (error) waiting.reject(error);
    else waiting.resolve(answer as never);
  }

  #settle(id: number, { operation, world }: PendingRequest, served: boolean): void {
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
    const stream = streamOf[operation];
    if (!served || !stream) return void this.#listeners.delete(id);
    const key = `${stream} ${world}`;
    this.#listeners.delete(this.#streams.get(key) ?? 0);
    if (operation === "unsubscribe") this.#streams.delete(key);
    else this.#streams.set(key, id);
  }

  #push(id: number, push: Push): void {
    const listener = this.#listeners.get(id);
    if (push.notice?.kind === "ended") {
      this.#listeners.delete(id);
      for (const [key, stream] of this.#streams) if (stream === id) this.#streams.delete(key);
    }
    try {
      listener?.(push);
    } catch (error) {
      // As with any event listener, the error is uncaught, and later frames are still read.
      queueMicrotask(() => {
        throw error;
      });
    }
  }
}
