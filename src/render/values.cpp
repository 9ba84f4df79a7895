#include "render/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/color.h"
#include "base/limits.h"
#include "base/text.h"

namespace whorl::render {
namespace {

std::uint32_t to_word(double number, ir::ScalarKind kind) {
  if (kind == ir::ScalarKind::real) return std::bit_cast<std::uint32_t>(static_cast<float>(number));
  if (kind == ir::ScalarKind::boolean) return number != 0 ? 1 : 0;
  if (std::isnan(number)) return 0;
  const bool is_signed = kind == ir::ScalarKind::signed_integer;
  const double held = is_signed ? std::clamp<double>(number, INT32_MIN, INT32_MAX)
                                : std::clamp<double>(number, 0, UINT32_MAX);
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(held));
}

double from_word(std::uint32_t word, ir::ScalarKind kind) {
  if (kind == ir::ScalarKind::real) return std::bit_cast<float>(word);
  if (kind == ir::ScalarKind::signed_integer) return static_cast<std::int32_t>(word);
  return word;
}

/// Writes as many of `numbers` as fit, from the uniform's word `first` on.
void write(const ir::Uniform& uniform, std::span<const double> numbers,
           std::span<std::uint32_t> words, std::size_t first = 0) {
  const auto room = static_cast<std::size_t>(uniform.words());
  for (std::size_t i = 0; i < numbers.size() && first + i < room; ++i) {
    words[uniform.offset + first + i] = to_word(numbers[i], uniform.kind);
  }
}

Value parse(const std::string& name, const UniformValue& text, std::optional<ValueShape> shape,
            std::span<const Variable> variables) {
  if (shape) shape->fitted = text.from_host;
  try {
    return {text.expression, shape, variables};
  } catch (const BadValue& error) {
    throw Failure(
        Code::invalid_value,
        fmt::format("cannot set '{}' to '{}': {}", name, excerpt(text.expression), error.what()),
        text.location);
  }
}

/// A layer's `whorl_opacity2` is its "opacity" to the user.
std::string name_in_messages(const Graph& graph, const Pass& pass, const std::string& uniform) {
  if (!is_internal(uniform)) return graph.full_name(pass, uniform);
  const std::string name = uniform.substr(uniform.find('_') + 1);
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

const std::vector<std::string>* samplers_named_by(const UniformSource& source) {
  if (const auto* sizes = std::get_if<TextureSizes>(&source)) return &sizes->samplers;
  if (const auto* times = std::get_if<TextureTimes>(&source)) return &times->samplers;
  return nullptr;
}

}  // namespace

ValueShape shape_of(const ir::Uniform& uniform) {
  return {.rows = uniform.rows,
          .columns = uniform.columns,
          .elements = std::max(uniform.array_length, 1),
          .whole = uniform.kind != ir::ScalarKind::real};
}

std::vector<Canvas> lay_out(const PassGraph& graph, Size frame) {
  std::vector<Canvas> canvases = {{.size = frame}};
  for (const Scope& scope : std::span(graph.scopes).subspan(1)) {
    const Canvas parent = canvases[scope.parent];
    const Rect& rect = scope.rect;
    // Rounding the edges, not the sizes, leaves no gap between layers that meet.
    const double left = std::round(rect.x * parent.size.width);
    const double top = std::round(rect.y * parent.size.height);
    const double width =
        std::max(std::round((rect.x + rect.width) * parent.size.width) - left, 1.0);
    const double height =
        std::max(std::round((rect.y + rect.height) * parent.size.height) - top, 1.0);
    const std::string_view name(scope.prefix.data(), scope.prefix.size() - 1);
    check_picture_size(width, height, fmt::format("layer '{}'", name));
    canvases.push_back(
        {{parent.corner.x + static_cast<int>(left), parent.corner.y + static_cast<int>(top)},
         {static_cast<int>(width), static_cast<int>(height)}});
  }
  return canvases;
}

Values::Values(const Graph& graph, const Options& options)
    : graph_(graph), options_(options), canvases_(lay_out(graph, options.size)) {
  for (const Scope& scope : graph.scopes) {
    scopes_.emplace_back().builtins.high_range = options.high_range ? 1 : 0;
    for (const SceneVariable& variable : scope.variables) {
      add_variable(static_cast<int>(scopes_.size()) - 1, variable);
    }
  }
  for (const Pass* pass : graph.all_passes()) add_pass(*pass);
}

/// The built-in variables, and the first `count` of the scope's own.
std::vector<Variable> Values::visible(const Builtins& builtins, int scope,
                                      std::size_t count) const {
  std::vector<Variable> variables = builtins.variables();
  const std::deque<NamedValue>& own = scopes_[scope].variables;
  for (std::size_t i = 0; i < std::min(count, own.size()); ++i) {
    variables.push_back({graph_.scopes[scope].variables[i].name, own[i].numbers, own[i].is_color});
  }
  return variables;
}

void Values::add_variable(int scope, const SceneVariable& variable) {
  ScopeValues& values = scopes_[scope];
  Value declared = parse(graph_.scopes[scope].prefix + variable.name, variable.declared, {},
                         visible(values.builtins, scope));
  const std::size_t count = declared.count();
  const bool is_color = declared.is_color();
  values.variables.push_back({std::move(declared), std::vector<double>(count), is_color});
  if (variable.setting) {
    values.variables.back().value =
        parse_setting(scope, values.variables.size() - 1, *variable.setting);
  }
}

Value Values::parse_setting(int scope, std::size_t variable, const UniformValue& text) const {
  const NamedValue& named = scopes_[scope].variables[variable];
  const std::string name =
      graph_.scopes[scope].prefix + graph_.scopes[scope].variables[variable].name;
  const std::vector<Variable> variables =
      visible(scopes_[scope].builtins, text.scope, text.scope == scope ? variable : SIZE_MAX);
  // Three numbers for a colour leave it opaque.
  UniformValue full = text;
  if (named.is_color && !read_color(text.expression) &&
      parse(name, text, {}, variables).count() == 3) {
    const std::size_t dots = full.expression.find("..");
    if (dots != std::string::npos) full.expression.insert(dots, ",1");
    full.expression += ",1";
  }
  return parse(name, full, ValueShape{.rows = static_cast<int>(named.numbers.size())}, variables);
}

void Values::add_pass(const Pass& pass) {
  const ir::Interface& interface = graph_.interface_of(pass);
  PassValues& values = passes_.emplace_back();
  values.words.resize(interface.uniform_words);
  values.slots.resize(interface.uniforms.size());
  for (std::size_t i = 0; i < values.slots.size(); ++i) {
    const ir::Uniform& uniform = interface.uniforms[i];
    Slot& slot = values.slots[i];
    slot.uniform = &uniform;
    const auto source = pass.values.find(uniform.name);
    if (source == pass.values.end()) {
      std::ranges::copy(uniform.initial, values.words.begin() + uniform.offset);
      continue;
    }
    slot.source = &source->second;
    if (const auto* text = std::get_if<UniformValue>(slot.source)) {
      if (text->from_host && !uniform.used) continue;
      slot.value = parse(name_in_messages(graph_, pass, uniform.name), *text, shape_of(uniform),
                         visible(values.builtins, text->scope, text->from_host ? 0 : SIZE_MAX));
    } else if (const auto* names = samplers_named_by(*slot.source)) {
      for (const std::string& name : *names) {
        const auto sampler = std::ranges::find(interface.samplers, name, &ir::Sampler::name);
        const bool declared = sampler != interface.samplers.end();
        slot.samplers.push_back(declared ? static_cast<int>(sampler - interface.samplers.begin())
                                         : -1);
      }
    }
  }
  settle(values);
  add_size(pass, values);
}

void Values::add_size(const Pass& pass, PassValues& values) {
  if (!pass.target) return;
  const Buffer& buffer = graph_.buffers[*pass.target];
  if (buffer.width == "width" && buffer.height == "height") return;
  // The built-in variables keep their names, whatever the uniforms are called.
  std::vector<Variable> variables;
  for (const Slot& slot : values.slots) {
    if (slot.uniform->words() == 1) variables.push_back({slot.uniform->name, {&slot.first, 1}});
  }
  std::ranges::move(values.builtins.variables(), std::back_inserter(variables));
  values.size = parse("the size of " + buffer.name, {buffer.width + ", " + buffer.height},
                      ValueShape{.rows = 2}, variables);
}

/// Writes the constants, and lists the rest.
void Values::settle(PassValues& values) {
  values.changing.clear();
  for (std::size_t i = 0; i < values.slots.size(); ++i) {
    Slot& slot = values.slots[i];
    if (slot.value && slot.value->is_constant()) {
      write(*slot.uniform, slot.value->evaluate(), values.words);
    } else if (slot.uniform->used && (slot.value || slot.source != nullptr)) {
      values.changing.push_back(static_cast<int>(i));
    }
  }
}

bool Values::set(const std::string& name, const std::string& text) {
  for (std::size_t scope = 0; scope < scopes_.size(); ++scope) {
    const std::vector<SceneVariable>& variables = graph_.scopes[scope].variables;
    for (std::size_t i = 0; i < variables.size(); ++i) {
      if (graph_.scopes[scope].prefix + variables[i].name != name) continue;
      scopes_[scope].variables[i].value = parse_setting(static_cast<int>(scope), i, {text});
      return true;
    }
  }
  const std::vector<const Pass*> passes = graph_.all_passes();
  std::vector<std::pair<Slot*, Value>> changes;
  for (std::size_t i = 0; i < passes.size(); ++i) {
    for (Slot& slot : passes_[i].slots) {
      const std::string& uniform = slot.uniform->name;
      if (is_internal(uniform) || graph_.full_name(*passes[i], uniform) != name) continue;
      changes.emplace_back(
          &slot, parse(name, {text}, shape_of(*slot.uniform), visible(passes_[i].builtins, 0)));
    }
  }
  for (auto& [slot, value] : changes) slot->value = std::move(value);
  std::ranges::for_each(passes_, settle);
  return !changes.empty();
}

std::vector<double> Values::get(const std::string& name) const {
  for (std::size_t scope = 0; scope < scopes_.size(); ++scope) {
    const Scope& declared = graph_.scopes[scope];
    for (std::size_t i = 0; i < declared.variables.size(); ++i) {
      if (declared.prefix + declared.variables[i].name == name) {
        return scopes_[scope].variables[i].numbers;
      }
    }
  }
  std::vector<double> numbers;
  for (std::size_t i = 0; i < graph_.passes.size(); ++i) {
    for (const Slot& slot : passes_[i].slots) {
      const ir::Uniform& uniform = *slot.uniform;
      if (graph_.full_name(graph_.passes[i], uniform.name) != name) continue;
      numbers.resize(uniform.words());
      for (std::size_t k = 0; k < numbers.size(); ++k) {
        numbers[k] = from_word(passes_[i].words[uniform.offset + k], uniform.kind);
      }
      if (uniform.used) return numbers;
    }
  }
  return numbers;
}

void Values::begin(const Moment& moment) {
  for (std::size_t i = 0; i < scopes_.size(); ++i) {
    scopes_[i].builtins.update(moment, canvases_[i], options_.date);
    for (NamedValue& variable : scopes_[i].variables) {
      std::ranges::copy(variable.value.evaluate(), variable.numbers.begin());
    }
  }
}

Size Values::target_size(int pass) {
  PassValues& values = passes_[pass];
  const Pass& drawn = graph_.passes[pass];
  if (!drawn.target) return options_.size;
  if (!values.size) return canvases_[drawn.scope].size;
  values.builtins = scopes_[drawn.scope].builtins;
  for (Slot& slot : values.slots) {
    if (slot.value) slot.first = slot.value->evaluate()[0];
  }
  const std::span<const double> size = values.size->evaluate();
  // In this order, std::max also turns NaN into 1.
  const double width = std::max(1.0, std::floor(size[0]));
  const double height = std::max(1.0, std::floor(size[1]));
  check_picture_size(width, height, "buffer '" + graph_.buffers[*drawn.target].name + "'");
  return {static_cast<int>(width), static_cast<int>(height)};
}

std::span<const std::uint32_t> Values::words(int pass, Size target, int face,
                                             std::span<const TextureFacts> textures) {
  PassValues& values = passes_[pass];
  const Pass& drawn = graph_.passes[pass];
  values.builtins = scopes_[drawn.scope].builtins;
  values.builtins.width = target.width;
  values.builtins.height = target.height;
  values.builtins.face = face;
  for (const int index : values.changing) {
    Slot& slot = values.slots[index];
    if (slot.value) {
      write(*slot.uniform, slot.value->evaluate(), values.words);
    } else {
      write_facts(drawn, slot, textures, values.words);
    }
  }
  return values.words;
}

void Values::write_facts(const Pass& pass, const Slot& slot, std::span<const TextureFacts> textures,
                         std::span<std::uint32_t> words) const {
  const ir::Uniform& uniform = *slot.uniform;
  if (const auto* origin = std::get_if<CanvasOrigin>(slot.source)) {
    const Canvas& own = canvases_[pass.scope];
    const Canvas& other = canvases_[origin->scope];
    const int left = other.corner.x - own.corner.x;
    const int bottom = own.corner.y + own.size.height - other.corner.y - other.size.height;
    write(uniform, std::array<double, 2>{1.0 * left, 1.0 * bottom}, words);
    return;
  }
  const auto rows = static_cast<std::size_t>(uniform.rows);
  for (std::size_t i = 0; i < slot.samplers.size(); ++i) {
    const TextureFacts facts = slot.samplers[i] < 0 ? TextureFacts{} : textures[slot.samplers[i]];
    if (std::holds_alternative<TextureTimes>(*slot.source)) {
      write(uniform, {&facts.seconds, 1}, words, i * rows);
    } else if (rows == 4) {
      write(uniform, std::span(facts.size).first(2), words, i * rows + 2);
    } else {
      write(uniform, std::span(facts.size).first(rows), words, i * rows);
    }
  }
}

bool Values::sweeps() const {
  const auto in_scope = [](const ScopeValues& scope) {
    return std::ranges::any_of(scope.variables, &Value::sweeps, &NamedValue::value);
  };
  const auto in_pass = [](const PassValues& pass) {
    return std::ranges::any_of(pass.slots,
                               [](const Slot& slot) { return slot.value && slot.value->sweeps(); });
  };
  return std::ranges::any_of(scopes_, in_scope) || std::ranges::any_of(passes_, in_pass);
}

std::vector<std::pair<std::string, int>> Values::variable_counts() const {
  std::vector<std::pair<std::string, int>> counts;
  for (std::size_t index = 0; index < scopes_.size(); ++index) {
    const Scope& scope = graph_.scopes[index];
    for (std::size_t i = 0; i < scope.variables.size(); ++i) {
      counts.emplace_back(scope.prefix + scope.variables[i].name,
                          std::ssize(scopes_[index].variables[i].numbers));
    }
  }
  return counts;
}

std::vector<std::string> Values::unset(int pass) const {
  std::vector<std::string> names;
  for (const Slot& slot : passes_[pass].slots) {
    const ir::Uniform& uniform = *slot.uniform;
    if (uniform.used && !slot.value && slot.source == nullptr && uniform.initial.empty() &&
        !is_internal(uniform.name)) {
      names.push_back(graph_.full_name(graph_.passes[pass], uniform.name));
    }
  }
  return names;
}

}  // namespace whorl::render
