#pragma once

#include <QScrollArea>

#include "model/channels.h"
#include "ui/texture_tile.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// Under the code: the textures that the chosen layer reads, or the lone shader.
class ChannelStrip : public QScrollArea {
 public:
  ChannelStrip(Composer& composer, Thumbnails& thumbnails);

  /// Follows any change in the session.
  void sync();
  /// Gives the file to the channel that is `target`, or else to the likeliest.
  void drop_texture(const QString& file, const QWidget* target);

  /// Adds a buffer and returns its name, or nothing if the user gives up.
  std::function<std::optional<std::string>()> add_buffer;

 private:
  void open_picker(const QWidget& tile, const Channel& channel);
  void read_new_buffer(std::string sampler);

  Composer& composer_;
  Thumbnails& thumbnails_;
  std::vector<Channel> channels_;
  std::vector<TextureTile*> tiles_;
  QHBoxLayout* row_;
};

}  // namespace whorl::studio
