#include "render/graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/limits.h"
#include "base/nearest_name.h"
#include "base/text.h"
#include "render/parameter_order.h"
#include "render/values.h"
#include "render/vertex_stage.h"

namespace whorl::render {
namespace {

std::string type_of(const ir::Uniform& uniform) {
  constexpr std::array scalars = {"float", "int", "uint", "bool"};
  constexpr std::array vectors = {"vec", "ivec", "uvec", "bvec"};
  const auto kind = std::to_underlying(uniform.kind);
  std::string type = scalars.at(kind);
  if (uniform.columns > 1) {
    type = uniform.columns == uniform.rows ? fmt::format("mat{}", uniform.rows)
                                           : fmt::format("mat{}x{}", uniform.columns, uniform.rows);
  } else if (uniform.rows > 1) {
    type = fmt::format("{}{}", vectors.at(kind), uniform.rows);
  }
  return uniform.array_length > 0 ? fmt::format("{}[{}]", type, uniform.array_length) : type;
}

std::string type_of(const ir::Sampler& sampler) {
  constexpr std::array types = {"sampler2D", "samplerCube", "sampler3D", "sampler2DArray"};
  return types.at(std::to_underlying(sampler.kind));
}

bool is_given_by_host(const Pass& pass, const ir::Uniform& uniform) {
  const auto source = pass.values.find(uniform.name);
  if (source == pass.values.end()) return false;
  const auto* value = std::get_if<UniformValue>(&source->second);
  return value == nullptr || value->from_host;
}

/// Desktop GLSL's initialiser, as a value is written.
std::string initial_text(const ir::Uniform& uniform) {
  std::vector<std::string> numbers;
  for (const std::uint32_t word : uniform.initial) {
    using enum ir::ScalarKind;
    numbers.push_back(uniform.kind == real             ? fmt::to_string(std::bit_cast<float>(word))
                      : uniform.kind == signed_integer ? fmt::to_string(std::bit_cast<int>(word))
                      : uniform.kind == boolean        ? fmt::to_string(word != 0)
                                                       : fmt::to_string(word));
  }
  return fmt::format("{}", fmt::join(numbers, ", "));
}

bool reads_buffer(const Pass& pass, const std::string& sampler) {
  const auto input = pass.textures.find(sampler);
  return input != pass.textures.end() && std::holds_alternative<BufferOutput>(input->second.source);
}

/// `BufferA.iChannel0` names a sampler of the pass called "Buffer A" alone.
std::string name_within(const Pass& pass, const std::string& name) {
  std::string result = pass.name + "." + name;
  std::erase(result, ' ');
  return result;
}

/// A new picture keeps the sampling that the shader's author chose for the old one.
void replace(TextureInput& bound, TextureInput input) {
  const auto* old_file = std::get_if<MediaFile>(&bound.source);
  const bool was_sound = std::holds_alternative<Silence>(bound.source) ||
                         bound.sound.kind != SoundLayout::Kind::spectrum_and_wave ||
                         (old_file != nullptr && old_file->sound_only);
  auto* file = std::get_if<MediaFile>(&input.source);
  if (file != nullptr) file->sound_only = was_sound;
  const bool is_picture = file != nullptr || std::holds_alternative<LivePictures>(input.source);
  if (is_picture && !std::holds_alternative<BufferOutput>(bound.source)) {
    if (!input.filter) {
      input.filter = bound.filter;
      input.spans_frame = bound.spans_frame;
    }
    if (!input.wrap) input.wrap = bound.wrap;
    if (!input.flip) input.flip = bound.flip;
  }
  input.sound = bound.sound;
  input.premultiplied = bound.premultiplied;
  bound = std::move(input);
}

}  // namespace

Graph::Graph(PassGraph graph) : PassGraph(std::move(graph)) {
  check_pass_count(passes.size());
  std::ranges::copy_if(parameters, std::back_inserter(knobs), &Parameter::is_knob);
  std::erase_if(parameters, std::mem_fn(&Parameter::is_knob));
  scopes[0].picture_sampler = picture_sampler;
  for (Pass* pass : writable_passes()) {
    auto& interface = interfaces_[pass->shader.get()];
    if (!interface) interface = std::make_shared<ir::Interface>(read_pass_interface(*pass));
    drop_bad_defaults(*pass);
  }
  list_parameters();
  for (const Setting& setting : std::exchange(settings, {})) {
    apply(setting);
    const auto* value = std::get_if<UniformValue>(&setting.value);
    for (Parameter& knob : knobs) {
      if (value != nullptr && knob.name == setting.name) knob.default_value = value->expression;
    }
    const auto parameter = std::ranges::find(parameters, setting.name, &Parameter::name);
    if (parameter == parameters.end()) continue;
    if (value != nullptr) {
      parameter->default_value = value->expression;
    } else if (const auto* file = std::get_if<MediaFile>(&std::get<1>(setting.value).source)) {
      parameter->default_value = file->file.string();
    } else {
      parameters.erase(parameter);
    }
  }
}

void Graph::append(Pass pass) {
  interfaces_[pass.shader.get()] = std::make_shared<ir::Interface>(read_pass_interface(pass));
  passes.push_back(std::move(pass));
}

std::vector<const Pass*> Graph::all_passes() const {
  std::vector<const Pass*> all;
  for (const Pass& pass : passes) all.push_back(&pass);
  if (sound) all.push_back(&*sound);
  return all;
}

std::vector<Pass*> Graph::writable_passes() {
  std::vector<Pass*> all;
  for (Pass& pass : passes) all.push_back(&pass);
  if (sound) all.push_back(&*sound);
  return all;
}

/// A comment that only looks like a default must not stop a shader that runs in its own host.
void Graph::drop_bad_defaults(Pass& pass) {
  const Builtins builtins;
  const std::vector<Variable> variables = builtins.variables();
  for (const ir::Uniform& uniform : interface_of(pass).uniforms) {
    const auto source = pass.values.find(uniform.name);
    if (source == pass.values.end() || is_given_by_host(pass, uniform)) continue;
    if (is_internal(uniform.name)) continue;
    const auto& value = std::get<UniformValue>(source->second);
    try {
      const Value parsed(value.expression, shape_of(uniform), variables);
    } catch (const BadValue& error) {
      const std::string message =
          fmt::format("'{}' is ignored as the default of '{}': {}", excerpt(value.expression),
                      uniform.name, error.what());
      if (!std::ranges::contains(diagnostics, message, &Diagnostic::message)) {
        diagnostics.push_back({Severity::warning, message, value.location, Code::invalid_value});
      }
      const auto listed =
          std::ranges::find(parameters, full_name(pass, uniform.name), &Parameter::name);
      if (listed != parameters.end()) listed->default_value.reset();
      pass.values.erase(source);
    }
  }
}

void Graph::list_parameters() {
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < parameters.size(); ++i) places.emplace(parameters[i].name, i);
  const auto list = [&](const std::string& name, bool wanted, const std::string& type) {
    if (wanted && places.emplace(name, parameters.size()).second) parameters.push_back({name});
    if (const auto place = places.find(name); place != places.end()) {
      parameters[place->second].type = type;
    }
  };
  for (const Pass* pass : all_passes()) {
    for (const ir::Uniform& uniform : interface_of(*pass).uniforms) {
      if (is_internal(uniform.name)) continue;
      list(full_name(*pass, uniform.name), uniform.used && !is_given_by_host(*pass, uniform),
           type_of(uniform));
      const auto place = places.find(full_name(*pass, uniform.name));
      if (place != places.end() && !uniform.initial.empty() && !pass->values.contains(uniform.name))
        parameters[place->second].default_value = initial_text(uniform);
    }
    for (const ir::Sampler& sampler : interface_of(*pass).samplers) {
      if (is_internal(sampler.name)) continue;
      list(full_name(*pass, sampler.name), sampler.used && !reads_buffer(*pass, sampler.name),
           type_of(sampler));
    }
  }
  if (scopes.size() > 1) {
    for (const auto& [name, count] : Values(*this, {}).variable_counts()) {
      list(name, true,
           count <= 4 ? type_of(ir::Uniform{.rows = count})
                      : type_of(ir::Uniform{.array_length = count}));
    }
  }
  std::erase_if(parameters, [](const Parameter& parameter) { return parameter.type.empty(); });
  order_parameters(*this, parameters);
}

