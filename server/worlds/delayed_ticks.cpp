#include "worlds/delayed_ticks.hpp"

#include <algorithm>
#include <cmath>

#include "reprise/limits.hpp"
#include "reprise/protocol/framing.hpp"

namespace reprise {
namespace {

/// A delay that is a whole number of ticks but for a rounding error gets no tick more.
constexpr double delay_tolerance_ticks = 1e-6;

std::size_t memory_bytes_of(const DelayedTick& tick) {
  std::size_t bytes = sizeof tick + tick.snapshot.size() + tick.batches.capacity() * sizeof(Bytes);
  for (const Bytes& batch : tick.batches) bytes += batch.size();
  return bytes;
}

}  // namespace

SpectatorDelay SpectatorDelay::of(const protocol::MatchLifeT& life, double tick_rate) {
  const double ticks = std::min(life.spectator_delay_s, limits::max_spectator_delay_s) * tick_rate;
  return {life.first_tick,
          static_cast<std::uint64_t>(std::max(1.0, std::ceil(ticks - delay_tolerance_ticks)))};
}

DelayedTick DelayedTick::keyframe_of(const World& world) {
  return {.tick = world.tick(), .snapshot = world.snapshot(), .digest = world.digest()};
}

void DelayedTick::reserve(const std::shared_ptr<ByteBudget>& budget) {
  memory = Reservation(budget, memory_bytes_of(*this));
}

bool DelayedTick::try_reserve(const std::shared_ptr<ByteBudget>& budget) {
  if (budget->room() < static_cast<std::int64_t>(memory_bytes_of(*this))) return false;
  reserve(budget);
  return true;
}

Bytes pack_delayed_batch(std::span<const protocol::Command* const> commands,
                         protocol::BatchSource source) {
  protocol::BatchT batch;
  batch.source = source;
  for (const protocol::Command* command : commands) batch.commands.emplace_back(command->UnPack());
  const flatbuffers::DetachedBuffer packed = pack_frame(batch);
  return {packed.data(), packed.data() + packed.size()};
}

}  // namespace reprise
