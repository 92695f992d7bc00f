// One instance of a module of rules, which the core calls a guest. It has a memory of its own, and
// cmake/rules_shim.c is its side of the calls here.

import { RepriseError } from "../error.js";
import type { GuestMemory } from "./library.js";
import type { RulesTick } from "./rules.js";
import { rulesError, systemCall } from "./system_calls.js";

interface GuestExports {
  memory: WebAssembly.Memory;
  _initialize?: () => void;
  reprise_run_v1: (world: number) => number;
  reprise_allocate_v1: (size: number) => number;
  reprise_info_v1: () => number;
}

type HostFunction = (...values: never[]) => unknown;

/** What lasts for one call of the rules. */
interface Run {
  tick: RulesTick;
  world: number;
  /** The guest's copy of the rules' memory, once it has asked for that. */
  memory?: { at: number; size: number };
}

/** The core returns this in place of a status when it could not use the guest's memory. */
const mustStop = -1;

/** Throws unless the module is one that reprise_add_rules has built. */
export function checkGuest(module: WebAssembly.Module): void {
  const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
  for (const name of ["reprise_run_v1", "reprise_allocate_v1", "reprise_info_v1", "memory"]) {
    if (exported.includes(name)) continue;
    throw new RepriseError("version_mismatch", "rules",
      `the module does not export ${name}; build it with CMake's reprise_add_rules`);
  }
}

export class Guest implements GuestMemory {
  #exports!: GuestExports;
  #bytes = new Uint8Array();
  #run?: Run;
  /** Why the core could not use the memory. */
  #fault: Error = new RepriseError("limit_exceeded", "", "the core is out of memory");

  /** Starts an instance at once, which a page's main thread may do only for a small module. */
  static start(module: WebAssembly.Module): Guest {
    const guest = new Guest();
    return guest.#adopt(new WebAssembly.Instance(module, guest.#imports(module)));
  }

  static async load(module: WebAssembly.Module): Promise<Guest> {
    const guest = new Guest();
    return guest.#adopt(await WebAssembly.instantiate(module, guest.#imports(module)));
  }

  /** Returns the address of the rules' declaration, or 0. */
  info(): number {
    return this.#exports.reprise_info_v1();
  }

  /** Runs the rules, and returns their result. If it throws, the instance must be dropped. */
  run(tick: RulesTick): number {
    const run: Run = this.#run = { tick, world: tick.handle() };
    try {
      const result = tick.library.withGuest(this, () => this.#exports.reprise_run_v1(run.world));
      if (run.memory && result === 0) {
        new Uint8Array(tick.useMemory(0).buffer).set(this.span(run.memory.at, run.memory.size));
      }
      return result;
    } finally {
      this.#run = undefined;
    }
  }

  /** Returns a view of part of the guest's memory, which a call of the guest may detach. */
  span(at: number, size: number): Uint8Array {
    if (!this.holds(at, size)) throw this.#fault;
    return this.#memory().subarray(at >>> 0, (at >>> 0) + size);
  }

  view(at: number, size: number): DataView {
    const { buffer, byteOffset } = this.span(at, size);
    return new DataView(buffer, byteOffset, size);
  }

  text(at: number): string {
    const size = this.textSize(at);
    if (size === 0) throw this.#fault;
    return new TextDecoder().decode(this.span(at, size - 1));
  }

  holds(at: number, size: number): boolean {
    if ((at >>> 0) + size <= this.#memory().length) return true;
    this.#fault = rulesError(`passed ${size} bytes at ${at >>> 0}, which is outside their memory`);
    return false;
  }

  textSize(at: number): number {
    const end = this.#memory().indexOf(0, at >>> 0);
    if (end >= 0) return end + 1 - (at >>> 0);
    this.#fault = rulesError(`passed text at ${at >>> 0}, which does not end inside their memory`);
    return 0;
  }

  allocate(size: number): number {
    try {
      const at = this.#exports.reprise_allocate_v1(size);
      if (at === 0) this.#fault = new RepriseError("limit_exceeded", "rules", "are out of memory");
      return at;
    } catch (error) {
      // The core may be the caller, and nothing may be thrown through it.
      this.#fault = error as Error;
      return 0;
    }
  }

  #memory(): Uint8Array {
    // Growing the memory empties the old view.
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    return this.#bytes;
  }

  #adopt({ exports }: WebAssembly.Instance): this {
    this.#exports = exports as unknown as GuestExports;
    this.#exports._initialize?.();
    return this;
  }

  #imports(module: WebAssembly.Module): WebAssembly.Imports {
    const imports: Record<string, Record<string, HostFunction>> = {};
    for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
      const found = kind !== "function" ? undefined :
        from === "reprise" ? this.#member(name) : systemCall(this, from, name);
      if (!found) {
        throw new RepriseError("not_found", "rules",
          `the module imports ${from}.${name}, which rules do not have`);
      }
      (imports[from] ??= {})[name] = found;
    }
    return imports;
  }

  /** Returns a member of reprise_rules_api. */
  #member(name: string): HostFunction {
    if (name === "last_error") {
      return () => {
        const { library } = this.#running(0).tick;
        const text = library.text(library.raw("reprise_last_error"));
        return this.#send(new TextEncoder().encode(`${text}\0`));
      };
    }
    if (name === "use_memory") {
      return (world: number, size: number, result: number) => this.#useMemory(world, size, result);
    }
    const call = `reprise_guest_${name}`;
    return (world: number, ...values: (number | bigint)[]) => {
      const { library } = this.#running(world).tick;
      if (!library.has(call)) {
        throw new RepriseError("version_mismatch", "rules",
          `call ${name}, which is from a later release than the core`);
      }
      const status = library.raw(call, world, ...values);
      if (status !== mustStop) return status;
      throw this.#fault;
    };
  }

  /** The core refuses a null handle itself, but would trust any other. */
  #running(world: number): Run {
    if (this.#run && (world === 0 || world === this.#run.world)) return this.#run;
    throw rulesError("used another world than the one that this call gave them");
  }

  #useMemory(world: number, size: number, result: number): number {
    const run = this.#running(world);
    const { library } = run.tick;
    const status = library.raw("reprise_use_memory", world, size, result && library.results);
    if (status !== 0) return status;
    const old = run.memory;
    if (!old || old.size < size) {
      const bytes = new Uint8Array(run.tick.useMemory(size).buffer);
      run.memory = { at: this.#send(bytes), size: bytes.length };
      if (old) this.span(run.memory.at, old.size).set(this.span(old.at, old.size));
    }
    this.view(result, 4).setUint32(0, run.memory!.at, true);
    return status;
  }

  #send(bytes: Uint8Array): number {
    const at = this.allocate(bytes.length);
    if (at === 0) throw this.#fault;
    this.span(at, bytes.length).set(bytes);
    return at;
  }
}
