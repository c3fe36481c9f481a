// What each scene shows, read from its words and from the canvas's pixels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, page } from "./visitor.js";
import { drag, frames, numbersIn, open, patchesOf, pickTool, picture, press, shows, text, visit } from "./visitor.js";

const BLUE = [47, 111, 208];
const ORANGE = [230, 138, 18];
const GREY = [123, 129, 144];
const TRAP_ON_GROUND = [230, 168, 157];

// Places in the yard.
const OPEN_GROUND = [100, 82];
const SEALED_ROOM = [142, 60];
const WEST_OF_THE_CAMP = [
  [20, 58],
  [54, 105],
];
const NORTH_TO_SOUTH = [
  [110, 0],
  [110, 150],
];
const DOORS_OF_THE_EAST_ROOM = [
  [187, 20],
  [187, 57],
  [260, 57],
];

const areaOf = async (colour) => (await patchesOf(colour)).reduce((sum, { area }) => sum + area, 0);
const distance = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

test("mud slows a route, a wall cuts it, and ground mends it", async () => {
  await visit();
  const [plain] = await numbersIn("report");
  await pickTool("mud");
  await drag(...NORTH_TO_SOUTH);
  const [muddy] = await numbersIn("report");
  assert.ok(muddy > plain + 4);
  await picture("routes");
  await pickTool("wall");
  await drag(...NORTH_TO_SOUTH);
  await shows("report", /no route/);
  await pickTool("ground");
  await drag(...NORTH_TO_SOUTH);
  await shows("report", /It takes/);
});

test("a horde of 20,000 moves, and stands without the techniques that lead it", async () => {
  await visit("Horde");
  await shows("report", /^1\d,\d{3} of 20,000/);
  await frames(200);
  await shows("cost", /\d ms a frame/);
  await picture("horde");
  for (const box of await page.$$("#controls input")) await box.click();
  await shows("report", /^0 of 20,000/);
});

for (const name of ["Direct chase", "Sidestep", "Field", "Traffic", "Crowd weight", "Uncrowd", "Right of way"]) {
  test(`the horde has a line on ${name}, and a scene where its agents arrive sooner with it`, async () => {
    await visit("Horde");
    const lineOn = (labels, name) =>
      labels.find((label) => label.textContent.trim() === name).parentElement.querySelector("small")?.textContent;
    const line = await page.$$eval("#controls label", lineOn, name);
    assert.match(line ?? "", /^[A-Z].{20,}\.$/);
    await page.locator(`::-p-aria(Show me: ${name})`).click();
    assert.ok((await text("help")).startsWith(`${name}: ${line}`));
    await shows("report", /^With it: (\d+) of \1 /);
    await picture(`technique-${name.toLowerCase().replaceAll(" ", "-")}`);
    await shows("report", /Without it: ((\d+) of \2 |.* 20\.0\ss)/);
    const [, , secondsWith, , , secondsWithout] = await numbersIn("report");
    assert.ok(secondsWithout > 1.25 * secondsWith, await text("report"));
  });
}

for (const [name, viewport] of Object.entries({ mouse: DESKTOP, finger: PHONE })) {
  test(`a box selects the units in it, and only those take an order: ${name}`, async () => {
    await visit("Orders", viewport);
    await frames(40);
    await drag(...WEST_OF_THE_CAMP);
    await shows("report", /^Selected/);
    const [selected, all, openOrders] = await numbersIn("report");
    assert.deepEqual([all, openOrders], [144, 0]);
    assert.ok(selected > 30 && selected < 110, `${selected} are selected`);
    const edge = WEST_OF_THE_CAMP[1][0];
    assert.ok((await patchesOf(BLUE)).every(({ x }) => x < edge + 1));
    assert.ok((await patchesOf(GREY)).filter(({ area }) => area > 0.6).every(({ x }) => x > edge - 1));
    await picture(`selection-${name}`);

    await drag([40, 40]);
    await shows("report", new RegExp(`done: ${selected} units arrived`));
    assert.ok((await patchesOf(BLUE)).every(({ z }) => z < 62));
    assert.ok((await patchesOf(GREY)).filter(({ area }) => area > 0.6).every(({ z }) => z > 58));
  });
}

test("with nobody selected, a click asks for a selection", async () => {
  await visit("Orders");
  await drag([200, 70], [220, 90]);
  await drag(OPEN_GROUND);
  await shows("report", /^Selected: 0 of 144\. Open orders: 0\.\nSelect some units first/);
  await press("Select all");
  await shows("report", /^Selected: 144/);
});

test("a block that crosses open ground ends in ranks and files", async () => {
  await visit("Orders");
  await drag(OPEN_GROUND);
  await shows("report", /: 0\.\nThe order is done: 144 units/);
  await frames(40);
  await picture("orders");
  const units = await patchesOf(BLUE);
  assert.equal(units.length, 144, "each unit stands clear of the others");
  // In a square lattice, every nearest neighbour lies one way or at a right angle to that, and equally far.
  const steps = units.map((unit) => {
    const [nearest] = units.filter((other) => other !== unit).sort((a, b) => distance(a, unit) - distance(b, unit));
    return { length: distance(nearest, unit), angle: Math.atan2(nearest.z - unit.z, nearest.x - unit.x) };
  });
  const mean = (of) => steps.reduce((sum, step) => sum + of(step), 0) / steps.length;
  const squareness = Math.hypot(
    mean(({ angle }) => Math.cos(4 * angle)),
    mean(({ angle }) => Math.sin(4 * angle)),
  );
  assert.ok(squareness > 0.9, `${squareness}, where a lattice has 1 and a heap about 0`);
  const lengths = steps.map(({ length }) => length);
  assert.ok(Math.min(...lengths) > 0.75 * Math.max(...lengths), `${Math.min(...lengths)} to ${Math.max(...lengths)}`);
});

