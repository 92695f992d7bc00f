import type { BodyState, Event, Update } from "./generated/output.js";

/** A world's bodies, as a subscription's updates leave them. A body that changes is replaced. */
export class Mirror {
  tick = 0;
  hash = 0n;
  readonly bodies = new Map<number, BodyState>();
  /** Of the last update. */
  events: Event[] = [];

  apply(update: Update): void {
    ({ tick: this.tick, hash: this.hash, events: this.events } = update);
    if (update.complete) this.bodies.clear();
    for (const id of update.destroyed) this.bodies.delete(id);
    for (const body of update.bodies) this.bodies.set(body.id, body);
  }
}
