# The page of `reprise view`, and the library that serves it. Only the `reprise` program uses it.

set(is_release OFF)
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT REPRISE_SANITIZE)
  set(is_release ON)
endif()
option(REPRISE_BUILD_VIEWER "Build the page of `reprise view`, if there is npm" ${is_release})

set(page_folder ${CMAKE_CURRENT_BINARY_DIR}/page)
add_custom_target(
  reprise_viewer_page
  COMMAND ${CMAKE_COMMAND} -DWANTED=${REPRISE_BUILD_VIEWER}
          -DSOURCE_FOLDER=${PROJECT_SOURCE_DIR} -DWORK_FOLDER=${page_folder}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/build_page.cmake
  BYPRODUCTS ${page_folder}/index.html.inc ${page_folder}/viewer.css.inc
             ${page_folder}/viewer.js.inc
  COMMENT "Checking the viewer's page")
add_custom_command(
  OUTPUT view_generated.h
  COMMAND ${FLATC} --cpp --cpp-std c++17 ${CMAKE_CURRENT_SOURCE_DIR}/view.fbs
  DEPENDS view.fbs
  COMMENT "Generating the viewer's types")
add_custom_target(reprise_viewer_generate DEPENDS view_generated.h)
add_dependencies(reprise_embed reprise_viewer_generate reprise_viewer_page)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_viewer STATIC ${sources})
add_dependencies(reprise_viewer reprise_viewer_generate reprise_viewer_page)
# The page's bytes are slow to compile, and seldom change with the rest.
set_source_files_properties(page_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(reprise_viewer SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${page_folder})
target_link_libraries(reprise_viewer PUBLIC reprise::replay
                      PRIVATE reprise_math reprise_network reprise_xxhash)
