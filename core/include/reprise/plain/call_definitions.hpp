// Written by scripts/generate from the schemas. Do not edit.
// This header defines the typed calls. Each puts its struct in the form of C, and passes it on.
// clang-format off
#pragma once

#include "reprise/plain/calls.hpp"
#include "reprise/plain/conversion.hpp"
#include "reprise/plain/types.hpp"

namespace reprise::plain {
namespace internal {

template <>
struct Fields<reprise_hull_t> {
  static constexpr reprise_hull_t defaults = REPRISE_HULL_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.points, c.points, c.points_count);
  }
};

template <>
struct Fields<reprise_mesh_t> {
  static constexpr reprise_mesh_t defaults = REPRISE_MESH_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.vertices, c.vertices, c.vertices_count);
    visit(value.triangles, c.triangles, c.triangles_count);
    visit(value.file, c.file);
    visit(value.materials, c.materials, c.materials_count);
    visit(value.scale, c.scale);
    visit(value.up, c.up);
  }
};

template <>
struct Fields<reprise_height_field_t> {
  static constexpr reprise_height_field_t defaults = REPRISE_HEIGHT_FIELD_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.columns, c.columns);
    visit(value.rows, c.rows);
    visit(value.cell_size_x, c.cell_size_x);
    visit(value.cell_size_z, c.cell_size_z);
    visit(value.heights, c.heights, c.heights_count);
    visit(value.holes, c.holes, c.holes_count);
    visit(value.materials, c.materials, c.materials_count);
  }
};

template <>
struct Fields<reprise_cylinder_t> {
  static constexpr reprise_cylinder_t defaults = REPRISE_CYLINDER_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.radius, c.radius);
    visit(value.half_height, c.half_height);
    visit(value.sides, c.sides);
  }
};

template <>
struct Fields<reprise_cone_t> {
  static constexpr reprise_cone_t defaults = REPRISE_CONE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.radius, c.radius);
    visit(value.half_height, c.half_height);
    visit(value.sides, c.sides);
  }
};

template <>
struct Fields<reprise_sphere_t> {
  static constexpr reprise_sphere_t defaults = REPRISE_SPHERE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.radius, c.radius);
  }
};

template <>
struct Fields<reprise_box_t> {
  static constexpr reprise_box_t defaults = REPRISE_BOX_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.half_extents, c.half_extents);
  }
};

template <>
struct Fields<reprise_capsule_t> {
  static constexpr reprise_capsule_t defaults = REPRISE_CAPSULE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.radius, c.radius);
    visit(value.half_height, c.half_height);
  }
};

template <>
struct Fields<reprise_round_cylinder_t> {
  static constexpr reprise_round_cylinder_t defaults = REPRISE_ROUND_CYLINDER_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.radius, c.radius);
    visit(value.half_height, c.half_height);
  }
};

template <>
struct Fields<reprise_child_t> {
  static constexpr reprise_child_t defaults = REPRISE_CHILD_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit.template choice<1>(value.kind, c.kind, c.kind_as.sphere);
    visit.template choice<2>(value.kind, c.kind, c.kind_as.box);
    visit.template choice<3>(value.kind, c.kind, c.kind_as.capsule);
    visit.template choice<4>(value.kind, c.kind, c.kind_as.hull);
    visit.template choice<5>(value.kind, c.kind, c.kind_as.cylinder);
    visit(value.position, c.position);
    visit(value.rotation, c.rotation);
    visit(value.material, c.material);
  }
};

template <>
struct Fields<reprise_compound_t> {
  static constexpr reprise_compound_t defaults = REPRISE_COMPOUND_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.children, c.children, c.children_count);
  }
};

template <>
struct Fields<reprise_geometry_def_t> {
  static constexpr reprise_geometry_def_t defaults = REPRISE_GEOMETRY_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.id, c.id);
    visit(value.name, c.name);
    visit.template choice<1>(value.kind, c.kind, c.kind_as.hull);
    visit.template choice<2>(value.kind, c.kind, c.kind_as.mesh);
    visit.template choice<3>(value.kind, c.kind, c.kind_as.height_field);
    visit.template choice<4>(value.kind, c.kind, c.kind_as.cylinder);
    visit.template choice<5>(value.kind, c.kind, c.kind_as.cone);
    visit.template choice<6>(value.kind, c.kind, c.kind_as.compound);
  }
};

template <>
struct Fields<reprise_destroy_geometry_t> {
  static constexpr reprise_destroy_geometry_t defaults = REPRISE_DESTROY_GEOMETRY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.geometry, c.geometry);
  }
};

template <>
struct Fields<reprise_locks_t> {
  static constexpr reprise_locks_t defaults = REPRISE_LOCKS_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.x, c.x);
    visit(value.y, c.y);
    visit(value.z, c.z);
    visit(value.about_x, c.about_x);
    visit(value.about_y, c.about_y);
    visit(value.about_z, c.about_z);
  }
};

template <>
struct Fields<reprise_material_t> {
  static constexpr reprise_material_t defaults = REPRISE_MATERIAL_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.friction, c.friction);
    visit(value.restitution, c.restitution);
    visit(value.rolling_resistance, c.rolling_resistance);
    visit(value.conveyor_velocity, c.conveyor_velocity);
    visit(value.friction_combine, c.friction_combine);
    visit(value.restitution_combine, c.restitution_combine);
  }
};

template <>
struct Fields<reprise_shape_def_t> {
  static constexpr reprise_shape_def_t defaults = REPRISE_SHAPE_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.id, c.id);
    visit(value.name, c.name);
    visit.template choice<1>(value.kind, c.kind, c.kind_as.sphere);
    visit.template choice<2>(value.kind, c.kind, c.kind_as.box);
    visit.template choice<3>(value.kind, c.kind, c.kind_as.capsule);
    visit.template choice<4>(value.kind, c.kind, c.kind_as.cylinder);
    visit(value.geometry, c.geometry);
    visit(value.position, c.position);
    visit(value.rotation, c.rotation);
    visit(value.density, c.density);
    visit(value.friction, c.friction);
    visit(value.restitution, c.restitution);
    visit(value.rolling_resistance, c.rolling_resistance);
    visit(value.conveyor_velocity, c.conveyor_velocity);
    visit(value.friction_combine, c.friction_combine);
    visit(value.restitution_combine, c.restitution_combine);
    visit(value.materials, c.materials, c.materials_count);
    visit(value.scale, c.scale);
    visit(value.hit_events, c.hit_events);
    visit(value.category, c.category);
    visit(value.mask, c.mask);
    visit(value.sensor, c.sensor);
    visit(value.one_way, c.one_way);
  }
};

template <>
struct Fields<reprise_body_def_t> {
  static constexpr reprise_body_def_t defaults = REPRISE_BODY_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.id, c.id);
    visit(value.name, c.name);
    visit(value.type, c.type);
    visit(value.position, c.position);
    visit(value.rotation, c.rotation);
    visit(value.linear_velocity, c.linear_velocity);
    visit(value.angular_velocity, c.angular_velocity);
    visit(value.linear_damping, c.linear_damping);
    visit(value.angular_damping, c.angular_damping);
    visit(value.gravity_factor, c.gravity_factor);
    visit(value.bullet, c.bullet);
    visit(value.lock_rotation, c.lock_rotation);
    visit(value.locks, c.locks);
    visit(value.allow_sleep, c.allow_sleep);
    visit(value.enabled, c.enabled);
    visit(value.user_value, c.user_value);
    visit(value.mass, c.mass);
    visit(value.centre_of_mass, c.centre_of_mass);
    visit(value.inertia, c.inertia);
    visit(value.inertia_rotation, c.inertia_rotation);
    visit(value.gyroscopic, c.gyroscopic);
    visit(value.shapes, c.shapes, c.shapes_count);
    visit(value.min_substeps, c.min_substeps);
    visit(value.pose_history_ticks, c.pose_history_ticks);
  }
};

