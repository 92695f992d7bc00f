// Lays parsed schemas out as the `Schema` of src/schema.ts.

const scalarSizes = {
  bool: 1, uint8: 1, uint16: 2, uint32: 4, uint64: 8, int64: 8, bits64: 8, float: 4, double: 8,
};

/** The uint64 fields that may use every bit, and so read as bigints. The others stay below 2^53. */
const wideNames = new RegExp("(^|_)(hash|hashes|digest|checksum)$|" +
  "^(mask|category|user_value|key|known_geometry|skin|layout)$");

export const snakeCase = (name) => name.replace(/(?<=[a-z0-9])(?=[A-Z])/g, "_").toLowerCase();

export function typeOf({ name, type }) {
  if (type === "uint64" && wideNames.test(name)) return "bits64";
  return type === "ubyte" ? "uint8" : type;
}

export const isScalar = (type) => Object.hasOwn(scalarSizes, type);

/** A struct of plain numbers, which is written as an array. */
export const isTuple = ({ kind, members }) =>
  kind === "struct" && members.every(({ type }) => isScalar(type) && type !== "bool");

const alignUp = (offset, alignment) => Math.ceil(offset / alignment) * alignment;

class Describer {
  types = {};

  constructor(declarations) {
    this.declarations = declarations;
  }

  type(name) {
    if (isScalar(name)) {
      const size = scalarSizes[name];
      return this.types[name] ??= { kind: "scalar", scalar: name, size, alignment: size };
    }
    if (name === "string") return this.types.string ??= { kind: "string" };
    const declaration = this.declarations.get(name);
    if (!declaration) throw new Error(`the TypeScript client does not know the type ${name}`);
    return this.types[name] ??= { kind: declaration.kind, ...this[declaration.kind](declaration) };
  }

  enum({ scalar, members }) {
    const names = [];
    for (const { name, value } of members) names[value] = snakeCase(name);
    const { size, alignment } = this.type(scalar);
    return { scalar, size, alignment, names };
  }

  union({ members }) {
    return {
      members: members.map(({ name, type, value }) => ({ name: snakeCase(name), type, value })),
    };
  }

  struct(declaration) {
    let [end, alignment] = [0, 1];
    const fields = declaration.members.map((field) => {
      const type = this.type(typeOf(field));
      const at = alignUp(end, type.alignment);
      [end, alignment] = [at + type.size, Math.max(alignment, type.alignment)];
      return { name: field.name, type: typeOf(field), at };
    });
    return { size: alignUp(end, alignment), alignment, tuple: isTuple(declaration), fields };
  }

  table({ members }) {
    let slots = 0;
    const fields = members.map((field) => {
      const type = this.type(typeOf(field));
      // A union's member is named in the slot before it.
      if (type.kind === "union") ++slots;
      return {
        name: field.name, type: typeOf(field), at: slots++,
        list: field.list || undefined,
        inline: field.attribute === "json_inline" || undefined,
        default: field.list ? undefined : this.defaultOf(field, type),
      };
    });
    return { slots, fields };
  }

  defaultOf(field, type) {
    if (field.default === "null") return undefined;
    if (type.kind === "enum") return field.default ? snakeCase(field.default) : type.names[0];
    if (type.kind === "string") return "";
    if (type.scalar === "bool") return field.default === "true";
    if (type.scalar === "bits64") return field.default ?? "0";
    if (type.kind === "scalar") return Number(field.default ?? 0);
    // The C++ always writes these.
    if (field.attribute === "native_inline" && type.tuple) return type.fields.map(() => 0);
    return undefined;
  }
}

export function describeSchemas(declarations) {
  const describer = new Describer(declarations);
  for (const name of declarations.keys()) describer.type(name);
  return describer.types;
}
