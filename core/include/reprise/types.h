/* Written by scripts/generate from the schemas. Do not edit.
 *
 * This header declares a struct and a call for each command and query. Include it as <reprise.h>.
 *
 * Start each struct from its REPRISE_..._INIT, which sets `struct_size` and the defaults. A pointer
 * that is NULL leaves its field out. A list is a pointer and a count. To choose a kind of shape or
 * joint, set `kind` to its constant and point the matching member of `kind_as` at its struct. A
 * call reads what it is given before it returns, and keeps no pointer. */
/* clang-format off */
#ifndef REPRISE_TYPES_H
#define REPRISE_TYPES_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The size of a struct without the padding at its end, where a later release may put a field. */
/* NOLINTNEXTLINE(bugprone-sizeof-expression): the last member may be a pointer. */
#define REPRISE_SIZE_THROUGH(type, last) (offsetof(type, last) + sizeof(((type*)0)->last))

/* The convex hull of some points, which must enclose a volume. */
typedef struct reprise_hull_t {
  uint64_t struct_size;
  const reprise_vec3* points;
  size_t points_count;
} reprise_hull_t;
#define REPRISE_HULL_INIT \
  {REPRISE_SIZE_THROUGH(reprise_hull_t, points_count), NULL, 0}

/* A triangle, as three indices into a mesh's vertices. They run counter-clockwise seen from
 * outside. */
typedef struct reprise_triangle_t {
  uint32_t a;
  uint32_t b;
  uint32_t c;
} reprise_triangle_t;

/* The axis that points up in a file. With z up, the file's point (x, y, z) becomes (x, z, -y). */
enum {
  REPRISE_UP_AXIS_Y = 0,
  REPRISE_UP_AXIS_Z = 1
};

/* A triangle mesh, for static and kinematic bodies. Both sides of a triangle collide. */
typedef struct reprise_mesh_t {
  uint64_t struct_size;
  const reprise_vec3* vertices;
  size_t vertices_count;
  const reprise_triangle_t* triangles;
  size_t triangles_count;
  /* The path of an OBJ file that replaces the vertices and triangles, relative to the scene's file.
   * Only a scene that is read from disk may name one. */
  const char* file;
  /* The material index of each triangle. Without this list, every index is 0. */
  const uint8_t* materials;
  size_t materials_count;
  /* The number of metres in one unit of the `file`, such as 0.01 for centimetres. */
  double scale;
  /* The axis that points up in the `file`. It is one of REPRISE_UP_AXIS_*. */
  uint8_t up;
} reprise_mesh_t;
#define REPRISE_MESH_INIT \
  {REPRISE_SIZE_THROUGH(reprise_mesh_t, up), NULL, 0, NULL, 0, NULL, NULL, 0, 1, \
   REPRISE_UP_AXIS_Y}

/* A grid of heights, for static and kinematic bodies. It collides as a mesh does, on both sides.
 * The sample in column i and row j is at (i * cell_size_x, height, j * cell_size_z). The cell that
 * starts there has the number j * (columns - 1) + i, and its triangles are 2 * cell and 2 * cell +
 * 1. */
typedef struct reprise_height_field_t {
  uint64_t struct_size;
  /* The number of samples along x, which is at least 2. */
  uint32_t columns;
  /* The number of samples along z, which is at least 2. */
  uint32_t rows;
  /* The distance between columns, in metres. */
  double cell_size_x;
  /* The distance between rows, in metres. */
  double cell_size_z;
  /* The columns * rows heights in metres, row after row, in single precision. */
  const float* heights;
  size_t heights_count;
  /* The numbers of the cells that are left out, in any order. At least one cell must remain. */
  const uint32_t* holes;
  size_t holes_count;
  /* The material index of each cell. Without this list, every index is 0. */
  const uint8_t* materials;
  size_t materials_count;
} reprise_height_field_t;
#define REPRISE_HEIGHT_FIELD_INIT \
  {REPRISE_SIZE_THROUGH(reprise_height_field_t, materials_count), 0, 0, 1, 1, NULL, 0, NULL, 0, \
   NULL, 0}

/* A hull in the form of a regular prism along the y axis, centred on the origin. */
typedef struct reprise_cylinder_t {
  uint64_t struct_size;
  /* The distance from the axis to a corner, in metres. One corner of each end lies toward +x. */
  double radius;
  /* Half the distance between the ends, in metres. */
  double half_height;
  /* The number of sides, from 3 to 64. */
  uint32_t sides;
} reprise_cylinder_t;
#define REPRISE_CYLINDER_INIT \
  {REPRISE_SIZE_THROUGH(reprise_cylinder_t, sides), 0, 0, 16}

/* A hull in the form of a regular pyramid, with its base at y = -half_height and its tip at y =
 * half_height. */
typedef struct reprise_cone_t {
  uint64_t struct_size;
  /* The distance from the axis to a corner of the base, in metres. One corner lies toward +x. */
  double radius;
  /* Half the distance from base to tip, in metres. */
  double half_height;
  /* The number of sides, from 3 to 64. */
  uint32_t sides;
} reprise_cone_t;
#define REPRISE_CONE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_cone_t, sides), 0, 0, 16}

/* A sphere centred on the origin. */
typedef struct reprise_sphere_t {
  uint64_t struct_size;
  double radius;
} reprise_sphere_t;
#define REPRISE_SPHERE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_sphere_t, radius), 0}

/* A box centred on the origin. */
typedef struct reprise_box_t {
  uint64_t struct_size;
  /* Half the box's size along each axis. */
  reprise_vec3 half_extents;
} reprise_box_t;
#define REPRISE_BOX_INIT \
  {REPRISE_SIZE_THROUGH(reprise_box_t, half_extents), {0, 0, 0}}

/* A capsule that lies along its y axis. */
typedef struct reprise_capsule_t {
  uint64_t struct_size;
  double radius;
  /* Half the distance between the centres of the caps. */
  const double* half_height;
} reprise_capsule_t;
#define REPRISE_CAPSULE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_capsule_t, half_height), 0, NULL}

/* A truly round cylinder that lies along its y axis, centred on the origin. It needs revision 2. */
typedef struct reprise_round_cylinder_t {
  uint64_t struct_size;
  double radius;
  /* Half the distance between the ends. */
  double half_height;
} reprise_round_cylinder_t;
#define REPRISE_ROUND_CYLINDER_INIT \
  {REPRISE_SIZE_THROUGH(reprise_round_cylinder_t, half_height), 0, 0}

/* The convex forms that a child of a compound can take. */
enum {
  REPRISE_CHILD_KIND_SPHERE = 1,
  REPRISE_CHILD_KIND_BOX = 2,
  REPRISE_CHILD_KIND_CAPSULE = 3,
  REPRISE_CHILD_KIND_HULL = 4,
  REPRISE_CHILD_KIND_CYLINDER = 5
};

/* One convex part of a compound. */
typedef struct reprise_child_t {
  uint64_t struct_size;
  /* It is one of REPRISE_CHILD_KIND_*. */
  uint32_t kind;
  union {
    const reprise_sphere_t* sphere;
    const reprise_box_t* box;
    const reprise_capsule_t* capsule;
    const reprise_hull_t* hull;
    const reprise_round_cylinder_t* cylinder;
  } kind_as;
  /* The child's position in the compound's frame. */
  reprise_vec3 position;
  /* The child's rotation in the compound's frame. */
  reprise_quat rotation;
  /* The child's material index. */
  uint8_t material;
} reprise_child_t;
#define REPRISE_CHILD_INIT \
  {REPRISE_SIZE_THROUGH(reprise_child_t, material), 0, {NULL}, {0, 0, 0}, {0, 0, 0, 1}, 0}

/* A shape that is baked from many convex parts, for static and kinematic bodies. Where a result
 * would name a triangle of a mesh, it names a child of a compound, by its place in the list counted
 * from 0. */
typedef struct reprise_compound_t {
  uint64_t struct_size;
  /* The convex parts, of which there is at least one. */
  const reprise_child_t* children;
  size_t children_count;
} reprise_compound_t;
#define REPRISE_COMPOUND_INIT \
  {REPRISE_SIZE_THROUGH(reprise_compound_t, children_count), NULL, 0}

/* The forms that a geometry can take. */
enum {
  REPRISE_GEOMETRY_KIND_HULL = 1,
  REPRISE_GEOMETRY_KIND_MESH = 2,
  REPRISE_GEOMETRY_KIND_HEIGHT_FIELD = 3,
  REPRISE_GEOMETRY_KIND_CYLINDER = 4,
  REPRISE_GEOMETRY_KIND_CONE = 5,
  REPRISE_GEOMETRY_KIND_COMPOUND = 6
};

/* The definition of a geometry, which `create_geometry` adds to the world. A geometry never
 * changes, and any number of shapes can share it. */
typedef struct reprise_geometry_def_t {
  uint64_t struct_size;
  uint64_t id;
  const char* name;
  /* It is one of REPRISE_GEOMETRY_KIND_*. */
  uint32_t kind;
  union {
    const reprise_hull_t* hull;
    const reprise_mesh_t* mesh;
    const reprise_height_field_t* height_field;
    const reprise_cylinder_t* cylinder;
    const reprise_cone_t* cone;
    const reprise_compound_t* compound;
  } kind_as;
} reprise_geometry_def_t;
#define REPRISE_GEOMETRY_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_geometry_def_t, kind_as), 0, NULL, 0, {NULL}}

/* Destroys a geometry. The command is refused while a shape uses the geometry. */
typedef struct reprise_destroy_geometry_t {
  uint64_t struct_size;
  uint64_t geometry;
} reprise_destroy_geometry_t;
#define REPRISE_DESTROY_GEOMETRY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_destroy_geometry_t, geometry), 0}

/* The type of a body says what moves it. */
enum {
  /* The body moves only by `set_pose`. */
  REPRISE_BODY_TYPE_STATIC = 0,
  /* The body moves by its velocity, and nothing pushes it. */
  REPRISE_BODY_TYPE_KINEMATIC = 1,
  /* The body moves by forces and contacts. */
  REPRISE_BODY_TYPE_DYNAMIC = 2
};

/* The world axes along which a body cannot move, and those about which it cannot turn. */
typedef struct reprise_locks_t {
  uint64_t struct_size;
  uint8_t x;
  uint8_t y;
  uint8_t z;
  uint8_t about_x;
  uint8_t about_y;
  uint8_t about_z;
} reprise_locks_t;
#define REPRISE_LOCKS_INIT \
  {REPRISE_SIZE_THROUGH(reprise_locks_t, about_z), 0, 0, 0, 0, 0, 0}

/* The primitives that a shape can be without using a geometry. */
enum {
  REPRISE_SHAPE_KIND_SPHERE = 1,
  REPRISE_SHAPE_KIND_BOX = 2,
  REPRISE_SHAPE_KIND_CAPSULE = 3,
  REPRISE_SHAPE_KIND_CYLINDER = 4
};

/* A rule for mixing the values of two surfaces. If both surfaces name a rule, the one that is
 * listed first here wins. */
enum {
  /* The other surface's rule applies. If it names none either, friction mixes as the geometric mean
   * and restitution as the maximum. */
  REPRISE_COMBINE_DEFAULT = 0,
  REPRISE_COMBINE_GEOMETRIC_MEAN = 1,
  REPRISE_COMBINE_AVERAGE = 2,
  REPRISE_COMBINE_MINIMUM = 3,
  REPRISE_COMBINE_MAXIMUM = 4,
  REPRISE_COMBINE_MULTIPLY = 5
};

/* The properties of a surface. */
typedef struct reprise_material_t {
  uint64_t struct_size;
  /* The coefficient of friction. */
  double friction;
  /* The fraction of an impact's speed that a bounce gives back, from 0 to 1. */
  double restitution;
  /* The coefficient of rolling resistance. The resisting torque is this times the rolling shape's
   * radius times its load. Two surfaces use the greater of their values. */
  double rolling_resistance;
  /* The velocity at which the surface moves while the shape stays in place, in the shape's frame.
   * Only the part along the surface counts. */
  reprise_vec3 conveyor_velocity;
  /* The rule that mixes this friction with that of the other surface. It is one of
   * REPRISE_COMBINE_*. */
  uint8_t friction_combine;
  /* The rule that mixes this restitution with that of the other surface. It is one of
   * REPRISE_COMBINE_*. */
  uint8_t restitution_combine;
} reprise_material_t;
#define REPRISE_MATERIAL_INIT \
  {REPRISE_SIZE_THROUGH(reprise_material_t, restitution_combine), 0.6, 0, 0, {0, 0, 0}, \
   REPRISE_COMBINE_DEFAULT, REPRISE_COMBINE_DEFAULT}

/* The definition of one shape of a body. It has either a `kind` or a `geometry`. */
typedef struct reprise_shape_def_t {
  uint64_t struct_size;
  /* The shape's id, which is local to its body. It defaults to the shape's place in the list,
   * counted from 1. */
  const uint64_t* id;
  const char* name;
  /* It is one of REPRISE_SHAPE_KIND_*. */
  uint32_t kind;
  union {
    const reprise_sphere_t* sphere;
    const reprise_box_t* box;
    const reprise_capsule_t* capsule;
    const reprise_round_cylinder_t* cylinder;
  } kind_as;
  /* The id of the geometry that the shape uses. */
  const uint64_t* geometry;
  /* The shape's position in the body's frame. */
  reprise_vec3 position;
  /* The shape's rotation in the body's frame. */
  reprise_quat rotation;
  /* The density in kg/m^3. A shape of density 0 adds no mass. */
  double density;
  /* The coefficient of friction. */
  double friction;
  /* The fraction of an impact's speed that a bounce gives back, from 0 to 1. */
  double restitution;
  /* The coefficient of rolling resistance. The resisting torque is this times the rolling shape's
   * radius times its load. Two surfaces use the greater of their values. */
  double rolling_resistance;
  /* The velocity at which the surface moves while the shape stays in place, in the shape's frame.
   * Only the part along the surface counts. */
  reprise_vec3 conveyor_velocity;
  /* The rule that mixes this friction with that of the other surface. It is one of
   * REPRISE_COMBINE_*. */
  uint8_t friction_combine;
  /* The rule that mixes this restitution with that of the other surface. It is one of
   * REPRISE_COMBINE_*. */
  uint8_t restitution_combine;
  /* The materials that the geometry's material indices select. Without this list, the whole shape
   * has its own material. */
  const reprise_material_t* materials;
  size_t materials_count;
  /* The factors that stretch the geometry along its own axes. A negative factor mirrors it. The
   * default is [1, 1, 1]. */
  const reprise_vec3* scale;
  /* Whether an impact on this shape raises a hit event. */
  uint8_t hit_events;
  /* The shape's collision category bits. Two shapes collide when each one's category shares a bit
   * with the other's mask. */
  uint64_t category;
  /* The categories that this shape collides with, as bits. */
  uint64_t mask;
  /* Whether the shape is a sensor, which reports what overlaps it, pushes nothing and has no
   * mass. */
  uint8_t sensor;
  /* The direction, in the shape's frame, of the only side on which the shape is solid. With [0, 1,
   * 0] it is a platform that bears what comes from above, and lets through what comes from below or
   * from the side. Without it, the shape is solid on every side. It needs revision 2. */
  const reprise_vec3* one_way;
} reprise_shape_def_t;
#define REPRISE_SHAPE_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_shape_def_t, one_way), NULL, NULL, 0, {NULL}, NULL, {0, 0, 0}, {0, \
   0, 0, 1}, 1000, 0.6, 0, 0, {0, 0, 0}, REPRISE_COMBINE_DEFAULT, REPRISE_COMBINE_DEFAULT, NULL, \
   0, NULL, 0, 1, UINT64_MAX, 0, NULL}

