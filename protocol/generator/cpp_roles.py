"""Writes requests_generated.h, from which the server learns who may send each request."""

from .schema import NOTICE, Schema


def predicate(schema: Schema, name: str, attribute: str) -> str:
    labels = "".join(f"    case Operation::{request.name}:\n"
                     for request in schema.requests_marked(attribute))
    return f'''/// Returns whether a request has the attribute `{attribute}`.
constexpr bool {name}(Operation operation) {{
  switch (operation) {{
{labels}      return true;
    default:
      return false;
  }}
}}
'''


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

{predicate(schema, "is_for_server", "for_server")}
{predicate(schema, "needs_connection", "needs_connection")}
{predicate(schema, "is_between_servers", "between_servers")}
}}  // namespace reprise::protocol
'''
