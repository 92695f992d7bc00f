// Calls the functions of reprise.h in one instance of reprise.wasm, and handles their memory and
// their errors.

import { RepriseError, unexpected } from "../error.js";
import type { ErrorCode } from "../generated/output.js";
import { schema } from "../generated/schema.js";

/** A bigint is passed as a uint64_t, bytes as a reprise_bytes, and a string as a C string. */
export type Argument = number | bigint | Uint8Array | string;

type Exports = Record<string, (...values: (number | bigint)[]) => number>;

/** The memory of a module of rules. The core calls these, so they must not throw. */
export interface GuestMemory {
  holds(at: number, size: number): boolean;
  /** Returns a view of a part that it holds. */
  span(at: number, size: number): Uint8Array;
  /** Returns the size of a C string with its final zero, or 0 if it has no end. */
  textSize(at: number): number;
  /** Returns an address, or 0 if there is no room. */
  allocate(size: number): number;
}

/** The size of the largest result of a call, which is one reprise_body. */
const resultsSize = 128;
const bytesSize = 8;
const wasiNotSupported = 52;

/** Returns the name that the schemas give to an enum's value. */
export function enumName<Name extends string>(type: string, value: number): Name {
  const found = schema[type];
  return (found?.kind === "enum" ? found.names[value] : String(value)) as Name;
}

export class Library {
  /** The address of a scratch buffer for a call's results, which are valid until the next call. */
  readonly results: number;
  /** The `reprise_rules` that runs what `addCallback` was given. */
  readonly hostRules: number;

  readonly #exports: Exports;
  readonly #memory: WebAssembly.Memory;
  readonly #callbacks = new Map<number, (world: number) => void>();
  #lastCallback = 0;
  #view: DataView;
  #thrown?: { error: unknown };
  #crash?: RepriseError;
  #guest?: GuestMemory;

  private constructor({ exports }: WebAssembly.Instance) {
    if (!exports.reprise_host_rules) throw new Error("it is another module than reprise.wasm");
    this.#exports = exports as Exports;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#view = new DataView(this.#memory.buffer);
    this.raw("_initialize");
    this.results = this.#allocate(resultsSize);
    this.hostRules = this.raw("reprise_host_rules");
  }

