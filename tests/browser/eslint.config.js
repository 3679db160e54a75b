import js from "@eslint/js";
import globals from "globals";

// Paths are from the repository's root, where `npm run lint` runs ESLint.
export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["tests/browser/**", "bindings/wasm/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["src/web/page/**"],
    rules: {
      // Names in records and addresses come from other people.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Build nodes with dom.js." })),
      ],
    },
  },
];
