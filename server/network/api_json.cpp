#include "network/api_json.hpp"

#include <array>
#include <utility>

#include "protocol/json_text.hpp"
#include "protocol/schema_types.hpp"
#include "protocol/web_json.hpp"
#include "sessions/call.hpp"

namespace reprise {
namespace {

/// What a position in an error's message calls the text.
constexpr std::string_view body_source = "body";

unsigned http_status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::Malformed:
    case ErrorCode::InvalidValue:
      return 400;
    case ErrorCode::Denied:
      return 403;
    case ErrorCode::NotFound:
      return 404;
    case ErrorCode::AlreadyExists:
    case ErrorCode::InUse:
    case ErrorCode::VersionMismatch:
    case ErrorCode::Cancelled:
      return 409;
    case ErrorCode::LimitExceeded:
      return 429;
    case ErrorCode::Io:
      return 503;
    case ErrorCode::Internal:
    case ErrorCode::Damaged:
      break;
  }
  return 500;
}

ErrorCode code_of_refusal(unsigned status) {
  if (status == 401 || status == 403) return ErrorCode::Denied;
  if (status == 404) return ErrorCode::NotFound;
  return status == 408 || status == 413 ? ErrorCode::LimitExceeded : ErrorCode::Malformed;
}

HttpResponse json_response(unsigned status, std::string json) {
  json += '\n';
  return {.status = status,
          .content_type = "application/json",
          .body = std::move(json),
          .headers = status == 401 ? "WWW-Authenticate: Bearer\r\n" : ""};
}

bool is_field_within(std::string_view field, std::string_view table) {
  return field.starts_with(table) && field.substr(table.size()).starts_with('.');
}

const detail::TableType& table_of(protocol::Outcome outcome) {
  const detail::ValueType& outcomes = detail::table_type<protocol::Reply>().fields.back().type;
  return *outcomes.find_choice(static_cast<std::uint64_t>(outcome))->table;
}

}  // namespace

Bytes api_request_frame(const ApiRequest& request, std::string_view body) {
  using Token = detail::JsonToken;
  using Type = Token::Type;
  const std::string id = std::to_string(api_request_id);
  const std::array<Token, 6> before = {{{Type::BeginObject},
                                        {Type::Key, 0, "id"},
                                        {Type::Number, 0, id},
                                        {Type::Key, 0, "world"},
                                        {Type::String, 0, request.world},
                                        {Type::Key, 0, request.operation}}};
  const std::array<Token, 1> after = {{{Type::EndObject}}};
  Bytes frame = detail::from_json_between(detail::table_type<protocol::Request>(),
                                          body.empty() ? "{}" : body, body_source, before, after);
  if (flatbuffers::GetSizePrefixedRoot<protocol::Request>(frame.data())->operation() == nullptr) {
    throw Error(ErrorCode::InvalidValue, "", "expected an object, found null");
  }
  return frame;
}

const protocol::Reply& reply_in(const Bytes& frame) {
  return *flatbuffers::GetSizePrefixedRoot<protocol::Reply>(frame.data());
}

HttpResponse api_response(const protocol::Reply& reply, std::string_view operation,
                          std::string_view body) {
  if (reply.outcome_as_Failure() == nullptr) {
    return json_response(200, to_web_json(table_of(reply.outcome_type()), reply.outcome()));
  }
  protocol::FailureT failure = unpacked(*reply.outcome_as_Failure());
  if (!body.empty() && is_field_within(failure.field, operation)) {
    const TextPosition position = locate_field(body, failure.field.substr(operation.size() + 1));
    failure.message =
        with_position({failure.code, "", failure.message}, body_source, position).cause();
  }
  return api_failure(std::move(failure), operation);
}

HttpResponse api_failure(protocol::FailureT failure, std::string_view operation) {
  if (failure.field == operation || is_field_within(failure.field, operation)) {
    failure.field.erase(0, operation.size() + 1);
  }
  return json_response(http_status_of(failure.code), to_web_json(failure));
}

HttpResponse api_refusal(unsigned status, std::string_view message) {
  return json_response(
      status, to_web_json(to_failure({code_of_refusal(status), "", std::string(message)})));
}

}  // namespace reprise
