// The generated types and the errors both refer to BodyStates, so this module imports neither.

const typeNames = ["static", "kinematic", "dynamic"] as const;

type Vec3 = [x: number, y: number, z: number];
type CheckNumber = (value: unknown, field: string) => number;

/** One body's state. It has the same fields as `Output.BodyState`. */
interface BodyState {
  id: number;
  position: Vec3;
  rotation: [...Vec3, w: number];
  linear_velocity: Vec3;
  angular_velocity: Vec3;
  type: (typeof typeNames)[number];
  awake: boolean;
}

/** The schemas' BodyState and the C interface's reprise_body differ only in where `awake` is. */
export const bodyStateSize = 120;
const typeAt = 112;

/**
 * The states of many bodies, as one typed array for each field. The arrays are copies that the
 * caller may keep.
 */
export class BodyStates implements Iterable<BodyState> {
  /** The id of each body. An id is below 2^53, so a double holds it exactly. */
  readonly ids: Float64Array;
  /** The x, y and z of each body's position, one body after another. */
  readonly positions: Float64Array;
  /** The x, y, z and w of each body's rotation, one body after another. */
  readonly rotations: Float64Array;
  /** The x, y and z of each body's linear velocity, one body after another. */
  readonly linear_velocities: Float64Array;
  /** The x, y and z of each body's angular velocity, one body after another. */
  readonly angular_velocities: Float64Array;
  /** The type of each body: 0 for static, 1 for kinematic and 2 for dynamic. */
  readonly types: Uint8Array;
  /** Each entry is 1 if the body is awake, and 0 if it is not. */
  readonly awake: Uint8Array;

  readonly #checkId: CheckNumber;
  #indices?: Map<number, number>;

  private constructor(readonly length: number, checkId: CheckNumber) {
    this.#checkId = checkId;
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
  static read(view: DataView, first: number, count: number, awakeAt: number,
    checkId: CheckNumber): BodyStates {
    const states = new BodyStates(count, checkId);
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

  /** Returns the index of the body with this id, or -1 if there is none. */
  indexOf(id: number | bigint): number {
    this.#indices ??= new Map(Array.from(this.ids, (each, i) => [each, i]));
    return this.#indices.get(this.#checkId(id, "id")) ?? -1;
  }

  /** Returns the body with this id as a plain object, or undefined if there is none. */
  get(id: number | bigint): BodyState | undefined {
    const index = this.indexOf(id);
    return index < 0 ? undefined : this.#toObject(index);
  }

  *[Symbol.iterator](): IterableIterator<BodyState> {
    for (let i = 0; i < this.length; ++i) yield this.#toObject(i);
  }

  #toObject(i: number): BodyState {
    const vec3 = (all: Float64Array, at: number): Vec3 => [all[at]!, all[at + 1]!, all[at + 2]!];
    return {
      id: this.ids[i]!,
      position: vec3(this.positions, 3 * i),
      rotation: [...vec3(this.rotations, 4 * i), this.rotations[4 * i + 3]!],
      linear_velocity: vec3(this.linear_velocities, 3 * i),
      angular_velocity: vec3(this.angular_velocities, 3 * i),
      type: typeNames[this.types[i]!]!,
      awake: this.awake[i] === 1,
    };
  }
}
