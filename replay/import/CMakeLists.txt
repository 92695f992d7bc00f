# A library of its own, so that the server and other users of reprise::replay need no tinygltf.
find_package(nlohmann_json REQUIRED)
find_path(TINYGLTF_FOLDER tiny_gltf.h REQUIRED)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_import STATIC ${sources})
add_library(reprise::import ALIAS reprise_import)
# An imported world must have the same bits everywhere, so it is built with the core's arithmetic.
target_include_directories(reprise_import PUBLIC include PRIVATE .. ${PROJECT_SOURCE_DIR}/core)
target_include_directories(reprise_import SYSTEM PRIVATE ${TINYGLTF_FOLDER})
target_link_libraries(reprise_import PUBLIC reprise::replay
                      PRIVATE nlohmann_json::nlohmann_json ${TINYGLTF_LIBRARY})
