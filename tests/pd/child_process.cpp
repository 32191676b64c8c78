#include "tests/pd/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "core/base/error.hpp"

namespace discern::testing {
namespace {

constexpr int longest_silence_ms = 120'000;

// Its output goes to the file "output" in `folder`, and `descriptors` become its 3, 4 and so on.
pid_t spawn_child(std::vector<std::string> command, const ScratchFolder& folder,
                  const std::vector<int>& descriptors = {}) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const std::string log = folder.path_of("output");
  posix_spawn_file_actions_t redirect;
  posix_spawn_file_actions_init(&redirect);
  posix_spawn_file_actions_addopen(&redirect, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&redirect, STDOUT_FILENO, STDERR_FILENO);
  int next = STDERR_FILENO + 1;
  for (const int descriptor : descriptors)
    posix_spawn_file_actions_adddup2(&redirect, descriptor, next++);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments[0], &redirect, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&redirect);
  if (failure != 0) fail("cannot run ", command[0]);
  return child;
}

}  // namespace

ChildResult run_child(std::vector<std::string> command) {
  command.insert(command.begin(), {"timeout", "--signal=KILL", "180"});
  const ScratchFolder folder;
  const pid_t child = spawn_child(command, folder);
  int status = 0;
  if (waitpid(child, &status, 0) != child) fail("cannot run ", command[3]);
  return {status, folder.read("output")};
}

BackgroundChild::BackgroundChild(std::vector<std::string> command) {
  // `timeout` passes our signal on to all that the program has started, and insists if need be.
  // `setpriv` sends that signal too if the tests crash.
  command.insert(command.begin(),
                 {"setpriv", "--pdeathsig=TERM", "timeout", "--kill-after=5", "900"});
  std::array<int, 2> from_child{};
  if (pipe2(to_child_.data(), O_CLOEXEC) != 0 || pipe2(from_child.data(), O_CLOEXEC) != 0)
    fail("cannot make a pipe");
  child_ = spawn_child(std::move(command), folder_, {to_child_[0], from_child[1]});
  from_child_ = from_child[0];
  close(from_child[1]);
}

BackgroundChild::~BackgroundChild() {
  kill(child_, SIGTERM);
  waitpid(child_, nullptr, 0);
  for (const int descriptor : {to_child_[0], to_child_[1], from_child_}) close(descriptor);
}

void BackgroundChild::write_line(const std::string& line) {
  if (dprintf(to_child_[1], "%s\n", line.c_str()) < 0) fail("cannot write to the program");
}

std::string BackgroundChild::read_line() {
  std::string line;
  pollfd waiting{from_child_, POLLIN, 0};
  for (char character = 0; character != '\n'; line += character) {
    if (poll(&waiting, 1, longest_silence_ms) == 0)
      fail("the program hangs; its output: ", folder_.read("output"));
    if (read(from_child_, &character, 1) != 1)
      fail("the program crashed or quit; its output: ", folder_.read("output"));
  }
  line.pop_back();
  return line;
}

}  // namespace discern::testing
