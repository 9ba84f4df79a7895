#include "ui/view_bar.h"

#include <QInputDialog>
#include <QMenu>
#include <QRegularExpression>

#include "model/strings.h"

namespace whorl::studio {

std::optional<Size> read_frame_size(const QString& text) {
  static const QRegularExpression pattern(R"(^\s*([1-9]\d{0,4})\s*[xX×*, ]\s*([1-9]\d{0,4})\s*$)");
  const QRegularExpressionMatch match = pattern.match(text);
  if (!match.hasMatch()) return std::nullopt;
  return Size{match.captured(1).toInt(), match.captured(2).toInt()};
}

QString size_text(Size size) { return QString("%1 × %2").arg(size.width).arg(size.height); }

ViewBar::ViewBar(Session& session, PictureView& view, QWidget* last)
    : session_(session),
      view_(view),
      inspect_(icon_button(Icon::inspect, "inspect", "Clicks choose a pixel to look into (Ctrl+I)",
                           [this] { view_.set_inspecting(inspect_->isChecked()); })),
      unshow_(icon_button(Icon::close, "show colour", "Show the colour again (Esc)",
                          [this] { session_.show(std::nullopt); })) {
  inspect_->setCheckable(true);
  add_sizes();
  add_zooms();
  connect(shown_->menu(), &QMenu::aboutToShow, this, [this] { add_shows(); });
  for (QLineEdit* field : {low_, high_}) {
    field->setFixedWidth(58);
    field->setFont(theme::code_font());
    field->setAlignment(Qt::AlignCenter);
    field->setToolTip(field == low_ ? "The value that is drawn black"
                                    : "The value that is drawn white");
    connect(field, &QLineEdit::editingFinished, this, [this] { take_range(); });
  }
  ramp_->setFixedSize(56, 8);
  row_of(range_, {low_, ramp_, high_});
  setFixedHeight(theme::bar_height);
  row_of(this, {size_, zoom_, inspect_, shown_, range_, legend_, unshow_, nullptr, last},
         {8, 0, 8, 0}, 4);
  view.on_zoom = [this] { sync_size(); };
  view.on_resize = [this] {
    // The first picture is drawn at the right size at once.
    resized_.start(session_.playback.stage() == nullptr ? 0 : 80);
    sync_size();
  };
  sync_shown();
}

QToolButton* ViewBar::menu_button(const QString& name, const QString& tip) {
  QToolButton* button = icon_button(Icon::down, name, tip, [] {});
  button->setIcon(icon(Icon::down, theme::dim));
  button->setIconSize({13, 13});
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setLayoutDirection(Qt::RightToLeft);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setMenu(new QMenu(this));
  return button;
}

void ViewBar::add_sizes() {
  QMenu& menu = *size_->menu();
  menu.addAction("As large as the view", this, [this] { choose_size(Sizing::Mode::view); });
  menu.addAction("The input's own size", this, [this] { choose_size(Sizing::Mode::own); });
  menu.addSeparator();
  for (const Size size : {Size{64, 64},
                          {256, 256},
                          {512, 512},
                          {1080, 1080},
                          {1280, 720},
                          {1920, 1080},
                          {1080, 1920}}) {
    menu.addAction(size_text(size), this, [this, size] { choose_size(Sizing::Mode::fixed, size); });
  }
  menu.addAction("Other…", this, [this] { ask_for_size(); });
}

void ViewBar::add_zooms() {
  zoom_->menu()->addAction("Fit\tCtrl+0", this, [this] { view_.set_zoom(std::nullopt); });
  for (const int percent : {50, 100, 200, 400, 1600, 12800}) {
    zoom_->menu()->addAction(QString("%1%").arg(percent) + (percent == 100 ? "\tCtrl+1" : ""), this,
                             [this, percent] { view_.set_zoom(percent / 100.0); });
  }
}

void ViewBar::add_shows() {
  QMenu& menu = *shown_->menu();
  menu.clear();
  menu.addAction("Colour", this, [this] { session_.show(std::nullopt); });
  menu.addAction("Work in each pixel", this,
                 [this] { session_.show(ShowOptions{"@cost", {0, 0}}); });
  menu.addAction("NaN and infinity", this, [this] { session_.show(ShowOptions{"@nan"}); });
  menu.addSeparator();
  for (const std::string& name :
       session_.program() ? buffer_names(*session_.program()) : std::vector<std::string>()) {
    menu.addAction(qt(name).replace('&', "&&"), this,
                   [this, name] { session_.show(ShowOptions{"@buffer", {}, name}); });
  }
  menu.addSeparator();
  menu.addAction("For a variable, Ctrl+click it in the code")->setEnabled(false);
}

void ViewBar::ask_for_size() {
  const QString text =
      QInputDialog::getText(this, "Size", "Width × height, in pixels", QLineEdit::Normal,
                            size_text(session_.playback.frame_size()));
  if (const std::optional<Size> size = read_frame_size(text)) {
    choose_size(Sizing::Mode::fixed, *size);
  } else if (!text.isEmpty()) {
    session_.on_notice("A size is a width and a height, such as 640x360.");
  }
}

void ViewBar::choose_size(Sizing::Mode mode, Size size) {
  session_.playback.set_sizing({mode, size, view_.room()});
  sync_size();
}

void ViewBar::sync_size() {
  // The buttons run right to left to put their arrows last; the mark keeps the text in order.
  const QChar left_to_right(0x200E);
  size_->setText(left_to_right + size_text(session_.playback.frame_size()));
  zoom_->setText(left_to_right + QString("%1%").arg(qRound(100 * view_.zoom())));
}

void ViewBar::sync_shown() {
  const std::optional<ShowOptions>& shown = session_.shown();
  const QString what = shown ? qt(shown->what) : "";
  const QString name = what.left(what.indexOf('@'));
  constexpr int longest_name = 16;
  const bool is_line = !what.contains('@') && what.contains(':');
  shown_->setText(!shown            ? "Colour"
                  : what == "@cost" ? "Work"
                  : what == "@nan"  ? "NaN"
                  : what == "@buffer"
                      ? qt(shown->pass.value_or("Buffer")).left(longest_name).replace('&', "&&")
                  : is_line ? "Line " + what.section(':', -1)
                            : name);
  shown_->setStyleSheet(shown ? "color: " + theme::accent.name() : "");
  unshow_->setVisible(shown.has_value());
  legend_->setVisible(what == "@nan");
  range_->setVisible(shown && what != "@nan");
  if (!shown) return;
  if (!low_->isModified()) low_->setText(QString::number(shown->range.low));
  if (!high_->isModified()) high_->setText(QString::number(shown->range.high));
  ramp_->setStyleSheet(
      QString(
          "border-radius: 4px; background: qlineargradient(x2: 1, stop: 0 black, %1 stop: 1 white)")
          .arg(what == "@cost" ? "stop: 0.25 blue, stop: 0.5 red, stop: 0.75 yellow," : ""));
}

void ViewBar::take_range() {
  std::optional<ShowOptions> shown = session_.shown();
  if (!shown || (!low_->isModified() && !high_->isModified())) return;
  shown->range = {low_->text().toFloat(), high_->text().toFloat()};
  low_->setModified(false);
  high_->setModified(false);
  shown->range.low != shown->range.high ? session_.show(shown) : sync_shown();
}

}  // namespace whorl::studio
