find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

# Hosted worlds and request handling: bytes in, bytes out, with no socket or clock.
add_library(reprise_hosting STATIC data_folder.cpp host.cpp hosted_world.cpp session.cpp
                                   step_job.cpp)
target_include_directories(reprise_hosting PUBLIC .)
target_link_libraries(reprise_hosting PUBLIC reprise::replay)

add_library(reprise_listener STATIC connection.cpp listener.cpp)
target_link_libraries(
  reprise_listener
  PUBLIC reprise_hosting
  PRIVATE Boost::headers Threads::Threads)

add_executable(reprise-server main.cpp)
target_link_libraries(reprise-server PRIVATE reprise_listener CLI11::CLI11 spdlog::spdlog)
