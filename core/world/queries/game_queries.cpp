#include "reprise/limits.hpp"
#include "world/operations/game_tables.hpp"
#include "world/queries/query_handlers.hpp"

namespace reprise {
namespace {

/// The costs of copying one of the memory's fields, and one byte, into an answer and its reply.
constexpr std::uint64_t listed_field_cost_ns = 200, listed_byte_cost_ns = 1;

}  // namespace

Answer plan_answer(const protocol::ReadGame& query) {
  return [with_fields = query.with_fields()](const WorldState& world, WorkMeter meter) {
    const GameInfo& game = game_in(world.game);
    const std::size_t bytes =
        game.parameters.size() + (game.result ? game.result->bytes.size() : 0);
    meter.spend(listed_byte_cost_ns * bytes +
                (with_fields ? listed_field_cost_ns * game.rules.fields.size() : 0));
    protocol::QueryResultT result;
    protocol::GameStateT& table = *(result.game = spare_box(protocol::GameStateT{}));
    with_spare_memory(table.name);
    with_spare_memory(table.version);
    with_spare_memory(table.parameters);
    with_spare_memory(table.result);
    fill_game_table(game, with_fields, table);
    return result;
  };
}

Answer plan_answer(const protocol::ReadMemory& query) {
  const std::size_t offset = query.offset();
  const std::size_t most = query.max_bytes().value_or(std::uint32_t{limits::max_memory_bytes});
  return [offset, most](const WorldState& world, WorkMeter meter) {
    const auto rest = std::span(world.memory).subspan(std::min(offset, world.memory.size()));
    const auto bytes = rest.first(std::min(most, rest.size()));
    meter.spend(listed_byte_cost_ns * bytes.size());
    protocol::QueryResultT result;
    with_spare_memory(result.memory).assign(bytes.begin(), bytes.end());
    return result;
  };
}

}  // namespace reprise
