// docs/scene.schema.json, as an editor would apply it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import Ajv from "ajv";

import { floor, reprise, root } from "./programs.js";

const schema = JSON.parse(readFileSync(join(root, "docs/scene.schema.json"), "utf8"));
const accepts = new Ajv({ strict: false }).compile(schema);

test("the schema accepts every golden scene", () => {
  const scenes = readdirSync(join(root, "golden")).filter((name) => name.endsWith(".json"));
  assert.ok(scenes.length > 0);
  for (const name of scenes) {
    const scene = JSON.parse(reprise("import", join(root, "golden", name)));
    assert.ok(accepts({ $schema: "a", ...scene }), `${name}: ${JSON.stringify(accepts.errors)}`);
  }
});

test("the schema refuses a wrong key, value, length or pair of kinds", () => {
  assert.ok(accepts({ bodies: [floor] }));
  for (const change of [{ positon: [0, 0, 0] }, { type: "fixed" }, { position: [0, 0] },
    { id: 1.5 }, { shapes: [{ box: {}, sphere: {} }] }]) {
    assert.ok(!accepts({ bodies: [{ ...floor, ...change }] }), JSON.stringify(change));
  }
});
