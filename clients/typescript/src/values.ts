// Plain values from the generated accessors.

import { ByteBuffer } from "flatbuffers";

import type { Quat, Vec3 } from "./generated/index";

export type Vector = [x: number, y: number, z: number];
export type Rotation = [x: number, y: number, z: number, w: number];

export function toVector(v: Vec3 | null, missing = 0): Vector {
  return v ? [v.x(), v.y(), v.z()] : [missing, missing, missing];
}

export function toRotation(q: Quat | null): Rotation {
  return q ? [q.x(), q.y(), q.z(), q.w()] : [0, 0, 0, 1];
}

/** The items of a list: `itemsOf(update.bodiesLength(), (i) => update.bodies(i))`. */
export function itemsOf<Item>(length: number, at: (index: number) => Item | null): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < length; ++index) {
    const item = at(index);
    if (item !== null) items.push(item);
  }
  return items;
}

export interface Table {
  __init(position: number, buffer: ByteBuffer): unknown;
}

/** The root of a size-prefixed buffer. */
export function rootOf<Root extends Table>(kind: new () => Root, bytes: Uint8Array | null): Root {
  if (!bytes) throw new Error("a message is missing");
  const prefix = 4;
  const buffer = new ByteBuffer(bytes);
  const root = new kind();
  root.__init(prefix + buffer.readInt32(prefix), buffer);
  return root;
}

/** 16 lower-case hex digits. */
export function formatHash(hash: bigint): string {
  return hash.toString(16).padStart(16, "0");
}

/** An enum's value as JSON spells it: `enumName(EventKind, kind)` gives `contact_begin`. */
export function enumName(names: Record<number, string>, value: number): string {
  return (names[value] ?? String(value)).replace(/(?<!^)(?=[A-Z])/g, "_").toLowerCase();
}
