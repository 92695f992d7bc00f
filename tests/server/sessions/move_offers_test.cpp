// The requests between servers, when they are bad, repeated or out of order.

#include "server/support/moving_match.hpp"
#include "storage/json_of.hpp"

namespace reprise {
namespace {

using ::testing::IsEmpty;

/// It holds the requests of a real move, which `b` has not seen.
struct OfferedMatch : testing::Test, MoveScene {
  OfferedMatch() : MoveScene(3) {
    match.create(a, R"("players": [1])");
    play(5);
    fleet.fate = [this](FleetServer&, FleetServer*, const protocol::RequestT& request) {
      if (const auto* sent = request.operation.AsOfferMatch()) offer = *sent;
      if (const auto* sent = request.operation.AsCopyRecording()) parts.push_back(*sent);
      if (const auto* sent = request.operation.AsPrepareMove()) rest = *sent;
      return MessageFate();
    };
    fleet.ask(a, move_to(fleet.servers[2]));
  }

  template <class Operation>
  std::string tell(Operation operation, std::uint64_t number = 1) {
    operation.move->number = number;
    return verdict(b.client->ask_with(std::move(operation), ""));
  }
  std::string settle(bool commit, std::uint64_t number = 1) {
    protocol::SettleMoveT request;
    request.move = std::make_unique<protocol::MoveIdT>(*offer.move);
    request.commit = commit;
    return tell(request, number);
  }
  void offer_and_copy(std::uint64_t number = 1) {
    EXPECT_EQ(tell(offer, number), "OfferAccepted");
    for (const protocol::CopyRecordingT& part : parts) EXPECT_EQ(tell(part, number), "Done");
  }
  bool runs() { return b.host->find("w") && b.host->find("w")->match.is_running(); }
  void expect_nothing_left() {
    EXPECT_THAT(match_files_of(b), IsEmpty());
    EXPECT_THAT(b.disk.list("data/moves"), IsEmpty());
    EXPECT_FALSE(b.host->is_taken("w"));
    EXPECT_EQ(b.host->describe().matches, 0U);
  }

