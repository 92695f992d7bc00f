// Written by scripts/generate from the schemas. Do not edit.
// clang-format off
#pragma once

#include "reprise/types.h"
#include "world/typed/struct_layout.hpp"

namespace reprise::layouts {

static_assert(sizeof(reprise_vec3) == 24);

inline constexpr reprise_hull_t hull_defaults = REPRISE_HULL_INIT;
inline constexpr FieldLayout hull_fields[] = {
    {"points", FieldForm::ValueList, 0, offsetof(reprise_hull_t, points), offsetof(reprise_hull_t, points_count), 24, 8},
};
inline constexpr StructLayout hull_layout{
    &hull_defaults, hull_defaults.struct_size, sizeof(reprise_hull_t), hull_fields};

static_assert(sizeof(reprise_triangle_t) == 12);

inline constexpr reprise_mesh_t mesh_defaults = REPRISE_MESH_INIT;
inline constexpr FieldLayout mesh_fields[] = {
    {"vertices", FieldForm::ValueList, 0, offsetof(reprise_mesh_t, vertices), offsetof(reprise_mesh_t, vertices_count), 24, 8},
    {"triangles", FieldForm::ValueList, 1, offsetof(reprise_mesh_t, triangles), offsetof(reprise_mesh_t, triangles_count), 12, 4},
    {"file", FieldForm::Text, 2, offsetof(reprise_mesh_t, file), 0},
    {"materials", FieldForm::ValueList, 3, offsetof(reprise_mesh_t, materials), offsetof(reprise_mesh_t, materials_count), 1, 1},
    {"scale", FieldForm::Value, 4, offsetof(reprise_mesh_t, scale), 0, 8, 8, true},
    {"up", FieldForm::Value, 5, offsetof(reprise_mesh_t, up), 0, 1, 1, true},
};
inline constexpr StructLayout mesh_layout{
    &mesh_defaults, mesh_defaults.struct_size, sizeof(reprise_mesh_t), mesh_fields};

inline constexpr reprise_height_field_t height_field_defaults = REPRISE_HEIGHT_FIELD_INIT;
inline constexpr FieldLayout height_field_fields[] = {
    {"columns", FieldForm::Value, 0, offsetof(reprise_height_field_t, columns), 0, 4, 4, true},
    {"rows", FieldForm::Value, 1, offsetof(reprise_height_field_t, rows), 0, 4, 4, true},
    {"cell_size_x", FieldForm::Value, 2, offsetof(reprise_height_field_t, cell_size_x), 0, 8, 8, true},
    {"cell_size_z", FieldForm::Value, 3, offsetof(reprise_height_field_t, cell_size_z), 0, 8, 8, true},
    {"heights", FieldForm::ValueList, 4, offsetof(reprise_height_field_t, heights), offsetof(reprise_height_field_t, heights_count), 4, 4},
    {"holes", FieldForm::ValueList, 5, offsetof(reprise_height_field_t, holes), offsetof(reprise_height_field_t, holes_count), 4, 4},
    {"materials", FieldForm::ValueList, 6, offsetof(reprise_height_field_t, materials), offsetof(reprise_height_field_t, materials_count), 1, 1},
};
inline constexpr StructLayout height_field_layout{
    &height_field_defaults, height_field_defaults.struct_size, sizeof(reprise_height_field_t), height_field_fields};

inline constexpr reprise_cylinder_t cylinder_defaults = REPRISE_CYLINDER_INIT;
inline constexpr FieldLayout cylinder_fields[] = {
    {"radius", FieldForm::Value, 0, offsetof(reprise_cylinder_t, radius), 0, 8, 8, true},
    {"half_height", FieldForm::Value, 1, offsetof(reprise_cylinder_t, half_height), 0, 8, 8, true},
    {"sides", FieldForm::Value, 2, offsetof(reprise_cylinder_t, sides), 0, 4, 4, true},
};
inline constexpr StructLayout cylinder_layout{
    &cylinder_defaults, cylinder_defaults.struct_size, sizeof(reprise_cylinder_t), cylinder_fields};

inline constexpr reprise_cone_t cone_defaults = REPRISE_CONE_INIT;
inline constexpr FieldLayout cone_fields[] = {
    {"radius", FieldForm::Value, 0, offsetof(reprise_cone_t, radius), 0, 8, 8, true},
    {"half_height", FieldForm::Value, 1, offsetof(reprise_cone_t, half_height), 0, 8, 8, true},
    {"sides", FieldForm::Value, 2, offsetof(reprise_cone_t, sides), 0, 4, 4, true},
};
inline constexpr StructLayout cone_layout{
    &cone_defaults, cone_defaults.struct_size, sizeof(reprise_cone_t), cone_fields};

inline constexpr reprise_sphere_t sphere_defaults = REPRISE_SPHERE_INIT;
inline constexpr FieldLayout sphere_fields[] = {
    {"radius", FieldForm::Value, 0, offsetof(reprise_sphere_t, radius), 0, 8, 8, true},
};
inline constexpr StructLayout sphere_layout{
    &sphere_defaults, sphere_defaults.struct_size, sizeof(reprise_sphere_t), sphere_fields};

inline constexpr reprise_box_t box_defaults = REPRISE_BOX_INIT;
inline constexpr FieldLayout box_fields[] = {
    {"half_extents", FieldForm::Value, 0, offsetof(reprise_box_t, half_extents), 0, 24, 8},
};
inline constexpr StructLayout box_layout{
    &box_defaults, box_defaults.struct_size, sizeof(reprise_box_t), box_fields};

inline constexpr reprise_capsule_t capsule_defaults = REPRISE_CAPSULE_INIT;
inline constexpr FieldLayout capsule_fields[] = {
    {"radius", FieldForm::Value, 0, offsetof(reprise_capsule_t, radius), 0, 8, 8, true},
    {"half_height", FieldForm::OptionalValue, 1, offsetof(reprise_capsule_t, half_height), 0, 8, 8},
};
inline constexpr StructLayout capsule_layout{
    &capsule_defaults, capsule_defaults.struct_size, sizeof(reprise_capsule_t), capsule_fields};

inline constexpr reprise_round_cylinder_t round_cylinder_defaults = REPRISE_ROUND_CYLINDER_INIT;
inline constexpr FieldLayout round_cylinder_fields[] = {
    {"radius", FieldForm::Value, 0, offsetof(reprise_round_cylinder_t, radius), 0, 8, 8, true},
    {"half_height", FieldForm::Value, 1, offsetof(reprise_round_cylinder_t, half_height), 0, 8, 8, true},
};
inline constexpr StructLayout round_cylinder_layout{
    &round_cylinder_defaults, round_cylinder_defaults.struct_size, sizeof(reprise_round_cylinder_t), round_cylinder_fields};

inline constexpr UnionChoice child_kind_choices[] = {
    {"sphere", &sphere_layout},
    {"box", &box_layout},
    {"capsule", &capsule_layout},
    {"hull", &hull_layout},
    {"cylinder", &round_cylinder_layout},
};

static_assert(sizeof(reprise_quat) == 32);

inline constexpr reprise_child_t child_defaults = REPRISE_CHILD_INIT;
inline constexpr FieldLayout child_fields[] = {
    {"kind", FieldForm::Union, 1, offsetof(reprise_child_t, kind), offsetof(reprise_child_t, kind_as), 0, 0, false, nullptr, child_kind_choices},
    {"position", FieldForm::Value, 2, offsetof(reprise_child_t, position), 0, 24, 8},
    {"rotation", FieldForm::Value, 3, offsetof(reprise_child_t, rotation), 0, 32, 8},
    {"material", FieldForm::Value, 4, offsetof(reprise_child_t, material), 0, 1, 1, true},
};
inline constexpr StructLayout child_layout{
    &child_defaults, child_defaults.struct_size, sizeof(reprise_child_t), child_fields};

inline constexpr reprise_compound_t compound_defaults = REPRISE_COMPOUND_INIT;
inline constexpr FieldLayout compound_fields[] = {
    {"children", FieldForm::TableList, 0, offsetof(reprise_compound_t, children), offsetof(reprise_compound_t, children_count), 0, 0, false, &child_layout},
};
inline constexpr StructLayout compound_layout{
    &compound_defaults, compound_defaults.struct_size, sizeof(reprise_compound_t), compound_fields};

inline constexpr UnionChoice geometry_kind_choices[] = {
    {"hull", &hull_layout},
    {"mesh", &mesh_layout},
    {"height_field", &height_field_layout},
    {"cylinder", &cylinder_layout},
    {"cone", &cone_layout},
    {"compound", &compound_layout},
};

inline constexpr reprise_geometry_def_t geometry_def_defaults = REPRISE_GEOMETRY_DEF_INIT;
inline constexpr FieldLayout geometry_def_fields[] = {
    {"id", FieldForm::Value, 0, offsetof(reprise_geometry_def_t, id), 0, 8, 8, true},
    {"name", FieldForm::Text, 1, offsetof(reprise_geometry_def_t, name), 0},
    {"kind", FieldForm::Union, 3, offsetof(reprise_geometry_def_t, kind), offsetof(reprise_geometry_def_t, kind_as), 0, 0, false, nullptr, geometry_kind_choices},
};
inline constexpr StructLayout geometry_def_layout{
    &geometry_def_defaults, geometry_def_defaults.struct_size, sizeof(reprise_geometry_def_t), geometry_def_fields};

inline constexpr reprise_destroy_geometry_t destroy_geometry_defaults = REPRISE_DESTROY_GEOMETRY_INIT;
inline constexpr FieldLayout destroy_geometry_fields[] = {
    {"geometry", FieldForm::Value, 0, offsetof(reprise_destroy_geometry_t, geometry), 0, 8, 8, true},
};
inline constexpr StructLayout destroy_geometry_layout{
    &destroy_geometry_defaults, destroy_geometry_defaults.struct_size, sizeof(reprise_destroy_geometry_t), destroy_geometry_fields};

inline constexpr reprise_locks_t locks_defaults = REPRISE_LOCKS_INIT;
inline constexpr FieldLayout locks_fields[] = {
    {"x", FieldForm::Value, 0, offsetof(reprise_locks_t, x), 0, 1, 1, true},
    {"y", FieldForm::Value, 1, offsetof(reprise_locks_t, y), 0, 1, 1, true},
    {"z", FieldForm::Value, 2, offsetof(reprise_locks_t, z), 0, 1, 1, true},
    {"about_x", FieldForm::Value, 3, offsetof(reprise_locks_t, about_x), 0, 1, 1, true},
    {"about_y", FieldForm::Value, 4, offsetof(reprise_locks_t, about_y), 0, 1, 1, true},
    {"about_z", FieldForm::Value, 5, offsetof(reprise_locks_t, about_z), 0, 1, 1, true},
};
inline constexpr StructLayout locks_layout{
    &locks_defaults, locks_defaults.struct_size, sizeof(reprise_locks_t), locks_fields};

inline constexpr UnionChoice shape_kind_choices[] = {
    {"sphere", &sphere_layout},
    {"box", &box_layout},
    {"capsule", &capsule_layout},
    {"cylinder", &round_cylinder_layout},
};

inline constexpr reprise_material_t material_defaults = REPRISE_MATERIAL_INIT;
inline constexpr FieldLayout material_fields[] = {
    {"friction", FieldForm::Value, 0, offsetof(reprise_material_t, friction), 0, 8, 8, true},
    {"restitution", FieldForm::Value, 1, offsetof(reprise_material_t, restitution), 0, 8, 8, true},
    {"rolling_resistance", FieldForm::Value, 2, offsetof(reprise_material_t, rolling_resistance), 0, 8, 8, true},
    {"conveyor_velocity", FieldForm::Value, 3, offsetof(reprise_material_t, conveyor_velocity), 0, 24, 8},
    {"friction_combine", FieldForm::Value, 4, offsetof(reprise_material_t, friction_combine), 0, 1, 1, true},
    {"restitution_combine", FieldForm::Value, 5, offsetof(reprise_material_t, restitution_combine), 0, 1, 1, true},
};
inline constexpr StructLayout material_layout{
    &material_defaults, material_defaults.struct_size, sizeof(reprise_material_t), material_fields};

inline constexpr reprise_shape_def_t shape_def_defaults = REPRISE_SHAPE_DEF_INIT;
inline constexpr FieldLayout shape_def_fields[] = {
    {"id", FieldForm::OptionalValue, 0, offsetof(reprise_shape_def_t, id), 0, 8, 8},
    {"name", FieldForm::Text, 1, offsetof(reprise_shape_def_t, name), 0},
    {"kind", FieldForm::Union, 3, offsetof(reprise_shape_def_t, kind), offsetof(reprise_shape_def_t, kind_as), 0, 0, false, nullptr, shape_kind_choices},
    {"geometry", FieldForm::OptionalValue, 4, offsetof(reprise_shape_def_t, geometry), 0, 8, 8},
    {"position", FieldForm::Value, 5, offsetof(reprise_shape_def_t, position), 0, 24, 8},
    {"rotation", FieldForm::Value, 6, offsetof(reprise_shape_def_t, rotation), 0, 32, 8},
    {"density", FieldForm::Value, 7, offsetof(reprise_shape_def_t, density), 0, 8, 8, true},
    {"friction", FieldForm::Value, 8, offsetof(reprise_shape_def_t, friction), 0, 8, 8, true},
    {"restitution", FieldForm::Value, 9, offsetof(reprise_shape_def_t, restitution), 0, 8, 8, true},
    {"rolling_resistance", FieldForm::Value, 10, offsetof(reprise_shape_def_t, rolling_resistance), 0, 8, 8, true},
    {"conveyor_velocity", FieldForm::Value, 11, offsetof(reprise_shape_def_t, conveyor_velocity), 0, 24, 8},
    {"friction_combine", FieldForm::Value, 12, offsetof(reprise_shape_def_t, friction_combine), 0, 1, 1, true},
    {"restitution_combine", FieldForm::Value, 13, offsetof(reprise_shape_def_t, restitution_combine), 0, 1, 1, true},
    {"materials", FieldForm::TableList, 14, offsetof(reprise_shape_def_t, materials), offsetof(reprise_shape_def_t, materials_count), 0, 0, false, &material_layout},
    {"scale", FieldForm::OptionalValue, 15, offsetof(reprise_shape_def_t, scale), 0, 24, 8},
    {"hit_events", FieldForm::Value, 16, offsetof(reprise_shape_def_t, hit_events), 0, 1, 1, true},
    {"category", FieldForm::Value, 17, offsetof(reprise_shape_def_t, category), 0, 8, 8, true},
    {"mask", FieldForm::Value, 18, offsetof(reprise_shape_def_t, mask), 0, 8, 8, true},
    {"sensor", FieldForm::Value, 19, offsetof(reprise_shape_def_t, sensor), 0, 1, 1, true},
    {"one_way", FieldForm::OptionalValue, 20, offsetof(reprise_shape_def_t, one_way), 0, 24, 8},
};
inline constexpr StructLayout shape_def_layout{
    &shape_def_defaults, shape_def_defaults.struct_size, sizeof(reprise_shape_def_t), shape_def_fields};

inline constexpr reprise_body_def_t body_def_defaults = REPRISE_BODY_DEF_INIT;
inline constexpr FieldLayout body_def_fields[] = {
    {"id", FieldForm::Value, 0, offsetof(reprise_body_def_t, id), 0, 8, 8, true},
    {"name", FieldForm::Text, 1, offsetof(reprise_body_def_t, name), 0},
    {"type", FieldForm::Value, 2, offsetof(reprise_body_def_t, type), 0, 1, 1, true},
    {"position", FieldForm::Value, 3, offsetof(reprise_body_def_t, position), 0, 24, 8},
    {"rotation", FieldForm::Value, 4, offsetof(reprise_body_def_t, rotation), 0, 32, 8},
    {"linear_velocity", FieldForm::Value, 5, offsetof(reprise_body_def_t, linear_velocity), 0, 24, 8},
    {"angular_velocity", FieldForm::Value, 6, offsetof(reprise_body_def_t, angular_velocity), 0, 24, 8},
    {"linear_damping", FieldForm::Value, 7, offsetof(reprise_body_def_t, linear_damping), 0, 8, 8, true},
    {"angular_damping", FieldForm::Value, 8, offsetof(reprise_body_def_t, angular_damping), 0, 8, 8, true},
    {"gravity_factor", FieldForm::Value, 9, offsetof(reprise_body_def_t, gravity_factor), 0, 8, 8, true},
    {"bullet", FieldForm::Value, 10, offsetof(reprise_body_def_t, bullet), 0, 1, 1, true},
    {"lock_rotation", FieldForm::Value, 11, offsetof(reprise_body_def_t, lock_rotation), 0, 1, 1, true},
    {"locks", FieldForm::Table, 12, offsetof(reprise_body_def_t, locks), 0, 0, 0, false, &locks_layout},
    {"allow_sleep", FieldForm::Value, 13, offsetof(reprise_body_def_t, allow_sleep), 0, 1, 1, true},
    {"enabled", FieldForm::Value, 14, offsetof(reprise_body_def_t, enabled), 0, 1, 1, true},
    {"user_value", FieldForm::Value, 15, offsetof(reprise_body_def_t, user_value), 0, 8, 8, true},
    {"mass", FieldForm::OptionalValue, 16, offsetof(reprise_body_def_t, mass), 0, 8, 8},
    {"centre_of_mass", FieldForm::OptionalValue, 17, offsetof(reprise_body_def_t, centre_of_mass), 0, 24, 8},
    {"inertia", FieldForm::OptionalValue, 18, offsetof(reprise_body_def_t, inertia), 0, 24, 8},
    {"inertia_rotation", FieldForm::OptionalValue, 19, offsetof(reprise_body_def_t, inertia_rotation), 0, 32, 8},
    {"gyroscopic", FieldForm::Value, 20, offsetof(reprise_body_def_t, gyroscopic), 0, 1, 1, true},
    {"shapes", FieldForm::TableList, 21, offsetof(reprise_body_def_t, shapes), offsetof(reprise_body_def_t, shapes_count), 0, 0, false, &shape_def_layout},
    {"min_substeps", FieldForm::Value, 22, offsetof(reprise_body_def_t, min_substeps), 0, 4, 4, true},
    {"pose_history_ticks", FieldForm::Value, 23, offsetof(reprise_body_def_t, pose_history_ticks), 0, 4, 4, true},
};
inline constexpr StructLayout body_def_layout{
    &body_def_defaults, body_def_defaults.struct_size, sizeof(reprise_body_def_t), body_def_fields};

inline constexpr reprise_destroy_body_t destroy_body_defaults = REPRISE_DESTROY_BODY_INIT;
inline constexpr FieldLayout destroy_body_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_destroy_body_t, body), 0, 8, 8, true},
};
inline constexpr StructLayout destroy_body_layout{
    &destroy_body_defaults, destroy_body_defaults.struct_size, sizeof(reprise_destroy_body_t), destroy_body_fields};

