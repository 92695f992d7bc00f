import { checkedText } from "../encoder.js";
import { RepriseError, safeNumber } from "../error.js";
import type * as Input from "../generated/input.js";
import { batchOf, decode, encode, type Commands } from "../messages.js";
import { Handle } from "./handle.js";
import type { Library } from "./library.js";
import { addRules, type Rules } from "./rules.js";
import { withRulesInfo } from "./rules_info.js";
import { toUint64, WorldView } from "./world_view.js";

function stateName(name: string): string {
  if (!checkedText(name, "name").includes("\0")) return name;
  throw new RepriseError("invalid_value", "name", "has a zero character");
}

/** A world in the WebAssembly core. Its memory is not garbage-collected, so call `destroy`. */
export class World extends WorldView {
  readonly #own: Handle;

  /** @internal */
  constructor(library: Library, pointer: number) {
    const own = new Handle(pointer, "world");
    super(library, own.get);
    this.#own = own;
  }

  /** Applies the commands as one batch, either all or none. */
  apply(commands: Commands): void {
    const batch = encode("Batch", { commands: batchOf(commands) });
    this.library.call("apply", this.handle(), batch);
  }

  /** Advances the world by a number of ticks. */
  step(ticks: number | bigint = 1): void {
    for (let left = safeNumber(ticks, "ticks"); left > 0; --left) {
      this.library.call("step", this.handle());
    }
  }

  /** Runs the rules once, as a match does before each step, unless the game is finished. */
  runRules(rules: Rules): void {
    const { library } = this;
    const user = addRules(library, rules, () => this.#own);
    try {
      withRulesInfo(library, rules.info, (info) =>
        library.call("run_rules_declared", this.handle(), library.hostRules, info, user));
    } finally {
      library.removeCallback(user);
    }
  }

  /** Keeps checkpoints for `at`. With `confirm_on_request`, `rewind` can use them too. */
  setHistory(history: Input.SetHistory): void {
    // Encoding and decoding checks the request, and fills in its defaults.
    const { ticks, confirm_on_request } = decode("SetHistory", encode("SetHistory", history));
    this.library.call("set_history", this.handle(), ticks, Number(confirm_on_request));
  }

  /** Restores the state that the world had when it reached the tick, before its commands. */
  rewind(tick: number | bigint): void {
    this.library.call("rewind", this.handle(), toUint64(tick, "tick"));
  }

  /** Makes the ticks up to this one final. */
  confirm(tick: number | bigint): void {
    this.library.call("confirm", this.handle(), toUint64(tick, "tick"));
  }

  /** Saves the current state under a name, replacing any state with that name. */
  saveState(name: string): void {
    this.library.call("save_state", this.handle(), stateName(name));
  }

  loadState(name: string): void {
    this.library.call("load_state", this.handle(), stateName(name));
  }

  dropState(name: string): void {
    this.library.call("drop_state", this.handle(), stateName(name));
  }

  /** Moves the world to a later simulation revision, and restarts its history. */
  moveToRevision(revision: number): void {
    // Encoding and decoding checks the number.
    const checked = decode("MoveToRevision", encode("MoveToRevision", { revision }));
    this.library.call("move_to_revision", this.handle(), checked.revision);
  }

  destroy(): void {
    this.library.raw("reprise_world_destroy", this.#own.release());
  }
}
