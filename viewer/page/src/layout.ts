// What the bodies look like, which changes far less often than where they are.

import type { Output } from "@reprise/client";
import { Matrix4, Vector3 } from "three";

import { geometryParts, moved, placeOf, primitiveParts, wheelPart, type MeshPart } from "./meshes";
import { oneWayParts } from "./one_way";
import { readSkins, type Skin } from "./skin";

export interface Appearance {
  name: string;
  enabled: boolean;
  solids: MeshPart[];
  sensors: MeshPart[];
}

export interface Layout {
  looks: Map<number, Appearance>;
  joints: Output.JointRecord[];
  skins: Skin[];
  vehicles: Output.VehicleRecord[];
  singlePrecision: boolean;
  revision: number;
}

/** Returns a shape's pieces in its body's frame. `shared` are its geometry's, if it has one. */
function shapeParts(shape: Output.ShapeRecord, shared: MeshPart[] | undefined): MeshPart[] {
  const pieces = shared ?
    moved(shared, new Matrix4().makeScale(...shape.scale ?? [1, 1, 1])) : primitiveParts(shape);
  const direction = new Vector3(...shape.one_way ?? []).normalize();
  return moved(direction.length() > 0 ? oneWayParts(pieces, direction) : pieces, placeOf(shape));
}

/** Reads one run's layouts, and keeps their geometry for as long as the latest one uses it. */
export class LayoutReader {
  private kept = new Map<bigint, MeshPart[]>();

  async read(snapshot: Output.Snapshot, figures: Output.StepResult,
    load: (contentHash: bigint) => Promise<Output.GeometryData>): Promise<Layout> {
    const used = new Map<bigint, MeshPart[]>();
    const byId = new Map<number, MeshPart[]>();
    for (const { id, content_hash: hash } of snapshot.geometry) {
      const pieces = used.get(hash) ?? this.kept.get(hash) ?? geometryParts(await load(hash));
      used.set(hash, pieces);
      byId.set(id, pieces);
    }
    for (const [hash, pieces] of this.kept) {
      if (!used.has(hash)) pieces.forEach((piece) => piece.geometry.dispose());
    }
    this.kept = used;

    const looks = new Map<number, Appearance>();
    for (const { id, name, enabled } of snapshot.bodies) {
      looks.set(id, { name, enabled, solids: [], sensors: [] });
    }
    for (const shape of snapshot.shapes) {
      const list = looks.get(shape.body)?.[shape.sensor ? "sensors" : "solids"];
      for (const piece of shapeParts(shape, byId.get(shape.geometry))) list?.push(piece);
    }
    for (const { body, wheels } of snapshot.vehicles) {
      looks.get(body)?.solids.push(...wheels.map(wheelPart));
    }
    const joints = snapshot.joints.filter((joint) => joint.type !== "filter");
    const singlePrecision = snapshot.precision === "single";
    const { vehicles, simulation_revision: revision } = snapshot;
    return { looks, joints, skins: readSkins(figures), vehicles, singlePrecision, revision };
  }
}
