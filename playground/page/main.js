// The page's loop, and what the visitor does.
//
// A scene is a function of the level, the controls and `{ open, subject }`. `open(name, subject)` goes to another scene.
// It gives:
//
//   help, key        what to do, and the colour of each thing that it draws
//   draw(view)       which returns a line of text
//   click(place)
//   destroy()
//
// and, if it needs them:
//
//   step(seconds)
//   select(a, b)     hears of a box that was dragged between two corners
//   edited()         hears that the level was drawn on, before its next step
//   strokeEnded()    hears of that only once the pointer is lifted, for slow work
//   level            its own, which is shown in place of the visitor's and cannot be drawn on

import { Controls } from "./controls.js";
import { download } from "./download.js";
import { Level } from "./level.js";
import { Refusal, clock } from "./library.js";
import { readMap } from "./maps.js";
import { clearNotice, notify } from "./notice.js";
import { Pointer } from "./pointer.js";
import { convoys } from "./scenes/convoys.js";
import { desirePaths } from "./scenes/desire.js";
import { horde } from "./scenes/horde.js";
import { orders } from "./scenes/orders.js";
import { pawns } from "./scenes/pawns.js";
import { routes } from "./scenes/routes.js";
import { techniques } from "./scenes/techniques.js";
import { timers } from "./scenes/timers.js";
import { walkers } from "./scenes/walkers.js";
import { BLUE, View } from "./view.js";
import { counted } from "./words.js";

const SCENES = {
  Routes: routes,
  Horde: horde,
  Techniques: techniques,
  Orders: orders,
  Pawns: pawns,
  Timers: timers,
  "Desire paths": desirePaths,
  Walkers: walkers,
  Convoys: convoys,
};
const LONGEST_STEP = 1 / 20;
const FRAMES_A_READING = 20;

const element = (id) => document.getElementById(id);
const yard = await (await download("level.txt")).text();
const view = new View(element("view"));
const pointer = new Pointer(element("view"), view, { onMove: paint, onRelease: release });
let level, scene, lastTime;
let sceneName = "Routes";
let isEdited = false;
let frames = 0;

const shownLevel = () => scene?.level ?? level;
const tool = () => (scene?.level ? "play" : document.querySelector("input[name=tool]:checked").value);

// The library's refusals are for the visitor to read. Anything else is a bug.
function attempt(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(error.message);
  }
}

function showKey() {
  const surfaces = shownLevel().key;
  const entries = Object.entries({ ...scene?.key, ...surfaces }).map(([meaning, colour]) => {
    const swatch = document.createElement("span");
    // A colour that lets the ground through looks here as it does there.
    swatch.style.background = `linear-gradient(${colour}, ${colour}), ${surfaces.Ground}`;
    const entry = document.createElement("li");
    entry.append(swatch, meaning);
    return entry;
  });
  element("key").replaceChildren(...entries);
}

function showFloorCount() {
  element("level").textContent = `${level.name}: ${counted(level.floorCount, "floor")}`;
}

function endScene() {
  scene?.destroy();
  scene = null;
}

function startScene(name, subject) {
  endScene();
  sceneName = name;
  for (const button of element("scenes").children) button.ariaPressed = button.textContent === name;
  clearNotice();
  attempt(() => (scene = SCENES[name](level, new Controls(element("controls")), { open: startScene, subject })));
  element("help").textContent = scene?.help ?? "";
  element("report").textContent = "";
  element("tools").disabled = Boolean(scene?.level);
  document.querySelector("aside").scrollTop = 0;
  showKey();
  // Setting a scene up is no part of its frames.
  frames = 0;
  clock.milliseconds = 0;
}

function startLevel(next) {
  const name = scene?.level ? "Routes" : sceneName;
  endScene();
  level?.destroy();
  level = next;
  showFloorCount();
  startScene(name);
}

function startYard() {
  startLevel(Level.magnified("The yard", yard, 5));
}

function openFile(file) {
  if (file) readMap(file).then(startLevel, (error) => notify(error.message));
}

function paint(from, to) {
  clearNotice();
  if (tool() === "play") return;
  attempt(() => level.stroke(tool(), from, to));
  isEdited = true;
  showFloorCount();
}

function release({ start, end, isDrag }) {
  // A scene that the level had no room for may fit now.
  if (!scene) return startScene(sceneName);
  attempt(() => {
    if (tool() !== "play") scene.strokeEnded?.();
    else if (isDrag && scene.select) scene.select(start, end);
    else scene.click(shownLevel().floorNear(end));
  });
}

function play(seconds) {
  if (isEdited) {
    isEdited = false;
    scene.edited?.();
  }
  scene.step?.(seconds);
  element("report").textContent = scene.draw(view);
  const { gesture } = pointer;
  if (gesture?.isDrag && scene.select && tool() === "play") view.box(gesture.start, gesture.end, BLUE);
}

function frame(time) {
  view.begin(shownLevel());
  if (scene) attempt(() => play(Math.min((time - (lastTime ?? time)) / 1000, LONGEST_STEP)));
  lastTime = time;
  if (++frames % FRAMES_A_READING === 0) {
    element("cost").textContent = `The library takes ${(clock.milliseconds / FRAMES_A_READING).toFixed(2)} ms a frame`;
    clock.milliseconds = 0;
  }
  requestAnimationFrame(frame);
}

const tabs = new Controls(element("scenes"));
for (const name of Object.keys(SCENES)) tabs.button(name, () => startScene(name));
startYard();

element("yard").onclick = startYard;
element("choose").onclick = () => element("file").click();
element("file").onchange = ({ target }) => {
  openFile(target.files[0]);
  // Or choosing the same file again would be no change.
  target.value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
};
window.onerror = (message) => notify(`The page has met a fault. Reload it to start again. ${message}`);
requestAnimationFrame(frame);
