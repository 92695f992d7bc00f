import { checkedObject, RepriseError, checkedInteger } from "../error.js";
import type * as Input from "../generated/input.js";
import type * as Output from "../generated/output.js";
import { decode, encode } from "../messages.js";
import { Handle } from "./handle.js";
import { checkedBytes, enumName, type Argument, type Library } from "./library.js";
import { addRules, type Rules } from "./rules.js";
import { withRulesInfo } from "./rules_info.js";
import { eventSize, readEvent, WorldView } from "./world_view.js";

/** This is REPRISE_TICKS_DUE of reprise.h. */
const ticksDue = 0xffffffff;

export interface SessionOptions {
  /** The game's rules, which must be the same as the server's. */
  rules?: Rules;
  /** This player's input delay, which overrides the match's. */
  inputDelayTicks?: number;
  /** Worlds of the same core, whose geometry the server need not send. */
  geometryOf?: readonly WorldView[];
}

export interface MatchUpdate {
  /** The number of new ticks that were stepped. */
  ticks: number;
  /** The number of ticks that were resimulated. */
  rollback_ticks: number;
  /** Each event is reported twice under one key: as predicted, then as confirmed or cancelled. */
  events: Required<Output.EventNotice>[];
  refused: Output.RefusedBatch[];
}

export interface SessionState {
  /** How many ticks the session is ahead of the point where its inputs arrive just in time. */
  ticks_ahead: number;
  /** The number of ticks that `update` would step now. */
  ticks_due: number;
  /** The first tick at which the server found the session's state to differ from its own. */
  desync_tick?: number;
  /**
   * Whether it is time to `join` again. That is so once the server has what it needs for its desync
   * report, and when it has taken back an input or a batch that this session was sent.
   */
  should_resynchronise: boolean;
  /**
   * Whether the session has a player. It is false for a spectator, and once the player has left.
   */
  is_playing: boolean;
}

/** The result of a game whose finish is confirmed. */
export interface GameResult {
  /** The tick at which `finish_game` was given. */
  tick: number;
  bytes: Uint8Array;
}

const statisticNames = ["rollbacks", "rollback_ticks", "deepest_rollback_ticks", "stalls",
  "substituted_inputs", "checks_compared", "desyncs", "rollback_body_ticks",
  "reused_body_ticks"] as const;

export type MatchStatistics = Record<(typeof statisticNames)[number], number>;

/**
 * A client's side of a match, with no clock and no socket. On each tick of the game's clock,
 * `receive` the messages that have arrived, `hold` the input, call `update`, and send the messages
 * that `takeMessages` returns.
 */
export class PredictingSession {
  /** The predicted world. `world.at(world.confirmedTick)` is the latest state that is final. */
  readonly world: WorldView;

  readonly #library: Library;
  readonly #own: Handle;
  readonly #user: number;

  /** @internal */
  constructor(library: Library, options: SessionOptions) {
    const { rules, inputDelayTicks, geometryOf = [] } = checkedObject(options, "options");
    const user = this.#user = !rules ? 0 : addRules(library, rules, () => this.#own);
    this.#library = library;
    try {
      this.#own = new Handle(withRulesInfo(library, rules?.info, (info) => library.handleFrom(
        "session_create_declared", user && library.hostRules, info, user, 1)), "session");
    } catch (error) {
      library.removeCallback(user);
      throw error;
    }
    this.world = new WorldView(library, () => library.handleFrom("session_world", this.#own.get()));
    try {
      if (inputDelayTicks !== undefined) {
        const ticks = checkedInteger(inputDelayTicks, 0xffffffff, "inputDelayTicks");
        this.#call("set_input_delay", ticks);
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

  /** Returns the value for the `known_geometry` field of a `join_match` request. */
  knownGeometry(): bigint[] {
    return this.#borrowedList("known_geometry", (at) => this.#library.bits(at));
  }

  /** Takes the reply to `join_match`, whether to start, to reconnect or to resynchronise. */
  join(welcome: Input.MatchWelcome): void {
    this.#call("join", encode("MatchWelcome", welcome));
  }

  /** Sets the input for all coming ticks, until it is set again. */
  hold(held: Uint8Array): void {
    this.#call("hold", checkedBytes(held, "held"));
  }

  /** Sets an input that applies to one tick only, such as a shot. */
  sendOnce(once: Uint8Array): void {
    this.#call("send_once", checkedBytes(once, "once"));
  }

  /** Advances by as many ticks as are needed to keep pace with the server. */
  update(): MatchUpdate {
    return this.#advance(ticksDue);
  }

  /** Rolls back once for all the messages received, steps up to `ticks` ticks, and confirms. */
  advance(ticks = 1): MatchUpdate {
    return this.#advance(checkedInteger(ticks, ticksDue - 1, "ticks"));
  }

  /** Takes one message from the server. Messages may be lost, repeated and reordered. */
  receive(message: Uint8Array): void {
    this.#call("receive", checkedBytes(message, "message"));
  }

  /** Returns the messages to send. Call it once on each tick of the clock, since it counts them. */
  takeMessages(): Uint8Array[] {
    return this.#borrowedList("messages", (at) => this.#library.bytes(at));
  }

  /** Returns the fields of a `report_state` request, if the server has asked for one. */
  takeWantedState(): { tick: number; snapshot: Uint8Array } | undefined {
    const library = this.#library;
    this.#call("take_wanted_state", library.results, library.results + 8);
    const snapshot = library.bytes(library.results + 8);
    return snapshot.length > 0 ? { tick: library.uint53(library.results), snapshot } : undefined;
  }

  state(): SessionState {
    const library = this.#library;
    const at = library.results;
    this.#call("read_state", at, 32);
    return {
      ticks_ahead: Number(library.view.getBigInt64(at, true)),
      desync_tick: library.uint53(at + 8) || undefined,
      ticks_due: library.word(at + 16),
      should_resynchronise: library.word(at + 20) !== 0,
      is_playing: library.word(at + 24) !== 0,
    };
  }

  /** Returns the game's result once its finish is confirmed. The session then takes no ticks. */
  result(): GameResult | undefined {
    const library = this.#library;
    const at = library.results;
    this.#call("result", at, 24);
    if (library.word(at + 16) === 0) return undefined;
    return { tick: library.uint53(at), bytes: library.bytes(at + 8) };
  }

  statistics(): MatchStatistics {
    const library = this.#library;
    this.#call("statistics", library.results, 8 * statisticNames.length);
    return Object.fromEntries(statisticNames.map(
      (name, i) => [name, library.uint53(library.results + 8 * i)])) as MatchStatistics;
  }

  /** Frees the session's memory, which is not garbage-collected. */
  destroy(): void {
    this.#library.raw("reprise_session_destroy", this.#own.release());
    this.#library.removeCallback(this.#user);
  }

  #call(name: string, ...given: Argument[]): void {
    this.#library.call(`session_${name}`, this.#own.get(), ...given);
  }

  /** Reads a list that the core owns. Each item is a uint64_t or a reprise_bytes, of 8 bytes. */
  #borrowedList<Item>(name: string, read: (at: number) => Item): Item[] {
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
      status: enumName<Output.EventStatus>("EventStatus", library.word(at + 136)),
      event: readEvent(library, at),
    }));
    const refused = Array.from({ length: refusedCount },
      (_, i) => decode("RefusedBatch", library.bytesFrom("session_refused", handle, i)));
    return { ticks, rollback_ticks, events, refused };
  }
}
