import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist/"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-len": ["error", { code: 120 }] } },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
];
