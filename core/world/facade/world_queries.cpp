// The part of reprise::World that answers queries.
#include "math/float_mode.hpp"
#include "reprise/limits.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/vehicles.hpp"
#include "world/queries/query_handlers.hpp"
#include "world/queries/readings.hpp"
#include "world/queries/searches.hpp"
#include "world/queries/vehicle_reading.hpp"
#include "world/typed/results.hpp"

namespace reprise {
namespace {

constexpr Index queries_per_piece = 16;

/// Touches only the broad phase's trees, which change no result.
const WorldState& ready_for_queries(WorldState& world) {
  world.broad_phase.refresh();
  return world;
}

/// Lends a budget to a meter, and takes what was spent from it even if the query throws.
class BudgetAccount {
 public:
  explicit BudgetAccount(QueryBudget& budget)
      : budget_(budget), lent_ns_(min(budget.work_left, most_units) * ns_per_unit) {}
  ~BudgetAccount() {
    budget_.work_left = left_ns_ == 0 ? 0 : budget_.work_left - (lent_ns_ - left_ns_) / ns_per_unit;
  }
  BudgetAccount(const BudgetAccount&) = delete;
  BudgetAccount& operator=(const BudgetAccount&) = delete;

  WorkMeter meter() { return WorkMeter(left_ns_); }

 private:
  static constexpr std::uint64_t ns_per_unit = 100, most_units = ~std::uint64_t{0} / ns_per_unit;

  QueryBudget& budget_;
  std::uint64_t lent_ns_, left_ns_ = lent_ns_;
};

}  // namespace

void World::check_query(const protocol::Query& query) {
  const StandardFloatMode mode;
  plan_query(query);
}

protocol::QueryResultT World::query(const protocol::Query& query) const {
  const StandardFloatMode mode;
  return answer_query(query, ready_for_queries(parts_->state()));
}

const reprise_query_result_t* WorldAccess::ask(const World& world, const protocol::Query& query,
                                               plain::Scratch& scratch) {
  const StandardFloatMode mode;
  const WorldState& ready = ready_for_queries(state(world));
  if (const std::optional<Hits> hits = search_at_once(query, ready))
    return copy_hits(*hits, scratch);
  protocol::QueryResultT result = plan_query(query)(ready, {});
  return take_result(result, scratch);
}

void World::check_query(const protocol::Query& query, QueryBudget& budget) {
  const StandardFloatMode mode;
  BudgetAccount account(budget);
  plan_metered_query(query, account.meter());
}

protocol::QueryResultT World::query(const protocol::Query& query, QueryBudget& budget) const {
  const StandardFloatMode mode;
  BudgetAccount account(budget);
  const Answer answer = plan_metered_query(query, account.meter());
  return answer(ready_for_queries(parts_->state()), account.meter());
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
    for (Index i = begin; i < end; ++i) results[i] = answers[i](world, {});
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

std::optional<protocol::BodyInfoT> World::body_info(Id id) const {
  const StandardFloatMode mode;
  return read_body_info(parts_->state(), id);
}

std::vector<protocol::ContactT> World::contacts(Id body) const {
  const StandardFloatMode mode;
  return reprise::read_contacts(parts_->state(), body);
}

std::vector<protocol::SensorOverlapT> World::sensor_overlaps(Id body) const {
  return reprise::read_overlaps(parts_->state(), body);
}

std::optional<protocol::CharacterStateT> World::character(Id id) const {
  const StandardFloatMode mode;
  return character_state(parts_->state(), id);
}

std::optional<protocol::JointStateT> World::joint(Id id) const {
  const StandardFloatMode mode;
  return joint_state(parts_->state(), id);
}

std::vector<protocol::VehicleStateT> World::vehicles() const {
  const StandardFloatMode mode;
  const WorldState& world = parts_->state();
  std::vector<protocol::VehicleStateT> states;
  states.reserve(world.vehicles.bodies.size());
  for (const auto& [id, body] : world.vehicles.bodies)
    states.push_back(vehicle_state(world, world.vehicles.by_body.at(body)));
  return states;
}

std::optional<protocol::VehicleStateT> World::vehicle(Id id) const {
  const StandardFloatMode mode;
  const WorldState& world = parts_->state();
  const Vehicle* found = find_vehicle(world, id);
  if (found == nullptr) return std::nullopt;
  return vehicle_state(world, *found);
}

std::vector<protocol::FigureStateT> World::figures() const {
  const StandardFloatMode mode;
  const WorldState& world = parts_->state();
  std::vector<protocol::FigureStateT> states;
  states.reserve(world.figures.by_id.size());
  for (const auto& [id, one] : world.figures.by_id) states.push_back(figure_state(world, one, {}));
  return states;
}

std::optional<protocol::FigureStateT> World::figure(Id id, FigureDetail detail) const {
  const StandardFloatMode mode;
  const WorldState& world = parts_->state();
  const auto found = world.figures.by_id.find(id);
  if (found == world.figures.by_id.end()) return std::nullopt;
  return figure_state(world, found->second, detail);
}

}  // namespace reprise
