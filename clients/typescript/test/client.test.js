// The client under Node, against reprise-server.

import assert from "node:assert/strict";
import { test } from "node:test";

import { connect, decode, formatHash, Mirror, RepriseError } from "@reprise/client";

import { ball, downward, drop, kick, serve, stateAt } from "./programs.js";

async function dropWorld(t, ...args) {
  const client = await serve(t, ...args);
  return [await client.createWorld("drop", { scene: drop }), client];
}

test("a step gives the states, events and hash of `reprise run`", async (t) => {
  const [world] = await dropWorld(t);
  const result = await world.step({ ticks: 50, with_digest: true, queries: [downward] });
  const expected = stateAt(drop, 50);
  assert.deepEqual([result.hash, result.digest].map(formatHash), [expected.hash, expected.digest]);
  assert.deepEqual(result.events.map(({ tick, kind }) => [tick, kind]),
    expected.events.map(({ tick, kind }) => [tick, kind]));
  assert.equal(result.query_results[0].hits[0].body, 2);

  const { bodies, body_names } = await world.readState();
  const all = (field, round = Math.fround) =>
    Float64Array.from(expected.bodies.flatMap((body) => body[field]), (value) => round(value));
  assert.deepEqual({ ...bodies }, {
    length: 2, ids: all("id"), positions: all("position", Number), rotations: all("rotation"),
    linear_velocities: all("linear_velocity"), angular_velocities: all("angular_velocity"),
    types: Uint8Array.of(0, 2), awake: Uint8Array.of(0, 1),
  });
  assert.deepEqual(body_names, ["floor", "ball"]);
  assert.deepEqual([bodies.get(2).position, bodies.get(3)],
    [expected.bodies[1].position, undefined]);
});

test("the largest id, negative zeros, all 64 bits and any text survive", async (t) => {
  const world = await (await serve(t)).createWorld("w");
  const [id, name] = [Number.MAX_SAFE_INTEGER, "\ufeffbäll 🎱"];
  const { bodies } = await world.apply({ create_body: { id, name, position: [-0, 0, -0],
    user_value: 2n ** 64n - 1n } });
  assert.deepEqual([bodies.ids[0], bodies.get(id).position], [id, [-0, 0, -0]]);
  const snapshot = decode("Snapshot", await world.snapshot());
  assert.deepEqual([snapshot.bodies[0].name, snapshot.bodies[0].user_value],
    [name, 2n ** 64n - 1n]);
});

test("an id, a tick or a count may be a bigint", async (t) => {
  const [world] = await dropWorld(t);
  await world.setHistory({ ticks: 9n, confirm_on_request: true });
  const { tick, bodies } = await world.step(5n);
  assert.deepEqual([tick, bodies.get(2n).id, (await world.rewind(3n)).tick], [5, 2, 3]);
  assert.throws(() => bodies.get("2"), { field: "id" });
  assert.throws(() => bodies.get(2n ** 53n), { field: "id" });
  await assert.rejects(world.step(2n ** 32n), { field: "step.ticks" });
});

test("a mistaken argument is refused unsent, and the connection lives on", async (t) => {
  const [world] = await dropWorld(t);
  await world.setHistory({ ticks: 9, confirm_on_request: true });
  const { hash } = await world.step(5);
  for (const [field, mistake] of [
    ["set_clock", () => world.setClock()],
    ["operation", () => world.call("id", 5)],
    ["rewind.tick", () => world.rewind()],
    ["confirm.tick", () => world.confirm()],
    ["step", () => world.step(null)],
    ["step", () => world.step(Promise.resolve(5))],
    ["at", () => world.query(downward, 3)],
    ["fork_world", () => world.fork("fork", 3)],
    ["subscriber", () => world.subscribe(() => {})],
    ["subscriber", () => world.subscribe({ every: 2 })],
  ]) await assert.rejects(mistake, { code: "invalid_value", field });
  await assert.rejects(world.loadSnapshot(new ArrayBuffer(8)), /found an instance of ArrayBuffer/);
  assert.equal((await world.readState()).info.tick, 5);
  assert.throws(() => formatHash(Number(hash)), { field: "hash" });
});

test("pipelined requests are served in order, and a refusal stops only its own", async (t) => {
  const [world] = await dropWorld(t);
  const early = Array.from({ length: 2000 }, () => world.step());
  const refused = world.apply([kick, { create_body: ball }]);
  const last = world.step();
  await assert.rejects(refused, (error) => error instanceof RepriseError &&
    error.code === "already_exists" && error.field === "step.commands[1].create_body.id");
  assert.ok((await Promise.all(early)).every(({ tick }, i) => tick === i + 1));
  assert.equal(formatHash((await last).hash), stateAt(drop, 2001).hash);
});

