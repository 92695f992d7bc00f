#include "guest_connection.hpp"

#include <cctype>

#include "reprise/client_answers.hpp"
#include "reprise/protocol/check.hpp"
#include "requests.hpp"

namespace reprise {
namespace {

/// Every refusal is smaller than this, and every snapshot larger.
constexpr std::size_t large_reply_bytes = 4096;

}  // namespace

GuestConnection::GuestConnection(std::uint16_t port, const Workload& workload, WorkloadTally& tally)
    : workload_(workload),
      tally_(tally),
      socket_(port),
      deadline_(Clock::now() + workload.lifetime) {
  // Hanging up with a reset leaves no port in TIME_WAIT, of which the guest would run out.
  const linger at_once{1, 0};
  require_call(
      setsockopt(socket_.descriptor(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once) == 0,
      "setsockopt");
  send(std::make_shared<LoadBytes>(hello_bytes(workload.pass)));
}

pollfd GuestConnection::wanted_events() const {
  const int events = (is_reading_ ? POLLIN : 0) | (output_.empty() ? 0 : POLLOUT);
  return {socket_.descriptor(), static_cast<short>(events), 0};
}

bool GuestConnection::serve(short events, Clock::time_point now) {
  // Reading comes first, since the reason for a disconnection arrives just before it.
  if ((events & POLLIN) != 0) {
    if (!read()) return false;
  } else if ((events & (POLLERR | POLLHUP)) != 0) {
    return false;
  }
  return (events == 0 || write()) && now < deadline_;
}

bool GuestConnection::write() {
  while (!output_.empty()) {
    const auto rest = std::span(*output_.front()).subspan(written_);
    const ssize_t size =
        ::send(socket_.descriptor(), rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size < 0) return errno == EAGAIN;
    tally_.sent_bytes += static_cast<std::size_t>(size);
    written_ += static_cast<std::size_t>(size);
    if (written_ < output_.front()->size()) break;
    written_ = 0;
    output_.pop_front();
  }
  return true;
}

bool GuestConnection::read() {
  static std::array<std::uint8_t, 1 << 18> chunk;
  const ssize_t size =
      recv(socket_.descriptor(), chunk.data(),
           workload_.leaves_unread ? large_reply_bytes : chunk.size(), MSG_DONTWAIT);
  if (size <= 0) return size < 0 && errno == EAGAIN;
  input_.append({chunk.data(), static_cast<std::size_t>(size)});
  while (const auto frame = input_.next(limits::max_frame_bytes)) take_reply(*frame);
  if (workload_.leaves_unread && input_.buffered_bytes() >= large_reply_bytes) {
    is_reading_ = false;
    ++tally_.left_unread;
  }
  return true;
}

void GuestConnection::take_reply(const LoadBytes& frame) {
  const auto& reply = check_message<protocol::Reply>(frame);
  if (const auto* failure = reply.outcome_as_Failure()) {
    // That the server is stopping is no refusal.
    if (failure->code() == protocol::ErrorCode::Io) return hang_up();
    const std::string message = flatbuffers::GetString(failure->message());
    std::string kind = message;
    std::erase_if(kind, [](unsigned char c) { return std::isdigit(c) != 0; });
    ++tally_.refusals.try_emplace(kind, message, 0).first->second.second;
    if (reply.id() == 0 || !is_admitted_) return hang_up();
  } else if (reply.outcome_as_Welcome() != nullptr) {
    is_admitted_ = true;
    ++tally_.admitted;
  } else if (!detail::is_push(reply.outcome_type())) {
    ++tally_.answered;
  }
  workload_.on_reply(*this, reply);
}

}  // namespace reprise
