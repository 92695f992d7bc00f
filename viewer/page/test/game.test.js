// A game's state and its rules' memory, as the page shows them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open, reach, scrub, text } from "./browser_page.js";
import { floor, record, reprise, start, view } from "./programs.js";

const markup = "<img src=x>";
const bytesOf = (array) => [...new Uint8Array(array.buffer)];

function sceneWith(score) {
  const fields = [
    { name: "score", type: "i16", offset: 0, count: 2 },
    { name: `players[].${markup}`, type: "f32", offset: 8, count: 1, stride: 8 },
    { name: "goal", type: "vec3", offset: 16 },
  ];
  const bytes = [...bytesOf(new Int16Array([0, score, 0x500, 0])),
    ...bytesOf(new Float32Array([0.1, 0])), ...bytesOf(new Float64Array([1, 2.5, -0]))];
  return {
    ticks: 4,
    bodies: [floor],
    game: { parameters: "to 3", seed: 7 },
    script: [
      { tick: 0, declare_rules: { name: markup, version: "2", fields } },
      { tick: 1, write_memory: { size: bytes.length, bytes } },
      { tick: 2, finish_game: { result: "red wins" } },
    ],
  };
}

const rows = (page, id) => page.locator(`#${id} > *`).allTextContents();
const memoryWith = (...scores) => ["score[0]", "0", "score[1]", ...scores, "memory[5]", "5",
  `players[0].${markup}`, "0.1", "goal", "[1, 2.5, -0.0]"];

test("two recordings show their memory by name, and names stay text", async (t) => {
  record("red", sceneWith(-3));
  record("blue", sceneWith(4));
  const page = await open(t, await view(t, "red.rpl", "blue.rpl"));
  await scrub(page, 3);
  assert.equal(await text(page, "game-name"), `${markup} 2`);
  assert.deepEqual(await rows(page, "game-memory"), memoryWith("A -3", "B 4"));
  assert.deepEqual(await rows(page, "game-state"),
    ["seed", "7", "parameters", "to 3", "result at tick 2", "red wins"]);
  await scrub(page, 1);
  assert.deepEqual(await rows(page, "game-memory"), []);
});

test("a live world shows its memory by name", async (t) => {
  record("live-game", sceneWith(-3));
  const server = await start(t, "reprise-server", "--listen", "127.0.0.1:0", "--data-dir", "games");
  reprise("remote", "--server", server, "create", "pit", "live-game.json");
  const page = await open(t, await view(t, `ws://${server}/pit`));
  await reach(page, 0);
  reprise("remote", "--server", server, "step", "pit", "--ticks", 2);
  await reach(page, 2);
  await page.locator("#game-memory dd").first().waitFor();
  assert.deepEqual(await rows(page, "game-memory"), memoryWith("-3"));
});
