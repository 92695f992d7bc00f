#pragma once

#include <functional>

#include "reprise/protocol/wire_generated.h"

namespace reprise {

/// A connection from this server to another, which it makes with its own token. Any thread may call
/// it or release it, even from inside `on_reply`.
class ServerLink {
 public:
  using OnReply = std::function<void(protocol::ReplyT)>;

  virtual ~ServerLink() = default;

  /// Sends a request, whose id the link chooses. `on_reply` is called once, on any thread but never
  /// inside this call, unless the link is released first. If the connection fails or the reply
  /// takes longer than limits::max_move_request_ms, it gets a Failure with the code Io, and so does
  /// every later request.
  virtual void send(protocol::RequestT request, OnReply on_reply) = 0;
};

}  // namespace reprise
