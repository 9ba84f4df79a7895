#include "render/picture.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <numeric>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/text.h"
#include "render/schedule.h"

namespace whorl::render {
namespace {

/// What a texture seems to be for. The earlier, the likelier it is to be the filtered picture.
enum class Purpose : std::uint8_t {
  named,      ///< The host says that it is the picture.
  picture,    ///< Its name suggests so.
  unknown,    ///< Nothing tells.
  companion,  ///< It usually goes with another picture, as a mask does.
  atlas,      ///< Parts of it are drawn, so its size is not the frame's.
  table,      ///< Values are looked up in it, as in noise or a palette.
};

/// A flat sampler that the picture depends on.
struct Candidate {
  std::string name;  ///< With its layer's prefix.
  int scope = 0;
  const TextureInput* input = nullptr;
  Purpose purpose = Purpose::unknown;
};

/// `u_noiseTex2` has the words "u", "noise" and "tex".
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  unsigned char before = 0;
  for (const unsigned char letter : name) {
    if (std::isalpha(letter) != 0) {
      const bool hump = std::isupper(letter) != 0 && std::islower(before) != 0;
      if (hump || std::isalpha(before) == 0) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(letter));
    }
    before = letter;
  }
  return words;
}

Purpose purpose_of_name(std::string_view name) {
  const std::string lower = lower_case(name);
  const std::vector<std::string> words = words_of(name);
  const auto has_any = [&](std::initializer_list<std::string_view> signs) {
    // A short sign would match inside other words, as "lut" does in "resolution".
    constexpr std::size_t shortest_fragment = 5;
    return std::ranges::any_of(signs, [&](std::string_view sign) {
      return sign.size() >= shortest_fragment ? lower.contains(sign)
                                              : std::ranges::contains(words, sign);
    });
  };
  if (has_any({"noise", "grain", "perlin", "simplex", "random", "rand", "hash", "clouds", "dither",
               "bayer", "palette", "pal", "lut", "clut", "lookup", "ramp", "gradient", "colormap",
               "matcap"})) {
    return Purpose::table;
  }
  if (has_any({"atlas", "strip", "font", "glyph", "tileset", "pattern"})) return Purpose::atlas;
  if (has_any({"mask", "matte", "normal", "depth", "height", "bump", "displace", "distort", "flow",
               "overlay", "blend", "dissolve", "logo", "watermark", "detail", "dirt"})) {
    return Purpose::companion;
  }
  if (has_any({"image", "img", "picture", "photo", "input", "source", "src", "main", "base",
               "diffuse", "screen", "scene", "sprite", "video"})) {
    return Purpose::picture;
  }
  return Purpose::unknown;
}

const MediaFile* file_of(const Candidate& candidate) {
  return candidate.input != nullptr ? std::get_if<MediaFile>(&candidate.input->source) : nullptr;
}

Purpose purpose_of(const Scope& scope, const std::string& sampler, const MediaFile* file) {
  // `image` is Whorl's own name for the picture, in its effects and in a scene's image layers.
  if (sampler == scope.picture_sampler.value_or("image")) return Purpose::named;
  const Purpose purpose = purpose_of_name(sampler);
  const bool file_tells = purpose == Purpose::unknown && file != nullptr &&
                          purpose_of_name(file->file.stem().string()) == Purpose::table;
  return file_tells ? Purpose::table : purpose;
}

std::vector<Candidate> list_candidates(const Graph& graph) {
  const Schedule schedule(graph);
  // Lower layers come first. Within one input, the pass that draws the picture does.
  std::vector<int> order(graph.passes.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {},
                    [&](int pass) { return std::pair(graph.passes[pass].scope, -pass); });
  std::vector<Candidate> candidates;
  for (const int index : order) {
    if (!schedule.passes[index].live) continue;
    const Pass& pass = graph.passes[index];
    const Scope& scope = graph.scopes[pass.scope];
    for (const ir::Sampler& sampler : graph.interface_of(pass).samplers) {
      if (sampler.kind != TextureKind::flat || is_internal(sampler.name)) continue;
      Candidate candidate = {.name = scope.prefix + sampler.name, .scope = pass.scope};
      const auto input = pass.textures.find(sampler.name);
      if (input != pass.textures.end()) candidate.input = &input->second;
      candidate.purpose = purpose_of(scope, sampler.name, file_of(candidate));
      // A shader may read no more of its picture than the size.
      if (sampler.used || candidate.purpose == Purpose::named) candidates.push_back(candidate);
    }
  }
  return candidates;
}

bool lacks_texture(const Candidate& candidate) {
  return candidate.input == nullptr ||
         std::holds_alternative<MissingMedia>(candidate.input->source);
}

