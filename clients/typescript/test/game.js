// A short match of two predicting players, which runs under Node and on a page alike.

import { connect, formatHash } from "@reprise/client";

/** Each player pushes a ball, and shouts are counted. game.c is the server's copy. */
export function rules(tick) {
  const memory = tick.useMemory(4);
  for (const { id, held, once } of tick.players()) {
    tick.apply({ apply_impulse: { body: 10 + id, impulse: [(held[0] ?? 0) * 0.1, 0, -0] } });
    if (once.length === 0) continue;
    memory.setUint32(0, memory.getUint32(0, true) + 1, true);
    tick.apply({ raise_event: { code: memory.getUint32(0, true), subject: id } });
  }
}

const ground = { id: 1, type: "static", shapes: [{ geometry: 1 }] };
export const arena = {
  geometry: [{ id: 1, cylinder: { radius: 30, half_height: 0.5 } }],
  bodies: [ground, ...[11, 12].map((id) =>
    ({ id, position: [1.5 * (id - 12), 1.2, 0], shapes: [{ sphere: { radius: 0.5 } }] }))],
};

/** Starts the match, and joins it twice. It is stepped by request, so no clock takes part. */
export async function startGame(core, owner, rulesOfFirst = rules, rulesOfSecond = rulesOfFirst) {
  const world = await owner.createWorld("arena", { scene: arena, recording: "arena" });
  await world.startMatch();
  const hashes = {};
  await world.subscribe({ onUpdate: ({ tick, hash }) => (hashes[tick] = formatHash(hash)) });
  const players = [];
  for (const id of [1, 2]) {
    const { token } = await world.invite("player", id);
    const client = await connect(owner.address, { token });
    const match = await core.joinMatch(client.world("arena"),
      { rules: id === 2 ? rulesOfSecond : rulesOfFirst });
    players.push({ id, token, client, match, hashes: {}, events: [], refused: [] });
  }
  return { world, hashes, players };
}

/** Each player notes the hash of each tick that it sees confirmed. */
export async function playFrames({ world, players }, frames) {
  for (let frame = 0; frame < frames; ++frame) {
    for (const { id, client, match, hashes, events, refused } of players) {
      match.session.hold(Uint8Array.of((frame >> 3) % 2 * (300 - 100 * id)));
      if (frame === 20 * id) match.session.sendOnce(Uint8Array.of(1));
      const update = match.update();
      events.push(...update.events);
      refused.push(...update.refused);
      const tick = match.world.confirmedTick;
      hashes[tick] = formatHash(match.world.at(tick).hash());
      // Its answer comes after all that the update has caused.
      await client.listWorlds();
    }
    await world.step();
  }
}

export async function playGame(core, owner, rulesOfBoth = rules) {
  const game = await startGame(core, owner, rulesOfBoth);
  await playFrames(game, 90);
  const { match } = (await game.world.readState()).info;
  await game.world.endMatch();
  const players = game.players.map(({ hashes, events, match }) => ({
    hashes,
    rollbacks: match.session.statistics().rollbacks,
    shouts: events.filter(({ status, event }) => status === "confirmed" && event.kind === "game")
      .map(({ event }) => [event.code, event.subject]),
  }));
  await Promise.all(game.players.map(({ client }) => client.close()));
  return { hashes: game.hashes, match, players };
}
