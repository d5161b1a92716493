// SPDX-License-Identifier: MIT
// The channels of a stored texel, by section 3.2 of the Direct3D 11.3 specification.

/** A channel is read as a whole word, so texels are followed by this much. */
const PADDING_BYTES = 4;

/**
 * Of 16 bits, or of 11 or 10 with no sign.
 * @param {number} code
 * @param {number} bits
 */
function smallFloat(code, bits) {
  const mantissaBits = bits === 16 ? 10 : bits - 5;
  const fraction = (code & ((1 << mantissaBits) - 1)) / (1 << mantissaBits);
  const exponent = (code >> mantissaBits) & 31;
  const sign = code >> 15 ? -1 : 1;

  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? 1 + fraction : 2 * fraction) * (1 << exponent) / (1 << 15);
}

/**
 * The fewest digits that name this float and no other.
 * @param {number} value
 */
function floatText(value) {
  const single = Math.fround(value);
  let digits = 1;

  while (digits < 9 && Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  return Object.is(value, -0) ? "-0" : String(Number(single.toPrecision(digits)));
}

class ChannelReader {
  /**
   * @param {Channel} channel
   * @param {string} name
   */
  constructor({type, bits, shift}, name) {
    this.name = name;
    this.bits = bits;
    this.shift = shift;
    this.isFloat = type === "float";
    this.isSigned = type === "snorm" || type === "sint";
    this.isInteger = type === "uint" || type === "sint";
    this.one = this.isInteger ? 1 : 2 ** (this.isSigned ? bits - 1 : bits) - 1;
  }

  /**
   * @param {DataView} view
   * @param {number} offset
   */
  code(view, offset) {
    const top = view.getUint32(offset + (this.shift >> 3), true) << (32 - this.bits - (this.shift & 7));
    return this.isSigned ? top >> (32 - this.bits) : top >>> (32 - this.bits);
  }

  /**
   * @param {DataView} view
   * @param {number} offset
   */
  value(view, offset) {
    if (this.isFloat && this.bits === 32) return view.getFloat32(offset + (this.shift >> 3), true);

    const code = this.code(view, offset);
    if (this.isFloat) return smallFloat(code, this.bits);
    return this.isInteger ? code : Math.max(code / this.one, -1);
  }

  /**
   * The value, and how it is stored.
   * @param {DataView} view
   */
  describe(view) {
    const value = this.value(view, 0);
    const code = this.code(view, 0);

    if (this.isInteger) return [String(value), ""];
    if (!this.isFloat) return [String(Number(value.toPrecision(this.bits > 16 ? 9 : 6))), String(code)];
    return [floatText(value), `0x${code.toString(16).padStart(Math.ceil(this.bits / 4), "0")}`];
  }
}

/**
 * One for each of red, green, blue and alpha, or null where the format has none.
 * @param {Picture} image
 */
function readersOf(image) {
  const names = image.isDepth ? ["Depth", "Stencil"] : ["R", "G", "B", "A"];

  // Direct3D 9's depth is also a grey texture.
  return (image.channels || []).map((channel, c) => (
    channel.type === "none" || (image.isDepth && c > 0 && (c > 1 || channel.type !== "uint"))
      ? null : new ChannelReader(channel, names[c])));
}
