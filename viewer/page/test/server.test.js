// What `reprise view` serves, and to whom.

import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "node:test";

import { floor, record, reprise, view } from "./programs.js";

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
