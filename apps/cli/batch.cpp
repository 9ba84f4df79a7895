#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <memory>
#include <mutex>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "commands.h"
#include "console.h"
#include "job_file.h"
#include "job_timer.h"
#include "json.h"
#include "render_job.h"
#include "values.h"
#include "workers.h"

namespace whorl::cli {
namespace {

constexpr const char* batch_examples =
    R"(Each line is a job, whose "args" are what would follow 'whorl render':
  {"id": 7, "args": ["shader.frag", "--size", "256x256", "-o", "7.png"]}
Each job is answered with a line as it ends:
  {"id":7,"line":1,"ok":true,"diagnostics":[]}
The options here hold for every job. A job can lower --timeout and --max-memory, but not raise them.

Example:
  whorl batch jobs.jsonl --timeout 10 --max-memory 500MB)";

constexpr int most_jobs_at_once = 1024;

struct BatchRequest {
  std::string file;
  int jobs = 0;
  Settings settings;
  std::optional<double> timeout;
};

struct BatchJob {
  JobLine line;
  RenderRequest request;
  std::optional<double> timeout;
  std::vector<Diagnostic> refusal;  ///< Why it cannot be run, if it cannot.
};

template <typename T>
std::optional<T> tighter(std::optional<T> one, std::optional<T> other) {
  return one && other ? std::min(one, other) : one ? one : other;
}

int usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0
             ? CPU_COUNT(&cores)
             : static_cast<int>(std::thread::hardware_concurrency());
}

RenderRequest monitored(RenderRequest request, const std::atomic<bool>& cancel,
                        std::vector<Diagnostic>& heard) {
  for (Monitor* monitor : {&request.settings.load.monitor, &request.settings.render.monitor}) {
    monitor->cancel = &cancel;
    if (monitor->on_diagnostic)
      monitor->on_diagnostic = [&heard](const Diagnostic& one) { heard.push_back(one); };
  }
  return request;
}

/// Lets jobs with the same output take turns in the order of their lines, so the last one wins.
class OutputTurns {
 public:
  /// Call it in the order of the lines.
  void join(const BatchJob& job) {
    const std::scoped_lock lock(mutex_);
    lines_.emplace(name_of(job), job.line.number);
  }

  void wait(const BatchJob& job) {
    std::unique_lock lock(mutex_);
    const std::filesystem::path name = name_of(job);
    changed_.wait(lock, [&] { return lines_.lower_bound({name, 0})->second == job.line.number; });
  }

  void leave(const BatchJob& job) {
    const std::scoped_lock lock(mutex_);
    lines_.erase({name_of(job), job.line.number});
    changed_.notify_all();
  }

 private:
  [[nodiscard]] std::filesystem::path name_of(const BatchJob& job) const {
    return (folder_ / job.request.options.output).lexically_normal();
  }

  std::filesystem::path folder_ = std::filesystem::current_path();
  std::mutex mutex_;
  std::condition_variable changed_;
  std::set<std::pair<std::filesystem::path, std::int64_t>> lines_;
};

class Batch {
 public:
  /// Throws std::system_error.
  explicit Batch(const BatchRequest& request) : request_(request), file_(request.file) {}

  /// Returns whether every job succeeded.
  bool run() {
    // With two, one slow job does not hold up the rest even on one core.
    workers_.run(request_.jobs > 0 ? request_.jobs : std::max(usable_cores(), 2),
                 [this](Workers::Worker& worker) { work(worker); });
    if (read_failure_) std::rethrow_exception(read_failure_);
    return !any_failed_;
  }

  [[nodiscard]] bool has_abandoned_jobs() { return workers_.has_abandoned(); }

 private:
  void work(Workers::Worker& worker) {
    while (std::optional<BatchJob> job = take()) {
      if (!job->refusal.empty()) {
        answer(*job, false, job->refusal);
      } else if (!render_and_answer(*job, worker)) {
        return;
      }
    }
  }

  /// One idle thread waits here for a line, and the others wait for that thread.
  std::optional<BatchJob> take() {
    const std::scoped_lock lock(reading_);
    std::optional<JobLine> line;
    try {
      if (std::ferror(stdout) == 0) line = file_.next();
    } catch (const std::system_error&) {
      read_failure_ = std::current_exception();
    }
    if (!line) return std::nullopt;
    BatchJob job = {.line = std::move(*line)};
    if (!job.line.fault.empty()) {
      job.refusal = {{.message = job.line.fault,
                      .location = SourceLocation{.file = request_.file,
                                                 .line = static_cast<int>(job.line.number)},
                      .code = DiagnosticCode::invalid_input}};
      return job;
    }
    try {
      read_options(job);
      turns_.join(job);
    } catch (const UsageError& error) {
      job.refusal = {{.message = error.what(), .code = DiagnosticCode::invalid_option}};
    }
    return job;
  }

