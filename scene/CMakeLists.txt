file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_scene STATIC ${sources})
target_include_directories(reprise_scene PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(reprise_scene PUBLIC reprise_platform PRIVATE fmt::fmt)

add_subdirectory(json)

# Import and export are a library of their own, so that users of reprise::replay need no tinygltf.
file(GLOB sources CONFIGURE_DEPENDS import/*.cpp export/*.cpp)
if(TARGET reprise_tinygltf)
  list(FILTER sources EXCLUDE REGEX "/no_gltf\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/(gltf|glb)_[a-z]*\\.cpp$")
endif()
add_library(reprise_import STATIC ${sources})
add_library(reprise::import ALIAS reprise_import)
# An imported world must have the same bits everywhere, so it is built with the core's arithmetic.
target_include_directories(reprise_import PUBLIC import/include)
# Linking reprise::import also gives a program all of reprise::replay.
target_link_libraries(reprise_import PUBLIC reprise_scene INTERFACE reprise::replay
                      PRIVATE reprise_geometry nlohmann_json::nlohmann_json
                              $<TARGET_NAME_IF_EXISTS:reprise_tinygltf>)
