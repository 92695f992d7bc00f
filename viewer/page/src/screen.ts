import { formatHash } from "@reprise/client";
import { Vector3, type Raycaster } from "three";

import { boundsOf, BodyRenderer } from "./body_renderer";
import { differingBodies, type Body, type Frame } from "./frame";
import { showGame } from "./game";
import { showBody, showCommandsAndEvents } from "./inspector";
import { ContactOverlay, JointOverlay } from "./overlays";
import { element, input, onKey } from "./page";
import { Viewport } from "./viewport";

const colours = {
  chosen: 0xfff06a,
  differs: 0xff4040,
  ghost: 0xffb454,
  disabled: 0x2c3038,
  static: 0x59626e,
  kinematic: 0x9a86c8,
  awake: 0xf0883e,
  asleep: 0x3d5fa8,
  dynamic: [0x6fa8dc, 0x76b7b2, 0xb0c4de, 0x8fbf8f, 0x5b8fc7, 0xc9c2a8, 0x84c3e0],
};

/** Shows a tick of one run, or of two over each other, and lets the user choose a body. */
export class Screen {
  private readonly viewport = new Viewport(element("stage"));
  private readonly drawings = [new BodyRenderer(false), new BodyRenderer(true)] as const;
  private readonly contacts = new ContactOverlay();
  private readonly joints = new JointOverlay();
  private frames: (Frame | null)[] = [];
  private differing = new Set<number>();
  private chosen?: number;
  private fitted = false;

  constructor() {
    this.viewport.scene.add(...this.drawings.map(({ group }) => group), this.contacts, this.joints);
    this.viewport.onClick = (ray) => this.choose(this.pick(ray));
    for (const id of ["contacts", "joints", "sensors", "sleep", "skins", "follow"]) {
      input(id).addEventListener("change", () => this.draw());
    }
    input("find").addEventListener("change", () => this.choose(this.find(input("find").value)));
    element("fit").addEventListener("click", () => this.fit(this.chosen));
    onKey("f", () => this.fit(this.chosen));
    onKey("Escape", () => this.choose(undefined));
  }

  /** A run that lacks the tick gives null. `alsoDiffering` differ in more than their motion. */
  show(frames: (Frame | null)[], alsoDiffering: number[] = []): void {
    this.frames = frames;
    if (frames.length > 1) {
      this.differing = differingBodies(frames[0] ?? null, frames[1] ?? null);
      for (const id of alsoDiffering) this.differing.add(id);
      const count = this.differing.size;
      element("differing").textContent =
        `${count} ${count === 1 ? "body differs" : "bodies differ"}: red in A, amber in B`;
    }
    if (this.fitted) this.draw();
    else this.fit();
  }

  choose(id: number | undefined): void {
    this.chosen = id;
    this.draw();
  }

  /** Looks at one body, or else at those that can move, with some of their surroundings. */
  private fit(id?: number): void {
    const frame = this.frames.find(Boolean);
    const all = [...frame?.bodies.values() ?? []];
    if (frame && all.length > 0) {
      const wanted = all.filter((body) => (id ? body.id === id : body.type !== "static"));
      const bounds = boundsOf(wanted.length > 0 ? wanted : all, frame.layout);
      const margin = (id ? 0.1 : 2) + bounds.getSize(new Vector3()).length() / (id ? 1 : 20);
      bounds.expandByScalar(margin);
      this.viewport.fit(id ? bounds : bounds.intersect(boundsOf(all, frame.layout)));
      this.fitted = true;
    }
    this.draw();
  }

  private pick(ray: Raycaster): number | undefined {
    const [solid, ghost] = this.drawings.map((drawing) => drawing.pick(ray));
    return (ghost && (!solid || ghost.distance < solid.distance) ? ghost : solid)?.id;
  }

  private find(text: string): number | undefined {
    const looks = this.frames.flatMap((frame) => [...frame?.layout.looks ?? []]);
    const wanted = text.trim().toLowerCase();
    if (!wanted) return undefined;
    const exact = looks.find(([id, { name }]) => [String(id), name.toLowerCase()].includes(wanted));
    return (exact ?? looks.find(([, { name }]) => name.toLowerCase().includes(wanted)))?.[0];
  }

  private colourOf(body: Body, frame: Frame | null, bySleep: boolean, shade: number): number {
    if (this.differing.has(body.id)) return colours.differs;
    if (body.id === this.chosen) return colours.chosen;
    if (frame?.layout.looks.get(body.id)?.enabled === false) return colours.disabled;
    if (body.type === "static") return colours.static;
    if (bySleep) return body.awake ? colours.awake : colours.asleep;
    if (body.type === "kinematic") return colours.kinematic;
    return colours.dynamic[shade % colours.dynamic.length] ?? 0;
  }

  private draw(): void {
    const [a = null, b = null] = this.frames;
    const followed = input("follow").checked && (a ?? b)?.bodies.get(this.chosen ?? 0);
    if (followed) this.viewport.lookAt(new Vector3(...followed.position));

    const { origin } = this.viewport;
    const [sensors, skins] = [input("sensors").checked, input("skins").checked];
    const bySleep = input("sleep").checked;
    // All of a figure's bones take the shade of its first.
    const clothed = new Map(a?.layout.skins.flatMap(({ bodies }) =>
      (skins ? bodies.map((id) => [id, bodies[0] ?? id] as const) : [])));
    this.drawings[0].show(a, origin, {
      sensors,
      skins,
      colourOf: (body) => this.colourOf(body, a, bySleep, clothed.get(body.id) ?? body.id),
    });
    this.drawings[1].show(this.differing.size > 0 ? b : null, origin, {
      sensors,
      skins,
      colourOf: (body) => (this.differing.has(body.id) ? colours.ghost : null),
    });
    this.contacts.show(input("contacts").checked ? a : null, origin);
    this.joints.show(input("joints").checked ? a : null, origin, new Set(clothed.keys()));
    this.viewport.paintSoon();

    showBody(this.chosen, this.frames);
    showGame(this.frames);
    showCommandsAndEvents(this.chosen, this.frames);
    const first = a ?? b;
    if (!first) return;
    const awake = [...first.bodies.values()].filter((body) => body.awake).length;
    const hashes = this.frames.map((frame) => (frame ? formatHash(frame.hash) : "none"));
    const revisions = this.frames.flatMap((frame) => (frame ? [frame.layout.revision] : []));
    element("status").textContent = `tick ${first.tick} · ${awake} of ${first.bodies.size} awake` +
      ` · revision ${[...new Set(revisions)].join(" / ")}` +
      ` · hash ${[...new Set(hashes)].join(" / ")}`;
  }
}
