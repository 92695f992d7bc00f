import { playLive } from "./live_player";
import { reportFailure } from "./page";
import { ReplayPlayer } from "./replay_player";
import { Screen } from "./screen";
import { getJson, type Session } from "./session";

async function main(): Promise<void> {
  const { runs, comparison, live } = await getJson<Session>("session");
  const screen = new Screen();
  await (live ? playLive(screen, live) : new ReplayPlayer(screen, runs, comparison).start());
}

reportFailure(main());
