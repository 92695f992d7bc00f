find_package(Boost 1.74 REQUIRED)

add_library(reprise_client STATIC client.cpp tcp_stream.cpp)
add_library(reprise::client ALIAS reprise_client)
target_include_directories(reprise_client PUBLIC include)
target_link_libraries(
  reprise_client
  PUBLIC reprise::protocol
  PRIVATE Boost::headers Threads::Threads)
