#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whorl/editing.h"
#include "whorl/monitor.h"
#include "whorl/parameter.h"
#include "whorl/result.h"

namespace [[gnu::visibility("default")]] whorl {

/// `$XDG_CACHE_HOME/whorl`, or `~/.cache/whorl`; empty where there is no home folder.
std::filesystem::path default_cache_folder();

/// What LoadOptions::host accepts.
std::vector<std::string> host_names();

struct LoadOptions {
  std::optional<std::string> host;  ///< Otherwise recognised from the shader's tokens.
  std::vector<std::filesystem::path> include_folders;
  std::vector<std::string> defines;  ///< `NAME` or `NAME=VALUE`.
  /// An input may name files under these, `include_folders`, `media_folder` and its own folder.
  std::vector<std::filesystem::path> allowed_folders;
  /// Where the stock files named by a saved Shadertoy are.
  std::optional<std::filesystem::path> media_folder;
  bool stand_ins = false;  ///< Generate look-alikes for the stock files that are missing.
  /// Where compiled code is kept between runs. Empty keeps none.
  std::filesystem::path cache_folder = default_cache_folder();
  Monitor monitor;
  Editing editing;
  /// The bytes that loading may take, and then each renderer or export of the program, with the
  /// programs that it starts. A job that needs more fails with DiagnosticCode::limit before it
  /// takes them. docs/limits.md says what counts, and gives the defaults.
  std::optional<std::int64_t> max_memory;
  /// The bytes that `cache_folder` may hold. What has gone unused longest is dropped; 0 keeps none.
  std::int64_t cache_size = 512'000'000;
};

/// An input that has been read and accepted. It never changes, so copies are cheap and any number
/// of threads may use one.
class Program {
 public:
  /// `input` is a shader, a saved Shadertoy, a scene, or a built-in effect as `@name`. A failure
  /// lists the errors of all its shaders, up to 100.
  static Result<Program> load(const std::filesystem::path& input, const LoadOptions& options = {});

  /// `name` stands for the text's file in messages. The text has no folder of its own, so it can
  /// include only what `options` allow.
  static Result<Program> load_text(std::string_view text, const std::string& name,
                                   const LoadOptions& options = {});

  /// One of host_names().
  [[nodiscard]] const std::string& host() const;
  /// Where `host` stands for a group, as "webgl" does, the one in the group. Otherwise `host`.
  [[nodiscard]] const std::string& host_variant() const;
  [[nodiscard]] Interaction interaction() const;
  /// The names to give Renderer::set to change Editing::live_number. None if it is not code.
  [[nodiscard]] const std::vector<std::string>& live_uniforms() const;
  [[nodiscard]] const std::vector<Parameter>& parameters() const;
  /// Each global `const` and `#define` whose value is a number or a vector of numbers. They are set
  /// as parameters are, but the shader is compiled again for that.
  [[nodiscard]] std::vector<Parameter> knobs() const;
  [[nodiscard]] const Declarations& declared() const;

  /// The sampler that takes RenderOptions::image: the one that the host has for it, such as
  /// `inputImage`, or else one that lacks a texture, or else one that has only a default picture.
  [[nodiscard]] std::optional<std::string> picture_sampler() const;

  /// Generates code without drawing, to find the faults that only show then, such as a shader
  /// past a size limit. Rendering finds the same ones, so it need not be called first.
  Result<> verify() const;

  /// For the library's own use.
  struct State;
  explicit Program(std::shared_ptr<const State> state);
  [[nodiscard]] const State& state() const { return *state_; }

 private:
  std::shared_ptr<const State> state_;
};

}  // namespace whorl
