// The meshes that figures wear, which follow their bones' bodies.

import type { Body } from "@reprise/client";
import { Quaternion, Vector3 } from "three";

interface Weight {
  vertex: number;
  body: number;
  weight: number;
  /** Of the vertex from the body, at rest. */
  offset: Vector3;
}

export interface Skin {
  /** The ids of its bones. */
  bodies: number[];
  corners: number[];
  weights: Weight[];
  /** For each vertex, the body that it follows most. */
  owners: number[];
}

/** Writes each vertex, measured from `origin`. */
export function poseSkin(skin: Skin, bodies: ReadonlyMap<number, Body>, origin: Vector3,
  points: Float32Array): void {
  const [point, place, turn] = [new Vector3(), new Vector3(), new Quaternion()];
  points.fill(0);
  for (const { vertex, body, weight, offset } of skin.weights) {
    const bone = bodies.get(body);
    if (!bone) continue;
    point.copy(offset).applyQuaternion(turn.fromArray(bone.rotation))
      .add(place.fromArray(bone.position).sub(origin));
    place.fromArray(points, 3 * vertex).addScaledVector(point, weight).toArray(points, 3 * vertex);
  }
}
