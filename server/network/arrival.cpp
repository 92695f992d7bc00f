#include "network/arrival.hpp"

#include <algorithm>
#include <utility>

#include "network/connection.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

// From RFC 8446, sections 5.1 and 6.
constexpr std::uint8_t tls_handshake_record = 22;
constexpr std::array<char, 7> tls_handshake_failure = {21, 3, 3, 0, 2, 2, 40};

bool starts_like_http(std::string_view input) { return input[0] >= 'A' && input[0] <= 'Z'; }

/// Spares junk and bare line feeds the wait for an empty line that will not come.
bool may_be_http_head(std::string_view text, std::size_t known_good) {
  for (std::size_t i = known_good; i < text.size(); ++i) {
    const char c = text[i];
    const bool is_blank = c == '\t' || c == '\r' || (c == '\n' && i > 0 && text[i - 1] == '\r');
    if (static_cast<unsigned char>(c) < ' ' && !is_blank) return false;
  }
  return true;
}

}  // namespace

Arrival::Arrival(Network& network, Socket socket, Caller caller, Transport transport)
    : network_(network),
      caller_(std::move(caller)),
      transport_(transport),
      lacks_tls_(network.tls && transport == Transport::Tcp),
      timer_(network.loop),
      socket_(std::move(socket)) {}

template <class Step>
Stream::Done Arrival::in_this_stage(Step step) {
  return
      [self = shared_from_this(), stage = stage_, step](Stream::Status status, std::size_t size) {
        if (self->stage_ == stage) step(status, size);
      };
}

void Arrival::start() {
  set_deadline(caller_.handshake_deadline);
  // Only peeking leaves the byte for OpenSSL, should it be TLS.
  socket_.async_receive(boost::asio::buffer(chunk_, 1), Socket::message_peek,
                        in_this_stage([this](Stream::Status status, std::size_t) {
                          status ? close() : on_first_byte();
                        }));
}

void Arrival::set_deadline(std::chrono::steady_clock::time_point time) {
  timer_.expires_at(time);
  timer_.async_wait([self = shared_from_this(), time](Stream::Status status) {
    if (!status && self->timer_.expiry() == time) self->on_deadline();
  });
}

void Arrival::on_deadline() {
  const std::string reason = "the handshake was not complete after " +
                             std::to_string(network_.allowed().handshake_time.count()) + " ms";
  switch (stage_) {
    case Stage::Silent:
      // The connection finds its time up, and says so in a frame.
      socket_.cancel();
      stream_ = make_socket_stream(std::move(socket_));
      return hand_over();
    case Stage::Negotiating:
      return refuse(reason);
    case Stage::Reading:
      return input_.empty() ? refuse(reason) : respond({"408 Request Timeout", reason});
    case Stage::Responding:
    case Stage::Gone:
      return close();
  }
}

void Arrival::on_first_byte() {
  if (chunk_[0] == tls_handshake_record && network_.tls) {
    stage_ = Stage::Negotiating;
    lacks_tls_ = false;
    stream_ = network_.tls->accept(std::move(socket_),
                                   in_this_stage([this](Stream::Status status, std::size_t) {
                                     status ? refuse("TLS: " + status.message()) : read_more();
                                   }));
    return;
  }
  stream_ = make_socket_stream(std::move(socket_));
  if (chunk_[0] != tls_handshake_record) return read_more();
  network_.note_refusal(caller_, "the client asked for TLS, and the server has no --tls-cert");
  output_.assign(tls_handshake_failure.begin(), tls_handshake_failure.end());
  send_and_close(true);
}

void Arrival::read_more() {
  stage_ = Stage::Reading;
  stream_->read_some(chunk_, in_this_stage([this](Stream::Status status, std::size_t size) {
                       if (status) return close();
                       input_.append(chunk_.data(), chunk_.data() + size);
                       input_.empty() ? read_more() : on_read(size);
                     }));
}

void Arrival::on_read(std::size_t size) {
  if (!starts_like_http(input_)) return hand_over();

  // What came before was searched then, so a head that trickles in costs no more.
  constexpr std::string_view empty_line = "\r\n\r\n";
  const std::size_t known = input_.size() - size;
  const std::size_t end = input_.find(empty_line, known - std::min(known, empty_line.size()));
  const std::size_t head_size = end == std::string::npos ? input_.size() : end + empty_line.size();
  if (head_size > limits::max_http_head_bytes) {
    return respond({"431 Request Header Fields Too Large",
                    "the headers are over the limit of " +
                        std::to_string(limits::max_http_head_bytes) + " bytes"});
  }
  const std::string_view head = std::string_view(input_).substr(0, head_size);
  if (end == std::string::npos && may_be_http_head(head, known)) return read_more();
  serve_http(head);
}

void Arrival::serve_http(std::string_view head) {
  const std::optional<HttpRequest> request = parse_http_request(head);
  if (!request) return respond({"400 Bad Request", "this is neither HTTP/1 nor Reprise's magic"});
  if (const std::optional<HttpResponse> response = answer_http(*request, network_, lacks_tls_)) {
    return respond(*response, request->method != "HEAD");
  }
  if (input_.size() > head.size()) {
    return respond({"400 Bad Request", "a WebSocket's messages must wait for the server's answer"});
  }
  stage_ = Stage::Negotiating;
  transport_ = Transport::WebSocket;
  stream_ = accept_websocket(network_.loop, std::move(stream_), head,
                             in_this_stage([this](Stream::Status status, std::size_t) {
                               if (status) return refuse("WebSocket: " + status.message());
                               input_.assign(connection_magic.begin(), connection_magic.end());
                               hand_over();
                             }));
}

void Arrival::respond(const HttpResponse& response, bool with_body) {
  if (response.is_refusal()) network_.note_refusal(caller_, response.body);
  output_ = response.text(with_body);
  // After a timeout a read is still under way, and the client has had its time.
  send_and_close(std::chrono::steady_clock::now() < caller_.handshake_deadline);
}

void Arrival::send_and_close(bool waits_for_hang_up) {
  stage_ = Stage::Responding;
  set_deadline(std::chrono::steady_clock::now() + network_.allowed().closing_time);
  stream_->write(
      bytes_of(output_),
      in_this_stage([this, waits_for_hang_up](Stream::Status status, std::size_t) {
        if (status || !waits_for_hang_up) return close();
        stream_->finish(in_this_stage([this](Stream::Status, std::size_t) { await_hang_up(); }));
      }));
}

void Arrival::await_hang_up() {
  // Closing with input unread resets the connection, which can cost the client the response.
  stream_->read_some(chunk_, in_this_stage([this](Stream::Status status, std::size_t) {
                       status ? close() : await_hang_up();
                     }));
}

void Arrival::hand_over() {
  const auto connection =
      std::make_shared<Connection>(network_, std::move(stream_), caller_, transport_);
  stage_ = Stage::Gone;
  timer_.cancel();
  network_.strangers[caller_.number] = connection;
  if (lacks_tls_) {
    connection->end(Error(ErrorCode::Denied, "", "this port needs TLS: use tls://HOST:PORT"));
  }
  connection->start(bytes_of(input_));
}

void Arrival::refuse(std::string_view reason) {
  network_.note_refusal(caller_, reason);
  close();
}

void Arrival::close() {
  if (std::exchange(stage_, Stage::Gone) == Stage::Gone) return;
  timer_.cancel();
  socket_ = Socket(socket_.get_executor());
  if (stream_) stream_->close();
  network_.strangers.erase(caller_.number);
}

}  // namespace reprise
