#include "platform/network/client_socket.hpp"

#include <algorithm>
#include <array>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <future>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#ifdef REPRISE_WITH_TLS
#include <boost/asio/ssl.hpp>
#endif

#include "reprise/protocol/text.hpp"

namespace reprise {

struct ClientSocket::State {
  using Tcp = boost::asio::ip::tcp;
  using Plain = boost::asio::basic_stream_socket<boost::asio::generic::stream_protocol,
                                                 boost::asio::io_context::executor_type>;
  using Status = boost::system::error_code;

  /// The completion handler of a connect, a handshake or a write.
  struct StoreOutcome {
    void operator()(Status status, std::size_t size = 0) const {
      socket->outcome = status;
      socket->written = size;
    }
    State* socket;
  };

  Error failure(const std::string& cause) const { return {ErrorCode::Io, "", peer + ": " + cause}; }

  /// Calls `wait_until` until it returns true or the deadline has passed, and returns which.
  template <class Wait>
  bool wait(Deadline deadline, Wait wait_until) const {
    if (!is_abandoned) return wait_until(deadline);
    constexpr std::chrono::milliseconds asking_interval{20};
    while (!is_abandoned()) {
      const Deadline end = std::min(deadline, Deadline::clock::now() + asking_interval);
      if (wait_until(end)) return true;
      if (end == deadline) return false;
    }
    throw failure("the connection was given up");
  }

  bool run_one(Deadline deadline) {
    return wait(deadline, [this](Deadline end) {
      loop.restart();
      // `run_one_until` runs nothing if the deadline has already passed.
      return loop.run_one_until(end) > 0 || loop.poll_one() > 0;
    });
  }

  Status await_outcome(Deadline deadline) {
    while (!outcome) {
      if (!run_one(deadline)) throw failure("timed out");
    }
    return *std::exchange(outcome, std::nullopt);
  }

  Status connect(const Plain::endpoint_type& endpoint, Deadline deadline) {
    plain = Plain(loop);
    plain.async_connect(endpoint, StoreOutcome{this});
    return await_outcome(deadline);
  }

  std::vector<Tcp::endpoint> resolve(const Address& address, Deadline deadline) const {
    Status status;
    const auto numeric = boost::asio::ip::make_address(address.host, status);
    if (!status) return {Tcp::endpoint(numeric, address.port)};

    // The system's resolver cannot be interrupted, so it gets a thread that can be left behind.
    using Found = std::pair<Status, std::vector<Tcp::endpoint>>;
    std::packaged_task<Found()> look_up([address] {
      boost::asio::io_context own_loop{1};
      Found found;
      for (const auto& entry :
           Tcp::resolver(own_loop).resolve(address.host, std::to_string(address.port),
                                           Tcp::resolver::numeric_service, found.first)) {
        found.second.push_back(entry.endpoint());
      }
      return found;
    });
    std::future<Found> result = look_up.get_future();
    std::thread(std::move(look_up)).detach();
    if (!wait(deadline,
              [&](Deadline end) { return result.wait_until(end) == std::future_status::ready; })) {
      throw failure("timed out while looking up its name");
    }
    Found found = result.get();
    if (found.first) throw boost::system::system_error(found.first);
    return std::move(found.second);
  }

  void connect_tcp(const Address& address, Deadline deadline) {
    Status status;
    for (const Tcp::endpoint& endpoint : resolve(address, deadline)) {
      status = connect(endpoint, deadline);
      if (!status) break;
    }
    if (status) throw boost::system::system_error(status);
    plain.set_option(Tcp::no_delay(true));
    plain.set_option(Plain::keep_alive(true));
  }

  void connect_unix(std::string_view path, Deadline deadline) {
    try {
      const Status status = connect(boost::asio::local::stream_protocol::endpoint(path), deadline);
      if (status) throw boost::system::system_error(status);
    } catch (const boost::system::system_error& error) {
      throw failure("cannot connect: " + error.code().message());
    }
  }

  void start_tls(const std::string& host, const std::filesystem::path& ca_file, Deadline deadline);

  void open(const Target& target, Deadline deadline) {
    try {
      connect_tcp(target.address, deadline);
      if (target.uses_tls) start_tls(target.address.host, target.ca_file, deadline);
    } catch (const boost::system::system_error& error) {
      throw failure("cannot connect: " + error.code().message());
    }
  }

  template <class Use>
  void with_top_layer(Use use) {
#ifdef REPRISE_WITH_TLS
    if (tls) return use(*tls);
#endif
    use(plain);
  }

  void keep_reading() {
    if (std::exchange(reading, true)) return;
    with_top_layer([this](auto& layer) {
      layer.async_read_some(boost::asio::buffer(chunk), [this](Status status, std::size_t size) {
        reading = false;
        was_closed = status == boost::asio::error::eof;
#ifdef REPRISE_WITH_TLS
        was_closed = was_closed || status == boost::asio::ssl::error::stream_truncated;
#endif
        if (was_closed) throw failure("the server closed the connection");
        if (status) throw failure(status.message());
        sink({chunk.data(), size});
      });
    });
  }

