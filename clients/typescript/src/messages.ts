import { decodeTable } from "./decoder.js";
import { encodeTable } from "./encoder.js";
import { unexpected } from "./error.js";
import type * as Input from "./generated/input.js";
import type * as Output from "./generated/output.js";
import { schema } from "./generated/schema.js";

/** A size-prefixed FlatBuffer of any table of the schemas. */
export function encode<Name extends keyof Input.Tables>(
  table: Name, value: Input.Tables[Name]): Uint8Array {
  return encodeTable(schema, table, value);
}

/** Reads a size-prefixed FlatBuffer: `decode("Snapshot", bytes).bodies`. */
export function decode<Name extends keyof Output.Tables>(
  table: Name, bytes: Uint8Array): Output.Tables[Name] {
  return decodeTable(schema, table, bytes) as Output.Tables[Name];
}

/** A hash or a digest as the programs write it, in 16 lower-case hex digits. */
export function formatHash(hash: bigint): string {
  // A number has lost the low bits.
  if (typeof hash !== "bigint" || hash !== BigInt.asUintN(64, hash)) {
    throw unexpected("a bigint of 64 bits", hash, "hash");
  }
  return hash.toString(16).padStart(16, "0");
}

/** One command, or several that apply all or none. */
export type Commands = Input.Command | readonly Input.Command[];

export function batchOf(commands: Commands): readonly Input.Command[] {
  return Array.isArray(commands) ? commands as Input.Command[] : [commands as Input.Command];
}
