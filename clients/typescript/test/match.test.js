// Predicting sessions in WebAssembly, against reprise-server with the same rules in C.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { connect, RepriseError } from "@reprise/client";
import { loadCore } from "@reprise/client/wasm";

import { withPage } from "./browser.js";
import { arena, playFrames, playGame, rules, startGame } from "./game.js";
import { assertAgreed, gameRules, reprise, serve } from "./programs.js";
import { playInCore, playOnServer } from "./scenario/steps.js";

const core = await loadCore();
const withRules = gameRules();

test("two players confirm the server's hashes, and the recording verifies", async (t) => {
  const owner = await serve(t, ...withRules);
  assertAgreed(await playGame(core, owner));
  await owner.world("arena").stopRecording();
  reprise("verify", owner.recordingPath("arena"));
});

test("a plain page does so over WebSocket, and gives the server's trace", async (t) => {
  const owner = await serve(t, ...withRules, "--allow-origin", "http://127.0.0.1:*");
  const seen = await withPage((page) => page.evaluate(async ({ address, token }) => {
    const { connect } = await import("@reprise/client");
    const core = await (await import("@reprise/client/wasm")).loadCore();
    const { playGame } = await import("/typescript/test/game.js");
    const { playInCore, playOnServer } = await import("/typescript/test/scenario/steps.js");
    const client = await connect(address, { token });
    return {
      sharedMemory: typeof SharedArrayBuffer,
      refusal: await connect(address).catch((error) => error.code),
      game: await playGame(core, client),
      traces: [await playInCore(core), await playOnServer(client, "page")],
    };
  }, { address: owner.address, token: owner.token }));
  assert.deepEqual([seen.sharedMemory, seen.refusal], ["undefined", "denied"]);
  assertAgreed(seen.game);
  const trace = await playOnServer(owner, "node");
  assert.match(trace, /^(\d+ [0-9a-f]{16} [0-9a-f]{16}\n){61}$/);
  assert.deepEqual([...seen.traces, await playInCore(core)], [trace, trace, trace]);
});

test("players are told the result of a game that is finished, and the match ends", async (t) => {
  const game = await startGame(core, await serve(t, ...withRules));
  await playFrames(game, 5);
  await game.world.step({ ticks: 0, commands: [{ finish_game: { result: "draw" } }] });
  const matches = game.players.map(({ match }) => match);
  for (let frame = 0; matches.some(({ ending }) => !ending); ++frame) {
    assert.ok(frame < 200, "the match goes on");
    await playFrames(game, 1);
  }
  const result = { tick: 5, bytes: new TextEncoder().encode("draw") };
  for (const match of matches) {
    assert.deepEqual([match.result, match.session.result(), match.world.tick], [result, result, 6]);
  }
});

test("control: a player with other rules is reported, and joins again", async (t) => {
  const owner = await serve(t, ...withRules);
  const game = await startGame(core, owner, rules, (tick) => {
    rules(tick);
    if (tick.tick === 10) tick.apply({ apply_impulse: { body: 11, impulse: [0, 0, 1] } });
  });
  await playFrames(game, 50);
  const [honest, odd] = game.players;
  assert.deepEqual([honest.match.resynchronisations, odd.match.resynchronisations], [0, 1]);
  assert.ok(Object.entries(odd.hashes).some(([tick, hash]) => hash !== game.hashes[tick]));
  const last = odd.match.world.confirmedTick;
  assert.ok(last > 30);
  assert.equal(odd.hashes[last], game.hashes[last]);
  assert.equal((await game.world.readState()).info.match.desyncs, 1);
  assert.ok(readdirSync(join(owner.dataDir, "desyncs")).some((name) => /peer\.snap$/.test(name)));
});

test("a player reconnects, hears of a refused batch, leaves, and the match ends", async (t) => {
  const owner = await serve(t, ...withRules);
  const game = await startGame(core, owner);
  const [first, second] = game.players;
  await playFrames(game, 5);
  await first.client.close();
  first.match.update();
  await new Promise(setImmediate);
  assert.throws(() => first.match.update(), { code: "io" });
  first.client = await connect(owner.address, { token: first.token });
  await first.match.reconnect(first.client.world("arena"));
  assert.equal(first.match.session.knownGeometry().length, 1);

  await game.world.schedule({ tick: 15, commands: [{ destroy_body: { body: 99 } }] });
  await playFrames(game, 20);
  assert.deepEqual(first.refused.map(({ tick, code }) => [tick, code]), [[15, "not_found"]]);
  const tick = first.match.world.confirmedTick;
  assert.equal(first.hashes[tick], game.hashes[tick]);

  await second.match.leave();
  await game.world.endMatch();
  await first.client.listWorlds();
  assert.match(first.match.ending, /match/);
  assert.deepEqual([first.match.update().ticks, second.match.update().ticks], [0, 0]);
});

