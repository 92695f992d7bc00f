// Headless Chromium, on a page with no bundler and no headers that would allow shared memory.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

import { chromium } from "playwright-core";

const clients = new URL("../..", import.meta.url);
const imports = {
  "@reprise/client": "/typescript/dist/index.js",
  "@reprise/client/wasm": "/typescript/dist/wasm/index.js",
  flatbuffers: "/node_modules/flatbuffers/mjs/flatbuffers.js",
};
const home = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`;

export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ??
      execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking"],
  });
}

/** Gives `work` a page that is served from that folder, by default clients/. */
export async function withPage(work, folder = clients, html = home) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const body = pathname === "/" ? html :
      await readFile(new URL(`.${pathname}`, folder)).catch(() => undefined);
    const type = pathname.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  const browser = await launchChromium();
  try {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return await work(page);
  } finally {
    await browser.close();
    server.close();
  }
}