inline constexpr reprise_frame_t frame_defaults = REPRISE_FRAME_INIT;
inline constexpr FieldLayout frame_fields[] = {
    {"position", FieldForm::OptionalValue, 0, offsetof(reprise_frame_t, position), 0, 24, 8},
    {"rotation", FieldForm::OptionalValue, 1, offsetof(reprise_frame_t, rotation), 0, 32, 8},
};
inline constexpr StructLayout frame_layout{
    &frame_defaults, frame_defaults.struct_size, sizeof(reprise_frame_t), frame_fields};

static_assert(sizeof(reprise_swing_t) == 16);

static_assert(sizeof(reprise_range_t) == 16);

inline constexpr reprise_rotation_spring_t rotation_spring_defaults = REPRISE_ROTATION_SPRING_INIT;
inline constexpr FieldLayout rotation_spring_fields[] = {
    {"frequency", FieldForm::OptionalValue, 0, offsetof(reprise_rotation_spring_t, frequency), 0, 8, 8},
    {"damping_ratio", FieldForm::OptionalValue, 1, offsetof(reprise_rotation_spring_t, damping_ratio), 0, 8, 8},
    {"target", FieldForm::OptionalValue, 2, offsetof(reprise_rotation_spring_t, target), 0, 32, 8},
    {"max_torque", FieldForm::OptionalValue, 3, offsetof(reprise_rotation_spring_t, max_torque), 0, 8, 8},
};
inline constexpr StructLayout rotation_spring_layout{
    &rotation_spring_defaults, rotation_spring_defaults.struct_size, sizeof(reprise_rotation_spring_t), rotation_spring_fields};

inline constexpr reprise_rotation_motor_t rotation_motor_defaults = REPRISE_ROTATION_MOTOR_INIT;
inline constexpr FieldLayout rotation_motor_fields[] = {
    {"velocity", FieldForm::OptionalValue, 0, offsetof(reprise_rotation_motor_t, velocity), 0, 24, 8},
    {"max_torque", FieldForm::OptionalValue, 1, offsetof(reprise_rotation_motor_t, max_torque), 0, 8, 8},
};
inline constexpr StructLayout rotation_motor_layout{
    &rotation_motor_defaults, rotation_motor_defaults.struct_size, sizeof(reprise_rotation_motor_t), rotation_motor_fields};

inline constexpr reprise_spherical_t spherical_defaults = REPRISE_SPHERICAL_INIT;
inline constexpr FieldLayout spherical_fields[] = {
    {"swing", FieldForm::OptionalValue, 0, offsetof(reprise_spherical_t, swing), 0, 16, 8},
    {"twist", FieldForm::OptionalValue, 1, offsetof(reprise_spherical_t, twist), 0, 16, 8},
    {"spring", FieldForm::Table, 2, offsetof(reprise_spherical_t, spring), 0, 0, 0, false, &rotation_spring_layout},
    {"motor", FieldForm::Table, 3, offsetof(reprise_spherical_t, motor), 0, 0, 0, false, &rotation_motor_layout},
    {"friction", FieldForm::OptionalValue, 4, offsetof(reprise_spherical_t, friction), 0, 8, 8},
    {"damping", FieldForm::OptionalValue, 5, offsetof(reprise_spherical_t, damping), 0, 8, 8},
    {"torque", FieldForm::OptionalValue, 6, offsetof(reprise_spherical_t, torque), 0, 24, 8},
};
inline constexpr StructLayout spherical_layout{
    &spherical_defaults, spherical_defaults.struct_size, sizeof(reprise_spherical_t), spherical_fields};

inline constexpr reprise_angular_spring_t angular_spring_defaults = REPRISE_ANGULAR_SPRING_INIT;
inline constexpr FieldLayout angular_spring_fields[] = {
    {"frequency", FieldForm::OptionalValue, 0, offsetof(reprise_angular_spring_t, frequency), 0, 8, 8},
    {"damping_ratio", FieldForm::OptionalValue, 1, offsetof(reprise_angular_spring_t, damping_ratio), 0, 8, 8},
    {"target", FieldForm::OptionalValue, 2, offsetof(reprise_angular_spring_t, target), 0, 8, 8},
    {"max_torque", FieldForm::OptionalValue, 3, offsetof(reprise_angular_spring_t, max_torque), 0, 8, 8},
};
inline constexpr StructLayout angular_spring_layout{
    &angular_spring_defaults, angular_spring_defaults.struct_size, sizeof(reprise_angular_spring_t), angular_spring_fields};

inline constexpr reprise_angular_motor_t angular_motor_defaults = REPRISE_ANGULAR_MOTOR_INIT;
inline constexpr FieldLayout angular_motor_fields[] = {
    {"speed", FieldForm::OptionalValue, 0, offsetof(reprise_angular_motor_t, speed), 0, 8, 8},
    {"max_torque", FieldForm::OptionalValue, 1, offsetof(reprise_angular_motor_t, max_torque), 0, 8, 8},
};
inline constexpr StructLayout angular_motor_layout{
    &angular_motor_defaults, angular_motor_defaults.struct_size, sizeof(reprise_angular_motor_t), angular_motor_fields};

inline constexpr reprise_revolute_t revolute_defaults = REPRISE_REVOLUTE_INIT;
inline constexpr FieldLayout revolute_fields[] = {
    {"limits", FieldForm::OptionalValue, 0, offsetof(reprise_revolute_t, limits), 0, 16, 8},
    {"spring", FieldForm::Table, 1, offsetof(reprise_revolute_t, spring), 0, 0, 0, false, &angular_spring_layout},
    {"motor", FieldForm::Table, 2, offsetof(reprise_revolute_t, motor), 0, 0, 0, false, &angular_motor_layout},
    {"friction", FieldForm::OptionalValue, 3, offsetof(reprise_revolute_t, friction), 0, 8, 8},
    {"damping", FieldForm::OptionalValue, 4, offsetof(reprise_revolute_t, damping), 0, 8, 8},
    {"torque", FieldForm::OptionalValue, 5, offsetof(reprise_revolute_t, torque), 0, 8, 8},
};
inline constexpr StructLayout revolute_layout{
    &revolute_defaults, revolute_defaults.struct_size, sizeof(reprise_revolute_t), revolute_fields};

inline constexpr reprise_position_spring_t position_spring_defaults = REPRISE_POSITION_SPRING_INIT;
inline constexpr FieldLayout position_spring_fields[] = {
    {"frequency", FieldForm::OptionalValue, 0, offsetof(reprise_position_spring_t, frequency), 0, 8, 8},
    {"damping_ratio", FieldForm::OptionalValue, 1, offsetof(reprise_position_spring_t, damping_ratio), 0, 8, 8},
    {"target", FieldForm::OptionalValue, 2, offsetof(reprise_position_spring_t, target), 0, 24, 8},
    {"max_force", FieldForm::OptionalValue, 3, offsetof(reprise_position_spring_t, max_force), 0, 8, 8},
};
inline constexpr StructLayout position_spring_layout{
    &position_spring_defaults, position_spring_defaults.struct_size, sizeof(reprise_position_spring_t), position_spring_fields};

inline constexpr reprise_weld_t weld_defaults = REPRISE_WELD_INIT;
inline constexpr FieldLayout weld_fields[] = {
    {"linear_spring", FieldForm::Table, 0, offsetof(reprise_weld_t, linear_spring), 0, 0, 0, false, &position_spring_layout},
    {"angular_spring", FieldForm::Table, 1, offsetof(reprise_weld_t, angular_spring), 0, 0, 0, false, &rotation_spring_layout},
};
inline constexpr StructLayout weld_layout{
    &weld_defaults, weld_defaults.struct_size, sizeof(reprise_weld_t), weld_fields};

inline constexpr reprise_linear_spring_t linear_spring_defaults = REPRISE_LINEAR_SPRING_INIT;
inline constexpr FieldLayout linear_spring_fields[] = {
    {"frequency", FieldForm::OptionalValue, 0, offsetof(reprise_linear_spring_t, frequency), 0, 8, 8},
    {"damping_ratio", FieldForm::OptionalValue, 1, offsetof(reprise_linear_spring_t, damping_ratio), 0, 8, 8},
    {"target", FieldForm::OptionalValue, 2, offsetof(reprise_linear_spring_t, target), 0, 8, 8},
    {"max_force", FieldForm::OptionalValue, 3, offsetof(reprise_linear_spring_t, max_force), 0, 8, 8},
};
inline constexpr StructLayout linear_spring_layout{
    &linear_spring_defaults, linear_spring_defaults.struct_size, sizeof(reprise_linear_spring_t), linear_spring_fields};

inline constexpr reprise_linear_motor_t linear_motor_defaults = REPRISE_LINEAR_MOTOR_INIT;
inline constexpr FieldLayout linear_motor_fields[] = {
    {"speed", FieldForm::OptionalValue, 0, offsetof(reprise_linear_motor_t, speed), 0, 8, 8},
    {"max_force", FieldForm::OptionalValue, 1, offsetof(reprise_linear_motor_t, max_force), 0, 8, 8},
};
inline constexpr StructLayout linear_motor_layout{
    &linear_motor_defaults, linear_motor_defaults.struct_size, sizeof(reprise_linear_motor_t), linear_motor_fields};

inline constexpr reprise_distance_t distance_defaults = REPRISE_DISTANCE_INIT;
inline constexpr FieldLayout distance_fields[] = {
    {"length", FieldForm::OptionalValue, 0, offsetof(reprise_distance_t, length), 0, 8, 8},
    {"limits", FieldForm::OptionalValue, 1, offsetof(reprise_distance_t, limits), 0, 16, 8},
    {"spring", FieldForm::Table, 2, offsetof(reprise_distance_t, spring), 0, 0, 0, false, &linear_spring_layout},
    {"motor", FieldForm::Table, 3, offsetof(reprise_distance_t, motor), 0, 0, 0, false, &linear_motor_layout},
    {"friction", FieldForm::OptionalValue, 4, offsetof(reprise_distance_t, friction), 0, 8, 8},
    {"damping", FieldForm::OptionalValue, 5, offsetof(reprise_distance_t, damping), 0, 8, 8},
    {"force", FieldForm::OptionalValue, 6, offsetof(reprise_distance_t, force), 0, 8, 8},
};
inline constexpr StructLayout distance_layout{
    &distance_defaults, distance_defaults.struct_size, sizeof(reprise_distance_t), distance_fields};

