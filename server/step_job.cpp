#include "step_job.hpp"

#include <memory>
#include <string>
#include <utility>

#include "in_field.hpp"
#include "reply_size.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

void check_step(const protocol::Step& request, const World& world) {
  if (request.ticks() > limits::max_ticks_per_request) {
    throw Error(ErrorCode::LimitExceeded, "ticks",
                "one request takes at most " + std::to_string(limits::max_ticks_per_request));
  }
  if (request.ticks() > limits::max_tick - world.tick()) {
    throw Error(ErrorCode::LimitExceeded, "ticks",
                "a world cannot pass tick " + std::to_string(limits::max_tick));
  }
  const std::size_t query_count = flatbuffers::VectorLength(request.queries());
  if (query_count > limits::max_queries_per_request) {
    throw Error(ErrorCode::LimitExceeded, "queries",
                "one request takes at most " + std::to_string(limits::max_queries_per_request));
  }
  for (flatbuffers::uoffset_t i = 0; i < query_count; ++i) {
    try {
      World::check_query(*request.queries()->Get(i));
    } catch (const Error& error) {
      throw error.within("queries[" + std::to_string(i) + "]");
    }
  }
}

}  // namespace

protocol::FailureT to_failure(const Error& error) {
  protocol::FailureT failure;
  failure.code = error.code();
  failure.field = printable(error.field());
  failure.message = printable(error.cause());
  return failure;
}

StepJob::StepJob(HostedWorld& hosted, const protocol::Step& request, const ServerLimits& limits)
    : hosted_(hosted), request_(request), limits_(limits) {
  in_field("step", [&] { check_step(request, hosted.world()); });
  std::vector<const protocol::Command*> commands;
  if (request.commands() != nullptr) {
    commands.assign(request.commands()->begin(), request.commands()->end());
  }
  if (request.with_bodies()) hosted.note_changes_in(&changed_);
  try {
    in_field("step", [&] { hosted.apply(commands); });
  } catch (...) {
    hosted.note_changes_in(nullptr);
    throw;
  }
}

StepJob::~StepJob() { hosted_.note_changes_in(nullptr); }

bool StepJob::has_work() const {
  // The reply is then refused, so further answers would only fill memory.
  if (answer_bytes_ > limits_.frame_bytes) return false;
  return ticks_done_ < request_.ticks() ||
         result_.query_results.size() < flatbuffers::VectorLength(request_.queries());
}

bool StepJob::run(const SliceIsOver& slice_is_over) {
  try {
    hosted_.report_recording_failure();
    while (has_work()) {
      if (ticks_done_ < request_.ticks()) {
        advance_one_tick();
      } else {
        run_one_query();
      }
      if (has_work() && slice_is_over()) return false;
    }
  } catch (const Error& error) {
    failure_ = error;
  }
  return true;
}

void StepJob::advance_one_tick() {
  if (result_.events.size() >= limits_.events_per_reply) {
    throw Error(ErrorCode::LimitExceeded, "step.with_events",
                "the events have reached the limit of " + std::to_string(limits_.events_per_reply) +
                    " for one reply");
  }
  hosted_.step();
  ++ticks_done_;
  const World& world = hosted_.world();
  if (request_.with_tick_hashes()) result_.tick_hashes.push_back(world.hash());
  if (request_.with_events()) {
    for (const protocol::EventT& event : world.events()) {
      result_.events.push_back(std::make_unique<protocol::EventT>(event));
    }
  }
  hosted_.report_recording_failure();
}

void StepJob::run_one_query() {
  const auto index = static_cast<flatbuffers::uoffset_t>(result_.query_results.size());
  result_.query_results.push_back(std::make_unique<protocol::QueryResultT>(
      hosted_.world().query(*request_.queries()->Get(index))));
  answer_bytes_ += reply_size::answer_bytes(*result_.query_results.back());
}

void StepJob::add_bodies() {
  result_.bodies.reserve(changed_.size());
  for (const Id id : changed_) {
    if (const auto body = hosted_.world().body(id)) {
      result_.bodies.push_back(*body);
    } else {
      result_.destroyed.push_back(id);
    }
  }
}

protocol::OutcomeUnion StepJob::take_outcome() {
  try {
    reply_size::check(reply_size::step_bytes(result_, changed_.size()), limits_.frame_bytes,
                      "its lists are left out");
    add_bodies();
  } catch (const Error& error) {
    result_ = {};
    failure_ = failure_ ? Error(failure_->code(), failure_->field(),
                                failure_->cause() + "; " + error.cause())
                        : error.within("step");
  }
  const World& world = hosted_.world();
  result_.tick = world.tick();
  result_.hash = world.hash();
  if (request_.with_digest()) result_.digest = world.digest();

  protocol::OutcomeUnion outcome;
  if (!failure_) {
    outcome.Set(std::move(result_));
    return outcome;
  }
  protocol::FailureT failure = to_failure(*failure_);
  failure.message += " (the world is at tick " + std::to_string(world.tick()) + ")";
  failure.partial = std::make_unique<protocol::StepResultT>(std::move(result_));
  outcome.Set(std::move(failure));
  return outcome;
}

}  // namespace reprise
