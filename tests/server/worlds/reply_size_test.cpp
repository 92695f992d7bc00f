#include "worlds/reply_size.hpp"

#include <functional>
#include <map>

#include "server/support/messages.hpp"

namespace reprise {
namespace {

/// More than `fixed_bytes`, so that it cannot hide a bound that is one byte short.
constexpr std::size_t repeats = 2 * reply_size::fixed_bytes;

/// With every field written, so that one added to a schema counts without a change here.
template <class Answer>
std::size_t largest_frame_bytes(Answer answer) {
  protocol::ReplyT reply;
  reply.outcome.Set(std::move(answer));
  return frame_of(reply).size();
}

template <class Object>
Object& add_to(std::vector<std::unique_ptr<Object>>& list) {
  return *list.emplace_back(std::make_unique<Object>());
}

template <class Object>
Object& fill_in(std::unique_ptr<Object>& field) {
  return *(field = std::make_unique<Object>());
}

TEST(ReplySizes, BoundEveryListOfAStepsResult) {
  using Result = protocol::StepResultT;
  const auto first = [](Result& r) -> auto& { return *r.query_results[0]; };
  const auto fresh = [](Result& r) -> auto& { return add_to(r.query_results); };
  const std::map<std::string, std::function<void(Result&)>> additions = {
      {"tick hashes", [](Result& r) { r.tick_hashes.push_back(1); }},
      {"bodies", [](Result& r) { r.bodies.emplace_back(); }},
      {"events", [](Result& r) { add_to(r.events); }},
      {"empty answers", [&](Result& r) { fresh(r); }},
      {"hits", [&](Result& r) { add_to(first(r).hits); }},
      {"single hits", [&](Result& r) { add_to(fresh(r).hits); }},
      {"contacts", [&](Result& r) { add_to(first(r).contacts).points.resize(4); }},
      {"single contacts", [&](Result& r) { add_to(fresh(r).contacts).points.resize(4); }},
      {"overlaps", [&](Result& r) { add_to(first(r).overlaps); }},
      {"single overlaps", [&](Result& r) { add_to(fresh(r).overlaps); }},
      {"body infos", [&](Result& r) { fill_in(fresh(r).body).shapes.resize(20); }},
      {"characters", [&](Result& r) { fill_in(fresh(r).character); }},
      {"vehicles",
       [&](Result& r) {
         protocol::VehicleStateT& vehicle = fill_in(fresh(r).vehicle);
         vehicle.name = "van";
         fill_in(vehicle.tuning);
         for (int i = 0; i < 4; ++i) add_to(vehicle.wheels);
       }},
      {"spots", [&](Result& r) { fill_in(fresh(r).spot); }},
      {"figures",
       [&](Result& r) {
         protocol::FigureStateT& figure = fill_in(fresh(r).figure);
         figure.name = "ann";
         for (int i = 0; i < 14; ++i) add_to(figure.targets);
         protocol::SkinDefT& skin = fill_in(figure.skin);
         skin.vertices = figure.vertices = figure.rest_positions = {{}, {}, {}};
         skin.triangles = figure.triangles = {{}, {}, {}};
         skin.weights.resize(3);
       }},
      {"joints", [&](Result& r) { fill_in(fresh(r).joint); }}};
  for (const auto& [name, add] : additions) {
    Result result;
    fresh(result);
    for (std::size_t i = 0; i < repeats; ++i) add(result);
    const std::size_t bound =
        reply_size::fixed_bytes + reply_size::step_bytes(result, result.bodies.size());
    EXPECT_LE(largest_frame_bytes(std::move(result)), bound) << name;
  }
}

TEST(ReplySizes, BoundAStateWithNamesOfEveryPadding) {
  for (std::size_t length = 0; length < 4; ++length) {
    protocol::WorldStateT state;
    fill_in(state.info);
    fill_in(state.settings);
    state.bodies.resize(repeats);
    state.body_names.assign(repeats, std::string(length, 'n'));
    EXPECT_LE(largest_frame_bytes(std::move(state)),
              reply_size::fixed_bytes +
                  repeats * (reply_size::body_bytes + reply_size::string_bytes + length));
  }
}

}  // namespace
}  // namespace reprise
