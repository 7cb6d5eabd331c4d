import js from "@eslint/js";
import globals from "globals";

const page = "crates/hitwell-cli/src/viewer/page/*.js";

export default [
  { ignores: ["**/target/", "bindings/js/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-len": ["error", { code: 120 }] } },
  { ignores: [page], languageOptions: { globals: globals.node } },
  // The tests hand some of their functions to the browser.
  { files: [page, ".ci/web/{page,access.test,phone.test}.js"], languageOptions: { globals: globals.browser } },
  {
    files: [page],
    rules: {
      // A scene's names must stay text.
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
