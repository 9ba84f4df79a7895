#include "hosts/godot/viewport_passes.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "glsl/compile.h"
#include "hosts/copy_passes.h"
#include "hosts/godot/screen.h"

namespace whorl::hosts::godot {
namespace {

/// In the order of Blend. `item` has straight alpha, and `below` is what Godot's target would hold.
constexpr std::array blend_formulas = {
    "vec4(item.rgb, 1.0) * item.a + below * (1.0 - item.a)",
    "below + item * item.a",
    "below - item * item.a",
    "below * item",
    "item + below * (1.0 - item.a)",
    "item",
};

/// Godot 3 disables blending only in a transparent viewport.
std::string blend_formula(const ItemPass& drawn) {
  const char* own = blend_formulas.at(std::to_underlying(drawn.blend));
  if (!drawn.conventions.is_godot_3 || drawn.blend != Blend::disabled) return own;
  return fmt::format("backdrop.a == 1.0 ? {} : {}", blend_formulas[std::to_underlying(Blend::mix)],
                     own);
}

/// Straight alpha cannot hold light that is added to nothing, so alpha rises to make room for it.
constexpr std::string_view as_picture =
    "result.a = clamp(max(max(result.r, result.g), max(result.b, result.a)), 0.0, 1.0);"
    "result = straight(result);";

class ViewportBuilder {
 public:
  ViewportBuilder(const Viewport& viewport, bool prefixes_names, Context& context)
      : viewport_(viewport),
        prefixes_names_(prefixes_names),
        context_(context),
        graph_(context.graph),
        options_(context.project.options()) {}

  void run() {
    for (const Item& item : viewport_.items) {
      draw(item, !viewport_.buffer && &item == &viewport_.items.back());
      check_pass_count(graph_.passes.size(), item.node != nullptr
                                                 ? std::optional(item.node->sections[0].location())
                                                 : std::nullopt);
    }
    if (!viewport_.buffer) return;
    if (!canvas_) start_canvas();
    graph_.buffers[*viewport_.buffer] = buffer_called(viewport_.name);
    graph_.passes.emplace_back(transfer_pass(*canvas_)).target = viewport_.buffer;
  }

 private:
  [[nodiscard]] Buffer buffer_called(const std::string& name) const {
    if (!viewport_.buffer) return {.name = name, .format = BufferFormat::picture};
    // The small term keeps a size that should be whole from being rounded down.
    return {.name = name,
            .format = viewport_.has_floats ? BufferFormat::rgba32f : BufferFormat::rgba8,
            .width = viewport_.size[0].expression() + " + 0.001",
            .height = viewport_.size[1].expression() + " + 0.001"};
  }

  int add_to_buffer(Pass pass, const std::string& name) {
    pass.target = static_cast<int>(graph_.buffers.size());
    graph_.buffers.push_back(buffer_called(name));
    return *graph_.passes.emplace_back(std::move(pass)).target;
  }

  /// What the viewport is cleared to. For the picture, an export puts its background there.
  void give_backdrop(Pass& pass) const {
    std::vector<double> color = {0, 0, 0, 0};
    if (!viewport_.is_transparent) {
      const char* key = context_.is_godot_3 ? "environment/default_clear_color"
                                            : "environment/defaults/default_clear_color";
      color = context_.project.setting("rendering", key).numbers;
      color.resize(3, 0.3);
      color.push_back(1);
    }
    pass.values[viewport_.buffer ? "whorl_clear" : backdrop_uniform] =
        own_value(fmt::format("{}", fmt::join(color, ", ")));
  }

  [[nodiscard]] Pass canvas_pass(const std::string& name, std::string_view samplers,
                                 std::string_view statements) const {
    Pass pass = own_pass(
        name,
        fmt::format("uniform vec4 {0};\n{1}\nvoid main() {{ vec4 backdrop = {0}; "
                    "ivec2 at = ivec2(gl_FragCoord.xy); {2} }}",
                    viewport_.buffer ? "whorl_clear" : backdrop_uniform, samplers, statements),
        options_);
    give_backdrop(pass);
    return pass;
  }

