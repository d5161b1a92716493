// SPDX-License-Identifier: MIT
// Commands for a POSIX shell.

/** @param {number[]} bytes */
function pathText(bytes) {
  return new TextDecoder("utf-8", {ignoreBOM: true}).decode(Uint8Array.from(bytes));
}

/**
 * What cannot be shown or pasted, a control character or a byte that is not UTF-8, goes by printf.
 * @param {number[]} bytes
 */
function quotePath(bytes) {
  const text = pathText(bytes);
  const start = text.startsWith("-") ? "./" : "";

  if (/^[\w+./-]+$/.test(text)) return start + text;
  if (!/[\p{C}\ufffd]/u.test(text)) return `'${start}${text.replace(/'/g, "'\\''")}'`;

  const escaped = bytes.map((byte) => {
    const letter = String.fromCharCode(byte);
    return /[\w./-]/.test(letter) ? letter : `\\${byte.toString(8).padStart(3, "0")}`;
  });
  return `"$(printf '${start}${escaped.join("")}')"`;
}

/** @param {Surface} surface */
function targetOptions({image, level, layer}) {
  const subresource = level + (image.isVolume ? 0 : layer * image.levels);
  return image.id + (subresource ? `:${subresource}` : "") + (image.isVolume ? ` --slice ${layer}` : "");
}

/**
 * @param {Index} index
 * @param {number} call
 * @param {Surface} surface
 * @param {number[]} pixel
 */
function explainCommand(index, call, surface, pixel) {
  return `weft explain ${quotePath(index.path)} --call ${call} --target ${targetOptions(surface)}` +
    ` --pixel ${pixel.join(",")}`;
}

/**
 * @param {Index} index
 * @param {string} options
 */
function inspectCommand(index, options) {
  return make("code", "", `weft inspect ${quotePath(index.path)} ${options}`);
}
