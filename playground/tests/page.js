// The page round the scenes: its first sight, its loading and its files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, PHONE_SIDEWAYS, built, faults, page, substitutes } from "./visitor.js";
import {
  choose,
  drag,
  drop,
  isInView,
  navigate,
  open,
  pickTool,
  picture,
  press,
  shows,
  text,
  visit,
} from "./visitor.js";

const sceneNames = () => page.$$eval("nav button", (tabs) => tabs.map((tab) => tab.textContent));

for (const [name, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE, sideways: PHONE_SIDEWAYS })) {
  test(`what Wendway is, the key and the tools are in view in every scene: ${name}`, async () => {
    await visit("Routes", viewport);
    await picture(`first-visit-${name}`);
    assert.match(await text("about"), /navigation library for games/);
    assert.match(await text("key"), /Route.*Start.*Goal.*Wall.*Water.*Mud.*Ground/);
    for (const scene of await sceneNames()) {
      await open(scene);
      for (const part of ["#about", "nav", "#tools", "#view", "#key", "#help"]) {
        assert.ok(await isInView(part), `${part}, in ${scene}`);
      }
      const { height } = await (await page.$("#view")).boundingBox();
      assert.ok(height > 160, `the level is ${height} pixels high, in ${scene}`);
    }
  });
}

test("a notice stands in for a library that is slow to load", async () => {
  let deliver;
  const delivered = new Promise((resolve) => (deliver = resolve));
  const requested = new Promise((resolve) => {
    substitutes.set("wendway.wasm", (name) => {
      resolve();
      return delivered.then(() => built(name));
    });
  });
  await navigate(PHONE);
  await requested;
  try {
    assert.match(await page.evaluate(() => document.body.innerText), /Loading the library/);
    assert.ok(await isInView("#notice"));
    await picture("loading");
  } finally {
    deliver();
  }
  await shows("report", /It takes/);
  assert.equal(await text("notice"), "");
});

for (const [fault, name, bytes] of [
  ["is missing", "wendway.wasm", null],
  ["is damaged", "wendway.wasm", "<html>"],
  ["is missing", "wendway.js", null],
  ["is missing", "header.json", null],
  ["is missing", "level.txt", null],
]) {
  test(`a notice says that the library did not load if ${name} ${fault}`, async () => {
    substitutes.set(name, () => bytes);
    await navigate(PHONE);
    await shows("notice", /^The library did not load/);
    assert.ok(await isInView("#notice"));
    await picture("failed");
    faults.length = 0;
  });
}

test("a letter and a picture are not maps, and a phone shows that", async () => {
  await visit("Routes", PHONE);
  const screenshot = await page.screenshot();
  const files = {
    "letter.txt": "Dear all,\nthe level is late.\n",
    "empty.txt": "",
    "picture.png": screenshot,
    "photo.png": Buffer.concat([screenshot, Buffer.alloc(3 << 20)]),
  };
  for (const [name, contents] of Object.entries(files)) {
    await choose(name, contents);
    await shows("notice", new RegExp(`^Not a map: ${name}`));
    assert.doesNotMatch(await text("notice"), /legend|UTF-8/);
    assert.ok(await isInView("#notice"));
  }
  await picture("not-a-map");
  assert.match(await text("level"), /^The yard/);
});

test("a map loads each time that it is chosen, and there is a way back to the yard", async () => {
  await visit();
  const yard = await text("level");
  await choose("room.map", "....\n....\n");
  await shows("level", /^room\.map: 8 floors$/);
  await pickTool("wall");
  await drag([100, 30]);
  await shows("level", /^room\.map: 7 floors$/);
  await choose("room.map", "....\n....\n");
  await shows("level", /^room\.map: 8 floors$/);
  await press("Back to the yard");
  assert.equal(await text("level"), yard);
});

test("a file's name and contents stay text, and a bad file changes nothing", async () => {
  await visit();
  await drop("<img src=x>.map", "\ufefftype octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.s.\r\n..@\r\n");
  await shows("level", /^<img src=x>\.map: 5 floors$/);
  await drop("bad.map", "type octile\n<b>bold</b>\n");
  await shows("notice", /bad\.map \(line 2.*<b>bold<\/b>/);
  await drop("walls.map", "##");
  await shows("notice", /no floor/);
  await drop("vast.map", "....\n".repeat(500_000));
  await shows("notice", /^vast\.map is too large/);
  assert.match(await text("level"), /5 floors/);
  assert.equal(await page.$("img, b"), null);
});

test("every scene runs on a level of one floor, and when that is walled up", async () => {
  await visit();
  await drop("speck.map", ".");
  await shows("level", /1 floor$/);
  for (const tool of ["play", "wall"]) {
    await open("Routes");
    await pickTool(tool);
    for (const scene of await sceneNames()) {
      await open(scene);
      await drag([160, 75]);
      assert.notEqual((await text("report")) + (await text("notice")), "", scene);
    }
  }
  assert.match(await text("level"), /0 floors/);
});
