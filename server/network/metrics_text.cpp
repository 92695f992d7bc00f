#include <ctime>
#include <utility>

#include "network/network.hpp"
#include "platform/resident_memory.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

class MetricsPage {
 public:
  /// Starts a metric, whose samples follow.
  void describe(const std::string& name, const char* type, const char* help) {
    name_ = name;
    text_ += "# HELP " + name + " " + help + "\n# TYPE " + name + " " + type + "\n";
  }

  /// `suffix` follows the metric's name, and holds any labels.
  void sample(const std::string& suffix, const std::string& value) {
    text_ += name_ + suffix + " " + value + "\n";
  }

  void counter(const std::string& name, std::uint64_t value, const char* help) {
    describe("reprise_" + name + "_total", "counter", help);
    sample("", std::to_string(value));
  }

  void gauge(const std::string& name, std::uint64_t value, const char* help) {
    describe("reprise_" + name, "gauge", help);
    sample("", std::to_string(value));
  }

  void histogram(const std::string& name, const Histogram& values, double per_unit,
                 const char* help) {
    const auto in_units = [per_unit](std::uint64_t value) {
      return format_number(static_cast<double>(value) / per_unit);
    };
    describe("reprise_" + name, "histogram", help);
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < values.counts().size(); ++i) {
      count += values.counts()[i];
      const std::string bound = i < values.bounds().size() ? in_units(values.bounds()[i]) : "+Inf";
      sample("_bucket{le=\"" + bound + "\"}", std::to_string(count));
    }
    sample("_sum", in_units(values.sum()));
    sample("_count", std::to_string(count));
  }

  std::string take() { return std::move(text_); }

 private:
  std::string name_;
  std::string text_;
};

void add_world_metrics(MetricsPage& page, const HostMetrics& host) {
  page.gauge("worlds", host.worlds, "Worlds that are hosted.");
  page.gauge("stalled_worlds", host.stalled_worlds, "Worlds that wait for the disk.");
  page.gauge("held_worlds", host.held_worlds, "Worlds that wait for the operator.");
  page.gauge("recovering_worlds", host.recovering_worlds, "Worlds that are not back yet.");
  page.counter("recovered_worlds", host.recovered_worlds, "Worlds resumed at the start.");
  page.counter("ticks", host.ticks, "Ticks of all worlds.");
  page.counter("real_time_ticks", host.real_time_ticks, "Ticks that a real-time clock made.");
  page.counter("overruns", host.late_ticks, "Real-time ticks that ended after the next was due.");
  page.counter("dropped_ticks", host.dropped_ticks, "Ticks that clocks gave up catching up.");
  page.histogram("tick_seconds", host.tick_time_ns, 1e9,
                 "The time of a tick, with its rollback, record and updates.");
  page.histogram("rollback_depth_ticks", host.rollback_depth_ticks, 1,
                 "How far each rollback went.");
  page.counter("rollback_body_ticks", host.rollback_body_ticks,
               "Awake bodies, summed over the ticks that were redone after a rewind.");
  page.counter("reused_body_ticks", host.reused_body_ticks,
               "Those of them that took the result that they had before.");
  page.counter("desyncs", host.desyncs, "Hashes or digests of clients that were not the server's.");
  page.counter("recorded_bytes", host.bytes_recorded, "Bytes written to recordings.");
}

void add_match_metrics(MetricsPage& page, const HostMetrics& host) {
  page.gauge("matches", host.matches, "Matches that take a place on the server.");
  page.counter("created_matches", host.created_matches, "Matches that CreateMatch has made.");
  page.counter("ended_matches", host.ended_matches, "Matches that have left a result.");
  page.counter("departed_matches", host.departed_matches, "Matches moved to another server.");
  page.counter("arrived_matches", host.arrived_matches, "Matches taken from another server.");
  page.counter("failed_moves", host.failed_moves, "Attempts to move a match that were given up.");
  page.gauge("undelivered_results", host.undelivered_results, "Results that await the webhook.");
  page.counter("failed_webhooks", host.failed_webhooks, "Deliveries that were not accepted.");
}

void add_client_metrics(MetricsPage& page, const HostMetrics& host, const NetworkMetrics& network) {
  page.describe("reprise_connections", "gauge", "Clients that have shaken hands.");
  constexpr std::array<const char*, 4> transports = {"tcp", "unix", "websocket", "http"};
  for (std::size_t i = 0; i < transports.size(); ++i) {
    page.sample(std::string("{transport=\"") + transports[i] + "\"}",
                std::to_string(network.connections[i]));
  }
  page.counter("accepted_connections", network.accepted, "Sockets accepted, for HTTP too.");
  page.counter("refused_connections", network.refusals, "Connections ended for a fault or limit.");
  page.counter("received_bytes", network.bytes_received, "Bytes of requests.");
  page.counter("sent_bytes", network.bytes_sent, "Bytes of replies and updates.");
  page.counter("requests", host.requests, "Requests of all clients.");
  page.counter("failed_requests", host.failed_requests, "Requests answered by a failure.");
  page.counter("throttled_requests", host.throttled_requests, "Waits for a budget of work.");
  page.gauge("budgeted_bytes", host.budgeted->used(), "Memory that --max-server-bytes limits.");
  page.gauge("subscriptions", host.subscriptions, "Subscriptions that are open.");
  page.counter("updates", host.updates, "Updates sent to subscribers.");
  page.counter("coalesced_updates", host.coalesced_updates, "Updates put off for slow readers.");
}

void add_process_metrics(MetricsPage& page) {
  page.describe("reprise_build_info", "gauge", "The server's versions, as labels.");
  page.sample("{version=\"" + std::string(product_version) + "\",simulation_revision=\"" +
                  std::to_string(simulation_revision) + "\"}",
              "1");
  page.describe("process_cpu_seconds_total", "counter", "User and system time of all threads.");
  page.sample("", format_number(static_cast<double>(std::clock()) / CLOCKS_PER_SEC));

  if (const std::uint64_t resident = ResidentMemory::current_bytes()) {
    page.describe("process_resident_memory_bytes", "gauge", "Memory that the server occupies.");
    page.sample("", std::to_string(resident));
  }
}

}  // namespace

std::string metrics_text(const HostMetrics& host, const NetworkMetrics& network) {
  MetricsPage page;
  add_world_metrics(page, host);
  add_match_metrics(page, host);
  add_client_metrics(page, host, network);
  add_process_metrics(page);
  return page.take();
}

}  // namespace reprise
