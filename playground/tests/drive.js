// Uses the playground as a visitor would. Arguments: the built page's folder, and one for screenshots.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import puppeteer from "puppeteer-core";

const [site, pictures] = process.argv.slice(2);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const server = createServer(async (request, response) => {
  const file = await readFile(join(site, request.url)).catch(() => null);
  response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(request.url)] ?? "text/plain" }).end(file);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const origin = `http://127.0.0.1:${server.address().port}`;
// Chromium's own sandbox refuses to start as root.
const args = process.getuid() === 0 ? ["--no-sandbox"] : [];
const browser = await puppeteer.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });
let page, faults;

beforeEach(async () => {
  [page, faults] = [await browser.newPage(), []];
  page.on("console", (message) => ["error", "warn"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) => /^data:/.test(request.url()) || request.url().startsWith(origin) || faults.push(request.url()),
  );
  await page.setViewport({ width: 1280, height: 560 });
  await page.goto(`${origin}/index.html`);
  await shows("report", /It takes/);
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(faults, []);
});
after(async () => {
  await browser.close();
  server.close();
});

const text = (id) => page.$eval(`#${id}`, (element) => element.textContent);
const press = (label) => page.locator(`::-p-text(${label})`).click();
const open = (scene) => page.locator(`nav ::-p-text(${scene})`).click();
const picture = (name) => page.screenshot({ path: join(pictures, `${name}.png`) });
const firstNumber = async () => parseFloat((await text("report")).match(/[\d.]+/)[0]);

async function shows(id, pattern) {
  const matches = (id, source) => new RegExp(source).test(document.getElementById(id).textContent);
  await page.waitForFunction(matches, {}, id, pattern.source).catch(async () => {
    assert.fail(`${id} is "${await text(id)}", not ${pattern}. ${await text("problem")} ${faults}`);
  });
}

async function frames(count) {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

// Drags through cells of the yard, which is 320 wide.
async function drag(...cells) {
  const { x, y, width } = await (await page.$("#view")).boundingBox();
  const move = ([across, down]) => page.mouse.move(x + (across * width) / 320, y + (down * width) / 320);
  await move(cells[0]);
  await page.mouse.down();
  for (const cell of cells.slice(1)) await move(cell);
  await page.mouse.up();
  await frames(2);
}

function drop(name, contents) {
  const dropIt = (name, contents) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([contents], name));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  };
  return page.evaluate(dropIt, name, contents);
}

test("mud slows a route, a wall cuts it, and ground mends it", async () => {
  const [plain, across] = [
    await firstNumber(),
    [
      [110, 0],
      [110, 150],
    ],
  ];
  await press("Draws mud");
  await drag(...across);
  assert.ok((await firstNumber()) > plain + 4);
  await picture("routes");
  await press("Draws walls");
  await drag(...across);
  await shows("report", /no route/);
  await press("Draws plain ground");
  await drag(...across);
  await shows("report", /It takes/);
});

test("a horde of 20,000 moves, and stands without the techniques that lead it", async () => {
  await open("Horde");
  await shows("report", /^1\d,\d{3} of 20,000/);
  await frames(200);
  await shows("cost", /\d ms a frame/);
  await picture("horde");
  for (const box of await page.$$("#controls input")) await box.click();
  await shows("report", /^0 of 20,000/);
});

test("an army carries out an order", async () => {
  await open("Orders");
  await drag([120, 70]);
  await shows("report", /over: 1\. Open: 0/);
  await picture("orders");
});

test("a pawn sees and moves among the others", async () => {
  await open("Pawns");
  await drag([120, 70]);
  await shows("report", /^Turn [4-9]\d\. It sees [1-9]\d+ cells, and [1-9]/);
  await picture("pawns");
});

test("a timer follows an edit", async () => {
  await open("Timers");
  await shows("report", /began at/);
  await press("Draws walls");
  await drag([150, 35], [150, 90]);
  await shows("report", /changed it by [1-9]/);
  await picture("timers");
});

test("a new place is joined to the others", async () => {
  await open("Desire paths");
  await shows("report", /^15 pairs/);
  await drag([200, 70]);
  await shows("report", /^21 pairs/);
  await picture("desire");
});

test("walkers cross, and a trap takes some", async () => {
  await open("Walkers");
  await drag([37, 52]);
  await shows("report", /^[1-9]\d* have crossed, and [1-9]/);
  await picture("walkers");
});

test("a convoy's route has about the wanted length", async () => {
  await open("Convoys");
  await shows("report", /for 480 wanted/);
  assert.ok(Math.abs((await firstNumber()) - 480) < 100);
  await picture("convoys");
});

test("a file's name and contents stay text, and a bad file changes nothing", async () => {
  await drop("<img src=x>.map", "\ufefftype octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.s.\r\n..@\r\n");
  await shows("level", /^<img src=x>\.map: 5 floors$/);
  await drop("bad.map", "type octile\n<b>bold</b>\n");
  await shows("problem", /^bad\.map: line 2.*<b>bold<\/b>/);
  await drop("walls.map", "##");
  await shows("problem", /no floor/);
  assert.match(await text("level"), /5 floors/);
  assert.equal(await page.$("aside img, aside b"), null);
});

test("every scene runs on a level of one floor, and when that is walled up", async () => {
  await drop("speck.map", ".");
  await shows("level", /1 floors/);
  for (const tool of ["Plays", "Draws walls"]) {
    await press(tool);
    for (const tab of await page.$$("nav button")) {
      await tab.click();
      await drag([20, 20]);
      assert.notEqual((await text("report")) + (await text("problem")), "");
    }
  }
});
