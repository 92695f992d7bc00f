#include "world/state/stored_game.hpp"

#include <xxhash.h>

#include <array>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// Each part seeds the hash of the next, so no byte can pass from one part to another unseen.
class HashChain {
 public:
  void add_bytes(const auto& bytes) {
    value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size() * sizeof bytes[0], value_);
  }
  template <class... Number>
  void add_numbers(Number... numbers) {
    add_bytes(std::array<std::uint64_t, sizeof...(Number)>{std::uint64_t(numbers)...});
  }
  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace

std::uint64_t digest_of_rules(const RulesInfo& rules) {
  HashChain chain;
  chain.add_bytes(rules.name);
  chain.add_bytes(rules.version);
  chain.add_numbers(rules.max_input_bytes, rules.fields.size());
  for (const MemoryField& field : rules.fields) {
    chain.add_bytes(field.name);
    chain.add_numbers(field.type, field.offset, field.count, field.stride);
  }
  return chain.value();
}

SharedGame store_game(GameInfo info) {
  if (info.empty()) return nullptr;
  const std::uint64_t rules_digest = digest_of_rules(info.rules);
  HashChain chain;
  chain.add_numbers(rules_digest, info.seed, info.start_tick);
  chain.add_bytes(info.parameters);
  if (info.result) {
    chain.add_numbers(info.result->tick);
    chain.add_bytes(info.result->bytes);
  }
  return std::make_shared<StoredGame>(StoredGame{std::move(info), chain.value(), rules_digest});
}

const GameInfo& game_in(const SharedGame& game) {
  static const GameInfo none;
  return game ? game->info : none;
}

std::size_t input_limit(const RulesInfo& rules) {
  return rules.max_input_bytes != 0 ? rules.max_input_bytes : limits::max_input_bytes;
}

}  // namespace reprise