inline constexpr reprise_prismatic_t prismatic_defaults = REPRISE_PRISMATIC_INIT;
inline constexpr FieldLayout prismatic_fields[] = {
    {"limits", FieldForm::OptionalValue, 0, offsetof(reprise_prismatic_t, limits), 0, 16, 8},
    {"spring", FieldForm::Table, 1, offsetof(reprise_prismatic_t, spring), 0, 0, 0, false, &linear_spring_layout},
    {"motor", FieldForm::Table, 2, offsetof(reprise_prismatic_t, motor), 0, 0, 0, false, &linear_motor_layout},
    {"friction", FieldForm::OptionalValue, 3, offsetof(reprise_prismatic_t, friction), 0, 8, 8},
    {"damping", FieldForm::OptionalValue, 4, offsetof(reprise_prismatic_t, damping), 0, 8, 8},
    {"force", FieldForm::OptionalValue, 5, offsetof(reprise_prismatic_t, force), 0, 8, 8},
};
inline constexpr StructLayout prismatic_layout{
    &prismatic_defaults, prismatic_defaults.struct_size, sizeof(reprise_prismatic_t), prismatic_fields};

inline constexpr reprise_wheel_t wheel_defaults = REPRISE_WHEEL_INIT;
inline constexpr FieldLayout wheel_fields[] = {
    {"suspension", FieldForm::Table, 0, offsetof(reprise_wheel_t, suspension), 0, 0, 0, false, &prismatic_layout},
    {"steering", FieldForm::Table, 1, offsetof(reprise_wheel_t, steering), 0, 0, 0, false, &revolute_layout},
    {"spin", FieldForm::Table, 2, offsetof(reprise_wheel_t, spin), 0, 0, 0, false, &revolute_layout},
};
inline constexpr StructLayout wheel_layout{
    &wheel_defaults, wheel_defaults.struct_size, sizeof(reprise_wheel_t), wheel_fields};

inline constexpr reprise_position_motor_t position_motor_defaults = REPRISE_POSITION_MOTOR_INIT;
inline constexpr FieldLayout position_motor_fields[] = {
    {"velocity", FieldForm::OptionalValue, 0, offsetof(reprise_position_motor_t, velocity), 0, 24, 8},
    {"max_force", FieldForm::OptionalValue, 1, offsetof(reprise_position_motor_t, max_force), 0, 8, 8},
};
inline constexpr StructLayout position_motor_layout{
    &position_motor_defaults, position_motor_defaults.struct_size, sizeof(reprise_position_motor_t), position_motor_fields};

inline constexpr reprise_motor_joint_t motor_joint_defaults = REPRISE_MOTOR_JOINT_INIT;
inline constexpr FieldLayout motor_joint_fields[] = {
    {"linear_spring", FieldForm::Table, 0, offsetof(reprise_motor_joint_t, linear_spring), 0, 0, 0, false, &position_spring_layout},
    {"angular_spring", FieldForm::Table, 1, offsetof(reprise_motor_joint_t, angular_spring), 0, 0, 0, false, &rotation_spring_layout},
    {"linear_motor", FieldForm::Table, 2, offsetof(reprise_motor_joint_t, linear_motor), 0, 0, 0, false, &position_motor_layout},
    {"angular_motor", FieldForm::Table, 3, offsetof(reprise_motor_joint_t, angular_motor), 0, 0, 0, false, &rotation_motor_layout},
    {"linear_friction", FieldForm::OptionalValue, 4, offsetof(reprise_motor_joint_t, linear_friction), 0, 8, 8},
    {"angular_friction", FieldForm::OptionalValue, 5, offsetof(reprise_motor_joint_t, angular_friction), 0, 8, 8},
};
inline constexpr StructLayout motor_joint_layout{
    &motor_joint_defaults, motor_joint_defaults.struct_size, sizeof(reprise_motor_joint_t), motor_joint_fields};

inline constexpr reprise_parallel_t parallel_defaults = REPRISE_PARALLEL_INIT;
inline constexpr FieldLayout parallel_fields[] = {
    {"spring", FieldForm::Table, 0, offsetof(reprise_parallel_t, spring), 0, 0, 0, false, &rotation_spring_layout},
};
inline constexpr StructLayout parallel_layout{
    &parallel_defaults, parallel_defaults.struct_size, sizeof(reprise_parallel_t), parallel_fields};

inline constexpr reprise_filter_joint_t filter_joint_defaults = REPRISE_FILTER_JOINT_INIT;
inline constexpr StructLayout filter_joint_layout{
    &filter_joint_defaults, filter_joint_defaults.struct_size, sizeof(reprise_filter_joint_t), {}};

inline constexpr reprise_six_axis_t six_axis_defaults = REPRISE_SIX_AXIS_INIT;
inline constexpr FieldLayout six_axis_fields[] = {
    {"x", FieldForm::Table, 0, offsetof(reprise_six_axis_t, x), 0, 0, 0, false, &prismatic_layout},
    {"y", FieldForm::Table, 1, offsetof(reprise_six_axis_t, y), 0, 0, 0, false, &prismatic_layout},
    {"z", FieldForm::Table, 2, offsetof(reprise_six_axis_t, z), 0, 0, 0, false, &prismatic_layout},
    {"about_x", FieldForm::Table, 3, offsetof(reprise_six_axis_t, about_x), 0, 0, 0, false, &revolute_layout},
    {"about_y", FieldForm::Table, 4, offsetof(reprise_six_axis_t, about_y), 0, 0, 0, false, &revolute_layout},
    {"about_z", FieldForm::Table, 5, offsetof(reprise_six_axis_t, about_z), 0, 0, 0, false, &revolute_layout},
};
inline constexpr StructLayout six_axis_layout{
    &six_axis_defaults, six_axis_defaults.struct_size, sizeof(reprise_six_axis_t), six_axis_fields};

inline constexpr UnionChoice joint_kind_choices[] = {
    {"spherical", &spherical_layout},
    {"revolute", &revolute_layout},
    {"weld", &weld_layout},
    {"distance", &distance_layout},
    {"prismatic", &prismatic_layout},
    {"wheel", &wheel_layout},
    {"motor", &motor_joint_layout},
    {"parallel", &parallel_layout},
    {"filter", &filter_joint_layout},
    {"six_axis", &six_axis_layout},
};

inline constexpr reprise_joint_def_t joint_def_defaults = REPRISE_JOINT_DEF_INIT;
inline constexpr FieldLayout joint_def_fields[] = {
    {"id", FieldForm::Value, 0, offsetof(reprise_joint_def_t, id), 0, 8, 8, true},
    {"name", FieldForm::Text, 1, offsetof(reprise_joint_def_t, name), 0},
    {"body_a", FieldForm::Value, 2, offsetof(reprise_joint_def_t, body_a), 0, 8, 8, true},
    {"body_b", FieldForm::Value, 3, offsetof(reprise_joint_def_t, body_b), 0, 8, 8, true},
    {"frame_a", FieldForm::Table, 4, offsetof(reprise_joint_def_t, frame_a), 0, 0, 0, false, &frame_layout},
    {"frame_b", FieldForm::Table, 5, offsetof(reprise_joint_def_t, frame_b), 0, 0, 0, false, &frame_layout},
    {"collide_connected", FieldForm::Value, 6, offsetof(reprise_joint_def_t, collide_connected), 0, 1, 1, true},
    {"kind", FieldForm::Union, 8, offsetof(reprise_joint_def_t, kind), offsetof(reprise_joint_def_t, kind_as), 0, 0, false, nullptr, joint_kind_choices},
    {"force_threshold", FieldForm::OptionalValue, 9, offsetof(reprise_joint_def_t, force_threshold), 0, 8, 8},
    {"torque_threshold", FieldForm::OptionalValue, 10, offsetof(reprise_joint_def_t, torque_threshold), 0, 8, 8},
    {"breakable", FieldForm::OptionalValue, 11, offsetof(reprise_joint_def_t, breakable), 0, 1, 1},
};
inline constexpr StructLayout joint_def_layout{
    &joint_def_defaults, joint_def_defaults.struct_size, sizeof(reprise_joint_def_t), joint_def_fields};

inline constexpr reprise_destroy_joint_t destroy_joint_defaults = REPRISE_DESTROY_JOINT_INIT;
inline constexpr FieldLayout destroy_joint_fields[] = {
    {"joint", FieldForm::Value, 0, offsetof(reprise_destroy_joint_t, joint), 0, 8, 8, true},
};
inline constexpr StructLayout destroy_joint_layout{
    &destroy_joint_defaults, destroy_joint_defaults.struct_size, sizeof(reprise_destroy_joint_t), destroy_joint_fields};

inline constexpr reprise_apply_impulse_t apply_impulse_defaults = REPRISE_APPLY_IMPULSE_INIT;
inline constexpr FieldLayout apply_impulse_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_apply_impulse_t, body), 0, 8, 8, true},
    {"impulse", FieldForm::Value, 1, offsetof(reprise_apply_impulse_t, impulse), 0, 24, 8},
    {"point", FieldForm::OptionalValue, 2, offsetof(reprise_apply_impulse_t, point), 0, 24, 8},
};
inline constexpr StructLayout apply_impulse_layout{
    &apply_impulse_defaults, apply_impulse_defaults.struct_size, sizeof(reprise_apply_impulse_t), apply_impulse_fields};

inline constexpr reprise_apply_angular_impulse_t apply_angular_impulse_defaults = REPRISE_APPLY_ANGULAR_IMPULSE_INIT;
inline constexpr FieldLayout apply_angular_impulse_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_apply_angular_impulse_t, body), 0, 8, 8, true},
    {"impulse", FieldForm::Value, 1, offsetof(reprise_apply_angular_impulse_t, impulse), 0, 24, 8},
};
inline constexpr StructLayout apply_angular_impulse_layout{
    &apply_angular_impulse_defaults, apply_angular_impulse_defaults.struct_size, sizeof(reprise_apply_angular_impulse_t), apply_angular_impulse_fields};

inline constexpr reprise_apply_force_t apply_force_defaults = REPRISE_APPLY_FORCE_INIT;
inline constexpr FieldLayout apply_force_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_apply_force_t, body), 0, 8, 8, true},
    {"force", FieldForm::Value, 1, offsetof(reprise_apply_force_t, force), 0, 24, 8},
    {"point", FieldForm::OptionalValue, 2, offsetof(reprise_apply_force_t, point), 0, 24, 8},
};
inline constexpr StructLayout apply_force_layout{
    &apply_force_defaults, apply_force_defaults.struct_size, sizeof(reprise_apply_force_t), apply_force_fields};

inline constexpr reprise_apply_torque_t apply_torque_defaults = REPRISE_APPLY_TORQUE_INIT;
inline constexpr FieldLayout apply_torque_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_apply_torque_t, body), 0, 8, 8, true},
    {"torque", FieldForm::Value, 1, offsetof(reprise_apply_torque_t, torque), 0, 24, 8},
};
inline constexpr StructLayout apply_torque_layout{
    &apply_torque_defaults, apply_torque_defaults.struct_size, sizeof(reprise_apply_torque_t), apply_torque_fields};

inline constexpr reprise_set_velocity_t set_velocity_defaults = REPRISE_SET_VELOCITY_INIT;
inline constexpr FieldLayout set_velocity_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_set_velocity_t, body), 0, 8, 8, true},
    {"linear", FieldForm::OptionalValue, 1, offsetof(reprise_set_velocity_t, linear), 0, 24, 8},
    {"angular", FieldForm::OptionalValue, 2, offsetof(reprise_set_velocity_t, angular), 0, 24, 8},
};
inline constexpr StructLayout set_velocity_layout{
    &set_velocity_defaults, set_velocity_defaults.struct_size, sizeof(reprise_set_velocity_t), set_velocity_fields};

inline constexpr reprise_set_pose_t set_pose_defaults = REPRISE_SET_POSE_INIT;
inline constexpr FieldLayout set_pose_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_set_pose_t, body), 0, 8, 8, true},
    {"position", FieldForm::OptionalValue, 1, offsetof(reprise_set_pose_t, position), 0, 24, 8},
    {"rotation", FieldForm::OptionalValue, 2, offsetof(reprise_set_pose_t, rotation), 0, 32, 8},
};
inline constexpr StructLayout set_pose_layout{
    &set_pose_defaults, set_pose_defaults.struct_size, sizeof(reprise_set_pose_t), set_pose_fields};

inline constexpr reprise_set_gravity_t set_gravity_defaults = REPRISE_SET_GRAVITY_INIT;
inline constexpr FieldLayout set_gravity_fields[] = {
    {"gravity", FieldForm::Value, 0, offsetof(reprise_set_gravity_t, gravity), 0, 24, 8},
};
inline constexpr StructLayout set_gravity_layout{
    &set_gravity_defaults, set_gravity_defaults.struct_size, sizeof(reprise_set_gravity_t), set_gravity_fields};

inline constexpr reprise_set_body_t set_body_defaults = REPRISE_SET_BODY_INIT;
inline constexpr FieldLayout set_body_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_set_body_t, body), 0, 8, 8, true},
    {"name", FieldForm::Text, 1, offsetof(reprise_set_body_t, name), 0},
    {"user_value", FieldForm::OptionalValue, 2, offsetof(reprise_set_body_t, user_value), 0, 8, 8},
    {"linear_damping", FieldForm::OptionalValue, 3, offsetof(reprise_set_body_t, linear_damping), 0, 8, 8},
    {"angular_damping", FieldForm::OptionalValue, 4, offsetof(reprise_set_body_t, angular_damping), 0, 8, 8},
    {"gravity_factor", FieldForm::OptionalValue, 5, offsetof(reprise_set_body_t, gravity_factor), 0, 8, 8},
    {"bullet", FieldForm::OptionalValue, 6, offsetof(reprise_set_body_t, bullet), 0, 1, 1},
    {"gyroscopic", FieldForm::OptionalValue, 7, offsetof(reprise_set_body_t, gyroscopic), 0, 1, 1},
    {"allow_sleep", FieldForm::OptionalValue, 8, offsetof(reprise_set_body_t, allow_sleep), 0, 1, 1},
    {"locks", FieldForm::Table, 9, offsetof(reprise_set_body_t, locks), 0, 0, 0, false, &locks_layout},
    {"min_substeps", FieldForm::OptionalValue, 10, offsetof(reprise_set_body_t, min_substeps), 0, 4, 4},
    {"pose_history_ticks", FieldForm::OptionalValue, 11, offsetof(reprise_set_body_t, pose_history_ticks), 0, 4, 4},
};
inline constexpr StructLayout set_body_layout{
    &set_body_defaults, set_body_defaults.struct_size, sizeof(reprise_set_body_t), set_body_fields};

