// SPDX-License-Identifier: MIT
// The tree of events. Only the rows in sight are elements, so a frame's length costs nothing.

const ROW_HEIGHT = 24;
const INDENT = 12;
const MAX_INDENTS = 12;

/** @type {Record<string, string>} */
const MARKS = {draw: "▲", dispatch: "◆", clear: "■", copy: "●", present: "▶", marker: "·"};

/** @param {Row} row */
function isGroup(row) {
  return row.kind === "event" || row.kind === "pass";
}

class Tree {
  /**
   * @param {Row[]} rows
   * @param {() => void} onSelect
   */
  constructor(rows, onSelect) {
    this.rows = rows;
    this.onSelect = onSelect;
    this.element = byId("tree");
    this.selected = 0;
    this.filter = "";
    /** @type {Set<number>} */
    this.closed = new Set();
    /** @type {number[]} */
    this.listed = [];

    /** @type {number[]} */
    const open = [-1];
    this.parents = rows.map((row, number) => {
      open[row.depth + 1] = number;
      return open[row.depth];
    });

    this.element.onscroll = () => this.draw();
    this.element.onkeydown = (event) => this.press(event);
    new ResizeObserver(() => this.reveal()).observe(this.element);
    inputById("filter").oninput = () => {
      this.filter = inputById("filter").value.trim().toLowerCase();
      this.closed.clear();
      this.list();
      this.reveal();
    };
    inputById("filter").onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.element.focus();
      if (this.filter) this.select(this.listed.find((number) => this.matches(number)));
    };
    this.list();
  }

  /** @param {number} number */
  matches(number) {
    const {call, name, kind, brief} = this.rows[number];
    return String(call) === this.filter ||
      `${name} ${kind} ${brief || ""}`.toLowerCase().includes(this.filter);
  }

  /** A row that matches the filter brings its parents and its children. */
  list() {
    const {rows, parents} = this;
    const wanted = rows.map(() => true);
    const inSight = rows.map(() => true);

    for (let i = 0; this.filter && i < rows.length; i++) {
      wanted[i] = wanted[parents[i]] || this.matches(i);
    }
    for (let i = rows.length - 1; i >= 0; i--) {
      if (wanted[i] && parents[i] >= 0) wanted[parents[i]] = true;
    }
    this.listed = [];
    parents.forEach((parent, i) => {
      inSight[i] = wanted[i] && (parent < 0 || (inSight[parent] && !this.closed.has(parent)));
      if (inSight[i]) this.listed.push(i);
    });
    byId("rows").style.height = `${this.listed.length * ROW_HEIGHT}px`;
  }

  /**
   * @param {number} number
   * @param {number} place
   */
  makeRow(number, place) {
    const row = this.rows[number];
    const isOpen = !this.closed.has(number);
    const mark = make("span", "mark", isGroup(row) ? (isOpen ? "▾" : "▸") : MARKS[row.kind]);
    const words = make("span", "words", make("span", "name", row.name || row.kind),
                       make("span", "brief", row.brief || ""));
    const element = make("div", `row ${row.kind}`, mark, words);

    if (row.call !== undefined) words.before(make("span", "number", String(row.call)));
    if (row.changed !== undefined) {
      element.append(make("span", "number", `${row.changed.toLocaleString("en")} px`));
    }
    if (row.kind !== "marker") element.append(make("span", "number time", `${row.ms.toFixed(2)} ms`));

    element.id = `row-${number}`;
    element.title = `${row.name} ${row.brief || ""}`;
    element.style.top = `${place * ROW_HEIGHT}px`;
    element.style.paddingLeft = `${8 + Math.min(row.depth, MAX_INDENTS) * INDENT}px`;
    element.setAttribute("role", "treeitem");
    element.setAttribute("aria-level", String(row.depth + 1));
    element.setAttribute("aria-selected", String(number === this.selected));
    if (isGroup(row)) element.setAttribute("aria-expanded", String(isOpen));
    mark.setAttribute("aria-hidden", "true");
    element.onclick = (event) => {
      if (event.target === mark || event.detail === 2) this.fold(number, isOpen);
      this.select(number);
    };
    return element;
  }

  draw() {
    const first = Math.floor(this.element.scrollTop / ROW_HEIGHT);
    const count = Math.ceil(this.element.clientHeight / ROW_HEIGHT) + 1;

    byId("rows").replaceChildren(
      ...this.listed.slice(first, first + count).map((number, i) => this.makeRow(number, first + i)));
    this.element.setAttribute("aria-activedescendant", `row-${this.selected}`);
  }

  reveal() {
    const {element} = this;
    const top = Math.max(this.listed.indexOf(this.selected), 0) * ROW_HEIGHT;

    element.scrollTop = clamp(element.scrollTop, top + ROW_HEIGHT - element.clientHeight, top);
    this.draw();
  }

  /**
   * @param {number} number
   * @param {boolean} closes
   */
  fold(number, closes) {
    if (closes && isGroup(this.rows[number])) this.closed.add(number);
    else this.closed.delete(number);
    this.list();
    this.draw();
  }

  /** @param {number | undefined} number */
  select(number) {
    if (number === undefined || !this.rows[number]) return;

    this.selected = number;
    if (!this.listed.includes(number)) {
      for (let i = this.parents[number]; i >= 0; i = this.parents[i]) this.closed.delete(i);
      this.list();
    }
    if (!this.listed.includes(number)) {
      this.filter = inputById("filter").value = "";
      this.list();
    }
    this.reveal();
    this.onSelect();
  }

  /**
   * The first call from this one on.
   * @param {number} call
   */
  selectCall(call) {
    this.select(this.rows.findIndex((row) => row.call !== undefined && row.call >= call));
  }

  /**
   * To the next or the previous listed call that has pictures.
   * @param {number} direction
   */
  step(direction) {
    const beyond = this.listed.filter(
      (number) => this.rows[number].outputs && (number - this.selected) * direction > 0);
    this.select(direction > 0 ? beyond[0] : beyond.pop());
  }

  /** The row of the call that is shown: a group's last, and for a marker the one before it. */
  shown() {
    const {rows, selected} = this;
    let number = selected;

    while (number + 1 < rows.length && rows[number + 1].depth > rows[selected].depth) number++;
    while (number >= 0 && !rows[number].outputs) number--;
    return number;
  }

  /**
   * The names of the events around a row.
   * @param {number} number
   */
  eventsOf(number) {
    const names = [];

    for (let i = this.parents[number]; i >= 0; i = this.parents[i]) {
      if (this.rows[i].kind === "event") names.unshift(this.rows[i].name);
    }
    return names;
  }

  /**
   * As in the tree pattern of WAI-ARIA's authoring practices.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const {listed, selected} = this;
    const page = Math.floor(this.element.clientHeight / ROW_HEIGHT);
    const isClosed = this.closed.has(selected);
    const isOpen = Boolean(this.rows[selected]) && isGroup(this.rows[selected]) && !isClosed;
    /** @type {Record<string, number>} */
    const steps = {
      ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity,
      ArrowRight: isOpen ? 1 : 0,
    };

    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowLeft" && !isOpen) {
      this.select(this.parents[selected]);
    } else if (event.key === "ArrowLeft" || (event.key === "ArrowRight" && isClosed)) {
      this.fold(selected, isOpen);
    } else if (event.key in steps) {
      this.select(listed[clamp(listed.indexOf(selected) + steps[event.key], 0, listed.length - 1)]);
    } else {
      return;
    }
    event.preventDefault();
  }
}
