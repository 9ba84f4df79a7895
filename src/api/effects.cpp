#include "whorl/effects.h"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <tuple>

#include "api/guarded.h"
#include "base/error.h"
#include "base/nearest_name.h"
#include "base/text.h"
#include "convert/port.h"
#include "effects/files.h"
#include "hosts/input.h"
#include "media/stills.h"
#include "os/atomic_file.h"
#include "whorl/renderer.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

template <typename T>
T value_of(Result<T> result) {
  if (!result) throw Failure(result.errors());
  return *std::move(result);
}

convert::Port port_of(const Effect& effect, EffectForm form) {
  if (effect.is_texture) {
    if (form != EffectForm::whorl) {
      throw Failure(Code::invalid_option,
                    fmt::format("'{0}' is a texture; for another host, render '@{0}' as a picture",
                                effect.name));
    }
    const std::string file = effect.name + ".frag";
    return {.texts = {{file, std::string(effects::find_file("textures/" + file).value())}},
            .input = file,
            .instructions = file};
  }
  const convert::Design design = convert::read_design(effect.name);
  switch (form) {
    case EffectForm::gamemaker:
      return convert::gamemaker_port(design);
    case EffectForm::threejs:
      return convert::threejs_port(design);
    case EffectForm::shadertoy:
      return convert::shadertoy_port(design);
    case EffectForm::whorl:
      break;
  }
  return convert::plain_port(design);
}

std::string texture_as_png(const std::string& name) {
  const Program program =
      value_of(Program::load_text(effects::find_file("textures/" + name + ".frag").value(), name));
  Renderer renderer = value_of(Renderer::create(program, {.expected_frames = 1}));
  media::Image image(renderer.size());
  if (const Result<> drawn = renderer.render({}, image.view()); !drawn) {
    throw Failure(drawn.errors());
  }
  const media::Bytes png = media::encode_png(image, true, {});
  return {png.begin(), png.end()};
}

/// Whether the file is there just as it would be written. Throws Failure if another is in its way.
bool is_already_there(const fs::path& path, const std::string& content) {
  constexpr std::size_t most_megabytes = 16;
  std::error_code error;
  if (!fs::exists(fs::symlink_status(path, error))) return false;
  if (hosts::is_file(path) && fs::file_size(path, error) == content.size() &&
      hosts::read_file(path, most_megabytes) == content) {
    return true;
  }
  throw Failure(
      Code::would_overwrite,
      fmt::format("'{}' is already there and differs, so nothing was written; name another folder",
                  path.string()));
}

void write_new_files(const fs::path& folder, std::map<std::string, std::string> contents) {
  std::erase_if(contents, [&](const auto& file) {
    return is_already_there(folder / file.first, file.second);
  });
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) {
    throw Failure(Code::cannot_write,
                  fmt::format("cannot make the folder '{}': {}", folder.string(), error.message()));
  }
  // None gets its name until all are written, so a full disk leaves no half of an effect.
  std::list<os::AtomicFile> files;
  for (const auto& [name, content] : contents) files.emplace_back(folder / name).write(content);
  for (os::AtomicFile& file : files) file.commit();
}

}  // namespace

std::vector<Effect> built_in_effects() {
  std::vector<Effect> all;
  for (const effects::File& file : effects::files()) {
    const fs::path path = file.path;
    all.push_back({path.stem().string(), convert::summary_of(file.text), path.has_parent_path(),
                   file.text, path.extension().string()});
  }
  std::ranges::sort(all, {}, [](const Effect& one) { return std::tie(one.is_texture, one.name); });
  return all;
}

Result<Effect> find_effect(std::string_view name) {
  return api::guarded([&] {
    if (name.starts_with('@')) name.remove_prefix(1);
    std::vector<std::string> names;
    for (const Effect& effect : built_in_effects()) {
      if (effect.name == name) return effect;
      names.push_back(effect.name);
    }
    throw Failure(Code::unknown_name, fmt::format("there is no built-in effect '{}'{}",
                                                  excerpt(name), suggestion(name, names)));
  });
}

Result<EffectCopy> copy_effect(std::string_view name, const fs::path& folder, EffectForm form) {
  return api::guarded([&] {
    convert::Port port = port_of(value_of(find_effect(name)), form);
    for (const auto& [file, texture] : port.pictures) port.texts[file] = texture_as_png(texture);
    write_new_files(folder, port.texts);
    EffectCopy copy = {.input = folder / port.input, .instructions = folder / port.instructions};
    for (const auto& [file, content] : port.texts) copy.files.push_back(folder / file);
    return copy;
  });
}

}  // namespace whorl
