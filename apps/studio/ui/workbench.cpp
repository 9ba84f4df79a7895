#include "ui/workbench.h"

#include <QSettings>

#include "model/strings.h"
#include "ui/export_dialog.h"

namespace whorl::studio {

Workbench::Workbench(Session& open_session, const Requests& requests)
    : session(open_session),
      editors(new EditorPane(session,
                             icon_button(Icon::gallery, "gallery", "Back to the gallery (Ctrl+W)",
                                         requests.show_gallery))),
      inspector(new Inspector(session, *editors, *view)),
      transport(new Transport(session.playback)),
      parameters(new ParameterPanel(session, layer_settings, requests.save_values)) {
  auto* outlets = new QWidget;
  row_of(outlets, {recorder, export_});
  view_bar = new ViewBar(session, *view, outlets);
  export_->setProperty("primary", true);
  export_->setEnabled(false);
  lay_out();
  follow_session(requests.retitle);
  view->on_pointer = [this](Event::Kind kind, QPointF place) {
    session.playback.move_pointer(kind, place);
  };
  view->on_key = [this](Event::Kind kind, int key) { session.playback.press_key(kind, key); };
  follow_composer();
  sync_caption();
}

Workbench::~Workbench() {
  // A field would pass on its text as it loses the focus, when some of the panels are gone.
  finish_typing(*this);
  QSettings settings;
  settings.setValue("columns", saveState());
}

void Workbench::lay_out() {
  auto* left = new QWidget;
  column_of(left, {editors, channels, inspector})->setStretchFactor(editors, 1);
  auto* stage = new QWidget;
  column_of(stage, {view_bar, view, transport, lane})->setStretchFactor(view, 1);
  auto* controls = new QWidget;
  row_of(controls, {layers, parameters}, {}, 0);
  right_->set_parts(stage, controls);
  addWidget(left);
  addWidget(right_);
  setCollapsible(1, false);
  setSizes({4700, 5300});
  const QSettings settings;
  restoreState(settings.value("columns").toByteArray());
  setHandleWidth(1);
}

void Workbench::follow_session(const Callback& retitle) {
  session.on_notice =
      session.workspace.on_error = [this](const QString& text) { editors->notify(text); };
  session.workspace.on_documents = [this, retitle] {
    editors->sync_documents();
    inspector->sync_text();
    composer.sync();
    retitle();
  };
  session.on_program = [this] { sync_program(); };
  session.on_tuning = [this] {
    parameters->sync_tuning();
    thumbnails.note_change();
    channels->sync();
    lane->sync();
  };
  session.on_retyped = [this](const Page& page) {
    editors->go_to({utf8(page.name())}, false);
    QTextCursor cursor = editors->current()->textCursor();
    cursor.setPosition(page.change_end);
    editors->current()->setTextCursor(cursor);
  };
  session.on_messages = [this] {
    editors->sync_messages();
    if (session.has_errors()) editors->set_values({});
    if (!session.has_errors()) view->set_caption("");
  };
  session.on_picture = [this](const Picture& picture, Size frame) {
    view->set_picture(picture.image, frame);
    transport->count_frame(picture, frame);
    parameters->sync_numbers(picture);
    inspector->sync_picture(frame);
    layer_settings->sync();
    handles_->sync();
  };
  session.playback.on_clock = [this] {
    transport->sync_clock();
    recorder->sync();
    lane->sync_clock();
    if (session.playback.is_playing()) inspector->stop();
  };
}

void Workbench::follow_composer() {
  composer.on_layers = [this] { sync_layers(); };
  composer.on_choice = [this] { show_chosen_layer(); };
  editors->on_page = [this](const Page& page) { composer.choose_by_source(page.document->path()); };
  editors->add_after_tabs(layer_actions.add_button("add tab"));
  layer_actions.on_rename = [this] { layers->start_renaming(); };
  layer_actions.on_new_code = [this] { editors->current()->setFocus(); };
  channels->add_buffer = [this] { return layer_actions.add_new(Composer::Start::buffer); };
  thumbnails.on_change = [this] {
    layers->update();
    // The tiles of the channels, and of a picker if one is open.
    for (QAbstractButton* button : window()->findChildren<QAbstractButton*>()) {
      if (dynamic_cast<TextureTile*>(button) != nullptr) button->update();
    }
  };
  sync_layers();
}

void Workbench::sync_layers() {
  layer_actions.sync();
  layers->sync();
  layer_settings->sync();
  channels->sync();
  lane->sync();
  handles_->sync();
}

void Workbench::sync_program() {
  thumbnails.note_change();
  sync_layers();
  parameters->sync_program();
  view_bar->sync_shown();
  export_->setEnabled(session.playback.stage() != nullptr);
  if (!session.program()) return;
  Interaction reads = session.program()->interaction();
  for (const auto& [name, text] : session.textures())
    reads.keys = reads.keys || text.starts_with("@keyboard");
  view->set_interaction(reads);
  recorder->set_interaction(reads);
  const Color color = session.program()->declared().background.value_or(Color{.alpha = 0});
  view->set_background(color_of({color.red, color.green, color.blue, color.alpha}));
  for (const QString& file : std::exchange(dropped_, {})) channels->drop_texture(file, nullptr);
}

QString Workbench::caption() const {
  if (recorder->is_recording()) return recorder->advice();
  if (session.is_building()) return "Compiling…";
  if (session.has_errors()) {
    return view->image().isNull() ? "There is no picture until the error is mended"
                                  : "The last picture that worked";
  }
  return session.playback.drawing_milliseconds() > 500 ? "Drawing…" : "";
}

/// A state that passes quickly is never mentioned.
void Workbench::sync_caption() {
  const QString now = caption();
  if (std::exchange(pending_caption_, now) == now || now.isEmpty()) view->set_caption(now);
  next_look_.start();
}

void Workbench::show_chosen_layer() {
  const Layer* layer = composer.chosen();
  const bool is_shader = layer != nullptr && !layer->is_image;
  sync_layers();
  parameters->show_layer(layer != nullptr ? layer->name : "");
  editors->go_to({utf8(is_shader ? composer.source_of(*layer) : session.workspace.main().path())},
                 false);
  inspector->set_layer(is_shader ? std::optional(layer->name) : std::nullopt);
}

void Workbench::drop_texture(const QString& file, const QWidget* target) {
  if (layers->isAncestorOf(target)) {
    layer_actions.add_image(utf8(file));
  } else if (session.program()) {
    channels->drop_texture(file, target);
  } else {
    dropped_ << file;
  }
}

void Workbench::export_picture() {
  if (session.playback.stage() == nullptr) return;
  ExportDialog dialog(session, this);
  // The export gets all the cores.
  const bool was_playing = session.playback.is_playing();
  session.playback.play(false);
  dialog.exec();
  session.playback.play(was_playing);
}

void Workbench::escape() {
  if (recorder->is_recording()) {
    recorder->toggle();
  } else if (!editors->find_bar().isHidden()) {
    editors->find_bar().close_bar();
  } else if (session.shown()) {
    session.show(std::nullopt);
  } else if (inspector->is_active()) {
    inspector->stop();
  } else {
    view->setFocus();
  }
}

void Workbench::hideEvent(QHideEvent* event) {
  if (!event->spontaneous()) return;
  resumes_ = session.playback.is_playing();
  session.playback.play(false);
}

void Workbench::showEvent(QShowEvent* event) {
  QSplitter::showEvent(event);
  if (std::exchange(resumes_, false)) session.playback.play(true);
}

}  // namespace whorl::studio
