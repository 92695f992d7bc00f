// Carries frames over TCP, TLS or a Unix socket.

import net from "node:net";
import tls from "node:tls";

import { Client } from "../client.js";
import { Connection, type ConnectOptions } from "../connection.js";
import { RepriseError, unexpected } from "../error.js";
import { maxFrameBytes } from "../limits.js";
import { wordSize } from "../schema.js";
import { openWebSocket, type Receiver, type Transport } from "../transport.js";

const magic = Buffer.from("\x89REPRISE", "latin1");

export interface NodeConnectOptions extends ConnectOptions {
  /**
   * The PEM certificates to trust for a tls:// address, instead of Node's own. Any other address is
   * then refused.
   */
  ca?: string;
}

/** Splits a byte stream into frames, and concatenates the chunks of each frame only once. */
class FrameReader {
  #chunks: Buffer[] = [];
  #buffered = 0;
  #wanted = magic.length;
  #magicReceived = false;

  constructor(private readonly address: string, private readonly receiver: Receiver) {}

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#buffered < this.#wanted) return;
    let rest = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks);
    if (!this.#magicReceived) {
      if (!magic.equals(rest.subarray(0, magic.length))) return this.#fail("is not reprise-server");
      rest = rest.subarray(magic.length);
      this.#magicReceived = true;
    }
    for (;;) {
      this.#wanted = wordSize + (rest.length < wordSize ? 0 : rest.readUInt32LE(0));
      if (this.#wanted > maxFrameBytes) return this.#fail(`sent a frame of ${this.#wanted} bytes`);
      if (rest.length < this.#wanted) break;
      this.receiver.receive(rest.subarray(0, this.#wanted));
      rest = rest.subarray(this.#wanted);
    }
    this.#chunks = rest.length > 0 ? [rest] : [];
    this.#buffered = rest.length;
  }

  #fail(reason: string): void {
    this.receiver.end(new RepriseError("malformed", this.address, reason));
  }
}

function openSocket(address: string, ca?: string): net.Socket {
  if (/^unix:./.test(address)) return net.connect({ path: address.slice("unix:".length) });
  const [, secure, bracketed, plain, digits] =
    /^(tls:\/\/)?(?:\[([^\]]+)\]|([^\s:/]+)):(\d+)$/.exec(address) ?? [];
  const [host, port] = [bracketed ?? plain, Number(digits)];
  if (!host || port > 0xffff) {
    throw unexpected("HOST:PORT, tls://HOST:PORT, unix:PATH or a ws:// URL", address, "address");
  }
  const socket = secure ?
    tls.connect({ host, port, ca, servername: net.isIP(host) ? undefined : host }) :
    net.connect({ host, port });
  return socket.setNoDelay();
}

function socketTransport(address: string, ca: string | undefined, receiver: Receiver): Transport {
  const socket = openSocket(address, ca);
  const reader = new FrameReader(address, receiver);
  const end = (reason: string) => receiver.end(new RepriseError("io", address, reason));
  socket.on("data", (chunk: Buffer) => reader.add(chunk));
  // When each address of a host has failed, the error has no message of its own.
  socket.on("error", (error: NodeJS.ErrnoException) => end(error.message || `${error.code}`));
  socket.on("close", () => end("the connection ended"));
  socket.write(magic);
  return {
    send(frame) {
      // The requests of one turn of the event loop share a write.
      if (socket.writableCorked === 0) {
        socket.cork();
        process.nextTick(() => socket.uncork());
      }
      socket.write(frame);
    },
    close: () => void socket.destroy(),
  };
}

/** Whoever names certificates expects the token to be encrypted, and sent to nobody else. */
function checkCaIsUsed(address: string, ca: unknown): void {
  if (ca === undefined || ca === null) return;
  if (address.startsWith("wss://")) {
    throw new RepriseError("invalid_value", "ca", "Node's WebSocket takes no certificates; " +
      "give tls://HOST:PORT, or name their file in NODE_EXTRA_CA_CERTS");
  }
  if (!address.startsWith("tls://")) {
    throw new RepriseError("invalid_value", "ca",
      `is given, yet ${address} is not encrypted; give tls://HOST:PORT`);
  }
  // Node would take an empty text to mean its own certificates.
  if (ca === "") throw unexpected("certificates in PEM", ca, "ca");
}

export function openConnection(address: string, options: NodeConnectOptions): Promise<Connection> {
  return Connection.open(address, (server, receiver) => {
    checkCaIsUsed(server, options.ca);
    return /^wss?:\/\//.test(server) ?
      openWebSocket(server, receiver) : socketTransport(server, options.ca, receiver);
  }, options);
}

/**
 * Connects to a server. `address` is HOST:PORT, tls://HOST:PORT or unix:PATH. From Node 22 on, it
 * may also be a ws:// or wss:// URL.
 */
export async function connect(address: string, options: NodeConnectOptions = {}): Promise<Client> {
  return new Client(await openConnection(address, options));
}
