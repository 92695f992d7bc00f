// reprise-server: its start, its process settings and its end.

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>
#if defined(__GLIBC__)
#include <malloc.h>
#endif

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>

#include "network/listener.hpp"
#include "platform/simd_option.hpp"
#include "platform/token.hpp"
#include "program/server_arguments.hpp"
#include "reprise/version.hpp"
#include "worlds/worker_pool.hpp"

namespace reprise {
namespace {

constexpr int exit_bad_usage = 2;
/// For the standard streams, the listening sockets, the event loop and files that are open briefly.
constexpr rlim_t spare_files = 256;

void prepare_process() {
  // A closed log pipe or a file at its size limit must fail that write, not end the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Otherwise a recording could take the number of a closed standard stream, and be logged into.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1) open("/dev/null", O_RDWR);
  }
}

/// glibc gives each thread a heap of its own, and each heap keeps the most that it ever held.
/// Worlds move between workers, so memory would creep up until every heap had seen a peak.
void share_heaps([[maybe_unused]] unsigned workers) {
#if defined(__GLIBC__)
  // A tick allocates only a few times, so this many seldom meet at a heap's lock.
  constexpr unsigned workers_per_heap = 8;
  if (std::getenv("MALLOC_ARENA_MAX") != nullptr) return;
  mallopt(M_ARENA_MAX, static_cast<int>((workers + workers_per_heap - 1) / workers_per_heap));
#endif
}

/// The usual soft limit of 1024 files is below one for each connection and each recording.
void raise_file_limit(const ServerOptions& options) {
  const rlim_t wanted = options.limits.connections + limits::max_extra_sockets +
                        2 * options.limits.worlds + spare_files;
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= wanted) return;
  files.rlim_cur = std::min(wanted, files.rlim_max);
  if (setrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur < wanted) {
    options.log(LogLevel::Warning, "too_few_open_files",
                {{"allowed", std::to_string(files.rlim_max)}, {"wanted", std::to_string(wanted)}});
  }
}

ServerOptions complete_options(const ServerSettings& settings) {
  ServerOptions options = settings.server;
  options.world.simd = settings.simd ? *settings.simd : simd_from_environment();
  if (settings.threads > 1) options.world.threads = std::make_shared<ThreadPool>(settings.threads);
  options.log = log_to_standard_error(settings.log_format, settings.log_level);
  if (const std::optional<std::string> token = read_token(settings.token_file)) {
    options.is_owner_token = [secret = *token](std::string_view given) {
      return matches_token(given, secret);
    };
  }
  return options;
}

void serve(const ServerSettings& settings) {
  share_heaps(settings.workers);
  const ServerOptions options = complete_options(settings);
  const bool has_token = static_cast<bool>(options.is_owner_token);
  const bool has_tls = !settings.network.tls_certificate.empty();
  // First, so that a server that cannot listen leaves the data folder alone.
  Listener listener(settings.network, options);
  raise_file_limit(options);
  const std::string address = format_address(listener.http().address());

  WorkerPool pool(settings.workers);
  Host host(options, pool);
  // No worker may outlive the host, whatever is thrown.
  const std::unique_ptr<WorkerPool, void (*)(WorkerPool*)> stopper(
      &pool, [](WorkerPool* running) { running->stop(); });

  if (!listener.http().is_loopback() && !has_tls) {
    options.log(LogLevel::Warning, "not_encrypted",
                {{"reason", "without --tls-cert, tokens cross the network in the clear"}});
  }
  options.log(LogLevel::Info, "started",
              {{"version", std::string(product_version)},
               {"address", address},
               {"data_dir", options.data_folder.string()},
               {"workers", std::to_string(settings.workers)},
               {"access", has_token ? "token" : "open"},
               {"tls", has_tls ? "on" : "off"}});
  std::printf("listening on %s\n", address.c_str());
  std::fflush(stdout);

  listener.run(host);
  pool.stop();
  host.finish();
  options.log(LogLevel::Info, "stopped", {});
}

}  // namespace
}  // namespace reprise

int main(int argc, char** argv) {
  try {
    reprise::prepare_process();
    if (const auto settings = reprise::read_server_arguments(argc, argv)) reprise::serve(*settings);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "reprise-server: %s\n", error.what());
    return reprise::exit_bad_usage;
  }
}
