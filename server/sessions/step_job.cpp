#include "sessions/step_job.hpp"

#include <string>
#include <utility>

#include "worlds/errors.hpp"
#include "worlds/id_set.hpp"
#include "worlds/reply_size.hpp"

namespace reprise {
namespace {

/// Returns how many ticks the world is past the one that the request expects.
std::uint64_t ticks_already_done(const protocol::Step& request, const World& world) {
  const std::uint64_t expected = request.expected_tick().value_or(world.tick());
  if (expected <= world.tick()) return world.tick() - expected;
  throw Error(ErrorCode::InvalidValue, "step.expected_tick",
              "the world is only at tick " + std::to_string(world.tick()));
}

}  // namespace

bool StepJob::is_small(const protocol::Step& request) {
  return flatbuffers::VectorLength(request.queries()) <= limits::max_brief_queries;
}

template <class Action>
decltype(auto) StepJob::within_query_budget(std::size_t index, Action action) {
  const bool is_guest = call_->budget().is_guest();
  if (!is_guest) query_budget_.work_left = limits_.query_work;
  try {
    return action();
  } catch (const Error& error) {
    const std::string field = "step.queries[" + std::to_string(index) + "]";
    if (query_budget_.work_left > 0) throw error.within(field);
    throw Error(ErrorCode::LimitExceeded, field,
                is_guest ? "the queries of a guest's request may take " +
                               std::to_string(limits_.guest_query_work) +
                               " units of work (--max-guest-query-work); ask for less at a time"
                         : "one query may take " + std::to_string(limits_.query_work) +
                               " units of work (--max-query-work); narrow it");
  }
}

void StepJob::check_request() {
  const std::size_t query_count = flatbuffers::VectorLength(request_.queries());
  check_per_request("step.ticks", request_.ticks(), limits::max_ticks_per_request);
  if (request_.ticks() > limits::max_tick - hosted_.world().tick()) {
    throw Error(ErrorCode::LimitExceeded, "step.ticks",
                "a world cannot pass tick " + std::to_string(limits::max_tick));
  }
  check_per_request("step.queries", query_count, limits::max_queries_per_request);
  if (!may_block_world_ && !is_small(request_)) {
    throw Error(ErrorCode::LimitExceeded, "step.queries",
                "in real time, or from a guest, one request takes at most " +
                    std::to_string(limits::max_brief_queries));
  }
  for (flatbuffers::uoffset_t i = 0; i < query_count; ++i) {
    call_->require_wanted();
    within_query_budget(i, [&] { World::check_query(*request_.queries()->Get(i), query_budget_); });
  }
}

StepJob::StepJob(HostedWorld& hosted, std::shared_ptr<Call> call)
    : hosted_(hosted),
      call_(std::move(call)),
      request_(*call_->request().operation_as_Step()),
      limits_(hosted.context().options.limits),
      query_budget_{limits_.guest_query_work},
      may_block_world_(call_->grant().role == protocol::Role::Owner &&
                       !hosted.clock().is_in_real_time()),
      changes_world_(!only_reads(request_)) {
  const World& world = hosted.world();
  check_request();
  if (request_.ticks() > 0 && hosted.clock().is_in_real_time()) {
    throw Error(ErrorCode::InUse, "step.ticks",
                "the world runs in real time: pause it, or ask for 0 ticks");
  }
  if (request_.ticks() == 0) with_field_prefix("step", [&] { hosted.view(request_.at_tick()); });
  const std::uint64_t done = ticks_already_done(request_, world);
  result_.repeated = done > 0;
  ticks_left_ = request_.ticks() - std::min<std::uint64_t>(done, request_.ticks());
  if (!changes_world_) return;

  hosted.require_changeable();
  std::vector<const protocol::Command*> commands;
  if (request_.commands() != nullptr && !result_.repeated) {
    commands.assign(request_.commands()->begin(), request_.commands()->end());
  }
  mark_all_match_bodies_changed();
  if (request_.with_bodies()) hosted.track_changes_in(&changed_);
  try {
    with_field_prefix("step", [&] { hosted.apply(commands); });
  } catch (...) {
    hosted.track_changes_in(nullptr);
    throw;
  }
  has_unflushed_commands_ = !commands.empty();
}

StepJob::~StepJob() {
  if (changes_world_) hosted_.track_changes_in(nullptr);
}

void StepJob::mark_all_match_bodies_changed() {
  if (!changes_world_ || !request_.with_bodies() || !hosted_.has_driver()) return;
  std::vector<Id> ids;
  for (const protocol::BodyState& body : hosted_.world().bodies()) ids.push_back(body.id());
  merge_ids(changed_, ids);
}

bool StepJob::has_work() const {
  // The reply is then refused, so further answers would only fill memory.
  if (answer_bytes_ > limits_.frame_bytes) return false;
  return ticks_left_ > 0 ||
         result_.query_results.size() < flatbuffers::VectorLength(request_.queries());
}

bool StepJob::run() {
  const Log& log = hosted_.context().options.log;
  // A cancellation does not act before the first tick, which must follow the commands for a retry
  // to be safe.
  if (std::exchange(has_begun_, true) && call_->cancellation()) failure_ = *call_->cancellation();
  bool is_done = true;
  try {
    if (!failure_) is_done = work_for_a_slice();
  } catch (const std::exception&) {
    failure_ = current_error(log);
  }
  try {
    if (std::exchange(has_unflushed_commands_, false)) {
      hosted_.flush_commands();
      hosted_.require_changeable();
    }
  } catch (const std::exception&) {
    if (!failure_) failure_ = current_error(log);
    is_done = true;
  }
  if (changes_world_) hosted_.publish();
  if (is_done) {
    answer();
  } else {
    report_progress();
  }
  return is_done;
}

bool StepJob::work_for_a_slice() {
  while (has_work()) {
    if (ticks_left_ > 0) {
      advance_one_tick();
    } else {
      run_one_query();
    }
    const bool can_pause = ticks_left_ > 0 || !is_small(request_);
    if (can_pause && has_work() && hosted_.strand().slice_is_over()) return false;
  }
  return true;
}

void StepJob::advance_one_tick() {
  if (result_.events.size() >= limits_.events_per_reply) {
    throw Error(ErrorCode::LimitExceeded, "step.with_events",
                "the events have reached the limit of " + std::to_string(limits_.events_per_reply) +
                    " for one reply");
  }
  const World& world = hosted_.world();
  const std::uint64_t next_tick = world.tick() + 1;
  const bool has_stepped = hosted_.step();
  if (hosted_.is_driver_over()) {
    ticks_left_ = 0;
    // The match has gone back to the tick after its finish, which an earlier step has reported.
    if (world.tick() != next_tick) {
      const std::size_t undone =
          std::min<std::uint64_t>(result_.tick_hashes.size(), next_tick - 1 - world.tick());
      result_.tick_hashes.resize(result_.tick_hashes.size() - undone);
      std::erase_if(result_.events, [&](const auto& event) { return event->tick > world.tick(); });
      return hosted_.require_changeable();
    }
  } else if (has_stepped) {
    --ticks_left_;
  } else {
    throw Error(ErrorCode::InUse, "step.ticks", "the match waits for its players' inputs");
  }
  has_unflushed_commands_ = false;
  if (request_.with_tick_hashes()) result_.tick_hashes.push_back(world.hash());
  if (request_.with_events()) {
    for (const protocol::EventT& event : world.events()) {
      result_.events.push_back(std::make_unique<protocol::EventT>(event));
    }
  }
  hosted_.require_changeable();
}

void StepJob::run_one_query() {
  call_->require_wanted();
  if (!may_block_world_ && answer_bytes_ > limits::max_brief_answer_bytes) {
    throw Error(ErrorCode::LimitExceeded, "step.queries",
                "in real time, or from a guest, the answers to one request take at most " +
                    std::to_string(limits::max_brief_answer_bytes) + " bytes");
  }
  const auto index = static_cast<flatbuffers::uoffset_t>(result_.query_results.size());
  const World& world =
      with_field_prefix("step", [&]() -> const World& { return hosted_.view(request_.at_tick()); });
  result_.query_results.push_back(std::make_unique<protocol::QueryResultT>(within_query_budget(
      index, [&] { return world.query(*request_.queries()->Get(index), query_budget_); })));
  answer_bytes_ += reply_size::answer_bytes(*result_.query_results.back());
}

void StepJob::report_progress() {
  if (request_.progress_ms() == 0) return;
  const Time now = hosted_.context().executor.now();
  if (!last_progress_) last_progress_ = now;
  if (now - *last_progress_ < std::chrono::milliseconds(request_.progress_ms())) return;
  last_progress_ = now;
  if (call_->cancellation() != nullptr || call_->outbox()->is_congested()) return;
  protocol::ProgressT progress;
  progress.tick = hosted_.world().tick();
  progress.confirmed_tick = hosted_.confirmed_tick();
  progress.last_tick = progress.tick + ticks_left_;
  call_->outbox()->push(reply_frame(call_->id(), progress));
}

void StepJob::answer() {
  mark_all_match_bodies_changed();
  const World& world = hosted_.world();
  try {
    reply_size::check(reply_size::step_bytes(result_, changed_.size()), limits_.frame_bytes,
                      call_->budget(), "its lists are left out");
    read_bodies(world, changed_, result_.bodies, result_.destroyed);
  } catch (const Error& error) {
    const bool repeated = result_.repeated;
    result_ = {};
    result_.repeated = repeated;
    failure_ = failure_ ? Error(failure_->code(), failure_->field(),
                                failure_->cause() + "; " + error.cause())
                        : error.within("step");
  }
  result_.tick = world.tick();
  result_.hash = world.hash();
  result_.confirmed_tick = hosted_.confirmed_tick();
  result_.finished = hosted_.result() != nullptr;
  if (request_.with_digest()) result_.digest = world.digest();
  if (!failure_) return call_->answer(result_);

  protocol::FailureT failure = to_failure(*failure_);
  failure.message += " (the world is at tick " + std::to_string(world.tick()) + ")";
  failure.partial = std::make_unique<protocol::StepResultT>(std::move(result_));
  call_->fail(failure);
}

}  // namespace reprise
