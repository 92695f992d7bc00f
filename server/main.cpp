// reprise-server: its command line, its log and its process settings.

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <sys/resource.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <memory>
#include <string>

#include "in_field.hpp"
#include "listener.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/command_line.hpp"
#include "reprise/replay/simd_option.hpp"
#include "reprise/version.hpp"
#include "worker_pool.hpp"

namespace reprise {
namespace {

constexpr int exit_bad_usage = 2;

constexpr const char* help_footer = R"(Examples:
  reprise-server
  reprise-server --listen 127.0.0.1:0 --data-dir matches --threads 4

When it is ready it prints "listening on HOST:PORT". SIGINT or SIGTERM finishes
the recordings and exits with 0. Bad usage, or a port in use, exits with 2.)";

struct Arguments {
  std::string listen{default_address};
  std::string data_folder = "reprise-data";
  std::string threads = "1";
  std::string simd;
};

void describe(CLI::App& app, Arguments& arguments) {
  app.add_option("--listen", arguments.listen, "Where to listen; port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  app.add_option("--data-dir", arguments.data_folder,
                 "The folder for recordings and snapshots; made if missing")
      ->type_name("DIR")
      ->capture_default_str();
  app.add_option("--threads", arguments.threads, "Threads for each step; changes no result")
      ->type_name("N")
      ->capture_default_str();
  app.add_option(
         "--simd", arguments.simd,
         "best, baseline, avx2 or scalar; changes no result (default: $REPRISE_SIMD, or best)")
      ->type_name("KIND");
  app.set_version_flag("--version", "reprise-server " + std::string(product_version));
  app.footer(help_footer);
}

Log log_to_standard_error() {
  const auto logger = std::make_shared<spdlog::logger>(
      "reprise-server", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  return [logger](LogLevel level, std::string_view event, std::initializer_list<LogField> fields) {
    std::string line(event);
    for (const LogField& field : fields)
      line.append(" ").append(field.key).append("=").append(printable(field.value));
    logger->log(level == LogLevel::Info ? spdlog::level::info : spdlog::level::warn,
                spdlog::string_view_t(line));
  };
}

void prepare_process() {
  // A closed log pipe or a file at its size limit must fail that write, not end the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  // The usual soft limit of 1024 files is below one for each connection and each recording.
  constexpr rlim_t wanted = 2 * (limits::max_connections + limits::max_worlds);
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < wanted) {
    files.rlim_cur = std::min(wanted, files.rlim_max);
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

void serve(const Arguments& arguments) {
  const Address address = in_field("--listen", [&] { return parse_address(arguments.listen); });
  ServerOptions options;
  options.data_folder = arguments.data_folder;
  options.world.simd =
      arguments.simd.empty() ? simd_from_environment() : parse_simd(arguments.simd);
  options.world.threads = std::make_shared<ThreadPool>(
      static_cast<unsigned>(parse_count("--threads", arguments.threads, 1, limits::max_threads)));
  options.log = log_to_standard_error();
  prepare_process();

  WorkerPool pool(2);
  Host host(options, pool);
  const std::unique_ptr<WorkerPool, decltype([](WorkerPool* used) { used->stop(); })> stopper(
      &pool);
  Listener listener(host, address);
  listener.stop_on_signals();
  if (!listener.is_loopback()) {
    options.log(LogLevel::Warning,
                "listening beyond loopback with no access control: whoever can connect controls "
                "every world and can fill the data folder",
                {});
  }
  options.log(LogLevel::Info, "data_folder", {{"path", arguments.data_folder}});
  std::cout << "listening on " << format_address(listener.address()) << std::endl;
  listener.run();
  pool.stop();
  host.finish();
}

int run_server(int argc, char** argv) {
  CLI::App app("Hosts deterministic physics worlds for clients on a TCP port.", "reprise-server");
  Arguments arguments;
  describe(app, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ExtrasError&) {
    std::cerr << "reprise-server: " << describe_unexpected(app.remaining()) << "\nTry --help.\n";
    return exit_bad_usage;
  } catch (const CLI::ParseError& error) {
    std::cerr << "reprise-server: " << printable(error.what()) << "\nTry --help.\n";
    return exit_bad_usage;
  }
  serve(arguments);
  return 0;
}

}  // namespace
}  // namespace reprise

int main(int argc, char** argv) {
  try {
    return reprise::run_server(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "reprise-server: %s\n", error.what());
    return reprise::exit_bad_usage;
  }
}
