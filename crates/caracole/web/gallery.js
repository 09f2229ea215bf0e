// Filters and sorts a survey's gallery.

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const games = [...document.querySelectorAll("article")].map((card) => ({
  card,
  name: card.querySelector("h2")?.textContent.toLowerCase() ?? "",
  keys: /** @type {Record<string, number | null>} */ (JSON.parse(card.dataset.keys ?? "{}")),
}));
const pieces = new Set(games.flatMap(({ name }) => name.split(" ")));
/** Each control that the address keeps, with the value that it starts with. */
const CONTROLS = { words: "", class: "", shape: "", order: "number" };
const JOINING_WORDS = ["and", "vs", "vs.", "v", "versus", "against", "&"];

/**
 * The pieces in a list as people write one. A comma between digits is part of a piece, as in 2,5.
 * @param {string} list
 */
const wordsOf = (list) =>
  list.split(/[\s;()]|(?<!\d),|,(?![\d-])/).filter((word) => word && !JOINING_WORDS.includes(word));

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
  const [words, verdict, shape, order] = Object.keys(CONTROLS).map((id) => field(id).value.toLowerCase());
  const [key, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  // Whole pieces take their parts first.
  const asked = wordsOf(words).sort((a, b) => Number(pieces.has(b)) - Number(pieces.has(a)));
  const matching = games
    .filter(({ name }) => hasAll(name, asked))
    .filter(({ card }) => (!verdict || card.dataset.class === verdict) && (!shape || card.dataset.shape === shape));
  const shown = document.createDocumentFragment();
  matching.sort((a, b) => sign * ((a.keys[key] ?? -1) - (b.keys[key] ?? -1))).forEach(({ card }) => shown.append(card));
  document.querySelector("main")?.replaceChildren(shown);
  field("shown").textContent = `${matching.length} shown`;
}

function readAddress() {
  const kept = new URLSearchParams(location.hash.slice(1));
  for (const [id, usual] of Object.entries(CONTROLS)) {
    field(id).value = kept.get(id) ?? usual;
    // A menu has no value if the address names a choice that it lacks.
    field(id).value ||= usual;
  }
  arrange();
}

function writeAddress() {
  const changed = Object.entries(CONTROLS).filter(([id, usual]) => field(id).value !== usual);
  const address = new URL(location.href);
  address.hash = `${new URLSearchParams(changed.map(([id]) => [id, field(id).value]))}`;
  history.replaceState(null, "", address);
}

addEventListener("input", () => {
  arrange();
  writeAddress();
});
addEventListener("hashchange", readAddress);
addEventListener("submit", (event) => event.preventDefault());
document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
readAddress();

export {};