void Graph::apply(const Setting& setting) {
  const auto* value = std::get_if<UniformValue>(&setting.value);
  const bool found = value != nullptr
                         ? set_value(setting.name, *value)
                         : set_texture(setting.name, std::get<TextureInput>(setting.value));
  // A knob that is not a uniform took its value as the input was read.
  if (!found && (value == nullptr || !has_knob(setting.name))) fail_unknown(setting);
}

bool Graph::has_knob(const std::string& name) const {
  return std::ranges::contains(knobs, name, &Parameter::name);
}

bool Graph::set_value(const std::string& name, const UniformValue& value) {
  for (Scope& scope : scopes) {
    for (SceneVariable& variable : scope.variables) {
      if (scope.prefix + variable.name != name) continue;
      variable.setting = value;
      return true;
    }
  }
  bool found = false;
  for (Pass* pass : writable_passes()) {
    for (const ir::Uniform& uniform : interface_of(*pass).uniforms) {
      if (is_internal(uniform.name) || full_name(*pass, uniform.name) != name) continue;
      pass->values[uniform.name] = value;
      found = true;
    }
  }
  return found;
}

bool Graph::set_texture(const std::string& name, const TextureInput& input) {
  std::vector<std::pair<Pass*, std::string>> matches;
  bool spare_buffers = false;
  for (Pass* pass : writable_passes()) {
    for (const ir::Sampler& sampler : interface_of(*pass).samplers) {
      if (is_internal(sampler.name)) continue;
      if (full_name(*pass, sampler.name) == name) {
        spare_buffers = spare_buffers || (sampler.used && !reads_buffer(*pass, sampler.name));
      } else if (full_name(*pass, name_within(*pass, sampler.name)) != name) {
        continue;
      }
      matches.emplace_back(pass, sampler.name);
    }
  }
  for (const auto& [pass, sampler] : matches) {
    if (spare_buffers && reads_buffer(*pass, sampler)) continue;
    replace(pass->textures[sampler], input);
    given_.insert(full_name(*pass, sampler));
  }
  return !matches.empty();
}

