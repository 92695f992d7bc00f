import { unexpected } from "../error.js";
import type * as Output from "../generated/output.js";
import { Handle } from "./handle.js";
import type { Library } from "./library.js";
import { WorldView } from "./world_view.js";

/** The size of a reprise_moved_body, whose offsets `readMovedBody` has. */
const movedBodySize = 128;

/** The position of a body's origin, and the body's rotation. */
export type Pose = Pick<Output.BodyState, "position" | "rotation">;

/** A body that a renderer must draw in another place, or for the first time. */
export interface MovedBody {
  id: number;
  pose: Pose;
  /**
   * The pose from which the last step took the body, to interpolate from. It equals `pose` if the
   * body is not awake, or has been created or teleported since that step.
   */
  previous: Pose;
  /** Whether the body is new to the tracker. */
  added: boolean;
}

function readPose(library: Library, at: number): Pose {
  const real = (place: number) => library.view.getFloat64(at + 8 * place, true);
  return { position: [real(0), real(1), real(2)], rotation: [real(3), real(4), real(5), real(6)] };
}

function readMovedBody(library: Library, at: number): MovedBody {
  return {
    id: library.uint53(at),
    pose: readPose(library, at + 8),
    previous: readPose(library, at + 64),
    added: library.word(at + 120) !== 0,
  };
}

/**
 * Reports how a world's bodies differ from what it reported last, at a cost that follows what is
 * awake. Its memory is not garbage-collected, so call `destroy`.
 */
export class BodyTracker {
  readonly #library: Library;
  readonly #own: Handle;

  /** @internal */
  constructor(library: Library) {
    this.#library = library;
    this.#own = new Handle(library.handleFrom("tracker_create"), "tracker");
  }

  /** Returns the bodies that are new or moving, and the ids of those that are gone. */
  update(world: WorldView): { moved: MovedBody[]; removed: number[] } {
    const library = this.#library;
    if (!(world instanceof WorldView) || world.library !== library) {
      throw unexpected("a world of the tracker's core", world, "world");
    }
    const tracker = this.#own.get();
    library.call("tracker_update", tracker, world.handle());
    const moved = library.itemsFrom(
      "tracker_moved", tracker, movedBodySize, (at) => readMovedBody(library, at));
    library.call("tracker_removed", tracker, library.results, library.results + 4);
    const first = library.word(library.results);
    const length = library.word(library.results + 4);
    return { moved, removed: Array.from({ length }, (_, i) => library.uint53(first + 8 * i)) };
  }

  destroy(): void {
    this.#library.raw("reprise_tracker_destroy", this.#own.release());
  }
}
