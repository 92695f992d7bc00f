#include "viewer/wheel_poses.hpp"

#include "math/quat.hpp"

namespace reprise::view {
namespace {

std::array<float, 4> rotation_within(const protocol::Quat& body, const protocol::Quat& wheel) {
  const auto read = [](const protocol::Quat& q) {
    return Quaternion<double>{q.x(), q.y(), q.z(), q.w()};
  };
  const Quaternion<double> q = conjugate(read(body)) * read(wheel);
  return {float(q.x), float(q.y), float(q.z), float(q.w)};
}

}  // namespace

WheelPoses read_wheel_poses(const Layout& layout, const World* world) {
  WheelPoses poses;
  for (const protocol::VehicleRecord* record : *layout.table().vehicles()) {
    const auto vehicle = world != nullptr ? world->vehicle(record->id()) : std::nullopt;
    const auto body = world != nullptr ? world->body(record->body()) : std::nullopt;
    std::vector<WheelPose>& wheels = poses[record->body()];
    for (std::uint32_t i = 0; i < record->wheels()->size(); ++i) {
      WheelPose& pose = wheels.emplace_back();
      if (const protocol::Vec3* rest = record->wheels()->Get(i)->position())
        pose.position = {float(rest->x()), float(rest->y()), float(rest->z())};
      if (!vehicle || !body) continue;
      const protocol::WheelStateT& wheel = *vehicle->wheels.at(i);
      pose.position[1] += float(wheel.compression);
      pose.rotation = rotation_within(body->rotation(), wheel.rotation);
    }
  }
  return poses;
}

}  // namespace reprise::view
