// The command line of `reprise remote`. Each action fills in one request.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "protocol/parse_number.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/requests_generated.h"
#include "reprise/protocol/text.hpp"
#include "tool/program/arguments.hpp"
#include "tool/remote/remote.hpp"

namespace reprise::cli {
namespace {

constexpr const char* remote_footer = R"(Examples:
  reprise remote create arena scene.json --record arena
  reprise remote command arena '{"apply_impulse": {"body": 2, "impulse": [500, 0, 0]}}'
  reprise remote step arena --ticks 60
  reprise remote clock arena real-time
  reprise remote watch arena --every 60 --body 2
  reprise remote drain --to 10.0.0.8:7707
  reprise remote download arena arena.rpl

Each answer is one line of JSON. Whatever the server refuses exits with 2.)";

constexpr std::uint64_t max_uint32 = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint64_t max_timeout_s = 86'400;

using TakeText = std::function<void(const std::string&)>;

/// One subcommand of `remote`, whose options edit an operation.
template <class Operation>
class RemoteAction {
 public:
  RemoteAction(CLI::App& parent, RemoteRequest& invocation, const char* name, const char* help)
      : app(*parent.add_subcommand(name, help)) {
    app.callback(
        [&invocation, made = operation] { invocation.request.operation.Set(std::move(*made)); });
    if (!protocol::is_for_server(
            protocol::OperationTraits<typename Operation::TableType>::enum_value))
      add_positional(app, "WORLD", invocation.request.world, "The world's name");
  }

  CLI::Option* text(const std::string& name, const char* kind, const std::string& help,
                    TakeText take) {
    const auto take_each = [one = std::move(take)](const CLI::results_t& values) {
      for (const std::string& value : values) one(value);
      return true;
    };
    return app.add_option(name, take_each, help)->type_name(kind);
  }

  void body_ids(std::vector<std::uint64_t>& ids) {
    text("--body", "ID", "Only this body; may be repeated", [&ids](const std::string& value) {
      ids.push_back(parse_count("--body", value, 1, limits::max_id));
    })->take_all();
  }

  void flag(const char* name, bool& field, bool value, const char* help) {
    app.add_flag_callback(name, [&field, value] { field = value; }, help);
  }

  void output_file(std::filesystem::path& path) {
    text("FILE", "", "Where to write it, on this machine", [&path](const std::string& file) {
      if (file.empty() || file == "-")
        throw Error(ErrorCode::InvalidValue, "FILE", "needs a file's name, not " + excerpt(file));
      path = file;
    })->required();
  }

  void page() {
    app.add_option("--after", operation->after, "Start after this name")->type_name("NAME");
    add_count(app, "--limit", operation->limit, 1, limits::max_listed_items,
              "The most to list (default: 100)");
  }

  void contents() {
    flag("--no-bodies", operation->with_bodies, false, "Leave out the bodies that changed");
    flag("--no-events", operation->with_events, false, "Leave out the events");
    flag("--hashes", operation->with_tick_hashes, true, "Add the hash of every tick");
  }

