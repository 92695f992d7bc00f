#include "tool/program/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "platform/token.hpp"
#include "reprise/limits.hpp"
#include "reprise/replay/versions.hpp"
#include "reprise/version.hpp"
#include "tool/shared/console.hpp"

namespace reprise::cli {
namespace {

/// More threads than this seldom help a scene of a game's size.
constexpr unsigned max_default_threads = 8;

constexpr const char* subcommand_advice =
    "say run, verify, diff, view or another subcommand (see --help)";

constexpr const char* program_footer = R"(Examples:
  reprise run scene.json --record match.rpl
  reprise verify match.rpl
  reprise run --help

Exit status:
  0  done; for a check, at least one tick was compared and all matched
  1  a divergence or a difference was found
  2  bad usage or input
  3  a recording is cut short or damaged; what could be read of it matched)";

constexpr const char* run_footer = R"(Examples:
  reprise run scene.json --ticks 120 --json --every 30
  reprise run scene.json --record match.rpl --trace scene.trace --save end.snap
  reprise run end.snap --ticks 60)";

constexpr const char* view_footer = R"(Examples:
  reprise view match.rpl
  reprise view mine.rpl theirs.rpl
  reprise view ws://127.0.0.1:7707/arena)";

constexpr const char* import_footer = R"(Examples:
  reprise import level.glb --output level.json
  reprise import level.obj --scale 0.01 --up z > level.json)";

constexpr const char* verify_footer = R"(Examples:
  reprise verify match.rpl
  reprise verify scene.trace --threads 1 --simd baseline
  reprise verify . --json)";

constexpr const char* info_footer = R"(Examples:
  reprise info match.rpl
  reprise info end.snap --json)";

constexpr const char* diff_footer = R"(Examples:
  reprise diff match.rpl scene.trace
  reprise diff end.snap match.rpl --json
  reprise diff match.rpl match.rpl --tolerance 0.01)";

constexpr const char* golden_footer = R"(Examples:
  reprise golden update .
  reprise golden check . --junit golden.xml)";

constexpr const char* bench_footer = R"(Examples:
  reprise bench scene.json --json
  reprise bench scene.json --ticks 300 --skip 120 --threads 2 --json)";

/// The values of every subcommand's options.
struct Arguments {
  RunRequest run;
  ImportRequest import_request;
  ViewRequest view;
  VerifyRequest verify;
  DiffRequest diff;
  GoldenRequest golden;
  InfoRequest info;
  BenchRequest bench;

  // These go into a request once all are parsed.
  std::optional<std::uint64_t> threads, jobs;
  std::optional<Simd> simd;
  std::optional<double> distance_m, angle_rad;

  Simd chosen_simd() const { return simd ? *simd : simd_from_environment(); }

  WorldOptions world_options(unsigned default_threads) const {
    const auto count = static_cast<unsigned>(threads.value_or(default_threads));
    return {count > 1 ? std::make_shared<ThreadPool>(count) : nullptr, chosen_simd()};
  }
};

template <class Request>
void add_input(CLI::App& app, Request& request) {
  add_positional(app, "INPUT", request.input, "A scene, a glTF file or a snapshot");
  add_count(app, "--ticks", request.ticks, 0, limits::max_tick,
            "Steps to take (default: the scene's \"ticks\", or 600)");
  add_input_revision(app, request.revision);
}

void add_engine_options(CLI::App& app, Arguments& arguments, unsigned default_threads) {
  add_count(app, "--threads", arguments.threads, 1, limits::max_threads,
            fmt::format("Threads to step on; changes no result (default: {})", default_threads));
  const auto parse = [&arguments](const std::string& text) {
    arguments.simd = parse_simd("--simd", text);
  };
  add_parsed(app, "--simd", "KIND", parse,
             "best, baseline, avx2, avx512 or scalar; changes no result "
             "(default: $REPRISE_SIMD, or best)");
}