  void read_options(BatchJob& job) {
    parsed_ = {.settings = request_.settings};
    parsed_.settings.limit_time = [&job](double seconds) { job.timeout = seconds; };
    parser_.apply(job.line.words);
    job.request = std::move(parsed_);
    job.timeout = tighter(job.timeout, request_.timeout);
    LoadOptions& load = job.request.settings.load;
    load.max_memory = tighter(load.max_memory, request_.settings.load.max_memory);
    if (request_.file != "-") job.request.options.other_inputs.emplace_back(request_.file);

    check_render_usage(job.request);
    if (job.request.watch) throw UsageError("a job in a batch has to end, so it cannot --watch");
    if (reads_standard_input(job.request))
      throw UsageError("a job in a batch cannot read standard input; give it a file");
    if (writes_standard_output(job.request))
      throw UsageError(
          "standard output holds the batch's answers; give the job a file, such as frames.rgba");
  }

  /// Returns false if the job has been abandoned, and so answered by the timer.
  bool render_and_answer(const BatchJob& job, Workers::Worker& worker) {
    turns_.wait(job);
    JobTimer::Ticket ticket(timer_, job.timeout, [&] {
      answer(job, false, {timeout_error(job.timeout.value())});
      turns_.leave(job);
      workers_.abandon(worker);
    });
    // A job with no time limit is never abandoned, so it needs no room.
    const bool has_room = !job.timeout || workers_.wait_for_room(ticket.cancel());
    std::vector<Diagnostic> diagnostics;
    Result<> done(
        std::vector<Diagnostic>{{.message = "cancelled", .code = DiagnosticCode::cancelled}});
    if (has_room) done = run_render(monitored(job.request, ticket.cancel(), diagnostics));
    if (!ticket.finish()) return false;
    if (!done && ticket.cancel() && !cancelled()) {
      diagnostics.push_back(timeout_error(job.timeout.value()));
    } else {
      diagnostics.append_range(done.errors());
    }
    answer(job, static_cast<bool>(done), diagnostics);
    turns_.leave(job);
    return true;
  }

  void answer(const BatchJob& job, bool ok, const std::vector<Diagnostic>& diagnostics) {
    if (!ok) any_failed_ = true;
    std::string text =
        json_line({{"line", job.line.number}, {"ok", ok}, {"diagnostics", diagnostics}});
    text.insert(1, fmt::format(R"("id":{},)", job.line.id));
    // The C library keeps each call's text in one piece.
    std::fputs(text.c_str(), stdout);
    std::fflush(stdout);
  }

  const BatchRequest& request_;
  JobTimer timer_;
  OutputTurns turns_;
  std::atomic<bool> any_failed_ = false;

  std::mutex reading_;  ///< For the members below.
  JobFile file_;
  RenderRequest parsed_;
  OptionParser parser_{render_job_options(parsed_)};
  std::exception_ptr read_failure_;

  Workers workers_;  ///< Last, so that its threads end first.
};

int batch(const BatchRequest& request) {
  std::optional<Batch> jobs;
  int status = exit_failed;
  try {
    if (jobs.emplace(request).run()) status = exit_done;
  } catch (const std::system_error& error) {
    print_error(
        fmt::format("cannot run the jobs of '{}': {}", request.file, error.code().message()));
  }
  if (!jobs || !jobs->has_abandoned_jobs()) return status;
  // No destructor may run under them, and every answer has been flushed.
  end_if_interrupted();
  ::_exit(status);
}

}  // namespace

Command batch_command() {
  const auto shared = std::make_shared<BatchRequest>();
  BatchRequest& request = *shared;
  request.settings.limit_time = [&](double seconds) { request.timeout = seconds; };
  const auto set_jobs = [&](Text text) {
    request.jobs = read_int(text);
    if (request.jobs < 1) throw UsageError("expected a count of at least 1");
    if (request.jobs > most_jobs_at_once)
      throw UsageError(fmt::format("past the limit of {}", most_jobs_at_once));
  };
  return {.name = "batch",
          .summary = "Run many renders in one process",
          .groups = {{"Options",
                      {{"FILE", "FILE", "Jobs, one a line; - is standard input",
                        [&](Text text) { request.file = text; }, false, true},
                       {"-j,--jobs", "N", "How many run at once; default: one for each core",
                        set_jobs}}},
                     reading_options(request.settings),
                     engine_options(request.settings),
                     resource_options(request.settings),
                     message_options(request.settings)},
          .examples = batch_examples,
          .run = [shared] { return batch(*shared); }};
}

}  // namespace whorl::cli
