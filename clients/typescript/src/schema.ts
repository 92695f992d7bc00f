// The types with which the generated schema.ts describes the protocol.

/** `bits64` is a uint64 that reads as a bigint. */
export type Scalar =
  "bool" | "uint8" | "uint16" | "uint32" | "uint64" | "int64" | "bits64" | "float" | "double";

export interface Field {
  name: string;
  /** The name of the field's type, or of its items' type if it is a list. */
  type: string;
  /** The field's slot in a table, or its byte offset in a struct. */
  at: number;
  list?: boolean;
  /** Whether the keys of the field's table appear directly in the parent object. */
  inline?: boolean;
  /** Whether the field is a list of bytes that may be given as a string. */
  text?: boolean;
  /** The value of the field when it is absent. For a `bits64` this is a string of digits. */
  default?: boolean | number | string | number[];
}

interface Sized {
  size: number;
  alignment: number;
}

export interface Member {
  name: string;
  type: string;
  value: number;
}

export interface TableType {
  kind: "table";
  slots: number;
  fields: Field[];
}

/** A type that is stored inline, and not behind an offset. */
export type FixedType = Sized & (
  { kind: "scalar"; scalar: Scalar } |
  { kind: "enum"; scalar: Scalar; names: (string | null)[] } |
  { kind: "struct"; tuple: boolean; fields: Field[] });

export type Type =
  FixedType | TableType | { kind: "string" } | { kind: "union"; members: Member[] };

export type Schema = Record<string, Type>;

/** The size in bytes of an offset, of a list's length and of a message's size prefix. */
export const wordSize = 4;

export function isFixed(type: Type): type is FixedType {
  return "size" in type;
}