  /// Copies between the canvas and the viewport's own buffer.
  [[nodiscard]] Pass transfer_pass(int from) const {
    return viewport_.starts_at_bottom ? copy_pass(from, options_) : flip_pass(from, options_);
  }

  void start_canvas() {
    canvas_ = add_to_buffer(viewport_.clears ? canvas_pass("clear", "", "result = backdrop;")
                                             : transfer_pass(*viewport_.buffer),
                            "canvas");
  }

  /// With nothing below it, the screen is the picture that the user gives to this sampler.
  void start_canvas_with_picture(const std::string& sampler, int scope) {
    // The sampler has the user's name for it, which may be one that GLSL reserves.
    const auto sources = std::make_shared<glsl::Sources>();
    const std::string text = fmt::format(
        R"(uniform sampler2D {0}; uniform vec4 {1}; uniform vec2 whorl_pixel;
        void main() {{
          vec2 whorl_uv = (floor(gl_FragCoord.xy) + 0.5) * whorl_pixel;
          vec4 whorl_texel = texture({0}, vec2(whorl_uv.x, 1.0 - whorl_uv.y));
          whorl_output = mix({1}, vec4(whorl_texel.rgb, 1.0), whorl_texel.a);
        }})",
        sampler, backdrop_uniform);
    const glsl::Compiled compiled = glsl::compile(
        sources->generate(text), sources, {.cache = options_.cache, .cancel = options_.cancel});
    Pass pass = {.name = "screen",
                 .shader = std::make_shared<Shader>(
                     Shader{.spirv = compiled.shader->spirv, .text = compiled.shader->text}),
                 .texture_defaults = {.flip = false},
                 .scope = scope};
    pass.values["whorl_pixel"] = own_value("1 / width, 1 / height");
    give_backdrop(pass);
    canvas_ = add_to_buffer(std::move(pass), "canvas");
  }

  void bind_screen(ItemPass& drawn, const Item& item) {
    const std::pair wanted(item.screen_copy, drawn.conventions.y_is_up);
    if (std::exchange(screen_copy_, wanted) != wanted) {
      // A buffer starts at the bottom.
      screen_ = drawn.conventions.y_is_up ? *canvas_
                                          : add_to_buffer(flip_pass(*canvas_, options_), "screen");
      atlas_.reset();
    }
    for (const Uniform& sampler : drawn.screen_samplers) {
      drawn.pass.textures[sampler.parameter.name] =
          Texture{.input = {BufferOutput{screen_}}}.sampled(hinted_sampling(sampler));
    }
    if (!drawn.reads_screen_mipmaps) return;
    if (!atlas_)
      atlas_ = add_screen_mipmaps(screen_, drawn.conventions.is_godot_3, graph_, options_);
    drawn.pass.textures[screen_atlas_sampler] = {.source = BufferOutput{*atlas_},
                                                 .filter = Filter::linear};
  }

  /// The scope of an item's names, with its parameters listed.
  int add_scope(const Item& item, std::vector<Parameter> parameters) {
    std::string prefix;
    if (prefixes_names_ || !item.shader) {
      std::string name = item.name;
      std::erase_if(name, [](char letter) { return letter == ' ' || letter == '='; });
      prefix = name + ".";
      for (int n = 2; std::ranges::contains(graph_.scopes, prefix, &Scope::prefix); ++n) {
        prefix = fmt::format("{}{}.", name, n);
      }
      graph_.scopes.push_back({.prefix = prefix, .picture_sampler = ""});
    }
    for (Parameter& parameter : parameters) {
      parameter.name.insert(0, prefix);
      graph_.parameters.push_back(std::move(parameter));
    }
    return prefix.empty() ? 0 : static_cast<int>(graph_.scopes.size()) - 1;
  }

