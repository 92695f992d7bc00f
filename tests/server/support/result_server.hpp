// A host whose matches end at once, with a webhook that the test answers.
#pragma once

#include "server/support/life_server.hpp"

namespace reprise {

struct ResultServer : LifeServer {
  struct Post {
    std::string id;
    protocol::MatchResultT result;
    Time time;
    std::function<void(std::optional<std::string>)> done;
  };

  /// Takes effect at the next start.
  void set_webhook() {
    options.webhook = [this](std::string id, const std::string& json, const auto& done) {
      posts.push_back(
          {std::move(id), parse_json<protocol::MatchResultT>(json), executor.time, done});
      if (receiver) done(receiver(posts.back().result));
    };
  }

  /// Makes a match without a recording, ends it, and returns its id.
  std::string finish(const std::string& world, const std::string& fields = "") {
    std::string id = create_match(R"("with_recording": false, )" + fields, world).id;
    client->info(R"("end_match": {})", world);
    executor.run_all();
    return id;
  }
  /// Sends a request for the server that has one field of text.
  protocol::ReplyT ask_for(const std::string& request, const std::string& field,
                           const std::string& text) {
    return client->ask('"' + request + R"(": {")" + field + R"(": )" + quote_json(text) + "}", "");
  }
  protocol::ReplyT read_result(const std::string& world) {
    return ask_for("read_result", "world", world);
  }
  protocol::ReplyT delete_result(const std::string& world) {
    return ask_for("delete_result", "world", world);
  }
  std::uint64_t undelivered() { return host->describe().undelivered_results; }

  std::vector<Post> posts;
  /// Answers each post at once, if it is set.
  std::function<std::optional<std::string>(const protocol::MatchResultT&)> receiver;
};

/// Fields of CreateMatch that make its result about 60 kB large.
inline const std::string bulky_metadata =
    R"("metadata": [{"key": "notes", "value": ")" + std::string(60'000, 'x') + R"("}])";

}  // namespace reprise
