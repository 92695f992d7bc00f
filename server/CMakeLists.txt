find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

# Hosted worlds and request handling: bytes in, bytes out, with no socket.
add_library(
  reprise_hosting STATIC
  access.cpp audience.cpp call.cpp data_folder.cpp folder_lock.cpp host.cpp hosted_world.cpp
  outbox.cpp patient_disk.cpp saved_states.cpp session.cpp step_job.cpp strand.cpp subscription.cpp worker_pool.cpp
  world_clock.cpp world_queue.cpp world_requests.cpp world_sources.cpp world_store.cpp)
target_include_directories(reprise_hosting PUBLIC .)
target_link_libraries(reprise_hosting PUBLIC reprise::replay Threads::Threads)

add_library(reprise_listener STATIC connection.cpp listener.cpp)
target_link_libraries(
  reprise_listener
  PUBLIC reprise_hosting
  PRIVATE Boost::headers Threads::Threads)

add_executable(reprise-server main.cpp)
target_link_libraries(reprise-server PRIVATE reprise_listener CLI11::CLI11 spdlog::spdlog)