  CLI::App& app;
  /// The subcommand's callback keeps this alive.
  std::shared_ptr<Operation> operation = std::make_shared<Operation>();
};

/// `words` are in the order of the enum's values.
template <class Enum>
Enum parse_word(const char* name, const std::string& text,
                const std::array<const char*, 3>& words) {
  std::string word = CLI::detail::to_lower(text);
  std::ranges::replace(word, '_', '-');
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return static_cast<Enum>(found - words.begin());
  throw Error(ErrorCode::InvalidValue, name,
              excerpt(text) + " is not " + words[0] + ", " + words[1] + " or " + words[2]);
}

double parse_speed(const std::string& text) {
  const std::optional<double> speed = parse_decimal<double>(text);
  if (speed && std::isfinite(*speed)) return *speed;
  throw Error(ErrorCode::InvalidValue, "--speed", excerpt(text) + " is not a number");
}

/// Declares a step of no ticks that carries commands or queries. `item` is the word for one of
/// them.
void declare_json_step(CLI::App& app, RemoteRequest& invocation, const std::string& item,
                       const char* help, void (*add_json)(const std::string&, protocol::StepT&)) {
  RemoteAction<protocol::StepT> action(app, invocation, item.c_str(), help);
  protocol::StepT& step = *action.operation;
  step.ticks = 0;
  const auto take = [&step, add_json](const std::string& json) { add_json(json, step); };
  action.text("JSON", "", "A " + item + " or a list of them, or - for standard input", take)
      ->required();
}

void declare_world_actions(CLI::App& app, RemoteRequest& invocation) {
  app.add_subcommand("list", "Describe every world")->callback([&invocation] {
    invocation.request.operation.Set(protocol::ListWorldsT());
  });

  RemoteAction<protocol::CreateWorldT> create(app, invocation, "create", "Make a world");
  protocol::CreateWorldT& creation = *create.operation;
  create.text("INPUT", "", "A scene, snapshot or glTF file, or - for standard input",
              [&](const std::string& input) { set_world_source(input, creation, invocation); });
  create.app.add_option("--record", creation.recording, "Record it, so that it outlives a restart")
      ->type_name("NAME");
  add_input_revision(create.app, invocation.revision);
  const auto run_in_real_time = [&creation] {
    creation.clock = std::make_unique<protocol::SetClockT>();
    creation.clock->mode = protocol::ClockMode::RealTime;
  };
  create.app.add_flag_callback("--real-time", run_in_real_time, "Start its clock");

  RemoteAction<protocol::ForkWorldT> fork(app, invocation, "fork", "Copy a world");
  add_positional(fork.app, "NAME", fork.operation->name, "The copy's name");
  fork.app.add_option("--record", fork.operation->recording, "Record the copy")->type_name("NAME");

  RemoteAction<protocol::MoveToRevisionT> move(app, invocation, "move",
                                               "Move a world to a later simulation revision");
  add_count(move.app, "--revision", move.operation->revision, 1, max_uint32, "That revision")
      ->required();
  move.app.add_option("--record", move.operation->recording, "The recording that starts")
      ->type_name("NAME");

  const RemoteAction<protocol::DestroyWorldT> destroy(app, invocation, "destroy", "Remove a world");

  RemoteAction<protocol::ReleaseWorldT> release(app, invocation, "release",
                                                "Let a held world go on");
  add_count(release.app, "--tick", release.operation->tick, 1, limits::max_tick,
            "The tick to go on from, if ticks were lost (default: the first after them)");
  release.app.add_option("--rules", release.operation->rules, "Other rules to go on with")
      ->type_name("NAME");
  release.app
      .add_option("--rules-version", release.operation->rules_version,
                  "Their version (default: the newest)")
      ->type_name("VERSION");
}

void declare_driving_actions(CLI::App& app, RemoteRequest& invocation) {
  RemoteAction<protocol::StepT> step(app, invocation, "step", "Advance a world");
  add_count(step.app, "--ticks", step.operation->ticks, 0, limits::max_ticks_per_request,
            "Steps to take (default: 1)");
  add_count(step.app, "--expect", step.operation->expected_tick, 0, limits::max_tick,
            "The tick to start from, which makes it safe to repeat");
  step.contents();

  declare_json_step(app, invocation, "command", "Apply commands, all or none", add_json_commands);

  RemoteAction<protocol::SetClockT> clock(app, invocation, "clock",
                                          "Run a world in real time, or not");
  protocol::SetClockT& setting = *clock.operation;
  clock.text("MODE", "", "by-request, real-time or paused", [&setting](const std::string& mode) {
    setting.mode =
        parse_word<protocol::ClockMode>("MODE", mode, {"by-request", "real-time", "paused"});
  });
  clock.text("--speed", "X", "Simulated seconds in a real one",
             [&setting](const std::string& speed) { setting.speed = parse_speed(speed); });

  RemoteAction<protocol::InviteT> invite(app, invocation, "invite", "Get the token for a role");
  protocol::InviteT& invitation = *invite.operation;
  invite
      .text("ROLE", "", "spectator, player or owner",
            [&invitation](const std::string& role) {
              invitation.role =
                  parse_word<protocol::Role>("ROLE", role, {"spectator", "player", "owner"});
            })
      ->required();
  add_count(invite.app, "--player", invitation.player, 0, limits::max_id, "The player's id");
  add_count(invite.app, "--lifetime", invitation.lifetime_s, 1, max_uint32,
            "Seconds after which the pass expires (default: never)");
}

void declare_reading_actions(CLI::App& app, RemoteRequest& invocation) {
  RemoteAction<protocol::ReadStateT> inspect(app, invocation, "inspect", "Print a world's state");
  inspect.operation->with_digest = true;
  inspect.body_ids(inspect.operation->bodies);

  declare_json_step(app, invocation, "query", "Run casts and other queries", add_json_queries);

  RemoteAction<protocol::SubscribeT> watch(app, invocation, "watch", "Print a world's updates");
  add_count(watch.app, "--every", watch.operation->every, 1, max_uint32, "Only each Nth tick");
  add_count(watch.app, "--count", invocation.updates, 1, limits::max_tick,
            "Stop after this many updates");
  watch.body_ids(watch.operation->bodies);
  watch.contents();

  RemoteAction<protocol::SaveSnapshotT> save(app, invocation, "save", "Fetch a world's snapshot");
  save.output_file(invocation.output_file);
}

void declare_fleet_actions(CLI::App& app, RemoteRequest& invocation) {
  const RemoteAction<protocol::ReadServerT> status(app, invocation, "status",
                                                   "Describe the server's room for matches");
  const RemoteAction<protocol::ListRulesT> rules(app, invocation, "rules",
                                                 "List the rules that new matches can use");
  const RemoteAction<protocol::ReloadRulesT> reload(app, invocation, "reload-rules",
                                                    "Have the server look for new rules");

  RemoteAction<protocol::DrainT> drain(app, invocation, "drain", "Take no new matches");
  drain.app.add_option("--to", drain.operation->to, "Hand the running ones to this server")
      ->type_name("HOST:PORT");
  drain.flag("--cancel", drain.operation->cancel, true, "Stop draining");

  const RemoteAction<protocol::MoveMatchT> move(app, invocation, "move-match",
                                                "Hand a running match to another server");
  add_positional(move.app, "ADDRESS", move.operation->to, "That server's HOST:PORT");
  move.app.add_option("--client-address", move.operation->client_address, "Where clients reach it")
      ->type_name("ADDRESS");
}

void declare_result_actions(CLI::App& app, RemoteRequest& invocation) {
  const RemoteAction<protocol::ReadResultT> result(app, invocation, "result",
                                                   "Print the result of a match that has ended");
  add_positional(result.app, "WORLD", result.operation->world, "The name that its world had");

  RemoteAction<protocol::ListResultsT>(app, invocation, "results", "List the stored results")
      .page();

  RemoteAction<protocol::SubscribeResultsT> watch(app, invocation, "watch-results",
                                                  "Print each result as its match ends");
  watch.flag("--stored", watch.operation->with_stored, true, "Begin with the stored results");
  add_count(watch.app, "--count", invocation.updates, 1, limits::max_tick,
            "Stop after this many results");

  RemoteAction<protocol::ListRecordingsT> list(app, invocation, "recordings",
                                               "List the recordings");
  list.app.add_option("--prefix", list.operation->prefix, "Only names that start with this")
      ->type_name("TEXT");
  list.page();

  RemoteAction<protocol::ReadRecordingT> download(app, invocation, "download", "Fetch a recording");
  add_positional(download.app, "NAME", download.operation->name, "The recording's name");
  download.output_file(invocation.output_file);
}

}  // namespace

