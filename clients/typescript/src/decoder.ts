// Decodes FlatBuffers into plain objects, which share no memory with the message.

import { BodyStates } from "./body_states.js";
import { RepriseError, safeNumber, unexpected } from "./error.js";
import { maxValuesPerByte } from "./limits.js";
import {
  isFixed, wordSize, type Field, type Scalar, type Schema, type TableType, type Type,
} from "./schema.js";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

function exact(value: bigint): number {
  const number = Number(value);
  if (Number.isSafeInteger(number)) return number;
  throw new RepriseError("limit_exceeded", "", `the message holds ${value}, past 2^53 - 1`);
}

function readScalar(view: DataView, at: number, scalar: Scalar): boolean | number | bigint {
  switch (scalar) {
    case "double": return view.getFloat64(at, true);
    case "float": return view.getFloat32(at, true);
    case "bool": return view.getUint8(at) !== 0;
    case "uint8": return view.getUint8(at);
    case "uint16": return view.getUint16(at, true);
    case "uint32": return view.getUint32(at, true);
    case "uint64": return exact(view.getBigUint64(at, true));
    case "int64": return exact(view.getBigInt64(at, true));
    case "bits64": return view.getBigUint64(at, true);
  }
}

function defaultOf(field: Field): unknown {
  const value = field.default;
  if (Array.isArray(value)) return [...value];
  return field.type === "bits64" && value !== undefined ? BigInt(value) : value;
}

/** Decodes one message, and throws a RangeError for any offset that points outside it. */
class Decoder {
  readonly #view: DataView;
  #valuesLeft: number;

  constructor(private readonly schema: Schema, private readonly bytes: Uint8Array) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#valuesLeft = maxValuesPerByte * bytes.length;
  }

  root(table: TableType): unknown {
    if (this.#word(0) !== this.bytes.length - wordSize) throw new RangeError();
    return this.#value(table, wordSize);
  }

  #word(at: number): number {
    return this.#view.getUint32(at, true);
  }

  /** Returns where the items of a list or a string start, and how many there are. */
  #span(at: number, itemSize: number): [first: number, count: number] {
    const first = at + this.#word(at) + wordSize;
    const count = this.#word(first - wordSize);
    this.#valuesLeft -= count;
    if (first + count * itemSize > this.bytes.length || this.#valuesLeft < 0) {
      throw new RangeError();
    }
    return [first, count];
  }

  #value(type: Type, at: number): unknown {
    switch (type.kind) {
      case "scalar":
        return readScalar(this.#view, at, type.scalar);
      case "enum": {
        const number = Number(readScalar(this.#view, at, type.scalar));
        return type.names[number] ?? String(number);
      }
      case "struct": {
        const parts = type.fields.map((one) => this.#value(this.schema[one.type]!, at + one.at));
        return type.tuple ? parts :
          Object.fromEntries(type.fields.map(({ name }, i) => [name, parts[i]]));
      }
      case "string": {
        const [first, count] = this.#span(at, 1);
        return utf8.decode(this.bytes.subarray(first, first + count));
      }
      default:
        return this.#table(type as TableType, at + this.#word(at));
    }
  }

  #list(field: Field, type: Type, at: number): unknown {
    const size = isFixed(type) ? type.size : wordSize;
    const [first, count] = at ? this.#span(at, size) : [0, 0];
    // This avoids `slice`, which on a Buffer shares the memory instead of copying it.
    if (field.type === "uint8") return new Uint8Array(this.bytes.subarray(first, first + count));
    if (field.type === "BodyState" && type.kind === "struct") {
      const awake = type.fields.find(({ name }) => name === "awake")!;
      return BodyStates.read(this.#view, first, count, awake.at, safeNumber);
    }
    const items: unknown[] = [];
    for (let i = 0; i < count; ++i) items.push(this.#value(type, first + i * size));
    return items;
  }

  #table(table: TableType, start: number): Record<string, unknown> {
    const vtable = start - this.#view.getInt32(start, true);
    const slots = this.#view.getUint16(vtable, true) / 2 - 2;
    const positionOf = (slot: number) => {
      const offset = slot < slots ? this.#view.getUint16(vtable + 2 * (slot + 2), true) : 0;
      return offset && start + offset;
    };
    const result: Record<string, unknown> = {};
    for (const field of table.fields) {
      const type = this.schema[field.type]!;
      const at = positionOf(field.at);
      if (type.kind === "union") {
        const tagAt = positionOf(field.at - 1);
        const tag = tagAt && this.#view.getUint8(tagAt);
        const member = type.members.find(({ value }) => value === tag);
        if (member && at) result[member.name] = this.#value(this.schema[member.type]!, at);
      } else if (field.list) {
        result[field.name] = this.#list(field, type, at);
      } else {
        const value = at ? this.#value(type, at) : defaultOf(field);
        if (field.inline) Object.assign(result, value);
        else if (value !== undefined) result[field.name] = value;
      }
    }
    return result;
  }
}

export function decodeTable(schema: Schema, name: string, bytes: Uint8Array): unknown {
  const table = schema[name];
  if (table?.kind !== "table") throw unexpected("the name of a table", name);
  if (!(bytes instanceof Uint8Array)) throw unexpected("a Uint8Array", bytes);
  try {
    return new Decoder(schema, bytes).root(table);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new RepriseError("malformed", "", `the bytes are not a size-prefixed ${name}`);
  }
}
