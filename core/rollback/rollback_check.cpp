#include "reprise/rollback_check.hpp"

#include "reprise/compare.hpp"
#include "world/facade/world_access.hpp"
#include "world/snapshots/digest.hpp"

namespace reprise {
namespace {

namespace p = protocol;

bool is_accepted(World& world, const p::BatchT& batch) {
  try {
    world.apply(batch);
  } catch (const Error&) {
    return false;
  }
  return true;
}

/// False if a wrong future has too many contacts. It is then rewound from as far as it got.
bool can_step(World& world) {
  try {
    world.step();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::LimitExceeded) throw;
    return false;
  }
  return true;
}

/// One tick of a wrong future, and where it led. The digest covers the events.
struct StrayTick {
  std::vector<p::BatchT> batches;
  std::uint64_t hash, digest;
};

/// Draws commands that no scene asked for. The world refuses some, which does no harm.
class WrongFuture {
 public:
  WrongFuture(World& world, std::uint64_t seed) : world_(world), state_(seed) {}

  /// Those that the world has accepted since the last call.
  std::vector<p::BatchT> take_batches() { return std::exchange(given_, {}); }

  /// Some of each: spawns, removals, edits and wakes.
  void disturb() {
    spawn();
    if (below(2) == 0) remove();
    edit();
    edit();
    p::WakeBodyT wake;
    wake.body = any_body();
    give(wake);
  }

 private:
  /// Knuth's MMIX generator.
  std::uint64_t below(std::uint64_t count) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return (state_ >> 33) % count;
  }
  std::unique_ptr<p::Vec3> near(const p::Vec3& centre, double reach) {
    const auto offset = [&] { return reach * (double(below(2001)) / 1000 - 1); };
    const double x = offset(), y = offset(), z = offset();
    return std::make_unique<p::Vec3>(centre.x() + x, centre.y() + y, centre.z() + z);
  }
  Id new_id() { return 1 + below(1 << 24); }
  Id any_body() {
    const auto slots = WorldAccess::state(world_).bodies.slots();
    return slots.empty() ? 0 : slots[std::size_t(below(slots.size()))].id;
  }
  Id any_joint() {
    const auto slots = WorldAccess::state(world_).joints.slots();
    return slots.empty() ? 0 : slots[std::size_t(below(slots.size()))].joint.id;
  }
  p::Vec3 place_of(Id body) const { return world_.body(body).value_or(p::BodyState{}).position(); }

  template <class Action>
  bool give(Action action) {
    p::BatchT batch;
    batch.commands.push_back(std::make_unique<p::CommandT>());
    batch.commands[0]->action.Set(std::move(action));
    if (!is_accepted(world_, batch)) return false;
    given_.push_back(std::move(batch));
    return true;
  }
  template <class Action>
  void give_for_body(Id body, Action action) {
    action.body = body;
    give(std::move(action));
  }

  std::unique_ptr<p::ShapeDefT> shape() {
    auto made = std::make_unique<p::ShapeDefT>();
    made->sensor = below(5) == 0;
    if (below(4) != 0) {
      p::SphereT ball;
      ball.radius = 0.3;
      made->kind.Set(ball);
      return made;
    }
    p::HullT hull;
    for (int i = 0; i < 6; ++i) hull.points.push_back(*near({}, 0.4));
    p::GeometryDefT geometry;
    made->geometry = geometry.id = new_id();
    geometry.kind.Set(std::move(hull));
    give(std::move(geometry));
    return made;
  }

  void spawn() {
    const Id neighbour = any_body();
    p::BodyDefT body;
    const Id id = body.id = new_id();
    body.type = below(6) == 0 ? p::BodyType::Static : p::BodyType::Dynamic;
    body.position = near(place_of(neighbour), 0.5);
    body.shapes.push_back(shape());
    if (!give(std::move(body)) || below(3) != 0) return;
    p::JointDefT joint;
    joint.id = new_id();
    joint.body_a = neighbour;
    joint.body_b = id;
    joint.kind.Set(p::SphericalT{});
    give(std::move(joint));
  }

  void remove() {
    give_for_body(any_body(), p::DestroyBodyT{});
    p::DestroyJointT joint;
    joint.joint = any_joint();
    give(joint);
  }