template <>
struct Fields<reprise_destroy_body_t> {
  static constexpr reprise_destroy_body_t defaults = REPRISE_DESTROY_BODY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
  }
};

template <>
struct Fields<reprise_frame_t> {
  static constexpr reprise_frame_t defaults = REPRISE_FRAME_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.position, c.position);
    visit(value.rotation, c.rotation);
  }
};

template <>
struct Fields<reprise_rotation_spring_t> {
  static constexpr reprise_rotation_spring_t defaults = REPRISE_ROTATION_SPRING_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.frequency, c.frequency);
    visit(value.damping_ratio, c.damping_ratio);
    visit(value.target, c.target);
    visit(value.max_torque, c.max_torque);
  }
};

template <>
struct Fields<reprise_rotation_motor_t> {
  static constexpr reprise_rotation_motor_t defaults = REPRISE_ROTATION_MOTOR_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.velocity, c.velocity);
    visit(value.max_torque, c.max_torque);
  }
};

template <>
struct Fields<reprise_spherical_t> {
  static constexpr reprise_spherical_t defaults = REPRISE_SPHERICAL_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.swing, c.swing);
    visit(value.twist, c.twist);
    visit(value.spring, c.spring);
    visit(value.motor, c.motor);
    visit(value.friction, c.friction);
    visit(value.damping, c.damping);
    visit(value.torque, c.torque);
  }
};

template <>
struct Fields<reprise_angular_spring_t> {
  static constexpr reprise_angular_spring_t defaults = REPRISE_ANGULAR_SPRING_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.frequency, c.frequency);
    visit(value.damping_ratio, c.damping_ratio);
    visit(value.target, c.target);
    visit(value.max_torque, c.max_torque);
  }
};

template <>
struct Fields<reprise_angular_motor_t> {
  static constexpr reprise_angular_motor_t defaults = REPRISE_ANGULAR_MOTOR_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.speed, c.speed);
    visit(value.max_torque, c.max_torque);
  }
};

template <>
struct Fields<reprise_revolute_t> {
  static constexpr reprise_revolute_t defaults = REPRISE_REVOLUTE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.limits, c.limits);
    visit(value.spring, c.spring);
    visit(value.motor, c.motor);
    visit(value.friction, c.friction);
    visit(value.damping, c.damping);
    visit(value.torque, c.torque);
  }
};

template <>
struct Fields<reprise_position_spring_t> {
  static constexpr reprise_position_spring_t defaults = REPRISE_POSITION_SPRING_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.frequency, c.frequency);
    visit(value.damping_ratio, c.damping_ratio);
    visit(value.target, c.target);
    visit(value.max_force, c.max_force);
  }
};

template <>
struct Fields<reprise_weld_t> {
  static constexpr reprise_weld_t defaults = REPRISE_WELD_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.linear_spring, c.linear_spring);
    visit(value.angular_spring, c.angular_spring);
  }
};

template <>
struct Fields<reprise_linear_spring_t> {
  static constexpr reprise_linear_spring_t defaults = REPRISE_LINEAR_SPRING_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.frequency, c.frequency);
    visit(value.damping_ratio, c.damping_ratio);
    visit(value.target, c.target);
    visit(value.max_force, c.max_force);
  }
};

template <>
struct Fields<reprise_linear_motor_t> {
  static constexpr reprise_linear_motor_t defaults = REPRISE_LINEAR_MOTOR_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.speed, c.speed);
    visit(value.max_force, c.max_force);
  }
};

template <>
struct Fields<reprise_distance_t> {
  static constexpr reprise_distance_t defaults = REPRISE_DISTANCE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.length, c.length);
    visit(value.limits, c.limits);
    visit(value.spring, c.spring);
    visit(value.motor, c.motor);
    visit(value.friction, c.friction);
    visit(value.damping, c.damping);
    visit(value.force, c.force);
  }
};

template <>
struct Fields<reprise_prismatic_t> {
  static constexpr reprise_prismatic_t defaults = REPRISE_PRISMATIC_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.limits, c.limits);
    visit(value.spring, c.spring);
    visit(value.motor, c.motor);
    visit(value.friction, c.friction);
    visit(value.damping, c.damping);
    visit(value.force, c.force);
  }
};

template <>
struct Fields<reprise_wheel_t> {
  static constexpr reprise_wheel_t defaults = REPRISE_WHEEL_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.suspension, c.suspension);
    visit(value.steering, c.steering);
    visit(value.spin, c.spin);
  }
};

template <>
struct Fields<reprise_position_motor_t> {
  static constexpr reprise_position_motor_t defaults = REPRISE_POSITION_MOTOR_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.velocity, c.velocity);
    visit(value.max_force, c.max_force);
  }
};

template <>
struct Fields<reprise_motor_joint_t> {
  static constexpr reprise_motor_joint_t defaults = REPRISE_MOTOR_JOINT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.linear_spring, c.linear_spring);
    visit(value.angular_spring, c.angular_spring);
    visit(value.linear_motor, c.linear_motor);
    visit(value.angular_motor, c.angular_motor);
    visit(value.linear_friction, c.linear_friction);
    visit(value.angular_friction, c.angular_friction);
  }
};

template <>
struct Fields<reprise_parallel_t> {
  static constexpr reprise_parallel_t defaults = REPRISE_PARALLEL_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.spring, c.spring);
  }
};

template <>
struct Fields<reprise_filter_joint_t> {
  static constexpr reprise_filter_joint_t defaults = REPRISE_FILTER_JOINT_INIT;
  static void each(auto&, auto&, auto) {
  }
};

template <>
struct Fields<reprise_six_axis_t> {
  static constexpr reprise_six_axis_t defaults = REPRISE_SIX_AXIS_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.x, c.x);
    visit(value.y, c.y);
    visit(value.z, c.z);
    visit(value.about_x, c.about_x);
    visit(value.about_y, c.about_y);
    visit(value.about_z, c.about_z);
  }
};

template <>
struct Fields<reprise_joint_def_t> {
  static constexpr reprise_joint_def_t defaults = REPRISE_JOINT_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.id, c.id);
    visit(value.name, c.name);
    visit(value.body_a, c.body_a);
    visit(value.body_b, c.body_b);
    visit(value.frame_a, c.frame_a);
    visit(value.frame_b, c.frame_b);
    visit(value.collide_connected, c.collide_connected);
    visit.template choice<1>(value.kind, c.kind, c.kind_as.spherical);
    visit.template choice<2>(value.kind, c.kind, c.kind_as.revolute);
    visit.template choice<3>(value.kind, c.kind, c.kind_as.weld);
    visit.template choice<4>(value.kind, c.kind, c.kind_as.distance);
    visit.template choice<5>(value.kind, c.kind, c.kind_as.prismatic);
    visit.template choice<6>(value.kind, c.kind, c.kind_as.wheel);
    visit.template choice<7>(value.kind, c.kind, c.kind_as.motor);
    visit.template choice<8>(value.kind, c.kind, c.kind_as.parallel);
    visit.template choice<9>(value.kind, c.kind, c.kind_as.filter);
    visit.template choice<10>(value.kind, c.kind, c.kind_as.six_axis);
    visit(value.force_threshold, c.force_threshold);
    visit(value.torque_threshold, c.torque_threshold);
    visit(value.breakable, c.breakable);
  }
};

template <>
struct Fields<reprise_destroy_joint_t> {
  static constexpr reprise_destroy_joint_t defaults = REPRISE_DESTROY_JOINT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.joint, c.joint);
  }
};

template <>
struct Fields<reprise_apply_impulse_t> {
  static constexpr reprise_apply_impulse_t defaults = REPRISE_APPLY_IMPULSE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.impulse, c.impulse);
    visit(value.point, c.point);
  }
};

template <>
struct Fields<reprise_apply_angular_impulse_t> {
  static constexpr reprise_apply_angular_impulse_t defaults = REPRISE_APPLY_ANGULAR_IMPULSE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.impulse, c.impulse);
  }
};