void declare_view(CLI::App& app, Arguments& arguments, unsigned cores) {
  CLI::App& command =
      *app.add_subcommand("view", "Watch a run, two runs or a live world in the browser")
           ->footer(view_footer);
  command
      .add_option("INPUT", arguments.view.inputs,
                  "A recording, a scene or a snapshot; two of them; or ws://HOST:PORT/WORLD")
      ->required()
      ->expected(1, 2)
      ->type_name("");
  add_count(command, "--ticks", arguments.view.ticks, 0, limits::max_tick,
            "Steps to take of a scene or a snapshot (default: the scene's \"ticks\", or 600)");
  add_input_revision(command, arguments.view.revision);
  add_count(command, "--port", arguments.view.port, 0, UINT16_MAX,
            "The port on 127.0.0.1 (default: a free one)");
  command.add_flag("--no-open", arguments.view.no_open, "Only print the address");
  command.add_flag("--resimulate", arguments.view.resimulate,
                   "Simulate even where that is not the recorded match, and label it");
  add_alone_flag(command, arguments.view.alone);
  add_rules_option(command, arguments.view.rules);
  add_engine_options(command, arguments, cores);
}

void declare_import(CLI::App& app, ImportRequest& request) {
  CLI::App& command = *app.add_subcommand("import", "Write a glTF or OBJ file as scene JSON")
                           ->footer(import_footer);
  add_positional(command, "INPUT", request.input, "A .gltf, .glb or .obj file, or a scene");
  const auto set_output = [&request](const std::string& text) { request.output = text; };
  CLI::Option* output = add_parsed(command, "OUTPUT", "", set_output, "The same as --output");
  add_output(command, "--output,-o", request.output, "Write here (default: standard output)");
  output->excludes("--output");
  command
      .add_option("--scale", request.options.scale,
                  "Metres to each unit of level geometry (default: 1)")
      ->type_name("FACTOR");
  const auto set_up = [&request](const std::string& text) {
    const bool z = text == "z" || text == "Z";
    if (!z && text != "y" && text != "Y") {
      throw Error(ErrorCode::InvalidValue, "--up", "must be y or z, not " + excerpt(text));
    }
    request.options.up = z ? protocol::UpAxis::Z : protocol::UpAxis::Y;
  };
  add_parsed(command, "--up", "AXIS", set_up, "Its up axis: y or z (default: y)");
}

CLI::Option* add_margin(CLI::App& app, const std::string& name, const char* unit,
                        std::optional<double>& value, const std::string& description) {
  const auto parse = [&value, name](const std::string& text) { value = parse_margin(name, text); };
  return add_parsed(app, name, unit, parse, description);
}

void declare_diff(CLI::App& app, Arguments& arguments, unsigned cores) {
  CLI::App& diff = *app.add_subcommand("diff", "Say where two runs or states first differ, and why")
                        ->footer(diff_footer);
  add_positional(diff, "A", arguments.diff.a, "A recording, a snapshot or a trace");
  add_positional(diff, "B", arguments.diff.b, "Another, of any of those kinds");
  diff.add_flag("--json", arguments.diff.json, "Print one JSON object");
  CLI::Option* tolerance = add_margin(diff, "--tolerance", "METRES", arguments.distance_m,
                                      "Ask only whether every body stays this close");
  add_margin(diff, "--angle-tolerance", "RADIANS", arguments.angle_rad,
             "The same for rotations (default: the number given to --tolerance)")
      ->needs(tolerance);
  diff.add_flag("--shared-ticks", arguments.diff.options.shared_ticks,
                "Let one file end before the other");
  add_alone_flag(diff, arguments.diff.options.alone);
  add_rules_option(diff, arguments.diff.rules);
  add_count(diff, "--limit", arguments.diff.options.max_listed, 1, limits::max_listed_differences,
            fmt::format("The most entries of each list (default: {})", DiffOptions().max_listed));
  add_engine_options(diff, arguments, cores);
}

DiffRequest diff_request(const Arguments& arguments, unsigned cores) {
  DiffRequest request = arguments.diff;
  request.options.world = arguments.world_options(cores);
  if (const std::optional<double> distance_m = arguments.distance_m) {
    request.options.tolerance = {*distance_m, arguments.angle_rad.value_or(*distance_m)};
  }
  return request;
}

VerifyRequest verify_request(const Arguments& arguments, unsigned cores) {
  VerifyRequest request = arguments.verify;
  request.threads = static_cast<unsigned>(arguments.threads.value_or(cores));
  request.jobs = std::min(request.threads, unsigned(arguments.jobs.value_or(request.threads)));
  request.simd = arguments.chosen_simd();
  return request;
}

