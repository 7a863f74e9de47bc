import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools/", ".venv/", "data/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["tests/**/*.test.js"], languageOptions: { globals: globals.node } },
];
