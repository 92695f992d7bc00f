#include "reprise/replay/script.hpp"

#include <algorithm>
#include <charconv>

namespace reprise {

Script::Script(Scene scene) : scene_(std::move(scene)) {
  const auto* script = scene_->table().script();
  if (!script) return;
  entries_.reserve(script->size());
  for (std::uint32_t i = 0; i < script->size(); ++i)
    entries_.push_back({script->Get(i)->tick(), i});
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return std::pair(entry.tick, entry.index); });
}

bool Script::apply(World& world) {
  if (applied_tick_ == world.tick()) return false;
  // Before the batch, because an observer can throw after the world has taken it.
  applied_tick_ = world.tick();
  const std::span<const Entry> due =
      std::ranges::equal_range(entries_, world.tick(), {}, &Entry::tick);
  if (due.empty()) return false;

  std::vector<const protocol::Command*> commands;
  commands.reserve(due.size());
  for (const Entry& entry : due) {
    commands.push_back(scene_->table().script()->Get(entry.index)->command());
  }
  try {
    world.apply(commands);
    return true;
  } catch (const Error& error) {
    constexpr std::string_view prefix = "commands[";
    const std::string& field = error.field();
    if (!field.starts_with(prefix)) throw;
    applied_tick_.reset();
    std::size_t place = 0;
    const char* rest =
        std::from_chars(field.data() + prefix.size(), field.data() + field.size(), place).ptr;
    throw scene_->locate({error.code(), "script[" + std::to_string(due[place].index) + rest,
                          error.cause() + ", at tick " + std::to_string(world.tick())});
  }
}

}  // namespace reprise
