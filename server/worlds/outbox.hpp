#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "reprise/protocol/wire_generated.h"
#include "reprise/world.hpp"
#include "worlds/client_budget.hpp"
#include "worlds/shared_blocks.hpp"

namespace reprise {

using Frame = std::span<const std::uint8_t>;

/// The send queue of one client, which the workers and the client's session share. Any thread may
/// call it, and it may outlive the session.
class Outbox {
 public:
  /// Writes to the client what it can without waiting, perhaps nothing, and returns how much.
  using Writer = std::function<std::size_t(Frame)>;

  /// `wake` is called under a lock whenever the session has something new to see.
  Outbox(Task wake, std::shared_ptr<SharedBlocks> blocks, std::shared_ptr<ByteBudget> bytes);

  /// Returns what the client may spend, which does not change once a worker has seen the outbox.
  ClientBudget& budget() const { return *budget_; }

  /// A frame as it is queued. Only a large one has blocks, which follow its head.
  struct Pieces {
    Frame head;
    std::vector<std::shared_ptr<const Block>> blocks;
  };

  // These calls are for workers.

  /// Returns the frame in pieces, of which any new blocks count against this client's budget.
  Pieces split(Frame frame) const;
  /// Queues the reply to the request in flight, which is then over. The frame may be empty.
  void end_request(Pieces frame);
  /// Adds a frame that answers nothing, unless the outbox is closed.
  void push(Frame frame);
  /// Does the same, but first gives the direct writer as much as it will take, on this thread.
  void push_direct(Frame frame);
  /// Returns whether the client is too far behind for a push.
  bool is_congested() const;
  /// Calls `task` once, as soon as the client has caught up. The task may only post other tasks.
  void when_drained(Task task);
  /// Has the session look at its state again.
  void wake();
  /// Asks the session to end.
  void request_disconnect(const Error& reason);

  // These calls are for the session.

  struct State {
    bool has_request_in_flight;
    /// Whether so much is unsent that the next request must wait.
    bool is_full;
    std::optional<Error> disconnect_reason;
  };
  State state() const;
  /// Marks a request as in flight on a worker.
  void begin_request();
  void add(Frame frame);
  /// Takes the next piece of the output, which counts against the budget until the next call. A
  /// piece may end anywhere in a frame but inside its size prefix.
  Bytes take();
  /// Returns whether there is more to take.
  bool has_output() const;
  void set_budget(std::unique_ptr<ClientBudget> budget);
  /// Lets any thread call `writer`, under a lock, until more output is taken or the outbox closes.
  /// All that was taken before must have been written.
  void set_direct_writer(Writer writer);
  /// Refuses all later pushes.
  void close();
  /// Closes the outbox and drops its content. It never calls `wake` again.
  void detach();

 private:
  void append(Pieces frame);
  void append_and_wake(Pieces frame);
  bool holds_at_least(std::size_t bytes) const;

  const std::shared_ptr<SharedBlocks> shared_blocks_;
  std::unique_ptr<ClientBudget> budget_;
  mutable std::mutex mutex_;
  Task wake_;
  Writer writer_;
  /// The unsent output is these blocks and then `tail_`.
  std::deque<std::shared_ptr<const Block>> blocks_;
  Bytes tail_;
  std::size_t unsent_bytes_ = 0;
  std::size_t taken_bytes_ = 0;
  /// Covers the tail, and the piece that was taken last.
  Reservation own_bytes_;
  std::vector<Task> drain_tasks_;
  std::optional<Error> disconnect_reason_;
  bool has_magic_ = false;
  bool has_request_in_flight_ = false;
  bool is_closed_ = false;
};

/// Returns this thread's builder, emptied and set to write defaults too.
flatbuffers::FlatBufferBuilder& reply_builder();

/// Changes the id in a reply, or in the head of one.
inline void set_reply_id(Bytes& reply, std::uint64_t id) {
  flatbuffers::GetMutableSizePrefixedRoot<flatbuffers::Table>(reply.data())
      ->SetField(protocol::Reply::VT_ID, id);
}

/// Frees this thread's builder if it has held a large frame, which is then no longer valid.
inline void release_large_reply() { reply_builder(); }

/// Wraps an outcome that is in the builder. The frame lasts until the builder's next use.
template <class Table>
Frame finish_reply(flatbuffers::FlatBufferBuilder& builder, std::uint64_t id,
                   flatbuffers::Offset<Table> outcome) {
  builder.FinishSizePrefixed(protocol::CreateReply(
      builder, id, protocol::OutcomeTraits<Table>::enum_value, outcome.Union()));
  return {builder.GetBufferPointer(), builder.GetSize()};
}

/// Returns the frame of an outcome of the object API. It lasts until this thread makes another.
template <class Object>
Frame reply_frame(std::uint64_t id, const Object& outcome) {
  flatbuffers::FlatBufferBuilder& builder = reply_builder();
  return finish_reply(builder, id, Object::TableType::Pack(builder, &outcome));
}

}  // namespace reprise
