// The project's programs, run as a user runs them.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "platform/scratch_folder.hpp"
#include "server/support/raw_socket.hpp"

namespace reprise {

inline std::string program_path(const std::string& name) { return REPRISE_BIN_DIR "/" + name; }

class ChildProcess {
 public:
  explicit ChildProcess(std::vector<std::string> words) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
    output_ = ends[0];
    const std::string log = scratch_ / "errors";
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT,
                                     0600);
    const int failure =
        posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure != 0) throw std::runtime_error("cannot start " + words[0]);
  }

  ~ChildProcess() {
    if (id_ != 0) {
      kill(id_, SIGKILL);
      waitpid(id_, nullptr, 0);
    }
    close(output_);
  }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  pid_t id() const { return id_; }

  /// Standard output up to `last`, which is left out, or up to its end.
  std::string read_until(char last) const {
    std::string text;
    char next = 0;
    while (await_readable(output_), read(output_, &next, 1) == 1 && next != last) text += next;
    return text;
  }

  /// Waits for the exit status, which is -1 if a signal ended the process.
  int finish() {
    output = read_until('\0');
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    errors = content_of(scratch_ / "errors");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  int stop(int signal = SIGTERM) {
    kill(id_, signal);
    return finish();
  }

  /// Both are set by `finish`.
  std::string output;
  std::string errors;

 private:
  ScratchFolder scratch_;
  pid_t id_ = 0;
  int output_ = -1;
};

/// The command for reprise-server on a free loopback port, with `scratch / "data"` as its data
/// folder.
inline std::vector<std::string> server_command(const ScratchFolder& scratch,
                                               std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {program_path("reprise-server"), "--listen", "127.0.0.1:0",
                               "--data-dir", scratch / "data"});
  return flags;
}

/// A running `server_command`.
struct ServerProgram {
  explicit ServerProgram(std::vector<std::string> flags = {})
      : process(server_command(scratch, std::move(flags))), address(read_address()) {}

  std::string recording(const std::string& name) const {
    return scratch / ("data/" + name + ".rpl");
  }

  ScratchFolder scratch;
  ChildProcess process;
  std::string address;

 private:
  std::string read_address() const {
    const std::string start = "listening on ";
    const std::string line = process.read_until('\n');
    if (!line.starts_with(start)) throw std::runtime_error("the server printed: " + line);
    return line.substr(start.size());
  }
};

/// The exit status of `reprise verify`.
inline int verify_status(const std::string& path) {
  return ChildProcess({program_path("reprise"), "verify", path}).finish();
}

}  // namespace reprise
