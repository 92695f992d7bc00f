// One source of rules, built by reprise_add_rules for the server and as WebAssembly.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { loadCore, loadRules } from "@reprise/client/wasm";

import { withPage } from "./browser.js";
import { assertAgreed, bin, folder, reprise, root, run, serve } from "./programs.js";
import { playTour, tourCommands, tourScene, tourTicks } from "./tour.js";

const built = (name) => join(folder, "rules", name);
const build = (...targets) => run("cmake", ["--build", "rules", "--target", ...targets]);
run("cmake", ["-G", "Ninja", "-B", "rules", "-S", join(root, "clients/typescript/test/rules")]);
build("game", "ball", "tour", "faults_wasm");

const core = await loadCore();

function nativeTour() {
  const script = tourCommands.map((command) => ({ tick: 0, ...command }));
  writeFileSync(join(folder, "tour.json"), JSON.stringify({ ...tourScene, script }));
  return reprise("run", "tour.json", "--rules", built("tour.so"), "--ticks", tourTicks, "--json",
    "--every", 1).trim().split("\n").slice(1).map((line) => JSON.parse(line).digest);
}

test("rules in C++ that make every call give the native library's digests", async () => {
  const rules = await loadRules(built("tour.wasm"));
  assert.deepEqual(rules.info, { name: "tour", version: "1.5", maxInputBytes: 200, fields: [
    { name: "random", type: "u64", offset: 0, count: 0, stride: 0 },
    { name: "checksum", type: "u16", offset: 8, count: 2, stride: 4 },
  ] });
  const digests = nativeTour();
  assert.equal(new Set(digests).size, tourTicks);
  assert.deepEqual(playTour(core, rules), digests);
  assert.deepEqual(playTour(await loadCore(), rules), digests);
});

test("a page runs them too, and plays a match on rules in C with no desync", async (t) => {
  const owner = await serve(t, "--rules", built("game.so"), "--allow-origin", "http://127.0.0.1:*");
  const seen = await withPage(async (page) => {
    await page.route("**/built/*", (route) =>
      route.fulfill({ path: built(route.request().url().split("/").pop()) }));
    return page.evaluate(async ({ address, token }) => {
      const { connect } = await import("@reprise/client");
      const wasm = await import("@reprise/client/wasm");
      const { playGame } = await import("/typescript/test/game.js");
      const tour = await import("/typescript/test/tour.js");
      const core = await wasm.loadCore();
      const rules = await wasm.loadRules("/built/game.wasm");
      return {
        game: await playGame(core, await connect(address, { token }), rules),
        digests: tour.playTour(core, await wasm.loadRules("/built/tour.wasm")),
      };
    }, { address: owner.address, token: owner.token });
  });
  assertAgreed(seen.game);
  assert.deepEqual(seen.digests, nativeTour());
});

test("the ball game's rules play a match of native clients and Chromium's in sync", async (t) => {
  const owner = await serve(t, "--rules", built("ball.so"), "--allow-origin", "http://127.0.0.1:*");
  const bots = spawn(join(bin, "example-ball-game"), [owner.address, "600", "4", "3"],
    { env: { ...process.env, REPRISE_TOKEN: owner.token }, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => bots.kill());
  let printed = "";
  bots.stdout.on("data", (text) => (printed += text));
  const ended = once(bots, "close");
  await Promise.race([once(bots.stdout, "data"), ended]);
  const seen = await withPage(async (page) => {
    await page.route("**/ball.wasm", (route) => route.fulfill({ path: built("ball.wasm") }));
    return page.evaluate(async ({ address, token }) => {
      const { connect } = await import("@reprise/client");
      const { loadCore, loadRules } = await import("@reprise/client/wasm");
      const [core, rules] = [await loadCore(), await loadRules("/ball.wasm")];
      const client = await connect(address, { token });
      const match = await core.joinMatch(client.world("ball-game"), { rules });
      const shooters = new Set();
      let [confirmedTick, shotTick] = [0, 0];
      while (!match.ending) {
        const turn = match.world.tick / 20;
        const stick = new Uint8Array(Int8Array.of(99 * Math.sin(turn), 99 * Math.cos(turn)).buffer);
        match.session.hold(stick);
        if (match.world.tick >= shotTick) {
          match.session.sendOnce(stick);
          shotTick = match.world.tick + 30;
        }
        for (const { status, event } of match.update().events) {
          if (status === "confirmed" && event.code === 2) shooters.add(event.subject);
        }
        confirmedTick = match.world.confirmedTick;
        await new Promise((wake) => setTimeout(wake, 4));
      }
      return { confirmedTick, shooters: [...shooters], rejoins: match.resynchronisations };
    }, { address: owner.address, token: /the pass (\S+)/.exec(printed)[1] });
  });
  assert.deepEqual(await ended, [0, null], printed);
  const [, compared] = /compared (\d+) confirmed states and found 0 desyncs/.exec(printed);
  assert.ok(compared > 3.5 * 600 && seen.confirmedTick > 500, printed);
  assert.ok(seen.shooters.includes(4) && seen.shooters.length > 1, JSON.stringify(seen));
  assert.equal(seen.rejoins, 0);
});

test("each fault of the rules is named, loses their writes, and harms nothing", async (t) => {
  const rules = await loadRules(readFileSync(built("faults.wasm")));
  const world = core.createWorld();
  t.mock.method(console, "error", () => undefined);
  for (const message of [
    /^rules: failed with 7 at tick 0$/,
    /^rules: crashed at tick 1: unreachable.*abort/,
    /^rules: crashed at tick 2: unreachable.*exception/,
    /^rules: crashed at tick 3: memory access out of bounds/,
    /^rules: passed 51539607528 bytes at \d+, which is outside their memory$/,
    /^rules: passed 8 bytes at 4294967288, which is outside their memory$/,
    /^rules: used another world/,
    /^rules: called the system's clock_time_get/,
    /^rules: called exit\(3\)$/,
  ]) {
    assert.throws(() => world.runRules(rules), { name: "RepriseError", message });
    world.step();
  }
  const log = t.mock.method(console, "log", () => undefined);
  world.runRules(rules);
  assert.deepEqual(log.mock.calls.map((call) => call.arguments), [["tick 9"]]);
  assert.deepEqual([...world.memory()], [1]);
});

test("what is no module of rules is refused, and so is an import that rules lack", async () => {
  await assert.rejects(loadRules(built("none.wasm")), { code: "io", field: built("none.wasm") });
  await assert.rejects(loadRules(built("game.so")), { code: "malformed" });
  await assert.rejects(loadRules(undefined), { code: "malformed" });
  await assert.rejects(loadRules(join(root, "clients/typescript/dist/reprise.wasm")),
    /does not export reprise_run_v1; build it with CMake's reprise_add_rules/);
  const renamed = (from, to) =>
    Buffer.from(readFileSync(built("game.wasm"), "latin1").replace(from, to), "latin1");
  await assert.rejects(loadRules(renamed("reprise\nuse_memory", "example\nuse_memory")),
    /imports example.use_memory, which rules do not have/);
  const later = await loadRules(renamed("read_players", "read_fortune"));
  assert.throws(() => core.createWorld().runRules(later), { code: "version_mismatch" });
});

test("rules that call libm's sine do not link, but its exact functions are allowed", () => {
  assert.throws(() => build("inexact_wasm"), ({ stdout }) => {
    assert.deepEqual([...new Set(stdout.match(/rules must not call \w+/g))],
      ["rules must not call sin"]);
    return true;
  });
});
