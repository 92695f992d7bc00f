import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const markup = "Names come from users' files: set textContent.";

export default typescript.config(
  { ignores: ["**/generated/", "**/dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "max-len": ["error", 100] } },
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: markup,
        })),
      ],
    },
  },
);
