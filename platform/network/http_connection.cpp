#include "platform/network/http_connection.hpp"

#include <algorithm>
#include <boost/asio/connect.hpp>
#include <utility>

#include "platform/network/sockets.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

// These are from RFC 8446, sections 5.1 and 6.
constexpr std::uint8_t tls_handshake_record = 22;
constexpr std::array<char, 7> tls_handshake_failure = {21, 3, 3, 0, 2, 2, 40};

constexpr std::size_t relay_buffer_bytes = 16384;

bool starts_like_http(std::string_view input) { return input[0] >= 'A' && input[0] <= 'Z'; }

/// Returns false for junk and bare line feeds, after which the empty line will never come.
bool may_be_http_head(std::string_view text, std::size_t known_good) {
  for (std::size_t i = known_good; i < text.size(); ++i) {
    const char c = text[i];
    const bool is_blank = c == '\t' || c == '\r' || (c == '\n' && i > 0 && text[i - 1] == '\r');
    if (static_cast<unsigned char>(c) < ' ' && !is_blank) return false;
  }
  return true;
}

}  // namespace

HttpConnection::HttpConnection(const HttpServerContext& server, Socket socket, PeerInfo peer)
    : server_(server), peer_(std::move(peer)), timer_(server.loop), socket_(std::move(socket)) {}

Stream::Done HttpConnection::in_this_stage(Stream::Done step) {
  return [self = shared_from_this(), stage = stage_, next = std::move(step)](Stream::Status status,
                                                                             std::size_t size) {
    if (self->stage_ == stage) next(status, size);
  };
}

Stream::Done HttpConnection::on_success(std::function<void(std::size_t)> step) {
  return in_this_stage([this, next = std::move(step)](Stream::Status status, std::size_t size) {
    status ? close() : next(size);
  });
}

void HttpConnection::start() {
  set_deadline(peer_.handshake_deadline);
  if (!server_.options.detects_protocol) {
    stream_ = make_socket_stream(std::move(socket_));
    return read_more();
  }
  // Peeking leaves the byte for OpenSSL, in case it starts TLS.
  socket_.async_receive(boost::asio::buffer(chunk_, 1), Socket::message_peek,
                        on_success([this](std::size_t) { on_first_byte(); }));
}

void HttpConnection::set_deadline(std::chrono::steady_clock::time_point time) {
  timer_.set(time, [self = shared_from_this()] { self->on_deadline(); });
}

void HttpConnection::on_deadline() {
  const std::string reason = "the handshake was not complete after " +
                             std::to_string(server_.options.handshake_time.count()) + " ms";
  switch (stage_) {
    case Stage::Silent:
      // The stream's new owner finds that the time is up, and says so in a frame.
      socket_.cancel();
      stream_ = make_socket_stream(std::move(socket_));
      return release_stream();
    case Stage::Negotiating:
      return fail_handshake(reason);
    case Stage::Reading:
      return input_.empty() ? fail_handshake(reason) : reject_request(408, reason);
    default:
      return close();
  }
}

void HttpConnection::on_first_byte() {
  if (chunk_[0] == tls_handshake_record && server_.tls) {
    stage_ = Stage::Negotiating;
    peer_.lacks_tls = false;
    stream_ = server_.tls->accept(
        std::move(socket_), in_this_stage([this](Stream::Status status, std::size_t) {
          status ? fail_handshake("TLS: " + status.message()) : read_more();
        }));
    return;
  }
  stream_ = make_socket_stream(std::move(socket_));
  if (chunk_[0] != tls_handshake_record) return read_more();
  server_.handler.on_handshake_failed(peer_,
                                      "the client asked for TLS, and the server has no --tls-cert");
  output_.assign(tls_handshake_failure.begin(), tls_handshake_failure.end());
  send_and_close(true);
}

void HttpConnection::read_more() {
  stage_ = Stage::Reading;
  stream_->read_some(chunk_, on_success([this](std::size_t size) {
                       input_.append(chunk_.data(), chunk_.data() + size);
                       input_.empty() ? read_more() : on_read(size);
                     }));
}

void HttpConnection::on_read(std::size_t size) {
  const HttpServerOptions& options = server_.options;
  if (options.detects_protocol && !is_kept_alive_ && !starts_like_http(input_)) {
    return release_stream();
  }

  // Only the new bytes are searched, so a head that arrives in small pieces costs no more.
  constexpr std::string_view empty_line = "\r\n\r\n";
  const std::size_t known = input_.size() - size;
  const std::size_t end = input_.find(empty_line, known - std::min(known, empty_line.size()));
  const std::size_t head_size = end == std::string::npos ? input_.size() : end + empty_line.size();
  if (head_size > options.max_head_bytes) {
    return reject_request(431, "the headers are over the limit of " +
                                   std::to_string(options.max_head_bytes) + " bytes");
  }
  const std::string_view head = std::string_view(input_).substr(0, head_size);
  const bool is_junk = options.detects_protocol && !may_be_http_head(head, known);
  end == std::string::npos && !is_junk ? read_more() : serve_request(head);
}

