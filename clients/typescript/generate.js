// Writes TypeScript from schemas: the type of each message as it is given and as it is read, and
// the layouts that the codec walks.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { describeSchemas, isScalar, isTuple, snakeCase, typeOf } from "./describe_schemas.js";
import { parseSchemas } from "./parse_schemas.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const documented = (comment, code, indent = "") =>
  (comment ? `${indent}/** ${comment.replaceAll("*/", "* /")} */\n` : "") + `${indent}${code}\n`;

class TypeWriter {
  /** In an `input`, any field may be left out and more forms are taken. */
  constructor(declarations, layouts, input) {
    Object.assign(this, { declarations, layouts, input });
  }

  value(type) {
    if (type === "bool") return "boolean";
    if (!isScalar(type)) return type;
    if (this.input && /int|bits/.test(type)) return "(number | bigint)";
    return type === "bits64" ? "bigint" : "number";
  }

  field(field) {
    const type = typeOf(field);
    if (!field.list) return this.value(type);
    if (!this.input) {
      return { uint8: "Uint8Array", BodyState: "BodyStates" }[type] ?? `${this.value(type)}[]`;
    }
    if (isScalar(type)) return `ArrayLike<${this.value(type)}>`;
    const flat = this.layouts[type].tuple ? " | Float32Array | Float64Array | Uint32Array" : "";
    return `readonly ${type}[]${flat}`;
  }

  members({ name, kind, members }) {
    return members.map((field, i) => {
      const union = this.declarations.get(field.type);
      if (union?.kind === "union") {
        return union.members.map((member) => documented(this.declarations.get(member.type).comment,
          `${snakeCase(member.name)}?: ${member.type};`, "  ")).join("");
      }
      if (field.attribute === "json_inline") return this.members(union);
      const filled = field.list || this.layouts[name].fields[i].default !== undefined;
      const mark = kind === "struct" || (filled && !this.input) ? "" : "?";
      const usual = this.input && field.default && field.default !== "null" ?
        ` Default ${snakeCase(field.default)}.` : "";
      return documented((field.comment + usual).trim(),
        `${field.name}${mark}: ${this.field(field)};`, "  ");
    }).join("");
  }

  declaration(declaration) {
    const { kind, name, members } = declaration;
    if (kind === "enum") {
      return `export type ${name} = ${members.map((m) => `"${snakeCase(m.name)}"`).join(" | ")};`;
    }
    if (isTuple(declaration)) {
      const parts = members.map((field) => `${field.name}: ${this.field(field)}`).join(", ");
      return `export type ${name} = ${this.input ? "readonly " : ""}[${parts}];`;
    }
    if (members.length === 0) return `export type ${name} = Record<string, never>;`;
    return `export interface ${name} {\n${this.members(declaration)}}`;
  }

  module() {
    const all = [...this.declarations.values()].filter(({ kind }) => kind !== "union");
    const tables = all.filter(({ kind }) => kind === "table")
      .map(({ name }) => `  ${name}: ${name};\n`).join("");
    return all.map((one) => documented(one.comment, this.declaration(one))).join("\n") +
      `\n/** Every table, by its name. */\nexport interface Tables {\n${tables}}\n`;
  }
}

/** Fills `folder` from a folder of schemas. `sources` leads from there to this package's src. */
export function generate(schemaFolder, folder, sources) {
  const declarations = parseSchemas(schemaFolder);
  const layouts = describeSchemas(declarations);
  const types = (input) => new TypeWriter(declarations, layouts, input).module();
  const lines = Object.entries(layouts)
    .map(([name, type]) => `  ${name}: ${JSON.stringify(type)},\n`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "input.ts"), types(true));
  writeFileSync(join(folder, "output.ts"),
    `import type { BodyStates } from "${sources}/body_states.js";\n\n${types(false)}`);
  writeFileSync(join(folder, "schema.ts"),
    `import type { Schema } from "${sources}/schema.js";\n\n` +
    `export const schema: Schema = {\n${lines.join("")}};\n`);
  return declarations;
}

/** Pairs each request with the table that its `reply` attribute says answers it. */
function requestsModule(declarations) {
  const requests = declarations.get("Operation").members.map(({ name, type }) => {
    const { answer } = declarations.get(type);
    if (!declarations.has(answer)) throw new Error(`${type} does not name its answer`);
    return { key: snakeCase(name), type, answer };
  });
  const each = (line) => requests.map((request) => `  ${request.key}: ${line(request)}\n`).join("");
  return `import type * as Input from "./input.js";\nimport type * as Output from "./output.js";

export interface Requests {\n${each(({ type }) => `Input.${type};`)}}

export interface Answers {\n${each(({ answer }) => `Output.${answer};`)}}

export const answerKeys = {\n${each(({ answer }) => `"${snakeCase(answer)}",`)}} as const;\n`;
}

export function generateProtocol() {
  const declarations = generate(here("../../protocol/schema"), here("src/generated"), "..");
  writeFileSync(here("src/generated/requests.ts"), requestsModule(declarations));
  const { version } = JSON.parse(readFileSync(here("package.json"), "utf8"));
  writeFileSync(here("src/generated/version.ts"), `export const version: string = "${version}";\n`);
}
