// The page's loop, and what the visitor does.
//
// A scene is a function of the level and the controls. It gives `help`, `step(seconds)`, `draw(view)`, which returns a
// line of text, `click(place)` and `destroy()`. After the level is drawn on, it hears `edited()`, or is made again if it
// `needsRestart`.

import { Controls } from "./controls.js";
import { Level } from "./level.js";
import { Refusal, clock } from "./library.js";
import { convoys } from "./scenes/convoys.js";
import { desirePaths } from "./scenes/desire.js";
import { horde } from "./scenes/horde.js";
import { orders } from "./scenes/orders.js";
import { pawns } from "./scenes/pawns.js";
import { routes } from "./scenes/routes.js";
import { timers } from "./scenes/timers.js";
import { walkers } from "./scenes/walkers.js";
import { View } from "./view.js";

const SCENES = {
  Routes: routes,
  Horde: horde,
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
const tool = () => document.querySelector("input[name=tool]:checked").value;
const view = new View(element("view"));
let level, scene, sceneName, lastStroke, lastTime;
let frames = 0;

// The library's refusals are for the visitor to read. Anything else is a bug.
function attempt(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    element("problem").textContent = error.message;
  }
}

function endScene() {
  scene?.destroy();
  scene = null;
}

function startScene(name) {
  endScene();
  sceneName = name;
  for (const button of element("scenes").children) button.ariaPressed = button.textContent === name;
  element("problem").textContent = "";
  attempt(() => (scene = SCENES[name](level, new Controls(element("controls")))));
  element("help").textContent = scene?.help ?? "";
  element("report").textContent = "";
  // Setting a scene up is no part of its frames.
  [frames, clock.milliseconds] = [0, 0];
}

function startLevel(next, name) {
  endScene();
  level?.destroy();
  level = next;
  element("level").textContent = `${name}: ${level.floorCount.toLocaleString("en")} floors`;
  startScene(sceneName ?? "Routes");
}

async function openFile(file) {
  if (!file) return;
  const refuse = (error) => void (element("problem").textContent = `${file.name}: ${error.message}`);
  const next = await Level.fromFile(file).catch(refuse);
  if (next) startLevel(next, file.name);
}

// A quick pointer skips cells, and a wall should have no gaps.
function strokeTo(place) {
  const [from, steps] = [lastStroke, Math.ceil(Math.hypot(place.x - lastStroke.x, place.z - lastStroke.z)) || 1];
  for (let step = 1; step <= steps; step++) {
    const along = (axis) => from[axis] + ((place[axis] - from[axis]) * step) / steps;
    attempt(() => level.paint(tool(), { x: along("x"), z: along("z") }));
  }
  lastStroke = place;
}

function frame(time) {
  view.begin(level);
  if (scene) {
    attempt(() => {
      scene.step?.(Math.min((time - (lastTime ?? time)) / 1000, LONGEST_STEP));
      element("report").textContent = scene.draw(view);
    });
  }
  lastTime = time;
  if (++frames % FRAMES_A_READING === 0) {
    element("cost").textContent = `The library takes ${(clock.milliseconds / FRAMES_A_READING).toFixed(2)} ms a frame`;
    clock.milliseconds = 0;
  }
  requestAnimationFrame(frame);
}

const tabs = new Controls(element("scenes"));
for (const name of Object.keys(SCENES)) tabs.button(name, () => startScene(name));
startLevel(Level.magnified(await (await fetch("level.txt")).text(), 5), "The yard");

element("view").onpointerdown = (event) => {
  element("problem").textContent = "";
  if (tool() === "play") return attempt(() => scene?.click(level.floorNear(view.placeOf(event))));
  element("view").setPointerCapture(event.pointerId);
  strokeTo((lastStroke = view.placeOf(event)));
};
element("view").onpointermove = (event) => lastStroke && strokeTo(view.placeOf(event));
element("view").onlostpointercapture = () => {
  lastStroke = null;
  if (!scene || scene.needsRestart) startScene(sceneName);
  else scene.edited?.();
};
element("file").onchange = (event) => openFile(event.target.files[0]);
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
};
requestAnimationFrame(frame);
