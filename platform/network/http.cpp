#include "platform/network/http.hpp"

#include <algorithm>
#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/string.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <limits>
#include <utility>
#include <vector>

#include "platform/network/event_loop.hpp"

namespace reprise {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;

using Head = http::request<http::empty_body>;
using Clock = std::chrono::steady_clock;

constexpr std::size_t size_prefix_bytes = 4;
/// Bounds the copy that joins a message's header to its content.
constexpr std::size_t max_joined_bytes = 65536;

/// Splits a target such as `http://host/path` into a Host header, which replaces any that was sent,
/// and a path (RFC 9112, section 3.2.2). Returns false if it names no host, or names a user.
bool convert_to_origin_form(Head& head) {
  const std::string target(head.target());
  const std::size_t mark = target.find("://");
  if (mark == std::string::npos) return true;
  const std::string scheme = target.substr(0, mark);
  if (!boost::beast::iequals(scheme, "http") && !boost::beast::iequals(scheme, "https"))
    return true;

  const std::string rest = target.substr(mark + 3);
  const std::string authority = rest.substr(0, rest.find_first_of("/?#"));
  if (authority.empty() || authority[0] == ':' || authority.find('@') != std::string::npos) {
    return false;
  }
  const std::string path = rest.substr(authority.size());
  head.set(http::field::host, authority);
  head.target(path.starts_with('/') ? path : "/" + path);
  return true;
}

std::optional<std::string> header_of(const Head& head, const char* name) {
  std::optional<std::string> joined;
  for (auto [field, end] = head.equal_range(name); field != end; ++field) {
    joined = (joined ? *joined + "," : "") + std::string(field->value());
  }
  return joined;
}

struct ParsedHead {
  Head head;
  std::optional<std::uint64_t> body_bytes;
};

std::optional<ParsedHead> parse_head(std::string_view text) {
  http::request_parser<http::empty_body> parser;
  parser.header_limit(static_cast<std::uint32_t>(text.size()));
  parser.body_limit(std::numeric_limits<std::uint64_t>::max());
  Stream::Status status;
  parser.put(asio::const_buffer(text.data(), text.size()), status);
  if (status || !parser.is_header_done()) return std::nullopt;
  std::optional<std::uint64_t> body_bytes;
  if (!parser.chunked()) body_bytes = parser.content_length().value_or(0);
  Head head = parser.release();
  // With another coding, a proxy could see the end of the body in another place.
  const auto coding = header_of(head, "Transfer-Encoding");
  if (coding && !boost::beast::iequals(*coding, "chunked")) return std::nullopt;
  if (!convert_to_origin_form(head)) return std::nullopt;
  return ParsedHead{std::move(head), body_bytes};
}

/// Returns the size of the frame that starts with these bytes, its prefix included.
std::uint64_t announced_frame_size(std::span<const std::uint8_t> start) {
  std::uint64_t size = size_prefix_bytes;
  for (std::size_t i = 0; i < size_prefix_bytes; ++i) size += std::uint64_t{start[i]} << (8 * i);
  return size;
}

/// Gives a Stream the interface that Beast expects of its next layer.
struct BeastAdapter {
  using executor_type = asio::io_context::executor_type;
  executor_type get_executor() const { return executor; }

  /// Beast's handlers cannot be copied, as a std::function must be.
  template <class Handler>
  static auto shared(Handler handler) {
    return std::make_shared<Handler>(std::move(handler));
  }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    const asio::mutable_buffer first = boost::beast::buffers_front(buffers);
    stream->read_some({static_cast<std::uint8_t*>(first.data()), first.size()},
                      [next = shared(std::move(handler))](Stream::Status status, std::size_t size) {
                        (*next)(status, size);
                      });
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    joined.resize(std::min(asio::buffer_size(buffers), max_joined_bytes));
    asio::buffer_copy(asio::buffer(joined), buffers);
    stream->write(joined, [next = shared(std::move(handler))](
                              Stream::Status status, std::size_t size) { (*next)(status, size); });
  }

  // Beast finds these two by their names.

  template <class Handler>
  friend void async_teardown(boost::beast::role_type, BeastAdapter& adapter, Handler&& handler) {
    adapter.stream->finish([next = shared(std::forward<Handler>(handler))](
                               Stream::Status status, std::size_t) { (*next)(status); });
  }
  friend void beast_close_socket(BeastAdapter& adapter) { adapter.stream->close(); }

  executor_type executor;
  std::unique_ptr<Stream> stream;
  std::vector<std::uint8_t> joined;
};

using WebSocket = websocket::stream<BeastAdapter, false>;

