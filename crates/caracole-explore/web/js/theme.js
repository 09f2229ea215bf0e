// Light or dark: as the system has it, until the user chooses.

import { find } from "./dom.js";

const KEY = "caracole-theme";

/** Storage may be switched off, and then the choice lasts only for the visit. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** @param {() => void} changed */
export function startTheme(changed) {
  const [system, { dataset }] = [matchMedia("(prefers-color-scheme: dark)"), document.documentElement];
  let chosen = storage()?.getItem(KEY);
  const apply = () => {
    dataset.theme = chosen ?? (system.matches ? "dark" : "light");
    changed();
  };
  system.onchange = apply;
  find("theme").onclick = () => {
    chosen = dataset.theme === "dark" ? "light" : "dark";
    apply();
    storage()?.setItem(KEY, chosen);
  };
  apply();
}
