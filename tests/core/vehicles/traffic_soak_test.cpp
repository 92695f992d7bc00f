// Characters and vehicles are driven through loose props, ragdolls and a bridge, for
// REPRISE_TRAFFIC_SEEDS seeds from REPRISE_FIRST_SEED on each level.
#include <map>
#include <set>

#include "core/vehicles/traffic_yard.hpp"

namespace reprise::mechanics {
namespace {

constexpr int driven_ticks = 900, leg_ticks = 300, coasting_ticks = 180;
/// A ragdoll is this long, and takes this long to come down once its feet have.
constexpr double striking_reach = 2;
constexpr std::uint64_t landing_ticks = 20;

struct TrafficOutcome {
  /// A line for each body that was flung, trapped or passed through the level, and for a gain of
  /// energy.
  std::vector<std::string> faults;
  /// How often a wheel bore on a loose body, and a character or a chassis met one.
  int rides = 0, meetings = 0;
};

class TrafficSoak {
 public:
  TrafficSoak(const Level& level, Dice& dice) : dice_(dice), yard_(level, dice), lab_(yard_.lab) {
    for (const Id id : yard_.vehicles) goals_[id] = yard_.goals[id == 1 ? 3 : id - 2];
    for (const Id id : yard_.characters) goals_[id] = yard_.goals[14 - id];
  }

  TrafficOutcome run(const std::function<void(Lab&)>& meddle = [](Lab&) {}) && {
    for (int tick = 0; tick < driven_ticks; ++tick) {
      if (tick % leg_ticks == 0 && tick > 0) {
        for (auto& [id, goal] : goals_) goal = yard_.goals[std::size_t(dice_.between(0, 4))];
      }
      if (tick % 10 == 0) steer();
      step();
    }
    coast(meddle);
    lab_.world.validate();
    return outcome_;
  }

 private:
  struct Trail {
    V centre;
    /// The highest that it has been since it was last slow, which it may turn into speed.
    double apex;
    /// The most speed that it has lately had from falling, and when.
    double fall = 0;
    std::uint64_t fall_tick = 0;
    /// The fastest fall that can have struck it since it was last slow.
    double struck_at = 0;
    /// The most speed that a lever has given it since then.
    double levered = 0;
    /// Its speed, and the part of that which it does not owe to falling.
    double speed = 0, given = 0;
    /// The energy that it lost in the last tick and in the one before, leaving out its spin.
    double loss = 0, former_loss = 0;
    /// What its contacts bore in those two ticks, while it was faster than any vehicle.
    double borne = 0, former_borne = 0;
    bool reported = false;
  };

  void fault(Id id, const std::string& what) {
    if (!std::exchange(trails_[id].reported, true))
      outcome_.faults.push_back(fill("tick $: body $ $", lab_.world.tick(), id, what));
  }

  void steer() {
    for (const Id id : yard_.vehicles) {
      const Reading now = lab_[id];
      const V way = undo(now.rotation) * (goals_[id] - now.position);
      // One that is held up backs away for a second.
      if (lab_.world.tick() % 60 == 0)
        backing_[id] = !backing_[id] && norm(now.velocity) < 0.3 && lab_.world.tick() > 0;
      const double steer = std::clamp(-2 * std::atan2(way.x, way.z), -1.0, 1.0);
      const double sign = backing_[id] ? -1 : 1;
      drive(lab_, fill(R"("throttle": $, "steer": $)", sign, sign * steer), id);
    }
    for (const Id id : yard_.characters) {
      const V way = each_times(goals_[id] - lab_[id].position, {1, 0, 1}) + dice_.in_cube(-1, 1);
      walk(id, TrafficYard::walking_speed * unit(way), dice_.between(0, 1) < 0.03 ? 3 : 0);
    }
  }

  void walk(Id id, V velocity, double jump) {
    lab_.apply(
        fill(R"({"move_character": {"body": $, "velocity": $, "jump": $}})", id, velocity, jump));
  }

  double mass_of(Id id) const { return lab_.world.body_info(id)->mass; }

