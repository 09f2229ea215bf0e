import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "site"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
