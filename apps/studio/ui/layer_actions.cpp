#include "ui/layer_actions.h"

#include <QFileDialog>

#include "model/strings.h"
#include "ui/saving.h"
#include "ui/texture_picker.h"
#include "whorl/effects.h"

namespace whorl::studio {

LayerActions::LayerActions(Composer& composer, Thumbnails& thumbnails, QWidget& owner)
    : add_menu(new QMenu(&owner)),
      layer_menu(new QMenu(&owner)),
      composer_(composer),
      thumbnails_(thumbnails),
      owner_(owner) {
  fill_add_menu();
  fill_layer_menu();
}

QAction* LayerActions::add_action(QMenu* menu, const QString& text, const QString& keys,
                                  Callback act) {
  QAction* action = menu->addAction(text, QKeySequence(keys), &owner_, std::move(act));
  owner_.addAction(action);
  return action;
}

void LayerActions::fill_add_menu() {
  add_action(add_menu, "Add layer", "Ctrl+L", [this] { add_new(Composer::Start::layer); });
  add_action(add_menu, "Add buffer", "Ctrl+B", [this] { add_new(Composer::Start::buffer); });
  add_action(add_menu, "Add filter", "", [this] { add_new(Composer::Start::filter); });
  add_menu->addSeparator();
  add_action(add_menu, "Add picture or video…", "Ctrl+Shift+L", [this] { ask_for_image(); });
  add_action(add_menu, "Add shader from a file…", "", [this] { ask_for_shader(); });
  QMenu* effects = add_menu->addMenu("Add built-in effect");
  for (const Effect& effect : built_in_effects()) {
    if (effect.is_texture || effect.name == "blank") continue;
    effects->addAction(qt(effect.name), &owner_, [this, input = '@' + qt(effect.name)] {
      if (can_add(false)) composer_.add_shader(input);
    });
  }
}

void LayerActions::fill_layer_menu() {
  add_action(layer_menu, "Rename", "F2", [this] { on_rename(); });
  add_action(layer_menu, "Duplicate", "Ctrl+J", [this] { composer_.duplicate(); });
  add_action(layer_menu, "Bring forward", "Ctrl+]", [this] { composer_.move_by(1); });
  add_action(layer_menu, "Send back", "Ctrl+[", [this] { composer_.move_by(-1); });
  add_action(layer_menu, "Show alone", "", [this] { toggle_shown(composer_.chosen()->name); });
  layer_menu->addSeparator();
  add_action(layer_menu, "Remove", "", [this] { composer_.remove(); });
}

void LayerActions::sync() {
  const Layer* chosen = composer_.chosen();
  for (QAction* action : layer_menu->actions()) action->setEnabled(chosen != nullptr);
  if (!is_introduced_ || (chosen != nullptr && chosen->is_buffer)) return;
  is_introduced_ = false;
  composer_.session.show(std::nullopt);
}

QToolButton* LayerActions::add_button(const QString& name) {
  QToolButton* button = icon_button(Icon::add, name, "Add a layer or a buffer", [] {});
  QObject::connect(button, &QToolButton::clicked, button, [this, button] {
    last_button_ = button;
    add_menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
  });
  if (!last_button_) last_button_ = button;
  return button;
}

bool LayerActions::has_folder() {
  Session& session = composer_.session;
  return !is_built_in(session.workspace.main().path()) ||
         save_as(session, &owner_, "Save it first, so that its layers have a folder");
}

/// A built-in scene can take other built-in things as it is.
bool LayerActions::can_add(bool needs_file) {
  return (!needs_file && composer_.session.workspace.main().is_scene()) || has_folder();
}

std::optional<std::string> LayerActions::add_new(Composer::Start start) {
  const std::optional<std::string> name = has_folder() ? composer_.add_new(start) : std::nullopt;
  // Nothing reads a new buffer yet, so the picture would not change.
  if (name && start == Composer::Start::buffer) {
    composer_.session.show(ShowOptions{"@buffer", {}, name});
    is_introduced_ = true;
  }
  if (name) on_new_code();
  return name;
}

void LayerActions::toggle_shown(const std::string& name) {
  is_introduced_ = false;
  Session& session = composer_.session;
  const bool is_shown =
      session.shown() && session.shown()->what == "@buffer" && session.shown()->pass == name;
  session.show(is_shown ? std::nullopt : std::optional(ShowOptions{"@buffer", {}, name}));
}

void LayerActions::add_image(const std::string& source) {
  if (can_add(!source.starts_with('@'))) composer_.add_image(source);
}

void LayerActions::ask_for_image() {
  const auto add = [this, alive = QPointer(&owner_)](const std::string& source) {
    if (alive) add_image(source);
  };
  new TexturePicker(*last_button_, composer_, thumbnails_, {.on_pick = add});
}

void LayerActions::ask_for_shader() {
  if (!has_folder()) return;
  const QString file = QFileDialog::getOpenFileName(
      &owner_, "Add as a layer", folder_of(composer_.session.workspace.main().path()),
      input_filter());
  if (!file.isEmpty()) composer_.add_shader(real_path(file));
}

}  // namespace whorl::studio
