#pragma once

#include <array>

#include "model/animation.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// The controls for the chosen layer's own keys, or with none chosen for the scene's.
class LayerSettings : public QWidget {
 public:
  explicit LayerSettings(Composer& composer);

  /// Follows any change in the session, and each new picture.
  void sync();

 private:
  /// A field for one of the keys, which removes the key if it is emptied.
  ValueField* key_field(const std::string& key, int width, const QString& tip);
  QToolButton* key_frame_button(const std::string& key);
  QWidget* make_layer_controls();
  QWidget* make_scene_controls();
  void set_animated(const std::string& key, const std::string& value);
  void sync_layer(const Layer& layer);
  void sync_scene();
  void sync_key_frame_button(QToolButton* button, const Track& track);

  Composer& composer_;
  std::string layer_;  ///< The one that the controls show.
  std::map<std::string, ValueField*> fields_;
  Choice* blend_ = nullptr;
  Choice* fit_ = nullptr;
  Slider* opacity_ = nullptr;
  ValueField* opacity_field_ = nullptr;
  std::array<ValueField*, 4> rect_ = {};
  QToolButton* opacity_key_ = key_frame_button("opacity");
  QToolButton* rect_key_ = key_frame_button("rect");
  QWidget* timing_ = new QWidget;
  QWidget* layer_controls_;
  QWidget* scene_controls_;
};

}  // namespace whorl::studio
