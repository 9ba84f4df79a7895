#include "hosts/godot/scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "base/nearest_name.h"
#include "hosts/godot/framing.h"
#include "hosts/godot/layout.h"
#include "hosts/godot/material.h"
#include "hosts/names.h"
#include "hosts/part.h"

namespace whorl::hosts::godot {
namespace {

bool is_viewport(const Node& node) { return is_one_of(node.type, {"SubViewport", "Viewport"}); }

bool is_drawn_type(const Node& node) {
  return node.type.ends_with("ViewportContainer") ||
         is_one_of(node.type, {"Sprite2D", "Sprite", "AnimatedSprite2D", "AnimatedSprite",
                               "ColorRect", "TextureRect"});
}

/// Whether leaving the node out changes the picture.
bool is_visible_type(const Node& node) {
  return node.type != "Control" &&
         (is_control(node) ||
          contains_any(node.type,
                       {"Light2D", "Particles", "TileMap", "Mesh", "Line2D", "CanvasModulate"}) ||
          is_one_of(node.type, {"Polygon2D", "CanvasGroup", "WorldEnvironment"}));
}

bool clips_children(const Node& node) {
  return !node.children.empty() && (node.flag("clip_children") || node.flag("clip_contents") ||
                                    node.flag("rect_clip_content"));
}

void read_godot_3_target(const Node& node, Viewport& viewport) {
  constexpr int usage_3d = 2;  // Those below it are for 2D, and have bytes.
  viewport.has_floats = node.flag("hdr", true) && node.integer("usage", usage_3d) >= usage_3d;
  viewport.is_flipped = node.flag("render_target_v_flip");
  viewport.starts_at_bottom = !viewport.is_flipped;
}

/// What a node takes from those above it.
struct Inherited {
  Transform transform;
  Extent size;
  std::array<double, 4> modulate = {1, 1, 1, 1};
  Sampling sampling;
  std::optional<Resource> material;
  std::pair<double, double> depth;  ///< The canvas layer, and the z index within it.
  bool visible = true;
  bool sorts_by_height = false;
};

/// A node that may become an item.
struct Entry {
  Item item;
  std::pair<double, double> depth;
  double height = 0;  ///< Where it stands, for a node above it that sorts by height.
  bool is_drawn = false;
  const Node* shown_viewport = nullptr;
};

/// Godot's y-sorting, for the entries of one node and all under it. Nested nodes that sort share
/// one order, and any other node moves together with its children.
void sort_by_height(std::span<Entry> entries, const Inherited& own, const Inherited& parent) {
  if (own.sorts_by_height && !parent.sorts_by_height)
    std::ranges::stable_sort(entries, {}, &Entry::height);
  if (!own.sorts_by_height && parent.sorts_by_height) {
    for (Entry& entry : entries) entry.height = own.transform.origin[1].pixels;
  }
}

class SceneReader {
 public:
  SceneReader(const Node& root, Context& context)
      : root_(root), context_(context), project_(context.project) {}

  std::vector<Viewport> run() {
    number_viewports(root_, ".");
    Viewport picture;
    const Size usual = context_.is_godot_3 ? Size{1024, 600} : Size{1152, 648};
    const Size window = {
        setting("window/size/viewport_width", setting("window/size/width", usual.width)),
        setting("window/size/viewport_height", setting("window/size/height", usual.height))};
    Extent size = whole_frame;
    if (!is_one_of(project_.setting("display", "window/stretch/mode").text, {"", "disabled"})) {
      picture.base_size = {1.0 * window.width, 1.0 * window.height};
      size = {Length{1.0 * window.width}, Length{1.0 * window.height}};
    }
    std::vector<Entry> entries;
    visit(root_, {.size = size, .sampling = default_sampling(project_)}, size, entries);
    if (const Entry* alone = choose_alone(entries)) {
      picture = {.items = {filling(finished(*alone), context_.graph.declared)}};
      if (!viewports_.empty()) report_left_out();
    } else {
      picture.items = items_of(entries);
      center_object(picture.items, size);
      context_.graph.declared.size = window;
      report_left_out();
    }
    viewports_.push_back(std::move(picture));
    return std::move(viewports_);
  }

