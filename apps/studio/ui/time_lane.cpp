#include "ui/time_lane.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <cmath>

#include "model/strings.h"

namespace whorl::studio {
namespace {

/// How near the pointer must be to a key frame or to the end of a bar.
constexpr double lane_reach = 6;
constexpr double lane_top = 1;
constexpr double bar_thickness = 16;

QString track_title(const Track& track, const Layer* chosen) {
  const QString name = qt(track.name.substr(chosen != nullptr ? chosen->name.size() + 1 : 0));
  // A shader may have a uniform of the same name.
  return track.parameter || chosen == nullptr ? name : "The layer's " + name;
}

}  // namespace

TimeLane::TimeLane(Composer& composer, const Transport& transport)
    : composer_(composer), transport_(transport) {
  setObjectName("lane");
  setFixedHeight(24);
  setMouseTracking(true);
  hide();
}

void TimeLane::sync() {
  tracks_ = tracks_of(composer_, composer_.chosen());
  const auto is_keyed = [](const Track& track) { return !track.value.key_frames().empty(); };
  setVisible(!composer_.layers().empty() || std::ranges::any_of(tracks_, is_keyed));
  update();
}

void TimeLane::sync_clock() {
  if (isHidden()) return;
  if (std::exchange(painted_length_, length()) != length()) update();
  const int x = qRound(x_of(composer_.session.playback.seconds()));
  if (x == playhead_) return;
  for (const int column : {std::exchange(playhead_, x), x}) update(column - 1, 0, 3, height());
}

double TimeLane::length() const { return drag_ ? drag_->length : transport_.seconds(); }

double TimeLane::x_of(double seconds) const {
  const auto [left, right] = transport_.ends();
  return left + std::clamp(seconds / length(), -2.0, 3.0) * (right - left);
}

/// At a whole frame, written to the millisecond.
double TimeLane::seconds_at(double x) const {
  const double fps = composer_.session.playback.fps();
  const double frames = (x - x_of(0)) / (x_of(length()) - x_of(0)) * length() * fps;
  // Round times are easier to read, so one within two pixels is taken.
  const double tenths = std::round(frames / fps * 10) / 10;
  return std::max(
      std::abs(x_of(tenths) - x) <= 2 ? tenths : std::floor(std::round(frames) / fps * 1e3) / 1e3,
      0.0);
}

TimeLane::Keys TimeLane::keys_at(double x) const {
  Keys keys;
  double nearest = lane_reach;
  for (const Track& track : tracks_) {
    for (const KeyFrame& key : track.value.key_frames()) {
      const double seconds = track.seconds_of(key);
      const double distance = std::abs(x_of(seconds) - x);
      if (!keys.all.empty() && std::abs(x_of(seconds) - x_of(keys.seconds)) < 0.5) {
        keys.all.emplace_back(track, key);
      } else if (distance <= nearest) {
        keys = {seconds, {{track, key}}};
        nearest = distance;
      }
    }
  }
  return keys;
}

TimeLane::Part TimeLane::part_at(double x) const {
  const Layer* layer = composer_.chosen();
  const bool is_on_key = !keys_at(x).all.empty();
  if (layer == nullptr || layer->is_buffer) return is_on_key ? Part::key_frame : Part::none;
  const double left = x_of(std::max(times_of(*layer).start, 0.0));
  const double right = x_of(std::min(times_of(*layer).end.value_or(length()), length()));
  // A key frame may lie on an end, which is then caught just outside it.
  const double reach = is_on_key ? 0 : lane_reach;
  if (x >= left - 2 * lane_reach && x < left - lane_reach + 2 * reach) return Part::start;
  if (x <= right + 2 * lane_reach && x > right + lane_reach - 2 * reach) return Part::end;
  if (is_on_key) return Part::key_frame;
  const bool is_timed = layer->keys.contains("start") || layer->keys.contains("end");
  return is_timed && x > left && x < right ? Part::bar : Part::none;
}

void TimeLane::edit_keys(const Keys& keys,
                         const std::function<void(Track&, const KeyFrame&)>& edit) {
  for (auto [track, key] : keys.all) {
    edit(track, key);
    store(composer_, track);
  }
}

void TimeLane::drag_times(double seconds) {
  const Layer& layer = drag_->layer;
  const double frame = 1 / composer_.session.playback.fps();
  double start = times_of(layer).start;
  double end = times_of(layer).end.value_or(HUGE_VAL);
  if (drag_->part == Part::start) {
    start = std::min(seconds, end - frame);
  } else if (drag_->part == Part::end) {
    // A layer that had no end keeps none at the end of the time line.
    const bool is_open = std::isinf(end) && x_of(seconds) >= x_of(length()) - lane_reach;
    if (!is_open) end = std::max(seconds, std::max(start, 0.0) + frame);
  } else {
    const double moved = std::max(start, 0.0) + (seconds - seconds_at(drag_->x));
    const double shift = seconds_at(x_of(moved)) - std::max(start, 0.0);
    start += shift;
    end += shift;
  }
  const auto text = [](double time) {
    return time == 0 || std::isinf(time) ? "" : numbers_text({std::round(time * 1e3) / 1e3});
  };
  // The end changes first, and must never be before the start that is there.
  const std::string name = layer.name + ".";
  if (const Layer* now = composer_.find(layer.name);
      now != nullptr && end <= times_of(*now).start) {
    composer_.change({.keys = {{name + "start", text(start)}}},
                     "move " + qt(layer.name) + " in time");
  }
  composer_.change({.keys = {{name + "end", text(end)}, {name + "start", text(start)}}},
                   "move " + qt(layer.name) + " in time");
}

void TimeLane::drag_to(double x) {
  Playback& playback = composer_.session.playback;
  if (drag_->part == Part::none) {
    return playback.seek(std::llround(std::min(seconds_at(x), length()) * playback.fps()));
  }
  if (!drag_->has_begun && std::abs(x - drag_->x) < 3) return;
  if (!std::exchange(drag_->has_begun, true)) composer_.session.begin_drag();
  const double seconds = seconds_at(x);
  if (drag_->part != Part::key_frame) return drag_times(seconds);
  edit_keys(drag_->keys, [&](Track& track, const KeyFrame& key) {
    track.value.move(key.at, track.at(seconds));
  });
}

void TimeLane::mousePressEvent(QMouseEvent* event) {
  const double x = event->position().x();
  const bool is_outside = x < x_of(0) - 2 * lane_reach || x > x_of(length()) + 2 * lane_reach;
  if (event->button() != Qt::LeftButton || is_outside) return;
  const Layer* layer = composer_.chosen();
  drag_ = Drag{part_at(x), x, length(), layer != nullptr ? *layer : Layer(), keys_at(x)};
  if (drag_->part != Part::none) return;
  composer_.session.playback.play(false);
  drag_to(x);
}

void TimeLane::mouseMoveEvent(QMouseEvent* event) {
  if (drag_) return drag_to(event->position().x());
  const Part part = part_at(event->position().x());
  setCursor(part == Part::none                         ? Qt::ArrowCursor
            : part == Part::start || part == Part::end ? Qt::SizeHorCursor
                                                       : Qt::OpenHandCursor);
}

void TimeLane::mouseReleaseEvent(QMouseEvent*) {
  if (!drag_) return;
  Playback& playback = composer_.session.playback;
  if (drag_->has_begun) {
    composer_.session.end_drag();
  } else if (drag_->part != Part::none) {
    playback.play(false);
    const double seconds =
        drag_->part == Part::key_frame ? drag_->keys.seconds : seconds_at(drag_->x);
    playback.seek(std::llround(seconds * playback.fps()));
  }
  drag_.reset();
  update();
}

void TimeLane::add_easings(QMenu& menu, const Keys& keys) {
  constexpr qsizetype most_in_sight = 6;
  QMenu* part = &menu;
  for (const std::string& name : easing_names()) {
    if (part == &menu && menu.actions().size() == most_in_sight) part = menu.addMenu("More");
    const std::string easing = name == "linear" ? "" : name;
    QAction* action = part->addAction(qt(name), this, [this, keys, easing] {
      edit_keys(keys, [&](Track& track, const KeyFrame& key) { track.value.ease(key.at, easing); });
    });
    if (keys.all[0].second.easing == easing) action->setIcon(icon(Icon::tick, theme::accent));
  }
}

void TimeLane::fill_key_menu(QMenu& menu, const Keys& keys) {
  const auto has_one_before = [](const auto& pair) {
    return pair.first.value.key_frames()[0].at < pair.second.at;
  };
  if (std::ranges::any_of(keys.all, has_one_before)) add_easings(menu, keys);
  menu.addSeparator();
  menu.addAction("Remove the key frame", this, [this, keys] {
    edit_keys(keys, [](Track& track, const KeyFrame& key) { track.value.remove(key.at); });
  });
}

void TimeLane::fill_lane_menu(QMenu& menu) {
  Session& session = composer_.session;
  session.playback.play(false);
  menu.addAction(QString::asprintf("Add a key frame at %.2f s for", session.playback.seconds()))
      ->setEnabled(false);
  for (const Track& track : tracks_) {
    // A layer's are in that layer's own menu.
    if (composer_.chosen() == nullptr && track.name.contains('.')) continue;
    menu.addAction(
            track_title(track, composer_.chosen()).replace('&', "&&"), this,
            [this, track] { toggle_key(composer_, track, numbers_now(composer_.session, track)); })
        ->setEnabled(!track.key_now(session.playback));
  }
  if (menu.actions().size() == 1)
    menu.actions()[0]->setText("Choose a layer to give it key frames");
}

void TimeLane::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const Keys keys = keys_at(event->x());
  keys.all.empty() ? fill_lane_menu(*menu) : fill_key_menu(*menu, keys);
  menu->popup(event->globalPos());
}

