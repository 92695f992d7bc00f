// A glTF or OBJ file, which is imported and made into a world.
#include "reprise/import.hpp"

#include <array>
#include <bit>
#include <optional>

#include "fuzz/harness.hpp"

namespace reprise::fuzz {
namespace {

constexpr std::string_view obj_text = R"(o level
v 0 0 0
v 4 0 0
v 1 0 1
v 0 0.5 4e0
vn 0 1 0
f 4//1 3//1 2//1 1//1
f -1 -2 -4
)";

/// It ends where its buffer may be given a URI.
constexpr std::string_view gltf_start = R"({"asset": {"version": "2.0"},
"scenes": [{"nodes": [0, 1]}],
"extensions": {
 "KHR_implicit_shapes": {"shapes": [
  {"type": "box", "box": {"size": [1, 2, 1]}},
  {"type": "capsule", "capsule": {"height": 1, "radiusTop": 0.2, "radiusBottom": 0.3}}]},
 "KHR_physics_rigid_bodies": {
  "physicsMaterials": [{"dynamicFriction": 0.4, "restitution": 0.2, "frictionCombine": "minimum"}],
  "collisionFilters": [{"collisionSystems": ["a"], "notCollideWithSystems": ["b"]}],
  "physicsJoints": [{
   "limits": [{"linearAxes": [0, 1, 2], "min": 0, "max": 0}, {"angularAxes": [0], "max": 1}],
   "drives": [{"type": "angular", "mode": "force", "axis": 1, "velocityTarget": 2, "damping": 9}]}]}},
"nodes": [
 {"mesh": 0, "scale": [3, 1, 3], "extensions": {"KHR_physics_rigid_bodies": {
  "collider": {"geometry": {"mesh": 0}}}}},
 {"translation": [0, 2, 0], "rotation": [0, 0.6, 0, 0.8], "children": [2, 3],
  "extensions": {"KHR_physics_rigid_bodies": {
   "motion": {"mass": 2, "linearVelocity": [0, -1, 0]},
   "collider": {"geometry": {"shape": 0}, "physicsMaterial": 0, "collisionFilter": 0}}}},
 {"matrix": [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1],
  "extensions": {"KHR_physics_rigid_bodies": {
   "collider": {"geometry": {"mesh": 0, "convexHull": true}}}}},
 {"extensions": {"KHR_physics_rigid_bodies": {
  "trigger": {"geometry": {"shape": 1}}, "joint": {"connectedNode": 0, "joint": 0}}}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 4}]}],
"accessors": [{"bufferView": 0, "type": "VEC3", "count": 4, "componentType": 5126},
              {"bufferView": 1, "type": "SCALAR", "count": 12, "componentType": 5121}],
"bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12},
                {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
"buffers": [{"byteLength": 60)";

/// A tetrahedron: four points of floats, then twelve indices of a byte.
constexpr std::string_view buffer_uri =
    R"(, "uri": "data:application/octet-stream;base64,)"
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAIBAAEDAAMCAQID\"";

template <class Value>
std::string raw(const Value& value) {
  const auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
  return {bytes.begin(), bytes.end()};
}

/// The same file in binary form.
std::string glb() {
  std::string text = std::string(gltf_start) + "}]}";
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const std::string data = raw(std::array<float, 12>{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}) +
                           raw(std::array<char, 12>{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3});
  const std::string chunks = raw(std::uint32_t(text.size())) + "JSON" + text +
                             raw(std::uint32_t(data.size())) + "BIN" + '\0' + data;
  return "glTF" + raw(std::uint32_t{2}) + raw(std::uint32_t(12 + chunks.size())) + chunks;
}

}  // namespace

std::vector<Bytes> seed_inputs() {
  std::vector<Bytes> seeds;
  const std::string gltf = std::string(gltf_start) + std::string(buffer_uri) + "}]}";
  for (const std::string& file : {std::string(obj_text), gltf, glb()}) {
    // A seed that is refused would lead nowhere.
    import_scene_content(file).scene.make_world();
    seeds.emplace_back(file.begin(), file.end());
  }
  return seeds;
}

void try_input(std::span<const std::uint8_t> input) {
  const std::string_view content(reinterpret_cast<const char*>(input.data()), input.size());
  std::optional<World> world;
  if (refusal_of([&] { world = import_scene_content(content).scene.make_world(); })) return;
  exercise(*world);
}

}  // namespace reprise::fuzz
