import { ifRouted, ww } from "../library.js";
import { GREEN, ORANGE, PALE, RED } from "../view.js";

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

  const errand = () => ({
    package: parcel,
    couriers,
    courier_count: couriers.length,
    courier_stride: ww.sizeOf("WwCourier"),
    destinations: [destination],
    destination_count: 1,
  });

  function start(place) {
    if (delivery) ww.deliveries_cancel(deliveries, delivery);
    parcel = place;
    delivery = ifRouted(() => ww.deliveries_start(deliveries, errand(), quote));
    news = delivery ? `The timer began at ${ww.quote_get_info(quote).timer.toFixed(1)} s.` : "Nobody can deliver that.";
  }

  start(level.near(0.4, 0.5));
  return {
    help: "Click to place a package. The best courier gets a fair time to fetch it and carry it to the red mark. Draw in the way, and the timer follows.",
    click: start,
    step(seconds) {
      ww.deliveries_step(deliveries, seconds);
      for (const event of ww.deliveries_poll_events(deliveries)) {
        if (event.delivery !== delivery) continue;
        news = NEWS[event.kind]?.(event.seconds) ?? news;
        if (event.kind === ww.DELIVERY_EXPIRED) delivery = null;
        if (event.kind === ww.DELIVERY_REQUOTED) ifRouted(() => ww.deliveries_quote(deliveries, errand(), quote));
      }
    },
    draw(view) {
      if (delivery) {
        const leg = (which) => [...ww.quote_list_points(quote, which)].map((point) => point.position);
        view.line(leg(ww.LEG_FETCH), PALE, 3);
        view.line(leg(ww.LEG_CARRY), ORANGE, 3);
      }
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
