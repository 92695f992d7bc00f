// The session: its handshake, the order of its replies, and bad frames.

#include <cstring>
#include <limits>
#include <random>

#include "server/support/local_client.hpp"

namespace reprise {
namespace {

using Need = Session::Need;

WireBytes kick_frame() {
  return request_frame(9, "w", R"("step": {"ticks": 0, "commands": [
      {"apply_impulse": {"body": 2, "impulse": [123.25, 0, 0]}}],
      "queries": [{"cast_ray": {"origin": [0, 9, 0], "translation": [0, -9, 0]}}]})");
}

using Handshake = EmptyHostTest;
using Sessions = EmptyHostTest;
using BadFrames = BallWorldTest;

TEST_F(Handshake, StatesTheThreeVersionsAndThePrecision) {
  LocalClient newcomer(host, LocalClient::WithoutHandshake{});
  const auto replies = newcomer.exchange(opening_bytes());
  ASSERT_EQ(verdict(replies.at(0)), "Welcome");
  const protocol::WelcomeT& welcome = *replies[0].outcome.AsWelcome();
  EXPECT_EQ(replies[0].id, 1U);
  EXPECT_EQ(welcome.protocol_version, protocol_version);
  EXPECT_EQ(welcome.format_version, format_version);
  EXPECT_EQ(welcome.simulation_revision, simulation_revision);
  EXPECT_EQ(welcome.precision, precision());
  EXPECT_EQ(welcome.max_frame_bytes, limits::max_frame_bytes);
}

TEST_F(Handshake, ThatFailsEndsTheSessionAndNamesTheField) {
  const std::string other = precision() == protocol::Precision::Single ? "double" : "single";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"("hello": {"protocol_version": 999})", "VersionMismatch hello.protocol_version"},
      {hello_with(R"("format_version": 0)"), "VersionMismatch hello.format_version"},
      {hello_with(R"("simulation_revision": 999)"), "VersionMismatch hello.simulation_revision"},
      {hello_with(R"("precision": )" + quote_json(other)), "VersionMismatch hello.precision"},
      {R"("create_world": {})", "InvalidValue hello"}};
  for (const auto& [operation, expected] : cases) {
    LocalClient newcomer(host, LocalClient::WithoutHandshake{});
    EXPECT_EQ(verdict(newcomer.exchange(magic_bytes() + request_frame(1, "w", operation)).at(0)),
              expected);
    EXPECT_EQ(newcomer.need, Need::Nothing);
  }
  EXPECT_TRUE(host.list().worlds.empty());
}

