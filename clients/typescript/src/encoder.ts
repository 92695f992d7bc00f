// Encodes plain objects as FlatBuffers. Every scalar that is given is stored, even if it equals its
// default, since -0 equals a default of 0.

import { Builder } from "flatbuffers";

import { checkedObject, RepriseError, unexpected, checkedInteger, prefixField } from "./error.js";
import {
  isFixed, wordSize, type Field, type FixedType, type Member, type Scalar, type Schema,
  type TableType, type Type,
} from "./schema.js";

interface Key {
  field: Field;
  /** The union member that the key selects, if the field is a union. */
  member?: Member;
}

const keysOfTables = new WeakMap<TableType, Map<string, Key>>();

function keysOf(schema: Schema, table: TableType): Map<string, Key> {
  let keys = keysOfTables.get(table);
  if (keys) return keys;
  keys = new Map();
  for (const field of table.fields) {
    const type = schema[field.type]!;
    if (type.kind === "union") {
      for (const member of type.members) keys.set(member.name, { field, member });
    } else if (field.inline) {
      for (const name of keysOf(schema, type as TableType).keys()) keys.set(name, { field });
    } else {
      keys.set(field.name, { field });
    }
  }
  keysOfTables.set(table, keys);
  return keys;
}

function unknownKey(name: string, known: string[]): RepriseError {
  const bare = (key: string) => key.replaceAll("_", "").toLowerCase();
  const near = known.find((key) => bare(key) === bare(name));
  const advice = near ? `did you mean "${near}"?` : `the keys are: ${known.join(", ") || "none"}`;
  return new RepriseError("invalid_value", "", `unknown key ${JSON.stringify(name)}; ${advice}`);
}

/** Returns the value if it is an object with only known keys, and throws otherwise. */
export function checkedRecord(value: unknown, known: string[]): Record<string, unknown> {
  const record = checkedObject(value) as Record<string, unknown>;
  const unknown = Object.keys(record).find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownKey(unknown, known);
  return record;
}

function isTypedArray(value: unknown): value is ArrayLike<unknown> {
  return ArrayBuffer.isView(value) && "length" in value;
}

function listOf(value: unknown, expected: string): ArrayLike<unknown> {
  if (Array.isArray(value) || isTypedArray(value)) return value;
  throw unexpected(expected, value);
}

function checkedInteger64(value: unknown, signed: boolean): bigint {
  if (typeof value === "bigint" || Number.isSafeInteger(value)) {
    const wide = BigInt(value as bigint | number);
    if (wide === (signed ? BigInt.asIntN(64, wide) : BigInt.asUintN(64, wide))) return wide;
  }
  throw unexpected(
    `a whole number ${signed ? "" : "from 0 "}up to 2^53 - 1, or a bigint of 64 bits`, value);
}

function finite(value: unknown, single: boolean): number {
  if (typeof value === "number" && Number.isFinite(single ? Math.fround(value) : value)) {
    return value;
  }
  throw unexpected("a finite number", value);
}

function writeScalar(view: DataView, at: number, scalar: Scalar, value: unknown): void {
  switch (scalar) {
    case "double": return view.setFloat64(at, finite(value, false), true);
    case "float": return view.setFloat32(at, finite(value, true), true);
    case "uint8": return view.setUint8(at, checkedInteger(value, 0xff));
    case "uint16": return view.setUint16(at, checkedInteger(value, 0xffff), true);
    case "uint32": return view.setUint32(at, checkedInteger(value, 0xffffffff), true);
    case "int64": return view.setBigInt64(at, checkedInteger64(value, true), true);
    case "uint64":
    case "bits64": return view.setBigUint64(at, checkedInteger64(value, false), true);
    case "bool":
      if (typeof value !== "boolean") throw unexpected("true or false", value);
      return view.setUint8(at, Number(value));
  }
}

export function checkedText(value: unknown, field = ""): string {
  if (typeof value !== "string") throw unexpected("a string", value, field);
  if (/\p{Surrogate}/u.test(value)) {
    throw new RepriseError("invalid_value", field, "has half of a surrogate pair");
  }
  return value;
}

class Encoder {
  readonly builder = new Builder(256);
  #view = new DataView(this.builder.dataBuffer().bytes().buffer);

  constructor(private readonly schema: Schema) {}

