// The client's reading of the schemas, held against flatc's.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BodyStates, Client, decode, encode, RemoteWorld } from "@reprise/client";

import { decodeTable } from "../dist/decoder.js";
import { encodeTable } from "../dist/encoder.js";
import { schema as shipped } from "../dist/generated/schema.js";
import { folder, root, run } from "./programs.js";

// A table that holds every other, so that one run of flatc sees them all.
cpSync(join(root, "protocol/schema"), folder, { recursive: true });
const tables = Object.keys(shipped).filter((name) => shipped[name].kind === "table");
writeFileSync(join(folder, "all.fbs"),
  `${readdirSync(folder).map((name) => `include "${name}";`).join("\n")}
  namespace reprise.protocol;
  table All { ${tables.map((name, i) => `t${i}: ${name};`).join("\n")} }
  root_type All;`);
const fields = tables.map((type, at) => ({ name: `t${at}`, type, at }));
const schema = { ...shipped, All: { kind: "table", slots: fields.length, fields } };
const flatc = (...args) => run("flatc", ["--no-warnings", "--size-prefixed", ...args]);
const readJson = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));

const pascalCase = (name) => name.replace(/(^|_)(.)/g, (_, gap, letter) => letter.toUpperCase());
const snakeCase = (name) => name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();

flatc("--cpp", "--scoped-enums", "--gen-all", "all.fbs");
const header = readFileSync(join(folder, "all_generated.h"), "utf8");
const membersOf = (union) => new RegExp(`enum class ${union} .*?NONE = 0,(.*?)MIN =`, "s")
  .exec(header)[1].match(/\w+(?= =)/g).map(snakeCase);

/** A value with every field set, in our form and in flatc's. Each union has member `turn`. */
function sample(name, turn, counter = { value: 0 }) {
  const type = schema[name];
  const n = ++counter.value % 250 + 2;
  if (type.kind === "string") return [`é${n}`, `é${n}`];
  if (type.kind === "enum") {
    const value = type.names[turn % type.names.length];
    return [value, pascalCase(value)];
  }
  if (type.kind === "scalar") {
    const value =
      { bool: turn % 2 === 0, double: n + 0.5, float: n + 0.25, int64: -n, uint64: 2 ** 40 + n };
    return name === "bits64" ? [BigInt(2 ** 45 + n), 2 ** 45 + n] : Array(2).fill(value[name] ?? n);
  }
  const [ours, theirs] = [{}, {}];
  for (const field of type.fields) {
    const { members } = schema[field.type];
    const member = members?.[turn % members.length];
    const one = () => sample(member?.type ?? field.type, turn, counter);
    const items = field.list ? [one(), one()] : [];
    const [our, their] = field.list ? [0, 1].map((side) => items.map((item) => item[side])) : one();
    if (field.inline) Object.assign(ours, our);
    else ours[member?.name ?? field.name] = our;
    if (member) theirs[`${field.name}_type`] = pascalCase(member.name);
    theirs[field.name] = their;
  }
  return [type.tuple ? Object.values(ours) : ours, theirs];
}

