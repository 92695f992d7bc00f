#include "reprise/replay/script.hpp"

#include <algorithm>
#include <charconv>

namespace reprise {

Script::Script(Scene scene) {
  // A scene without a script is not kept, since it may be large.
  if (flatbuffers::VectorLength(scene.table().script()) == 0) return;
  const auto* script = scene_.emplace(std::move(scene)).table().script();
  entries_.reserve(script->size());
  for (std::uint32_t i = 0; i < script->size(); ++i)
    entries_.push_back({script->Get(i)->tick(), i});
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return std::pair(entry.tick, entry.index); });
}

void Script::apply(World& world) {
  play(world.tick(), [&](std::span<const protocol::Command* const> batch) { world.apply(batch); });
}

void Script::play(std::uint64_t tick,
                  const std::function<void(std::span<const protocol::Command* const>)>& submit) {
  if (applied_tick_ == tick) return;
  // The tick is marked before the batch is applied, because an observer can throw after the world
  // has accepted it.
  applied_tick_ = tick;
  const std::span<const Entry> due = std::ranges::equal_range(entries_, tick, {}, &Entry::tick);
  if (due.empty()) return;

  std::vector<const protocol::Command*> commands;
  commands.reserve(due.size());
  for (const Entry& entry : due) {
    commands.push_back(scene_->table().script()->Get(entry.index)->command());
  }
  try {
    submit(commands);
  } catch (const Error& error) {
    constexpr std::string_view prefix = "commands[";
    const std::string& field = error.field();
    if (!field.starts_with(prefix)) throw;
    applied_tick_.reset();
    std::size_t place = 0;
    const char* rest =
        std::from_chars(field.data() + prefix.size(), field.data() + field.size(), place).ptr;
    throw scene_->locate({error.code(), "script[" + std::to_string(due[place].index) + rest,
                          error.cause() + ", at tick " + std::to_string(tick)});
  }
}

}  // namespace reprise
