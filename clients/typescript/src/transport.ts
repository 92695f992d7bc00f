import { RepriseError } from "./error.js";

/** Carries whole frames, each with its size prefix. */
export interface Transport {
  /** Sends a frame. It may be called before the connection is established. */
  send(frame: Uint8Array): void;
  close(): void;
}

export interface Receiver {
  receive(frame: Uint8Array): void;
  end(reason: RepriseError): void;
}

export type Dial = (address: string, receiver: Receiver) => Transport;

/** Opens a WebSocket. `address` is a ws:// or wss:// URL, HOST:PORT or tls://HOST:PORT. */
export function openWebSocket(address: string, receiver: Receiver): Transport {
  if (typeof WebSocket === "undefined") {
    throw new RepriseError("io", address, "there is no WebSocket before Node 22; give HOST:PORT");
  }
  const url = address.includes("://") ? address.replace(/^tls:/, "wss:") : `ws://${address}`;
  let socket: WebSocket;
  try {
    socket = new WebSocket(url);
  } catch (error) {
    throw new RepriseError("invalid_value", address, (error as Error).message);
  }
  let early: Uint8Array[] | undefined = [];
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    for (const frame of early ?? []) socket.send(frame);
    early = undefined;
  };
  socket.onmessage = ({ data }) => receiver.receive(new Uint8Array(data as ArrayBuffer));
  // Browsers do not tell a page why a WebSocket failed.
  socket.onclose = socket.onerror = () => receiver.end(
    new RepriseError("io", address, early ? "cannot connect" : "the connection ended"));
  return {
    send: (frame) => (early ? void early.push(frame) : socket.send(frame)),
    close: () => socket.close(),
  };
}
