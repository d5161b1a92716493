// SPDX-License-Identifier: MIT
// Elements. The trace's words only ever become text nodes.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * A row of buttons of which one is pressed. It reuses its buttons, so that they keep the focus.
 * @param {HTMLElement} group
 * @param {string[]} labels
 * @param {number} pressed
 * @param {(index: number) => void} choose
 */
function showChoices(group, labels, pressed, choose) {
  while (group.children.length > labels.length) group.children[labels.length].remove();
  return labels.map((label, index) => {
    const button = /** @type {HTMLButtonElement} */ (
      group.children[index] || group.appendChild(make("button", "")));
    button.textContent = label;
    button.setAttribute("aria-pressed", String(index === pressed));
    button.onclick = () => choose(index);
    return button;
  });
}

/**
 * A redraw that has nothing new for a field leaves what is being typed there.
 * @param {string} id
 * @param {string} text
 */
function showField(id, text) {
  const field = inputById(id);

  if (field !== document.activeElement || field.dataset.shown !== text) field.value = text;
  field.dataset.shown = text;
}

/** @param {(Node | string)[]} children */
function showNotice(...children) {
  byId("notices").append(make("li", "", ...children));
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
