// What the C library of a module of rules may ask of its system. Rules can print, and that is all.

import { RepriseError } from "../error.js";

interface Memory {
  span(at: number, size: number): Uint8Array;
  view(at: number, size: number): DataView;
}

/** The size of WASI's iovec, which is an address and a length. */
const pieceSize = 8;

export function rulesError(reason: string): RepriseError {
  return new RepriseError("invalid_value", "rules", reason);
}

/** Returns `fd_write`, which sends each whole line to the console. */
function printer(memory: Memory) {
  const decoder = new TextDecoder();
  let unfinished = "";
  return (file: number, pieces: number, count: number, written: number) => {
    let total = 0;
    for (let i = 0; i < count; ++i) {
      const piece = memory.view(pieces + i * pieceSize, pieceSize);
      const bytes = memory.span(piece.getUint32(0, true), piece.getUint32(4, true));
      unfinished += decoder.decode(bytes, { stream: true });
      total += bytes.length;
    }
    const lines = unfinished.split("\n");
    unfinished = lines.pop()!;
    for (const line of lines) console[file === 1 ? "log" : "error"](line);
    memory.view(written, 4).setUint32(0, total, true);
    return 0;
  };
}

/** Returns the function for an import of the C library, or undefined if it is not one. */
export function systemCall(memory: Memory, from: string,
  name: string): ((...values: number[]) => number) | undefined {
  if (from === "env" && name === "emscripten_notify_memory_growth") return () => 0;
  if (from !== "wasi_snapshot_preview1") return undefined;
  if (name === "fd_write") return printer(memory);
  if (name === "environ_get") return () => 0;
  if (name === "environ_sizes_get") {
    return (...results) => {
      for (const at of results) memory.view(at, 4).setUint32(0, 0, true);
      return 0;
    };
  }
  // The C library imports more than it calls, so only a call is an error.
  return (status) => {
    throw rulesError(name === "proc_exit" ? `called exit(${status})` :
      `called the system's ${name}, but may depend only on their world`);
  };
}
