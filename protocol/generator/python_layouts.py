"""Writes the Python client's _layouts.py, which its encoder and decoder walk."""

from .python_syntax import is_bytes, listed, literal
from .schema import NOTICE, SCALARS, Member, Schema

HEAD = f'''# {NOTICE}
"""How the protocol's types lie in a buffer."""

from typing import Any

# In place of a table's default: its keys stand among its holder's; it is never left out.
INLINE, ALWAYS = object(), object()
# In place of the default of bytes: they may be given as a str.
TEXT = object()

# The codes of the module `struct`.
'''


def field(member: Member) -> str:
    item = "ubyte" if is_bytes(member) else member.type
    is_real = member.type in ("float", "double")
    default = literal(float(member.default) if is_real and member.default is not None
                      else member.default)
    if "json_inline" in member.attributes:
        default = "INLINE"
    elif "always_present" in member.attributes:
        default = "ALWAYS"
    elif "accepts_text" in member.attributes:
        default = "TEXT"
    return f'("{member.name}", "{f"[{item}]" if member.is_list else item}", {default})'


def write(schema: Schema) -> str:
    messages = schema.used_by("Request", "Reply")
    codes = [f'"{name}": "{code}"' for name, code in {**SCALARS, "ubyte": "B"}.items()]
    text = HEAD + listed("SCALARS = {", codes, "}", "")
    text += "\n# The scalar, and the names by number.\n"
    text += "ENUMS: dict[str, tuple[str, dict[int, str]]] = {\n"
    for enum in messages.of_kind("enum"):
        values = [f'{member.number}: "{member.key}"' for member in enum.members]
        text += listed(f'"{enum.name}": ("{enum.scalar}", {{', values, "}),", "    ")
    for kind, meaning in (("struct", "Each field's name and type."),
                          ("union", "Each member's key and table, numbered from 1.")):
        text += f"}}\n\n# {meaning}\n{kind.upper()}S: dict[str, dict[str, str]] = {{\n"
        for declared in messages.of_kind(kind):
            members = [f'"{member.key}": "{member.type}"' for member in declared.members]
            text += listed(f'"{declared.name}": {{', members, "},", "    ")
    text += ("}\n\n# Each field's name, type and default, in the order of their slots.\n"
             "TABLES: dict[str, list[tuple[str, str, Any]]] = {\n")
    for table in messages.of_kind("table"):
        text += listed(f'"{table.name}": [', list(map(field, table.members)), "],", "    ")
    return text + "}\n"
