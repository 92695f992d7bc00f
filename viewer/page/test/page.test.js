// The viewer in headless Chromium, against the built programs.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  countPixels, find, open, painted, reach, scrub, shownTick, text, waitForPixels,
} from "./browser_page.js";
import {
  box, everyShape, floor, folder, record, reprise, start, stateAt, view,
} from "./programs.js";

const markup = '<img src=x onerror="document.title=1">&amp;';
const drop = {
  ticks: 200,
  bodies: [floor, { id: 2, name: markup, position: [0.1, 2, 0], angular_velocity: [0, 0.3, 0],
    shapes: [box(0.5)] }],
  script: [{ tick: 100, apply_impulse: { body: 2, impulse: [300, 0, 0] } }],
};
const [red, amber, magenta, cyan, asleep] = [
  (r, g, b) => r > 120 && g < r / 2.5 && b < r / 2.5,
  (r, g, b) => r > 100 && g > 0.7 * r && g < 0.95 * r && b < 0.8 * r,
  (r, g, b) => r > 240 && g < 100 && b > 200,
  (r, g, b) => r < 80 && g > 230 && b > 240,
  (r, g, b) => b > 2.2 * r && b > 80,
];

test("a recording is scrubbed, stepped and played, with the hashes of a run", async (t) => {
  record("drop", drop);
  const page = await open(t, await view(t, "drop.rpl"));
  await reach(page, 0);
  for (const tick of [150, 20]) {
    await scrub(page, tick);
    assert.ok((await text(page, "status")).endsWith(stateAt("drop", tick).hash));
  }
  await page.click("#forward");
  await reach(page, 21);
  await page.click("#back");
  await page.keyboard.press("ArrowLeft");
  await reach(page, 19);
  assert.ok((await text(page, "status")).endsWith(stateAt("drop", 19).hash));

  const isCommand = (r, g, b) => r === 255 && g === 240 && b < 200;
  await waitForPixels(page, (r, g, b) => r === 0x5c && b === 0x7c, "marks");
  assert.equal(await countPixels(page, isCommand, "marks"), 2);
  await page.keyboard.press("]");
  await page.locator("#happenings", { hasText: "contact_begin" }).waitFor();
  assert.equal(await shownTick(page), stateAt("drop", 60).events[0].tick);
  await scrub(page, 100);
  assert.match(await text(page, "happenings"), /apply_impulse.*300/);

  await scrub(page, 190);
  await page.click("#play");
  await reach(page, 200);
  await page.locator("#play", { hasText: "Play" }).waitFor();
});

test("a click shows a body's exact state, and its name as text", async (t) => {
  record("drop", drop);
  const page = await open(t, await view(t, "drop.json"));
  await scrub(page, 7);
  await find(page, "2");
  await page.click("#fit");
  await page.keyboard.press("Escape");
  assert.equal(await text(page, "body-name"), "");
  await page.click("#stage");
  assert.equal(await text(page, "body-name"), `body 2 "${markup}"`);
  assert.equal(await page.locator("img").count(), 0);
  const [kind, ...lists] = await page.locator("#body-state dd").allTextContents();
  const body = stateAt("drop", 7).bodies[1];
  assert.deepEqual([kind, ...lists.map((list) => JSON.parse(list))], ["dynamic, awake",
    body.position, body.rotation, body.linear_velocity, body.angular_velocity]);
});

test("contacts, joints, sensors and sleep colours come and go", async (t) => {
  record("rest", {
    ticks: 90,
    bodies: [floor, { id: 2, position: [0, 0.5, 0], shapes: [box(0.5)] },
      { id: 3, type: "static", position: [1.5, 1, 0], shapes: [{ ...box(0.5), sensor: true }] }],
    joints: [{ id: 1, body_a: 3, body_b: 2, distance: { limits: [0, 5] } }],
  });
  const page = await open(t, await view(t, "rest.rpl"));
  await scrub(page, 90);
  const green = (r, g, b) => g > r + 20 && g > b + 2;
  for (const [id, colour] of
    [["joints", cyan], ["contacts", magenta], ["sensors", green], ["sleep", asleep]]) {
    await page.check(`#${id}`);
    const on = await waitForPixels(page, colour);
    await page.uncheck(`#${id}`);
    assert.ok(on > 2 * await countPixels(page, colour) + 20, id);
  }
});

test("every kind of shape is drawn and can be clicked, far from the origin too", async (t) => {
  const scene = everyShape();
  for (const body of scene.bodies) body.position[2] = 1e7;
  record("shapes", scene);
  const page = await open(t, await view(t, "shapes.rpl"));
  await reach(page, 0);
  for (const { id } of scene.bodies) {
    await find(page, String(id));
    await page.click("#fit");
    assert.ok(await countPixels(page, (r, g) => g > 35) > 1000, `body ${id}`);
    await page.keyboard.press("Escape");
    await page.click("#stage");
    assert.equal(await text(page, "body-name"), `body ${id}`);
  }
});

