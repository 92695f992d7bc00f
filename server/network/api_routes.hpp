// The routes under /v1/, which follow from the members of Operation and their attributes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "platform/network/http.hpp"

namespace reprise {

inline constexpr std::string_view api_prefix = "/v1/";

/// What the head of a request under /v1/ asks for.
struct ApiRequest {
  /// The member of Operation, as JSON spells it. It is empty for a download.
  std::string operation;
  std::string world;
  /// The name of the recording to download.
  std::string recording;
  std::string token;
  /// Whether the answer has no body.
  bool is_head = false;
};

/// Returns the token of the header `Authorization: Bearer`, or an empty text.
std::string bearer_token(const HttpRequest& request);

/// Returns the request that a session must serve, or the response if the head alone decides it.
std::variant<ApiRequest, HttpResponse> route_api(const HttpRequest& request, bool server_has_token);

}  // namespace reprise