template <>
struct Fields<reprise_apply_force_t> {
  static constexpr reprise_apply_force_t defaults = REPRISE_APPLY_FORCE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.force, c.force);
    visit(value.point, c.point);
  }
};

template <>
struct Fields<reprise_apply_torque_t> {
  static constexpr reprise_apply_torque_t defaults = REPRISE_APPLY_TORQUE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.torque, c.torque);
  }
};

template <>
struct Fields<reprise_set_velocity_t> {
  static constexpr reprise_set_velocity_t defaults = REPRISE_SET_VELOCITY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.linear, c.linear);
    visit(value.angular, c.angular);
  }
};

template <>
struct Fields<reprise_set_pose_t> {
  static constexpr reprise_set_pose_t defaults = REPRISE_SET_POSE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.position, c.position);
    visit(value.rotation, c.rotation);
  }
};

template <>
struct Fields<reprise_set_gravity_t> {
  static constexpr reprise_set_gravity_t defaults = REPRISE_SET_GRAVITY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.gravity, c.gravity);
  }
};

template <>
struct Fields<reprise_set_body_t> {
  static constexpr reprise_set_body_t defaults = REPRISE_SET_BODY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.name, c.name);
    visit(value.user_value, c.user_value);
    visit(value.linear_damping, c.linear_damping);
    visit(value.angular_damping, c.angular_damping);
    visit(value.gravity_factor, c.gravity_factor);
    visit(value.bullet, c.bullet);
    visit(value.gyroscopic, c.gyroscopic);
    visit(value.allow_sleep, c.allow_sleep);
    visit(value.locks, c.locks);
    visit(value.min_substeps, c.min_substeps);
    visit(value.pose_history_ticks, c.pose_history_ticks);
  }
};

template <>
struct Fields<reprise_set_mass_t> {
  static constexpr reprise_set_mass_t defaults = REPRISE_SET_MASS_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.mass, c.mass);
    visit(value.centre_of_mass, c.centre_of_mass);
    visit(value.inertia, c.inertia);
    visit(value.inertia_rotation, c.inertia_rotation);
  }
};

template <>
struct Fields<reprise_set_type_t> {
  static constexpr reprise_set_type_t defaults = REPRISE_SET_TYPE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.type, c.type);
  }
};

template <>
struct Fields<reprise_enable_body_t> {
  static constexpr reprise_enable_body_t defaults = REPRISE_ENABLE_BODY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
  }
};

template <>
struct Fields<reprise_disable_body_t> {
  static constexpr reprise_disable_body_t defaults = REPRISE_DISABLE_BODY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
  }
};

template <>
struct Fields<reprise_wake_body_t> {
  static constexpr reprise_wake_body_t defaults = REPRISE_WAKE_BODY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
  }
};

template <>
struct Fields<reprise_sleep_body_t> {
  static constexpr reprise_sleep_body_t defaults = REPRISE_SLEEP_BODY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
  }
};

template <>
struct Fields<reprise_set_target_t> {
  static constexpr reprise_set_target_t defaults = REPRISE_SET_TARGET_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.position, c.position);
    visit(value.rotation, c.rotation);
    visit(value.ticks, c.ticks);
  }
};

template <>
struct Fields<reprise_add_shape_t> {
  static constexpr reprise_add_shape_t defaults = REPRISE_ADD_SHAPE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.shape, c.shape);
  }
};

template <>
struct Fields<reprise_set_shape_t> {
  static constexpr reprise_set_shape_t defaults = REPRISE_SET_SHAPE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.shape, c.shape);
  }
};

template <>
struct Fields<reprise_remove_shape_t> {
  static constexpr reprise_remove_shape_t defaults = REPRISE_REMOVE_SHAPE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.shape, c.shape);
  }
};

template <>
struct Fields<reprise_set_material_t> {
  static constexpr reprise_set_material_t defaults = REPRISE_SET_MATERIAL_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.shape, c.shape);
    visit(value.material, c.material);
  }
};

template <>
struct Fields<reprise_explode_t> {
  static constexpr reprise_explode_t defaults = REPRISE_EXPLODE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.position, c.position);
    visit(value.radius, c.radius);
    visit(value.falloff, c.falloff);
    visit(value.impulse_per_area, c.impulse_per_area);
    visit(value.mask, c.mask);
  }
};

template <>
struct Fields<reprise_set_joint_t> {
  static constexpr reprise_set_joint_t defaults = REPRISE_SET_JOINT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.joint, c.joint);
    visit(value.frame_a, c.frame_a);
    visit(value.frame_b, c.frame_b);
    visit(value.collide_connected, c.collide_connected);
    visit.template choice<1>(value.kind, c.kind, c.kind_as.spherical);
    visit.template choice<2>(value.kind, c.kind, c.kind_as.revolute);
    visit.template choice<3>(value.kind, c.kind, c.kind_as.weld);
    visit.template choice<4>(value.kind, c.kind, c.kind_as.distance);
    visit.template choice<5>(value.kind, c.kind, c.kind_as.prismatic);
    visit.template choice<6>(value.kind, c.kind, c.kind_as.wheel);
    visit.template choice<7>(value.kind, c.kind, c.kind_as.motor);
    visit.template choice<8>(value.kind, c.kind, c.kind_as.parallel);
    visit.template choice<9>(value.kind, c.kind, c.kind_as.filter);
    visit.template choice<10>(value.kind, c.kind, c.kind_as.six_axis);
    visit(value.replace, c.replace);
    visit(value.force_threshold, c.force_threshold);
    visit(value.torque_threshold, c.torque_threshold);
    visit(value.breakable, c.breakable);
  }
};

template <>
struct Fields<reprise_ragdoll_def_t> {
  static constexpr reprise_ragdoll_def_t defaults = REPRISE_RAGDOLL_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.name, c.name);
    visit(value.position, c.position);
    visit(value.facing, c.facing);
    visit(value.height, c.height);
    visit(value.physique, c.physique);
    visit(value.ankles, c.ankles);
    visit(value.first_body, c.first_body);
    visit(value.first_joint, c.first_joint);
    visit(value.linear_velocity, c.linear_velocity);
    visit(value.joint_friction, c.joint_friction);
    visit(value.category, c.category);
    visit(value.mask, c.mask);
    visit(value.pose_history_ticks, c.pose_history_ticks);
  }
};

template <>
struct Fields<reprise_character_def_t> {
  static constexpr reprise_character_def_t defaults = REPRISE_CHARACTER_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.id, c.id);
    visit(value.name, c.name);
    visit(value.position, c.position);
    visit(value.radius, c.radius);
    visit(value.height, c.height);
    visit(value.mass, c.mass);
    visit(value.max_slope, c.max_slope);
    visit(value.step_height, c.step_height);
    visit(value.push_force, c.push_force);
    visit(value.gravity_factor, c.gravity_factor);
    visit(value.category, c.category);
    visit(value.mask, c.mask);
    visit(value.pose_history_ticks, c.pose_history_ticks);
  }
};

template <>
struct Fields<reprise_move_character_t> {
  static constexpr reprise_move_character_t defaults = REPRISE_MOVE_CHARACTER_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.velocity, c.velocity);
    visit(value.jump, c.jump);
    visit(value.height, c.height);
  }
};

template <>
struct Fields<reprise_add_player_t> {
  static constexpr reprise_add_player_t defaults = REPRISE_ADD_PLAYER_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.player, c.player);
  }
};

template <>
struct Fields<reprise_remove_player_t> {
  static constexpr reprise_remove_player_t defaults = REPRISE_REMOVE_PLAYER_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.player, c.player);
  }
};

template <>
struct Fields<reprise_set_input_t> {
  static constexpr reprise_set_input_t defaults = REPRISE_SET_INPUT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.player, c.player);
    visit(value.held, c.held, c.held_count);
    visit(value.once, c.once, c.once_count);
  }
};