void Graph::fail_unknown(const Setting& setting) const {
  const bool is_texture = std::holds_alternative<TextureInput>(setting.value);
  const char* const wanted = is_texture ? "sampler" : "parameter";
  std::vector<std::string> listed;
  for (const Parameter& parameter : parameters) {
    if (parameter.type.starts_with("sampler") == is_texture) {
      listed.push_back(parameter.name);
    } else if (parameter.name == setting.name) {
      const std::string message = fmt::format("'{}' is a {}", setting.name, parameter.type);
      if (!setting.location) {
        throw Failure(Code::invalid_value, message)
            .with({is_texture ? OptionId::values : OptionId::textures, "", "to give it"});
      }
      throw Failure(Code::invalid_value,
                    message + (is_texture ? "; give it with `set`" : "; give it with `textures`"),
                    setting.location);
    }
  }
  for (const Parameter& knob : knobs) {
    if (!is_texture) listed.push_back(knob.name);
  }
  // The host's own uniforms can be set too, but are only worth a mention if one is close.
  std::vector<std::string> declared_names = listed;
  for (const Pass* pass : all_passes()) {
    for (const ir::Uniform& uniform : interface_of(*pass).uniforms) {
      if (!is_texture && uniform.used && !is_internal(uniform.name)) {
        declared_names.push_back(full_name(*pass, uniform.name));
      }
    }
  }
  const bool is_close = nearest_name(setting.name, declared_names).has_value();
  throw Failure(Code::unknown_name,
                fmt::format("there is no {} '{}'{}", wanted, excerpt(setting.name),
                            suggestion(setting.name, is_close ? declared_names : listed)),
                setting.location);
}

}  // namespace whorl::render