void HttpConnection::serve_request(std::string_view head) {
  const std::optional<HttpRequest> request = parse_http_request(head);
  if (!request) return reject_request(400, "this is neither HTTP/1 nor Reprise's magic");
  HttpAction action = server_.handler.on_request(peer_, *request);
  if (auto* response = std::get_if<HttpResponse>(&action)) return respond(std::move(*response));
  if (auto* relayed = std::get_if<RelayUpstream>(&action)) return relay(std::move(relayed->head));
  if (auto* exchange = std::get_if<StartExchange>(&action)) {
    return start_exchange(*request, head.size(), *exchange);
  }
  if (input_.size() > head.size()) {
    return reject_request(400, "a WebSocket's messages must wait for the server's answer");
  }
  stage_ = Stage::Negotiating;
  peer_.transport = Transport::WebSocket;
  stream_ =
      accept_websocket(server_.loop, std::move(stream_), head, server_.options.websocket_idle_time,
                       in_this_stage([this](Stream::Status status, std::size_t) {
                         if (status) return fail_handshake("WebSocket: " + status.message());
                         input_.assign(connection_magic.begin(), connection_magic.end());
                         release_stream();
                       }));
}

void HttpConnection::start_exchange(HttpRequest request, std::size_t head_bytes,
                                    const StartExchange& action) {
  stage_ = Stage::Exchanging;
  const auto self = shared_from_this();
  exchange_ = std::make_shared<HttpExchange>(
      server_.loop,
      HttpExchange::Lender{*stream_, [self] { self->close(); },
                           [self](std::string input) { self->resume(std::move(input)); }},
      server_.options.exchange_times, std::move(request), std::move(input_), head_bytes);
  action.start(exchange_);
  timer_.cancel();
}

void HttpConnection::resume(std::string input) {
  exchange_.reset();
  is_kept_alive_ = true;
  stage_ = Stage::Reading;
  input_ = std::move(input);
  peer_.handshake_deadline = std::chrono::steady_clock::now() + server_.options.handshake_time;
  set_deadline(peer_.handshake_deadline);
  on_read(input_.size());
}

void HttpConnection::reject_request(unsigned status, std::string reason) {
  auto response =
      server_.handler.on_bad_request(peer_, {.status = status, .body = std::move(reason)});
  response ? respond(std::move(*response)) : close();
}

void HttpConnection::respond(HttpResponse response) {
  response.headers += server_.options.common_headers;
  output_ = format_http_response(response);
  // After a timeout a read is still in progress, and the peer has had its time.
  send_and_close(server_.options.closing_time &&
                 std::chrono::steady_clock::now() < peer_.handshake_deadline);
}

void HttpConnection::send_and_close(bool waits_for_hang_up) {
  stage_ = Stage::Responding;
  const auto& time = server_.options.closing_time;
  time ? set_deadline(std::chrono::steady_clock::now() + *time) : timer_.cancel();
  stream_->write(
      bytes_of(output_), on_success([this, waits_for_hang_up](std::size_t) {
        if (!waits_for_hang_up) return close();
        stream_->finish(in_this_stage([this](Stream::Status, std::size_t) { await_hang_up(); }));
      }));
}

void HttpConnection::await_hang_up() {
  // Closing with input unread resets the connection, which can cost the peer its response.
  stream_->read_some(chunk_, on_success([this](std::size_t) { await_hang_up(); }));
}

void HttpConnection::relay(std::string head) {
  stage_ = Stage::Relaying;
  timer_.cancel();
  output_ = std::move(head);
  const Stream::Done connected = in_this_stage([this](Stream::Status status, std::size_t) {
    if (status) return respond({.status = 502, .body = status.message()});
    tune_tcp_socket(socket_);
    upstream_ = make_socket_stream(std::move(socket_));
    upstream_->write(bytes_of(output_), on_success([this](std::size_t) {
                       pump(*stream_, *upstream_, to_upstream_);
                       pump(*upstream_, *stream_, from_upstream_);
                     }));
  });
  boost::asio::async_connect(
      socket_, server_.upstream,
      [connected](Stream::Status status, const auto&) { connected(status, 0); });
}

void HttpConnection::pump(Stream& from, Stream& to, std::vector<std::uint8_t>& buffer) {
  buffer.resize(relay_buffer_bytes);
  from.read_some(
      buffer, on_success([this, &from, &to, &buffer](std::size_t size) {
        to.write({buffer.data(), size},
                 on_success([this, &from, &to, &buffer](std::size_t) { pump(from, to, buffer); }));
      }));
}

void HttpConnection::release_stream() {
  try {
    server_.handler.on_stream(peer_, std::move(stream_), input_);
  } catch (...) {
    close();
    throw;
  }
  stage_ = Stage::Gone;
  timer_.cancel();
}

void HttpConnection::fail_handshake(std::string_view reason) {
  server_.handler.on_handshake_failed(peer_, reason);
  close();
}

void HttpConnection::shut_down() { exchange_ ? exchange_->shut_down() : close(); }

void HttpConnection::close() {
  if (std::exchange(stage_, Stage::Gone) == Stage::Gone) return;
  timer_.cancel();
  socket_ = Socket(socket_.get_executor());
  if (stream_) stream_->close();
  if (upstream_) upstream_->close();
  if (exchange_) std::exchange(exchange_, nullptr)->end();
  server_.handler.on_close(peer_);
}

}  // namespace reprise
