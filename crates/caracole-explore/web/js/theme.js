// Light or dark: as the system has it, until the user chooses.

import { find } from "./dom.js";
import { Signal } from "./tasks.js";

const KEY = "caracole-theme";

/** Storage may be switched off, and then the choice lasts only for the visit. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export function startTheme() {
  const changed = new Signal();
  const [system, { dataset }] = [matchMedia("(prefers-color-scheme: dark)"), document.documentElement];
  let chosen = storage()?.getItem(KEY);
  const apply = () => {
    dataset.theme = chosen ?? (system.matches ? "dark" : "light");
    changed.emit();
  };
  system.onchange = apply;
  find("theme").onclick = () => {
    chosen = dataset.theme === "dark" ? "light" : "dark";
    apply();
    storage()?.setItem(KEY, chosen);
  };
  apply();
  return changed;
}