/* The definition of a rigid body, which `create_body` adds to the world. */
typedef struct reprise_body_def_t {
  uint64_t struct_size;
  uint64_t id;
  const char* name;
  /* It is one of REPRISE_BODY_TYPE_*. */
  uint8_t type;
  /* The position of the body's origin. */
  reprise_vec3 position;
  reprise_quat rotation;
  /* The velocity of the centre of mass. */
  reprise_vec3 linear_velocity;
  reprise_vec3 angular_velocity;
  /* The damping of the linear velocity, in 1/s. Each substep of h seconds multiplies the velocity
   * by max(0, 1 - damping * h). */
  double linear_damping;
  /* The damping of the angular velocity, in 1/s. It works as `linear_damping` does. */
  double angular_damping;
  /* The factor by which gravity is multiplied for this body. */
  double gravity_factor;
  /* Whether the body is swept against dynamic bodies too, and not only against static and kinematic
   * ones. */
  uint8_t bullet;
  /* Whether the body cannot turn. It is short for setting the three `about` locks. */
  uint8_t lock_rotation;
  const reprise_locks_t* locks;
  /* Whether the body may fall asleep. */
  uint8_t allow_sleep;
  /* Whether the body takes part in the simulation. `disable_body` describes a body that does
   * not. */
  uint8_t enabled;
  /* A value that the engine keeps for the caller, who can read it back. */
  uint64_t user_value;
  /* The mass in kg, in place of what the shapes give. The shapes' inertia is scaled to match. */
  const double* mass;
  /* The centre of mass in the body's frame, in place of what the shapes give. */
  const reprise_vec3* centre_of_mass;
  /* The principal moments of inertia about the centre of mass, in kg m^2, in place of what the
   * shapes give. */
  const reprise_vec3* inertia;
  /* The rotation from the principal axes of `inertia` to the body's frame. */
  const reprise_quat* inertia_rotation;
  /* Whether the gyroscopic term is integrated, so that an uneven body wobbles as it spins. */
  uint8_t gyroscopic;
  /* The body's shapes, which give it its mass. A dynamic body whose shapes have no mass weighs 1
   * kg. */
  const reprise_shape_def_t* shapes;
  size_t shapes_count;
  /* The fewest substeps that the body and all that it touches or is joined to take in a tick. It
   * has no effect below the world's `substeps`. It needs revision 2. */
  uint32_t min_substeps;
  /* The number of past ticks, up to 256, for which the world keeps the body's pose, so that queries
   * and rules can meet the body where it was. It needs revision 2. */
  uint32_t pose_history_ticks;
} reprise_body_def_t;
#define REPRISE_BODY_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_body_def_t, pose_history_ticks), 0, NULL, \
   REPRISE_BODY_TYPE_DYNAMIC, {0, 0, 0}, {0, 0, 0, 1}, {0, 0, 0}, {0, 0, 0}, 0, 0, 1, 0, 0, NULL, \
   1, 1, 0, NULL, NULL, NULL, NULL, 0, NULL, 0, 0, 0}

/* Destroys a body with its joints and its vehicle, and wakes what it touched. */
typedef struct reprise_destroy_body_t {
  uint64_t struct_size;
  uint64_t body;
} reprise_destroy_body_t;
#define REPRISE_DESTROY_BODY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_destroy_body_t, body), 0}

/* A position and rotation on a body, relative to the body's origin. */
typedef struct reprise_frame_t {
  uint64_t struct_size;
  const reprise_vec3* position;
  const reprise_quat* rotation;
} reprise_frame_t;
#define REPRISE_FRAME_INIT \
  {REPRISE_SIZE_THROUGH(reprise_frame_t, rotation), NULL, NULL}

/* The half-angles of an elliptical cone around a frame's z axis. */
typedef struct reprise_swing_t {
  double about_x;
  double about_y;
} reprise_swing_t;

/* A closed interval of numbers. */
typedef struct reprise_range_t {
  double low;
  double high;
} reprise_range_t;

/* A spring that turns frame b toward a rotation, by the shortest way. */
typedef struct reprise_rotation_spring_t {
  uint64_t struct_size;
  /* The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is
   * required, and 0 turns the spring off. */
  const double* frequency;
  /* The damping ratio, up to 1,000. The default is 1, which is the least that does not
   * overshoot. */
  const double* damping_ratio;
  /* The target rotation, in frame a. The default is no rotation. */
  const reprise_quat* target;
  /* The greatest torque about any axis, in N m. The default is 1e15. */
  const double* max_torque;
} reprise_rotation_spring_t;
#define REPRISE_ROTATION_SPRING_INIT \
  {REPRISE_SIZE_THROUGH(reprise_rotation_spring_t, max_torque), NULL, NULL, NULL, NULL}

/* A motor that drives frame b at an angular velocity. */
typedef struct reprise_rotation_motor_t {
  uint64_t struct_size;
  /* The target angular velocity in frame a, in rad/s. The default is zero. */
  const reprise_vec3* velocity;
  /* The greatest torque about any axis, in N m. It is required, and 0 turns the motor off. */
  const double* max_torque;
} reprise_rotation_motor_t;
#define REPRISE_ROTATION_MOTOR_INIT \
  {REPRISE_SIZE_THROUGH(reprise_rotation_motor_t, max_torque), NULL, NULL}

/* A ball joint. A limit that is left out leaves that motion free. */
typedef struct reprise_spherical_t {
  uint64_t struct_size;
  /* The cone around frame a's z axis that frame b's z axis must stay inside. Each half-angle is
   * from 0 to pi. */
  const reprise_swing_t* swing;
  /* The limits of frame b's rotation about its z axis, from -pi to pi. */
  const reprise_range_t* twist;
  const reprise_rotation_spring_t* spring;
  const reprise_rotation_motor_t* motor;
  /* The torque that resists any rotation, in N m. The default is 0. */
  const double* friction;
  /* The viscous damping of any rotation, in N m s/rad. The default is 0. It needs revision 2. */
  const double* damping;
  /* A steady torque on body b, in frame a, in N m. Body a takes the opposite. It needs revision
   * 2. */
  const reprise_vec3* torque;
} reprise_spherical_t;
#define REPRISE_SPHERICAL_INIT \
  {REPRISE_SIZE_THROUGH(reprise_spherical_t, torque), NULL, NULL, NULL, NULL, NULL, NULL, NULL}

/* A spring that pulls an angle toward a target. If the angle has no limits and the target is within
 * pi of 0, it takes the shorter way round. */
typedef struct reprise_angular_spring_t {
  uint64_t struct_size;
  /* The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is
   * required, and 0 turns the spring off. */
  const double* frequency;
  /* The damping ratio, up to 1,000. The default is 1, which is the least that does not
   * overshoot. */
  const double* damping_ratio;
  /* The target in radians, in the range that the limits may have. The default is 0. */
  const double* target;
  /* The greatest torque, in N m. The default is 1e15. */
  const double* max_torque;
} reprise_angular_spring_t;
#define REPRISE_ANGULAR_SPRING_INIT \
  {REPRISE_SIZE_THROUGH(reprise_angular_spring_t, max_torque), NULL, NULL, NULL, NULL}

/* A motor that drives an angle at a speed. */
typedef struct reprise_angular_motor_t {
  uint64_t struct_size;
  /* The target speed, in rad/s. The default is 0. */
  const double* speed;
  /* The greatest torque, in N m. It is required, and 0 turns the motor off. */
  const double* max_torque;
} reprise_angular_motor_t;
#define REPRISE_ANGULAR_MOTOR_INIT \
  {REPRISE_SIZE_THROUGH(reprise_angular_motor_t, max_torque), NULL, NULL}

/* A hinge about the frames' z axis, or one rotational axis of another kind of joint. Without
 * limits, it turns freely. */
typedef struct reprise_revolute_t {
  uint64_t struct_size;
  /* The limits of the angle in radians, from -pi to pi. From revision 2, those of an angle about z
   * may be from -10,000 to 10,000. */
  const reprise_range_t* limits;
  const reprise_angular_spring_t* spring;
  const reprise_angular_motor_t* motor;
  /* The torque that resists turning, in N m. The default is 0. */
  const double* friction;
  /* The viscous damping, in N m s/rad. The default is 0. It needs revision 2. */
  const double* damping;
  /* A steady torque about the axis on body b, in N m. Body a takes the opposite. It needs revision
   * 2. */
  const double* torque;
} reprise_revolute_t;
#define REPRISE_REVOLUTE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_revolute_t, torque), NULL, NULL, NULL, NULL, NULL, NULL}

/* A spring that pulls frame b's origin toward a point. */
typedef struct reprise_position_spring_t {
  uint64_t struct_size;
  /* The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is
   * required, and 0 turns the spring off. */
  const double* frequency;
  /* The damping ratio, up to 1,000. The default is 1, which is the least that does not
   * overshoot. */
  const double* damping_ratio;
  /* The target point, in frame a. The default is frame a's origin. */
  const reprise_vec3* target;
  /* The greatest force in any direction, in newtons. The default is 1e15. */
  const double* max_force;
} reprise_position_spring_t;
#define REPRISE_POSITION_SPRING_INIT \
  {REPRISE_SIZE_THROUGH(reprise_position_spring_t, max_force), NULL, NULL, NULL, NULL}

/* A joint that holds the two frames together. A spring that is on replaces the rigid constraint. */
typedef struct reprise_weld_t {
  uint64_t struct_size;
  const reprise_position_spring_t* linear_spring;
  const reprise_rotation_spring_t* angular_spring;
} reprise_weld_t;
#define REPRISE_WELD_INIT \
  {REPRISE_SIZE_THROUGH(reprise_weld_t, angular_spring), NULL, NULL}

/* A spring that pulls a translation or a distance toward a target. */
typedef struct reprise_linear_spring_t {
  uint64_t struct_size;
  /* The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is
   * required, and 0 turns the spring off. */
  const double* frequency;
  /* The damping ratio, up to 1,000. The default is 1, which is the least that does not
   * overshoot. */
  const double* damping_ratio;
  /* The target in metres. The default is 0. */
  const double* target;
  /* The greatest force, in newtons. The default is 1e15. */
  const double* max_force;
} reprise_linear_spring_t;
#define REPRISE_LINEAR_SPRING_INIT \
  {REPRISE_SIZE_THROUGH(reprise_linear_spring_t, max_force), NULL, NULL, NULL, NULL}

/* A motor that drives a translation or a distance at a speed. */
typedef struct reprise_linear_motor_t {
  uint64_t struct_size;
  /* The target speed, in m/s. The default is 0. */
  const double* speed;
  /* The greatest force, in newtons. It is required, and 0 turns the motor off. */
  const double* max_force;
} reprise_linear_motor_t;
#define REPRISE_LINEAR_MOTOR_INIT \
  {REPRISE_SIZE_THROUGH(reprise_linear_motor_t, max_force), NULL, NULL}

/* A rod, rope or spring between the origins of the two frames. It needs at least one of its
 * fields. */
typedef struct reprise_distance_t {
  uint64_t struct_size;
  /* The length of a rod in metres, from 0.001. It sets both limits, and cannot be given together
   * with `limits`. */
  const double* length;
  /* The limits of the distance in metres, from 0. A rope has the limits [0, its length]. */
  const reprise_range_t* limits;
  /* A spring on the distance. Its `target` is the rest length. */
  const reprise_linear_spring_t* spring;
  const reprise_linear_motor_t* motor;
  /* The force that resists a change of length, in newtons. The default is 0. */
  const double* friction;
  /* The viscous damping, in N s/m. The default is 0. It needs revision 2. */
  const double* damping;
  /* A steady force along the axis on body b, in newtons. Body a takes the opposite. It needs
   * revision 2. */
  const double* force;
} reprise_distance_t;
#define REPRISE_DISTANCE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_distance_t, force), NULL, NULL, NULL, NULL, NULL, NULL, NULL}

/* A slider along frame a's z axis that does not turn, or one sliding axis of another kind of joint.
 * Without limits, it slides freely. */
typedef struct reprise_prismatic_t {
  uint64_t struct_size;
  /* The limits of the translation, in metres. */
  const reprise_range_t* limits;
  const reprise_linear_spring_t* spring;
  const reprise_linear_motor_t* motor;
  /* The force that resists sliding, in newtons. The default is 0. */
  const double* friction;
  /* The viscous damping, in N s/m. The default is 0. It needs revision 2. */
  const double* damping;
  /* A steady force along the axis on body b, in newtons. Body a takes the opposite. It needs
   * revision 2. */
  const double* force;
} reprise_prismatic_t;
#define REPRISE_PRISMATIC_INIT \
  {REPRISE_SIZE_THROUGH(reprise_prismatic_t, force), NULL, NULL, NULL, NULL, NULL, NULL}

/* A joint in which body b is a wheel that spins about frame b's z axis. The wheel slides along
 * frame a's y axis, and steers about that axis. */
typedef struct reprise_wheel_t {
  uint64_t struct_size;
  /* The sliding axis of the suspension. It is locked if it is left out. */
  const reprise_prismatic_t* suspension;
  /* The steering axis. It is locked if it is left out. */
  const reprise_revolute_t* steering;
  /* The axis that the wheel spins about. It is free if it is left out. */
  const reprise_revolute_t* spin;
} reprise_wheel_t;
#define REPRISE_WHEEL_INIT \
  {REPRISE_SIZE_THROUGH(reprise_wheel_t, spin), NULL, NULL, NULL}

/* A motor that drives frame b's origin at a velocity. */
typedef struct reprise_position_motor_t {
  uint64_t struct_size;
  /* The target velocity in frame a, in m/s. The default is zero. */
  const reprise_vec3* velocity;
  /* The greatest force in any direction, in newtons. It is required, and 0 turns the motor off. */
  const double* max_force;
} reprise_position_motor_t;
#define REPRISE_POSITION_MOTOR_INIT \
  {REPRISE_SIZE_THROUGH(reprise_position_motor_t, max_force), NULL, NULL}

/* A joint that holds nothing rigidly, but drives frame b with a bounded force and torque. */
typedef struct reprise_motor_joint_t {
  uint64_t struct_size;
  const reprise_position_spring_t* linear_spring;
  const reprise_rotation_spring_t* angular_spring;
  const reprise_position_motor_t* linear_motor;
  const reprise_rotation_motor_t* angular_motor;
  /* The force that resists movement, in newtons. The default is 0. */
  const double* linear_friction;
  /* The torque that resists rotation, in N m. The default is 0. */
  const double* angular_friction;
} reprise_motor_joint_t;
#define REPRISE_MOTOR_JOINT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_motor_joint_t, angular_friction), NULL, NULL, NULL, NULL, NULL, \
   NULL}

/* A joint that keeps the frames' z axes parallel, and leaves every other motion free. */
typedef struct reprise_parallel_t {
  uint64_t struct_size;
  /* A spring that replaces the rigid constraint while it is on. It does not act about the z
   * axis. */
  const reprise_rotation_spring_t* spring;
} reprise_parallel_t;
#define REPRISE_PARALLEL_INIT \
  {REPRISE_SIZE_THROUGH(reprise_parallel_t, spring), NULL}

/* A joint that only stops the two bodies from colliding. They sleep and wake independently. */
typedef struct reprise_filter_joint_t {
  uint64_t struct_size;
} reprise_filter_joint_t;
#define REPRISE_FILTER_JOINT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_filter_joint_t, struct_size)}

/* A joint with three sliding and three rotational axes, each of which is locked if it is left out.
 * Frame b is frame a moved along its x, y and z, and then turned about y, about the new x, and
 * about the new z. */
typedef struct reprise_six_axis_t {
  uint64_t struct_size;
  const reprise_prismatic_t* x;
  const reprise_prismatic_t* y;
  const reprise_prismatic_t* z;
  /* The rotation about x. It stays within 1.5 rad of 0, because the other two angles lose their
   * meaning past that. The joint stops there unless all three angles are wholly free. */
  const reprise_revolute_t* about_x;
  const reprise_revolute_t* about_y;
  const reprise_revolute_t* about_z;
} reprise_six_axis_t;
#define REPRISE_SIX_AXIS_INIT \
  {REPRISE_SIZE_THROUGH(reprise_six_axis_t, about_z), NULL, NULL, NULL, NULL, NULL, NULL}

/* The kinds of joint. */
enum {
  REPRISE_JOINT_KIND_SPHERICAL = 1,
  REPRISE_JOINT_KIND_REVOLUTE = 2,
  REPRISE_JOINT_KIND_WELD = 3,
  REPRISE_JOINT_KIND_DISTANCE = 4,
  REPRISE_JOINT_KIND_PRISMATIC = 5,
  REPRISE_JOINT_KIND_WHEEL = 6,
  REPRISE_JOINT_KIND_MOTOR = 7,
  REPRISE_JOINT_KIND_PARALLEL = 8,
  REPRISE_JOINT_KIND_FILTER = 9,
  REPRISE_JOINT_KIND_SIX_AXIS = 10
};

/* The definition of a joint, which `create_joint` adds to the world. Creating a joint wakes both
 * bodies, except that a filter joint wakes them only if they touch. */
