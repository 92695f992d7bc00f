// The entry point of @reprise/client/wasm for Node.

import { readFile } from "node:fs/promises";

import { loadRulesWith } from "../wasm/compiled_rules.js";
import { loadCoreWith, type Core, type CoreSource } from "../wasm/core.js";
import type { Rules } from "../wasm/rules.js";
import { download, type ModuleSource } from "../wasm/source.js";

export * from "../wasm/index.js";

function read(place: string | URL): Promise<Uint8Array> {
  if (/^https?:/.test(String(place))) return download(place);
  return readFile(/^file:/.test(String(place)) ? new URL(place) : place);
}

/** Loads the core, by default from the package's own reprise.wasm. A string is a path or a URL. */
export function loadCore(source?: CoreSource): Promise<Core> {
  return loadCoreWith(read, source);
}

/**
 * Loads rules that CMake's `reprise_add_rules` has built as WebAssembly. A string is a path or
 * a URL.
 */
export function loadRules(source: ModuleSource): Promise<Rules> {
  return loadRulesWith(read, source);
}
