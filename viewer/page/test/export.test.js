// `reprise export` as .glb: judged by Khronos's validator, and played by three.js's own loader.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import validator from "gltf-validator";
import { AnimationMixer, Box3, LoopOnce, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import {
  box, chassis, everyShape, floor, folder, fourWheels, record, reprise, stateAt,
} from "./programs.js";

async function faultsOf(bytes) {
  const { issues } = await validator.validateBytes(bytes);
  return issues.messages.filter(({ severity }) => severity <= 1);
}

/** Gives a function from a time to the scene at that time. */
async function exported(name, ...options) {
  reprise("export", `${name}.rpl`, "--output", `${name}.glb`, ...options);
  const bytes = new Uint8Array(readFileSync(join(folder, `${name}.glb`)));
  assert.deepEqual(await faultsOf(bytes), []);
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, "");
  return (seconds) => {
    const mixer = new AnimationMixer(scene);
    for (const clip of animations) {
      Object.assign(mixer.clipAction(clip).setLoop(LoopOnce).play(), { clampWhenFinished: true });
    }
    mixer.update(seconds);
    scene.updateMatrixWorld();
    return scene;
  };
}

function shownNodes(scene) {
  const nodes = new Map();
  scene.traverse((node) => {
    if (node.userData.body && node.scale.x > 0) nodes.set(node.userData.body, node);
  });
  return nodes;
}

test("the animation has each body where the run has it, while it exists", async () => {
  record("life", {
    ticks: 120,
    bodies: [floor, { id: 2, position: [0, 0.5, 0], shapes: [box(0.5)] },
      { id: 3, position: [3, 2, 0], angular_velocity: [0, 9, 1], shapes: [box(0.5)] }],
    script: [
      { tick: 20, create_body: { id: 4, position: [-3, 4, 0], shapes: [box(0.2)] } },
      { tick: 50, add_shape: { body: 3, shape: { sphere: { radius: 0.6 } } } },
      { tick: 80, set_velocity: { body: 2, linear: [0, 5, 0] } },
      { tick: 90, destroy_body: { body: 4 } },
    ],
  });
  const sceneAt = await exported("life");
  for (const tick of [0, 20, 21, 51, 70, 81, 90, 91, 120]) {
    const nodes = shownNodes(sceneAt(tick / 60 + 1e-6));
    const { bodies } = stateAt("life", tick);
    assert.deepEqual([...nodes.keys()].sort(), bodies.map(({ id }) => id), `tick ${tick}`);
    for (const { id, position, rotation } of bodies) {
      assert.ok(nodes.get(id).position.distanceTo(new Vector3(...position)) < 1e-4);
      assert.ok(nodes.get(id).quaternion.angleTo(new Quaternion(...rotation)) < 2e-3);
    }
  }
  const part = await exported("life", "--from", 30, "--to", 45, "--every", 4, "--body", 4);
  const [[id, node], ...others] = shownNodes(part(0.25));
  assert.deepEqual([id, others], [4, []]);
  assert.ok(Math.abs(node.position.y - stateAt("life", 45).bodies[3].position[1]) < 1e-4);
});

test("every solid shape has its size, and faces outward", async () => {
  record("shapes", everyShape());
  const nodes = shownNodes((await exported("shapes"))(0));
  const polygon = 8 * Math.sin(Math.PI / 8);
  for (const [id, volume] of [[2, 8], [3, 4 / 3 * Math.PI], [4, 2 / 3 * Math.PI], [6, 4 / 3],
    [7, 2 * polygon], [8, 2 / 3 * polygon], [9, 4 / 3], [11, 7 / 3], [12, Math.PI]]) {
    const { index, attributes } = nodes.get(id).geometry;
    const at = (i) => new Vector3().fromBufferAttribute(attributes.position, index.getX(i));
    let found = 0;
    for (let i = 0; i < index.count; i += 3) found += at(i).dot(at(i + 1).cross(at(i + 2))) / 6;
    assert.ok(Math.abs(found / volume - 1) < 0.04, `body ${id}: ${found} against ${volume}`);
  }
  assert.equal(nodes.get(5).geometry, undefined);
  assert.equal(nodes.get(10).geometry.index.count, 3 * 2 * 3);
});

test("a figure's skin goes with it", async () => {
  record("walk", {
    ticks: 120,
    bodies: [floor],
    figures: [{ id: 1, first_body: 100, position: [5, 0, 0] }],
    script: [{ tick: 1, walk_to: { figure: 1, target: [5, 0, 9] } }],
  });
  const [skin] = (await exported("walk"))(2).getObjectsByProperty("isSkinnedMesh", true);
  const bounds = new Box3().setFromObject(skin, true);
  const pelvis = new Vector3(...stateAt("walk", 120).bodies[1].position);
  assert.ok(pelvis.z > 0.5 && bounds.containsPoint(pelvis));
  assert.ok(Math.abs(bounds.min.y) < 0.05 && bounds.max.y > 1.5 && bounds.max.y < 2);
});

test("each wheel is where the run has it, while its vehicle exists", async () => {
  record("drive", {
    ticks: 120,
    bodies: [floor, { ...chassis, position: [0, 1, 0], rotation: [0, 0.6, 0, 0.8] }],
    script: [
      { tick: 2, create_vehicle: fourWheels(2) },
      { tick: 2, drive_vehicle: { vehicle: 1, throttle: 1, steer: 0.7 } },
      { tick: 80, destroy_vehicle: { vehicle: 1 } },
      { tick: 80, create_vehicle: fourWheels(2, 0.45) },
      { tick: 110, destroy_vehicle: { vehicle: 1 } },
    ],
  });
  const sceneAt = await exported("drive");
  for (const tick of [0, 3, 20, 50, 80, 81, 100, 120]) {
    const nodes = shownNodes(sceneAt(tick / 60 + 1e-6)).get(2).children;
    const wheels = stateAt("drive", tick).vehicles?.[0]?.wheels ?? [];
    assert.deepEqual(nodes.map((node) => node.userData.wheel), [...wheels.keys()], `tick ${tick}`);
    wheels.forEach(({ position, rotation }, i) => {
      const [place, turn] = [new Vector3(...position), new Quaternion(...rotation)];
      assert.ok(nodes[i].getWorldPosition(new Vector3()).distanceTo(place) < 1e-4);
      assert.ok(nodes[i].getWorldQuaternion(new Quaternion()).angleTo(turn) < 2e-3);
      assert.ok(Math.abs(nodes[i].geometry.boundingBox.max.y - (tick > 80 ? 0.45 : 0.4)) < 1e-6);
    });
  }
});

test("the validator notices a spoiled file", async () => {
  record("spoiled", { ticks: 5, bodies: [{ id: 1, shapes: [box(1)] }] });
  await exported("spoiled");
  const bytes = new Uint8Array(readFileSync(join(folder, "spoiled.glb")));
  assert.notDeepEqual(await faultsOf(bytes.fill(0xff, bytes.length - 4)), []);
});
