#include "rollback/messages.hpp"

#include "reprise/limits.hpp"
#include "rollback/verified_message.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

/// The first byte. A later layout takes other values.
constexpr std::uint64_t peer_message_tag = 1, host_message_tag = 2;

/// Whole numbers are in LEB128: seven bits to a byte, the lowest first.
struct MessageWriter {
  void tag(std::uint64_t value) { number(value); }
  void number(std::uint64_t value, std::uint64_t = 0) {
    for (; value >= 0x80; value >>= 7) out.push_back(std::uint8_t(value | 0x80));
    out.push_back(std::uint8_t(value));
  }
  void kind(EntryKind value) { number(std::uint64_t(value)); }
  void word(std::uint64_t value) {
    for (int shift = 0; shift < 64; shift += 8) out.push_back(std::uint8_t(value >> shift));
  }
  void bytes(const Bytes& value, std::size_t) {
    number(value.size());
    out.insert(out.end(), value.begin(), value.end());
  }
  template <class Item, class Each>
  void list(const std::vector<Item>& items, Each each) {
    number(items.size());
    for (const Item& item : items) each(item);
  }

  Bytes& out;
};

/// Past the end it reads zeros and sets `cut`, since for the log that only means "not yet".
struct MessageReader {
  [[noreturn]] void fail(const std::string& cause) const {
    refuse("message", "at byte " + std::to_string(place) + ": " + cause, ErrorCode::Malformed);
  }
  std::uint64_t byte() {
    cut = cut || place == in.size();
    return cut ? 0 : in[place++];
  }
  void tag(std::uint64_t expected) {
    if (byte() != expected) fail("this is not a message for this side of a match");
  }
  void number(std::uint64_t& value, std::uint64_t most = limits::max_id) {
    value = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint64_t next = byte();
      if (shift > 56) fail("a number is too long");
      value |= (next & 0x7F) << shift;
      if (next < 0x80) break;
    }
    if (value > most) fail(std::to_string(value) + " is above the limit, " + std::to_string(most));
  }
  void kind(EntryKind& value) {
    std::uint64_t raw = 0;
    number(raw, std::uint64_t(EntryKind::ScheduledBatch));
    value = EntryKind(raw);
  }
  void word(std::uint64_t& value) {
    value = 0;
    for (int shift = 0; shift < 64; shift += 8) value |= byte() << shift;
  }
  void bytes(Bytes& value, std::size_t most) {
    std::uint64_t size = 0;
    number(size, most);
    cut = cut || size > in.size() - place;
    if (cut) return;
    const auto taken = in.subspan(place, std::size_t(size));
    value.assign(taken.begin(), taken.end());
    place += taken.size();
  }
  template <class Item, class Each>
  void list(std::vector<Item>& items, Each each) {
    std::uint64_t count = 0;
    number(count, in.size());
    for (; count > 0 && !cut; --count) each(items.emplace_back());
  }

  std::span<const std::uint8_t> in;
  std::size_t place = 0;
  bool cut = false;
};

template <class T, class Message>
concept MaybeConst = std::same_as<const T, const Message>;

void input_fields(auto& io, auto& input) {
  io.bytes(input.held, limits::max_input_bytes);
  io.bytes(input.once, limits::max_input_bytes);
}

void message_fields(auto& io, MaybeConst<PeerMessage> auto& message) {
  io.tag(peer_message_tag);
  for (auto* field : {&message.peer, &message.frame, &message.log_position,
                      &message.first_input_tick, &message.previous_check_tick}) {
    io.number(*field);
  }
  io.list(message.inputs, [&](auto& input) { input_fields(io, input); });
  io.list(message.checks, [&](auto& check) {
    io.number(check.tick);
    io.word(check.hash);
    io.word(check.digest);
  });
}

void message_fields(auto& io, MaybeConst<HostMessage> auto& message) {
  io.tag(host_message_tag);
  for (auto* field :
       {&message.peer, &message.tick, &message.confirmed_tick, &message.log_end,
        &message.next_input_tick, &message.checked_tick, &message.echoed_frame, &message.echo_tick,
        &message.desync_tick, &message.wanted_tick, &message.reported, &message.log_position}) {
    io.number(*field);
  }
  io.bytes(message.log, limits::max_match_message_bytes);
}

bool carries_batch(EntryKind kind) {
  return kind == EntryKind::OwnerBatch || kind == EntryKind::ScheduledBatch;
}

