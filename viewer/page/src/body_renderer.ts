import {
  Box3, BufferAttribute, BufferGeometry, Color, DoubleSide, Group, InstancedMesh, Matrix4, Mesh,
  MeshLambertMaterial, Quaternion, Vector3, type Raycaster,
} from "three";

import type { Body, Frame, WheelPose } from "./frame";
import type { Layout } from "./layout";
import { marker, type MeshPart } from "./meshes";
import { poseSkin, type Skin } from "./skin";

export interface Style {
  /** Null hides the body. */
  colourOf(body: Body): number | null;
  sensors: boolean;
  skins: boolean;
}

type Finish = "solid" | "oneWay" | "sensor";

const opacities: Record<Finish, number> = { solid: 1, oneWay: 0.45, sensor: 0.18 };
const ghostOpacity = 0.4;

interface Batch {
  mesh: InstancedMesh;
  finish: Finish;
  /** The body of each instance. */
  owners: number[];
}

interface Drawn {
  slots: { batch: Batch; index: number; part: MeshPart }[];
  /** What the instances now show. */
  body?: Body;
  wheels?: WheelPose[];
  colour: number | null;
}

const sensorColour = 0x4fe0a0;
/** A static one-way shape is tinted toward this, or it would fade into the floor behind it. */
const oneWayTint = new Color(0xe8d9a0);
const nowhere = new Matrix4().makeScale(0, 0, 0);

/** One run's bodies. All pieces with the same triangles are one instanced draw call. */
export class BodyRenderer {
  readonly group = new Group();
  private batches: Batch[] = [];
  private skins: { skin: Skin; mesh: Mesh<BufferGeometry, MeshLambertMaterial> }[] = [];
  private readonly drawn = new Map<number, Drawn>();
  private readonly materials = new Map<string, MeshLambertMaterial>();
  private layout?: Layout;
  private withSkins = false;
  private readonly origin = new Vector3();

  /** A ghost is drawn translucent. */
  constructor(private readonly ghost: boolean) {}

  /** Positions are relative to `origin`, since the graphics card has only single precision. */
  show(frame: Frame | null, origin: Vector3, style: Style): void {
    this.group.visible = frame !== null;
    if (!frame) return;
    if (frame.layout !== this.layout || style.skins !== this.withSkins ||
        !origin.equals(this.origin) || [...frame.bodies.keys()].some((id) => !this.drawn.has(id))) {
      this.origin.copy(origin);
      this.withSkins = style.skins;
      this.rebuild(frame);
    }
    for (const [id, drawn] of this.drawn) {
      const body = frame.bodies.get(id);
      const colour = body ? style.colourOf(body) : null;
      const wheels = frame.wheels.get(id);
      if (body === drawn.body && wheels === drawn.wheels && colour === drawn.colour) continue;
      this.place(Object.assign(drawn, { body, wheels, colour }));
    }
    for (const { mesh, finish } of this.batches) {
      mesh.visible = finish !== "sensor" || style.sensors;
    }
    for (const { skin, mesh } of this.skins) this.showSkin(skin, mesh, frame);
  }

  /** The nearest body on the ray. A solid comes before any sensor, which may enclose it. */
  pick(ray: Raycaster): { id: number; distance: number } | undefined {
    if (!this.group.visible) return undefined;
    const hits = this.batches.filter(({ mesh }) => mesh.visible).flatMap((batch) => {
      batch.mesh.computeBoundingSphere();
      return ray.intersectObject(batch.mesh).map((hit) => ({
        id: batch.owners[hit.instanceId ?? 0] ?? 0,
        distance: hit.distance,
        sensor: batch.finish === "sensor",
      }));
    });
    for (const { skin, mesh } of this.skins.filter((worn) => worn.mesh.visible)) {
      mesh.geometry.computeBoundingSphere();
      const [hit] = ray.intersectObject(mesh);
      const id = skin.owners[hit?.face?.a ?? 0] ?? 0;
      if (hit) hits.push({ id, distance: hit.distance, sensor: false });
    }
    return hits.sort((a, b) => Number(a.sensor) - Number(b.sensor) || a.distance - b.distance)[0];
  }

