#include "network/network.hpp"

#include <utility>

namespace reprise {

void Network::set_client(const PeerInfo& peer, bool is_client) {
  std::size_t& count = metrics.connections[static_cast<std::size_t>(peer.transport)];
  if (is_client) {
    clients.insert(pending.extract(peer.number));
    ++count;
  } else {
    pending.insert(clients.extract(peer.number));
    --count;
  }
}

void Network::count_refusal(const PeerInfo& peer, std::string_view reason) {
  ++metrics.refusals;
  const Log& log = host.options().log;
  if (const auto now = std::chrono::steady_clock::now(); now >= second_ends_) {
    second_ends_ = now + std::chrono::seconds(1);
    refusals_logged_ = 0;
    if (refusals_left_out_ > 0) {
      log(LogLevel::Warning, "refusals_not_logged",
          {{"count", std::to_string(std::exchange(refusals_left_out_, 0))}});
    }
  }
  if (refusals_logged_ == limits::max_refusals_logged_per_s) {
    ++refusals_left_out_;
    return;
  }
  ++refusals_logged_;
  log(LogLevel::Warning, "connection_refused",
      {{"peer", peer.address}, {"reason", std::string(reason)}});
}

}  // namespace reprise
