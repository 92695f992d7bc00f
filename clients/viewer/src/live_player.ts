import {
  ClockMode, Connection, enumName, ErrorCode, Mirror, Notice, NoticeKind, Outcome, outcomeOf,
  RepriseError, Role, Update, type Reply, type WorldInfo,
} from "@reprise/client";

import type { Layout } from "./layout";
import { firstWorld, LiveWorld } from "./live_world";
import { element, input, messageOf, onKey, reportFailure, setNotice } from "./page";
import type { Screen } from "./screen";
import type { LiveInfo } from "./session";

/** Updates say nothing of edited shapes and joints, so a changing world's layout is read anew. */
const layoutLifeMs = 2000;
/** A snapshot holds the world still, so a large one is taken less often: 1 MB each second. */
const snapshotBytesPerMs = 1000;

/** Follows a server's world. Its owner can pause and step it. */
class LivePlayer {
  private readonly mirror = new Mirror();
  private layout?: Layout;
  private layoutTime = 0;
  private layoutCostMs = 0;
  private layoutTimer?: number;
  private layoutDue = true;
  private clock = ClockMode.ByRequest;
  private stale = false;
  private drawing = false;

  constructor(private readonly screen: Screen, private readonly world: LiveWorld,
    private readonly owner: boolean) {
    const setClock = async (mode: ClockMode) => this.noteInfo(await world.setClock(mode));
    const running = () => this.clock === ClockMode.RealTime;
    element("play").addEventListener("click", () => {
      reportFailure(setClock(running() ? ClockMode.Paused : ClockMode.RealTime));
    });
    element("forward").addEventListener("click", () => {
      if (running()) reportFailure(setClock(ClockMode.Paused));
      reportFailure(world.step(1));
    });
    onKey(" ", () => element("play").click());
    onKey("ArrowRight", () => element("forward").click());
    input("contacts").addEventListener("change", () => this.drawSoon());
  }

  noteInfo(info: WorldInfo): void {
    this.clock = info.clock();
    element("play").textContent = this.clock === ClockMode.RealTime ? "Pause" : "Play";
    input("forward").disabled = !this.owner;
    // A world that is stepped by request belongs to the program that steps it.
    input("play").disabled = !this.owner || this.clock === ClockMode.ByRequest;
  }

  receive(reply: Reply): void {
    if (reply.outcomeType() === Outcome.Notice) {
      const notice = outcomeOf(reply, Notice);
      const info = notice.info();
      if (info) this.noteInfo(info);
      const quiet = [NoticeKind.ClockChanged, NoticeKind.Resumed, NoticeKind.Loaded];
      setNotice("server", quiet.includes(notice.kind()) ? "" : notice.message() ?? "");
    } else if (reply.outcomeType() === Outcome.Update) {
      const update = outcomeOf(reply, Update);
      const count = this.mirror.bodies.size;
      this.mirror.apply(update);
      this.expireLayout(
        update.complete() || update.destroyedLength() > 0 || this.mirror.bodies.size !== count);
      this.drawSoon();
    }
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
        const contacts =
          input("contacts").checked ? await this.world.readContacts(bodies.values()) : [];
        this.screen.show([{
          ...this.mirror, layout: this.layout, contacts,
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

async function connect(live: LiveInfo): ReturnType<typeof Connection.open> {
  for (let token = ""; ;) {
    try {
      return await Connection.open(live.directUrl || `ws://${location.host}/live`, token);
    } catch (error) {
      if (error instanceof RepriseError && error.code === ErrorCode.Denied) {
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
  const [connection, welcome] = await connect(live);
  const name = live.world || welcome.world() || await firstWorld(connection);
  document.title = element("names").textContent =
    `${name} on ${live.server}, as ${enumName(Role, welcome.role())}`;
  const world = new LiveWorld(connection, name);
  const player = new LivePlayer(screen, world, welcome.role() === Role.Owner);
  connection.onPush = (reply) => player.receive(reply);
  connection.onEnd = (reason) => setNotice("server", `${reason.message}; reload to connect again`);
  player.noteInfo(await world.subscribe());
}