template <>
struct Fields<reprise_write_memory_t> {
  static constexpr reprise_write_memory_t defaults = REPRISE_WRITE_MEMORY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.size, c.size);
    visit(value.offset, c.offset);
    visit(value.bytes, c.bytes, c.bytes_count);
  }
};

template <>
struct Fields<reprise_raise_event_t> {
  static constexpr reprise_raise_event_t defaults = REPRISE_RAISE_EVENT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.code, c.code);
    visit(value.subject, c.subject);
  }
};

template <>
struct Fields<reprise_skin_def_t> {
  static constexpr reprise_skin_def_t defaults = REPRISE_SKIN_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.vertices, c.vertices, c.vertices_count);
    visit(value.triangles, c.triangles, c.triangles_count);
    visit(value.weights, c.weights, c.weights_count);
  }
};

template <>
struct Fields<reprise_figure_def_t> {
  static constexpr reprise_figure_def_t defaults = REPRISE_FIGURE_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.id, c.id);
    visit(value.name, c.name);
    visit(value.position, c.position);
    visit(value.facing, c.facing);
    visit(value.height, c.height);
    visit(value.physique, c.physique);
    visit(value.legs, c.legs);
    visit(value.arms, c.arms);
    visit(value.ankles, c.ankles);
    visit(value.first_body, c.first_body);
    visit(value.first_joint, c.first_joint);
    visit(value.knockdown_speed, c.knockdown_speed);
    visit(value.gets_up, c.gets_up);
    visit(value.skin, c.skin);
    visit(value.category, c.category);
    visit(value.mask, c.mask);
    visit(value.pose_history_ticks, c.pose_history_ticks);
  }
};

template <>
struct Fields<reprise_destroy_figure_t> {
  static constexpr reprise_destroy_figure_t defaults = REPRISE_DESTROY_FIGURE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
  }
};

template <>
struct Fields<reprise_walk_to_t> {
  static constexpr reprise_walk_to_t defaults = REPRISE_WALK_TO_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
    visit(value.target, c.target);
    visit(value.facing, c.facing);
    visit(value.speed, c.speed);
  }
};

template <>
struct Fields<reprise_sit_t> {
  static constexpr reprise_sit_t defaults = REPRISE_SIT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
    visit(value.seat, c.seat);
    visit(value.facing, c.facing);
  }
};

template <>
struct Fields<reprise_stand_up_t> {
  static constexpr reprise_stand_up_t defaults = REPRISE_STAND_UP_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
  }
};

template <>
struct Fields<reprise_lie_down_t> {
  static constexpr reprise_lie_down_t defaults = REPRISE_LIE_DOWN_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
    visit(value.head, c.head);
  }
};

template <>
struct Fields<reprise_get_up_t> {
  static constexpr reprise_get_up_t defaults = REPRISE_GET_UP_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
  }
};

template <>
struct Fields<reprise_set_figure_mode_t> {
  static constexpr reprise_set_figure_mode_t defaults = REPRISE_SET_FIGURE_MODE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
    visit(value.mode, c.mode);
  }
};

template <>
struct Fields<reprise_bone_pose_t> {
  static constexpr reprise_bone_pose_t defaults = REPRISE_BONE_POSE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.position, c.position);
    visit(value.rotation, c.rotation);
  }
};

template <>
struct Fields<reprise_pose_figure_t> {
  static constexpr reprise_pose_figure_t defaults = REPRISE_POSE_FIGURE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
    visit(value.bones, c.bones, c.bones_count);
  }
};

template <>
struct Fields<reprise_wheel_def_t> {
  static constexpr reprise_wheel_def_t defaults = REPRISE_WHEEL_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.position, c.position);
    visit(value.radius, c.radius);
    visit(value.steers, c.steers);
    visit(value.drives, c.drives);
    visit(value.handbrake, c.handbrake);
    visit(value.grip, c.grip);
  }
};

template <>
struct Fields<reprise_vehicle_tuning_t> {
  static constexpr reprise_vehicle_tuning_t defaults = REPRISE_VEHICLE_TUNING_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.suspension_frequency, c.suspension_frequency);
    visit(value.suspension_damping, c.suspension_damping);
    visit(value.suspension_travel, c.suspension_travel);
    visit(value.anti_roll, c.anti_roll);
    visit(value.grip, c.grip);
    visit(value.slip, c.slip);
    visit(value.rolling_resistance, c.rolling_resistance);
    visit(value.acceleration, c.acceleration);
    visit(value.top_speed, c.top_speed);
    visit(value.reverse_speed, c.reverse_speed);
    visit(value.braking, c.braking);
    visit(value.handbraking, c.handbraking);
    visit(value.max_steer, c.max_steer);
    visit(value.steer_rate, c.steer_rate);
    visit(value.cornering, c.cornering);
    visit(value.weight_transfer, c.weight_transfer);
    visit(value.balance, c.balance);
    visit(value.traction_control, c.traction_control);
    visit(value.anti_lock, c.anti_lock);
    visit(value.stability_control, c.stability_control);
    visit(value.ray_wheels, c.ray_wheels);
  }
};

template <>
struct Fields<reprise_vehicle_def_t> {
  static constexpr reprise_vehicle_def_t defaults = REPRISE_VEHICLE_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.id, c.id);
    visit(value.name, c.name);
    visit(value.body, c.body);
    visit(value.wheels, c.wheels, c.wheels_count);
    visit(value.tuning, c.tuning);
    visit(value.mask, c.mask);
  }
};

template <>
struct Fields<reprise_destroy_vehicle_t> {
  static constexpr reprise_destroy_vehicle_t defaults = REPRISE_DESTROY_VEHICLE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.vehicle, c.vehicle);
  }
};

template <>
struct Fields<reprise_drive_vehicle_t> {
  static constexpr reprise_drive_vehicle_t defaults = REPRISE_DRIVE_VEHICLE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.vehicle, c.vehicle);
    visit(value.throttle, c.throttle);
    visit(value.brake, c.brake);
    visit(value.steer, c.steer);
    visit(value.handbrake, c.handbrake);
  }
};

template <>
struct Fields<reprise_set_vehicle_t> {
  static constexpr reprise_set_vehicle_t defaults = REPRISE_SET_VEHICLE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.vehicle, c.vehicle);
    visit(value.tuning, c.tuning);
  }
};

template <>
struct Fields<reprise_memory_field_def_t> {
  static constexpr reprise_memory_field_def_t defaults = REPRISE_MEMORY_FIELD_DEF_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.name, c.name);
    visit(value.type, c.type);
    visit(value.offset, c.offset);
    visit(value.count, c.count);
    visit(value.stride, c.stride);
  }
};

template <>
struct Fields<reprise_declare_rules_t> {
  static constexpr reprise_declare_rules_t defaults = REPRISE_DECLARE_RULES_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.name, c.name);
    visit(value.version, c.version);
    visit(value.max_input_bytes, c.max_input_bytes);
    visit(value.fields, c.fields, c.fields_count);
  }
};

template <>
struct Fields<reprise_start_game_t> {
  static constexpr reprise_start_game_t defaults = REPRISE_START_GAME_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.parameters, c.parameters, c.parameters_count);
    visit(value.seed, c.seed);
  }
};

template <>
struct Fields<reprise_finish_game_t> {
  static constexpr reprise_finish_game_t defaults = REPRISE_FINISH_GAME_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.result, c.result, c.result_count);
  }
};

template <>
struct Fields<reprise_query_filter_t> {
  static constexpr reprise_query_filter_t defaults = REPRISE_QUERY_FILTER_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.mask, c.mask);
    visit(value.ignore, c.ignore, c.ignore_count);
    visit(value.static_bodies, c.static_bodies);
    visit(value.kinematic_bodies, c.kinematic_bodies);
    visit(value.dynamic_bodies, c.dynamic_bodies);
    visit(value.characters, c.characters);
    visit(value.sensors, c.sensors);
    visit(value.tick, c.tick);
  }
};

