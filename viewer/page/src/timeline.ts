// The marks above the slider.

import { element } from "./page";
import { getJson, type RunInfo } from "./session";

/** The top and the height of each kind's strokes, in rows, and their colour. */
const kinds = {
  contact: [2, 1, "#5c6b7c"],
  event: [1, 1, "#4fe0a0"],
  command: [0, 1, "#fff06a"],
  marker: [0, 3, "#ffffff"],
  divergence: [0, 3, "#ff4040"],
} as const;

type Kind = keyof typeof kinds;

interface MarkPage {
  marks: [tick: number, kind: Kind][];
  next: number | null;
}

export class Timeline {
  private readonly canvas = element<HTMLCanvasElement>("marks");
  private readonly marks: { tick: number; kind: Kind; label: string }[] = [];

  constructor(private readonly first: number, private readonly last: number,
    seek: (tick: number) => void) {
    new ResizeObserver(() => this.paint()).observe(this.canvas);
    this.canvas.addEventListener("click", (event) => {
      seek(this.markAt(event.offsetX)?.tick ?? this.tickAt(event.offsetX));
    });
    const hint = this.canvas.title;
    this.canvas.addEventListener("pointermove", (event) => {
      const mark = this.markAt(event.offsetX);
      this.canvas.title = mark ? `tick ${mark.tick}: ${mark.label}` : hint;
    });
  }

  add(tick: number, kind: Kind, label: string = kind): void {
    this.marks.push({ tick, kind, label });
  }

  /** Asks for a run's commands or events a stretch at a time, and paints them as they come. */
  async collect(path: "commands" | "events", info: RunInfo, run: number): Promise<void> {
    for (let tick: number | null = info.firstTick; tick !== null;) {
      const page: MarkPage = await getJson(path, { run, tick });
      for (const [at, kind] of page.marks) this.add(at, kind);
      if (page.marks.length > 0) this.paint();
      tick = page.next;
    }
  }

  /** The nearest marked tick in a direction of 1 or -1. */
  next(tick: number, direction: number): number {
    const gaps = this.marks.map((mark) => direction * (mark.tick - tick)).filter((gap) => gap > 0);
    const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
    return gaps.length > 0 ? tick + direction * least : tick;
  }

  private xOf(tick: number): number {
    return (this.canvas.clientWidth - 2) * (tick - this.first) / (this.last - this.first || 1);
  }

  private tickAt(x: number): number {
    return Math.round(this.first + (this.last - this.first) * x / this.canvas.clientWidth);
  }

  private markAt(x: number) {
    const reachPx = 4;
    const gap = (mark: { tick: number }) => Math.abs(this.xOf(mark.tick) + 1 - x);
    return this.marks.filter((mark) => gap(mark) <= reachPx).sort((a, b) => gap(a) - gap(b))[0];
  }

  private paint(): void {
    Object.assign(this.canvas, { width: this.canvas.clientWidth, height: 3 });
    const pen = this.canvas.getContext("2d");
    if (!pen) return;
    for (const [kind, [top, height, colour]] of Object.entries(kinds)) {
      pen.fillStyle = colour;
      for (const mark of this.marks) {
        if (mark.kind === kind) pen.fillRect(Math.round(this.xOf(mark.tick)), top, 2, height);
      }
    }
  }
}