bool TimeLane::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto& help = static_cast<QHelpEvent&>(*event);
  const Keys keys = keys_at(help.x());
  QStringList lines;
  for (const auto& [track, key] : keys.all) {
    lines << QString("%1 is %2 at %3 s")
                 .arg(track_title(track, composer_.chosen()), qt(key.value),
                      QString::number(keys.seconds));
  }
  lines << (lines.isEmpty() ? "Drag the ends of a layer's bar to set when it shows. Right-click to "
                              "add a key frame."
                            : "Drag it, or right-click to ease or remove it.");
  QToolTip::showText(help.globalPos(), plain_tip(lines.join('\n')), this);
  return true;
}

/// The chosen layer's bar, or else a thin one for each layer.
void TimeLane::paint_bars(QPainter& painter) const {
  const Layer* chosen = composer_.chosen();
  std::vector<Layer> layers = chosen != nullptr ? std::vector{*chosen} : composer_.layers();
  std::erase_if(layers, std::mem_fn(&Layer::is_buffer));
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::paper);
  painter.drawRoundedRect(QRectF(x_of(0), lane_top, x_of(length()) - x_of(0), bar_thickness), 3, 3);
  const double each = bar_thickness / std::max<double>(std::ssize(layers), 1);
  double bottom = lane_top + bar_thickness;
  for (const Layer& layer : layers) {
    const double left = x_of(std::clamp(times_of(layer).start, 0.0, length()));
    const double right = x_of(std::clamp(times_of(layer).end.value_or(length()), 0.0, length()));
    bottom -= each;
    const QRectF bar(left, bottom, right - left, chosen != nullptr || each < 2 ? each : each - 1);
    painter.setBrush(theme::translucent(layer.visible ? theme::accent : theme::dim, 0.25F));
    painter.drawRoundedRect(bar, 2, 2);
    if (chosen == nullptr) continue;
    painter.setBrush(theme::accent);
    for (const double x : {left, right - 3})
      painter.drawRoundedRect(QRectF(x, bar.top(), 3, bar.height()), 1.5, 1.5);
  }
}

