// Feeds any bytes to the readers of shaders, ISF headers, saved Shadertoys and scenes. They may
// accept the bytes or throw Failure, and nothing else.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/error.h"
#include "glsl/spirv.h"
#include "scene/load.h"

std::vector<whorl::ShaderFault> whorl::glsl::find_faults(std::string_view text,
                                                         const SpirvOptions& /*options*/) {
  return {
      ShaderFault(Code::shader_error, "'' :  syntax error", static_cast<int>(text.size() % 101))};
}

/// glslang is not what is tested here, and starting it would take most of the time. This accepts
/// most shaders, and refuses the rest with each kind of message that is reworded.
std::vector<std::uint32_t> whorl::glsl::compile_to_spirv(std::string_view text,
                                                         const SpirvOptions& /*options*/) {
  constexpr std::array messages = {
      "'' :  syntax error, unexpected FLOAT, expecting COMMA or SEMICOLON",
      "'x' : undeclared identifier", "'f' : no matching overloaded function found",
      "'=' :  cannot convert from ' temp 2X2 matrix of float' to ' temp 3-component vector of "
      "int'"};
  const std::size_t choice = text.size() % 8;
  if (choice < messages.size()) {
    throw ShaderFault(Code::shader_error, messages[choice], static_cast<int>(text.size() % 101));
  }
  return {};
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(bytes), size);
  const bool is_scene = text.contains("[[") && !text.starts_with('{');
  try {
    whorl::scene::load_text(text, is_scene ? "a.toml" : "a.frag");
  } catch (const whorl::Failure& failure) {
    to_string(failure.diagnostics().front());
  }
  return 0;
}
