// Numbers and names for people.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const WORDS = ["", "thousand", "million", "billion", "trillion"];
/** @type {[string, number][]} */
const TIME_UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/**
 * With commas, or without its middle if it is very long.
 * @param {bigint | number | string} integer
 */
export function grouped(integer) {
  const text = `${integer}`;
  const digits = text.replace("-", "").length;
  if (digits > 30) return `${text.slice(0, 8)}…${text.slice(-8)} (${digits} digits)`;
  return BigInt(text).toLocaleString("en");
}

/** @param {string} sentence Its very long numbers lose their middles. */
export const shortened = (sentence) =>
  sentence.replace(/\d+(,\d{3}){10,}/g, (number) => grouped(number.replaceAll(",", "")));

/**
 * Such as "1 cell" or "1,024 cells".
 * @param {bigint | number | string} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${`${count}` === "1" ? "" : "s"}`;

/**
 * Such as "3.2 million".
 * @param {number} log10 The number's logarithm, since the number itself may be too large.
 */
export function roughly(log10) {
  const power = Math.floor(log10 + 0.002);
  if (power < 6) return grouped(Math.round(Number((10 ** log10).toPrecision(3))));
  const word = WORDS[Math.floor(power / 3)];
  if (word) return `${Number((10 ** (log10 - power + (power % 3))).toPrecision(3))} ${word}`;
  return `${(10 ** (log10 - power)).toFixed(1)} × 10${[...`${power}`].map((digit) => SUPERSCRIPTS[+digit]).join("")}`;
}

/**
 * Such as "3 minutes".
 * @param {number} seconds
 */
export function duration(seconds) {
  const [unit, length] = TIME_UNITS.find(([, length]) => seconds >= 1.5 * length) ?? ["second", 1];
  return Math.max(1, Math.round(seconds / length)).toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/**
 * A painted piece's name lists every leap.
 * @param {string} name
 */
export function pieceName(name) {
  if (name.length > 24) return "painted piece";
  return /^\d+,\d+$/.test(name) ? `(${name})-leaper` : name;
}
