#include "matches/rules_guard.hpp"

#include <array>
#include <charconv>
#include <utility>

#include "reprise/protocol/text.hpp"

namespace reprise {

RulesGuard::RulesGuard(const HostContext& context, std::string world,
                       std::shared_ptr<const LoadedRules> rules, Hooks hooks)
    : context_(context),
      world_(std::move(world)),
      rules_(std::move(rules)),
      library_(printable(rules_->library.filename().string())),
      hooks_(std::move(hooks)),
      log_crash_(context.options.crash_log_for(rules_->library)),
      crash_report_([this](std::string_view cause) { report_crash(cause); }) {}

void RulesGuard::run(RulesTick& tick) {
  enter(tick.world().tick());
  try {
    const CrashWatch watch(crash_report_);
    rules_->rules(tick);
  } catch (const std::exception&) {
    leave();
    throw;
  } catch (...) {
    leave();
    throw Error(ErrorCode::InvalidValue, "rules", "threw something that is not a std::exception");
  }
  leave();
}

void RulesGuard::enter(std::uint64_t tick) {
  const Time now = context_.executor.now();
  const std::lock_guard lock(mutex_);
  tick_ = tick;
  thread_ = this_thread_id();
  entered_ = now;
  if (!has_timer_) check_at(now + context_.options.limits.rules_time);
}

void RulesGuard::leave() {
  std::unique_lock lock(mutex_);
  entered_.reset();
  if (!std::exchange(has_hung_, false)) return;
  lock.unlock();
  context_.options.log(LogLevel::Info, "rules_returned", {{"world", world_}});
  hooks_.on_return();
}

void RulesGuard::check_at(Time time) {
  has_timer_ = true;
  context_.executor.post_at(time, [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->check();
  });
}

void RulesGuard::check() {
  const std::chrono::milliseconds allowed = context_.options.limits.rules_time;
  const std::lock_guard lock(mutex_);
  has_timer_ = false;
  if (!entered_) return;
  if (context_.executor.now() < *entered_ + allowed) return check_at(*entered_ + allowed);
  has_hung_ = true;
  lower_thread_priority(thread_);
  const std::string tick = std::to_string(tick_);
  context_.options.log(LogLevel::Error, "rules_hung",
                       {{"world", world_}, {"tick", tick}, {"library", rules_->library.string()}});
  hooks_.on_hang("the rules " + library_ + " hung at tick " + tick + " for more than " +
                 std::to_string(allowed.count()) + " ms (--max-rules-ms)");
}

void RulesGuard::report_crash(std::string_view cause) const {
  std::array<char, 20> digits{};
  const std::string_view tick(
      digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), tick_).ptr);
  write_file_in_crash(hooks_.hold_path.c_str(), {"the rules ", library_, " ended the server by ",
                                                 cause, " at tick ", tick, "\n"});
  log_crash_(world_, tick, cause);
}

Rules guard_rules(const HostContext& context, std::string world,
                  std::shared_ptr<const LoadedRules> rules, RulesGuard::Hooks hooks) {
  const RulesInfo* info = rules_info(rules->rules);
  Rules guarded = [guard = std::make_shared<RulesGuard>(context, std::move(world), std::move(rules),
                                                        std::move(hooks))](RulesTick& tick) {
    guard->run(tick);
  };
  return info != nullptr ? declare_rules(std::move(guarded), *info) : guarded;
}

}  // namespace reprise
