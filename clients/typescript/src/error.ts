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
  if (typeof value !== "object" || value === null) return String(value);
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return kind === "Object" ? "an object" : `an instance of ${kind}`;
}

export function unexpected(expected: string, found: unknown, field = ""): RepriseError {
  return new RepriseError("invalid_value", field, `expected ${expected}, found ${describe(found)}`);
}

/** An id or a tick. */
export function safeNumber(value: unknown, field: string): number {
  return wholeNumber(value, Number.MAX_SAFE_INTEGER, field);
}

/** Not an array, nor a Map, a promise or a function, which would pass for an empty object. */
export function checkedObject<Value>(value: Value, field = ""): Value {
  if (Object.prototype.toString.call(value) === "[object Object]") return value;
  throw unexpected("an object", value, field);
}

/** Refuses what JavaScript would otherwise round or wrap without a word. */
export function wholeNumber(value: unknown, most: number, field = ""): number {
  const number = typeof value === "bigint" ? Number(value) : value;
  if (typeof number === "number" && Number.isInteger(number) && number >= 0 && number <= most) {
    return number;
  }
  throw unexpected(`a whole number from 0 to ${most}`, value, field);
}