template <>
struct Fields<reprise_cast_ray_t> {
  static constexpr reprise_cast_ray_t defaults = REPRISE_CAST_RAY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.origin, c.origin);
    visit(value.translation, c.translation);
    visit(value.filter, c.filter);
    visit(value.max_hits, c.max_hits);
  }
};

template <>
struct Fields<reprise_query_shape_t> {
  static constexpr reprise_query_shape_t defaults = REPRISE_QUERY_SHAPE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit.template choice<1>(value.kind, c.kind, c.kind_as.sphere);
    visit.template choice<2>(value.kind, c.kind, c.kind_as.box);
    visit.template choice<3>(value.kind, c.kind, c.kind_as.capsule);
    visit.template choice<4>(value.kind, c.kind, c.kind_as.hull);
    visit.template choice<5>(value.kind, c.kind, c.kind_as.cylinder);
    visit(value.geometry, c.geometry);
    visit(value.position, c.position);
    visit(value.rotation, c.rotation);
  }
};

template <>
struct Fields<reprise_cast_shape_t> {
  static constexpr reprise_cast_shape_t defaults = REPRISE_CAST_SHAPE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.shape, c.shape);
    visit(value.translation, c.translation);
    visit(value.filter, c.filter);
    visit(value.max_hits, c.max_hits);
  }
};

template <>
struct Fields<reprise_overlap_t> {
  static constexpr reprise_overlap_t defaults = REPRISE_OVERLAP_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.shape, c.shape);
    visit(value.filter, c.filter);
    visit(value.max_hits, c.max_hits);
  }
};

template <>
struct Fields<reprise_closest_point_t> {
  static constexpr reprise_closest_point_t defaults = REPRISE_CLOSEST_POINT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.point, c.point);
    visit(value.max_distance, c.max_distance);
    visit(value.filter, c.filter);
    visit(value.max_hits, c.max_hits);
  }
};

template <>
struct Fields<reprise_read_character_t> {
  static constexpr reprise_read_character_t defaults = REPRISE_READ_CHARACTER_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
  }
};

template <>
struct Fields<reprise_read_body_t> {
  static constexpr reprise_read_body_t defaults = REPRISE_READ_BODY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
  }
};

template <>
struct Fields<reprise_read_contacts_t> {
  static constexpr reprise_read_contacts_t defaults = REPRISE_READ_CONTACTS_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
  }
};

template <>
struct Fields<reprise_read_overlaps_t> {
  static constexpr reprise_read_overlaps_t defaults = REPRISE_READ_OVERLAPS_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
  }
};

template <>
struct Fields<reprise_read_joint_t> {
  static constexpr reprise_read_joint_t defaults = REPRISE_READ_JOINT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.joint, c.joint);
  }
};

template <>
struct Fields<reprise_read_figure_t> {
  static constexpr reprise_read_figure_t defaults = REPRISE_READ_FIGURE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
    visit(value.mesh, c.mesh);
    visit(value.skin, c.skin);
  }
};

template <>
struct Fields<reprise_seat_spot_t> {
  static constexpr reprise_seat_spot_t defaults = REPRISE_SEAT_SPOT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
    visit(value.seat, c.seat);
    visit(value.facing, c.facing);
  }
};

template <>
struct Fields<reprise_bedroll_spot_t> {
  static constexpr reprise_bedroll_spot_t defaults = REPRISE_BEDROLL_SPOT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
    visit(value.bedroll, c.bedroll);
    visit(value.head, c.head);
  }
};

template <>
struct Fields<reprise_farthest_flesh_t> {
  static constexpr reprise_farthest_flesh_t defaults = REPRISE_FARTHEST_FLESH_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.figure, c.figure);
    visit(value.bone, c.bone);
    visit(value.direction, c.direction);
    visit(value.point, c.point);
    visit(value.radius, c.radius);
  }
};

template <>
struct Fields<reprise_read_vehicle_t> {
  static constexpr reprise_read_vehicle_t defaults = REPRISE_READ_VEHICLE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.vehicle, c.vehicle);
  }
};

template <>
struct Fields<reprise_read_past_pose_t> {
  static constexpr reprise_read_past_pose_t defaults = REPRISE_READ_PAST_POSE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.tick, c.tick);
  }
};

template <>
struct Fields<reprise_read_game_t> {
  static constexpr reprise_read_game_t defaults = REPRISE_READ_GAME_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.with_fields, c.with_fields);
  }
};

template <>
struct Fields<reprise_read_memory_t> {
  static constexpr reprise_read_memory_t defaults = REPRISE_READ_MEMORY_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.offset, c.offset);
    visit(value.max_bytes, c.max_bytes);
  }
};

template <>
struct Fields<reprise_hit_t> {
  static constexpr reprise_hit_t defaults = REPRISE_HIT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.shape, c.shape);
    visit(value.triangle, c.triangle);
    visit(value.fraction, c.fraction);
    visit(value.distance, c.distance);
    visit(value.point, c.point);
    visit(value.normal, c.normal);
  }
};

template <>
struct Fields<reprise_character_state_t> {
  static constexpr reprise_character_state_t defaults = REPRISE_CHARACTER_STATE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.position, c.position);
    visit(value.velocity, c.velocity);
    visit(value.walk_velocity, c.walk_velocity);
    visit(value.grounded, c.grounded);
    visit(value.ground_body, c.ground_body);
    visit(value.ground_shape, c.ground_shape);
    visit(value.ground_normal, c.ground_normal);
    visit(value.ground_velocity, c.ground_velocity);
    visit(value.height, c.height);
    visit(value.crushed, c.crushed);
  }
};

template <>
struct Fields<reprise_body_info_t> {
  static constexpr reprise_body_info_t defaults = REPRISE_BODY_INFO_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.user_value, c.user_value);
    visit(value.enabled, c.enabled);
    visit(value.mass, c.mass);
    visit(value.centre_of_mass, c.centre_of_mass);
    visit(value.shapes, c.shapes, c.shapes_count);
  }
};

template <>
struct Fields<reprise_contact_t> {
  static constexpr reprise_contact_t defaults = REPRISE_CONTACT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body_a, c.body_a);
    visit(value.body_b, c.body_b);
    visit(value.shape_a, c.shape_a);
    visit(value.shape_b, c.shape_b);
    visit(value.triangle, c.triangle);
    visit(value.normal, c.normal);
    visit(value.points, c.points, c.points_count);
    visit(value.impulse, c.impulse);
  }
};

template <>
struct Fields<reprise_sensor_overlap_t> {
  static constexpr reprise_sensor_overlap_t defaults = REPRISE_SENSOR_OVERLAP_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body_a, c.body_a);
    visit(value.body_b, c.body_b);
    visit(value.shape_a, c.shape_a);
    visit(value.shape_b, c.shape_b);
  }
};

template <>
struct Fields<reprise_joint_state_t> {
  static constexpr reprise_joint_state_t defaults = REPRISE_JOINT_STATE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.joint, c.joint);
    visit(value.body_a, c.body_a);
    visit(value.body_b, c.body_b);
    visit(value.force, c.force);
    visit(value.torque, c.torque);
    visit(value.translation, c.translation);
    visit(value.angles, c.angles);
    visit(value.linear_velocity, c.linear_velocity);
    visit(value.angular_velocity, c.angular_velocity);
    visit(value.turns, c.turns);
  }
};

template <>
struct Fields<reprise_figure_state_t> {
  static constexpr reprise_figure_state_t defaults = REPRISE_FIGURE_STATE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.id, c.id);
    visit(value.name, c.name);
    visit(value.mode, c.mode);
    visit(value.failure, c.failure);
    visit(value.first_body, c.first_body);
    visit(value.first_joint, c.first_joint);
    visit(value.position, c.position);
    visit(value.facing, c.facing);
    visit(value.support, c.support);
    visit(value.left_foot_planted, c.left_foot_planted);
    visit(value.right_foot_planted, c.right_foot_planted);
    visit(value.targets, c.targets, c.targets_count);
    visit(value.vertices, c.vertices, c.vertices_count);
    visit(value.triangles, c.triangles, c.triangles_count);
    visit(value.skin, c.skin);
    visit(value.rest_positions, c.rest_positions, c.rest_positions_count);
  }
};

