// Runs the built programs for tests, in a scratch folder.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { bin, folder, reprise } from "../../../clients/typescript/test/scratch.js";

export * from "../../../clients/typescript/test/scratch.js";

/** Writes NAME.json and records it as NAME.rpl. */
export function record(name, scene, ...options) {
  writeFileSync(join(folder, `${name}.json`), JSON.stringify(scene));
  reprise("run", `${name}.json`, "--record", `${name}.rpl`, "--threads", 1, ...options);
}

export function stateAt(name, tick) {
  return JSON.parse(reprise("run", `${name}.json`, "--ticks", tick, "--json", "--threads", 1));
}

/** Starts a program that runs until the test ends, and gives the last word of its first line. */
export async function start(test, program, ...args) {
  const child = spawn(join(bin, program), args, { cwd: folder, stdio: ["ignore", "pipe", "pipe"] });
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const ended = once(child, "close");
  test.after(async () => {
    child.kill();
    await ended;
  });
  for await (const line of createInterface(child.stdout)) return line.split(" ").at(-1);
  await ended;
  throw new Error(`${program} did not start: ${errors}`);
}

export const view = (test, ...args) =>
  start(test, "reprise", "view", "--no-open", "--threads", "1", ...args);

export const box = (x, y = x, z = x) => ({ box: { half_extents: [x, y, z] } });
export const floor = { id: 1, name: "floor", type: "static", position: [0, -0.5, 0],
  shapes: [box(20, 0.5, 20)] };

/** One body of each kind of shape, from id 2 on, each 10 m from the next. */
export function everyShape() {
  const corners = [[-1, -1, -1], [1, -1, -1], [0, -1, 1], [0, 1, 0]];
  const geometry = [
    { hull: { points: corners } },
    { cylinder: { radius: 1, half_height: 1 } },
    { cone: { radius: 1, half_height: 1 } },
    { mesh: { vertices: corners, triangles: [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]] } },
    { height_field: { columns: 3, rows: 3, heights: [0, 0, 0, 0, 1, 0, 0, 0, 0], holes: [0] } },
    { compound: { children: [box(0.5), { hull: { points: corners }, position: [0, 0.2, 0] }] } },
  ].map((kind, i) => ({ id: i + 1, ...kind }));
  const shapes = [box(1), { sphere: { radius: 1 } }, { capsule: { radius: 0.5, half_height: 1 } },
    { ...box(1), sensor: true },
    ...geometry.map(({ id }) => ({ geometry: id, scale: [-1, 1, 1] })),
    { cylinder: { radius: 1, half_height: 0.5 } }];
  const bodies = shapes.map((shape, i) =>
    ({ id: i + 2, type: "static", position: [10 * i, 0, 0], shapes: [shape] }));
  return { ticks: 2, geometry, bodies };
}

/** A vehicle with the id 1 on that body. It has two steered wheels in front of two driven ones. */
export function fourWheels(body, radius = 0.4) {
  const wheels = [[1, 1.2], [-1, 1.2], [1, -1.2], [-1, -1.2]].map(([x, z]) =>
    ({ position: [x, -0.3, z], radius, steers: z > 0, drives: z < 0 }));
  return { id: 1, body, wheels };
}
export const chassis = { id: 2, name: "car", position: [0, 0.7, 0], mass: 1000,
  shapes: [box(0.7, 0.2, 1.6)] };