void TimeLane::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const Layer* chosen = composer_.chosen();
  const QString title = chosen != nullptr            ? qt(chosen->name)
                        : composer_.layers().empty() ? "Key frames"
                                                     : "All layers";
  const QRectF margin(14, lane_top, x_of(0) - 14 - 2 * lane_reach, bar_thickness);
  painter.setFont(theme::text_font(11));
  painter.setPen(theme::dim);
  painter.drawText(
      margin, Qt::AlignRight | Qt::AlignVCenter,
      painter.fontMetrics().elidedText(title, Qt::ElideRight, static_cast<int>(margin.width())));
  paint_bars(painter);
  painter.fillRect(QRectF(playhead_ - 0.5, 0, 1, bar_thickness + 2 * lane_top), theme::ink);
  painter.setPen(theme::canvas);
  painter.setBrush(theme::warning);
  for (const Track& track : tracks_) {
    for (const KeyFrame& key : track.value.key_frames()) {
      const QPointF centre(x_of(track.seconds_of(key)), lane_top + bar_thickness / 2);
      if (centre.x() < x_of(0) - 1) continue;
      painter.drawPolygon(QPolygonF({{0, -6}, {6, 0}, {0, 6}, {-6, 0}}).translated(centre));
    }
  }
}

}  // namespace whorl::studio
