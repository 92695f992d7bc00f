#pragma once

#include <cstdint>
#include <vector>

#include "reprise/protocol/definitions_generated.h"
#include "scene/import/gltf_nodes.hpp"

namespace reprise::gltf {

/// A file's physics materials and collision filters.
class Materials {
 public:
  Materials(const Value& root, Nodes& nodes);

  /// Each takes an index, which may be missing.
  void apply_material(const Value& index, const Node& node, protocol::ShapeDefT& shape) const;
  void apply_filter(const Value& index, protocol::ShapeDefT& shape) const;

 private:
  struct Filter {
    std::uint64_t category;
    std::uint64_t mask;
  };

  Value materials_;
  Nodes& nodes_;
  std::vector<Filter> filters_;
};

}  // namespace reprise::gltf
