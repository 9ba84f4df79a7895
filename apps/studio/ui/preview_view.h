#pragma once

#include "model/export_run.h"
#include "ui/picture_view.h"

namespace whorl::studio {

/// Plays what a trial of an export wrote.
class PreviewView : public PictureView {
 public:
  PreviewView();

  /// `remark` goes over the picture, and may be empty.
  void show_preview(const Preview& preview, const QString& remark = {});
  /// Paused, it leaves the cores to other work.
  void set_paused(bool paused);
  [[nodiscard]] const Preview& preview() const { return preview_; }

 private:
  Preview preview_;
  std::unique_ptr<Playback> player_;
};

}  // namespace whorl::studio
