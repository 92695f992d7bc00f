import { decodeTable } from "./decoder.js";
import { encodeTable } from "./encoder.js";
import { unexpected } from "./error.js";
import type * as Input from "./generated/input.js";
import type * as Output from "./generated/output.js";
import { schema } from "./generated/schema.js";

/** Encodes any table of the schemas as a size-prefixed FlatBuffer. */
export function encode<Name extends keyof Input.Tables>(
  table: Name, value: Input.Tables[Name]): Uint8Array {
  return encodeTable(schema, table, value);
}

/** Decodes a size-prefixed FlatBuffer, as in `decode("Snapshot", bytes).bodies`. */
export function decode<Name extends keyof Output.Tables>(
  table: Name, bytes: Uint8Array): Output.Tables[Name] {
  return decodeTable(schema, table, bytes) as Output.Tables[Name];
}

/** Formats a hash or a digest as the programs do, in 16 lower-case hex digits. */
export function formatHash(hash: bigint): string {
  // A value of type number has already lost the hash's low bits.
  if (typeof hash !== "bigint" || hash !== BigInt.asUintN(64, hash)) {
    throw unexpected("a bigint of 64 bits", hash, "hash");
  }
  return hash.toString(16).padStart(16, "0");
}

/** One command, or several that are applied either all or none. */
export type Commands = Input.Command | readonly Input.Command[];

export function batchOf(commands: Commands): readonly Input.Command[] {
  return Array.isArray(commands) ? commands as Input.Command[] : [commands as Input.Command];
}
