#include "hosts/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "hosts/comments.h"
#include "hosts/copy_passes.h"
#include "hosts/names.h"
#include "hosts/pass.h"
#include "hosts/usual_uniforms.h"

namespace whorl::hosts {
namespace {

std::vector<std::string> previous_frame_readers(const HostTable& table, const Unit& fragment) {
  std::vector<std::string> names;
  for (const glsl::Declaration& uniform : fragment.outline.globals({"uniform"})) {
    if (std::ranges::contains(table.previous_frame_samplers, plain_name(uniform.name)) &&
        reads_sampler(fragment, uniform.name)) {
      names.emplace_back(uniform.name);
    }
  }
  return names;
}

bool feeds_back_alpha(const HostTable& table, const Unit& fragment) {
  return table.previous_frame_format == BufferFormat::rgba32f &&
         !previous_frame_readers(table, fragment).empty();
}

void connect_previous_frame(const HostTable& table, const Unit& fragment, PassGraph& graph) {
  Pass& picture = graph.passes.back();
  for (const std::string& name : previous_frame_readers(table, fragment)) {
    if (picture.textures.contains(name)) continue;
    if (!picture.target) {
      picture.target = static_cast<int>(graph.buffers.size());
      graph.buffers.push_back({.name = name, .format = table.previous_frame_format});
    }
    const TextureInput input = {.source = BufferOutput{*picture.target},
                                .filter = table.previous_frame_filter};
    for (Pass& pass : graph.passes) pass.textures.emplace(name, input);
  }
}

Builtin declaration_of(const HostUniform& uniform) {
  return {std::string(uniform.name), fmt::format("uniform {} {};", uniform.type, uniform.name)};
}

}  // namespace

Vocabulary vocabulary_of(const HostTable& table) {
  Vocabulary words = {.setup = table.setup};
  for (const HostUniform& one : table.uniforms) {
    one.type.empty() ? words.undeclared.push_back(one.name)
                     : words.builtins.push_back(declaration_of(one));
  }
  words.builtins.append_range(table.quad.fragment_builtins);
  return words;
}

bool reads_sampler(const Unit& unit, std::string_view name) {
  const glsl::Declaration* sampler = unit.outline.find_global(name);
  if (sampler == nullptr || sampler->type != "sampler2D") return false;
  // Where a local has the same name, only a call that reads a texture shows which one is meant.
  const bool is_hidden = std::ranges::any_of(unit.outline.declarations, [&](const auto& one) {
    return one.name == name && one.type != "sampler2D";
  });
  for (std::size_t i = 2; i < unit.tokens.size(); ++i) {
    if (!unit.tokens[i].is(name) || i == sampler->name_at || unit.tokens[i - 1].is(".")) continue;
    if (!is_hidden || unit.tokens[i - 2].text.starts_with("tex")) return true;
  }
  return false;
}

Pass make_table_pass(const HostTable& table, Stages& stages, Reader& reader, PassGraph& graph) {
  Quad quad = table.quad;
  for (const HostUniform& one : table.uniforms) {
    if (one.type.empty()) continue;
    const Builtin builtin = declaration_of(one);
    quad.fragment_builtins.insert(quad.fragment_builtins.begin(), builtin);
    quad.vertex_builtins.insert(quad.vertex_builtins.begin(), builtin);
  }
  if (table.opaque && !feeds_back_alpha(table, stages.fragment)) {
    quad.color = "vec4(whorl_color.rgb, 1.0)";
  }
  Pass pass = make_quad_pass(stages, quad, reader, graph);
  pass.texture_defaults = table.textures;
  for (const HostUniform& one : table.uniforms) offer(pass, one.name, one.value);
  offer_usual_uniforms(stages, quad.top_down, pass);
  return pass;
}

void finish_table(const HostTable& table, const Unit& fragment, const Reader& reader,
                  PassGraph& graph) {
  const auto picture = std::ranges::find_if(
      table.picture_samplers, [&](std::string_view name) { return reads_sampler(fragment, name); });
  if (picture != table.picture_samplers.end()) graph.picture_sampler = *picture;
  connect_previous_frame(table, fragment, graph);
  const std::optional<int> target = graph.passes.back().target;
  if (table.opaque && target && feeds_back_alpha(table, fragment)) {
    graph.passes.push_back(opaque_pass(*target, reader.options()));
  }
  if (table.opaque) mark_opaque(fragment, graph);
  read_declarations(reader, graph);
}

void load_table(const HostTable& table, Candidate& candidate, PassGraph& graph) {
  Reader& reader = candidate.reader();
  Stages stages = read_stages(candidate.unit(table.setup), table.setup, reader);
  graph.passes.push_back(make_table_pass(table, stages, reader, graph));
  finish_table(table, stages.fragment, reader, graph);
}

}  // namespace whorl::hosts
