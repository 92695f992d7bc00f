"""What the Python outputs share: line breaking, docstrings and the types of arguments."""

import textwrap

from .schema import SCALARS, Default, Member, Schema

WIDTH = 100


def wrapped(text: str, first: str, rest: str) -> str:
    """Breaks at spaces, but not at the no-break spaces that hold a parameter together."""
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=rest,
                         break_long_words=False, break_on_hyphens=False).replace("\xa0", " ") + "\n"


def listed(start: str, items: list[str], end: str, indent: str) -> str:
    line = f"{indent}{start}{', '.join(items)}{end}\n"
    if len(line) <= WIDTH:
        return line
    inner = indent + "    "
    text = " ".join(item.replace(" ", "\xa0") + "," for item in items)
    return f"{indent}{start}\n{wrapped(text, inner, inner)}{indent}{end}\n"


def literal(value: Default) -> str:
    return f'"{value}"' if isinstance(value, str) else repr(value)


def docstring(summary: str, keys: list[Member], indent: str, with_defaults: bool = True) -> str:
    text = wrapped(f'"""{summary}'.replace("\\", "\\\\"), indent, indent)
    notes = ""
    for key in keys:
        note = key.comment.replace("\\", "\\\\")
        if with_defaults and key.notable_default is not None:
            note += f" Default {literal(key.default)}."
        if note:
            notes += wrapped(f"{key.name}: {note.strip()}", indent, indent + "    ")
    if not notes and text.count("\n") == 1 and len(text) + 3 <= WIDTH:
        return text[:-1] + (' """\n' if text.endswith('"\n') else '"""\n')
    return text + ("\n" + notes if notes else "") + f'{indent}"""\n'


def is_bytes(key: Member) -> bool:
    """Reflection has one name for [ubyte] and [uint8]. Material indices are numbers, not bytes."""
    return key.is_list and key.type == "uint8" and key.name != "materials"


def plain_type(name: str, prefix: str = "") -> str:
    if name in SCALARS:
        return {"bool": "bool", "float": "float", "double": "float"}.get(name, "int")
    return "str" if name == "string" else prefix + name


def argument_type(schema: Schema, key: Member, prefix: str = "") -> str:
    """The type of a value that a program sends. `prefix` leads to the module of the messages."""
    if schema.kind(key.type) == "struct":
        return prefix + ("Rows" if key.is_list else "Numbers")
    if not key.is_list:
        return plain_type(key.type, prefix)
    if "accepts_text" in key.attributes:
        return prefix + "BytesOrText"
    if key.type in SCALARS:
        return prefix + ("Bytes" if is_bytes(key) else "Numbers")
    return f"Sequence[{plain_type(key.type, prefix)}]"
