# Hosted worlds and request handling: bytes in, bytes out, with no socket.
file(GLOB hosting_sources CONFIGURE_DEPENDS worlds/*.cpp matches/*.cpp storage/*.cpp sessions/*.cpp)
add_library(reprise_hosting STATIC ${hosting_sources})
target_include_directories(reprise_hosting PUBLIC .)
target_link_libraries(reprise_hosting PUBLIC reprise::replay Threads::Threads)

# The sockets: TCP, Unix, TLS, WebSocket and HTTP.
add_library(
  reprise_network STATIC
  network/acceptors.cpp network/arrival.cpp network/connection.cpp network/http.cpp
  network/http_routes.cpp network/listener.cpp network/metrics_text.cpp network/network.cpp
  network/socket_stream.cpp network/web_access.cpp)
target_link_libraries(reprise_network PUBLIC reprise_hosting Boost::headers)
# Beast takes long to compile, so it stands alone, where no change to the schemas reaches it.
set_source_files_properties(
  network/http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                              COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
if(REPRISE_TLS)
  target_sources(reprise_network PRIVATE network/tls.cpp)
  target_link_libraries(reprise_network PRIVATE OpenSSL::SSL)
else()
  target_sources(reprise_network PRIVATE network/no_tls.cpp)
endif()

add_executable(reprise-server program/config_file.cpp program/log_lines.cpp program/main.cpp
                              program/server_arguments.cpp program/settings.cpp)
target_link_libraries(reprise-server PRIVATE reprise_network CLI11::CLI11)
