#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "platform/crash_watch.hpp"
#include "platform/threads.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

/// Runs the operator's rules for one world, and reports when they crash or hang. Rules are native
/// code, so neither can be undone. The guard leaves a note instead, which keeps the next start from
/// running them in that world. It must be owned by a shared_ptr.
class RulesGuard : public std::enable_shared_from_this<RulesGuard> {
 public:
  struct Hooks {
    /// Where the note of a crash goes.
    std::filesystem::path hold_path;
    /// Is called from another thread, while the world's strand cannot leave the rules.
    std::function<void(const std::string& reason)> on_hang;
    /// Is called on the strand, when rules that had hung have returned.
    std::function<void()> on_return;
  };

  RulesGuard(const HostContext& context, std::string world,
             std::shared_ptr<const LoadedRules> rules, Hooks hooks);

  /// Calls the rules. Whatever they throw comes out as a std::exception.
  void run(RulesTick& tick);

 private:
  void enter(std::uint64_t tick);
  void leave();
  void check_at(Time time);
  void check();
  void report_crash(std::string_view cause) const;

  HostContext context_;
  const std::string world_;
  const std::shared_ptr<const LoadedRules> rules_;
  /// The name of the library's file.
  const std::string library_;
  const Hooks hooks_;
  const CrashLog log_crash_;
  const CrashWatch::Report crash_report_;

  std::mutex mutex_;
  std::uint64_t tick_ = 0;
  ThreadId thread_{};
  /// When the call that is running began.
  std::optional<Time> entered_;
  bool has_timer_ = false;
  bool has_hung_ = false;
};

/// Returns the rules behind a guard of their own, with their declaration if they have one.
Rules guard_rules(const HostContext& context, std::string world,
                  std::shared_ptr<const LoadedRules> rules, RulesGuard::Hooks hooks);

}  // namespace reprise
