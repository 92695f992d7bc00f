#include "core/figures/figure_monitor.hpp"

namespace reprise::mechanics {
namespace {

constexpr std::uint32_t left_foot = 12;

/// By the swing and twist of docs/guides/joints.md, in radians.
double past_limits(const protocol::JointRecordT& joint, Q a, Q b) {
  Q q = undo(a * read(joint.rotation_a)) * (b * read(joint.rotation_b));
  if (q.w < 0) q = {-1 * q.v, -q.w};
  const double twist = 2 * std::atan2(q.v.z, q.w);
  const double past_twist = std::max(twist - joint.twist_high, joint.twist_low - twist);
  const V z = q * V{0, 0, 1};
  const double sine = std::hypot(z.x, z.y), swing = std::atan2(sine, z.z);
  if (!joint.limit_swing) return swing > 0.01 ? swing : past_twist;
  if (sine < 1e-9) return past_twist;
  const double rim = sine / std::hypot(z.y / joint.swing_about_x, z.x / joint.swing_about_y);
  return std::max(past_twist, swing - rim);
}

}  // namespace

FigureMonitor::FigureMonitor(World& world) : world_(world) {
  for (const protocol::FigureStateT& brief : world.figures()) {
    const protocol::FigureStateT full = *world.figure(brief.id, {.skin = true});
    Seen& seen = figures_[brief.id];
    std::vector<double> heaviest(full.skin->vertices.size());
    seen.main_bones.resize(heaviest.size());
    for (const protocol::SkinWeight& weight : full.skin->weights) {
      if (weight.weight() <= heaviest[weight.vertex()]) continue;
      heaviest[weight.vertex()] = weight.weight();
      seen.main_bones[weight.vertex()] = weight.bone();
    }
    double front = 0;
    for (const protocol::Vec3& vertex : full.skin->vertices) {
      if (vertex.y() < 1e-6) front = std::max(front, vertex.z());
    }
    if (full.rest_positions.size() > left_foot) {
      const V foot = read(full.rest_positions[left_foot]);
      seen.local_toe = V{foot.x, 0, front} - foot;
    }
    seen.state = brief;
  }
  if (figures_.size() != 1) return;
  const Bytes bytes = world.snapshot();
  for (const auto* joint :
       *flatbuffers::GetSizePrefixedRoot<protocol::Snapshot>(bytes.data())->joints()) {
    if (joint->limit_twist()) joint->UnPackTo(&joints_.emplace_back());
  }
}

void FigureMonitor::step() {
  world_.step();
  std::vector<protocol::FigureStateT> states = world_.figures();
  std::map<Id, V> fallen;
  for (const protocol::FigureStateT& now : states) {
    if (now.mode == Mode::Limp || now.mode == Mode::GettingUp)
      fallen[now.id] = read(world_.body(now.first_body)->position());
  }
  for (protocol::FigureStateT& now : states) {
    Seen& seen = figures_.at(now.id);
    const V here = read(world_.body(now.first_body)->position());
    bool near = false;
    for (const auto& [id, place] : fallen) near = near || (id != now.id && norm(place - here) < 2);
    if (fallen.contains(now.id)) {
      for (const auto& [id, other] : figures_)
        near = near || (id != now.id && level_distance(read(other.state.position), here) < 2);
    }
    if (std::exchange(seen.near_fallen, near) != near) seen.planted_at = {};
    measure(seen, std::move(now));
  }
}

bool FigureMonitor::run_until(Mode wanted, double seconds) {
  for (int tick = 0; tick < 60 * seconds; ++tick) {
    step();
    if (mode() == wanted) return true;
  }
  return false;
}

void FigureMonitor::run_for(double seconds) {
  for (int tick = 0; tick < 60 * seconds; ++tick) step();
}

std::vector<V> FigureMonitor::skin_vertices(std::initializer_list<std::uint32_t> bones) const {
  const protocol::FigureStateT drawn = *world_.figure(1, {.mesh = true});
  const std::vector<std::uint32_t>& main_bones = figures_.at(1).main_bones;
  std::vector<V> points;
  for (std::size_t i = 0; i < drawn.vertices.size(); ++i) {
    if (bones.size() == 0 || std::find(bones.begin(), bones.end(), main_bones[i]) != bones.end())
      points.push_back(read(drawn.vertices[i]));
  }
  return points;
}

V FigureMonitor::toe_of(const Seen& seen, std::size_t side) const {
  const protocol::BodyState foot = *world_.body(seen.state.first_body + left_foot + side);
  return read(foot.position()) + read(foot.rotation()) * seen.local_toe;
}

void FigureMonitor::measure(Seen& seen, protocol::FigureStateT now) {
  if (now.mode == Mode::Limp && seen.state.mode != Mode::Limp) ++worst.falls;
  WorstMeasures& tally = seen.near_fallen ? jostled : worst;
  seen.state = std::move(now);
  const std::size_t bones = seen.state.targets.size();
  const bool compare = seen.rotations.size() == bones;
  seen.rotations.resize(bones);
  for (std::size_t i = 0; i < bones; ++i) {
    const protocol::Quat q = world_.body(seen.state.first_body + i)->rotation();
    Q& was = seen.rotations[i];
    const Q is = read(q);
    // The cosine is a cheap way to pass over the many small turns.
    if (compare && std::abs(dot(was.v, is.v) + was.w * is.w) < 0.99999 &&
        angle_between(was, is) / degree > tally.turn) {
      tally.turn = angle_between(was, is) / degree;
      tally.turn_place =
          fmt::format("{} at tick {}, {}", world_.body_name(seen.state.first_body + i),
                      world_.tick(), protocol::EnumNameFigureMode(seen.state.mode));
    }
    was = is;
  }
  for (const std::size_t side : {0U, 1U}) {
    std::optional<V>& planted_at = seen.planted_at[side];
    if (bones <= left_foot ||
        !(side == 0 ? seen.state.left_foot_planted : seen.state.right_foot_planted)) {
      planted_at.reset();
      continue;
    }
    const V now_at = toe_of(seen, side);
    if (!planted_at) planted_at = now_at;
    tally.slide = std::max(tally.slide, level_distance(now_at, *planted_at));
  }
  if (bones > 0) measure_limits(seen.state);
}

void FigureMonitor::measure_limits(const protocol::FigureStateT& now) {
  for (const protocol::JointRecordT& joint : joints_) {
    const auto target = [&](Id body) { return read(now.targets[body - now.first_body]->rotation); };
    const double past = past_limits(joint, target(joint.body_a), target(joint.body_b)) / degree;
    if (past <= worst.past_limit) continue;
    worst.past_limit = past;
    worst.limit_place = fmt::format("{} at tick {}, {}", joint.name, world_.tick(),
                                    protocol::EnumNameFigureMode(now.mode));
  }
}

}  // namespace reprise::mechanics
