#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "graph/texture_input.h"
#include "hosts/godot/language.h"
#include "hosts/godot/project.h"

namespace whorl::hosts::godot {

/// What a texture resource gives a sampler.
struct Texture {
  /// It has a filter or a wrap only where they belong to the texture, as they do in Godot 3.
  TextureInput input;
  bool has_mipmaps = false;
  /// The part of an atlas that a node draws, in pixels: x, y, width and height.
  std::optional<std::array<double, 4>> region;
  /// The empty space that was trimmed from the region: its left and top, then its whole extent.
  std::array<double, 4> margin{};
  /// A CanvasTexture's other maps, by the name of their built-in sampler.
  std::map<std::string, TextureInput> maps;
  std::optional<Size> size;  ///< If it is known before any picture is opened.

  /// The binding for a sampler that asks for this sampling.
  [[nodiscard]] TextureInput sampled(Sampling sampling) const;
};

/// Turns texture resources into bindings, and generates each only once.
class Textures {
 public:
  Textures(Project& project, std::vector<Diagnostic>& diagnostics)
      : project_(project), diagnostics_(diagnostics) {}

  /// The texture that a value in `from` refers to or is the path of, if any. One that Whorl cannot
  /// supply fails only if it is drawn with. Throws Failure.
  std::optional<Texture> find(const Variant& value, const ResourceFile& from, int depth = 0);

  /// The buffer that holds the picture of the SubViewport at this path.
  std::map<std::string, int> viewports;

 private:
  Texture described(const Resource& resource, int depth);
  Texture canvas_texture(const Resource& resource, int depth);
  Texture imported(const Variant& path, const ResourceFile& from);

  Project& project_;
  std::vector<Diagnostic>& diagnostics_;
  std::map<const Section*, Texture> generated_;
  std::size_t generated_bytes_ = 0;
};

/// The single colour that a sampler reads if it is given nothing.
Texture unset_texture(const Uniform& sampler, bool is_godot_3 = false);

/// What the properties `texture_filter` and `texture_repeat` ask for, if anything.
std::optional<Filter> filter_numbered(int number);
std::optional<Wrap> wrap_numbered(int number);

/// How a sampler's hints say that it is read.
Sampling hinted_sampling(const Uniform& sampler);

}  // namespace whorl::hosts::godot
