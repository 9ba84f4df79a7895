// The members of Plan that give textures their atlases of mipmaps.

#include <fmt/core.h>

#include "convert/mipmaps.h"
#include "convert/pictures.h"
#include "convert/plan.h"

namespace whorl::convert {

bool Plan::takes_atlas(std::size_t texture) const {
  const Texture& source = effect.textures[texture];
  if (!dialect.has_mipmaps || source.kind == Texture::Kind::unbound) return false;
  return source.shape == TextureKind::cube || source.shape == TextureKind::volume ||
         (source.kind == Texture::Kind::buffer && !dialect.has_buffer_mipmaps);
}

std::size_t Plan::atlas_of(std::size_t texture) {
  std::vector<std::size_t>& made = atlases[texture];
  if (!made.empty()) return made.back();
  const Texture source = effect.textures[texture];
  const bool is_buffer = source.kind == Texture::Kind::buffer;
  for (int i = 0; i < (is_buffer ? last_mipmap_level / levels_per_stage : 1); ++i) {
    made.push_back(effect.textures.size());
    effect.textures.push_back({.kind = source.kind,
                               .name = unique_texture_name(source.name + "_mipmaps"),
                               .sampling = {Filter::nearest},
                               .parts = source.parts});
  }
  for (const auto& [index, of_source] : textures_by_source_) {
    if (of_source != texture) continue;
    Texture& atlas = effect.textures.back();
    atlas.png = mipmaps_png_of(job.sources[index]);
    atlas.file = fmt::format("{}_{}.png", effect.identifier, atlas.name);
  }
  return made.back();
}

}  // namespace whorl::convert