inline constexpr reprise_set_mass_t set_mass_defaults = REPRISE_SET_MASS_INIT;
inline constexpr FieldLayout set_mass_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_set_mass_t, body), 0, 8, 8, true},
    {"mass", FieldForm::OptionalValue, 1, offsetof(reprise_set_mass_t, mass), 0, 8, 8},
    {"centre_of_mass", FieldForm::OptionalValue, 2, offsetof(reprise_set_mass_t, centre_of_mass), 0, 24, 8},
    {"inertia", FieldForm::OptionalValue, 3, offsetof(reprise_set_mass_t, inertia), 0, 24, 8},
    {"inertia_rotation", FieldForm::OptionalValue, 4, offsetof(reprise_set_mass_t, inertia_rotation), 0, 32, 8},
};
inline constexpr StructLayout set_mass_layout{
    &set_mass_defaults, set_mass_defaults.struct_size, sizeof(reprise_set_mass_t), set_mass_fields};

inline constexpr reprise_set_type_t set_type_defaults = REPRISE_SET_TYPE_INIT;
inline constexpr FieldLayout set_type_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_set_type_t, body), 0, 8, 8, true},
    {"type", FieldForm::Value, 1, offsetof(reprise_set_type_t, type), 0, 1, 1, true},
};
inline constexpr StructLayout set_type_layout{
    &set_type_defaults, set_type_defaults.struct_size, sizeof(reprise_set_type_t), set_type_fields};

inline constexpr reprise_enable_body_t enable_body_defaults = REPRISE_ENABLE_BODY_INIT;
inline constexpr FieldLayout enable_body_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_enable_body_t, body), 0, 8, 8, true},
};
inline constexpr StructLayout enable_body_layout{
    &enable_body_defaults, enable_body_defaults.struct_size, sizeof(reprise_enable_body_t), enable_body_fields};

inline constexpr reprise_disable_body_t disable_body_defaults = REPRISE_DISABLE_BODY_INIT;
inline constexpr FieldLayout disable_body_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_disable_body_t, body), 0, 8, 8, true},
};
inline constexpr StructLayout disable_body_layout{
    &disable_body_defaults, disable_body_defaults.struct_size, sizeof(reprise_disable_body_t), disable_body_fields};

inline constexpr reprise_wake_body_t wake_body_defaults = REPRISE_WAKE_BODY_INIT;
inline constexpr FieldLayout wake_body_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_wake_body_t, body), 0, 8, 8, true},
};
inline constexpr StructLayout wake_body_layout{
    &wake_body_defaults, wake_body_defaults.struct_size, sizeof(reprise_wake_body_t), wake_body_fields};

inline constexpr reprise_sleep_body_t sleep_body_defaults = REPRISE_SLEEP_BODY_INIT;
inline constexpr FieldLayout sleep_body_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_sleep_body_t, body), 0, 8, 8, true},
};
inline constexpr StructLayout sleep_body_layout{
    &sleep_body_defaults, sleep_body_defaults.struct_size, sizeof(reprise_sleep_body_t), sleep_body_fields};

inline constexpr reprise_set_target_t set_target_defaults = REPRISE_SET_TARGET_INIT;
inline constexpr FieldLayout set_target_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_set_target_t, body), 0, 8, 8, true},
    {"position", FieldForm::OptionalValue, 1, offsetof(reprise_set_target_t, position), 0, 24, 8},
    {"rotation", FieldForm::OptionalValue, 2, offsetof(reprise_set_target_t, rotation), 0, 32, 8},
    {"ticks", FieldForm::Value, 3, offsetof(reprise_set_target_t, ticks), 0, 4, 4, true},
};
inline constexpr StructLayout set_target_layout{
    &set_target_defaults, set_target_defaults.struct_size, sizeof(reprise_set_target_t), set_target_fields};

inline constexpr reprise_add_shape_t add_shape_defaults = REPRISE_ADD_SHAPE_INIT;
inline constexpr FieldLayout add_shape_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_add_shape_t, body), 0, 8, 8, true},
    {"shape", FieldForm::Table, 1, offsetof(reprise_add_shape_t, shape), 0, 0, 0, false, &shape_def_layout},
};
inline constexpr StructLayout add_shape_layout{
    &add_shape_defaults, add_shape_defaults.struct_size, sizeof(reprise_add_shape_t), add_shape_fields};

inline constexpr reprise_set_shape_t set_shape_defaults = REPRISE_SET_SHAPE_INIT;
inline constexpr FieldLayout set_shape_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_set_shape_t, body), 0, 8, 8, true},
    {"shape", FieldForm::Table, 1, offsetof(reprise_set_shape_t, shape), 0, 0, 0, false, &shape_def_layout},
};
inline constexpr StructLayout set_shape_layout{
    &set_shape_defaults, set_shape_defaults.struct_size, sizeof(reprise_set_shape_t), set_shape_fields};

inline constexpr reprise_remove_shape_t remove_shape_defaults = REPRISE_REMOVE_SHAPE_INIT;
inline constexpr FieldLayout remove_shape_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_remove_shape_t, body), 0, 8, 8, true},
    {"shape", FieldForm::Value, 1, offsetof(reprise_remove_shape_t, shape), 0, 8, 8, true},
};
inline constexpr StructLayout remove_shape_layout{
    &remove_shape_defaults, remove_shape_defaults.struct_size, sizeof(reprise_remove_shape_t), remove_shape_fields};

inline constexpr reprise_set_material_t set_material_defaults = REPRISE_SET_MATERIAL_INIT;
inline constexpr FieldLayout set_material_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_set_material_t, body), 0, 8, 8, true},
    {"shape", FieldForm::OptionalValue, 1, offsetof(reprise_set_material_t, shape), 0, 8, 8},
    {"material", FieldForm::Table, 2, offsetof(reprise_set_material_t, material), 0, 0, 0, false, &material_layout},
};
inline constexpr StructLayout set_material_layout{
    &set_material_defaults, set_material_defaults.struct_size, sizeof(reprise_set_material_t), set_material_fields};

inline constexpr reprise_explode_t explode_defaults = REPRISE_EXPLODE_INIT;
inline constexpr FieldLayout explode_fields[] = {
    {"position", FieldForm::Value, 0, offsetof(reprise_explode_t, position), 0, 24, 8},
    {"radius", FieldForm::Value, 1, offsetof(reprise_explode_t, radius), 0, 8, 8, true},
    {"falloff", FieldForm::Value, 2, offsetof(reprise_explode_t, falloff), 0, 8, 8, true},
    {"impulse_per_area", FieldForm::Value, 3, offsetof(reprise_explode_t, impulse_per_area), 0, 8, 8, true},
    {"mask", FieldForm::Value, 4, offsetof(reprise_explode_t, mask), 0, 8, 8, true},
};
inline constexpr StructLayout explode_layout{
    &explode_defaults, explode_defaults.struct_size, sizeof(reprise_explode_t), explode_fields};

inline constexpr reprise_set_joint_t set_joint_defaults = REPRISE_SET_JOINT_INIT;
inline constexpr FieldLayout set_joint_fields[] = {
    {"joint", FieldForm::Value, 0, offsetof(reprise_set_joint_t, joint), 0, 8, 8, true},
    {"frame_a", FieldForm::Table, 1, offsetof(reprise_set_joint_t, frame_a), 0, 0, 0, false, &frame_layout},
    {"frame_b", FieldForm::Table, 2, offsetof(reprise_set_joint_t, frame_b), 0, 0, 0, false, &frame_layout},
    {"collide_connected", FieldForm::OptionalValue, 3, offsetof(reprise_set_joint_t, collide_connected), 0, 1, 1},
    {"kind", FieldForm::Union, 5, offsetof(reprise_set_joint_t, kind), offsetof(reprise_set_joint_t, kind_as), 0, 0, false, nullptr, joint_kind_choices},
    {"replace", FieldForm::Value, 6, offsetof(reprise_set_joint_t, replace), 0, 1, 1, true},
    {"force_threshold", FieldForm::OptionalValue, 7, offsetof(reprise_set_joint_t, force_threshold), 0, 8, 8},
    {"torque_threshold", FieldForm::OptionalValue, 8, offsetof(reprise_set_joint_t, torque_threshold), 0, 8, 8},
    {"breakable", FieldForm::OptionalValue, 9, offsetof(reprise_set_joint_t, breakable), 0, 1, 1},
};
inline constexpr StructLayout set_joint_layout{
    &set_joint_defaults, set_joint_defaults.struct_size, sizeof(reprise_set_joint_t), set_joint_fields};

inline constexpr reprise_ragdoll_def_t ragdoll_def_defaults = REPRISE_RAGDOLL_DEF_INIT;
inline constexpr FieldLayout ragdoll_def_fields[] = {
    {"name", FieldForm::Text, 0, offsetof(reprise_ragdoll_def_t, name), 0},
    {"position", FieldForm::Value, 1, offsetof(reprise_ragdoll_def_t, position), 0, 24, 8},
    {"facing", FieldForm::OptionalValue, 2, offsetof(reprise_ragdoll_def_t, facing), 0, 24, 8},
    {"height", FieldForm::Value, 3, offsetof(reprise_ragdoll_def_t, height), 0, 8, 8, true},
    {"physique", FieldForm::Value, 4, offsetof(reprise_ragdoll_def_t, physique), 0, 1, 1, true},
    {"ankles", FieldForm::OptionalValue, 5, offsetof(reprise_ragdoll_def_t, ankles), 0, 1, 1},
    {"first_body", FieldForm::Value, 6, offsetof(reprise_ragdoll_def_t, first_body), 0, 8, 8, true},
    {"first_joint", FieldForm::OptionalValue, 7, offsetof(reprise_ragdoll_def_t, first_joint), 0, 8, 8},
    {"linear_velocity", FieldForm::Value, 8, offsetof(reprise_ragdoll_def_t, linear_velocity), 0, 24, 8},
    {"joint_friction", FieldForm::Value, 9, offsetof(reprise_ragdoll_def_t, joint_friction), 0, 8, 8, true},
    {"category", FieldForm::Value, 10, offsetof(reprise_ragdoll_def_t, category), 0, 8, 8, true},
    {"mask", FieldForm::Value, 11, offsetof(reprise_ragdoll_def_t, mask), 0, 8, 8, true},
    {"pose_history_ticks", FieldForm::Value, 12, offsetof(reprise_ragdoll_def_t, pose_history_ticks), 0, 4, 4, true},
};
inline constexpr StructLayout ragdoll_def_layout{
    &ragdoll_def_defaults, ragdoll_def_defaults.struct_size, sizeof(reprise_ragdoll_def_t), ragdoll_def_fields};

inline constexpr reprise_character_def_t character_def_defaults = REPRISE_CHARACTER_DEF_INIT;
inline constexpr FieldLayout character_def_fields[] = {
    {"id", FieldForm::Value, 0, offsetof(reprise_character_def_t, id), 0, 8, 8, true},
    {"name", FieldForm::Text, 1, offsetof(reprise_character_def_t, name), 0},
    {"position", FieldForm::Value, 2, offsetof(reprise_character_def_t, position), 0, 24, 8},
    {"radius", FieldForm::Value, 3, offsetof(reprise_character_def_t, radius), 0, 8, 8, true},
    {"height", FieldForm::Value, 4, offsetof(reprise_character_def_t, height), 0, 8, 8, true},
    {"mass", FieldForm::Value, 5, offsetof(reprise_character_def_t, mass), 0, 8, 8, true},
    {"max_slope", FieldForm::Value, 6, offsetof(reprise_character_def_t, max_slope), 0, 8, 8, true},
    {"step_height", FieldForm::Value, 7, offsetof(reprise_character_def_t, step_height), 0, 8, 8, true},
    {"push_force", FieldForm::Value, 8, offsetof(reprise_character_def_t, push_force), 0, 8, 8, true},
    {"gravity_factor", FieldForm::Value, 9, offsetof(reprise_character_def_t, gravity_factor), 0, 8, 8, true},
    {"category", FieldForm::Value, 10, offsetof(reprise_character_def_t, category), 0, 8, 8, true},
    {"mask", FieldForm::Value, 11, offsetof(reprise_character_def_t, mask), 0, 8, 8, true},
    {"pose_history_ticks", FieldForm::Value, 12, offsetof(reprise_character_def_t, pose_history_ticks), 0, 4, 4, true},
};
inline constexpr StructLayout character_def_layout{
    &character_def_defaults, character_def_defaults.struct_size, sizeof(reprise_character_def_t), character_def_fields};

inline constexpr reprise_move_character_t move_character_defaults = REPRISE_MOVE_CHARACTER_INIT;
inline constexpr FieldLayout move_character_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_move_character_t, body), 0, 8, 8, true},
    {"velocity", FieldForm::OptionalValue, 1, offsetof(reprise_move_character_t, velocity), 0, 24, 8},
    {"jump", FieldForm::Value, 2, offsetof(reprise_move_character_t, jump), 0, 8, 8, true},
    {"height", FieldForm::OptionalValue, 3, offsetof(reprise_move_character_t, height), 0, 8, 8},
};
inline constexpr StructLayout move_character_layout{
    &move_character_defaults, move_character_defaults.struct_size, sizeof(reprise_move_character_t), move_character_fields};

inline constexpr reprise_add_player_t add_player_defaults = REPRISE_ADD_PLAYER_INIT;
inline constexpr FieldLayout add_player_fields[] = {
    {"player", FieldForm::Value, 0, offsetof(reprise_add_player_t, player), 0, 8, 8, true},
};
inline constexpr StructLayout add_player_layout{
    &add_player_defaults, add_player_defaults.struct_size, sizeof(reprise_add_player_t), add_player_fields};

inline constexpr reprise_remove_player_t remove_player_defaults = REPRISE_REMOVE_PLAYER_INIT;
inline constexpr FieldLayout remove_player_fields[] = {
    {"player", FieldForm::Value, 0, offsetof(reprise_remove_player_t, player), 0, 8, 8, true},
};
inline constexpr StructLayout remove_player_layout{
    &remove_player_defaults, remove_player_defaults.struct_size, sizeof(reprise_remove_player_t), remove_player_fields};

inline constexpr reprise_set_input_t set_input_defaults = REPRISE_SET_INPUT_INIT;
inline constexpr FieldLayout set_input_fields[] = {
    {"player", FieldForm::Value, 0, offsetof(reprise_set_input_t, player), 0, 8, 8, true},
    {"held", FieldForm::ValueList, 1, offsetof(reprise_set_input_t, held), offsetof(reprise_set_input_t, held_count), 1, 1},
    {"once", FieldForm::ValueList, 2, offsetof(reprise_set_input_t, once), offsetof(reprise_set_input_t, once_count), 1, 1},
};
inline constexpr StructLayout set_input_layout{
    &set_input_defaults, set_input_defaults.struct_size, sizeof(reprise_set_input_t), set_input_fields};