void declare_golden(CLI::App& app, Arguments& arguments, unsigned cores) {
  CLI::App& golden = *app.add_subcommand("golden", "Check or update a folder of golden traces")
                          ->footer(golden_footer)
                          ->require_subcommand(0, 1);
  CLI::App* check = golden.add_subcommand("check", "Compare each scene with its trace");
  CLI::App* update = golden.add_subcommand("update", "Write each scene's trace");
  for (CLI::App* action : {check, update}) {
    add_positional(*action, "DIR", arguments.golden.folder, "A folder of NAME.json and NAME.trace");
    action->add_flag("--json", arguments.golden.json, "Print one JSON object for each scene");
    add_engine_options(*action, arguments, cores);
  }
  CLI::Option* move =
      add_revision(*update, "--revision", arguments.golden.revision,
                   "Move the traces to this simulation revision (default: each keeps its own)");
  add_revision(*update, "--add-revision", arguments.golden.added_revision,
               "Also keep a trace of this revision, as NAME.revisionN.trace")
      ->excludes(move);
  add_output(*check, "--junit", arguments.golden.junit, "Also write a JUnit XML report");
  add_output(*check, "--failures", arguments.golden.failures,
             "Where failing scenes are recorded (default: beside them)")
      ->type_name("DIR");
}

GoldenRequest golden_request(const CLI::App& golden, const Arguments& arguments, unsigned cores) {
  if (golden.get_subcommands().empty()) {
    throw Error(ErrorCode::InvalidValue, "golden", "say check or update (see --help)");
  }
  GoldenRequest request = arguments.golden;
  request.update = golden.got_subcommand("update");
  request.world = arguments.world_options(cores);
  return request;
}

void declare_subcommands(CLI::App& app, Arguments& arguments, unsigned cores) {
  CLI::App& run = *app.add_subcommand("run", "Step a scene or a snapshot")->footer(run_footer);
  add_input(run, arguments.run);
  CLI::Option* json = run.add_flag("--json", arguments.run.json, "Print the final state as JSON");
  add_count(run, "--every", arguments.run.every, 1, limits::max_tick,
            "Also print the first tick and each Nth after it")
      ->needs(json);
  run.add_flag("--meshes", arguments.run.meshes, "Also print the drawn mesh of each figure")
      ->needs(json);
  add_recorder_options(run, add_output(run, "--record", arguments.run.record, "Write a recording"),
                       arguments.run.recording, arguments.run.markers);
  add_output(run, "--trace", arguments.run.trace, "Write every tick's hash as text");
  add_output(run, "--save", arguments.run.save, "Write the final state as a snapshot");
  add_count(run, "--check-rollback", arguments.run.check_rollback, 1, limits::max_history_ticks,
            "On every tick, test a rewind from N ticks of a wrong future");
  add_output(run, "--rules", arguments.run.rules, "Run this shared library's rules in every tick");
  run.add_option("--parameters", arguments.run.parameters, "Start the game with these parameters")
      ->type_name("TEXT");
  add_count(run, "--seed", arguments.run.seed, 0, ~std::uint64_t{0},
            "Start the game with this seed");
  add_engine_options(run, arguments, cores);
  declare_import(app, arguments.import_request);
  declare_view(app, arguments, cores);

  CLI::App& verify =
      *app.add_subcommand("verify", "Replay recordings and traces, comparing each tick")
           ->footer(verify_footer);
  add_positional(verify, "PATH", arguments.verify.paths,
                 "A recording, NAME.trace beside NAME.json, or a folder of them");
  verify.add_flag("--json", arguments.verify.json, "Print one JSON object for each file");
  add_rules_option(verify, arguments.verify.rules,
                   "Also check that this library's rules give each recording's commands");
  add_alone_flag(verify, arguments.verify.alone);
  verify.add_flag("--list", arguments.verify.list,
                  "Only list what would be checked, with each run's segments");
  add_engine_options(verify, arguments, cores);
  add_count(
      verify, "--jobs", arguments.jobs, 1, limits::max_threads,
      "Files or parts of a recording at once, which share the threads (default: one a thread)");

  declare_diff(app, arguments, cores);
  declare_golden(app, arguments, cores);

  CLI::App& info =
      *app.add_subcommand("info", "Describe a file without stepping it")->footer(info_footer);
  add_positional(info, "FILE", arguments.info.file, "A recording, a snapshot, a scene or a trace");
  info.add_flag("--json", arguments.info.json, "Print one JSON object");
  add_alone_flag(info, arguments.info.alone);

  CLI::App& bench =
      *app.add_subcommand("bench", "Time the steps of a scene or a snapshot")->footer(bench_footer);
  add_input(bench, arguments.bench);
  add_count(bench, "--skip", arguments.bench.skip, 0, limits::max_tick,
            "Leave the first N of those steps out of the timing (default: 1)");
  CLI::Option* rollback = add_count(bench, "--rollback", arguments.bench.rollback, 1,
                                    limits::max_history_ticks, "Also time rollbacks of N ticks");
  add_count(bench, "--frames", arguments.bench.frames, 1, limits::max_ticks_per_request,
            "How many of them (default: 30)")
      ->needs(rollback);
  CLI::Option* players =
      add_count(bench, "--late-players", arguments.bench.late_players, 1, limits::max_players,
                "Change the past input of N characters and vehicles (default: one impulse)")
          ->needs(rollback);
  const auto parse_bodies = [&arguments](const std::string& text) {
    if (text != "one" && text != "all")
      throw Error(ErrorCode::InvalidValue, "--late-bodies", "must be one or all");
    arguments.bench.late_for_all_bodies = text == "all";
  };
  add_parsed(bench, "--late-bodies", "WHICH", parse_bodies,
             "Give the late impulse to one awake body, or to all (default: one)")
      ->needs(rollback)
      ->excludes(players);
  const auto parse_redo = [&arguments](const std::string& text) {
    if (text != "changes" && text != "everything")
      throw Error(ErrorCode::InvalidValue, "--redo", "must be changes or everything");
    arguments.bench.redo = text == "changes" ? Redo::WhatChanged : Redo::Everything;
  };
  add_parsed(bench, "--redo", "WHAT", parse_redo,
             "Redo only the changes, or everything; changes no result (default: changes)")
      ->needs(rollback);
  bench.add_flag("--json", arguments.bench.json, "Print one JSON object");
  add_engine_options(bench, arguments, 1);
}

