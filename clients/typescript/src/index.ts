// The package's entry point for browsers. Node uses node/index.ts.

export { BodyStates } from "./body_states.js";
export { Client, connect } from "./client.js";
export type { CallOptions, ConnectOptions, Push } from "./connection.js";
export { RepriseError } from "./error.js";
export type * as Input from "./generated/input.js";
export type * as Output from "./generated/output.js";
export type { Answers, Requests } from "./generated/requests.js";
export { version } from "./generated/version.js";
export { decode, encode, formatHash, type Commands } from "./messages.js";
export { Mirror } from "./mirror.js";
export { RemoteWorld, type StepOptions, type Subscriber, type WorldState } from "./remote_world.js";
