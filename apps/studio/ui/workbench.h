#pragma once

#include <QSplitter>

#include "ui/inspector.h"
#include "ui/layer_panel.h"
#include "ui/panel_splitter.h"
#include "ui/parameter_panel.h"
#include "ui/recorder.h"
#include "ui/transport.h"
#include "ui/view_bar.h"

namespace whorl::studio {

/// What the window shows of one session: its code, its picture and its controls.
class Workbench : public QSplitter {
 public:
  /// What it asks of the window.
  struct Requests {
    Callback show_gallery;
    Callback save_values;
    Callback retitle;
  };

  /// `open_session` must outlive it.
  Workbench(Session& open_session, const Requests& requests);
  ~Workbench() override;

  void export_picture();
  /// Closes whatever was opened last: a recording, the search, the pixel, or the value that is
  /// drawn.
  void escape();
  /// Takes effect once the input has loaded.
  void drop_texture(const QString& file, const QWidget* target);

  Session& session;
  PictureView* view = new PictureView;
  EditorPane* editors;
  Inspector* inspector;
  ViewBar* view_bar;
  Transport* transport;
  Recorder* recorder = new Recorder(session);
  LayerPanel* layers;
  ParameterPanel* parameters;

 protected:
  void hideEvent(QHideEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  void lay_out();
  void follow_session(const Callback& retitle);
  void sync_program();
  [[nodiscard]] QString caption() const;
  void sync_caption();
  void choose_layer(const Layer* layer);

  QPushButton* export_ = text_button("Export…", [this] { export_picture(); });
  PanelSplitter* right_ = new PanelSplitter;
  QStringList dropped_;
  bool resumes_ = false;  ///< It was playing when the window was minimised.
  QString pending_caption_;
  Alarm next_look_{250, [this] { sync_caption(); }};
};

}  // namespace whorl::studio
