import { BodyStates, bodyStateSize } from "../body_states.js";
import { RepriseError, safeNumber } from "../error.js";
import type * as Input from "../generated/input.js";
import type * as Output from "../generated/output.js";
import { decode, encode } from "../messages.js";
import { nameOf, type Library } from "./library.js";

// The sizes and offsets here are those of the structs of reprise.h, in 32-bit WebAssembly.
export const eventSize = 144;
const playerSize = 40;
const awakeAt = 116;

export function readEvent(library: Library, at: number): Output.Event {
  const real = (offset: number) => library.view.getFloat64(at + offset, true);
  const whole = (offset: number) => library.whole(at + offset);
  return {
    tick: whole(0),
    kind: nameOf("EventKind", library.word(at + 8)),
    triangle: library.word(at + 12),
    body_a: whole(16), body_b: whole(24), shape_a: whole(32), shape_b: whole(40),
    joint: whole(48), code: whole(56), subject: whole(64),
    point: [real(72), real(80), real(88)],
    normal: [real(96), real(104), real(112)],
    speed: real(120),
  };
}

/** An id or a tick, as a uint64_t. */
export function wide(value: number | bigint, field: string): bigint {
  return BigInt(safeNumber(value, field));
}

/** What can be read of a world in the core. All that it gives is a copy. */
export class WorldView {
  /** @internal */
  readonly library: Library;
  /** @internal Throws once the world is not to be used. */
  readonly handle: () => number;

  /** @internal */
  constructor(library: Library, handle: () => number) {
    this.library = library;
    this.handle = handle;
  }

  get tick(): number {
    return this.library.whole(this.#read("read_tick"));
  }

  /** The last tick that is final. */
  get confirmedTick(): number {
    return this.library.whole(this.#readHistory() + 8);
  }

  /** The history holds the ticks from this one to the present. */
  get oldestTick(): number {
    return this.library.whole(this.#readHistory());
  }

  /** Of the bodies as they are now. */
  hash(): bigint {
    return this.library.bits(this.#read("read_hash"));
  }

  /** Of the whole state as it is now. */
  digest(): bigint {
    return this.library.bits(this.#read("read_digest"));
  }

  /** In ascending id order. */
  bodies(): BodyStates {
    return this.library.listFrom("read_bodies", this.handle(), bodyStateSize,
      (first, count) => BodyStates.read(this.library.view, first, count, awakeAt));
  }

  body(id: number | bigint): Output.BodyState | undefined {
    const { library } = this;
    const handle = this.handle();
    try {
      library.call("read_body", handle, wide(id, "id"), library.results, bodyStateSize);
    } catch (error) {
      if (error instanceof RepriseError && error.field === "id" && error.code === "not_found") {
        return undefined;
      }
      throw error;
    }
    const [state] = BodyStates.read(library.view, library.results, 1, awakeAt);
    return state;
  }

  /** Of the last step. */
  events(): Output.Event[] {
    return this.library.itemsFrom(
      "read_events", this.handle(), eventSize, (at) => readEvent(this.library, at));
  }

  /** With their inputs, in ascending id order. */
  players(): Output.Player[] {
    const { library } = this;
    return library.itemsFrom("read_players", this.handle(), playerSize, (at) => ({
      id: library.whole(at),
      joined: library.whole(at + 8),
      held: library.bytes(at + 16),
      once: library.bytes(at + 24),
      leaving: library.word(at + 32) !== 0,
    }));
  }

  /** The rules' own. While they run, it is as they found it. */
  memory(): Uint8Array {
    return this.library.bytesFrom("read_memory", this.handle());
  }

  query(query: Input.Query): Output.QueryResult {
    const message = encode("Query", query);
    return decode("QueryResult", this.library.bytesFrom("query", this.handle(), message));
  }

  /** The content of a snapshot file. */
  snapshot(): Uint8Array {
    return this.library.bytesFrom("read_snapshot", this.handle());
  }

  /** A tick of the history, before its commands. It can be read until the history drops it. */
  at(tick: number | bigint): WorldView {
    // The core has one handle for all of a world's past, so each read points it anew.
    const handle = () => this.library.handleFrom("world_at", this.handle(), wide(tick, "tick"));
    handle();
    return new WorldView(this.library, handle);
  }

  #read(name: string): number {
    this.library.call(name, this.handle(), this.library.results);
    return this.library.results;
  }

  #readHistory(): number {
    const { results } = this.library;
    this.library.call("read_history", this.handle(), results, results + 8);
    return results;
  }
}
