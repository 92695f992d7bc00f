// The built programs, and a scratch folder to run things in. The viewer's tests use them too.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const bin = resolve(root, process.env.REPRISE_BIN_DIR ?? "build/bin");
process.env.REPRISE_BIN_DIR = bin;

export const folder = mkdtempSync(join(tmpdir(), "reprise-test-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function run(program, args, options = {}) {
  return execFileSync(program, args.map(String),
    { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28, ...options });
}

export const reprise = (...args) => run(join(bin, "reprise"), args);
