// One world under random commands for REPRISE_SOAK_TICKS ticks, from the seed REPRISE_FIRST_SEED.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

/// Enough for a ragdoll and a heap, and few enough for 100,000 ticks under the sanitizers.
constexpr std::size_t most_bodies = 24, fewest_bodies = 12, most_geometry = 10;
/// What a figure takes from its `first_body` on, as docs/guides/figures.md says.
constexpr Id bone_ids = 14;
/// Further from the middle than this, a body will meet nothing again.
constexpr double stage_radius_m = 15;
/// In between, the context's joints and geometry go stale, which gives more commands to refuse.
constexpr std::uint64_t census_ticks = 20;
constexpr std::uint64_t reload_ticks = 250, seating_ticks = 100;

class Soak {
 public:
  explicit Soak(std::uint64_t seed)
      : context_{Random(seed)}, world_(world_of(random_scene(context_, seed))) {}

  void run_tick() {
    const std::uint64_t tick = world_.tick();
    if (tick % census_ticks == 0) keep_house();
    // Every fourth stretch is left in peace, so that bodies fall asleep.
    while (tick / 50 % 4 != 3 && context_.random.one_in(2)) send_commands();
    if (tick % reload_ticks == 0) {
      step_beside_a_reloaded_twin();
    } else {
      world_.step();
    }
    world_.validate();
    tally["awake bodies"] += world_.awake_count();
    for (const protocol::EventT& event : world_.events()) ++tally[EnumNameEventKind(event.kind)];
  }

  std::map<std::string, std::uint64_t> tally;

 private:
  void list_bodies() {
    context_.bodies = world_.bodies();
    std::erase_if(context_.bodies,
                  [&](const auto& body) { return body.id() == context_.options.floor_id; });
  }

  void send_commands() {
    list_bodies();
    protocol::BatchT batch;
    for (protocol::CommandT& command : random_commands(context_)) {
      batch.commands.push_back(boxed(std::move(command)));
    }
    if (context_.random.one_in(20)) {
      batch.commands.push_back(boxed(random_bad_command(context_)));
      const std::uint64_t digest = world_.digest();
      EXPECT_TRUE(refusal_of([&] { world_.apply(batch); }));
      EXPECT_EQ(world_.digest(), digest);
      ++tally["bad batches"];
    } else if (refusal_of([&] { world_.apply(batch); })) {
      ++tally["refused batches"];
    } else {
      for (const auto& command : batch.commands) ++tally[EnumNameAction(command->action.type)];
    }
  }

  void keep_house() {
    list_bodies();
    context_.random.shuffle(context_.bodies);
    put_a_figure_first();
    std::size_t kept = 0;
    for (const protocol::BodyState& body : context_.bodies) {
      const protocol::Vec3& at = body.position();
      if (std::hypot(at.x(), at.y(), at.z()) < stage_radius_m && kept < most_bodies) {
        ++kept;
      } else {
        world_.apply(batch_of(destroy_body(body.id())));
      }
    }
    refresh_context(context_, world_);
    for (; kept < fewest_bodies; ++kept) {
      world_.apply(batch_of(command_of(body_with(context_.free_id(), protocol::BodyType::Dynamic,
                                                 context_.place_in_heap(), sphere_shape(0.3)))));
      list_bodies();
    }
    if (world_.tick() % seating_ticks == seating_ticks - census_ticks) bring_a_seat();
    if (thin_out(context_.hulls) + thin_out(context_.meshes) > 0) refresh_context(context_, world_);
    context_.random.shuffle(context_.destroyed);
    context_.destroyed.resize(std::min(context_.destroyed.size(), most_bodies));
  }

  /// A figure that loses one bone is gone, so by chance none would live to take an order.
  void put_a_figure_first() {
    const std::vector<protocol::FigureStateT> figures = world_.figures();
    if (figures.empty()) return;
    const Id first = figures[context_.random.below(figures.size())].first_body;
    std::ranges::stable_partition(context_.bodies, [&](const protocol::BodyState& body) {
      return body.id() >= first && body.id() < first + bone_ids;
    });
  }

  /// The scene's own stool is soon gone, and no random body is fit to sit on.
  void bring_a_seat() {
    for (const protocol::CommandT& command :
         {command_of(stool_body(context_)), command_of(figure_at_stool(context_, false))}) {
      if (refusal_of([&] { world_.apply(batch_of(command)); })) ++tally["refused seats"];
    }
    refresh_context(context_, world_);
  }

  /// Returns how many went. Geometry that a shape uses is refused, and stays.
  std::size_t thin_out(std::vector<Id>& geometry) {
    context_.random.shuffle(geometry);
    std::size_t gone = 0;
    for (std::size_t i = most_geometry / 2; i < geometry.size(); ++i) {
      if (!refusal_of([&] { world_.apply(batch_of(destroy_geometry(geometry[i]))); })) ++gone;
    }
    return gone;
  }

  void step_beside_a_reloaded_twin() {
    World twin = World::from_snapshot(world_.snapshot());
    twin.step();
    world_.step();
    EXPECT_EQ(twin.digest(), world_.digest());
  }

  GeneratorContext context_;
  World world_;
};

TEST(Soak, AWorldUnderRandomCommandsIsValidOnEveryTick) {
  const char* setting = std::getenv("REPRISE_SOAK_TICKS");
  const std::uint64_t ticks = setting == nullptr ? 1000 : std::stoull(setting);
  const std::uint64_t seed = seeds().front();
  Soak soak(seed);
  for (std::uint64_t tick = 0; tick < ticks; ++tick) {
    if (const auto error = refusal_of([&] { soak.run_tick(); })) ADD_FAILURE() << error->what();
    ASSERT_FALSE(HasFailure()) << "seed " << seed << ", tick " << tick;
  }
  for (const auto& [what, count] : soak.tally) std::cout << "  " << what << ": " << count << "\n";

  EXPECT_GT(soak.tally["awake bodies"], 5 * ticks);
  for (const char* what : {"ContactBegin", "Sleep", "Wake", "bad batches", "refused batches"}) {
    EXPECT_GT(soak.tally[what], ticks / 200) << what;
  }
  // A shorter run may miss the rarest command by chance.
  if (ticks < 10'000) return;
  for (const protocol::Action action : protocol::EnumValuesAction()) {
    if (action == protocol::Action::NONE) continue;
    EXPECT_GT(soak.tally[EnumNameAction(action)], 0U) << EnumNameAction(action);
  }
}

}  // namespace
}  // namespace reprise::support
