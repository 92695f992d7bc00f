// Opens the viewer's page in headless Chromium, and works it as a user would.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before } from "node:test";

import { launchChromium } from "../../../clients/typescript/test/browser.js";

let browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser.close());

/** The test fails if the page throws, or asks anything of another origin. */
export async function open(t, url) {
  const page = await browser.newPage({ viewport: { width: 760, height: 440 } });
  page.setDefaultTimeout(Number(process.env.REPRISE_PAGE_TIMEOUT_MS ?? 90_000));
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    const shots = process.env.REPRISE_SCREENSHOTS;
    if (shots) await page.screenshot({ path: join(shots, `${t.name.replace(/\W+/g, "-")}.png`) });
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export const text = (page, id) => page.locator(`#${id}`).textContent();
export const shownTick = async (page) => Number(/^tick (\d+)/.exec(await text(page, "status"))[1]);
export const reach = (page, tick) =>
  page.locator("#status", { hasText: `tick ${tick} ·` }).waitFor();
export const painted = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  });

export async function scrub(page, tick) {
  await page.locator("#scrub").fill(String(tick));
  await reach(page, tick);
}

export async function find(page, words) {
  await page.locator("#find").fill(words);
  await page.locator("#find").press("Enter");
}

export async function countPixels(page, wanted, id = "stage") {
  await painted(page);
  return page.evaluate(`(() => {
    const source = document.getElementById("${id}");
    const pen = new OffscreenCanvas(source.width, source.height).getContext("2d");
    pen.drawImage(source, 0, 0);
    const { data } = pen.getImageData(0, 0, source.width, source.height);
    const wanted = ${wanted};
    let count = 0;
    for (let i = 0; i < data.length; i += 4) count += wanted(data[i], data[i + 1], data[i + 2]);
    return count;
  })()`);
}

export async function waitForPixels(page, wanted, id) {
  for (let picture = 0; picture < 1000; ++picture) {
    const count = await countPixels(page, wanted, id);
    if (count > 0) return count;
  }
  throw new Error(`no pixel is ${wanted}`);
}
