// Servers, runs and scenes for the tests.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { launch } from "@reprise/client";

import { folder, reprise, root, run } from "./scratch.js";

export * from "./scratch.js";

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
    "-I", join(root, "core/include"), join(root, "clients/typescript/test/game.c")]);
  return ["--rules", join(folder, "game.so")];
}

/** Checks what `playGame` of game.js returns. */
export function assertAgreed({ hashes, match, players }) {
  for (const player of players) {
    const ticks = Object.keys(player.hashes).filter((tick) => tick > 0);
    assert.ok(ticks.length > 60, `only ${ticks.length} ticks were confirmed`);
    assert.deepEqual(ticks.map((tick) => player.hashes[tick]), ticks.map((tick) => hashes[tick]));
    assert.ok(player.rollbacks > 0);
    assert.deepEqual(player.shouts, [[1, 1], [2, 2]]);
  }
  assert.ok(new Set(Object.values(hashes)).size > 60);
  assert.ok(match.checks_compared > 120);
  assert.equal(match.desyncs, 0);
}

export const floor = { id: 1, name: "floor", type: "static", position: [0, -0.5, 0],
  shapes: [{ box: { half_extents: [10, 0.5, 10] } }] };
export const ball = { id: 2, name: "ball", position: [0, 2, 0], angular_velocity: [1, 2, 3],
  shapes: [{ sphere: { radius: 0.5 }, restitution: 0.5 }] };
export const drop = { bodies: [floor, ball] };
export const kick = { apply_impulse: { body: 2, impulse: [500, 0, 0] } };
export const downward = { cast_ray: { origin: [0, 9, 0], translation: [0, -9, 0] } };
