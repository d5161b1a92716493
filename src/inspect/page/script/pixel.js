// SPDX-License-Identifier: MIT
// The chosen pixel: its values, and the command that explains it.

/**
 * @param {string} title
 * @param {Surface} surface
 * @param {DataView} texel
 * @param {DataView} other Values that differ from its own stand out.
 */
function valuesRow(title, {readers, image}, texel, other) {
  const swatch = make("span", "swatch");
  const row = make("tr", "", make("th", "", swatch, title));
  const colour = [0, 1, 2].map((c) => {
    const reader = readers[image.isDepth ? 0 : c];
    return reader ? clamp(reader.value(texel, 0) * (reader.isInteger ? 1 : 255), 0, 255) || 0 : 0;
  });

  swatch.style.background = `rgb(${colour.join(",")})`;
  for (const reader of readers) {
    if (!reader) continue;

    const [value, code] = reader.describe(texel);
    const differs = reader.code(texel, 0) !== reader.code(other, 0);
    row.append(make("td", "", make("span", differs ? "fresh" : "", value), " ", make("small", "", code)));
  }
  return row;
}

/**
 * @param {Surface} surface
 * @param {number[]} pixel
 * @param {Patch | null} patch The call's, which has the texels that the surface now lacks.
 * @param {"before" | "after" | "only"} moment Of the surface.
 */
function showValues(surface, [x, y], patch, moment) {
  const own = surface.texel(y * surface.width + x, null);
  const other = surface.texel(y * surface.width + x, patch);
  const [before, after] = moment === "before" ? [own, other] : [other, own];
  const names = surface.readers.flatMap((reader) => (reader ? [make("th", "", reader.name)] : []));
  const rows = moment === "only"
    ? [valuesRow("Value", surface, own, own)]
    : [valuesRow("Before", surface, before, before), valuesRow("After", surface, after, before)];

  byId("values").replaceChildren(make("tr", "", make("th", ""), ...names), ...rows);
}

/** Where the clipboard is refused, the command is at least selected. */
async function copyCommand() {
  const selection = getSelection();

  if (selection) selection.selectAllChildren(byId("command"));
  try {
    await navigator.clipboard.writeText(byId("command").textContent || "");
    byId("copy").textContent = "Copied";
  } catch (error) {
    byId("copy").textContent = "Press Ctrl+C";
  }
}
