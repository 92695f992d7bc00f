add_library(reprise_client STATIC client.cpp match_client.cpp match_joining.cpp remote_world.cpp
                                  short_forms.cpp)
add_library(reprise::client ALIAS reprise_client)
target_include_directories(reprise_client PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# For world/typed/, whose headers are the same in either precision.
target_include_directories(reprise_client PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(
  reprise_client
  PUBLIC reprise::core reprise::protocol
  PRIVATE $<BUILD_INTERFACE:reprise_client_socket> Threads::Threads)

if(REPRISE_TLS)
  target_link_libraries(reprise_client PRIVATE OpenSSL::SSL)
endif()