bool holds_picture(const Candidate& candidate) {
  if (const MediaFile* file = file_of(candidate)) return !file->sound_only;
  return std::holds_alternative<std::shared_ptr<const Texels>>(candidate.input->source) ||
         std::holds_alternative<LivePictures>(candidate.input->source);
}

/// How strong a sampler's claim to RenderOptions::image is; lower is stronger.
std::optional<int> claim_to_image(const Graph& graph, const Candidate& candidate) {
  const bool named = candidate.purpose == Purpose::named;
  if (!named && graph.scopes[candidate.scope].picture_sampler) return std::nullopt;
  const bool lacking = lacks_texture(candidate);
  if (!lacking && !holds_picture(candidate)) return std::nullopt;
  const bool given = graph.is_given(candidate.name);
  if (named) return given ? 2 : 0;
  if (candidate.purpose == Purpose::table) return lacking ? std::optional(5) : std::nullopt;
  if (lacking) return 1;
  return given ? 4 : 3;
}

bool fills_frame(const Graph& graph, int scope) {
  return scope == 0 || (graph.scopes[scope].placement.fills_parent() &&
                        fills_frame(graph, graph.scopes[scope].parent));
}

const OpenFile* open_file_of(const Candidate& candidate, const OpenFiles& files) {
  const MediaFile* media = file_of(candidate);
  const auto file = media != nullptr ? files.find(media->file) : files.end();
  return file != files.end() ? file->second.get() : nullptr;
}

std::optional<Size> size_over_frame(const Graph& graph, const Candidate& candidate,
                                    const OpenFiles& files) {
  if (candidate.input == nullptr || !fills_frame(graph, candidate.scope)) return std::nullopt;
  if (const auto* live = std::get_if<LivePictures>(&candidate.input->source)) {
    return live->shape.size;
  }
  const OpenFile* file = open_file_of(candidate, files);
  if (file == nullptr || file_of(candidate)->sound_only) return std::nullopt;
  if (const auto* image = std::get_if<media::Image>(file)) return image->size();
  const auto& track = std::get<media::Clip>(*file).video;
  return track ? std::optional(track->size) : std::nullopt;
}

/// How unlike a filtered picture a texture's shape is, from 0 to 2. Palettes and lookup tables are
/// thin or tiny, and noise is a square whose side is a power of two.
int oddness_of(Size size) {
  constexpr int thin_ratio = 8;
  constexpr int tiny_side = 16;
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  if (longer >= thin_ratio * shorter || longer <= tiny_side) return 2;
  return shorter == longer && (longer & (longer - 1)) == 0 ? 1 : 0;
}

}  // namespace

std::optional<std::string> find_picture_sampler(const Graph& graph) {
  std::optional<std::string> best;
  std::tuple<int, Purpose> best_rank;
  for (const Candidate& candidate : list_candidates(graph)) {
    const std::optional<int> claim = claim_to_image(graph, candidate);
    if (!claim || (best && std::tuple(*claim, candidate.purpose) >= best_rank)) continue;
    best = candidate.name;
    best_rank = {*claim, candidate.purpose};
  }
  return best;
}

std::optional<Size> texture_size(const Graph& graph, const OpenFiles& files,
                                 const std::string& sampler) {
  for (const Candidate& candidate : list_candidates(graph)) {
    if (candidate.name != sampler) continue;
    if (candidate.purpose == Purpose::atlas && graph.declared.size) continue;
    if (const auto size = size_over_frame(graph, candidate, files)) return size;
  }
  return std::nullopt;
}

std::optional<Size> filtered_size(const Graph& graph, const OpenFiles& files) {
  std::optional<Size> best;
  std::tuple<bool, Purpose, int> best_rank;
  for (const Candidate& candidate : list_candidates(graph)) {
    const std::optional<Size> size = size_over_frame(graph, candidate, files);
    if (!size) continue;
    if (candidate.purpose == Purpose::named) return size;
    const MediaFile* media = file_of(candidate);
    const bool still =
        media != nullptr && std::holds_alternative<media::Image>(*open_file_of(candidate, files));
    if (still) {
      const bool built_in = media->file.string().starts_with('@');
      const bool one_row = std::min(size->width, size->height) == 1;
      if (!graph.is_given(candidate.name) || built_in || one_row) continue;
      if (candidate.purpose >= Purpose::atlas) continue;
    } else if (media != nullptr && !media->from_user) {
      continue;
    }
    const std::tuple rank(still, candidate.purpose, still ? oddness_of(*size) : 0);
    if (best && rank >= best_rank) continue;
    best = size;
    best_rank = rank;
  }
  return best;
}

}  // namespace whorl::render
