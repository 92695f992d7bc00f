"""Writes the C++ client's client_answers.hpp, which pairs each request with its reply."""

from .schema import NOTICE, Schema


def write(schema: Schema) -> str:
    # The client sends Hello itself when it connects.
    answers = "".join(f"protocol::{reply}T answer_to(const protocol::{request.type}T&);\n"
                      for request, reply, _ in schema.requests() if request.name != "Hello")
    pushes = "".join(f"    case protocol::Outcome::{push.name}:\n" for push in schema.pushes())
    return f'''// {NOTICE}
#pragma once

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
}}  // namespace detail

/// The type of the reply that the server sends when a request of type `Operation` succeeds.
template <class Operation>
using AnswerTo = decltype(detail::answer_to(std::declval<const Operation&>()));

}}  // namespace reprise
'''
