# A library of its own, so that the server and other users of reprise::replay need no tinygltf.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(TARGET reprise_tinygltf)
  list(FILTER sources EXCLUDE REGEX "/no_gltf\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/gltf_[a-z]*\\.cpp$")
endif()
add_library(reprise_import STATIC ${sources})
add_library(reprise::import ALIAS reprise_import)
# An imported world must have the same bits everywhere, so it is built with the core's arithmetic.
target_include_directories(reprise_import PUBLIC include PRIVATE .. ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(reprise_import PUBLIC reprise::replay
                      PRIVATE nlohmann_json::nlohmann_json $<TARGET_NAME_IF_EXISTS:reprise_tinygltf>)
