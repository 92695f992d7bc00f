#include "platform/network/event_loop.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <utility>

namespace reprise {

struct EventLoop::State {
  boost::asio::io_context context{1};
  /// Makes `run_one` wait even while the only work left is what another thread will post.
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> work{
      context.get_executor()};
  boost::asio::signal_set signals{context};
  /// Covers a signal whose handler was already queued when the wait was cancelled.
  bool ignores_signals = false;
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {}
EventLoop::~EventLoop() = default;

boost::asio::io_context& EventLoop::context() { return state_->context; }
void EventLoop::post(Handler handler) { boost::asio::post(context(), std::move(handler)); }
void EventLoop::run_one() { context().run_one(); }
bool EventLoop::poll_one() { return context().poll_one() > 0; }

void EventLoop::drain() {
  state_->work.reset();
  context().run();
}

void EventLoop::handle_signals(Handler on_stop, Handler on_hang_up) {
  // Adding a signal again has no effect.
  state_->signals.add(SIGINT);
  state_->signals.add(SIGTERM);
  if (on_hang_up) state_->signals.add(SIGHUP);
  state_->signals.async_wait([this, stop = std::move(on_stop), hang_up = std::move(on_hang_up)](
                                 boost::system::error_code status, int number) {
    if (status || state_->ignores_signals) return;
    if (number != SIGHUP) return stop();
    handle_signals(stop, hang_up);
    hang_up();
  });
}

void EventLoop::ignore_signals() {
  state_->ignores_signals = true;
  state_->signals.cancel();
}

struct Timer::State {
  boost::asio::steady_timer timer;
  /// Tells the current wait from one that had already expired when it was cancelled.
  std::uint64_t serial = 0;
};

Timer::Timer(EventLoop& loop)
    : state_(std::make_unique<State>(State{boost::asio::steady_timer(loop.context())})) {}
Timer::~Timer() = default;

void Timer::set(std::chrono::steady_clock::time_point deadline, EventLoop::Handler handler) {
  state_->timer.expires_at(deadline);
  state_->timer.async_wait(
      [this, serial = ++state_->serial, expired = std::move(handler)](boost::system::error_code) {
        if (serial == state_->serial) expired();
      });
}

void Timer::cancel() {
  ++state_->serial;
  state_->timer.cancel();
}

}  // namespace reprise
