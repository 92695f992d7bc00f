#include "rollback/host_link.hpp"

#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// The most pieces, and the most confirmations, that may wait. The host resends what is dropped.
constexpr std::size_t most_waiting = 4 * limits::max_match_messages;

template <class Map>
void drop_latest_if_full(Map& waiting) {
  if (waiting.size() > most_waiting) waiting.erase(std::prev(waiting.end()));
}

}  // namespace

HostLink::HostLink(const protocol::MatchWelcomeT& welcome, std::uint64_t tick)
    : latest_{.peer = welcome.peer,
              .tick = welcome.host_tick,
              .next_input_tick = welcome.next_input_tick},
      complete_tick_(tick),
      running_from_(welcome.waiting ? welcome.host_tick + 1 : 0),
      log_position_(welcome.log_position) {}

std::vector<TimelineEntry> HostLink::add_to_log(std::uint64_t position, Bytes piece) {
  if (position > log_position_) {
    Bytes& kept = pieces_[position];
    if (piece.size() > kept.size()) kept = std::move(piece);
    drop_latest_if_full(pieces_);
    return {};
  }
  const std::size_t unread_before = unread_.size();
  std::uint64_t end = log_position_;
  const auto append = [&](std::uint64_t start, const Bytes& bytes) {
    if (start + bytes.size() <= end) return;
    unread_.insert(unread_.end(), bytes.begin() + std::ptrdiff_t(end - start), bytes.end());
    end = start + bytes.size();
  };
  append(position, piece);
  auto next = pieces_.begin();
  for (; next != pieces_.end() && next->first <= end; ++next) append(next->first, next->second);
  pieces_.erase(pieces_.begin(), next);

  std::vector<TimelineEntry> entries;
  try {
    unread_.erase(unread_.begin(),
                  unread_.begin() + std::ptrdiff_t(decode_entries(unread_, entries)));
  } catch (const Error&) {
    unread_.resize(unread_before);
    throw;
  }
  log_position_ = end;
  return entries;
}

void HostLink::take_header(const HostMessage& message) {
  if (message.next_input_tick > latest_.next_input_tick) {
    const std::uint64_t taken =
        std::min<std::uint64_t>(message.next_input_tick - latest_.next_input_tick, inputs_.size());
    inputs_.erase(inputs_.begin(), inputs_.begin() + std::ptrdiff_t(taken));
  }
  for (const auto field :
       {&HostMessage::tick, &HostMessage::next_input_tick, &HostMessage::desync_tick,
        &HostMessage::wanted_tick, &HostMessage::reported}) {
    latest_.*field = std::max(latest_.*field, message.*field);
  }
  while (!checks_.empty() && checks_.front().tick <= message.checked_tick) checks_.pop_front();
  // An echo from a clock that stood still says nothing about the clocks' offset.
  if (message.echo_tick >= running_from_) sync_.add_echo(message.echoed_frame, message.echo_tick);
}

std::vector<TimelineEntry> HostLink::receive(std::span<const std::uint8_t> bytes) {
  HostMessage message = decode_host_message(bytes);
  // The message was in flight when the client rejoined.
  if (message.peer != latest_.peer) return {};
  std::vector<TimelineEntry> entries = add_to_log(message.log_position, std::move(message.log));
  take_header(message);

  std::uint64_t& confirmed = confirmations_[message.log_end];
  confirmed = std::max(confirmed, message.confirmed_tick);
  for (; !confirmations_.empty() && confirmations_.begin()->first <= log_position_;
       confirmations_.erase(confirmations_.begin()))
    complete_tick_ = std::max(complete_tick_, confirmations_.begin()->second);
  drop_latest_if_full(confirmations_);
  return entries;
}

std::vector<Bytes> HostLink::once_inputs_from(std::uint64_t tick) const {
  std::vector<Bytes> found;
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    if (latest_.next_input_tick + i >= tick && !inputs_[i].once.empty())
      found.push_back(inputs_[i].once);
  }
  return found;
}

void HostLink::add_check(const StateCheck& check) {
  if (checks_.size() == limits::max_kept_checks) checks_.pop_front();
  checks_.push_back(check);
}

std::vector<Bytes> HostLink::take_messages() {
  std::vector<Bytes> messages;
  std::size_t input = 0, check = 0;
  do {
    PeerMessage message{.peer = latest_.peer,
                        .frame = sync_.frame(),
                        .log_position = log_position_,
                        .first_input_tick = latest_.next_input_tick + input,
                        .previous_check_tick = check == 0 ? 0 : checks_[check - 1].tick};
    std::size_t room = limits::max_match_message_bytes - message_head_bytes;
    for (; input < inputs_.size() && message_bytes(inputs_[input]) <= room; ++input) {
      room -= message_bytes(inputs_[input]);
      message.inputs.push_back(inputs_[input]);
    }
    for (; check < checks_.size() && check_message_bytes <= room; ++check) {
      room -= check_message_bytes;
      message.checks.push_back(checks_[check]);
    }
    messages.push_back(encode_message(message));
  } while ((input < inputs_.size() || check < checks_.size()) &&
           messages.size() < limits::max_match_messages);
  sync_.next_frame();
  return messages;
}

}  // namespace reprise