std::string version_line() {
  return fmt::format(
      "reprise {} (protocol {}, file format {}, simulation revision {}, {} precision); it "
      "simulates revisions {}",
      product_version, protocol_version, format_version, simulation_revision,
      precision_name(precision()), revision_range());
}

}  // namespace

ExitStatus dispatch(int argc, const char* const* argv) {
  const unsigned cores = std::clamp(std::thread::hardware_concurrency(), 1U, max_default_threads);
  Arguments arguments;
  CLI::App app("Runs, records and verifies deterministic physics.", "reprise");
  app.footer(program_footer);
  app.set_version_flag("--version", version_line());
  app.require_subcommand(0, 1);
  declare_subcommands(app, arguments, cores);
  const auto run_remote = declare_remote(app);
  refuse_token_argument({argv, argv + argc});
  const auto run_recording_subcommand = declare_recording_subcommands(app, cores);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion&) {
    print(version_line() + "\n");
    return ExitStatus::Done;
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return ExitStatus::Done;
  } catch (const CLI::ExtrasError&) {
    const std::string advice =
        app.get_subcommands().empty() ? std::string("; ") + subcommand_advice : " (see --help)";
    throw Error(ErrorCode::InvalidValue, "", describe_unexpected(app.remaining(true)) + advice);
  } catch (const CLI::ParseError& error) {
    throw Error(ErrorCode::InvalidValue, "", printable(error.what()) + " (see --help)");
  }

  if (app.got_subcommand("remote")) return run_remote();
  if (const std::optional<ExitStatus> status = run_recording_subcommand()) return *status;
  if (app.got_subcommand("run")) {
    arguments.run.world = arguments.world_options(cores);
    return run(arguments.run);
  }
  if (app.got_subcommand("view")) {
    arguments.view.world = arguments.world_options(cores);
    return view_runs(arguments.view);
  }
  if (app.got_subcommand("import")) return import_file(arguments.import_request);
  if (app.got_subcommand("verify")) return verify(verify_request(arguments, cores));
  if (app.got_subcommand("diff")) return diff(diff_request(arguments, cores));
  if (app.got_subcommand("golden")) {
    return golden(golden_request(*app.get_subcommand("golden"), arguments, cores));
  }
  if (app.got_subcommand("info")) return info(arguments.info);
  if (app.got_subcommand("bench")) {
    arguments.bench.world = arguments.world_options(1);
    return bench(arguments.bench);
  }
  throw Error(ErrorCode::InvalidValue, "", subcommand_advice);
}

}  // namespace reprise::cli
