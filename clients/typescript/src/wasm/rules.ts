import { RepriseError, unexpected, wholeNumber } from "../error.js";
import type * as Input from "../generated/input.js";
import { encode } from "../messages.js";
import { Handle } from "./handle.js";
import type { Library } from "./library.js";
import { WorldView } from "./world_view.js";

/**
 * Runs just before each step, re-simulated or not. It must be a function of what `tick` shows, and
 * give the same bits as the server's rules.
 */
export type Rules = (tick: RulesTick) => void;

/** What the rules see and may do. It lasts for one call. */
export class RulesTick extends WorldView {
  /** Why the last command was refused, if it was. */
  refusal?: RepriseError;

  /** A copy, since a view of the core's memory would die whenever that grows. */
  #memory?: Uint8Array;

  /** Applies it at once. Gives false if the world refuses it, as it may in a predicted tick. */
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
   * The memory that is saved, rewound and digested with the world, grown with zeros to at least
   * that size. Change it in place. A call that grows it ends the views of earlier calls.
   */
  useMemory(size: number): DataView {
    this.#reserve(wholeNumber(size, 0xffffffff, "size"));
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
        // They go on to use a tick that has ended, and nobody else could catch that.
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

/** @internal Gives the `user` for `hostRules`. The owner is closed to them while they run. */
export function addRules(library: Library, rules: Rules, owner: () => Handle): number {
  if (typeof rules !== "function") throw unexpected("a function", rules, "rules");
  return library.addCallback(
    (world) => owner().whileRulesRun(() => RulesTick.run(library, rules, world)));
}
