// Written by scripts/generate from package.json. Do not edit.
export const version: string = "0.2.0";
