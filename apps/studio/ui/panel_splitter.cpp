#include "ui/panel_splitter.h"

#include <QSettings>
#include <algorithm>

namespace whorl::studio {
namespace {

constexpr int usual_panel_height = 240;
/// The bars above and below the picture take their room from the rest.
constexpr double usual_panel_share = 0.3;

}  // namespace

PanelSplitter::PanelSplitter()
    : QSplitter(Qt::Vertical),
      panel_height_(QSettings().value("panel/height", usual_panel_height).toInt()),
      largest_share_(QSettings().value("panel/share", usual_panel_share).toDouble()) {
  setHandleWidth(1);
  connect(this, &QSplitter::splitterMoved, this, [this] {
    panel_height_ = sizes().back();
    largest_share_ = std::max(usual_panel_share, 1.0 * panel_height_ / height());
    QSettings settings;
    settings.setValue("panel/height", panel_height_);
    settings.setValue("panel/share", largest_share_);
  });
}

void PanelSplitter::set_parts(QWidget* picture, QWidget* panel) {
  addWidget(picture);
  addWidget(panel);
  setStretchFactor(0, 1);
  setCollapsible(0, false);
}

void PanelSplitter::resizeEvent(QResizeEvent* event) {
  QSplitter::resizeEvent(event);
  const int below = std::min(panel_height_, qRound(largest_share_ * height()));
  setSizes({height() - handleWidth() - below, below});
}

}  // namespace whorl::studio
