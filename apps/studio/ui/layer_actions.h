#pragma once

#include <QMenu>
#include <QPointer>

#include "model/thumbnails.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// The commands for layers and buffers, which the menu bar, the buttons and the list share.
class LayerActions {
 public:
  /// The shortcuts work, and the dialogs open, in the window of `owner`, which owns the menus.
  LayerActions(Composer& composer, Thumbnails& thumbnails, QWidget& owner);

  /// Follows a change in the layers, or in which is chosen.
  void sync();
  /// A button that opens the menu of what can be added.
  QToolButton* add_button(const QString& name);
  /// Returns its name, or nothing if the user gives up.
  std::optional<std::string> add_new(Composer::Start start);
  /// The picture becomes that layer or buffer alone, or the whole again if it is that already.
  void toggle_shown(const std::string& name);
  /// `source` is a texture, as parse_texture_source reads it.
  void add_image(const std::string& source);

  QMenu* add_menu;
  QMenu* layer_menu;  ///< For the chosen layer.
  Callback on_rename = [] {};
  /// A new shader has been added, and its tab is in sight.
  Callback on_new_code = [] {};

 private:
  QAction* add_action(QMenu* menu, const QString& text, const QString& keys, Callback act);
  void fill_add_menu();
  void fill_layer_menu();
  /// Whether the scene has a folder for its files, once the user has been asked for one.
  bool has_folder();
  bool can_add(bool needs_file);
  void ask_for_image();
  void ask_for_shader();

  Composer& composer_;
  Thumbnails& thumbnails_;
  QWidget& owner_;
  QPointer<QWidget> last_button_;  ///< Where the menu was last opened.
  /// A buffer is shown only because it has just been added.
  bool is_introduced_ = false;
};

}  // namespace whorl::studio
