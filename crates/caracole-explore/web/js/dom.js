// Making and finding elements. Text only ever goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string | null | false)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no ${id}.`);
  return /** @type {T} */ (element);
}

/** @param {string} colour */
export function swatch(colour) {
  const element = make("span", { className: "swatch" });
  element.style.background = colour;
  return element;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  find(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Shows a message until it is dismissed or replaced. An empty one hides it.
 * @param {string} text
 */
export function tell(text) {
  // A modal dialog would cover it.
  (document.querySelector("dialog[open]") ?? document.body).append(find("message"));
  find("message").hidden = !text;
  find("message-text").textContent = text.charAt(0).toUpperCase() + text.slice(1, 400);
}
