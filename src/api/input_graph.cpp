#include "api/input_graph.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "base/error.h"
#include "glsl/error_list.h"
#include "hosts/copy_passes.h"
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

/// The first reading stops at an error, so that no input is accepted with one. Another then finds
/// the rest.
PassGraph read_or_list_errors(const render::InputReader& reader, const ReadInput& read,
                              hosts::LoadOptions options) {
  try {
    return reader({});
  } catch (const Failure& failure) {
    const Diagnostic& first = failure.diagnostics()[0];
    const bool is_in_code = first.code == Code::shader_error || first.code == Code::unreadable_file;
    if (!is_in_code || !first.location) throw;
    glsl::ErrorList errors;
    options.errors = &errors;
    try {
      read(options);
    } catch (const Failure& later) {
      if (later.diagnostics()[0].code == Code::cancelled) throw;
      if (later.diagnostics()[0].code == Code::unreadable_file) errors.add(later.diagnostics());
    }
    if (errors.empty()) throw;
    if (first.location->line == 0) errors.add(failure.diagnostics());
    throw Failure(errors.sorted());
  }
}

/// Reads an input again, with its knobs set. Any number of threads may use one.
class Rereader {
 public:
  Rereader(ReadInput read, hosts::LoadOptions options, Editing texts, render::KnobReading first,
           std::shared_ptr<const os::DiskCache> cache)
      : read_(std::move(read)),
        options_(std::move(options)),
        texts_(std::move(texts)),
        first_(std::move(first)),
        cache_(std::move(cache)) {}

  render::Graph with(const ValueTexts& values, const std::atomic<bool>* cancel) {
    const std::scoped_lock lock(mutex_);
    // A folder of pictures asks for the same values once for each.
    if (!last_ || values != last_values_) {
      hosts::LoadOptions options = options_;
      options.editing = &texts_;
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
  Editing texts_;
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
  Editing texts;
  if (options.editing != nullptr) texts.live_number = options.editing->live_number;
  hosts::LoadOptions recording = options;
  recording.sources_read = &texts.texts;
  const render::InputReader reader = reader_with_knobs(read, recording);
  render::KnobReading reading =
      render::set_knobs({read_or_list_errors(reader, read, options)}, {}, reader);
  if (std::ranges::none_of(reading.graph.parameters, &Parameter::is_knob)) {
    return render::Graph(std::move(reading.graph));
  }
  render::Graph graph(reading.graph);
  graph.reread = std::bind_front(&Rereader::with,
                                 std::make_shared<Rereader>(read, options, std::move(texts),
                                                            std::move(reading), std::move(cache)));
  return graph;
}

}  // namespace whorl::api
