#include "console.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "command.h"
#include "hints.h"
#include "interruption.h"

namespace whorl::cli {
namespace {

constexpr const char* clear_line = "\r\x1b[K";

void write(const std::string& text) { std::fputs(text.c_str(), stderr); }

int terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void print(const Diagnostic& diagnostic) {
  write((ProgressBar::can_show() ? clear_line : "") + to_string(diagnostic, spell_flag));
}

void print_error(const std::string& message) { print({.message = message}); }

int report_failure(const std::vector<Diagnostic>& errors) {
  if (!cancelled()) std::ranges::for_each(errors, print);
  return exit_failed;
}

ProgressBar::~ProgressBar() {
  if (drawn_ != start_) write(clear_line);
}

bool ProgressBar::can_show() {
  const char* terminal = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void ProgressBar::update(std::int64_t done, std::int64_t total) {
  const Clock::time_point now = Clock::now();
  if (now - drawn_ < std::chrono::milliseconds(100)) return;
  drawn_ = now;
  const double rate =
      static_cast<double>(done) / std::chrono::duration<double>(now - start_).count();
  std::string line = fmt::format("{} frames  {:.1f}/s", done, rate);
  if (total > 0) {
    constexpr int width = 30;
    const std::int64_t left = std::llround(static_cast<double>(total - done) / rate);
    line = fmt::format("[{:<{}}] {:3}%  {}/{}  {:.1f}/s  {}:{:02} left",
                       std::string(width * done / total, '='), width, 100 * done / total, done,
                       total, rate, left / 60, left % 60);
  }
  write(clear_line + line.substr(0, terminal_columns() - 1));
}

}  // namespace whorl::cli
