// One world of a server, as the requests that the viewer makes of it.

import { decode, type Client, type Input, type Output, type RemoteWorld } from "@reprise/client";
import { Quaternion } from "three";

import type { Body, Frame, WheelPose } from "./frame";
import { readGame } from "./game";
import { LayoutReader, type Layout } from "./layout";

/** The server's limit for one request. */
const maxQueries = 100_000;
/** As much of the rules' memory as a recorded run shows: `max_view_memory_bytes` of limits.hpp. */
const maxMemoryBytes = 16384;
/** A capsule's height and its character's differ by rounding, which is less than this share. */
const heightTolerance = 1e-4;

export async function firstWorld(client: Client): Promise<string> {
  const [first] = await client.listWorlds();
  if (!first) throw new Error("the server has no world");
  return first.name;
}

export class LiveWorld {
  private readonly layouts = new LayoutReader();
  /** The characters of the last layout, and their heights as it shows them. */
  private heights = new Map<number, number>();
  /** Whether the last layout's world had a game. */
  private hasGame = false;

  constructor(readonly remote: RemoteWorld) {}

  /** Steps the world. The changes arrive through the subscription. */
  step(ticks: number, queries: Input.Query[] = []): Promise<Output.StepResult> {
    return this.remote.step({ ticks, queries, with_bodies: false, with_events: false });
  }

  /** Also gives the size of the snapshot that it took. */
  async readLayout(): Promise<[Layout, number]> {
    const bytes = await this.remote.snapshot();
    const snapshot = decode("Snapshot", bytes);
    const figures = await this.step(0,
      snapshot.figures.map(({ id }) => ({ read_figure: { figure: id, skin: true } })));
    const contents = new Map(snapshot.geometry_data.map((data) => [data.content_hash, data]));
    const layout = await this.layouts.read(snapshot, figures, (hash) => {
      const data = contents.get(hash);
      return data ? Promise.resolve(data) : Promise.reject(new Error("a geometry is missing"));
    });
    const characters = new Set(snapshot.characters.map(({ body }) => body));
    this.heights = new Map(snapshot.shapes.filter(({ body }) => characters.has(body))
      .map(({ body, radius, half_extents: [, half] }) => [body, 2 * (half + radius)]));
    this.hasGame = snapshot.game !== undefined;
    return [layout, bytes.length];
  }

  async readGame(): Promise<Frame["game"]> {
    if (!this.hasGame) return undefined;
    return readGame(await this.step(0,
      [{ read_game: { with_fields: true } }, { read_memory: { max_bytes: maxMemoryBytes } }]));
  }

  /** Whether a character has crouched or risen since the last layout. */
  async heightsChanged(): Promise<boolean> {
    const known = [...this.heights].slice(0, maxQueries);
    if (known.length === 0) return false;
    const answer = await this.step(0, known.map(([body]) => ({ read_character: { body } })));
    return known.some(([, height], i) => {
      const now = answer.query_results[i]?.character?.height ?? height;
      return Math.abs(now - height) > heightTolerance * height;
    });
  }

  /** Each wheel is measured from its body, so that it stays on it if the world is ahead. */
  async readWheels(layout: Layout, bodies: Frame["bodies"]): Promise<Frame["wheels"]> {
    const vehicles = layout.vehicles.slice(0, maxQueries);
    const poses = new Map<number, WheelPose[]>();
    if (vehicles.length === 0) return poses;
    const answer =
      await this.step(0, vehicles.map(({ id }) => ({ read_vehicle: { vehicle: id } })));
    vehicles.forEach(({ body, wheels }, i) => {
      const [vehicle, chassis] = [answer.query_results[i]?.vehicle, bodies.get(body)];
      if (!vehicle || !chassis) return;
      const toBody = new Quaternion(...chassis.rotation).conjugate();
      poses.set(body, vehicle.wheels.map(({ compression, rotation }, wheel) => {
        const [x, y, z] = wheels[wheel]?.position ?? [0, 0, 0];
        const turn = new Quaternion(...rotation).premultiply(toBody);
        return [[x, y + compression, z], [turn.x, turn.y, turn.z, turn.w]];
      }));
    });
    return poses;
  }

  /** For each point, its position and its normal. */
  async readContacts(bodies: Iterable<Body>): Promise<number[]> {
    const movers = [...bodies].filter((body) => body.type === "dynamic").slice(0, maxQueries);
    const answer = await this.step(0, movers.map(({ id }) => ({ read_contacts: { body: id } })));
    return answer.query_results.flatMap((result) => result.contacts)
      .flatMap(({ points, normal }) => points.flatMap(({ position }) => [...position, ...normal]));
  }
}
