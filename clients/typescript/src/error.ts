import type { ErrorCode, StepResult } from "./generated/output.js";

/** An error from the server, the core or the client. A lost connection has the code `io`. */
export class RepriseError extends Error {
  override readonly name = "RepriseError";

  constructor(
    readonly code: ErrorCode,
    /** The field at fault, such as `step.commands[2].create_body.id`. It may be empty. */
    readonly field: string,
    readonly reason: string,
    /** If a step began and then stopped early, this is what it had done by then. */
    readonly partial?: StepResult,
    /** If the world's match has moved to another server, this is that server's address. */
    readonly movedTo?: string,
  ) {
    super(field ? `${field}: ${reason}` : reason);
  }
}

/** Returns the error with a key or an index put in front of its field. */
export function prefixField(place: string | number, error: unknown): unknown {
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

/** Checks an id or a tick, which is an integer from 0 to 2^53 - 1. */
export function safeNumber(value: unknown, field: string): number {
  return checkedInteger(value, Number.MAX_SAFE_INTEGER, field);
}

/** Checks for a plain object. An array, Map, promise or function would pass for an empty one. */
export function checkedObject<Value>(value: Value, field = ""): Value {
  if (Object.prototype.toString.call(value) === "[object Object]") return value;
  throw unexpected("an object", value, field);
}

/** Checks an integer, rejecting values that JavaScript would silently round or wrap. */
export function checkedInteger(value: unknown, most: number, field = ""): number {
  const number = typeof value === "bigint" ? Number(value) : value;
  if (typeof number === "number" && Number.isInteger(number) && number >= 0 && number <= most) {
    return number;
  }
  throw unexpected(`a whole number from 0 to ${most}`, value, field);
}
