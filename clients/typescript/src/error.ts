import type { ErrorCode, StepResult } from "./generated/output.js";

/** A refusal by the server, the core or the client, or with the code `io`, a lost connection. */
export class RepriseError extends Error {
  override readonly name = "RepriseError";

  constructor(
    readonly code: ErrorCode,
    /** The place, such as `step.commands[2].create_body.id`. May be empty. */
    readonly field: string,
    readonly reason: string,
    /** Of a step that began and then stopped early: what it had done by then. */
    readonly partial?: StepResult,
  ) {
    super(field ? `${field}: ${reason}` : reason);
  }
}

/** The same error, as seen from the holder of that key or item. */
export function within(place: string | number, error: unknown): unknown {
  if (!(error instanceof RepriseError)) return error;
  const head = typeof place === "number" ? `[${place}]` : place;
  const dot = error.field === "" || error.field.startsWith("[") ? "" : ".";
  return new RepriseError(error.code, head + dot + error.field, error.reason);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function unexpected(expected: string, found: unknown, field = ""): RepriseError {
  return new RepriseError("invalid_value", field, `expected ${expected}, found ${describe(found)}`);
}

/** Refuses what JavaScript would otherwise round or wrap without a word. */
export function wholeNumber(value: unknown, most: number, field = ""): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) {
    return value;
  }
  throw unexpected(`a whole number from 0 to ${most}`, value, field);
}