/// Pings a peer to which nothing has been sent for a while, so that a proxy keeps the connection.
/// It expects no answer, whereas Beast's own pings drop a peer that is too busy to read.
class IdlePinger : public std::enable_shared_from_this<IdlePinger> {
 public:
  IdlePinger(EventLoop& loop, std::shared_ptr<WebSocket> socket, Clock::duration idle_time)
      : socket_(std::move(socket)), timer_(loop), idle_time_(idle_time) {}

  void start() {
    note_output();
    wait();
  }
  void note_output() { next_ping_ = Clock::now() + idle_time_; }
  void stop() {
    is_stopped_ = true;
    timer_.cancel();
  }

 private:
  void wait() {
    if (!is_stopped_) timer_.set(next_ping_, [self = shared_from_this()] { self->ping_if_idle(); });
  }

  void ping_if_idle() {
    if (Clock::now() < next_ping_) return wait();
    // The next wait starts only when this ping has been written, so at most one is ever queued.
    socket_->async_ping({}, [self = shared_from_this()](Stream::Status status) {
      if (!status) self->start();
    });
  }

  /// This is shared because a ping that is under way can outlive the WebSocketStream.
  std::shared_ptr<WebSocket> socket_;
  Timer timer_;
  Clock::duration idle_time_;
  Clock::time_point next_ping_;
  bool is_stopped_ = false;
};

class WebSocketStream final : public Stream {
 public:
  WebSocketStream(EventLoop& loop, std::unique_ptr<Stream> stream, const Head& head,
                  Clock::duration idle_time, Done done)
      : socket_(std::make_shared<WebSocket>(
            BeastAdapter{loop.context().get_executor(), std::move(stream), {}})),
        pinger_(std::make_shared<IdlePinger>(loop, socket_, idle_time)) {
    socket_->binary(true);
    socket_->auto_fragment(false);
    // Messages are read in pieces, and the session limits the size of a frame.
    socket_->read_message_max(0);
    socket_->set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(http::field::server, "reprise"); }));
    socket_->async_accept(head, [this, accepted = std::move(done)](Status status) {
      if (!status) pinger_->start();
      accepted(status, 0);
    });
  }
  ~WebSocketStream() override { close(); }

  void read_some(std::span<std::uint8_t> bytes, Done done) override {
    socket_->async_read_some(
        asio::mutable_buffer(bytes.data(), bytes.size()),
        [this, bytes, read = std::move(done)](Status status, std::size_t size) {
          if (status || continues_frame(bytes.first(size))) {
            return read(status, size);
          }
          read(websocket::error::bad_data_frame, 0);
        });
  }

  void write(std::span<const std::uint8_t> bytes, Done done) override {
    if (bytes.empty()) {
      return asio::post(socket_->get_executor(), [written = std::move(done)] { written({}, 0); });
    }
    if (unwritten_frame_bytes_ == 0) unwritten_frame_bytes_ = announced_frame_size(bytes);
    const std::size_t size = std::min<std::uint64_t>(unwritten_frame_bytes_, bytes.size());
    unwritten_frame_bytes_ -= size;
    pinger_->note_output();
    socket_->async_write_some(unwritten_frame_bytes_ == 0, asio::const_buffer(bytes.data(), size),
                              [this, rest = bytes.subspan(size), written = std::move(done)](
                                  Status status, std::size_t) mutable {
                                if (status || rest.empty()) return written(status, 0);
                                write(rest, std::move(written));
                              });
  }

  void finish(Done done) override {
    pinger_->stop();
    socket_->async_close(close_reason_,
                         [finished = std::move(done)](Status status) { finished(status, 0); });
  }

  void close() override {
    pinger_->stop();
    socket_->next_layer().stream->close();
  }

 private:
  /// Returns whether the message so far can be exactly one frame. If not, `close_reason_` says so.
  bool continues_frame(std::span<const std::uint8_t> piece) {
    for (std::size_t i = 0; i < piece.size() && message_bytes_ + i < prefix_.size(); ++i) {
      prefix_[message_bytes_ + i] = piece[i];
    }
    message_bytes_ += piece.size();
    // An announced size is never under that of the prefix, however little of the prefix has come.
    const std::uint64_t expected = announced_frame_size(prefix_);
    const bool is_done = socket_->is_message_done();
    if (!socket_->got_binary() ||
        (is_done ? message_bytes_ != expected : message_bytes_ > expected)) {
      close_reason_ = {websocket::close_code::unknown_data,
                       "a message must be binary, and hold one frame with its size prefix"};
      return false;
    }
    if (is_done) message_bytes_ = 0;
    return true;
  }

  std::shared_ptr<WebSocket> socket_;
  std::shared_ptr<IdlePinger> pinger_;
  websocket::close_reason close_reason_{websocket::close_code::normal};
  /// The first bytes of the message that is being read, and its size so far.
  std::array<std::uint8_t, size_prefix_bytes> prefix_{};
  std::uint64_t message_bytes_ = 0;
  /// The bytes that later writes must bring to end the message that is being written.
  std::uint64_t unwritten_frame_bytes_ = 0;
};

}  // namespace

