#include "world/queries/queries.hpp"

#include "world/operations/checks.hpp"

namespace reprise {
namespace {

template <class Table>
Answer plan_query_as(std::string_view name, const protocol::Query& query) {
  return within(name, [&] {
    const Table* table = query.kind_as<Table>();
    if (table == nullptr) refuse("", "has no value");
    return plan_answer(*table);
  });
}

}  // namespace

Answer plan_query(const protocol::Query& query) {
  namespace p = protocol;
  switch (query.kind_type()) {
    case p::QueryKind::CastRay:
      return plan_query_as<p::CastRay>("cast_ray", query);
    case p::QueryKind::CastShape:
      return plan_query_as<p::CastShape>("cast_shape", query);
    case p::QueryKind::Overlap:
      return plan_query_as<p::Overlap>("overlap", query);
    case p::QueryKind::ClosestPoint:
      return plan_query_as<p::ClosestPoint>("closest_point", query);
    case p::QueryKind::ReadCharacter:
      return plan_query_as<p::ReadCharacter>("read_character", query);
    case p::QueryKind::ReadBody:
      return plan_query_as<p::ReadBody>("read_body", query);
    case p::QueryKind::ReadContacts:
      return plan_query_as<p::ReadContacts>("read_contacts", query);
    case p::QueryKind::ReadOverlaps:
      return plan_query_as<p::ReadOverlaps>("read_overlaps", query);
    case p::QueryKind::ReadJoint:
      return plan_query_as<p::ReadJoint>("read_joint", query);
    case p::QueryKind::ReadFigure:
      return plan_query_as<p::ReadFigure>("read_figure", query);
    case p::QueryKind::SeatSpot:
      return plan_query_as<p::SeatSpot>("seat_spot", query);
    case p::QueryKind::BedrollSpot:
      return plan_query_as<p::BedrollSpot>("bedroll_spot", query);
    case p::QueryKind::FarthestFlesh:
      return plan_query_as<p::FarthestFlesh>("farthest_flesh", query);
    case p::QueryKind::NONE:
      break;
  }
  refuse("", "names no query that this build knows");
}

}  // namespace reprise
