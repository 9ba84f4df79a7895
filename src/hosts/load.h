#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "graph/knob_settings.h"
#include "graph/pass_graph.h"
#include "whorl/editing.h"

namespace whorl::os {
class DiskCache;
}

namespace whorl::glsl {
class ErrorList;
}

namespace whorl::hosts {

class FileMemo;

struct LoadOptions {
  std::optional<std::string> host;  ///< One of host_names(); otherwise recognised from the tokens.
  std::vector<std::filesystem::path> include_folders;
  std::vector<std::string> defines;  ///< `NAME` or `NAME=VALUE`.
  /// An input may name files under these, under `include_folders` and under its own folder.
  std::vector<std::filesystem::path> allowed_folders;
  std::optional<std::filesystem::path> media_folder;  ///< Also allowed.
  bool stand_ins = false;
  std::set<std::string>
      given_samplers;  ///< A scene has textures for these, so they get no stand-in.
  /// A file that is put before the shader, as Shadertoy's Common is. The caller has allowed it.
  std::optional<std::filesystem::path> common;
  /// A `mainImage` shader is drawn as one of Shadertoy's buffers, not as its opaque picture.
  bool keep_alpha = false;
  std::vector<std::filesystem::path> enclosing_scenes;  ///< Those that this input is a layer of.
  const os::DiskCache* cache = nullptr;
  const std::atomic<bool>* cancel = nullptr;  ///< Once true, loading ends early in a Failure.
  const Editing* editing = nullptr;
  KnobSettings knobs;  ///< In a scene, by `LAYER.NAME`.
  /// If given, the file system is asked only through it, so each reading finds the same files.
  FileMemo* files = nullptr;
  /// If given, shaders' errors go here and loading goes on. The graph is then of no use.
  glsl::ErrorList* errors = nullptr;
};

struct Input;

/// Throws Failure if the input is binary, or UTF-16.
void require_text(const Input& input);

/// Finds the host that the input was written for, and compiles it as that would. Throws Failure.
PassGraph load(const Input& input, const LoadOptions& options);

std::vector<std::string> host_names();

}  // namespace whorl::hosts
