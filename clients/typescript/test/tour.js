// Plays rules/tour.cpp in the WebAssembly core, under Node and on a page alike.

import { encode, formatHash } from "@reprise/client";

export const tourTicks = 40;

const kick = { apply_impulse: { body: 2, impulse: [5, 0, 0] } };
const downward = { cast_ray: { origin: [0, 9, 0], translation: [0, -20, 0] } };
/** The commands of tick 0, which hand the rules two messages to send. */
export const tourCommands = [encode("Batch", { commands: [kick] }), encode("Query", downward)]
  .flatMap((held, i) =>
    [{ add_player: { player: i + 1 } }, { set_input: { player: i + 1, held: [...held] } }]);
export const tourScene = { bodies: [
  { id: 1, type: "static", position: [0, -1, 0], shapes: [{ box: { half_extents: [9, 1, 9] } }] },
  { id: 2, position: [0, 1, 0], shapes: [{ sphere: { radius: 0.5 } }] },
] };

/** Returns the digest after each tick. */
export function playTour(core, rules) {
  const world = core.createWorld(tourScene);
  world.apply(tourCommands);
  const digests = Array.from({ length: tourTicks }, () => {
    world.runRules(rules);
    world.step();
    return formatHash(world.digest());
  });
  world.destroy();
  return digests;
}
