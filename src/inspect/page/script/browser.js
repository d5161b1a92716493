// SPDX-License-Identifier: MIT
// What is chosen, and the one loop that makes the page show it.

const MODES = ["Before", "Changes", "After"];
const [BEFORE, CHANGES, AFTER] = [0, 1, 2];
const COLOUR = "RGB";
const FACES = ["+X", "−X", "+Y", "−Y", "+Z", "−Z"];

/**
 * @param {Picture} image
 * @param {number} level
 */
function layersOf(image, level) {
  return image.isVolume ? Math.max(image.layers >> level, 1) : image.layers;
}

/**
 * @param {Surface} surface
 * @param {Changes | null} changes
 * @param {boolean} isCompared
 */
function captionOf({image, width, height, layer}, changes, isCompared) {
  return [
    `${width}×${height} ${image.format}`,
    image.isCube && `face ${FACES[layer % FACES.length]}`,
    image.samples > 1 && `sample 0 of ${image.samples}`,
    image.isDecoded && "decoded",
    isCompared && !changes && "no pixel changed",
    changes && `${counted(changes.patch.texels, "pixel")} changed, from ${changes.left},${changes.top}` +
      ` to ${changes.right - 1},${changes.bottom - 1}`,
  ].filter(Boolean).join(" · ");
}

class Browser {
  /**
   * @param {Store} store
   * @param {Index} index
   */
  constructor(store, index) {
    this.store = store;
    this.index = index;
    this.tree = new Tree(index.rows, () => this.update());
    this.viewer = new Viewer(() => this.update());
    this.details = new Details(store, index, this.tree, () => this.update());
    /** @type {Map<string, Surface>} */
    this.surfaces = new Map();
    /** @type {(() => unknown)[]} */
    this.queue = [];
    this.isRunning = false;

    this.mode = CHANGES;
    this.channel = COLOUR;
    /** @type {number[] | "auto" | "usual"} */
    this.range = "usual";

    // What is shown.
    this.row = -1;
    /** @type {CallRecord | undefined} */
    this.record = undefined;
    /** @type {Binding[]} */
    this.bindings = [];
    /** @type {Binding | undefined} */
    this.binding = undefined;
    this.level = 0;
    this.layer = 0;
    /** @type {Changes | null} */
    this.changes = null;
    this.stretched = {key: "", range: [0, 1]};
    this.isStretched = false;
  }

  /**
   * Surfaces seek in steps, so only one action or redraw runs at a time. Those that wait share
   * the next redraw.
   * @param {() => unknown} action
   */
  async update(action = () => undefined) {
    this.queue.push(action);
    if (this.isRunning) return;

    this.isRunning = true;
    document.body.setAttribute("aria-busy", "true");
    try {
      while (this.queue.length) {
        await this.follow();
        await /** @type {() => unknown} */ (this.queue.shift())();
        if (!this.queue.length) await this.show();
      }
    } catch (error) {
      this.queue = [];
      showNotice(`This cannot be shown: ${error}`);
    }
    this.isRunning = false;
    document.body.setAttribute("aria-busy", "false");
  }

  /** From call to call it keeps to the same image, or else to the same slot. */
  async follow() {
    const number = this.tree.shown();
    const row = this.index.rows[number] || {};
    const old = this.binding;

    if (number === this.row) return;
    this.row = number;
    this.record = await this.store.json(row.record);
    this.bindings = [...row.outputs || [], ...this.record ? this.record.inputs : []];

    const peers = this.bindings.filter((each) => old && each.slot === old.slot);
    this.bind(peers.find((each) => old && each.image === old.image) || peers[0] || this.bindings[0]);
    if (row.call !== undefined) history.replaceState(null, "", `#${row.call}`);
  }

  /** @param {Binding | undefined} binding */
  bind(binding) {
    const old = this.binding;

    this.binding = binding;
    if (!binding) return;
    if (!old || old.image !== binding.image) this.range = "usual";
    if (!old || old.image !== binding.image || old.level !== binding.level || old.layer !== binding.layer) {
      this.level = binding.level;
      this.layer = binding.layer;
    }
  }

