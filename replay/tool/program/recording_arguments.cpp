// The command line of the subcommands that write, copy or read recordings.

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string>

#include "platform/command_line.hpp"
#include "protocol/lower_case.hpp"
#include "reprise/limits.hpp"
#include "tool/program/arguments.hpp"
#include "tool/recordings/recording_subcommands.hpp"

namespace reprise::cli {
namespace {

constexpr const char* repair_footer = R"(Example:
  reprise repair crashed.rpl --output repaired.rpl

What is sound after a damaged place goes to further files, such as repaired.from-2400.rpl.)";

constexpr const char* extract_footer = R"(Examples:
  reprise extract match.rpl --tick 300
  reprise extract match.rpl --tick @goal --save goal.snap)";

constexpr const char* cut_footer = R"(Example:
  reprise cut match.rpl --from 300 --to @goal --output attack.rpl)";

constexpr const char* convert_footer = R"(Examples:
  reprise convert match.rpl --form inputs --rules game.so --output small.rpl
  reprise convert small.rpl --form full --rules game.so --output match.rpl

The form inputs leaves out the rules' own commands, and replays only with those rules.)";

constexpr const char* export_footer = R"(Examples:
  reprise export match.rpl --data commands
  reprise export match.rpl --data poses --body 2 --every 10 --output ball.csv)";

struct RecordingArguments {
  RecordingRequest request;
  std::optional<std::uint64_t> threads;
  bool json = false;
  bool whole = false;
  protocol::RecordingForm form = protocol::RecordingForm::Full;
  ExportChoice choice{.data = "poses"};
};

void add_tick_option(CLI::App& app, const std::string& name, TickChoice& choice,
                     const std::string& description) {
  const auto parse = [&choice, name](const std::string& text) {
    if (text.starts_with('@')) {
      choice.marker = text.substr(1);
    } else {
      choice.tick = parse_count(name, text, 0, limits::max_tick);
    }
  };
  add_parsed(app, name, "TICK|@MARKER", parse, description);
}

void add_range_options(CLI::App& app, RecordingRequest& request) {
  add_tick_option(app, "--from", request.from, "The first tick (default: the recording's)");
  add_tick_option(app, "--to", request.to, "The last tick (default: the recording's)");
}

void add_resimulate_flag(CLI::App& app, RecordingRequest& request) {
  app.add_flag("--resimulate", request.replay.resimulate,
               "Simulate even where that is not the recorded match, and label the result");
}

CLI::App& add_recording_subcommand(CLI::App& app, const char* name, const char* description,
                                   const char* footer, RecordingArguments& arguments) {
  CLI::App& added = *app.add_subcommand(name, description)->footer(footer);
  add_positional(added, "FILE", arguments.request.file, "A recording");
  return added;
}

void declare_repair_and_cut(CLI::App& app, RecordingArguments& arguments) {
  CLI::App& repair =
      add_recording_subcommand(app, "repair", "Write a clean copy of what is sound in a recording",
                               repair_footer, arguments);
  add_output(repair, "--output", arguments.request.output, "The copy")->required();
  repair.add_flag("--json", arguments.json, "Print one JSON object for each file written");

  CLI::App& cut = add_recording_subcommand(
      app, "cut", "Write a range of ticks as a recording of its own", cut_footer, arguments);
  add_range_options(cut, arguments.request);
  add_output(cut, "--output", arguments.request.output, "The new recording")->required();
  cut.add_flag("--json", arguments.json, "Print one JSON object");
}

void declare_convert(CLI::App& app, RecordingArguments& arguments) {
  CLI::App& command = add_recording_subcommand(
      app, "convert", "Write a recording in the small form inputs, or in the full form",
      convert_footer, arguments);
  const auto parse_form = [&arguments](const std::string& text) {
    const std::string name = in_lower_case(text);
    if (name != "inputs" && name != "full")
      throw Error(ErrorCode::InvalidValue, "--form", "needs inputs or full, not " + excerpt(text));
    arguments.form =
        name == "full" ? protocol::RecordingForm::Full : protocol::RecordingForm::Inputs;
  };
  add_parsed(command, "--form", "FORM", parse_form, "inputs or full")->required();
  add_output(command, "--output", arguments.request.output, "The new recording")->required();
  command.add_flag("--json", arguments.json, "Print one JSON object");
}