  /// The most speed that a body can have been given, apart from what it gains by falling.
  double speed_limit(Id id) const {
    if (id < TrafficYard::first_character) return fastest_vehicle_ + 2;
    // A character walks and jumps on top of being shoved.
    if (id < TrafficYard::first_plank) return fastest_vehicle_ + TrafficYard::walking_speed + 2;
    // A blow can double a speed, and a rod that is struck near its middle can take a little more.
    double gain = 2.5;
    // A skeleton is a train of levers. One that lands on a foot can put its energy into that foot,
    // as a whip does into its tip, but no more than it has. That leaves its trunk the usual limit.
    if (id >= TrafficYard::first_bone)
      gain = std::max(gain, std::sqrt(yard_.ragdoll_mass / mass_of(id)));
    const Trail& trail = trails_.at(id);
    // A levered prop may go on to turn some of its spin into speed.
    return std::max(gain * std::max(fastest_vehicle_, trail.struck_at), 1.2 * trail.levered);
  }

  /// What falls off a roof strikes as a vehicle does, and so does the ground that it lands on.
  double fastest_fall_near(V place) const {
    double fastest = 0;
    for (const auto& [id, trail] : trails_) {
      if (lab_.world.tick() <= trail.fall_tick + landing_ticks &&
          norm(trail.centre - place) < striking_reach)
        fastest = std::max(fastest, trail.fall);
    }
    return fastest;
  }

  void watch(const protocol::BodyState& body) {
    const V centre = read(lab_.world.body_info(body.id())->centre_of_mass);
    Trail& trail = trails_.try_emplace(body.id(), Trail{centre, centre.y}).first->second;
    const V from = std::exchange(trail.centre, centre);
    if (lab_.world.cast_ray(written(from), written(centre - from), TrafficYard::static_category))
      fault(body.id(), fill("passed through the level from $ to $", from, centre));
    V velocity = read(body.linear_velocity());
    // A character keeps its level speed on a slope, and does not take the rise with it off the top.
    const auto character = lab_.world.character(body.id());
    if (character && character->ground_body != 0) velocity.y = 0;
    const double speed = norm(velocity), before = std::exchange(trail.speed, speed);
    trail.former_loss = trail.loss;
    trail.loss = mass_of(body.id()) *
                 ((before * before - speed * speed) / 2 + earth_gravity * (from.y - centre.y));
    trail.former_borne =
        std::exchange(trail.borne, speed > fastest_vehicle_ ? borne_by(body.id()) : 0);
    trail.apex = speed < 0.5 ? centre.y : std::max(trail.apex, centre.y);
    const double fall = std::min(speed, std::sqrt(2 * earth_gravity * (trail.apex - centre.y)));
    trail.given = std::sqrt(speed * speed - fall * fall);
    if (fall > trail.fall || lab_.world.tick() > trail.fall_tick + landing_ticks) {
      trail.fall = fall;
      trail.fall_tick = lab_.world.tick();
    }
    if (speed < 0.5) trail.struck_at = trail.levered = 0;
  }

  double borne_by(Id id) const {
    double borne = 0;
    for (const protocol::ContactT& contact : lab_.world.contacts(id))
      borne += norm(read(contact.impulse));
    return borne;
  }

  /// The moving bodies that pressed on it in the last tick.
  std::vector<Id> pressers_of(Id id) const {
    std::vector<Id> pressers;
    for (const protocol::ContactT& contact : lab_.world.contacts(id)) {
      const Id other = contact.body_a == id ? contact.body_b : contact.body_a;
      if (norm(read(contact.impulse)) > 0 && trails_.contains(other)) pressers.push_back(other);
    }
    return pressers;
  }

  /// A prop that is pressed between two things is a lever or a wedge, like a plank that is stamped
  /// on or a pip between fingers. It can leave at any speed that what presses it has paid for.
  bool was_levered(Id id, double momentum) const {
    std::set<Id> pressers;
    double paid = 0;
    for (const Id other : pressers_of(id)) {
      for (const Id part : yard_.parts_joined_to(other)) {
        pressers.insert(part);
        for (const protocol::ContactT& next : lab_.world.contacts(part)) {
          if (norm(read(next.impulse)) > 0) pressers.insert({next.body_a, next.body_b});
        }
      }
    }
    // The sum takes in the prop's own gain, and what the contacts have held for a tick.
    for (const Id other : pressers) {
      if (trails_.contains(other)) paid += trails_.at(other).loss + trails_.at(other).former_loss;
    }
    return paid > 0 && borne_by(id) + trails_.at(id).former_borne > 3 * momentum;
  }

  void explain_speed(Id id) {
    Trail& trail = trails_.at(id);
    if (trail.given <= speed_limit(id) || id < TrafficYard::first_plank) return;
    trail.struck_at = std::max(trail.struck_at, fastest_fall_near(trail.centre));
    // A bone that is pressed hard enough to move its whole ragdoll levers the other bones too.
    for (const Id part : yard_.parts_joined_to(id)) {
      const double mass = part == id ? mass_of(id) : yard_.ragdoll_mass;
      if (trails_.contains(part) && was_levered(part, mass * trail.speed))
        trail.levered = trail.speed;
    }
  }

