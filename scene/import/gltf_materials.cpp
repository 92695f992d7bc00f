#include "scene/import/gltf_materials.hpp"

#include <map>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise::gltf {
namespace {

constexpr std::uint64_t all_systems = ~std::uint64_t{0};
/// The bit that is shared by all the collision systems that no filter asks about.
constexpr std::uint64_t other_systems = 1;

/// The schema ranks these four as the specification does.
protocol::Combine read_combine(const Value& value) {
  using protocol::Combine;
  if (!value) return Combine::Default;
  constexpr Combine ways[] = {Combine::Average, Combine::Minimum, Combine::Maximum,
                              Combine::Multiply};
  return ways[value.choice({"average", "minimum", "maximum", "multiply"})];
}

}  // namespace

Materials::Materials(const Value& root, Nodes& nodes)
    : materials_(root.extension(physics_extension)["physicsMaterials"]), nodes_(nodes) {
  const std::vector<Value> filters = root.extension(physics_extension)["collisionFilters"].items();
  std::map<std::string, std::uint64_t> bits;
  for (const Value& filter : filters) {
    for (const char* key : {"collideWithSystems", "notCollideWithSystems"}) {
      for (const Value& system : filter[key].items()) {
        bits.try_emplace(system.text(), std::uint64_t{2} << bits.size());
        if (bits.size() > limits::max_gltf_collision_systems) {
          system.refuse("the filters choose between more than " +
                            std::to_string(limits::max_gltf_collision_systems) + " systems",
                        ErrorCode::LimitExceeded);
        }
      }
    }
  }
  const auto bits_of = [&](const Value& systems) {
    std::uint64_t set = 0;
    for (const Value& system : systems.items()) {
      const auto found = bits.find(system.text());
      set |= found == bits.end() ? other_systems : found->second;
    }
    return set;
  };
  for (const Value& filter : filters) {
    const std::uint64_t own = bits_of(filter["collisionSystems"]);
    const Value wanted = filter["collideWithSystems"];
    filters_.push_back(
        {own == 0 ? all_systems : own,
         (wanted ? bits_of(wanted) : all_systems) & ~bits_of(filter["notCollideWithSystems"])});
  }
}

void Materials::apply_material(const Value& index, const Node& node,
                               protocol::ShapeDefT& shape) const {
  if (!index) return;
  const Value material = index.item_of(materials_);
  constexpr double default_friction = 0.6;
  shape.friction = material["dynamicFriction"].non_negative(default_friction);
  const double static_friction = material["staticFriction"].non_negative(default_friction);
  if (static_cast<float>(min(static_friction, limits::max_friction)) !=
      static_cast<float>(min(shape.friction, limits::max_friction))) {
    nodes_.warn(node, "its static friction, " + format_number(static_friction) +
                          ", is approximated by its dynamic friction, " +
                          format_number(shape.friction));
  }
  shape.friction = min(shape.friction, limits::max_friction);
  shape.restitution = material["restitution"].non_negative(0);
  if (shape.restitution > 1) {
    nodes_.warn(node, "its restitution is lowered to 1");
    shape.restitution = 1;
  }
  shape.friction_combine = read_combine(material["frictionCombine"]);
  shape.restitution_combine = read_combine(material["restitutionCombine"]);
}

void Materials::apply_filter(const Value& index, protocol::ShapeDefT& shape) const {
  if (index) {
    const Filter& filter = filters_[index.index_below(filters_.size())];
    shape.category = filter.category;
    shape.mask = filter.mask;
  } else if (!filters_.empty()) {
    // A collider without a filter is in no system. The specification asks whether all of a
    // collider's systems are wanted, which is then trivially true.
    shape.category = all_systems;
  }
}

}  // namespace reprise::gltf
