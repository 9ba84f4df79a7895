#pragma once

#include <QSplitter>

#include "ui/channel_strip.h"
#include "ui/inspector.h"
#include "ui/layer_panel.h"
#include "ui/layer_settings.h"
#include "ui/panel_splitter.h"
#include "ui/parameter_panel.h"
#include "ui/recorder.h"
#include "ui/rect_handles.h"
#include "ui/time_lane.h"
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
  Composer composer{session};
  Thumbnails thumbnails{composer};
  LayerActions layer_actions{composer, thumbnails, *this};
  PictureView* view = new PictureView;
  EditorPane* editors;
  Inspector* inspector;
  ViewBar* view_bar;
  Transport* transport;
  Recorder* recorder = new Recorder(session);
  TimeLane* lane = new TimeLane(composer, *transport);
  ChannelStrip* channels = new ChannelStrip(composer, thumbnails);
  LayerPanel* layers = new LayerPanel(composer, thumbnails, layer_actions);
  LayerSettings* layer_settings = new LayerSettings(composer);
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
  void follow_composer();
  void sync_layers();
  void show_chosen_layer();

  QPushButton* export_ = text_button("Export…", [this] { export_picture(); });
  PanelSplitter* right_ = new PanelSplitter;
  RectHandles* handles_ = new RectHandles(composer, *view);
  QStringList dropped_;
  bool resumes_ = false;  ///< It was playing when the window was minimised.
  QString pending_caption_;
  Alarm next_look_{250, [this] { sync_caption(); }};
};

}  // namespace whorl::studio
