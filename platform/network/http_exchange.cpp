#include "platform/network/http_exchange.hpp"

#include <algorithm>
#include <utility>

#include "reprise/limits.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

constexpr std::size_t timed_write_bytes = std::size_t{1} << 20;

}  // namespace

HttpExchange::HttpExchange(EventLoop& loop, Lender lender, const Times& times, HttpRequest request,
                           std::string input, std::size_t head_bytes)
    : lender_(std::move(lender)),
      times_(times),
      request_(std::move(request)),
      read_timer_(loop),
      write_timer_(loop),
      input_(std::move(input)),
      head_bytes_(head_bytes) {}

void HttpExchange::read_body(std::size_t max_bytes, OnBodyPart on_part, OnBadBody on_bad_body) {
  if (stage_ != Stage::Started) return;
  stage_ = Stage::ReadingBody;
  max_body_bytes_ = max_bytes;
  on_part_ = std::move(on_part);
  on_bad_body_ = std::move(on_bad_body);
  if (request_.body_bytes > max_bytes) return refuse_large_body();
  if (request_.expects_continue && request_.body_bytes != 0U && input_.size() == head_bytes_) {
    send({"HTTP/1.1 100 Continue\r\n\r\n", [] {}});
  }
  reader_.emplace(HttpMessageReader::Kind::Request,
                  std::max(head_bytes_, limits::max_chunk_line_bytes), max_bytes);
  read_timer_.set(std::chrono::steady_clock::now() + times_.transfer, [self = shared_from_this()] {
    self->refuse_body(408, "the body was not complete after " +
                               std::to_string(self->times_.transfer.count()) + " ms");
  });
  take_body();
}

void HttpExchange::read() {
  if (std::exchange(is_reading_, true)) return;
  lender_.stream.read_some(
      chunk_, [this, self = shared_from_this()](Stream::Status status, std::size_t size) {
        is_reading_ = false;
        if (status) return close();
        input_.append(chunk_.data(), chunk_.data() + size);
        use_input();
      });
}

void HttpExchange::use_input() {
  switch (stage_) {
    case Stage::ReadingBody:
      return take_body();
    case Stage::Serving:
      // Only a read reveals a hang-up. A request that is sent early waits in the kernel.
      if (input_.empty()) read();
      return;
    case Stage::Idle:
      if (input_.empty()) return read();
      end();
      return lender_.resume(std::move(input_));
    case Stage::Closing:
      // Closing with input unread resets the connection, which can cost the peer its response.
      input_.clear();
      return read();
    default:
      return;
  }
}

void HttpExchange::take_body() {
  using State = HttpMessageReader::State;
  std::string part;
  const State state = reader_->take(input_, part);
  if (state == State::TooLarge) return refuse_large_body();
  if (state == State::Malformed) return refuse_body(400, "the body's chunks are malformed");
  const OnBodyPart on_part = on_part_;
  has_whole_body_ = state == State::Complete;
  if (has_whole_body_) {
    stage_ = Stage::Serving;
    read_timer_.cancel();
  }
  if (input_.empty() || !has_whole_body_) read();
  on_part(part, has_whole_body_);
}

void HttpExchange::refuse_body(unsigned status, const std::string& reason) {
  stage_ = Stage::Serving;
  std::exchange(on_bad_body_, nullptr)(status, reason);
}

void HttpExchange::refuse_large_body() {
  refuse_body(413, "the body is over the limit of " + std::to_string(max_body_bytes_) + " bytes");
}

void HttpExchange::respond(HttpResponse response, Handler on_sent) {
  if (stage_ > Stage::Serving) return;
  stage_ = Stage::Serving;
  read_timer_.cancel();
  on_part_ = nullptr;
  on_bad_body_ = nullptr;
  request_.keeps_alive = request_.keeps_alive && has_whole_body_;
  response.omits_body = request_.method == "HEAD";
  later_bytes_ = response.omits_body ? 0 : response.later_bytes;
  send({format_http_response(response, request_.keeps_alive), then_finish(std::move(on_sent))});
}

void HttpExchange::send_more(std::string bytes, Handler on_sent) {
  if (stage_ != Stage::Serving) return;
  later_bytes_ -= bytes.size();
  send({std::move(bytes), then_finish(std::move(on_sent))});
}

HttpExchange::Handler HttpExchange::then_finish(Handler on_sent) {
  if (later_bytes_ > 0) return on_sent;
  return [this, sent = std::move(on_sent)] {
    sent();
    finish();
  };
}

void HttpExchange::send(Output output) {
  output_.push_back(std::move(output));
  if (output_.size() == 1) write_from(0);
}

void HttpExchange::write_from(std::size_t offset) {
  const std::string& bytes = output_.front().bytes;
  const std::size_t size = std::min(bytes.size() - offset, timed_write_bytes);
  close_after(write_timer_, times_.transfer);
  lender_.stream.write(
      bytes_of(bytes).subspan(offset, size),
      [this, self = shared_from_this(), next = offset + size](Stream::Status status, std::size_t) {
        if (status || stage_ == Stage::Ended) return close();
        if (next < output_.front().bytes.size()) return write_from(next);
        write_timer_.cancel();
        const Handler on_sent = std::move(output_.front().on_sent);
        output_.pop_front();
        if (!output_.empty()) write_from(0);
        on_sent();
      });
}

void HttpExchange::finish() {
  if (stage_ != Stage::Serving) return;
  stage_ = request_.keeps_alive ? Stage::Idle : Stage::Closing;
  close_after(read_timer_, request_.keeps_alive ? times_.idle : times_.closing);
  if (request_.keeps_alive) return use_input();
  lender_.stream.finish(
      [self = shared_from_this()](Stream::Status, std::size_t) { self->use_input(); });
}

void HttpExchange::close_after(Timer& timer, std::chrono::milliseconds time) {
  timer.set(std::chrono::steady_clock::now() + time,
            [self = shared_from_this()] { self->close(); });
}

void HttpExchange::close() {
  if (stage_ == Stage::Ended) return;
  const auto self = shared_from_this();
  lender_.close();
}

void HttpExchange::shut_down() {
  request_.keeps_alive = false;
  if (stage_ > Stage::Serving) close();
}

void HttpExchange::end() {
  stage_ = Stage::Ended;
  read_timer_.cancel();
  write_timer_.cancel();
  // The handlers hold their owner, which holds this. A write in progress still needs its bytes.
  on_part_ = nullptr;
  on_bad_body_ = nullptr;
  for (Output& output : output_) output.on_sent = nullptr;
}

}  // namespace reprise
