// Every kind of shape, as pieces that are drawn from shared triangles.

import type { Output } from "@reprise/client";
import {
  BoxGeometry, BufferGeometry, CylinderGeometry, Float32BufferAttribute, Matrix4,
  OctahedronGeometry, Quaternion, SphereGeometry, Vector3,
} from "three";

export interface MeshPart {
  geometry: BufferGeometry;
  place: Matrix4;
  /** Whether it belongs to a shape that is solid on one side only. */
  oneWay?: boolean;
  /** The number of the wheel that it is. Its place is then the one at rest. */
  wheel?: number;
}

/** Gives each triangle the shade of its middle, as a factor on the body's colour. */
export function shaded(smooth: BufferGeometry,
  shadeAt: (middle: Vector3) => number): BufferGeometry {
  const geometry = smooth.toNonIndexed();
  const points = geometry.getAttribute("position");
  const shades: number[] = [];
  for (let i = 0; i < points.count; i += 3) {
    const middle = new Vector3();
    for (const corner of [i, i + 1, i + 2]) {
      middle.add(new Vector3().fromBufferAttribute(points, corner));
    }
    shades.push(...Array<number>(9).fill(shadeAt(middle)));
  }
  return geometry.setAttribute("color", new Float32BufferAttribute(shades, 3));
}

/** Shades alternate octants, so that a ball is seen to turn. */
function chequered(smooth: BufferGeometry): BufferGeometry {
  return shaded(smooth, ({ x, y, z }) => (x * y * z > 0 ? 1 : 0.75));
}

const box = new BoxGeometry(2, 2, 2).deleteAttribute("normal");
const ball = chequered(new SphereGeometry(1, 20, 12));
const drum = chequered(new CylinderGeometry(1, 1, 2, 32, 2));
const tube = new CylinderGeometry(1, 1, 2, 20, 1, true);

/** It has one light sector. With more, it would seem to turn backward at a lower speed. */
const tyre = shaded(new CylinderGeometry(1, 1, 2, 20).rotateZ(Math.PI / 2),
  ({ y, z }) => (Math.abs(Math.atan2(z, y)) < Math.PI / 5 ? 1.5 : 0.06));

/** Stands for a body whose shapes are not known, or that has none. */
export const marker: MeshPart = {
  geometry: new OctahedronGeometry(0.05).deleteAttribute("normal"),
  place: new Matrix4(),
};

type Shape = Output.ShapeRecord | Output.ChildData;

export function placeOf({ position = [0, 0, 0], rotation = [0, 0, 0, 1] }: Shape): Matrix4 {
  return new Matrix4().compose(
    new Vector3(...position), new Quaternion(...rotation), new Vector3(1, 1, 1));
}

export function moved(pieces: MeshPart[], by: Matrix4): MeshPart[] {
  return pieces.map((piece) => ({ ...piece, place: by.clone().multiply(piece.place) }));
}

/** Returns the mesh parts of a sphere, a box, a cylinder or a capsule. */
export function primitiveParts(shape: Shape): MeshPart[] {
  const [x, y, z] = shape.half_extents ?? [0, 0, 0];
  const r = shape.radius;
  const ballAt = (height: number) =>
    ({ geometry: ball, place: new Matrix4().makeScale(r, r, r).setPosition(0, height, 0) });
  if (shape.type === "sphere") return [ballAt(0)];
  if (shape.type === "box" || shape.type === "cylinder") {
    const geometry = shape.type === "box" ? box : drum;
    return [{ geometry, place: new Matrix4().makeScale(x, y, z) }];
  }
  return [ballAt(y), ballAt(-y), { geometry: tube, place: new Matrix4().makeScale(r, y, r) }];
}

/** Returns a wheel at rest. It has no width of its own, so it is given that of a car's tyre. */
export function wheelPart({ position = [0, 0, 0], radius: r }: Output.WheelRecord,
  wheel: number): MeshPart {
  const place = new Matrix4().makeScale(0.35 * r, r, r).setPosition(...position);
  return { geometry: tyre, place, wheel };
}

function surface(points: number[], corners: number[]): MeshPart[] {
  const geometry = new BufferGeometry().setIndex(corners)
    .setAttribute("position", new Float32BufferAttribute(points, 3));
  return [{ geometry, place: new Matrix4() }];
}

function hullPieces(hull: Output.HullData): MeshPart[] {
  const corners: number[] = [];
  const at = (i: number) => hull.face_vertices[i] ?? 0;
  let first = 0;
  for (const size of hull.face_sizes) {
    for (let i = first + 2; i < first + size; ++i) corners.push(at(first), at(i - 1), at(i));
    first += size;
  }
  return surface(hull.vertices.flat(), corners);
}

function heightFieldPieces(field: Output.HeightField): MeshPart[] {
  const { columns, rows } = field;
  const holes = new Set(field.holes);
  const points: number[] = [];
  const corners: number[] = [];
  field.heights.forEach((height, at) => {
    const [i, j] = [at % columns, Math.floor(at / columns)];
    points.push(i * field.cell_size_x, height, j * field.cell_size_z);
    if (i + 1 < columns && j + 1 < rows && !holes.has(j * (columns - 1) + i)) {
      corners.push(at, at + columns, at + 1, at + 1, at + columns, at + columns + 1);
    }
  });
  return surface(points, corners);
}

function childPieces(child: Output.ChildData): MeshPart[] {
  const hull = child.type === "hull" && child.hull;
  return moved(hull ? hullPieces(hull) : primitiveParts(child), placeOf(child));
}

export function geometryParts(data: Output.GeometryData): MeshPart[] {
  const { hull_data: hull, mesh_data: mesh, height_field: field, compound_data: compound } = data;
  if (hull) return hullPieces(hull);
  if (mesh) return surface(mesh.vertices.flat(), mesh.triangles.flat());
  if (field) return heightFieldPieces(field);
  return compound?.children.flatMap(childPieces) ?? [marker];
}
