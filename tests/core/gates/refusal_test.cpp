#include "core/mechanics/lab.hpp"
#include "support/objects.hpp"

namespace reprise::mechanics {
namespace {

TEST(Refusal, AnImpulseOf3e38AmongTwoHundredBodiesNamesItsFieldAndHarmsNone) {
  Lab lab;
  lab.add_ground();
  for (int i = 0; i < 200; ++i) {
    const int row = i / 10 % 10, layer = i / 100;
    lab.add(Id(1) + i, {double(i % 10), 0.5 + layer, double(row)}, ball());
  }
  World untouched = World::from_snapshot(lab.world.snapshot());
  const auto error =
      refusal_of([&] { lab.apply(R"({"apply_impulse": {"body": 55, "impulse": [3e38, 0, 0]}})"); });
  const std::string field(error ? error->field() : "");
  EXPECT_TRUE(field.starts_with("commands[0].apply_impulse.impulse")) << field;
  lab.step();
  untouched.step();
  EXPECT_EQ(lab.world.digest(), untouched.digest());
}

}  // namespace
}  // namespace reprise::mechanics
