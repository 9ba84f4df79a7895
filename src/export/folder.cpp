#include "export/folder.h"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "base/file_name.h"
#include "base/memory.h"
#include "base/report.h"
#include "export/animation.h"
#include "export/export.h"
#include "export/shared_services.h"
#include "export/sheet_file.h"
#include "media/input.h"
#include "render/parallel.h"

namespace whorl::exporting {
namespace {

namespace fs = std::filesystem;

/// One call of export_folder.
class FolderExport {
 public:
  FolderExport(const render::Graph& graph, const Request& request, const render::Services& services,
               std::vector<fs::path> files)
      : graph_(graph),
        request_(request),
        files_(std::move(files)),
        services_(share_services(services, std::ssize(files_))),
        errors_(files_.size()) {
    for (const fs::path& file : files_) first_of_name_.emplace(file.stem(), file);
  }

  void run() {
    render::Threads(request_.render.threads).run([&] {
      render::for_each_in_parallel(files_.size(), [&](std::size_t i) {
        check_not_cancelled(request_.render.monitor);
        // A thread that waits for one file's tiles must not open further files meanwhile.
        tbb::this_task_arena::isolate([&] { errors_[i] = try_file(files_[i]); });
        const std::scoped_lock lock(mutex_);
        if (request_.options.on_progress) request_.options.on_progress(++done_, std::ssize(files_));
      });
      retry_short_of_memory();
    });
    check_not_cancelled(request_.render.monitor);
    finish();
  }

 private:
  /// The files share one limit, so one that did not fit beside others may fit alone.
  void retry_short_of_memory() {
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (errors_[i].empty()) continue;
      if (std::ranges::contains(errors_[i][0].hints, OptionId::max_memory, &Hint::option)) {
        errors_[i] = try_file(files_[i]);
      }
    }
  }

  std::vector<Diagnostic> try_file(const fs::path& file) {
    try {
      export_file(file);
      return {};
    } catch (const Failure& failure) {
      return failure.diagnostics();
    } catch (const fs::filesystem_error& error) {
      return {{.message = error.what(), .code = Code::system}};
    }
  }

  void export_file(const fs::path& file) {
    if (const fs::path& first = first_of_name_.at(file.stem()); first != file) {
      throw Failure(Code::would_overwrite,
                    fmt::format("its output would replace that of '{}', which has the same name",
                                first.string()));
    }
    RenderOptions render = request_.render;
    render.image->file = file;
    // The folder's own limit on threads holds for all its files together.
    render.threads = 0;
    render.monitor.on_diagnostic = [this, &file](const Diagnostic& one) { pass_on(one, file); };
    ExportOptions options = request_.options;
    options.on_progress = nullptr;
    bytes_ +=
        export_one(graph_, {options, request_.output, render, request_.provenance, request_.inputs},
                   services_for(file));
  }

  [[nodiscard]] render::Services services_for(const fs::path& file) const {
    render::Services services = services_;
    services.open_files = [this, file](std::set<fs::path> paths) {
      const bool is_read = paths.erase(file) > 0;
      render::OpenFiles opened = services_.open_files(paths);
      if (is_read) opened[file] = std::make_shared<const render::OpenFile>(open(file));
      return opened;
    };
    return services;
  }

  [[nodiscard]] render::OpenFile open(const fs::path& file) const {
    const AnimationOptions options = {.fps = untimed_fps(request_.options.timing, graph_.declared),
                                      .cuts_strips = true,
                                      .allowed_folders = request_.provenance.allowed_folders,
                                      .cancel = request_.render.monitor.cancel};
    if (std::optional<media::Clip> clip = open_animation(file, options)) return std::move(*clip);
    return media::open_input(file, options.cancel);
  }