inline constexpr reprise_write_memory_t write_memory_defaults = REPRISE_WRITE_MEMORY_INIT;
inline constexpr FieldLayout write_memory_fields[] = {
    {"size", FieldForm::OptionalValue, 0, offsetof(reprise_write_memory_t, size), 0, 4, 4},
    {"offset", FieldForm::Value, 1, offsetof(reprise_write_memory_t, offset), 0, 4, 4, true},
    {"bytes", FieldForm::ValueList, 2, offsetof(reprise_write_memory_t, bytes), offsetof(reprise_write_memory_t, bytes_count), 1, 1},
};
inline constexpr StructLayout write_memory_layout{
    &write_memory_defaults, write_memory_defaults.struct_size, sizeof(reprise_write_memory_t), write_memory_fields};

inline constexpr reprise_raise_event_t raise_event_defaults = REPRISE_RAISE_EVENT_INIT;
inline constexpr FieldLayout raise_event_fields[] = {
    {"code", FieldForm::Value, 0, offsetof(reprise_raise_event_t, code), 0, 8, 8, true},
    {"subject", FieldForm::Value, 1, offsetof(reprise_raise_event_t, subject), 0, 8, 8, true},
};
inline constexpr StructLayout raise_event_layout{
    &raise_event_defaults, raise_event_defaults.struct_size, sizeof(reprise_raise_event_t), raise_event_fields};

static_assert(sizeof(reprise_skin_weight_t) == 16);

inline constexpr reprise_skin_def_t skin_def_defaults = REPRISE_SKIN_DEF_INIT;
inline constexpr FieldLayout skin_def_fields[] = {
    {"vertices", FieldForm::ValueList, 0, offsetof(reprise_skin_def_t, vertices), offsetof(reprise_skin_def_t, vertices_count), 24, 8},
    {"triangles", FieldForm::ValueList, 1, offsetof(reprise_skin_def_t, triangles), offsetof(reprise_skin_def_t, triangles_count), 12, 4},
    {"weights", FieldForm::ValueList, 2, offsetof(reprise_skin_def_t, weights), offsetof(reprise_skin_def_t, weights_count), 16, 8},
};
inline constexpr StructLayout skin_def_layout{
    &skin_def_defaults, skin_def_defaults.struct_size, sizeof(reprise_skin_def_t), skin_def_fields};

inline constexpr reprise_figure_def_t figure_def_defaults = REPRISE_FIGURE_DEF_INIT;
inline constexpr FieldLayout figure_def_fields[] = {
    {"id", FieldForm::Value, 0, offsetof(reprise_figure_def_t, id), 0, 8, 8, true},
    {"name", FieldForm::Text, 1, offsetof(reprise_figure_def_t, name), 0},
    {"position", FieldForm::Value, 2, offsetof(reprise_figure_def_t, position), 0, 24, 8},
    {"facing", FieldForm::OptionalValue, 3, offsetof(reprise_figure_def_t, facing), 0, 24, 8},
    {"height", FieldForm::Value, 4, offsetof(reprise_figure_def_t, height), 0, 8, 8, true},
    {"physique", FieldForm::Value, 5, offsetof(reprise_figure_def_t, physique), 0, 1, 1, true},
    {"legs", FieldForm::Value, 6, offsetof(reprise_figure_def_t, legs), 0, 8, 8, true},
    {"arms", FieldForm::Value, 7, offsetof(reprise_figure_def_t, arms), 0, 8, 8, true},
    {"ankles", FieldForm::Value, 8, offsetof(reprise_figure_def_t, ankles), 0, 1, 1, true},
    {"first_body", FieldForm::OptionalValue, 9, offsetof(reprise_figure_def_t, first_body), 0, 8, 8},
    {"first_joint", FieldForm::OptionalValue, 10, offsetof(reprise_figure_def_t, first_joint), 0, 8, 8},
    {"knockdown_speed", FieldForm::Value, 11, offsetof(reprise_figure_def_t, knockdown_speed), 0, 8, 8, true},
    {"gets_up", FieldForm::Value, 12, offsetof(reprise_figure_def_t, gets_up), 0, 1, 1, true},
    {"skin", FieldForm::Table, 13, offsetof(reprise_figure_def_t, skin), 0, 0, 0, false, &skin_def_layout},
    {"category", FieldForm::Value, 14, offsetof(reprise_figure_def_t, category), 0, 8, 8, true},
    {"mask", FieldForm::Value, 15, offsetof(reprise_figure_def_t, mask), 0, 8, 8, true},
    {"pose_history_ticks", FieldForm::Value, 16, offsetof(reprise_figure_def_t, pose_history_ticks), 0, 4, 4, true},
};
inline constexpr StructLayout figure_def_layout{
    &figure_def_defaults, figure_def_defaults.struct_size, sizeof(reprise_figure_def_t), figure_def_fields};

inline constexpr reprise_destroy_figure_t destroy_figure_defaults = REPRISE_DESTROY_FIGURE_INIT;
inline constexpr FieldLayout destroy_figure_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_destroy_figure_t, figure), 0, 8, 8, true},
};
inline constexpr StructLayout destroy_figure_layout{
    &destroy_figure_defaults, destroy_figure_defaults.struct_size, sizeof(reprise_destroy_figure_t), destroy_figure_fields};

inline constexpr reprise_walk_to_t walk_to_defaults = REPRISE_WALK_TO_INIT;
inline constexpr FieldLayout walk_to_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_walk_to_t, figure), 0, 8, 8, true},
    {"target", FieldForm::Value, 1, offsetof(reprise_walk_to_t, target), 0, 24, 8},
    {"facing", FieldForm::OptionalValue, 2, offsetof(reprise_walk_to_t, facing), 0, 24, 8},
    {"speed", FieldForm::OptionalValue, 3, offsetof(reprise_walk_to_t, speed), 0, 8, 8},
};
inline constexpr StructLayout walk_to_layout{
    &walk_to_defaults, walk_to_defaults.struct_size, sizeof(reprise_walk_to_t), walk_to_fields};

inline constexpr reprise_sit_t sit_defaults = REPRISE_SIT_INIT;
inline constexpr FieldLayout sit_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_sit_t, figure), 0, 8, 8, true},
    {"seat", FieldForm::Value, 1, offsetof(reprise_sit_t, seat), 0, 24, 8},
    {"facing", FieldForm::OptionalValue, 2, offsetof(reprise_sit_t, facing), 0, 24, 8},
};
inline constexpr StructLayout sit_layout{
    &sit_defaults, sit_defaults.struct_size, sizeof(reprise_sit_t), sit_fields};

inline constexpr reprise_stand_up_t stand_up_defaults = REPRISE_STAND_UP_INIT;
inline constexpr FieldLayout stand_up_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_stand_up_t, figure), 0, 8, 8, true},
};
inline constexpr StructLayout stand_up_layout{
    &stand_up_defaults, stand_up_defaults.struct_size, sizeof(reprise_stand_up_t), stand_up_fields};

inline constexpr reprise_lie_down_t lie_down_defaults = REPRISE_LIE_DOWN_INIT;
inline constexpr FieldLayout lie_down_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_lie_down_t, figure), 0, 8, 8, true},
    {"head", FieldForm::OptionalValue, 1, offsetof(reprise_lie_down_t, head), 0, 24, 8},
};
inline constexpr StructLayout lie_down_layout{
    &lie_down_defaults, lie_down_defaults.struct_size, sizeof(reprise_lie_down_t), lie_down_fields};

inline constexpr reprise_get_up_t get_up_defaults = REPRISE_GET_UP_INIT;
inline constexpr FieldLayout get_up_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_get_up_t, figure), 0, 8, 8, true},
};
inline constexpr StructLayout get_up_layout{
    &get_up_defaults, get_up_defaults.struct_size, sizeof(reprise_get_up_t), get_up_fields};

inline constexpr reprise_set_figure_mode_t set_figure_mode_defaults = REPRISE_SET_FIGURE_MODE_INIT;
inline constexpr FieldLayout set_figure_mode_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_set_figure_mode_t, figure), 0, 8, 8, true},
    {"mode", FieldForm::Value, 1, offsetof(reprise_set_figure_mode_t, mode), 0, 1, 1, true},
};
inline constexpr StructLayout set_figure_mode_layout{
    &set_figure_mode_defaults, set_figure_mode_defaults.struct_size, sizeof(reprise_set_figure_mode_t), set_figure_mode_fields};

inline constexpr reprise_bone_pose_t bone_pose_defaults = REPRISE_BONE_POSE_INIT;
inline constexpr FieldLayout bone_pose_fields[] = {
    {"position", FieldForm::Value, 0, offsetof(reprise_bone_pose_t, position), 0, 24, 8},
    {"rotation", FieldForm::Value, 1, offsetof(reprise_bone_pose_t, rotation), 0, 32, 8},
};
inline constexpr StructLayout bone_pose_layout{
    &bone_pose_defaults, bone_pose_defaults.struct_size, sizeof(reprise_bone_pose_t), bone_pose_fields};

inline constexpr reprise_pose_figure_t pose_figure_defaults = REPRISE_POSE_FIGURE_INIT;
inline constexpr FieldLayout pose_figure_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_pose_figure_t, figure), 0, 8, 8, true},
    {"bones", FieldForm::TableList, 1, offsetof(reprise_pose_figure_t, bones), offsetof(reprise_pose_figure_t, bones_count), 0, 0, false, &bone_pose_layout},
};
inline constexpr StructLayout pose_figure_layout{
    &pose_figure_defaults, pose_figure_defaults.struct_size, sizeof(reprise_pose_figure_t), pose_figure_fields};

inline constexpr reprise_wheel_def_t wheel_def_defaults = REPRISE_WHEEL_DEF_INIT;
inline constexpr FieldLayout wheel_def_fields[] = {
    {"position", FieldForm::Value, 0, offsetof(reprise_wheel_def_t, position), 0, 24, 8},
    {"radius", FieldForm::Value, 1, offsetof(reprise_wheel_def_t, radius), 0, 8, 8, true},
    {"steers", FieldForm::OptionalValue, 2, offsetof(reprise_wheel_def_t, steers), 0, 1, 1},
    {"drives", FieldForm::OptionalValue, 3, offsetof(reprise_wheel_def_t, drives), 0, 1, 1},
    {"handbrake", FieldForm::OptionalValue, 4, offsetof(reprise_wheel_def_t, handbrake), 0, 1, 1},
    {"grip", FieldForm::Value, 5, offsetof(reprise_wheel_def_t, grip), 0, 8, 8, true},
};
inline constexpr StructLayout wheel_def_layout{
    &wheel_def_defaults, wheel_def_defaults.struct_size, sizeof(reprise_wheel_def_t), wheel_def_fields};

inline constexpr reprise_vehicle_tuning_t vehicle_tuning_defaults = REPRISE_VEHICLE_TUNING_INIT;
inline constexpr FieldLayout vehicle_tuning_fields[] = {
    {"suspension_frequency", FieldForm::OptionalValue, 0, offsetof(reprise_vehicle_tuning_t, suspension_frequency), 0, 8, 8},
    {"suspension_damping", FieldForm::OptionalValue, 1, offsetof(reprise_vehicle_tuning_t, suspension_damping), 0, 8, 8},
    {"suspension_travel", FieldForm::OptionalValue, 2, offsetof(reprise_vehicle_tuning_t, suspension_travel), 0, 8, 8},
    {"anti_roll", FieldForm::OptionalValue, 3, offsetof(reprise_vehicle_tuning_t, anti_roll), 0, 8, 8},
    {"grip", FieldForm::OptionalValue, 4, offsetof(reprise_vehicle_tuning_t, grip), 0, 8, 8},
    {"slip", FieldForm::OptionalValue, 5, offsetof(reprise_vehicle_tuning_t, slip), 0, 8, 8},
    {"rolling_resistance", FieldForm::OptionalValue, 6, offsetof(reprise_vehicle_tuning_t, rolling_resistance), 0, 8, 8},
    {"acceleration", FieldForm::OptionalValue, 7, offsetof(reprise_vehicle_tuning_t, acceleration), 0, 8, 8},
    {"top_speed", FieldForm::OptionalValue, 8, offsetof(reprise_vehicle_tuning_t, top_speed), 0, 8, 8},
    {"reverse_speed", FieldForm::OptionalValue, 9, offsetof(reprise_vehicle_tuning_t, reverse_speed), 0, 8, 8},
    {"braking", FieldForm::OptionalValue, 10, offsetof(reprise_vehicle_tuning_t, braking), 0, 8, 8},
    {"handbraking", FieldForm::OptionalValue, 11, offsetof(reprise_vehicle_tuning_t, handbraking), 0, 8, 8},
    {"max_steer", FieldForm::OptionalValue, 12, offsetof(reprise_vehicle_tuning_t, max_steer), 0, 8, 8},
    {"steer_rate", FieldForm::OptionalValue, 13, offsetof(reprise_vehicle_tuning_t, steer_rate), 0, 8, 8},
    {"cornering", FieldForm::OptionalValue, 14, offsetof(reprise_vehicle_tuning_t, cornering), 0, 8, 8},
    {"weight_transfer", FieldForm::OptionalValue, 15, offsetof(reprise_vehicle_tuning_t, weight_transfer), 0, 8, 8},
    {"balance", FieldForm::OptionalValue, 16, offsetof(reprise_vehicle_tuning_t, balance), 0, 8, 8},
    {"traction_control", FieldForm::OptionalValue, 17, offsetof(reprise_vehicle_tuning_t, traction_control), 0, 1, 1},
    {"anti_lock", FieldForm::OptionalValue, 18, offsetof(reprise_vehicle_tuning_t, anti_lock), 0, 1, 1},
    {"stability_control", FieldForm::OptionalValue, 19, offsetof(reprise_vehicle_tuning_t, stability_control), 0, 1, 1},
    {"ray_wheels", FieldForm::OptionalValue, 20, offsetof(reprise_vehicle_tuning_t, ray_wheels), 0, 1, 1},
};
inline constexpr StructLayout vehicle_tuning_layout{
    &vehicle_tuning_defaults, vehicle_tuning_defaults.struct_size, sizeof(reprise_vehicle_tuning_t), vehicle_tuning_fields};

inline constexpr reprise_vehicle_def_t vehicle_def_defaults = REPRISE_VEHICLE_DEF_INIT;
inline constexpr FieldLayout vehicle_def_fields[] = {
    {"id", FieldForm::Value, 0, offsetof(reprise_vehicle_def_t, id), 0, 8, 8, true},
    {"name", FieldForm::Text, 1, offsetof(reprise_vehicle_def_t, name), 0},
    {"body", FieldForm::Value, 2, offsetof(reprise_vehicle_def_t, body), 0, 8, 8, true},
    {"wheels", FieldForm::TableList, 3, offsetof(reprise_vehicle_def_t, wheels), offsetof(reprise_vehicle_def_t, wheels_count), 0, 0, false, &wheel_def_layout},
    {"tuning", FieldForm::Table, 4, offsetof(reprise_vehicle_def_t, tuning), 0, 0, 0, false, &vehicle_tuning_layout},
    {"mask", FieldForm::Value, 5, offsetof(reprise_vehicle_def_t, mask), 0, 8, 8, true},
};
inline constexpr StructLayout vehicle_def_layout{
    &vehicle_def_defaults, vehicle_def_defaults.struct_size, sizeof(reprise_vehicle_def_t), vehicle_def_fields};

