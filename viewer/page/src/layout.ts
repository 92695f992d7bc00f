// What the bodies look like, which changes far less often than where they are.

import type { Output } from "@reprise/client";

import { geometryPieces, moved, placeOf, primitivePieces, type Piece } from "./meshes";
import { readSkins, type Skin } from "./skin";

export interface Look {
  name: string;
  enabled: boolean;
  solids: Piece[];
  sensors: Piece[];
}

export interface Layout {
  looks: Map<number, Look>;
  joints: Output.JointRecord[];
  skins: Skin[];
  singlePrecision: boolean;
}

/** Reads one run's layouts, and keeps their geometry for as long as the latest one uses it. */
export class LayoutReader {
  private kept = new Map<bigint, Piece[]>();

  async read(snapshot: Output.Snapshot, figures: Output.StepResult,
    load: (contentHash: bigint) => Promise<Output.GeometryData>): Promise<Layout> {
    const used = new Map<bigint, Piece[]>();
    const byId = new Map<number, Piece[]>();
    for (const { id, content_hash: hash } of snapshot.geometry) {
      const pieces = used.get(hash) ?? this.kept.get(hash) ?? geometryPieces(await load(hash));
      used.set(hash, pieces);
      byId.set(id, pieces);
    }
    for (const [hash, pieces] of this.kept) {
      if (!used.has(hash)) pieces.forEach((piece) => piece.geometry.dispose());
    }
    this.kept = used;

    const looks = new Map<number, Look>();
    for (const { id, name, enabled } of snapshot.bodies) {
      looks.set(id, { name, enabled, solids: [], sensors: [] });
    }
    for (const shape of snapshot.shapes) {
      const shared = byId.get(shape.geometry);
      const place = placeOf(shape, shared && shape.scale);
      const list = looks.get(shape.body)?.[shape.sensor ? "sensors" : "solids"];
      for (const piece of moved(shared ?? primitivePieces(shape), place)) list?.push(piece);
    }
    const joints = snapshot.joints.filter((joint) => joint.type !== "filter");
    const singlePrecision = snapshot.precision === "single";
    return { looks, joints, skins: readSkins(figures), singlePrecision };
  }
}
