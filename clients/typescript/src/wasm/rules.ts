import { RepriseError, unexpected, checkedInteger } from "../error.js";
import type * as Input from "../generated/input.js";
import { encode } from "../messages.js";
import { Handle } from "./handle.js";
import type { Library } from "./library.js";
import type { RulesInfo } from "./rules_info.js";
import { WorldView } from "./world_view.js";

/**
 * A game's rules, which run just before each step, including resimulated ones. They must depend
 * only on what `tick` shows, and give the same bits as the server's rules.
 */
export interface Rules {
  (tick: RulesTick): void;
  /** The rules' declaration, which `runRules` gives to the world. A session takes the server's. */
  info?: RulesInfo;
}

/** The rules' access to the world. It is valid for only one call of the rules. */
export class RulesTick extends WorldView {
  /** The error with which the last command was refused, if it was. */
  refusal?: RepriseError;

  /** This is a copy, since a view of the core's memory is detached whenever that memory grows. */
  #memory?: Uint8Array;

  /**
   * Applies a command at once. Returns false if the world refuses it, which can happen in a
   * predicted tick.
   */
  apply(command: Input.Command): boolean {
    const batch = encode("Batch", { commands: [command] });
    const handle = this.handle();
    this.refusal = undefined;
    try {
      this.library.call("apply", handle, batch);
    } catch (error) {
      if (!(error instanceof RepriseError) || error.code === "internal") throw error;
      this.refusal = error;
    }
    return !this.refusal;
  }

  /**
   * Returns the rules' memory, which is saved, rewound and digested with the world. It is grown
   * with zeros to at least `size` bytes, and is changed in place. A call that grows it invalidates
   * the views from earlier calls.
   */
  useMemory(size: number): DataView {
    this.#reserve(checkedInteger(size, 0xffffffff, "size"));
    const held = this.#memory ?? this.memory();
    this.#memory = held.length < size ? new Uint8Array(size) : held;
    if (this.#memory !== held) this.#memory.set(held);
    return new DataView(this.#memory.buffer);
  }

  /** @internal */
  static run(library: Library, rules: Rules, world: number): void {
    const handle = new Handle(world, "tick", "lasts only for one call of the rules");
    const tick = new RulesTick(library, handle.get);
    try {
      const result: unknown = rules(tick);
      if (result instanceof Promise) {
        // The rules go on to use an expired tick, and nobody else could catch that error.
        result.catch(() => undefined);
        throw new RepriseError("invalid_value", "rules", "cannot be asynchronous");
      }
      const memory = tick.#memory;
      if (memory) library.span(tick.#reserve(memory.length), memory.length).set(memory);
    } finally {
      handle.release();
    }
  }

  #reserve(size: number): number {
    return this.library.handleFrom("use_memory", this.handle(), size);
  }
}

/** @internal Registers rules and returns their `user`. The owner is locked while they run. */
export function addRules(library: Library, rules: Rules, owner: () => Handle): number {
  if (typeof rules !== "function") throw unexpected("a function", rules, "rules");
  return library.addCallback(
    (world) => owner().whileRulesRun(() => RulesTick.run(library, rules, world)));
}
