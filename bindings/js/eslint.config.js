import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist/"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
];
