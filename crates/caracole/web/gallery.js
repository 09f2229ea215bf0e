// Filters and sorts a survey's gallery.

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const games = [...document.querySelectorAll("article")].map((card) => ({
  card,
  name: card.querySelector("h2")?.textContent ?? "",
  keys: /** @type {Record<string, number | null>} */ (JSON.parse(card.dataset.keys ?? "{}")),
}));
const pieces = new Set(games.flatMap(({ name }) => name.split(" ")));

/**
 * Each word has to be found in a different part of the name, so that "knight knight" needs two knights. A word that
 * is some game's whole piece matches only that piece, and not its compounds.
 * @param {string} name
 * @param {string[]} words
 */
function hasAll(name, words) {
  const parts = name.split(" ");
  return words.every((word) => {
    const found = parts.findIndex((part) => (pieces.has(word) ? part === word : part.includes(word)));
    return found >= 0 && parts.splice(found, 1);
  });
}

function arrange() {
  const [words, wanted, order] = ["words", "class", "order"].map((id) => field(id).value.toLowerCase());
  const [key, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  // Whole pieces take their parts first.
  const asked = words
    .split(/\s+/)
    .filter(Boolean)
    .sort((a, b) => Number(pieces.has(b)) - Number(pieces.has(a)));
  const matching = games.filter(({ card, name }) => hasAll(name, asked) && (!wanted || card.dataset.class === wanted));
  const shown = document.createDocumentFragment();
  matching.sort((a, b) => sign * ((a.keys[key] ?? -1) - (b.keys[key] ?? -1))).forEach(({ card }) => shown.append(card));
  document.querySelector("main")?.replaceChildren(shown);
  field("shown").textContent = `${matching.length} shown`;
}

addEventListener("input", arrange);
// After Back, a browser fills the form in again with no event, some time before this one.
addEventListener("pageshow", () => setTimeout(arrange));
addEventListener("submit", (event) => event.preventDefault());
document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
arrange();

export {};
