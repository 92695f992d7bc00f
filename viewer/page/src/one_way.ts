// How a one-way shape is told from a solid one.

import { Box3, ConeGeometry, CylinderGeometry, Matrix4, Quaternion, Vector3 } from "three";

import { moved, shaded, type MeshPart } from "./meshes";

/** An arrow of length 1 from the origin along y. It is much lighter than its body. */
const arrow: MeshPart[] = [
  new CylinderGeometry(0.06, 0.06, 0.6, 8).translate(0, 0.3, 0),
  new ConeGeometry(0.2, 0.4, 12).translate(0, 0.8, 0),
].map((geometry) => ({ geometry: shaded(geometry, () => 6), place: new Matrix4() }));

/** An arrow's length as a share of its shape's diagonal, so that it shows at any size. */
const arrowShare = 0.2;

/** Makes a shape's pieces translucent, and stands an arrow on the side that is solid. */
export function oneWayParts(pieces: MeshPart[], direction: Vector3): MeshPart[] {
  const bounds = new Box3();
  for (const { geometry, place } of pieces) {
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    bounds.union((geometry.boundingBox ?? bounds).clone().applyMatrix4(place));
  }
  const size = bounds.getSize(new Vector3());
  const reach = Math.min(...[0, 1, 2].map((axis) =>
    Math.abs(size.getComponent(axis) / direction.getComponent(axis)) / 2)
    .filter((distance) => !Number.isNaN(distance)));
  const place = new Matrix4().compose(
    bounds.getCenter(new Vector3()).addScaledVector(direction, reach),
    new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), direction),
    new Vector3().setScalar(arrowShare * size.length()));
  return [...pieces.map((piece) => ({ ...piece, oneWay: true })), ...moved(arrow, place)];
}
