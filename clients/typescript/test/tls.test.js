// Encrypted connections to reprise-server, and the addresses that would leak a token.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "@reprise/client";

import { connect as connectAsPage } from "../dist/index.js";
import { bin, folder, root, run } from "./programs.js";

function makeCertificate(name, subject = "IP:127.0.0.1") {
  run("openssl", ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
    "-subj", `/CN=${name}`, "-addext", `subjectAltName=${subject}`, "-keyout", `${name}.key`,
    "-out", `${name}.pem`]);
  return readFileSync(join(folder, `${name}.pem`), "utf8");
}

const certificates = {
  own: makeCertificate("own"),
  stranger: makeCertificate("stranger"),
  elsewhere: makeCertificate("elsewhere", "DNS:another.invalid"),
};

/** Gives the HOST:PORT of a server with that certificate. */
async function serveTls(t, name, ...args) {
  const server = spawn(join(bin, "reprise-server"), ["--listen", "127.0.0.1:0", "--data-dir", name,
    "--tls-cert", `${name}.pem`, "--tls-key", `${name}.key`, ...args], { cwd: folder });
  t.after(() => server.kill() && once(server, "close"));
  return /\S+:\d+/.exec((await once(server.stdout, "data"))[0])[0];
}

test("TLS checks the certificate, and the Unix socket needs none", async (t) => {
  const address = `tls://${await serveTls(t, "own", "--unix-socket", "socket")}`;
  const misnamed = `tls://${await serveTls(t, "elsewhere")}`;
  for (const [to, ca] of
    [[address], [address, certificates.stranger], [misnamed, certificates.elsewhere]]) {
    await assert.rejects(connect(to, { ca }), { code: "io", message: /cert/ });
  }
  const secure = await connect(address, { ca: certificates.own });
  await secure.createWorld("secret");
  const local = await connect(`unix:${join(folder, "socket")}`, { role: "spectator" });
  assert.deepEqual([local.welcome.role, (await local.listWorlds()).length], ["spectator", 1]);
});

const [major, minor] = process.versions.node.split(".").map(Number);
const flags = ["--input-type=module", ...(major >= 22 ? [] : ["--experimental-websocket"])];
const skip = (major < 20 || (major === 20 && minor < 10)) && "this Node has no WebSocket";

test("wss:// reaches a server whose certificate is trusted, and no other", { skip }, async (t) => {
  const outcome = (address, trusted) => run(process.execPath, [...flags, "-e", `
    const { connect } = await import("@reprise/client");
    await connect("wss://${address}").then(async (client) => {
      console.log((await client.listWorlds()).length, "worlds");
      await client.close();
    }, (error) => console.log(error.reason));`],
  { cwd: join(root, "clients"),
    env: { ...process.env, NODE_EXTRA_CA_CERTS: join(folder, `${trusted}.pem`) } });
  const address = await serveTls(t, "own");
  assert.equal(outcome(address, "own"), "0 worlds\n");
  assert.equal(outcome(address, "stranger"), "cannot connect\n");
  assert.equal(outcome(await serveTls(t, "elsewhere"), "elsewhere"), "cannot connect\n");
});

test("certificates that would go unused are refused before anything is sent", async (t) => {
  let connections = 0;
  const [tcp, unix] = [0, 1].map(() => createServer((socket) => {
    ++connections;
    socket.destroy();
  }));
  t.after(() => tcp.close() && unix.close());
  const path = join(folder, "listener");
  await once(tcp.listen(0, "127.0.0.1"), "listening");
  await once(unix.listen(path), "listening");
  const host = `127.0.0.1:${tcp.address().port}`;
  const refusal = { code: "invalid_value", field: "ca" };

  for (const ca of [certificates.own, Buffer.from(certificates.own), ""]) {
    for (const address of [host, `ws://${host}`, `ws://${host}/tls://`, `unix:${path}`]) {
      await assert.rejects(connect(address, { ca }), { ...refusal, message: /not encrypted/ });
    }
    await assert.rejects(connect(`wss://${host}`, { ca }), { ...refusal, message: /tls:\/\// });
    for (const scheme of ["", "ws://", "tls://", "wss://"]) {
      await assert.rejects(connectAsPage(scheme + host, { ca }), refusal);
    }
  }
  await assert.rejects(connect(`tls://${host}`, { ca: "" }), refusal);
  // These two come after any that a refused call has made.
  for (const address of [host, `unix:${path}`]) {
    await assert.rejects(connect(address), { code: "io" });
  }
  assert.equal(connections, 2);
});
