// SPDX-License-Identifier: MIT

/** @param {Index} index */
function showHeader(index) {
  const title = `${pathText(index.path)}, frame ${index.frame}`;
  const draws = index.rows.filter((row) => row.kind === "draw").length;
  const passes = index.rows.filter((row) => row.kind === "pass").length;
  const ms = index.rows.reduce((sum, row) => sum + (row.depth ? 0 : row.ms), 0);

  document.title = byId("title").textContent = title;
  byId("summary").textContent =
    `${counted(draws, "draw")} · ${passes} pass${passes === 1 ? "" : "es"} · ${ms.toFixed(1)} ms`;
}

/** @param {Index} index */
function showOmissions(index) {
  const bound = `To stay within ${index.limitMiB} MiB, this page`;
  const parts = Object.entries(index.calls_without).filter(([, count]) => count).map(
    ([what, count]) => `${what} of ${counted(count, "call")}`);

  if (parts.length) {
    showNotice(`${bound} leaves out some or all of the ${parts.join(", and the ")}. `,
               make("code", "", "--html-limit"), " allows more, and ", make("code", "", "--call"),
               " starts a page at a call.");
  }
  if (index.endsAfter !== undefined) {
    showNotice(`${bound} ends after call ${index.endsAfter}. For the rest: `,
               inspectCommand(index, `--call ${index.endsAfter + 1} --html DIR`));
  }
  if (index.startsAt !== undefined) showNotice(`This page starts within the frame, at call ${index.startsAt}.`);
  if (index.failure) showNotice(`This is what was drawn until the replay failed: ${index.failure}`);
  if (index.isCut) showNotice("The trace is cut in this frame: its capture did not end.");
}

async function main() {
  const store = new Store();
  /** @type {Index} */
  const index = await store.json(INDEX_ADDRESS);
  const browser = new Browser(store, index);
  const {hash} = location;

  showHeader(index);
  showOmissions(index);
  connectKeys(browser);
  connectControls(browser);
  window.onhashchange = () => browser.tree.selectCall(Number(location.hash.slice(1)));

  // A frame that is not presented often ends by copying a pixel to read it.
  const last = index.rows.map(({kind}) => kind === "present" || kind === "draw").lastIndexOf(true);
  browser.tree.select(last < 0 ? index.rows.length - 1 : last);
  if (hash || index.startsAt !== undefined) browser.tree.selectCall(Number(hash.slice(1)));
  byId("tree").focus();
}

main().catch((error) => {
  showNotice(`This page cannot be shown: ${error}`);
  document.body.setAttribute("aria-busy", "false");
});
