# What the core needs: threads, and the targets reprise_flatbuffers and reprise_xxhash.

find_package(Threads REQUIRED)
add_library(reprise_flatbuffers INTERFACE)
add_library(reprise_xxhash INTERFACE)

# The core can use both as headers alone, so a cross build takes the host's. They are linked into a
# folder of their own, since the rest of the host's include folder would break the build.
if(CMAKE_CROSSCOMPILING AND NOT REPRISE_BUILD_TOOLS)
  find_path(REPRISE_FLATBUFFERS_HEADERS flatbuffers/flatbuffers.h REQUIRED
            PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
  find_path(REPRISE_XXHASH_HEADERS xxhash.h REQUIRED
            PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
  set(folder ${PROJECT_BINARY_DIR}/host_headers)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${REPRISE_FLATBUFFERS_HEADERS}/flatbuffers ${folder}/flatbuffers SYMBOLIC)
  file(CREATE_LINK ${REPRISE_XXHASH_HEADERS}/xxhash.h ${folder}/xxhash.h SYMBOLIC)
  target_include_directories(reprise_flatbuffers SYSTEM INTERFACE $<BUILD_INTERFACE:${folder}>)
  target_include_directories(reprise_xxhash SYSTEM INTERFACE $<BUILD_INTERFACE:${folder}>)
  target_compile_definitions(reprise_xxhash INTERFACE XXH_INLINE_ALL)
  return()
endif()

# Distributions spell the package's name in both ways.
find_package(FlatBuffers CONFIG REQUIRED NAMES FlatBuffers Flatbuffers flatbuffers)
if(TARGET flatbuffers::flatbuffers)
  target_link_libraries(reprise_flatbuffers INTERFACE flatbuffers::flatbuffers)
else()
  target_link_libraries(reprise_flatbuffers INTERFACE flatbuffers::flatbuffers_shared)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(reprise_xxhash REQUIRED IMPORTED_TARGET libxxhash)
target_link_libraries(reprise_xxhash INTERFACE PkgConfig::reprise_xxhash)
