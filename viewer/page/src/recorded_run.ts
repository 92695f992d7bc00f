import { decode, Mirror } from "@reprise/client";

import { decodeTable } from "../../../clients/typescript/src/decoder";
import type { Frame, WheelPose } from "./frame";
import { readGame } from "./game";
import type { ViewWindow } from "./generated/output";
import { schema } from "./generated/schema";
import { LayoutReader, type Layout } from "./layout";
import { getBytes, getJson, type RunInfo } from "./session";

/**
 * The number of ticks in one request while playing. A jump asks for one tick, since the next jump
 * may follow at once.
 */
const playingWindowTicks = 60;

interface HeldWindow {
  firstTick: number;
  withContacts: boolean;
  table: ViewWindow;
  /** For each frame, the vehicles whose wheels have moved. It is loaded only if there are any. */
  wheels?: [body: number, poses: WheelPose[]][][];
  /** How many of the frames the mirror has taken. */
  applied: number;
}

/** A run that `reprise view` seeks and simulates. The page holds one short window of its ticks. */
export class RecordedRun {
  private readonly mirror = new Mirror();
  private readonly layouts = new LayoutReader();
  private held?: HeldWindow;
  /** The layout that the last request left out, and the one that was last used. */
  private known?: { key: bigint; layout: Layout };
  private current?: { key: bigint; layout: Layout };

  constructor(readonly info: RunInfo, private readonly run: number) {}

  /** Null if the run has no such tick. Calls must not overlap. */
  async frameAt(tick: number, withContacts: boolean): Promise<Frame | null> {
    if (tick < this.info.firstTick || tick > this.info.lastTick) return null;
    const held = await this.windowWith(tick, withContacts);
    const count = tick - held.firstTick + 1;
    const frame = held.table.frames[count - 1];
    if (!frame) return null;
    const layout = await this.layoutOf(frame.layout, held.table);
    if (layout.vehicles.length > 0) {
      held.wheels ??= await getJson("wheels",
        { run: this.run, tick: held.firstTick, ticks: held.table.frames.length });
    }
    for (const next of held.table.frames.slice(held.applied > count ? 0 : held.applied, count)) {
      this.mirror.apply(decode("Update", next.update));
    }
    held.applied = count;
    const { hash, bodies, events } = this.mirror;
    return {
      tick, hash, bodies, events, layout,
      wheels: new Map(held.wheels?.slice(0, count).flat()),
      contacts: frame.contacts,
      commands: frame.commands,
      commandCount: frame.command_count,
      resimulated: frame.resimulated,
      game: frame.game.length > 0 ? readGame(decode("StepResult", frame.game)) : undefined,
    };
  }

  private async windowWith(tick: number, withContacts: boolean): Promise<HeldWindow> {
    const held = this.held;
    const hasTick = held?.table.frames[tick - held.firstTick];
    if (hasTick && (held.withContacts || !withContacts)) return held;
    const ahead = tick - this.mirror.tick;
    const table = decodeTable(schema, "ViewWindow", await getBytes("window", {
      run: this.run,
      tick,
      ticks: ahead > 0 && ahead < playingWindowTicks ? playingWindowTicks : 1,
      contacts: Number(withContacts),
      layout: this.current?.key ?? 0,
    })) as ViewWindow;
    this.known = this.current;
    return this.held = { firstTick: tick, withContacts, table, applied: 0 };
  }

  private async layoutOf(key: bigint, table: ViewWindow): Promise<Layout> {
    if (this.known?.key === key) this.current = this.known;
    if (this.current?.key === key) return this.current.layout;
    const given = table.layouts.find((item) => item.key === key);
    if (!given) throw new Error("a layout is missing");
    const layout = await this.layouts.read(
      decode("Snapshot", given.snapshot), decode("StepResult", given.figures),
      async (hash) => decode("GeometryData", await getBytes("geometry", { run: this.run, hash })));
    this.current = { key, layout };
    return layout;
  }
}
