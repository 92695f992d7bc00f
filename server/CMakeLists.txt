# Hosted worlds and request handling: bytes in, bytes out, with no socket.
file(GLOB hosting_sources CONFIGURE_DEPENDS worlds/*.cpp matches/*.cpp storage/*.cpp sessions/*.cpp)
add_library(reprise_hosting STATIC ${hosting_sources})
target_include_directories(reprise_hosting PUBLIC .)
target_link_libraries(reprise_hosting PUBLIC reprise::replay Threads::Threads
                                      PRIVATE reprise::import reprise_secrets reprise_xxhash)

file(GLOB program_sources CONFIGURE_DEPENDS network/*.cpp program/*.cpp)
add_executable(reprise-server ${program_sources})
target_link_libraries(reprise-server PRIVATE reprise_hosting reprise_network reprise_inspection
                                             CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
add_subdirectory(network)
