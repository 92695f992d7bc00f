// What the bodies look like, which changes far less often than where they are.

import {
  itemsOf, JointType, Precision, toRotation, toVector, type GeometryData, type Rotation,
  type Snapshot, type StepResult, type Vector,
} from "@reprise/client";

import { geometryPieces, moved, placeOf, primitivePieces, type Piece } from "./meshes";
import { readSkins, type Skin } from "./skin";

export interface Look {
  name: string;
  enabled: boolean;
  solids: Piece[];
  sensors: Piece[];
}

export interface Joint {
  bodyA: number;
  bodyB: number;
  positionA: Vector;
  rotationA: Rotation;
  positionB: Vector;
}

export interface Layout {
  looks: Map<number, Look>;
  joints: Joint[];
  skins: Skin[];
  singlePrecision: boolean;
}

/** Reads one run's layouts, and keeps their geometry for as long as the latest one uses it. */
export class LayoutReader {
  private kept = new Map<bigint, Piece[]>();

  async read(snapshot: Snapshot, figures: StepResult,
    load: (contentHash: bigint) => Promise<GeometryData>): Promise<Layout> {
    const used = new Map<bigint, Piece[]>();
    const byId = new Map<bigint, Piece[]>();
    for (const record of itemsOf(snapshot.geometryLength(), (i) => snapshot.geometry(i))) {
      const hash = record.contentHash();
      const pieces = used.get(hash) ?? this.kept.get(hash) ?? geometryPieces(await load(hash));
      used.set(hash, pieces);
      byId.set(record.id(), pieces);
    }
    for (const [hash, pieces] of this.kept) {
      if (!used.has(hash)) pieces.forEach((piece) => piece.geometry.dispose());
    }
    this.kept = used;

    const looks = new Map<number, Look>();
    for (const body of itemsOf(snapshot.bodiesLength(), (i) => snapshot.bodies(i))) {
      looks.set(Number(body.id()),
        { name: body.name() ?? "", enabled: body.enabled(), solids: [], sensors: [] });
    }
    for (const shape of itemsOf(snapshot.shapesLength(), (i) => snapshot.shapes(i))) {
      const shared = byId.get(shape.geometry());
      const place = placeOf(shape.position(), shape.rotation(), shared && shape.scale());
      const list = looks.get(Number(shape.body()))?.[shape.sensor() ? "sensors" : "solids"];
      for (const piece of moved(shared ?? primitivePieces(shape), place)) list?.push(piece);
    }
    const joints = itemsOf(snapshot.jointsLength(), (i) => snapshot.joints(i))
      .filter((joint) => joint.type() !== JointType.Filter)
      .map((joint) => ({
        bodyA: Number(joint.bodyA()),
        bodyB: Number(joint.bodyB()),
        positionA: toVector(joint.positionA()),
        rotationA: toRotation(joint.rotationA()),
        positionB: toVector(joint.positionB()),
      }));
    const singlePrecision = snapshot.precision() === Precision.Single;
    return { looks, joints, skins: readSkins(figures), singlePrecision };
  }
}
