# The event loop, sockets, TLS and HTTP, for the two programs.
add_library(
  reprise_network STATIC
  event_loop.cpp http.cpp http_client.cpp http_connection.cpp http_exchange.cpp http_server.cpp
  sockets.cpp $<IF:$<BOOL:${REPRISE_TLS}>,tls.cpp,no_tls.cpp>)
target_link_libraries(reprise_network PUBLIC reprise_platform Boost::headers Threads::Threads
                                      PRIVATE reprise_client_socket)
# Beast takes long to compile, so it stands alone, where no change to the schemas reaches it.
set_source_files_properties(
  http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                      COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

# The client's socket. Its object file also goes into reprise::client, whose users need nothing else
# here.
add_library(reprise_client_socket OBJECT client_socket.cpp)
target_link_libraries(reprise_client_socket PRIVATE reprise::protocol Boost::headers)

if(REPRISE_TLS)
  target_link_libraries(reprise_network PRIVATE OpenSSL::SSL)
  target_link_libraries(reprise_client_socket PRIVATE OpenSSL::SSL)
  target_compile_definitions(reprise_client_socket PRIVATE REPRISE_WITH_TLS)
endif()