TEST_F(Handshake, MustBeSmall) {
  LocalClient newcomer(host, LocalClient::WithoutHandshake{});
  EXPECT_EQ(verdict(newcomer.exchange(magic_bytes() + size_prefix(100'000)).at(0)),
            "LimitExceeded");
}

TEST_F(Sessions, AnswerPipelinedRequestsInOrderAndGoOnAfterARefusal) {
  const auto replies = client.exchange(
      request_frame(30, "w", R"("create_world": {})") + request_frame(20, "w", R"("step": {})") +
      request_frame(50, "other", R"("step": {})") + request_frame(20, "w", R"("step": {})"));
  ASSERT_EQ(replies.size(), 4U);
  EXPECT_THAT((std::vector{replies[0].id, replies[1].id, replies[2].id, replies[3].id}),
              ::testing::ElementsAre(30, 20, 50, 20));
  EXPECT_EQ(verdict(replies[2]), "NotFound world");
  EXPECT_EQ(replies[3].outcome.AsStepResult()->tick, 2U);
}

TEST_F(Sessions, StopServingWhileTheirOutputIsNotTaken) {
  client.create(never_sleeping_scene());
  const WireBytes step = request_frame(2, "w", R"("step": {"ticks": 0})");
  const WireBytes read = request_frame(3, "w", R"("read_state": {})");
  constexpr std::size_t pairs = 1000;
  for (std::size_t i = 0; i < pairs; ++i) client.session.receive(step + read);

  std::size_t replies = 0;
  int pauses = 0;
  for (Need need; (need = client.run_one_slice()) != Need::Input;) {
    if (need != Need::Drain) continue;
    ++pauses;
    const std::size_t backlog = client.session.backlog_bytes();
    EXPECT_EQ(client.run_one_slice(), Need::Drain);
    EXPECT_EQ(client.session.backlog_bytes(), backlog);
    replies += client.take_replies().size();
  }
  EXPECT_GE(pauses, 2);
  EXPECT_EQ(replies + client.take_replies().size(), 2 * pairs);
}

TEST_F(BadFrames, CutAtAnyLengthChangeNothing) {
  const std::uint64_t digest = client.digest();
  const WireBytes frame = kick_frame();

  for (std::size_t length = 1; length < frame.size(); ++length) {
    const WireBytes part(frame.data(), frame.data() + length);
    LocalClient half_sent(host);
    EXPECT_TRUE(half_sent.exchange(part).empty());
    half_sent.session.end_of_input();
    EXPECT_EQ(verdict(half_sent.take_replies().at(0)), "Io");

    // This is the same cut with a size prefix that matches it. The last bytes may be only padding.
    if (length < 4 || length > frame.size() - 8) continue;
    const WireBytes body(part.begin() + 4, part.end());
    const auto replies =
        LocalClient(host).exchange(size_prefix(static_cast<std::uint32_t>(body.size())) + body);
    EXPECT_NE(replies.at(0).outcome.AsFailure(), nullptr) << length;
  }
  EXPECT_EQ(client.digest(), digest);

  client.exchange(frame);
  EXPECT_NE(client.digest(), digest);
}

TEST_F(BadFrames, WithMutatedBytesAreServedOrRefusedWhole) {
  std::mt19937_64 random(2);
  const WireBytes original = kick_frame();
  int refused = 0;
  int served = 0;
  for (std::size_t trial = 0; trial < 12 * original.size(); ++trial) {
    WireBytes frame = original;
    frame[4 + trial % (frame.size() - 4)] ^= static_cast<std::uint8_t>(1 + random() % 255);
    if (trial % 3 == 0) frame[4 + random() % (frame.size() - 4)] = 0xff;

    const std::uint64_t digest = client.digest();
    LocalClient newcomer(host);
    newcomer.session.receive(frame);
    // A mutation may ask for a great many ticks.
    if (newcomer.run_one_slice() == Need::Worker) newcomer.session.end_of_input();
    const auto replies = newcomer.exchange({});
    const protocol::FailureT* failure = replies.at(0).outcome.AsFailure();
    if (failure != nullptr && !failure->partial) {
      ++refused;
      ASSERT_NE(failure->code, ErrorCode::Internal) << failure->message;
      ASSERT_EQ(client.digest(), digest) << "trial " << trial;
    } else {
      ++served;
    }
    if (host.list().worlds.empty()) client.create(ball_scene);
  }
  EXPECT_GT(refused, 100);
  EXPECT_GT(served, 100);
}

TEST_F(BadFrames, WithANumberThatIsNotFiniteAreRefusedByIdAndField) {
  const std::uint64_t digest = client.digest();
  using Double = std::numeric_limits<double>;
  for (const double value : {Double::quiet_NaN(), Double::infinity()}) {
    WireBytes frame = kick_frame();
    const double marker = 123.25;
    std::memcpy(memmem(frame.data(), frame.size(), &marker, sizeof marker), &value, sizeof value);
    const auto replies = client.exchange(frame);
    EXPECT_EQ(replies.at(0).id, 9U);
    EXPECT_THAT(verdict(replies[0]),
                ::testing::StartsWith("InvalidValue step.commands[0].apply_impulse.impulse"));
  }
  EXPECT_EQ(client.digest(), digest);
}

TEST_F(BadFrames, WithAnUnknownOrMissingOperationAreRefusedById) {
  for (const std::uint8_t type : std::initializer_list<std::uint8_t>{0, 200}) {
    flatbuffers::FlatBufferBuilder builder;
    const auto value = type == 0 ? 0 : protocol::CreateListWorlds(builder).Union();
    builder.FinishSizePrefixed(
        protocol::CreateRequest(builder, 5, 0, static_cast<protocol::Operation>(type), value));
    const auto replies = client.exchange(
        {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()});
    ASSERT_EQ(replies.size(), 1U);
    EXPECT_EQ(replies[0].id, 5U);
    EXPECT_NE(replies[0].outcome.AsFailure(), nullptr);
    EXPECT_EQ(client.need, Need::Input);
  }
}

TEST_F(BadFrames, WithoutAReadableIdEndTheSessionAfterTheEarlierReplies) {
  const WireBytes list = request_frame(2, "", R"("list_worlds": {})");
  for (const WireBytes& bad : {size_prefix(0), size_prefix(8) + WireBytes(8, 0xee),
                               size_prefix(0x7fffffff), request_frame(0, "w", R"("step": {})")}) {
    LocalClient newcomer(host);
    const auto replies = newcomer.exchange(list + bad + list);
    ASSERT_EQ(replies.size(), 2U);
    EXPECT_EQ(verdict(replies[0]), "WorldList");
    EXPECT_EQ(replies[1].id, 0U);
    EXPECT_NE(replies[1].outcome.AsFailure(), nullptr);
    EXPECT_EQ(newcomer.need, Need::Nothing);
  }
}

}  // namespace
}  // namespace reprise
