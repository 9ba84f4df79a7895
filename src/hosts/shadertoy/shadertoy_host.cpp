// Shadertoy: a saved shader in JSON, or the text of one tab.

#include <utility>

#include "base/error.h"
#include "hosts/comments.h"
#include "hosts/host.h"
#include "hosts/shadertoy/pass.h"
#include "hosts/shadertoy/pasted_channels.h"
#include "hosts/shadertoy/saved.h"

namespace whorl::hosts {
namespace {

bool is_json(const Input& input) {
  const std::size_t first = input.text.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  if (input.ending == ".json") return true;
  if (first == std::string::npos) return false;
  // A list of shaders, unlike a heading in brackets, goes on with an object.
  const std::size_t second = input.text.find_first_not_of("[ \t\r\n", first);
  return second != std::string::npos && input.text[second] == '{' && input.text.contains('"');
}

/// A tab saved on its own does not say what its channels were. If `failure` is at a call that reads
/// a flat channel, this makes that channel a cube, and returns true.
bool retry_with_cube(const Failure& failure, const Unit& unit, const Reader& reader,
                     ChannelKinds& channels) {
  const std::optional<SourceLocation>& where = failure.diagnostics()[0].location;
  for (std::size_t i = 2; where && i < unit.tokens.size(); ++i) {
    const std::string_view name = unit.tokens[i].text;
    if (name.size() != 9 || !name.starts_with("iChannel") || name[8] < '0' || name[8] > '3' ||
        reader.sources()->line(unit.tokens[i - 2].place) != where->line ||
        !unit.tokens[i - 2].text.starts_with("texture")) {
      continue;
    }
    if (reader.sources()->locate(unit.tokens[i - 2].place)->column != where->column) continue;
    return std::exchange(channels[name[8] - '0'], TextureKind::cube) != TextureKind::cube;
  }
  return false;
}

Pass make_loose_pass(Reader& reader, const Unit& unit, ShadertoyTab tab, PassGraph& graph) {
  ChannelKinds channels{};
  for (;;) {
    try {
      Pass pass = make_shadertoy_pass(reader, unit, tab, channels, graph);
      if (reader.options().stand_ins) {
        fill_pasted_channels(unit, channels, reader.options().given_samplers, pass, graph);
      }
      return pass;
    } catch (const Failure& failure) {
      if (!retry_with_cube(failure, unit, reader, channels)) throw;
    }
  }
}

Match recognise_shadertoy(Candidate& candidate) {
  if (is_json(candidate.input())) return Match::file_kind;
  return starts_at_main_image(candidate) ? Match::entry_point : Match::none;
}

void load_shadertoy(Candidate& candidate, PassGraph& graph) {
  if (is_json(candidate.input())) {
    load_shadertoy_json(candidate.input(), candidate.options(), graph);
    return;
  }
  Reader& reader = candidate.reader();
  Unit unit = candidate.unit(shadertoy_setup());
  read_declarations(reader, graph);
  const bool has_sound = unit.outline.find_function_body("mainSound") != nullptr;
  if (has_sound) graph.sound = make_loose_pass(reader, unit, ShadertoyTab::sound, graph);
  if (has_sound && !unit.mentions("mainImage")) {
    reader.append(unit, "void mainImage(out vec4 color, vec2 position) {}");
  }
  const ShadertoyTab tab = reader.options().keep_alpha ? ShadertoyTab::buffer : ShadertoyTab::image;
  graph.passes.push_back(make_loose_pass(reader, unit, tab, graph));
}

}  // namespace

Host shadertoy_host() {
  return {.name = "shadertoy",
          .recognise = recognise_shadertoy,
          .load = load_shadertoy,
          .vocabulary = [](Candidate&) { return shadertoy_vocabulary(); }};
}

}  // namespace whorl::hosts