  private rebuild(frame: Frame): void {
    for (const { mesh } of this.batches) mesh.dispose();
    for (const { mesh } of this.skins) mesh.geometry.dispose();
    this.group.clear();
    this.drawn.clear();
    this.layout = frame.layout;
    const skins = this.withSkins ? frame.layout.skins : [];
    const clothed = new Set(skins.flatMap((skin) => skin.bodies));

    type Users = Map<BufferGeometry, { id: number; part: MeshPart }[]>;
    const usersByFinish = new Map<Finish, Users>();
    const note = (usual: Finish, id: number, pieces: MeshPart[]) => {
      for (const part of pieces) {
        const finish = part.oneWay ? "oneWay" : usual;
        const users = usersByFinish.get(finish) ?? new Map() as Users;
        usersByFinish.set(finish, users);
        if (!users.has(part.geometry)) users.set(part.geometry, []);
        users.get(part.geometry)?.push({ id, part });
      }
    };
    for (const id of new Set([...frame.layout.looks.keys(), ...frame.bodies.keys()])) {
      const look = frame.layout.looks.get(id);
      this.drawn.set(id, { slots: [], colour: -1 });
      note("sensor", id, look?.sensors ?? []);
      if (clothed.has(id)) continue;
      note("solid", id, look && look.solids.length + look.sensors.length ? look.solids : [marker]);
    }
    this.batches = [...usersByFinish].flatMap(([finish, users]) => [...users].map((entry) => {
      const [geometry, list] = entry;
      const mesh = new InstancedMesh(geometry, this.materialFor(geometry, finish), list.length);
      const batch = { mesh, finish, owners: list.map(({ id }) => id) };
      list.forEach(({ id, part }, index) => {
        this.drawn.get(id)?.slots.push({ batch, index, part });
      });
      return batch;
    }));
    this.skins = skins.map((skin) => {
      const numbers = () => new BufferAttribute(new Float32Array(3 * skin.owners.length), 3);
      const geometry = new BufferGeometry().setIndex(skin.corners)
        .setAttribute("position", numbers()).setAttribute("color", numbers());
      return { skin, mesh: new Mesh(geometry, this.materialFor(geometry, "solid")) };
    });
    for (const { mesh } of [...this.batches, ...this.skins]) {
      mesh.frustumCulled = false;
      this.group.add(mesh);
    }
  }

  private materialFor(geometry: BufferGeometry, finish: Finish): MeshLambertMaterial {
    const opacity = Math.min(opacities[finish], this.ghost ? ghostOpacity : 1);
    const transparent = opacity < 1;
    const settings = {
      flatShading: !geometry.hasAttribute("normal"),
      vertexColors: geometry.hasAttribute("color"),
      transparent,
      opacity,
      depthWrite: !transparent,
    };
    const key = JSON.stringify(settings);
    // Both sides of a mesh collide, and a negative scale turns one inside out.
    const material = this.materials.get(key) ??
      new MeshLambertMaterial({ ...settings, side: DoubleSide, forceSinglePass: true });
    this.materials.set(key, material);
    return material;
  }

  private place({ slots, body, wheels, colour }: Drawn): void {
    const pose = body && colour !== null ? poseOf(body, this.origin) : nowhere;
    const [matrix, tint] = [new Matrix4(), new Color()];
    for (const { batch: { mesh, finish }, index, part } of slots) {
      mesh.setMatrixAt(index, matrix.multiplyMatrices(pose, placeNow(part, wheels)));
      tint.setHex(finish === "sensor" && !this.ghost ? sensorColour : colour ?? 0);
      if (finish === "oneWay" && body?.type === "static") tint.lerp(oneWayTint, 0.3);
      mesh.setColorAt(index, tint);
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  private showSkin(skin: Skin, mesh: Mesh, frame: Frame): void {
    const colours = skin.owners.map((id) => this.drawn.get(id)?.colour ?? null);
    const shown = colours.find((colour) => colour !== null);
    mesh.visible = shown !== undefined && skin.bodies.every((id) => frame.bodies.has(id));
    const points = mesh.geometry.getAttribute("position");
    const tints = mesh.geometry.getAttribute("color");
    poseSkin(skin, frame.bodies, this.origin, points.array as Float32Array);
    const tint = new Color();
    colours.forEach((colour, i) => tint.setHex(colour ?? shown ?? 0).toArray(tints.array, 3 * i));
    points.needsUpdate = tints.needsUpdate = true;
  }
}

function placeNow({ place, wheel }: MeshPart, wheels: WheelPose[] | undefined): Matrix4 {
  const pose = wheel === undefined ? undefined : wheels?.[wheel];
  if (!pose) return place;
  return new Matrix4().compose(
    new Vector3(...pose[0]), new Quaternion(...pose[1]), new Vector3().setFromMatrixScale(place));
}

export function poseOf(body: Body, origin: Vector3): Matrix4 {
  return new Matrix4().makeRotationFromQuaternion(new Quaternion(...body.rotation))
    .setPosition(new Vector3(...body.position).sub(origin));
}

/** Returns the bodies' bounding box in world coordinates. */
export function boundsOf(bodies: Body[], layout: Layout): Box3 {
  const [bounds, part] = [new Box3(), new Box3()];
  for (const body of bodies) {
    const pose = poseOf(body, new Vector3());
    const solids = layout.looks.get(body.id)?.solids;
    for (const { geometry, place } of solids?.length ? solids : [marker]) {
      if (!geometry.boundingBox) geometry.computeBoundingBox();
      bounds.union(part.copy(geometry.boundingBox ?? part).applyMatrix4(place).applyMatrix4(pose));
    }
  }
  return bounds;
}
