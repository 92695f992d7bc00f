#include "scene/export/glb_file.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "reprise/error.hpp"
#include "reprise/limits.hpp"

namespace reprise::view {
namespace {

int last_of(const auto& list) { return static_cast<int>(list.size()) - 1; }

std::vector<double> first_values(const AnimationCurve& keys, std::ptrdiff_t width) {
  return {keys.values.begin(), keys.values.begin() + width};
}

}  // namespace

GlbFile::GlbFile() : model_(std::make_unique<tinygltf::Model>()) {
  model_->asset.version = "2.0";
  model_->asset.generator = "Reprise";
  model_->buffers.resize(1);
  model_->animations.resize(1);
  model_->scenes.resize(1);
  model_->defaultScene = 0;
  tinygltf::Material& material = model_->materials.emplace_back();
  material.name = "body";
  material.doubleSided = true;
  material.pbrMetallicRoughness.baseColorFactor = {0.6, 0.65, 0.7, 1};
  material.pbrMetallicRoughness.metallicFactor = 0;
}

GlbFile::~GlbFile() = default;

template <class Number>
int GlbFile::add_accessor(const std::vector<Number>& numbers, int type, int target) {
  std::vector<unsigned char>& data = model_->buffers[0].data;
  tinygltf::BufferView& view = model_->bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = data.size();
  view.byteLength = std::span(numbers).size_bytes();
  view.target = target;
  if (data.size() + view.byteLength > 2 * limits::max_glb_animation_bytes) {
    throw Error(ErrorCode::LimitExceeded, "", "the .glb file would be too large");
  }
  const auto* bytes = reinterpret_cast<const unsigned char*>(numbers.data());
  data.insert(data.end(), bytes, bytes + view.byteLength);

  const auto width =
      static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type)));
  tinygltf::Accessor& accessor = model_->accessors.emplace_back();
  accessor.bufferView = last_of(model_->bufferViews);
  accessor.type = type;
  accessor.count = numbers.size() / width;
  accessor.componentType = std::is_same_v<Number, float> ? TINYGLTF_COMPONENT_TYPE_FLOAT
                           : sizeof(Number) == 2         ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                                                         : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
  // Times and vertices must state their bounds.
  if (std::is_same_v<Number, float> && (width == 1 || (width == 3 && target != 0))) {
    accessor.minValues.assign(numbers.data(), numbers.data() + width);
    accessor.maxValues = accessor.minValues;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      accessor.minValues[i % width] = std::min<double>(accessor.minValues[i % width], numbers[i]);
      accessor.maxValues[i % width] = std::max<double>(accessor.maxValues[i % width], numbers[i]);
    }
  }
  return last_of(model_->accessors);
}

