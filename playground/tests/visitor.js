// Serves the page, gives each test a tab of Chromium, and does there what a visitor can do.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, afterEach, beforeEach } from "node:test";
import puppeteer from "puppeteer-core";

export const DESKTOP = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 720, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const PHONE_SIDEWAYS = { ...PHONE, width: 720, height: 340 };
const YARD = { width: 320, depth: 150 };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

export let page;
// What the browser has complained of. A test that expects complaints empties it.
export let faults;
// For some of the page's files, a function that gives the bytes in place of the server, or null for an error.
export const substitutes = new Map();

const [site, pictures] = process.argv.slice(2);
export const built = (name) => readFile(join(site, name)).catch(() => null);
const server = createServer(async (request, response) => {
  const name = request.url.slice(1);
  const file = await (substitutes.get(name) ?? built)(name);
  const headers = { "Content-Type": TYPES[extname(name)] ?? "text/plain", "Cache-Control": "no-store" };
  response.writeHead(file ? 200 : 404, headers).end(file);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const origin = `http://127.0.0.1:${server.address().port}`;
const documents = await mkdtemp(join(tmpdir(), "wendway-"));
// Chromium's own sandbox refuses to start as root.
const args = process.getuid() === 0 ? ["--no-sandbox"] : [];
const browser = await puppeteer.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });

// To the page, every frame takes a twentieth of a second, so a scene plays alike on a fast machine and on a slow one.
function steadyTheClock() {
  const request = window.requestAnimationFrame;
  let [lastTime, frames] = [null, 0];
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (time !== lastTime) frames++;
      lastTime = time;
      callback(frames * 50);
    });
}

beforeEach(async () => {
  page = await browser.newPage();
  faults = [];
  substitutes.clear();
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => ["error", "warn"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (!request.url().startsWith("data:") && !request.url().startsWith(origin)) faults.push(request.url());
  });
  await page.evaluateOnNewDocument(steadyTheClock);
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(faults, []);
});
after(async () => {
  await browser.close();
  server.close();
  await rm(documents, { recursive: true });
});

export async function navigate(viewport = DESKTOP) {
  await page.setViewport(viewport);
  await page.goto(`${origin}/index.html`, { waitUntil: [] });
}

// Loads the page, and goes to a scene.
export async function visit(scene = "Routes", viewport = DESKTOP) {
  await navigate(viewport);
  await shows("report", /It takes/);
  await open(scene);
}

export const text = (id) => page.$eval(`#${id}`, (element) => element.textContent);
export const numbersIn = async (id) =>
  (await text(id))
    .replaceAll(",", "")
    .match(/\d+(\.\d+)?/g)
    .map(Number);
export const press = (label) => page.locator(`aside button::-p-text(${label})`).click();
export const pickTool = (tool) => page.locator(`label:has([value=${tool}])`).click();
export const picture = (name) => page.screenshot({ path: join(pictures, `${name}.png`) });

export async function open(scene) {
  await page.locator(`nav ::-p-text(${scene})`).click();
  await frames(2);
}

export async function shows(id, pattern) {
  const matches = (id, source) => new RegExp(source).test(document.getElementById(id)?.textContent);
  await page.waitForFunction(matches, {}, id, pattern.source).catch(async () => {
    assert.fail(`${id} is "${await text(id)}", not ${pattern}. ${await text("notice")} ${faults}`);
  });
}

export function frames(count) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

// Whether all of an element can be seen without scrolling.
export async function isInView(selector) {
  const element = await page.$(selector);
  return (await element.isVisible()) && element.isIntersectingViewport({ threshold: 0.99 });
}

// Where the yard lies on the canvas, in CSS pixels.
async function yardOnCanvas() {
  const canvas = await (await page.$("#view")).boundingBox();
  const scale = Math.min(canvas.width / YARD.width, canvas.height / YARD.depth);
  return { canvas, scale };
}

// Drags through cells of the yard, with a finger if the screen takes one. With one cell, it is a click.
export async function drag(first, ...rest) {
  const { canvas, scale } = await yardOnCanvas();
  const pixel = ([across, down]) => [canvas.x + across * scale, canvas.y + down * scale];
  if (page.viewport().hasTouch) {
    const finger = await page.touchscreen.touchStart(...pixel(first));
    for (const cell of rest) await finger.move(...pixel(cell));
    await finger.end();
  } else {
    await page.mouse.move(...pixel(first));
    await page.mouse.down();
    for (const cell of rest) await page.mouse.move(...pixel(cell));
    await page.mouse.up();
  }
  await frames(2);
}

// Each patch of one colour on the canvas, with its middle and its area in cells of the yard.
export async function patchesOf(colour) {
  const { scale } = await yardOnCanvas();
  const patches = await page.$eval("#view", findPatches, colour);
  return patches.map(({ x, y, area }) => ({ x: x / scale, z: y / scale, area: area / scale ** 2 }));
}

// It runs in the page.
function findPatches(canvas, colour) {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  const unseen = new Set();
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (colour.every((part, channel) => Math.abs(data[4 * pixel + channel] - part) < 12)) unseen.add(pixel);
  }
  const patches = [];
  for (const first of unseen) {
    const patch = [first];
    unseen.delete(first);
    for (const pixel of patch) {
      patch.push(...[pixel - 1, pixel + 1, pixel - width, pixel + width].filter((next) => unseen.delete(next)));
    }
    const mean = (of) => (patch.reduce((sum, pixel) => sum + of(pixel), 0) / patch.length + 0.5) / devicePixelRatio;
    const [x, y] = [mean((pixel) => pixel % width), mean((pixel) => Math.floor(pixel / width))];
    patches.push({ x, y, area: patch.length / devicePixelRatio ** 2 });
  }
  return patches;
}

// Picks a file in the browser's dialog.
export async function choose(name, contents) {
  await writeFile(join(documents, name), contents);
  const [dialog] = await Promise.all([page.waitForFileChooser(), press("Open a map")]);
  await dialog.accept([join(documents, name)]);
}

export function drop(name, contents) {
  const dropIt = (name, contents) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([contents], name));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  };
  return page.evaluate(dropIt, name, contents);
}
