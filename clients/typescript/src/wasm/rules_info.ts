// Passes the declaration of rules to the core, as a reprise_rules_info.

import { checkedText } from "../encoder.js";
import { checkedInteger, checkedObject, RepriseError, unexpected } from "../error.js";
import type { MemoryFieldType } from "../generated/output.js";
import { schema } from "../generated/schema.js";
import type { Library } from "./library.js";

/** A named value, or an array of them, in the rules' memory. */
export interface MemoryField {
  /** The name that reports show. An array's index goes in place of `[]`, or else at the end. */
  name: string;
  type: MemoryFieldType;
  /** The position of the first item in the memory, in bytes. */
  offset: number;
  /** The number of items, if the field is an array. */
  count?: number;
  /** The number of bytes from one item to the next. It defaults to the size of the type. */
  stride?: number;
}

/** What a game's rules declare about themselves. */
export interface RulesInfo {
  name: string;
  version?: string;
  /** The most bytes that the rules accept in each part of an input. */
  maxInputBytes?: number;
  /** The fields of the rules' memory, which must not overlap. */
  fields?: readonly MemoryField[];
}

/** The sizes of reprise_rules_info and reprise_memory_field, in 32-bit WebAssembly. */
const infoSize = 24;
const fieldSize = 20;

/** A member of a struct: a uint32_t, or the content of a C string. */
type Member = number | Uint8Array;

function cString(value: unknown, field: string): Uint8Array {
  const text = checkedText(value, field);
  if (text.includes("\0")) throw new RepriseError("invalid_value", field, "has a zero character");
  return new TextEncoder().encode(`${text}\0`);
}

function fieldMembers(field: MemoryField, path: string): Member[] {
  const { name, type, offset, count = 0, stride = 0 } = checkedObject(field, path);
  const types = schema.MemoryFieldType;
  const number = types?.kind === "enum" ? types.names.indexOf(type) : -1;
  if (number < 0) throw unexpected('a type such as "u32"', type, `${path}.type`);
  return [cString(name, `${path}.name`), number, ...Object.entries({ offset, count, stride })
    .map(([key, value]) => checkedInteger(value, 0xffffffff, `${path}.${key}`))];
}

/** @internal Calls `use` with the address of the declaration, or with 0 if there is none. */
export function withRulesInfo<Result>(library: Library, info: RulesInfo | undefined,
  use: (at: number) => Result): Result {
  if (info === undefined) return use(0);
  const { name, version = "", maxInputBytes = 0, fields = [] } = checkedObject(info, "info");
  if (!Array.isArray(fields)) throw unexpected("an array", fields, "info.fields");
  const members: Member[] = [
    infoSize, cString(name, "info.name"), cString(version, "info.version"),
    checkedInteger(maxInputBytes, 0xffffffff, "info.maxInputBytes"), 0, fields.length,
    ...fields.flatMap((field: MemoryField, i) => fieldMembers(field, `info.fields[${i}]`)),
  ];
  const structsSize = infoSize + fields.length * fieldSize;
  const textSize = members.reduce<number>(
    (sum, member) => sum + (typeof member === "number" ? 0 : member.length), 0);
  return library.withBlock(structsSize + textSize, (at) => {
    // The fields follow the declaration, and the strings follow the fields.
    members[4] = at + infoSize;
    let next = at + structsSize;
    members.forEach((member, i) => {
      library.view.setUint32(at + 4 * i, typeof member === "number" ? member : next, true);
      if (typeof member === "number") return;
      library.span(next, member.length).set(member);
      next += member.length;
    });
    return use(at);
  });
}
