// What is wrong with a page's layout. It runs in the page, so it imports nothing.

export function layoutFaults() {
  const SMALLEST_BUTTON = 32;
  const CONTROLS = "button, input, select, textarea, summary, a";
  const WORDS = "h2, #rule, #sentence, #move, #scale, #inspector-text, #notice-text, #message-text, #tour-text";
  const root = document.querySelector("dialog[open]") ?? document.body;
  const nameOf = (part) => part.id || part.ariaLabel || part.textContent.trim() || part.tagName;

  /** What is left of a part once every box that scrolls has cut it. */
  function shownBox(part) {
    let { left, right, top, bottom } = part.getBoundingClientRect();
    for (let holder = part.parentElement; holder !== document.body; holder = holder.parentElement) {
      if (getComputedStyle(holder).overflowY === "visible") continue;
      const box = holder.getBoundingClientRect();
      [left, top] = [Math.max(left, box.left), Math.max(top, box.top)];
      [right, bottom] = [Math.min(right, box.right), Math.min(bottom, box.bottom)];
    }
    return { left, right, top, bottom };
  }
  const meet = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
  const lineCount = (part) => {
    const range = document.createRange();
    range.selectNodeContents(part);
    return new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size;
  };

  const parts = [...root.querySelectorAll(`${CONTROLS}, ${WORDS}`)].filter((part) =>
    part.checkVisibility({ visibilityProperty: true }),
  );
  const [boxes, faults] = [parts.map(shownBox), []];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (root.matches("dialog") && root.scrollWidth > root.clientWidth) faults.push(`${nameOf(root)} scrolls sideways`);
  parts.forEach((part, index) => {
    const { width, height } = part.getBoundingClientRect();
    const hidden = parts.filter((other, at) => at < index && !other.contains(part) && meet(boxes[at], boxes[index]));
    faults.push(...hidden.map((other) => `${nameOf(part)} and ${nameOf(other)} overlap`));
    const isWords = part.matches(`${WORDS}, button`);
    if (isWords && (part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 2)) {
      faults.push(`${nameOf(part)} is cut off`);
    }
    if (!part.matches("button:not(#paint-grid *)")) return;
    if (Math.min(width, height) < SMALLEST_BUTTON) faults.push(`${nameOf(part)} is ${width} by ${height}`);
    if (!part.children.length && lineCount(part) > 1) faults.push(`${nameOf(part)} wraps`);
  });
  const board = document.getElementById("board").getBoundingClientRect();
  if (meet(board, document.getElementById("go").getBoundingClientRect())) faults.push("Go to hides cells");
  return faults;
}
