import { ifRouted, ww } from "../library.js";
import { GREEN, GREY, ORANGE, RED } from "../view.js";

const LEGS = [
  { leg: ww.LEG_FETCH, colour: GREY },
  { leg: ww.LEG_CARRY, colour: ORANGE },
];
const NEWS = {
  [ww.DELIVERY_EXPIRED]: () => "The time is up.",
  [ww.DELIVERY_OVERTIME]: () => "It is in overtime.",
  [ww.DELIVERY_REQUOTED]: (seconds) => `An edit changed it by ${seconds.toFixed(1)} s.`,
  [ww.DELIVERY_IMPOSSIBLE]: () => "The way is cut.",
  [ww.DELIVERY_POSSIBLE]: () => "The way is open again.",
};

export function timers(level) {
  const [free, carrying] = [{ speed: 8 }, { speed: 4 }];
  const couriers = [level.near(0.05, 0.1), level.near(0.1, 0.9), level.near(0.65, 0.8)].map((position) => ({
    position,
    free,
    carrying,
  }));
  const destination = level.near(0.9, 0.1);
  const [deliveries, quote] = [ww.deliveries_create(level.grid, null), ww.quote_create()];
  let [parcel, delivery, news] = [null, null, ""];
  let courier = null;
  let legs = [];

  const errand = (couriers) => ({
    package: parcel,
    couriers,
    courier_count: couriers.length,
    courier_stride: ww.sizeOf("WwCourier"),
    destinations: [destination],
    destination_count: 1,
  });

  const quotedLegs = () =>
    LEGS.map(({ leg, colour }) => ({
      colour,
      places: [...ww.quote_list_points(quote, leg)].map((point) => point.position),
    }));

  // An edit can move or cut the route and leave the timer as it was, so this waits for no event.
  function findRouteAgain() {
    if (!delivery) return;
    const found = ifRouted(() => {
      ww.deliveries_quote(deliveries, errand([courier]), quote);
      return quotedLegs();
    });
    legs = found ?? [];
  }

  function start(place) {
    if (delivery) ww.deliveries_cancel(deliveries, delivery);
    parcel = place;
    delivery = ifRouted(() => ww.deliveries_start(deliveries, errand(couriers), quote));
    courier = delivery && couriers[ww.quote_get_info(quote).courier];
    legs = delivery ? quotedLegs() : [];
    news = delivery ? `The timer began at ${ww.quote_get_info(quote).timer.toFixed(1)} s.` : "Nobody can deliver that.";
  }

  start(level.near(0.4, 0.5));
  return {
    help: "Click to place a package. The best courier gets a fair time to fetch it and carry it to the red mark. Draw in the way, and the timer follows.",
    key: { Courier: GREEN, "Way to fetch it": GREY, "Package and its way": ORANGE, Destination: RED },
    click: start,
    edited: findRouteAgain,
    step(seconds) {
      ww.deliveries_step(deliveries, seconds);
      for (const event of ww.deliveries_poll_events(deliveries)) {
        if (event.delivery !== delivery) continue;
        news = NEWS[event.kind]?.(event.seconds) ?? news;
        if (event.kind === ww.DELIVERY_EXPIRED) delivery = null;
      }
    },
    draw(view) {
      if (delivery) legs.forEach(({ places, colour }) => view.line(places, colour, 3));
      couriers.forEach(({ position }) => view.disc(position, GREEN, 6));
      view.disc(parcel, ORANGE, 6);
      view.disc(destination, RED, 6);
      return delivery
        ? `${ww.deliveries_get_state(deliveries, delivery).seconds_left.toFixed(1)} s left. ${news}`
        : news;
    },
    destroy() {
      ww.quote_destroy(quote);
      ww.deliveries_destroy(deliveries);
    },
  };
}
