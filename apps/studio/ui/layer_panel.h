#pragma once

#include <QListWidget>

#include "model/session.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// A scene's layers and buffers.
class LayerPanel : public QWidget {
 public:
  explicit LayerPanel(Session& session);

  void sync_layers();

  /// Null for the whole scene.
  std::function<void(const Layer*)> on_layer;

 private:
  void add_layer_item(const Layer& layer);
  [[nodiscard]] const Layer* chosen_layer() const;

  Session& session_;
  std::vector<Layer> layers_;  ///< As they are listed: the front one first.
  QListWidget* list_ = new QListWidget;
};

}  // namespace whorl::studio
