// A match with rules, in which an input arrives five ticks late.
#include <iostream>
#include <reprise/match.hpp>
#include <reprise/reprise.hpp>

using namespace reprise;

struct Score {
  std::uint32_t points;
};

void rules(RulesTick& tick) {
  auto& score = tick.memory_as<Score>();
  for (const Player& player : tick.read_players()) {
    if (!player.once.empty()) tick.raise_event({.subject = ++score.points});
  }
}

void show(const MatchUpdate& update) {
  std::cout << "redid " << update.rollback_ticks << " ticks\n";
  for (const auto& [key, status, event] : update.events)
    std::cout << "point " << event.subject << ": " << EnumNameEventStatus(status) << '\n';
}

int main() try {
  World world;
  Match match(world, {}, rules);
  match.join(1);
  match.join(2);
  show(match.advance(5));
  match.add_input(1, 0, {.once = {1}});
  show(match.advance());
  match.add_input(2, 0, {});
  show(match.advance());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
