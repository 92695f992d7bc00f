import type { BodyState, Event, Update } from "./generated/output.js";

/**
 * A local copy of a world's bodies, which a subscription's updates keep current. When a body
 * changes, its object is replaced rather than modified.
 */
export class Mirror {
  tick = 0;
  hash = 0n;
  readonly bodies = new Map<number, BodyState>();
  /** The events of the last update. */
  events: Event[] = [];

  /** Applies the next update of a subscription. */
  apply(update: Update): void {
    ({ tick: this.tick, hash: this.hash, events: this.events } = update);
    if (update.complete) this.bodies.clear();
    for (const id of update.destroyed) this.bodies.delete(id);
    for (const body of update.bodies) this.bodies.set(body.id, body);
  }
}
