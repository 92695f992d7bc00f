// Written by scripts/generate from the schemas. Do not edit.
// clang-format off
#pragma once

#include "world/queries/answer.hpp"
#include "world/operations/checks.hpp"

namespace reprise {

Answer plan_answer(const protocol::CastRay& query);
Answer plan_answer(const protocol::CastShape& query);
Answer plan_answer(const protocol::Overlap& query);
Answer plan_answer(const protocol::ClosestPoint& query);
Answer plan_answer(const protocol::ReadCharacter& query);
Answer plan_answer(const protocol::ReadBody& query);
Answer plan_answer(const protocol::ReadContacts& query);
Answer plan_answer(const protocol::ReadOverlaps& query);
Answer plan_answer(const protocol::ReadJoint& query);
Answer plan_answer(const protocol::ReadFigure& query);
Answer plan_answer(const protocol::SeatSpot& query);
Answer plan_answer(const protocol::BedrollSpot& query);
Answer plan_answer(const protocol::FarthestFlesh& query);
Answer plan_answer(const protocol::ReadVehicle& query);
Answer plan_answer(const protocol::ReadPastPose& query);
Answer plan_answer(const protocol::ReadGame& query);
Answer plan_answer(const protocol::ReadMemory& query);

/// Calls the handler of whichever query this is, and puts its name before an error's field.
inline Answer plan_query(const protocol::Query& query) {
  const auto handle = [&](std::string_view name, const auto* table) {
    return within(name, [&] {
      if (table == nullptr) refuse("", "has no value");
      return plan_answer(*table);
    });
  };
  switch (query.kind_type()) {
    case protocol::QueryKind::CastRay:
      return handle("cast_ray", query.kind_as_CastRay());
    case protocol::QueryKind::CastShape:
      return handle("cast_shape", query.kind_as_CastShape());
    case protocol::QueryKind::Overlap:
      return handle("overlap", query.kind_as_Overlap());
    case protocol::QueryKind::ClosestPoint:
      return handle("closest_point", query.kind_as_ClosestPoint());
    case protocol::QueryKind::ReadCharacter:
      return handle("read_character", query.kind_as_ReadCharacter());
    case protocol::QueryKind::ReadBody:
      return handle("read_body", query.kind_as_ReadBody());
    case protocol::QueryKind::ReadContacts:
      return handle("read_contacts", query.kind_as_ReadContacts());
    case protocol::QueryKind::ReadOverlaps:
      return handle("read_overlaps", query.kind_as_ReadOverlaps());
    case protocol::QueryKind::ReadJoint:
      return handle("read_joint", query.kind_as_ReadJoint());
    case protocol::QueryKind::ReadFigure:
      return handle("read_figure", query.kind_as_ReadFigure());
    case protocol::QueryKind::SeatSpot:
      return handle("seat_spot", query.kind_as_SeatSpot());
    case protocol::QueryKind::BedrollSpot:
      return handle("bedroll_spot", query.kind_as_BedrollSpot());
    case protocol::QueryKind::FarthestFlesh:
      return handle("farthest_flesh", query.kind_as_FarthestFlesh());
    case protocol::QueryKind::ReadVehicle:
      return handle("read_vehicle", query.kind_as_ReadVehicle());
    case protocol::QueryKind::ReadPastPose:
      return handle("read_past_pose", query.kind_as_ReadPastPose());
    case protocol::QueryKind::ReadGame:
      return handle("read_game", query.kind_as_ReadGame());
    case protocol::QueryKind::ReadMemory:
      return handle("read_memory", query.kind_as_ReadMemory());
    case protocol::QueryKind::NONE:
      break;
  }
  refuse("", "names no query that this build knows");
}

}  // namespace reprise