typedef struct reprise_joint_def_t {
  uint64_t struct_size;
  uint64_t id;
  const char* name;
  uint64_t body_a;
  uint64_t body_b;
  const reprise_frame_t* frame_a;
  const reprise_frame_t* frame_b;
  /* Whether the two bodies still collide with each other. */
  uint8_t collide_connected;
  /* It is one of REPRISE_JOINT_KIND_*. */
  uint32_t kind;
  union {
    const reprise_spherical_t* spherical;
    const reprise_revolute_t* revolute;
    const reprise_weld_t* weld;
    const reprise_distance_t* distance;
    const reprise_prismatic_t* prismatic;
    const reprise_wheel_t* wheel;
    const reprise_motor_joint_t* motor;
    const reprise_parallel_t* parallel;
    const reprise_filter_joint_t* filter;
    const reprise_six_axis_t* six_axis;
  } kind_as;
  /* The force in newtons above which the reaction in any substep overloads the joint. The default
   * is 0, which means never. */
  const double* force_threshold;
  /* The torque in N m above which the reaction in any substep overloads the joint. The default is
   * 0, which means never. */
  const double* torque_threshold;
  /* Whether an overload destroys the joint, with a `joint_break` event. If not, each tick with an
   * overload has a `joint_overload` event. The default is true. */
  const uint8_t* breakable;
} reprise_joint_def_t;
#define REPRISE_JOINT_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_joint_def_t, breakable), 0, NULL, 0, 0, NULL, NULL, 0, 0, {NULL}, \
   NULL, NULL, NULL}

/* Destroys a joint. */
typedef struct reprise_destroy_joint_t {
  uint64_t struct_size;
  uint64_t joint;
} reprise_destroy_joint_t;
#define REPRISE_DESTROY_JOINT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_destroy_joint_t, joint), 0}

/* Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore it. */
typedef struct reprise_apply_impulse_t {
  uint64_t struct_size;
  uint64_t body;
  reprise_vec3 impulse;
  /* The point of application, in world coordinates. It defaults to the centre of mass. */
  const reprise_vec3* point;
} reprise_apply_impulse_t;
#define REPRISE_APPLY_IMPULSE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_apply_impulse_t, point), 0, {0, 0, 0}, NULL}

/* Applies an angular impulse, which changes a dynamic body's angular velocity at once. Other bodies
 * ignore it. */
typedef struct reprise_apply_angular_impulse_t {
  uint64_t struct_size;
  uint64_t body;
  reprise_vec3 impulse;
} reprise_apply_angular_impulse_t;
#define REPRISE_APPLY_ANGULAR_IMPULSE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_apply_angular_impulse_t, impulse), 0, {0, 0, 0}}

/* Applies a force to a dynamic body throughout the next tick. Other bodies ignore it. */
typedef struct reprise_apply_force_t {
  uint64_t struct_size;
  uint64_t body;
  reprise_vec3 force;
  /* The point of application, in world coordinates. It defaults to the centre of mass. */
  const reprise_vec3* point;
} reprise_apply_force_t;
#define REPRISE_APPLY_FORCE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_apply_force_t, point), 0, {0, 0, 0}, NULL}

/* Applies a torque to a dynamic body throughout the next tick. Other bodies ignore it. */
typedef struct reprise_apply_torque_t {
  uint64_t struct_size;
  uint64_t body;
  reprise_vec3 torque;
} reprise_apply_torque_t;
#define REPRISE_APPLY_TORQUE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_apply_torque_t, torque), 0, {0, 0, 0}}

/* Sets a body's linear velocity, angular velocity or both. A field that is left out stays as it is.
 * A static body ignores the command. */
typedef struct reprise_set_velocity_t {
  uint64_t struct_size;
  uint64_t body;
  const reprise_vec3* linear;
  const reprise_vec3* angular;
} reprise_set_velocity_t;
#define REPRISE_SET_VELOCITY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_velocity_t, angular), 0, NULL, NULL}

/* Teleports a body. A field that is left out stays as it is. */
typedef struct reprise_set_pose_t {
  uint64_t struct_size;
  uint64_t body;
  const reprise_vec3* position;
  const reprise_quat* rotation;
} reprise_set_pose_t;
#define REPRISE_SET_POSE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_pose_t, rotation), 0, NULL, NULL}

/* Sets the world's gravity. If the value changes, every dynamic body wakes. */
typedef struct reprise_set_gravity_t {
  uint64_t struct_size;
  reprise_vec3 gravity;
} reprise_set_gravity_t;
#define REPRISE_SET_GRAVITY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_gravity_t, gravity), {0, 0, 0}}

/* Changes a body's options, and wakes it. A field that is left out stays as it is. */
typedef struct reprise_set_body_t {
  uint64_t struct_size;
  uint64_t body;
  const char* name;
  const uint64_t* user_value;
  const double* linear_damping;
  const double* angular_damping;
  const double* gravity_factor;
  const uint8_t* bullet;
  const uint8_t* gyroscopic;
  const uint8_t* allow_sleep;
  /* The new locks, which replace all six of the body's. */
  const reprise_locks_t* locks;
  const uint32_t* min_substeps;
  const uint32_t* pose_history_ticks;
} reprise_set_body_t;
#define REPRISE_SET_BODY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_body_t, pose_history_ticks), 0, NULL, NULL, NULL, NULL, NULL, \
   NULL, NULL, NULL, NULL, NULL, NULL}

/* Replaces the overrides of a body's mass properties, and wakes the body. A property that is left
 * out is computed from its shapes again. */
typedef struct reprise_set_mass_t {
  uint64_t struct_size;
  uint64_t body;
  /* The mass in kg, in place of what the shapes give. The shapes' inertia is scaled to match. */
  const double* mass;
  /* The centre of mass in the body's frame, in place of what the shapes give. */
  const reprise_vec3* centre_of_mass;
  /* The principal moments of inertia about the centre of mass, in kg m^2, in place of what the
   * shapes give. */
  const reprise_vec3* inertia;
  /* The rotation from the principal axes of `inertia` to the body's frame. */
  const reprise_quat* inertia_rotation;
} reprise_set_mass_t;
#define REPRISE_SET_MASS_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_mass_t, inertia_rotation), 0, NULL, NULL, NULL, NULL}

/* Changes a body's type, and wakes it and what it touches. A body that becomes static stops. A body
 * with a mesh, a height field or a compound cannot become dynamic. */
typedef struct reprise_set_type_t {
  uint64_t struct_size;
  uint64_t body;
  /* It is one of REPRISE_BODY_TYPE_*. */
  uint8_t type;
} reprise_set_type_t;
#define REPRISE_SET_TYPE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_type_t, type), 0, REPRISE_BODY_TYPE_DYNAMIC}

/* Puts a disabled body back into the simulation, awake and at rest. */
typedef struct reprise_enable_body_t {
  uint64_t struct_size;
  uint64_t body;
} reprise_enable_body_t;
#define REPRISE_ENABLE_BODY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_enable_body_t, body), 0}

/* Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints.
 * Nothing touches, senses or hits it, its joints have no effect, and it ignores velocities, forces
 * and impulses. */
typedef struct reprise_disable_body_t {
  uint64_t struct_size;
  uint64_t body;
} reprise_disable_body_t;
#define REPRISE_DISABLE_BODY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_disable_body_t, body), 0}

/* Wakes a body and everything that rests on it, and restarts its sleep timer. */
typedef struct reprise_wake_body_t {
  uint64_t struct_size;
  uint64_t body;
} reprise_wake_body_t;
#define REPRISE_WAKE_BODY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_wake_body_t, body), 0}

/* Stops a dynamic body and puts it to sleep, together with every body that contacts and joints link
 * it to. The command does nothing if sleep is off for the world or for one of those bodies, or if a
 * character or an awake kinematic body is linked to them. */
typedef struct reprise_sleep_body_t {
  uint64_t struct_size;
  uint64_t body;
} reprise_sleep_body_t;
#define REPRISE_SLEEP_BODY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_sleep_body_t, body), 0}

/* Gives a kinematic body the constant velocity that takes it to a pose, and stops it there. Other
 * bodies ignore the command. A position or rotation that is left out defaults to the body's present
 * one. The speed limits still apply. */
typedef struct reprise_set_target_t {
  uint64_t struct_size;
  uint64_t body;
  const reprise_vec3* position;
  const reprise_quat* rotation;
  /* The number of ticks that the move takes. */
  uint32_t ticks;
} reprise_set_target_t;
#define REPRISE_SET_TARGET_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_target_t, ticks), 0, NULL, NULL, 1}

/* Adds a shape to a body, and updates the body's mass. The shape's id defaults to one more than the
 * body's highest. */
typedef struct reprise_add_shape_t {
  uint64_t struct_size;
  uint64_t body;
  const reprise_shape_def_t* shape;
} reprise_add_shape_t;
#define REPRISE_ADD_SHAPE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_add_shape_t, shape), 0, NULL}

/* Replaces the whole of the body's shape that has the same id as `shape`. That id defaults to 1.
 * The body's mass is updated, and what the shape touched wakes. */
typedef struct reprise_set_shape_t {
  uint64_t struct_size;
  uint64_t body;
  const reprise_shape_def_t* shape;
} reprise_set_shape_t;
#define REPRISE_SET_SHAPE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_shape_t, shape), 0, NULL}

/* Removes a shape from a body. The body's mass is updated, and what the shape touched wakes. */
typedef struct reprise_remove_shape_t {
  uint64_t struct_size;
  uint64_t body;
  uint64_t shape;
} reprise_remove_shape_t;
#define REPRISE_REMOVE_SHAPE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_remove_shape_t, shape), 0, 0}

/* Replaces a shape's own material, and wakes what it touches. Its contacts persist. */
typedef struct reprise_set_material_t {
  uint64_t struct_size;
  uint64_t body;
  /* The id of the shape. If it is left out, every shape of the body changes. */
  const uint64_t* shape;
  const reprise_material_t* material;
} reprise_set_material_t;
#define REPRISE_SET_MATERIAL_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_material_t, material), 0, NULL, NULL}

/* Pushes each dynamic shape in range away from a point. The impulse acts at the shape's nearest
 * point, and is proportional to the area that the shape presents to the blast. Nothing gives
 * cover. */
typedef struct reprise_explode_t {
  uint64_t struct_size;
  reprise_vec3 position;
  /* The distance in metres within which the blast has its full strength. */
  double radius;
  /* The distance in metres beyond the radius over which the blast fades to nothing. */
  double falloff;
  /* The strength of the blast, in N s per m^2. A negative value pulls. */
  double impulse_per_area;
  /* Only shapes whose category shares a bit with this mask are pushed. */
  uint64_t mask;
} reprise_explode_t;
#define REPRISE_EXPLODE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_explode_t, mask), {0, 0, 0}, 0, 0, 0, UINT64_MAX}

/* Changes the fields of a joint that it gives, at any depth, and leaves the rest as they are. It
 * wakes the bodies as `create_joint` does. */
typedef struct reprise_set_joint_t {
  uint64_t struct_size;
  uint64_t joint;
  const reprise_frame_t* frame_a;
  const reprise_frame_t* frame_b;
  const uint8_t* collide_connected;
  /* The fields of the joint's kind to change. A kind other than the joint's own is refused unless
   * `replace` is set. It is one of REPRISE_JOINT_KIND_*. */
  uint32_t kind;
  union {
    const reprise_spherical_t* spherical;
    const reprise_revolute_t* revolute;
    const reprise_weld_t* weld;
    const reprise_distance_t* distance;
    const reprise_prismatic_t* prismatic;
    const reprise_wheel_t* wheel;
    const reprise_motor_joint_t* motor;
    const reprise_parallel_t* parallel;
    const reprise_filter_joint_t* filter;
    const reprise_six_axis_t* six_axis;
  } kind_as;
  /* Whether `kind` is read as for a new joint, which removes the limits, springs, motors and
   * friction that it leaves out. It is refused without a `kind`. */
  uint8_t replace;
  const double* force_threshold;
  const double* torque_threshold;
  const uint8_t* breakable;
} reprise_set_joint_t;
#define REPRISE_SET_JOINT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_joint_t, breakable), 0, NULL, NULL, NULL, 0, {NULL}, 0, NULL, \
   NULL, NULL}

/* The build of a ragdoll or a figure. */
enum {
  /* The body weighs about 68 kg at a height of 1.8 m. */
  REPRISE_PHYSIQUE_AVERAGE = 0,
  /* The body is a fifth broader than the average one. */
  REPRISE_PHYSIQUE_STOCKY = 1,
  /* The body is like the average one, but its legs end without feet. */
  REPRISE_PHYSIQUE_DUMMY = 2
};

/* The definition of a ragdoll, which stands upright and has twelve capsule bones, or fourteen with
 * ankles. The whole ragdoll is refused if one of the ids that it needs is taken. */
typedef struct reprise_ragdoll_def_t {
  uint64_t struct_size;
  /* The prefix of the names. Each bone and joint is named `NAME.PART`, or just `PART` without a
   * prefix. The filter joints have no names. */
  const char* name;
  /* The point on the ground between the feet. */
  reprise_vec3 position;
  /* The direction to face, whose y is ignored. The default is [0, 0, 1]. */
  const reprise_vec3* facing;
  /* The height in metres, from 0.05 to 100. */
  double height;
  /* It is one of REPRISE_PHYSIQUE_*. */
  uint8_t physique;
  /* Whether the feet are bones of their own, rather than fixed to the calves. It defaults to
   * whether the physique has feet, and true is refused if it has none. */
  const uint8_t* ankles;
  /* The first of the 14 consecutive body ids that the bones take theirs from. */
  uint64_t first_body;
  /* The first of the 19 consecutive joint ids that the joints take theirs from. It defaults to
   * `first_body`. */
  const uint64_t* first_joint;
  /* The initial velocity of every bone. */
  reprise_vec3 linear_velocity;
  /* The factor, up to 1,000, that multiplies the friction in the joints. That friction already
   * suits the ragdoll's size. */
  double joint_friction;
  /* The collision category bits of every shape, as in ShapeDef. */
  uint64_t category;
  /* The categories that every shape collides with, as in ShapeDef. */
  uint64_t mask;
  /* The number of past ticks for which each bone's pose is kept, as in BodyDef. */
  uint32_t pose_history_ticks;
} reprise_ragdoll_def_t;
#define REPRISE_RAGDOLL_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_ragdoll_def_t, pose_history_ticks), NULL, {0, 0, 0}, NULL, 1.8, \
   REPRISE_PHYSIQUE_AVERAGE, NULL, 0, NULL, {0, 0, 0}, 1, 1, UINT64_MAX, 0}

/* The definition of a character, which is a body with one upright capsule that the character
 * controller moves. Up is +y. Destroy it with `destroy_body`, and teleport it with `set_pose`,
 * which may turn it about y only. */
typedef struct reprise_character_def_t {
  uint64_t struct_size;
  /* The character's id, which is a body id. */
  uint64_t id;
  const char* name;
  /* The position of the feet, which are the capsule's lowest point. */
  reprise_vec3 position;
  /* The capsule's radius in metres, from 0.01 to 100. */
  double radius;
  /* The distance from the feet to the top in metres, from twice the radius to 1,000. */
  double height;
  /* The mass in kilograms, from 0.001 to 1e9. The character weighs on dynamic ground, and only a
   * body that is at least as heavy can shove it. */
  double mass;
  /* The steepest slope that the character stands on, in radians from 0 to 1.5. */
  double max_slope;
  /* The highest step that the character walks up or down, in metres from 0 to its height. */
  double step_height;
  /* The greatest force that the character pushes with while it walks, in newtons from 0 to 1e9. */
  double push_force;
  double gravity_factor;
  /* The capsule's collision category bits, as in ShapeDef. */
  uint64_t category;
  /* The categories that the capsule collides with, as in ShapeDef. */
  uint64_t mask;
  /* The number of past ticks for which the character's pose and height are kept, as in BodyDef. */
  uint32_t pose_history_ticks;
} reprise_character_def_t;
#define REPRISE_CHARACTER_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_character_def_t, pose_history_ticks), 0, NULL, {0, 0, 0}, 0.3, \
   1.8, 70, 0.8, 0.35, 500, 1, 1, UINT64_MAX, 0}

/* Sets a character's walking velocity, makes it jump, or both. The command is refused unless the
 * body is a character. */
typedef struct reprise_move_character_t {
  uint64_t struct_size;
  uint64_t body;
  /* The velocity to walk at over the ground, in m/s, which holds until it is changed. Its y is
   * ignored. If it is left out, the walking velocity stays as it is. */
  const reprise_vec3* velocity;
  /* The upward speed of a jump in m/s, from 0 to 1,000. The next step adds it if the character is
   * on the ground, and otherwise drops it. 0 leaves a pending jump as it is. */
  double jump;
  /* The height to take in metres, from twice the radius to 1,000. The feet stay where they are. A
   * character crouches in the next step, and rises as soon as there is room. It needs revision
   * 2. */
  const double* height;
} reprise_move_character_t;
#define REPRISE_MOVE_CHARACTER_INIT \
  {REPRISE_SIZE_THROUGH(reprise_move_character_t, height), 0, NULL, 0, NULL}

