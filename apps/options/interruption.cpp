#include "interruption.h"

#include <fmt/core.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <tuple>

#include "command.h"

namespace whorl::cli {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> stop_requested = false;
std::atomic<int> cause = 0;
double time_limit = 0;
std::atomic<int> timeout_descriptor = STDERR_FILENO;
// The handler may be reading one of these, so the other is rewritten.
std::array<std::string, 2> timeout_messages;
std::atomic<std::size_t> current_message = 0;

void ring_in(double seconds) {
  const auto microseconds = static_cast<long>(std::clamp(seconds, 1e-6, 1e9) * 1e6) + 1;
  const itimerval timer{.it_value = {microseconds / 1000000, microseconds % 1000000}};
  ::setitimer(ITIMER_REAL, &timer, nullptr);
}

void on_signal(int number) {
  int none = 0;
  if (!cause.compare_exchange_strong(none, number)) end_if_interrupted();
  stop_requested = true;
  ring_in(grace_seconds);
}

}  // namespace

void watch_for_interruption() {
  for (const int number : {SIGINT, SIGTERM, SIGALRM}) std::signal(number, on_signal);
  // A file size limit is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

void set_time_limit(double seconds) {
  time_limit = seconds;
  word_timeout(STDERR_FILENO,
               [](const Diagnostic& error) { return "error: " + error.message + "\n"; });
  ring_in(seconds);
}

Diagnostic timeout_error(double seconds) {
  return {.message = fmt::format("timed out at the limit of {:g} s that --timeout set", seconds),
          .code = DiagnosticCode::limit};
}

void word_timeout(int descriptor, const std::function<std::string(const Diagnostic&)>& word) {
  if (time_limit == 0) return;
  const std::size_t next = 1 - current_message;
  timeout_messages[next] = word(timeout_error(time_limit));
  current_message = next;
  timeout_descriptor = descriptor;
}

const std::atomic<bool>& cancelled() { return stop_requested; }

void end_if_interrupted() {
  const int number = cause;
  if (number == 0) return;
  if (number == SIGALRM) {
    const std::string& message = timeout_messages[current_message];
    std::ignore = ::write(timeout_descriptor, message.data(), message.size());
    ::_exit(exit_failed);
  }
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, number);
  ::pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace whorl::cli
