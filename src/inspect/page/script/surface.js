// SPDX-License-Identifier: MIT
// One level and layer through time. patch.h has the form of a patch, and album.h that of a time.

class Patch {
  /**
   * Decodes the bytes in place.
   * @param {Uint8Array} bytes
   * @param {number} texelBytes
   */
  constructor(bytes, texelBytes) {
    const runs = [];
    let at = 0;
    const number = () => {
      let value = 0;
      for (let scale = 1; ; scale *= 128) {
        value += (bytes[at] & 127) * scale;
        if (!(bytes[at++] & 128)) return value;
      }
    };

    this.texels = 0;
    for (let count, position = 0, last = 0; (count = number());) {
      position += number();
      runs.push(position, count, at);

      const end = at + count * texelBytes;
      for (let i = 0; last && i < texelBytes; i++) bytes[at + i] += bytes[last + i];
      for (let i = at + texelBytes; i < end; i++) bytes[i] += bytes[i - texelBytes];
      last = end - texelBytes;
      at = end;
      position += count;
      this.texels += count;
    }
    this.bytes = bytes;
    this.texelBytes = texelBytes;
    /** For each run its first texel, its length, and where its bytes are. */
    this.runs = Uint32Array.from(runs);
  }

  /**
   * Trades texels with the picture, so the same step applies the patch and takes it back.
   * @param {Uint8Array} picture
   */
  swap(picture) {
    const {runs, bytes, texelBytes} = this;

    for (let run = 0; run < runs.length; run += 3) {
      const from = runs[run + 2];
      const to = runs[run] * texelBytes;
      const size = runs[run + 1] * texelBytes;

      for (let i = 0; i < size; i++) {
        const old = picture[to + i];
        picture[to + i] = bytes[from + i];
        bytes[from + i] = old;
      }
    }
  }

  /**
   * What it now has for a texel, or null.
   * @param {number} texel
   */
  find(texel) {
    const {runs} = this;

    for (let run = 0; run < runs.length && runs[run] <= texel; run += 3) {
      if (texel < runs[run] + runs[run + 1]) {
        return this.bytes.subarray(runs[run + 2] + (texel - runs[run]) * this.texelBytes);
      }
    }
    return null;
  }
}

class Surface {
  /**
   * @param {Store} store
   * @param {Picture} image
   * @param {number} level
   * @param {number} layer
   */
  constructor(store, image, level, layer) {
    const list = image.surfaces[`${level}:${layer}`] || [];

    this.store = store;
    this.image = image;
    this.level = level;
    this.layer = layer;
    this.width = Math.max(image.width >> level, 1);
    this.height = Math.max(image.height >> level, 1);
    this.readers = readersOf(image);
    this.times = list.filter((_, i) => i % 2 === 0);
    this.addresses = list.filter((_, i) => i % 2 === 1);
    /** @type {Patch[]} */
    this.patches = [];
    this.applied = 0;
    this.bytes = new Uint8Array(
      list.length ? this.width * this.height * image.texelBytes + PADDING_BYTES : 0);
    this.view = new DataView(this.bytes.buffer);
  }

  /**
   * The number of the last version up to the time, or -1.
   * @param {number} time
   */
  versionAt(time) {
    const next = this.times.findIndex((each) => each > time);
    return (next < 0 ? this.times.length : next) - 1;
  }

  /** @param {number} time */
  isKnown(time) {
    const version = this.versionAt(time);
    return version >= 0 && this.addresses[version] !== LEFT_OUT;
  }

  /** @param {number} version */
  async patch(version) {
    if (this.addresses[version] < 0) return null;
    if (!this.patches[version]) {
      const bytes = await this.store.bytes(this.addresses[version]);
      this.patches[version] = new Patch(bytes, this.image.texelBytes);
    }
    return this.patches[version];
  }

  /**
   * What changed at just that time, or null.
   * @param {number} time
   */
  async patchAt(time) {
    const version = this.versionAt(time);
    return this.times[version] === time ? this.patch(version) : null;
  }

  /** @param {number} time */
  async seek(time) {
    const wanted = this.versionAt(time) + 1;

    while (this.applied !== wanted) {
      const patch = await this.patch(this.applied < wanted ? this.applied++ : --this.applied);
      if (patch) patch.swap(this.bytes);
    }
  }

  /**
   * The time of a texel's last change up to this one, as far back as the page has every change.
   * @param {number} texel
   * @param {number} time
   */
  async lastChange(texel, time) {
    for (let version = this.versionAt(time); version > 0; version--) {
      if (this.addresses[version] === LEFT_OUT || this.addresses[version - 1] === LEFT_OUT) break;

      const patch = await this.patch(version);
      if (patch && patch.find(texel)) return this.times[version];
    }
    return null;
  }

  /**
   * A copy of a texel, from the patch if that has it.
   * @param {number} texel
   * @param {Patch | null} patch
   */
  texel(texel, patch) {
    const size = this.image.texelBytes;
    const copy = new Uint8Array(size + PADDING_BYTES);

    copy.set(((patch && patch.find(texel)) || this.bytes.subarray(texel * size)).subarray(0, size));
    return new DataView(copy.buffer);
  }

  /**
   * The least and the greatest finite value.
   * @param {(ChannelReader | null)[]} readers
   */
  extremes(readers) {
    const size = this.image.texelBytes;
    const end = this.width * this.height * size;
    let low = Infinity;
    let high = -Infinity;

    for (const reader of new Set(readers)) {
      for (let offset = 0; reader && offset < end; offset += size) {
        const value = reader.value(this.view, offset);
        if (value < low && value > -Infinity) low = value;
        if (value > high && value < Infinity) high = value;
      }
    }
    return [low, high];
  }
}
