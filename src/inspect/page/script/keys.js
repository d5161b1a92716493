// SPDX-License-Identifier: MIT
// The keys and the controls. The table of keys is also the help.

/**
 * Each row has keys, what they do, and an action that is told which of them it was.
 * @param {Browser} browser
 * @returns {[string[], string, ((which: number) => unknown)?][]}
 */
function keyTable(browser) {
  const {tree, viewer, details} = browser;
  const sign = (/** @type {number} */ which) => (which ? 1 : -1);
  const channels = [COLOUR, "R", "G", "B", "A", "Depth", "Stencil"];

  return [
    [["k", "j"], "previous and next call", (which) => tree.step(sign(which))],
    [["↑", "↓", "←", "→"], "move among the events, or by a pixel in the picture; with Shift by 16"],
    [["[", "]"], "previous and next target or texture", (which) => browser.stepImage(sign(which))],
    [[",", "."], "larger and smaller level", (which) => (browser.level += sign(which))],
    [["<", ">"], "previous and next layer, face or slice", (which) => (browser.layer += sign(which))],
    [["c", "r", "g", "b", "a", "d", "s"], "colour, one of its channels, depth, stencil",
     (which) => browser.chooseChannel(channels[which])],
    [["x"], "dim what the call did not change", () => (browser.mode = browser.mode === CHANGES ? AFTER : CHANGES)],
    [["v"], "before or after the call", () => (browser.mode = browser.mode === BEFORE ? AFTER : BEFORE)],
    [["f"], "stretch the values from black to white", () => toggleStretch(browser)],
    [["-", "+", "="], "zoom out and in, around the pixel", (which) => viewer.zoomBy(sign(which))],
    [["0", "1"], "fit the picture, or show it at 100%", (which) => (which ? viewer.zoomTo(1) : viewer.fit())],
    [["w"], "go to the earlier call that last changed the pixel", () => browser.goToLastChange()],
    [["t"], "state or shaders", () => details.choose(details.tab + 1)],
  ];
}

/**
 * These cannot wait for a picture: the next key may be for what they focus.
 * @type {[string[], string, (which: number) => unknown][]}
 */
const IMMEDIATE_KEYS = [
  [["e", "i", "p", "/"], "go to the events, the picture, the pixel's x and y, the filter", (which) => {
    const element = byId(["tree", "stage", "x", "filter"][which]);
    element.focus();
    if (element instanceof HTMLInputElement) element.select();
  }],
  [["y"], "copy the command that explains the pixel", copyCommand],
  [["?"], "this list", showHelp],
];

function showHelp() {
  /** @type {HTMLDialogElement} */ (byId("help")).showModal();
}

/** @param {Browser} browser */
function toggleStretch(browser) {
  browser.range = browser.isStretched ? [0, 1] : "auto";
}

/** @param {Browser} browser */
function connectKeys(browser) {
  const table = keyTable(browser);

  for (const [keys, meaning] of [...table, ...IMMEDIATE_KEYS]) {
    byId("keys").append(make("dt", "", ...keys.map((key) => make("kbd", "", key))), make("dd", "", meaning));
  }
  document.onkeydown = (event) => {
    const isTyping = event.target instanceof HTMLInputElement;
    const row = [...table, ...IMMEDIATE_KEYS].find(([keys]) => keys.includes(event.key));
    const action = row && row[2];

    // Many layouts need AltGr for brackets, which Windows reports as Ctrl and Alt.
    const isModified = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");

    if (isTyping && event.key === "Escape") byId(event.target === byId("filter") ? "tree" : "stage").focus();
    if (!row || !action || isTyping || isModified || byId("help").hasAttribute("open")) return;

    const act = () => action(row[0].indexOf(event.key));
    event.preventDefault();
    if (table.includes(row)) browser.update(act);
    else act();
  };
}

/** @param {Browser} browser */
function connectControls(browser) {
  const {viewer} = browser;
  const numbers = (/** @type {string[]} */ ...ids) => ids.map((id) => Number(inputById(id).value));

  byId("show-help").onclick = showHelp;
  byId("copy").onclick = copyCommand;
  byId("writer").onclick = () => browser.update(() => browser.goToLastChange());
  byId("stretch").onclick = () => browser.update(() => toggleStretch(browser));
  byId("zoom").onclick = () => viewer.fit();
  byId("zoom-in").onclick = () => viewer.zoomBy(1);
  byId("zoom-out").onclick = () => viewer.zoomBy(-1);
  byId("x").onchange = byId("y").onchange = () => viewer.choose(numbers("x", "y"));
  byId("level").onchange = byId("layer").onchange = () => {
    [browser.level, browser.layer] = numbers("level", "layer").map(Math.floor);
    browser.update();
  };
  byId("black").onchange = byId("white").onchange = () => {
    browser.range = numbers("black", "white");
    browser.update();
  };
}
