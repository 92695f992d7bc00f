// How the generated schema.ts describes each type.

/** `bits64` is a uint64 that reads as a bigint. */
export type Scalar =
  "bool" | "uint8" | "uint16" | "uint32" | "uint64" | "int64" | "bits64" | "float" | "double";

export interface Field {
  name: string;
  /** Of each item, if it is a list. */
  type: string;
  /** A slot of a table, or a byte of a struct. */
  at: number;
  list?: boolean;
  /** Its table's keys stand among those of the holder. */
  inline?: boolean;
  /** What it reads as when it is absent. That of a `bits64` is its digits. */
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

/** One that is stored where it stands, and not behind an offset. */
export type FixedType = Sized & (
  { kind: "scalar"; scalar: Scalar } |
  { kind: "enum"; scalar: Scalar; names: (string | null)[] } |
  { kind: "struct"; tuple: boolean; fields: Field[] });

export type Type =
  FixedType | TableType | { kind: "string" } | { kind: "union"; members: Member[] };

export type Schema = Record<string, Type>;

/** The bytes of an offset, of a list's length and of a message's size prefix. */
export const wordSize = 4;

export function isFixed(type: Type): type is FixedType {
  return "size" in type;
}
