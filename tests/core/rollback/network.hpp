// A host and its clients on a seeded network that delays, loses, repeats and reorders messages.
#pragma once

#include <gtest/gtest.h>

#include <list>
#include <map>

#include "core/rollback/pit_game.hpp"
#include "reprise/match.hpp"
#include "reprise/predicting_session.hpp"
#include "rollback/verified_message.hpp"
#include "support/random.hpp"

namespace reprise::support {

inline constexpr double frame_ms = 1000.0 / 60;

/// Each way takes half the round trip and half the jitter.
struct NetworkQuality {
  double round_trip_ms = 150, jitter_ms = 50, loss = 0.05, duplication = 0.05;
};

/// One direction of a connection.
class LossyLink {
 public:
  void send(const std::vector<Bytes>& messages, double now_ms, const NetworkQuality& quality,
            Random& random) {
    for (const Bytes& message : messages) {
      ASSERT_LE(message.size(), 1200U);
      bytes_sent += message.size();
      for (int copies = random.between(0, 1) < quality.duplication ? 2 : 1; copies > 0; --copies) {
        if (random.between(0, 1) < quality.loss) continue;
        const double jitter = random.between(-quality.jitter_ms, quality.jitter_ms);
        in_flight_.emplace(now_ms + (quality.round_trip_ms + jitter) / 2, message);
      }
    }
  }

  std::vector<Bytes> arrived(double now_ms) {
    std::vector<Bytes> messages;
    while (!in_flight_.empty() && in_flight_.begin()->first <= now_ms)
      messages.push_back(std::move(in_flight_.extract(in_flight_.begin()).mapped()));
    return messages;
  }

  std::size_t bytes_sent = 0;

 private:
  std::multimap<double, Bytes> in_flight_;
};

/// What one side was shown of a confirmed tick.
struct ConfirmedTick {
  std::uint64_t hash = 0, digest = 0;
  std::vector<Bytes> events;

  bool operator==(const ConfirmedTick&) const = default;
};

/// Records the ticks that one side confirms, and checks that its events keep their contract.
struct ConfirmedLog {
  void see(const World& world, const MatchUpdate& update) {
    for (const MatchEvent& told : update.events) {
      if (told.status == protocol::EventStatus::Predicted) {
        EXPECT_TRUE(keys.insert(told.key).second) << "a key was predicted twice";
        open_keys.insert(told.key);
        continue;
      }
      EXPECT_EQ(open_keys.erase(told.key), 1U) << "a key was settled that was not open";
      if (told.status == protocol::EventStatus::Cancelled) {
        ++cancelled;
      } else if (told.status == protocol::EventStatus::Unknown) {
        EXPECT_LE(told.event.tick, joined_tick);
      } else {
        ticks[told.event.tick].events.push_back(pack_message(told.event));
      }
    }
    for (; seen_tick < world.confirmed_tick(); ++seen_tick) {
      const World& past = world.at(seen_tick + 1);
      ticks[past.tick()].hash = past.hash();
      ticks[past.tick()].digest = past.digest();
    }
  }

  std::uint64_t joined_tick = 0, seen_tick = 0, cancelled = 0;
  std::map<std::uint64_t, ConfirmedTick> ticks;
  std::set<std::uint64_t> keys, open_keys;
};

/// Describes the first difference between what the log holds and a run with every input on time, or
/// is empty if there is none.
inline std::string first_difference(const ConfirmedLog& log,
                                    const std::map<std::uint64_t, ConfirmedTick>& on_time) {
  for (const auto& [tick, seen] : log.ticks) {
    if (seen != on_time.at(tick)) return "tick " + std::to_string(tick);
  }
  return "";
}

/// A game's first state, and its rules.
struct SimulatedGame {
  World (*make_world)() = pit_world;
  Rules rules = pit_rules;
};

struct SimulatedClient {
  Id player = 0;
  Rules rules = pit_rules;
  /// If this is set, it gives each frame's input and updates the session. Otherwise the input is
  /// random.
  std::function<const MatchUpdate&(PredictingSession&)> play;
  /// The length of a frame on the client's clock. The host's is `frame_ms`.
  double period_ms = frame_ms;
  bool online = true;

  double next_frame_ms = 0, welcome_ms = 0;
  std::optional<protocol::MatchWelcomeT> welcome;
  std::uint64_t peer = 0;
  GeometryCache geometry;
  std::optional<PredictingSession> session;
  LossyLink up, down;
  ConfirmedLog log;
  std::size_t geometry_received = 0, resynchronised = 0;
  std::uint64_t shots_sent = 0;
};

class SimulatedMatch : public WorldObserver {
 public:
  explicit SimulatedMatch(std::uint64_t seed, const protocol::MatchSettingsT& settings = {},
                          NetworkQuality network = {}, SimulatedGame game = {})
      : random(seed),
        quality(network),
        played(std::move(game)),
        match(world, settings, played.rules) {
    world.set_observer(this);
  }

