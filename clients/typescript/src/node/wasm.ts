// @reprise/client/wasm as Node gets it.

import { readFile } from "node:fs/promises";

import { download, loadCoreBy, type Core, type CoreSource } from "../wasm/core.js";

export * from "../wasm/index.js";

function read(place: string | URL): Promise<Uint8Array> {
  if (/^https?:/.test(String(place))) return download(place);
  return readFile(/^file:/.test(String(place)) ? new URL(place) : place);
}

/** By default from the package's own reprise.wasm. A string is a path or a URL. */
export function loadCore(source?: CoreSource): Promise<Core> {
  return loadCoreBy(read, source);
}
