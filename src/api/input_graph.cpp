#include "api/input_graph.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/file_name.h"
#include "glsl/error_list.h"
#include "hosts/copy_passes.h"
#include "hosts/file_memo.h"
#include "render/knobs.h"

namespace whorl::api {
namespace {

using ValueTexts = std::map<std::string, std::string>;

render::InputReader reader_with_knobs(const ReadInput& read, const hosts::LoadOptions& options) {
  return [&read, &options](const KnobSettings& settings) {
    hosts::LoadOptions with_knobs = options;
    with_knobs.knobs = settings;
    PassGraph graph = read(with_knobs);
    hosts::present_last_buffer(graph, options);
    return graph;
  };
}

/// Past a limit, nothing is read a second time.
bool is_in_scene(const Diagnostic& error) {
  return error.code != Code::limit && error.location && error.location->line > 0 &&
         ending_of(error.location->file) == ".toml";
}

/// The first reading stops at an error, so that no input is accepted with one. Another then finds
/// the rest.
PassGraph read_or_list_errors(const render::InputReader& reader, const ReadInput& read,
                              hosts::LoadOptions options) {
  try {
    return reader({});
  } catch (const Failure& failure) {
    const Diagnostic& first = failure.diagnostics()[0];
    const bool is_in_code = first.code == Code::shader_error || first.code == Code::unreadable_file;
    if (!first.location || !(is_in_code || is_in_scene(first))) throw;
    glsl::ErrorList errors;
    options.errors = &errors;
    try {
      read(options);
    } catch (const Failure& later) {
      const Diagnostic& last = later.diagnostics()[0];
      if (last.code == Code::cancelled) throw;
      if (last.code == Code::unreadable_file || is_in_scene(last)) errors.add(later.diagnostics());
    }
    if (errors.empty()) throw;
    if (first.location->line == 0) errors.add(failure.diagnostics());
    throw Failure(errors.sorted());
  }
}

/// Reads an input again, with its knobs set. Any number of threads may use one.
class Rereader {
 public:
  Rereader(ReadInput read, hosts::LoadOptions options, std::unique_ptr<hosts::FileMemo> files,
           render::KnobReading first, std::shared_ptr<const os::DiskCache> cache)
      : read_(std::move(read)),
        options_(std::move(options)),
        files_(std::move(files)),
        first_(std::move(first)),
        cache_(std::move(cache)) {
    if (options_.editing == nullptr) return;
    editing_.texts = options_.editing->texts;
    editing_.live_number = options_.editing->live_number;
  }

  render::Graph with(const ValueTexts& values, const std::atomic<bool>* cancel) {
    const std::scoped_lock lock(mutex_);
    // A folder of pictures asks for the same values once for each.
    if (!last_ || values != last_values_) {
      hosts::LoadOptions options = options_;
      options.editing = &editing_;
      options.cancel = cancel;
      render::Graph graph(
          render::set_knobs(first_, values, reader_with_knobs(read_, options)).graph);
      last_ = std::move(graph);
      last_values_ = values;
    }
    return *last_;
  }

 private:
  ReadInput read_;
  hosts::LoadOptions options_;
  Editing editing_;
  std::unique_ptr<hosts::FileMemo> files_;  ///< `options_` points to it.
  render::KnobReading first_;
  std::shared_ptr<const os::DiskCache> cache_;  ///< `options_` points to it.
  std::mutex mutex_;
  ValueTexts last_values_;
  std::optional<render::Graph> last_;
};

}  // namespace

render::Graph read_graph(const ReadInput& read, const hosts::LoadOptions& options,
                         std::shared_ptr<const os::DiskCache> cache) {
  // A program never changes, whatever happens to its files later.
  auto files = std::make_unique<hosts::FileMemo>();
  hosts::LoadOptions recording = options;
  recording.files = files.get();
  const render::InputReader reader = reader_with_knobs(read, recording);
  render::KnobReading reading =
      render::set_knobs({read_or_list_errors(reader, read, recording)}, {}, reader);
  if (std::ranges::none_of(reading.graph.parameters, &Parameter::is_knob)) {
    return render::Graph(std::move(reading.graph));
  }
  render::Graph graph(reading.graph);
  graph.reread = std::bind_front(&Rereader::with,
                                 std::make_shared<Rereader>(read, recording, std::move(files),
                                                            std::move(reading), std::move(cache)));
  return graph;
}

}  // namespace whorl::api
