// The entry point of @reprise/client/wasm for browsers. Node uses node/wasm.ts.

import { loadRulesWith } from "./compiled_rules.js";
import { loadCoreWith, type Core, type CoreSource } from "./core.js";
import type { Rules } from "./rules.js";
import { download, type ModuleSource } from "./source.js";

export { Core, type CoreSource } from "./core.js";
export { MatchClient, type MatchOptions } from "./match_client.js";
export { RulesTick, type Rules } from "./rules.js";
export type { MemoryField, RulesInfo } from "./rules_info.js";
export {
  PredictingSession, type GameResult, type MatchStatistics, type MatchUpdate, type SessionOptions,
  type SessionState,
} from "./session.js";
export type { ModuleSource } from "./source.js";
export { BodyTracker, type MovedBody, type Pose } from "./tracker.js";
export { World } from "./world.js";
export { WorldView } from "./world_view.js";

/** Loads the core, by default from the package's own reprise.wasm. A string is a URL. */
export function loadCore(source?: CoreSource): Promise<Core> {
  return loadCoreWith(download, source);
}

/** Loads rules that CMake's `reprise_add_rules` has built as WebAssembly. A string is a URL. */
export function loadRules(source: ModuleSource): Promise<Rules> {
  return loadRulesWith(download, source);
}
