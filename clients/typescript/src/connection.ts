import { Builder } from "flatbuffers";

import {
  ErrorCode, Failure, Hello, Operation, Outcome, Reply, Request, Welcome,
} from "./generated/index";
import { rootOf, type Table } from "./values";

const protocolVersion = 1;

/** A Failure from the server, or with the code Io, a connection that ended. */
export class RepriseError extends Error {
  constructor(readonly code: ErrorCode, readonly field: string, cause: string) {
    super(field ? `${field}: ${cause}` : cause);
  }
}

export interface Call<Answer> {
  world?: string;
  operation: Operation;
  /** Writes the operation's table and returns its offset. */
  build: (builder: Builder) => number;
  answer: new () => Answer;
}

interface Waiting {
  resolve: (reply: Reply) => void;
  reject: (error: RepriseError) => void;
}

export function outcomeOf<Kind extends Table>(reply: Reply, kind: new () => Kind): Kind {
  return reply.outcome(new kind()) as Kind;
}

/** One WebSocket to reprise-server. Requests may overlap; they are answered in order. */
export class Connection {
  /** Gets each Update, Notice and Progress. */
  onPush?: (reply: Reply) => void;
  onEnd?: (reason: RepriseError) => void;

  private readonly waiting = new Map<bigint, Waiting>();
  private lastId = 0n;
  private ending?: RepriseError;

  private constructor(private readonly socket: WebSocket) {
    socket.binaryType = "arraybuffer";
    socket.onmessage = (message: MessageEvent<ArrayBuffer>) => {
      this.receive(rootOf(Reply, new Uint8Array(message.data)));
    };
    socket.onclose = () => this.end(new RepriseError(ErrorCode.Io, "", "the connection ended"));
  }

  static async open(url: string, token = ""): Promise<[Connection, Welcome]> {
    const socket = new WebSocket(url);
    await new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onclose = () => reject(new RepriseError(ErrorCode.Io, url, "cannot connect"));
    });
    const connection = new Connection(socket);
    const build = (builder: Builder) => {
      const given = token ? builder.createString(token) : 0;
      Hello.startHello(builder);
      Hello.addProtocolVersion(builder, protocolVersion);
      Hello.addToken(builder, given);
      return Hello.endHello(builder);
    };
    const welcome = await connection.call({ operation: Operation.Hello, build, answer: Welcome });
    return [connection, welcome];
  }

  async call<Answer extends Table>(call: Call<Answer>): Promise<Answer> {
    if (this.ending) throw this.ending;
    const id = ++this.lastId;
    const builder = new Builder();
    const world = call.world ? builder.createString(call.world) : 0;
    const table = call.build(builder);
    builder.finishSizePrefixed(Request.createRequest(builder, id, world, call.operation, table));
    this.socket.send(builder.asUint8Array().slice());
    const reply = await new Promise<Reply>((resolve, reject) => {
      this.waiting.set(id, { resolve, reject });
    });
    return outcomeOf(reply, call.answer);
  }

  close(): void {
    this.onEnd = undefined;
    this.socket.close();
  }

  private receive(reply: Reply): void {
    const kind = reply.outcomeType();
    if (kind === Outcome.Update || kind === Outcome.Notice || kind === Outcome.Progress) {
      this.onPush?.(reply);
      return;
    }
    const waiting = this.waiting.get(reply.id());
    this.waiting.delete(reply.id());
    if (kind !== Outcome.Failure) {
      waiting?.resolve(reply);
      return;
    }
    const failure = outcomeOf(reply, Failure);
    const error = new RepriseError(failure.code(), failure.field() ?? "", failure.message() ?? "");
    if (waiting) waiting.reject(error);
    else this.end(error);
  }

  private end(reason: RepriseError): void {
    if (this.ending) return;
    this.ending = reason;
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
    this.onEnd?.(reason);
  }
}
