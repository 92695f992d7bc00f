// Where the bytes of a WebAssembly module come from.

import { RepriseError } from "../error.js";

/** The location of a WebAssembly module, or its bytes. */
export type ModuleSource = string | URL | Uint8Array | ArrayBuffer;

export type Reader = (place: string | URL) => Promise<Uint8Array>;

export async function download(url: string | URL): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the answer is ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** If the source is a place that cannot be read, the error ends with `advice`. */
export async function bytesOf(read: Reader, source: ModuleSource,
  advice = ""): Promise<Uint8Array | ArrayBuffer> {
  if (typeof source !== "string" && !(source instanceof URL)) return source;
  return read(source).catch(({ message }: Error) => {
    throw new RepriseError("io", String(source), message + advice);
  });
}
