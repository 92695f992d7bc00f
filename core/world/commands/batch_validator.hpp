#pragma once

#include <unordered_map>

#include "math/unique_function.hpp"
#include "reprise/protocol/commands_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

/// Which ids would exist after the commands of a batch so far, while the world stays untouched.
/// Each call throws an Error if its command would be refused at that point.
class BatchValidator {
 public:
  explicit BatchValidator(const WorldState& world);
  /// For checking one command's values: every body and shape that it looks up is taken to exist,
  /// and to be of the kind that suits it.
  static BatchValidator lenient(const WorldState& empty_world);

  const Revision& revision() const { return world_.revision(); }

  void add_geometry(const GeometryEntry& entry);
  void remove_geometry(Id id);
  /// For a shape of the body that is about to be added.
  SharedGeometry use_geometry(Id id, Vec3 scale);

  void add_body(Id id, BodyType type, std::span<const Shape> shapes);
  void remove_body(Id id);
  Id require_body(std::string_view field, Id id) const;
  /// One whose shapes and type are the user's to change.
  Id require_plain_body(std::string_view field, Id id) const;
  Id require_character(std::string_view field, Id id) const;
  void set_type(Id body, BodyType type);

  /// The body must exist.
  void add_shape(Id body, const Shape& shape);
  void remove_shape(std::string_view field, Id body, Id shape);
  void require_shape(std::string_view field, Id body, Id shape);
  /// 0 if the body has no shapes.
  Id highest_shape(Id body);

  /// For the body that has just been added.
  void mark_character(Id id, Real radius);
  bool is_character(Id id) const;
  /// Of a body that has passed `require_character`.
  Real character_radius(Id id) const;

  void check_figure_id(Id id);
  /// Its bones have just been added.
  void add_figure(const Figure& figure, std::size_t bones);
  /// A copy that orders can be tried on. Null only in a lenient validator.
  Figure* require_figure(std::string_view field, Id id);
  void note_changed_ground() { changed_ground_ = true; }
  /// The world, unless the batch may have changed what a figure would stand or sit on.
  const WorldState* unchanged_ground() const { return changed_ground_ ? nullptr : &world_; }

  /// The body must exist.
  void add_vehicle(Id id, Id chassis);
  void require_vehicle(Id id);
  void remove_vehicle(Id id);

  void add_joint(const JointSlot& joint);
  void remove_joint(Id id);
  JointType joint_type(Id id) const;
  void set_joint_type(Id id, JointType type) { touched().joint_types[id] = type; }

  /// What the batch frees or replaces still counts toward the world's limit.
  void add_pose_history(std::uint32_t ticks);

  void add_player(Id id);
  void require_player(Id id) const;
  /// The most bytes in each part of an input, as the rules have declared it.
  std::size_t max_input_bytes() const;
  void set_max_input_bytes(std::size_t bytes) { max_input_bytes_ = bytes; }
  /// Gives the size that the memory has for the write.
  std::size_t use_memory(std::optional<std::uint32_t> size, std::size_t offset, std::size_t count);

 private:
  struct PendingGeometry {
    /// Null if the id is free.
    SharedGeometry geometry;
    std::size_t users = 0;
  };
  struct PendingShape {
    Id geometry = 0;
    std::size_t scaled_parts = 0;
    bool composite = false;
  };
  struct PendingBody {
    bool exists = false;
    /// It is still the world's body with this id.
    bool original = false;
    BodyType type = BodyType::Static;
    bool character = false;
    /// That it is a bone of, or 0.
    Id figure = 0;
    std::map<Id, PendingShape, std::less<>,
             plain::internal::RecyclingAllocator<std::pair<const Id, PendingShape>>>
        shapes;
    /// Of a character that the batch makes.
    Real radius = 0;
    /// That it is the chassis of, or 0.
    Id vehicle = 0;
  };
  struct PendingJoint {
    bool exists = false;
    JointType type = JointType::Spherical;
    Id body_a = 0, body_b = 0;
  };
  template <class Value>
  using ById = std::unordered_map<Id, Value, std::hash<Id>, std::equal_to<>,
                                  plain::internal::RecyclingAllocator<std::pair<const Id, Value>>>;
  /// What the batch has touched. Anything else is as in the world.
  struct Touched {
    ById<PendingGeometry> geometry;
    ById<PendingBody> bodies;
    ById<PendingJoint> joints;
    ById<std::optional<Figure>> figures;
    /// By vehicle: the body that the batch last put it on, which may have lost it since.
    ById<Id> new_chassis;
    /// Of the joints that the batch has edited since they were made.
    ById<JointType> joint_types;
    /// By body: the joints that the batch has hung on it, some of which may be gone again.
    ById<std::vector<Id>> new_joints;
  };

  /// Most batches only push bodies about, and never need this.
  Touched& touched() const;
  PendingGeometry& geometry(Id id);
  PendingGeometry& require_geometry(Id id);
  PendingBody& body(Id id);
  std::optional<Figure>& figure_entry(Id id);
  void dissolve(Id figure);
  /// 0 if there is no such vehicle.
  Id chassis_of(Id vehicle);
  void check_unreserved(Id joint);
  PendingShape pending_shape(const Shape& shape);
  void release(const PendingShape& shape);
  bool has_body(Id id) const;
  bool has_joint(Id id) const;
  bool has_player(Id id) const;

  const WorldState& world_;
  bool lenient_ = false, changed_ground_ = false;
  mutable std::optional<Touched> touched_;
  std::size_t geometry_count_, body_count_, joint_count_, scaled_parts_, memory_size_;
  std::size_t added_pose_ticks_ = 0;
  std::uint64_t geometry_bytes_;
  std::vector<Id> new_players_;
  /// This is 0 unless the batch declares rules.
  std::size_t max_input_bytes_ = 0;
};

/// What a command's handler, `plan`, returns. The handler checks all of the command against the
/// validator and may refuse it. The edit then changes the world, and cannot fail.
using Edit = UniqueFunction<void(WorldState&)>;

}  // namespace reprise