  /// What holds for many files is said once, with the first of them.
  void pass_on(Diagnostic diagnostic, const fs::path& file) {
    const auto& listener = request_.render.monitor.on_diagnostic;
    const std::scoped_lock lock(mutex_);
    if (!listener || diagnostic.code == Code::report || !said_.insert(diagnostic.message).second)
      return;
    if (!diagnostic.location) diagnostic.location = SourceLocation{.file = file.string()};
    listener(diagnostic);
  }

  void finish() const {
    const auto good = std::ranges::count_if(errors_, &std::vector<Diagnostic>::empty);
    const std::string outcome =
        fmt::format("{} of the {} files in '{}', and wrote {}", good, files_.size(),
                    request_.render.image->file.string(), in_units(bytes_));
    if (good == std::ssize(files_))
      return note(request_.render.monitor, Code::report, "filtered " + outcome);
    // A fault that every file shares is in the shader or the options.
    if (files_.size() > 1 && std::ranges::count(errors_, errors_.front()) == std::ssize(files_))
      throw Failure(errors_.front());
    note(request_.render.monitor, Code::report, "filtered only " + outcome);
    std::vector<Diagnostic> all;
    for (std::size_t i = 0; i < files_.size(); ++i) {
      const std::string name = files_[i].string();
      for (Diagnostic error : errors_[i]) {
        if (!error.location) error.location = SourceLocation{.file = name};
        if (error.location->file != name)
          error.message = fmt::format("with '{}': {}", name, error.message);
        all.push_back(std::move(error));
      }
    }
    throw Failure(std::move(all));
  }

  const render::Graph& graph_;
  const Request& request_;
  std::vector<fs::path> files_;
  render::Services services_;
  std::map<fs::path, fs::path> first_of_name_;
  std::vector<std::vector<Diagnostic>> errors_;  ///< By file.

  std::atomic<std::int64_t> bytes_ = 0;
  std::mutex mutex_;  ///< For the caller's callbacks, and the members below.
  std::set<std::string> said_;
  std::int64_t done_ = 0;
};

}  // namespace

bool has_media_ending(const fs::path& file) {
  constexpr std::array<std::string_view, 25> media_endings = {
      ".png",  ".apng", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tga", ".tif",
      ".tiff", ".exr",  ".hdr", ".dds",  ".psd", ".qoi",  ".ppm", ".pgm", ".avif",
      ".jxl",  ".mp4",  ".m4v", ".mov",  ".mkv", ".webm", ".avi"};
  return std::ranges::contains(media_endings, ending_of(file));
}

std::vector<fs::path> list_media(const fs::path& folder) {
  std::set<fs::path> files;
  std::set<fs::path> in_sheets;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const fs::path& file = entry.path();
    if (file.filename().string().starts_with('.') || entry.is_directory(error)) continue;
    if (has_media_ending(file)) files.insert(file);
    if (!looks_like_sheet(file)) continue;
    files.insert(file);
    // The picture of a faulty sheet must not be filtered as if it were one frame.
    const std::vector<fs::path> pictures = pictures_of(file, {});
    const fs::path picture =
        pictures.empty() ? fs::path(file).replace_extension(".png") : pictures.front();
    in_sheets.insert(picture.lexically_normal());
  }
  std::erase_if(files,
                [&](const fs::path& file) { return in_sheets.contains(file.lexically_normal()); });
  return {files.begin(), files.end()};
}

void export_folder(const render::Graph& graph, const Request& request,
                   const render::Services& services) {
  const fs::path& folder = request.render.image->file;
  if (!request.options.output.string().contains(name_placeholder)) {
    throw Failure(Code::invalid_option,
                  fmt::format("'{}' is a folder, and each of its files needs an output of its own",
                              folder.string()))
        .with({OptionId::output, "out/{name}.png", "to name them"});
  }
  std::vector<fs::path> files = list_media(folder);
  if (files.empty()) {
    throw Failure(
        Code::unreadable_file,
        fmt::format("there is no picture, clip or sheet directly in '{}'", folder.string()));
  }
  FolderExport(graph, request, services, std::move(files)).run();
}

}  // namespace whorl::exporting