int GlbFile::add_mesh(const Triangles& triangles) {
  if (triangles.corners.empty()) return -1;
  tinygltf::Primitive& primitive = model_->meshes.emplace_back().primitives.emplace_back();
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.material = 0;
  primitive.attributes["POSITION"] =
      add_accessor(triangles.points, TINYGLTF_TYPE_VEC3, TINYGLTF_TARGET_ARRAY_BUFFER);
  primitive.indices =
      add_accessor(triangles.corners, TINYGLTF_TYPE_SCALAR, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
  return last_of(model_->meshes);
}

void GlbFile::add_channel(int node, const char* path, const AnimationCurve& keys, int type) {
  if (keys.times.size() < 2) return;
  tinygltf::Animation& animation = model_->animations[0];
  tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
  sampler.input = add_accessor(keys.times, TINYGLTF_TYPE_SCALAR);
  sampler.output = add_accessor(keys.values, type);
  sampler.interpolation = path == std::string_view("scale") ? "STEP" : "LINEAR";
  tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
  channel.sampler = last_of(animation.samplers);
  channel.target_node = node;
  channel.target_path = path;
}

template <class Moving>
int GlbFile::add_moving_node(const std::string& name, const Moving& track) {
  tinygltf::Node& node = model_->nodes.emplace_back();
  node.name = name;
  node.mesh = track.mesh;
  node.translation = first_values(track.positions, 3);
  node.rotation = first_values(track.rotations, 4);
  const int index = last_of(model_->nodes);
  add_channel(index, "translation", track.positions, TINYGLTF_TYPE_VEC3);
  add_channel(index, "rotation", track.rotations, TINYGLTF_TYPE_VEC4);
  return index;
}

void GlbFile::add_wheels(std::size_t parent, const Track& track) {
  for (std::size_t i = 0; i < track.wheels.size(); ++i) {
    const int index = add_moving_node(track.name + " wheel " + std::to_string(i), track.wheels[i]);
    model_->nodes.back().extras =
        tinygltf::Value(tinygltf::Value::Object{{"wheel", tinygltf::Value(static_cast<int>(i))}});
    model_->nodes[parent].children.push_back(index);
  }
}

void GlbFile::add_skin(const SkinnedMesh& skinned) {
  const int mesh = add_mesh(skinned.triangles);
  if (mesh < 0) return;
  auto& attributes = model_->meshes.back().primitives[0].attributes;
  attributes["JOINTS_0"] =
      add_accessor(skinned.bones, TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER);
  attributes["WEIGHTS_0"] =
      add_accessor(skinned.weights, TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER);
  std::vector<float> matrices;
  for (const auto& [x, y, z] : skinned.rest_positions) {
    matrices.insert(matrices.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1});
  }
  tinygltf::Skin& skin = model_->skins.emplace_back();
  skin.joints = skinned.tracks;
  skin.inverseBindMatrices = add_accessor(matrices, TINYGLTF_TYPE_MAT4);

  // A skin's bones need a parent of their own, which Blender makes an armature.
  tinygltf::Node& armature = model_->nodes.emplace_back();
  armature.name = skinned.name;
  armature.children = skinned.tracks;
  tinygltf::Node& node = model_->nodes.emplace_back();
  node.name = skinned.name + " skin";
  node.mesh = mesh;
  node.skin = last_of(model_->skins);
}

std::string GlbFile::finish(const std::string& name, const std::vector<Track>& tracks,
                            const std::vector<SkinnedMesh>& skins) {
  for (const Track& track : tracks) {
    const int index = add_moving_node(track.name, track);
    tinygltf::Node& node = model_->nodes.back();
    node.scale = first_values(track.scales, 3);
    node.extras = tinygltf::Value(
        tinygltf::Value::Object{{"body", tinygltf::Value(static_cast<double>(track.body))}});
    add_channel(index, "scale", track.scales, TINYGLTF_TYPE_VEC3);
  }
  // These come after all the bodies, because skins take a track's number for its node's.
  for (std::size_t i = 0; i < tracks.size(); ++i) add_wheels(i, tracks[i]);
  for (const SkinnedMesh& skinned : skins) add_skin(skinned);
  if (model_->nodes.empty()) throw Error(ErrorCode::NotFound, "", "there is no body to export");

  std::vector<bool> is_child(model_->nodes.size());
  for (const tinygltf::Node& node : model_->nodes) {
    for (const int child : node.children) is_child[static_cast<std::size_t>(child)] = true;
  }
  for (std::size_t i = 0; i < is_child.size(); ++i) {
    if (!is_child[i]) model_->scenes[0].nodes.push_back(static_cast<int>(i));
  }
  model_->scenes[0].name = model_->animations[0].name = name;
  // glTF allows no empty list and no empty buffer.
  if (model_->animations[0].channels.empty()) model_->animations.clear();
  if (model_->accessors.empty()) model_->buffers.clear();

  std::ostringstream stream;
  if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(model_.get(), stream, false, true)) {
    throw Error(ErrorCode::Internal, "", "the .glb file cannot be put together");
  }
  return std::move(stream).str();
}

}  // namespace reprise::view
