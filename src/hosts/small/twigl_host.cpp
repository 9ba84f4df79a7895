// twigl, in its four modes. A shader does not say which it was written in:
//
//   classic   declares `resolution`, `time` and so on
//   geek      declares the same as `r`, `t` and so on
//   geeker    declares nothing
//   geekest   is only the body of `main`, and has some functions to call
//
// Each mode may also write two outputs, of which the first is shown and both are fed back.

#include "hosts/copy_passes.h"
#include "hosts/small/twigl_functions.h"
#include "hosts/table.h"

namespace whorl::hosts {
namespace {

bool is_twigl(Candidate& candidate) {
  if (candidate.mentions({"version", "varying", "mainImage"})) return false;
  if (!candidate.mentions({"main"})) {
    return candidate.mentions({"o", "o0", "gl_FragColor"}) &&
           (candidate.mentions({"FC"}) || !candidate.mentions({"void", "struct"}));
  }
  if (!candidate.defines("main")) return false;
  const Unit& unit = candidate.unit({});
  if (!unit.outline.globals({"in"}).empty()) return false;
  if (const glsl::Declaration* size = unit.outline.find_global("r")) {
    return size->storage == "uniform" && size->type == "vec2";
  }
  if (candidate.mentions({"outColor", "outColor0"})) return candidate.mentions({"resolution"});
  return !candidate.mentions({"uniform"}) &&
         std::ranges::any_of(Words{"r", "t", "o", "o0", "FC"}, [&](std::string_view name) {
           return uses_without_declaring(unit, name);
         });
}

HostTable twigl_table(Candidate& candidate) {
  constexpr auto pointer = "mouse_x / canvas_width, mouse_seen * (1 - mouse_y / canvas_height)";
  HostTable table = {.setup = {.version = 300},
                     .quad = {.fragment_builtins = twigl_functions()},
                     .uniforms = {{"r", "width, height", "vec2"},
                                  {"t", "time", "float"},
                                  {"m", pointer, "vec2"},
                                  {"mouse", pointer},
                                  {"f", "frame + 1", "float"},
                                  {"frame", "frame + 1"},
                                  {"s", "audio_level", "float"},
                                  {"sound", "audio_level"}},
                     .previous_frame_samplers = {"b", "b0", "backbuffer", "backbuffer0"},
                     .previous_frame_format = BufferFormat::rgba32f,
                     .previous_frame_filter = Filter::linear,
                     .opaque = true};
  if (uses_undeclared(candidate.file(), {"FC"})) table.setup.defines = {"FC=gl_FragCoord"};
  std::vector<Builtin>& builtins = table.quad.fragment_builtins;
  for (const std::string name : {"b", "b0", "b1"}) {
    builtins.push_back({name, "uniform sampler2D " + name + ";"});
  }
  if (candidate.mentions({"gl_FragColor"})) return table;
  // Authors also use these names for variables of their own.
  if (uses_undeclared(candidate.file(), {"o0"}) && candidate.mentions({"o1"})) {
    builtins.push_back({"o0", "out vec4 o0;"});
    builtins.push_back({"o1", "layout(location = 1) out vec4 o1;"});
  } else if (!candidate.mentions({"outColor", "outColor0", "location"})) {
    const std::string name = uses_undeclared(candidate.file(), {"o0"}) ? "o0" : "o";
    builtins.push_back({name, "out vec4 " + name + ";"});
  }
  return table;
}

/// A pass has one output, so the second takes a pass of its own. It goes first, into a spare
/// buffer, which is copied once both passes have read the frame before.
void feed_back_second_output(HostTable table, Stages stages, const std::string& sampler,
                             Reader& reader, PassGraph& graph) {
  table.quad.color = sampler == "b1" ? "o1" : "outColor1";
  table.opaque = false;
  const int spare = static_cast<int>(graph.buffers.size());
  graph.buffers.push_back({.name = "next " + sampler});
  graph.buffers.push_back({.name = sampler});
  Pass& first = graph.passes.front();
  first.textures[sampler] = {.source = BufferOutput{spare + 1}, .filter = Filter::linear};
  Pass second = make_table_pass(table, stages, reader, graph);
  second.name = table.quad.color;
  second.textures = first.textures;
  second.target = spare;
  Pass copy = copy_pass(spare, reader.options());
  copy.target = spare + 1;
  graph.passes.insert(graph.passes.begin() + 1, std::move(copy));
  graph.passes.insert(graph.passes.begin(), std::move(second));
}

void load_twigl(Candidate& candidate, PassGraph& graph) {
  HostTable table = twigl_table(candidate);
  Reader& reader = candidate.reader();
  Stages whole = {candidate.unit(table.setup)};
  if (whole.fragment.outline.find_function_body("main") == nullptr) {
    glsl::Tokens wrapped = reader.sources()->generate("void main() {}");
    wrapped.insert(wrapped.end() - 1, whole.fragment.tokens.begin(), whole.fragment.tokens.end());
    whole.fragment.tokens = std::move(wrapped);
    reader.update_outline(whole.fragment);
  }
  reader.declare(whole.fragment, table.quad.fragment_builtins);
  const char* second = reads_sampler(whole.fragment, "b1") ? "b1" : "backbuffer1";
  const bool feeds_back_second = reads_sampler(whole.fragment, second);
  Stages stages = whole;
  graph.passes.push_back(make_table_pass(table, stages, reader, graph));
  finish_table(table, stages.fragment, reader, graph);
  if (!feeds_back_second) return;
  if (!graph.passes.front().target) {
    graph.passes.front().target = static_cast<int>(graph.buffers.size());
    graph.buffers.push_back({.name = "picture"});
    graph.passes.push_back(opaque_pass(*graph.passes.front().target, reader.options()));
  }
  feed_back_second_output(std::move(table), std::move(whole), second, reader, graph);
}

}  // namespace

Host twigl_host() {
  return {.name = "twigl",
          .family = "webgl",
          .recognise =
              [](Candidate& candidate) {
                return is_twigl(candidate) ? Match::usual_names : Match::none;
              },
          .load = load_twigl,
          .vocabulary = [](Candidate& candidate) { return vocabulary_of(twigl_table(candidate)); }};
}

}  // namespace whorl::hosts
