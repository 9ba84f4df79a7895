#include "scene/scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "base/error.h"
#include "base/limits.h"
#include "effects/textures.h"
#include "graph/texture_source.h"
#include "hosts/comments.h"
#include "hosts/copy_passes.h"
#include "scene/compose.h"
#include "scene/embed.h"
#include "scene/file.h"
#include "scene/load.h"
#include "scene/past_errors.h"

namespace whorl::scene {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t deepest_nesting = 16;

UniformValue value_of(const SceneEntry& entry) {
  return {.expression = entry.text, .location = entry.location};
}

/// Whether the shader with this sampler takes a texture's top row to be at v = 0.
bool reads_top_down(const PassGraph& graph, const std::string& sampler) {
  const std::string prefix = sampler.substr(0, sampler.rfind('.') + 1);
  return std::ranges::any_of(graph.passes, [&](const Pass& pass) {
    return !pass.texture_defaults.flip && graph.scopes[pass.scope].prefix == prefix;
  });
}

class SceneBuilder {
 public:
  SceneBuilder(const hosts::Input& input, const hosts::LoadOptions& options)
      : input_(input), options_(options), scene_(parse_scene(input.text, input.name)) {
    options_.enclosing_scenes.push_back(input.file ? hosts::editing_path(*input.file, options)
                                                   : "");
    if (const auto folder = input.folder()) options_.allowed_folders.push_back(*folder);
    options_.common =
        scene_.common
            ? std::optional(find_file(scene_.common->text, *scene_.common, FileUse::common))
            : std::nullopt;
  }

  PassGraph build() && {
    graph_.host = "scene";
    graph_.declared = scene_.declared;
    for (const SceneParameter& parameter : scene_.parameters) {
      graph_.scopes[0].variables.push_back({parameter.entry.key, value_of(parameter.entry)});
      Parameter& listed =
          graph_.parameters.emplace_back(hosts::parse_parameter_comment(parameter.comment));
      listed.name = parameter.entry.key;
      listed.default_value = parameter.entry.text;
    }
    // A buffer may read one that comes after it, so all have their places before any is filled.
    for (const SceneLayer& buffer : scene_.buffers) {
      named_buffers_["@" + buffer.name] = add_buffer(buffer.name, BufferFormat::rgba32f);
    }
    for (const SceneLayer& buffer : scene_.buffers) add_named_buffer(buffer);
    for (const SceneLayer& layer : scene_.layers) add_layer(layer);
    finish_picture();
    if (!graph_.declared.loop && loops_.size() == 1) graph_.declared.loop = *loops_.begin();
    if (!graph_.declared.duration && !graph_.declared.loop) graph_.declared.duration = last_end();
    return std::move(graph_);
  }

 private:
  enum class FileUse : std::uint8_t { shader, common, texture };

  /// When the last layer ends, if all of them do.
  [[nodiscard]] std::optional<double> last_end() const {
    double last = 0;
    for (const SceneLayer& layer : scene_.layers) {
      if (layer.visible) last = std::max(last, layer.placement.end.value_or(HUGE_VAL));
    }
    return last > 0 && std::isfinite(last) ? std::optional(last) : std::nullopt;
  }

  [[nodiscard]] fs::path find_file(const std::string& name, const SceneEntry& entry,
                                   FileUse use) const {
    fs::path path = hosts::resolve_name(name, input_, options_, entry.location);
    if (hosts::is_source(path, options_)) return path;
    const std::string hint = misspelt_option_hint(name);
    std::optional<MissingSource> source;
    if (use != FileUse::texture) source = {path.string(), use == FileUse::shader};
    throw Failure(Code::unreadable_file,
                  fmt::format("there is no file '{}'{}{}", name, hint.empty() ? "" : ": ", hint),
                  entry.location)
        .lacking(source);
  }

  int add_buffer(const std::string& name, BufferFormat format) {
    graph_.buffers.push_back({.name = name, .format = format});
    return static_cast<int>(graph_.buffers.size()) - 1;
  }

  [[nodiscard]] KnobSettings knobs_of(const SceneLayer& layer) const {
    KnobSettings own;
    for (const auto& [name, numbers] : options_.knobs) {
      if (name.starts_with(layer.name + ".")) own[name.substr(layer.name.size() + 1)] = numbers;
    }
    return own;
  }