  table(table: TableType, given: unknown): number {
    const keys = keysOf(this.schema, table);
    const fixed: [Field, unknown][] = [];
    const offsets: [Key, number][] = [];
    const inlined = new Map<Field, Record<string, unknown>>();
    // A FlatBuffer is written from its leaves up.
    for (const [name, value] of Object.entries(checkedObject(given) as Record<string, unknown>)) {
      const key = keys.get(name);
      // The key "$schema" is for editors.
      if (!key && name !== "$schema") throw unknownKey(name, [...keys.keys()]);
      if (!key || value === undefined || value === null) continue;
      const { field, member } = key;
      const type = this.schema[member?.type ?? field.type]!;
      if (field.inline) {
        inlined.set(field, { ...inlined.get(field), [name]: value });
      } else if (isFixed(type) && !field.list) {
        fixed.push([field, value]);
      } else {
        const conflicting = member && offsets.find(([other]) => other.field === field)?.[0].member;
        if (conflicting) {
          throw new RepriseError("invalid_value", name,
            `cannot stand beside "${conflicting.name}": give only one kind`);
        }
        try {
          // A string is laid out as a list of its bytes.
          const isList = field.list && !(field.text && typeof value === "string");
          offsets.push([key, isList ? this.#list(type, value) : this.#indirect(type, value)]);
        } catch (error) {
          throw prefixField(name, error);
        }
      }
    }
    for (const [field, value] of inlined) {
      offsets.push([{ field }, this.#indirect(this.schema[field.type]!, value)]);
    }

    this.builder.startObject(table.slots);
    for (const [field, value] of fixed) {
      const type = this.schema[field.type] as FixedType;
      this.builder.prep(type.alignment, type.size);
      this.#write(type, this.#reserve(type.size), value, field.name);
      this.builder.slot(field.at);
    }
    for (const [{ field, member }, offset] of offsets) {
      this.builder.addFieldOffset(field.at, offset, 0);
      if (member) this.builder.addFieldInt8(field.at - 1, member.value, 0);
    }
    return this.builder.endObject();
  }

  /** Writes a table or a string, which is stored behind an offset, and returns the offset. */
  #indirect(type: Type, value: unknown): number {
    return type.kind === "table" ? this.table(type, value) :
      this.builder.createString(checkedText(value));
  }

  #list(type: Type, value: unknown): number {
    const items = listOf(value, "an array");
    if (isFixed(type)) return this.#fixedList(type, items);
    const offsets = Array.from(items, (item, i) => {
      try {
        return this.#indirect(type, item);
      } catch (error) {
        throw prefixField(i, error);
      }
    });
    this.builder.startVector(wordSize, offsets.length, wordSize);
    for (const offset of offsets.reverse()) this.builder.addOffset(offset);
    return this.builder.endVector();
  }

  #fixedList(type: FixedType, items: ArrayLike<unknown>): number {
    if (type.size === 1 && items instanceof Uint8Array) return this.builder.createByteVector(items);
    // A typed array holds the numbers of each vector in turn.
    const parts = type.kind === "struct" && type.tuple && isTypedArray(items) ? type.fields : [];
    const count = items.length / (parts.length || 1);
    if (!Number.isInteger(count)) {
      throw unexpected(`a length that is a multiple of ${parts.length}`, items.length);
    }
    const itemType = parts[0] ? this.schema[parts[0].type] as FixedType : type;
    this.builder.startVector(type.size, count, type.alignment);
    const first = this.#reserve(type.size * count);
    for (let i = 0; i < items.length; ++i) {
      this.#write(itemType, first + i * itemType.size, items[i], i);
    }
    return this.builder.endVector();
  }

  /** Writes `size` zeros, for which the builder has made room, and returns their position. */
  #reserve(size: number): number {
    this.builder.pad(size);
    const { buffer } = this.builder.dataBuffer().bytes();
    if (buffer !== this.#view.buffer) this.#view = new DataView(buffer);
    return buffer.byteLength - this.builder.offset();
  }

  #write(type: FixedType, at: number, value: unknown, place: string | number): void {
    try {
      if (type.kind === "scalar") {
        writeScalar(this.#view, at, type.scalar, value);
      } else if (type.kind === "enum") {
        const number = type.names.indexOf(value as string);
        if (number < 0) throw unexpected(`one of ${type.names.join(", ")}`, value);
        writeScalar(this.#view, at, type.scalar, number);
      } else {
        const { fields, tuple } = type;
        const parts = tuple ? this.#tuple(fields.length, value) : this.#named(fields, value);
        fields.forEach((field, i) => this.#write(
          this.schema[field.type] as FixedType, at + field.at, parts[i], tuple ? i : field.name));
      }
    } catch (error) {
      throw prefixField(place, error);
    }
  }

  #tuple(length: number, value: unknown): ArrayLike<unknown> {
    const expected = `an array of ${length} numbers`;
    const parts = listOf(value, expected);
    if (parts.length !== length) throw unexpected(expected, value);
    return parts;
  }

  #named(fields: Field[], value: unknown): unknown[] {
    const names = fields.map(({ name }) => name);
    const record = checkedRecord(value, names);
    return names.map((name) => record[name]);
  }
}

export function encodeTable(schema: Schema, name: string, value: unknown): Uint8Array {
  const table = schema[name];
  if (table?.kind !== "table") throw unexpected("the name of a table", name);
  const encoder = new Encoder(schema);
  encoder.builder.finishSizePrefixed(encoder.table(table, value));
  return encoder.builder.asUint8Array();
}
