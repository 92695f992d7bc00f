#include "tool/recordings/animation.hpp"

namespace reprise::view {

Animation export_animation(const Recording&, const AnimationOptions&) {
  throw Error(ErrorCode::InvalidValue, "--format", "glb needs a build that is made with tinygltf");
}

}  // namespace reprise::view
