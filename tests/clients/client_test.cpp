// The C++ client against servers that follow a script. tests/server uses it with the real one.

#include "reprise/client.hpp"

#include "clients/scripted_server.hpp"

namespace reprise {
namespace {

TEST(Clients, SendAHelloThenNumberedRequestsThatNameTheirWorld) {
  const ScriptedServer server([](RawSocket& client) {
    welcome(client);
    const WireBytes frame = client.next_frame().value();
    const auto& request = check_message<protocol::Request>(frame);
    EXPECT_EQ(request.id(), 2U);
    EXPECT_EQ(request.world()->str(), "arena");
    EXPECT_EQ(request.operation_as_Step()->ticks(), 3U);
    client.send(reply_frame(2, R"("step_result": {"tick": 3})"));
  });
  Client client(server.address);
  EXPECT_EQ(client.welcome().simulation_revision, 42U);
  EXPECT_EQ(client.step("arena", R"({"ticks": 3})").tick, 3U);
}

TEST(Clients, ThrowARefusalAsAnErrorAndStayUsable) {
  const ScriptedServer server(answering(
      {reply_frame(2, R"("failure": {"code": "not_found", "field": "world", "message": "a\nb"})"),
       reply_frame(3, R"("failure": {"code": "io", "partial": {"tick": 7}})"),
       reply_frame(4, R"("step_result": {"tick": 8})")}));
  Client client(server.address);
  EXPECT_THAT([&] { client.step("w"); }, fails_with(ErrorCode::NotFound, R"(world: a\nb)"));
  try {
    client.step("w", 100);
    ADD_FAILURE() << "the step did not fail";
  } catch (const IncompleteStep& stopped) {
    EXPECT_EQ(stopped.partial().tick, 7U);
  }
  EXPECT_EQ(client.step("w").tick, 8U);
}

TEST(Clients, GiveEachAnswerOnceInAnyOrder) {
  const ScriptedServer server(answering({reply_frame(2, R"("step_result": {"tick": 1})"),
                                         reply_frame(3, R"("step_result": {"tick": 2})")}));
  Client client(server.address);
  const auto first = client.send("w", protocol::StepT{});
  const auto second = client.send("w", protocol::StepT{});
  EXPECT_EQ(client.receive(second).tick, 2U);
  EXPECT_EQ(client.receive(first).tick, 1U);
  EXPECT_THAT([&] { client.receive(first); }, fails_with(ErrorCode::NotFound));
  EXPECT_THAT([&] { client.receive(Pending<protocol::StepResultT>{9}); },
              fails_with(ErrorCode::NotFound));
}

TEST(Clients, KeepPushesApartFromAnswersAndInOrder) {
  const ScriptedServer server(
      answering({reply_frame(2, R"("world_info": {})") + reply_frame(2, R"("update": {"tick": 1})"),
                 reply_frame(3, R"("progress": {"tick": 5})") +
                     reply_frame(2, R"("notice": {"kind": "ended"})") +
                     reply_frame(3, R"("step_result": {"tick": 9})")}));
  Client client(server.address);
  const std::uint64_t subscription = client.subscribe("w");
  EXPECT_EQ(client.step("v", 9).tick, 9U);

  const protocol::ReplyT update = client.poll().value();
  EXPECT_EQ(update.id, subscription);
  EXPECT_EQ(update.outcome.AsUpdate()->tick, 1U);
  EXPECT_EQ(client.poll()->outcome.type, protocol::Outcome::Progress);
  EXPECT_EQ(client.poll()->outcome.type, protocol::Outcome::Notice);
  EXPECT_FALSE(client.poll());
}

TEST(Clients, ServeAGameLoopWithoutWaiting) {
  // Nothing is answered before the third request, so any call that waited would time out.
  const ScriptedServer server(answering({{},
                                         {},
                                         reply_frame(2, R"("step_result": {"tick": 1})") +
                                             reply_frame(3, R"("step_result": {"tick": 2})") +
                                             reply_frame(4, R"("failure": {"code": "denied"})")}));
  Client client(server.address);
  const auto kept = client.send("w", protocol::StepT{});
  const std::uint64_t dropped = client.post("w", protocol::StepT{});
  EXPECT_FALSE(client.try_receive(kept));
  EXPECT_FALSE(client.poll());

  const std::uint64_t refused = client.post("w", protocol::StepT{});
  std::optional<protocol::ReplyT> push;
  while (!push) push = client.poll();
  EXPECT_EQ(push->id, refused);
  EXPECT_EQ(push->outcome.AsFailure()->code, ErrorCode::Denied);
  EXPECT_EQ(client.try_receive(kept).value().tick, 1U);
  EXPECT_THAT([&] { client.receive(Pending<protocol::StepResultT>{dropped}); },
              fails_with(ErrorCode::NotFound));
}

TEST(Clients, GiveTheLastPushesBeforeTheEndOfTheConnection) {
  const ScriptedServer server([](RawSocket& client) {
    welcome(client);
    client.next_frame();
    client.send(reply_frame(2, R"("world_info": {})") + reply_frame(2, R"("update": {})") +
                reply_frame(0, R"("failure": {"code": "io", "message": "stopping"})"));
  });
  Client client(server.address);
  client.subscribe("w");
  EXPECT_TRUE(client.poll(ClientOptions::default_timeout));
  EXPECT_THAT([&] { client.poll(ClientOptions::default_timeout); },
              fails_with(ErrorCode::Io, "stopping"));
}

TEST(Clients, DoNotDeadlockWithAServerThatWritesBeforeItReadsOn) {
  // In each direction, far more than the sockets' buffers hold.
  constexpr std::size_t count = 24;
  const WireBytes megabyte(1 << 20);
  const ScriptedServer server([&](RawSocket& client) {
    welcome(client);
    protocol::SavedSnapshotT saved;
    saved.bytes = megabyte;
    protocol::ReplyT reply;
    reply.outcome.Set(saved);
    for (reply.id = 2; client.next_frame(); ++reply.id) client.send(frame_of(reply));
  });
  Client client(server.address);
  protocol::SaveSnapshotT request;
  request.name.assign(megabyte.size(), 'a');
  std::vector<Pending<protocol::SavedSnapshotT>> requests(count);
  for (auto& pending : requests) pending = client.send("w", request);
  for (const auto& pending : requests) {
    EXPECT_EQ(client.receive(pending).bytes.size(), megabyte.size());
  }
}

TEST(Clients, GiveUpOnAReplyThatIsNotWellFormed) {
  const std::vector<std::pair<WireBytes, ErrorCode>> cases = {
      {size_prefix(8) + WireBytes(8, 0xee), ErrorCode::Malformed},
      {size_prefix(0xfffffff0), ErrorCode::LimitExceeded},
      {reply_frame(3, R"("step_result": {})"), ErrorCode::Malformed},
      {reply_frame(2, R"("world_list": {})"), ErrorCode::Malformed},
      {reply_frame(2, ""), ErrorCode::Malformed},
      {reply_frame(0, R"("failure": {"code": "in_use"})"), ErrorCode::InUse}};
  for (const auto& [reply, code] : cases) {
    const ScriptedServer server(answering({reply}));
    Client client(server.address);
    EXPECT_THAT([&] { client.step("w"); }, fails_with(code));
    EXPECT_THAT([&] { client.list_worlds(); }, fails_with(code));
  }
}

TEST(Clients, RefuseARequestOverTheServersLimitWithoutSendingIt) {
  const ScriptedServer server([](RawSocket& client) {
    welcome(client, 200);
    EXPECT_LE(client.next_frame().value().size(), 200U);
    client.send(reply_frame(2, R"("world_list": {})"));
  });
  Client client(server.address);
  EXPECT_THAT([&] { client.create_world("w", std::string(200, ' ')); },
              fails_with(ErrorCode::LimitExceeded));
  EXPECT_TRUE(client.list_worlds().worlds.empty());
}

TEST(Clients, TimeOutOnASilentServer) {
  const ScriptedServer server(answering({}));
  Client client(server.address);
  client.set_timeout(std::chrono::milliseconds(20));
  EXPECT_THAT([&] { client.step("w"); }, fails_with(ErrorCode::Io, "timed out"));
}

TEST(Clients, NoticeAServerThatLeavesOrIsNotReprise) {
  const ScriptedServer leaving([](RawSocket& client) { client.next_frame(); });
  EXPECT_THAT([&] { Client{leaving.address}; }, fails_with(ErrorCode::Io, leaving.address));

  const ScriptedServer foreign([](RawSocket& client) {
    client.next_frame();
    client.send({'H', 'T', 'T', 'P'});
  });
  EXPECT_THAT([&] { Client{foreign.address}; }, fails_with(ErrorCode::Malformed, "magic"));
}

TEST(Clients, NameTheAddressThatRefusesThem) {
  // A port that is bound but does not listen refuses, and nobody else can take it meanwhile.
  const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
  const RawSocket owner(descriptor);
  const std::string address = bind_to_free_port(descriptor);
  EXPECT_THAT([&] { Client{address}; }, fails_with(ErrorCode::Io, address + ": cannot connect"));
}

TEST(Clients, ARefusalSaysWhereAMatchHasMoved) {
  const ScriptedServer server(
      answering({reply_frame(2, R"("failure": {"code": "not_found", "moved_to": "there:7"})")}));
  try {
    Client(server.address).read_result("m");
    FAIL();
  } catch (const MovedMatch& moved) {
    EXPECT_EQ(moved.code(), ErrorCode::NotFound);
    EXPECT_EQ(moved.moved_to(), "there:7");
  }
}

TEST(Clients, ADownloadEndsAtTheSizeThatItBeganWithAndFailsIfTheFileShrinks) {
  const auto part = [](std::uint64_t id, const std::string& fields) {
    return reply_frame(id, R"("recording_part": {)" + fields + "}");
  };
  const ScriptedServer server(
      answering({part(2, R"("bytes": [1, 2], "size_bytes": 3)"),
                 part(3, R"("bytes": [3, 4], "size_bytes": 9)"),
                 part(4, R"("bytes": [1, 2], "size_bytes": 3)"), part(5, R"("size_bytes": 2)")}));
  Client client(server.address);
  EXPECT_EQ(client.download_recording("r"), (WireBytes{1, 2, 3}));
  EXPECT_THROW(client.download_recording("r"), Error);
}

}  // namespace
}  // namespace reprise
