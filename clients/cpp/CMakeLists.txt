find_package(Boost 1.74 REQUIRED)

add_library(reprise_client STATIC client.cpp match_client.cpp server_stream.cpp short_forms.cpp)
add_library(reprise::client ALIAS reprise_client)
target_include_directories(reprise_client PUBLIC include)
target_link_libraries(
  reprise_client
  PUBLIC reprise::core reprise::protocol
  PRIVATE Boost::headers Threads::Threads)

if(REPRISE_TLS)
  find_package(OpenSSL 1.1.1 REQUIRED)
  target_link_libraries(reprise_client PRIVATE OpenSSL::SSL)
  target_compile_definitions(reprise_client PRIVATE REPRISE_WITH_TLS)
endif()
