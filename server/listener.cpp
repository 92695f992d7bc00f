#include "listener.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <chrono>
#include <csignal>
#include <map>
#include <string>
#include <utility>

#include "connection.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// How many connections over the limit may be open just to be told so. Further ones wait in the
/// operating system's queue.
constexpr std::size_t max_refusals_at_once = 64;
/// The pause when no connection can be accepted, as when file descriptors have run out.
constexpr std::chrono::milliseconds accept_pause{50};

}  // namespace

class Listener::Loop {
 public:
  using Tcp = boost::asio::ip::tcp;
  using Status = boost::system::error_code;

  explicit Loop(Host& served) : host(served) {}

  void accept() {
    if (!acceptor.is_open()) return;
    if (connections.size() >= host.options().limits.connections + max_refusals_at_once) {
      return accept_later();
    }
    acceptor.async_accept([this](Status status, Tcp::socket socket) {
      if (!acceptor.is_open()) return;
      const bool was_failing = std::exchange(is_failing, status.failed());
      if (status) {
        if (!was_failing) {
          host.options().log(LogLevel::Warning, "accept_failed", {{"cause", status.message()}});
        }
        return accept_later();
      }
      admit(std::move(socket));
      accept();
    });
  }

  void shut_down() {
    if (!acceptor.is_open()) return;
    host.options().log(LogLevel::Info, "stopping", {});
    acceptor.close();
    pause.cancel();
    signals.cancel();
    for (const auto& [key, connection] : connections) {
      connection->shut_down(Error(ErrorCode::Io, "", "the server is stopping"));
    }
  }

  Host& host;
  boost::asio::io_context context{1};
  Tcp::acceptor acceptor{context};
  Tcp::endpoint bound;
  boost::asio::signal_set signals{context};

 private:
  void accept_later() {
    pause.expires_after(accept_pause);
    pause.async_wait([this](Status) { accept(); });
  }

  void admit(Tcp::socket socket) {
    const auto connection = std::make_shared<Connection>(
        std::move(socket), host, [this](Connection& closed) { connections.erase(&closed); });
    connections.emplace(connection.get(), connection);
    const std::size_t limit = host.options().limits.connections;
    if (connections.size() > limit) {
      connection->end(Error(ErrorCode::LimitExceeded, "",
                            "the server takes at most " + std::to_string(limit) + " connections"));
    }
    connection->start();
  }

  boost::asio::steady_timer pause{context};
  bool is_failing = false;
  std::map<const Connection*, std::shared_ptr<Connection>> connections;
};

Listener::Listener(Host& host, const Address& address) : loop_(std::make_unique<Loop>(host)) {
  using Tcp = Loop::Tcp;
  try {
    const Tcp::endpoint endpoint =
        Tcp::resolver(loop_->context)
            .resolve(address.host, std::to_string(address.port), Tcp::resolver::numeric_service)
            .begin()
            ->endpoint();
    loop_->acceptor = Tcp::acceptor(loop_->context, endpoint);
    loop_->bound = loop_->acceptor.local_endpoint();
  } catch (const boost::system::system_error& error) {
    throw Error(
        ErrorCode::Io, "",
        "cannot listen on " + printable(format_address(address)) + ": " + error.code().message());
  }
}

Listener::~Listener() = default;

Address Listener::address() const {
  return {loop_->bound.address().to_string(), loop_->bound.port()};
}

bool Listener::is_loopback() const { return loop_->bound.address().is_loopback(); }

void Listener::stop_on_signals() {
  loop_->signals.add(SIGINT);
  loop_->signals.add(SIGTERM);
  loop_->signals.async_wait([loop = loop_.get()](Loop::Status, int) { loop->shut_down(); });
}

void Listener::run() {
  loop_->accept();
  try {
    loop_->context.run();
  } catch (...) {
    // Only a fault such as exhausted memory gets here. Close in order all the same.
    loop_->shut_down();
    loop_->context.run();
    throw;
  }
}

void Listener::stop() {
  boost::asio::post(loop_->context, [loop = loop_.get()] { loop->shut_down(); });
}

}  // namespace reprise
