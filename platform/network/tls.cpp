#include "platform/network/tls.hpp"

#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>
#include <string>
#include <utility>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

namespace ssl = boost::asio::ssl;

class TlsStream final : public Stream {
 public:
  TlsStream(Socket socket, ssl::context& context, Done done) : tls_(std::move(socket), context) {
    tls_.async_handshake(ssl::stream_base::server, without_size(std::move(done)));
  }

  void read_some(std::span<std::uint8_t> bytes, Done done) override {
    tls_.async_read_some(boost::asio::buffer(bytes.data(), bytes.size()), std::move(done));
  }

  void write(std::span<const std::uint8_t> bytes, Done done) override {
    boost::asio::async_write(tls_, boost::asio::buffer(bytes.data(), bytes.size()),
                             std::move(done));
  }

  void finish(Done done) override { tls_.async_shutdown(without_size(std::move(done))); }

  void close() override { tls_.next_layer() = Socket(tls_.get_executor()); }

 private:
  static std::function<void(Status)> without_size(Done done) {
    return [sized = std::move(done)](Status status) { sized(status, 0); };
  }

  ssl::stream<Socket> tls_;
};

template <class Use>
void use_pem_file(const std::filesystem::path& path, const char* expected, Use use) {
  const std::string text = decode_text(read_file_as_string(path, limits::max_config_bytes));
  try {
    use(boost::asio::buffer(text));
  } catch (const boost::system::system_error& error) {
    throw Error(ErrorCode::InvalidValue, printable(path.string()),
                std::string("is not ") + expected + ": " + error.code().message());
  }
}

}  // namespace

struct Tls::Context {
  ssl::context settings{ssl::context::tls_server};
};

Tls::Tls(const std::filesystem::path& certificate_chain, const std::filesystem::path& key)
    : context_(std::make_shared<Context>()) {
  ssl::context& settings = context_->settings;
  SSL_CTX_set_min_proto_version(settings.native_handle(), TLS1_2_VERSION);
  SSL_CTX_set_options(settings.native_handle(), SSL_OP_NO_RENEGOTIATION);
  // Otherwise OpenSSL asks on the terminal for the password of an encrypted key.
  settings.set_password_callback(
      [](std::size_t, ssl::context::password_purpose) { return std::string(); });

  use_pem_file(certificate_chain, "a certificate in PEM",
               [&](boost::asio::const_buffer pem) { settings.use_certificate_chain(pem); });
  use_pem_file(key, "the certificate's key, in PEM and without a password",
               [&](boost::asio::const_buffer pem) {
                 settings.use_private_key(pem, ssl::context::pem);
                 // A key of another algorithm than the certificate's gets this far.
                 if (SSL_CTX_check_private_key(settings.native_handle()) == 1) return;
                 throw boost::system::system_error(static_cast<int>(ERR_get_error()),
                                                   boost::asio::error::get_ssl_category());
               });
}

std::unique_ptr<Stream> Tls::accept(Socket socket, Stream::Done done) const {
  return std::make_unique<TlsStream>(std::move(socket), context_->settings, std::move(done));
}

}  // namespace reprise