 private:
  [[nodiscard]] int setting(std::string_view name, int fallback) const {
    return static_cast<int>(
        std::clamp(project_.setting("display", name).number_or(fallback), 1., 1e9));
  }

  /// A texture may name a viewport that comes later, so each has its buffer from the start.
  void number_viewports(const Node& node, const std::string& path) {
    if (is_viewport(node)) {
      buffers_[&node] = static_cast<int>(context_.graph.buffers.size());
      context_.textures.viewports[path] = buffers_[&node];
      context_.graph.buffers.push_back({.name = node.name});
    }
    for (const Node& child : node.children) {
      number_viewports(child, (path == "." ? "" : path + "/") + child.name);
    }
  }

  Inherited inherit(const Node& node, const Inherited& parent, const Extent& viewport_size) {
    const bool is_layer = node.type == "CanvasLayer";
    Inherited own = parent;
    // Nothing is inherited through a node that is not a canvas item.
    if (is_layer || is_viewport(node) || node.type == "Node" || node.type.ends_with("3D")) {
      own = {.size = viewport_size,
             .sampling = default_sampling(project_),
             .depth = {is_layer ? node.number("layer", 1) : parent.depth.first, 0},
             .visible = node.flag("visible", true)};
      if (is_layer) own.transform = place(node, {}).transform;
      return own;
    }
    const Placement placement = place(node, parent.size);
    own.transform =
        node.flag("top_level") ? placement.transform : own.transform * placement.transform;
    own.size = placement.size;
    own.visible = own.visible && node.flag("visible", true);
    own.depth.second =
        node.number("z_index", 0) + (node.flag("z_as_relative", true) ? own.depth.second : 0);
    own.sorts_by_height =
        node.flag("y_sort_enabled") || (node.type == "YSort" && node.flag("sort_enabled", true));
    tint(own.modulate, node, "modulate");
    if (!node.flag("use_parent_material")) own.material = node.resource("material", project_);
    own.sampling = {
        filter_numbered(node.integer("texture_filter", 0)).value_or(own.sampling.filter),
        wrap_numbered(node.integer("texture_repeat", 0)).value_or(own.sampling.wrap)};
    return own;
  }

  static void tint(std::array<double, 4>& color, const Node& node, std::string_view property) {
    std::ranges::transform(color, node.vector<4>(property, {1, 1, 1, 1}), color.begin(),
                           std::multiplies());
  }

  void visit(const Node& node, const Inherited& parent, const Extent& viewport_size,
             std::vector<Entry>& entries) {
    const Inherited own = inherit(node, parent, viewport_size);
    const std::size_t first = entries.size();
    if (node.type == "BackBufferCopy" && node.flag("copy_mode", true)) ++screen_copies_;
    const auto visit_children = [&](bool behind) {
      for (const Node& child : node.children) {
        if (child.flag("show_behind_parent") != behind) continue;
        if (is_viewport(child)) {
          add_viewport(child, node, own.size);
        } else {
          visit(child, own, viewport_size, entries);
        }
      }
    };
    visit_children(true);
    if (is_drawn_type(node) || is_visible_type(node)) entries.push_back(entry_of(node, own));
    if (own.visible && !is_drawn_type(node) && is_visible_type(node)) left_out_.insert(node.type);
    if (node.resource("script", project_)) left_out_.insert("scripts");
    if (node.type == "Camera2D") left_out_.insert(node.type);
    if (own.visible && clips_children(node)) left_out_.insert("clipping");
    visit_children(false);
    sort_by_height(std::span(entries).subspan(first), own, parent);
  }

