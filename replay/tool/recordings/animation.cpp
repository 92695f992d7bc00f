#include "tool/recordings/animation.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "reprise/limits.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/wire_generated.h"
#include "scene/export/glb_file.hpp"
#include "viewer/playback.hpp"

namespace reprise::view {
namespace {

using ShapeRecords = std::vector<const protocol::ShapeRecord*>;

/// Adds a key if the value has changed. A key at `before` then repeats the old value, so that
/// interpolation starts there. Returns the number of bytes added.
std::size_t add_key(AnimationCurve& keys, float before, float time, std::span<const float> value) {
  const std::size_t old_size = keys.times.size() + keys.values.size();
  if (!keys.times.empty()) {
    const std::span<const float> last = std::span(keys.values).last(value.size());
    if (std::ranges::equal(last, value) || time <= keys.times.back()) return 0;
    if (keys.times.back() < before && before < time) {
      const std::vector<float> held(last.begin(), last.end());
      keys.times.push_back(before);
      keys.values.insert(keys.values.end(), held.begin(), held.end());
    }
  }
  keys.times.push_back(time);
  keys.values.insert(keys.values.end(), value.begin(), value.end());
  return sizeof(float) * (keys.times.size() + keys.values.size() - old_size);
}

void set_shown(Track& track, float time, bool shown) {
  const float scale = shown ? 1 : 0;
  add_key(track.scales, 0, time, std::array{scale, scale, scale});
}

/// Returns the quaternion normalised, and with the sign that is nearest the last key, so that
/// players interpolate along the shorter arc.
std::array<float, 4> rotation_key(const protocol::Quat& q, const AnimationCurve& keys) {
  const std::array parts{q.x(), q.y(), q.z(), q.w()};
  double squares = 0, agreement = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    squares += parts[i] * parts[i];
    if (!keys.times.empty()) agreement += parts[i] * keys.values[keys.values.size() - 4 + i];
  }
  const double scale = (agreement < 0 ? -1 : 1) / std::sqrt(squares);
  return {float(scale * q.x()), float(scale * q.y()), float(scale * q.z()), float(scale * q.w())};
}

/// Returns the number of bytes added.
std::size_t add_wheel_keys(Track& track, float before, float time, const WheelPoses& poses) {
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < track.wheels.size(); ++i) {
    WheelTrack& wheel = track.wheels[i];
    const WheelPose& pose = poses.at(track.body).at(i);
    const auto [x, y, z, w] = pose.rotation;
    bytes += add_key(wheel.positions, before, time, pose.position);
    bytes += add_key(wheel.rotations, before, time,
                     rotation_key(protocol::Quat(x, y, z, w), wheel.rotations));
  }
  return bytes;
}

bool same_look(const Track& a, const Track& b) {
  return a.name == b.name && a.mesh == b.mesh &&
         std::ranges::equal(a.wheels, b.wheels, {}, &WheelTrack::mesh, &WheelTrack::mesh);
}

SkinnedMesh skinned_mesh(const protocol::FigureStateT& figure) {
  SkinnedMesh mesh{figure.name.empty() ? "figure " + std::to_string(figure.id) : figure.name};
  for (const protocol::Vec3& v : figure.skin->vertices) {
    mesh.triangles.points.insert(mesh.triangles.points.end(),
                                 {float(v.x()), float(v.y()), float(v.z())});
  }
  for (const protocol::Triangle& t : figure.skin->triangles) {
    mesh.triangles.corners.insert(mesh.triangles.corners.end(), {t.a(), t.b(), t.c()});
  }
  mesh.bones.resize(4 * figure.skin->vertices.size());
  mesh.weights.resize(mesh.bones.size());
  for (const protocol::SkinWeight& given : figure.skin->weights) {
    if (float(given.weight()) == 0) continue;
    std::size_t slot = std::size_t{4} * given.vertex();
    while (slot % 4 < 3 && mesh.weights[slot] != 0 && mesh.bones[slot] != given.bone()) ++slot;
    mesh.bones[slot] = static_cast<std::uint16_t>(given.bone());
    mesh.weights[slot] += float(given.weight());
  }
  for (const protocol::Vec3& v : figure.rest_positions) {
    mesh.rest_positions.push_back({float(v.x()), float(v.y()), float(v.z())});
  }
  return mesh;
}

