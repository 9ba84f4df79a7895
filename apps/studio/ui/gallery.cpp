#include "ui/gallery.h"

#include <QFileInfo>
#include <QPainter>
#include <QPainterPath>
#include <QSettings>
#include <QShowEvent>
#include <span>

#include "model/drafts.h"
#include "model/stage.h"
#include "model/strings.h"

namespace whorl::studio {
namespace {

constexpr int card_width = 232;
constexpr Card::Shape effect_shape = {{card_width, 230}, {card_width, 156}, {12, 165}};
constexpr Card::Shape tutorial_shape = {{card_width, 72}, {72, 72}, {86, 17}};
constexpr int card_gap = 18;
constexpr int gallery_margin = 36;
constexpr int most_recent = 6;

QString title_of(const Effect& effect) {
  QString title = qt(effect.name).replace('-', ' ');
  return title.replace(0, 1, title[0].toUpper());
}

QLabel* gallery_heading(const QString& text) {
  QLabel* label = plain_label(text);
  label->setFont(theme::text_font(15, QFont::DemiBold));
  label->setContentsMargins(0, 6, 0, 0);
  return label;
}

}  // namespace

EffectCard::EffectCard(const Effect& effect)
    : Card(title_of(effect), qt(effect.summary), effect_shape) {
  setObjectName('@' + qt(effect.name));
  setToolTip(qt(effect.summary));
  load = [input = '@' + effect.name] { return Program::load(input); };
}

Card::Card(const QString& title, QString summary, const Shape& shape)
    : summary_(std::move(summary)), shape_(shape) {
  setObjectName(title);
  setText(title);
  setFixedSize(shape.whole);
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_Hover);
  setFocusPolicy(Qt::TabFocus);
}

void Card::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QPainterPath outline;
  outline.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
  painter.fillPath(outline, theme::panel);
  // A brush, unlike a clip, has smooth corners.
  QPainterPath top;
  top.addRect(QRect({}, shape_.picture));
  painter.fillPath(outline & top, theme::canvas);
  QBrush picture(thumbnail);
  const double scale = 1.0 * shape_.picture.width() / std::max(thumbnail.width(), 1);
  picture.setTransform(QTransform::fromScale(scale, scale));
  if (!thumbnail.isNull()) painter.fillPath(outline & top, picture);
  painter.strokePath(outline, QPen(underMouse() || hasFocus() ? theme::accent : theme::raised));

  const QRect words = rect().adjusted(shape_.words.x(), shape_.words.y(), -10, 0);
  painter.setPen(theme::ink);
  painter.setFont(theme::text_font(13, QFont::DemiBold));
  painter.drawText(words, text());
  painter.setPen(theme::dim);
  painter.setFont(theme::text_font(12));
  painter.drawText(
      words.adjusted(0, 21, 0, 0), Qt::TextWordWrap,
      painter.fontMetrics().elidedText(summary_, Qt::ElideRight, 2 * words.width() - 50));
}