/* Adds a player, whose inputs start empty. */
typedef struct reprise_add_player_t {
  uint64_t struct_size;
  uint64_t player;
} reprise_add_player_t;
#define REPRISE_ADD_PLAYER_INIT \
  {REPRISE_SIZE_THROUGH(reprise_add_player_t, player), 0}

/* Marks a player as leaving, so that the rules see it one last time. The next step removes it. */
typedef struct reprise_remove_player_t {
  uint64_t struct_size;
  uint64_t player;
} reprise_remove_player_t;
#define REPRISE_REMOVE_PLAYER_INIT \
  {REPRISE_SIZE_THROUGH(reprise_remove_player_t, player), 0}

/* Replaces both parts of a player's input. */
typedef struct reprise_set_input_t {
  uint64_t struct_size;
  uint64_t player;
  /* The part that stays until it is replaced, such as a stick or a held key. */
  const uint8_t* held;
  size_t held_count;
  /* The part that lasts for this tick only, such as a shot or a purchase. */
  const uint8_t* once;
  size_t once_count;
} reprise_set_input_t;
#define REPRISE_SET_INPUT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_input_t, once_count), 0, NULL, 0, NULL, 0}

/* Changes the rules' memory, which starts empty. */
typedef struct reprise_write_memory_t {
  uint64_t struct_size;
  /* The size to give the memory before writing, if it should change. New bytes are 0. */
  const uint32_t* size;
  /* The position in the memory at which the bytes are written. */
  uint32_t offset;
  /* The bytes to write, which must fit in the memory. */
  const uint8_t* bytes;
  size_t bytes_count;
} reprise_write_memory_t;
#define REPRISE_WRITE_MEMORY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_write_memory_t, bytes_count), NULL, 0, NULL, 0}

/* Makes the next step report an event of the kind `game`, such as a goal. */
typedef struct reprise_raise_event_t {
  uint64_t struct_size;
  /* The game's own number for what happened, up to 2^53 - 1. */
  uint64_t code;
  /* The game's own number for what it happened to, up to 2^53 - 1. */
  uint64_t subject;
} reprise_raise_event_t;
#define REPRISE_RAISE_EVENT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_raise_event_t, subject), 0, 0}

/* The weight with which one vertex of a skin follows one bone. */
typedef struct reprise_skin_weight_t {
  uint32_t vertex;
  uint32_t bone;
  double weight;
} reprise_skin_weight_t;

/* A figure's skinned mesh. It shows the figure at its own height, standing on the origin with its
 * arms down and facing +z. */
typedef struct reprise_skin_def_t {
  uint64_t struct_size;
  const reprise_vec3* vertices;
  size_t vertices_count;
  const reprise_triangle_t* triangles;
  size_t triangles_count;
  /* The bone weights, from one to four for each vertex, in any order. A vertex's weights are scaled
   * to a sum of 1. */
  const reprise_skin_weight_t* weights;
  size_t weights_count;
} reprise_skin_def_t;
#define REPRISE_SKIN_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_skin_def_t, weights_count), NULL, 0, NULL, 0, NULL, 0}

/* The definition of a figure, which is a powered ragdoll. Destroying one of its bones leaves the
 * rest as plain bodies. */
typedef struct reprise_figure_def_t {
  uint64_t struct_size;
  /* The figure's id. Figures have their own ids, apart from those of bodies and joints. */
  uint64_t id;
  /* The figure's name. It also prefixes the name of each bone and joint, followed by a dot. */
  const char* name;
  /* The point on the ground between the feet. */
  reprise_vec3 position;
  /* The direction to face, whose y is ignored. The default is [0, 0, 1]. */
  const reprise_vec3* facing;
  /* The height in metres, from 0.5 to 4. */
  double height;
  /* The figure's build, which is average or stocky. It is one of REPRISE_PHYSIQUE_*. */
  uint8_t physique;
  /* The length of the legs relative to the trunk, as a factor of the usual one, from 0.85 to
   * 1.15. */
  double legs;
  /* The length of the arms relative to the trunk, as a factor of the usual one, from 0.85 to
   * 1.15. */
  double arms;
  /* Whether the feet are bones of their own. If not, they are fixed to the calves. */
  uint8_t ankles;
  /* The first of the 14 consecutive body ids that the bones take theirs from. It defaults to
   * `id`. */
  const uint64_t* first_body;
  /* The first of the 31 consecutive joint ids that the joints take theirs from. It defaults to
   * `first_body`. */
  const uint64_t* first_joint;
  /* The change in the whole body's velocity, in m/s, at which a hit knocks the figure limp. */
  double knockdown_speed;
  /* Whether the figure gets up by itself after a fall. */
  uint8_t gets_up;
  /* The mesh to draw. If it is left out, the figure has the built-in skin of boxes. */
  const reprise_skin_def_t* skin;
  /* The collision category bits of every shape, as in ShapeDef. */
  uint64_t category;
  /* The categories that every shape collides with, as in ShapeDef. */
  uint64_t mask;
  /* The number of past ticks for which each bone's pose is kept, as in BodyDef. */
  uint32_t pose_history_ticks;
} reprise_figure_def_t;
#define REPRISE_FIGURE_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_figure_def_t, pose_history_ticks), 0, NULL, {0, 0, 0}, NULL, 1.8, \
   REPRISE_PHYSIQUE_AVERAGE, 1, 1, 1, NULL, NULL, 1.2, 1, NULL, 1, UINT64_MAX, 0}

/* Destroys a figure and its bones. */
typedef struct reprise_destroy_figure_t {
  uint64_t struct_size;
  uint64_t figure;
} reprise_destroy_figure_t;
#define REPRISE_DESTROY_FIGURE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_destroy_figure_t, figure), 0}

/* Makes a figure turn and walk to a point. It avoids other figures and small obstacles, but plans
 * no route. */
typedef struct reprise_walk_to_t {
  uint64_t struct_size;
  uint64_t figure;
  /* The point to walk to. Its y is ignored. */
  reprise_vec3 target;
  /* The direction to face on arrival. If it is left out, the figure keeps the direction of its last
   * step. */
  const reprise_vec3* facing;
  /* The walking speed in m/s, from 0.1 to 2. It defaults to an easy pace for the figure's legs,
   * which is 0.9 at a height of 1.8 m. */
  const double* speed;
} reprise_walk_to_t;
#define REPRISE_WALK_TO_INIT \
  {REPRISE_SIZE_THROUGH(reprise_walk_to_t, speed), 0, {0, 0, 0}, NULL, NULL}

/* Makes a figure walk to the spot in front of a seat, and sit down. */
typedef struct reprise_sit_t {
  uint64_t struct_size;
  uint64_t figure;
  /* A point on the top of the seat. */
  reprise_vec3 seat;
  /* The direction to face when seated. It defaults to the direction from the seat toward the
   * figure. */
  const reprise_vec3* facing;
} reprise_sit_t;
#define REPRISE_SIT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_sit_t, facing), 0, {0, 0, 0}, NULL}

/* Makes a seated figure stand up. It also cancels a `sit` that is under way. */
typedef struct reprise_stand_up_t {
  uint64_t struct_size;
  uint64_t figure;
} reprise_stand_up_t;
#define REPRISE_STAND_UP_INIT \
  {REPRISE_SIZE_THROUGH(reprise_stand_up_t, figure), 0}

/* Makes a figure lie down on its back, where it stands. */
typedef struct reprise_lie_down_t {
  uint64_t struct_size;
  uint64_t figure;
  /* The direction in which the head will lie. By default it lies behind the figure. */
  const reprise_vec3* head;
} reprise_lie_down_t;
#define REPRISE_LIE_DOWN_INIT \
  {REPRISE_SIZE_THROUGH(reprise_lie_down_t, head), 0, NULL}

/* Makes a lying or limp figure get up. If the figure was walking when it lay down or fell, it
 * resumes that walk. */
typedef struct reprise_get_up_t {
  uint64_t struct_size;
  uint64_t figure;
} reprise_get_up_t;
#define REPRISE_GET_UP_INIT \
  {REPRISE_SIZE_THROUGH(reprise_get_up_t, figure), 0}

/* What a figure is doing. */
enum {
  REPRISE_FIGURE_MODE_LIMP = 0,
  REPRISE_FIGURE_MODE_STANDING = 1,
  REPRISE_FIGURE_MODE_WALKING = 2,
  /* The figure is sitting down, standing up or lying down. */
  REPRISE_FIGURE_MODE_ACTING = 3,
  REPRISE_FIGURE_MODE_SEATED = 4,
  REPRISE_FIGURE_MODE_LYING = 5,
  REPRISE_FIGURE_MODE_GETTING_UP = 6,
  /* The figure is following `pose_figure`. */
  REPRISE_FIGURE_MODE_POSED = 7
};

/* Ends whatever a figure was doing, and makes it limp or standing. */
typedef struct reprise_set_figure_mode_t {
  uint64_t struct_size;
  uint64_t figure;
  /* The new mode, which is limp or standing. A figure that is made limp stays so until it is told
   * to get up. It is one of REPRISE_FIGURE_MODE_*. */
  uint8_t mode;
} reprise_set_figure_mode_t;
#define REPRISE_SET_FIGURE_MODE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_figure_mode_t, mode), 0, REPRISE_FIGURE_MODE_LIMP}

/* The position and rotation of a bone's body, in world coordinates. */
typedef struct reprise_bone_pose_t {
  uint64_t struct_size;
  reprise_vec3 position;
  reprise_quat rotation;
} reprise_bone_pose_t;
#define REPRISE_BONE_POSE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_bone_pose_t, rotation), {0, 0, 0}, {0, 0, 0, 1}}

/* Makes a figure's bones follow a pose that the game gives, until the next pose or a change of
 * mode. */
typedef struct reprise_pose_figure_t {
  uint64_t struct_size;
  uint64_t figure;
  /* The pose of each bone that the figure has. All must be within 10 m of the first. */
  const reprise_bone_pose_t* bones;
  size_t bones_count;
} reprise_pose_figure_t;
#define REPRISE_POSE_FIGURE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_pose_figure_t, bones_count), 0, NULL, 0}

/* One wheel of a vehicle. Its suspension runs along the body's y. */
typedef struct reprise_wheel_def_t {
  uint64_t struct_size;
  /* The wheel's centre at rest, in the body. It is required. */
  reprise_vec3 position;
  /* The radius in metres, from 0.001 to 100. */
  double radius;
  /* Whether the wheel steers. If no wheel says that it does, those that leave this out steer if
   * they are at the front. */
  const uint8_t* steers;
  /* Whether the engine turns the wheel. If no wheel says that it does, it turns all that leave this
   * out. */
  const uint8_t* drives;
  /* Whether the handbrake acts on the wheel. If no wheel says that it does, it acts on those that
   * leave this out and do not steer, or on all of those if every wheel steers. */
  const uint8_t* handbrake;
  /* A factor on the vehicle's `grip` for this wheel, from 0 to 100. */
  double grip;
} reprise_wheel_def_t;
#define REPRISE_WHEEL_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_wheel_def_t, grip), {0, 0, 0}, 0.3, NULL, NULL, NULL, 1}

/* How a vehicle behaves. No value depends on the mass, so one tuning suits a body of any weight. A
 * field that is left out takes its default in `create_vehicle`, and stays as it is in
 * `set_vehicle`. */
typedef struct reprise_vehicle_tuning_t {
  uint64_t struct_size;
  /* The frequency at which the body bounces on its springs, in hertz from 0.1 to 100. The default
   * is 1.5, or more for small wheels, a low floor or a tall body. */
  const double* suspension_frequency;
  /* The damping ratio of that bounce, from 0 to 100. The default is 0.7. */
  const double* suspension_damping;
  /* How far a wheel rises from rest before it meets the bump stop, in metres from 0 to 100. The
   * default is half of the smallest radius. */
  const double* suspension_travel;
  /* The stiffness that anti-roll bars add against roll, as a multiple of what the springs give,
   * from 0 to 100. The default is 0.5. */
  const double* anti_roll;
  /* A tyre's coefficient of friction as a multiple of the ground's, from 0 to 100. The default is
   * 2, or up to 4 if the driven wheels bear little of the weight. */
  const double* grip;
  /* How far a tyre slips to give a force equal to its load at rest, as a share of its speed, from 0
   * to 1. The default is 0.06. */
  const double* slip;
  /* The force that resists rolling as a share of the load, from 0 to 1. The default is 0.015. */
  const double* rolling_resistance;
  /* What full throttle gives from rest, in m/s² from 0 to 1,000. The default is 5. */
  const double* acceleration;
  /* The speed at which the engine's force has faded to nothing, in m/s from 0.01 to 1,000. The
   * default is 50. */
  const double* top_speed;
  /* The same in reverse. The default is 15. */
  const double* reverse_speed;
  /* What the full brake gives if the tyres hold, in m/s² from 0 to 1,000. The default is 10. */
  const double* braking;
  /* The same for the handbrake. The default is 12, which locks its wheels. */
  const double* handbraking;
  /* The steering angle at full lock, in radians from 0 to 1.5. The default is 0.6. */
  const double* max_steer;
  /* How fast the steering follows `steer`, in full locks a second from 0.01 to 1,000. The default
   * is 4. */
  const double* steer_rate;
  /* At speed, full lock is narrowed to the angle that gives this sideways acceleration, in m/s²
   * from 0 to 1,000. The default is 10. */
  const double* cornering;
  /* The largest share of a wheel's load that cornering or braking can move to other wheels, from 0
   * to 100. The tyres' forces act as high on the body as that needs, so above 1 a tall vehicle can
   * roll over. The default is 0.45. */
  const double* weight_transfer;
  /* The frequency of a spring that holds the body upright while a wheel is on the ground, in hertz
   * from 0 to 100. The default is 2 for a driven vehicle whose wheels are in one line, and else
   * 0. */
  const double* balance;
  /* Whether the engine is held back so that no wheel spins. The default is true. */
  const uint8_t* traction_control;
  /* Whether the brake is held back so that no wheel locks. The default is true. */
  const uint8_t* anti_lock;
  /* Whether the leading wheels give up sideways grip so that the trailing ones do not slide out.
   * The handbrake suspends it. The default is true. */
  const uint8_t* stability_control;
  /* Whether each wheel finds the ground with a ray instead of a sphere of its radius. A ray costs
   * less, but meets a kerb all at once and drops into gaps. The default is false. */
  const uint8_t* ray_wheels;
} reprise_vehicle_tuning_t;
#define REPRISE_VEHICLE_TUNING_INIT \
  {REPRISE_SIZE_THROUGH(reprise_vehicle_tuning_t, ray_wheels), NULL, NULL, NULL, NULL, NULL, NULL, \
   NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL}

/* The definition of a vehicle, which puts wheels under a dynamic body. The body's front is +z and
 * its top is +y. The vehicle is destroyed with its body. */
typedef struct reprise_vehicle_def_t {
  uint64_t struct_size;
  /* The vehicle's id. Vehicles have ids of their own. */
  uint64_t id;
  const char* name;
  /* The chassis, which must be dynamic, and neither a character nor part of another vehicle. */
  uint64_t body;
  /* The wheels, of which there are from 1 to 32. */
  const reprise_wheel_def_t* wheels;
  size_t wheels_count;
  const reprise_vehicle_tuning_t* tuning;
  /* The categories that the wheels ride on, among the shapes that the body's first solid shape
   * collides with. */
  uint64_t mask;
} reprise_vehicle_def_t;
#define REPRISE_VEHICLE_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_vehicle_def_t, mask), 0, NULL, 0, NULL, 0, NULL, UINT64_MAX}

/* Destroys a vehicle, and leaves its body. */
typedef struct reprise_destroy_vehicle_t {
  uint64_t struct_size;
  uint64_t vehicle;
} reprise_destroy_vehicle_t;
#define REPRISE_DESTROY_VEHICLE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_destroy_vehicle_t, vehicle), 0}

/* Sets a vehicle's controls. Each is 0 at first, and holds until it is changed. */
typedef struct reprise_drive_vehicle_t {
  uint64_t struct_size;
  uint64_t vehicle;
  /* The throttle, from -1 to 1. A negative one drives backward. */
  const double* throttle;
  /* The brake, from 0 to 1. */
  const double* brake;
  /* The steering, from -1 to 1. A positive value turns to the driver's right, which is the body's
   * -x. */
  const double* steer;
  /* The handbrake, from 0 to 1. */
  const double* handbrake;
} reprise_drive_vehicle_t;
#define REPRISE_DRIVE_VEHICLE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_drive_vehicle_t, handbrake), 0, NULL, NULL, NULL, NULL}

