// The side panel: a body's exact state, and what happened at the tick.

import { sameNumbers, stateFields, type Body, type Frame } from "./frame";
import { element, setLines, textElement } from "./page";

const shownEvents = 30;

/** The fewest digits that give the same bits, as `reprise run --json` writes them. */
export function formatNumber(value: number, single: boolean): string {
  if (Object.is(value, -0)) return "-0.0";
  for (let digits = 1; single && digits <= 9; ++digits) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(value);
}

function nameOf(id: number, frame: Frame): string {
  const name = frame.layout.looks.get(id)?.name;
  return name ? `${id} "${name}"` : String(id);
}

function describeKind(body: Body, frame: Frame): string {
  const { type } = body;
  if (frame.layout.looks.get(body.id)?.enabled === false) return `${type}, disabled`;
  return type === "static" ? type : `${type}, ${body.awake ? "awake" : "asleep"}`;
}

/** With two runs, a value that differs is shown for both. */
export function showBody(id: number | undefined, frames: (Frame | null)[]): void {
  const holder = frames.find((frame) => frame?.bodies.has(id ?? 0));
  const title = id === undefined ? "" : `body ${holder ? nameOf(id, holder) : `${id}: not here`}`;
  element("body-name").textContent = title;
  const rows: HTMLElement[] = [];
  const bodies = frames.map((frame) => frame?.bodies.get(id ?? 0));
  const addRow = (label: string, same: boolean, text: (body: Body, frame: Frame) => string) => {
    rows.push(textElement("dt", label));
    frames.slice(0, same ? 1 : 2).forEach((frame, run) => {
      const body = bodies[run];
      const value = body && frame ? text(body, frame) : "none";
      rows.push(same ? textElement("dd", value) :
        textElement("dd", `${"AB"[run]} ${value}`, "differs"));
    });
  };
  if (holder) {
    const [a, b] = [bodies[0], bodies.at(-1)];
    addRow("type", a?.type === b?.type && a?.awake === b?.awake, describeKind);
    for (const field of stateFields) {
      const same = !!a && !!b && sameNumbers(a[field], b[field]);
      addRow(field.replace("_", " "), same, (body, frame) => {
        const single = frame.layout.singlePrecision && field !== "position";
        return `[${body[field].map((value) => formatNumber(value, single)).join(", ")}]`;
      });
    }
  }
  element("body-state").replaceChildren(...rows);
}

/** Lists the commands, then the events: only those of the chosen body, if there is one. */
export function showCommandsAndEvents(id: number | undefined, frames: (Frame | null)[]): void {
  setLines("happenings", frames.flatMap((frame, run) => {
    if (!frame) return [];
    const events = frame.events.filter((one) => !id || one.body_a === id || one.body_b === id);
    const lines = [...frame.commands, ...events.slice(0, shownEvents).map((event) => {
      const bodies = [event.body_a, event.body_b].filter(Boolean).map((one) => nameOf(one, frame));
      return `${event.kind} ${bodies.join(" and ")}`;
    })];
    const more = frame.commandCount + events.length - lines.length;
    if (more > 0) lines.push(`and ${more} more`);
    return lines.map((line) => (frames.length > 1 ? `${"AB"[run]} ${line}` : line));
  }));
}