  SimulatedClient& add_client(Id player, Rules rules = {}) {
    SimulatedClient& client = clients.emplace_back();
    client.player = player;
    client.rules = rules ? std::move(rules) : played.rules;
    client.period_ms = frame_ms * random.between(0.99, 1.01);
    client.next_frame_ms = now_ms + random.between(0, frame_ms);
    connect(client);
    return client;
  }

  /// The welcome goes by a channel that loses nothing.
  void connect(SimulatedClient& client) {
    client.welcome = match.connect(client.player, client.geometry.hashes());
    client.peer = client.welcome->peer;
    client.geometry_received += client.welcome->geometry.size();
    client.welcome_ms = now_ms + quality.round_trip_ms / 2;
    client.online = true;
  }

  void run(std::uint64_t frames) {
    for (; frames > 0 && !testing::Test::HasFailure(); --frames) {
      host_frame();
      now_ms += frame_ms;
      for (SimulatedClient& client : clients) {
        for (; client.next_frame_ms < now_ms; client.next_frame_ms += client.period_ms)
          client_frame(client);
      }
    }
  }

  void on_commands(const World& shown, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource source) override {
    if (source == protocol::BatchSource::Rules) return;
    protocol::BatchT& batch = confirmed_batches[shown.tick()].emplace_back();
    for (const auto* command : commands) batch.commands.emplace_back(command->UnPack());
  }
  void on_step(const World&) override {}

  /// What a plain world, which is never rewound, makes of the confirmed inputs given on time.
  std::map<std::uint64_t, ConfirmedTick> run_on_time() {
    std::map<std::uint64_t, ConfirmedTick> ticks;
    World plain = played.make_world();
    while (plain.tick() < world.confirmed_tick()) {
      for (const protocol::BatchT& batch : confirmed_batches[plain.tick()]) plain.apply(batch);
      run_rules(plain, played.rules);
      plain.step();
      ConfirmedTick& tick = ticks[plain.tick()] = {plain.hash(), plain.digest()};
      for (const protocol::EventT& event : plain.events())
        tick.events.push_back(pack_message(event));
    }
    return ticks;
  }

  Random random;
  NetworkQuality quality;
  double now_ms = 0;
  SimulatedGame played;
  World world = played.make_world();
  Match match;
  ConfirmedLog log;
  std::vector<protocol::RefusedBatchT> refused;
  std::size_t max_history_bytes = ~std::size_t{0};
  std::list<SimulatedClient> clients;
  /// The confirmed batches by tick, except for those that the rules gave.
  std::map<std::uint64_t, std::vector<protocol::BatchT>> confirmed_batches;

 private:
  void host_frame() {
    for (SimulatedClient& client : clients) {
      for (const Bytes& message : client.up.arrived(now_ms)) match.receive(client.peer, message);
    }
    const MatchUpdate& update = match.advance();
    log.see(world, update);
    refused.insert(refused.end(), update.refused.begin(), update.refused.end());
    world.trim_history(max_history_bytes);
    for (SimulatedClient& client : clients) {
      if (client.online) client.down.send(match.messages_for(client.peer), now_ms, quality, random);
    }
  }

  void take_welcome(SimulatedClient& client) {
    if (client.session) {
      client.session->rejoin(*client.welcome, client.geometry);
    } else {
      client.session.emplace(*client.welcome, client.geometry, SessionOptions{client.rules});
    }
    client.log.joined_tick = client.log.seen_tick = client.session->world().tick();
    auto& ticks = client.log.ticks;
    ticks.erase(ticks.upper_bound(client.log.seen_tick), ticks.end());
    client.welcome.reset();
  }

  const MatchUpdate& play_at_random(SimulatedClient& client) {
    PredictingSession& session = *client.session;
    if (client.player != 0 && random.one_in(8))
      session.hold(Bytes{std::uint8_t(random.bits()), std::uint8_t(random.bits())});
    if (match.has_player(client.player) && random.one_in(40)) {
      session.send_once(Bytes{std::uint8_t(random.bits())});
      ++client.shots_sent;
    }
    return session.update();
  }

  void client_frame(SimulatedClient& client) {
    const double at_ms = client.next_frame_ms;
    if (client.welcome && client.welcome_ms <= at_ms) take_welcome(client);
    if (!client.session || client.welcome) return;
    PredictingSession& session = *client.session;
    for (const Bytes& message : client.down.arrived(at_ms)) session.receive(message);
    client.log.see(session.world(), client.play ? client.play(session) : play_at_random(client));
    const std::vector<Bytes> messages = session.take_messages();
    if (!client.online) return;
    client.up.send(messages, at_ms, quality, random);
    if (const auto wanted = session.take_wanted_state())
      match.receive_state(client.peer, wanted->tick, wanted->snapshot);
    if (!session.should_resynchronise()) return;
    ++client.resynchronised;
    connect(client);
  }
};

}  // namespace reprise::support
