// Turns one pointer's presses on the canvas into gestures, in the level's places.

// A press that moves fewer pixels than this is a click.
const SLOP = 6;

export class Pointer {
  // While it is down: where it began and is now, and whether it has moved enough to be a drag.
  gesture = null;

  // `onMove(from, to)` hears of the press and of each move after it, and `onRelease(gesture)` of the end.
  constructor(canvas, view, { onMove, onRelease }) {
    const isOurs = (event) => event.pointerId === this.gesture?.pointerId;
    canvas.onpointerdown = (event) => {
      if (this.gesture || event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      const place = view.placeOf(event);
      this.gesture = { pointerId: event.pointerId, start: place, end: place, isDrag: false };
      onMove(place, place);
    };
    canvas.onpointermove = (event) => {
      if (!isOurs(event)) return;
      const { start, end: last } = this.gesture;
      const place = view.placeOf(event);
      this.gesture.end = place;
      this.gesture.isDrag ||= view.pixelsIn(Math.hypot(place.x - start.x, place.z - start.z)) >= SLOP;
      onMove(last, place);
    };
    canvas.onlostpointercapture = (event) => {
      if (!isOurs(event)) return;
      const gesture = this.gesture;
      this.gesture = null;
      onRelease(gesture);
    };
  }
}
