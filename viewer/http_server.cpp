#include "viewer/http_server.hpp"

#include <array>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <csignal>
#include <memory>
#include <tuple>

#include "reprise/limits.hpp"

namespace reprise::view {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
/// One type for every handler keeps Asio's templates from being compiled again for each.
using Handler = std::function<void(error_code, std::size_t)>;
using HttpRequest = http::request<http::empty_body>;

struct Site {
  const HttpOptions& options;
  std::string port;
  std::vector<tcp::endpoint> relay;
  std::size_t connections = 0;
};

std::string header_of(const HttpRequest& request, const char* name) {
  const auto value = request[name];
  return {value.data(), value.size()};
}

/// Another name for this address is how a foreign page would come to share the viewer's origin.
bool is_from_own_page(const HttpRequest& request, const Site& site) {
  const std::string host = header_of(request, "Host");
  const std::string port = site.port == "80" ? "" : ":" + site.port;
  if (request.count("Host") != 1 || (host != "127.0.0.1" + port && host != "localhost" + port)) {
    return false;
  }
  if (request.count("Origin") > 0 && header_of(request, "Origin") != "http://" + host) return false;
  // A link from anywhere may lead to the page itself, which holds no data.
  const std::string from = header_of(request, "Sec-Fetch-Site");
  return from.empty() || from == "none" || from == "same-origin" || request.target() == "/";
}

/// One request and its answer, or one relayed WebSocket.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(tcp::socket socket, Site& site)
      : browser_(std::move(socket)),
        server_(browser_.get_executor()),
        deadline_(browser_.get_executor()),
        site_(site) {
    ++site_.connections;
  }
  ~Exchange() { --site_.connections; }
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;

  void start() {
    deadline_.expires_after(std::chrono::milliseconds(limits::max_view_request_ms));
    deadline_.async_wait([weak = weak_from_this()](error_code error) {
      if (const auto self = weak.lock(); self && !error) self->close();
    });
    read_request();
  }

 private:
  using Chunk = std::array<char, limits::max_view_request_bytes>;

  /// Runs `next` with the count of bytes, unless the operation failed.
  Handler then(std::function<void(std::size_t)> next) {
    return [self = shared_from_this(), proceed = std::move(next)](error_code error, std::size_t n) {
      error ? self->close() : proceed(n);
    };
  }

  void read_request() {
    browser_.async_read_some(asio::buffer(upward_) + received_, then([this](std::size_t count) {
                               received_ += count;
                               if (std::string_view(upward_.data(), received_).find("\r\n\r\n") !=
                                   std::string_view::npos) {
                                 return handle_request();
                               }
                               if (received_ < upward_.size()) return read_request();
                               send({.status = 431, .body = "the request is too long"});
                             }));
  }

  void handle_request() {
    deadline_.cancel();
    http::request_parser<http::empty_body> parser;
    parser.header_limit(limits::max_view_request_bytes);
    error_code error;
    parser.put(asio::const_buffer(upward_.data(), received_), error);
    if (error || !parser.is_header_done()) return send({.status = 400, .body = "not HTTP"});
    const HttpRequest& request = parser.get();
    if (!is_from_own_page(request, site_)) {
      return send({.status = 403, .body = "only the viewer's own page is served"});
    }
    if (request.method() != http::verb::get) return send({.status = 405, .body = "only GET"});
    if (request.target() == "/live" && !site_.relay.empty()) return relay(request);
    send(site_.options.answer({request.target().data(), request.target().size()}));
  }

  void send(const HttpAnswer& answer) {
    const auto reason = http::obsolete_reason(http::int_to_status(answer.status));
    output_ = "HTTP/1.1 " + std::to_string(answer.status) + " " +
              std::string(reason.data(), reason.size()) +
              "\r\nContent-Type: " + answer.content_type +
              "\r\nContent-Length: " + std::to_string(answer.body.size()) +
              "\r\nContent-Security-Policy: default-src 'self'; frame-ancestors 'none'; "
              "base-uri 'none'; form-action 'none'; img-src data:; connect-src 'self' " +
              site_.options.other_origin +
              "\r\nCross-Origin-Resource-Policy: same-origin\r\nX-Content-Type-Options: nosniff"
              "\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n" +
              answer.body;
    write(browser_, asio::buffer(output_), [this](std::size_t) { close(); });
  }