  void judge_speed(Id id) {
    Trail& trail = trails_.at(id);
    if (trail.given > speed_limit(id) && id >= TrafficYard::first_plank) {
      // A levered prop passes its speed on to what it strikes.
      for (const Id other : pressers_of(id))
        trail.levered = std::max(trail.levered, std::min(trail.speed, trails_.at(other).levered));
    }
    if (trail.given > speed_limit(id)) fault(id, fill("was flung at $ m/s", trail.given));
    if (id < TrafficYard::first_character)
      fastest_vehicle_ = std::max(fastest_vehicle_, trail.speed);
  }

  void step() {
    lab_.step();
    for (const protocol::BodyState& body : lab_.world.bodies()) {
      if (body.awake()) watch(body);
    }
    for (const protocol::BodyState& body : lab_.world.bodies()) {
      if (body.awake()) explain_speed(body.id());
    }
    for (const protocol::BodyState& body : lab_.world.bodies()) {
      if (body.awake()) judge_speed(body.id());
    }
    const auto is_loose = [&](Id id) { return id >= TrafficYard::first_plank && id < 9000; };
    for (const protocol::EventT& event : lab_.world.events()) {
      if (event.body_a < TrafficYard::first_plank && is_loose(event.body_b)) ++outcome_.meetings;
    }
    for (const protocol::VehicleStateT& vehicle : lab_.world.vehicles()) {
      for (const auto& wheel : vehicle.wheels)
        outcome_.rides += is_loose(wheel->ground_body) ? 1 : 0;
    }
  }

  /// A character is free if jumping one way or another takes it half a metre.
  void try_to_get_away(Id id) {
    const Bytes saved = lab_.world.snapshot();
    bool free = false;
    for (const V way : {V{1, 0, 0}, V{-1, 0, 0}, V{0, 0, 1}, V{0, 0, -1}}) {
      const V start = lab_[id].position;
      for (int tick = 0; tick < 40 && !free; ++tick) {
        walk(id, TrafficYard::walking_speed * way, 4);
        lab_.step();
        free = norm(lab_[id].position - start) > 0.5;
      }
      lab_.world = World::from_snapshot(saved);
      if (free) return;
    }
    fault(id, fill("is trapped at $", lab_[id].position));
  }

  /// Kinetic, potential, and what the vehicles' springs and treads hold.
  double energy() const {
    const Bytes bytes = lab_.world.snapshot_without_geometry();
    double total = 0;
    for (const protocol::BodyRecord* body :
         *protocol::GetSizePrefixedSnapshot(bytes.data())->bodies()) {
      if (body->inverse_mass() == 0) continue;
      const Q rotation = read(*body->rotation());
      const V velocity = read(*body->linear_velocity());
      const V spin = undo(rotation) * read(*body->angular_velocity());
      const double height = (read(*body->position()) + rotation * read(*body->local_centre())).y;
      const protocol::Symmetric& m = *body->inverse_inertia();
      const V x{m.xx(), m.xy(), m.xz()}, y{m.xy(), m.yy(), m.yz()}, z{m.xz(), m.yz(), m.zz()};
      const V momentum = (1 / dot(x, cross(y, z))) *
                         V{dot(spin, cross(y, z)), dot(spin, cross(z, x)), dot(spin, cross(x, y))};
      total += (dot(velocity, velocity) / 2 + earth_gravity * height) / body->inverse_mass() +
               dot(spin, momentum) / 2;
    }
    for (const protocol::VehicleStateT& vehicle : lab_.world.vehicles()) {
      const double frequency = 2 * pi * *vehicle.tuning->suspension_frequency;
      for (const auto& wheel : vehicle.wheels) {
        const double spring = frequency * wheel->compression + earth_gravity / frequency;
        const double tread = wheel->spin * wheel->radius;
        total += lab_.world.body_info(vehicle.body)->mass / 4 *
                 (spring * spring + 0.015 * tread * tread) / 2;
      }
    }
    return total;
  }

