#include "os/child.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <future>
#include <span>
#include <system_error>
#include <tuple>
#include <utility>

#include "base/memory.h"
#include "os/descriptor.h"

namespace whorl::os {
namespace {

/// What the new process needs. It shares the parent's memory until it starts the program.
struct Launch {
  char** arguments;
  std::span<const Descriptor> streams;
  pid_t parent;
  volatile int error = 0;
};

/// It may make only system calls.
[[noreturn]] void become_program(Launch& launch) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != launch.parent) ::_exit(1);
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action{};
    if (::sigaction(number, nullptr, &action) != 0) continue;
    if (action.sa_handler != SIG_IGN && action.sa_handler != SIG_DFL) std::signal(number, SIG_DFL);
  }
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  int next = 0;
  for (const Descriptor& stream : launch.streams) ::dup2(stream.get(), next++);
  ::closefrom(next);
  ::execvp(launch.arguments[0], launch.arguments);
  launch.error = errno;
  ::_exit(1);
}

/// posix_spawn cannot ask for a signal at the parent's death, and fork would copy the page tables.
[[gnu::noinline]] pid_t start_program(Launch& launch) {
  // No handler of the parent's may run in the child.
  sigset_t all;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, nullptr);
  const pid_t id = ::vfork();
  if (id == 0) become_program(launch);
  if (id < 0) launch.error = errno;
  return id;
}

/// Without the pages of files, which it shares with other processes. 0 once it has ended.
std::int64_t private_bytes(pid_t id) {
  std::int64_t mapped = 0;
  std::int64_t resident = 0;
  std::int64_t shared = 0;
  std::ifstream(fmt::format("/proc/{}/statm", id)) >> mapped >> resident >> shared;
  return (resident - shared) * ::sysconf(_SC_PAGESIZE);
}

}  // namespace

Child::Child(std::vector<std::string> words, const std::vector<int>& streams)
    : parent_(::getpid()) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  // Each goes by way of a high number, or placing one could overwrite the next.
  std::vector<Descriptor> copies;
  for (const int stream : streams) {
    if (!copies.emplace_back(::fcntl(stream, F_DUPFD_CLOEXEC, streams.size()))) {
      throw std::system_error(errno, std::generic_category());
    }
  }
  Launch launch = {arguments.data(), copies, parent_};
  std::promise<void> started;
  const std::future<void> has_started = started.get_future();
  keeper_->thread =
      std::thread([this, &launch, told = std::move(started), budget = MemoryBudget::current(),
                   name = std::filesystem::path(words[0]).filename().string()]() mutable {
        id_ = start_program(launch);
        told.set_value();
        const BudgetScope scope(budget);
        watch_memory(name);
      });
  has_started.wait();
  if (launch.error == 0) return;
  reap();
  throw std::system_error(launch.error, std::generic_category());
}

Child::~Child() {
  if (::getpid() != parent_) {
    // A copy that fork made has neither the thread nor the child.
    std::ignore = keeper_.release();
  } else if (keeper_->thread.joinable()) {
    kill();
    reap();
  }
}

void Child::kill() const {
  if (id_ > 0 && ::getpid() == parent_) ::kill(id_, SIGKILL);
}

int Child::wait() {
  const int status = reap();
  if (keeper_->failure) std::rethrow_exception(keeper_->failure);
  return status;
}

void Child::watch_memory(const std::string& name) {
  // A thread can fill about 10 MB of new memory in this time.
  constexpr std::chrono::milliseconds interval(5);
  Reservation memory;
  std::unique_lock lock(keeper_->mutex);
  while (!keeper_->changed.wait_for(lock, interval, [&] { return keeper_->has_ended; })) {
    try {
      memory.resize(private_bytes(id_), name);
    } catch (const std::exception&) {
      keeper_->failure = std::current_exception();
      kill();
      return;
    }
  }
}

int Child::reap() {
  if (!keeper_->thread.joinable()) return 0;
  // Its number stays taken until the thread, which may still kill it, has ended.
  siginfo_t ending{};
  while (id_ > 0 && ::waitid(P_PID, id_, &ending, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
  }
  {
    const std::scoped_lock lock(keeper_->mutex);
    keeper_->has_ended = true;
  }
  keeper_->changed.notify_one();
  keeper_->thread.join();
  int status = 0;
  if (id_ > 0) ::waitpid(std::exchange(id_, 0), &status, 0);
  return status;
}

}  // namespace whorl::os
