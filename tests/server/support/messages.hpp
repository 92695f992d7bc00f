// Requests and scenes for the tests, written as JSON.
#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <vector>

#include "reprise/protocol/check.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/wire_generated.h"
#include "reprise/version.hpp"

namespace reprise {

using WireBytes = std::vector<std::uint8_t>;

/// A floor, and a named ball that lands on it at about tick 27.
inline const std::string ball_scene = R"({"bodies": [
  {"id": 1, "type": "static", "shapes": [{"box": {"half_extents": [5, 0.5, 5]}}]},
  {"id": 2, "name": "ball", "position": [0, 2, 0], "shapes": [{"sphere": {"radius": 0.5}}]}]})";

/// Never sleeps, so a million ticks of it take minutes.
inline std::string never_sleeping_scene() {
  std::string scene = R"({"settings": {"sleep": false, "substeps": 64}, "bodies": [
    {"id": 1, "type": "static", "shapes": [{"box": {"half_extents": [50, 0.5, 5]}}]})";
  for (int id = 2; id < 20; ++id) {
    scene += R"(, {"id": )" + std::to_string(id) + R"(, "position": [)" + std::to_string(2 * id) +
             R"(, 1, 0], "shapes": [{"box": {"half_extents": [0.5, 0.5, 0.5]}}]})";
  }
  return scene + "]}";
}

/// Returns a CreateWorld of a ball above rough ground, with that many samples a side.
inline protocol::CreateWorldT rough_ground(std::uint32_t samples) {
  auto scene = parse_json<protocol::SceneT>(R"({"geometry": [{"id": 1, "height_field": {}}],
    "bodies": [{"id": 1, "type": "static", "shapes": [{"geometry": 1}]},
               {"id": 2, "position": [5, 9, 5], "shapes": [{"sphere": {"radius": 0.5}}]}]})");
  protocol::HeightFieldT& field = *scene.geometry[0]->kind.AsHeightField();
  field.columns = field.rows = samples;
  for (std::uint32_t i = 0; i < samples * samples; ++i) {
    field.heights.push_back(static_cast<float>(i * 2654435761U >> 20) / 4096);
  }
  protocol::CreateWorldT creation;
  creation.source.Set(std::move(scene));
  return creation;
}

inline WireBytes operator+(WireBytes first, const WireBytes& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

template <class Object>
WireBytes frame_of(const Object& message) {
  const flatbuffers::DetachedBuffer frame = pack_frame(message);
  return {frame.data(), frame.data() + frame.size()};
}

/// `operation` is the request's last key with its value, such as `"step": {"ticks": 3}`.
inline WireBytes request_frame(std::uint64_t id, const std::string& world,
                               const std::string& operation) {
  return from_json<protocol::Request>(R"({"id": )" + std::to_string(id) + R"(, "world": ")" +
                                      world + R"(", )" + operation + "}");
}

inline WireBytes magic_bytes() { return {connection_magic.begin(), connection_magic.end()}; }

/// `fields` are those of the Hello besides its version.
inline std::string hello_with(const std::string& fields) {
  return R"("hello": {"protocol_version": )" + std::to_string(protocol_version) + ", " + fields +
         "}";
}

inline WireBytes opening_bytes(const std::string& hello_fields = "") {
  return magic_bytes() + request_frame(1, "", hello_with(hello_fields));
}

/// Returns a CreateWorld or a LoadSnapshot that carries the snapshot.
template <class Operation>
Operation carrying(WireBytes snapshot) {
  protocol::SnapshotBytesT source;
  source.bytes = std::move(snapshot);
  Operation operation;
  operation.source.Set(std::move(source));
  return operation;
}

inline WireBytes size_prefix(std::uint32_t size) {
  return {static_cast<std::uint8_t>(size), static_cast<std::uint8_t>(size >> 8),
          static_cast<std::uint8_t>(size >> 16), static_cast<std::uint8_t>(size >> 24)};
}

inline protocol::ReplyT unpack_reply(const WireBytes& frame) {
  protocol::ReplyT reply;
  check_message<protocol::Reply>(frame).UnPackTo(&reply);
  return reply;
}

/// "Code field" for a failure, and otherwise the kind of the answer.
inline std::string verdict(const protocol::ReplyT& reply) {
  const protocol::FailureT* failure = reply.outcome.AsFailure();
  if (failure == nullptr) return protocol::EnumNameOutcome(reply.outcome.type);
  return protocol::EnumNameErrorCode(failure->code) +
         (failure->field.empty() ? "" : " " + failure->field);
}

/// Returns a failure's message, and otherwise the verdict.
inline std::string message_of(const protocol::ReplyT& reply) {
  const protocol::FailureT* failure = reply.outcome.AsFailure();
  return failure != nullptr ? failure->message : verdict(reply);
}

/// Matches a callable that throws Error with this code and with `text` in its message.
inline auto fails_with(ErrorCode code, const std::string& text = "") {
  return ::testing::Throws<Error>(
      ::testing::AllOf(::testing::Property(&Error::code, code),
                       ::testing::Property(&Error::what, ::testing::HasSubstr(text))));
}

}  // namespace reprise
