#include "world/queries/queries.hpp"

#include "math/float_mode.hpp"
#include "reprise/limits.hpp"
#include "world/checks.hpp"
#include "world/queries/searches.hpp"
#include "world/world_access.hpp"

namespace reprise {
namespace {

constexpr Index queries_per_piece = 16;

template <class Table>
Answer plan_query_as(std::string_view name, const protocol::Query& query) {
  return within(name, [&] {
    const Table* table = query.kind_as<Table>();
    if (table == nullptr) refuse("", "has no value");
    return plan_answer(*table);
  });
}

/// Touches only the broad phase's trees, which change no result.
const WorldState& ready_for_queries(WorldState& world) {
  world.broad_phase.refresh();
  return world;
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

void World::check_query(const protocol::Query& query) {
  const StandardFloatMode mode;
  plan_query(query);
}

protocol::QueryResultT World::query(const protocol::Query& query) const {
  const StandardFloatMode mode;
  return plan_query(query)(ready_for_queries(parts_->state()));
}

protocol::QueryResultT World::query(const protocol::QueryT& query) const {
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(protocol::Query::Pack(builder, &query));
  return this->query(*flatbuffers::GetRoot<protocol::Query>(builder.GetBufferPointer()));
}

std::vector<protocol::QueryResultT> World::query(
    std::span<const protocol::Query* const> queries) const {
  const StandardFloatMode mode;
  const Index count = check_count("queries", queries.size(), 0, limits::max_queries_per_batch);
  std::vector<Answer> answers(count);
  for (Index i = 0; i < count; ++i) {
    answers[i] = within("queries", i, [&] {
      if (queries[i] == nullptr) refuse("", "names no query");
      return plan_query(*queries[i]);
    });
  }
  const WorldState& world = ready_for_queries(parts_->state());
  std::vector<protocol::QueryResultT> results(count);
  world.workers.for_each(count, queries_per_piece, [&](Index begin, Index end, unsigned) {
    for (Index i = begin; i < end; ++i) results[i] = answers[i](world);
  });
  return results;
}

std::optional<protocol::HitT> World::cast_ray(const protocol::Vec3& origin,
                                              const protocol::Vec3& translation,
                                              std::uint64_t mask) const {
  const StandardFloatMode mode;
  const Position from = read_vector("origin", &origin, limits::max_position_m);
  const Position path = read_vector("translation", &translation, limits::max_cast_m);
  const auto hits = search_by_ray(ready_for_queries(parts_->state()), {.mask = mask}, from, path);
  return hits.empty() ? std::nullopt : std::optional(hits.front());
}

}  // namespace reprise
