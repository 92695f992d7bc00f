#include "figure/skeleton.hpp"

#include <numbers>

namespace reprise {
namespace {

/// That of the table below.
constexpr double table_height_m = 1.8;
constexpr double stocky_girth = 1.2;

constexpr double degrees(double angle) { return angle * std::numbers::pi / 180; }

constexpr Position upward{0, 1, 0}, downward{0, -1, 0}, leftward{1, 0, 0}, forward{0, 0, 1};
/// Forward, tipped down by 7.5 degrees: with a half-angle of 42.5, the toes go 50 down and 35 up.
constexpr Position ankle_cone{0, -0.13052619222005157, 0.9914448613738104};

// clang-format off
//  name              capsule from           to                     radius  parent
//   joint             pivot              axis      cone                swing      twist       friction
constexpr Bone pelvis_bone =
  {"pelvis",          {-0.055, 0.98, 0},     {0.055, 0.98, 0},      0.115,  BoneId::Pelvis, {}};
constexpr Bone abdomen_bone =
  {"abdomen",         {-0.04, 1.17, 0},      {0.04, 1.17, 0},       0.11,   BoneId::Pelvis,
   {"waist",          {0, 1.07, 0},       upward,   {0, 1, 0.2},        0.5, 0.3,  -0.25, 0.25, 4}};
constexpr Bone chest_bone =
  {"chest",           {-0.055, 1.38, 0},     {0.055, 1.38, 0},      0.125,  BoneId::Abdomen,
   {"spine",          {0, 1.27, 0},       upward,   {0, 1, 0.15},       0.4, 0.3,  -0.4, 0.4,   3}};
constexpr Bone head_bone =
  {"head",            {0, 1.65, 0},          {0, 1.70, 0},          0.10,   BoneId::Chest,
   {"neck",           {0, 1.53, 0},       upward,   upward,             0.8, 0.6,  -1.1, 1.1,   1}};
constexpr Bone upper_arm_bone =
  {"left_upper_arm",  {0.23, 1.42, 0},       {0.23, 1.19, 0},       0.045,  BoneId::Chest,
   {"left_shoulder",  {0.23, 1.45, 0},    downward, {0.7, -0.5, 0.5},   1.6, 1.6,  -1.2, 1.2,   0.8}};
constexpr Bone forearm_bone =
  {"left_forearm",    {0.23, 1.11, 0},       {0.23, 0.80, 0},       0.04,   BoneId::LeftUpperArm,
   {"left_elbow",     {0.23, 1.15, 0},    leftward, leftward,           0, 0,      -2.5, 0,     0.4}};
constexpr Bone thigh_bone =
  {"left_thigh",      {0.095, 0.86, 0},      {0.095, 0.56, 0},      0.072,  BoneId::Pelvis,
   {"left_hip",       {0.095, 0.93, 0},   downward, {0, -0.64, 0.77},   1.25, 0.7, -0.6, 0.6,   3}};
constexpr Bone calf_bone =
  {"left_calf",       {0.095, 0.45, 0},      {0.095, 0.13, 0},      0.052,  BoneId::LeftThigh,
   {"left_knee",      {0.095, 0.50, 0},   leftward, leftward,           0, 0,      0, 2.5,      1.5}};
constexpr Bone foot_bone =
  {"left_foot",       {0.095, 0.045, -0.03}, {0.095, 0.045, 0.14},  0.045,  BoneId::LeftCalf,
   {"left_ankle",     {0.095, 0.085, 0},  forward,  ankle_cone,         degrees(42.5), degrees(15),
                                                                        degrees(-15), degrees(15), 0.2}};
// clang-format on

/// A hinge's axis stays, so that both knees bend by positive angles.
constexpr Bone on_the_right(Bone bone, std::string_view name, std::string_view joint,
                            BoneId parent) {
  bone.name = name;
  bone.joint.name = joint;
  bone.parent = parent;
  for (Position* point : {&bone.from, &bone.to, &bone.joint.pivot}) point->x = -point->x;
  if (bone.joint.swing_x > 0) bone.joint.cone.x = -bone.joint.cone.x;
  return bone;
}

constexpr std::array<Bone, bone_count> average_bones = {
    pelvis_bone,
    abdomen_bone,
    chest_bone,
    head_bone,
    upper_arm_bone,
    forearm_bone,
    on_the_right(upper_arm_bone, "right_upper_arm", "right_shoulder", BoneId::Chest),
    on_the_right(forearm_bone, "right_forearm", "right_elbow", BoneId::RightUpperArm),
    thigh_bone,
    calf_bone,
    on_the_right(thigh_bone, "right_thigh", "right_hip", BoneId::Pelvis),
    on_the_right(calf_bone, "right_calf", "right_knee", BoneId::RightThigh),
    foot_bone,
    on_the_right(foot_bone, "right_foot", "right_ankle", BoneId::RightCalf),
};

constexpr double hip_y = thigh_bone.joint.pivot.y, ankle_y = foot_bone.joint.pivot.y;
constexpr double shoulder_y = upper_arm_bone.joint.pivot.y;

double girth_of(protocol::Physique physique) {
  return physique == protocol::Physique::Stocky ? stocky_girth : 1;
}

}  // namespace

double Proportions::scale() const {
  return height / (table_height_m + (legs - 1) * (hip_y - ankle_y));
}

Position Proportions::place(BoneId bone, Position point) const {
  const bool arm = bone >= BoneId::LeftUpperArm && bone <= BoneId::RightForearm;
  const double up_the_leg = bone < BoneId::LeftThigh ? hip_y : clamp(point.y, ankle_y, hip_y);
  const double y = point.y + (legs - 1) * (up_the_leg - ankle_y) +
                   (arm ? (arms - 1) * (point.y - shoulder_y) : 0);
  return scale() * Position{girth_of(physique) * point.x, y, point.z};
}

double Proportions::thickness(BoneId bone) const {
  // The head and the feet set the height, so they do not thicken.
  return bone == BoneId::Head || bone >= BoneId::LeftFoot ? scale() : scale() * girth_of(physique);
}

Skeleton make_skeleton(const Proportions& proportions) {
  Skeleton skeleton{average_bones, proportions.physique != protocol::Physique::Dummy};
  const double scale = proportions.scale();
  for (std::size_t i = 0; i < bone_count; ++i) {
    Bone& bone = skeleton.bones[i];
    const auto id = BoneId(i);
    if (!skeleton.has_feet && (id == BoneId::LeftCalf || id == BoneId::RightCalf)) {
      bone.to.y = bone.radius;
    }
    for (Position* point : {&bone.from, &bone.to, &bone.joint.pivot})
      *point = proportions.place(id, *point);
    const double thickness = proportions.thickness(id);
    bone.radius *= thickness;
    // In proportion to the moment of the bone's weight.
    bone.joint.friction *= thickness * thickness * scale * scale;
  }
  return skeleton;
}

}  // namespace reprise