test("a large batch and its reply cross in many pieces", async (t) => {
  const world = await (await serve(t)).createWorld("w");
  const { bodies } = await world.apply(Array.from({ length: 5000 },
    (_, i) => ({ create_body: { id: i + 1, position: [i, 0, -i] } })));
  assert.deepEqual([bodies.length, bodies.get(5000).position], [5000, [4999, 0, -4999]]);
});

test("a request past the server's frame limit is refused unsent", async (t) => {
  const [world] = await dropWorld(t, "--max-frame-bytes", "65536");
  await assert.rejects(world.apply(Array(2000).fill(kick)), { code: "limit_exceeded" });
  assert.equal((await world.step()).tick, 1);
});

test("snapshots, forks, saved states and a rewind all lead to the same future", async (t) => {
  const [world, client] = await dropWorld(t);
  await world.setHistory({ ticks: 30, confirm_on_request: true });
  await world.step(10);
  const snapshot = await world.snapshot();
  await world.saveSnapshot({ name: "ten" });
  await world.saveState("ten");
  await world.step({ commands: [{ destroy_body: { body: 2 } }], ticks: 5 });
  assert.equal((await world.query(downward)).hits[0].body, 1);
  assert.equal((await world.query(downward, { at_tick: 9 })).hits[0].body, 2);

  const right = stateAt(drop, 20).hash;
  const fork = await world.fork("fork", { at_tick: 10 });
  assert.equal(formatHash((await fork.step(10)).hash), right);
  for (const back of [() => world.rewind(10), () => world.loadSnapshot(snapshot),
    () => world.loadSnapshot({ stored_snapshot: { name: "ten" } }), () => world.loadState("ten")]) {
    assert.equal((await back()).tick, 10);
    assert.equal(formatHash((await world.step(10)).hash), right);
  }
  await world.confirm(15);
  await assert.rejects(world.rewind(14), RepriseError);
  await world.dropState("ten");
  await assert.rejects(world.loadState("ten"), { code: "not_found" });
  await fork.destroy();
  assert.deepEqual((await client.listWorlds()).map(({ name }) => name), ["drop"]);
});

test("a subscription keeps a mirror, until it is replaced or ended", async (t) => {
  const [world] = await dropWorld(t);
  const mirror = new Mirror();
  await world.subscribe({ onUpdate: (update) => mirror.apply(update) });
  await world.step({ commands: [{ destroy_body: { body: 1 } }], ticks: 5 });
  assert.deepEqual([...mirror.bodies.values()], [...(await world.readState()).bodies]);

  const heard = [];
  const subscriber =
    { onUpdate: ({ tick }) => heard.push(tick), onNotice: ({ kind }) => heard.push(kind) };
  await world.subscribe(subscriber, { every: 4 });
  await assert.rejects(world.subscribe(subscriber, { every: 0 }), { field: "subscribe.every" });
  await world.step(8);
  await world.setClock({ speed: 2 });
  await world.unsubscribe();
  await world.step(8);
  await world.subscribe(subscriber);
  await world.destroy();
  await assert.rejects(world.readState(), { code: "not_found" });
  assert.deepEqual(heard, [5, 8, 12, "clock_changed", 13, 21, "ended"]);
  assert.equal(mirror.tick, 5);
});

test("a long step reports its progress, and stops with what it has done", async (t) => {
  const world = await (await serve(t)).createWorld("w",
    { scene: { settings: { sleep: false }, bodies: drop.bodies, ragdolls: [{ first_body: 10 }] } });
  const stop = new AbortController();
  const error = await world.step({ ticks: 1_000_000, progress_ms: 1 },
    { signal: stop.signal, onProgress: ({ tick }) => tick > 0 && stop.abort() }).catch((e) => e);
  assert.equal(error.code, "cancelled");
  assert.ok(error.partial.tick > 0);
  await assert.rejects(world.step(1, { signal: stop.signal }), { code: "cancelled" });
  assert.equal((await world.readState()).info.tick, error.partial.tick);
});

test("a pass lets a player send inputs and nothing else, until it is revoked", async (t) => {
  const [world, owner] = await dropWorld(t);
  await assert.rejects(connect(owner.address), { code: "denied", field: "hello.token" });
  await world.startMatch({ settings: { deadline_ticks: 0 } });
  const client = await connect(owner.address, await world.invite("player", 7));
  assert.deepEqual([client.welcome.role, client.welcome.player], ["player", 7]);
  const seat = client.world("drop");
  await seat.enterMatch();
  const receipt = await seat.sendInput({ held: Uint8Array.of(3, 4) });
  assert.deepEqual([receipt.accepted, receipt.next_input_tick], [true, 1]);
  await assert.rejects(seat.step(), { code: "denied" });
  assert.equal((await world.step()).confirmed_tick, 1);
  assert.deepEqual(decode("Snapshot", await seat.snapshot()).players[0].held, Uint8Array.of(3, 4));
  await world.revoke("player", 7);
  assert.equal((await client.ended).code, "denied");
  await assert.rejects(seat.readState(), { code: "denied" });
});
