// Colours, and mixing them as light mixes.

/** @import {Description} from "../types.js" */
/** @typedef {(planes: Uint8Array, side: number) => ImageData} Shader Its planes start with the lowest row. */

export const GOLD = "#f2b200";
export const INK = "#1b1b1f";
/** Empty cells keep this colour in the dark theme too, so that Black stays black. */
export const PAPER = "#f7f3e8";
/** A walk's path, from its first move to its last. */
export const TIME_STOPS = ["#4149c9", "#2b97f0", "#16c2b0", "#5ccb45", "#e3bd1e", "#f57a1c", "#d1203a"];
/**
 * Riders are drawn as if they filled their blocks, or a few among millions of cells would vanish. Where leapers play
 * too, that goes only for blocks with less than this share, so that textures keep their true shades.
 */
const SPARSE = 0.2;
const STEPS = 16383;

const ENCODE = Uint8Array.from({ length: STEPS + 1 }, (_, step) => {
  const light = step / STEPS;
  return Math.round(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055));
});

/** @param {string} colour As #rrggbb. */
const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {string} colour */
function linear(colour) {
  return channels(colour).map((value) => (value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4));
}

/** @param {string} background */
export function legibleOn(background) {
  const [red, green, blue] = linear(background);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.3 ? INK : "#ffffff";
}

/** @param {number} time From 0 to 1. */
export function timeColour(time) {
  const at = Math.min(time, 0.999999) * (TIME_STOPS.length - 1);
  const [from, to] = [channels(TIME_STOPS[Math.floor(at)]), channels(TIME_STOPS[Math.floor(at) + 1])];
  return from.map((value, channel) => Math.round(value + (at % 1) * (to[channel] - value)));
}

/**
 * @param {Description} description
 * @returns {Shader}
 */
export function shaderFor({ armies, walker }) {
  if (walker) return shadeWalk;
  const [paper, lights] = [linear(PAPER), armies.map(({ colour }) => linear(colour))];
  const changes = Float32Array.from(lights.flatMap((light) => light.map((value, channel) => value - paper[channel])));
  const riders = armies.filter(({ piece }) => piece.rides.length).length;
  const sparse = riders === armies.length ? 255 : 255 * SPARSE * Math.sign(riders);
  return (planes, side) => {
    const [image, area] = [new ImageData(side, side), side * side];
    const pixels = image.data;
    for (let block = 0; block < area; block++) {
      if (!planes[armies.length * area + block]) continue;
      let [red, green, blue, total] = [0, 0, 0, 0];
      for (let army = 0; army < armies.length; army++) {
        const share = planes[army * area + block];
        red += share * changes[3 * army];
        green += share * changes[3 * army + 1];
        blue += share * changes[3 * army + 2];
        total += share;
      }
      const whole = total > 0 && total < sparse ? total : Math.max(total, 255);
      const at = 4 * (area - side - block + 2 * (block % side));
      pixels[at] = ENCODE[(STEPS * (paper[0] + red / whole) + 0.5) | 0];
      pixels[at + 1] = ENCODE[(STEPS * (paper[1] + green / whole) + 0.5) | 0];
      pixels[at + 2] = ENCODE[(STEPS * (paper[2] + blue / whole) + 0.5) | 0];
      pixels[at + 3] = 255;
    }
    return image;
  };
}

const TIME_SHADES = Array.from({ length: 256 }, (_, shade) =>
  shade ? [...timeColour(shade / 255), 255] : [0, 0, 0, 0],
);
const TIME_PIXELS = new Uint32Array(Uint8Array.from(TIME_SHADES.flat()).buffer);

/** @type {Shader} */
function shadeWalk(shades, side) {
  const image = new ImageData(side, side);
  const pixels = new Uint32Array(image.data.buffer);
  shades.forEach((shade, block) => (pixels[side * side - side - block + 2 * (block % side)] = TIME_PIXELS[shade]));
  return image;
}
