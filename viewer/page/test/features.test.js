// Vehicles, one-way shapes, characters and revisions, as the page shows them.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Quaternion, Vector3 } from "three";

import { countPixels, find, open, painted, reach, scrub, text } from "./browser_page.js";
import {
  box, chassis, floor, folder, fourWheels, record, reprise, root, start, stateAt, view,
} from "./programs.js";

const drawn = (r, g) => g > 35;
const chosen = (r, g, b) => r > 1.3 * b && g > 1.3 * b;

async function picture(page) {
  await painted(page);
  return page.locator("#stage").evaluate((canvas) => canvas.toDataURL());
}

/** The body hangs still in the air, so that only its wheels can change the picture. */
const onStand = {
  ticks: 90,
  bodies: [{ id: 1, type: "static" }, chassis],
  joints: [{ id: 1, body_a: 1, body_b: 2, frame_a: { position: chassis.position }, weld: {} }],
  settings: { gravity: [0, 0, 0] },
  vehicles: [{ ...fourWheels(2), tuning: { traction_control: false } }],
};

test("the page is given each wheel where the run has it", async (t) => {
  const scene = join(root, "examples/vehicle.json");
  const url = await view(t, scene);
  const [first, last] = [150, 330];
  const moves = await (await fetch(`${url}wheels?tick=${first}&ticks=${last - first + 1}`)).json();
  for (const tick of [first, 190, 220, last]) {
    const { bodies, vehicles } = JSON.parse(reprise("run", scene, "--ticks", tick, "--json"));
    const poses = new Map(moves.slice(0, tick - first + 1).flat()).get(2);
    const origin = new Vector3(...bodies[1].position);
    const turn = new Quaternion(...bodies[1].rotation);
    vehicles[0].wheels.forEach(({ position, rotation }, i) => {
      const place = new Vector3(...poses[i][0]).applyQuaternion(turn).add(origin);
      assert.ok(place.distanceTo(new Vector3(...position)) < 1e-5);
      const whole = new Quaternion(...poses[i][1]).premultiply(turn);
      assert.ok(whole.angleTo(new Quaternion(...rotation)) < 2e-3);
    });
  }
});

for (const [what, controls] of [["steer", { steer: 1 }], ["spin", { throttle: 0.1 }]]) {
  test(`wheels are seen to ${what} under a body that is still`, async (t) => {
    const script = [{ tick: 20, drive_vehicle: { vehicle: 1, ...controls } }];
    record(what, { ...onStand, script });
    assert.deepEqual(stateAt(what, 35).bodies[1].position, stateAt(what, 10).bodies[1].position);
    const page = await open(t, await view(t, `${what}.rpl`));
    await scrub(page, 10);
    const before = await picture(page);
    await scrub(page, 35);
    assert.ok(await picture(page) !== before);
    await scrub(page, 15);
    assert.ok(await picture(page) === before);
  });
}

test("a one-way shape is translucent and has an arrow, until it is made solid", async (t) => {
  const plate = box(2, 0.1, 2);
  record("one-way", {
    ticks: 4,
    bodies: [{ id: 1, type: "static", shapes: [{ ...plate, id: 1, one_way: [0, 1, 0] }] },
      { id: 2, type: "kinematic", position: [0, -0.6, 0], shapes: [box(0.3)] }],
    script: [{ tick: 2, remove_shape: { body: 1, shape: 1 } },
      { tick: 2, add_shape: { body: 1, shape: plate } }],
  });
  const page = await open(t, await view(t, "one-way.rpl"));
  await reach(page, 0);
  await find(page, "2");
  const beneath = await countPixels(page, chosen);
  assert.ok(beneath > 100, `${beneath} pixels`);
  assert.ok(Number(await page.getAttribute("#stage", "data-triangles")) > 2 * 12);
  await scrub(page, 4);
  assert.ok(await countPixels(page, chosen) < beneath / 10);
  assert.equal(await page.getAttribute("#stage", "data-triangles"), String(2 * 12));
});

/** The share of a standing character's outline that is left at a height of 1 m, from the side. */
const crouchedShare = (0.6 * 0.4 + Math.PI * 0.09) / (0.6 * 1.2 + Math.PI * 0.09);

test("a character is drawn at its height, and its crushing is listed", async (t) => {
  record("crush", {
    ticks: 100,
    bodies: [floor, { id: 3, name: "press", type: "kinematic", position: [0, 9, 0],
      shapes: [box(1, 0.2, 1)] }],
    characters: [{ id: 2, name: "hero" }],
    script: [{ tick: 10, move_character: { body: 2, height: 1 } },
      { tick: 20, move_character: { body: 2, height: 1.8 } },
      { tick: 40, set_pose: { body: 3, position: [0, 2.2, 0] } },
      { tick: 40, set_velocity: { body: 3, linear: [0, -1, 0] } }],
  });
  const page = await open(t, await view(t, "crush.rpl"));
  await reach(page, 0);
  await find(page, "hero");
  await page.click("#fit");
  const standing = await countPixels(page, chosen);
  for (const [tick, share] of [[15, crouchedShare], [25, 1]]) {
    await scrub(page, tick);
    const count = await countPixels(page, chosen);
    assert.ok(Math.abs(count / standing - share) < 0.1, `tick ${tick}: ${count} of ${standing}`);
  }
  const crush = stateAt("crush", 100).events.find(({ kind }) => kind === "character_crush");
  await scrub(page, crush.tick);
  assert.match(await text(page, "happenings"), /character_crush 2 "hero" and 3 "press"/);
});

test("each run's revision is shown", async (t) => {
  for (const revision of [1, 2]) {
    record(`r${revision}`, { ticks: 2, settings: { revision }, bodies: [floor] });
  }
  for (const [runs, shown] of [[[1], "1"], [[2], "2"], [[1, 2], "1 / 2"]]) {
    const page = await open(t, await view(t, ...runs.map((revision) => `r${revision}.rpl`)));
    await page.locator("#status", { hasText: "tick" }).waitFor();
    assert.equal(/revision (.*?) ·/.exec(await text(page, "status"))[1], shown);
  }
});

test("a spectator of a live world sees wheels steer and a character crouch", async (t) => {
  record("live", {
    ...onStand,
    characters: [{ id: 3, position: [3, 0, 0] }],
    script: [{ tick: 1, drive_vehicle: { vehicle: 1, steer: 1 } },
      { tick: 20, move_character: { body: 3, height: 1 } }],
  });
  writeFileSync(join(folder, "token"), "0123456789abcdef0123456789abcdef", { mode: 0o600 });
  const server = await start(t, "reprise-server", "--listen", "127.0.0.1:0", "--data-dir", "data",
    "--token-file", "token");
  const remote = (...args) =>
    JSON.parse(reprise("remote", "--server", server, "--token-file", "token", ...args));
  remote("create", "yard", "live.json");
  const page = await open(t, await view(t, `ws://${server}/yard`));
  await page.locator("#token").fill(remote("invite", "yard", "spectator").token);
  await page.keyboard.press("Enter");
  await reach(page, 0);
  assert.match(await text(page, "status"), /revision 2/);
  await find(page, "3");
  const [straight, standing] = [await countPixels(page, drawn), await countPixels(page, chosen)];
  remote("step", "yard", "--ticks", 18);
  await reach(page, 18);
  assert.notEqual(await countPixels(page, drawn), straight);
  remote("step", "yard", "--ticks", 4);
  await reach(page, 22);
  for (let tries = 0; await countPixels(page, chosen) > (crouchedShare + 0.1) * standing; ++tries) {
    assert.ok(tries < 1000, "the character stays standing");
  }
});