  void edit() {
    const Id body = any_body();
    switch (below(9)) {
      case 0: {
        p::SetPoseT pose;
        pose.position = near(place_of(body), 0.5);
        give_for_body(body, std::move(pose));
        break;
      }
      case 1: {
        p::SetVelocityT velocity;
        velocity.linear = near({}, 5);
        give_for_body(body, std::move(velocity));
        break;
      }
      case 2: {
        p::SetMaterialT material;
        material.material = std::make_unique<p::MaterialT>();
        material.material->restitution = 0.9;
        give_for_body(body, std::move(material));
        break;
      }
      case 3: {
        p::SetTypeT type;
        type.type = p::BodyType(below(3));
        give_for_body(body, type);
        break;
      }
      case 4: {
        p::AddShapeT add;
        add.shape = shape();
        give_for_body(body, std::move(add));
        break;
      }
      case 5:
        give_for_body(body, p::DisableBodyT{});
        break;
      case 6:
        give_for_body(body, p::SleepBodyT{});
        break;
      case 7:
        edit_game();
        break;
      default:
        // It wakes everything, which in a large world is slow.
        if (below(8) != 0) break;
        p::SetGravityT gravity;
        gravity.gravity = near({}, 10);
        give(std::move(gravity));
    }
  }

  void edit_game() {
    p::AddPlayerT player;
    player.player = new_id();
    give(player);
    p::WriteMemoryT write;
    write.size = std::uint32_t(1 + below(64));
    write.bytes = {std::uint8_t(below(256))};
    give(std::move(write));
    give(p::FinishGameT{});
  }

  World& world_;
  std::uint64_t state_;
  std::vector<p::BatchT> given_;
};

}  // namespace

RollbackCheck::RollbackCheck(const World& world, std::uint32_t depth_ticks, WorldOptions options)
    : twin_(World::from_snapshot(world.snapshot(), std::move(options))), depth_ticks_(depth_ticks) {
  twin_.set_history({depth_ticks, Confirming::OnRequest});
}

void RollbackCheck::stray_and_rewind() {
  const std::uint64_t tick = twin_.tick();
  WrongFuture future(twin_, (tick << 16) + depth_ticks_);
  WorldAccess::core(twin_).history.forget_future();
  std::vector<StrayTick> computed;
  while (computed.size() < depth_ticks_) {
    future.disturb();
    if (!can_step(twin_)) break;
    computed.push_back({future.take_batches(), twin_.hash(), twin_.digest()});
  }

  // The same again with a late change. Going back from that to the first then redoes only a part.
  const auto repeat = [&](const StrayTick& stray) {
    for (const p::BatchT& batch : stray.batches) is_accepted(twin_, batch);
    return can_step(twin_);
  };
  twin_.rewind(tick);
  for (std::size_t i = 0; i < computed.size(); ++i) {
    if (i == tick % computed.size()) future.disturb();
    if (!repeat(computed[i])) break;
  }
  twin_.rewind(tick);
  for (const StrayTick& stray : computed) {
    if (repeat(stray) && twin_.hash() == stray.hash && twin_.digest() == stray.digest) continue;
    fault_ = "from tick " + std::to_string(tick) + " to " + std::to_string(twin_.tick()) +
             ", redoing only what changed gives another state than computing everything";
    break;
  }
  twin_.rewind(tick);
}

std::optional<std::string> RollbackCheck::compare(const World& world) const {
  if (fault_) return fault_;
  // The running digest trusts the same bookkeeping as a rewind does, so one is taken afresh too.
  // The events are in both.
  const std::uint64_t digest = digest_afresh(WorldAccess::state(twin_));
  if (twin_.hash() == world.hash() && digest == world.digest() && digest == twin_.digest())
    return std::nullopt;
  const StateComparison comparison =
      compare_snapshots(world.snapshot_without_geometry(), twin_.snapshot_without_geometry(), 1);
  return "at tick " + std::to_string(world.tick()) + " the world that was rewound, B, differs: " +
         (comparison.differences.empty() ? "in its running digest"
                                         : describe(comparison.differences.front()));
}

}  // namespace reprise