  /** @param {number} direction */
  stepImage(direction) {
    const {bindings, binding} = this;
    if (binding) this.bind(bindings[(bindings.indexOf(binding) + direction + bindings.length) % bindings.length]);
  }

  /**
   * Goes to an image that has such a channel, if this one has none.
   * @param {string} channel
   */
  chooseChannel(channel) {
    const binding = [...this.binding ? [this.binding] : [], ...this.bindings].find(
      (each) => this.channelsOf(this.index.images[each.image]).includes(channel));

    if (!binding) return;
    this.bind(binding);
    this.channel = channel;
  }

  /** @param {Picture} image */
  channelsOf(image) {
    const names = readersOf(image).flatMap((reader) => (reader ? [reader.name] : []));
    return image.isDepth || names[0] !== "R" ? names : [COLOUR, ...names];
  }

  surface() {
    if (!this.binding) return null;

    const {level, levels, layer, layers} = this.binding;
    const image = this.index.images[this.binding.image];

    // Of a target, the page has only the part that the call writes.
    if (!this.isInput()) {
      this.level = clamp(this.level, level, level + levels - 1);
      this.layer = clamp(this.layer, layer, layer + layers - 1);
    }
    this.level = clamp(this.level, 0, image.levels - 1);
    this.layer = clamp(this.layer, 0, layersOf(image, this.level) - 1);

    const key = `${this.binding.image} ${this.level} ${this.layer}`;
    const surface = this.surfaces.get(key) || new Surface(this.store, image, this.level, this.layer);
    this.surfaces.set(key, surface);
    return surface;
  }

  call() {
    return this.index.rows[this.row].call || 0;
  }

  isInput() {
    return Boolean(this.binding && this.binding.slot);
  }

  async goToLastChange() {
    const surface = this.surface();
    if (!surface) return;

    const [x, y] = this.viewer.pixel;
    const {image} = /** @type {Binding} */ (this.binding);
    const call = this.call();
    const time = await surface.lastChange(y * surface.width + x, 2 * call);

    byId("writer").textContent = time === null ? "None found" : time % 2 ? "Last change" : "An upload";
    if (time === null || time % 2 === 0) return;
    this.tree.selectCall((time - 1) / 2);
    await this.follow();
    this.bind(this.bindings.find((each) => each.image === image && !each.slot) || this.binding);
    this.level = surface.level;
    this.layer = surface.layer;
  }

  /**
   * Depth and integers seldom fill their range.
   * @param {Surface} surface
   * @param {(ChannelReader | null)[]} readers
   */
  rangeOf(surface, readers) {
    const first = readers[0];
    const key = [this.binding && this.binding.image, this.level, this.layer, surface.applied,
                 first && first.name, readers[1] === first].join();

    this.isStretched = this.range === "auto" ||
      (this.range === "usual" && (surface.image.isDepth || Boolean(first && first.isInteger)));
    if (Array.isArray(this.range)) return this.range;
    if (!this.isStretched) return [first && first.isSigned ? -1 : 0, 1];
    if (key !== this.stretched.key) {
      const [low, high] = surface.extremes(readers);
      this.stretched = {key, range: low < high ? [low, high] : [Math.min(low, 0), Math.max(high, 1)]};
    }
    return this.stretched.range;
  }

  showImages() {
    const {bindings, binding, index: {images, rows}} = this;
    const labels = bindings.map(({slot, image}) => {
      const {id, name, isDepth} = images[image];
      const role = rows[this.row].kind === "present" ? "Frame" : isDepth ? "Depth" : "Target";
      return `${slot || role} ${id} ${name}`.trim();
    });

    showChoices(byId("images"), labels, binding ? bindings.indexOf(binding) : -1,
                (i) => this.update(() => this.bind(bindings[i]))).forEach((button, i) => {
      button.className = bindings[i].slot ? "input" : "";
    });
    showChoices(byId("modes"), MODES, this.mode, (mode) => this.update(() => (this.mode = mode)));
    byId("modes").hidden = this.isInput();
  }