  /// The first shader in the picture's own viewport takes the picture that is filtered.
  void offer_picture_sampler(int scope, const std::string& sampler) {
    if (viewport_.buffer || std::exchange(has_picture_sampler_, true)) return;
    (scope == 0 ? graph_.picture_sampler : graph_.scopes[scope].picture_sampler) = sampler;
  }

  [[nodiscard]] Pass blend_pass(const ItemPass& drawn, int buffer, bool is_last) const {
    // Outside an item its buffer holds zeros, which the other modes take as no change anyway.
    const bool skips_zeros = !drawn.covers_viewport &&
                             (drawn.blend == Blend::multiply || drawn.blend == Blend::disabled);
    Pass pass = canvas_pass(
        "blend", "uniform sampler2D whorl_item; uniform sampler2D whorl_below;",
        fmt::format("vec4 item = texelFetch(whorl_item, at, 0); vec4 below = {}; {} result = {}{};"
                    "if (backdrop.a == 1.0) result.a = 1.0; {}",
                    canvas_ ? "texelFetch(whorl_below, at, 0)" : "backdrop",
                    viewport_.buffer ? "" : "item.a = clamp(item.a, 0.0, 1.0);",
                    skips_zeros ? "item == vec4(0.0) ? below : " : "", blend_formula(drawn),
                    is_last ? as_picture : ""));
    pass.textures["whorl_item"] = exact_texels(buffer);
    if (canvas_) pass.textures["whorl_below"] = exact_texels(*canvas_);
    return pass;
  }

  void draw(const Item& item, bool is_last) {
    ItemPass drawn = make_item_pass(item, viewport_, context_);
    drawn.pass.scope = add_scope(item, std::move(drawn.parameters));
    const bool reads_screen = !drawn.screen_samplers.empty();
    if (reads_screen && !canvas_ && !viewport_.buffer) {
      const std::string& sampler = drawn.screen_samplers[0].parameter.name;
      start_canvas_with_picture(sampler, drawn.pass.scope);
      offer_picture_sampler(drawn.pass.scope, sampler);
    }
    if (item.shader && !reads_screen) offer_picture_sampler(drawn.pass.scope, "TEXTURE");
    if (!canvas_ && (reads_screen || !viewport_.clears)) start_canvas();
    if (reads_screen) bind_screen(drawn, item);
    // A scene's buffer takes what the shader writes, as a viewport of floats does.
    const bool is_raw = drawn.blend == Blend::disabled && options_.keep_alpha;
    if (is_last && !canvas_ && (drawn.blend == Blend::mix || is_raw)) {
      graph_.passes.push_back(std::move(drawn.pass));
      return;
    }
    Pass blend = blend_pass(drawn, add_to_buffer(drawn.pass, item.name), is_last);
    if (is_last) {
      graph_.passes.push_back(std::move(blend));
    } else {
      canvas_ = add_to_buffer(std::move(blend), "canvas");
    }
  }

  const Viewport& viewport_;
  bool prefixes_names_;
  Context& context_;
  PassGraph& graph_;
  const LoadOptions& options_;
  std::optional<int> canvas_;  ///< The buffer with all that has been drawn so far.
  std::optional<std::pair<decltype(Item::screen_copy), bool>> screen_copy_;
  int screen_ = 0;
  std::optional<int> atlas_;
  bool has_picture_sampler_ = false;
};

}  // namespace

void draw_viewports(const std::vector<Viewport>& viewports, Context& context) {
  std::ptrdiff_t shaders = 0;
  for (const Viewport& viewport : viewports) {
    shaders += std::ranges::count_if(viewport.items,
                                     [](const Item& item) { return item.shader.has_value(); });
  }
  context.graph.picture_sampler = "";
  context.graph.takes_backdrop = true;
  for (const Viewport& viewport : viewports) ViewportBuilder(viewport, shaders > 1, context).run();
}

}  // namespace whorl::hosts::godot
