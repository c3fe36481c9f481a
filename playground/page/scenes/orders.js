import { ww } from "../library.js";
import { BLUE, GREY, RED } from "../view.js";
import { counted } from "../words.js";

const MOST_UNITS = 144;
const RADIUS = 0.5;
// Wide enough for the gaps between ranks to show when the whole yard is in view.
const SPACING = 2.6;
const FORMATIONS = {
  Block: ww.FORMATION_BLOCK,
  Heap: ww.FORMATION_HEAP,
  Line: ww.FORMATION_LINE,
  "As they stand": ww.FORMATION_AS_THEY_STAND,
};

const isBetween = (value, a, b) => Math.min(a, b) <= value && value <= Math.max(a, b);

// The orders that some unit has yet to finish, and what came of the last one to end.
class Ledger {
  #orders = new Map();
  news = "";

  // An order has failed as soon as one unit has. The rest of a crowd may press on for a long while.
  get open() {
    return [...this.#orders.values()].filter(({ failed }) => failed === 0);
  }

  add(order, place, units) {
    this.#orders.set(order, { place, pending: new Set(units), arrived: 0, failed: 0 });
    this.news = "";
  }

  // A unit that drops an order gives no event for it.
  withdraw(units) {
    for (const [order, { pending }] of this.#orders) {
      units.forEach((unit) => pending.delete(unit));
      if (pending.size === 0) this.#orders.delete(order);
    }
  }

  hear({ kind, order, agent }) {
    const hasFailed = kind === ww.SWARM_EVENT_ORDER_FAILED;
    if (!hasFailed && kind !== ww.SWARM_EVENT_ORDER_DONE) return;
    const entry = this.#orders.get(order);
    if (!entry?.pending.delete(agent)) return;
    if (hasFailed) entry.failed++;
    else entry.arrived++;
    if (hasFailed && entry.failed === 1) this.news = "The order failed: the place is cut off.";
    if (entry.pending.size > 0) return;
    this.#orders.delete(order);
    if (entry.failed === 0) this.news = `The order is done: ${counted(entry.arrived, "unit")} arrived.`;
  }
}

export function orders(level, controls) {
  const count = Math.min(MOST_UNITS, Math.ceil(level.floorCount / 20));
  const camp = { kind: ww.SCATTER_WITHIN, position: level.near(0.17, 0.54), radius: 1.5 * Math.sqrt(count) };
  const places = [...ww.grid_random_points(level.grid, camp, count, null)];
  const swarm = ww.swarm_create(level.grid, null);
  const group = ww.swarm_add_group(swarm, null, null);
  const army = [...ww.swarm_add_agents(swarm, group, places, { radius: RADIUS, speed: 16 })];
  const ledger = new Ledger();
  let selected = new Set(army);

  const formation = controls.menu("Formation", Object.keys(FORMATIONS));
  const isQueued = controls.checkbox("After their other orders", false);
  controls.button("Select all", () => (selected = new Set(army)));
  return {
    help: "Drag a box to select units, and click to send them there in formation.",
    key: { "Selected unit": BLUE, "Other unit": GREY, Order: RED },
    select(a, b) {
      const isInside = ({ position }) => isBetween(position.x, a.x, b.x) && isBetween(position.z, a.z, b.z);
      selected = new Set([...ww.swarm_list_agents(swarm)].filter(isInside).map(({ id }) => id));
    },
    click(place) {
      const units = [...selected];
      if (units.length === 0) {
        ledger.news = "Select some units first.";
        return;
      }
      const order = ww.swarm_order_move(swarm, units, place, {
        formation: Object.values(FORMATIONS)[formation.value],
        spacing: SPACING,
        is_queued: isQueued.checked,
      });
      if (!isQueued.checked) ledger.withdraw(units);
      ledger.add(order, place, units);
    },
    step(seconds) {
      ww.swarm_step(swarm, seconds);
      for (const event of ww.swarm_poll_events(swarm)) ledger.hear(event);
    },
    draw(view) {
      ledger.open.forEach(({ place }) => view.ring(place, RED, 6));
      // On a large level they are drawn larger than life.
      const radius = Math.max(view.pixelsIn(RADIUS), Math.min(view.pixelsIn(1.6 * RADIUS), 3), 1);
      for (const { id, position } of ww.swarm_list_agents(swarm)) {
        view.disc(position, selected.has(id) ? BLUE : GREY, radius);
      }
      return `Selected: ${selected.size} of ${army.length}. Open orders: ${ledger.open.length}.\n${ledger.news}`;
    },
    destroy: () => ww.swarm_destroy(swarm),
  };
}
