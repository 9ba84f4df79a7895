#include "ui/preview_view.h"

#include <algorithm>

namespace whorl::studio {

PreviewView::PreviewView() {
  setObjectName("preview");
  setFocusPolicy(Qt::NoFocus);
  setToolTip("What would be written, read back. The wheel zooms, and a click fits it again.");
  on_resize = on_zoom = [] {};
  on_pick = [this](Point) { set_zoom(std::nullopt); };
}

void PreviewView::show_preview(const Preview& preview, const QString& remark) {
  player_.reset();
  preview_ = preview;
  set_caption(preview.stage ? remark : "No preview");
  if (!preview.stage) {
    set_picture({}, {1, 1});
    return update();
  }
  // A larger picture is drawn at this size, which keeps its memory small.
  constexpr Size largest = {4096, 4096};
  const Size size = preview.stage->facts().default_size;
  const bool is_large = std::max(size.width, size.height) > largest.width;
  player_ = std::make_unique<Playback>();
  player_->on_picture = [this, size](const Picture& picture, Size) {
    set_picture(picture.image, size);
  };
  player_->set_sizing({Sizing::Mode::fixed, is_large ? fitted(size, largest) : size});
  player_->set_speed(preview.speed);
  player_->play(preview.moves);
  player_->set_stage(preview.stage, {});
}

void PreviewView::set_paused(bool paused) {
  if (player_) player_->play(preview_.moves && !paused);
}

}  // namespace whorl::studio
