#include "job_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <nlohmann/json.hpp>
#include <sstream>
#include <system_error>

#include "command.h"
#include "interruption.h"
#include "whorl/text.h"

namespace whorl::cli {
namespace {

constexpr std::size_t longest_job_line = 1'000'000;
constexpr int deepest_job_json = 64;

/// Also copies the text of the object's "id" into `job`, as soon as the parser has passed it.
nlohmann::json parse_keeping_id(const std::string& line, JobLine& job) {
  using Event = nlohmann::json::parse_event_t;
  std::istringstream stream(line);
  const auto position = [&] {
    return static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
  };
  std::size_t id_start = 0;
  return nlohmann::json::parse(stream, [&](int depth, Event event, const nlohmann::json& value) {
    if (depth > deepest_job_json)
      throw UsageError(
          fmt::format("this line is nested past the limit of {} levels", deepest_job_json));
    if (depth != 1 || event == Event::object_start || event == Event::array_start) return true;
    if (event == Event::key) {
      id_start = value == "id" ? line.find_first_not_of(" \t\r:", position()) : 0;
    } else if (id_start != 0) {
      // The parser finds the end of a number by reading one character more.
      const std::size_t end =
          value.is_number() ? line.find_first_not_of("+-.0123456789eE", id_start) : position();
      job.id = line.substr(id_start, end - id_start);
      std::erase(job.id, '\r');
    }
    return true;
  });
}

void read_job(const std::string& line, JobLine& job) {
  if (line.size() > longest_job_line) throw UsageError("this line is past the limit of 1 MB");
  const nlohmann::json json = parse_keeping_id(line, job);
  if (!json.contains("args") || !json["args"].is_array()) {
    throw UsageError(
        R"(a job is an object with a list of "args", as in {"id": 1, "args": ["a.frag", "-o", "a.png"]})");
  }
  for (const nlohmann::json& word : json["args"]) {
    if (!word.is_string() && !word.is_number())
      throw UsageError(R"(each of "args" is a string or a number)");
    job.words.push_back(word.is_string() ? word.get<std::string>() : word.dump());
    if (job.words.back().contains('\0')) throw UsageError(R"(one of "args" has a null character)");
  }
}

}  // namespace

JobFile::JobFile(const std::string& name)
    : descriptor_(name == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : ::open(name.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
  // A job that named /dev/stdin would otherwise swallow the jobs after it.
  if (const int nothing = ::open("/dev/null", O_RDONLY); nothing > STDIN_FILENO) {
    if (descriptor_ != STDIN_FILENO) ::dup2(nothing, STDIN_FILENO);
    ::close(nothing);
  }
}

JobFile::~JobFile() { ::close(descriptor_); }

bool JobFile::read_more() {
  constexpr int poll_milliseconds = 100;
  block_.resize(65536);
  taken_ = 0;
  while (!has_ended_ && !cancelled()) {
    if (pollfd watch{descriptor_, POLLIN, 0}; ::poll(&watch, 1, poll_milliseconds) <= 0) continue;
    const ssize_t count = ::read(descriptor_, block_.data(), block_.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    const int error = errno;
    has_ended_ = count <= 0;
    block_.resize(std::max<ssize_t>(count, 0));
    if (count < 0) throw std::system_error(error, std::generic_category());
    return count > 0;
  }
  block_.clear();
  return false;
}

std::optional<std::string> JobFile::read_line() {
  std::string line;
  while (taken_ < block_.size() || read_more()) {
    const std::size_t end = std::min(block_.find('\n', taken_), block_.size());
    if (line.size() <= longest_job_line) line.append(block_, taken_, end - taken_);
    taken_ = end + 1;
    if (end < block_.size()) return line;
  }
  return line.empty() ? std::nullopt : std::optional(line);
}

std::optional<JobLine> JobFile::next() {
  while (std::optional<std::string> line = read_line()) {
    if (cancelled()) break;
    if (++lines_ == 1) {
      const Result<std::string_view> text = utf8_text(*line, "");
      if (!text) {
        // No later line could be read either.
        has_ended_ = true;
        block_.clear();
        return JobLine{.number = 1, .fault = text.errors()[0].message};
      }
      line = std::string(*text);
    }
    if (line->size() <= longest_job_line && line->find_first_not_of(" \t\r") == std::string::npos)
      continue;
    JobLine job = {.number = lines_};
    try {
      read_job(*line, job);
    } catch (const UsageError& error) {
      job.fault = error.what();
    } catch (const nlohmann::json::parse_error& error) {
      job.fault = fmt::format("this line is not valid JSON, from byte {} on", error.byte);
    } catch (const nlohmann::json::out_of_range&) {
      job.fault = "a number in this line is past the limit of 1e308";
    }
    return job;
  }
  return std::nullopt;
}

}  // namespace whorl::cli
