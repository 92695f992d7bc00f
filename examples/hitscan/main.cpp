// Two bots duel over a slow link, first with lag compensation and then without.
#include <deque>
#include <iostream>
#include <reprise/c_rules.hpp>
#include <reprise/match.hpp>

#include "bot.hpp"

namespace {

using namespace hitscan;

/// Each way takes this many frames of 1/60 s, so a round trip takes 167 ms.
constexpr std::size_t link_frames = 5;
constexpr int duel_frames = 900;

/// One direction of a connection.
class Link {
 public:
  /// Takes this frame's messages, and returns those that arrive in it.
  std::vector<Bytes> pass(std::vector<Bytes> sent) {
    frames_.push_back(std::move(sent));
    std::vector<Bytes> arrived = std::move(frames_.front());
    frames_.pop_front();
    return arrived;
  }

 private:
  std::deque<std::vector<Bytes>> frames_{link_frames};
};

struct Client {
  PredictingSession session;
  Bot bot;
  Link up{}, down{};
};

HitCounts duel(View view) {
  const Rules rules = rules_from_c(reprise_rules_v1);
  World world;
  Match match(world, {}, rules);
  GeometryCache geometry;
  const auto connect = [&](Id player, Id target) {
    SessionOptions options;
    options.rules = rules;
    return Client{PredictingSession(match.connect(player), geometry, options),
                  Bot(target, view, std::uint32_t(player))};
  };
  Client clients[] = {connect(1, 2), connect(2, 1)};
  for (int frame = 0; frame < duel_frames; ++frame) {
    match.advance();
    for (auto& [session, bot, up, down] : clients) {
      for (const Bytes& message : down.pass(match.messages_for(session.peer())))
        session.receive(message);
      bot.play(session);
      for (const Bytes& message : up.pass(session.take_messages()))
        match.receive(session.peer(), message);
    }
  }
  return clients[0].bot.hits;
}

void show(const char* aim, const HitCounts& hits) {
  std::cout << "aiming at the " << aim << ": " << hits.cancelled << " of " << hits.predicted
            << " predicted hits were cancelled\n";
}

}  // namespace

int main() try {
  show("confirmed tick", duel(View::Confirmed));
  show("predicted present", duel(View::Predicted));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
