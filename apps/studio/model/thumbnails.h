#pragma once

#include <QDateTime>
#include <deque>

#include "model/composer.h"

namespace whorl::studio {

/// Small pictures of textures, layers and buffers. They are drawn one at a time, on one thread, and
/// only while the user is not editing, so they take nothing from the picture itself.
class Thumbnails {
 public:
  explicit Thumbnails(const Composer& composer) : composer_(composer) {}
  Thumbnails(const Thumbnails&) = delete;
  Thumbnails& operator=(const Thumbnails&) = delete;
  ~Thumbnails() { *cancel_ = true; }

  /// Each returns the last that was drawn, or a null image, and has it drawn if it is out of date.
  QImage of_layer(const std::string& name) { return get({name, true}); }
  /// `source` is as in Channel, so it may name a buffer.
  QImage of_texture(const std::string& source);

  /// The code or the values have changed.
  void note_change();

  /// What these return may have changed, so they should be asked again.
  std::function<void()> on_change = [] {};

 private:
  struct Subject {
    std::string name;
    bool is_layer = false;

    auto operator<=>(const Subject&) const = default;
  };
  struct Entry {
    QImage image;
    bool is_asked_for = false;
    QDateTime file_time;
  };

  QImage get(const Subject& subject);
  [[nodiscard]] std::function<QImage()> work_for(const Subject& subject) const;
  void draw_next();
  void renew();

  const Composer& composer_;
  std::map<Subject, Entry> entries_;
  std::deque<Subject> queue_;
  bool is_drawing_ = false;
  CancelFlag cancel_ = make_cancel_flag();
  Tasks tasks_;
  /// Longer than the session's wait for faster code, so that the two do not compete.
  Alarm quiet_{1000, [this] { renew(); }};
};

}  // namespace whorl::studio