/* Changes a vehicle's tuning, and wakes it. */
typedef struct reprise_set_vehicle_t {
  uint64_t struct_size;
  uint64_t vehicle;
  const reprise_vehicle_tuning_t* tuning;
} reprise_set_vehicle_t;
#define REPRISE_SET_VEHICLE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_set_vehicle_t, tuning), 0, NULL}

/* The type of a field in the rules' memory. Numbers are little-endian. */
enum {
  /* One byte that is 0 or 1. */
  REPRISE_MEMORY_FIELD_TYPE_BOOL = 0,
  REPRISE_MEMORY_FIELD_TYPE_U8 = 1,
  REPRISE_MEMORY_FIELD_TYPE_I8 = 2,
  REPRISE_MEMORY_FIELD_TYPE_U16 = 3,
  REPRISE_MEMORY_FIELD_TYPE_I16 = 4,
  REPRISE_MEMORY_FIELD_TYPE_U32 = 5,
  REPRISE_MEMORY_FIELD_TYPE_I32 = 6,
  REPRISE_MEMORY_FIELD_TYPE_U64 = 7,
  REPRISE_MEMORY_FIELD_TYPE_I64 = 8,
  REPRISE_MEMORY_FIELD_TYPE_F32 = 9,
  REPRISE_MEMORY_FIELD_TYPE_F64 = 10,
  /* Three f64, in the order x, y, z. */
  REPRISE_MEMORY_FIELD_TYPE_VEC3 = 11,
  /* Four f64, in the order x, y, z, w. */
  REPRISE_MEMORY_FIELD_TYPE_QUAT = 12
};

/* A named value, or an array of them, in the rules' memory. */
typedef struct reprise_memory_field_def_t {
  uint64_t struct_size;
  /* The name that reports show. An array's index goes in place of `[]`, or else at the end. */
  const char* name;
  /* It is one of REPRISE_MEMORY_FIELD_TYPE_*. */
  uint8_t type;
  /* The position of the first item in the memory, in bytes. */
  uint32_t offset;
  /* The number of items, or 0 if the field is not an array. */
  uint32_t count;
  /* The number of bytes from one item to the next, or 0 for the size of the type. */
  uint32_t stride;
} reprise_memory_field_def_t;
#define REPRISE_MEMORY_FIELD_DEF_INIT \
  {REPRISE_SIZE_THROUGH(reprise_memory_field_def_t, stride), NULL, REPRISE_MEMORY_FIELD_TYPE_BOOL, \
   0, 0, 0}

/* Replaces the declaration of the world's rules, and empties any part of an input that is too large
 * for them. Running rules that carry a declaration gives this command. It needs revision 2. */
typedef struct reprise_declare_rules_t {
  uint64_t struct_size;
  /* The name of the game, which must not be empty. */
  const char* name;
  const char* version;
  /* The most bytes that the rules accept in each part of an input, or 0 for the engine's limit. */
  uint32_t max_input_bytes;
  /* The fields of the rules' memory, which must not overlap. */
  const reprise_memory_field_def_t* fields;
  size_t fields_count;
} reprise_declare_rules_t;
#define REPRISE_DECLARE_RULES_INIT \
  {REPRISE_SIZE_THROUGH(reprise_declare_rules_t, fields_count), NULL, NULL, 0, NULL, 0}

/* Starts a game at this tick, and drops the result of an earlier one. A field that is left out or
 * empty stays as it is, and so does the rules' memory. It needs revision 2. */
typedef struct reprise_start_game_t {
  uint64_t struct_size;
  /* Up to 16 KiB that the rules can read, such as a mode or a score limit. */
  const uint8_t* parameters;
  size_t parameters_count;
  /* The seed of the rules' random numbers. */
  const uint64_t* seed;
} reprise_start_game_t;
#define REPRISE_START_GAME_INIT \
  {REPRISE_SIZE_THROUGH(reprise_start_game_t, seed), NULL, 0, NULL}

/* Finishes the game, so that the rules do not run again. A match is over once this tick is
 * confirmed. If the game is finished already, its result stands. It needs revision 2. */
typedef struct reprise_finish_game_t {
  uint64_t struct_size;
  /* Up to 16 KiB that say how the game went. */
  const uint8_t* result;
  size_t result_count;
} reprise_finish_game_t;
#define REPRISE_FINISH_GAME_INIT \
  {REPRISE_SIZE_THROUGH(reprise_finish_game_t, result_count), NULL, 0}

/* The things that a command can do. New members go at the end. */
enum {
  REPRISE_ACTION_CREATE_GEOMETRY = 1,
  REPRISE_ACTION_DESTROY_GEOMETRY = 2,
  REPRISE_ACTION_CREATE_BODY = 3,
  REPRISE_ACTION_DESTROY_BODY = 4,
  REPRISE_ACTION_CREATE_JOINT = 5,
  REPRISE_ACTION_DESTROY_JOINT = 6,
  REPRISE_ACTION_APPLY_IMPULSE = 7,
  REPRISE_ACTION_APPLY_ANGULAR_IMPULSE = 8,
  REPRISE_ACTION_APPLY_FORCE = 9,
  REPRISE_ACTION_APPLY_TORQUE = 10,
  REPRISE_ACTION_SET_VELOCITY = 11,
  REPRISE_ACTION_SET_POSE = 12,
  REPRISE_ACTION_SET_GRAVITY = 13,
  REPRISE_ACTION_SET_BODY = 14,
  REPRISE_ACTION_SET_MASS = 15,
  REPRISE_ACTION_SET_TYPE = 16,
  REPRISE_ACTION_ENABLE_BODY = 17,
  REPRISE_ACTION_DISABLE_BODY = 18,
  REPRISE_ACTION_WAKE_BODY = 19,
  REPRISE_ACTION_SLEEP_BODY = 20,
  REPRISE_ACTION_SET_TARGET = 21,
  REPRISE_ACTION_ADD_SHAPE = 22,
  REPRISE_ACTION_SET_SHAPE = 23,
  REPRISE_ACTION_REMOVE_SHAPE = 24,
  REPRISE_ACTION_SET_MATERIAL = 25,
  REPRISE_ACTION_EXPLODE = 26,
  REPRISE_ACTION_SET_JOINT = 27,
  REPRISE_ACTION_CREATE_RAGDOLL = 28,
  REPRISE_ACTION_CREATE_CHARACTER = 29,
  REPRISE_ACTION_MOVE_CHARACTER = 30,
  REPRISE_ACTION_ADD_PLAYER = 31,
  REPRISE_ACTION_REMOVE_PLAYER = 32,
  REPRISE_ACTION_SET_INPUT = 33,
  REPRISE_ACTION_WRITE_MEMORY = 34,
  REPRISE_ACTION_RAISE_EVENT = 35,
  REPRISE_ACTION_CREATE_FIGURE = 36,
  REPRISE_ACTION_DESTROY_FIGURE = 37,
  REPRISE_ACTION_WALK_TO = 38,
  REPRISE_ACTION_SIT = 39,
  REPRISE_ACTION_STAND_UP = 40,
  REPRISE_ACTION_LIE_DOWN = 41,
  REPRISE_ACTION_GET_UP = 42,
  REPRISE_ACTION_SET_FIGURE_MODE = 43,
  REPRISE_ACTION_POSE_FIGURE = 44,
  REPRISE_ACTION_CREATE_VEHICLE = 45,
  REPRISE_ACTION_DESTROY_VEHICLE = 46,
  REPRISE_ACTION_DRIVE_VEHICLE = 47,
  REPRISE_ACTION_SET_VEHICLE = 48,
  REPRISE_ACTION_DECLARE_RULES = 49,
  REPRISE_ACTION_START_GAME = 50,
  REPRISE_ACTION_FINISH_GAME = 51
};

/* A filter that chooses which shapes a query sees. Without one, a query sees every shape but
 * sensors. */
typedef struct reprise_query_filter_t {
  uint64_t struct_size;
  /* Only shapes whose category shares a bit with this mask are seen. */
  uint64_t mask;
  /* The ids of up to 1,024 bodies to skip. They need not exist. */
  const uint64_t* ignore;
  size_t ignore_count;
  uint8_t static_bodies;
  uint8_t kinematic_bodies;
  /* Whether dynamic bodies other than characters are seen. */
  uint8_t dynamic_bodies;
  uint8_t characters;
  uint8_t sensors;
  /* A past tick at which to meet the bodies that have `pose_history_ticks`. Other bodies are met as
   * they are now. Every value is valid: a tick that is older than a body's history counts as the
   * oldest in it, and the present tick or a later one means now. */
  const uint64_t* tick;
} reprise_query_filter_t;
#define REPRISE_QUERY_FILTER_INIT \
  {REPRISE_SIZE_THROUGH(reprise_query_filter_t, tick), UINT64_MAX, NULL, 0, 1, 1, 1, 1, 0, NULL}

/* Finds where a line segment first meets each shape. It skips a solid shape that contains the
 * origin. */
typedef struct reprise_cast_ray_t {
  uint64_t struct_size;
  reprise_vec3 origin;
  /* The vector from the origin to the segment's end. */
  reprise_vec3 translation;
  const reprise_query_filter_t* filter;
  /* The most hits to return, from 1 to 4,096. The nearest are kept. */
  uint32_t max_hits;
} reprise_cast_ray_t;
#define REPRISE_CAST_RAY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_cast_ray_t, max_hits), {0, 0, 0}, {0, 0, 0}, NULL, 1}

/* The convex forms that a query can use. A hull may have at most 1,024 points, and is built from
 * them for each query. */
enum {
  REPRISE_QUERY_SHAPE_KIND_SPHERE = 1,
  REPRISE_QUERY_SHAPE_KIND_BOX = 2,
  REPRISE_QUERY_SHAPE_KIND_CAPSULE = 3,
  REPRISE_QUERY_SHAPE_KIND_HULL = 4,
  REPRISE_QUERY_SHAPE_KIND_CYLINDER = 5
};

/* A convex shape that is placed in the world for a query. It has either a `kind` or a
 * `geometry`. */
typedef struct reprise_query_shape_t {
  uint64_t struct_size;
  /* It is one of REPRISE_QUERY_SHAPE_KIND_*. */
  uint32_t kind;
  union {
    const reprise_sphere_t* sphere;
    const reprise_box_t* box;
    const reprise_capsule_t* capsule;
    const reprise_hull_t* hull;
    const reprise_round_cylinder_t* cylinder;
  } kind_as;
  /* The id of a hull geometry. If there is no such hull, the result says `not_found`. */
  const uint64_t* geometry;
  reprise_vec3 position;
  reprise_quat rotation;
} reprise_query_shape_t;
#define REPRISE_QUERY_SHAPE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_query_shape_t, rotation), 0, {NULL}, NULL, {0, 0, 0}, {0, 0, 0, \
   1}}

/* Finds where a shape that moves in a straight line first meets each other shape. A shape that it
 * overlaps at the start is hit at a fraction of 0. */
typedef struct reprise_cast_shape_t {
  uint64_t struct_size;
  const reprise_query_shape_t* shape;
  /* The shape's whole movement, in metres. */
  reprise_vec3 translation;
  const reprise_query_filter_t* filter;
  /* The most hits to return, from 1 to 4,096. The nearest are kept. */
  uint32_t max_hits;
} reprise_cast_shape_t;
#define REPRISE_CAST_SHAPE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_cast_shape_t, max_hits), NULL, {0, 0, 0}, NULL, 1}

/* Finds the shapes that a given shape overlaps. */
typedef struct reprise_overlap_t {
  uint64_t struct_size;
  const reprise_query_shape_t* shape;
  const reprise_query_filter_t* filter;
  /* The most hits to return, from 1 to 4,096. Those with the lowest ids are kept. */
  uint32_t max_hits;
} reprise_overlap_t;
#define REPRISE_OVERLAP_INIT \
  {REPRISE_SIZE_THROUGH(reprise_overlap_t, max_hits), NULL, NULL, 4096}

/* Finds the point of each shape that is nearest to a given point. A solid shape that contains the
 * point is at a distance of 0. */
typedef struct reprise_closest_point_t {
  uint64_t struct_size;
  reprise_vec3 point;
  /* The greatest distance to search, in metres from 0 to 4e9. Anything farther is left out. */
  double max_distance;
  const reprise_query_filter_t* filter;
  /* The most hits to return, from 1 to 4,096. The nearest are kept. */
  uint32_t max_hits;
} reprise_closest_point_t;
#define REPRISE_CLOSEST_POINT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_closest_point_t, max_hits), {0, 0, 0}, 4000000000, NULL, 1}

/* Reads a character's state. If there is no such character, the result says `not_found`. */
typedef struct reprise_read_character_t {
  uint64_t struct_size;
  uint64_t body;
} reprise_read_character_t;
#define REPRISE_READ_CHARACTER_INIT \
  {REPRISE_SIZE_THROUGH(reprise_read_character_t, body), 0}

/* Reads a body's mass and options. If there is no such body, the result says `not_found`. */
typedef struct reprise_read_body_t {
  uint64_t struct_size;
  uint64_t body;
} reprise_read_body_t;
#define REPRISE_READ_BODY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_read_body_t, body), 0}

/* Reads the contacts that a body had in the last step, with their impulses. If there is no such
 * body, the result says `not_found`. */
typedef struct reprise_read_contacts_t {
  uint64_t struct_size;
  uint64_t body;
} reprise_read_contacts_t;
#define REPRISE_READ_CONTACTS_INIT \
  {REPRISE_SIZE_THROUGH(reprise_read_contacts_t, body), 0}

/* Reads the shapes that are inside a body's sensors, and the sensors that the body is inside, as of
 * the last step. If there is no such body, the result says `not_found`. */
typedef struct reprise_read_overlaps_t {
  uint64_t struct_size;
  uint64_t body;
} reprise_read_overlaps_t;
#define REPRISE_READ_OVERLAPS_INIT \
  {REPRISE_SIZE_THROUGH(reprise_read_overlaps_t, body), 0}

/* Reads a joint's state. If there is no such joint, the result says `not_found`. */
typedef struct reprise_read_joint_t {
  uint64_t struct_size;
  uint64_t joint;
} reprise_read_joint_t;
#define REPRISE_READ_JOINT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_read_joint_t, joint), 0}

/* Reads a figure's state. If there is no such figure, the result says `not_found`. */
typedef struct reprise_read_figure_t {
  uint64_t struct_size;
  uint64_t figure;
  /* Whether the result includes the mesh as it is drawn now. */
  uint8_t mesh;
  /* Whether the result includes the mesh at rest with its weights, for the caller to skin. */
  uint8_t skin;
} reprise_read_figure_t;
#define REPRISE_READ_FIGURE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_read_figure_t, skin), 0, 0, 0}

/* Finds the spot where `sit` would make a figure stand before it sits down. If there is no such
 * figure, the result says `not_found`. */
typedef struct reprise_seat_spot_t {
  uint64_t struct_size;
  uint64_t figure;
  /* A point on the top of the seat. */
  reprise_vec3 seat;
  /* The direction to face when seated. It defaults to the direction from the seat toward the
   * figure. */
  const reprise_vec3* facing;
} reprise_seat_spot_t;
#define REPRISE_SEAT_SPOT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_seat_spot_t, facing), 0, {0, 0, 0}, NULL}

/* Finds the spot where a figure must stand so that `lie_down` ends with its middle on a given
 * point. If there is no such figure, the result says `not_found`. */
typedef struct reprise_bedroll_spot_t {
  uint64_t struct_size;
  uint64_t figure;
  /* The middle of the top of the bedroll, which is the surface to lie on. */
  reprise_vec3 bedroll;
  /* The direction in which the head will lie. */
  const reprise_vec3* head;
} reprise_bedroll_spot_t;
#define REPRISE_BEDROLL_SPOT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_bedroll_spot_t, head), 0, {0, 0, 0}, NULL}

/* Finds the vertex of a figure's drawn mesh that is farthest along a direction, among the vertices
 * that follow one bone more than any other. The result has no hit, or one with the bone's body and
 * the point. If there is no such figure, it says `not_found`. */
typedef struct reprise_farthest_flesh_t {
  uint64_t struct_size;
  uint64_t figure;
  uint32_t bone;
  /* The direction to search along. It may point up or down too. */
  reprise_vec3 direction;
  /* The centre of the region to search. If it is given, only vertices within `radius` metres of it
   * count. */
  const reprise_vec3* point;
  double radius;
} reprise_farthest_flesh_t;
#define REPRISE_FARTHEST_FLESH_INIT \
  {REPRISE_SIZE_THROUGH(reprise_farthest_flesh_t, radius), 0, 0, {0, 0, 0}, NULL, 1}

/* Reads a vehicle's state. If there is no such vehicle, the result says `not_found`. */
typedef struct reprise_read_vehicle_t {
  uint64_t struct_size;
  uint64_t vehicle;
} reprise_read_vehicle_t;
#define REPRISE_READ_VEHICLE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_read_vehicle_t, vehicle), 0}

