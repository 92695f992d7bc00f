import type { BodyType, EventKind, Update } from "./generated/index";
import { itemsOf, toRotation, toVector, type Rotation, type Vector } from "./values";

/** Ids and ticks stay below 2^53, so they are plain numbers. */
export interface Body {
  readonly id: number;
  readonly type: BodyType;
  readonly awake: boolean;
  readonly position: Vector;
  readonly rotation: Rotation;
  readonly linearVelocity: Vector;
  readonly angularVelocity: Vector;
}

export interface WorldEvent {
  readonly tick: number;
  readonly kind: EventKind;
  readonly bodyA: number;
  /** 0 if the event names one body. */
  readonly bodyB: number;
}

/** A world's bodies, as a subscription's updates leave them. A body that changes is replaced. */
export class Mirror {
  tick = 0;
  hash = 0n;
  readonly bodies = new Map<number, Body>();
  /** Of the last update. */
  events: WorldEvent[] = [];

  apply(update: Update): void {
    this.tick = Number(update.tick());
    this.hash = update.hash();
    if (update.complete()) this.bodies.clear();
    for (const id of itemsOf(update.destroyedLength(), (i) => update.destroyed(i))) {
      this.bodies.delete(Number(id));
    }
    for (const state of itemsOf(update.bodiesLength(), (i) => update.bodies(i))) {
      const id = Number(state.id());
      this.bodies.set(id, {
        id,
        type: state.type(),
        awake: state.awake(),
        position: toVector(state.position()),
        rotation: toRotation(state.rotation()),
        linearVelocity: toVector(state.linearVelocity()),
        angularVelocity: toVector(state.angularVelocity()),
      });
    }
    this.events = itemsOf(update.eventsLength(), (i) => update.events(i)).map((event) => ({
      tick: Number(event.tick()),
      kind: event.kind(),
      bodyA: Number(event.bodyA()),
      bodyB: Number(event.bodyB()),
    }));
  }
}
