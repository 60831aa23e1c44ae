import js from "@eslint/js";
import globals from "globals";

// What page_modules.go cannot join into one script.
const unjoinable = [
  "ImportDefaultSpecifier", "ImportNamespaceSpecifier", "ImportExpression", "ExportDefaultDeclaration", "ExportAllDeclaration",
  "ExportSpecifier", "ExportNamedDeclaration > VariableDeclaration[kind='let']",
];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error", "no-implied-eval": "error",
      "no-restricted-syntax": ["error", ...unjoinable],
    },
  },
  { files: ["*.cjs"], languageOptions: { globals: globals.node } },
];
