// What `reprise view` serves, and to whom.

import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { floor, folder, record, reprise, start, view } from "./programs.js";

async function statusOf(url, path, options = {}) {
  const [response] = await once(request(url, { path, ...options }).end(), "response");
  response.resume();
  return response.statusCode;
}

test("only the page and the named runs are served, and only to that page", async (t) => {
  record("named", { ticks: 5, bodies: [floor] });
  const url = await view(t, "named.rpl");
  const { host, port } = new URL(url);
  assert.match(host, /^127\.0\.0\.1:/);
  for (const [status, path, headers, method] of [
    [200, "/session"],
    [200, "/window?tick=5&ticks=999999", { Origin: `http://${host}` }],
    [200, "/", { Host: `localhost:${port}` }],
    [403, "/session", { Host: `other.invalid:${port}` }],
    [403, "/session", { Origin: "http://127.0.0.1:1" }],
    [403, "/live", { Origin: "null", Connection: "Upgrade", Upgrade: "websocket" }],
    [403, "/session", { "Sec-Fetch-Site": "same-site" }],
    [405, "/session", {}, "DELETE"],
    [404, "/named.rpl"],
    [404, "/../named.json"],
    [404, "/window?run=1"],
    [422, "/geometry?hash=1"],
    [422, "/window?tick=6&ticks=1"],
    [422, "/window?tick=-1"],
  ]) {
    assert.equal(await statusOf(url, path, { headers, method }), status, path);
  }
  assert.throws(() => reprise("view", "named.rpl", "--port", port), /cannot listen/);
});

test("a run in segments is served with the ticks on both sides of a gap", async (t) => {
  const script = [1, 199].map((tick) => ({ tick, set_gravity: { gravity: [0, -tick, 0] } }));
  writeFileSync(join(folder, "long.json"), JSON.stringify({ bodies: [floor], script }));
  const server = await start(t, "reprise-server", "--listen", "127.0.0.1:0", "--data-dir", "long",
    "--segment-bytes", "2000");
  for (const words of ["create w long.json --record w", "step w --ticks 200", "destroy w"]) {
    reprise("remote", "--server", server, ...words.split(" "));
  }
  const [first, , third] = JSON.parse(reprise("info", "long/w.rpl", "--json")).segments;
  rmSync(join(folder, "long/w.2.rpl"));

  const url = await view(t, "long/w.3.rpl");
  const get = async (path) => (await fetch(new URL(path, url))).json();
  const [run] = (await get("/session")).runs;
  assert.deepEqual([run.firstTick, run.lastTick], [0, 200]);
  assert.match(run.notice, /missing/);
  for (const [status, tick] of [[200, first.last_tick], [422, first.last_tick + 1],
    [200, third.first_tick], [200, third.last_tick + 1], [200, 200]]) {
    assert.equal(await statusOf(url, `/window?tick=${tick}&ticks=60`), status, `tick ${tick}`);
  }
  for (const [path, expected] of [["commands", [1, 199]], ["events", []]]) {
    const ticks = [];
    for (let next = 0, marks; next !== null; ticks.push(...marks.map(([tick]) => tick))) {
      ({ marks, next } = await get(`/${path}?tick=${next}`));
    }
    assert.deepEqual(ticks, expected);
  }
});

test("what cannot be shown is refused before anything is served", () => {
  record("traced", { ticks: 5, bodies: [floor] }, "--trace", "traced.trace");
  for (const [args, cause] of [
    [["missing.rpl"], /missing\.rpl/],
    [["traced.trace"], /is a trace/],
    [["a", "b", "c"], /reprise: /],
    [["ws://bad host:1/w"], /host/],
  ]) {
    assert.throws(() => reprise("view", "--no-open", ...args), { status: 2, stderr: cause });
  }
});
