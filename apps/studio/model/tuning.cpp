#include "model/tuning.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <algorithm>

#include "model/drafts.h"
#include "model/strings.h"

namespace whorl::studio {
namespace {

std::string signature(const Parameter& parameter) {
  return parameter.type + " = " + parameter.default_value.value_or("");
}

QString tuning_file(const QString& input) {
  return state_folder() + "/values/" + digest_of(input.toUtf8()) + ".json";
}

}  // namespace

bool is_sampler(const Parameter& parameter) { return parameter.type.starts_with("sampler"); }

std::vector<Parameter> parameters_and_knobs(const Program& program) {
  std::vector<Parameter> all = program.parameters();
  std::ranges::move(program.knobs(), std::back_inserter(all));
  return all;
}

std::map<std::string, TextureSource> texture_sources(const Assignments& textures) {
  std::map<std::string, TextureSource> sources;
  for (const auto& [name, text] : textures) sources[name] = parse_texture_source(text);
  return sources;
}

void Tuning::set(const Parameter& parameter, const std::string& text) {
  choices_[parameter.name] = {text, is_sampler(parameter), signature(parameter)};
}

void Tuning::force(const std::string& name, const std::string& text, bool is_texture) {
  choices_[name] = {text, is_texture};
}

std::optional<std::string> Tuning::choice_for(const std::string& name) const {
  const auto found = choices_.find(name);
  return found != choices_.end() ? std::optional(found->second.text) : std::nullopt;
}

Tuning Tuning::take(const std::string& prefix) {
  Tuning taken;
  for (const auto& [name, choice] : choices_) {
    if (name.starts_with(prefix)) taken.choices_[name.substr(prefix.size())] = choice;
  }
  for (const auto& [name, choice] : taken.choices_) choices_.erase(prefix + name);
  return taken;
}

void Tuning::add(const Tuning& other, const std::string& prefix) {
  for (const auto& [name, choice] : other.choices_) choices_[prefix + name] = choice;
}

void Tuning::gather_lost(const Tuning& before, const Tuning& after) {
  // The first to be lost under a name is the one that suits the oldest text.
  choices_.insert(before.choices_.begin(), before.choices_.end());
  std::erase_if(choices_, [&](const auto& entry) {
    const auto found = after.choices_.find(entry.first);
    return found != after.choices_.end() && found->second == entry.second;
  });
}

Assignments Tuning::chosen(const Program& program, bool textures) const {
  if (choices_.empty()) return {};
  const std::vector<Parameter> parameters = parameters_and_knobs(program);
  Assignments result;
  for (const auto& [name, choice] : choices_) {
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    const bool applies = choice.replaces.empty() || (parameter != parameters.end() &&
                                                     signature(*parameter) == choice.replaces);
    if (applies && choice.is_texture == textures) result[name] = choice.text;
  }
  return result;
}

Tuning Tuning::recall(const QString& input) {
  Tuning tuning;
  const QJsonObject all =
      QJsonDocument::fromJson(read_bytes(tuning_file(input)).value_or("")).object();
  for (const QString& name : all.keys()) {
    const Choice choice = {utf8(all[name]["text"].toString()), all[name]["texture"].toBool(),
                           utf8(all[name]["replaces"].toString())};
    const QString file = qt(parse_texture_source(choice.text).file.native());
    if (!choice.is_texture || is_built_in(file) || QFile::exists(file)) {
      tuning.choices_[utf8(name)] = choice;
    }
  }
  return tuning;
}

void Tuning::remember(const QString& input) const {
  QJsonObject all;
  for (const auto& [name, choice] : choices_) {
    if (choice.replaces.empty()) continue;
    all[qt(name)] = QJsonObject{{"text", qt(choice.text)},
                                {"texture", choice.is_texture},
                                {"replaces", qt(choice.replaces)}};
  }
  const QString path = tuning_file(input);
  if (all.isEmpty()) {
    QFile::remove(path);
  } else if (QDir().mkpath(folder_of(path))) {
    static_cast<void>(write_bytes(path, QJsonDocument(all).toJson()));
  }
}

}  // namespace whorl::studio