  Entry entry_of(const Node& node, const Inherited& own) {
    Entry entry = {.item = {.name = node.name,
                            .material = own.material,
                            .node = &node,
                            .sampling = own.sampling,
                            .modulate = own.modulate,
                            .shape = {.size = own.size},
                            .transform = own.transform,
                            .screen_copy = {own.depth.first, screen_copies_}},
                   .depth = own.depth,
                   .height = own.transform.origin[1].pixels,
                   .is_drawn = own.visible && is_drawn_type(node)};
    tint(entry.item.modulate, node, "self_modulate");
    if (node.type == "ColorRect") tint(entry.item.color, node, "color");
    const auto viewport = std::ranges::find_if(node.children, is_viewport);
    if (node.type.ends_with("ViewportContainer") && viewport != node.children.end()) {
      entry.shown_viewport = &*viewport;
    } else if (node.type != "ColorRect" && texture_of(node).first->kind == Variant::Kind::null) {
      entry.is_drawn = false;
    }
    return entry;
  }

  /// The value that refers to a node's texture, and its file.
  std::pair<const Variant*, const ResourceFile*> texture_of(const Node& node) {
    const Resource& section = node.section_with("texture");
    auto frames = node.resource("sprite_frames", project_);
    if (!frames) frames = node.resource("frames", project_);
    if (!frames) return {&section["texture"], section.file};
    const std::string& name = node.section_with("animation")["animation"].text;
    for (const Variant& animation : (*frames)["animations"].items) {
      const std::vector<Variant>& list = animation["frames"].items;
      if (animation["name"].text != (name.empty() ? "default" : name) || list.empty()) continue;
      const Variant& frame =
          list[std::clamp<std::ptrdiff_t>(node.integer("frame", 0), 0, std::ssize(list) - 1)];
      return {frame.kind == Variant::Kind::dictionary ? &frame["texture"] : &frame, frames->file};
    }
    return {&section["texture"], section.file};
  }

  /// Shaders and textures are read only for the nodes that turn out to be drawn.
  Item finished(const Entry& entry) {
    Item item = entry.item;
    const Node& node = *item.node;
    if (item.material) item.shader = shader_of(*item.material, project_);
    const auto [texture, file] = texture_of(node);
    item.texture = context_.textures.find(*texture, *file);
    // A Godot 3 sprite holds its normal map itself.
    const Resource& section = node.section_with("normal_map");
    if (const auto normal = context_.textures.find(section["normal_map"], *section.file);
        normal && item.texture) {
      item.texture->maps["NORMAL_TEXTURE"] = normal->input;
    }
    item.shape = shape_of(node, *item.shape.size, item.texture);
    if (entry.shown_viewport != nullptr) {
      item.texture = {.input = {BufferOutput{buffers_.at(entry.shown_viewport)}}};
      if (!node.flag("stretch")) item.shape.size.reset();
      // Godot 3's container always turns its viewport over.
      if (entry.shown_viewport->type == "Viewport") {
        item.shape.flipped[1] = true;
        item.sampling.filter = Filter::nearest;
      }
    }
    if (item.shape.stretch == Stretch::tile && item.texture)
      item.texture->input.wrap = Wrap::repeat;
    return item;
  }

  std::vector<Item> items_of(const std::vector<Entry>& entries) {
    std::multimap<decltype(Entry::depth), const Entry*> in_order;
    for (const Entry& entry : entries) {
      if (entry.is_drawn) in_order.emplace(entry.depth, &entry);
    }
    std::vector<Item> items;
    for (const auto& [depth, entry] : in_order) items.push_back(finished(*entry));
    return items;
  }

