// Writes dist/. The WebAssembly core is copied from $REPRISE_WASM, or else from the checkout's
// build-wasm. With --core-optional, as in an install from git, the package may do without it.

import { copyFileSync, existsSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

import ts from "typescript";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const core = process.env.REPRISE_WASM || here("../../build-wasm/bin/reprise.wasm");
const coreIsOptional = process.argv.includes("--core-optional") && !process.env.REPRISE_WASM;
if (!existsSync(core) && !coreIsOptional) {
  console.error(`There is no ${core}. Make it with: REPRISE_PRESET=wasm scripts/build`);
  process.exit(2);
}

rmSync(here("dist"), { recursive: true, force: true });
// `npm run check` checks the types.
const { emitSkipped, diagnostics } = ts.createProgram(
  ["index.ts", "node/index.ts", "wasm/index.ts", "node/wasm.ts"].map((name) => here(`src/${name}`)),
  {
    target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.NodeNext, lib: ["lib.es2022.d.ts"],
    types: [], strict: true, declaration: true, stripInternal: true, noCheck: true,
    rootDir: here("src"), outDir: here("dist"),
  }).emit();
if (emitSkipped || diagnostics.length > 0) {
  throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
}
if (existsSync(core)) copyFileSync(core, here("dist/reprise.wasm"));
copyFileSync(here("../../LICENSE"), here("dist/LICENSE"));
