// Contacts and joints, drawn over the bodies.

import {
  BufferGeometry, Float32BufferAttribute, Group, LineBasicMaterial, LineSegments, Points,
  PointsMaterial, Quaternion, Vector3,
} from "three";

import { poseOf } from "./body_renderer";
import type { Frame } from "./frame";

/** Points and lines of one colour, drawn in front of everything else. */
class Overlay extends Group {
  private readonly dots: Points;
  private readonly strokes: LineSegments;

  constructor(color: number) {
    super();
    const style = { color, depthTest: false, transparent: true };
    this.dots = new Points(new BufferGeometry(),
      new PointsMaterial({ ...style, size: 5, sizeAttenuation: false }));
    this.strokes = new LineSegments(new BufferGeometry(), new LineBasicMaterial(style));
    this.dots.renderOrder = this.strokes.renderOrder = 1;
    this.add(this.dots, this.strokes);
  }

  protected set(dots: Vector3[], strokes: Vector3[]): void {
    this.visible = dots.length > 0;
    for (const [object, points] of [[this.dots, dots], [this.strokes, strokes]] as const) {
      object.geometry.dispose();
      object.geometry = new BufferGeometry().setAttribute("position",
        new Float32BufferAttribute(points.flatMap((point) => point.toArray()), 3));
    }
  }
}

const strokeLengthM = 0.2;

/** Each point, with its normal. */
export class ContactOverlay extends Overlay {
  constructor() {
    super(0xff4fd8);
  }

  show(frame: Frame | null, origin: Vector3): void {
    const numbers = frame?.contacts ?? [];
    const dots: Vector3[] = [];
    const strokes: Vector3[] = [];
    for (let i = 0; i < numbers.length; i += 6) {
      const point = new Vector3().fromArray(numbers, i).sub(origin);
      const normal = new Vector3().fromArray(numbers, i + 3);
      dots.push(point);
      strokes.push(point, normal.multiplyScalar(strokeLengthM).add(point));
    }
    this.set(dots, strokes);
  }
}

/** Each frame's origin, the gap between the two, and frame a's z axis. */
export class JointOverlay extends Overlay {
  constructor() {
    super(0x3ff0ff);
  }

  show(frame: Frame | null, origin: Vector3, hidden: ReadonlySet<number>): void {
    const dots: Vector3[] = [];
    const strokes: Vector3[] = [];
    for (const joint of frame?.layout.joints ?? []) {
      const [a, b] = [frame?.bodies.get(joint.body_a), frame?.bodies.get(joint.body_b)];
      if (!a || !b || (hidden.has(a.id) && hidden.has(b.id))) continue;
      const onA = new Vector3(...joint.position_a).applyMatrix4(poseOf(a, origin));
      const onB = new Vector3(...joint.position_b).applyMatrix4(poseOf(b, origin));
      const turn = new Quaternion(...a.rotation).multiply(new Quaternion(...joint.rotation_a));
      const axis = new Vector3(0, 0, strokeLengthM).applyQuaternion(turn);
      dots.push(onA, onB);
      strokes.push(onA, onB, onA, axis.add(onA));
    }
    this.set(dots, strokes);
  }
}
