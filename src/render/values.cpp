#include "render/values.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/limits.h"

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

/// See CanvasOrigin.
std::array<double, 2> origin_within(const Canvas& own, const Canvas& other) {
  if (!other.shown) return {longest_side, longest_side};
  const int left = other.corner.x - own.corner.x;
  const int bottom = own.corner.y + own.size.height - other.corner.y - other.size.height;
  return {1.0 * left, 1.0 * bottom};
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

Values::Values(const Graph& graph, const Options& options)
    : graph_(graph), scopes_(graph, options) {
  for (int index = 0; index < std::ssize(graph.scopes); ++index) {
    const Scope& scope = graph.scopes[index];
    for (std::size_t i = 0; i < scope.variables.size(); ++i) {
      names_[scope.prefix + scope.variables[i].name].variable = {index, i};
    }
  }
  for (const Pass* pass : graph.all_passes()) add_pass(*pass);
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
    const std::string name = graph_.full_name(pass, uniform.name);
    if (!is_internal(uniform.name)) names_[name].uniforms.emplace_back(&values, &slot);
    const auto source = pass.values.find(uniform.name);
    if (source == pass.values.end()) {
      std::ranges::copy(uniform.initial, values.words.begin() + uniform.offset);
      continue;
    }
    slot.source = &source->second;
    if (const auto* text = std::get_if<UniformValue>(slot.source)) {
      if (text->from_host && !uniform.used) continue;
      slot.value = parse_value(
          name, *text, shape_of(uniform),
          scopes_.visible(values.builtins, text->scope, text->from_host ? 0 : SIZE_MAX));
    } else if (const auto* names = samplers_named_by(*slot.source)) {
      for (const std::string& wanted : *names) {
        const auto sampler = std::ranges::find(interface.samplers, wanted, &ir::Sampler::name);
        const bool declared = sampler != interface.samplers.end();
        slot.samplers.push_back(declared ? static_cast<int>(sampler - interface.samplers.begin())
                                         : -1);
      }
    }
  }
  for (Slot& slot : values.slots) write_or_list(values, slot);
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
  values.size = parse_value("the size of " + buffer.name, {buffer.width + ", " + buffer.height},
                            ValueShape{.rows = 2}, variables);
}

/// A constant is written once. Any other value is listed, to be evaluated for each draw.
void Values::write_or_list(PassValues& values, Slot& slot) {
  if (slot.value && slot.value->is_constant()) {
    write(*slot.uniform, slot.value->evaluate(), values.words);
  } else if (slot.uniform->used && (slot.value || slot.source != nullptr)) {
    values.changing.push_back(&slot);
  }
}

bool Values::set(const std::string& name, const NewValue& value) {
  const auto found = names_.find(name);
  if (found == names_.end()) return false;
  const Named& named = found->second;
  if (named.variable) {
    scopes_.set(*named.variable, value);
    return true;
  }
  // Passes may declare the name with different types, so each must accept it before any changes.
  const auto* text = std::get_if<std::string_view>(&value);
  std::vector<Value> accepted;
  for (const auto& [pass, slot] : named.uniforms) {
    const ValueShape shape = shape_of(*slot->uniform);
    accepted.push_back(text != nullptr ? parse_value(name, {std::string(*text)}, shape,
                                                     scopes_.visible(pass->builtins, 0))
                                       : value_of_numbers(name, std::get<1>(value), shape));
  }
  auto next = accepted.begin();
  for (const auto& [pass, slot] : named.uniforms) {
    slot->value = std::move(*next++);
    std::erase(pass->changing, slot);
    write_or_list(*pass, *slot);
  }
  return true;
}

std::vector<double> Values::get(const std::string& name) const {
  const auto found = names_.find(name);
  if (found == names_.end()) return scopes_.get_placement(name);
  if (found->second.variable) return scopes_.get(*found->second.variable);
  std::vector<double> numbers;
  for (const auto& [pass, slot] : found->second.uniforms) {
    const ir::Uniform& uniform = *slot->uniform;
    numbers.resize(uniform.words());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] = from_word(pass->words[uniform.offset + i], uniform.kind);
    }
    if (uniform.used) break;
  }
  return numbers;
}

Size Values::target_size(int pass) {
  PassValues& values = passes_[pass];
  const Pass& drawn = graph_.passes[pass];
  if (!drawn.target) return scopes_.canvas(0).size;
  if (!values.size) return scopes_.canvas(drawn.scope).size;
  values.builtins = scopes_.builtins(drawn.scope);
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
  values.builtins = scopes_.builtins(drawn.scope);
  values.builtins.width = target.width;
  values.builtins.height = target.height;
  values.builtins.face = face;
  for (Slot* slot : values.changing) {
    if (slot->value) {
      write(*slot->uniform, slot->value->evaluate(), values.words);
    } else {
      write_facts(drawn, *slot, textures, values.words);
    }
  }
  return values.words;
}

void Values::write_facts(const Pass& pass, const Slot& slot, std::span<const TextureFacts> textures,
                         std::span<std::uint32_t> words) const {
  const ir::Uniform& uniform = *slot.uniform;
  if (const auto* origin = std::get_if<CanvasOrigin>(slot.source)) {
    write(uniform, origin_within(scopes_.canvas(pass.scope), scopes_.canvas(origin->scope)), words);
    return;
  }
  if (const auto* opacity = std::get_if<LayerOpacity>(slot.source)) {
    write(uniform, std::array{scopes_.opacity(opacity->scope)}, words);
    return;
  }
  const auto rows = static_cast<std::size_t>(uniform.rows);
  for (std::size_t i = 0; i < slot.samplers.size(); ++i) {
    TextureFacts facts = slot.samplers[i] < 0 ? TextureFacts{} : textures[slot.samplers[i]];
    if (const auto* sizes = std::get_if<TextureSizes>(slot.source); sizes && sizes->reciprocal) {
      for (double& size : facts.size) size = size > 0 ? 1 / size : 0;
    }
    if (std::holds_alternative<TextureTimes>(*slot.source)) {
      write(uniform, {&facts.seconds, 1}, words, i * rows);
    } else if (rows == 4) {
      write(uniform, std::span(facts.size).first(2), words, i * rows + 2);
    } else {
      write(uniform, std::span(facts.size).first(rows), words, i * rows);
    }
  }
}

Dependence Values::dependence() const {
  Dependence all = scopes_.dependence();
  for (const PassValues& pass : passes_) {
    for (const Slot& slot : pass.slots) {
      if (slot.value && slot.uniform->used) all |= slot.value->dependence();
    }
  }
  return all;
}

bool Values::gives_resolution() const {
  const auto gives = [](const Slot& slot) {
    if (!slot.value || !slot.uniform->used || is_internal(slot.uniform->name)) return false;
    // A pointer's position may be worked out from the size, too.
    return slot.value->dependence().size && !slot.value->dependence().pointer;
  };
  return std::any_of(
      passes_.begin(), passes_.begin() + std::ssize(graph_.passes),
      [&](const PassValues& pass) { return std::ranges::any_of(pass.slots, gives); });
}

std::vector<std::pair<std::string, int>> Values::variable_counts() const {
  std::vector<std::pair<std::string, int>> counts;
  for (int index = 0; index < std::ssize(graph_.scopes); ++index) {
    const Scope& scope = graph_.scopes[index];
    for (std::size_t i = 0; i < scope.variables.size(); ++i) {
      counts.emplace_back(scope.prefix + scope.variables[i].name,
                          std::ssize(scopes_.get({index, i})));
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
