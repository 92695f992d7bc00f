#pragma once

#include <unordered_map>

#include "world/state.hpp"

namespace reprise {

/// Which ids would exist after the commands of a batch so far, while the world stays untouched.
/// Each call throws an Error if its command would be refused at that point.
class Draft {
 public:
  explicit Draft(const WorldState& world);

  void add_geometry(const GeometryEntry& entry);
  void remove_geometry(Id id);
  /// For a shape of the body that is about to be added.
  Collider use_geometry(Id id);

  void add_body(Id id, std::span<const Shape> shapes);
  void remove_body(Id id);
  Id require_body(std::string_view field, Id id) const;

  void add_joint(const JointSlot& joint);
  void remove_joint(Id id);

 private:
  struct DraftGeometry {
    /// Null if the id is free.
    SharedGeometry geometry;
    std::size_t users = 0;
  };
  struct DraftBody {
    bool exists = false;
    std::vector<Id> geometry;
  };
  struct DraftJoint {
    bool exists = false;
    Id body_a = 0, body_b = 0;
  };

  DraftGeometry& geometry(Id id);
  DraftGeometry& require_geometry(Id id);
  bool has_body(Id id) const;
  bool has_joint(Id id) const;

  const WorldState& world_;
  // What the batch has touched. Anything else is as in the world.
  std::unordered_map<Id, DraftGeometry> geometry_;
  std::unordered_map<Id, DraftBody> bodies_;
  std::unordered_map<Id, DraftJoint> joints_;
  /// By body: the joints that the batch has hung on it, some of which may be gone again.
  std::unordered_map<Id, std::vector<Id>> new_joints_;
  std::size_t geometry_count_, body_count_, joint_count_;
};

}  // namespace reprise
