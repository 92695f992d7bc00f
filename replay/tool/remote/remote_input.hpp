// Turns what `reprise remote` is given into parts of a request. `-` stands for standard input.
#pragma once

#include <string>

#include "tool/remote/remote.hpp"

namespace reprise::cli {

/// `input` is what `reprise run` takes. The files that it names are read here, and sent along.
void set_world_source(const std::string& input, protocol::CreateWorldT& create,
                      RemoteRequest& invocation);

/// `argument` is the JSON of one command or query, or of a list of them.
void add_json_commands(const std::string& argument, protocol::StepT& step);
void add_json_queries(const std::string& argument, protocol::StepT& step);

/// `argument` is the JSON of a Request.
protocol::RequestT request_from_json(const std::string& argument);

}  // namespace reprise::cli
