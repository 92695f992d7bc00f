#include "viewer/viewer.hpp"

#include "protocol/json_list.hpp"
#include "protocol/parse_number.hpp"
#include "reprise/protocol/text.hpp"
#include "viewer/frame_cache.hpp"
#include "viewer/page_files.hpp"
#include "viewer/site.hpp"
#include "viewer/timeline_scanner.hpp"

namespace reprise::view {
namespace {

std::string describe_run(const ShownRun& run, double tick_rate) {
  const auto write_marker = [](const protocol::MarkerT& marker) {
    return "[" + std::to_string(marker.tick) + ", " + quote_json(marker.name) + "]";
  };
  return R"({"name": )" + quote_json(run.name) + R"(, "notice": )" + quote_json(run.notice) +
         R"(, "firstTick": )" + std::to_string(run.recording.first_tick()) + R"(, "lastTick": )" +
         std::to_string(run.recording.last_tick()) + R"(, "tickRate": )" +
         format_number(tick_rate) + R"(, "markers": )" +
         json_list(run.recording.markers(), write_marker) + "}";
}

std::string describe_comparison(const std::optional<Comparison>& comparison) {
  if (!comparison) return "null";
  return R"({"lines": )" + json_list(comparison->lines, quote_json) + R"(, "tick": )" +
         (comparison->tick ? std::to_string(*comparison->tick) : "null") + R"(, "bodies": )" +
         json_list(comparison->bodies, [](std::uint64_t id) { return std::to_string(id); }) + "}";
}

std::string describe_live(const std::optional<LiveWorld>& live) {
  if (!live) return "null";
  return R"({"server": )" + quote_json(format_address(live->server)) + R"(, "world": )" +
         quote_json(live->world) + R"(, "directUrl": )" + quote_json(origin_of(*live)) + "}";
}

/// Every parameter is a whole number, and 0 if it is left out.
std::uint64_t parameter(std::string_view target, const std::string& name) {
  const std::size_t at = std::min(target.find("?" + name + "="), target.find("&" + name + "="));
  if (at == std::string_view::npos) return 0;
  std::string_view digits = target.substr(at + name.size() + 2);
  digits = digits.substr(0, digits.find('&'));
  if (const auto value = parse_decimal<std::uint64_t>(digits)) return *value;
  throw Error(ErrorCode::InvalidValue, name, "must be a whole number");
}

HttpResponse json_answer(std::string text) { return {200, "application/json", std::move(text)}; }

HttpResponse binary_answer(const Bytes& bytes) {
  return {200, "application/octet-stream", std::string(bytes.begin(), bytes.end())};
}

class Routes {
 public:
  explicit Routes(const ViewerOptions& options) {
    std::vector<std::string> runs;
    for (const ShownRun& run : options.runs) {
      try {
        const FrameCache& cache = caches_.emplace_back(Playback(run.recording, options.replay));
        timelines_.emplace_back(run.recording, options.replay);
        runs.push_back(describe_run(run, cache.playback().tick_rate()));
      } catch (const Error& error) {
        throw Error(error.code(), printable(run.name), error.what());
      }
    }
    session_ = R"({"runs": )" + json_list(runs, std::identity()) + R"(, "comparison": )" +
               describe_comparison(options.comparison) + R"(, "live": )" +
               describe_live(options.live) + "}";
  }

  HttpResponse answer(std::string_view target) {
    try {
      return find(target);
    } catch (const Error& error) {
      return {.status = error.code() == ErrorCode::NotFound ? 404U : 422U, .body = error.what()};
    }
  }

 private:
  HttpResponse find(std::string_view target) {
    const std::string_view path = target.substr(0, target.find('?'));
    const PageFiles page = page_files();
    if (path == "/") return {200, "text/html; charset=utf-8", std::string(page.html)};
    if (path == "/viewer.css") return {200, "text/css", std::string(page.style)};
    if (path == "/viewer.js") return {200, "text/javascript", std::string(page.script)};
    if (path == "/session") return json_answer(session_);
    if (const std::uint64_t run = parameter(target, "run"); run < caches_.size()) {
      const std::uint64_t tick = parameter(target, "tick");
      if (path == "/commands") return json_answer(timelines_[run].commands_from(tick));
      if (path == "/events") return json_answer(timelines_[run].events_from(tick));
      if (path == "/geometry")
        return binary_answer(caches_[run].geometry(parameter(target, "hash")));
      if (path == "/wheels")
        return json_answer(caches_[run].read_wheels(tick, parameter(target, "ticks")));
      if (path == "/window") {
        return binary_answer(
            caches_[run].read({tick, parameter(target, "ticks"), parameter(target, "contacts") != 0,
                               parameter(target, "layout")}));
      }
    }
    throw Error(ErrorCode::NotFound, "", "there is nothing here");
  }

  std::vector<FrameCache> caches_;
  std::vector<TimelineScanner> timelines_;
  std::string session_;
};

}  // namespace

void require_viewer() {
  if (!page_files().script.empty()) return;
  throw Error(
      ErrorCode::NotFound, "",
      "this program was built without the viewer. Install Node.js 18 or later with npm "
      "(on Debian and Ubuntu: apt install npm), then run scripts/build again; another build "
      "needs -DREPRISE_BUILD_VIEWER=ON");
}

void serve_viewer(const ViewerOptions& options) {
  Routes routes(options);
  serve_site(options, [&routes](std::string_view target) { return routes.answer(target); });
}

}  // namespace reprise::view
