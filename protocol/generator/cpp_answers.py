"""Writes the C++ client's client_answers.hpp, which pairs each request with its reply, and has a
method for each request to the server as a whole."""

from .python_syntax import wrapped
from .schema import NOTICE, Member, Schema

# Client gives these a form of their own.
HAND_WRITTEN = {"SubscribeResults"}


def method(schema: Schema, request: Member, reply: str) -> str:
    keys, table = schema.keys_of(request.type), f"protocol::{request.type}T"
    if not keys:
        parameter, setup, argument = "", "", f"{table}{{}}"
    elif len(keys) == 1 and keys[0].type == "string" and not keys[0].is_list:
        name = keys[0].name
        parameter, argument = f"std::string_view {name}", "request"
        setup = f"    {table} request;\n    request.{name} = {name};\n"
    else:
        parameter, setup, argument = f"const {table}& request = {{}}", "", "request"
    return (wrapped(schema[request.type].comment, "  /// ", "  /// ")
            + f"  protocol::{reply}T {request.key}({parameter}) {{\n{setup}"
            + f"    return static_cast<Derived*>(this)->call({{}}, {argument});\n  }}\n")


def write(schema: Schema) -> str:
    # The client sends Hello itself when it connects.
    answers = "".join(f"protocol::{reply}T answer_to(const protocol::{request.type}T&);\n"
                      for request, reply, _ in schema.requests() if request.name != "Hello")
    pushes = "".join(f"    case protocol::Outcome::{push.name}:\n" for push in schema.pushes())
    methods = "".join(method(schema, request, reply) for request, reply, _
                      in schema.server_requests() if request.name not in HAND_WRITTEN)
    return f'''// {NOTICE}
#pragma once

#include <string_view>
#include <utility>

#include "reprise/protocol/wire_generated.h"

namespace reprise {{

namespace detail {{
{answers}
/// Returns whether a message is a push, which has a request's id but is not that request's reply.
constexpr bool is_push(protocol::Outcome outcome) {{
  switch (outcome) {{
{pushes}      return true;
    default:
      return false;
  }}
}}

/// The methods of Client that send a request to the server as a whole, and wait for its answer.
template <class Derived>
class ServerCalls {{
 public:
{methods}
 private:
  ServerCalls() = default;
  friend Derived;
}};
}}  // namespace detail

/// The type of the reply that the server sends when a request of type `Operation` succeeds.
template <class Operation>
using AnswerTo = decltype(detail::answer_to(std::declval<const Operation&>()));

}}  // namespace reprise
'''
