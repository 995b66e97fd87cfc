import typescript from "typescript-eslint";

export default [{ ignores: ["vscode/dist"] }, ...typescript.configs.recommended];
