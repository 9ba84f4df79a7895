#pragma once

#include <QDir>
#include <QFrame>

#include "ui/texture_tile.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// A pop-up of thumbnails: the scene's buffers, the built-in textures and the pictures beside the
/// input. It deletes itself when it closes.
class TexturePicker : public QFrame {
 public:
  struct Request {
    std::string source;         ///< The one that is chosen now, as in Channel.
    bool offers_below = false;  ///< Only a layer has something below it.
    bool offers_none = false;
    /// Hears of another source, or of the same one with other options.
    std::function<void(const std::string&)> on_pick;
    Callback on_new_buffer;  ///< Empty if that is not offered.
  };

  /// It opens beside `anchor`, which need not outlive it.
  TexturePicker(const QWidget& anchor, const Composer& composer, Thumbnails& thumbnails,
                Request request);

 private:
  TextureTile* source_tile(const std::string& source);
  TextureTile* action_tile(const QString& text, Icon shape, const Callback& act);
  void add_section(const QString& title, const std::vector<TextureTile*>& tiles);
  void add_buffers(const Composer& composer);
  void add_built_in();
  void add_files(const QDir& folder);
  void add_options();
  Choice* option_choice(const QString& name, const QStringList& words);
  [[nodiscard]] std::string file() const;
  void place_beside(const QWidget& anchor);

  Thumbnails& thumbnails_;
  Request request_;
  QVBoxLayout* column_ = column_of(this, {});
};

}  // namespace whorl::studio
