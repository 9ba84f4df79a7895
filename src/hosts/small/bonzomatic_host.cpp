// Bonzomatic, the editor of live-coding contests.

#include <array>
#include <span>

#include "hosts/pass.h"
#include "hosts/table.h"

namespace whorl::hosts {
namespace {

constexpr int fft_bins = 1024;

struct SpectrumSampler {
  std::string_view name;
  double smoothing = 0;
  bool integrated = false;
};

constexpr auto spectrum_samplers = std::to_array<SpectrumSampler>(
    {{"texFFT"}, {"texFFTSmoothed", 0.9}, {"texFFTIntegrated", 0.6, true}});

/// The steady spectrum of a sound that is louder in the bass, as music is.
std::shared_ptr<const Texels> stand_in_spectrum() {
  std::vector<std::array<float, 4>> levels(fft_bins);
  for (int bin = 0; bin < fft_bins; ++bin) {
    const float ripple = 0.75F + 0.25F * static_cast<float>(bin * 7 % 5) / 2;
    levels[bin] = {ripple * 1.5F / static_cast<float>(bin + 4), 0, 0, 1};
  }
  const std::span<const std::byte> bytes = std::as_bytes(std::span(levels));
  return std::make_shared<const Texels>(Texels{.size = {fft_bins, 1},
                                               .format = TexelFormat::rgba32f,
                                               .bytes = {bytes.begin(), bytes.end()}});
}

void bind_spectra(const Unit& unit, const LoadOptions& options, Pass& pass, PassGraph& graph) {
  for (const auto& [name, smoothing, integrated] : spectrum_samplers) {
    const std::string sampler(name);
    if (!reads_sampler(unit, name) || pass.textures.contains(sampler)) continue;
    TextureInput& input = pass.textures[sampler];
    input = {.source = Silence(),
             .filter = Filter::linear,
             .wrap = Wrap::repeat,
             .sound = {SoundLayout::Kind::amplitudes, fft_bins, smoothing, integrated}};
    if (options.stand_ins) {
      input.source = stand_in_spectrum();
    } else {
      note_sound_input(graph);
    }
  }
}

/// The pictures come with the editor or with the contest, and their samplers are named after them.
void bind_pictures(const Unit& unit, const LoadOptions& options, Pass& pass) {
  for (const glsl::Declaration& uniform : unit.outline.globals({"uniform"})) {
    const std::string name(uniform.name);
    if (uniform.type != "sampler2D" || name.starts_with("texFFT")) continue;
    pass.texture_defaults.srgb_samplers.push_back(name);
    if (!options.stand_ins || name == "texPreviousFrame" || !reads_sampler(unit, name)) continue;
    const char* stand_in = name == "texNoise"     ? "@clouds"
                           : name == "texChecker" ? "@checker"
                                                  : "@pebbles";
    pass.textures.try_emplace(name, TextureInput{.source = MediaFile{.file = stand_in}});
  }
}

void load_bonzomatic(Candidate& candidate, PassGraph& graph) {
  const HostTable table = {.uniforms = {{"fGlobalTime", "time"},
                                        {"fFrameTime", "1 / fps"},
                                        {"v2Resolution", "width, height"}},
                           .textures = {.sampling = {Filter::linear, Wrap::repeat}, .flip = false},
                           .previous_frame_samplers = {"texpreviousframe"},
                           .previous_frame_filter = Filter::linear,
                           .opaque = true};
  Reader& reader = candidate.reader();
  Stages stages = read_stages(candidate.unit(table.setup), table.setup, reader);
  Pass& pass = graph.passes.emplace_back(make_table_pass(table, stages, reader, graph));
  bind_spectra(stages.fragment, candidate.options(), pass, graph);
  bind_pictures(stages.fragment, candidate.options(), pass);
  finish_table(table, stages.fragment, reader, graph);
}

Match recognise_bonzomatic(Candidate& candidate) {
  return candidate.mentions({"v2Resolution", "texFFT", "texFFTSmoothed", "texFFTIntegrated"})
             ? Match::own_names
             : Match::none;
}

}  // namespace

Host bonzomatic_host() {
  return {.name = "bonzomatic", .recognise = recognise_bonzomatic, .load = load_bonzomatic};
}

}  // namespace whorl::hosts