void entry_fields(auto& io, auto& entry) {
  io.kind(entry.kind);
  io.number(entry.tick);
  io.number(entry.sender);
  if (entry.kind == EntryKind::Input) input_fields(io, entry.input);
  if (!carries_batch(entry.kind)) return;
  io.number(entry.sequence);
  io.bytes(entry.batch, limits::max_match_batch_bytes);
}

Bytes encode_whole(const auto& message) {
  Bytes bytes;
  MessageWriter writer{bytes};
  message_fields(writer, message);
  return bytes;
}

template <class Message>
Message decode_whole(std::span<const std::uint8_t> bytes) {
  MessageReader reader{bytes};
  if (bytes.size() > limits::max_match_message_bytes) {
    refuse("message",
           "has " + std::to_string(bytes.size()) + " bytes; the limit is " +
               std::to_string(limits::max_match_message_bytes),
           ErrorCode::LimitExceeded);
  }
  Message message;
  message_fields(reader, message);
  if (reader.cut) reader.fail("it is cut short");
  if (reader.place != bytes.size()) reader.fail("more follows its end");
  return message;
}

}  // namespace

std::size_t message_bytes(const PlayerInput& input) {
  const auto with_length = [](const Bytes& bytes) {
    return bytes.size() + (bytes.size() < 0x80 ? 1 : 2);
  };
  return with_length(input.held) + with_length(input.once);
}

Bytes encode_message(const PeerMessage& message) { return encode_whole(message); }

Bytes encode_message(const HostMessage& message) { return encode_whole(message); }

PeerMessage decode_peer_message(std::span<const std::uint8_t> bytes) {
  return decode_whole<PeerMessage>(bytes);
}

HostMessage decode_host_message(std::span<const std::uint8_t> bytes) {
  return decode_whole<HostMessage>(bytes);
}

void append_entry(const TimelineEntry& entry, Bytes& log) {
  MessageWriter writer{log};
  entry_fields(writer, entry);
}

std::size_t decode_entries(std::span<const std::uint8_t> log, std::vector<TimelineEntry>& entries,
                           std::size_t most) {
  MessageReader reader{log};
  for (;;) {
    const std::size_t start = reader.place;
    TimelineEntry entry;
    entry_fields(reader, entry);
    if (reader.cut) return start;
    if (entries.size() == most)
      refuse("", "has more than " + std::to_string(most) + " entries", ErrorCode::LimitExceeded);
    if (carries_batch(entry.kind)) entry.batch = verified_batch(entry.batch);
    entries.push_back(std::move(entry));
  }
}

std::vector<TimelineEntry> decode_all_entries(std::span<const std::uint8_t> log, std::size_t most) {
  std::vector<TimelineEntry> entries;
  if (decode_entries(log, entries, most) != log.size())
    refuse("", "is cut short", ErrorCode::Malformed);
  return entries;
}

void append_start_mark(std::uint64_t tick, Bytes& log) {
  append_entry({.tick = tick, .kind = EntryKind::Input, .sender = 0}, log);
}

std::optional<std::uint64_t> take_start_mark(std::vector<TimelineEntry>& entries) {
  if (entries.empty() || entries[0].kind != EntryKind::Input || entries[0].sender != 0)
    return std::nullopt;
  const std::uint64_t tick = entries[0].tick;
  entries.erase(entries.begin());
  return tick;
}

Bytes verified_batch(std::span<const std::uint8_t> bytes) {
  if (bytes.size() > limits::max_match_batch_bytes) {
    refuse("commands",
           "take " + std::to_string(bytes.size()) + " bytes, but a batch in a match may take " +
               std::to_string(limits::max_match_batch_bytes) +
               "; make large geometry before the match starts",
           ErrorCode::LimitExceeded);
  }
  const VerifiedMessage<protocol::Batch> verified("commands", bytes);
  const auto* commands = verified.root().commands();
  for (Index i = 0; i < size_of(commands); ++i)
    within("commands", i, [&] { check_leaves_players_alone(commands->Get(i)->action_type()); });
  return {bytes.begin(), bytes.end()};
}

void check_scheduled_commands(std::span<const std::uint8_t> batch) {
  const auto* commands =
      flatbuffers::GetSizePrefixedRoot<protocol::Batch>(batch.data())->commands();
  for (Index i = 0; i < size_of(commands); ++i)
    within("commands", i, [&] { World::check_command(*commands->Get(i)); });
}

void check_leaves_players_alone(protocol::Action action) {
  if (action == protocol::Action::AddPlayer || action == protocol::Action::RemovePlayer ||
      action == protocol::Action::SetInput) {
    refuse("", "cannot change the players or their inputs, which the timeline keeps");
  }
}

}  // namespace reprise
