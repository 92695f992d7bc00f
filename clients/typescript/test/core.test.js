// The WebAssembly core, against the native programs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { connect, formatHash } from "@reprise/client";
import { loadCore } from "@reprise/client/wasm";

import { ball, downward, drop, floor, folder, kick, root, serve, stateAt } from "./programs.js";

const core = await loadCore();

test("golden scenes, as their files have them, give their traces of each revision", () => {
  const traces = Array.from({ length: core.newestRevision },
    (_, i) => [i + 1, i === 0 ? "trace" : `revision${i + 1}.trace`]);
  const cases = ["everything", "plaza"].flatMap((name) => traces.map((one) => [name, ...one]));
  for (const [name, revision, trace] of cases) {
    const read = (ending) => readFileSync(join(root, `golden/${name}.${ending}`), "utf8");
    const { script, ...scene } = JSON.parse(read("json"));
    const world = core.createWorld({ ...scene, settings: { ...scene.settings, revision } });
    const lines = read(trace).trim().split("\n").filter((line) => !line.startsWith("#"));
    assert.ok(lines.length > 100);
    for (const line of lines) {
      assert.equal(`${world.tick} ${formatHash(world.hash())}`, line);
      world.apply(script.flatMap(({ tick, ...command }) => (tick === world.tick ? [command] : [])));
      world.step();
    }
    world.destroy();
  }
});

test("a world has the revision that its client states, and moves only forward", async (t) => {
  const owner = await serve(t);
  assert.equal(owner.welcome.simulation_revision, core.newestRevision);
  const old = await connect(owner.address, { token: owner.token, revision: 1 });
  t.after(() => old.close());
  const remote = await old.createWorld("w", { scene: { bodies: [floor, ball] } });
  const world = core.createWorld({ settings: { revision: 1 }, bodies: [floor, ball] });
  for (const revision of [1, core.newestRevision]) {
    world.moveToRevision(revision);
    assert.equal((await remote.moveToRevision({ revision })).revision, world.revision);
    world.step(30);
    assert.equal((await remote.step({ ticks: 30, with_digest: true })).digest, world.digest());
  }
  assert.throws(() => world.moveToRevision(1), { code: "invalid_value", field: "revision" });
  world.destroy();
});

test("states, events, players and queries read as the server's do", async (t) => {
  const scene = { bodies: [{ ...floor, shapes: [{ ...floor.shapes[0], id: 7, hit_events: true }] },
    { ...ball, id: Number.MAX_SAFE_INTEGER }] };
  const commands = [{ add_player: { player: 5 } }, { set_input: { player: 5, held: [1, 2] } },
    { raise_event: { code: 8, subject: 9 } }];
  const world = core.createWorld(scene);
  const remote = await (await serve(t)).createWorld("w", { scene });
  const result = await remote.step({ commands, ticks: 40, queries: [downward] });
  world.apply(commands);
  const events = [];
  while (world.tick < 40) {
    world.step();
    events.push(...world.events());
  }
  assert.ok(["hit", "game"].every((kind) => events.some((event) => event.kind === kind)));
  assert.deepEqual(events, result.events);
  assert.deepEqual(world.query(downward), result.query_results[0]);
  const { bodies } = await remote.readState();
  assert.deepEqual([...world.bodies()], [...bodies]);
  assert.deepEqual([world.body(1), world.body(2)], [bodies.get(1), undefined]);
  assert.deepEqual(world.players(),
    [{ id: 5, joined: 0, held: Uint8Array.of(1, 2), once: new Uint8Array(), leaving: false }]);
  assert.deepEqual(world.snapshot(), await remote.snapshot());
});

test("a native snapshot has the native future", () => {
  stateAt(drop, 20, "--save", "drop.snap");
  const world = core.loadWorld(readFileSync(join(folder, "drop.snap")));
  world.step(30);
  assert.equal(formatHash(world.digest()), stateAt(drop, 50).digest);
});

test("a rewind and a saved state undo a wrong future, and past ticks can be read", () => {
  const world = core.createWorld(drop);
  world.setHistory({ ticks: 20, confirm_on_request: true });
  world.step(5);
  world.saveState("five");
  world.apply(kick);
  world.step(5);
  const [three, four] = [world.at(3), world.at(4)];
  assert.deepEqual([three.tick, four.tick], [3, 4]);
  assert.equal(formatHash(three.hash()), stateAt(drop, 3).hash);
  const right = stateAt(drop, 10).digest;
  assert.notEqual(formatHash(world.digest()), right);
  world.rewind(5);
  world.step(5);
  assert.equal(formatHash(world.digest()), right);
  world.confirm(7);
  assert.deepEqual([world.oldestTick, world.confirmedTick], [0, 7]);
  assert.throws(() => world.rewind(6), { name: "RepriseError", field: "tick" });
  world.loadState("five");
  world.step(5);
  assert.equal(formatHash(world.digest()), right);
  world.dropState("five");
  assert.throws(() => world.loadState("five"), { code: "not_found" });
});

