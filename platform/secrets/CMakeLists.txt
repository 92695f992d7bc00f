# Hashes and encrypts the tokens that the server stores.
add_library(reprise_secrets STATIC $<IF:$<BOOL:${REPRISE_TLS}>,secrets.cpp,no_secrets.cpp>)
target_link_libraries(reprise_secrets PRIVATE reprise_platform Boost::headers
                                              $<$<BOOL:${REPRISE_TLS}>:OpenSSL::Crypto>)
