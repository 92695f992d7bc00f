file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_platform STATIC ${sources})
target_include_directories(reprise_platform PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(reprise_platform PUBLIC reprise::core reprise::protocol
                                       PRIVATE fmt::fmt reprise_xxhash ${CMAKE_DL_LIBS})

add_subdirectory(inspection)
add_subdirectory(network)
add_subdirectory(secrets)
