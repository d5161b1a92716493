// SPDX-License-Identifier: MIT
// Reads what store.c has written, and says what the other C files put there.

/**
 * @typedef {{type: string, bits: number, shift: number}} Channel
 *
 * @typedef {object} Picture A resource in one format; see album.h.
 * @property {string} id
 * @property {string} name
 * @property {string} format
 * @property {number} width
 * @property {number} height
 * @property {number} levels
 * @property {number} layers
 * @property {number} samples
 * @property {boolean} isVolume
 * @property {boolean} isCube
 * @property {boolean} isDepth
 * @property {boolean} isDecoded
 * @property {number} texelBytes
 * @property {Channel[]} [channels] Missing if the format cannot be read.
 * @property {Record<string, number[]>} surfaces By "level:layer", times and addresses in turn.
 *
 * @typedef {{image: number, level: number, levels: number, layer: number, layers: number, slot?: string}} Binding
 *
 * @typedef {object} Row
 * @property {number} depth
 * @property {string} kind
 * @property {string} name
 * @property {number} ms
 * @property {string} [brief]
 * @property {number} [call]
 * @property {Binding[]} [outputs] Missing for a pass, an event and a marker.
 * @property {number} [changed]
 * @property {number} [record]
 *
 * @typedef {object} CallRecord
 * @property {unknown} arguments
 * @property {Binding[]} inputs
 * @property {Record<string, number>} [state]
 * @property {Record<string, number>} [shaders]
 *
 * @typedef {object} Index
 * @property {number[]} path
 * @property {number} frame
 * @property {number} limitMiB
 * @property {boolean} isCut
 * @property {string} [failure]
 * @property {number} [startsAt]
 * @property {number} [endsAfter]
 * @property {Record<string, number>} calls_without
 * @property {Row[]} rows
 * @property {Picture[]} images
 */

const STORE_COUNT = 4;
const INDEX_ADDRESS = 0;
const LEFT_OUT = -1;

/** @param {string} base64 */
async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);

  const inflater = new (Reflect.get(window, "DecompressionStream"))("deflate");
  const stream = new Blob([bytes]).stream().pipeThrough(inflater);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class Store {
  constructor() {
    /** @type {{address: number, element: Element, bytes?: Promise<Uint8Array>}[]} */
    this.chunks = Array.from(document.querySelectorAll("script[data-address]"), (element) => (
      {address: Number(element.getAttribute("data-address")), element})).reverse();
  }

  /**
   * From the item to the end of its chunk. They are the same bytes each time.
   * @param {number} address
   */
  async bytes(address) {
    const chunk = this.chunks.find(
      (each) => each.address <= address && (address - each.address) % STORE_COUNT === 0);
    if (!chunk) throw new Error("the file is incomplete");

    chunk.bytes = chunk.bytes || inflate(chunk.element.textContent || "");
    return (await chunk.bytes).subarray((address - chunk.address) / STORE_COUNT);
  }

  /**
   * Gives undefined for what was left out.
   * @param {number | undefined} address
   */
  async json(address) {
    if (address === undefined || address === LEFT_OUT) return undefined;

    const bytes = await this.bytes(address);
    return JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
  }
}
