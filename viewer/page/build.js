// Writes dist/, the three files that the `reprise` program carries.

import { copyFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// tsconfig.json leads from @reprise/client to its sources, so the package need not be built.
buildSync({
  entryPoints: [here("src/main.ts")],
  outfile: here("dist/viewer.js"),
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
for (const name of ["index.html", "viewer.css"]) copyFileSync(here(name), here(`dist/${name}`));
