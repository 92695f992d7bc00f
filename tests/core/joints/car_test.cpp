#include <fstream>
#include <sstream>

#include "core/joints/rig.hpp"
#include "reprise/protocol/json.hpp"

namespace reprise::mechanics {
namespace {

TEST(Car, TheExampleDrivesSteersAndStopsUprightOnAHeightField) {
  constexpr Id chassis = 2;
  std::stringstream text;
  text << std::ifstream(REPRISE_SOURCE_DIR "/examples/car.json").rdbuf();
  const Bytes bytes = from_json<protocol::Scene>(text.str());
  const auto& scene = *flatbuffers::GetSizePrefixedRoot<protocol::Scene>(bytes.data());
  Lab lab;
  lab.world = World::from_scene(scene);

  double lean = 0, lowest = 99, highest = -99, stray = 0;
  const auto run_to = [&](std::uint64_t end) {
    while (lab.world.tick() < end) {
      for (const protocol::ScriptEntry* entry : *scene.script()) {
        const protocol::Command* command = entry->command();
        if (entry->tick() == lab.world.tick()) lab.world.apply({&command, 1});
      }
      lab.step();
      lean = std::max(lean, std::acos(std::min(1.0, (lab[chassis].rotation * V{0, 1, 0}).y)));
      if (lab.world.tick() < 60) continue;
      lowest = std::min(lowest, lab[chassis].position.y);
      highest = std::max(highest, lab[chassis].position.y);
      for (Id wheel = 3; wheel <= 6; ++wheel) {
        const V offset = read(lab.world.joint(wheel).value().translation);
        stray = std::max(stray, std::hypot(offset.x, offset.z));
      }
    }
  };
  const auto heading = [&] {
    const V ahead = lab[chassis].rotation * V{1, 0, 0};
    return std::atan2(-ahead.z, ahead.x);
  };

  run_to(300);
  // The wheels' rims move at 15 rad/s times 0.4 m, after about 2.5 s of speeding up.
  expect_near("speed", norm(lab[chassis].velocity), 6, 0.5);
  expect_between("metres ahead", lab[chassis].position.x, 12, 24);
  expect_near("heading in degrees", heading() / degree, 0, 10);
  run_to(480);
  // Without slip, 18 m on a circle of 2.6 m / tan(0.3) turn it by 123 degrees.
  expect_between("heading after the turn", heading() / degree, 70, 130);
  run_to(scene.ticks());
  expect_at_most("speed after braking", norm(lab[chassis].velocity), 0.1);
  expect_at_most("greatest lean in degrees", lean / degree, 20);
  expect_between("rise and fall", highest - lowest, 0.3, 1.5);
  expect_at_most("a wheel's greatest stray from its strut", stray, 0.01);
}

}  // namespace
}  // namespace reprise::mechanics