/* Reads where a search with this `tick` in its filter meets a body. If there is no such body, or it
 * was created in that tick or later, the result says `not_found`. */
typedef struct reprise_read_past_pose_t {
  uint64_t struct_size;
  uint64_t body;
  /* The tick to read. It is clamped to the body's `pose_history_ticks` before the present, and to
   * the present. */
  uint64_t tick;
} reprise_read_past_pose_t;
#define REPRISE_READ_PAST_POSE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_read_past_pose_t, tick), 0, 0}

/* Reads the rules' declaration, and the game's parameters, seed and result. */
typedef struct reprise_read_game_t {
  uint64_t struct_size;
  /* Whether the result lists the fields of the rules' memory. */
  uint8_t with_fields;
} reprise_read_game_t;
#define REPRISE_READ_GAME_INIT \
  {REPRISE_SIZE_THROUGH(reprise_read_game_t, with_fields), 0}

/* Reads the rules' memory, or the part of a range that lies within it. The rules themselves see it
 * as it was when they were called. */
typedef struct reprise_read_memory_t {
  uint64_t struct_size;
  /* The position of the first byte to read. */
  uint32_t offset;
  /* The most bytes to read. It defaults to all of them. */
  const uint32_t* max_bytes;
} reprise_read_memory_t;
#define REPRISE_READ_MEMORY_INIT \
  {REPRISE_SIZE_THROUGH(reprise_read_memory_t, max_bytes), 0, NULL}

/* The kinds of query. New members go at the end. */
enum {
  REPRISE_QUERY_KIND_CAST_RAY = 1,
  REPRISE_QUERY_KIND_CAST_SHAPE = 2,
  REPRISE_QUERY_KIND_OVERLAP = 3,
  REPRISE_QUERY_KIND_CLOSEST_POINT = 4,
  REPRISE_QUERY_KIND_READ_CHARACTER = 5,
  REPRISE_QUERY_KIND_READ_BODY = 6,
  REPRISE_QUERY_KIND_READ_CONTACTS = 7,
  REPRISE_QUERY_KIND_READ_OVERLAPS = 8,
  REPRISE_QUERY_KIND_READ_JOINT = 9,
  REPRISE_QUERY_KIND_READ_FIGURE = 10,
  REPRISE_QUERY_KIND_SEAT_SPOT = 11,
  REPRISE_QUERY_KIND_BEDROLL_SPOT = 12,
  REPRISE_QUERY_KIND_FARTHEST_FLESH = 13,
  REPRISE_QUERY_KIND_READ_VEHICLE = 14,
  REPRISE_QUERY_KIND_READ_PAST_POSE = 15,
  REPRISE_QUERY_KIND_READ_GAME = 16,
  REPRISE_QUERY_KIND_READ_MEMORY = 17
};

/* A shape that a query found. A query returns at most one hit for each shape. */
typedef struct reprise_hit_t {
  uint64_t struct_size;
  uint64_t body;
  uint64_t shape;
  /* The index of a mesh's triangle or a compound's child, and the lowest one if several tie. It is
   * 0 for other shapes. */
  uint32_t triangle;
  /* The fraction of a cast's translation at which the hit occurs, from 0 to 1. It is 0 for other
   * queries. */
  double fraction;
  /* The distance in metres that a cast travelled, or the distance to the closest point. It is 0 for
   * an overlap. */
  double distance;
  /* The point on the surface that was hit. If the query overlaps the shape, it is the query's own
   * position. */
  reprise_vec3 point;
  /* The unit normal, which points out of the surface toward the query's ray, shape or point. It is
   * zero if the query overlaps the shape. */
  reprise_vec3 normal;
} reprise_hit_t;
#define REPRISE_HIT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_hit_t, normal), 0, 0, 0, 0, 0, {0, 0, 0}, {0, 0, 0}}

/* The state of a character. Its ground is as the last step found it. */
typedef struct reprise_character_state_t {
  uint64_t struct_size;
  uint64_t body;
  /* The position of the feet. */
  reprise_vec3 position;
  /* The velocity in world coordinates, including that of the ground. */
  reprise_vec3 velocity;
  /* The walking velocity that `move_character` last gave. */
  reprise_vec3 walk_velocity;
  /* Whether the character stands on something no steeper than its `max_slope`. If not, the
   * `ground_` fields are zero. */
  uint8_t grounded;
  uint64_t ground_body;
  uint64_t ground_shape;
  reprise_vec3 ground_normal;
  reprise_vec3 ground_velocity;
  /* The present height in metres, which is less than the one last asked for while there is no
   * room. */
  double height;
  /* Whether the last step left the character squeezed, with no way out. */
  uint8_t crushed;
} reprise_character_state_t;
#define REPRISE_CHARACTER_STATE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_character_state_t, crushed), 0, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, \
   0, 0, 0, {0, 0, 0}, {0, 0, 0}, 0, 0}

/* The mass and options of a body, as `read_body` returns them. */
typedef struct reprise_body_info_t {
  uint64_t struct_size;
  uint64_t body;
  uint64_t user_value;
  uint8_t enabled;
  /* The mass in kg. It is 0 unless the body is dynamic. */
  double mass;
  /* The centre of mass, in world coordinates. */
  reprise_vec3 centre_of_mass;
  /* The ids of the body's shapes, in ascending order. */
  const uint64_t* shapes;
  size_t shapes_count;
} reprise_body_info_t;
#define REPRISE_BODY_INFO_INIT \
  {REPRISE_SIZE_THROUGH(reprise_body_info_t, shapes_count), 0, 0, 0, 0, {0, 0, 0}, NULL, 0}

/* One point of a contact. */
typedef struct reprise_contact_point_t {
  /* The point midway between the two surfaces, in world coordinates. */
  reprise_vec3 position;
  /* The distance between the surfaces along the normal when the step began. It is negative if they
   * overlapped. */
  double separation;
  /* The impulse along the normal over the whole step, including any bounce, in N s. */
  double impulse;
} reprise_contact_point_t;

/* A contact manifold: up to four points that share a normal. Two shapes may have several if one is
 * a mesh or a compound. Contacts are sorted by bodies, then shapes, then triangle or child. */
typedef struct reprise_contact_t {
  uint64_t struct_size;
  /* The body with the lower id. */
  uint64_t body_a;
  uint64_t body_b;
  uint64_t shape_a;
  uint64_t shape_b;
  uint32_t triangle;
  /* The normal, which points from a toward b. */
  reprise_vec3 normal;
  const reprise_contact_point_t* points;
  size_t points_count;
  /* The impulse that body b received over the whole step, including friction, in N s. Body a
   * received the opposite. */
  reprise_vec3 impulse;
} reprise_contact_t;
#define REPRISE_CONTACT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_contact_t, impulse), 0, 0, 0, 0, 0, {0, 0, 0}, NULL, 0, {0, 0, 0}}

/* A shape that is inside a sensor. Overlaps are sorted by bodies, then shapes. */
typedef struct reprise_sensor_overlap_t {
  uint64_t struct_size;
  /* The body that holds the sensor. */
  uint64_t body_a;
  uint64_t body_b;
  uint64_t shape_a;
  uint64_t shape_b;
} reprise_sensor_overlap_t;
#define REPRISE_SENSOR_OVERLAP_INIT \
  {REPRISE_SIZE_THROUGH(reprise_sensor_overlap_t, shape_b), 0, 0, 0, 0}

/* The reaction of a joint, and the relative pose and velocity of its frames. */
typedef struct reprise_joint_state_t {
  uint64_t struct_size;
  uint64_t joint;
  uint64_t body_a;
  uint64_t body_b;
  /* The force that the joint applied to body b in the last substep in which it was awake, in world
   * axes. It acts at frame b's origin. Body a received the opposite. */
  reprise_vec3 force;
  /* The torque that the joint applied to body b in the last substep in which it was awake, in world
   * axes. Body a received the opposite. */
  reprise_vec3 torque;
  /* The position of frame b's origin in frame a. For a distance joint, its length is the joint's
   * length. */
  reprise_vec3 translation;
  /* The angles about x, y and z. For a wheel or a six-axis joint, they are those of its axes. For
   * other kinds, x and y are the swing's rotation vector, and z is the twist or the hinge's
   * angle. */
  reprise_vec3 angles;
  /* The velocity of frame b, as seen from frame a. */
  reprise_vec3 linear_velocity;
  /* The angular velocity of frame b, as seen from frame a. */
  reprise_vec3 angular_velocity;
  /* The whole turns that a hinge has made, so that its full angle is the z of `angles` plus 2 pi
   * times this. It is 0 in revision 1. */
  int64_t turns;
} reprise_joint_state_t;
#define REPRISE_JOINT_STATE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_joint_state_t, turns), 0, 0, 0, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, \
   {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, 0}

/* The reason why a figure cannot do what it was told. */
enum {
  REPRISE_FIGURE_FAILURE_NONE = 0,
  /* There is no level surface at the seat's point. */
  REPRISE_FIGURE_FAILURE_NO_SEAT = 1,
  REPRISE_FIGURE_FAILURE_SEAT_TOO_LOW = 2,
  REPRISE_FIGURE_FAILURE_SEAT_TOO_HIGH = 3,
  /* Something is in the way of the legs or of the lying body, or the ground there is uneven. */
  REPRISE_FIGURE_FAILURE_NO_ROOM = 4,
  /* The figure came no nearer to its target for ten seconds. */
  REPRISE_FIGURE_FAILURE_BLOCKED = 5,
  /* The figure's mode does not allow the order. */
  REPRISE_FIGURE_FAILURE_WRONG_MODE = 6
};

/* The state of a figure. */
typedef struct reprise_figure_state_t {
  uint64_t struct_size;
  uint64_t id;
  const char* name;
  /* It is one of REPRISE_FIGURE_MODE_*. */
  uint8_t mode;
  /* The reason why the figure gave up its last order, after that order had been accepted. It is one
   * of REPRISE_FIGURE_FAILURE_*. */
  uint8_t failure;
  uint64_t first_body;
  uint64_t first_joint;
  /* The point on the ground between the feet. While the figure is limp or posed, it is the position
   * of the pelvis. */
  reprise_vec3 position;
  reprise_vec3 facing;
  /* The body that the figure stands, sits or lies on, or 0. */
  uint64_t support;
  /* Whether the left foot is held to one place on the ground. */
  uint8_t left_foot_planted;
  /* Whether the right foot is held to one place on the ground. */
  uint8_t right_foot_planted;
  /* The pose that each bone is pulled toward. The list is empty while the figure is limp. */
  const reprise_bone_pose_t* const* targets;
  size_t targets_count;
  /* The skin's vertices in world coordinates, if the query set `mesh`. */
  const reprise_vec3* vertices;
  size_t vertices_count;
  /* The skin's triangles, if the query set `mesh`. */
  const reprise_triangle_t* triangles;
  size_t triangles_count;
  /* The skin at rest, if the query set `skin`. A vertex v is drawn at the sum over its weights of
   * weight * (body's position + body's rotation * (v - rest_positions[bone])). */
  const reprise_skin_def_t* skin;
  /* The position of each bone in the skin at rest, if the query set `skin`. */
  const reprise_vec3* rest_positions;
  size_t rest_positions_count;
} reprise_figure_state_t;
#define REPRISE_FIGURE_STATE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_figure_state_t, rest_positions_count), 0, NULL, \
   REPRISE_FIGURE_MODE_LIMP, REPRISE_FIGURE_FAILURE_NONE, 0, 0, {0, 0, 0}, {0, 0, 0}, 0, 0, 0, \
   NULL, 0, NULL, 0, NULL, 0, NULL, NULL, 0}

/* A place for a figure to stand, as `seat_spot` and `bedroll_spot` return it. */
typedef struct reprise_spot_t {
  uint64_t struct_size;
  /* The reason why there is no spot. Unless it is none, the other fields are zero. It is one of
   * REPRISE_FIGURE_FAILURE_*. */
  uint8_t failure;
  /* The point on the ground between the feet. */
  reprise_vec3 position;
  reprise_vec3 facing;
} reprise_spot_t;
#define REPRISE_SPOT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_spot_t, facing), REPRISE_FIGURE_FAILURE_NONE, {0, 0, 0}, {0, 0, \
   0}}

/* The state of a wheel, as the last step left it. */
typedef struct reprise_wheel_state_t {
  uint64_t struct_size;
  /* The wheel's centre, in world coordinates. */
  reprise_vec3 position;
  /* The wheel's rotation in the world, with its steering and its turning. Its axle is its x. */
  reprise_quat rotation;
  double radius;
  /* How far the wheel is above its place at rest, in metres. */
  double compression;
  /* The steering angle in radians, which is positive to the right. */
  double steer_angle;
  /* The speed of turning in radians a second, which is positive when rolling forward. */
  double spin;
  /* Whether the wheel presses on something. If not, the fields that follow are zero. */
  uint8_t grounded;
  uint64_t ground_body;
  uint64_t ground_shape;
  reprise_vec3 ground_point;
  reprise_vec3 ground_normal;
  /* The force along the ground's normal, in newtons. */
  double load;
  /* How much faster the tread turns than the wheel travels, in m/s. It is positive in a wheelspin
   * and negative in a skid, when going forward. */
  double forward_slip;
  /* How fast the tyre slides to the right over the ground, in m/s. */
  double side_slip;
} reprise_wheel_state_t;
#define REPRISE_WHEEL_STATE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_wheel_state_t, side_slip), {0, 0, 0}, {0, 0, 0, 1}, 0, 0, 0, 0, 0, \
   0, 0, {0, 0, 0}, {0, 0, 0}, 0, 0, 0}

/* The state of a vehicle. */
typedef struct reprise_vehicle_state_t {
  uint64_t struct_size;
  uint64_t id;
  const char* name;
  uint64_t body;
  /* The forward speed over the ground in m/s, as the last step left it. */
  double speed;
  double throttle;
  double brake;
  double steer;
  double handbrake;
  /* The wheels, in the order of their definitions. */
  const reprise_wheel_state_t* const* wheels;
  size_t wheels_count;
  /* The tuning, with every default filled in. */
  const reprise_vehicle_tuning_t* tuning;
} reprise_vehicle_state_t;
#define REPRISE_VEHICLE_STATE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_vehicle_state_t, tuning), 0, NULL, 0, 0, 0, 0, 0, 0, NULL, 0, \
   NULL}

/* The pose of a body at a past tick, as `read_past_pose` returns it. */
typedef struct reprise_past_pose_t {
  uint64_t struct_size;
  uint64_t body;
  /* The tick that was read, after clamping. */
  uint64_t tick;
  reprise_vec3 position;
  reprise_quat rotation;
  /* Whether the body was enabled. A search does not meet a body that was not. */
  uint8_t enabled;
  /* The height that a character had, in metres. It is 0 for other bodies. */
  double height;
} reprise_past_pose_t;
#define REPRISE_PAST_POSE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_past_pose_t, height), 0, 0, {0, 0, 0}, {0, 0, 0, 1}, 0, 0}

/* The game that a world holds. Whatever no command has set is empty or 0. */
typedef struct reprise_game_state_t {
  uint64_t struct_size;
  /* The name that the rules have declared. */
  const char* name;
  const char* version;
  /* The most bytes that the rules accept in each part of an input, or 0 for the engine's limit. */
  uint32_t max_input_bytes;
  const reprise_memory_field_def_t* const* fields;
  size_t fields_count;
  const uint8_t* parameters;
  size_t parameters_count;
  uint64_t seed;
  /* The tick at which `start_game` was last given. */
  uint64_t start_tick;
  /* Whether the game is finished. In a tick that is only predicted, a rollback may undo that. */
  uint8_t finished;
  /* The tick at which `finish_game` was given. */
  uint64_t finish_tick;
  const uint8_t* result;
  size_t result_count;
} reprise_game_state_t;
#define REPRISE_GAME_STATE_INIT \
  {REPRISE_SIZE_THROUGH(reprise_game_state_t, result_count), NULL, NULL, 0, NULL, 0, NULL, 0, 0, \
   0, 0, 0, NULL, 0}

