#include "world/commands/skin_definitions.hpp"

#include <xxhash.h>

#include "world/operations/checks.hpp"

namespace reprise {
namespace {

/// A weight below the first counts as none. The second suits weights stored as 16-bit integers.
constexpr double least_weight = 1e-9, greatest_weight = 1e6;

void add_weight(SkinVertex& vertex, std::uint8_t bone, Real weight) {
  if (vertex.weights.back() > 0) {
    refuse(
        "",
        "gives its vertex more than " + std::to_string(limits::max_weights_per_vertex) + " weights",
        ErrorCode::LimitExceeded);
  }
  for (std::size_t i = 0; i < vertex.weights.size() && weight > 0; ++i) {
    if (weight > vertex.weights[i] || (weight == vertex.weights[i] && bone < vertex.bones[i])) {
      std::swap(weight, vertex.weights[i]);
      std::swap(bone, vertex.bones[i]);
    }
  }
}

std::uint64_t hash_of_skin(const Skin& skin) {
  std::vector<Real> numbers;
  for (const SkinVertex& vertex : skin.vertices) {
    numbers.insert(numbers.end(), {vertex.position.x, vertex.position.y, vertex.position.z});
    numbers.insert(numbers.end(), vertex.weights.begin(), vertex.weights.end());
    numbers.insert(numbers.end(), vertex.bones.begin(), vertex.bones.end());
  }
  const std::uint64_t of_vertices = XXH3_64bits(numbers.data(), numbers.size() * sizeof(Real));
  return max(std::uint64_t{1},
             XXH3_64bits_withSeed(skin.triangles.data(),
                                  skin.triangles.size() * sizeof skin.triangles[0], of_vertices));
}

}  // namespace

SharedSkin read_skin(const protocol::SkinDef& definition) {
  auto skin = std::make_shared<Skin>();
  const Index count =
      check_count("vertices", size_of(definition.vertices()), 3, limits::max_skin_vertices);
  skin->vertices.resize(count);
  for (Index i = 0; i < count; ++i) {
    skin->vertices[i].position = within("vertices", i, [&] {
      return convert<Real>(check_components("", from_protocol(struct_at(*definition.vertices(), i)),
                                            limits::max_figure_extent_m));
    });
  }
  skin->triangles.resize(
      check_count("triangles", size_of(definition.triangles()), 1, limits::max_skin_triangles));
  for (Index i = 0; i < skin->triangles.size(); ++i) {
    const protocol::Triangle given = struct_at(*definition.triangles(), i);
    skin->triangles[i] = {given.a(), given.b(), given.c()};
    within("triangles", i, [&] {
      for (const std::uint32_t corner : skin->triangles[i]) check_count("", corner, 0, count - 1);
    });
  }
  const Index weights = check_count("weights", size_of(definition.weights()), 0,
                                    limits::max_weights_per_vertex * limits::max_skin_vertices);
  for (Index i = 0; i < weights; ++i) {
    within("weights", i, [&] {
      const protocol::SkinWeight given = struct_at(*definition.weights(), i);
      const Index vertex = check_count("vertex", given.vertex(), 0, count - 1);
      const auto bone = std::uint8_t(check_count("bone", given.bone(), 0, bone_count - 1));
      const auto weight = Real(check_number("", given.weight(), 0, greatest_weight));
      if (weight >= Real(least_weight)) add_weight(skin->vertices[vertex], bone, weight);
    });
  }
  for (Index i = 0; i < count; ++i) {
    if (skin->vertices[i].weights[0] == 0)
      refuse("weights", "bind vertex " + std::to_string(i) + " to no bone");
  }
  skin->content_hash = hash_of_skin(*skin);
  return skin;
}

protocol::SkinDefT write_skin(const Skin& skin) {
  protocol::SkinDefT definition;
  for (const SkinVertex& vertex : skin.vertices) {
    for (std::size_t i = 0; i < vertex.weights.size() && vertex.weights[i] > 0; ++i) {
      definition.weights.emplace_back(std::uint32_t(definition.vertices.size()), vertex.bones[i],
                                      vertex.weights[i]);
    }
    definition.vertices.push_back(to_protocol(vertex.position));
  }
  for (const auto& [a, b, c] : skin.triangles) definition.triangles.emplace_back(a, b, c);
  return definition;
}

}  // namespace reprise
