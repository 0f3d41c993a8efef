// What part of the map is on screen. It moves the picture itself, so that a drag draws nothing again.

// Pixels a square
const [SMALLEST, FINGER, USUAL, LARGEST] = [5, 14, innerWidth < 600 ? 31 : 40, 80];

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  /** Refs for the svg that fills the screen, and for the group in it that holds the map. */
  screen = { current: null };
  world = { current: null };
  #centre = [0, 0];
  #size = [1, 1];
  #zoom = USUAL;
  /** What the camera last went to by itself, until the user takes over. */
  #watched = null;

  /** Gives the screen's width and height in squares. They are 0 while a phone shows its other tab. */
  get #span() {
    const { width, height } = this.screen.current.getBoundingClientRect();
    return [width / this.#zoom, height / this.#zoom];
  }

  #aim(centre = this.#centre) {
    const span = this.#span;
    // Stop a square beyond the map's edge; a map smaller than the screen stays in its middle.
    this.#centre = centre.map((place, axis) => {
      const half = Math.min(span[axis] / 2 - 1, this.#size[axis] / 2);
      return clamp(place, half, this.#size[axis] - half);
    });
    const [x, y] = this.#centre;
    this.world.current.setAttribute("transform", `scale(${this.#zoom}) translate(${-x} ${-y})`);
  }

  /** Starts on a map of a new size. */
  open(size, square) {
    this.#size = size;
    this.centreOn(square);
  }

  centreOn(square) {
    this.#watched = [square, 1];
    this.#aim(square.map((place) => place + 0.5));
  }

  /** Pans no more than it takes to show a square with `margin` squares around it. */
  bringIntoView(square, margin) {
    this.#watched = [square, margin];
    const slack = this.#span.map((span) => Math.max(span / 2 - margin - 0.5, 0));
    const within = (place, axis) => clamp(this.#centre[axis], place + 0.5 - slack[axis], place + 0.5 + slack[axis]);
    this.#aim(square.map(within));
  }

  /** Shows all of some squares with a margin, zooming out if need be, though never too far for a finger. */
  takeIn(squares) {
    const ends = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...squares.map((at) => at[axis]))));
    const fit = Math.min(...this.#span.map((span, axis) => span / (ends[axis][1] - ends[axis][0] + 3)));
    if (fit < 1) this.#zoom = Math.max(this.#zoom * fit, Math.min(this.#zoom, FINGER));
    this.#watched = null;
    this.#aim(ends.map(([least, most]) => (least + most + 1) / 2));
  }

  /** Keeps what it was showing in view, on a screen of a new size. */
  refit() {
    if (this.#watched) this.bringIntoView(...this.#watched);
    else this.#aim();
  }

  letGo() {
    this.#watched = null;
  }

  panBy(pixels) {
    this.#aim(this.#centre.map((place, axis) => place - pixels[axis] / this.#zoom));
  }

  zoomBy(factor) {
    this.#zoom = clamp(this.#zoom * factor, SMALLEST, LARGEST);
    this.#aim();
  }

  /** Gives the point of the map under a pointer, in squares, or null off the map. */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.world.current.getScreenCTM().inverse());
    return x >= 0 && y >= 0 && x < this.#size[0] && y < this.#size[1] ? [x, y] : null;
  }
}
