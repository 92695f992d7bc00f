# One object library for each layer, lowest first, so that each can be built and tested alone.
function(reprise_core_layer layer)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_library(reprise_${layer} STATIC ${sources})
  target_include_directories(reprise_${layer} PUBLIC . include)
  target_link_libraries(reprise_${layer} PUBLIC reprise::schema ${ARGN})
endfunction()

reprise_core_layer(geometry)
reprise_core_layer(collision reprise_geometry)
