// Workers take the parts of a recording that is open before they open the next file, so few files
// are open at once and results come in order. The caller's thread only prints.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "reprise/replay/recording.hpp"
#include "tool/checks/checks.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"

namespace reprise::cli {
namespace {

/// With this many parts, a worker idles for little of the run while another finishes the last part.
constexpr std::size_t parts_per_worker = 16;
constexpr std::chrono::milliseconds progress_poll_period{100};

struct VerifyJob {
  std::unique_ptr<Verification> verification;
  std::size_t parts_left = 0;
  std::chrono::steady_clock::time_point start;
  std::atomic<std::uint64_t> tick = 0;
  std::atomic<double> fraction = 0;
  CheckResult result;
  /// An exception that the file is not to blame for, such as a lack of memory.
  std::exception_ptr failure;
  bool done = false;
};

/// How many of the workers would find something to do.
unsigned useful_workers(const std::vector<Check>& checks, unsigned workers) {
  std::size_t parts = checks.size();
  for (const Check& check : checks) {
    if (check.segments.size() > 1) return workers;
    if (parts >= workers || check.input || check.error) continue;
    try {
      const Recording recording = Recording::open(open_input(check.file));
      const std::vector<std::uint64_t> ticks = recording.keyframe_ticks();
      parts += static_cast<std::size_t>(
          std::count_if(ticks.begin() + 1, ticks.end(),
                        [&](std::uint64_t tick) { return tick < recording.last_tick(); }));
    } catch (const Error&) {
      // The file's own check will report the error.
      continue;
    }
  }
  return static_cast<unsigned>(std::min<std::size_t>(parts, workers));
}

class VerifyJobs {
 public:
  VerifyJobs(const std::vector<Check>& checks, VerifyOptions options)
      : checks_(checks), options_(std::move(options)), jobs_(checks.size()) {}

  ~VerifyJobs() {
    abandoned_ = true;
    for (std::thread& worker : workers_) worker.join();
  }

  void add_worker(WorldOptions options) {
    workers_.emplace_back([this, world = std::move(options)] { work(world); });
  }

  const CheckResult& await(std::size_t number) {
    VerifyJob& job = jobs_[number];
    Progress progress(checks_[number].file);
    std::unique_lock lock(mutex_);
    while (!changed_.wait_for(lock, progress_poll_period, [&] { return job.done; })) {
      progress.update(job.tick, job.fraction);
    }
    if (job.failure) std::rethrow_exception(job.failure);
    return job.result;
  }

 private:
  void work(const WorldOptions& world) {
    std::unique_lock lock(mutex_);
    while (!abandoned_) {
      if (!parts_.empty()) {
        run_part(world, lock);
      } else if (next_job_ < jobs_.size()) {
        open_next(world, lock);
      } else if (opening_ > 0) {
        changed_.wait(lock);
      } else {
        return;
      }
    }
  }

  void open_next(const WorldOptions& world, std::unique_lock<std::mutex>& lock) {
    const Check& check = checks_[next_job_];
    VerifyJob& job = jobs_[next_job_++];
    ++opening_;
    lock.unlock();
    job.start = std::chrono::steady_clock::now();
    catching_errors(job, [&] { open(check, world, job); });
    lock.lock();
    --opening_;
    job.parts_left = job.verification ? job.verification->part_count() : 0;
    for (std::size_t part = 0; part < job.parts_left; ++part) parts_.emplace_back(&job, part);
    if (job.parts_left == 0) finish(job);
    changed_.notify_all();
  }

  /// A trace has no parts, and is compared here.
  void open(const Check& check, const WorldOptions& world, VerifyJob& job) const {
    if (check.error) throw Error(*check.error);
    if (!check.input) {
      job.verification = check.segments.empty()
                             ? std::make_unique<Verification>(open_input(check.file), options_)
                             : std::make_unique<Verification>(check.segments, options_);
      job.result.notice = job.verification->notice();
      return;
    }
    const Trace trace = read_trace(check.file);
    Input input = Input::load_for(trace, *check.input, world);
    job.result.verdict = verify_trace(
        trace, input.world, input.script,
        {[&](const std::string& notice) { job.result.notice = notice; }, progress_of(job)});
  }

  void run_part(const WorldOptions& world, std::unique_lock<std::mutex>& lock) {
    const auto [job, part] = parts_.front();
    parts_.pop_front();
    lock.unlock();
    job->verification->run_part(part, world, progress_of(*job));
    lock.lock();
    if (--job->parts_left > 0) return;
    finish(*job);
    changed_.notify_all();
  }

  static void finish(VerifyJob& job) {
    if (job.verification)
      catching_errors(job, [&] { job.result.verdict = job.verification->verdict(); });
    job.verification.reset();
    job.result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - job.start).count();
    job.done = true;
  }

  template <class Work>
  static void catching_errors(VerifyJob& job, const Work& attempt) {
    try {
      attempt();
    } catch (const Error& error) {
      job.result.error = error;
    } catch (...) {
      job.failure = std::current_exception();
    }
  }

  std::function<void(std::uint64_t, double)> progress_of(VerifyJob& job) const {
    return [this, &job](std::uint64_t tick, double fraction) {
      if (abandoned_) throw Error(ErrorCode::Io, "", "nobody waits for the result");
      job.tick.store(tick, std::memory_order_relaxed);
      job.fraction.store(fraction, std::memory_order_relaxed);
    };
  }

  const std::vector<Check>& checks_;
  VerifyOptions options_;
  std::vector<VerifyJob> jobs_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::pair<VerifyJob*, std::size_t>> parts_;
  std::size_t next_job_ = 0;
  /// The number of files being opened, which may still add parts.
  std::size_t opening_ = 0;
  std::atomic<bool> abandoned_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace

void run_checks(const std::vector<Check>& checks, const VerifyRequest& request,
                VerifyOptions options,
                const std::function<void(const Check&, const CheckResult&)>& on_result) {
  const unsigned workers = useful_workers(checks, request.jobs);
  options.max_parts = workers == 1 ? 1 : workers * parts_per_worker;
  VerifyJobs jobs(checks, std::move(options));
  for (unsigned i = 0; i < workers; ++i) {
    const unsigned threads = (request.threads + i) / workers;
    jobs.add_worker({threads > 1 ? std::make_shared<ThreadPool>(threads) : nullptr, request.simd});
  }
  for (std::size_t i = 0; i < checks.size(); ++i) on_result(checks[i], jobs.await(i));
}

}  // namespace reprise::cli
