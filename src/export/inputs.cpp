#include "export/inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/error.h"
#include "export/animation.h"
#include "export/folder.h"

namespace whorl::exporting {

std::vector<std::filesystem::path> input_files(const Provenance& program,
                                               const RenderOptions& render,
                                               const ExportOptions& options) {
  std::vector<std::filesystem::path> files = program.files;
  const auto add = [&](const std::filesystem::path& file) {
    files.push_back(file);
    files.append_range(pictures_of(file, program.allowed_folders));
  };
  for (const auto& [name, source] : render.textures) add(source.file);
  for (const TextureSource& source : render.later_images) add(source.file);
  if (render.audio) add(render.audio->file);
  if (render.image) {
    add(render.image->file);
    std::ranges::for_each(list_media(render.image->file), add);
  }
  if (const auto* palette = std::get_if<std::filesystem::path>(&options.palette))
    files.push_back(*palette);
  files.append_range(options.other_inputs);
  return files;
}

ProtectedFiles::ProtectedFiles(const std::vector<std::filesystem::path>& files) {
  for (const std::filesystem::path& file : files) {
    std::error_code missing;
    const auto time = last_write_time(file, missing);
    if (!missing) by_time_.emplace(time, file);
  }
}

void ProtectedFiles::check(const std::filesystem::path& output) const {
  std::error_code missing;
  const auto [first, end] = by_time_.equal_range(last_write_time(output, missing));
  for (auto input = first; input != end; ++input) {
    if (!equivalent(input->second, output, missing)) continue;
    throw Failure(
        Code::would_overwrite,
        fmt::format(
            "'{}' is an input, which the output would replace; give the output another name",
            output.string()));
  }
}

}  // namespace whorl::exporting
