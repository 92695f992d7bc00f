export * from "./connection";
export * from "./generated/index";
export * from "./mirror";
export * from "./values";
export type { Builder } from "flatbuffers";