class Animator {
 public:
  Animator(Playback& playback, const AnimationOptions& options)
      : playback_(playback), wanted_(options.bodies) {}

  void add_tick(float time) {
    const std::shared_ptr<const Layout> layout = playback_.layout();
    if (std::exchange(layout_key_, layout->key) != layout->key) take_layout(*layout, time);
    std::vector<protocol::BodyState> bodies = playback_.bodies();
    const WheelPoses wheels = playback_.wheels();
    for (const auto& [id, index] : present_) {
      Track& track = tracks_[index];
      const auto body = std::ranges::lower_bound(bodies, id, {}, &protocol::BodyState::id);
      const bool exists = body != bodies.end() && body->id() == id;
      set_shown(track, time, exists);
      if (!exists && !track.positions.times.empty()) continue;
      const protocol::Vec3 p = exists ? body->position() : protocol::Vec3();
      const protocol::Quat q = exists ? body->rotation() : protocol::Quat(0, 0, 0, 1);
      key_bytes_ += add_key(track.positions, last_time_, time,
                            std::array{float(p.x()), float(p.y()), float(p.z())});
      key_bytes_ += add_key(track.rotations, last_time_, time, rotation_key(q, track.rotations));
      key_bytes_ += add_wheel_keys(track, last_time_, time, wheels);
    }
    last_time_ = time;
    if (key_bytes_ > limits::max_glb_animation_bytes) {
      throw Error(ErrorCode::LimitExceeded, "",
                  "the poses pass " + std::to_string(limits::max_glb_animation_bytes) +
                      " bytes; choose fewer ticks or bodies");
    }
  }

  std::string finish(const std::string& name) { return file_.finish(name, tracks_, skins_); }

 private:
  /// Takes in a new layout. A body whose look has changed continues on a new track.
  void take_layout(const Layout& layout, float time) {
    const protocol::Snapshot& snapshot = layout.table();
    protocol::StepResultT figures;
    flatbuffers::GetSizePrefixedRoot<protocol::StepResult>(layout.figures.data())
        ->UnPackTo(&figures);
    std::set<Id> bones;
    for (const auto& result : figures.query_results) {
      const protocol::FigureStateT& figure = *result->figure;
      for (Id i = 0; i < figure.rest_positions.size() && wanted_.empty(); ++i) {
        bones.insert(figure.first_body + i);
      }
    }
    std::map<Id, std::uint64_t> hashes;
    for (const auto* record : *snapshot.geometry()) hashes[record->id()] = record->content_hash();
    std::map<Id, ShapeRecords> shapes;
    for (const auto* shape : *snapshot.shapes()) {
      if (!shape->sensor() && !bones.contains(shape->body()))
        shapes[shape->body()].push_back(shape);
    }
    std::map<Id, std::vector<double>> wheel_radii;
    for (const auto* vehicle : *snapshot.vehicles()) {
      for (const auto* wheel : *vehicle->wheels())
        wheel_radii[vehicle->body()].push_back(wheel->radius());
    }

    const std::size_t first_new = tracks_.size();
    std::map<Id, std::size_t> before = std::exchange(present_, {});
    for (const protocol::BodyRecord* body : *snapshot.bodies()) {
      if (!wanted_.empty() && !wanted_.contains(body->id())) continue;
      Track track{body->name() ? body->name()->str() : "body " + std::to_string(body->id()),
                  body->id(), mesh_of(shapes[body->id()], hashes)};
      for (const double radius : wheel_radii[body->id()])
        track.wheels.push_back({.mesh = wheel_mesh_of(radius)});
      const auto old = before.find(body->id());
      if (old != before.end() && same_look(tracks_[old->second], track)) {
        present_.insert(before.extract(old));
        continue;
      }
      if (time > 0) set_shown(track, 0, false);
      present_[body->id()] = tracks_.size();
      tracks_.push_back(std::move(track));
    }
    for (const auto& [id, index] : before) set_shown(tracks_[index], time, false);

    for (const auto& result : figures.query_results) {
      if (!wanted_.empty()) break;
      SkinnedMesh mesh = skinned_mesh(*result->figure);
      for (Id i = 0; i < mesh.rest_positions.size(); ++i) {
        const std::size_t index = present_.at(result->figure->first_body + i);
        if (index >= first_new) mesh.tracks.push_back(static_cast<int>(index));
      }
      if (mesh.tracks.size() == mesh.rest_positions.size()) skins_.push_back(std::move(mesh));
    }
  }

