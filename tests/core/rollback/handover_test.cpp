// A match that goes on at another host.
#include <gmock/gmock.h>

#include "core/rollback/network.hpp"
#include "rollback/messages.hpp"
#include "support/refusal.hpp"

namespace reprise::support {
namespace {

/// A match in the pit, and the world that it holds.
struct PitHost {
  PitHost(World start, const protocol::MatchSettingsT& settings)
      : world(std::move(start)), match(world, settings, pit_rules) {}

  World world;
  Match match;
};

std::unique_ptr<PitHost> host_at_confirmed_tick(const PitHost& old) {
  return std::make_unique<PitHost>(World::from_snapshot(old.world.confirmed().snapshot()),
                                   old.match.settings());
}

std::unique_ptr<PitHost> handed_over(const PitHost& old) {
  auto next = host_at_confirmed_tick(old);
  next->match.resume_from(old.match.unconfirmed_ticks());
  return next;
}

protocol::BatchT lift_of_ball(std::uint64_t height) {
  protocol::BatchT batch;
  batch.commands.push_back(boxed(set_position(pit_ball, {1, 1 + double(height % 8) / 4, 0})));
  return batch;
}

/// Makes one random call, and returns what the caller is told.
std::string make_random_call(Match& match, Random& random) {
  const Id player = 1 + random.below(3);
  const std::uint64_t kind = random.below(100), value = random.bits();
  const std::uint64_t tick =
      match.world().confirmed_tick() + random.below(random.one_in(8) ? 90 : 25);
  const PlayerInput input{{std::uint8_t(value % 3 * 120), 128}, Bytes(value % 16 == 0 ? 1 : 0, 9)};
  bool is_new = true;
  const std::string answer = refusal_text([&] {
    if (kind < 55) {
      is_new = match.add_input(player, match.next_input_tick(player), input);
    } else if (kind < 80) {
      is_new = match.add_input(player, tick, input);
    } else if (kind < 86) {
      match.join(player, tick);
    } else if (kind < 88) {
      match.leave(player, tick + 20);
    } else if (kind < 94) {
      is_new = match.schedule(tick, player, value % 2, lift_of_ball(value));
    } else if (kind < 97) {
      match.apply(lift_of_ball(value));
    } else if (kind < 99) {
      is_new = match.unschedule(tick, player, value % 2);
    } else {
      match.withdraw_inputs(player);
    }
  });
  return is_new ? answer : "known";
}

/// Returns all that a caller sees of a random match: answers, ticks, hashes and digests.
std::vector<std::string> play_with_handovers(std::uint64_t seed,
                                             std::unique_ptr<PitHost> (*move)(const PitHost&)) {
  Random random(seed), moments(seed);
  protocol::MatchSettingsT settings;
  settings.substitute = protocol::Substitute(seed % 2);
  settings.max_scheduled_batches = 6;
  auto host = std::make_unique<PitHost>(pit_world(), settings);
  std::vector<std::string> seen;
  for (std::uint64_t confirmed = 0; confirmed < 200;) {
    for (std::uint64_t calls = random.below(10); calls > 0; --calls)
      seen.push_back(make_random_call(host->match, random));
    if (move != nullptr && moments.one_in(6)) host = move(*host);
    const std::uint32_t ticks = host->match.advance(std::uint32_t(random.below(3))).ticks;
    seen.push_back(std::to_string(ticks) + " ticks to " + std::to_string(host->world.tick()));
    while (confirmed < host->world.confirmed_tick()) {
      const World& past = host->world.at(++confirmed);
      seen.push_back(std::to_string(past.hash()) + " " + std::to_string(past.digest()));
    }
  }
  return seen;
}

TEST(Handover, AMatchThatIsHandedOverAtRandomMomentsConfirmsTheSameHashes) {
  for (const std::uint64_t seed : seeds()) {
    const std::vector<std::string> unmoved = play_with_handovers(seed, nullptr);
    EXPECT_EQ(play_with_handovers(seed, handed_over), unmoved) << seed;
    EXPECT_NE(play_with_handovers(seed, host_at_confirmed_tick), unmoved) << seed;
  }
}

TEST(Handover, WhatNoHostCouldHaveWrittenIsRefusedAndChangesNothing) {
  PitHost old(pit_world(), {});
  old.match.join(1);
  old.match.advance(30);
  old.match.join(2, 40);
  const protocol::UnconfirmedTicksT sound = old.match.unconfirmed_ticks();
  ASSERT_EQ(sound.confirmed_tick, 10U);
  const auto next = host_at_confirmed_tick(old);
  const auto expect_refused = [&](const char* text, auto damage) {
    protocol::UnconfirmedTicksT given = sound;
    damage(given);
    EXPECT_THAT(refusal_text([&] { next->match.resume_from(given); }), testing::HasSubstr(text));
  };
  const auto expect_entry_refused = [&](const char* text, const TimelineEntry& entry) {
    expect_refused(text, [&](auto& given) { append_entry(entry, given.entries); });
  };
  expect_refused("confirmed_tick: is not", [](auto& given) { ++given.confirmed_tick; });
  expect_refused("tick: must be from 10 to 50", [](auto& given) { given.tick = 51; });
  expect_refused("tick: must be from 10 to 50", [](auto& given) { given.tick = 9; });
  expect_refused("entries: is cut short", [](auto& given) { given.entries.pop_back(); });
  expect_refused("1 items instead of 2", [](auto& given) { given.awaited_inputs.pop_back(); });
  expect_refused("[0].player", [](auto& given) { given.awaited_inputs[0] = {3, 10}; });
  expect_refused("[1].tick", [](auto& given) { given.awaited_inputs[1] = {2, 39}; });
  expect_refused("[1].tick", [](auto& given) { given.awaited_inputs[1] = {2, no_tick}; });
  expect_entry_refused("is repeated", {40, EntryKind::Join, 2});
  expect_entry_refused("who is in the match", {20, EntryKind::Join, 1});
  expect_entry_refused("who is not in the match", {20, EntryKind::Leave, 2});
  expect_entry_refused("who is not in the match", {20, EntryKind::Input, 2});
  expect_entry_refused("still awaited", {10, EntryKind::Input, 1});
  expect_entry_refused("cannot give", {20, EntryKind::Join, 0});
  expect_entry_refused("is not from 0 to", {std::uint64_t{1} << 40, EntryKind::Input, 1});
  expect_entry_refused("not a size-prefixed", {20, EntryKind::ScheduledBatch, 1, 1, {}, {1, 2}});

  EXPECT_FALSE(next->match.has_player(2));
  next->match.resume_from(sound);
  EXPECT_EQ(next->world.digest(), old.world.digest());
  EXPECT_THAT(refusal_text([&] { next->match.resume_from(sound); }), testing::HasSubstr("gone on"));
}

/// Raises an event in each tick, whose subject is the first player's held input.
void echoing_rules(RulesTick& tick) {
  protocol::RaiseEventT event;
  event.code = 1 + tick.world().tick();
  for (const protocol::PlayerT& player : tick.world().players())
    event.subject += player.held.empty() ? 0 : player.held[0];
  tick.apply(event);
}

TEST(Handover, ASessionThatFollowsLateReportsTheEventsOfEveryConfirmedTickOnce) {
  for (const Id player : {Id{0}, Id{2}}) {
    World first_world;
    Match first(first_world, {}, echoing_rules);
    first.join(1);
    GeometryCache geometry;
    PredictingSession session(first.connect(player), geometry, {.rules = echoing_rules});
    std::vector<std::uint64_t> subjects;
    const auto play = [&](Match& match, int ticks, bool is_heard) {
      for (; ticks > 0; --ticks) {
        const std::uint64_t tick = match.world().tick();
        match.add_input(1, tick, {{std::uint8_t(tick)}});
        match.substitute_before(tick);
        match.advance();
        if (!is_heard) continue;
        for (const Bytes& message : match.messages_for(session.peer())) session.receive(message);
        for (const MatchEvent& told : session.update().events) {
          EXPECT_NE(told.status, protocol::EventStatus::Unknown);
          if (told.status == protocol::EventStatus::Confirmed)
            subjects.push_back(told.event.subject);
        }
      }
    };
    play(first, 30, true);
    play(first, 5, false);
    World second_world = World::from_snapshot(first_world.confirmed().snapshot());
    Match second(second_world, {}, echoing_rules);
    second.resume_from(first.unconfirmed_ticks());
    play(second, 10, false);
    session.rejoin(second.connect(player), geometry);
    play(second, 30, true);

    ASSERT_GT(subjects.size(), 60U);
    for (std::size_t tick = 0; tick < subjects.size(); ++tick) EXPECT_EQ(subjects[tick], tick);
  }
}

TEST(Handover, ASessionWhoseHostWaitsGoesUpToItsTickAndThenKeepsItsPace) {
  World world;
  Match match(world);
  match.join(1);
  match.advance(10);
  protocol::MatchWelcomeT welcome = match.connect(1);
  welcome.waiting = true;
  GeometryCache geometry;
  PredictingSession session(welcome, geometry);
  const auto play_frame = [&](std::uint32_t host_ticks) {
    session.update();
    for (const Bytes& message : session.take_messages()) match.receive(session.peer(), message);
    match.advance(host_ticks);
    for (const Bytes& message : match.messages_for(session.peer())) session.receive(message);
  };
  for (int frame = 0; frame < 60; ++frame) play_frame(0);
  EXPECT_EQ(session.world().tick(), 10U);
  for (int frame = 0; frame < 30; ++frame) {
    play_frame(1);
    EXPECT_LE(session.world().tick(), world.tick() + 3);
  }
  EXPECT_GE(session.world().tick() + 1, world.tick());
}

}  // namespace
}  // namespace reprise::support
