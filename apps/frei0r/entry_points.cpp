// The functions that a frei0r 1.2 host looks for. This file is built once for the filter and once
// for the source.

#include <array>
#include <cstdint>
#include <new>

#include "instance.h"

namespace {

using whorl::frei0r::Instance;

constexpr bool is_source = WHORL_FREI0R_SOURCE != 0;

// The layouts and numbers of the frei0r interface.
enum class PluginType : int { filter = 0, source = 1 };
enum class ColorModel : int { rgba8888 = 1 };
enum class ParameterType : int { number = 1, text = 4 };

struct PluginInfo {
  const char* name;
  const char* author;
  PluginType type;
  ColorModel color_model;
  int frei0r_version;
  int major_version;
  int minor_version;
  int parameter_count;
  const char* explanation;
};

struct ParameterInfo {
  const char* name;
  ParameterType type;
  const char* explanation;
};

constexpr int text_count = 2;
constexpr const char* slider_help = "From 0 to 1, over the range of a parameter named by --slider";
constexpr std::array<ParameterInfo, text_count + whorl::frei0r::slider_count> parameters = {{
    {"input", ParameterType::text, "A shader, a saved Shadertoy, a scene, or @effect"},
    {"options", ParameterType::text, "As for whorl render: --set speed:2 --texture noise:@clouds"},
    {"slider1", ParameterType::number, slider_help},
    {"slider2", ParameterType::number, slider_help},
    {"slider3", ParameterType::number, slider_help},
    {"slider4", ParameterType::number, slider_help},
}};

bool is_parameter(int index) { return index >= 0 && index < std::ssize(parameters); }

auto& text_at(auto& knobs, int index) { return index == 0 ? knobs.input : knobs.options; }

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int f0r_init() { return 1; }

void f0r_deinit() {}

void f0r_get_plugin_info(PluginInfo* info) {
  *info = {.name = is_source ? "Whorl source" : "Whorl",
           .author = "Whorl",
           .type = is_source ? PluginType::source : PluginType::filter,
           .color_model = ColorModel::rgba8888,
           .frei0r_version = 1,
           .major_version = WHORL_MAJOR_VERSION,
           .minor_version = WHORL_MINOR_VERSION,
           .parameter_count = parameters.size(),
           .explanation = "Runs a fragment shader, with no GPU"};
}

void f0r_get_param_info(ParameterInfo* info, int index) {
  if (is_parameter(index)) *info = parameters[index];
}

Instance* f0r_construct(int width, int height) {
  const auto host = whorl::frei0r::Host::at(__builtin_return_address(0));
  return new (std::nothrow) Instance({width, height}, host);
}

void f0r_destruct(Instance* instance) { delete instance; }

void f0r_set_param_value(Instance* instance, const void* value, int index) {
  if (!is_parameter(index)) return;
  if (index < text_count) {
    const char* text = *static_cast<const char* const*>(value);
    text_at(instance->turn_knobs(), index) = text != nullptr ? text : "";
  } else {
    instance->turn_knobs().sliders[index - text_count] = *static_cast<const double*>(value);
  }
}

void f0r_get_param_value(Instance* instance, void* value, int index) {
  if (!is_parameter(index)) return;
  if (index < text_count) {
    *static_cast<const char**>(value) = text_at(instance->knobs(), index).c_str();
  } else {
    *static_cast<double*>(value) = instance->knobs().sliders[index - text_count].value_or(0);
  }
}

void f0r_update(Instance* instance, double time, const std::uint32_t* in, std::uint32_t* out) {
  instance->update(time, is_source ? nullptr : in, out);
}

}  // extern "C"
#pragma GCC visibility pop
