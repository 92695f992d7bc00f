// The entry point of @reprise/client/wasm for Node.

import { readFile } from "node:fs/promises";

import { download, loadCoreWith, type Core, type CoreSource } from "../wasm/core.js";

export * from "../wasm/index.js";

function read(place: string | URL): Promise<Uint8Array> {
  if (/^https?:/.test(String(place))) return download(place);
  return readFile(/^file:/.test(String(place)) ? new URL(place) : place);
}

/** Loads the core, by default from the package's own reprise.wasm. A string is a path or a URL. */
export function loadCore(source?: CoreSource): Promise<Core> {
  return loadCoreWith(read, source);
}
