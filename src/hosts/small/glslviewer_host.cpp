// The Book of Shaders' players, glslCanvas and glslViewer. Each pass is the same file, compiled
// with a macro defined.

#include <fmt/core.h>

#include <set>
#include <utility>

#include "base/limits.h"
#include "hosts/comments.h"
#include "hosts/table.h"

namespace whorl::hosts {
namespace {

using glsl::Declaration;

/// glslViewer's comment after a buffer's sampler is its size, or a factor of the frame's.
bool read_buffer_size(const Unit& unit, const Reader& reader, Buffer& buffer) {
  const Declaration* sampler = unit.outline.find_global(buffer.name);
  if (sampler == nullptr || sampler->kind != Declaration::Kind::variable) return false;
  const glsl::Comment* comment = comment_after(*sampler, unit, *reader.sources());
  if (comment == nullptr) return false;
  if (const std::optional<Size> size = parse_size(comment->text)) {
    buffer.width = std::to_string(size->width);
    buffer.height = std::to_string(size->height);
    return true;
  }
  const std::optional<double> factor = parse_decimal(comment->text);
  if (!(factor > 0)) return false;
  buffer.width = fmt::format("width * {}", *factor);
  buffer.height = fmt::format("height * {}", *factor);
  return true;
}

/// A buffer's pass is the same file with a macro defined.
struct BufferPass {
  std::string macro;
  std::string sampler;
};

std::vector<BufferPass> find_buffer_passes(const glsl::SourceFile& file) {
  std::vector<BufferPass> passes;
  for (const auto& [macro, sampler] :
       {std::pair<std::string_view, const char*>{"BUFFER_", "u_buffer"},
        {"DOUBLE_BUFFER_", "u_doubleBuffer"}}) {
    std::set<std::pair<std::size_t, std::string_view>> numbers;
    for (const glsl::Token& token : file.tokens) {
      if (!token.text.starts_with(macro)) continue;
      const std::string_view number = token.text.substr(macro.size());
      if (parse_decimal(number) && number.size() < 3) numbers.emplace(number.size(), number);
    }
    for (const auto& [digits, number] : numbers) {
      BufferPass pass = {fmt::format("{}{}", macro, number), fmt::format("{}{}", sampler, number)};
      if (glsl::mentions(file.tokens, pass.sampler)) passes.push_back(std::move(pass));
    }
  }
  return passes;
}

bool has_postprocessing(Candidate& candidate) {
  return candidate.mentions({"POSTPROCESSING"}) && candidate.mentions({"u_scene"});
}

Match recognise_glslviewer(Candidate& candidate) {
  const glsl::SourceFile* file = candidate.file();
  if (file == nullptr) return Match::none;
  const bool has_passes = !find_buffer_passes(*file).empty() || has_postprocessing(candidate);
  if (has_passes) return Match::own_names;
  return candidate.mentions({"u_tex0"}) && !candidate.mentions({"vUv"}) ? Match::usual_names
                                                                        : Match::none;
}

void load_glslviewer(Candidate& candidate, PassGraph& graph) {
  HostTable table = webgl_table();
  table.picture_samplers = {"u_tex0"};
  Reader& reader = candidate.reader();
  Unit last;
  const auto add_pass = [&](const std::string& macro) -> Pass& {
    Setup setup;
    if (!macro.empty()) setup.defines = {macro};
    Stages stages = read_stages(candidate.unit(setup), setup, reader);
    // The vertex shader places the scene. A filter always covers the frame.
    if (macro == "POSTPROCESSING") stages.vertex.reset();
    Pass& pass = graph.passes.emplace_back(make_table_pass(table, stages, reader, graph));
    pass.name = macro;
    last = std::move(stages.fragment);
    return pass;
  };

  const std::vector<BufferPass> buffer_passes = find_buffer_passes(reader.file());
  check_pass_count(buffer_passes.size() + 2, SourceLocation{.file = reader.input().name});
  std::map<std::string, TextureInput> buffers;
  for (const auto& [macro, sampler] : buffer_passes) {
    const int index = static_cast<int>(graph.buffers.size());
    Buffer& buffer = graph.buffers.emplace_back(Buffer{.name = sampler});
    // glslCanvas does not filter its buffers. glslViewer does, and only it has these two features.
    const bool filtered =
        read_buffer_size(candidate.unit({}), reader, buffer) || macro.starts_with("DOUBLE");
    buffers[sampler] = {.source = BufferOutput{index},
                        .filter = filtered ? Filter::linear : Filter::nearest};
    add_pass(macro).target = index;
  }
  Pass& scene = add_pass("");
  if (has_postprocessing(candidate)) {
    scene.name = "scene";
    scene.target = static_cast<int>(graph.buffers.size());
    graph.buffers.push_back({.name = "u_scene", .format = BufferFormat::rgba8});
    buffers["u_scene"] = {.source = BufferOutput{*scene.target}, .filter = Filter::linear};
    add_pass("POSTPROCESSING");
  }
  for (Pass& pass : graph.passes) pass.textures.insert(buffers.begin(), buffers.end());
  finish_table(table, last, reader, graph);
}

}  // namespace

Host glslviewer_host() {
  return {.name = "glslviewer",
          .family = "webgl",
          .aliases = {"canvas", "glslcanvas"},
          .recognise = recognise_glslviewer,
          .load = load_glslviewer};
}

}  // namespace whorl::hosts
