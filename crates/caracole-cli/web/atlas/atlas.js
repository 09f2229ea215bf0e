// Filters and sorts a survey's gallery.

const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const games = [...document.querySelectorAll("article")].map((card) => ({
  card,
  name: card.querySelector("h2")?.textContent ?? "",
  keys: /** @type {Record<string, number | null>} */ (JSON.parse(card.dataset.keys ?? "{}")),
}));

function arrange() {
  const [words, wanted, order] = ["words", "class", "order"].map((id) => field(id).value.toLowerCase());
  const [key, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  const matching = games.filter(
    ({ card, name }) =>
      words.split(" ").every((word) => name.includes(word)) && (!wanted || card.dataset.class === wanted),
  );
  const shown = document.createDocumentFragment();
  matching.sort((a, b) => sign * ((a.keys[key] ?? -1) - (b.keys[key] ?? -1))).forEach(({ card }) => shown.append(card));
  document.querySelector("main")?.replaceChildren(shown);
  field("shown").textContent = `${matching.length} shown`;
}

addEventListener("input", arrange);
addEventListener("submit", (event) => event.preventDefault());
document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
arrange();

export {};