template <>
struct Fields<reprise_spot_t> {
  static constexpr reprise_spot_t defaults = REPRISE_SPOT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.failure, c.failure);
    visit(value.position, c.position);
    visit(value.facing, c.facing);
  }
};

template <>
struct Fields<reprise_wheel_state_t> {
  static constexpr reprise_wheel_state_t defaults = REPRISE_WHEEL_STATE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.position, c.position);
    visit(value.rotation, c.rotation);
    visit(value.radius, c.radius);
    visit(value.compression, c.compression);
    visit(value.steer_angle, c.steer_angle);
    visit(value.spin, c.spin);
    visit(value.grounded, c.grounded);
    visit(value.ground_body, c.ground_body);
    visit(value.ground_shape, c.ground_shape);
    visit(value.ground_point, c.ground_point);
    visit(value.ground_normal, c.ground_normal);
    visit(value.load, c.load);
    visit(value.forward_slip, c.forward_slip);
    visit(value.side_slip, c.side_slip);
  }
};

template <>
struct Fields<reprise_vehicle_state_t> {
  static constexpr reprise_vehicle_state_t defaults = REPRISE_VEHICLE_STATE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.id, c.id);
    visit(value.name, c.name);
    visit(value.body, c.body);
    visit(value.speed, c.speed);
    visit(value.throttle, c.throttle);
    visit(value.brake, c.brake);
    visit(value.steer, c.steer);
    visit(value.handbrake, c.handbrake);
    visit(value.wheels, c.wheels, c.wheels_count);
    visit(value.tuning, c.tuning);
  }
};

template <>
struct Fields<reprise_past_pose_t> {
  static constexpr reprise_past_pose_t defaults = REPRISE_PAST_POSE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.body, c.body);
    visit(value.tick, c.tick);
    visit(value.position, c.position);
    visit(value.rotation, c.rotation);
    visit(value.enabled, c.enabled);
    visit(value.height, c.height);
  }
};

template <>
struct Fields<reprise_game_state_t> {
  static constexpr reprise_game_state_t defaults = REPRISE_GAME_STATE_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.name, c.name);
    visit(value.version, c.version);
    visit(value.max_input_bytes, c.max_input_bytes);
    visit(value.fields, c.fields, c.fields_count);
    visit(value.parameters, c.parameters, c.parameters_count);
    visit(value.seed, c.seed);
    visit(value.start_tick, c.start_tick);
    visit(value.finished, c.finished);
    visit(value.finish_tick, c.finish_tick);
    visit(value.result, c.result, c.result_count);
  }
};

template <>
struct Fields<reprise_query_result_t> {
  static constexpr reprise_query_result_t defaults = REPRISE_QUERY_RESULT_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.not_found, c.not_found);
    visit(value.hits, c.hits, c.hits_count);
    visit(value.character, c.character);
    visit(value.body, c.body);
    visit(value.contacts, c.contacts, c.contacts_count);
    visit(value.overlaps, c.overlaps, c.overlaps_count);
    visit(value.joint, c.joint);
    visit(value.figure, c.figure);
    visit(value.spot, c.spot);
    visit(value.vehicle, c.vehicle);
    visit(value.past_pose, c.past_pose);
    visit(value.game, c.game);
    visit(value.memory, c.memory, c.memory_count);
  }
};

template <>
struct Fields<reprise_settings_t> {
  static constexpr reprise_settings_t defaults = REPRISE_SETTINGS_INIT;
  static void each(auto& value, auto& c, auto visit) {
    visit(value.tick_rate, c.tick_rate);
    visit(value.substeps, c.substeps);
    visit(value.gravity, c.gravity);
    visit(value.sleep, c.sleep);
    visit(value.continuous, c.continuous);
    visit(value.restitution_threshold, c.restitution_threshold);
    visit(value.restitution_passes, c.restitution_passes);
    visit(value.restitution_propagation, c.restitution_propagation);
    visit(value.continuous_threshold, c.continuous_threshold);
    visit(value.hit_threshold, c.hit_threshold);
    visit(value.max_bodies, c.max_bodies);
    visit(value.max_joints, c.max_joints);
    visit(value.max_contacts, c.max_contacts);
    visit(value.max_geometry_bytes, c.max_geometry_bytes);
    visit(value.revision, c.revision);
  }
};

}  // namespace internal

