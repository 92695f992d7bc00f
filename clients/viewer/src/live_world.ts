// One world of a server, as the requests that the viewer makes of it.

import {
  BodyType, itemsOf, ListWorlds, Operation, Query, QueryKind, ReadContacts, ReadFigure, rootOf,
  SavedSnapshot, SaveSnapshot, SetClock, Snapshot, Step, StepResult, Subscribe, toVector, WorldInfo,
  WorldList, type Body, type Builder, type ClockMode, type Connection,
} from "@reprise/client";

import { LayoutReader, type Layout } from "./layout";

/** The server's limit for one request. */
const maxQueries = 100_000;

export async function firstWorld(connection: Connection): Promise<string> {
  const build = (builder: Builder) => ListWorlds.createListWorlds(builder);
  const list = await connection.call({ operation: Operation.ListWorlds, build, answer: WorldList });
  const name = list.worldsLength() > 0 ? list.worlds(0)?.name() : null;
  if (!name) throw new Error("the server has no world");
  return name;
}

export class LiveWorld {
  private readonly layouts = new LayoutReader();

  constructor(private readonly connection: Connection, private readonly world: string) {}

  subscribe(): Promise<WorldInfo> {
    const build = (builder: Builder) => {
      Subscribe.startSubscribe(builder);
      return Subscribe.endSubscribe(builder);
    };
    return this.connection.call(
      { world: this.world, operation: Operation.Subscribe, build, answer: WorldInfo });
  }

  setClock(mode: ClockMode): Promise<WorldInfo> {
    const build = (builder: Builder) => SetClock.createSetClock(builder, mode, null);
    return this.connection.call(
      { world: this.world, operation: Operation.SetClock, build, answer: WorldInfo });
  }

  /** What the ticks change comes by the subscription. */
  step(ticks: number, queries: (builder: Builder) => number[] = () => []): Promise<StepResult> {
    const build = (builder: Builder) => {
      const list = Step.createQueriesVector(builder, queries(builder));
      Step.startStep(builder);
      Step.addTicks(builder, ticks);
      Step.addQueries(builder, list);
      Step.addWithBodies(builder, false);
      Step.addWithEvents(builder, false);
      return Step.endStep(builder);
    };
    return this.connection.call(
      { world: this.world, operation: Operation.Step, build, answer: StepResult });
  }

  /** Also gives the size of the snapshot that it took. */
  async readLayout(): Promise<[Layout, number]> {
    const build = (builder: Builder) => {
      SaveSnapshot.startSaveSnapshot(builder);
      return SaveSnapshot.endSaveSnapshot(builder);
    };
    const saved = await this.connection.call(
      { world: this.world, operation: Operation.SaveSnapshot, build, answer: SavedSnapshot });
    const snapshot = rootOf(Snapshot, saved.bytesArray());
    const ids = itemsOf(snapshot.figuresLength(), (i) => snapshot.figures(i)?.id() ?? null);
    const figures = await this.step(0, (builder) => ids.map((id) => Query.createQuery(
      builder, QueryKind.ReadFigure, ReadFigure.createReadFigure(builder, id, false, true))));
    const contents = new Map(itemsOf(snapshot.geometryDataLength(), (i) => snapshot.geometryData(i))
      .map((data) => [data.contentHash(), data]));
    const layout = await this.layouts.read(snapshot, figures, (hash) => {
      const data = contents.get(hash);
      return data ? Promise.resolve(data) : Promise.reject(new Error("a geometry is missing"));
    });
    return [layout, saved.bytesLength()];
  }

  /** For each point, its position and its normal. */
  async readContacts(bodies: Iterable<Body>): Promise<number[]> {
    const movers = [...bodies].filter((body) => body.type === BodyType.Dynamic)
      .slice(0, maxQueries);
    const answer = await this.step(0, (builder) => movers.map(({ id }) => Query.createQuery(
      builder, QueryKind.ReadContacts, ReadContacts.createReadContacts(builder, BigInt(id)))));
    return itemsOf(answer.queryResultsLength(), (i) => answer.queryResults(i))
      .flatMap((result) => itemsOf(result.contactsLength(), (i) => result.contacts(i)))
      .flatMap((contact) => itemsOf(contact.pointsLength(), (i) => contact.points(i))
        .flatMap((point) => [...toVector(point.position()), ...toVector(contact.normal())]));
  }
}
