import { BodyStates, bodyStateSize } from "../body_states.js";
import { RepriseError, safeNumber } from "../error.js";
import type * as Input from "../generated/input.js";
import type * as Output from "../generated/output.js";
import { decode, encode } from "../messages.js";
import { enumName, type Library } from "./library.js";

// The sizes and offsets here are those of the structs of reprise.h, in 32-bit WebAssembly.
export const eventSize = 144;
const playerSize = 40;
const awakeAt = 116;

export function readEvent(library: Library, at: number): Output.Event {
  const real = (offset: number) => library.view.getFloat64(at + offset, true);
  const uint53 = (offset: number) => library.uint53(at + offset);
  return {
    tick: uint53(0),
    kind: enumName("EventKind", library.word(at + 8)),
    triangle: library.word(at + 12),
    body_a: uint53(16), body_b: uint53(24), shape_a: uint53(32), shape_b: uint53(40),
    joint: uint53(48), code: uint53(56), subject: uint53(64),
    point: [real(72), real(80), real(88)],
    normal: [real(96), real(104), real(112)],
    speed: real(120),
  };
}

/** Checks an id or a tick, and converts it for a uint64_t argument. */
export function toUint64(value: number | bigint, field: string): bigint {
  return BigInt(safeNumber(value, field));
}

/** Read-only access to a world in the WebAssembly core. Everything that it returns is a copy. */
export class WorldView {
  /** @internal */
  readonly library: Library;
  /** @internal Returns the world's pointer, or throws if the world may not be used. */
  readonly handle: () => number;

  /** @internal */
  constructor(library: Library, handle: () => number) {
    this.library = library;
    this.handle = handle;
  }

  get tick(): number {
    return this.library.uint53(this.#read("read_tick"));
  }

  /** The simulation revision that the world computes. */
  get revision(): number {
    return this.library.word(this.#read("read_revision"));
  }

  /** The last tick that is final. */
  get confirmedTick(): number {
    return this.library.uint53(this.#readHistory() + 8);
  }

  /** The oldest tick in the history, which holds every tick from there to the current one. */
  get oldestTick(): number {
    return this.library.uint53(this.#readHistory());
  }

  /** Returns the world hash of the bodies as they are now. */
  hash(): bigint {
    return this.library.bits(this.#read("read_hash"));
  }

  /** Returns the digest of the whole state as it is now. */
  digest(): bigint {
    return this.library.bits(this.#read("read_digest"));
  }

  /** Returns the states of all bodies, in ascending id order. */
  bodies(): BodyStates {
    return this.library.listFrom("read_bodies", this.handle(), bodyStateSize,
      (first, count) => BodyStates.read(this.library.view, first, count, awakeAt, safeNumber));
  }

  body(id: number | bigint): Output.BodyState | undefined {
    const { library } = this;
    const handle = this.handle();
    try {
      library.call("read_body", handle, toUint64(id, "id"), library.results, bodyStateSize);
    } catch (error) {
      if (error instanceof RepriseError && error.field === "id" && error.code === "not_found") {
        return undefined;
      }
      throw error;
    }
    const [state] = BodyStates.read(library.view, library.results, 1, awakeAt, safeNumber);
    return state;
  }

  /** Returns the events of the last step. */
  events(): Output.Event[] {
    return this.library.itemsFrom(
      "read_events", this.handle(), eventSize, (at) => readEvent(this.library, at));
  }

  /** Returns the players with their inputs, in ascending id order. */
  players(): Output.Player[] {
    const { library } = this;
    return library.itemsFrom("read_players", this.handle(), playerSize, (at) => ({
      id: library.uint53(at),
      joined: library.uint53(at + 8),
      held: library.bytes(at + 16),
      once: library.bytes(at + 24),
      leaving: library.word(at + 32) !== 0,
    }));
  }

  /** Returns the rules' memory. While the rules run, this does not show their changes. */
  memory(): Uint8Array {
    return this.library.bytesFrom("read_memory", this.handle());
  }

  query(query: Input.Query): Output.QueryResult {
    const message = encode("Query", query);
    return decode("QueryResult", this.library.bytesFrom("query", this.handle(), message));
  }

  /** Returns a snapshot of the world, as the bytes of a snapshot file. */
  snapshot(): Uint8Array {
    return this.library.bytesFrom("read_snapshot", this.handle());
  }

  /**
   * Returns a view of a tick of the history, before its commands. The view can be read until the
   * history drops that tick.
   */
  at(tick: number | bigint): WorldView {
    // The core has one handle for all past ticks, so each read points it at this tick again.
    const handle = () => this.library.handleFrom("world_at", this.handle(), toUint64(tick, "tick"));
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
