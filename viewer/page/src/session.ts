// What `reprise view` was asked to show, and how the page asks it for more.

export interface RunInfo {
  name: string;
  /** Why the run ends early, or nothing. */
  notice: string;
  firstTick: number;
  lastTick: number;
  tickRate: number;
  markers: [tick: number, name: string][];
}

export interface Comparison {
  lines: string[];
  /** Where the runs first differ, and in which bodies. */
  tick: number | null;
  bodies: number[];
}

export interface LiveInfo {
  server: string;
  /** The world's name, or empty for the server's first world. */
  world: string;
  /** The URL to connect to. It is empty if `reprise view` relays the connection. */
  directUrl: string;
}

export interface Session {
  runs: RunInfo[];
  comparison: Comparison | null;
  live: LiveInfo | null;
}

type Parameters = Record<string, number | bigint>;

async function get(path: string, parameters: Parameters): Promise<Response> {
  const query = Object.entries(parameters).map(([key, value]) => `${key}=${value}`).join("&");
  const response = await fetch(`${path}?${query}`).catch(() => {
    throw new Error("`reprise view` has stopped");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function getJson<Answer>(path: string, parameters: Parameters = {}): Promise<Answer> {
  return await (await get(path, parameters)).json() as Answer;
}

export async function getBytes(path: string, parameters: Parameters): Promise<Uint8Array> {
  return new Uint8Array(await (await get(path, parameters)).arrayBuffer());
}