  /**
   * Returns the readers for the screen's red, green and blue.
   * @param {Surface} surface
   */
  showChannels({image, readers}) {
    const names = this.channelsOf(image);
    const chosen = Math.max(names.indexOf(this.channel), 0);
    const only = readers.find((reader) => reader && reader.name === names[chosen]);

    showChoices(byId("channels"), names, chosen, (i) => this.update(() => (this.channel = names[i])));
    return only ? [only, only, only] : readers.slice(0, 3);
  }

  /** @param {Picture} image */
  showParts(image) {
    const levels = Array.from({length: image.levels}, (_, level) => new Option(
      `${level}: ${Math.max(image.width >> level, 1)}×${Math.max(image.height >> level, 1)}`, String(level)));
    const [level, layer] = [inputById("level"), inputById("layer")];

    if (level.textContent !== levels.map((option) => option.text).join("")) level.replaceChildren(...levels);
    level.value = String(this.level);
    level.disabled = !this.isInput() && Boolean(this.binding && this.binding.levels === 1);
    showField("layer", String(this.layer));
    byId("layer-name").textContent = image.isVolume ? "Slice" : image.isCube ? "Face" : "Layer";
    /** @type {HTMLElement} */ (level.parentElement).hidden = image.levels === 1;
    /** @type {HTMLElement} */ (layer.parentElement).hidden = image.layers === 1;
  }

  /**
   * @param {Surface} surface
   * @param {number} time
   * @param {(ChannelReader | null)[]} readers
   */
  async showSurface(surface, time, readers) {
    const {viewer} = this;
    const before = 2 * this.call();
    const isCompared = !this.isInput() && this.index.rows[this.row].kind !== "present" &&
      surface.isKnown(before) && surface.isKnown(before + 1);
    const patch = isCompared ? await surface.patchAt(before + 1) : null;

    await surface.seek(time);
    if (!this.changes || this.changes.patch !== patch) this.changes = patch && new Changes(patch, surface);

    const range = this.rangeOf(surface, readers);
    byId("caption").textContent = captionOf(surface, this.changes, isCompared);
    showValues(surface, viewer.pixel, patch, !isCompared ? "only" : time % 2 ? "after" : "before");
    ["black", "white"].forEach((id, end) => showField(id, floatText(range[end])));
    byId("stretch").setAttribute("aria-pressed", String(this.isStretched));
    viewer.draw({surface, readers, range, changes: this.changes, dims: this.mode === CHANGES});
  }

  /** @param {Surface | null} surface */
  showAbsence(surface) {
    const absence = byId("absence");

    this.viewer.draw(null);
    byId("values").replaceChildren();
    byId("caption").textContent = surface && captionOf(surface, null, false);
    if (!surface) {
      absence.append("There is no picture here.");
    } else if (!surface.image.channels) {
      absence.append("The page cannot show this format.");
    } else {
      const options = `--call ${this.call()} --target ${targetOptions(surface)} -o picture.png`;
      absence.append("Left out, to keep the page small. This saves it:", inspectCommand(this.index, options));
    }
  }

  async show() {
    await this.follow();
    await this.details.show(this.row, this.record);
    this.showImages();

    const {viewer} = this;
    const surface = this.surface();

    byId("absence").replaceChildren();
    byId("pixel").classList.toggle("idle", !surface);
    if (!surface) {
      this.showAbsence(null);
      return;
    }

    const time = 2 * this.call() + (this.isInput() || this.mode === BEFORE ? 0 : 1);
    const readers = this.showChannels(surface);

    this.showParts(surface.image);
    viewer.adopt(surface);
    if (surface.isKnown(time)) await this.showSurface(surface, time, readers);
    else this.showAbsence(surface);

    const command = explainCommand(this.index, this.call(), surface, viewer.pixel);
    if (command !== byId("command").textContent) {
      byId("command").textContent = command;
      byId("copy").textContent = "Copy";
      byId("writer").textContent = "Last change";
    }
    ["x", "y"].forEach((id, axis) => showField(id, String(viewer.pixel[axis])));
    byId("zoom").textContent = `${Math.round(viewer.zoom * 100)}%`;
  }
}
