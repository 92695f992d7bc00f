// The scenario that every language's driver plays, for one trace.

import { formatHash } from "@reprise/client";

const ball = Number.MAX_SAFE_INTEGER;
const commandsAt = {
  0: [
    { id: 1, name: "floor", type: "static", position: [0, -0.5, 0],
      shapes: [{ box: { half_extents: [10, 0.5, 10] } }] },
    { id: ball, name: "ball", position: [-0, 2, 0.1], linear_velocity: [1, 0, -0],
      shapes: [{ sphere: { radius: 0.5 }, restitution: 0.5 }] },
    { id: 3, type: "static", position: [-0, 5, -0],
      shapes: [{ sphere: { radius: 0.25 }, restitution: -0 }] },
    { id: 2, position: [0.3, 4, 0], shapes: [{ capsule: { radius: 0.25, half_height: 0.5 } }] },
  ].map((create_body) => ({ create_body })),
  20: [{ apply_impulse: { body: ball, impulse: [0, 900, -0] } }],
  40: [{ destroy_body: { body: 2 } }],
};

/** Gives the lines `TICK HASH DIGEST`. `world` is a server's or the core's. */
async function play(world, read) {
  let trace = "";
  for (;;) {
    const { tick, hash, digest } = await read();
    trace += `${tick} ${formatHash(hash)} ${formatHash(digest)}\n`;
    if (tick === 60) return trace;
    for (const command of commandsAt[tick] ?? []) await world.apply(command);
    await world.step();
  }
}

export async function playOnServer(client, name) {
  const world = await client.createWorld(name);
  return play(world, () => world.step({ ticks: 0, with_digest: true }));
}

export function playInCore(core) {
  const world = core.createWorld();
  return play(world, () => ({ tick: world.tick, hash: world.hash(), digest: world.digest() }))
    .finally(() => world.destroy());
}