const crowdIds = Array.from({ length: 12 }, (_, i) => 500 + i);
/** Twelve balls in one place make 66 pairs. */
const crowd = crowdIds.map((id) =>
  ({ create_body: { id, position: [0, 50, 0], shapes: [{ sphere: { radius: 1 } }] } }));

async function startTightGame(t) {
  const owner = await serve(t);
  const scene = { ...arena, settings: { max_contacts: 50 } };
  const world = await owner.createWorld("arena", { scene });
  await world.startMatch();
  const client = await connect(owner.address, { token: (await world.invite("player", 1)).token });
  t.after(() => client.close());
  const remote = client.world("arena");
  const match = await core.joinMatch(remote);
  const player = { id: 1, client, match, hashes: {}, events: [], refused: [] };
  return { world, remote, match, client, players: [player] };
}

test("a player is told why a tick fails, and goes on once the owner has mended it", async (t) => {
  const game = await startTightGame(t);
  const { world, match, client } = game;
  await playFrames(game, 10);
  assert.equal(match.interruption, undefined);
  await world.apply(crowd);
  await world.call("set_clock", { mode: "real_time" });
  for (let frames = 0; frames < 5; frames += match.interruption === undefined ? 0 : 1) {
    match.update();
    await client.listWorlds();
  }
  assert.match(match.interruption, /max_contacts.*destroy bodies/);

  await world.apply(crowdIds.map((body) => ({ destroy_body: { body } })));
  await world.call("set_clock", { mode: "by_request" });
  await world.schedule({ tick: 25, commands: crowd });
  await playFrames(game, 40);
  assert.deepEqual([match.interruption, match.resynchronisations], [undefined, 1]);
  assert.ok(match.world.confirmedTick > 40);
  assert.equal((await world.readState()).info.match.desyncs, 0);

  await world.call("set_clock", { mode: "paused" });
  await client.listWorlds();
  assert.equal(match.interruption, "the world's clock is paused");
  await client.close();
  for (let frame = 0; frame < 2; ++frame) {
    match.update();
    await new Promise(setImmediate);
  }
  assert.throws(() => match.update(), { code: "io" });
});

test("a player outlasts the refusals of its exchanges and of a rejoin", async (t) => {
  const game = await startTightGame(t);
  const { world, remote, match } = game;
  const call = remote.call.bind(remote);
  let refused = ["exchange"];
  remote.call = (operation, ...rest) => refused.includes(operation)
    ? Promise.reject(new RepriseError("in_use", "", "the world is held"))
    : call(operation, ...rest);
  await playFrames(game, 3);
  assert.equal(match.interruption, "the world is held");

  refused = ["join_match"];
  await world.schedule({ tick: 8, commands: crowd });
  await playFrames(game, 15);
  assert.deepEqual([match.interruption, match.resynchronisations], ["the world is held", 0]);
  refused = [];
  await playFrames(game, 20);
  assert.deepEqual([match.interruption, match.resynchronisations], [undefined, 1]);
  assert.ok(match.world.confirmedTick > 30);
});

test("a session takes geometry from a world, and passes on what its rules throw", async (t) => {
  const world = await (await serve(t)).createWorld("arena", { scene: arena });
  await world.startMatch();
  let fault = new SyntaxError("a slip");
  const session = core.createSession({
    geometryOf: [core.createWorld(arena)],
    rules() {
      assert.throws(() => session.destroy(), { code: "in_use" });
      if (fault) throw fault;
    },
  });
  assert.throws(() => session.world.tick, /has not joined/);
  const welcome =
    await world.call("join_match", { player: 1, known_geometry: session.knownGeometry() });
  assert.deepEqual(welcome.geometry, []);
  session.join(welcome);
  assert.throws(() => session.advance(), (error) => error === fault);
  assert.equal(session.world.tick, 0);
  fault = undefined;
  assert.equal(session.advance(3).ticks, 3);
  assert.throws(() => session.receive(Uint8Array.of(2, 255)), { code: "malformed" });
  assert.throws(() => session.hold([1]), /held: expected a Uint8Array/);
  session.destroy();
  assert.throws(() => session.world.tick, /session: is destroyed/);
});
