#include "model/channels.h"

#include <QDir>
#include <QRegularExpression>

#include "model/strings.h"

namespace whorl::studio {
namespace {

/// A file that the input names is named from the input's folder.
std::string from_folder_of(const QString& input, std::string source) {
  const std::string file = parse_texture_source(source).file.native();
  if (file.empty() || file.starts_with('@')) return source;
  return source.replace(0, file.size(), utf8(QDir(folder_of(input)).filePath(qt(file))));
}

/// The textures that the scene's text gives, by their samplers' full names.
Assignments written_textures(const std::vector<Layer>& layers) {
  Assignments written;
  for (const Layer& layer : layers) {
    if (layer.is_image) written[layer.name + ".image"] = layer.input;
    for (const auto& [sampler, source] : layer.textures)
      written[layer.name + "." + sampler] = source;
  }
  return written;
}

}  // namespace

std::vector<Channel> channels_of(const Composer& composer, const Layer* layer) {
  static const QRegularExpression shadertoys("^iChannel[0-3]$");
  const Session& session = composer.session;
  const QString main = session.workspace.main().path();
  const QString input = layer != nullptr ? composer.source_of(*layer) : main;
  const std::string prefix = layer != nullptr ? layer->name + "." : "";
  std::map<std::string, Channel> all;
  if (session.program()) {
    // Each tab of a saved Shadertoy has channels of its own, which the file has filled.
    for (const std::string& name : sampler_names(*session.program())) {
      if (name.starts_with(prefix) && qt(name.substr(prefix.size())).contains(shadertoys) &&
          !input.endsWith(".json", Qt::CaseInsensitive)) {
        all[name] = {.source = session.choice_for(name).value_or(""), .is_read = false};
      }
    }
    for (const Parameter& parameter : session.program()->parameters()) {
      if (is_sampler(parameter))
        all[parameter.name] = {.source =
                                   from_folder_of(input, parameter.default_value.value_or(""))};
    }
  }
  for (const auto& [name, source] : written_textures(composer.layers()))
    all[name] = {.source = from_folder_of(main, source)};
  for (const auto& [name, source] : session.textures()) all[name] = {.source = source};

  std::vector<Channel> channels;
  for (const auto& [name, channel] : all) {
    if (!name.starts_with(prefix)) continue;
    channels.push_back({name, qt(name.substr(prefix.size())), channel.source, channel.is_read});
  }
  return channels;
}

}  // namespace whorl::studio
