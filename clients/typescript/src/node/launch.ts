// Starts a private server as a child process.

import { spawn, type ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { Client } from "../client.js";
import type { Connection } from "../connection.js";
import { checkedRecord } from "../encoder.js";
import { RepriseError, unexpected } from "../error.js";
import { defaultTimeoutMs, maxLogCharacters, maxStoppingMs } from "../limits.js";
import { openConnection } from "./connect.js";

export interface LaunchOptions {
  /** The server program. The default is reprise-server in $REPRISE_BIN_DIR, or else on the PATH. */
  program?: string;
  /**
   * The server's data folder, which is kept. The default is a temporary folder, which is removed
   * with its recordings when the client is closed.
   */
  dataDir?: string;
  /** More flags for the server, such as `["--rules", "game.so"]`. */
  args?: readonly string[];
  /** The same timeout as in the options of `connect`. */
  timeoutMs?: number;
}

class ServerProcess {
  readonly token = randomBytes(32).toString("hex");
  readonly #child: ChildProcess;
  /** Resolves to a description of how the process ended. */
  readonly #ended: Promise<string>;
  #log = "";

  constructor(private readonly program: string, args: readonly string[], readonly dataDir: string,
    private readonly temporary: boolean) {
    const child = this.#child = spawn(
      program, ["--listen", "127.0.0.1:0", "--data-dir", dataDir, ...args],
      { env: { ...process.env, REPRISE_TOKEN: this.token }, stdio: ["ignore", "pipe", "pipe"] });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#log = (this.#log + text).slice(-maxLogCharacters);
    });
    this.#ended = new Promise((settle) => {
      child.on("error", ({ message }) =>
        settle(`${message}; install Reprise, or name the server by the option "program"`));
      child.on("close", (status, signal) =>
        settle(`ended with ${status ?? signal}: ${this.#log.trim()}`));
    });
    if (child.pid === undefined) return;
    // The watchdog's input closes however this process ends, even if it is killed. It is detached
    // so that Ctrl-C does not reach it. Recordings in a temporary folder need not be finished.
    const cleanup = temporary ? 'kill -KILL "$0"; rm -rf -- "$1"' : 'kill "$0"';
    const watchdog = spawn(
      "/bin/sh", ["-c", `read -r line; ${cleanup}`, String(child.pid), dataDir],
      { stdio: ["pipe", "ignore", "ignore"], detached: true });
    watchdog.on("error", () => undefined);
    child.on("exit", () => watchdog.kill("SIGKILL"));
  }

  address(timeoutMs: number): Promise<string> {
    let timer: NodeJS.Timeout;
    return new Promise<string>((settle, reject) => {
      const fail = (reason: string) => reject(new RepriseError("io", this.program, reason));
      timer = setTimeout(fail, timeoutMs, `did not listen within ${timeoutMs} ms`);
      void this.#ended.then(fail);
      createInterface(this.#child.stdout!).on("line", (line) => {
        const address = /^listening on (\S+:\d+)$/.exec(line)?.[1];
        if (address) settle(address);
      });
    }).finally(() => clearTimeout(timer));
  }

  async stop(): Promise<void> {
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), maxStoppingMs);
    if (this.#child.pid !== undefined) this.#child.kill();
    await this.#ended;
    clearTimeout(timer);
    if (this.temporary) await rm(this.dataDir, { recursive: true, force: true });
  }
}

/** A client that owns a private server. Others can join it with `connect(address, {token})`. */
export class LaunchedClient extends Client {
  readonly token: string;
  readonly dataDir: string;
  readonly #server: ServerProcess;

  /** @internal */
  constructor(connection: Connection, server: ServerProcess) {
    super(connection);
    this.#server = server;
    ({ token: this.token, dataDir: this.dataDir } = server);
  }

  /** Returns the path at which the server writes the recording with this name. */
  recordingPath(name: string): string {
    return join(this.dataDir, `${name}.rpl`);
  }

  /** Closes the connection and stops the server, which finishes its recordings first. */
  override async close(): Promise<void> {
    await super.close();
    await this.#server.stop();
  }
}

/** Starts reprise-server on a free port of loopback, with a random token, and connects to it. */
export async function launch(options: LaunchOptions = {}): Promise<LaunchedClient> {
  // With a misspelt dataDir, the recordings would go to a temporary folder and be lost.
  checkedRecord(options, ["program", "dataDir", "args", "timeoutMs"]);
  const { args = [], timeoutMs, dataDir } = options;
  if (!Array.isArray(options.args ?? [])) throw unexpected("an array", args, "args");
  const folder = process.env.REPRISE_BIN_DIR;
  const program =
    options.program || (folder ? resolve(folder, "reprise-server") : "reprise-server");
  const server = new ServerProcess(program, args,
    resolve(dataDir ?? await mkdtemp(join(tmpdir(), "reprise-"))), dataDir === undefined);
  try {
    const address = await server.address(defaultTimeoutMs);
    return new LaunchedClient(
      await openConnection(address, { token: server.token, timeoutMs }), server);
  } catch (error) {
    await server.stop();
    throw error;
  }
}