template <class Self, class Result>
Result CommandCalls<Self, Result>::create_geometry(const GeometryDef& command) {
  return internal::give<reprise_geometry_def_t>(self(), REPRISE_ACTION_CREATE_GEOMETRY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::destroy_geometry(const DestroyGeometry& command) {
  return internal::give<reprise_destroy_geometry_t>(self(), REPRISE_ACTION_DESTROY_GEOMETRY,
      command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::destroy_geometry(std::uint64_t geometry) {
  return destroy_geometry(DestroyGeometry{geometry});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::create_body(const BodyDef& command) {
  return internal::give<reprise_body_def_t>(self(), REPRISE_ACTION_CREATE_BODY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::destroy_body(const DestroyBody& command) {
  return internal::give<reprise_destroy_body_t>(self(), REPRISE_ACTION_DESTROY_BODY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::destroy_body(std::uint64_t body) {
  return destroy_body(DestroyBody{body});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::create_joint(const JointDef& command) {
  return internal::give<reprise_joint_def_t>(self(), REPRISE_ACTION_CREATE_JOINT, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::destroy_joint(const DestroyJoint& command) {
  return internal::give<reprise_destroy_joint_t>(self(), REPRISE_ACTION_DESTROY_JOINT, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::destroy_joint(std::uint64_t joint) {
  return destroy_joint(DestroyJoint{joint});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::apply_impulse(const ApplyImpulse& command) {
  return internal::give<reprise_apply_impulse_t>(self(), REPRISE_ACTION_APPLY_IMPULSE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::apply_impulse(std::uint64_t body, const Vec3& impulse) {
  return apply_impulse(ApplyImpulse{body, impulse});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::apply_impulse(std::uint64_t body, const Vec3& impulse, const
    Vec3& point) {
  return apply_impulse(ApplyImpulse{body, impulse, point});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::apply_angular_impulse(const ApplyAngularImpulse& command) {
  return internal::give<reprise_apply_angular_impulse_t>(self(),
      REPRISE_ACTION_APPLY_ANGULAR_IMPULSE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::apply_angular_impulse(std::uint64_t body, const Vec3& impulse) {
  return apply_angular_impulse(ApplyAngularImpulse{body, impulse});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::apply_force(const ApplyForce& command) {
  return internal::give<reprise_apply_force_t>(self(), REPRISE_ACTION_APPLY_FORCE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::apply_force(std::uint64_t body, const Vec3& force) {
  return apply_force(ApplyForce{body, force});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::apply_force(std::uint64_t body, const Vec3& force, const Vec3&
    point) {
  return apply_force(ApplyForce{body, force, point});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::apply_torque(const ApplyTorque& command) {
  return internal::give<reprise_apply_torque_t>(self(), REPRISE_ACTION_APPLY_TORQUE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::apply_torque(std::uint64_t body, const Vec3& torque) {
  return apply_torque(ApplyTorque{body, torque});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_velocity(const SetVelocity& command) {
  return internal::give<reprise_set_velocity_t>(self(), REPRISE_ACTION_SET_VELOCITY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_velocity(std::uint64_t body, const Vec3& linear) {
  return set_velocity(SetVelocity{body, linear});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_velocity(std::uint64_t body, const Vec3& linear, const Vec3&
    angular) {
  return set_velocity(SetVelocity{body, linear, angular});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_pose(const SetPose& command) {
  return internal::give<reprise_set_pose_t>(self(), REPRISE_ACTION_SET_POSE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_pose(std::uint64_t body, const Vec3& position) {
  return set_pose(SetPose{body, position});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_pose(std::uint64_t body, const Vec3& position, const Quat&
    rotation) {
  return set_pose(SetPose{body, position, rotation});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_gravity(const SetGravity& command) {
  return internal::give<reprise_set_gravity_t>(self(), REPRISE_ACTION_SET_GRAVITY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_body(const SetBody& command) {
  return internal::give<reprise_set_body_t>(self(), REPRISE_ACTION_SET_BODY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_mass(const SetMass& command) {
  return internal::give<reprise_set_mass_t>(self(), REPRISE_ACTION_SET_MASS, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_type(const SetType& command) {
  return internal::give<reprise_set_type_t>(self(), REPRISE_ACTION_SET_TYPE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_type(std::uint64_t body, BodyType type) {
  return set_type(SetType{body, type});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::enable_body(const EnableBody& command) {
  return internal::give<reprise_enable_body_t>(self(), REPRISE_ACTION_ENABLE_BODY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::enable_body(std::uint64_t body) {
  return enable_body(EnableBody{body});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::disable_body(const DisableBody& command) {
  return internal::give<reprise_disable_body_t>(self(), REPRISE_ACTION_DISABLE_BODY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::disable_body(std::uint64_t body) {
  return disable_body(DisableBody{body});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::wake_body(const WakeBody& command) {
  return internal::give<reprise_wake_body_t>(self(), REPRISE_ACTION_WAKE_BODY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::wake_body(std::uint64_t body) {
  return wake_body(WakeBody{body});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::sleep_body(const SleepBody& command) {
  return internal::give<reprise_sleep_body_t>(self(), REPRISE_ACTION_SLEEP_BODY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::sleep_body(std::uint64_t body) {
  return sleep_body(SleepBody{body});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_target(const SetTarget& command) {
  return internal::give<reprise_set_target_t>(self(), REPRISE_ACTION_SET_TARGET, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_target(std::uint64_t body, const Vec3& position) {
  return set_target(SetTarget{body, position});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_target(std::uint64_t body, const Vec3& position, const Quat&
    rotation) {
  return set_target(SetTarget{body, position, rotation});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::add_shape(const AddShape& command) {
  return internal::give<reprise_add_shape_t>(self(), REPRISE_ACTION_ADD_SHAPE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::add_shape(std::uint64_t body, const ShapeDef& shape) {
  return add_shape(AddShape{body, shape});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_shape(const SetShape& command) {
  return internal::give<reprise_set_shape_t>(self(), REPRISE_ACTION_SET_SHAPE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_shape(std::uint64_t body, const ShapeDef& shape) {
  return set_shape(SetShape{body, shape});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::remove_shape(const RemoveShape& command) {
  return internal::give<reprise_remove_shape_t>(self(), REPRISE_ACTION_REMOVE_SHAPE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::remove_shape(std::uint64_t body, std::uint64_t shape) {
  return remove_shape(RemoveShape{body, shape});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_material(const SetMaterial& command) {
  return internal::give<reprise_set_material_t>(self(), REPRISE_ACTION_SET_MATERIAL, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::explode(const Explode& command) {
  return internal::give<reprise_explode_t>(self(), REPRISE_ACTION_EXPLODE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_joint(const SetJoint& command) {
  return internal::give<reprise_set_joint_t>(self(), REPRISE_ACTION_SET_JOINT, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::create_ragdoll(const RagdollDef& command) {
  return internal::give<reprise_ragdoll_def_t>(self(), REPRISE_ACTION_CREATE_RAGDOLL, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::create_character(const CharacterDef& command) {
  return internal::give<reprise_character_def_t>(self(), REPRISE_ACTION_CREATE_CHARACTER, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::move_character(const MoveCharacter& command) {
  return internal::give<reprise_move_character_t>(self(), REPRISE_ACTION_MOVE_CHARACTER, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::move_character(std::uint64_t body, const Vec3& velocity) {
  return move_character(MoveCharacter{body, velocity});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::move_character(std::uint64_t body, const Vec3& velocity, double
    jump) {
  return move_character(MoveCharacter{body, velocity, jump});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::add_player(const AddPlayer& command) {
  return internal::give<reprise_add_player_t>(self(), REPRISE_ACTION_ADD_PLAYER, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::add_player(std::uint64_t player) {
  return add_player(AddPlayer{player});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::remove_player(const RemovePlayer& command) {
  return internal::give<reprise_remove_player_t>(self(), REPRISE_ACTION_REMOVE_PLAYER, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::remove_player(std::uint64_t player) {
  return remove_player(RemovePlayer{player});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_input(const SetInput& command) {
  return internal::give<reprise_set_input_t>(self(), REPRISE_ACTION_SET_INPUT, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::write_memory(const WriteMemory& command) {
  return internal::give<reprise_write_memory_t>(self(), REPRISE_ACTION_WRITE_MEMORY, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::raise_event(const RaiseEvent& command) {
  return internal::give<reprise_raise_event_t>(self(), REPRISE_ACTION_RAISE_EVENT, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::raise_event(std::uint64_t code) {
  return raise_event(RaiseEvent{code});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::raise_event(std::uint64_t code, std::uint64_t subject) {
  return raise_event(RaiseEvent{code, subject});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::create_figure(const FigureDef& command) {
  return internal::give<reprise_figure_def_t>(self(), REPRISE_ACTION_CREATE_FIGURE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::destroy_figure(const DestroyFigure& command) {
  return internal::give<reprise_destroy_figure_t>(self(), REPRISE_ACTION_DESTROY_FIGURE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::destroy_figure(std::uint64_t figure) {
  return destroy_figure(DestroyFigure{figure});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::walk_to(const WalkTo& command) {
  return internal::give<reprise_walk_to_t>(self(), REPRISE_ACTION_WALK_TO, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::walk_to(std::uint64_t figure, const Vec3& target) {
  return walk_to(WalkTo{figure, target});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::sit(const Sit& command) {
  return internal::give<reprise_sit_t>(self(), REPRISE_ACTION_SIT, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::sit(std::uint64_t figure, const Vec3& seat) {
  return sit(Sit{figure, seat});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::stand_up(const StandUp& command) {
  return internal::give<reprise_stand_up_t>(self(), REPRISE_ACTION_STAND_UP, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::stand_up(std::uint64_t figure) {
  return stand_up(StandUp{figure});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::lie_down(const LieDown& command) {
  return internal::give<reprise_lie_down_t>(self(), REPRISE_ACTION_LIE_DOWN, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::lie_down(std::uint64_t figure) {
  return lie_down(LieDown{figure});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::get_up(const GetUp& command) {
  return internal::give<reprise_get_up_t>(self(), REPRISE_ACTION_GET_UP, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::get_up(std::uint64_t figure) {
  return get_up(GetUp{figure});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_figure_mode(const SetFigureMode& command) {
  return internal::give<reprise_set_figure_mode_t>(self(), REPRISE_ACTION_SET_FIGURE_MODE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_figure_mode(std::uint64_t figure, FigureMode mode) {
  return set_figure_mode(SetFigureMode{figure, mode});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::pose_figure(const PoseFigure& command) {
  return internal::give<reprise_pose_figure_t>(self(), REPRISE_ACTION_POSE_FIGURE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::create_vehicle(const VehicleDef& command) {
  return internal::give<reprise_vehicle_def_t>(self(), REPRISE_ACTION_CREATE_VEHICLE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::destroy_vehicle(const DestroyVehicle& command) {
  return internal::give<reprise_destroy_vehicle_t>(self(), REPRISE_ACTION_DESTROY_VEHICLE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::destroy_vehicle(std::uint64_t vehicle) {
  return destroy_vehicle(DestroyVehicle{vehicle});
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::drive_vehicle(const DriveVehicle& command) {
  return internal::give<reprise_drive_vehicle_t>(self(), REPRISE_ACTION_DRIVE_VEHICLE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::set_vehicle(const SetVehicle& command) {
  return internal::give<reprise_set_vehicle_t>(self(), REPRISE_ACTION_SET_VEHICLE, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::declare_rules(const DeclareRules& command) {
  return internal::give<reprise_declare_rules_t>(self(), REPRISE_ACTION_DECLARE_RULES, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::start_game(const StartGame& command) {
  return internal::give<reprise_start_game_t>(self(), REPRISE_ACTION_START_GAME, command);
}

template <class Self, class Result>
Result CommandCalls<Self, Result>::finish_game(const FinishGame& command) {
  return internal::give<reprise_finish_game_t>(self(), REPRISE_ACTION_FINISH_GAME, command);
}

template <class Self>
Found<Hit> QueryCalls<Self>::cast_ray(const CastRay& query) const {
  return internal::ask<reprise_cast_ray_t, Found<Hit>>(self(), REPRISE_QUERY_KIND_CAST_RAY, query,
      &reprise_query_result_t::hits, &reprise_query_result_t::hits_count);
}

template <class Self>
Found<Hit> QueryCalls<Self>::cast_shape(const CastShape& query) const {
  return internal::ask<reprise_cast_shape_t, Found<Hit>>(self(), REPRISE_QUERY_KIND_CAST_SHAPE,
      query, &reprise_query_result_t::hits, &reprise_query_result_t::hits_count);
}

template <class Self>
Found<Hit> QueryCalls<Self>::overlap(const Overlap& query) const {
  return internal::ask<reprise_overlap_t, Found<Hit>>(self(), REPRISE_QUERY_KIND_OVERLAP, query,
      &reprise_query_result_t::hits, &reprise_query_result_t::hits_count);
}

template <class Self>
Found<Hit> QueryCalls<Self>::closest_point(const ClosestPoint& query) const {
  return internal::ask<reprise_closest_point_t, Found<Hit>>(self(),
      REPRISE_QUERY_KIND_CLOSEST_POINT, query, &reprise_query_result_t::hits,
      &reprise_query_result_t::hits_count);
}

template <class Self>
std::optional<CharacterState> QueryCalls<Self>::read_character(const ReadCharacter& query) const {
  return internal::ask<reprise_read_character_t, std::optional<CharacterState>>(self(),
      REPRISE_QUERY_KIND_READ_CHARACTER, query, &reprise_query_result_t::character);
}

template <class Self>
std::optional<CharacterState> QueryCalls<Self>::read_character(std::uint64_t body) const {
  return read_character(ReadCharacter{body});
}

template <class Self>
std::optional<BodyInfo> QueryCalls<Self>::read_body(const ReadBody& query) const {
  return internal::ask<reprise_read_body_t, std::optional<BodyInfo>>(self(),
      REPRISE_QUERY_KIND_READ_BODY, query, &reprise_query_result_t::body);
}

template <class Self>
std::optional<BodyInfo> QueryCalls<Self>::read_body(std::uint64_t body) const {
  return read_body(ReadBody{body});
}

template <class Self>
Found<Contact> QueryCalls<Self>::read_contacts(const ReadContacts& query) const {
  return internal::ask<reprise_read_contacts_t, Found<Contact>>(self(),
      REPRISE_QUERY_KIND_READ_CONTACTS, query, &reprise_query_result_t::contacts,
      &reprise_query_result_t::contacts_count);
}

template <class Self>
Found<Contact> QueryCalls<Self>::read_contacts(std::uint64_t body) const {
  return read_contacts(ReadContacts{body});
}

template <class Self>
Found<SensorOverlap> QueryCalls<Self>::read_overlaps(const ReadOverlaps& query) const {
  return internal::ask<reprise_read_overlaps_t, Found<SensorOverlap>>(self(),
      REPRISE_QUERY_KIND_READ_OVERLAPS, query, &reprise_query_result_t::overlaps,
      &reprise_query_result_t::overlaps_count);
}

template <class Self>
Found<SensorOverlap> QueryCalls<Self>::read_overlaps(std::uint64_t body) const {
  return read_overlaps(ReadOverlaps{body});
}

template <class Self>
std::optional<JointState> QueryCalls<Self>::read_joint(const ReadJoint& query) const {
  return internal::ask<reprise_read_joint_t, std::optional<JointState>>(self(),
      REPRISE_QUERY_KIND_READ_JOINT, query, &reprise_query_result_t::joint);
}

template <class Self>
std::optional<JointState> QueryCalls<Self>::read_joint(std::uint64_t joint) const {
  return read_joint(ReadJoint{joint});
}

template <class Self>
std::optional<FigureState> QueryCalls<Self>::read_figure(const ReadFigure& query) const {
  return internal::ask<reprise_read_figure_t, std::optional<FigureState>>(self(),
      REPRISE_QUERY_KIND_READ_FIGURE, query, &reprise_query_result_t::figure);
}

template <class Self>
std::optional<FigureState> QueryCalls<Self>::read_figure(std::uint64_t figure) const {
  return read_figure(ReadFigure{figure});
}

template <class Self>
std::optional<Spot> QueryCalls<Self>::seat_spot(const SeatSpot& query) const {
  return internal::ask<reprise_seat_spot_t, std::optional<Spot>>(self(),
      REPRISE_QUERY_KIND_SEAT_SPOT, query, &reprise_query_result_t::spot);
}

template <class Self>
std::optional<Spot> QueryCalls<Self>::bedroll_spot(const BedrollSpot& query) const {
  return internal::ask<reprise_bedroll_spot_t, std::optional<Spot>>(self(),
      REPRISE_QUERY_KIND_BEDROLL_SPOT, query, &reprise_query_result_t::spot);
}

template <class Self>
Found<Hit> QueryCalls<Self>::farthest_flesh(const FarthestFlesh& query) const {
  return internal::ask<reprise_farthest_flesh_t, Found<Hit>>(self(),
      REPRISE_QUERY_KIND_FARTHEST_FLESH, query, &reprise_query_result_t::hits,
      &reprise_query_result_t::hits_count);
}

template <class Self>
std::optional<VehicleState> QueryCalls<Self>::read_vehicle(const ReadVehicle& query) const {
  return internal::ask<reprise_read_vehicle_t, std::optional<VehicleState>>(self(),
      REPRISE_QUERY_KIND_READ_VEHICLE, query, &reprise_query_result_t::vehicle);
}

template <class Self>
std::optional<VehicleState> QueryCalls<Self>::read_vehicle(std::uint64_t vehicle) const {
  return read_vehicle(ReadVehicle{vehicle});
}

template <class Self>
std::optional<PastPose> QueryCalls<Self>::read_past_pose(const ReadPastPose& query) const {
  return internal::ask<reprise_read_past_pose_t, std::optional<PastPose>>(self(),
      REPRISE_QUERY_KIND_READ_PAST_POSE, query, &reprise_query_result_t::past_pose);
}

template <class Self>
std::optional<PastPose> QueryCalls<Self>::read_past_pose(std::uint64_t body, std::uint64_t tick)
    const {
  return read_past_pose(ReadPastPose{body, tick});
}

template <class Self>
std::optional<GameState> QueryCalls<Self>::read_game(const ReadGame& query) const {
  return internal::ask<reprise_read_game_t, std::optional<GameState>>(self(),
      REPRISE_QUERY_KIND_READ_GAME, query, &reprise_query_result_t::game);
}

template <class Self>
std::optional<GameState> QueryCalls<Self>::read_game() const {
  return read_game(ReadGame{});
}

template <class Self>
Found<std::uint8_t> QueryCalls<Self>::read_memory(const ReadMemory& query) const {
  return internal::ask<reprise_read_memory_t, Found<std::uint8_t>>(self(),
      REPRISE_QUERY_KIND_READ_MEMORY, query, &reprise_query_result_t::memory,
      &reprise_query_result_t::memory_count);
}

template <class Self>
Found<std::uint8_t> QueryCalls<Self>::read_memory() const {
  return read_memory(ReadMemory{});
}

}  // namespace reprise::plain
