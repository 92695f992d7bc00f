"""Writes requests_generated.h, from which the server learns who may send each request."""

from .schema import NOTICE, Schema


def write(schema: Schema) -> str:
    *lower_roles, highest = (role.name for role in schema["Role"].members)
    cases = ""
    for role in lower_roles:
        labels = "".join(f"    case Operation::{request.name}:\n"
                         for request, _, least_role in schema.requests() if least_role == role)
        cases += f"{labels}      return Role::{role};\n" if labels else ""
    return f'''// {NOTICE}
#pragma once

#include "reprise/protocol/wire_generated.h"

namespace reprise::protocol {{

/// Returns the least role that may send a request, as its `least_role` attribute states it. The
/// schema's comments give the few exceptions, which depend on a request's fields.
constexpr Role least_role(Operation operation) {{
  switch (operation) {{
{cases}    default:
      return Role::{highest};
  }}
}}

}}  // namespace reprise::protocol
'''
