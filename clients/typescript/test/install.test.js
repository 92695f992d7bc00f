// The package as its users get it, outside the checkout.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { version } from "@reprise/client";
import { loadCore } from "@reprise/client/wasm";

import { withPage } from "./browser.js";
import { bin, drop, folder, root, run, stateAt } from "./programs.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const manual = read("docs/guides/typescript.md");
const examples = [...manual.matchAll(/^```js\n(.*?)^```\n```text\n(.*?)^```$/gms)];

/** A user's: the programs are on the PATH, and nothing else is known of the checkout. */
const env = Object.fromEntries(Object.entries(process.env)
  .filter(([name]) => !/^(REPRISE_|NODE_TEST_|npm_(package|lifecycle|config_local))/.test(name)));
env.PATH = bin + delimiter + env.PATH;

function install(name, source) {
  const cwd = join(folder, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source], { cwd, env });
  const node = (program) => {
    writeFileSync(join(cwd, "program.js"), program);
    return run(process.execPath, ["program.js"], { cwd, env });
  };
  return { cwd, node };
}

/** Steps over a socket, records and verifies; then the core must give the same hash. */
function assertMainJob({ node }, coreSource) {
  const printed = node(`
    import { execFileSync } from "node:child_process";
    import { formatHash, launch } from "@reprise/client";
    import { loadCore } from "@reprise/client/wasm";

    const scene = ${JSON.stringify(drop)};
    const client = await launch();
    const world = await client.createWorld("drop", { scene, recording: "drop" });
    const { hash } = await world.step(90);
    await world.stopRecording();
    execFileSync("reprise", ["verify", client.recordingPath("drop")]);
    await client.close();
    const local = (await loadCore(${JSON.stringify(coreSource)})).createWorld(scene);
    local.step(90);
    console.log(formatHash(hash), formatHash(local.hash()));`);
  const { hash } = stateAt(drop, 90);
  assert.equal(printed, `${hash} ${hash}\n`);
}

test("both manifests, the core and the project have one version", async () => {
  const project = /^project\(reprise VERSION (\S+)/m.exec(read("CMakeLists.txt"))[1];
  assert.deepEqual([version, (await loadCore()).version], [project, project]);
  const own = JSON.parse(read("clients/typescript/package.json"));
  const top = JSON.parse(read("package.json").replaceAll("./clients/typescript/", "./"));
  for (const key of Object.keys(own).filter((name) => !/^(type|files|scripts)$/.test(name))) {
    assert.deepEqual(top[key], own[key], key);
  }
  assert.equal(top.devDependencies.typescript,
    JSON.parse(read("clients/package.json")).devDependencies.typescript);
});

test("a copy from the tarball", async (t) => {
  // Packing would only build the same again.
  run("npm", ["pack", "--ignore-scripts", "--pack-destination", folder],
    { cwd: join(root, "clients/typescript"), env });
  const copy = install("packed", join(folder, `reprise-client-${version}.tgz`));

  await t.test("does the main job", () => assertMainJob(copy));

  await t.test("runs the manual's programs and its page", async () => {
    assert.equal(examples.length, manual.split("```js\n").length - 1);
    const block = (language) => new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms");
    const section = manual.slice(manual.indexOf("## Rules from C or C++"));
    for (const [language, name] of [["c", "game.c"], ["cmake", "CMakeLists.txt"]]) {
      writeFileSync(join(copy.cwd, name), block(language).exec(section)[1]);
    }
    run("bash", ["-euc", block("bash").exec(section)[1]],
      { cwd: copy.cwd, env: { ...env, REPRISE_SOURCE_DIR: root } });
    for (const [, program, printed] of examples) assert.equal(copy.node(program), printed);
    const title = await withPage(async (page) => {
      await page.waitForFunction(() => document.title);
      return page.title();
    }, pathToFileURL(`${copy.cwd}/`), /^```html\n(.*?)^```/ms.exec(manual)[1]);
    assert.equal(title, "tick 30, same hash: true");
  });

  await t.test("has types that take what is right and refuse what is wrong", () => {
    writeFileSync(join(copy.cwd, "typed.ts"), `
      import { launch, type Input } from "@reprise/client";
      import { loadCore } from "@reprise/client/wasm";

      const world = await (await launch()).createWorld("w");
      const command: Input.Command = { walk_to: { figure: 1, target: [0, 0, 1] } };
      export const hash: bigint = (await world.apply(command)).hash;
      export const ids: Float64Array = (await loadCore()).createWorld().bodies().ids;
      // @ts-expect-error
      await world.apply({ walk_to: { target: [0, 0] } });
      // @ts-expect-error
      (await world.call("rewind", { tick: 1 })).bodies;`);
    // Node's types would bring URL and AbortSignal too, but take seconds to check.
    writeFileSync(join(copy.cwd, "host.d.ts"), "interface URL {} interface AbortSignal {}");
    run(join(root, "clients/node_modules/.bin/tsc"), ["--noEmit", "--strict", "--lib", "es2022",
      "--skipDefaultLibCheck", "--target", "es2022", "--module", "nodenext", "typed.ts",
      "host.d.ts"], { cwd: copy.cwd });
  });
});

test("a copy from a git URL does the main job, with a core from elsewhere", () => {
  // Of the files as they are, committed or not.
  const repository = join(folder, "reprise.git");
  const git = (...args) => run("git", ["--git-dir", repository, "--work-tree", root,
    "-c", "user.name=test", "-c", "user.email=test@localhost", ...args], { cwd: root });
  run("git", ["init", "--bare", repository]);
  git("add", "--all");
  git("commit", "--no-verify", "--no-gpg-sign", "--message", "Test");
  const copy = install("cloned", `git+${pathToFileURL(repository)}`);
  assertMainJob(copy, join(root, "clients/typescript/dist/reprise.wasm"));
  assert.match(copy.node(`
    import { loadCore } from "@reprise/client/wasm";
    await loadCore().catch((error) => console.log(error.message));`), /from git has no core/);
});
