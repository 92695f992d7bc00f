#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "platform/network/event_loop.hpp"
#include "platform/network/http.hpp"

namespace reprise {

/// One request from the end of its head until its response has been sent and the connection is
/// needed again. It is used on the event loop. A client that hangs up closes the connection, and
/// from then on no call has an effect and no handler is called.
class HttpExchange : public std::enable_shared_from_this<HttpExchange> {
 public:
  using Handler = EventLoop::Handler;
  using OnBodyPart = std::function<void(std::string_view part, bool is_last)>;
  /// It is told of a body that is malformed (400), late (408) or too large (413).
  using OnBadBody = std::function<void(unsigned status, const std::string& reason)>;

  struct Times {
    /// The time for a request's whole body, and for each megabyte of a response.
    std::chrono::milliseconds transfer{};
    /// The time for which a connection is kept between two requests.
    std::chrono::milliseconds idle{};
    /// The time in which a peer must hang up after its last response.
    std::chrono::milliseconds closing{};
  };

  /// The connection that lends its stream. Its functions must keep it alive.
  struct Lender {
    Stream& stream;
    Handler close;
    /// Takes the stream back, with the first bytes of the next request.
    std::function<void(std::string input)> resume;
  };

  /// `input` is all that has been read, which starts with the `head_bytes` of the request's head.
  HttpExchange(EventLoop& loop, Lender lender, const Times& times, HttpRequest request,
               std::string input, std::size_t head_bytes);

  /// Reads the body, of which nothing is read before this call. The handlers may be called inside
  /// it, and are not called after `respond`.
  void read_body(std::size_t max_bytes, OnBodyPart on_part, OnBadBody on_bad_body);
  /// Sends the response, and then calls `on_sent`. If the body has not been read to its end, the
  /// connection closes afterwards.
  void respond(HttpResponse response, Handler on_sent);
  /// Sends some of a response's `later_bytes`, and then calls `on_sent`.
  void send_more(std::string bytes, Handler on_sent);
  /// Closes the connection at once, which shows the client that a response was cut short.
  void close();

  // These calls are for the lender.

  /// Closes the connection as soon as no response is due.
  void shut_down();
  /// Ends the exchange, since the stream is closed.
  void end();

 private:
  enum class Stage : std::uint8_t { Started, ReadingBody, Serving, Idle, Closing, Ended };

  struct Output {
    std::string bytes;
    Handler on_sent;
  };

  void read();
  void use_input();
  void take_body();
  void refuse_body(unsigned status, const std::string& reason);
  void refuse_large_body();
  void send(Output output);
  void write_from(std::size_t offset);
  Handler then_finish(Handler on_sent);
  void finish();
  void close_after(Timer& timer, std::chrono::milliseconds time);

  Lender lender_;
  Times times_;
  HttpRequest request_;
  Stage stage_ = Stage::Started;
  Timer read_timer_;
  Timer write_timer_;

  std::array<std::uint8_t, 16384> chunk_{};
  std::string input_;
  std::size_t head_bytes_;
  bool is_reading_ = false;

  std::optional<HttpMessageReader> reader_;
  std::size_t max_body_bytes_ = 0;
  OnBodyPart on_part_;
  OnBadBody on_bad_body_;
  bool has_whole_body_ = false;

  /// The first of these is being written.
  std::deque<Output> output_;
  std::uint64_t later_bytes_ = 0;
};

}  // namespace reprise
