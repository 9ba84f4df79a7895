#include "hosts/load.h"

#include <fmt/core.h>

#include <array>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/nearest_name.h"
#include "hosts/comments.h"
#include "hosts/foreign.h"
#include "hosts/host.h"
#include "hosts/names.h"

namespace whorl::hosts {
namespace {

using glsl::Token;
using glsl::Tokens;

constexpr std::array hosts = {&shadertoy_host, &webgl_host, &gamemaker_host, &isf_host,
                              &transition_host};

const Host& find_host(const std::string& name) {
  const std::string plain = lower_case(name);
  if (is_one_of(plain, {"threejs", "three", "canvas", "glslviewer", "sandbox"})) return webgl_host;
  if (plain == "gl-transitions") return transition_host;
  for (const Host* host : hosts) {
    if (host->name == plain) return *host;
  }
  throw Failure(Code::unknown_name,
                fmt::format("there is no host '{}'{}", name, suggestion(name, host_names())));
}

bool has_gamemaker_names(const Tokens& tokens) {
  return std::ranges::any_of(tokens, [](const Token& token) {
    return token.is_any({"v_vTexcoord", "v_vColour", "gm_BaseTexture", "gm_Matrices"});
  });
}

const Host& host_of_main(const Tokens& tokens, Reader& reader) {
  const auto is_isf_name = [](const Token& token) {
    return token.is_any({"isf_FragNormCoord", "vv_FragNormCoord"});
  };
  if (find_isf_header(reader.file()) != nullptr || std::ranges::any_of(tokens, is_isf_name)) {
    return isf_host;
  }
  const glsl::SourceFile* vertex = reader.vertex_file();
  if (has_gamemaker_names(tokens) || (vertex != nullptr && has_gamemaker_names(vertex->tokens))) {
    return gamemaker_host;
  }
  return webgl_host;
}

/// A first guess, from the file as it is written. It decides which macros are defined.
const Host& guess_host(Reader& reader) {
  const Tokens& tokens = reader.file().tokens;
  // Portable shaders put `main` under a condition that is false on Shadertoy.
  return glsl::mentions(tokens, "mainImage") ? shadertoy_host : host_of_main(tokens, reader);
}

const Host& recognise_host(const Unit& unit, Reader& reader, const Host* guess) {
  const auto defines = [&](std::string_view name) {
    return unit.outline.find_function_body(name) != nullptr;
  };
  if (defines("main")) {
    return guess == &shadertoy_host || guess == &webgl_host ? host_of_main(unit.tokens, reader)
                                                            : *guess;
  }
  const bool has_pictures = unit.mentions("getFromColor") || unit.mentions("getToColor");
  if (defines("transition") && has_pictures) return transition_host;
  if (defines("mainImage") || defines("mainSound")) return shadertoy_host;
  if (defines("transition") && guess != &shadertoy_host) return transition_host;
  return *guess;
}

void load_shader(Reader& reader, PassGraph& graph) {
  const std::optional<std::string>& chosen = reader.options().host;
  const Host* host = chosen ? &find_host(*chosen) : &guess_host(reader);
  Unit unit = reader.preprocess(host->setup());
  if (!chosen) {
    const Host* guess = std::exchange(host, &recognise_host(unit, reader, host));
    if (host != guess) unit = reader.preprocess(host->setup());
  }
  if (host != &shadertoy_host && host != &transition_host &&
      unit.outline.find_function_body("main") == nullptr) {
    reader.sources()->fail({}, chosen ? "this shader has no function 'main'"
                                      : "this shader has no function 'main', 'mainImage' or "
                                        "'transition' to start from");
  }
  graph.host = host->name;
  read_declarations(reader, graph);
  host->load(reader, std::move(unit), graph);
}

bool is_json(const Input& input) {
  const std::size_t first = input.text.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return input.ending == ".json" ||
         (first != std::string::npos && (input.text[first] == '{' || input.text[first] == '['));
}

/// Several passes made of one file would each repeat its notes.
void drop_repeats(std::vector<Diagnostic>& diagnostics) {
  std::set<std::pair<std::string, int>> seen;
  std::erase_if(diagnostics, [&](const Diagnostic& one) {
    return !seen.emplace(one.message, one.location ? one.location->line : 0).second;
  });
}

}  // namespace

void require_text(const Input& input) {
  const std::string_view start = std::string_view(input.text).substr(0, 1024);
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    throw Failure(Code::invalid_input, "this file is saved as UTF-16; save it as UTF-8",
                  SourceLocation{.file = input.name});
  }
  if (start.find('\0') < start.find_last_not_of('\0')) {
    throw Failure(Code::invalid_input, "this is not a shader, or any text",
                  SourceLocation{.file = input.name})
        .with({OptionId::textures, "NAME=FILE", "to give a shader a picture or video"});
  }
}

PassGraph load(const Input& input, const LoadOptions& options) {
  PassGraph graph;
  if (is_json(input)) {
    graph.host = shadertoy_host.name;
    load_shadertoy_json(input, options, graph);
  } else {
    Reader reader(input, options, input.name, input.text);
    try {
      load_shader(reader, graph);
    } catch (const Failure&) {
      refuse_if_foreign(reader.file());
      throw;
    }
  }
  drop_repeats(graph.diagnostics);
  return graph;
}

std::vector<std::string> host_names() {
  std::vector<std::string> names;
  names.reserve(hosts.size());
  for (const Host* host : hosts) names.emplace_back(host->name);
  return names;
}

}  // namespace whorl::hosts
