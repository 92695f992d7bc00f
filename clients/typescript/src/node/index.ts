// The package as Node gets it.

export * from "../index.js";
export { connect, type NodeConnectOptions } from "./connect.js";
export { launch, LaunchedClient, type LaunchOptions } from "./launch.js";
