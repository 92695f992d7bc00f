// The package's entry point for Node.

export * from "../index.js";
export { connect, type NodeConnectOptions } from "./connect.js";
export { launch, LaunchedClient, type LaunchOptions } from "./launch.js";
