#pragma once

#include <filesystem>
#include <memory>

#include "platform/network/sockets.hpp"

namespace reprise {

/// The server's side of TLS 1.2 and later.
class Tls {
 public:
  /// Both files are PEM. Throws Error if they cannot be used, or if this build has no OpenSSL.
  Tls(const std::filesystem::path& certificate_chain, const std::filesystem::path& key);

  /// Starts a handshake. The stream can be used once that is `done`, and may outlive this object.
  std::unique_ptr<Stream> accept(Socket socket, Stream::Done done) const;

 private:
  struct Context;
  std::shared_ptr<Context> context_;
};

}  // namespace reprise
