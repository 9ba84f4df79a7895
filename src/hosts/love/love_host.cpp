// LÖVE 11 and 12: a shader file, or a shader that is a string in a Lua file.

#include <fmt/format.h>

#include <algorithm>

#include "base/nearest_name.h"
#include "hosts/comments.h"
#include "hosts/host.h"
#include "hosts/love/lua.h"
#include "hosts/love/shader.h"
#include "hosts/names.h"
#include "hosts/part.h"
#include "hosts/pass.h"

namespace whorl::hosts {
namespace love {
namespace {

Match recognise(Candidate& candidate) {
  if (candidate.input().ending == ".lua") return Match::file_kind;
  const glsl::SourceFile* file = candidate.file();
  if (file == nullptr || (!has_pixel_entry(file->tokens) && !has_vertex_entry(file->tokens))) {
    return Match::none;
  }
  // In any other host, `effect` and `position` are ordinary names.
  const bool has_other_entry = candidate.mentions({"main", "mainImage", "transition"}) &&
                               (candidate.defines("main") || candidate.defines("mainImage") ||
                                !candidate.mentions({"Image", "Texel", "extern"}));
  return has_other_entry ? Match::none : Match::entry_point;
}

/// Whether the text has an entry point, and is whole, unlike a piece that Lua code completes.
bool holds_stage(std::string_view text, bool (*has_entry)(const glsl::Tokens&)) {
  std::string storage;
  const glsl::Tokens tokens = glsl::lex(text, 0, storage).tokens;
  const auto count = [&](std::string_view brace) {
    return std::ranges::count(tokens, brace, &glsl::Token::text);
  };
  return has_entry(tokens) && count("{") <= count("}");
}

bool holds_shader(std::string_view text) {
  return holds_stage(text, has_pixel_entry) || holds_stage(text, has_vertex_entry);
}

/// The shader that the user names or numbers, or else the first with a pixel stage.
const LuaString& choose_string(const std::vector<const LuaString*>& shaders,
                               const Candidate& candidate, PassGraph& graph) {
  std::vector<std::string> names;
  for (const LuaString* shader : shaders) {
    const bool is_clear = !shader->name.empty() && !std::ranges::contains(names, shader->name);
    names.push_back(is_clear ? shader->name : std::to_string(names.size() + 1));
  }
  const SourceLocation file = {.file = candidate.input().name};
  if (const std::optional<std::string> wanted = chosen_part(candidate.options(), "SHADER")) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (*wanted == names[i] || *wanted == std::to_string(i + 1)) return *shaders[i];
    }
    throw Failure(
        Code::unknown_name,
        fmt::format("this file has no shader '{}'{}", *wanted, suggestion(*wanted, names)), file);
  }
  if (shaders.size() > 1) {
    graph.diagnostics.push_back(
        {Severity::note,
         fmt::format("drawing the first of this file's shaders: {}", fmt::join(names, ", ")),
         file,
         Code::assumption,
         {{OptionId::defines, "SHADER=" + names[1], "to choose another"}}});
  }
  return *shaders[0];
}

/// Gives uniforms the constants that the Lua code sends them, where they fit.
void give_sent_values(const LuaFile& lua, const Unit& unit, const Input& input, Pass& pass,
                      PassGraph& graph) {
  for (const glsl::Declaration& uniform : unit.outline.globals({"uniform"})) {
    const std::string name(uniform.name);
    const auto sent = lua.values.find(name);
    const auto given = pass.values.find(name);
    if (sent == lua.values.end() || given != pass.values.end() ||
        !glsl::is_basic_type(uniform.type) || uniform.type.starts_with("mat")) {
      continue;
    }
    std::vector<double> numbers = sent->second.numbers;
    const std::size_t count = contains_any(uniform.type, {"vec"}) ? uniform.type.back() - '0' : 1;
    if (numbers.size() == 1) numbers.resize(count, numbers[0]);
    if (numbers.size() == 3 && count == 4) numbers.push_back(1);
    if (uniform.is_array ? numbers.size() % count != 0 : numbers.size() != count) continue;
    const std::string text = fmt::format("{}", fmt::join(numbers, ", "));
    pass.values[name] = UniformValue{.expression = text,
                                     .location = {{.file = input.name, .line = sent->second.line}}};
    auto listed = std::ranges::find(graph.parameters, name, &Parameter::name);
    if (listed == graph.parameters.end()) listed = graph.parameters.insert(listed, {name});
    listed->default_value = text;
  }
}

Pass pass_from_lua(const Candidate& candidate, PassGraph& graph) {
  const Input& input = candidate.input();
  const LuaFile lua = read_lua(plain_text(input.text, input.name), holds_shader);
  std::vector<const LuaString*> pixel;
  std::vector<const LuaString*> vertex;
  for (const LuaString& one : lua.strings) {
    (holds_stage(one.text, has_pixel_entry) ? pixel : vertex).push_back(&one);
  }
  if (lua.strings.empty()) {
    throw Failure(Code::unsupported,
                  "no string in this Lua file is a whole shader; Whorl does not run Lua, so save "
                  "the text that newShader gets in a file of its own",
                  SourceLocation{.file = input.name});
  }
  const LuaString& chosen = choose_string(pixel.empty() ? vertex : pixel, candidate, graph);
  Reader reader(input, candidate.options(), input.name, chosen.text);
  // Only in a file with one string of each kind is it plain that they go together.
  const bool is_pair = pixel.size() == 1 && vertex.size() == 1;
  Stages stages =
      make_stages(reader, is_pair ? &reader.sources()->add(input.name, vertex[0]->text) : nullptr);
  Pass pass = make_shader_pass(stages, reader, graph);
  give_sent_values(lua, stages.fragment, input, pass, graph);
  if (stages.vertex) give_sent_values(lua, *stages.vertex, input, pass, graph);
  return pass;
}

/// The values that Balatro sends to the shader of a card at rest, which here fills the picture.
void stand_in_for_balatro(const Candidate& candidate, Pass& pass, PassGraph& graph) {
  if (!candidate.options().stand_ins) {
    graph.diagnostics.push_back(
        {Severity::note,
         "this looks like a shader for Balatro, which sends it many values",
         SourceLocation{.file = candidate.input().name},
         Code::assumption,
         {{OptionId::stand_ins, "", "to give it those of a card at rest"}}});
    return;
  }
  for (const char* name : {"texture_details", "image_details"}) {
    pass.values.try_emplace(name, TextureSizes{{main_texture}});
  }
  for (const char* name :
       {"dissolve", "shadow", "hovering", "burn_colour_1", "burn_colour_2", "mouse_screen_pos"}) {
    offer(pass, name, "0");
  }
  offer(pass, "screen_scale", "1");
  // The uniform that is named after the file gets a slow phase and the time.
  offer(pass, std::filesystem::path(candidate.input().name).stem().string(), "time / 28, time");
}

Pass pass_from_file(Candidate& candidate, PassGraph& graph) {
  Reader& reader = candidate.reader();
  Stages stages = make_stages(reader, reader.vertex_file());
  read_declarations(reader, graph);
  Pass pass = make_shader_pass(stages, reader, graph);
  if (stages.fragment.outline.find_global("texture_details") != nullptr) {
    stand_in_for_balatro(candidate, pass, graph);
  }
  return pass;
}

void load(Candidate& candidate, PassGraph& graph) {
  Pass pass = candidate.input().ending == ".lua" ? pass_from_lua(candidate, graph)
                                                 : pass_from_file(candidate, graph);
  graph.picture_sampler = main_texture;
  graph.passes.push_back(std::move(pass));
}

}  // namespace
}  // namespace love

Host love_host() {
  return {.name = "love",
          .aliases = {"love2d"},
          .recognise = love::recognise,
          .load = love::load,
          .vocabulary = [](Candidate&) { return love::vocabulary(); }};
}

}  // namespace whorl::hosts
