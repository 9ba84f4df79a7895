// A saved Shadertoy: its tabs, and what is wired to each tab's channels.

#include "hosts/shadertoy/saved.h"

#include <fmt/core.h>

#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "hosts/json.h"
#include "hosts/names.h"
#include "hosts/pass.h"
#include "hosts/shadertoy/pass.h"
#include "hosts/shadertoy/stock_media.h"

namespace whorl::hosts {
namespace {

/// The site's API and its export button spell some keys differently.
std::string either(const Json& object, std::string_view api_key, std::string_view export_key) {
  const std::string text = text_of(member(object, api_key));
  return text.empty() ? text_of(member(object, export_key)) : text;
}

/// Buffers are matched by id, which has two spellings too.
std::string buffer_name(const std::string& id) {
  if (is_one_of(id, {"257", "4dXGR8"})) return "Buffer A";
  if (is_one_of(id, {"258", "XsXGR8"})) return "Buffer B";
  if (is_one_of(id, {"259", "4sXGR8"})) return "Buffer C";
  if (is_one_of(id, {"260", "XdfGR8"})) return "Buffer D";
  return fmt::format("Buffer {:.20}", id);
}

std::string kind_of(const Json& input) { return either(input, "ctype", "type"); }

SourceLocation locate_in(const Input& input, std::size_t offset) {
  const std::string_view before = std::string_view(input.text).substr(0, offset);
  const std::size_t start = before.rfind('\n') + 1;
  return {.file = input.name,
          .line = static_cast<int>(std::ranges::count(before, '\n') + 1),
          .column = static_cast<int>(offset - start + 1),
          .text = input.text.substr(start, input.text.find_first_of("\r\n", start) - start)};
}

/// Empty for a tab that is never compiled.
std::string tab_name(const Json& tab) {
  const std::string type = text_of(member(tab, "type"));
  const Json::array_t& outputs = elements(member(tab, "outputs"));
  if (type == "buffer" && !outputs.empty()) return buffer_name(text_of(member(outputs[0], "id")));
  if (type == "cubemap") return "Cube A";
  return type == "image" ? "Image" : type == "common" ? "Common" : type == "sound" ? "Sound" : "";
}

/// The next string from `from` on whose key is "code". Within a string, those quotes are escaped.
std::optional<SavedTab> next_code(std::string_view json, std::size_t from) {
  constexpr std::string_view key = R"("code")";
  constexpr std::string_view spaces = " \t\r\n";
  while ((from = json.find(key, from)) != json.npos) {
    const std::size_t colon = json.find_first_not_of(spaces, from += key.size());
    const std::size_t open = json.find_first_not_of(spaces, colon + 1);
    if (colon == json.npos || open == json.npos || json[colon] != ':' || json[open] != '"')
      continue;
    std::size_t close = open + 1;
    while (close < json.size() && json[close] != '"') close += json[close] == '\\' ? 2 : 1;
    return SavedTab{.offset = open, .length = close + 1 - open};
  }
  return std::nullopt;
}

class JsonLoader {
 public:
  JsonLoader(const Input& input, const LoadOptions& options, PassGraph& graph)
      : input_(input), options_(options), graph_(graph) {}

  void run(const Json& saved) {
    const Json::array_t& tabs = find_tabs(saved);
    check_pass_count(tabs.size(), SourceLocation{.file = input_.name});
    const auto each = [&](std::string_view type, const auto& action) {
      for (const Json& tab : tabs) {
        if (text_of(member(tab, "type")) == type) action(tab);
      }
    };
    each("common", [&](const Json& tab) { common_ = text_of(member(tab, "code")); });
    each("buffer", [&](const Json& tab) { add_buffer_pass(tab); });
    each("cubemap", [&](const Json& tab) {
      graph_.passes.push_back(compile(tab, ShadertoyTab::cubemap, "Cube A"));
      graph_.passes.back().target = cube();
    });
    each("sound",
         [&](const Json& tab) { graph_.sound = compile(tab, ShadertoyTab::sound, "Sound"); });
    const auto image = std::ranges::find_if(
        tabs, [](const Json& tab) { return text_of(member(tab, "type")) == "image"; });
    if (image == tabs.end()) fail("this saved Shadertoy has no Image pass");
    graph_.passes.push_back(
        compile(*image, options_.keep_alpha ? ShadertoyTab::buffer : ShadertoyTab::image, "Image"));
  }

  const Json::array_t& find_tabs(const Json& saved) {
    const Json& list = member(saved, "shaders").is_array() ? member(saved, "shaders") : saved;
    const Json& first = elements(list).empty() ? list : list[0];
    if (elements(list).size() > 1) {
      graph_.diagnostics.push_back(
          {Severity::note,
           fmt::format("this file holds {} shaders; the first is drawn", list.size()),
           SourceLocation{.file = input_.name}, Code::assumption});
    }
    const Json& shader = member(first, "Shader").is_object() ? member(first, "Shader") : first;
    if (const std::string error = text_of(member(first, "Error")); !error.empty()) {
      fail(fmt::format("this is Shadertoy's error message, not a shader: {:.200}", error));
    }
    if (!member(shader, "renderpass").is_array()) {
      fail("this JSON is not a saved Shadertoy: it has no 'renderpass' list");
    }
    return elements(member(shader, "renderpass"));
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw Failure(Code::invalid_input, message, SourceLocation{.file = input_.name});
  }

