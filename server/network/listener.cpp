#include "network/listener.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <chrono>
#include <csignal>
#include <list>
#include <optional>
#include <string>
#include <utility>

#include "network/acceptors.hpp"
#include "network/arrival.hpp"
#include "worlds/spin_wait.hpp"

namespace reprise {
namespace {

/// The pause when no connection can be accepted, as when file descriptors have run out.
constexpr std::chrono::milliseconds accept_pause{50};

}  // namespace

struct ListeningDoor {
  Acceptor acceptor;
  Transport transport;
  boost::asio::steady_timer pause{acceptor.get_executor()};
  Socket::endpoint_type caller;
  bool is_failing = false;
};

class Listener::Loop {
 public:
  Loop(NetworkOptions options, bool has_token) : options_(std::move(options)) {
    if (!options_.tls_certificate.empty()) tls_.emplace(options_.tls_certificate, options_.tls_key);
    doors_.push_back({listen_on_tcp(context, options_.address, has_token), Transport::Tcp});
    bound = doors_.back().acceptor.local_endpoint();
    if (!options_.unix_socket.empty()) {
      doors_.push_back({listen_on_unix_socket(context, options_.unix_socket), Transport::Unix});
    }
  }
  ~Loop() { close_doors(); }

  void heed_signals() {
    signals_.add(SIGINT);
    signals_.add(SIGTERM);
    signals_.add(SIGHUP);
    await_signal();
  }

  void run(Host& host) {
    network_.emplace(context, host, options_, tls_);
    for (ListeningDoor& door : doors_) accept(door);
    {
      // A session that waits for a worker may have nothing under way on the loop.
      const auto stays_open = boost::asio::make_work_guard(context);
      while (!is_stopping_ || open_sockets() > 0) serve_once();
    }
    // The handlers that closing has cancelled still hold their sessions.
    context.run();
  }

  void shut_down() {
    if (std::exchange(is_stopping_, true)) return;
    log(LogLevel::Info, "stopping", {});
    close_doors();
    signals_.cancel();
    for (const Network::Peers& peers : {network_->clients, network_->strangers}) {
      for (const auto& [number, peer] : peers) peer->shut_down();
    }
  }

  boost::asio::io_context context{1};
  Socket::endpoint_type bound;

 private:
  void log(LogLevel level, std::string_view event, std::initializer_list<LogField> fields) const {
    network_->host.options().log(level, event, fields);
  }

  std::size_t open_sockets() const { return network_->clients.size() + network_->strangers.size(); }

  void serve_once() {
    try {
      const bool has_served = std::exchange(network_->expects_work, false) &&
                              spin_wait_.until([this] { return context.poll_one() > 0; });
      if (!has_served) context.run_one();
    } catch (const std::exception& fault) {
      // Such as exhausted memory. The socket that it befell is closed at its deadline.
      log(LogLevel::Error, "connection_failed", {{"reason", fault.what()}});
    }
  }

  void accept(ListeningDoor& door) {
    if (is_stopping_) return;
    door.acceptor.async_accept(door.caller, [this, &door](Stream::Status status, Socket socket) {
      if (is_stopping_) return;
      const bool was_failing = std::exchange(door.is_failing, status.failed());
      if (status) {
        if (!was_failing) log(LogLevel::Warning, "accept_failed", {{"reason", status.message()}});
        door.pause.expires_after(accept_pause);
        door.pause.async_wait([this, &door](Stream::Status) { accept(door); });
        return;
      }
      const Socket::endpoint_type caller = door.caller;
      accept(door);
      admit(std::move(socket), caller, door.transport);
    });
  }

  void admit(Socket socket, const Socket::endpoint_type& from, Transport transport) {
    Network& network = *network_;
    // Turning the newest away instead would let idle strangers keep every real client out.
    if (open_sockets() >= network.allowed().connections + limits::max_extra_sockets) {
      const std::shared_ptr<Peer> oldest = network.strangers.begin()->second;
      oldest->close();
      ++network.metrics.refusals;
    }
    socket.non_blocking(true);
    if (transport == Transport::Tcp) tune_tcp_socket(socket);
    const Caller caller{++network.metrics.accepted,
                        transport == Transport::Tcp ? format_address(tcp_address(from)) : "unix",
                        std::chrono::steady_clock::now() + network.allowed().handshake_time};
    const auto arrival = std::make_shared<Arrival>(network, std::move(socket), caller, transport);
    network.strangers.emplace(caller.number, arrival);
    arrival->start();
  }

  void close_doors() {
    for (ListeningDoor& door : doors_) {
      if (door.transport == Transport::Unix && door.acceptor.is_open()) {
        std::error_code ignored;
        remove(options_.unix_socket, ignored);
      }
      door.acceptor = Acceptor(context);
    }
  }

  void await_signal() {
    signals_.async_wait([this](Stream::Status status, int number) {
      if (status || number != SIGHUP) return shut_down();
      if (is_stopping_) return;
      await_signal();
      if (!tls_) return;
      try {
        tls_ = Tls(options_.tls_certificate, options_.tls_key);
        log(LogLevel::Info, "certificate_reloaded", {});
      } catch (const Error& error) {
        log(LogLevel::Error, "certificate_not_reloaded", {{"reason", error.what()}});
      }
    });
  }

  NetworkOptions options_;
  std::optional<Tls> tls_;
  std::list<ListeningDoor> doors_;
  boost::asio::signal_set signals_{context};
  std::optional<Network> network_;
  SpinWait spin_wait_;
  bool is_stopping_ = false;
};

Listener::Listener(NetworkOptions options, bool has_token)
    : loop_(std::make_unique<Loop>(std::move(options), has_token)) {}

Listener::~Listener() = default;

Address Listener::address() const { return tcp_address(loop_->bound); }

bool Listener::is_loopback() const { return is_loopback_endpoint(loop_->bound); }

void Listener::heed_signals() { loop_->heed_signals(); }

void Listener::run(Host& host) { loop_->run(host); }

void Listener::stop() {
  boost::asio::post(loop_->context, [loop = loop_.get()] { loop->shut_down(); });
}

}  // namespace reprise
