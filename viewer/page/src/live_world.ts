// One world of a server, as the requests that the viewer makes of it.

import { decode, type Client, type Input, type Output, type RemoteWorld } from "@reprise/client";

import type { Body } from "./frame";
import { LayoutReader, type Layout } from "./layout";

/** The server's limit for one request. */
const maxQueries = 100_000;

export async function firstWorld(client: Client): Promise<string> {
  const [first] = await client.listWorlds();
  if (!first) throw new Error("the server has no world");
  return first.name;
}

export class LiveWorld {
  private readonly layouts = new LayoutReader();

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
    return [layout, bytes.length];
  }

  /** For each point, its position and its normal. */
  async readContacts(bodies: Iterable<Body>): Promise<number[]> {
    const movers = [...bodies].filter((body) => body.type === "dynamic").slice(0, maxQueries);
    const answer = await this.step(0, movers.map(({ id }) => ({ read_contacts: { body: id } })));
    return answer.query_results.flatMap((result) => result.contacts)
      .flatMap(({ points, normal }) => points.flatMap(({ position }) => [...position, ...normal]));
  }
}
