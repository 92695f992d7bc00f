// The skinned meshes of figures, which follow their bones' bodies.

import type { Output } from "@reprise/client";
import { Quaternion, Vector3 } from "three";

interface Weight {
  vertex: number;
  body: number;
  weight: number;
  /** The offset of the vertex from the body, in the rest pose. */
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

function readSkin({ figure }: Output.QueryResult): Skin[] {
  if (!figure?.skin) return [];
  const { skin, first_body: first, rest_positions: rest } = figure;
  const weights = skin.weights.map(([vertex, bone, weight]) => ({
    vertex,
    body: first + bone,
    weight,
    offset: new Vector3(...skin.vertices[vertex] ?? []).sub(new Vector3(...rest[bone] ?? [])),
  })).sort((a, b) => a.weight - b.weight);
  const owners = skin.vertices.map(() => first);
  for (const { vertex, body } of weights) owners[vertex] = body;
  const bodies = rest.map((_, bone) => first + bone);
  return [{ bodies, corners: skin.triangles.flat(), weights, owners }];
}

/** Reads the skins from the results of `read_figure` queries. */
export function readSkins(results: Output.StepResult): Skin[] {
  return results.query_results.flatMap(readSkin);
}

/** Writes each vertex, measured from `origin`. */
export function poseSkin(skin: Skin, bodies: ReadonlyMap<number, Output.BodyState>,
  origin: Vector3, points: Float32Array): void {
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
