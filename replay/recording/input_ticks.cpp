#include "recording/input_ticks.hpp"

#include <utility>

#include "recording/recording_reader.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/framing.hpp"

namespace reprise {
namespace {

/// A batch is announced by 1 + its source + this many times its number of commands.
constexpr std::uint64_t batch_source_codes = 4;
constexpr std::uint64_t end_of_tick_code = 0;
/// This stands in the place of a player's id for any command but an input.
constexpr std::uint64_t other_command_code = 0;

/// Numbers are unsigned LEB128: seven bits to a byte, lowest first, with the top bit set if more
/// follow.
constexpr unsigned number_digit_bits = 7;
constexpr std::uint8_t number_continues = 0x80;
constexpr std::size_t max_number_bytes = 10;

void append_packed_number(Bytes& out, std::uint64_t value) {
  for (; value >= number_continues; value >>= number_digit_bits)
    out.push_back(static_cast<std::uint8_t>(value | number_continues));
  out.push_back(static_cast<std::uint8_t>(value));
}

/// Reads packed bytes from their start on. Throws Error if they end first.
class PackedReader {
 public:
  explicit PackedReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  std::span<const std::uint8_t> take(std::uint64_t size) {
    if (size > rest_.size()) throw Error(ErrorCode::Malformed, "", "they end too early");
    const std::span<const std::uint8_t> taken = rest_.first(static_cast<std::size_t>(size));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  Bytes copy(std::uint64_t size) {
    const std::span<const std::uint8_t> taken = take(size);
    return {taken.begin(), taken.end()};
  }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned digit = 0; digit < max_number_bytes; ++digit) {
      const std::uint64_t byte = take(1)[0];
      value |= (byte % number_continues) << (digit * number_digit_bits);
      if (byte < number_continues) return value;
    }
    throw Error(ErrorCode::Malformed, "", "a number is too long");
  }

  bool empty() const { return rest_.empty(); }

 private:
  std::span<const std::uint8_t> rest_;
};

void unpack_command(PackedReader& numbers, PackedReader& contents, protocol::CommandT& command) {
  const std::uint64_t player = numbers.number();
  if (player == other_command_code) {
    // The copy is aligned.
    const Bytes frame = contents.copy(numbers.number());
    check_message<protocol::Command>(frame).UnPackTo(&command);
    return;
  }
  protocol::SetInputT input;
  input.player = player;
  input.held = contents.copy(numbers.number());
  input.once = contents.copy(numbers.number());
  command.action.Set(std::move(input));
}

void unpack_batches(PackedReader& numbers, PackedReader& contents, protocol::TickRecordT& step) {
  for (std::uint64_t code = numbers.number(); code != end_of_tick_code; code = numbers.number()) {
    protocol::BatchT& batch = *step.batches.emplace_back(std::make_unique<protocol::BatchT>());
    batch.source = static_cast<protocol::BatchSource>((code - 1) % batch_source_codes);
    if (batch.source > protocol::BatchSource::MAX)
      throw Error(ErrorCode::Malformed, "", "a batch has an unknown source");
    for (std::uint64_t left = (code - 1) / batch_source_codes; left > 0; --left) {
      batch.commands.push_back(std::make_unique<protocol::CommandT>());
      unpack_command(numbers, contents, *batch.commands.back());
    }
  }
}

}  // namespace

bool InputTicksPacker::add(const protocol::TickRecord& step) {
  if (record_.hashes.size() == limits::max_ticks_per_input_record) return false;
  const std::size_t numbers_before = numbers_.size(), contents_before = contents_.size();
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(step.batches()); ++i) {
    const protocol::Batch& batch = *step.batches()->Get(i);
    const std::size_t count = flatbuffers::VectorLength(batch.commands());
    append_packed_number(
        numbers_, 1 + static_cast<std::uint64_t>(batch.source()) + batch_source_codes * count);
    for (flatbuffers::uoffset_t k = 0; k < count; ++k) add_command(*batch.commands()->Get(k));
  }
  append_packed_number(numbers_, end_of_tick_code);
  if (max_number_bytes + numbers_.size() + contents_.size() > limits::max_packed_batch_bytes) {
    numbers_.resize(numbers_before);
    contents_.resize(contents_before);
    return false;
  }
  if (empty()) record_.first_tick = step.tick();
  record_.hashes.push_back(step.hash());
  return true;
}

void InputTicksPacker::add_command(const protocol::Command& command) {
  const auto add_content = [&](const std::uint8_t* bytes, std::size_t size) {
    append_packed_number(numbers_, size);
    contents_.insert(contents_.end(), bytes, bytes + size);
  };
  protocol::CommandT object;
  command.UnPackTo(&object);
  const protocol::SetInputT* input = object.action.AsSetInput();
  if (input != nullptr && input->player != other_command_code) {
    append_packed_number(numbers_, input->player);
    add_content(input->held.data(), input->held.size());
    add_content(input->once.data(), input->once.size());
    return;
  }
  append_packed_number(numbers_, other_command_code);
  const flatbuffers::DetachedBuffer frame = pack_frame(object);
  add_content(frame.data(), frame.size());
}

flatbuffers::DetachedBuffer InputTicksPacker::take() {
  protocol::InputTicksRecordT record = std::exchange(record_, {});
  Bytes& packed = record.packed_batches;
  append_packed_number(packed, numbers_.size());
  for (Bytes* part : {&numbers_, &contents_}) {
    packed.insert(packed.end(), part->begin(), part->end());
    part->clear();
  }
  return pack_frame(record);
}

std::vector<Bytes> unpack_input_ticks(const LogRecord& record) {
  const auto& table = record_table<protocol::InputTicksRecord>(record);
  const std::size_t ticks = flatbuffers::VectorLength(table.hashes());
  const std::size_t size = flatbuffers::VectorLength(table.packed_batches());
  if (ticks == 0 || size == 0) throw_damage(record, "holds no tick");
  if (ticks > limits::max_ticks_per_input_record || size > limits::max_packed_batch_bytes)
    throw_damage(record, "is past the size limit");
  if (table.first_tick() > limits::max_tick - (ticks - 1))
    throw_damage(record, "is past the last tick that there can be");
  std::vector<Bytes> payloads;
  try {
    PackedReader contents({table.packed_batches()->data(), size});
    PackedReader numbers(contents.take(contents.number()));
    for (flatbuffers::uoffset_t i = 0; i < ticks; ++i) {
      protocol::TickRecordT step;
      step.tick = table.first_tick() + i;
      step.hash = table.hashes()->Get(i);
      unpack_batches(numbers, contents, step);
      const flatbuffers::DetachedBuffer payload = pack_frame(step);
      payloads.emplace_back(payload.data(), payload.data() + payload.size());
    }
    if (!numbers.empty() || !contents.empty())
      throw Error(ErrorCode::Malformed, "", "bytes follow the last tick");
  } catch (const Error& error) {
    throw_damage(record, std::string("has malformed batches: ") + error.what());
  }
  return payloads;
}

}  // namespace reprise