test("an order into a sealed room fails, and says so", async () => {
  await visit("Orders");
  await drag(SEALED_ROOM);
  await shows("report", /Open orders: 0\.\nThe order failed: the place is cut off/);
  await picture("orders-failed");
});

test("an order that another replaces is no longer open, and a queued one is", async () => {
  await visit("Orders");
  await drag([280, 20]);
  await drag([280, 130]);
  assert.match(await text("report"), /Open orders: 1/);
  await page.click("#controls input");
  await drag(OPEN_GROUND);
  assert.match(await text("report"), /Open orders: 2/);
});

test("a pawn sees and moves among the others, and the game goes on when a wall is drawn on it", async () => {
  await visit("Pawns");
  await drag([120, 70]);
  await shows("report", /^Turn ([4-9]\d|\d{3,})\. It sees [1-9]\d+ cells, and [1-9]/);
  await picture("pawns");
  const [before] = await numbersIn("report");
  await pickTool("wall");
  await drag([90, 70], [130, 70]);
  const [after, , inRange] = await numbersIn("report");
  assert.ok(after > before);
  assert.ok(inRange > 1);
  assert.equal(await text("notice"), "");
});

test("a timer follows an edit", async () => {
  await visit("Timers");
  await shows("report", /began at/);
  await pickTool("wall");
  await drag([150, 35], [150, 90]);
  await shows("report", /changed it by [1-9]/);
  await picture("timers");
});

test("a timer's route is gone while its room is walled up", async () => {
  await visit("Timers");
  const route = await areaOf(ORANGE);
  await pickTool("wall");
  await drag(...DOORS_OF_THE_EAST_ROOM);
  await shows("report", /The way is cut/);
  const mark = await areaOf(ORANGE);
  assert.ok(mark < 15, `${mark} cells are orange, which is more than the package`);
  await pickTool("ground");
  await drag(...DOORS_OF_THE_EAST_ROOM);
  assert.ok((await areaOf(ORANGE)) > route / 2);
});

test("a new place is joined to the others", async () => {
  await visit("Desire paths");
  await shows("report", /^15 pairs/);
  await drag([200, 70]);
  await shows("report", /^21 pairs/);
  await picture("desire");
});

test("walkers cross, a trap takes some, and drawing keeps the trap and the counts", async () => {
  await visit("Walkers");
  await drag([37, 52]);
  await shows("report", /^[1-9]\d+ have crossed, and [1-9]/);
  await picture("walkers");
  const before = await numbersIn("report");
  await pickTool("wall");
  await drag([220, 100], [250, 100]);
  const after = await numbersIn("report");
  assert.ok(after[0] >= before[0] && after[1] >= before[1], `${before} became ${after}`);
  assert.ok((await areaOf(TRAP_ON_GROUND)) > 50);
});

test("no walker is left in a wall that is drawn over its road", async () => {
  await visit("Walkers");
  await shows("report", /^[1-9]\d* have crossed/);
  await pickTool("wall");
  const strokes = Array.from({ length: 20 }, (_, stroke) => [80 + 3 * stroke, stroke % 2 ? 150 : 0]);
  await drag(
    ...strokes.flatMap(([x, z]) => [
      [x, z],
      [x, 150 - z],
    ]),
  );
  const walkers = await patchesOf(BLUE);
  assert.ok(walkers.length > 0);
  assert.deepEqual(
    walkers.filter(({ x }) => x > 80 && x < 137),
    [],
  );
});

test("a convoy's route has about the wanted length, which drawing keeps", async () => {
  await visit("Convoys");
  await shows("report", /for 480 wanted/);
  const [length] = await numbersIn("report");
  assert.ok(Math.abs(length - 480) < 100);
  await picture("convoys");
  await page.select("#controls select", "1");
  await pickTool("wall");
  await drag([220, 100], [250, 100]);
  assert.match(await text("report"), /for 640 wanted/);
  await drag(...NORTH_TO_SOUTH);
  assert.match(await text("report"), /No road/);
  assert.equal(await areaOf(ORANGE), 0);
});

test("the count of floors follows what is drawn, in every scene that can be drawn in", async () => {
  await visit();
  const [floors] = await numbersIn("level");
  for (const scene of ["Routes", "Horde", "Orders", "Pawns", "Timers", "Desire paths", "Walkers", "Convoys"]) {
    await open(scene);
    await pickTool("wall");
    await drag(OPEN_GROUND);
    // The yard's brush is 4 cells wide.
    assert.deepEqual(await numbersIn("level"), [floors - 16], scene);
    await pickTool("ground");
    await drag(OPEN_GROUND);
    assert.deepEqual(await numbersIn("level"), [floors], scene);
  }
});