void declare_extract_and_export(CLI::App& app, RecordingArguments& arguments) {
  RecordingRequest& request = arguments.request;
  CLI::App& extract = add_recording_subcommand(app, "extract", "Take a recording's state at a tick",
                                               extract_footer, arguments);
  add_tick_option(extract, "--tick", request.to, "The tick (default: the last)");
  add_output(extract, "--save", request.output, "Write the state as a snapshot");
  extract.add_flag("--json", arguments.json,
                   "Print it as `run --json` does (default without --save)");
  extract.add_flag("--whole", arguments.whole, "Print every field of its snapshot as JSON instead");
  add_resimulate_flag(extract, request);

  CLI::App& exporter = add_recording_subcommand(
      app, "export", "Write a recording's poses, events, commands or markers", export_footer,
      arguments);
  exporter
      .add_option("--data", arguments.choice.data, "poses (default), events, commands or markers")
      ->type_name("KIND");
  exporter
      .add_option("--format", arguments.choice.format,
                  "jsonl, csv or an animated glb (default: by the output's extension, or jsonl)")
      ->type_name("FORMAT");
  add_output(exporter, "--output", request.output, "Where to write (default: standard output)");
  add_range_options(exporter, request);
  add_count(exporter, "--every", arguments.choice.every, 1, limits::max_tick,
            "Poses of the first tick, each Nth after it and the last");
  add_repeatable(
      exporter, "--body", "ID", "Poses or events of this body only; may be repeated",
      [&arguments](const std::string& text) {
        arguments.choice.bodies.push_back(parse_count("--body", text, 1, limits::max_id));
      });
  add_resimulate_flag(exporter, request);
}

}  // namespace

void add_recorder_options(CLI::App& app, CLI::Option* record, RecorderOptions& options,
                          std::vector<protocol::MarkerT>& markers) {
  app.add_flag("--store-states", options.store_states,
               "Also record each tick's exact body states, events and digest")
      ->needs(record);
  add_count(app, "--keyframe-interval", options.keyframe_interval_ticks, 0, limits::max_tick,
            fmt::format("Ticks between keyframes, or 0 for none (default: {})",
                        options.keyframe_interval_ticks))
      ->needs(record);
  add_repeatable(
      app, "--metadata", "KEY=VALUE", "Metadata for the recording; may be repeated",
      [&options](const std::string& text) {
        const std::size_t split = text.find('=');
        if (split == std::string::npos) {
          throw Error(ErrorCode::InvalidValue, "--metadata",
                      "needs KEY=VALUE, not " + excerpt(text));
        }
        if (!options.metadata.emplace(text.substr(0, split), text.substr(split + 1)).second) {
          throw Error(ErrorCode::InvalidValue, "--metadata",
                      excerpt(text.substr(0, split)) + " is given twice");
        }
      })
      ->needs(record);
  add_repeatable(
      app, "--marker", "TICK:NAME[=TEXT]", "Name a tick of the recording; may be repeated",
      [&markers](const std::string& text) {
        const std::size_t colon = text.find(':');
        if (colon == std::string::npos) {
          throw Error(ErrorCode::InvalidValue, "--marker", "needs TICK:NAME, not " + excerpt(text));
        }
        const std::size_t split = std::min(text.find('=', colon), text.size());
        protocol::MarkerT& marker = markers.emplace_back();
        marker.tick = parse_count("--marker", text.substr(0, colon), 0, limits::max_tick);
        marker.name = text.substr(colon + 1, split - colon - 1);
        marker.text = text.substr(std::min(split + 1, text.size()));
        check_marker(marker.tick, marker.name, marker.text);
      })
      ->needs(record);
}

std::function<std::optional<ExitStatus>()> declare_recording_subcommands(CLI::App& app,
                                                                         unsigned default_threads) {
  const auto arguments = std::make_shared<RecordingArguments>();
  declare_repair_and_cut(app, *arguments);
  declare_extract_and_export(app, *arguments);
  declare_convert(app, *arguments);
  for (const char* name : {"cut", "extract", "export"})
    add_rules_option(*app.get_subcommand(name), arguments->request.rules);
  add_rules_option(*app.get_subcommand("convert"), arguments->request.rules,
                   "A library of the rules that the recording was made with");
  for (const char* name : {"cut", "extract", "export", "convert"}) {
    add_alone_flag(*app.get_subcommand(name), arguments->request.alone);
    add_count(*app.get_subcommand(name), "--threads", arguments->threads, 1, limits::max_threads,
              fmt::format("Threads to step on; changes no result (default: {})", default_threads));
  }
  return [&app, arguments, default_threads]() -> std::optional<ExitStatus> {
    RecordingRequest& request = arguments->request;
    if (app.got_subcommand("repair")) return repair(request, arguments->json);
    if (!app.got_subcommand("cut") && !app.got_subcommand("extract") &&
        !app.got_subcommand("export") && !app.got_subcommand("convert")) {
      return std::nullopt;
    }
    const auto threads = static_cast<unsigned>(arguments->threads.value_or(default_threads));
    request.replay.world = {threads > 1 ? std::make_shared<ThreadPool>(threads) : nullptr,
                            simd_from_environment()};
    request.one_tick = app.got_subcommand("extract");
    if (app.got_subcommand("cut")) return cut(request, arguments->json);
    if (app.got_subcommand("convert")) return convert(request, arguments->form, arguments->json);
    if (app.got_subcommand("extract")) return extract(request, arguments->json, arguments->whole);
    return export_recording(request, arguments->choice);
  };
}

}  // namespace reprise::cli
