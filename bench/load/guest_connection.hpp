// The connections of the greedy guest. They never block, so one thread drives them all.
#pragma once

#include <poll.h>

#include <chrono>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "bare_client.hpp"
#include "reprise/protocol/wire_generated.h"

namespace reprise {

class GuestConnection;
using SharedFrame = std::shared_ptr<const LoadBytes>;

/// One way of burdening a server, which several connections repeat.
struct Workload {
  std::string name;
  std::string pass;
  std::size_t connections = 1;
  /// The time after which a connection hangs up and is made again.
  std::chrono::milliseconds lifetime = std::chrono::hours(1);
  /// Whether a connection stops reading for good at the start of a large reply.
  bool leaves_unread = false;
  /// Is called with the Welcome, and then with each reply and push.
  std::function<void(GuestConnection&, const protocol::Reply&)> on_reply;
};

/// What the connections of one workload have achieved.
struct WorkloadTally {
  std::uint64_t admitted = 0, sent_bytes = 0, answered = 0, left_unread = 0;
  /// By the refusal's message without its digits: the first such message, and how many came.
  std::map<std::string, std::pair<std::string, std::uint64_t>> refusals;
};

class GuestConnection {
 public:
  using Clock = std::chrono::steady_clock;

  /// Connects and queues the Hello. Throws std::system_error if the server does not listen.
  GuestConnection(std::uint16_t port, const Workload& workload, WorkloadTally& tally);

  void send(SharedFrame frame) { output_.push_back(std::move(frame)); }
  void hang_up() { deadline_ = {}; }

  pollfd wanted_events() const;
  /// Reads and writes what `events` allow. Returns false once the connection is over.
  bool serve(short events, Clock::time_point now);

  /// What the workload remembers about this connection between replies.
  std::uint64_t stage = 0, tick = 0;

 private:
  bool write();
  bool read();
  void take_reply(const LoadBytes& frame);

  const Workload& workload_;
  WorkloadTally& tally_;
  BareClient socket_;
  Clock::time_point deadline_;
  FrameReader input_;
  bool is_admitted_ = false;
  bool is_reading_ = true;
  std::deque<SharedFrame> output_;
  /// How much of the first frame of `output_` has been sent.
  std::size_t written_ = 0;
};

}  // namespace reprise
