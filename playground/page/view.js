// The canvas. Places are the level's, and sizes are pixels.

export const BLUE = "#2f6fd0";
export const RED = "#d6402f";
export const GREEN = "#23914f";
export const ORANGE = "#e68a12";
export const GREY = "#7b8190";
export const PALE = "#b4bccb";

export class View {
  #canvas;
  #context;
  #scale = 1;

  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d");
  }

  begin(level) {
    this.#canvas.style.aspectRatio = `${level.width} / ${level.depth}`;
    const { clientWidth, clientHeight } = this.#canvas;
    // Setting its size also clears it.
    Object.assign(this.#canvas, { width: clientWidth * devicePixelRatio, height: clientHeight * devicePixelRatio });
    this.#scale = Math.min(clientWidth / level.width, clientHeight / level.depth);
    this.#context.scale(this.#scale * devicePixelRatio, this.#scale * devicePixelRatio);
    this.#context.imageSmoothingEnabled = false;
    this.#context.lineJoin = "round";
    this.#context.drawImage(level.picture, 0, 0);
  }

  placeOf({ offsetX, offsetY }) {
    return { x: offsetX / this.#scale, y: 0, z: offsetY / this.#scale };
  }

  pixelsIn(length) {
    return length * this.#scale;
  }

  line(places, colour, width) {
    Object.assign(this.#context, { strokeStyle: colour, lineWidth: width / this.#scale });
    this.#context.beginPath();
    places.forEach(({ x, z }) => this.#context.lineTo(x, z));
    this.#context.stroke();
  }

  disc({ x, z }, colour, radius) {
    this.#context.fillStyle = colour;
    this.#context.beginPath();
    this.#context.arc(x, z, radius / this.#scale, 0, 2 * Math.PI);
    this.#context.fill();
  }

  ring({ x, z }, colour, radius) {
    Object.assign(this.#context, { strokeStyle: colour, lineWidth: 2.5 / this.#scale });
    this.#context.beginPath();
    this.#context.arc(x, z, radius / this.#scale, 0, 2 * Math.PI);
    this.#context.stroke();
  }

  // Between two opposite corners.
  box(a, b, colour) {
    Object.assign(this.#context, { fillStyle: `${colour}22`, strokeStyle: colour, lineWidth: 1 / this.#scale });
    this.#context.fillRect(a.x, a.z, b.x - a.x, b.z - a.z);
    this.#context.strokeRect(a.x, a.z, b.x - a.x, b.z - a.z);
  }

  // Light text, for a wall.
  label(text, { x, z }) {
    this.#context.save();
    this.#context.translate(x, z);
    this.#context.scale(1 / this.#scale, 1 / this.#scale);
    const size = Math.min(0.85 * this.#scale, 18);
    Object.assign(this.#context, { fillStyle: "#e8e6e0", font: `${size}px system-ui`, textBaseline: "middle" });
    this.#context.fillText(text, 0, 0);
    this.#context.restore();
  }

  cell(x, z, colour) {
    this.#context.fillStyle = colour;
    this.#context.fillRect(x, z, 1, 1);
  }

  // Squares, as thousands of discs are slow to draw.
  crowd(records, colour, leastSide) {
    const [x, z] = [records.column("position", "x"), records.column("position", "z")];
    const side = Math.max(0.55, leastSide / this.#scale);
    this.#context.fillStyle = colour;
    for (let index = 0; index < records.length; index++) {
      this.#context.fillRect(x(index) - side / 2, z(index) - side / 2, side, side);
    }
  }
}