  void relay(const HttpRequest& request) {
    output_ = "GET / HTTP/1.1\r\nHost: " + format_address(*site_.options.relay) + "\r\n";
    for (const char* name :
         {"Upgrade", "Connection", "Sec-WebSocket-Key", "Sec-WebSocket-Version"}) {
      output_.append(name).append(": ").append(header_of(request, name)).append("\r\n");
    }
    output_ += "\r\n";
    asio::async_connect(server_, site_.relay,
                        [this, self = shared_from_this()](error_code error, const tcp::endpoint&) {
                          if (error) return send({.status = 502, .body = error.message()});
                          std::ignore = server_.set_option(tcp::no_delay(true), error);
                          write(server_, asio::buffer(output_), [this](std::size_t) {
                            pump(browser_, server_, upward_);
                            pump(server_, browser_, downward_);
                          });
                        });
  }

  void pump(tcp::socket& from, tcp::socket& to, Chunk& chunk) {
    from.async_read_some(asio::buffer(chunk), then([this, &from, &to, &chunk](std::size_t count) {
                           write(
                               to, asio::buffer(chunk, count),
                               [this, &from, &to, &chunk](std::size_t) { pump(from, to, chunk); });
                         }));
  }

  void write(tcp::socket& to, asio::const_buffer bytes, std::function<void(std::size_t)> next) {
    asio::async_write(to, bytes, then(std::move(next)));
  }

  void close() {
    error_code ignored;
    std::ignore = browser_.close(ignored);
    std::ignore = server_.close(ignored);
  }

  tcp::socket browser_;
  tcp::socket server_;
  asio::steady_timer deadline_;
  Site& site_;
  Chunk upward_{};
  Chunk downward_{};
  std::size_t received_ = 0;
  std::string output_;
};

void accept_browsers(tcp::acceptor& acceptor, Site& site) {
  acceptor.async_accept([&acceptor, &site](error_code error, tcp::socket socket) {
    if (!error && site.connections < limits::max_view_connections) {
      std::ignore = socket.set_option(tcp::no_delay(true), error);
      std::make_shared<Exchange>(std::move(socket), site)->start();
    }
    accept_browsers(acceptor, site);
  });
}

/// Also connects once, so that a server that is not there is reported in the terminal.
std::vector<tcp::endpoint> find_server(asio::io_context& context, const Address& address) {
  try {
    const auto found = tcp::resolver(context).resolve(address.host, std::to_string(address.port));
    std::vector<tcp::endpoint> endpoints(found.begin(), found.end());
    tcp::socket probe(context);
    asio::connect(probe, endpoints);
    return endpoints;
  } catch (const boost::system::system_error& error) {
    throw Error(ErrorCode::Io, format_address(address),
                "cannot connect: " + error.code().message());
  }
}

tcp::acceptor listen_on_loopback(asio::io_context& context, std::uint16_t port) {
  try {
    return {context, tcp::endpoint(asio::ip::address_v4::loopback(), port)};
  } catch (const boost::system::system_error& error) {
    throw Error(ErrorCode::Io, "port " + std::to_string(port),
                "cannot listen: " + error.code().message());
  }
}

}  // namespace

void serve_http(const HttpOptions& options) {
  // Outlives the context, whose handlers hold the exchanges.
  Site site{options};
  asio::io_context context(1);
  if (options.relay) site.relay = find_server(context, *options.relay);
  tcp::acceptor acceptor = listen_on_loopback(context, options.port);
  site.port = std::to_string(acceptor.local_endpoint().port());
  asio::signal_set signals(context, SIGINT, SIGTERM);
  signals.async_wait([&context](error_code, int) { context.stop(); });
  accept_browsers(acceptor, site);
  options.on_listening(acceptor.local_endpoint().port());
  context.run();
}

}  // namespace reprise::view
