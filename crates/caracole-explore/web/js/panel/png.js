// Puts the game into a PNG, so that the command line takes the picture as a GAME.

/** The signature and the header chunk, which must come first. */
const HEADER_BYTES = 33;

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/**
 * @param {Blob} png
 * @param {string} key
 * @param {string} text
 */
export function withText(png, key, text) {
  const body = new TextEncoder().encode(`iTXt${key}\0\0\0\0\0${text}`);
  const word = (/** @type {number} */ value) => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
  const parts = [png.slice(0, HEADER_BYTES), word(body.length - 4), body, word(crc32(body)), png.slice(HEADER_BYTES)];
  return new Blob(parts, { type: png.type });
}