/* The answer to one query. Each kind of query fills its own fields. */
typedef struct reprise_query_result_t {
  uint64_t struct_size;
  /* Whether the query names something that the world does not have. */
  uint8_t not_found;
  /* The hits, sorted by fraction, distance, body and shape. The list is empty if nothing was
   * hit. */
  const reprise_hit_t* const* hits;
  size_t hits_count;
  /* The result of `read_character`. */
  const reprise_character_state_t* character;
  /* The result of `read_body`. */
  const reprise_body_info_t* body;
  /* The result of `read_contacts`. */
  const reprise_contact_t* const* contacts;
  size_t contacts_count;
  /* The result of `read_overlaps`. */
  const reprise_sensor_overlap_t* const* overlaps;
  size_t overlaps_count;
  /* The result of `read_joint`. */
  const reprise_joint_state_t* joint;
  /* The result of `read_figure`. */
  const reprise_figure_state_t* figure;
  /* The result of `seat_spot` or `bedroll_spot`. */
  const reprise_spot_t* spot;
  /* The result of `read_vehicle`. */
  const reprise_vehicle_state_t* vehicle;
  /* The result of `read_past_pose`. */
  const reprise_past_pose_t* past_pose;
  /* The result of `read_game`. */
  const reprise_game_state_t* game;
  /* The result of `read_memory`. */
  const uint8_t* memory;
  size_t memory_count;
} reprise_query_result_t;
#define REPRISE_QUERY_RESULT_INIT \
  {REPRISE_SIZE_THROUGH(reprise_query_result_t, memory_count), 0, NULL, 0, NULL, NULL, NULL, 0, \
   NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0}

/* The settings of a world. All but gravity are fixed when the world is created. */
typedef struct reprise_settings_t {
  uint64_t struct_size;
  /* The number of ticks in a simulated second. */
  double tick_rate;
  /* The number of solver steps in each tick. More make stacks and joints stiffer. */
  uint32_t substeps;
  /* The acceleration of gravity, in m/s^2. The default is [0, -9.81, 0]. */
  const reprise_vec3* gravity;
  /* Whether bodies at rest fall asleep. */
  uint8_t sleep;
  /* Whether fast bodies are swept, so that they cannot pass through static or kinematic shapes. */
  uint8_t continuous;
  /* The speed of impact, in m/s, below which bodies do not bounce. */
  double restitution_threshold;
  /* The number of times that the restitution pass runs. More passes settle a bounce that several
   * contacts share. */
  uint32_t restitution_passes;
  /* Whether contacts that do not bounce still pass a bounce on, so that a pile acts as a firm
   * floor. Every contact then takes part in each restitution pass. */
  uint8_t restitution_propagation;
  /* A body is swept when it moves by this fraction of half the thickness of its thinnest shape in
   * one tick. The value is at most 0.5. A lower one keeps fast impacts shallower, at the cost of
   * more sweeps. */
  double continuous_threshold;
  /* The speed of impact, in m/s, below which no hit event is raised. */
  double hit_threshold;
  /* The most bodies in the world. A command that would create more is refused. */
  uint32_t max_bodies;
  /* The most joints in the world. A command that would create more is refused. */
  uint32_t max_joints;
  /* The most pairs of shapes that may have overlapping bounds while one of the two is awake. A step
   * that finds more is abandoned. */
  uint32_t max_contacts;
  /* The most bytes of geometry in the world. A command that would create more is refused. Each
   * triangle of a mesh or height field and each child of a compound counts as 64 bytes, and each
   * vertex of a hull as 256. */
  uint64_t max_geometry_bytes;
  /* The simulation revision, which fixes every bit that the world computes. The default is the
   * newest, or on a server the one that the client's Hello states. */
  const uint32_t* revision;
} reprise_settings_t;
#define REPRISE_SETTINGS_INIT \
  {REPRISE_SIZE_THROUGH(reprise_settings_t, revision), 60, 4, NULL, 1, 1, 1, 1, 0, 0.5, 1, \
   1000000, 1000000, 1000000, 4294967296, NULL}

/* The definition of a geometry, which `create_geometry` adds to the world. A geometry never
 * changes, and any number of shapes can share it. */
reprise_status reprise_command_create_geometry(reprise_world* world, const reprise_geometry_def_t*
    command);

/* Destroys a geometry. The command is refused while a shape uses the geometry. */
reprise_status reprise_command_destroy_geometry(reprise_world* world, const
    reprise_destroy_geometry_t* command);

/* The definition of a rigid body, which `create_body` adds to the world. */
reprise_status reprise_command_create_body(reprise_world* world, const reprise_body_def_t* command);

/* Destroys a body with its joints and its vehicle, and wakes what it touched. */
reprise_status reprise_command_destroy_body(reprise_world* world, const reprise_destroy_body_t*
    command);

/* The definition of a joint, which `create_joint` adds to the world. Creating a joint wakes both
 * bodies, except that a filter joint wakes them only if they touch. */
reprise_status reprise_command_create_joint(reprise_world* world, const reprise_joint_def_t*
    command);

/* Destroys a joint. */
reprise_status reprise_command_destroy_joint(reprise_world* world, const reprise_destroy_joint_t*
    command);

/* Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore it. */
reprise_status reprise_command_apply_impulse(reprise_world* world, const reprise_apply_impulse_t*
    command);

/* Applies an angular impulse, which changes a dynamic body's angular velocity at once. Other bodies
 * ignore it. */
reprise_status reprise_command_apply_angular_impulse(reprise_world* world, const
    reprise_apply_angular_impulse_t* command);

/* Applies a force to a dynamic body throughout the next tick. Other bodies ignore it. */
reprise_status reprise_command_apply_force(reprise_world* world, const reprise_apply_force_t*
    command);

/* Applies a torque to a dynamic body throughout the next tick. Other bodies ignore it. */
reprise_status reprise_command_apply_torque(reprise_world* world, const reprise_apply_torque_t*
    command);

/* Sets a body's linear velocity, angular velocity or both. A field that is left out stays as it is.
 * A static body ignores the command. */
reprise_status reprise_command_set_velocity(reprise_world* world, const reprise_set_velocity_t*
    command);

/* Teleports a body. A field that is left out stays as it is. */
reprise_status reprise_command_set_pose(reprise_world* world, const reprise_set_pose_t* command);

/* Sets the world's gravity. If the value changes, every dynamic body wakes. */
reprise_status reprise_command_set_gravity(reprise_world* world, const reprise_set_gravity_t*
    command);

/* Changes a body's options, and wakes it. A field that is left out stays as it is. */
reprise_status reprise_command_set_body(reprise_world* world, const reprise_set_body_t* command);

/* Replaces the overrides of a body's mass properties, and wakes the body. A property that is left
 * out is computed from its shapes again. */
reprise_status reprise_command_set_mass(reprise_world* world, const reprise_set_mass_t* command);

/* Changes a body's type, and wakes it and what it touches. A body that becomes static stops. A body
 * with a mesh, a height field or a compound cannot become dynamic. */
reprise_status reprise_command_set_type(reprise_world* world, const reprise_set_type_t* command);

/* Puts a disabled body back into the simulation, awake and at rest. */
reprise_status reprise_command_enable_body(reprise_world* world, const reprise_enable_body_t*
    command);

/* Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints.
 * Nothing touches, senses or hits it, its joints have no effect, and it ignores velocities, forces
 * and impulses. */
reprise_status reprise_command_disable_body(reprise_world* world, const reprise_disable_body_t*
    command);

/* Wakes a body and everything that rests on it, and restarts its sleep timer. */
reprise_status reprise_command_wake_body(reprise_world* world, const reprise_wake_body_t* command);

/* Stops a dynamic body and puts it to sleep, together with every body that contacts and joints link
 * it to. The command does nothing if sleep is off for the world or for one of those bodies, or if a
 * character or an awake kinematic body is linked to them. */
reprise_status reprise_command_sleep_body(reprise_world* world, const reprise_sleep_body_t*
    command);

/* Gives a kinematic body the constant velocity that takes it to a pose, and stops it there. Other
 * bodies ignore the command. A position or rotation that is left out defaults to the body's present
 * one. The speed limits still apply. */
reprise_status reprise_command_set_target(reprise_world* world, const reprise_set_target_t*
    command);

/* Adds a shape to a body, and updates the body's mass. The shape's id defaults to one more than the
 * body's highest. */
reprise_status reprise_command_add_shape(reprise_world* world, const reprise_add_shape_t* command);

/* Replaces the whole of the body's shape that has the same id as `shape`. That id defaults to 1.
 * The body's mass is updated, and what the shape touched wakes. */
reprise_status reprise_command_set_shape(reprise_world* world, const reprise_set_shape_t* command);

/* Removes a shape from a body. The body's mass is updated, and what the shape touched wakes. */
reprise_status reprise_command_remove_shape(reprise_world* world, const reprise_remove_shape_t*
    command);

/* Replaces a shape's own material, and wakes what it touches. Its contacts persist. */
reprise_status reprise_command_set_material(reprise_world* world, const reprise_set_material_t*
    command);

/* Pushes each dynamic shape in range away from a point. The impulse acts at the shape's nearest
 * point, and is proportional to the area that the shape presents to the blast. Nothing gives
 * cover. */
reprise_status reprise_command_explode(reprise_world* world, const reprise_explode_t* command);

/* Changes the fields of a joint that it gives, at any depth, and leaves the rest as they are. It
 * wakes the bodies as `create_joint` does. */
reprise_status reprise_command_set_joint(reprise_world* world, const reprise_set_joint_t* command);

/* The definition of a ragdoll, which stands upright and has twelve capsule bones, or fourteen with
 * ankles. The whole ragdoll is refused if one of the ids that it needs is taken. */
reprise_status reprise_command_create_ragdoll(reprise_world* world, const reprise_ragdoll_def_t*
    command);

/* The definition of a character, which is a body with one upright capsule that the character
 * controller moves. Up is +y. Destroy it with `destroy_body`, and teleport it with `set_pose`,
 * which may turn it about y only. */
reprise_status reprise_command_create_character(reprise_world* world, const reprise_character_def_t*
    command);

/* Sets a character's walking velocity, makes it jump, or both. The command is refused unless the
 * body is a character. */
reprise_status reprise_command_move_character(reprise_world* world, const reprise_move_character_t*
    command);

/* Adds a player, whose inputs start empty. */
reprise_status reprise_command_add_player(reprise_world* world, const reprise_add_player_t*
    command);

/* Marks a player as leaving, so that the rules see it one last time. The next step removes it. */
reprise_status reprise_command_remove_player(reprise_world* world, const reprise_remove_player_t*
    command);

/* Replaces both parts of a player's input. */
reprise_status reprise_command_set_input(reprise_world* world, const reprise_set_input_t* command);

/* Changes the rules' memory, which starts empty. */
reprise_status reprise_command_write_memory(reprise_world* world, const reprise_write_memory_t*
    command);

/* Makes the next step report an event of the kind `game`, such as a goal. */
reprise_status reprise_command_raise_event(reprise_world* world, const reprise_raise_event_t*
    command);

/* The definition of a figure, which is a powered ragdoll. Destroying one of its bones leaves the
 * rest as plain bodies. */
reprise_status reprise_command_create_figure(reprise_world* world, const reprise_figure_def_t*
    command);

/* Destroys a figure and its bones. */
reprise_status reprise_command_destroy_figure(reprise_world* world, const reprise_destroy_figure_t*
    command);

/* Makes a figure turn and walk to a point. It avoids other figures and small obstacles, but plans
 * no route. */
reprise_status reprise_command_walk_to(reprise_world* world, const reprise_walk_to_t* command);

/* Makes a figure walk to the spot in front of a seat, and sit down. */
reprise_status reprise_command_sit(reprise_world* world, const reprise_sit_t* command);

/* Makes a seated figure stand up. It also cancels a `sit` that is under way. */
reprise_status reprise_command_stand_up(reprise_world* world, const reprise_stand_up_t* command);

/* Makes a figure lie down on its back, where it stands. */
reprise_status reprise_command_lie_down(reprise_world* world, const reprise_lie_down_t* command);

/* Makes a lying or limp figure get up. If the figure was walking when it lay down or fell, it
 * resumes that walk. */
reprise_status reprise_command_get_up(reprise_world* world, const reprise_get_up_t* command);

/* Ends whatever a figure was doing, and makes it limp or standing. */
reprise_status reprise_command_set_figure_mode(reprise_world* world, const
    reprise_set_figure_mode_t* command);

/* Makes a figure's bones follow a pose that the game gives, until the next pose or a change of
 * mode. */
reprise_status reprise_command_pose_figure(reprise_world* world, const reprise_pose_figure_t*
    command);

/* The definition of a vehicle, which puts wheels under a dynamic body. The body's front is +z and
 * its top is +y. The vehicle is destroyed with its body. */
reprise_status reprise_command_create_vehicle(reprise_world* world, const reprise_vehicle_def_t*
    command);

/* Destroys a vehicle, and leaves its body. */
reprise_status reprise_command_destroy_vehicle(reprise_world* world, const
    reprise_destroy_vehicle_t* command);

/* Sets a vehicle's controls. Each is 0 at first, and holds until it is changed. */
reprise_status reprise_command_drive_vehicle(reprise_world* world, const reprise_drive_vehicle_t*
    command);

/* Changes a vehicle's tuning, and wakes it. */
reprise_status reprise_command_set_vehicle(reprise_world* world, const reprise_set_vehicle_t*
    command);

/* Replaces the declaration of the world's rules, and empties any part of an input that is too large
 * for them. Running rules that carry a declaration gives this command. It needs revision 2. */
reprise_status reprise_command_declare_rules(reprise_world* world, const reprise_declare_rules_t*
    command);

/* Starts a game at this tick, and drops the result of an earlier one. A field that is left out or
 * empty stays as it is, and so does the rules' memory. It needs revision 2. */
reprise_status reprise_command_start_game(reprise_world* world, const reprise_start_game_t*
    command);

/* Finishes the game, so that the rules do not run again. A match is over once this tick is
 * confirmed. If the game is finished already, its result stands. It needs revision 2. */
reprise_status reprise_command_finish_game(reprise_world* world, const reprise_finish_game_t*
    command);

/* The commands in the rules' table. Each member is the function of the same name with the prefix
 * `reprise_command_`. */
typedef struct reprise_commands_api {
  size_t size;
  reprise_status (*create_geometry)(reprise_world* world, const reprise_geometry_def_t* command);
  reprise_status (*destroy_geometry)(reprise_world* world, const reprise_destroy_geometry_t*
      command);
  reprise_status (*create_body)(reprise_world* world, const reprise_body_def_t* command);
  reprise_status (*destroy_body)(reprise_world* world, const reprise_destroy_body_t* command);
  reprise_status (*create_joint)(reprise_world* world, const reprise_joint_def_t* command);
  reprise_status (*destroy_joint)(reprise_world* world, const reprise_destroy_joint_t* command);
  reprise_status (*apply_impulse)(reprise_world* world, const reprise_apply_impulse_t* command);
  reprise_status (*apply_angular_impulse)(reprise_world* world, const
      reprise_apply_angular_impulse_t* command);
  reprise_status (*apply_force)(reprise_world* world, const reprise_apply_force_t* command);
  reprise_status (*apply_torque)(reprise_world* world, const reprise_apply_torque_t* command);
  reprise_status (*set_velocity)(reprise_world* world, const reprise_set_velocity_t* command);
  reprise_status (*set_pose)(reprise_world* world, const reprise_set_pose_t* command);
  reprise_status (*set_gravity)(reprise_world* world, const reprise_set_gravity_t* command);
  reprise_status (*set_body)(reprise_world* world, const reprise_set_body_t* command);
  reprise_status (*set_mass)(reprise_world* world, const reprise_set_mass_t* command);
  reprise_status (*set_type)(reprise_world* world, const reprise_set_type_t* command);
  reprise_status (*enable_body)(reprise_world* world, const reprise_enable_body_t* command);
  reprise_status (*disable_body)(reprise_world* world, const reprise_disable_body_t* command);
  reprise_status (*wake_body)(reprise_world* world, const reprise_wake_body_t* command);
  reprise_status (*sleep_body)(reprise_world* world, const reprise_sleep_body_t* command);
  reprise_status (*set_target)(reprise_world* world, const reprise_set_target_t* command);
  reprise_status (*add_shape)(reprise_world* world, const reprise_add_shape_t* command);
  reprise_status (*set_shape)(reprise_world* world, const reprise_set_shape_t* command);
  reprise_status (*remove_shape)(reprise_world* world, const reprise_remove_shape_t* command);
  reprise_status (*set_material)(reprise_world* world, const reprise_set_material_t* command);
  reprise_status (*explode)(reprise_world* world, const reprise_explode_t* command);
  reprise_status (*set_joint)(reprise_world* world, const reprise_set_joint_t* command);
  reprise_status (*create_ragdoll)(reprise_world* world, const reprise_ragdoll_def_t* command);
  reprise_status (*create_character)(reprise_world* world, const reprise_character_def_t* command);
  reprise_status (*move_character)(reprise_world* world, const reprise_move_character_t* command);
  reprise_status (*add_player)(reprise_world* world, const reprise_add_player_t* command);
  reprise_status (*remove_player)(reprise_world* world, const reprise_remove_player_t* command);
  reprise_status (*set_input)(reprise_world* world, const reprise_set_input_t* command);
  reprise_status (*write_memory)(reprise_world* world, const reprise_write_memory_t* command);
  reprise_status (*raise_event)(reprise_world* world, const reprise_raise_event_t* command);
  reprise_status (*create_figure)(reprise_world* world, const reprise_figure_def_t* command);
  reprise_status (*destroy_figure)(reprise_world* world, const reprise_destroy_figure_t* command);
  reprise_status (*walk_to)(reprise_world* world, const reprise_walk_to_t* command);
  reprise_status (*sit)(reprise_world* world, const reprise_sit_t* command);
  reprise_status (*stand_up)(reprise_world* world, const reprise_stand_up_t* command);
  reprise_status (*lie_down)(reprise_world* world, const reprise_lie_down_t* command);
  reprise_status (*get_up)(reprise_world* world, const reprise_get_up_t* command);
  reprise_status (*set_figure_mode)(reprise_world* world, const reprise_set_figure_mode_t* command);
  reprise_status (*pose_figure)(reprise_world* world, const reprise_pose_figure_t* command);
  reprise_status (*create_vehicle)(reprise_world* world, const reprise_vehicle_def_t* command);
  reprise_status (*destroy_vehicle)(reprise_world* world, const reprise_destroy_vehicle_t* command);
  reprise_status (*drive_vehicle)(reprise_world* world, const reprise_drive_vehicle_t* command);
  reprise_status (*set_vehicle)(reprise_world* world, const reprise_set_vehicle_t* command);
  reprise_status (*declare_rules)(reprise_world* world, const reprise_declare_rules_t* command);
  reprise_status (*start_game)(reprise_world* world, const reprise_start_game_t* command);
  reprise_status (*finish_game)(reprise_world* world, const reprise_finish_game_t* command);
} reprise_commands_api;

