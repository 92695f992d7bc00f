#include "network/api_routes.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <vector>

#include "network/api_json.hpp"
#include "protocol/json_scalar.hpp"
#include "protocol/lower_case.hpp"
#include "reprise/protocol/requests_generated.h"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

using ApiAction = std::variant<ApiRequest, HttpResponse>;

constexpr unsigned char openapi_bytes[] = {
#include "openapi.inc"
};

const std::map<std::string, protocol::Operation>& operations_by_name() {
  static const auto operations = [] {
    std::map<std::string, protocol::Operation> all;
    for (const protocol::Operation operation : protocol::EnumValuesOperation()) {
      if (operation == protocol::Operation::NONE) continue;
      all.emplace(enum_name(operation, protocol::EnumNameOperation), operation);
    }
    return all;
  }();
  return operations;
}

/// Returns why there is no route for the operation, if there is none.
std::optional<std::string> absence_of_route(const std::string& name, bool names_world) {
  const auto found = operations_by_name().find(name);
  if (found == operations_by_name().end()) {
    std::vector<std::string_view> offered;
    for (const auto& [other, operation] : operations_by_name()) {
      if (!protocol::needs_connection(operation) && !protocol::is_between_servers(operation)) {
        offered.emplace_back(other);
      }
    }
    return "there is no operation " + excerpt(name) + "; " + detail::suggest_name(name, offered);
  }
  const protocol::Operation operation = found->second;
  if (protocol::needs_connection(operation)) {
    return name + " needs a lasting connection, so HTTP does not offer it";
  }
  if (protocol::is_between_servers(operation)) {
    return "only servers send " + name + ", so HTTP does not offer it";
  }
  const bool needs_world =
      !protocol::is_for_server(operation) && operation != protocol::Operation::ListWorlds;
  if (needs_world == names_world) return std::nullopt;
  return "the route of this operation is /v1/" + std::string(needs_world ? "worlds/WORLD/" : "") +
         name;
}

HttpResponse refuse_method(const std::string& allowed) {
  HttpResponse response = api_refusal(405, "this route takes only " + allowed);
  response.headers += "Allow: " + allowed + "\r\n";
  return response;
}

/// A web page can send a form or plain text anywhere, but JSON only with the server's consent.
std::optional<std::string> content_refusal(const HttpRequest& request, bool server_has_token) {
  if (in_lower_case(request.header("Content-Encoding").value_or("identity")) != "identity") {
    return "the body may not be compressed";
  }
  const std::optional<std::string> given = request.header("Content-Type");
  // An old browser's empty form has no Origin, and shows itself only by its type.
  const bool may_be_a_page = request.header("Origin") || (given && !server_has_token);
  if (request.body_bytes == 0U && !may_be_a_page) return std::nullopt;
  const std::string type = in_lower_case(given.value_or(""));
  if (type.substr(0, type.find_first_of("; \t")) == "application/json") return std::nullopt;
  return "the body must be JSON and say so: add the header Content-Type: application/json (with "
         "curl, give --json in place of -d)";
}

std::vector<std::string> path_segments(std::string_view path) {
  std::vector<std::string> segments(1);
  for (const char c : path) {
    if (c == '/') {
      segments.emplace_back();
    } else {
      segments.back() += c;
    }
  }
  return segments;
}

ApiAction route_operation(const HttpRequest& request, ApiRequest asked, bool server_has_token) {
  if (const auto absence = absence_of_route(asked.operation, !asked.world.empty())) {
    return api_refusal(404, *absence);
  }
  if (request.method != "POST") return refuse_method("POST");
  if (request.target.find('?') != std::string::npos) {
    return api_refusal(400, "a request's fields go in its JSON body, not in the URL");
  }
  if (const auto refusal = content_refusal(request, server_has_token)) {
    return api_refusal(415, *refusal);
  }
  return asked;
}

}  // namespace

std::string bearer_token(const HttpRequest& request) {
  constexpr std::string_view scheme = "bearer ";
  const std::string header = request.header("Authorization").value_or("");
  if (!in_lower_case(header).starts_with(scheme)) return "";
  return header.substr(std::min(header.find_first_not_of(' ', scheme.size()), header.size()));
}

ApiAction route_api(const HttpRequest& request, bool server_has_token) {
  const std::string_view path = std::string_view(request.target).substr(api_prefix.size());
  const std::vector<std::string> parts = path_segments(path.substr(0, path.find('?')));
  ApiRequest asked{.token = bearer_token(request), .is_head = request.method == "HEAD"};

  const bool is_description = parts.size() == 1 && parts[0] == "openapi.json";
  if (is_description || (parts.size() == 2 && parts[0] == "recordings")) {
    if (request.method != "GET" && !asked.is_head) return refuse_method("GET, HEAD");
    if (is_description) {
      return HttpResponse{.content_type = "application/json",
                          .body = std::string(std::begin(openapi_bytes), std::end(openapi_bytes))};
    }
    asked.recording = parts[1];
    return asked;
  }
  const bool names_world = parts.size() == 3 && parts[0] == "worlds" && !parts[1].empty();
  if (parts.size() != 1 && !names_world) {
    return api_refusal(404, "there is no such route: /v1/openapi.json lists them all");
  }
  if (names_world) asked.world = parts[1];
  asked.operation = parts.back();
  return route_operation(request, std::move(asked), server_has_token);
}

}  // namespace reprise
