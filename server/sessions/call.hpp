#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "sessions/access.hpp"
#include "worlds/host_metrics.hpp"
#include "worlds/outbox.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

/// Returns the error in the form that a reply carries.
protocol::FailureT to_failure(const Error& error);
/// Returns the exception that is being handled in that form, with the address of a WorldMoved.
protocol::FailureT current_failure(const Log& log);

/// Returns a table of a request in the form of the object API.
template <class Table>
typename Table::NativeTableType unpacked(const Table& table) {
  typename Table::NativeTableType object;
  table.UnPackTo(&object);
  return object;
}

/// One request on its way from a session to a worker. Only its first answer is sent.
class Call {
 public:
  Call(Bytes frame, std::shared_ptr<Outbox> outbox, const Grant& grant, HostMetrics& metrics);

  /// Verifies the frame. It throws nothing, and leaves any error for `request` to throw.
  void check();
  /// Returns the request. Throws Error if the frame holds none.
  const protocol::Request& request() const;
  /// Returns the request's id, or 0 if not even that can be read.
  std::uint64_t id() const { return id_; }
  std::string_view world_name() const { return flatbuffers::GetStringView(request().world()); }
  const Grant& grant() const { return grant_; }
  const std::shared_ptr<Outbox>& outbox() const { return outbox_; }

  /// Cancels the request, unless it already is. Any thread may call this.
  void cancel(const Error& reason);
  /// Returns why the request has been cancelled, or null.
  const Error* cancellation() const { return is_cancelled_ ? &*cancellation_ : nullptr; }

  /// Throws Error if the request has been cancelled, or its pass has ended.
  void require_wanted() const;
  ClientBudget& budget() const { return outbox_->budget(); }

  template <class Answer>
  void answer(const Answer& value) const {
    send(reply_frame(id_, value), followers_);
  }
  /// Makes `answer` answer that call too. A failure does not.
  void add_follower(std::shared_ptr<Call> call) { followers_.push_back(std::move(call)); }
  bool is_answered() const { return is_answered_; }
  void fail(const protocol::FailureT& failure) const;
  void refuse(const Error& error) const { fail(to_failure(error)); }

 private:
  void send(Frame frame, const std::vector<std::shared_ptr<Call>>& followers) const;

  Bytes frame_;
  std::shared_ptr<Outbox> outbox_;
  Reservation frame_bytes_;
  Grant grant_;
  HostMetrics& metrics_;
  const protocol::Request* request_ = nullptr;
  std::uint64_t id_ = 0;
  std::vector<std::shared_ptr<Call>> followers_;
  std::optional<Error> fault_;
  std::mutex cancel_mutex_;
  std::optional<Error> cancellation_;
  std::atomic<bool> is_cancelled_ = false;
  mutable std::atomic<bool> is_answered_ = false;
};

}  // namespace reprise
