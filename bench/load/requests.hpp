#pragma once

#include <string>

#include "bare_client.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/wire_generated.h"
#include "reprise/version.hpp"

namespace reprise {

/// Returns the frame of a request. `operation` is its key and its value in JSON.
inline LoadBytes request_bytes(const std::string& world, const std::string& operation) {
  return from_json<protocol::Request>(R"({"id": 1, "world": ")" + world + "\", " + operation + "}");
}

inline LoadBytes hello_bytes(const std::string& token = "") {
  return request_bytes("", R"("hello": {"protocol_version": )" + std::to_string(protocol_version) +
                               R"(, "token": ")" + token + "\"}");
}

}  // namespace reprise
