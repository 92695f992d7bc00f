// The side panel's list of the game's state, and of the rules' memory by its declared names.

import type { Output } from "@reprise/client";

import type { Frame, Game } from "./frame";
import { formatNumber } from "./inspector";
import { element, textElement } from "./page";

/** More rows than this would take longer to lay out than a tick lasts. */
const shownRows = 200;

/** The size of a type's number, how to read one, and the names of its parts if it has several. */
type NumberForm = [size: number, read: (view: DataView, at: number) => unknown, parts?: string];

const readDouble = (view: DataView, at: number) => formatNumber(view.getFloat64(at, true), false);
const numberForms: Record<Output.MemoryFieldType, NumberForm> = {
  bool: [1, (view, at) => [false, true][view.getUint8(at)] ?? view.getUint8(at)],
  u8: [1, (view, at) => view.getUint8(at)],
  i8: [1, (view, at) => view.getInt8(at)],
  u16: [2, (view, at) => view.getUint16(at, true)],
  i16: [2, (view, at) => view.getInt16(at, true)],
  u32: [4, (view, at) => view.getUint32(at, true)],
  i32: [4, (view, at) => view.getInt32(at, true)],
  u64: [8, (view, at) => view.getBigUint64(at, true)],
  i64: [8, (view, at) => view.getBigInt64(at, true)],
  f32: [4, (view, at) => formatNumber(view.getFloat32(at, true), true)],
  f64: [8, readDouble],
  vec3: [8, readDouble, "xyz"],
  quat: [8, readDouble, "xyzw"],
};

/** Takes the answer to `read_game` and `read_memory`. */
export function readGame({ query_results: [game, memory] }: Output.StepResult): Game | undefined {
  return game?.game && memory && { state: game.game, memory: memory.memory };
}

function textOrBytes(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  return /[\0\ufffd]/.test(text) ? `[${bytes.join(", ")}]` : text;
}

function itemName({ name, count }: Output.MemoryFieldDef, index: number): string {
  if (count === 0) return name;
  return name.includes("[]") ? name.replace("[]", `[${index}]`) : `${name}[${index}]`;
}

/** Lists the declared values, and the other bytes that are not 0, in the order of the memory. */
function memoryRows({ state, memory }: Game): [string, string][] {
  const view = new DataView(memory.buffer, memory.byteOffset, memory.length);
  const items = new Map<number, [Output.MemoryFieldDef, index: number, size: number]>();
  for (const field of state.fields) {
    const [partSize, , parts] = numberForms[field.type];
    const size = partSize * (parts?.length ?? 1);
    for (let index = 0; index < Math.max(field.count, 1); ++index) {
      const at = field.offset + index * (field.stride || size);
      if (at + size > memory.length) break;
      items.set(at, [field, index, size]);
    }
  }
  const rows: [string, string][] = [];
  for (let at = 0; at < memory.length; at += items.get(at)?.[2] ?? 1) {
    if (rows.length === shownRows) return [...rows, ["…", "the rest is left out"]];
    const [field, index = 0] = items.get(at) ?? [];
    if (field) {
      const [size, read, parts] = numberForms[field.type];
      const numbers = [...parts ?? "-"].map((_, i) => String(read(view, at + i * size)));
      rows.push([itemName(field, index), parts ? `[${numbers.join(", ")}]` : numbers.join()]);
    } else if (memory[at]) {
      rows.push([`memory[${at}]`, String(memory[at])]);
    }
  }
  return rows;
}

function stateRows({ state }: Game): [string, string][] {
  const rows: [string, string][] = [["seed", String(state.seed)]];
  if (state.parameters.length > 0) rows.push(["parameters", textOrBytes(state.parameters)]);
  if (state.finished) rows.push([`result at tick ${state.finish_tick}`, textOrBytes(state.result)]);
  return rows;
}

/** With two runs, a value that differs is shown for both. */
function showRows(id: string, frames: (Frame | null)[],
  rowsOf: (game: Game) => [string, string][]): void {
  const runs = frames.map((frame) => new Map(frame?.game && rowsOf(frame.game)));
  const names = new Set(runs.flatMap((rows) => [...rows.keys()]));
  element(id).replaceChildren(...[...names].flatMap((name) => {
    const values = runs.map((rows) => rows.get(name) ?? "none");
    return [textElement("dt", name), ...new Set(values).size === 1 ?
      [textElement("dd", values[0] ?? "")] :
      values.map((value, run) => textElement("dd", `${"AB"[run]} ${value}`, "differs"))];
  }));
}

export function showGame(frames: (Frame | null)[]): void {
  const titles = frames.flatMap((frame) =>
    (frame?.game ? [`${frame.game.state.name || "game"} ${frame.game.state.version}`.trim()] : []));
  element("game-name").textContent = [...new Set(titles)].join(" / ");
  showRows("game-state", frames, stateRows);
  showRows("game-memory", frames, memoryRows);
}
