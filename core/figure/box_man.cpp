// The built-in skin: tubes of level rectangles, thinner than the capsules as flesh is.
#include <span>

#include "figure/skin.hpp"

namespace reprise {
namespace {

/// On the skeleton's table of 1.8 m. It follows two bones by halves, which may be the same.
struct Ring {
  double y, half_width, back, front;
  BoneId bone, other = bone;
};

constexpr Ring trunk_rings[] = {
    {0.86, 0.15, -0.05, -0.005, BoneId::Pelvis},
    {0.89, 0.165, -0.09, 0.055, BoneId::Pelvis},
    {0.96, 0.165, -0.105, 0.085, BoneId::Pelvis},
    {1.07, 0.145, -0.09, 0.085, BoneId::Pelvis, BoneId::Abdomen},
    {1.17, 0.135, -0.09, 0.09, BoneId::Abdomen},
    {1.27, 0.15, -0.1, 0.095, BoneId::Abdomen, BoneId::Chest},
    {1.38, 0.175, -0.105, 0.105, BoneId::Chest},
    {1.495, 0.185, -0.085, 0.06, BoneId::Chest},
};
constexpr Ring head_rings[] = {
    {1.49, 0.045, -0.055, 0.035, BoneId::Chest}, {1.57, 0.045, -0.055, 0.035, BoneId::Head},
    {1.58, 0.06, -0.065, 0.085, BoneId::Head},   {1.7, 0.078, -0.1, 0.092, BoneId::Head},
    {1.77, 0.072, -0.09, 0.08, BoneId::Head},    {1.8, 0.045, -0.05, 0.04, BoneId::Head},
};
constexpr Ring upper_arm_rings[] = {
    {1.485, 0.04, -0.04, 0.04, BoneId::LeftUpperArm},
    {1.13, 0.033, -0.033, 0.033, BoneId::LeftUpperArm},
};
constexpr Ring forearm_rings[] = {
    {1.17, 0.033, -0.033, 0.033, BoneId::LeftForearm},
    {0.9, 0.022, -0.024, 0.024, BoneId::LeftForearm},
    {0.84, 0.02, -0.036, 0.036, BoneId::LeftForearm},
    {0.76, 0.012, -0.022, 0.022, BoneId::LeftForearm},
};
constexpr Ring thigh_rings[] = {
    {0.95, 0.064, -0.058, 0.064, BoneId::LeftThigh},
    {0.85, 0.064, -0.058, 0.064, BoneId::LeftThigh},
    {0.75, 0.06, -0.054, 0.061, BoneId::LeftThigh},
    {0.65, 0.055, -0.049, 0.056, BoneId::LeftThigh},
    {0.55, 0.049, -0.044, 0.05, BoneId::LeftThigh},
    {0.47, 0.045, -0.04, 0.045, BoneId::LeftThigh},
};
constexpr Ring calf_rings[] = {
    {0.53, 0.043, -0.04, 0.043, BoneId::LeftCalf},
    {0.38, 0.046, -0.05, 0.04, BoneId::LeftCalf},
    {0.08, 0.03, -0.032, 0.032, BoneId::LeftCalf},
};
constexpr Ring foot_rings[] = {
    {0.09, 0.034, -0.05, 0.05, BoneId::LeftFoot},
    {0.03, 0.042, -0.075, 0.18, BoneId::LeftFoot},
    {0, 0.042, -0.075, 0.185, BoneId::LeftFoot},
};

void add_tube(Skin& skin, const Proportions& proportions, std::span<const Ring> rings, double x,
              int bones_along) {
  const auto first = std::uint32_t(skin.vertices.size());
  for (const Ring& ring : rings) {
    const Position middle = proportions.place(ring.bone, {x, ring.y, 0});
    const double thickness = proportions.thickness(ring.bone);
    for (const auto& [side, z] :
         {std::pair{-1, ring.back}, {-1, ring.front}, {1, ring.front}, {1, ring.back}}) {
      SkinVertex& vertex = skin.vertices.emplace_back();
      vertex.position = convert<Real>(middle + thickness * Position{side * ring.half_width, 0, z});
      vertex.bones[0] = std::uint8_t(int(ring.bone) + bones_along);
      vertex.bones[1] = std::uint8_t(int(ring.other) + bones_along);
      vertex.weights = {1, Real(ring.other == ring.bone ? 0 : 1)};
    }
  }
  const bool rising = rings[0].y < rings[1].y;
  const auto add_quad = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    if (!rising) std::swap(b, d);
    skin.triangles.push_back({a, b, c});
    skin.triangles.push_back({a, c, d});
  };
  const auto last = std::uint32_t(skin.vertices.size() - 4);
  for (std::uint32_t at = first; at < last; ++at) {
    const std::uint32_t next = at % 4 == 3 ? at - 3 : at + 1;
    add_quad(at, next, next + 4, at + 4);
  }
  add_quad(first + 3, first + 2, first + 1, first);
  add_quad(last, last + 1, last + 2, last + 3);
}

}  // namespace

SharedSkin make_box_man(const Proportions& proportions) {
  constexpr double shoulder_x = 0.23, hip_x = 0.095;
  auto skin = std::make_shared<Skin>();
  add_tube(*skin, proportions, trunk_rings, 0, 0);
  add_tube(*skin, proportions, head_rings, 0, 0);
  for (const int side : {0, 1}) {
    const double sign = outward(std::size_t(side));
    add_tube(*skin, proportions, upper_arm_rings, sign * shoulder_x, 2 * side);
    add_tube(*skin, proportions, forearm_rings, sign * shoulder_x, 2 * side);
    add_tube(*skin, proportions, thigh_rings, sign * hip_x, 2 * side);
    add_tube(*skin, proportions, calf_rings, sign * hip_x, 2 * side);
    add_tube(*skin, proportions, foot_rings, sign * hip_x, side);
  }
  return skin;
}

}  // namespace reprise