std::function<ExitStatus()> declare_remote(CLI::App& program) {
  const auto held = std::make_shared<RemoteRequest>();
  RemoteRequest& invocation = *held;
  CLI::App& app = *program.add_subcommand("remote", "Drive and watch the worlds of a server");
  app.footer("")->require_subcommand(0, 1)->fallthrough();
  app.add_option("--server", invocation.server,
                 "HOST:PORT, tls://HOST:PORT or unix:PATH (default: $REPRISE_SERVER, or " +
                     std::string(default_address) + ")")
      ->type_name("ADDRESS");
  app.add_option("--token-file", invocation.token_file,
                 "The server's token or a pass's (default: $REPRISE_TOKEN)")
      ->type_name("FILE");
  app.add_option("--ca-file", invocation.client.ca_file,
                 "Certificates to trust for tls:// (default: the system's)")
      ->type_name("FILE");
  add_parsed(
      app, "--timeout", "SECONDS",
      [&invocation](const std::string& text) {
        invocation.client.timeout =
            std::chrono::seconds(parse_count("--timeout", text, 1, max_timeout_s));
      },
      "For connecting and for an answer, but not for steps, commands or queries (default: 60)");

  declare_world_actions(app, invocation);
  declare_driving_actions(app, invocation);
  declare_reading_actions(app, invocation);
  declare_fleet_actions(app, invocation);
  declare_result_actions(app, invocation);
  app.add_subcommand("call", "Send any request of the protocol")
      ->add_option_function<std::string>(
          "JSON",
          [&invocation](const std::string& json) { invocation.request = request_from_json(json); },
          R"(Such as {"world": "arena", "stop_recording": {}}, or - for standard input)")
      ->required()
      ->type_name("");
  // The footer is set last, since subcommands would inherit it.
  app.footer(remote_footer);

  return [held, &app] {
    if (app.get_subcommands().empty()) {
      throw Error(ErrorCode::InvalidValue, "",
                  "say what to do, such as list, create or step (see reprise remote --help)");
    }
    return remote(std::move(*held));
  };
}

}  // namespace reprise::cli