  static async instantiate(bytes: Uint8Array | ArrayBuffer): Promise<Library> {
    const module = await WebAssembly.compile(bytes as BufferSource);
    const library: Library = new Library(await WebAssembly.instantiate(module, {
      reprise: { run_rules: (world: number, user: number) => library.#runCallback(world, user) },
      // These are declared in wasm/guest_memory.cpp.
      guest: {
        holds: (at: number, size: number) => library.#guest!.holds(at, size),
        text_size: (at: number) => library.#guest!.textSize(at),
        allocate: (size: number) => library.#guest!.allocate(size),
        read: (to: number, from: number, size: number) =>
          library.span(to, size).set(library.#guest!.span(from, size)),
        write: (to: number, from: number, size: number) =>
          library.#guest!.span(to, size).set(library.span(from, size)),
      },
      env: { emscripten_notify_memory_growth: () => undefined },
      // The C++ runtime imports a clock for waiting threads, and there are no threads.
      wasi_snapshot_preview1: new Proxy({}, { get: () => () => wasiNotSupported }),
    }));
    return library;
  }

  /** A view of the core's memory. Do not keep it across a call, which may grow the memory. */
  get view(): DataView {
    if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
    return this.#view;
  }

  word(at: number): number {
    return this.view.getUint32(at, true);
  }

  bits(at: number): bigint {
    return this.view.getBigUint64(at, true);
  }

  /** Reads a uint64_t that is known to be below 2^53. */
  uint53(at: number): number {
    return Number(this.bits(at));
  }

  /** Returns a view of part of the core's memory, without copying it. */
  span(at: number, size: number): Uint8Array {
    return new Uint8Array(this.#memory.buffer, at, size);
  }

  /** Returns a copy of the content of a reprise_bytes. */
  bytes(at: number): Uint8Array {
    return this.span(this.word(at), this.word(at + 4)).slice();
  }

  text(at: number): string {
    const rest = new Uint8Array(this.#memory.buffer, at);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  has(name: string): boolean {
    return name in this.#exports;
  }

  /** Has the functions `reprise_guest_NAME` take addresses in that memory while `work` runs. */
  withGuest<Result>(guest: GuestMemory, work: () => Result): Result {
    const outer = this.#guest;
    this.#guest = guest;
    try {
      return work();
    } finally {
      this.#guest = outer;
    }
  }

  /** Calls an exported function directly, and does not treat its result as a status. */
  raw(name: string, ...values: (number | bigint)[]): number {
    if (this.#crash) throw this.#crash;
    try {
      return this.#exports[name]!(...values);
    } catch (error) {
      // A trap leaves the core in the middle of its work.
      throw this.#crash ??=
        new RepriseError("internal", name, `the core has crashed; load another: ${String(error)}`);
    }
  }

  /** Calls `reprise_NAME`, and throws if it fails. */
  call(name: string, ...given: Argument[]): void {
    const held: number[] = [];
    let status: number;
    try {
      status = this.raw(`reprise_${name}`, ...given.map((value) => {
        if (typeof value === "number" || typeof value === "bigint") return value;
        const isText = typeof value === "string";
        const at = this.#store(isText ? new TextEncoder().encode(`${value}\0`) : value);
        held.push(at);
        return isText ? at + bytesSize : at;
      }));
    } finally {
      for (const at of held) this.raw("free", at);
    }
    if (status === 0) return;
    const thrown = this.#thrown;
    this.#thrown = undefined;
    if (thrown) throw thrown.error;
    const [, field = "", reason = ""] =
      /^(?:([\w.[\]]+): )?(.*)$/s.exec(this.text(this.raw("reprise_last_error"))) ?? [];
    throw new RepriseError(enumName<ErrorCode>("ErrorCode", status - 1), field, reason);
  }

  /** Calls a function whose last argument receives a handle, and returns the handle. */
  handleFrom(name: string, ...given: Argument[]): number {
    this.call(name, ...given, this.results);
    return this.word(this.results);
  }

  /** Calls a function whose last argument receives a reprise_bytes, and returns a copy. */
  bytesFrom(name: string, ...given: Argument[]): Uint8Array {
    this.call(name, ...given, this.results);
    return this.bytes(this.results);
  }

  /** Calls a function that fills an array of structs, and returns what `read` makes of it. */
  listFrom<List>(name: string, handle: number, itemSize: number,
    read: (first: number, count: number) => List): List {
    this.call(name, handle, 0, itemSize, 0, this.results);
    const count = this.word(this.results);
    if (count === 0) return read(0, 0);
    const first = this.#allocate(count * itemSize);
    try {
      this.call(name, handle, first, itemSize, count, this.results);
      return read(first, count);
    } finally {
      this.raw("free", first);
    }
  }

  itemsFrom<Item>(name: string, handle: number, itemSize: number,
    read: (at: number) => Item): Item[] {
    return this.listFrom(name, handle, itemSize,
      (first, count) => Array.from({ length: count }, (_, i) => read(first + i * itemSize)));
  }

  /** Lends `use` the address of a block of the core's memory. */
  withBlock<Result>(size: number, use: (at: number) => Result): Result {
    const at = this.#allocate(size);
    try {
      return use(at);
    } finally {
      this.raw("free", at);
    }
  }

  /**
   * Registers a callback, and returns the `user` argument for `hostRules`. An error that the
   * callback throws is rethrown by the call that ran it.
   */
  addCallback(callback: (world: number) => void): number {
    this.#callbacks.set(++this.#lastCallback, callback);
    return this.#lastCallback;
  }

  removeCallback(user: number): void {
    this.#callbacks.delete(user);
  }

  #runCallback(world: number, user: number): number {
    try {
      this.#callbacks.get(user)!(world);
      return 0;
    } catch (error) {
      this.#thrown = { error };
      return 1;
    }
  }

  #allocate(size: number): number {
    const at = size < 2 ** 31 ? this.raw("malloc", size) : 0;
    if (at === 0) throw new RepriseError("limit_exceeded", "", "the core is out of memory");
    return at;
  }

  /**
   * Allocates a reprise_bytes followed by its content, and returns its address. That is how
   * WebAssembly's C ABI passes a struct.
   */
  #store(bytes: Uint8Array): number {
    const at = this.#allocate(bytesSize + bytes.length);
    this.view.setUint32(at, at + bytesSize, true);
    this.view.setUint32(at + 4, bytes.length, true);
    this.span(at + bytesSize, bytes.length).set(bytes);
    return at;
  }
}

export function checkedBytes(value: unknown, field: string): Uint8Array {
  if (value instanceof Uint8Array) return value;
  throw unexpected("a Uint8Array", value, field);
}