inline constexpr reprise_destroy_vehicle_t destroy_vehicle_defaults = REPRISE_DESTROY_VEHICLE_INIT;
inline constexpr FieldLayout destroy_vehicle_fields[] = {
    {"vehicle", FieldForm::Value, 0, offsetof(reprise_destroy_vehicle_t, vehicle), 0, 8, 8, true},
};
inline constexpr StructLayout destroy_vehicle_layout{
    &destroy_vehicle_defaults, destroy_vehicle_defaults.struct_size, sizeof(reprise_destroy_vehicle_t), destroy_vehicle_fields};

inline constexpr reprise_drive_vehicle_t drive_vehicle_defaults = REPRISE_DRIVE_VEHICLE_INIT;
inline constexpr FieldLayout drive_vehicle_fields[] = {
    {"vehicle", FieldForm::Value, 0, offsetof(reprise_drive_vehicle_t, vehicle), 0, 8, 8, true},
    {"throttle", FieldForm::OptionalValue, 1, offsetof(reprise_drive_vehicle_t, throttle), 0, 8, 8},
    {"brake", FieldForm::OptionalValue, 2, offsetof(reprise_drive_vehicle_t, brake), 0, 8, 8},
    {"steer", FieldForm::OptionalValue, 3, offsetof(reprise_drive_vehicle_t, steer), 0, 8, 8},
    {"handbrake", FieldForm::OptionalValue, 4, offsetof(reprise_drive_vehicle_t, handbrake), 0, 8, 8},
};
inline constexpr StructLayout drive_vehicle_layout{
    &drive_vehicle_defaults, drive_vehicle_defaults.struct_size, sizeof(reprise_drive_vehicle_t), drive_vehicle_fields};

inline constexpr reprise_set_vehicle_t set_vehicle_defaults = REPRISE_SET_VEHICLE_INIT;
inline constexpr FieldLayout set_vehicle_fields[] = {
    {"vehicle", FieldForm::Value, 0, offsetof(reprise_set_vehicle_t, vehicle), 0, 8, 8, true},
    {"tuning", FieldForm::Table, 1, offsetof(reprise_set_vehicle_t, tuning), 0, 0, 0, false, &vehicle_tuning_layout},
};
inline constexpr StructLayout set_vehicle_layout{
    &set_vehicle_defaults, set_vehicle_defaults.struct_size, sizeof(reprise_set_vehicle_t), set_vehicle_fields};

inline constexpr reprise_memory_field_def_t memory_field_def_defaults = REPRISE_MEMORY_FIELD_DEF_INIT;
inline constexpr FieldLayout memory_field_def_fields[] = {
    {"name", FieldForm::Text, 0, offsetof(reprise_memory_field_def_t, name), 0},
    {"type", FieldForm::Value, 1, offsetof(reprise_memory_field_def_t, type), 0, 1, 1, true},
    {"offset", FieldForm::Value, 2, offsetof(reprise_memory_field_def_t, offset), 0, 4, 4, true},
    {"count", FieldForm::Value, 3, offsetof(reprise_memory_field_def_t, count), 0, 4, 4, true},
    {"stride", FieldForm::Value, 4, offsetof(reprise_memory_field_def_t, stride), 0, 4, 4, true},
};
inline constexpr StructLayout memory_field_def_layout{
    &memory_field_def_defaults, memory_field_def_defaults.struct_size, sizeof(reprise_memory_field_def_t), memory_field_def_fields};

inline constexpr reprise_declare_rules_t declare_rules_defaults = REPRISE_DECLARE_RULES_INIT;
inline constexpr FieldLayout declare_rules_fields[] = {
    {"name", FieldForm::Text, 0, offsetof(reprise_declare_rules_t, name), 0},
    {"version", FieldForm::Text, 1, offsetof(reprise_declare_rules_t, version), 0},
    {"max_input_bytes", FieldForm::Value, 2, offsetof(reprise_declare_rules_t, max_input_bytes), 0, 4, 4, true},
    {"fields", FieldForm::TableList, 3, offsetof(reprise_declare_rules_t, fields), offsetof(reprise_declare_rules_t, fields_count), 0, 0, false, &memory_field_def_layout},
};
inline constexpr StructLayout declare_rules_layout{
    &declare_rules_defaults, declare_rules_defaults.struct_size, sizeof(reprise_declare_rules_t), declare_rules_fields};

inline constexpr reprise_start_game_t start_game_defaults = REPRISE_START_GAME_INIT;
inline constexpr FieldLayout start_game_fields[] = {
    {"parameters", FieldForm::ValueList, 0, offsetof(reprise_start_game_t, parameters), offsetof(reprise_start_game_t, parameters_count), 1, 1},
    {"seed", FieldForm::OptionalValue, 1, offsetof(reprise_start_game_t, seed), 0, 8, 8},
};
inline constexpr StructLayout start_game_layout{
    &start_game_defaults, start_game_defaults.struct_size, sizeof(reprise_start_game_t), start_game_fields};

inline constexpr reprise_finish_game_t finish_game_defaults = REPRISE_FINISH_GAME_INIT;
inline constexpr FieldLayout finish_game_fields[] = {
    {"result", FieldForm::ValueList, 0, offsetof(reprise_finish_game_t, result), offsetof(reprise_finish_game_t, result_count), 1, 1},
};
inline constexpr StructLayout finish_game_layout{
    &finish_game_defaults, finish_game_defaults.struct_size, sizeof(reprise_finish_game_t), finish_game_fields};

inline constexpr UnionChoice action_choices[] = {
    {"create_geometry", &geometry_def_layout},
    {"destroy_geometry", &destroy_geometry_layout},
    {"create_body", &body_def_layout},
    {"destroy_body", &destroy_body_layout},
    {"create_joint", &joint_def_layout},
    {"destroy_joint", &destroy_joint_layout},
    {"apply_impulse", &apply_impulse_layout},
    {"apply_angular_impulse", &apply_angular_impulse_layout},
    {"apply_force", &apply_force_layout},
    {"apply_torque", &apply_torque_layout},
    {"set_velocity", &set_velocity_layout},
    {"set_pose", &set_pose_layout},
    {"set_gravity", &set_gravity_layout},
    {"set_body", &set_body_layout},
    {"set_mass", &set_mass_layout},
    {"set_type", &set_type_layout},
    {"enable_body", &enable_body_layout},
    {"disable_body", &disable_body_layout},
    {"wake_body", &wake_body_layout},
    {"sleep_body", &sleep_body_layout},
    {"set_target", &set_target_layout},
    {"add_shape", &add_shape_layout},
    {"set_shape", &set_shape_layout},
    {"remove_shape", &remove_shape_layout},
    {"set_material", &set_material_layout},
    {"explode", &explode_layout},
    {"set_joint", &set_joint_layout},
    {"create_ragdoll", &ragdoll_def_layout},
    {"create_character", &character_def_layout},
    {"move_character", &move_character_layout},
    {"add_player", &add_player_layout},
    {"remove_player", &remove_player_layout},
    {"set_input", &set_input_layout},
    {"write_memory", &write_memory_layout},
    {"raise_event", &raise_event_layout},
    {"create_figure", &figure_def_layout},
    {"destroy_figure", &destroy_figure_layout},
    {"walk_to", &walk_to_layout},
    {"sit", &sit_layout},
    {"stand_up", &stand_up_layout},
    {"lie_down", &lie_down_layout},
    {"get_up", &get_up_layout},
    {"set_figure_mode", &set_figure_mode_layout},
    {"pose_figure", &pose_figure_layout},
    {"create_vehicle", &vehicle_def_layout},
    {"destroy_vehicle", &destroy_vehicle_layout},
    {"drive_vehicle", &drive_vehicle_layout},
    {"set_vehicle", &set_vehicle_layout},
    {"declare_rules", &declare_rules_layout},
    {"start_game", &start_game_layout},
    {"finish_game", &finish_game_layout},
};

inline constexpr reprise_query_filter_t query_filter_defaults = REPRISE_QUERY_FILTER_INIT;
inline constexpr FieldLayout query_filter_fields[] = {
    {"mask", FieldForm::Value, 0, offsetof(reprise_query_filter_t, mask), 0, 8, 8, true},
    {"ignore", FieldForm::ValueList, 1, offsetof(reprise_query_filter_t, ignore), offsetof(reprise_query_filter_t, ignore_count), 8, 8},
    {"static_bodies", FieldForm::Value, 2, offsetof(reprise_query_filter_t, static_bodies), 0, 1, 1, true},
    {"kinematic_bodies", FieldForm::Value, 3, offsetof(reprise_query_filter_t, kinematic_bodies), 0, 1, 1, true},
    {"dynamic_bodies", FieldForm::Value, 4, offsetof(reprise_query_filter_t, dynamic_bodies), 0, 1, 1, true},
    {"characters", FieldForm::Value, 5, offsetof(reprise_query_filter_t, characters), 0, 1, 1, true},
    {"sensors", FieldForm::Value, 6, offsetof(reprise_query_filter_t, sensors), 0, 1, 1, true},
    {"tick", FieldForm::OptionalValue, 7, offsetof(reprise_query_filter_t, tick), 0, 8, 8},
};
inline constexpr StructLayout query_filter_layout{
    &query_filter_defaults, query_filter_defaults.struct_size, sizeof(reprise_query_filter_t), query_filter_fields};

inline constexpr reprise_cast_ray_t cast_ray_defaults = REPRISE_CAST_RAY_INIT;
inline constexpr FieldLayout cast_ray_fields[] = {
    {"origin", FieldForm::Value, 0, offsetof(reprise_cast_ray_t, origin), 0, 24, 8},
    {"translation", FieldForm::Value, 1, offsetof(reprise_cast_ray_t, translation), 0, 24, 8},
    {"filter", FieldForm::Table, 2, offsetof(reprise_cast_ray_t, filter), 0, 0, 0, false, &query_filter_layout},
    {"max_hits", FieldForm::Value, 3, offsetof(reprise_cast_ray_t, max_hits), 0, 4, 4, true},
};
inline constexpr StructLayout cast_ray_layout{
    &cast_ray_defaults, cast_ray_defaults.struct_size, sizeof(reprise_cast_ray_t), cast_ray_fields};

inline constexpr UnionChoice query_shape_kind_choices[] = {
    {"sphere", &sphere_layout},
    {"box", &box_layout},
    {"capsule", &capsule_layout},
    {"hull", &hull_layout},
    {"cylinder", &round_cylinder_layout},
};

inline constexpr reprise_query_shape_t query_shape_defaults = REPRISE_QUERY_SHAPE_INIT;
inline constexpr FieldLayout query_shape_fields[] = {
    {"kind", FieldForm::Union, 1, offsetof(reprise_query_shape_t, kind), offsetof(reprise_query_shape_t, kind_as), 0, 0, false, nullptr, query_shape_kind_choices},
    {"geometry", FieldForm::OptionalValue, 2, offsetof(reprise_query_shape_t, geometry), 0, 8, 8},
    {"position", FieldForm::Value, 3, offsetof(reprise_query_shape_t, position), 0, 24, 8},
    {"rotation", FieldForm::Value, 4, offsetof(reprise_query_shape_t, rotation), 0, 32, 8},
};
inline constexpr StructLayout query_shape_layout{
    &query_shape_defaults, query_shape_defaults.struct_size, sizeof(reprise_query_shape_t), query_shape_fields};

inline constexpr reprise_cast_shape_t cast_shape_defaults = REPRISE_CAST_SHAPE_INIT;
inline constexpr FieldLayout cast_shape_fields[] = {
    {"shape", FieldForm::Table, 0, offsetof(reprise_cast_shape_t, shape), 0, 0, 0, false, &query_shape_layout},
    {"translation", FieldForm::Value, 1, offsetof(reprise_cast_shape_t, translation), 0, 24, 8},
    {"filter", FieldForm::Table, 2, offsetof(reprise_cast_shape_t, filter), 0, 0, 0, false, &query_filter_layout},
    {"max_hits", FieldForm::Value, 3, offsetof(reprise_cast_shape_t, max_hits), 0, 4, 4, true},
};
inline constexpr StructLayout cast_shape_layout{
    &cast_shape_defaults, cast_shape_defaults.struct_size, sizeof(reprise_cast_shape_t), cast_shape_fields};

inline constexpr reprise_overlap_t overlap_defaults = REPRISE_OVERLAP_INIT;
inline constexpr FieldLayout overlap_fields[] = {
    {"shape", FieldForm::Table, 0, offsetof(reprise_overlap_t, shape), 0, 0, 0, false, &query_shape_layout},
    {"filter", FieldForm::Table, 1, offsetof(reprise_overlap_t, filter), 0, 0, 0, false, &query_filter_layout},
    {"max_hits", FieldForm::Value, 2, offsetof(reprise_overlap_t, max_hits), 0, 4, 4, true},
};
inline constexpr StructLayout overlap_layout{
    &overlap_defaults, overlap_defaults.struct_size, sizeof(reprise_overlap_t), overlap_fields};

inline constexpr reprise_closest_point_t closest_point_defaults = REPRISE_CLOSEST_POINT_INIT;
inline constexpr FieldLayout closest_point_fields[] = {
    {"point", FieldForm::Value, 0, offsetof(reprise_closest_point_t, point), 0, 24, 8},
    {"max_distance", FieldForm::Value, 1, offsetof(reprise_closest_point_t, max_distance), 0, 8, 8, true},
    {"filter", FieldForm::Table, 2, offsetof(reprise_closest_point_t, filter), 0, 0, 0, false, &query_filter_layout},
    {"max_hits", FieldForm::Value, 3, offsetof(reprise_closest_point_t, max_hits), 0, 4, 4, true},
};
inline constexpr StructLayout closest_point_layout{
    &closest_point_defaults, closest_point_defaults.struct_size, sizeof(reprise_closest_point_t), closest_point_fields};

inline constexpr reprise_read_character_t read_character_defaults = REPRISE_READ_CHARACTER_INIT;
inline constexpr FieldLayout read_character_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_read_character_t, body), 0, 8, 8, true},
};
inline constexpr StructLayout read_character_layout{
    &read_character_defaults, read_character_defaults.struct_size, sizeof(reprise_read_character_t), read_character_fields};