  protocol::OfferMatchT offer;
  std::vector<protocol::CopyRecordingT> parts;
  protocol::PrepareMoveT rest;
};

TEST_F(OfferedMatch, RunsOnlyOnceItsOwnMoveIsCommittedAndThenForGood) {
  offer_and_copy(2);
  EXPECT_EQ(tell(rest, 2), "Done");
  EXPECT_EQ(tell(rest, 2), "NotFound prepare_move.move");
  EXPECT_EQ(settle(true, 1), "NotFound settle_move.move");
  EXPECT_EQ(settle(true, 3), "NotFound settle_move.move");
  EXPECT_EQ(settle(false, 1), "Done");
  EXPECT_EQ(tell(offer, 2), "AlreadyExists offer_match.move.world");
  EXPECT_FALSE(runs());
  EXPECT_EQ(settle(true, 2), "Done");
  EXPECT_EQ(settle(false, 2), "Done");
  EXPECT_EQ(tell(offer, 3), "AlreadyExists offer_match.move.world");
  EXPECT_TRUE(runs());
  b.client->info(R"("end_match": {})");
  b.restart();
  EXPECT_EQ(settle(true, 2), "Done");
  EXPECT_FALSE(runs());
}

TEST_F(OfferedMatch, GivesWayToALaterAttemptButNotToAnEarlierOne) {
  offer_and_copy(1);
  EXPECT_EQ(tell(rest, 1), "Done");
  offer_and_copy(2);
  offer_and_copy(3);
  EXPECT_EQ(tell(offer, 2), "AlreadyExists offer_match.move.world");
  EXPECT_EQ(tell(offer, 3), "AlreadyExists offer_match.move.world");
  EXPECT_EQ(tell(parts[0], 2), "NotFound copy_recording.move");
  EXPECT_EQ(settle(false, 2), "Done");
  EXPECT_EQ(b.host->describe().matches, 1U);
  EXPECT_EQ(tell(rest, 3), "Done");
  EXPECT_EQ(settle(false, 3), "Done");
  expect_nothing_left();
}

TEST_F(OfferedMatch, IsForgottenWhenNothingMoreIsHeardOfIt) {
  EXPECT_EQ(tell(parts[0]), "NotFound copy_recording.move");
  EXPECT_EQ(tell(rest), "NotFound prepare_move.move");
  EXPECT_EQ(settle(true), "NotFound settle_move.move");
  const std::chrono::milliseconds most_of_its_time(limits::max_move_offer_ms - 1000);
  tell(offer);
  b.executor.pass(most_of_its_time);
  EXPECT_EQ(tell(parts[0]), "Done");
  b.executor.pass(most_of_its_time);
  EXPECT_EQ(b.host->describe().matches, 1U);
  b.executor.pass(most_of_its_time);
  expect_nothing_left();
}

TEST_F(OfferedMatch, IsRefusedForABadOffer) {
  const auto tell_changed = [&](const std::function<void(protocol::OfferMatchT&)>& change) {
    protocol::OfferMatchT changed = offer;
    change(changed);
    return verdict(b.client->ask_with(std::move(changed), ""));
  };
  EXPECT_EQ(tell_changed([](auto& bad) { bad.move.reset(); }), "InvalidValue offer_match.move");
  EXPECT_EQ(tell_changed([](auto& bad) { bad.move->world = "../w"; }),
            "InvalidValue offer_match.move.world");
  EXPECT_EQ(tell_changed([](auto& bad) { bad.move->match = ""; }),
            "InvalidValue offer_match.move.match");
  EXPECT_EQ(tell(offer, 0), "InvalidValue offer_match.move.number");
  EXPECT_EQ(tell_changed([](auto& bad) { bad.recordings = {"../w"}; }),
            "InvalidValue offer_match.recordings");
  EXPECT_EQ(tell_changed([](auto& bad) { bad.simulation_revision = 999; }),
            "VersionMismatch offer_match.simulation_revision");
  expect_nothing_left();
}

TEST_F(OfferedMatch, IsDroppedForABadPart) {
  const std::vector<std::pair<std::function<void(protocol::CopyRecordingT&)>, std::string>> cases =
      {{[](auto& bad) { bad.name = "../w"; }, "InvalidValue copy_recording.name"},
       {[](auto& bad) { bad.name = "v"; }, "InvalidValue copy_recording.offset"},
       {[](auto& bad) { --bad.offset; }, "InvalidValue copy_recording.offset"},
       {[](auto& bad) { bad.bytes.resize(limits::max_recording_part_bytes + 1); },
        "LimitExceeded copy_recording.bytes"}};
  for (const auto& [change, expected] : cases) {
    tell(offer);
    tell(parts[0]);
    protocol::CopyRecordingT changed = parts.at(1);
    change(changed);
    EXPECT_EQ(tell(std::move(changed)), expected);
    expect_nothing_left();
  }
}

TEST_F(OfferedMatch, IsDroppedForABadStateOrFile) {
  using Change = std::function<void(protocol::PrepareMoveT&, protocol::WorldFileT&)>;
  const std::vector<std::pair<Change, std::string>> cases = {
      {[](auto& bad, auto&) { bad.snapshot.resize(40); }, "snapshot"},
      {[](auto& bad, auto&) { ++bad.follows->last_tick; }, "follows"},
      {[](auto& bad, auto&) { ++bad.follows->checksum; }, "follows"},
      {[](auto& bad, auto&) { bad.world_file = "{"; }, "world_file"},
      {[](auto&, auto& file) { file.recording = "v"; }, "follows"},
      {[](auto&, auto& file) { file.series = "../w"; }, "world_file"},
      {[](auto&, auto& file) { file.match.reset(); }, "world_file"},
      {[](auto&, auto& file) { file.match_id = "other"; }, "world_file"},
      {[](auto&, auto& file) { file.life->end_reason = protocol::EndReason::Owner; }, "world_file"},
      {[](auto&, auto& file) {
         file.metadata.push_back(std::make_unique<protocol::MetadataEntryT>());
       },
       "world_file"},
      {[](auto&, auto& file) { file.rules->name = "chess"; }, ""}};
  for (const auto& [change, field] : cases) {
    offer_and_copy();
    protocol::PrepareMoveT changed = rest;
    auto file = parse_json<protocol::WorldFileT>(rest.world_file);
    change(changed, file);
    if (changed.world_file == rest.world_file) changed.world_file = json_of(file);
    EXPECT_THAT(tell(changed), testing::ContainsRegex(" prepare_move.?" + field));
    expect_nothing_left();
  }
}

TEST_F(OfferedMatch, IsDroppedIfItsLastPartIsMissing) {
  tell(offer);
  tell(parts[0]);
  EXPECT_EQ(tell(rest), "InvalidValue prepare_move.follows");
  expect_nothing_left();
}

TEST_F(OfferedMatch, TakesNoRecordingThatAnotherWorldHasMadeMeanwhile) {
  offer_and_copy();
  b.create_match(R"("recording": "w")", "v");
  const std::set<std::string> others = {"w.rpl", "worlds/v.json", "worlds/v.spare",
                                        "worlds/v.synced"};
  EXPECT_EQ(tell(rest), "AlreadyExists prepare_move");
  EXPECT_EQ(match_files_of(b), others);
}

TEST_F(OfferedMatch, IsHeldIfItsUnconfirmedTicksAreBad) {
  offer_and_copy();
  rest.unconfirmed->entries.assign(40, 0xff);
  tell(rest);
  EXPECT_EQ(settle(true), "Done");
  EXPECT_THAT(b.info().held, testing::HasSubstr("ReleaseWorld"));
  b.client->info(R"("release_world": {})");
  EXPECT_TRUE(runs());
}

}  // namespace
}  // namespace reprise
