import { safeNumber } from "./error.js";
import type { BodyState, BodyType } from "./generated/output.js";

const typeNames: readonly BodyType[] = ["static", "kinematic", "dynamic"];

/** The schemas' BodyState and the C interface's reprise_body differ only in where `awake` is. */
export const bodyStateSize = 120;
const typeAt = 112;

/** The states of many bodies, as one typed array for each field. They are the caller's to keep. */
export class BodyStates implements Iterable<BodyState> {
  /** An id is below 2^53, so a double holds it exactly. */
  readonly ids: Float64Array;
  /** x, y and z of each body in turn. */
  readonly positions: Float64Array;
  /** x, y, z and w of each body in turn. */
  readonly rotations: Float64Array;
  readonly linear_velocities: Float64Array;
  readonly angular_velocities: Float64Array;
  /** 0 for static, 1 for kinematic and 2 for dynamic. */
  readonly types: Uint8Array;
  /** 0 or 1. */
  readonly awake: Uint8Array;

  #places?: Map<number, number>;

  private constructor(readonly length: number) {
    const numbers = new Float64Array(14 * length);
    const part = (first: number, width: number) =>
      numbers.subarray(first * length, (first + width) * length);
    this.ids = part(0, 1);
    this.positions = part(1, 3);
    this.rotations = part(4, 4);
    this.linear_velocities = part(8, 3);
    this.angular_velocities = part(11, 3);
    this.types = new Uint8Array(length);
    this.awake = new Uint8Array(length);
  }

  /** @internal */
  static read(view: DataView, first: number, count: number, awakeAt: number): BodyStates {
    const states = new BodyStates(count);
    const copy = (to: Float64Array, width: number, offset: number) => {
      for (let i = 0, at = first + offset; i < count; ++i, at += bodyStateSize) {
        for (let k = 0; k < width; ++k) to[width * i + k] = view.getFloat64(at + 8 * k, true);
      }
    };
    copy(states.positions, 3, 8);
    copy(states.rotations, 4, 32);
    copy(states.linear_velocities, 3, 64);
    copy(states.angular_velocities, 3, 88);
    for (let i = 0, at = first; i < count; ++i, at += bodyStateSize) {
      states.ids[i] = view.getUint32(at, true) + 2 ** 32 * view.getUint32(at + 4, true);
      states.types[i] = view.getUint8(at + typeAt);
      states.awake[i] = view.getUint8(at + awakeAt);
    }
    return states;
  }

  /** Of the body with that id, or -1. */
  indexOf(id: number | bigint): number {
    this.#places ??= new Map(Array.from(this.ids, (each, i) => [each, i]));
    return this.#places.get(safeNumber(id, "id")) ?? -1;
  }

  /** The body with that id, as a plain object. */
  get(id: number | bigint): BodyState | undefined {
    const index = this.indexOf(id);
    return index < 0 ? undefined : this.#plain(index);
  }

  *[Symbol.iterator](): IterableIterator<BodyState> {
    for (let i = 0; i < this.length; ++i) yield this.#plain(i);
  }

  #plain(i: number): BodyState {
    const three = (from: Float64Array, at: number): [number, number, number] =>
      [from[at]!, from[at + 1]!, from[at + 2]!];
    return {
      id: this.ids[i]!,
      position: three(this.positions, 3 * i),
      rotation: [...three(this.rotations, 4 * i), this.rotations[4 * i + 3]!],
      linear_velocity: three(this.linear_velocities, 3 * i),
      angular_velocity: three(this.angular_velocities, 3 * i),
      type: typeNames[this.types[i]!]!,
      awake: this.awake[i] === 1,
    };
  }
}
