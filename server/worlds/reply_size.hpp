// Upper bounds on a reply's size, so that one too large is refused before it is built.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "reprise/error.hpp"
#include "reprise/protocol/wire_generated.h"
#include "worlds/client_budget.hpp"

namespace reprise::reply_size {

/// The size of all that is not a list: the envelope, the vtables and an error's text.
inline constexpr std::size_t fixed_bytes = 2048;
inline constexpr std::size_t body_bytes = sizeof(protocol::BodyState);
/// Each of these covers a table's fields, with its offsets and padding.
inline constexpr std::size_t event_bytes = 144;
inline constexpr std::size_t hit_bytes = 104;
inline constexpr std::size_t query_result_bytes = 64;
inline constexpr std::size_t character_bytes = 176;
inline constexpr std::size_t body_info_bytes = 112;
inline constexpr std::size_t contact_bytes = 128 + 4 * sizeof(protocol::ContactPoint);
inline constexpr std::size_t overlap_bytes = 56;
inline constexpr std::size_t joint_bytes = 192;
inline constexpr std::size_t geometry_entry_bytes = 40;
inline constexpr std::size_t spot_bytes = 96, figure_bytes = 320, bone_pose_bytes = 80;
inline constexpr std::size_t vehicle_bytes = 384, wheel_bytes = 208;
inline constexpr std::size_t game_bytes = 160, memory_field_bytes = 64;
/// This covers a string's offset, length, terminator and padding.
inline constexpr std::size_t string_bytes = 12;

inline std::size_t figure_state_bytes(const protocol::FigureStateT& figure) {
  const auto bytes_of = [](const auto&... lists) {
    return (... + (lists.size() * sizeof lists[0]));
  };
  const protocol::SkinDefT* skin = figure.skin.get();
  return figure_bytes + figure.name.size() + figure.targets.size() * bone_pose_bytes +
         bytes_of(figure.vertices, figure.triangles, figure.rest_positions) +
         (skin != nullptr ? bytes_of(skin->vertices, skin->triangles, skin->weights) : 0);
}

inline std::size_t vehicle_state_bytes(const protocol::VehicleStateT& vehicle) {
  return vehicle_bytes + vehicle.name.size() + vehicle.wheels.size() * wheel_bytes;
}

inline std::size_t game_state_bytes(const protocol::GameStateT& game) {
  std::size_t bytes = game_bytes + game.name.size() + game.version.size() + game.parameters.size() +
                      game.result.size();
  for (const auto& field : game.fields) bytes += memory_field_bytes + field->name.size();
  return bytes;
}

inline std::size_t answer_bytes(const protocol::QueryResultT& answer) {
  return query_result_bytes + answer.memory.size() +
         (answer.game ? game_state_bytes(*answer.game) : 0) + answer.hits.size() * hit_bytes +
         answer.contacts.size() * contact_bytes + answer.overlaps.size() * overlap_bytes +
         (answer.body ? body_info_bytes + answer.body->shapes.size() * sizeof(std::uint64_t) : 0) +
         (answer.character ? character_bytes : 0) + (answer.joint ? joint_bytes : 0) +
         (answer.figure ? figure_state_bytes(*answer.figure) : 0) + (answer.spot ? spot_bytes : 0) +
         (answer.vehicle ? vehicle_state_bytes(*answer.vehicle) : 0);
}

/// `changed_bodies` counts those that will be listed in `bodies` or `destroyed`.
inline std::size_t step_bytes(const protocol::StepResultT& result, std::size_t changed_bodies) {
  std::size_t bytes = changed_bodies * body_bytes + result.events.size() * event_bytes +
                      result.tick_hashes.size() * sizeof(std::uint64_t);
  for (const auto& answer : result.query_results) bytes += answer_bytes(*answer);
  return bytes;
}

/// Throws Error unless lists of `list_bytes` fit in a frame, and in the client's budget. `advice`
/// says what to ask instead of a frame that is too large.
inline void check(std::size_t list_bytes, std::size_t max_frame_bytes, const ClientBudget& budget,
                  const char* advice) {
  if (fixed_bytes + list_bytes <= max_frame_bytes) return budget.require_room_for_reply(list_bytes);
  throw Error(ErrorCode::LimitExceeded, "",
              "the reply would be over the limit of " + std::to_string(max_frame_bytes) +
                  " bytes; " + advice);
}

}  // namespace reprise::reply_size
