// A match from its creation to its result, and on its way to another server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { connect, formatHash, RepriseError } from "@reprise/client";
import { loadCore } from "@reprise/client/wasm";

import { addressAfterMove, followMoves } from "../dist/moves.js";
import { arena, rules } from "./game.js";
import { bin, folder, gameRules, root, run, serve } from "./programs.js";

const core = await loadCore();
const withRules = gameRules();

/** A server with another's token, whose data folder is `second`. */
async function serveWithToken(t, token, ...args) {
  const server = spawn(join(bin, "reprise-server"),
    ["--listen", "127.0.0.1:0", "--data-dir", join(folder, "second"), ...args],
    { env: { ...process.env, REPRISE_TOKEN: token }, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill() && once(server, "close"));
  const [greeting] = await once(server.stdout, "data");
  const client = await connect(/listening on (\S+)/.exec(greeting)[1], { token });
  t.after(() => client.close());
  return client;
}

async function createMatch(owner, request) {
  const level = await owner.createWorld("level", { scene: arena });
  await level.saveSnapshot({ name: "arena" });
  return owner.createMatch({ world: "final", level: "arena", ...request });
}

async function joinWith(t, address, { token }, own = rules) {
  const client = await connect(address, { token });
  t.after(() => client.close());
  return core.joinMatch(client.world("final"), { rules: own });
}

async function playUntil(matches, condition, onEvent = () => {}) {
  for (let frame = 0; !matches.every(condition); ++frame) {
    assert.ok(frame < 6000, "the match does not go on");
    for (const match of matches) for (const told of match.update().events) onEvent(match, told);
    await sleep(16);
  }
}

test("players wait for each other, follow a move, and are given the result", async (t) => {
  const first = await serve(t, ...withRules);
  const second = await serveWithToken(t, first.token, ...withRules);
  const { passes, spectator_pass } =
    await createMatch(first, { players: [1, 2], settings: { deadline_ticks: 0 } });
  const matches = [await joinWith(t, first.address, passes[0])];
  for (let frame = 0; frame < 5; ++frame) matches[0].update();
  assert.deepEqual([matches[0].isWaiting, matches[0].world.tick], [true, 0]);
  matches.push(await joinWith(t, first.address, passes[1]));
  await playUntil(matches, ({ world }) => world.confirmedTick >= 10);
  assert.equal(matches[0].interruption, undefined);

  const shouts = new Map(matches.map((match) => [match, []]));
  const hear = (match, { status, event }) => {
    if (status === "confirmed" && event.kind === "game") shouts.get(match).push(event.subject);
  };
  await first.world("final").moveMatch({ to: second.address });
  await assert.rejects(matches[0].remote.readState(), { movedTo: second.address });
  matches[0].update();
  assert.ok(matches[0].isMoving);
  matches[0].session.sendOnce(Uint8Array.of(1));
  await playUntil(matches, (match) => shouts.get(match).length > 0, hear);
  matches.push(await joinWith(t, first.address, spectator_pass));
  await first.close();

  const pushed = new Promise((resolve) => void second.subscribeResults(resolve));
  await second.world("final").apply({ finish_game: { result: "draw" } });
  await playUntil(matches, ({ ending }) => ending, hear);
  const result = await pushed;
  assert.deepEqual([await second.readResult("final"), result.desyncs], [result, 0]);
  assert.deepEqual([...shouts.values()], [[1], [1]]);
  for (const match of matches) {
    match.update();
    assert.deepEqual([match.address, match.matchResult.result_text, match.resynchronisations],
      [second.address, "draw", 0]);
    assert.equal(formatHash(match.world.hash()), formatHash(result.hash));
  }
  const name = result.recordings.at(-1);
  assert.deepEqual(await second.downloadRecording(name),
    new Uint8Array(readFileSync(join(folder, "second", `${name}.rpl`))));
});

test("a player with other rules is refused, and one that keeps desyncing gives up", async (t) => {
  run("cc", ["-shared", "-fPIC", "-o", "declared.so", "-I", join(root, "core/include"),
    join(root, "tests/core/rollback/c/declared_rules.c")]);
  const owner = await serve(t, "--rules", join(folder, "declared.so"));
  const [{ name, version }] = (await owner.listRules()).rules;
  const { passes } = await createMatch(owner, { players: [1], clock: { mode: "by_request" } });
  const older = Object.assign(() => {}, { info: { name, version: "0.9" } });
  await assert.rejects(joinWith(t, owner.address, passes[0], older),
    { code: "version_mismatch", message: new RegExp(`version "${version}".*version "0.9"`) });

  const match = await joinWith(t, owner.address, passes[0],
    (tick) => tick.useMemory(1).setUint8(0, 1 + tick.tick));
  for (let frame = 0; frame < 1000 && !match.ending; ++frame) {
    match.update();
    await match.remote.readState();
    await owner.world("final").step();
  }
  assert.match(match.ending, /after each of 32 joins/);
  assert.equal(match.resynchronisations, 31);
});

test("a move keeps the encryption and the WebSocket, and never leads to a local socket", () => {
  for (const [from, to, expected] of [
    ["a:1", "b:2", "b:2"], ["tls://a:1", "[::1]:2", "tls://[::1]:2"],
    ["wss://a/game", "b:2", "wss://b:2"], ["tls://a:1", "ws://b:2/", "tls://b:2"],
    ["a:1", "wss://b", "tls://b:443"], ["wss://a", "ws://b/game/7", "wss://b/game/7"],
  ]) assert.equal(addressAfterMove(from, to), expected);
  for (const to of ["unix:b", "http://b:2"]) {
    assert.throws(() => addressAfterMove("a:1", to), { field: "moved_to" });
  }
});

test("a search repeats what may pass, and ends after so many moves or so much time", async () => {
  const { signal } = new AbortController();
  const search = { address: "a:1", moves: 1, timeoutMs: 60_000, signal };
  const refusals = ["io", "in_use"];
  assert.equal(await followMoves(search, async (address) => {
    if (refusals.length > 0) throw new RepriseError(refusals.pop(), "", "not yet");
    return address;
  }), "a:1");
  const refuse = (...fields) => () => Promise.reject(new RepriseError(...fields));
  await assert.rejects(followMoves(search, refuse("not_found", "", "", undefined, "b:2")),
    /not found after 8 moves/);
  await assert.rejects(followMoves({ ...search, timeoutMs: 30 }, refuse("io", "", "down")), /down/);
});
