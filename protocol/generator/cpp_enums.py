"""Writes enums_generated.h: the enums as flatc would write them, with no need of FlatBuffers."""

from .schema import NOTICE, Declaration, Schema
from .typed_model import cpp_comment


def enum(declared: Declaration) -> str:
    values = "".join(f"{cpp_comment(value.comment, '  ')}  {value.name} = {value.number},\n"
                     for value in declared.members)
    return (f"\n{cpp_comment(declared.comment)}"
            f"enum class {declared.name} : {declared.scalar}_t {{\n{values}"
            f"  MIN = {declared.members[0].name},\n  MAX = {declared.members[-1].name}\n}};\n")


def write(schema: Schema) -> str:
    return f'''// {NOTICE}
// clang-format off
#pragma once

#include <stdint.h>

namespace reprise::protocol {{
{"".join(map(enum, schema.of_kind("enum")))}
}}  // namespace reprise::protocol
'''
