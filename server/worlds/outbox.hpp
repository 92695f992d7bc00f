#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "reprise/protocol/wire_generated.h"
#include "reprise/world.hpp"
#include "worlds/executor.hpp"

namespace reprise {

using Frame = std::span<const std::uint8_t>;

/// What waits to be sent to one client: the place where workers and a Session meet. Any thread may
/// call it, and it may outlive the session.
class Outbox {
 public:
  /// Writes to the client what it can without waiting, perhaps nothing, and returns how much.
  using Writer = std::function<std::size_t(Frame)>;

  /// `wake` is called under a lock whenever the session has something new to see.
  explicit Outbox(Task wake) : wake_(std::move(wake)) {}

  // For workers.

  /// Ends the hand-over. The frame may be empty.
  void end_request(Frame frame);
  /// Adds a frame that answers nothing, unless the outbox is closed.
  void push(Frame frame);
  /// The same, but what the lent writer takes of the frame goes out on this thread.
  void push_direct(Frame frame);
  /// Whether the client is too far behind for a push.
  bool is_congested() const;
  /// Calls `task` once, as soon as the client has caught up. It may only post.
  void when_drained(Task task);
  /// Whether the session is gone, and its connection with it.
  bool is_detached() const;
  /// Asks the session to end.
  void request_disconnect(const Error& reason);

  // For the session.

  struct State {
    bool has_request_in_flight;
    std::size_t unsent_bytes;
    std::optional<Error> disconnect_reason;
  };
  State state() const;
  /// A worker now has a request.
  void begin_request();
  void add(Frame frame);
  Bytes take();
  /// All that was taken has been written. Until more is taken or the outbox closes, any thread may
  /// call `writer`, under a lock.
  void set_direct_writer(Writer writer);
  /// Takes no more pushes.
  void close();
  /// Never calls `wake` again.
  void detach();

 private:
  void append(Frame frame);
  void append_and_wake(Frame frame);

  mutable std::mutex mutex_;
  Task wake_;
  Writer writer_;
  Bytes unsent_;
  std::vector<Task> drain_tasks_;
  std::optional<Error> disconnect_reason_;
  bool has_magic_ = false;
  bool has_request_in_flight_ = false;
  bool is_closed_ = false;
};

/// An empty builder that writes defaults too. There is one for each thread.
flatbuffers::FlatBufferBuilder& reply_builder();

/// Wraps an outcome that is in the builder. The frame lasts until the builder's next use.
template <class Table>
Frame finish_reply(flatbuffers::FlatBufferBuilder& builder, std::uint64_t id,
                   flatbuffers::Offset<Table> outcome) {
  builder.FinishSizePrefixed(protocol::CreateReply(
      builder, id, protocol::OutcomeTraits<Table>::enum_value, outcome.Union()));
  return {builder.GetBufferPointer(), builder.GetSize()};
}

/// The frame of an outcome of the object API. It lasts until this thread makes another.
template <class Object>
Frame reply_frame(std::uint64_t id, const Object& outcome) {
  flatbuffers::FlatBufferBuilder& builder = reply_builder();
  return finish_reply(builder, id, Object::TableType::Pack(builder, &outcome));
}

}  // namespace reprise
