// The meshes that figures wear, which follow their bones' bodies.

import { itemsOf, toVector, type Body, type FigureState, type StepResult } from "@reprise/client";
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

function readSkin(figure: FigureState): Skin[] {
  const skin = figure.skin();
  if (!skin) return [];
  const first = Number(figure.firstBody());
  const weights = itemsOf(skin.weightsLength(), (i) => skin.weights(i)).map((given) => ({
    vertex: given.vertex(),
    body: first + given.bone(),
    weight: given.weight(),
    offset: new Vector3(...toVector(skin.vertices(given.vertex())))
      .sub(new Vector3(...toVector(figure.restPositions(given.bone())))),
  })).sort((a, b) => a.weight - b.weight);
  const owners = Array<number>(skin.verticesLength()).fill(first);
  for (const { vertex, body } of weights) owners[vertex] = body;
  return [{
    bodies: Array.from({ length: figure.restPositionsLength() }, (_, bone) => first + bone),
    corners: itemsOf(skin.trianglesLength(), (i) => skin.triangles(i))
      .flatMap((triangle) => [triangle.a(), triangle.b(), triangle.c()]),
    weights,
    owners,
  }];
}

/** From the results of `read_figure` queries. */
export function readSkins(results: StepResult): Skin[] {
  return itemsOf(results.queryResultsLength(), (i) => results.queryResults(i)?.figure() ?? null)
    .flatMap(readSkin);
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
