#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "reprise/limits.hpp"
#include "scene/import/gltf_document.hpp"

namespace reprise::gltf {
namespace {

/// Where some elements lie in a buffer view.
struct ElementRange {
  int view;
  std::size_t offset;
  std::size_t count;
  std::size_t width;
  int component_type;
  bool normalized;
};

template <class Stored>
std::vector<double> read_range_of(const tinygltf::Model& model, const ElementRange& range,
                                  const Value& place) {
  if (static_cast<std::size_t>(range.view) >= model.bufferViews.size()) {
    place.refuse("names a buffer view that does not exist");
  }
  const tinygltf::BufferView& view = model.bufferViews[static_cast<std::size_t>(range.view)];
  if (static_cast<std::size_t>(view.buffer) >= model.buffers.size()) {
    place.refuse("its view names a buffer that does not exist");
  }
  const std::vector<unsigned char>& bytes =
      model.buffers[static_cast<std::size_t>(view.buffer)].data;
  const std::size_t element_bytes = range.width * sizeof(Stored);
  const std::size_t stride = std::max(view.byteStride, element_bytes);
  if (range.count == 0) return {};
  if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset ||
      range.offset > view.byteLength ||
      (range.count - 1) * stride + element_bytes > view.byteLength - range.offset) {
    place.refuse("reaches past the end of its view or its buffer");
  }
  const unsigned char* first = bytes.data() + view.byteOffset + range.offset;
  std::vector<double> values(range.count * range.width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    Stored stored{};
    std::memcpy(&stored, first + i / range.width * stride + i % range.width * sizeof stored,
                sizeof stored);
    values[i] = static_cast<double>(stored);
    if (!std::isfinite(values[i])) place.refuse("holds a number that is not finite");
    if (std::is_integral_v<Stored> && range.normalized) {
      values[i] = std::max(values[i] / std::numeric_limits<Stored>::max(), -1.0);
    }
  }
  return values;
}

std::vector<double> read_range(const tinygltf::Model& model, const ElementRange& range,
                               const Value& place) {
  switch (range.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return read_range_of<std::int8_t>(model, range, place);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return read_range_of<std::uint8_t>(model, range, place);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return read_range_of<std::int16_t>(model, range, place);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return read_range_of<std::uint16_t>(model, range, place);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return read_range_of<std::uint32_t>(model, range, place);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return read_range_of<float>(model, range, place);
    default:
      place.refuse("has the unknown componentType " + std::to_string(range.component_type));
  }
}

void apply_sparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor,
                  ElementRange range, const Value& place, std::vector<double>& values) {
  const auto& sparse = accessor.sparse;
  range.view = sparse.values.bufferView;
  range.offset = static_cast<std::size_t>(sparse.values.byteOffset);
  range.count = static_cast<std::size_t>(sparse.count);
  if (range.count > accessor.count) place.refuse("has more elements than its accessor");
  const std::vector<double> changes = read_range(model, range, place);
  const std::vector<double> targets =
      read_range(model,
                 {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                  range.count, 1, sparse.indices.componentType, false},
                 place);
  for (std::size_t i = 0; i < range.count; ++i) {
    if (targets[i] < 0 || targets[i] >= static_cast<double>(accessor.count)) {
      place.refuse("has an index past the accessor's end");
    }
    const auto target = static_cast<std::size_t>(targets[i]);
    std::copy_n(&changes[i * range.width], range.width, &values[target * range.width]);
  }
}

}  // namespace

std::vector<double> Accessors::read(const Value& index, std::size_t width) {
  const tinygltf::Model& model = document_.binary_data();
  const std::size_t number = index.index_below(model.accessors.size());
  const tinygltf::Accessor& accessor = model.accessors[number];
  const Value place = document_.root()["accessors"].at(number);
  if (tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)) !=
      static_cast<int>(width)) {
    index.refuse("needs an accessor with " + std::to_string(width) + " numbers in each element");
  }
  // Without a view, a few bytes of JSON could ask for any amount of memory.
  if (accessor.bufferView < 0 && accessor.count > limits::max_mesh_vertices / width) {
    place.refuse("has too many elements for an accessor without a view", ErrorCode::LimitExceeded);
  }
  charge_budget(accessor.count, place);
  const ElementRange range{accessor.bufferView,    accessor.byteOffset, accessor.count, width,
                           accessor.componentType, accessor.normalized};
  std::vector<double> values =
      range.view < 0 ? std::vector<double>(range.count * width) : read_range(model, range, place);
  if (accessor.sparse.isSparse) apply_sparse(model, accessor, range, place["sparse"], values);
  return values;
}

void Accessors::charge_budget(std::size_t items, const Value& place) {
  if (items > limits::max_gltf_mesh_items - items_charged_) {
    place.refuse("the colliders take more than " + std::to_string(limits::max_gltf_mesh_items) +
                     " vertices and indices",
                 ErrorCode::LimitExceeded);
  }
  items_charged_ += items;
}

}  // namespace reprise::gltf
