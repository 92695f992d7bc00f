# Worlds, commands and queries as JSON text, from C++ and from C. Unlike the rest of scene/, it uses
# no file, and so needs no more than the core does.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_json STATIC ${sources})
add_library(reprise::json ALIAS reprise_json)
target_include_directories(reprise_json PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(reprise_json PUBLIC reprise::core
                      PRIVATE reprise::protocol $<BUILD_INTERFACE:reprise_math>)

# The core may not use the JSON reader, so the shared library gets these calls from here.
if(TARGET reprise_c)
  target_sources(reprise_c PRIVATE $<TARGET_OBJECTS:reprise_json>)
  target_link_libraries(reprise_c PRIVATE reprise_json)
endif()