  void add_viewport(const Node& node, const Node& parent, const Extent& parent_size) {
    const std::array pixels = node.vector<2>("size", {512, 512});
    Viewport viewport = {.name = node.name,
                         .size = {Length{pixels[0]}, Length{pixels[1]}},
                         .buffer = buffers_.at(&node),
                         .is_transparent = node.flag("transparent_bg"),
                         .has_floats = node.flag("use_hdr_2d"),
                         .clears = !node.flag("render_target_clear_mode")};
    if (node.type == "Viewport") read_godot_3_target(node, viewport);
    if (parent.type.ends_with("ViewportContainer") && parent.flag("stretch")) {
      const double scale = 1 / std::max(parent.number("stretch_shrink", 1), 1.0);
      viewport.size = {parent_size[0] * scale, parent_size[1] * scale};
    }
    std::vector<Entry> entries;
    visit(node, {.size = viewport.size}, viewport.size, entries);
    viewport.items = items_of(entries);
    for (Item& item : viewport.items) {
      const bool fills = item.transform == Transform() && item.shape.size == viewport.size &&
                         item.shape.stretch == Stretch::scale &&
                         item.shape.expand == Expand::ignore_size;
      if (fills) item.transform.reset();
    }
    viewports_.push_back(std::move(viewport));
  }

  [[nodiscard]] static bool is_shaded(const Entry& entry) {
    return entry.item.material &&
           (entry.item.material->type() == "ShaderMaterial" || entry.item.material->is_external());
  }

  /// The node that is shown by itself, unless the scene is drawn whole.
  const Entry* choose_alone(const std::vector<Entry>& entries) {
    if (const std::optional<std::string> name = chosen_part(project_.options(), "NODE")) {
      std::vector<std::string> names;
      for (const Entry& entry : entries) {
        if (entry.item.name == *name) return &entry;
        if (is_shaded(entry)) names.push_back(entry.item.name);
      }
      throw Failure(Code::unknown_name, fmt::format("the scene has no 2D node '{}'{}", *name,
                                                    suggestion(*name, names)));
    }
    const auto drawn = std::ranges::count(entries, true, &Entry::is_drawn);
    const auto shaded = std::ranges::find_if(entries, is_shaded);
    const bool draws_shader = std::ranges::any_of(
        entries, [](const Entry& one) { return one.is_drawn && is_shaded(one); });
    const bool has_shader_within = std::ranges::any_of(viewports_, [](const Viewport& viewport) {
      return std::ranges::any_of(viewport.items,
                                 [](const Item& one) { return one.shader.has_value(); });
    });
    if (draws_shader || (has_shader_within && drawn > 0)) {
      return drawn == 1 ? &*std::ranges::find(entries, true, &Entry::is_drawn) : nullptr;
    }
    if (shaded != entries.end()) return &*shaded;
    throw Failure(Code::unsupported, "no 2D node in this scene shows a ShaderMaterial",
                  SourceLocation{.file = root_.sections.back().file->input.name});
  }

  void report_left_out() const {
    if (left_out_.empty()) return;
    context_.graph.diagnostics.push_back(
        {Severity::warning,
         fmt::format("Whorl draws a scene's sprites, rectangles and viewports, and leaves out: {}",
                     fmt::join(left_out_, ", ")),
         SourceLocation{.file = root_.sections.back().file->input.name},
         Code::assumption,
         {{OptionId::defines, "NODE=NAME", "to show one node alone"}}});
  }

  const Node& root_;
  Context& context_;
  Project& project_;
  std::map<const Node*, int> buffers_;
  std::vector<Viewport> viewports_;
  std::set<std::string> left_out_;
  int screen_copies_ = 0;
};

}  // namespace

Sampling default_sampling(const Project& project) {
  const auto setting = [&](const std::string& name, double fallback) {
    return project.setting("rendering", "textures/canvas_textures/" + name).number_or(fallback);
  };
  const double filter = setting("default_texture_filter", 1);
  const double repeat = setting("default_texture_repeat", 0);
  return {filter == 1   ? Filter::linear
          : filter == 2 ? Filter::mipmap
                        : Filter::nearest,
          repeat == 1   ? Wrap::repeat
          : repeat == 2 ? Wrap::mirror
                        : Wrap::clamp};
}

std::vector<Viewport> arrange_scene(const Node& root, Context& context) {
  return SceneReader(root, context).run();
}

}  // namespace whorl::hosts::godot
