#include "whorl/effects.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "api/guarded.h"
#include "base/error.h"
#include "base/nearest_name.h"
#include "base/text.h"
#include "convert/new_files.h"
#include "effects/files.h"
#include "media/stills.h"
#include "whorl/convert.h"
#include "whorl/renderer.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;

template <typename T>
T value_of(Result<T> result) {
  if (!result) throw Failure(result.errors());
  return *std::move(result);
}

/// The comment on a file's first line.
std::string summary_of(std::string_view text) {
  const std::size_t start = text.find(' ') + 1;
  return std::string(text.substr(start, text.find('\n') - start));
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

/// Adds an effect's text to `files`, with a file in place of each `@name` in it, and returns the
/// name of its own file.
std::string add_source_files(const Effect& effect, convert::Files& files) {
  std::string text;
  std::string_view rest = effect.source;
  for (std::size_t at = 0; (at = rest.find('@')) != std::string_view::npos;) {
    const std::size_t end = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz-", at + 1);
    text += rest.substr(0, at);
    const std::string_view name = rest.substr(at, end - at);
    rest.remove_prefix(at + name.size());
    const Result<Effect> named = find_effect(name);
    if (!named || named->name == effect.name) {
      text += name;
    } else if (named->is_texture) {
      const auto [file, is_new] = files.try_emplace(named->name + ".png");
      if (is_new) file->second = texture_as_png(named->name);
      text += file->first;
    } else {
      text += add_source_files(*named, files);
    }
  }
  files[effect.name + effect.ending] = text + std::string(rest);
  return effect.name + effect.ending;
}

EffectCopy convert_effect(const Effect& effect, const fs::path& folder, EffectForm form) {
  if (effect.is_texture) {
    throw Failure(Code::invalid_option,
                  fmt::format("'{0}' is a texture; for another host, render '@{0}' as a picture",
                              effect.name));
  }
  // In the order of EffectForm, after its first.
  constexpr std::array targets = {Target::gamemaker, Target::threejs, Target::shadertoy,
                                  Target::godot,     Target::love,    Target::unity,
                                  Target::web};
  const Conversion conversion =
      value_of(convert_program(value_of(Program::load("@" + effect.name)), folder,
                               {.target = targets.at(static_cast<std::size_t>(form) - 1),
                                .check = false,
                                .with_scene = true}));
  return {conversion.files, conversion.scene.value_or(""), conversion.instructions};
}

}  // namespace

std::vector<Effect> built_in_effects() {
  std::vector<Effect> all;
  for (const effects::File& file : effects::files()) {
    const fs::path path = file.path;
    all.push_back({path.stem().string(), summary_of(file.text), path.has_parent_path(), file.text,
                   path.extension().string()});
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
    const Effect effect = value_of(find_effect(name));
    if (form != EffectForm::whorl) return convert_effect(effect, folder, form);
    convert::Files files;
    const fs::path input = folder / add_source_files(effect, files);
    return EffectCopy{convert::write_new_files(folder, files), input, input};
  });
}

}  // namespace whorl