inline constexpr reprise_read_body_t read_body_defaults = REPRISE_READ_BODY_INIT;
inline constexpr FieldLayout read_body_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_read_body_t, body), 0, 8, 8, true},
};
inline constexpr StructLayout read_body_layout{
    &read_body_defaults, read_body_defaults.struct_size, sizeof(reprise_read_body_t), read_body_fields};

inline constexpr reprise_read_contacts_t read_contacts_defaults = REPRISE_READ_CONTACTS_INIT;
inline constexpr FieldLayout read_contacts_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_read_contacts_t, body), 0, 8, 8, true},
};
inline constexpr StructLayout read_contacts_layout{
    &read_contacts_defaults, read_contacts_defaults.struct_size, sizeof(reprise_read_contacts_t), read_contacts_fields};

inline constexpr reprise_read_overlaps_t read_overlaps_defaults = REPRISE_READ_OVERLAPS_INIT;
inline constexpr FieldLayout read_overlaps_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_read_overlaps_t, body), 0, 8, 8, true},
};
inline constexpr StructLayout read_overlaps_layout{
    &read_overlaps_defaults, read_overlaps_defaults.struct_size, sizeof(reprise_read_overlaps_t), read_overlaps_fields};

inline constexpr reprise_read_joint_t read_joint_defaults = REPRISE_READ_JOINT_INIT;
inline constexpr FieldLayout read_joint_fields[] = {
    {"joint", FieldForm::Value, 0, offsetof(reprise_read_joint_t, joint), 0, 8, 8, true},
};
inline constexpr StructLayout read_joint_layout{
    &read_joint_defaults, read_joint_defaults.struct_size, sizeof(reprise_read_joint_t), read_joint_fields};

inline constexpr reprise_read_figure_t read_figure_defaults = REPRISE_READ_FIGURE_INIT;
inline constexpr FieldLayout read_figure_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_read_figure_t, figure), 0, 8, 8, true},
    {"mesh", FieldForm::Value, 1, offsetof(reprise_read_figure_t, mesh), 0, 1, 1, true},
    {"skin", FieldForm::Value, 2, offsetof(reprise_read_figure_t, skin), 0, 1, 1, true},
};
inline constexpr StructLayout read_figure_layout{
    &read_figure_defaults, read_figure_defaults.struct_size, sizeof(reprise_read_figure_t), read_figure_fields};

inline constexpr reprise_seat_spot_t seat_spot_defaults = REPRISE_SEAT_SPOT_INIT;
inline constexpr FieldLayout seat_spot_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_seat_spot_t, figure), 0, 8, 8, true},
    {"seat", FieldForm::Value, 1, offsetof(reprise_seat_spot_t, seat), 0, 24, 8},
    {"facing", FieldForm::OptionalValue, 2, offsetof(reprise_seat_spot_t, facing), 0, 24, 8},
};
inline constexpr StructLayout seat_spot_layout{
    &seat_spot_defaults, seat_spot_defaults.struct_size, sizeof(reprise_seat_spot_t), seat_spot_fields};

inline constexpr reprise_bedroll_spot_t bedroll_spot_defaults = REPRISE_BEDROLL_SPOT_INIT;
inline constexpr FieldLayout bedroll_spot_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_bedroll_spot_t, figure), 0, 8, 8, true},
    {"bedroll", FieldForm::Value, 1, offsetof(reprise_bedroll_spot_t, bedroll), 0, 24, 8},
    {"head", FieldForm::OptionalValue, 2, offsetof(reprise_bedroll_spot_t, head), 0, 24, 8},
};
inline constexpr StructLayout bedroll_spot_layout{
    &bedroll_spot_defaults, bedroll_spot_defaults.struct_size, sizeof(reprise_bedroll_spot_t), bedroll_spot_fields};

inline constexpr reprise_farthest_flesh_t farthest_flesh_defaults = REPRISE_FARTHEST_FLESH_INIT;
inline constexpr FieldLayout farthest_flesh_fields[] = {
    {"figure", FieldForm::Value, 0, offsetof(reprise_farthest_flesh_t, figure), 0, 8, 8, true},
    {"bone", FieldForm::Value, 1, offsetof(reprise_farthest_flesh_t, bone), 0, 4, 4, true},
    {"direction", FieldForm::Value, 2, offsetof(reprise_farthest_flesh_t, direction), 0, 24, 8},
    {"point", FieldForm::OptionalValue, 3, offsetof(reprise_farthest_flesh_t, point), 0, 24, 8},
    {"radius", FieldForm::Value, 4, offsetof(reprise_farthest_flesh_t, radius), 0, 8, 8, true},
};
inline constexpr StructLayout farthest_flesh_layout{
    &farthest_flesh_defaults, farthest_flesh_defaults.struct_size, sizeof(reprise_farthest_flesh_t), farthest_flesh_fields};

inline constexpr reprise_read_vehicle_t read_vehicle_defaults = REPRISE_READ_VEHICLE_INIT;
inline constexpr FieldLayout read_vehicle_fields[] = {
    {"vehicle", FieldForm::Value, 0, offsetof(reprise_read_vehicle_t, vehicle), 0, 8, 8, true},
};
inline constexpr StructLayout read_vehicle_layout{
    &read_vehicle_defaults, read_vehicle_defaults.struct_size, sizeof(reprise_read_vehicle_t), read_vehicle_fields};

inline constexpr reprise_read_past_pose_t read_past_pose_defaults = REPRISE_READ_PAST_POSE_INIT;
inline constexpr FieldLayout read_past_pose_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_read_past_pose_t, body), 0, 8, 8, true},
    {"tick", FieldForm::Value, 1, offsetof(reprise_read_past_pose_t, tick), 0, 8, 8, true},
};
inline constexpr StructLayout read_past_pose_layout{
    &read_past_pose_defaults, read_past_pose_defaults.struct_size, sizeof(reprise_read_past_pose_t), read_past_pose_fields};

inline constexpr reprise_read_game_t read_game_defaults = REPRISE_READ_GAME_INIT;
inline constexpr FieldLayout read_game_fields[] = {
    {"with_fields", FieldForm::Value, 0, offsetof(reprise_read_game_t, with_fields), 0, 1, 1, true},
};
inline constexpr StructLayout read_game_layout{
    &read_game_defaults, read_game_defaults.struct_size, sizeof(reprise_read_game_t), read_game_fields};

inline constexpr reprise_read_memory_t read_memory_defaults = REPRISE_READ_MEMORY_INIT;
inline constexpr FieldLayout read_memory_fields[] = {
    {"offset", FieldForm::Value, 0, offsetof(reprise_read_memory_t, offset), 0, 4, 4, true},
    {"max_bytes", FieldForm::OptionalValue, 1, offsetof(reprise_read_memory_t, max_bytes), 0, 4, 4},
};
inline constexpr StructLayout read_memory_layout{
    &read_memory_defaults, read_memory_defaults.struct_size, sizeof(reprise_read_memory_t), read_memory_fields};

inline constexpr UnionChoice query_kind_choices[] = {
    {"cast_ray", &cast_ray_layout},
    {"cast_shape", &cast_shape_layout},
    {"overlap", &overlap_layout},
    {"closest_point", &closest_point_layout},
    {"read_character", &read_character_layout},
    {"read_body", &read_body_layout},
    {"read_contacts", &read_contacts_layout},
    {"read_overlaps", &read_overlaps_layout},
    {"read_joint", &read_joint_layout},
    {"read_figure", &read_figure_layout},
    {"seat_spot", &seat_spot_layout},
    {"bedroll_spot", &bedroll_spot_layout},
    {"farthest_flesh", &farthest_flesh_layout},
    {"read_vehicle", &read_vehicle_layout},
    {"read_past_pose", &read_past_pose_layout},
    {"read_game", &read_game_layout},
    {"read_memory", &read_memory_layout},
};

inline constexpr reprise_hit_t hit_defaults = REPRISE_HIT_INIT;
inline constexpr FieldLayout hit_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_hit_t, body), 0, 8, 8, true},
    {"shape", FieldForm::Value, 1, offsetof(reprise_hit_t, shape), 0, 8, 8, true},
    {"triangle", FieldForm::Value, 2, offsetof(reprise_hit_t, triangle), 0, 4, 4, true},
    {"fraction", FieldForm::Value, 3, offsetof(reprise_hit_t, fraction), 0, 8, 8, true},
    {"distance", FieldForm::Value, 4, offsetof(reprise_hit_t, distance), 0, 8, 8, true},
    {"point", FieldForm::Value, 5, offsetof(reprise_hit_t, point), 0, 24, 8},
    {"normal", FieldForm::Value, 6, offsetof(reprise_hit_t, normal), 0, 24, 8},
};
inline constexpr StructLayout hit_layout{
    &hit_defaults, hit_defaults.struct_size, sizeof(reprise_hit_t), hit_fields};

inline constexpr reprise_character_state_t character_state_defaults = REPRISE_CHARACTER_STATE_INIT;
inline constexpr FieldLayout character_state_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_character_state_t, body), 0, 8, 8, true},
    {"position", FieldForm::Value, 1, offsetof(reprise_character_state_t, position), 0, 24, 8},
    {"velocity", FieldForm::Value, 2, offsetof(reprise_character_state_t, velocity), 0, 24, 8},
    {"walk_velocity", FieldForm::Value, 3, offsetof(reprise_character_state_t, walk_velocity), 0, 24, 8},
    {"grounded", FieldForm::Value, 4, offsetof(reprise_character_state_t, grounded), 0, 1, 1, true},
    {"ground_body", FieldForm::Value, 5, offsetof(reprise_character_state_t, ground_body), 0, 8, 8, true},
    {"ground_shape", FieldForm::Value, 6, offsetof(reprise_character_state_t, ground_shape), 0, 8, 8, true},
    {"ground_normal", FieldForm::Value, 7, offsetof(reprise_character_state_t, ground_normal), 0, 24, 8},
    {"ground_velocity", FieldForm::Value, 8, offsetof(reprise_character_state_t, ground_velocity), 0, 24, 8},
    {"height", FieldForm::Value, 9, offsetof(reprise_character_state_t, height), 0, 8, 8, true},
    {"crushed", FieldForm::Value, 10, offsetof(reprise_character_state_t, crushed), 0, 1, 1, true},
};
inline constexpr StructLayout character_state_layout{
    &character_state_defaults, character_state_defaults.struct_size, sizeof(reprise_character_state_t), character_state_fields};

inline constexpr reprise_body_info_t body_info_defaults = REPRISE_BODY_INFO_INIT;
inline constexpr FieldLayout body_info_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_body_info_t, body), 0, 8, 8, true},
    {"user_value", FieldForm::Value, 1, offsetof(reprise_body_info_t, user_value), 0, 8, 8, true},
    {"enabled", FieldForm::Value, 2, offsetof(reprise_body_info_t, enabled), 0, 1, 1, true},
    {"mass", FieldForm::Value, 3, offsetof(reprise_body_info_t, mass), 0, 8, 8, true},
    {"centre_of_mass", FieldForm::Value, 4, offsetof(reprise_body_info_t, centre_of_mass), 0, 24, 8},
    {"shapes", FieldForm::ValueList, 5, offsetof(reprise_body_info_t, shapes), offsetof(reprise_body_info_t, shapes_count), 8, 8},
};
inline constexpr StructLayout body_info_layout{
    &body_info_defaults, body_info_defaults.struct_size, sizeof(reprise_body_info_t), body_info_fields};

static_assert(sizeof(reprise_contact_point_t) == 40);

inline constexpr reprise_contact_t contact_defaults = REPRISE_CONTACT_INIT;
inline constexpr FieldLayout contact_fields[] = {
    {"body_a", FieldForm::Value, 0, offsetof(reprise_contact_t, body_a), 0, 8, 8, true},
    {"body_b", FieldForm::Value, 1, offsetof(reprise_contact_t, body_b), 0, 8, 8, true},
    {"shape_a", FieldForm::Value, 2, offsetof(reprise_contact_t, shape_a), 0, 8, 8, true},
    {"shape_b", FieldForm::Value, 3, offsetof(reprise_contact_t, shape_b), 0, 8, 8, true},
    {"triangle", FieldForm::Value, 4, offsetof(reprise_contact_t, triangle), 0, 4, 4, true},
    {"normal", FieldForm::Value, 5, offsetof(reprise_contact_t, normal), 0, 24, 8},
    {"points", FieldForm::ValueList, 6, offsetof(reprise_contact_t, points), offsetof(reprise_contact_t, points_count), 40, 8},
    {"impulse", FieldForm::Value, 7, offsetof(reprise_contact_t, impulse), 0, 24, 8},
};
inline constexpr StructLayout contact_layout{
    &contact_defaults, contact_defaults.struct_size, sizeof(reprise_contact_t), contact_fields};

inline constexpr reprise_sensor_overlap_t sensor_overlap_defaults = REPRISE_SENSOR_OVERLAP_INIT;
inline constexpr FieldLayout sensor_overlap_fields[] = {
    {"body_a", FieldForm::Value, 0, offsetof(reprise_sensor_overlap_t, body_a), 0, 8, 8, true},
    {"body_b", FieldForm::Value, 1, offsetof(reprise_sensor_overlap_t, body_b), 0, 8, 8, true},
    {"shape_a", FieldForm::Value, 2, offsetof(reprise_sensor_overlap_t, shape_a), 0, 8, 8, true},
    {"shape_b", FieldForm::Value, 3, offsetof(reprise_sensor_overlap_t, shape_b), 0, 8, 8, true},
};
inline constexpr StructLayout sensor_overlap_layout{
    &sensor_overlap_defaults, sensor_overlap_defaults.struct_size, sizeof(reprise_sensor_overlap_t), sensor_overlap_fields};

inline constexpr reprise_joint_state_t joint_state_defaults = REPRISE_JOINT_STATE_INIT;
inline constexpr FieldLayout joint_state_fields[] = {
    {"joint", FieldForm::Value, 0, offsetof(reprise_joint_state_t, joint), 0, 8, 8, true},
    {"body_a", FieldForm::Value, 1, offsetof(reprise_joint_state_t, body_a), 0, 8, 8, true},
    {"body_b", FieldForm::Value, 2, offsetof(reprise_joint_state_t, body_b), 0, 8, 8, true},
    {"force", FieldForm::Value, 3, offsetof(reprise_joint_state_t, force), 0, 24, 8},
    {"torque", FieldForm::Value, 4, offsetof(reprise_joint_state_t, torque), 0, 24, 8},
    {"translation", FieldForm::Value, 5, offsetof(reprise_joint_state_t, translation), 0, 24, 8},
    {"angles", FieldForm::Value, 6, offsetof(reprise_joint_state_t, angles), 0, 24, 8},
    {"linear_velocity", FieldForm::Value, 7, offsetof(reprise_joint_state_t, linear_velocity), 0, 24, 8},
    {"angular_velocity", FieldForm::Value, 8, offsetof(reprise_joint_state_t, angular_velocity), 0, 24, 8},
    {"turns", FieldForm::Value, 9, offsetof(reprise_joint_state_t, turns), 0, 8, 8, true},
};
inline constexpr StructLayout joint_state_layout{
    &joint_state_defaults, joint_state_defaults.struct_size, sizeof(reprise_joint_state_t), joint_state_fields};

