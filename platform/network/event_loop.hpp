// An event loop and its timers. They keep Asio, which is slow to compile, out of their users.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace reprise {

/// Runs the handlers of sockets, timers and signals, all on the thread that calls it.
class EventLoop {
 public:
  using Handler = std::function<void()>;

  EventLoop();
  ~EventLoop();

  /// Queues a handler. This is the only call that any thread may make.
  void post(Handler handler);
  /// Runs one handler, and waits for one if none is ready.
  void run_one();
  /// Runs one handler if one is ready, and returns whether it did.
  bool poll_one();
  /// Runs handlers until no operation is in progress.
  void drain();
  /// Calls `on_stop` at the first SIGINT or SIGTERM. Until then it calls `on_hang_up`, if that is
  /// given, at each SIGHUP.
  void handle_signals(Handler on_stop, Handler on_hang_up = nullptr);
  /// Ends the wait of `handle_signals`. Later signals have no effect.
  void ignore_signals();

  boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A timer with at most one deadline. It is used on its loop's thread.
class Timer {
 public:
  explicit Timer(EventLoop& loop);
  ~Timer();

  /// Replaces any earlier deadline. The handler must keep the timer alive.
  void set(std::chrono::steady_clock::time_point deadline, EventLoop::Handler handler);
  /// Ensures that the handler is not called, even if its deadline has already passed.
  void cancel();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reprise
