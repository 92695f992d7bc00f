import type { Output } from "@reprise/client";

import type { Layout } from "./layout";

export type Body = Output.BodyState;

/** Where a wheel is in its vehicle's body. Its axle is its x. */
export type WheelPose = [position: Output.Vec3, rotation: Output.Quat];

/** A world's game, and the start of its rules' memory. */
export interface Game {
  state: Output.GameState;
  memory: Uint8Array;
}

/** One tick of a run. Its map of bodies lasts until the run gives another. */
export interface Frame {
  tick: number;
  hash: bigint;
  bodies: ReadonlyMap<number, Body>;
  layout: Layout;
  /** By the id of the vehicle's body. A wheel that is missing is at rest. */
  wheels: ReadonlyMap<number, WheelPose[]>;
  events: Output.Event[];
  /** For each contact point, its position and its normal. */
  contacts: ArrayLike<number>;
  commands: string[];
  commandCount: number;
  /** This is not the match that was recorded. */
  resimulated: boolean;
  game?: Game;
}

export const stateFields = ["position", "rotation", "linear_velocity", "angular_velocity"] as const;

/** Compares by bits, so -0 is not 0. */
export function sameNumbers(a: number[], b: number[]): boolean {
  return a.every((value, i) => Object.is(value, b[i]));
}

/** The bodies that only one frame has, or whose states differ in any bit. */
export function differingBodies(a: Frame | null, b: Frame | null): Set<number> {
  const ids = new Set<number>();
  for (const body of a?.bodies.values() ?? []) {
    const twin = b?.bodies.get(body.id);
    const same = twin?.type === body.type && twin.awake === body.awake &&
      stateFields.every((field) => sameNumbers(body[field], twin[field]));
    if (!same) ids.add(body.id);
  }
  for (const id of b?.bodies.keys() ?? []) {
    if (!a?.bodies.has(id)) ids.add(id);
  }
  return ids;
}
