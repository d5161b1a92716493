// SPDX-License-Identifier: MIT
// The canvas. It decodes only the texels in sight, so a picture's size costs nothing.

const MIN_ZOOM = 1 / 64;
const MAX_ZOOM = 512;
const MARGIN = 12;
/** What a call left as it was keeps this much of its contrast. */
const DIMMED = 0.25;

/**
 * @typedef {object} Look
 * @property {Surface} surface
 * @property {(ChannelReader | null)[]} readers For the screen's red, green and blue.
 * @property {number[]} range The values of black and of white.
 * @property {Changes | null} changes
 * @property {boolean} dims
 */

/** The texels of a patch, as a mask and as the box around them. */
class Changes {
  /**
   * @param {Patch} patch
   * @param {Surface} surface
   */
  constructor(patch, {width, height}) {
    const {runs} = patch;

    this.patch = patch;
    this.mask = new Uint8Array(width * height);
    this.top = Math.floor(runs[0] / width);
    this.bottom = Math.floor(runs[runs.length - 3] / width) + 1;
    this.left = width;
    this.right = 0;
    for (let run = 0; run < runs.length; run += 3) {
      this.mask.fill(1, runs[run], runs[run] + runs[run + 1]);
      this.left = Math.min(this.left, runs[run] % width);
      this.right = Math.max(this.right, runs[run] % width + runs[run + 1]);
    }
  }
}

class Viewer {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.stage = byId("stage");
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
    this.scratch = document.createElement("canvas");
    /** @type {unknown[]} All that its texels depend on. */
    this.decoded = [];
    /** Of the surface, in texels. */
    this.size = [0, 0];
    this.pixel = [0, 0];
    /** The place in the surface that is in the middle of the stage. */
    this.centre = [0, 0];
    this.zoom = 1;
    this.fits = true;