  int find_or_add(Buffer buffer) {
    const auto found = std::ranges::find(graph_.buffers, buffer.name, &Buffer::name);
    if (found != graph_.buffers.end()) return static_cast<int>(found - graph_.buffers.begin());
    check_pass_count(graph_.buffers.size() + 1, SourceLocation{.file = input_.name});
    graph_.buffers.push_back(std::move(buffer));
    return static_cast<int>(graph_.buffers.size()) - 1;
  }

  int cube() {
    return find_or_add(
        {.name = "Cube A", .kind = TextureKind::cube, .width = "1024", .height = "1024"});
  }

  void add_buffer_pass(const Json& tab) {
    const std::string name = tab_name(tab);
    if (name.empty()) return;  // Nothing can read it.
    graph_.passes.push_back(compile(tab, ShadertoyTab::buffer, name));
    graph_.passes.back().target = find_or_add({.name = name});
  }

  TextureInput find_source(const Json& input, const std::string& channel) {
    const std::string kind = kind_of(input);
    const std::string id = text_of(member(input, "id"));
    if (kind == "buffer") return {.source = BufferOutput{find_or_add({.name = buffer_name(id)})}};
    if (kind == "cubemap" && is_one_of(id, {"41", "4dX3Rr"}))
      return {.source = BufferOutput{cube()}};
    if (kind == "keyboard") return {.source = Keyboard()};
    if (!is_one_of(kind, {"texture", "cubemap", "volume", "video", "music", "musicstream", "mic",
                          "webcam"})) {
      fail(fmt::format("{} has an input of the unknown kind '{:.40}'", channel, kind));
    }
    // Passes that read the same file share its texels.
    const StockItem item = {
        .kind = kind, .path = either(input, "src", "filepath"), .channel = channel};
    const auto [found, is_new] = stock_.try_emplace(kind + item.path);
    if (is_new || std::holds_alternative<MissingMedia>(found->second.source)) {
      found->second = find_stock_media(item, input_, options_, graph_.diagnostics);
    }
    return found->second;
  }

  TextureInput bind(const Json& input, const std::string& channel) {
    TextureInput texture = find_source(input, channel);
    const std::string kind = kind_of(input);
    const Json& sampler = member(input, "sampler");
    if (kind == "keyboard")
      return {.source = Keyboard(), .filter = Filter::nearest, .wrap = Wrap::clamp};
    if (kind == "cubemap") texture.flip = false;
    if (!sampler.is_object()) return texture;
    const std::string filter = text_of(member(sampler, "filter"));
    texture.filter = filter == "mipmap"   ? Filter::mipmap
                     : filter == "linear" ? Filter::linear
                                          : Filter::nearest;
    texture.wrap = text_of(member(sampler, "wrap")) == "clamp" ? Wrap::clamp : Wrap::repeat;
    const bool can_flip = is_one_of(kind, {"texture", "cubemap", "video", "webcam"}) &&
                          !std::holds_alternative<BufferOutput>(texture.source);
    texture.flip = can_flip && text_of(member(sampler, "vflip")) == "true";
    return texture;
  }

  Pass compile(const Json& tab, ShadertoyTab type, const std::string& name) {
    std::array<const Json*, 4> inputs{};
    ChannelKinds kinds{};
    for (const Json& input : elements(member(tab, "inputs"))) {
      const double channel = number_of(member(input, "channel")).value_or(-1);
      if (channel < 0 || channel > 3)
        fail(fmt::format("{} has a channel that is not 0 to 3", name));
      const auto index = static_cast<std::size_t>(channel);
      inputs[index] = &input;
      kinds[index] = kind_of(input) == "cubemap"  ? TextureKind::cube
                     : kind_of(input) == "volume" ? TextureKind::volume
                                                  : TextureKind::flat;
    }
    Reader reader(input_, options_, fmt::format("{} ({})", input_.name, name),
                  text_of(member(tab, "code")));
    reader.add_common(input_.name + " (Common)", common_, input_.folder());
    const Unit unit = reader.preprocess(shadertoy_setup());
    Pass pass = make_shadertoy_pass(reader, unit, type, kinds, graph_);
    pass.name = name;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (inputs[i] == nullptr || (type == ShadertoyTab::sound && kind_of(*inputs[i]) == "buffer"))
        continue;
      const std::string channel = fmt::format("iChannel{}", i);
      pass.textures[channel] = bind(*inputs[i], channel);
    }
    return pass;
  }

  const Input& input_;
  const LoadOptions& options_;
  PassGraph& graph_;
  std::string common_;
  std::map<std::string, TextureInput> stock_;
};

}  // namespace

void load_shadertoy_json(const Input& input, const LoadOptions& options, PassGraph& graph) {
  const Json saved =
      parse_json(input.text, [&](std::size_t offset) { return locate_in(input, offset); });
  JsonLoader(input, options, graph).run(saved);
}

std::vector<SavedTab> find_saved_tabs(std::string_view json) {
  const auto nowhere = [](std::size_t) { return std::nullopt; };
  const Json saved = parse_json(json, nowhere);
  const Input input;
  const LoadOptions options;
  PassGraph graph;
  std::vector<SavedTab> found;
  std::size_t from = 0;
  for (const Json& tab : JsonLoader(input, options, graph).find_tabs(saved)) {
    if (!member(tab, "code").is_string()) continue;
    std::optional<SavedTab> code;
    do {
      code = next_code(json, from);
      if (!code) throw Failure(Code::invalid_input, "cannot find a tab's code in this JSON");
      from = code->offset + code->length;
    } while (parse_json(json.substr(code->offset, code->length), nowhere) != member(tab, "code"));
    code->name = tab_name(tab);
    if (!code->name.empty()) found.push_back(*code);
  }
  return found;
}

}  // namespace whorl::hosts
