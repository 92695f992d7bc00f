import { checkedObject, RepriseError, wholeNumber } from "../error.js";
import type * as Input from "../generated/input.js";
import type * as Output from "../generated/output.js";
import { decode, encode } from "../messages.js";
import { Handle } from "./handle.js";
import { checkedBytes, nameOf, type Argument, type Library } from "./library.js";
import { addRules, type Rules } from "./rules.js";
import { eventSize, readEvent, WorldView } from "./world_view.js";

/** REPRISE_TICKS_DUE. */
const ticksDue = 0xffffffff;

export interface SessionOptions {
  /** The same as the server's. */
  rules?: Rules;
  /** In place of the match's own, for this player. */
  inputDelayTicks?: number;
  /** Worlds of the same core, whose geometry the server need not send. */
  geometryOf?: readonly WorldView[];
}

export interface MatchUpdate {
  /** How many new ticks were taken. */
  ticks: number;
  /** How many were simulated again. */
  rollback_ticks: number;
  /** Each is told twice under one key: as predicted, and later as confirmed or cancelled. */
  events: Required<Output.EventNotice>[];
  refused: Output.RefusedBatch[];
}

export interface SessionState {
  /** How far it runs ahead of where its inputs would arrive just in time. */
  ticks_ahead: number;
  /** How many `update` would take now. */
  ticks_due: number;
  /** The first tick at which the server found its state to differ. */
  desync_tick?: number;
  /** The server has what it needs for its report, so it is time to `join` again. */
  should_resynchronise: boolean;
  /** False for a spectator, and once the player has left. */
  is_playing: boolean;
}

const statisticNames = ["rollbacks", "rollback_ticks", "deepest_rollback_ticks", "stalls",
  "substituted_inputs", "checks_compared", "desyncs"] as const;

export type MatchStatistics = Record<(typeof statisticNames)[number], number>;

/**
 * A client's side of a match, with no clock and no socket. On each tick of the game's clock:
 * `receive` what has come, `hold` the input, `update`, and send what `takeMessages` gives.
 */
export class PredictingSession {
  /** As predicted. `world.at(world.confirmedTick)` is what is final. */
  readonly world: WorldView;

  readonly #library: Library;
  readonly #own: Handle;
  readonly #user: number;

  /** @internal */
  constructor(library: Library, options: SessionOptions) {
    const { rules, inputDelayTicks, geometryOf = [] } = checkedObject(options, "options");
    const user = this.#user = !rules ? 0 : addRules(library, rules, () => this.#own);
    this.#library = library;
    this.#own = new Handle(
      library.handleFrom("session_create", user && library.hostRules, user, 1), "session");
    this.world = new WorldView(library, () => library.handleFrom("session_world", this.#own.get()));
    try {
      if (inputDelayTicks !== undefined) {
        this.#call("set_input_delay", wholeNumber(inputDelayTicks, 0xffffffff, "inputDelayTicks"));
      }
      for (const world of geometryOf) {
        if (world.library !== library) {
          throw new RepriseError("invalid_value", "geometryOf", "has a world of another core");
        }
        this.#call("add_geometry", world.handle());
      }
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** For the `known_geometry` of a `join_match` request. */
  knownGeometry(): bigint[] {
    return this.#lentList("known_geometry", (at) => this.#library.bits(at));
  }

  /** Takes the answer to `join_match`: the first, or another to reconnect or resynchronise. */
  join(welcome: Input.MatchWelcome): void {
    this.#call("join", encode("MatchWelcome", welcome));
  }

  /** The input of the ticks to come. */
  hold(held: Uint8Array): void {
    this.#call("hold", checkedBytes(held, "held"));
  }

  /** For one tick only, as a shot is. */
  sendOnce(once: Uint8Array): void {
    this.#call("send_once", checkedBytes(once, "once"));
  }

  /** Advances by as many ticks as keep pace with the server. */
  update(): MatchUpdate {
    return this.#advance(ticksDue);
  }

  /** Rolls back once for all that has arrived, takes up to that many steps, and confirms. */
  advance(ticks = 1): MatchUpdate {
    return this.#advance(wholeNumber(ticks, ticksDue - 1, "ticks"));
  }

  /** One of the server's. They may be lost, repeated and reordered. */
  receive(message: Uint8Array): void {
    this.#call("receive", checkedBytes(message, "message"));
  }

  /** Call it once on each tick of the clock, which it counts. */
  takeMessages(): Uint8Array[] {
    return this.#lentList("messages", (at) => this.#library.bytes(at));
  }

  /** For a `report_state` request, if the server has asked for one. */
  takeWantedState(): { tick: number; snapshot: Uint8Array } | undefined {
    const library = this.#library;
    this.#call("take_wanted_state", library.results, library.results + 8);
    const snapshot = library.bytes(library.results + 8);
    return snapshot.length > 0 ? { tick: library.whole(library.results), snapshot } : undefined;
  }

  state(): SessionState {
    const library = this.#library;
    const at = library.results;
    this.#call("read_state", at, 32);
    return {
      ticks_ahead: Number(library.view.getBigInt64(at, true)),
      desync_tick: library.whole(at + 8) || undefined,
      ticks_due: library.word(at + 16),
      should_resynchronise: library.word(at + 20) !== 0,
      is_playing: library.word(at + 24) !== 0,
    };
  }

  statistics(): MatchStatistics {
    const library = this.#library;
    this.#call("statistics", library.results, 8 * statisticNames.length);
    return Object.fromEntries(statisticNames.map(
      (name, i) => [name, library.whole(library.results + 8 * i)])) as MatchStatistics;
  }

  /** Frees its memory, which is not collected. */
  destroy(): void {
    this.#library.raw("reprise_session_destroy", this.#own.release());
    this.#library.removeCallback(this.#user);
  }

  #call(name: string, ...given: Argument[]): void {
    this.#library.call(`session_${name}`, this.#own.get(), ...given);
  }

  /** Both a uint64_t and a reprise_bytes take 8 bytes. */
  #lentList<Item>(name: string, read: (at: number) => Item): Item[] {
    const library = this.#library;
    this.#call(name, library.results, library.results + 4);
    const [first, length] = [library.word(library.results), library.word(library.results + 4)];
    return Array.from({ length }, (_, i) => read(first + 8 * i));
  }

  #advance(most: number): MatchUpdate {
    const library = this.#library;
    const field = (offset: number) => library.word(library.results + offset);
    this.#call("advance", most, library.results, 16);
    const [ticks, rollback_ticks, refusedCount] = [field(0), field(4), field(12)];
    const handle = this.#own.get();
    const events = library.itemsFrom("session_events", handle, eventSize, (at) => ({
      key: library.bits(at + 128),
      status: nameOf<Output.EventStatus>("EventStatus", library.word(at + 136)),
      event: readEvent(library, at),
    }));
    const refused = Array.from({ length: refusedCount },
      (_, i) => decode("RefusedBatch", library.bytesFrom("session_refused", handle, i)));
    return { ticks, rollback_ticks, events, refused };
  }
}
