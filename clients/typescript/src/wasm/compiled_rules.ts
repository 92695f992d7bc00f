// Rules in C or C++ that have been compiled to WebAssembly.

import { RepriseError } from "../error.js";
import type { MemoryFieldType } from "../generated/output.js";
import { checkGuest, Guest } from "./guest.js";
import { enumName } from "./library.js";
import type { Rules } from "./rules.js";
import type { RulesInfo } from "./rules_info.js";
import { bytesOf, type ModuleSource, type Reader } from "./source.js";
import { rulesError } from "./system_calls.js";

/** The sizes of reprise_rules_info and reprise_memory_field. */
const infoSize = 24;
const fieldSize = 20;

function wordsAt(guest: Guest, at: number, size: number): (index: number) => number {
  const view = guest.view(at, size);
  return (index) => view.getUint32(4 * index, true);
}

/** The core checks the values when it takes the declaration. */
function readInfo(guest: Guest): RulesInfo | undefined {
  const at = guest.info();
  if (at === 0) return undefined;
  const text = (address: number) => (address === 0 ? "" : guest.text(address));
  const info = wordsAt(guest, at, infoSize);
  if (info(0) < infoSize) throw rulesError("declare a size below sizeof(reprise_rules_info)");
  if (info(4) === 0 && info(5) > 0) throw rulesError("declare a count of fields, but no fields");
  guest.span(info(4), info(5) * fieldSize);
  const fields = Array.from({ length: info(5) }, (_, i) => {
    const field = wordsAt(guest, info(4) + i * fieldSize, fieldSize);
    const type = enumName<MemoryFieldType>("MemoryFieldType", field(1));
    if (!type) throw rulesError(`declare the unknown type ${field(1)} for fields[${i}]`);
    return { name: text(field(0)), type, offset: field(2), count: field(3), stride: field(4) };
  });
  return { name: text(info(1)), version: text(info(2)), maxInputBytes: info(3), fields };
}

/** Turns a trap into an error that keeps the trap's stack, which names the rules' functions. */
function explained(error: unknown, when: string): unknown {
  // A RangeError is how the JavaScript engine reports that its own stack has run out.
  if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) return error;
  const hint = /unreachable/.test(error.message)
    ? ", which is how abort, a failed assertion and a C++ exception end" : "";
  return Object.assign(rulesError(`crashed ${when}: ${error.message}${hint}`), { cause: error });
}

/** @internal */
export async function loadRulesWith(read: Reader, source: ModuleSource): Promise<Rules> {
  const bytes = await bytesOf(read, source);
  const module = await WebAssembly.compile(bytes as BufferSource).catch(({ message }: Error) => {
    throw new RepriseError("malformed", "rules", `are not a WebAssembly module: ${message}`);
  });
  checkGuest(module);
  let idle: Guest | undefined;
  let info: RulesInfo | undefined;
  try {
    idle = await Guest.load(module);
    info = readInfo(idle);
  } catch (error) {
    throw explained(error, "while they were loaded");
  }

  const rules: Rules = (tick) => {
    let result: number;
    try {
      // After an error, an instance is in the middle of its work, so a new one takes its place.
      const guest = idle ?? Guest.start(module);
      idle = undefined;
      result = guest.run(tick);
      idle = guest;
    } catch (error) {
      throw explained(error, `at tick ${tick.tick}`);
    }
    if (result !== 0) throw rulesError(`failed with ${result} at tick ${tick.tick}`);
  };
  if (info) rules.info = info;
  return rules;
}
