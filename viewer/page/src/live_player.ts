import { connect, Mirror, RepriseError, type Client, type Output } from "@reprise/client";

import type { Layout } from "./layout";
import { firstWorld, LiveWorld } from "./live_world";
import { element, input, messageOf, onKey, reportFailure, setNotice } from "./page";
import type { Screen } from "./screen";
import type { LiveInfo } from "./session";

/** Updates do not report edited shapes and joints, so a changing world's layout is read again. */
const layoutLifeMs = 2000;
/** A snapshot stalls the world, so a large one is taken less often, at 1 MB each second. */
const snapshotBytesPerMs = 1000;
const quietNotices: Output.NoticeKind[] = ["clock_changed", "resumed", "loaded"];

/** Follows a server's world. Its owner can pause and step it. */
class LivePlayer {
  private readonly mirror = new Mirror();
  private layout?: Layout;
  private layoutTime = 0;
  private layoutCostMs = 0;
  private layoutTimer?: ReturnType<typeof setTimeout>;
  private layoutDue = true;
  private clock: Output.ClockMode = "by_request";
  private stale = false;
  private drawing = false;

  constructor(private readonly screen: Screen, private readonly world: LiveWorld,
    private readonly owner: boolean) {
    const setClock = async (mode: Output.ClockMode) =>
      this.noteInfo(await world.remote.setClock({ mode }));
    const running = () => this.clock === "real_time";
    element("play").addEventListener("click", () => {
      reportFailure(setClock(running() ? "paused" : "real_time"));
    });
    element("forward").addEventListener("click", () => {
      if (running()) reportFailure(setClock("paused"));
      reportFailure(world.step(1));
    });
    onKey(" ", () => element("play").click());
    onKey("ArrowRight", () => element("forward").click());
    input("contacts").addEventListener("change", () => this.drawSoon());
  }

  noteInfo(info: Output.WorldInfo): void {
    this.clock = info.clock;
    element("play").textContent = this.clock === "real_time" ? "Pause" : "Play";
    input("forward").disabled = !this.owner;
    // A world that is stepped by request belongs to the program that steps it.
    input("play").disabled = !this.owner || this.clock === "by_request";
  }

  onNotice({ kind, message, info }: Output.Notice): void {
    if (info) this.noteInfo(info);
    setNotice("server", quietNotices.includes(kind) ? "" : message);
  }

  onUpdate(update: Output.Update): void {
    const count = this.mirror.bodies.size;
    this.mirror.apply(update);
    this.expireLayout(
      update.complete || update.destroyed.length > 0 || this.mirror.bodies.size !== count);
    this.drawSoon();
  }

  private expireLayout(urgent: boolean): void {
    if (this.layoutTimer !== undefined && !urgent) return;
    clearTimeout(this.layoutTimer);
    const due = this.layoutTime + Math.max(this.layoutCostMs, urgent ? 0 : layoutLifeMs);
    this.layoutTimer = setTimeout(() => {
      this.layoutTimer = undefined;
      this.layoutDue = true;
      this.drawSoon();
    }, due - performance.now());
  }

  private drawSoon(): void {
    this.stale = true;
    if (!this.drawing) reportFailure(this.draw());
  }

  private async draw(): Promise<void> {
    this.drawing = true;
    try {
      while (this.stale) {
        await new Promise(requestAnimationFrame);
        this.stale = false;
        if (this.layoutDue || !this.layout) {
          this.layoutDue = false;
          const [layout, bytes] = await this.world.readLayout();
          this.layoutTime = performance.now();
          this.layoutCostMs = bytes / snapshotBytesPerMs;
          this.layout = layout;
        }
        const { bodies } = this.mirror;
        const [contacts, wheels, resized, game] = await Promise.all([
          input("contacts").checked ? this.world.readContacts(bodies.values()) : [],
          this.world.readWheels(this.layout, bodies),
          this.world.heightsChanged(),
          this.world.readGame(),
        ]);
        if (resized) this.expireLayout(true);
        this.screen.show([{
          ...this.mirror, layout: this.layout, contacts, wheels, game,
          commands: [], commandCount: 0, resimulated: false,
        }]);
      }
    } finally {
      this.drawing = false;
    }
  }
}

async function askForToken(reason: string): Promise<string> {
  setNotice("server", reason);
  element("login").hidden = false;
  input("token").focus();
  await new Promise<void>((resolve) => {
    element("login").onsubmit = (event) => {
      event.preventDefault();
      resolve();
    };
  });
  element("login").hidden = true;
  setNotice("server", "");
  return input("token").value.trim();
}

async function logIn(live: LiveInfo): Promise<Client> {
  for (let token = ""; ;) {
    try {
      return await connect(live.directUrl || `ws://${location.host}/live`, { token });
    } catch (error) {
      if (error instanceof RepriseError && error.code === "denied") {
        token = await askForToken(messageOf(error));
        continue;
      }
      const advice = live.directUrl && `; the server needs --allow-origin ${location.origin}`;
      throw new Error(`${live.server}: ${messageOf(error)}${advice}`, { cause: error });
    }
  }
}

export async function playLive(screen: Screen, live: LiveInfo): Promise<void> {
  for (const id of ["marks", "scrub", "back", "speed", "tick"]) element(id).hidden = true;
  const client = await logIn(live);
  const { role } = client.welcome;
  const name = live.world || client.welcome.world || await firstWorld(client);
  document.title = element("names").textContent = `${name} on ${live.server}, as ${role}`;
  const remote = client.world(name);
  const player = new LivePlayer(screen, new LiveWorld(remote), role === "owner");
  void client.ended.then(({ reason }) => setNotice("server", `${reason}; reload to connect again`));
  player.noteInfo(await remote.subscribe(player));
}
