#include <malloc.h>

#include <cstdio>

#include "commands.h"
#include "console.h"
#include "interruption.h"

namespace whorl::cli {
namespace {

int run_whorl(int count, char** words) {
  // Encoders free and take megabytes for each frame. Handing those back to the system each time
  // would cost a fifth of a PNG's time.
  ::mallopt(M_MMAP_THRESHOLD, 16 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 64 << 20);
  watch_for_interruption();
  std::vector<Command> commands = {
      render_command(),  batch_command(), check_command(),   effects_command(), new_command(),
      convert_command(), probe_command(), compare_command(), bench_command(),   studio_command()};
  commands.push_back(completions_command(commands));
  commands.push_back(manual_command(commands));
  const int status = run_command_line(commands, count, words);
  end_if_interrupted();
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  print_error("cannot write to standard output");
  return exit_failed;
}

}  // namespace
}  // namespace whorl::cli

int main(int count, char** words) { return whorl::cli::run_whorl(count, words); }
