#pragma once

#include <QSplitter>

namespace whorl::studio {

/// The picture above a panel. The panel keeps its height as the window grows, but in a low window
/// it gives way to the picture.
class PanelSplitter : public QSplitter {
 public:
  PanelSplitter();

  void set_parts(QWidget* picture, QWidget* panel);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  int panel_height_;
  double largest_share_;  ///< Of the whole height.
};

}  // namespace whorl::studio