struct HttpMessageReader::Parsers {
  template <class Parser>
  void start(std::optional<Parser>& parser) {
    parser.emplace();
    parser->header_limit(static_cast<std::uint32_t>(max_head_bytes));
    parser->body_limit(max_body_bytes);
  }

  template <class Parser>
  State take(Parser& parser, std::string& input, std::string& body) {
    Stream::Status status;
    std::size_t used = 0;
    while (!status && !parser.is_done() && used < input.size()) {
      used += parser.put(asio::const_buffer(input.data() + used, input.size() - used), status);
    }
    input.erase(0, used);
    body += parser.get().body();
    parser.get().body().clear();
    if (status == http::error::body_limit) return State::TooLarge;
    if (status && status != http::error::need_more) return State::Malformed;
    if (parser.is_done()) return State::Complete;
    // Beast does not limit the line that starts a chunk, nor the trailer.
    return input.size() > max_head_bytes ? State::Malformed : State::Incomplete;
  }

  std::size_t max_head_bytes = 0;
  std::size_t max_body_bytes = 0;
  std::optional<http::request_parser<http::string_body>> request;
  std::optional<http::response_parser<http::string_body>> response;
};

HttpMessageReader::HttpMessageReader(Kind kind, std::size_t max_head_bytes,
                                     std::size_t max_body_bytes)
    : parsers_(std::make_unique<Parsers>()) {
  parsers_->max_head_bytes = max_head_bytes;
  parsers_->max_body_bytes = max_body_bytes;
  kind == Kind::Request ? parsers_->start(parsers_->request) : parsers_->start(parsers_->response);
}

HttpMessageReader::~HttpMessageReader() = default;

HttpMessageReader::State HttpMessageReader::take(std::string& input, std::string& body) {
  if (parsers_->request) return parsers_->take(*parsers_->request, input, body);
  while (true) {
    const State state = parsers_->take(*parsers_->response, input, body);
    if (state != State::Complete || status() >= 200) return state;
    parsers_->start(parsers_->response);
  }
}

bool HttpMessageReader::is_complete_at_end() const {
  const auto& response = parsers_->response;
  return response && response->is_header_done() && response->need_eof() && !response->chunked() &&
         !response->content_length();
}

unsigned HttpMessageReader::status() const { return parsers_->response->get().result_int(); }

std::optional<HttpRequest> parse_http_request(std::string_view head) {
  std::optional<ParsedHead> parsed = parse_head(head);
  if (!parsed) return std::nullopt;
  const auto kept = std::make_shared<const Head>(std::move(parsed->head));
  const Head& fields = *kept;
  return HttpRequest{
      .method = std::string(fields.method_string()),
      .target = std::string(fields.target()),
      .header = [kept](const char* name) { return header_of(*kept, name); },
      .asks_for_websocket = websocket::is_upgrade(fields),
      .keeps_alive = fields.keep_alive(),
      .expects_continue = fields.version() >= 11 &&
                          boost::beast::iequals(fields[http::field::expect], "100-continue"),
      .body_bytes = parsed->body_bytes};
}

std::string format_http_response(const HttpResponse& response, bool keeps_alive) {
  std::string text =
      "HTTP/1.1 " + std::to_string(response.status) + " " +
      std::string(http::obsolete_reason(http::int_to_status(response.status))) +
      "\r\nContent-Type: " + response.content_type +
      "\r\nContent-Length: " + std::to_string(response.body.size() + response.later_bytes) +
      "\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nConnection: " +
      (keeps_alive ? "keep-alive" : "close") + "\r\n" + response.headers + "\r\n";
  if (!response.omits_body) text += response.body;
  return text;
}

std::unique_ptr<Stream> accept_websocket(EventLoop& loop, std::unique_ptr<Stream> stream,
                                         std::string_view head, std::chrono::milliseconds idle_time,
                                         Stream::Done done) {
  return std::make_unique<WebSocketStream>(loop, std::move(stream), parse_head(head).value().head,
                                           idle_time, std::move(done));
}

}  // namespace reprise