    new ResizeObserver(onChange).observe(this.stage);
    this.stage.onkeydown = (event) => this.press(event);
    this.stage.onpointerdown = (event) => this.drag(event);
    this.stage.onwheel = (event) => {
      event.preventDefault();
      this.zoomTo(this.zoom * 1.25 ** -Math.sign(event.deltaY), this.placeOf(event));
    };
  }

  room() {
    return [this.stage.clientWidth, this.stage.clientHeight];
  }

  /** @param {MouseEvent} event */
  placeOf(event) {
    const box = this.stage.getBoundingClientRect();
    return [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2].map(
      (offset, axis) => this.centre[axis] + offset / this.zoom);
  }

  /**
   * Another size keeps the same part in sight, so that levels can be compared.
   * @param {Surface} surface
   */
  adopt({width, height}) {
    const size = [width, height];
    const old = this.size;

    if (old[0] !== width || old[1] !== height) {
      this.pixel = size.map((side, axis) => (
        Math.floor(side * (old[axis] ? (this.pixel[axis] + 0.5) / old[axis] : 0.5))));
      this.centre = size.map((side, axis) => this.centre[axis] * side / old[axis]);
      this.zoom = clamp(this.zoom * old[0] / width, MIN_ZOOM, MAX_ZOOM);
      this.size = size;
    }
    if (this.fits || !old[0]) {
      const most = Math.min(...this.room().map((side, axis) => (side - 2 * MARGIN) / size[axis]));
      this.zoom = clamp(most > 2 ? Math.floor(most) : most, MIN_ZOOM, MAX_ZOOM);
      this.centre = size.map((side) => side / 2);
    }
  }

  fit() {
    this.fits = true;
    this.onChange();
  }

  /**
   * @param {number} zoom
   * @param {number[]} anchor Stays where it is on the screen.
   */
  zoomTo(zoom, anchor = this.pixel.map((at) => at + 0.5)) {
    const old = this.zoom;

    this.zoom = clamp(zoom, MIN_ZOOM, MAX_ZOOM);
    this.panTo(anchor.map((at, axis) => at + (this.centre[axis] - at) * old / this.zoom));
  }

  /**
   * To the next power of two.
   * @param {number} direction
   */
  zoomBy(direction) {
    this.zoomTo(2 ** (direction * (Math.floor(direction * Math.log2(this.zoom) + 1e-6) + 1)));
  }

  /** @param {number[]} centre */
  panTo(centre) {
    this.centre = centre.map((at, axis) => clamp(at, 0, this.size[axis]));
    this.fits = false;
    this.onChange();
  }

  /**
   * Also brings it into sight.
   * @param {number[]} place
   */
  choose(place) {
    this.pixel = place.map((at, axis) => clamp(Math.floor(at) || 0, 0, this.size[axis] - 1));
    this.centre = this.room().map((side, axis) => {
      const reach = Math.max(side / 2 / this.zoom - 0.5, 0);
      return clamp(this.centre[axis], this.pixel[axis] + 0.5 - reach, this.pixel[axis] + 0.5 + reach);
    });
    this.onChange();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, number[]>} */
    const steps = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
    const step = steps[event.key];

    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.choose(this.pixel.map((at, axis) => at + step[axis] * (event.shiftKey ? 16 : 1)));
  }

  /**
   * A press that does not move chooses a pixel.
   * @param {PointerEvent} start
   */
  drag(start) {
    const {stage, centre} = this;
    let hasMoved = false;

    if (start.button === 2) return;
    stage.setPointerCapture(start.pointerId);
    stage.onpointermove = (event) => {
      const moved = [event.clientX - start.clientX, event.clientY - start.clientY];

      hasMoved = hasMoved || Math.hypot(...moved) > 4;
      if (hasMoved) this.panTo(centre.map((at, axis) => at - moved[axis] / this.zoom));
    };
    stage.onpointerup = stage.onpointercancel = (event) => {
      stage.onpointermove = stage.onpointerup = stage.onpointercancel = null;
      if (!hasMoved) this.choose(this.placeOf(event));
    };
  }

  /**
   * Fills the scratch canvas with every so many texels, from the first on.
   * @param {Look} look
   * @param {number[]} first
   * @param {number[]} counts
   * @param {number} step
   */
  decode({surface, readers, range, changes, dims}, first, counts, step) {
    const inputs = [surface, surface.applied, dims && changes, step, ...readers, ...range, ...first, ...counts];
    if (inputs.every((input, i) => input === this.decoded[i])) return;
    this.decoded = inputs;

    const pixels = new ImageData(counts[0], counts[1]);
    const {data} = pixels;
    const {view, width, image: {texelBytes}} = surface;
    const mask = changes && dims ? changes.mask : null;
    const black = range[0];
    const scale = 255 / (range[1] - black);

    for (let y = 0, at = 0; y < counts[1]; y++) {
      const start = Math.floor(first[1] + y * step) * width + first[0];

      for (let x = 0; x < counts[0]; x++, at += 4) {
        const texel = start + Math.floor(x * step);

        for (let c = 0; c < 3; c++) {
          const reader = readers[c];
          if (reader) data[at + c] = (reader.value(view, texel * texelBytes) - black) * scale;
          if (mask && !mask[texel]) data[at + c] = 32 + data[at + c] * DIMMED;
        }
        data[at + 3] = 255;
      }
    }
    [this.scratch.width, this.scratch.height] = counts;
    contextOf(this.scratch).putImageData(pixels, 0, 0);
  }

  /** @param {Look | null} look */
  draw(look) {
    const {canvas, size} = this;
    const room = this.room().map((side) => Math.round(side * devicePixelRatio));
    const context = contextOf(canvas);

    [canvas.width, canvas.height] = room;
    if (!look) return;

    const zoom = this.zoom * devicePixelRatio;
    const step = Math.max(1 / zoom, 1);
    const origin = room.map((side, axis) => Math.round(side / 2 - this.centre[axis] * zoom));
    const first = origin.map((at) => Math.max(Math.floor(-at / zoom), 0));
    const counts = room.map((side, axis) => (
      Math.ceil((Math.min((side - origin[axis]) / zoom, size[axis]) - first[axis]) / step - 1e-6)));
    /** @type {(x: number, y: number, width: number, height: number) => [number, number, number, number]} */
    const onScreen = (x, y, width, height) => (
      [origin[0] + x * zoom, origin[1] + y * zoom, width * zoom, height * zoom]);

    if (counts[0] <= 0 || counts[1] <= 0) return;
    this.decode(look, first, counts, step);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.scratch, ...onScreen(first[0], first[1], counts[0] * step, counts[1] * step));

    if (look.changes && look.dims) {
      const {left, top, right, bottom} = look.changes;
      outline(context, onScreen(left, top, right - left, bottom - top), 2, "#ffb020");
    }
    outline(context, onScreen(this.pixel[0], this.pixel[1], 1, 1), zoom < 6 ? 4 : 1, "#fff");
  }
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Outside the box and edged with black, so that it hides nothing and shows on any colour.
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} box
 * @param {number} gap
 * @param {string} colour
 */
function outline(context, box, gap, colour) {
  const [x, y, width, height] = box.map(Math.round);

  ["#000", colour, "#000"].forEach((style, ring) => {
    const out = gap - 0.5 + ring;
    context.strokeStyle = style;
    context.strokeRect(x - out, y - out, width + 2 * out, height + 2 * out);
  });
}