  /// Bodies with equal shapes share a mesh.
  int mesh_of(const ShapeRecords& shapes, std::map<Id, std::uint64_t>& hashes) {
    std::string key;
    const auto note = [&key](const auto* value) {
      if (value != nullptr) key.append(reinterpret_cast<const char*>(value), sizeof *value);
    };
    for (const protocol::ShapeRecord* shape : shapes) {
      const std::array<double, 2> form{double(shape->type()), shape->radius()};
      note(&form), note(&hashes[shape->geometry()]), note(shape->half_extents());
      note(shape->position()), note(shape->rotation()), note(shape->scale());
    }
    const auto [entry, is_new] = meshes_.try_emplace(std::move(key));
    if (!is_new) return entry->second;
    Triangles triangles;
    for (const protocol::ShapeRecord* shape : shapes) {
      const bool shared = shape->geometry() != 0;
      const Bytes data = shared ? playback_.geometry_data(hashes[shape->geometry()]) : Bytes();
      add_surface(*shape, shared ? &check_message<protocol::GeometryData>(data) : nullptr,
                  triangles);
    }
    return entry->second = file_.add_mesh(triangles);
  }

  int wheel_mesh_of(double radius) {
    // A file that this build cannot simulate may hold a radius that cannot be ordered.
    const auto [entry, is_new] = wheel_meshes_.try_emplace(std::bit_cast<std::uint64_t>(radius));
    if (!is_new) return entry->second;
    Triangles triangles;
    add_wheel(radius, triangles);
    return entry->second = file_.add_mesh(triangles);
  }

  Playback& playback_;
  const std::set<Id>& wanted_;
  GlbFile file_;
  std::map<std::string, int> meshes_;
  std::map<std::uint64_t, int> wheel_meshes_;
  std::vector<Track> tracks_;
  std::vector<SkinnedMesh> skins_;
  /// The track of each body that the layout has.
  std::map<Id, std::size_t> present_;
  std::optional<std::uint64_t> layout_key_;
  float last_time_ = 0;
  std::size_t key_bytes_ = 0;
};

}  // namespace

Animation export_animation(const Recording& recording, const AnimationOptions& options) {
  Playback playback(recording, options.replay);
  Animator animator(playback, options);
  bool resimulated = false;
  playback.seek(options.first_tick);
  for (std::uint64_t tick = options.first_tick;; ++tick, playback.next()) {
    options.on_progress(tick);
    resimulated |= playback.resimulated();
    const std::uint64_t elapsed = tick - options.first_tick;
    if (elapsed % options.every == 0 || tick == options.last_tick) {
      animator.add_tick(float(double(elapsed) / playback.tick_rate()));
    }
    if (tick == options.last_tick) break;
  }
  return {animator.finish(resimulated ? "resimulated, not as recorded" : "recording"), resimulated};
}

}  // namespace reprise::view
