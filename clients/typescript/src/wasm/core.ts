import { RepriseError } from "../error.js";
import type * as Input from "../generated/input.js";
import { encode } from "../messages.js";
import type { RemoteWorld } from "../remote_world.js";
import { checkedBytes, Library } from "./library.js";
import { MatchClient, type MatchOptions } from "./match_client.js";
import { PredictingSession, type SessionOptions } from "./session.js";
import { bytesOf, type ModuleSource, type Reader } from "./source.js";
import { BodyTracker } from "./tracker.js";
import { World } from "./world.js";

/** The location of reprise.wasm, or its bytes. */
export type CoreSource = ModuleSource;

/** The simulation, compiled to WebAssembly. It runs on the caller's thread. */
export class Core {
  /** The core's release, such as "0.1.0". */
  readonly version: string;
  /** The newest simulation revision. The core also computes every earlier one. */
  readonly newestRevision: number;
  readonly #library: Library;

  /** @internal */
  constructor(library: Library) {
    this.#library = library;
    this.version = library.text(library.raw("reprise_version"));
    library.call("newest_revision", library.results);
    this.newestRevision = library.word(library.results);
  }

  /** Creates a world at tick 0 from a scene, which must not have a script. */
  createWorld(scene: Input.Scene = {}): World {
    return this.#world("world_create", encode("Scene", scene));
  }

  /** Creates a world from the bytes of a snapshot. */
  loadWorld(snapshot: Uint8Array): World {
    return this.#world("world_load", checkedBytes(snapshot, "snapshot"));
  }

  /** Joins the match of a server's world, even one that is under way, and predicts it. */
  async joinMatch(remote: RemoteWorld, options: MatchOptions = {}): Promise<MatchClient> {
    const session = this.createSession(options);
    try {
      return await MatchClient.join(session, remote, options);
    } catch (error) {
      session.destroy();
      throw error;
    }
  }

  /** Creates a session for a game that carries the match's messages itself. */
  createSession(options: SessionOptions = {}): PredictingSession {
    return new PredictingSession(this.#library, options);
  }

  /** Creates a tracker, which tells a renderer what has moved in a world of this core. */
  createTracker(): BodyTracker {
    return new BodyTracker(this.#library);
  }

  #world(call: string, message: Uint8Array): World {
    return new World(this.#library, this.#library.handleFrom(call, message, 1));
  }
}

/** @internal */
export async function loadCoreWith(read: Reader, given?: CoreSource): Promise<Core> {
  const advice = given ? "" : "; a package that was installed from git has no core unless " +
    "REPRISE_WASM named one, so give loadCore the place of a reprise.wasm";
  const source = await bytesOf(read, given ?? new URL("../reprise.wasm", import.meta.url), advice);
  try {
    return new Core(await Library.instantiate(source));
  } catch (error) {
    throw new RepriseError("malformed", "", `cannot load the core: ${(error as Error).message}`);
  }
}