test("a figure is drawn in its skin, or as its bones", async (t) => {
  record("figure", { ticks: 2, bodies: [floor], figures: [{ id: 1, first_body: 100 }] });
  const page = await open(t, await view(t, "figure.rpl"));
  await reach(page, 0);
  await find(page, "100");
  await page.click("#fit");
  const triangles = async (skins) => {
    await page.setChecked("#skins", skins);
    await find(page, "1");
    await page.click("#stage");
    assert.match(await text(page, "body-name"), /^body 1\d\d/);
    await painted(page);
    return page.locator("#stage").getAttribute("data-triangles");
  };
  assert.notEqual(await triangles(false), await triangles(true));
});

test("two runs open at their first difference, with its bodies marked", async (t) => {
  const bystander = { id: 3, position: [-2, 0.5, 0], shapes: [box(0.5)] };
  const a = { ...drop, bodies: [...drop.bodies, bystander] };
  record("a", a);
  record("b", { ...a, script: [{ tick: 100, apply_impulse: { body: 2, impulse: [0, 0, 4000] } }] });
  const page = await open(t, await view(t, "a.rpl", "b.rpl"));
  await reach(page, 101);
  assert.match(await text(page, "differences"), /first differ at tick 101/);
  assert.match(await text(page, "differing"), /^1 body differs/);
  assert.match(await text(page, "body-name"), /^body 2 /);
  await scrub(page, 100);
  assert.match(await text(page, "differing"), /^0 bodies/);
  assert.equal(await countPixels(page, red), 0);
  await page.click("#divergence");
  await reach(page, 101);
  await scrub(page, 130);
  assert.ok(await countPixels(page, red) > 300);
  assert.ok(await countPixels(page, amber) > 300);
});

test("a pyramid of 5,050 boxes is scrubbed in one draw call", async (t) => {
  const bodies = [{ ...floor, shapes: [box(80, 0.5, 20)] }];
  for (let row = 0; row < 100; ++row) {
    for (let i = 0; i < 100 - row; ++i) {
      bodies.push({ id: bodies.length + 1, position: [i + row / 2 - 49.5, row + 0.5, 0],
        shapes: [box(0.5)] });
    }
  }
  record("pyramid", { ticks: 8, bodies });
  const page = await open(t, await view(t, "pyramid.rpl"));
  await scrub(page, 8);
  await scrub(page, 3);
  await painted(page);
  assert.match(await text(page, "status"), /5050 of 5051 awake/);
  assert.equal(await page.getAttribute("#stage", "data-draw-calls"), "1");
  assert.equal(await page.getAttribute("#stage", "data-triangles"), String(12 * 5051));
});

test("an hour-long recording is read a few ticks at a time", async (t) => {
  const hour = 60 * 60 * 60;
  const script = [{ tick: hour - 30, set_velocity: { body: 2, linear: [0, 9, 0] } }];
  record("hour", { ...drop, ticks: hour, script });
  const page = await open(t, await view(t, "hour.rpl"));
  for (const tick of [hour / 2, hour]) await scrub(page, tick);
  assert.ok((await text(page, "status")).endsWith(stateAt("hour", hour).hash));
  const windows = await page.evaluate(() => performance.getEntriesByType("resource")
    .filter(({ name }) => name.includes("/window")).map((entry) => entry.decodedBodySize));
  assert.ok(windows.length > 0 && windows.reduce((sum, bytes) => sum + bytes) < 20_000, windows);
});

test("a live world is paused and stepped by its owner, and only watched by others", async (t) => {
  record("drop", { ...drop, script: [] });
  const token = "0123456789abcdef0123456789abcdef";
  writeFileSync(join(folder, "token"), token, { mode: 0o600 });
  const server = await start(t, "reprise-server", "--listen", "127.0.0.1:0", "--data-dir", "data",
    "--token-file", "token");
  const remote = (...args) =>
    JSON.parse(reprise("remote", "--server", server, "--token-file", "token", ...args));
  remote("create", "yard", "drop.json", "--real-time");
  const url = await view(t, `ws://${server}/yard`);
  const enter = async (secret) => {
    const page = await open(t, url);
    await page.locator("#token").fill(secret);
    await page.keyboard.press("Enter");
    await page.locator("#status", { hasText: "tick" }).waitFor();
    return page;
  };

  const owner = await enter(token);
  await owner.locator("#play", { hasText: "Pause" }).click();
  await owner.locator("#play", { hasText: "Play" }).waitFor();
  const paused = remote("list").worlds[0].tick;
  await reach(owner, paused);
  await owner.click("#forward");
  await reach(owner, paused + 1);
  assert.ok((await text(owner, "status")).endsWith(stateAt("drop", paused + 1).hash));

  const guest = await enter(remote("invite", "yard", "spectator").token);
  await reach(guest, paused + 1);
  assert.ok(await guest.isDisabled("#forward") && await guest.isDisabled("#play"));
});