function plain(value) {
  if (value instanceof BodyStates || value instanceof Uint8Array || Array.isArray(value)) {
    return [...value].map(plain);
  }
  if (typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
}

test("flatc reads what we write and we read what it writes, of every table and member", () => {
  const samples = membersOf("Action").map((_, turn) => sample("All", turn));
  const names = (side, ending) => samples.map((_, i) => `${side}${i}.${ending}`);
  samples.forEach(([ours, theirs], i) => {
    writeFileSync(join(folder, `ours${i}.bin`), encodeTable(schema, "All", ours));
    writeFileSync(join(folder, `theirs${i}.json`), JSON.stringify(theirs));
  });
  flatc("--json", "--strict-json", "--raw-binary", "all.fbs", "--", ...names("ours", "bin"));
  flatc("--binary", "all.fbs", ...names("theirs", "json"));
  samples.forEach(([ours, theirs], i) => {
    assert.deepEqual(readJson(`ours${i}.json`), theirs);
    const bytes = readFileSync(join(folder, `theirs${i}.bin`));
    assert.deepEqual(plain(decodeTable(schema, "All", bytes)), ours);
  });
});

test("an absent field reads as flatc's default", () => {
  const bytes =
    encodeTable(schema, "All", Object.fromEntries(tables.map((_, i) => [`t${i}`, {}])));
  writeFileSync(join(folder, "empty.bin"), bytes);
  flatc("--json", "--strict-json", "--defaults-json", "--raw-binary", "all.fbs", "--", "empty.bin");
  const theirs = readJson("empty.json");
  let compared = 0;
  for (const [key, table] of Object.entries(decodeTable(schema, "All", bytes))) {
    for (const [name, value] of Object.entries(table)) {
      if (value === "" || typeof value === "object") continue;
      const ours = { bigint: Number, string: pascalCase }[typeof value]?.(value) ?? value;
      assert.equal(ours, theirs[key][name], name);
      ++compared;
    }
  }
  assert.ok(compared > 300);
  assert.equal(decode("QueryFilter", encode("QueryFilter", {})).mask, 2n ** 64n - 1n);
});

/** Those of the names that the built package cannot send, or has no type for. */
function missing(holder, names) {
  const types = readFileSync(new URL("../dist/generated/input.d.ts", import.meta.url), "utf8");
  const declared = new RegExp(`interface ${holder} \\{.*?\\n\\}`, "s").exec(types)[0];
  return names.filter((name) => !declared.includes(` ${name}?:`) ||
    !(name in decode(holder, encode(holder, { [name]: {} }))));
}

test("no command, query or request of the schemas is missing", () => {
  assert.ok(membersOf("Action").length >= 44);
  assert.deepEqual(missing("Command", membersOf("Action")), []);
  assert.deepEqual(missing("Query", membersOf("QueryKind")), []);
  assert.deepEqual(missing("Request", membersOf("Operation")), []);
  assert.deepEqual(missing("Command", ["explode", "implode"]), ["implode"]);
});

test("every request has a method, or is sent by one", () => {
  const sentBy = {
    hello: "connect", cancel: "step", fork_world: "fork", destroy_world: "destroy",
    join_match: "MatchClient", exchange: "MatchClient", report_state: "MatchClient",
    offer_match: "a server", copy_recording: "a server", prepare_move: "a server",
    settle_move: "a server",
  };
  const lacking = membersOf("Operation").filter((name) => {
    const method = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    return !(method in RemoteWorld.prototype || method in Client.prototype);
  });
  assert.deepEqual(lacking.sort(), Object.keys(sentBy).sort());
});

test("a table's negative zero is stored, though it equals the default", () => {
  assert.equal(decode("ShapeDef", encode("ShapeDef", { restitution: -0 })).restitution, -0);
  assert.equal(decode("ShapeDef", encode("ShapeDef", {})).restitution, 0);
});

test("a typed array stands for a list of vectors", () => {
  const [vertices, triangles] = [[[0, 1, 2], [3, 4, -0]], [[0, 1, 1]]];
  assert.deepEqual(encode("Mesh", { vertices, triangles }), encode("Mesh",
    { vertices: Float32Array.from(vertices.flat()), triangles: Uint32Array.of(0, 1, 1) }));
});

test("what JavaScript would round, wrap or ignore is refused with its place", () => {
  const cases = [
    [{ id: 2 ** 53 }, ".id", /up to 2\^53 - 1, or a bigint/],
    [{ id: -1 }, ".id", /found -1/],
    [{ id: "1" }, ".id", /found "1"/],
    [{ user_value: 2n ** 64n }, ".user_value", /64 bits/],
    [{ linearVelocity: [0, 0, 0] }, "", /did you mean "linear_velocity"/],
    [{ position: [0, 0] }, ".position", /array of 3 numbers, found an array of 2/],
    [{ position: [0, NaN, 0] }, ".position[1]", /finite/],
    [{ type: "Static" }, ".type", /one of static, kinematic, dynamic/],
    [{ bullet: 1 }, ".bullet", /true or false/],
    [{ name: "\ud800" }, ".name", /surrogate/],
    [{ shapes: { sphere: {} } }, ".shapes", /an array/],
    [{ shapes: [{}, undefined] }, ".shapes[1]", /an object/],
    [{ shapes: [{ sphere: {}, box: {} }] }, ".shapes[0].box", /beside "sphere"/],
    [{ locks: new Map() }, ".locks", /an object/],
  ];
  for (const [create_body, place, message] of cases) {
    assert.throws(() => encode("Batch", { commands: [{ create_body }] }),
      { code: "invalid_value", field: `commands[0].create_body${place}`, message });
  }
  assert.throws(() => encode("Step", { ticks: 2 ** 32 }), { field: "ticks" });
  assert.throws(() => encode("SetInput", { held: [256] }), { field: "held[0]" });
});

test("a message with any one byte changed is read or refused, and one cut short is refused", () => {
  const bytes = encode("Update", sample("Update", 0)[0]);
  for (let at = 0; at < bytes.length; ++at) {
    assert.throws(() => decode("Update", bytes.subarray(0, at)), { code: "malformed" });
    try {
      decode("Update", bytes.map((byte, i) => (i === at ? ~byte : byte)));
    } catch (error) {
      assert.match(error.code, /^(malformed|limit_exceeded)$/);
    }
  }
});
