#include "matches/match_playback.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace reprise {
namespace {

Bytes copy_of(const flatbuffers::Vector<std::uint8_t>* bytes) {
  return bytes != nullptr ? Bytes(bytes->begin(), bytes->end()) : Bytes();
}

void repeat_as_rules(RulesTick& tick, const protocol::Command& command) {
  const protocol::WriteMemory* write = command.action_as_WriteMemory();
  if (write == nullptr) {
    if (tick.apply(command)) return;
    throw Error(ErrorCode::Damaged, "", "a command of the rules is refused");
  }
  if (const auto size = write->size()) tick.resize_memory(*size);
  const Bytes bytes = copy_of(write->bytes());
  if (std::uint64_t{write->offset()} + bytes.size() > tick.memory().size())
    throw Error(ErrorCode::Damaged, "", "the rules write past the end of their memory");
  std::ranges::copy(bytes, tick.memory().subspan(write->offset()).begin());
}

}  // namespace

Rules MatchPlayback::rules() {
  return [this](RulesTick& tick) {
    for (const protocol::Command* command : std::exchange(rules_commands_, {}))
      repeat_as_rules(tick, *command);
  };
}

void MatchPlayback::prepare_tick(Match& match, std::span<const Bytes> batches) {
  const std::uint64_t tick = match.world().tick();
  // Only an input that changes is a command.
  std::map<Id, PlayerInput> inputs;
  for (const protocol::PlayerT& player : match.world().players()) inputs[player.id] = {player.held};
  rules_commands_.clear();
  std::uint64_t sequence = 0;
  for (const Bytes& bytes : batches) {
    const auto& batch = *flatbuffers::GetSizePrefixedRoot<protocol::Batch>(bytes.data());
    if (flatbuffers::VectorLength(batch.commands()) == 0) continue;
    // A join, a leave and an input are each a batch of their own.
    const protocol::Command& first = *batch.commands()->Get(0);
    if (batch.source() == protocol::BatchSource::Rules) {
      rules_commands_.insert(rules_commands_.end(), batch.commands()->begin(),
                             batch.commands()->end());
    } else if (batch.source() == protocol::BatchSource::Owner) {
      match.apply(bytes);
    } else if (const auto* add = first.action_as_AddPlayer()) {
      match.join(add->player(), tick);
      inputs[add->player()] = {};
    } else if (const auto* remove = first.action_as_RemovePlayer()) {
      match.leave(remove->player(), tick);
    } else if (const auto* input = first.action_as_SetInput()) {
      inputs[input->player()] = {copy_of(input->held()), copy_of(input->once())};
    } else {
      match.schedule(tick, 1, sequence++, bytes);
    }
  }
  for (const auto& [player, input] : inputs) {
    if (match.has_player(player)) match.add_input(player, tick, input);
  }
}

}  // namespace reprise
