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
 * Gives a list as many items as are wanted. Those that stay are left alone, with their focus and what is typed in them.
 * @param {Element} list
 * @param {number} count
 * @param {(index: number) => Element} makeItem
 */
export function keepItems(list, count, makeItem) {
  // Losing the focus may bring us back here, which must not happen in the middle of a removal.
  const { activeElement } = document;
  const losesFocus = [...list.children].slice(count).some((item) => item.contains(activeElement));
  if (losesFocus && activeElement instanceof HTMLElement) activeElement.blur();
  while (list.children.length > count) list.lastElementChild?.remove();
  while (list.children.length < count) list.append(makeItem(list.children.length));
}

/**
 * @param {HTMLElement} element
 * @param {string[]} texts A paragraph for each.
 */
export function setParagraphs(element, texts) {
  keepItems(element, texts.length, () => make("p"));
  element.querySelectorAll("p").forEach((paragraph, index) => setText(paragraph, texts[index]));
}
