#pragma once

#include <QIcon>
#include <cstdint>

#include "ui/theme.h"

namespace whorl::studio {

enum class Icon : std::uint8_t {
  play,
  pause,
  previous,
  next,
  restart,
  loop,
  record,
  stop,
  gallery,
  inspect,
  close,
  reset,
  up,
  down,
  tick,
  seen,
  unseen,
  alert,
  whorl,
  add,
  duplicate,
  remove,
  layers,
  picture,
  folder,
  keyboard,
  key_frame,
  key_frame_set,
};

/// Drawn from lines, so it is sharp at any density.
QIcon icon(Icon shape, QColor color = theme::ink);

}  // namespace whorl::studio
