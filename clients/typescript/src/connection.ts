// Pairs replies with requests, and hands pushes to whoever asked for them.

import { checkedObject, RepriseError, unexpected } from "./error.js";
import type * as Output from "./generated/output.js";
import { answerKeys, type Answers, type Requests } from "./generated/requests.js";
import { defaultTimeoutMs, maxFrameBytes } from "./limits.js";
import { decode, encode } from "./messages.js";
import type { Dial, Transport } from "./transport.js";

const protocolVersion = 1;
/** Silence is counted in beats, so that a blocked event loop does not pass for a dead server. */
const beatsPerTimeout = 4;
const longestTimerMs = 2 ** 31 - 1;

export interface ConnectOptions {
  /** The server's token, or that of a pass. */
  token?: string;
  /** A lesser role than the token gives. */
  role?: Output.Role;
  /** How long the server may stay silent while an answer is awaited. 60,000; may be Infinity. */
  timeoutMs?: number;
}

/** A message that answers nothing. It has one of these keys. */
export type Push =
  Pick<Output.Reply, "progress" | "update" | "notice" | "match_messages" | "match_news">;

export interface CallOptions {
  /** Has the server stop a step where it is, or drop a request that has not begun. */
  signal?: AbortSignal;
  /** Gets the pushes that the request asks for. */
  onPush?: (push: Push) => void;
}

interface Waiting {
  world: string;
  operation: keyof Requests;
  resolve: (answer: never) => void;
  reject: (error: RepriseError) => void;
}

/** Their pushes go on after the answer, until another such request for that world. */
const streamOf: Partial<Record<keyof Requests, string>> =
  { subscribe: "updates", unsubscribe: "updates", join_match: "match" };

export class Connection {
  readonly ended: Promise<RepriseError>;
  ending?: RepriseError;
  welcome!: Output.Welcome;
  /** A step that reports its progress this often never seems silent. */
  readonly beatMs: number;

  readonly #transport: Transport;
  readonly #waiting = new Map<number, Waiting>();
  readonly #listeners = new Map<number, (push: Push) => void>();
  readonly #streams = new Map<string, number>();
  #lastId = 0;
  #frameLimit = maxFrameBytes;
  #timer?: ReturnType<typeof setInterval>;
  #silentBeats = 0;
  #tellEnd!: (reason: RepriseError) => void;

  private constructor(readonly address: string, dial: Dial, private readonly timeoutMs: number) {
    this.beatMs = Math.min(Math.ceil(timeoutMs / beatsPerTimeout), longestTimerMs);
    this.ended = new Promise((resolve) => (this.#tellEnd = resolve));
    this.#transport =
      dial({ receive: (frame) => this.#receive(frame), end: (reason) => this.end(reason) });
  }

  static async open(address: string, dial: Dial, options: ConnectOptions): Promise<Connection> {
    const { token, role, timeoutMs = defaultTimeoutMs } = options;
    if (typeof address !== "string") throw unexpected("a string", address, "address");
    if (!(timeoutMs > 0)) throw unexpected("a number above 0", timeoutMs, "timeoutMs");
    const connection = new Connection(address, dial, timeoutMs);
    try {
      connection.welcome = await connection.call(
        "", "hello", { protocol_version: protocolVersion, token: token || undefined, role });
    } catch (error) {
      connection.end(error as RepriseError);
      throw error;
    }
    connection.#frameLimit = connection.welcome.max_frame_bytes;
    return connection;
  }

  /** Has sent the request by the time that it returns its promise. */
  async call<Operation extends keyof Requests>(world: string, operation: Operation,
    request: Requests[Operation], options: CallOptions = {}): Promise<Answers[Operation]> {
    const { signal, onPush } = options;
    if (this.ending) throw this.ending;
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
    this.#timer ??= setInterval(() => this.#beat(), this.beatMs);
    this.#transport.send(frame);
    // The request's own answer says what came of it.
    const cancel = () => void this.call(world, "cancel", { request: id }).catch(() => undefined);
    signal?.addEventListener("abort", cancel);
    try {
      return await answer;
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Whatever still waits fails for that reason. */
  end(reason: RepriseError): void {
    if (this.ending) return;
    this.ending = reason;
    clearInterval(this.#timer);
    this.#transport.close();
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
    this.#listeners.clear();
    this.#tellEnd(reason);
  }

  #beat(): void {
    if (++this.#silentBeats <= beatsPerTimeout) return;
    this.end(new RepriseError("io", this.address, `no answer came in ${this.timeoutMs} ms`));
  }

  #receive(frame: Uint8Array): void {
    if (this.ending) return;
    this.#silentBeats = 0;
    let reply: Output.Reply;
    try {
      reply = decode("Reply", frame);
    } catch (error) {
      return this.end(error as RepriseError);
    }
    const { id, ...outcome } = reply;
    const { progress, update, notice, match_messages, match_news, failure } = outcome;
    if (progress ?? update ?? notice ?? match_messages ?? match_news) {
      return this.#push(id, outcome);
    }
    const error =
      failure && new RepriseError(failure.code, failure.field, failure.message, failure.partial);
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

  #settle(id: number, { operation, world }: Waiting, served: boolean): void {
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
      // As from any event's listener, it is uncaught, and the frames behind it are still read.
      queueMicrotask(() => {
        throw error;
      });
    }
  }
}
