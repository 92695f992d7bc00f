// Reads the part of FlatBuffers' schema language that Reprise uses, and refuses the rest. So an
// install from git needs no flatc. test/codec.test.js holds the result against flatc's.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const tokens = /\/\/\/.*|\/\/.*|"[^"]*"|[\w.+-]+|\S/g;

class Parser {
  #at = 0;

  constructor(path) {
    this.path = path;
    this.words = (readFileSync(path, "utf8").match(tokens) ?? [])
      .filter((word) => !/^\/\/(?!\/)/.test(word));
  }

  fail(cause) {
    const place = this.words.slice(Math.max(0, this.#at - 5), this.#at).join(" ");
    throw new Error(`${this.path}: ${cause}, at "${place}"`);
  }

  next() {
    return this.words[this.#at++] ?? this.fail("the file ends early");
  }

  take(word) {
    return this.words[this.#at] === word && ++this.#at > 0;
  }

  expect(word) {
    if (this.next() !== word) this.fail(`expected ${word}`);
  }

  comment() {
    const lines = [];
    while (this.words[this.#at]?.startsWith("///")) lines.push(this.next().slice(3).trim());
    return lines.join(" ");
  }

  attributes() {
    const words = [];
    if (this.take("(")) while (!this.take(")")) words.push(this.next());
    return words;
  }

  field() {
    const field = { comment: this.comment(), name: this.next() };
    this.expect(":");
    field.list = this.take("[");
    field.type = this.next();
    if (field.list) this.expect("]");
    if (this.take("=")) field.default = this.next();
    field.attribute = this.attributes()[0];
    this.expect(";");
    return field;
  }

  /** Of an enum or a union. */
  choice(previous) {
    const choice = { comment: this.comment(), name: this.next() };
    choice.type = this.take(":") ? this.next() : choice.name;
    choice.value = this.take("=") ? Number(this.next()) : previous + 1;
    this.take(",");
    return choice;
  }

  *declarations() {
    while (this.#at < this.words.length) {
      const comment = this.comment();
      const kind = this.next();
      const name = this.next();
      if (["include", "namespace", "attribute", "file_identifier", "root_type"].includes(kind)) {
        this.expect(";");
        continue;
      }
      if (!["table", "struct", "enum", "union"].includes(kind)) this.fail("an unknown declaration");
      const scalar = this.take(":") ? this.next() : undefined;
      const members = [];
      const answer = this.attributes()[2]?.slice(1, -1);
      this.expect("{");
      while (!this.take("}")) {
        members.push(kind === "table" || kind === "struct" ? this.field() :
          this.choice(members.at(-1)?.value ?? (kind === "union" ? 0 : -1)));
      }
      yield { kind, name, comment, scalar, members, answer };
    }
  }
}

/** The tables, structs, enums and unions of a folder's schemas, by name. */
export function parseSchemas(folder) {
  const files = readdirSync(folder).filter((name) => name.endsWith(".fbs")).sort();
  return new Map(files.flatMap((name) => [...new Parser(join(folder, name)).declarations()])
    .map((declaration) => [declaration.name, declaration]));
}
