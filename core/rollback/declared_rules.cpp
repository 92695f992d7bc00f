#include "rollback/declared_rules.hpp"

#include "reprise/limits.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/game_tables.hpp"

namespace reprise {

Declaration::Declaration(RulesInfo given) : info(std::move(given)), digest(digest_of_rules(info)) {
  check_rules_info(info);
}

Rules declare_rules(Rules rules, RulesInfo info) {
  auto declaration = std::make_shared<const Declaration>(std::move(info));
  if (!rules) return {};
  return DeclaredRules{without_declaration(std::move(rules)), std::move(declaration)};
}

const RulesInfo* rules_info(const Rules& rules) {
  const auto* declared = rules.target<DeclaredRules>();
  return declared != nullptr ? &declared->declaration->info : nullptr;
}

Rules without_declaration(Rules rules) {
  if (auto* declared = rules.target<DeclaredRules>()) return std::move(declared->rules);
  return rules;
}

std::size_t input_limit(const Rules& rules) {
  const RulesInfo* info = rules_info(rules);
  return info != nullptr ? input_limit(*info) : limits::max_input_bytes;
}

void give_declaration(World& world, const Declaration& declaration) {
  const WorldState& state = WorldAccess::core(world).state_to_drive();
  if (state.game && state.game->rules_digest == declaration.digest) return;
  protocol::BatchT batch;
  const auto add = [&](auto action) {
    batch.commands.push_back(std::make_unique<protocol::CommandT>());
    batch.commands.back()->action.Set(std::move(action));
  };
  if (state.revision().games) {
    add(declaration_table(declaration.info));
  } else {
    const std::size_t limit = input_limit(declaration.info);
    for (const Player& player : state.players) {
      if (player.held.size() <= limit && player.once.size() <= limit) continue;
      protocol::SetInputT input;
      input.player = player.id;
      if (player.held.size() <= limit) input.held = player.held;
      if (player.once.size() <= limit) input.once = player.once;
      add(std::move(input));
    }
  }
  if (!batch.commands.empty()) world.apply(batch);
}

}  // namespace reprise