  std::string peer;
  Sink sink;
  std::function<bool()> is_abandoned;
  std::array<std::uint8_t, 65536> chunk;
  bool reading = false;
  bool was_closed = false;
  std::optional<Status> outcome;
  std::size_t written = 0;
  boost::asio::io_context loop{1};
  Plain plain{loop};
#ifdef REPRISE_WITH_TLS
  std::optional<boost::asio::ssl::stream<Plain&>> tls;
#endif
};

#ifdef REPRISE_WITH_TLS

void ClientSocket::State::start_tls(const std::string& host, const std::filesystem::path& ca_file,
                                    Deadline deadline) {
  namespace ssl = boost::asio::ssl;
  ssl::context context(ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  context.set_verify_mode(ssl::verify_peer);
  if (ca_file.empty()) {
    context.set_default_verify_paths();
  } else if (Status status; context.load_verify_file(ca_file.string(), status)) {
    throw Error(ErrorCode::InvalidValue, printable(ca_file.string()),
                "cannot be read as certificates in PEM");
  }
  SSL* const session = tls.emplace(plain, context).native_handle();
  const bool is_numeric = X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host.c_str()) == 1;
  if (!is_numeric && (SSL_set1_host(session, host.c_str()) != 1 ||
                      SSL_set_tlsext_host_name(session, host.c_str()) != 1)) {
    throw failure("the host's name cannot stand in a certificate");
  }

  tls->async_handshake(ssl::stream_base::client, StoreOutcome{this});
  const Status status = await_outcome(deadline);
  if (const long verdict = SSL_get_verify_result(session); verdict != X509_V_OK) {
    throw failure(std::string("the server's certificate is not trusted: ") +
                  X509_verify_cert_error_string(verdict));
  }
  if (status) throw failure("TLS failed: " + status.message());
}

#else

void ClientSocket::State::start_tls(const std::string&, const std::filesystem::path&, Deadline) {
  throw failure("this build has no TLS: it was made without OpenSSL");
}

#endif

ClientSocket::ClientSocket(std::string_view address, const std::filesystem::path& ca_file,
                           Deadline deadline, Sink sink)
    : state_(std::make_unique<State>()) {
  constexpr std::string_view unix_mark = "unix:";
  constexpr std::string_view tls_mark = "tls://";
  State& socket = *state_;
  socket.peer = printable(address);
  socket.sink = std::move(sink);
  const bool uses_tls = address.starts_with(tls_mark);
  if (!uses_tls && (!ca_file.empty() || address.find("://") != std::string_view::npos)) {
    // Whoever names certificates expects the token to be encrypted.
    throw Error(
        ErrorCode::InvalidValue, "",
        excerpt(address) + (ca_file.empty() ? " is not HOST:PORT, tls://HOST:PORT or unix:PATH"
                                            : " is not tls://HOST:PORT, yet a CA file is given"));
  }
  if (address.starts_with(unix_mark)) {
    socket.connect_unix(address.substr(unix_mark.size()), deadline);
  } else {
    socket.open({parse_address(address.substr(uses_tls ? tls_mark.size() : 0)), uses_tls, ca_file},
                deadline);
  }
}

ClientSocket::ClientSocket(const Target& target, Deadline deadline, Sink sink)
    : state_(std::make_unique<State>()) {
  state_->peer = printable(format_address(target.address));
  state_->sink = std::move(sink);
  state_->is_abandoned = target.is_abandoned;
  state_->open(target, deadline);
}

ClientSocket::~ClientSocket() = default;

void ClientSocket::write(std::span<const std::uint8_t> bytes, Deadline deadline) {
  State& socket = *state_;
  while (!bytes.empty()) {
    socket.with_top_layer([&](auto& layer) {
      layer.async_write_some(boost::asio::buffer(bytes.data(), bytes.size()),
                             State::StoreOutcome{&socket});
    });
    while (!socket.outcome) {
      socket.keep_reading();
      if (!socket.run_one(deadline)) throw timeout();
    }
    if (const State::Status status = *std::exchange(socket.outcome, std::nullopt)) {
      // The server may have said why it closed, which the sink then throws.
      while (read_some({})) continue;
      throw socket.failure(status.message());
    }
    bytes = bytes.subspan(socket.written);
  }
}

bool ClientSocket::read_some(Deadline deadline) {
  state_->keep_reading();
  while (state_->reading) {
    if (!state_->run_one(deadline)) return false;
  }
  return true;
}

bool ClientSocket::was_closed() const { return state_->was_closed; }

Error ClientSocket::timeout() const { return state_->failure("timed out"); }

}  // namespace reprise