inline constexpr reprise_figure_state_t figure_state_defaults = REPRISE_FIGURE_STATE_INIT;
inline constexpr FieldLayout figure_state_fields[] = {
    {"id", FieldForm::Value, 0, offsetof(reprise_figure_state_t, id), 0, 8, 8, true},
    {"name", FieldForm::Text, 1, offsetof(reprise_figure_state_t, name), 0},
    {"mode", FieldForm::Value, 2, offsetof(reprise_figure_state_t, mode), 0, 1, 1, true},
    {"failure", FieldForm::Value, 3, offsetof(reprise_figure_state_t, failure), 0, 1, 1, true},
    {"first_body", FieldForm::Value, 4, offsetof(reprise_figure_state_t, first_body), 0, 8, 8, true},
    {"first_joint", FieldForm::Value, 5, offsetof(reprise_figure_state_t, first_joint), 0, 8, 8, true},
    {"position", FieldForm::Value, 6, offsetof(reprise_figure_state_t, position), 0, 24, 8},
    {"facing", FieldForm::Value, 7, offsetof(reprise_figure_state_t, facing), 0, 24, 8},
    {"support", FieldForm::Value, 8, offsetof(reprise_figure_state_t, support), 0, 8, 8, true},
    {"left_foot_planted", FieldForm::Value, 9, offsetof(reprise_figure_state_t, left_foot_planted), 0, 1, 1, true},
    {"right_foot_planted", FieldForm::Value, 10, offsetof(reprise_figure_state_t, right_foot_planted), 0, 1, 1, true},
    {"targets", FieldForm::PointerList, 11, offsetof(reprise_figure_state_t, targets), offsetof(reprise_figure_state_t, targets_count), 0, 0, false, &bone_pose_layout},
    {"vertices", FieldForm::ValueList, 12, offsetof(reprise_figure_state_t, vertices), offsetof(reprise_figure_state_t, vertices_count), 24, 8},
    {"triangles", FieldForm::ValueList, 13, offsetof(reprise_figure_state_t, triangles), offsetof(reprise_figure_state_t, triangles_count), 12, 4},
    {"skin", FieldForm::Table, 14, offsetof(reprise_figure_state_t, skin), 0, 0, 0, false, &skin_def_layout},
    {"rest_positions", FieldForm::ValueList, 15, offsetof(reprise_figure_state_t, rest_positions), offsetof(reprise_figure_state_t, rest_positions_count), 24, 8},
};
inline constexpr StructLayout figure_state_layout{
    &figure_state_defaults, figure_state_defaults.struct_size, sizeof(reprise_figure_state_t), figure_state_fields};

inline constexpr reprise_spot_t spot_defaults = REPRISE_SPOT_INIT;
inline constexpr FieldLayout spot_fields[] = {
    {"failure", FieldForm::Value, 0, offsetof(reprise_spot_t, failure), 0, 1, 1, true},
    {"position", FieldForm::Value, 1, offsetof(reprise_spot_t, position), 0, 24, 8},
    {"facing", FieldForm::Value, 2, offsetof(reprise_spot_t, facing), 0, 24, 8},
};
inline constexpr StructLayout spot_layout{
    &spot_defaults, spot_defaults.struct_size, sizeof(reprise_spot_t), spot_fields};

inline constexpr reprise_wheel_state_t wheel_state_defaults = REPRISE_WHEEL_STATE_INIT;
inline constexpr FieldLayout wheel_state_fields[] = {
    {"position", FieldForm::Value, 0, offsetof(reprise_wheel_state_t, position), 0, 24, 8},
    {"rotation", FieldForm::Value, 1, offsetof(reprise_wheel_state_t, rotation), 0, 32, 8},
    {"radius", FieldForm::Value, 2, offsetof(reprise_wheel_state_t, radius), 0, 8, 8, true},
    {"compression", FieldForm::Value, 3, offsetof(reprise_wheel_state_t, compression), 0, 8, 8, true},
    {"steer_angle", FieldForm::Value, 4, offsetof(reprise_wheel_state_t, steer_angle), 0, 8, 8, true},
    {"spin", FieldForm::Value, 5, offsetof(reprise_wheel_state_t, spin), 0, 8, 8, true},
    {"grounded", FieldForm::Value, 6, offsetof(reprise_wheel_state_t, grounded), 0, 1, 1, true},
    {"ground_body", FieldForm::Value, 7, offsetof(reprise_wheel_state_t, ground_body), 0, 8, 8, true},
    {"ground_shape", FieldForm::Value, 8, offsetof(reprise_wheel_state_t, ground_shape), 0, 8, 8, true},
    {"ground_point", FieldForm::Value, 9, offsetof(reprise_wheel_state_t, ground_point), 0, 24, 8},
    {"ground_normal", FieldForm::Value, 10, offsetof(reprise_wheel_state_t, ground_normal), 0, 24, 8},
    {"load", FieldForm::Value, 11, offsetof(reprise_wheel_state_t, load), 0, 8, 8, true},
    {"forward_slip", FieldForm::Value, 12, offsetof(reprise_wheel_state_t, forward_slip), 0, 8, 8, true},
    {"side_slip", FieldForm::Value, 13, offsetof(reprise_wheel_state_t, side_slip), 0, 8, 8, true},
};
inline constexpr StructLayout wheel_state_layout{
    &wheel_state_defaults, wheel_state_defaults.struct_size, sizeof(reprise_wheel_state_t), wheel_state_fields};

inline constexpr reprise_vehicle_state_t vehicle_state_defaults = REPRISE_VEHICLE_STATE_INIT;
inline constexpr FieldLayout vehicle_state_fields[] = {
    {"id", FieldForm::Value, 0, offsetof(reprise_vehicle_state_t, id), 0, 8, 8, true},
    {"name", FieldForm::Text, 1, offsetof(reprise_vehicle_state_t, name), 0},
    {"body", FieldForm::Value, 2, offsetof(reprise_vehicle_state_t, body), 0, 8, 8, true},
    {"speed", FieldForm::Value, 3, offsetof(reprise_vehicle_state_t, speed), 0, 8, 8, true},
    {"throttle", FieldForm::Value, 4, offsetof(reprise_vehicle_state_t, throttle), 0, 8, 8, true},
    {"brake", FieldForm::Value, 5, offsetof(reprise_vehicle_state_t, brake), 0, 8, 8, true},
    {"steer", FieldForm::Value, 6, offsetof(reprise_vehicle_state_t, steer), 0, 8, 8, true},
    {"handbrake", FieldForm::Value, 7, offsetof(reprise_vehicle_state_t, handbrake), 0, 8, 8, true},
    {"wheels", FieldForm::PointerList, 8, offsetof(reprise_vehicle_state_t, wheels), offsetof(reprise_vehicle_state_t, wheels_count), 0, 0, false, &wheel_state_layout},
    {"tuning", FieldForm::Table, 9, offsetof(reprise_vehicle_state_t, tuning), 0, 0, 0, false, &vehicle_tuning_layout},
};
inline constexpr StructLayout vehicle_state_layout{
    &vehicle_state_defaults, vehicle_state_defaults.struct_size, sizeof(reprise_vehicle_state_t), vehicle_state_fields};

inline constexpr reprise_past_pose_t past_pose_defaults = REPRISE_PAST_POSE_INIT;
inline constexpr FieldLayout past_pose_fields[] = {
    {"body", FieldForm::Value, 0, offsetof(reprise_past_pose_t, body), 0, 8, 8, true},
    {"tick", FieldForm::Value, 1, offsetof(reprise_past_pose_t, tick), 0, 8, 8, true},
    {"position", FieldForm::Value, 2, offsetof(reprise_past_pose_t, position), 0, 24, 8},
    {"rotation", FieldForm::Value, 3, offsetof(reprise_past_pose_t, rotation), 0, 32, 8},
    {"enabled", FieldForm::Value, 4, offsetof(reprise_past_pose_t, enabled), 0, 1, 1, true},
    {"height", FieldForm::Value, 5, offsetof(reprise_past_pose_t, height), 0, 8, 8, true},
};
inline constexpr StructLayout past_pose_layout{
    &past_pose_defaults, past_pose_defaults.struct_size, sizeof(reprise_past_pose_t), past_pose_fields};

inline constexpr reprise_game_state_t game_state_defaults = REPRISE_GAME_STATE_INIT;
inline constexpr FieldLayout game_state_fields[] = {
    {"name", FieldForm::Text, 0, offsetof(reprise_game_state_t, name), 0},
    {"version", FieldForm::Text, 1, offsetof(reprise_game_state_t, version), 0},
    {"max_input_bytes", FieldForm::Value, 2, offsetof(reprise_game_state_t, max_input_bytes), 0, 4, 4, true},
    {"fields", FieldForm::PointerList, 3, offsetof(reprise_game_state_t, fields), offsetof(reprise_game_state_t, fields_count), 0, 0, false, &memory_field_def_layout},
    {"parameters", FieldForm::ValueList, 4, offsetof(reprise_game_state_t, parameters), offsetof(reprise_game_state_t, parameters_count), 1, 1},
    {"seed", FieldForm::Value, 5, offsetof(reprise_game_state_t, seed), 0, 8, 8, true},
    {"start_tick", FieldForm::Value, 6, offsetof(reprise_game_state_t, start_tick), 0, 8, 8, true},
    {"finished", FieldForm::Value, 7, offsetof(reprise_game_state_t, finished), 0, 1, 1, true},
    {"finish_tick", FieldForm::Value, 8, offsetof(reprise_game_state_t, finish_tick), 0, 8, 8, true},
    {"result", FieldForm::ValueList, 9, offsetof(reprise_game_state_t, result), offsetof(reprise_game_state_t, result_count), 1, 1},
};
inline constexpr StructLayout game_state_layout{
    &game_state_defaults, game_state_defaults.struct_size, sizeof(reprise_game_state_t), game_state_fields};

inline constexpr reprise_query_result_t query_result_defaults = REPRISE_QUERY_RESULT_INIT;
inline constexpr FieldLayout query_result_fields[] = {
    {"not_found", FieldForm::Value, 0, offsetof(reprise_query_result_t, not_found), 0, 1, 1, true},
    {"hits", FieldForm::PointerList, 1, offsetof(reprise_query_result_t, hits), offsetof(reprise_query_result_t, hits_count), 0, 0, false, &hit_layout},
    {"character", FieldForm::Table, 2, offsetof(reprise_query_result_t, character), 0, 0, 0, false, &character_state_layout},
    {"body", FieldForm::Table, 3, offsetof(reprise_query_result_t, body), 0, 0, 0, false, &body_info_layout},
    {"contacts", FieldForm::PointerList, 4, offsetof(reprise_query_result_t, contacts), offsetof(reprise_query_result_t, contacts_count), 0, 0, false, &contact_layout},
    {"overlaps", FieldForm::PointerList, 5, offsetof(reprise_query_result_t, overlaps), offsetof(reprise_query_result_t, overlaps_count), 0, 0, false, &sensor_overlap_layout},
    {"joint", FieldForm::Table, 6, offsetof(reprise_query_result_t, joint), 0, 0, 0, false, &joint_state_layout},
    {"figure", FieldForm::Table, 7, offsetof(reprise_query_result_t, figure), 0, 0, 0, false, &figure_state_layout},
    {"spot", FieldForm::Table, 8, offsetof(reprise_query_result_t, spot), 0, 0, 0, false, &spot_layout},
    {"vehicle", FieldForm::Table, 9, offsetof(reprise_query_result_t, vehicle), 0, 0, 0, false, &vehicle_state_layout},
    {"past_pose", FieldForm::Table, 10, offsetof(reprise_query_result_t, past_pose), 0, 0, 0, false, &past_pose_layout},
    {"game", FieldForm::Table, 11, offsetof(reprise_query_result_t, game), 0, 0, 0, false, &game_state_layout},
    {"memory", FieldForm::ValueList, 12, offsetof(reprise_query_result_t, memory), offsetof(reprise_query_result_t, memory_count), 1, 1},
};
inline constexpr StructLayout query_result_layout{
    &query_result_defaults, query_result_defaults.struct_size, sizeof(reprise_query_result_t), query_result_fields};

inline constexpr reprise_settings_t settings_defaults = REPRISE_SETTINGS_INIT;
inline constexpr FieldLayout settings_fields[] = {
    {"tick_rate", FieldForm::Value, 0, offsetof(reprise_settings_t, tick_rate), 0, 8, 8, true},
    {"substeps", FieldForm::Value, 1, offsetof(reprise_settings_t, substeps), 0, 4, 4, true},
    {"gravity", FieldForm::OptionalValue, 2, offsetof(reprise_settings_t, gravity), 0, 24, 8},
    {"sleep", FieldForm::Value, 3, offsetof(reprise_settings_t, sleep), 0, 1, 1, true},
    {"continuous", FieldForm::Value, 4, offsetof(reprise_settings_t, continuous), 0, 1, 1, true},
    {"restitution_threshold", FieldForm::Value, 5, offsetof(reprise_settings_t, restitution_threshold), 0, 8, 8, true},
    {"restitution_passes", FieldForm::Value, 6, offsetof(reprise_settings_t, restitution_passes), 0, 4, 4, true},
    {"restitution_propagation", FieldForm::Value, 7, offsetof(reprise_settings_t, restitution_propagation), 0, 1, 1, true},
    {"continuous_threshold", FieldForm::Value, 8, offsetof(reprise_settings_t, continuous_threshold), 0, 8, 8, true},
    {"hit_threshold", FieldForm::Value, 9, offsetof(reprise_settings_t, hit_threshold), 0, 8, 8, true},
    {"max_bodies", FieldForm::Value, 10, offsetof(reprise_settings_t, max_bodies), 0, 4, 4, true},
    {"max_joints", FieldForm::Value, 11, offsetof(reprise_settings_t, max_joints), 0, 4, 4, true},
    {"max_contacts", FieldForm::Value, 12, offsetof(reprise_settings_t, max_contacts), 0, 4, 4, true},
    {"max_geometry_bytes", FieldForm::Value, 13, offsetof(reprise_settings_t, max_geometry_bytes), 0, 8, 8, true},
    {"revision", FieldForm::OptionalValue, 14, offsetof(reprise_settings_t, revision), 0, 4, 4},
};
inline constexpr StructLayout settings_layout{
    &settings_defaults, settings_defaults.struct_size, sizeof(reprise_settings_t), settings_fields};

}  // namespace reprise::layouts
