// Every kind of shape, as pieces that are drawn from shared triangles.

import {
  CompoundData, GeometryContent, HeightField, HullData, itemsOf, MeshData, ShapeType, toRotation,
  toVector, type ChildData, type GeometryData, type Quat, type ShapeRecord, type Vec3,
} from "@reprise/client";
import {
  BoxGeometry, BufferGeometry, CylinderGeometry, Float32BufferAttribute, Matrix4,
  OctahedronGeometry, Quaternion, SphereGeometry, Vector3,
} from "three";

export interface Piece {
  geometry: BufferGeometry;
  place: Matrix4;
}

/** Shades alternate octants, so that a ball is seen to turn. */
function chequered(smooth: BufferGeometry): BufferGeometry {
  const geometry = smooth.toNonIndexed();
  const points = geometry.getAttribute("position");
  const shades: number[] = [];
  for (let i = 0; i < points.count; i += 3) {
    const middle = new Vector3();
    for (const corner of [i, i + 1, i + 2]) {
      middle.add(new Vector3().fromBufferAttribute(points, corner));
    }
    shades.push(...Array<number>(9).fill(middle.x * middle.y * middle.z > 0 ? 1 : 0.75));
  }
  return geometry.setAttribute("color", new Float32BufferAttribute(shades, 3));
}

const box = new BoxGeometry(2, 2, 2).deleteAttribute("normal");
const ball = chequered(new SphereGeometry(1, 20, 12));
const tube = new CylinderGeometry(1, 1, 2, 20, 1, true);

/** Stands for a body whose shapes are not known, or that has none. */
export const marker: Piece = {
  geometry: new OctahedronGeometry(0.05).deleteAttribute("normal"),
  place: new Matrix4(),
};

export function placeOf(position: Vec3 | null, rotation: Quat | null, scale?: Vec3 | null) {
  return new Matrix4().compose(new Vector3(...toVector(position)),
    new Quaternion(...toRotation(rotation)), new Vector3(...toVector(scale ?? null, 1)));
}

export function moved(pieces: Piece[], by: Matrix4): Piece[] {
  return pieces.map(({ geometry, place }) => ({ geometry, place: by.clone().multiply(place) }));
}

/** Of a sphere, a box or a capsule. */
export function primitivePieces(shape: ShapeRecord | ChildData): Piece[] {
  const [x, y, z] = toVector(shape.halfExtents());
  const r = shape.radius();
  const ballAt = (height: number) =>
    ({ geometry: ball, place: new Matrix4().makeScale(r, r, r).setPosition(0, height, 0) });
  if (shape.type() === ShapeType.Sphere) return [ballAt(0)];
  if (shape.type() === ShapeType.Box) {
    return [{ geometry: box, place: new Matrix4().makeScale(x, y, z) }];
  }
  return [ballAt(y), ballAt(-y), { geometry: tube, place: new Matrix4().makeScale(r, y, r) }];
}

function surface(points: number[], corners: number[]): Piece[] {
  const geometry = new BufferGeometry().setIndex(corners)
    .setAttribute("position", new Float32BufferAttribute(points, 3));
  return [{ geometry, place: new Matrix4() }];
}

function pointsOf(data: HullData | MeshData): number[] {
  return itemsOf(data.verticesLength(), (i) => data.vertices(i)).flatMap((v) => toVector(v));
}

function hullPieces(hull: HullData): Piece[] {
  const corners: number[] = [];
  const at = (i: number) => hull.faceVertices(i) ?? 0;
  let first = 0;
  for (const size of itemsOf(hull.faceSizesLength(), (i) => hull.faceSizes(i))) {
    for (let i = first + 2; i < first + size; ++i) corners.push(at(first), at(i - 1), at(i));
    first += size;
  }
  return surface(pointsOf(hull), corners);
}

function meshPieces(mesh: MeshData): Piece[] {
  const triangles = itemsOf(mesh.trianglesLength(), (i) => mesh.triangles(i));
  return surface(pointsOf(mesh), triangles.flatMap((t) => [t.a(), t.b(), t.c()]));
}

function heightFieldPieces(field: HeightField): Piece[] {
  const columns = field.columns();
  const holes = new Set(itemsOf(field.holesLength(), (i) => field.holes(i)));
  const points: number[] = [];
  const corners: number[] = [];
  for (let at = 0; at < field.heightsLength(); ++at) {
    const [i, j] = [at % columns, Math.floor(at / columns)];
    points.push(i * field.cellSizeX(), field.heights(at) ?? 0, j * field.cellSizeZ());
    if (i + 1 < columns && j + 1 < field.rows() && !holes.has(j * (columns - 1) + i)) {
      corners.push(at, at + columns, at + 1, at + 1, at + columns, at + columns + 1);
    }
  }
  return surface(points, corners);
}

function compoundPieces(compound: CompoundData): Piece[] {
  return itemsOf(compound.childrenLength(), (i) => compound.children(i)).flatMap((child) => {
    const hull = child.type() === ShapeType.Hull ? child.hull() : null;
    return moved(hull ? hullPieces(hull) : primitivePieces(child),
      placeOf(child.position(), child.rotation()));
  });
}

export function geometryPieces(data: GeometryData): Piece[] {
  switch (data.contentType()) {
    case GeometryContent.HullData:
      return hullPieces(data.content(new HullData()) as HullData);
    case GeometryContent.MeshData:
      return meshPieces(data.content(new MeshData()) as MeshData);
    case GeometryContent.HeightField:
      return heightFieldPieces(data.content(new HeightField()) as HeightField);
    case GeometryContent.CompoundData:
      return compoundPieces(data.content(new CompoundData()) as CompoundData);
    default:
      return [marker];
  }
}