test("rules keep their memory while the core's grows, and their tick ends with them", async () => {
  const world = (await loadCore()).createWorld(drop);
  let kept;
  world.runRules((tick) => {
    kept = tick;
    tick.useMemory(1).setUint8(0, 7);
    const memory = tick.useMemory(2);
    const heights = new Float32Array(400 * 400);
    assert.ok(tick.apply(
      { create_geometry: { id: 1, height_field: { columns: 400, rows: 400, heights } } }));
    memory.setUint8(1, 8);
    assert.equal(tick.apply({ destroy_body: { body: 99 } }), false);
    assert.equal(tick.refusal.code, "not_found");
    assert.throws(() => world.destroy(), { code: "in_use" });
  });
  assert.deepEqual(world.memory(), Uint8Array.of(7, 8));
  assert.throws(() => kept.bodies(), /lasts only for one call/);
});

test("rules give the world their declaration, read its start, and finish it", () => {
  const world = core.createWorld({ ...drop, game: { parameters: "é", seed: 2n ** 63n } });
  const fields = [{ name: "round", type: "u8", offset: 0, count: 0, stride: 0 },
    { name: "teams[].score", type: "f32", offset: 4, count: 2, stride: 8 }];
  const rules = (tick) => {
    tick.useMemory(1).setUint8(0, tick.tick);
    const { parameters } = tick.query({ read_game: {} }).game;
    if (tick.tick === 2) tick.apply({ finish_game: { result: parameters } });
  };
  rules.info = { name: "pit", version: "1.0", maxInputBytes: 4, fields };
  for (let tick = 0; tick < 5; ++tick) {
    world.runRules(rules);
    world.step();
  }
  const text = new TextEncoder().encode("é");
  assert.deepEqual(world.query({ read_game: { with_fields: true } }).game, {
    name: "pit", version: "1.0", max_input_bytes: 4, fields, parameters: text, seed: 2n ** 63n,
    start_tick: 0, finished: true, finish_tick: 2, result: text,
  });
  assert.deepEqual(world.memory(), Uint8Array.of(2));
  rules.info = { name: "pit", fields: [{ name: "round", type: "int", offset: 0 }] };
  assert.throws(() => world.runRules(rules), { field: "info.fields[0].type" });
  rules.info = { name: "" };
  assert.throws(() => core.createSession({ rules }), { field: "info.name" });
});

test("rules that throw or are asynchronous fail their own call and nothing else", async () => {
  const world = core.createWorld(drop);
  const own = new Error("of the game");
  assert.throws(() => world.runRules((tick) => {
    tick.useMemory(1).setUint8(0, 7);
    throw own;
  }), (error) => error === own);
  assert.throws(() => world.runRules(async (tick) => (await tick).bodies()), /be asynchronous/);
  // An unhandled rejection would fail the test here.
  await new Promise((resolve) => setTimeout(resolve));
  assert.throws(() => core.createSession({ rules: "game.js" }), { field: "rules" });
  assert.throws(() => core.createSession(() => {}), { field: "options" });
  world.step(10);
  assert.equal(formatHash(world.digest()), stateAt(drop, 10).digest);
});

test("the core takes a bigint for an id, a tick or a count", () => {
  const world = core.createWorld(drop);
  world.setHistory({ ticks: 9, confirm_on_request: true });
  world.step(5n);
  world.rewind(4n);
  assert.deepEqual([world.tick, world.at(3n).tick, world.body(2n).id], [4, 3, 2]);
});

test("running out of memory is an error, after which the core works on", async () => {
  const own = await loadCore();
  const world = own.createWorld(drop);
  // No page of it is touched, so it costs nothing.
  const ballast = world.library.raw("malloc", 2 ** 31 - 2 ** 24);
  const height_field = { columns: 800, rows: 800, heights: new Float32Array(800 * 800) };
  assert.throws(() => own.createWorld({ geometry: [{ id: 1, height_field }] }), /bad_alloc/);
  world.library.raw("free", ballast);
  world.step(10);
  assert.equal(formatHash(world.hash()), stateAt(drop, 10).hash);
});

test("bad input names its place and changes nothing", async () => {
  const world = core.createWorld(drop);
  const before = world.digest();
  assert.throws(() => world.apply([kick, { create_body: ball }]),
    { code: "already_exists", field: "commands[1].create_body.id" });
  assert.throws(() => world.step(-1), { field: "ticks" });
  assert.throws(() => world.rewind(0.5), { field: "tick" });
  assert.throws(() => world.saveState("a\0b"), { field: "name" });
  assert.throws(() => core.loadWorld(world.snapshot().subarray(0, 99)), { code: "damaged" });
  assert.throws(() => core.createWorld({ script: [{ tick: 1, ...kick }] }), { field: "script" });
  assert.equal(world.digest(), before);
  world.destroy();
  world.destroy();
  assert.throws(() => world.step(), /world: is destroyed/);
  await assert.rejects(loadCore(join(folder, "none.wasm")), { code: "io" });
  await assert.rejects(loadCore(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)), /another module/);
});

test("a tracker reports the bodies that are new, have moved and are gone", () => {
  const world = core.createWorld({ bodies: [floor, ball] });
  const tracker = core.createTracker();
  const poseOfBall = () => {
    const { position, rotation } = world.body(ball.id);
    return { position, rotation };
  };
  assert.deepEqual(tracker.update(world).moved.map(({ added }) => added), [true, true]);
  const previous = poseOfBall();
  world.apply([{ destroy_body: { body: floor.id } }]);
  world.step();
  assert.deepEqual(tracker.update(world),
    { moved: [{ id: ball.id, pose: poseOfBall(), previous, added: false }], removed: [floor.id] });
  assert.throws(() => tracker.update({}), { field: "world" });
  world.destroy();
  tracker.destroy();
});
