// The start and the end of reprise-server.

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "network/listener.hpp"
#include "platform/command_line.hpp"
#include "platform/process.hpp"
#include "platform/standard_streams.hpp"
#include "program/agones_sidecar.hpp"
#include "program/settings.hpp"
#include "program/supervisor.hpp"
#include "reprise/version.hpp"
#include "worlds/worker_pool.hpp"

namespace reprise {
namespace {

constexpr int exit_bad_usage = 2;
/// This many files cover the standard streams, the listening sockets, the event loop and files that
/// are open briefly.
constexpr std::uint64_t spare_files = 256;
/// glibc gives each thread a heap of its own, and each heap keeps the most that it ever held.
/// Worlds move between workers, so memory would creep up until every heap had seen a peak. A tick
/// allocates only a few times, so this many workers seldom meet at a shared heap's lock.
constexpr unsigned workers_per_heap = 8;
/// A heap would keep the memory of frames and snapshots above this size, in pieces too scattered to
/// be used again, and the server would outgrow its budget.
constexpr std::size_t large_block_bytes = std::size_t{1} << 20;

/// The usual soft limit of 1024 files is below one for each connection and each recording.
void allow_enough_files(const ServerOptions& options) {
  const std::uint64_t wanted = options.limits.connections + limits::max_extra_sockets +
                               2 * options.limits.worlds + spare_files;
  if (const auto allowed = raise_open_file_limit(wanted)) {
    options.log(LogLevel::Warning, "too_few_open_files",
                {{"allowed", std::to_string(*allowed)}, {"wanted", std::to_string(wanted)}});
  }
}

/// Ends the process at the deadline, whatever still runs. That loses nothing, since a recording
/// that is not finished is recovered as after a crash.
void exit_by(Time deadline, const Log& log) {
  std::thread([deadline, log] {
    std::this_thread::sleep_until(deadline);
    log(LogLevel::Warning, "stopped_early", {});
    std::_Exit(0);
  }).detach();
}

void serve(const ServerSettings& settings) {
  limit_malloc_arenas((settings.workers + workers_per_heap - 1) / workers_per_heap);
  return_large_blocks(large_block_bytes);
  ServerOptions options = complete_options(settings);
  std::optional<GameServer> game_server;
  if (settings.supervision.uses_agones) {
    game_server = await_game_server(options.log);
    if (!game_server) return;
  }
  const bool has_token = static_cast<bool>(options.is_owner_token);
  const bool has_tls = !settings.network.tls_certificate.empty();
  // This comes first, so that a server that cannot listen leaves the data folder alone.
  Listener listener(settings.network, options);
  allow_enough_files(options);
  const std::string address = format_address(listener.http().address());
  if (game_server) take_addresses(*game_server, listener.http().address().port, options.fleet);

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

  // The clients get half of the time to stop, the running tasks an eighth, and the disk the rest.
  constexpr std::chrono::milliseconds stopping_time{limits::max_stopping_ms};
  Supervisor supervisor(settings.supervision, host, listener);
  const auto on_stopping = [&] {
    exit_by(pool.now() + stopping_time, options.log);
    supervisor.stop();
  };
  listener.run(host, stopping_time / 2, on_stopping,
               {.on_hang_up = [&] { pool.post_long([&host] { host.rules().reload(); }); },
                .defers_stop = [&] { return supervisor.begin_drain(); }});
  const bool is_idle = pool.stop(pool.now() + stopping_time / 8);
  host.finish();
  supervisor.join();
  options.log(LogLevel::Info, "stopped", {});
  // A task that is still running uses the host, so nothing may be destroyed.
  if (!is_idle) std::_Exit(0);
}

}  // namespace
}  // namespace reprise

int main(int argc, char** argv) {
  try {
    reprise::prepare_standard_streams();
    if (const auto settings = reprise::read_server_arguments(argc, argv)) reprise::serve(*settings);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "reprise-server: %s\n", error.what());
    return reprise::exit_bad_usage;
  }
}
