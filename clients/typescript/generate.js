// Writes src/generated from the schemas. $FLATC names the compiler, if it is not on PATH.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Fills `output` with the types of a folder's schemas, and an index.ts that exports them all. */
export function generate(schemaFolder, namespace, output) {
  rmSync(output, { recursive: true, force: true });
  mkdirSync(output, { recursive: true });
  const schemas = readdirSync(schemaFolder).filter((name) => name.endsWith(".fbs"));
  const all = join(output, "all.fbs");
  writeFileSync(all, schemas.map((name) => `include "${name}";\n`).join(""));
  execFileSync(process.env.FLATC ?? "flatc",
    ["--ts", "--gen-all", "-I", schemaFolder, "-o", output, all], { stdio: "inherit" });

  const folder = namespace.replaceAll(".", "/");
  let index = "";
  for (const name of readdirSync(join(output, folder)).sort()) {
    const path = join(output, folder, name);
    // Some versions of flatc write code that fails strict checks. Its users are still checked.
    writeFileSync(path, `// @ts-nocheck\n${readFileSync(path, "utf8")}`);
    index += `export * from "./${folder}/${name.replace(/\.ts$/, "")}";\n`;
  }
  for (const name of readdirSync(output).filter((file) => file.startsWith("all"))) {
    rmSync(join(output, name));
  }
  writeFileSync(join(output, "index.ts"), index);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const here = (path) => fileURLToPath(new URL(path, import.meta.url));
  generate(here("../../protocol/schema"), "reprise.protocol", here("src/generated"));
}
