#include "tests/pd/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.hpp"
#include "tests/common/scratch_folder.hpp"

namespace discern::testing {

ChildResult run_child(std::vector<std::string> command) {
  command.insert(command.begin(), {"timeout", "--signal=KILL", "180"});
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const ScratchFolder folder;
  const std::string log = folder.path_of("output");
  posix_spawn_file_actions_t redirect;
  posix_spawn_file_actions_init(&redirect);
  posix_spawn_file_actions_addopen(&redirect, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&redirect, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments[0], &redirect, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&redirect);

  int status = 0;
  if (failure != 0 || waitpid(child, &status, 0) != child) fail("cannot run ", command[3]);
  return {status, folder.read("output")};
}

}  // namespace discern::testing
