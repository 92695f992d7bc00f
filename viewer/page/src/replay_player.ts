import { element, input, messageOf, onKey, reportFailure, setLines, setNotice } from "./page";
import { RecordedRun } from "./recorded_run";
import type { Screen } from "./screen";
import type { Comparison, RunInfo } from "./session";
import { Timeline } from "./timeline";

/** A picture that takes longer than this slows playing down, instead of skipping more ticks. */
const longestStrideS = 0.1;

/** Plays, steps and scrubs one recorded run, or two together. */
export class ReplayPlayer {
  private readonly runs: RecordedRun[];
  private readonly first: number;
  private readonly last: number;
  private readonly timeline: Timeline;
  private wanted: number;
  private stale = false;
  private loading?: Promise<void>;
  /** Changes whenever playing starts or stops, which ends the loop that was running. */
  private playing?: symbol;

  constructor(private readonly screen: Screen, infos: RunInfo[],
    private readonly comparison: Comparison | null) {
    this.runs = infos.map((info, run) => new RecordedRun(info, run));
    this.wanted = this.first = Math.min(...infos.map((info) => info.firstTick));
    this.last = Math.max(...infos.map((info) => info.lastTick));
    this.timeline = new Timeline(this.first, this.last, (tick) => this.jump(tick));
    this.bindControls();
  }

  async start(): Promise<void> {
    const infos = this.runs.map((run) => run.info);
    const names = infos.map(({ name }, run) => (infos.length > 1 ? `${"AB"[run]}: ${name}` : name));
    document.title = element("names").textContent = names.join("  ·  ");
    for (const { name, notice, markers } of infos) {
      if (notice) setNotice(`end of ${name}`, `${name}: ${notice}`);
      for (const [tick, label] of markers) this.timeline.add(tick, "marker", label);
    }
    if (this.comparison) this.showComparison(this.comparison);
    await this.seek(this.comparison?.tick ?? this.first);
    this.screen.choose(this.comparison?.bodies[0]);
    for (const path of ["commands", "events"] as const) {
      for (const [run, info] of infos.entries()) {
        await this.timeline.collect(path, info, run).catch((error: unknown) => {
          setNotice(`marks of ${run}`, `${info.name}: ${messageOf(error)}`);
        });
      }
    }
  }

  private showComparison({ lines, tick }: Comparison): void {
    element("comparison").hidden = false;
    element("divergence").hidden = tick === null;
    setLines("differences", lines);
    if (tick === null) return;
    this.timeline.add(tick, "divergence", "the first difference");
    element("divergence").addEventListener("click", () => this.jump(tick));
  }

  private bindControls(): void {
    for (const field of [input("scrub"), input("tick")]) {
      Object.assign(field, { min: this.first, max: this.last });
    }
    input("scrub").addEventListener("input", () => this.jump(input("scrub").valueAsNumber));
    input("tick").addEventListener("change", () => this.jump(input("tick").valueAsNumber || 0));
    input("contacts").addEventListener("change", () => reportFailure(this.seek(this.wanted)));
    element("back").addEventListener("click", () => this.jump(this.wanted - 1));
    element("forward").addEventListener("click", () => this.jump(this.wanted + 1));
    element("play").addEventListener("click", () => this.setPlaying(!this.playing));
    onKey(" ", () => this.setPlaying(!this.playing));
    onKey("ArrowLeft", (event) => this.jump(this.wanted - (event.shiftKey ? 10 : 1)));
    onKey("ArrowRight", (event) => this.jump(this.wanted + (event.shiftKey ? 10 : 1)));
    onKey("[", () => this.jump(this.timeline.next(this.wanted, -1)));
    onKey("]", () => this.jump(this.timeline.next(this.wanted, 1)));
    onKey("Home", () => this.jump(this.first));
    onKey("End", () => this.jump(this.last));
  }

  private jump(tick: number): void {
    this.setPlaying(false);
    reportFailure(this.seek(tick));
  }

  /** Of the ticks that are asked for while one loads, only the last is loaded next. */
  private seek(tick: number): Promise<void> {
    this.wanted = Math.min(Math.max(Math.round(tick), this.first), this.last);
    input("scrub").valueAsNumber = input("tick").valueAsNumber = this.wanted;
    this.stale = true;
    return this.loading ??= this.load();
  }

  private async load(): Promise<void> {
    do {
      this.stale = false;
      const [tick, withContacts] = [this.wanted, input("contacts").checked];
      const frames = await Promise.all(this.runs.map(async (run, i) => {
        const say = (text: string) => setNotice(`run ${i}`, text && `${run.info.name}: ${text}`);
        try {
          const frame = await run.frameAt(tick, withContacts && i === 0);
          say(frame?.resimulated ? "simulated again; this is not the match that was recorded" : "");
          return frame;
        } catch (error) {
          say(`cannot show tick ${tick}: ${messageOf(error)}`);
          this.setPlaying(false);
          return null;
        }
      }));
      this.screen.show(frames, tick === this.comparison?.tick ? this.comparison.bodies : []);
    } while (this.stale);
    this.loading = undefined;
  }

  private setPlaying(on: boolean): void {
    element("play").textContent = on ? "Pause" : "Play";
    this.playing = on ? Symbol() : undefined;
    if (this.playing) reportFailure(this.play(this.playing));
  }

  private async play(turn: symbol): Promise<void> {
    const nextPicture = () => new Promise<number>((resolve) => requestAnimationFrame(resolve));
    const rate = this.runs[0]?.info.tickRate ?? 0;
    let place = this.wanted === this.last ? this.first : this.wanted;
    let before = await nextPicture();
    for (;;) {
      const now = await nextPicture();
      if (this.playing !== turn) return;
      const seconds = Math.min((now - before) / 1000, longestStrideS);
      place += seconds * rate * Number(element<HTMLSelectElement>("speed").value);
      before = now;
      if (Math.floor(place) !== this.wanted) await this.seek(Math.floor(place));
      if (place >= this.last && this.playing === turn) this.setPlaying(false);
    }
  }
}
