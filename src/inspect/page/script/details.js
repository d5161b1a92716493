// SPDX-License-Identifier: MIT
// A call's arguments, state and shaders.

const TABS = ["State", "Shaders"];
/** These are long, and seldom what is wrong. */
const CLOSED_SECTIONS = ["input layout", "vertex buffers", "index buffer"];
/** Its key says what kind of thing an enumerator is. */
const ENUMERATOR_PREFIX = /\b(D3D(1[01](_1)?|WDDM\d_\d)_?DDI_|DXGI_FORMAT_)/g;

/**
 * Our own keys are in lower case, and those of Direct3D keep their spelling.
 * @param {string} key
 */
function keyText(key) {
  return /^[a-z]/.test(key) ? key.replace(/_/g, " ") : key;
}

/**
 * A value's one line, or null if it needs a list.
 * @param {any} value
 */
function lineOf(value) {
  const isNest = (/** @type {unknown} */ each) => typeof each === "object" && each !== null;

  if (!isNest(value)) return String(value);
  if (!Object.keys(value).length) return "none";
  return Array.isArray(value) && !value.some(isNest) ? value.join(", ") : null;
}

/**
 * @param {any} value
 * @param {any} earlier The same in the previous draw, or null for no comparison.
 * @returns {HTMLElement}
 */
function makeList(value, earlier) {
  const list = make("dl", "");

  for (const [key, member] of lineOf(value) === null ? Object.entries(value) : [["", value]]) {
    const line = lineOf(member);
    const old = earlier === null || !key ? earlier : Object(earlier)[key];

    if (line === null) {
      list.append(make("dt", "nest", keyText(key)), make("dd", "nest", makeList(member, old)));
    } else {
      const differs = old !== null && !key.endsWith("_by") && line !== lineOf(old);
      const hasName = key === "name" || key === "variable" || line.startsWith("@");
      const text = hasName ? line : line.replace(ENUMERATOR_PREFIX, "");

      list.append(make("dt", "", keyText(key)), make("dd", differs ? "fresh" : "", text));
    }
  }
  return list;
}

/**
 * Without the calls that set and wrote things, which differ even where the state does not.
 * @param {unknown} value
 */
function essenceOf(value) {
  return JSON.stringify(value, (key, member) => (key.endsWith("_by") ? undefined : member));
}

class Details {
  /**
   * @param {Store} store
   * @param {Index} index
   * @param {Tree} tree
   * @param {() => void} onChange
   */
  constructor(store, index, tree, onChange) {
    this.store = store;
    this.index = index;
    this.tree = tree;
    this.onChange = onChange;
    this.tab = 0;
    this.showing = "";
    /** The titles of sections, which stay closed from call to call. */
    this.closed = new Set(CLOSED_SECTIONS);
  }

  /** @param {number} tab */
  choose(tab) {
    this.tab = tab % TABS.length;
    this.onChange();
  }

  /**
   * @param {string} title
   * @param {() => Node[]} fill Runs only once it is open.
   */
  makeSection(title, fill) {
    const section = /** @type {HTMLDetailsElement} */ (make("details", "", make("summary", "", title)));
    const update = () => {
      if (section.open) this.closed.delete(title);
      else this.closed.add(title);
      if (section.open && section.children.length === 1) section.append(...fill());
    };

    section.open = !this.closed.has(title);
    section.ontoggle = update;
    update();
    return section;
  }

  /** @param {Row} row */
  makeAbsence(row) {
    return make("p", "quiet", "Left out, to keep the page small. See ",
                inspectCommand(this.index, `--call ${row.call}`));
  }

  /**
   * @param {number} number
   * @param {CallRecord} record
   */
  async makeState(number, record) {
    const {rows} = this.index;
    const sections = [this.makeSection("arguments", () => [makeList(record.arguments, null)])];
    let previous = number - 1;

    while (previous >= 0 && rows[previous].kind !== rows[number].kind) previous--;

    /** @type {CallRecord | undefined} */
    const earlier = previous < 0 ? undefined : await this.store.json(rows[previous].record);
    for (const [key, address] of Object.entries(record.state || {})) {
      const value = await this.store.json(address);
      const old = earlier && earlier.state ? await this.store.json(earlier.state[key]) : null;
      const section = this.makeSection(keyText(key), () => [
        value === undefined ? this.makeAbsence(rows[number]) : makeList(value, old)]);

      if (old !== null && essenceOf(value) !== essenceOf(old)) section.children[0].className = "fresh";
      sections.push(section);
    }
    return sections;
  }

  /**
   * @param {Row} row
   * @param {CallRecord} record
   */
  async makeShaders(row, record) {
    const sections = [];

    for (const [stage, address] of Object.entries(record.shaders || {})) {
      const shader = await this.store.json(address);

      sections.push(this.makeSection(stage, () => (shader ? [
        make("p", "quiet", `${shader.id} ${shader.name || ""}`),
        make("pre", "", (shader.code || []).join("\n")),
      ] : [this.makeAbsence(row)])));
    }
    return sections.length ? sections : [make("p", "quiet", "This call runs no shader.")];
  }

  /**
   * @param {number} number
   * @param {CallRecord | undefined} record
   */
  async show(number, record) {
    const row = this.index.rows[number];
    const showing = `${number} ${this.tab}`;

    showChoices(byId("tabs"), TABS, this.tab, (tab) => this.choose(tab));
    if (showing === this.showing) return;
    this.showing = showing;

    const parts = row ? [make("h2", "", `${row.call} ${row.name}`),
                         make("p", "quiet", this.tree.eventsOf(number).join(" › "))] : [];
    const isPartial = row && !(record && (record.state || !["draw", "dispatch"].includes(row.kind)));

    if (record && this.tab === 0) parts.push(...await this.makeState(number, record));
    if (isPartial) parts.push(this.makeAbsence(row));
    else if (record && this.tab === 1) parts.push(...await this.makeShaders(row, record));
    byId("details").replaceChildren(...parts);
  }
}
