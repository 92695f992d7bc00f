#pragma once

#include <vector>

#include "scene/import/gltf_document.hpp"

namespace reprise::gltf {

/// Reads a file's arrays of numbers, and bounds how much is read of them in all.
class Accessors {
 public:
  explicit Accessors(const Document& document) : document_(document) {}

  /// The elements of the accessor that `index` names, `width` finite numbers each, one after
  /// another.
  std::vector<double> read(const Value& index, std::size_t width);
  /// Counts work that is done for `place`. Throws once the file has asked for too much.
  void charge_budget(std::size_t items, const Value& place);

 private:
  const Document& document_;
  std::size_t items_charged_ = 0;
};

}  // namespace reprise::gltf
