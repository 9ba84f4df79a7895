#pragma once

#include <QSettings>
#include <algorithm>

namespace whorl::studio {

/// How the user likes code to be shown. It lasts from one run to the next.
struct TextLook {
  int pixels = 12;
  bool wraps = false;

  static TextLook recall() {
    const QSettings settings;
    const TextLook usual;
    return TextLook{settings.value("code/pixels", usual.pixels).toInt(),
                    settings.value("code/wraps", usual.wraps).toBool()}
        .resized(0);
  }

  void remember() const {
    QSettings settings;
    settings.setValue("code/pixels", pixels);
    settings.setValue("code/wraps", wraps);
  }

  [[nodiscard]] TextLook resized(int steps) const {
    constexpr int smallest = 8;
    constexpr int largest = 40;
    return {std::clamp(pixels + steps, smallest, largest), wraps};
  }
};

}  // namespace whorl::studio