/* Calls X(name, struct, number) for each command, in the order of the table. */
#define REPRISE_EACH_COMMAND(X) \
  X(create_geometry, reprise_geometry_def_t, REPRISE_ACTION_CREATE_GEOMETRY) \
  X(destroy_geometry, reprise_destroy_geometry_t, REPRISE_ACTION_DESTROY_GEOMETRY) \
  X(create_body, reprise_body_def_t, REPRISE_ACTION_CREATE_BODY) \
  X(destroy_body, reprise_destroy_body_t, REPRISE_ACTION_DESTROY_BODY) \
  X(create_joint, reprise_joint_def_t, REPRISE_ACTION_CREATE_JOINT) \
  X(destroy_joint, reprise_destroy_joint_t, REPRISE_ACTION_DESTROY_JOINT) \
  X(apply_impulse, reprise_apply_impulse_t, REPRISE_ACTION_APPLY_IMPULSE) \
  X(apply_angular_impulse, reprise_apply_angular_impulse_t, REPRISE_ACTION_APPLY_ANGULAR_IMPULSE) \
  X(apply_force, reprise_apply_force_t, REPRISE_ACTION_APPLY_FORCE) \
  X(apply_torque, reprise_apply_torque_t, REPRISE_ACTION_APPLY_TORQUE) \
  X(set_velocity, reprise_set_velocity_t, REPRISE_ACTION_SET_VELOCITY) \
  X(set_pose, reprise_set_pose_t, REPRISE_ACTION_SET_POSE) \
  X(set_gravity, reprise_set_gravity_t, REPRISE_ACTION_SET_GRAVITY) \
  X(set_body, reprise_set_body_t, REPRISE_ACTION_SET_BODY) \
  X(set_mass, reprise_set_mass_t, REPRISE_ACTION_SET_MASS) \
  X(set_type, reprise_set_type_t, REPRISE_ACTION_SET_TYPE) \
  X(enable_body, reprise_enable_body_t, REPRISE_ACTION_ENABLE_BODY) \
  X(disable_body, reprise_disable_body_t, REPRISE_ACTION_DISABLE_BODY) \
  X(wake_body, reprise_wake_body_t, REPRISE_ACTION_WAKE_BODY) \
  X(sleep_body, reprise_sleep_body_t, REPRISE_ACTION_SLEEP_BODY) \
  X(set_target, reprise_set_target_t, REPRISE_ACTION_SET_TARGET) \
  X(add_shape, reprise_add_shape_t, REPRISE_ACTION_ADD_SHAPE) \
  X(set_shape, reprise_set_shape_t, REPRISE_ACTION_SET_SHAPE) \
  X(remove_shape, reprise_remove_shape_t, REPRISE_ACTION_REMOVE_SHAPE) \
  X(set_material, reprise_set_material_t, REPRISE_ACTION_SET_MATERIAL) \
  X(explode, reprise_explode_t, REPRISE_ACTION_EXPLODE) \
  X(set_joint, reprise_set_joint_t, REPRISE_ACTION_SET_JOINT) \
  X(create_ragdoll, reprise_ragdoll_def_t, REPRISE_ACTION_CREATE_RAGDOLL) \
  X(create_character, reprise_character_def_t, REPRISE_ACTION_CREATE_CHARACTER) \
  X(move_character, reprise_move_character_t, REPRISE_ACTION_MOVE_CHARACTER) \
  X(add_player, reprise_add_player_t, REPRISE_ACTION_ADD_PLAYER) \
  X(remove_player, reprise_remove_player_t, REPRISE_ACTION_REMOVE_PLAYER) \
  X(set_input, reprise_set_input_t, REPRISE_ACTION_SET_INPUT) \
  X(write_memory, reprise_write_memory_t, REPRISE_ACTION_WRITE_MEMORY) \
  X(raise_event, reprise_raise_event_t, REPRISE_ACTION_RAISE_EVENT) \
  X(create_figure, reprise_figure_def_t, REPRISE_ACTION_CREATE_FIGURE) \
  X(destroy_figure, reprise_destroy_figure_t, REPRISE_ACTION_DESTROY_FIGURE) \
  X(walk_to, reprise_walk_to_t, REPRISE_ACTION_WALK_TO) \
  X(sit, reprise_sit_t, REPRISE_ACTION_SIT) \
  X(stand_up, reprise_stand_up_t, REPRISE_ACTION_STAND_UP) \
  X(lie_down, reprise_lie_down_t, REPRISE_ACTION_LIE_DOWN) \
  X(get_up, reprise_get_up_t, REPRISE_ACTION_GET_UP) \
  X(set_figure_mode, reprise_set_figure_mode_t, REPRISE_ACTION_SET_FIGURE_MODE) \
  X(pose_figure, reprise_pose_figure_t, REPRISE_ACTION_POSE_FIGURE) \
  X(create_vehicle, reprise_vehicle_def_t, REPRISE_ACTION_CREATE_VEHICLE) \
  X(destroy_vehicle, reprise_destroy_vehicle_t, REPRISE_ACTION_DESTROY_VEHICLE) \
  X(drive_vehicle, reprise_drive_vehicle_t, REPRISE_ACTION_DRIVE_VEHICLE) \
  X(set_vehicle, reprise_set_vehicle_t, REPRISE_ACTION_SET_VEHICLE) \
  X(declare_rules, reprise_declare_rules_t, REPRISE_ACTION_DECLARE_RULES) \
  X(start_game, reprise_start_game_t, REPRISE_ACTION_START_GAME) \
  X(finish_game, reprise_finish_game_t, REPRISE_ACTION_FINISH_GAME)

/* Finds where a line segment first meets each shape. It skips a solid shape that contains the
 * origin. The answer is the result's `hits`. */
reprise_status reprise_query_cast_ray(reprise_world* world, const reprise_cast_ray_t* query, const
    reprise_query_result_t** result);

/* Finds where a shape that moves in a straight line first meets each other shape. A shape that it
 * overlaps at the start is hit at a fraction of 0. The answer is the result's `hits`. */
reprise_status reprise_query_cast_shape(reprise_world* world, const reprise_cast_shape_t* query,
    const reprise_query_result_t** result);

/* Finds the shapes that a given shape overlaps. The answer is the result's `hits`. */
reprise_status reprise_query_overlap(reprise_world* world, const reprise_overlap_t* query, const
    reprise_query_result_t** result);

/* Finds the point of each shape that is nearest to a given point. A solid shape that contains the
 * point is at a distance of 0. The answer is the result's `hits`. */
reprise_status reprise_query_closest_point(reprise_world* world, const reprise_closest_point_t*
    query, const reprise_query_result_t** result);

/* Reads a character's state. If there is no such character, the result says `not_found`. The answer
 * is the result's `character`. */
reprise_status reprise_query_read_character(reprise_world* world, const reprise_read_character_t*
    query, const reprise_query_result_t** result);

/* Reads a body's mass and options. If there is no such body, the result says `not_found`. The
 * answer is the result's `body`. */
reprise_status reprise_query_read_body(reprise_world* world, const reprise_read_body_t* query, const
    reprise_query_result_t** result);

/* Reads the contacts that a body had in the last step, with their impulses. If there is no such
 * body, the result says `not_found`. The answer is the result's `contacts`. */
reprise_status reprise_query_read_contacts(reprise_world* world, const reprise_read_contacts_t*
    query, const reprise_query_result_t** result);

/* Reads the shapes that are inside a body's sensors, and the sensors that the body is inside, as of
 * the last step. If there is no such body, the result says `not_found`. The answer is the result's
 * `overlaps`. */
reprise_status reprise_query_read_overlaps(reprise_world* world, const reprise_read_overlaps_t*
    query, const reprise_query_result_t** result);

/* Reads a joint's state. If there is no such joint, the result says `not_found`. The answer is the
 * result's `joint`. */
reprise_status reprise_query_read_joint(reprise_world* world, const reprise_read_joint_t* query,
    const reprise_query_result_t** result);

/* Reads a figure's state. If there is no such figure, the result says `not_found`. The answer is
 * the result's `figure`. */
reprise_status reprise_query_read_figure(reprise_world* world, const reprise_read_figure_t* query,
    const reprise_query_result_t** result);

/* Finds the spot where `sit` would make a figure stand before it sits down. If there is no such
 * figure, the result says `not_found`. The answer is the result's `spot`. */
reprise_status reprise_query_seat_spot(reprise_world* world, const reprise_seat_spot_t* query, const
    reprise_query_result_t** result);

/* Finds the spot where a figure must stand so that `lie_down` ends with its middle on a given
 * point. If there is no such figure, the result says `not_found`. The answer is the result's
 * `spot`. */
reprise_status reprise_query_bedroll_spot(reprise_world* world, const reprise_bedroll_spot_t* query,
    const reprise_query_result_t** result);

/* Finds the vertex of a figure's drawn mesh that is farthest along a direction, among the vertices
 * that follow one bone more than any other. The result has no hit, or one with the bone's body and
 * the point. If there is no such figure, it says `not_found`. The answer is the result's `hits`. */
reprise_status reprise_query_farthest_flesh(reprise_world* world, const reprise_farthest_flesh_t*
    query, const reprise_query_result_t** result);

/* Reads a vehicle's state. If there is no such vehicle, the result says `not_found`. The answer is
 * the result's `vehicle`. */
reprise_status reprise_query_read_vehicle(reprise_world* world, const reprise_read_vehicle_t* query,
    const reprise_query_result_t** result);

/* Reads where a search with this `tick` in its filter meets a body. If there is no such body, or it
 * was created in that tick or later, the result says `not_found`. The answer is the result's
 * `past_pose`. */
reprise_status reprise_query_read_past_pose(reprise_world* world, const reprise_read_past_pose_t*
    query, const reprise_query_result_t** result);

/* Reads the rules' declaration, and the game's parameters, seed and result. The answer is the
 * result's `game`. */
reprise_status reprise_query_read_game(reprise_world* world, const reprise_read_game_t* query, const
    reprise_query_result_t** result);

/* Reads the rules' memory, or the part of a range that lies within it. The rules themselves see it
 * as it was when they were called. The answer is the result's `memory`. */
reprise_status reprise_query_read_memory(reprise_world* world, const reprise_read_memory_t* query,
    const reprise_query_result_t** result);

/* The queries in the rules' table. Each member is the function of the same name with the prefix
 * `reprise_query_`. */
typedef struct reprise_queries_api {
  size_t size;
  reprise_status (*cast_ray)(reprise_world* world, const reprise_cast_ray_t* query, const
      reprise_query_result_t** result);
  reprise_status (*cast_shape)(reprise_world* world, const reprise_cast_shape_t* query, const
      reprise_query_result_t** result);
  reprise_status (*overlap)(reprise_world* world, const reprise_overlap_t* query, const
      reprise_query_result_t** result);
  reprise_status (*closest_point)(reprise_world* world, const reprise_closest_point_t* query, const
      reprise_query_result_t** result);
  reprise_status (*read_character)(reprise_world* world, const reprise_read_character_t* query,
      const reprise_query_result_t** result);
  reprise_status (*read_body)(reprise_world* world, const reprise_read_body_t* query, const
      reprise_query_result_t** result);
  reprise_status (*read_contacts)(reprise_world* world, const reprise_read_contacts_t* query, const
      reprise_query_result_t** result);
  reprise_status (*read_overlaps)(reprise_world* world, const reprise_read_overlaps_t* query, const
      reprise_query_result_t** result);
  reprise_status (*read_joint)(reprise_world* world, const reprise_read_joint_t* query, const
      reprise_query_result_t** result);
  reprise_status (*read_figure)(reprise_world* world, const reprise_read_figure_t* query, const
      reprise_query_result_t** result);
  reprise_status (*seat_spot)(reprise_world* world, const reprise_seat_spot_t* query, const
      reprise_query_result_t** result);
  reprise_status (*bedroll_spot)(reprise_world* world, const reprise_bedroll_spot_t* query, const
      reprise_query_result_t** result);
  reprise_status (*farthest_flesh)(reprise_world* world, const reprise_farthest_flesh_t* query,
      const reprise_query_result_t** result);
  reprise_status (*read_vehicle)(reprise_world* world, const reprise_read_vehicle_t* query, const
      reprise_query_result_t** result);
  reprise_status (*read_past_pose)(reprise_world* world, const reprise_read_past_pose_t* query,
      const reprise_query_result_t** result);
  reprise_status (*read_game)(reprise_world* world, const reprise_read_game_t* query, const
      reprise_query_result_t** result);
  reprise_status (*read_memory)(reprise_world* world, const reprise_read_memory_t* query, const
      reprise_query_result_t** result);
} reprise_queries_api;

/* Calls X(name, struct, number) for each query, in the order of the table. */
#define REPRISE_EACH_QUERY(X) \
  X(cast_ray, reprise_cast_ray_t, REPRISE_QUERY_KIND_CAST_RAY) \
  X(cast_shape, reprise_cast_shape_t, REPRISE_QUERY_KIND_CAST_SHAPE) \
  X(overlap, reprise_overlap_t, REPRISE_QUERY_KIND_OVERLAP) \
  X(closest_point, reprise_closest_point_t, REPRISE_QUERY_KIND_CLOSEST_POINT) \
  X(read_character, reprise_read_character_t, REPRISE_QUERY_KIND_READ_CHARACTER) \
  X(read_body, reprise_read_body_t, REPRISE_QUERY_KIND_READ_BODY) \
  X(read_contacts, reprise_read_contacts_t, REPRISE_QUERY_KIND_READ_CONTACTS) \
  X(read_overlaps, reprise_read_overlaps_t, REPRISE_QUERY_KIND_READ_OVERLAPS) \
  X(read_joint, reprise_read_joint_t, REPRISE_QUERY_KIND_READ_JOINT) \
  X(read_figure, reprise_read_figure_t, REPRISE_QUERY_KIND_READ_FIGURE) \
  X(seat_spot, reprise_seat_spot_t, REPRISE_QUERY_KIND_SEAT_SPOT) \
  X(bedroll_spot, reprise_bedroll_spot_t, REPRISE_QUERY_KIND_BEDROLL_SPOT) \
  X(farthest_flesh, reprise_farthest_flesh_t, REPRISE_QUERY_KIND_FARTHEST_FLESH) \
  X(read_vehicle, reprise_read_vehicle_t, REPRISE_QUERY_KIND_READ_VEHICLE) \
  X(read_past_pose, reprise_read_past_pose_t, REPRISE_QUERY_KIND_READ_PAST_POSE) \
  X(read_game, reprise_read_game_t, REPRISE_QUERY_KIND_READ_GAME) \
  X(read_memory, reprise_read_memory_t, REPRISE_QUERY_KIND_READ_MEMORY)

#ifdef __cplusplus
}
#endif

#endif
