// `reprise remote`: one request to a server, with JSON in and out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "reprise/client.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

struct RemoteRequest {
  /// The server's address. If it is empty, $REPRISE_SERVER or else the default is used.
  std::string server;
  std::filesystem::path token_file;
  ClientOptions client;

  protocol::RequestT request;
  /// Puts the server's refusal in terms of what the user gave, such as a line of a scene's file.
  std::function<Error(const Error&)> explain = [](const Error& error) { return error; };
  /// The simulation revision of the world that the request creates, whichever its source has.
  std::optional<std::uint32_t> revision;
  /// Where the bytes of a SavedSnapshot go, or the whole of the recording that the request reads.
  std::filesystem::path output_file;
  /// A subscription ends after this many updates or results.
  std::optional<std::uint64_t> updates;
};

ExitStatus remote(RemoteRequest invocation);

// These turn what the user gives into parts of a request. `-` stands for standard input.

/// `input` is what `reprise run` takes. The files that it names are read here, and sent along.
void set_world_source(const std::string& input, protocol::CreateWorldT& create,
                      RemoteRequest& invocation);

/// Gives the world that the request creates this revision, as `reprise run --revision` does.
void set_world_revision(std::uint32_t revision, protocol::CreateWorldT& create);

/// `argument` is the JSON of one command or query, or of a list of them.
void add_json_commands(const std::string& argument, protocol::StepT& step);
void add_json_queries(const std::string& argument, protocol::StepT& step);

/// `argument` is the JSON of a Request.
protocol::RequestT request_from_json(const std::string& argument);

}  // namespace reprise::cli
