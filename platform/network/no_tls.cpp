// Takes the place of tls.cpp in a build without OpenSSL.

#include "platform/network/tls.hpp"
#include "reprise/error.hpp"

namespace reprise {

Tls::Tls(const std::filesystem::path&, const std::filesystem::path&) {
  throw Error(ErrorCode::InvalidValue, "", "this build has no TLS: it was made without OpenSSL");
}

std::unique_ptr<Stream> Tls::accept(Socket, Stream::Done) const { return nullptr; }

}  // namespace reprise