  /// With the characters gone and the engines off, the scene is closed.
  void coast(const std::function<void(Lab&)>& meddle) {
    for (const Id id : yard_.vehicles) drive(lab_, R"("throttle": 0)", id);
    for (const Id id : yard_.characters) try_to_get_away(id);
    for (const Id id : yard_.characters) lab_.destroy(id);
    double mass = 0, last = energy(), least = last, gain = 0;
    for (const protocol::BodyState& body : lab_.world.bodies())
      mass += lab_.world.body_info(body.id())->mass;
    meddle(lab_);
    for (int tick = 1; tick <= coasting_ticks; ++tick) {
      step();
      if (tick % 10 != 0) continue;
      const double now = energy();
      // Contacts and joints hold the energy of an impact for a few ticks and then give some back.
      least = std::min(least, std::max(now, std::exchange(last, now)));
      gain = std::max(gain, now - least);
    }
    // Soft contacts hold about this much, which they give back as overlaps open.
    if (gain > mass * earth_gravity * 0.005)
      outcome_.faults.push_back(fill("the closed scene gained $ J", gain));
    for (const auto& [id, trail] : trails_) {
      if (norm(lab_.world.body(id) ? lab_[id].velocity : V{1, 0, 0}) > 0.1) continue;
      for (const protocol::ContactT& contact : lab_.world.contacts(id)) {
        for (const protocol::ContactPoint& point : contact.points) {
          if (contact.body_b >= 9000 && point.separation() < -0.05)
            fault(id, fill("is trapped $ m deep in the level", -point.separation()));
        }
      }
    }
  }

  Dice& dice_;
  TrafficYard yard_;
  Lab& lab_;
  std::map<Id, V> goals_;
  std::map<Id, bool> backing_;
  std::map<Id, Trail> trails_;
  double fastest_vehicle_ = TrafficYard::top_speed;
  TrafficOutcome outcome_;
};

void soak_traffic(const std::function<Level(Dice&)>& make_level) {
  const auto setting = [](const char* name) -> std::uint64_t {
    const char* text = std::getenv(name);
    return text == nullptr ? 1 : std::stoull(text);
  };
  const std::uint64_t first = setting("REPRISE_FIRST_SEED");
  int rides = 0, meetings = 0;
  for (std::uint64_t seed = first; seed < first + setting("REPRISE_TRAFFIC_SEEDS"); ++seed) {
    Dice dice(seed);
    const TrafficOutcome outcome = TrafficSoak(make_level(dice), dice).run();
    for (const std::string& fault : outcome.faults)
      ADD_FAILURE() << "seed " << seed << ", " << fault;
    rides += outcome.rides;
    meetings += outcome.meetings;
  }
  expect_between("wheels on loose bodies", rides, 50, 1e9);
  expect_between("meetings with loose bodies", meetings, 20, 1e9);
}

void soak_public_level(const char* file, const char* keys, V shift, double half_width) {
  const std::filesystem::path folder = REPRISE_SOURCE_DIR "/../shared/meshes";
  if (!std::filesystem::exists(folder / file))
    GTEST_SKIP() << "no public mesh at " << folder / file;
  soak_traffic([&](Dice&) {
    return Level{fill(R"("mesh": {"file": "$", $})", file, keys), folder, shift, half_width};
  });
}

TEST(TrafficSoak, NothingIsFlungTrappedOrLostOnGeneratedHills) { soak_traffic(generated_level); }

TEST(TrafficSoak, NothingIsFlungTrappedOrLostOnThePublicStairs) {
  soak_public_level("stairs.obj", "", {}, 3);
}

TEST(TrafficSoak, NothingIsFlungTrappedOrLostAtThePublicBuilding) {
  soak_public_level("building.obj", "", {}, 6);
}

TEST(TrafficSoak, NothingIsFlungTrappedOrLostOnThePublicGameLevel) {
  soak_public_level("collision_mesh_01.obj", R"("scale": 0.01, "up": "z")", {-16, -1, 16}, 16);
}

TEST(TrafficSoak, ControlAThrownPropAndAFallThroughTheFloorAreNoticed) {
  Dice dice(1);
  const TrafficOutcome outcome = TrafficSoak(generated_level(dice), dice).run([](Lab& lab) {
    lab.move(TrafficYard::first_prop, {0, 10, 0});
    lab.set_velocity(TrafficYard::first_prop, {0, 300, 0});
    lab.move(TrafficYard::first_prop + 1, {0, -5, 0});
  });
  for (const char* kind : {"flung", "passed through", "gained"}) {
    EXPECT_TRUE(std::ranges::any_of(outcome.faults, [&](const std::string& fault) {
      return fault.find(kind) != std::string::npos;
    })) << kind;
  }
}

}  // namespace
}  // namespace reprise::mechanics