  /// However many layers name a shader, it is read once for each setting of its knobs.
  const PassGraph& load_shader(const SceneLayer& layer, bool as_buffer) {
    const SceneEntry& entry = layer.input;
    const KnobSettings knobs = knobs_of(layer);
    const bool built_in = effects::is_built_in(entry.text);
    const fs::path path =
        built_in ? fs::path(entry.text) : find_file(entry.text, entry, FileUse::shader);
    std::set<std::string> given;
    for (const SceneEntry& texture : layer.textures) {
      if (options_.stand_ins) given.insert(texture.key);
    }
    const auto [place, is_new] = loaded_.try_emplace({path, as_buffer, knobs, given});
    PassGraph& graph = place->second;
    if (!is_new) return graph;
    if (std::ranges::contains(options_.enclosing_scenes, path)) {
      throw Failure(Code::invalid_input, "a scene cannot be a layer of itself", entry.location);
    }
    if (options_.enclosing_scenes.size() > deepest_nesting) {
      throw Failure(Code::limit,
                    fmt::format("scenes are nested past the limit of {}", deepest_nesting),
                    entry.location);
    }
    hosts::LoadOptions options = options_;
    options.keep_alpha = as_buffer;
    options.knobs = knobs;
    options.given_samplers = given;
    if (built_in) options.host.reset();
    if (built_in) options.common.reset();
    try {
      graph = load(built_in ? path : as_written(entry.text, path), options);
    } catch (const Failure& failure) {
      std::vector<Diagnostic> errors = failure.diagnostics();
      if (!errors[0].location) errors[0].location = entry.location;
      throw Failure(std::move(errors));
    }
    hosts::present_last_buffer(graph, options_);
    lay_on_background(graph);
    return graph;
  }

  /// Messages should name a file as its author did, where that leads to the same file.
  [[nodiscard]] fs::path as_written(const std::string& name, const fs::path& real) const {
    fs::path written = input_.folder().value_or("") / name;
    const bool same = hosts::real_path(written.parent_path(), options_) == real.parent_path() &&
                      written.filename() == real.filename();
    return same ? written : real;
  }

  /// The outermost scene's background is the exporter's to add; an inner one's is part of its
  /// layer.
  void lay_on_background(PassGraph& graph) const {
    if (graph.host != graph_.host || !graph.declared.background) return;
    const std::array drawn = {Layer{.buffer = static_cast<int>(graph.buffers.size())}};
    graph.buffers.push_back({.name = "layers", .format = BufferFormat::picture});
    graph.passes.back().target = drawn[0].buffer;
    graph.passes.push_back(compose_pass({drawn, graph.declared.background}, options_));
    graph.opaque = graph.opaque || graph.declared.background->alpha == 1;
  }

  PassGraph load_layer(const SceneLayer& layer, bool as_buffer) {
    if (layer.input.key == "shader") {
      PassGraph graph;
      read_past_error(options_.errors, [&] { graph = load_shader(layer, as_buffer); });
      // While errors are listed, any pass can stand in for a faulty shader.
      if (!graph.passes.empty()) return graph;
    }
    const std::string name = read_texture_source(layer.input.text).file.string();
    const bool from_file = name != "@below" && !named_buffers_.contains(name);
    return {.passes = {image_pass(layer.fit, from_file, options_)}};
  }

  /// Adds a layer's passes, the last of them still without a target, and returns its scope.
  int add_passes(const SceneLayer& layer, PassGraph inner, bool as_buffer) {
    const auto first = std::ssize(graph_.passes);
    const int scope = embed(graph_, std::move(inner), layer.name, layer.placement);
    for (const SceneEntry& entry : layer.values) {
      graph_.settings.push_back({layer.name + "." + entry.key, value_of(entry), entry.location});
    }
    std::vector<SceneEntry> textures = layer.textures;
    if (layer.input.key == "image") textures.insert(textures.begin(), layer.input);
    const auto end = std::ssize(graph_.passes);
    below_.reset();
    for (const SceneEntry& entry : textures) {
      read_past_error(options_.errors, [&] { add_texture(layer, entry, scope, as_buffer); });
    }
    // The passes that prepare the textures go before those that read them.
    std::rotate(graph_.passes.begin() + first, graph_.passes.begin() + end, graph_.passes.end());
    check_pass_count(graph_.passes.size(), layer.input.location);
    return scope;
  }

  void add_texture(const SceneLayer& layer, const SceneEntry& entry, int scope, bool as_buffer) {
    const std::string sampler = layer.name + "." + entry.key;
    const TextureSource source = read_texture_source(entry.text);
    const std::string name = source.file.string();
    TextureInput input = to_input(source);
    std::optional<int> buffer;
    if (name == "@below") {
      if (as_buffer) {
        throw Failure(Code::invalid_input,
                      "buffers are drawn before the layers, so nothing is below", entry.location);
      }
      if (!below_) below_ = flatten_below(layer, scope);
      buffer = below_;
    } else if (const auto named = named_buffers_.find(name); named != named_buffers_.end()) {
      buffer = named->second;
    } else if (effects::is_built_in(name)) {
      check_built_in(name, entry);
    } else {
      std::get<MediaFile>(input.source).file = find_file(name, entry, FileUse::texture);
    }
    if (buffer) {
      const bool upright = source.flip.value_or(!reads_top_down(graph_, sampler));
      input.source = BufferOutput{upright ? *buffer : flipped_copy(*buffer, scope)};
    }
    graph_.settings.push_back({sampler, std::move(input), entry.location});
  }

  void check_built_in(const std::string& name, const SceneEntry& entry) const {
    if (name == "@keyboard") return;
    std::vector<std::string> names = {"@below", "@keyboard"};
    for (const auto& [buffer, index] : named_buffers_) names.push_back(buffer);
    effects::texture_shader(name, names, entry.location);
  }

