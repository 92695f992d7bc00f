// Servers that fail to start, die, stay silent or talk nonsense.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { connect, encode, launch } from "@reprise/client";

import { drop, folder, reprise, root } from "./programs.js";

const magic = Buffer.from("\x89REPRISE", "latin1");
const welcome = encode("Reply", { id: 1, welcome: { max_frame_bytes: 4096, player: 9 } });

async function mock(t, greet) {
  const server = createServer((socket) => {
    t.after(() => socket.destroy());
    socket.on("error", () => {}).once("data", () => greet(socket.setNoDelay()));
  });
  t.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `127.0.0.1:${server.address().port}`;
}

test("a reply is read however it is cut, and a lost connection fails what waits", async (t) => {
  const client = await connect(await mock(t, async (socket) => {
    socket.once("data", () => socket.end());
    for (const byte of [...magic, ...welcome]) {
      await new Promise((resolve) => socket.write(Buffer.of(byte), () => setTimeout(resolve)));
    }
  }));
  assert.equal(client.welcome.player, 9);
  await assert.rejects(client.listWorlds(), { code: "io", reason: "the connection ended" });
});

test("what is not a server is named as such", async (t) => {
  const cases = [
    [[Buffer.from("HTTP/1.1 400 Bad Request\r\n")], /is not reprise-server/],
    [[magic, Buffer.of(255, 255, 255, 255)], /sent a frame of 4294967299 bytes/],
    [[magic, Buffer.of(4, 0, 0, 0, 99, 0, 0, 0)], /not a size-prefixed Reply/],
    [[magic, encode("Reply", { id: 1, done: {} })], /fits no request/],
  ];
  for (const [pieces, message] of cases) {
    const address = await mock(t, (socket) => socket.write(Buffer.concat(pieces)));
    await assert.rejects(connect(address), { code: "malformed", message });
  }
  await assert.rejects(connect(await mock(t, () => {}), { timeoutMs: 20 }), /no answer came/);
  await assert.rejects(connect(`unix:${join(folder, "none")}`), { code: "io" });
  for (const address of ["nowhere", "127.0.0.1:70000", undefined]) {
    await assert.rejects(connect(address), { code: "invalid_value", field: "address" });
  }
});

test("a launch that fails says why", async () => {
  await assert.rejects(launch({ program: join(folder, "none") }), /ENOENT; install Reprise/);
  await assert.rejects(launch({ args: ["--nonsense"] }), /ended with 2: .*--nonsense/s);
  await assert.rejects(launch({ args: "--threads 2" }), { field: "args" });
  await assert.rejects(launch({ data_dir: folder }), /did you mean "dataDir"/);
});

test("closing finishes the recordings, and removes only a temporary data folder", async () => {
  const [kept, passing] = [await launch({ dataDir: join(folder, "data") }), await launch()];
  const world = await kept.createWorld("w", { scene: drop });
  await world.startRecording("drop");
  await world.step(30);
  await Promise.all([kept.close(), passing.close()]);
  await kept.close();
  assert.match(reprise("verify", kept.recordingPath("drop")), /30/);
  assert.equal(existsSync(passing.dataDir), false);
  await assert.rejects(world.step(), /the client is closed/);
});

/** Ends a program that has launched a server, and gives the server's data folder. */
async function endLauncher(options, end) {
  const program = spawn(process.execPath, ["--input-type=module", "-e", `
    const client = await (await import("@reprise/client")).launch(${JSON.stringify(options)});
    console.log(JSON.stringify(client));`], { cwd: join(root, "clients"), detached: true });
  const { address, token, dataDir } = JSON.parse((await once(program.stdout, "data"))[0]);
  const client = await connect(address, { token });
  end(program);
  assert.equal((await client.ended).code, "io");
  return dataDir;
}

test("a launched server and its temporary folder do not outlive their program", async () => {
  const kill = (program) => program.kill("SIGKILL");
  const pressControlC = ({ pid }) => process.kill(-pid, "SIGINT");
  const kept = await endLauncher({ dataDir: join(folder, "orphan") }, kill);
  for (const end of [kill, pressControlC]) {
    const passing = await endLauncher({}, end);
    for (let tries = 0; tries < 500 && existsSync(passing); ++tries) await sleep(20);
    assert.equal(existsSync(passing), false);
  }
  assert.ok(existsSync(kept));
});
