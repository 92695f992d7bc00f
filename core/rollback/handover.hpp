// The form in which one host hands a match's timeline and input queues to another.
//
// The entries are the timeline's, with those of the confirmed ticks that it still keeps, and then
// the inputs that wait for an earlier one. There is one awaited tick for each input queue. All else
// about a queue follows from the confirmed world and from the entries.
#pragma once

#include "rollback/input_queues.hpp"

namespace reprise {

/// What a host has been given, apart from its world.
struct Handover {
  Timeline timeline;
  InputQueues inputs;
  /// The sequence number of the owner's last batch.
  std::uint64_t owner_batches = 0;
};

protocol::UnconfirmedTicksT write_handover(const World& world, const Timeline& timeline,
                                           const InputQueues& inputs);

/// Checks what another host has written. `inputs` must be the queues of a match that has just
/// started in `world`.
Handover read_handover(const protocol::UnconfirmedTicksT& unconfirmed, const World& world,
                       InputQueues inputs, std::size_t max_input_bytes);

}  // namespace reprise
