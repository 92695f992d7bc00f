// Plays the scenario in the WebAssembly core inside headless Chromium, and prints its trace.
// Usage: node chromium.js    after scripts/test-typescript has built the package

import { withPage } from "../browser.js";

process.stdout.write(await withPage((page) => page.evaluate(async () => {
  const { loadCore } = await import("@reprise/client/wasm");
  const { playInCore } = await import("/typescript/test/scenario/steps.js");
  return playInCore(await loadCore());
})));