Gallery::Gallery(const Requests& requests) : open_(requests.open) {
  for (const Tutorial& tutorial : tutorials()) {
    Card* card = cards_.emplace_back(
        new Card(tutorial.title, QString("%1 steps").arg(tutorial.steps.size()), tutorial_shape));
    card->load = [&tutorial] { return load_finished(tutorial); };
    connect(card, &QAbstractButton::clicked, this,
            [start = requests.start_tutorial, &tutorial] { start(tutorial); });
  }
  for (const Effect& effect : built_in_effects()) {
    if (effect.is_texture || effect.name == "blank") continue;
    Card* card = cards_.emplace_back(new EffectCard(effect));
    connect(card, &QAbstractButton::clicked, this, [this, card] { open_(card->objectName()); });
  }
  auto* logo = new QLabel;
  logo->setPixmap(icon(Icon::whorl, theme::accent).pixmap(34, 34));
  QLabel* title = plain_label("Whorl Studio");
  title->setFont(theme::text_font(24, QFont::DemiBold));
  QPushButton* start = text_button("New shader", requests.ask_for_new);
  start->setProperty("primary", true);
  row_of(recent_, {});
  for (QGridLayout* grid : {tutorial_grid_, effect_grid_}) {
    grid->setSpacing(card_gap);
    grid->setAlignment(Qt::AlignLeft);
  }

  auto* column = new QVBoxLayout(page_);
  column->setContentsMargins(0, gallery_margin, 0, gallery_margin);
  column->setSpacing(14);
  column->addLayout(row_of(
      nullptr, {logo, title, nullptr, text_button("Open…", requests.ask_for_file), start}, {}, 10));
  column->addWidget(dim_label(
      "Follow a tutorial, start from an effect, or drop a shader, a scene or a picture here."));
  for (QWidget* part : std::initializer_list<QWidget*>{notice_, recovery_, recent_})
    column->addWidget(part);
  column->addWidget(gallery_heading("Tutorials"));
  column->addLayout(tutorial_grid_);
  column->addWidget(gallery_heading("Effects"));
  column->addLayout(effect_grid_);
  column->addStretch();
  auto* content = new QWidget;
  row_of(content, {nullptr, page_, nullptr});
  setWidget(content);
  fill_with(content, theme::paper);
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void Gallery::note_recent(const QString& input) {
  if (is_built_in(input)) return;
  QSettings settings;
  QStringList recent = QStringList(input) + settings.value("recent").toStringList();
  recent.removeDuplicates();
  settings.setValue("recent", recent.mid(0, most_recent));
}

void Gallery::list_recent() {
  while (const QLayoutItem* item = recent_->layout()->takeAt(0)) {
    delete item->widget();
    delete item;
  }
  QStringList recent = QSettings().value("recent").toStringList();
  recent.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
  auto* row = static_cast<QHBoxLayout*>(recent_->layout());
  row->addWidget(dim_label("Recent  "));
  for (const QString& path : recent) {
    const QString name = fontMetrics().elidedText(file_name(path), Qt::ElideMiddle, 150);
    QPushButton* button =
        text_button(QString(name).replace('&', "&&"), [this, path] { open_(path); });
    button->setToolTip(plain_tip(path));
    row->addWidget(button);
  }
  row->addStretch();
  recent_->setVisible(!recent.isEmpty());
}

void Gallery::offer_recovery() {
  const QStringList inputs = Draft::orphans();
  std::vector<Banner::Answer> answers;
  for (const QString& input : inputs.mid(0, 3)) {
    answers.push_back(
        {"Recover " + file_name(input).replace('&', "&&"), [this, input] { open_(input); }});
  }
  recovery_->hide();
  if (!answers.empty())
    recovery_->say("The studio stopped with unsaved changes. They were kept.", answers);
}

/// One at a time, and only while they can be seen, so that they never slow an open effect.
void Gallery::draw_next_thumbnail() {
  const auto next = std::ranges::find(cards_, false, &Card::is_drawn);
  if (next == cards_.end() || !isVisible() || std::exchange(is_drawing_, true)) return;
  const QSize size = (*next)->picture_size() * devicePixelRatio();
  tasks_.run(
      [load = (*next)->load, size] {
        const Result<Program> program = load();
        // At this point of its loop, each effect shows what it does.
        constexpr double phase = 0.55;
        const double seconds = program ? phase * program->declared().loop.value_or(0) : 0;
        return draw_thumbnail(program, {}, {size.width(), size.height()}, seconds);
      },
      [this, card = *next](const QImage& image) {
        card->thumbnail = image;
        card->is_drawn = true;
        card->update();
        is_drawing_ = false;
        draw_next_thumbnail();
      });
}

void Gallery::showEvent(QShowEvent* event) {
  QScrollArea::showEvent(event);
  if (!event->spontaneous()) list_recent();
  if (!event->spontaneous()) offer_recovery();
  draw_next_thumbnail();
}

void Gallery::resizeEvent(QResizeEvent* event) {
  const int pitch = card_width + card_gap;
  const int columns = std::clamp((width() - 2 * gallery_margin + card_gap) / pitch, 1, 5);
  page_->setFixedWidth(columns * pitch - card_gap);
  const auto fill = [columns](QGridLayout* grid, std::span<Card* const> cards) {
    for (Card* card : cards) grid->removeWidget(card);
    for (int i = 0; i < std::ssize(cards); ++i) grid->addWidget(cards[i], i / columns, i % columns);
  };
  fill(tutorial_grid_, std::span(cards_).first(tutorials().size()));
  fill(effect_grid_, std::span(cards_).subspan(tutorials().size()));
  QScrollArea::resizeEvent(event);
}

}  // namespace whorl::studio