  /// What has been drawn so far, cut to the layer's rect, so that a filter lines up with it.
  int flatten_below(const SceneLayer& layer, int scope) {
    const bool whole = layer.placement.fills_parent();
    if (whole && is_one_plain_layer()) return drawn_[0].buffer;
    std::vector<Layer> drawn = drawn_;
    for (Layer& blended : drawn) {
      if (!whole && !blended.scope) blended.scope = 0;
    }
    const int buffer = add_buffer("below " + layer.name, BufferFormat::picture);
    // The whole picture so far is drawn even outside this layer's time, for it replaces its parts.
    add_pass(compose_pass({drawn}, options_), buffer, whole ? 0 : scope);
    if (whole) drawn_ = {{.buffer = buffer}};
    return buffer;
  }

  int flipped_copy(int source, int reader) {
    const int copy = add_buffer("flipped", graph_.buffers[source].format);
    int scope = reader;
    // A named buffer may have no scope yet, so the copy gets one of the same rect.
    if (source < std::ssize(scene_.buffers)) {
      scope = static_cast<int>(graph_.scopes.size());
      graph_.scopes.push_back(
          {scene_.buffers[source].name + ".", 0, {scene_.buffers[source].placement.rect}});
    }
    add_pass(flip_pass(source, options_), copy, scope);
    return copy;
  }

  void add_pass(Pass pass, int target, int scope) {
    pass.target = target;
    pass.scope = scope;
    graph_.passes.push_back(std::move(pass));
  }

  static Layer blend_input(const SceneLayer& layer, int scope, int buffer) {
    Layer blended = {.buffer = buffer, .blend = layer.blend.value_or(Blend::normal)};
    if (layer.placement.opacity) blended.opacity = LayerOpacity{scope};
    return blended;
  }

  /// With a `blend`, a buffer is laid over what it held in the frame before.
  void add_named_buffer(const SceneLayer& layer) {
    const int buffer = named_buffers_.at("@" + layer.name);
    const int scope = add_passes(layer, load_layer(layer, true), true);
    Pass& last = graph_.passes.back();
    if (!layer.blend && !layer.placement.opacity) {
      last.target = buffer;
      return;
    }
    last.target = add_buffer(layer.name, BufferFormat::rgba32f);
    last.discard_keeps_texel = false;
    std::vector<Layer> drawn = {blend_input(layer, scope, *last.target)};
    if (layer.blend) drawn.insert(drawn.begin(), {.buffer = buffer});
    add_pass(compose_pass({.layers = drawn, .unclamped = true}, options_), buffer, scope);
  }

  void add_layer(const SceneLayer& layer) {
    PassGraph inner = load_layer(layer, false);
    const Placement& placement = layer.placement;
    const bool whole = placement.fills_parent() && !placement.is_timed();
    const bool opaque = inner.opaque;
    if (layer.input.key == "shader") loops_.insert(inner.declared.loop);
    // A scene in which something comes or goes has no period, unless it declares one.
    if (layer.visible && placement.is_timed()) loops_.insert(std::nullopt);
    if (drawn_.empty() && placement.fills_parent() && !graph_.declared.size) {
      graph_.declared.size = inner.declared.size;
    }

    const int scope = add_passes(layer, std::move(inner), false);
    Layer blended = blend_input(layer, scope, add_buffer(layer.name, BufferFormat::picture));
    graph_.passes.back().target = blended.buffer;
    // A hidden layer keeps its names. Nothing reads its buffer, so it is never drawn.
    if (!layer.visible) return;
    if (!whole) blended.scope = scope;
    if (blended.blend == Blend::replace) {
      graph_.opaque = graph_.opaque && opaque;
      if (whole && !blended.opacity) drawn_.clear();
    }
    if (opaque && whole && !blended.opacity) graph_.opaque = true;
    drawn_.push_back(std::move(blended));
  }

  [[nodiscard]] bool is_one_plain_layer() const {
    return drawn_.size() == 1 && !drawn_[0].scope && !drawn_[0].opacity;
  }

  void finish_picture() {
    if (is_one_plain_layer() && graph_.passes.back().target == drawn_[0].buffer) {
      graph_.passes.back().target.reset();
    } else {
      graph_.passes.push_back(compose_pass({drawn_}, options_));
    }
  }

  const hosts::Input& input_;
  hosts::LoadOptions options_;
  SceneFile scene_;
  PassGraph graph_;
  std::map<std::tuple<fs::path, bool, KnobSettings, std::set<std::string>>, PassGraph> loaded_;
  std::map<std::string, int> named_buffers_;  ///< By `@NAME`. They are the graph's first buffers.
  std::vector<Layer> drawn_;                  ///< The picture so far.
  std::optional<int> below_;                  ///< `@below`, for the layer that is being added.
  std::set<std::optional<double>> loops_;     ///< Those that the shader layers declare.
};

}  // namespace

PassGraph load_scene(const hosts::Input& input, const hosts::LoadOptions& options) {
  return SceneBuilder(input, options).build();
}

}  // namespace whorl::scene
