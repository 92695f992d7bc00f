// The built programs, and a scratch folder to run things in.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { launch } from "@reprise/client";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const bin = resolve(root, process.env.REPRISE_BIN_DIR ?? "build/bin");
process.env.REPRISE_BIN_DIR = bin;

export const folder = mkdtempSync(join(tmpdir(), "reprise-typescript-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function run(program, args, options = {}) {
  return execFileSync(program, args.map(String),
    { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28, ...options });
}

export const reprise = (...args) => run(join(bin, "reprise"), args);

/** What `reprise run --json` says of a scene at that tick. */
export function stateAt(scene, tick, ...options) {
  writeFileSync(join(folder, "scene.json"), JSON.stringify(scene));
  return JSON.parse(reprise("run", "scene.json", "--ticks", tick, "--json", ...options));
}

/** A server that lasts as long as the test. */
export async function serve(t, ...args) {
  const client = await launch({ args });
  t.after(() => client.close());
  return client;
}

/** The flags for a server that plays the game of game.js. */
export function gameRules() {
  run("cc", ["-shared", "-fPIC", "-ffp-contract=off", "-Wall", "-Werror", "-o", "game.so",
    "-I", join(root, "core/include"), fileURLToPath(new URL("game.c", import.meta.url))]);
  return ["--rules", join(folder, "game.so")];
}

export const floor = { id: 1, name: "floor", type: "static", position: [0, -0.5, 0],
  shapes: [{ box: { half_extents: [10, 0.5, 10] } }] };
export const ball = { id: 2, name: "ball", position: [0, 2, 0], angular_velocity: [1, 2, 3],
  shapes: [{ sphere: { radius: 0.5 }, restitution: 0.5 }] };
export const drop = { bodies: [floor, ball] };
export const downward = { cast_ray: { origin: [0, 9, 0], translation: [0, -9, 0] } };
