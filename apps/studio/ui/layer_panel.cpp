#include "ui/layer_panel.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "model/strings.h"
#include "ui/texture_tile.h"

namespace whorl::studio {
namespace {

constexpr int layer_row_height = 28;
constexpr QSize layer_picture_size(30, 20);

class LayerPicture : public QWidget {
 public:
  LayerPicture(Thumbnails& thumbnails, std::string layer)
      : thumbnails_(thumbnails), layer_(std::move(layer)) {
    setFixedSize(layer_picture_size);
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    if (layer_.empty())
      return icon(Icon::layers, theme::dim).paint(&painter, rect().adjusted(2, 2, -2, -2));
    paint_thumbnail(painter, rect(), thumbnails_.of_layer(layer_), Icon::picture);
  }

 private:
  Thumbnails& thumbnails_;
  std::string layer_;
};

}  // namespace

LayerPanel::LayerPanel(Composer& composer, Thumbnails& thumbnails, LayerActions& commands)
    : composer_(composer),
      thumbnails_(thumbnails),
      commands_(commands),
      duplicate_(icon_button(Icon::duplicate, "duplicate layer", "Duplicate (Ctrl+J)",
                             [this] { composer_.duplicate(); })),
      remove_(icon_button(Icon::remove, "remove layer", "Remove (Delete)",
                          [this] { composer_.remove(); })) {
  list_->setObjectName("layers");
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setStyleSheet("QListWidget { margin: 0 0 6px 8px } QListWidget::item { padding: 0 }");
  list_->setContextMenuPolicy(Qt::CustomContextMenu);
  for (QWidget* part :
       {list_->viewport(), static_cast<QWidget*>(list_), static_cast<QWidget*>(name_)}) {
    part->installEventFilter(this);
  }
  name_->setParent(list_->viewport());
  name_->hide();
  fill_with(drop_line_, theme::accent);
  drop_line_->hide();
  QWidget* bar = bar_of(
      {panel_title("Layers"), nullptr, commands.add_button("add layer"), duplicate_, remove_});
  bar->layout()->setContentsMargins(8, 0, 0, 0);
  bar->layout()->setSpacing(0);
  column_of(this, {bar, list_});
  setFixedWidth(200);
  hide();

  connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
    if (row >= 0) composer_.choose(std::string(rows_.at(row).name));
  });
  connect(list_, &QListWidget::doubleClicked, this, [this] { start_renaming(); });
  connect(list_, &QWidget::customContextMenuRequested, this, [this](QPoint point) {
    const bool is_layer = list_->indexAt(point).row() > 0;
    (is_layer ? commands_.layer_menu : commands_.add_menu)
        ->popup(list_->viewport()->mapToGlobal(point));
  });
  connect(name_, &QLineEdit::editingFinished, this, [this] { finish_renaming(); });
}

std::vector<LayerPanel::Row> LayerPanel::wanted_rows() const {
  const std::optional<ShowOptions>& shown = composer_.session.shown();
  std::vector<Row> rows;
  for (const Layer& layer : composer_.layers()) {
    const bool is_shown = shown && shown->what == "@buffer" && shown->pass == layer.name;
    const QString detail = layer.is_buffer ? "buffer"
                           : key_of(layer, "blend", "normal") != "normal"
                               ? qt(key_of(layer, "blend"))
                               : "";
    rows.push_back(
        {layer.name, detail, layer.is_buffer, layer.is_buffer ? is_shown : layer.visible});
  }
  rows.emplace_back();
  std::ranges::reverse(rows);
  return rows;
}

void LayerPanel::add_row(const Row& row) {
  const QString tip = row.is_buffer ? "Show this buffer as the picture" : "Hide or show it";
  QToolButton* eye = icon_button(Icon::seen, "eye " + qt(row.name), tip, [this, row] {
    if (row.is_buffer) return commands_.toggle_shown(row.name);
    composer_.change({.visible = {{row.name, !row.is_seen}}},
                     (row.is_seen ? "hide " : "show ") + qt(row.name));
  });
  eye->setIcon(row.is_buffer ? icon(Icon::seen, row.is_seen ? theme::accent : theme::faint)
               : row.is_seen ? icon(Icon::seen, theme::dim)
                             : icon(Icon::unseen, theme::faint));
  auto* name = new ElidedLabel(row.name.empty() ? "Scene" : qt(row.name));
  name->setEnabled(row.is_seen || row.is_buffer);
  QLabel* detail = dim_label(row.detail);
  detail->setFont(theme::text_font(11));
  auto* line = new QWidget;
  line->setObjectName("layer " + name->text());
  row_of(line, {new LayerPicture(thumbnails_, row.name), name, detail, eye}, {4, 0, 1, 0})
      ->setStretchFactor(name, 1);
  eye->setVisible(!row.name.empty());
  auto* item = new QListWidgetItem(list_);
  item->setSizeHint({0, layer_row_height});
  list_->setItemWidget(item, line);
}

void LayerPanel::sync() {
  const QSignalBlocker quiet(list_);
  if (std::vector<Row> rows = wanted_rows(); rows != rows_) {
    rows_ = std::move(rows);
    // A row that is taken out is deleted later, and would be seen until then.
    for (int i = 0; i < list_->count(); ++i) list_->itemWidget(list_->item(i))->hide();
    list_->clear();
    for (const Row& row : rows_) add_row(row);
    name_->raise();
    setVisible(rows_.size() > 1);
  }
  const Layer* chosen = composer_.chosen();
  const auto row = std::ranges::find(rows_, chosen != nullptr ? chosen->name : "", &Row::name);
  list_->setCurrentRow(static_cast<int>(row - rows_.begin()));
  for (QToolButton* button : {duplicate_, remove_}) button->setEnabled(chosen != nullptr);
}

void LayerPanel::start_renaming() {
  if (composer_.chosen() == nullptr) return;
  list_->scrollToItem(list_->currentItem());
  name_->setGeometry(list_->visualItemRect(list_->currentItem())
                         .adjusted(layer_picture_size.width() + 6, 1, -1, -1));
  name_->setText(qt(composer_.chosen()->name));
  name_->selectAll();
  name_->show();
  name_->raise();
  name_->setFocus();
}

void LayerPanel::finish_renaming() {
  const bool is_changed = name_->isModified();
  name_->setModified(false);
  if (name_->hasFocus()) list_->setFocus();
  name_->hide();
  if (is_changed) composer_.rename(utf8(name_->text().trimmed()));
}

int LayerPanel::row_for(QPoint point) const {
  const bool is_buffer = rows_.at(list_->currentRow()).is_buffer;
  const auto buffers =
      static_cast<int>(std::ranges::find(rows_, true, &Row::is_buffer) - rows_.begin());
  const int row = (point.y() - list_->visualItemRect(list_->item(0)).top()) / layer_row_height;
  return is_buffer ? std::clamp(row, buffers, list_->count() - 1) : std::clamp(row, 1, buffers - 1);
}

/// A row is dragged to its new place. True if the list should not see the event.
bool LayerPanel::follow_pointer(const QMouseEvent& event) {
  const int from = list_->currentRow();
  if (from <= 0) return false;
  const int to = row_for(event.pos());
  if (event.type() == QEvent::MouseButtonRelease) {
    if (drop_line_->isHidden()) return false;
    drop_line_->hide();
    composer_.move_by(from - to);
    return true;
  }
  if (!event.buttons().testFlag(Qt::LeftButton)) return false;
  list_->scrollToItem(list_->item(to));
  const QRect place = list_->visualItemRect(list_->item(to));
  drop_line_->setGeometry(place.x(), to < from ? place.top() : place.bottom() - 1, place.width(),
                          2);
  drop_line_->setVisible(to != from);
  drop_line_->raise();
  return true;
}

bool LayerPanel::eventFilter(QObject* watched, QEvent* event) {
  const QEvent::Type type = event->type();
  if (watched == list_->viewport() &&
      (type == QEvent::MouseMove || type == QEvent::MouseButtonRelease)) {
    return follow_pointer(static_cast<QMouseEvent&>(*event));
  }
  if (type != QEvent::KeyPress && type != QEvent::ShortcutOverride) return false;
  const int key = static_cast<QKeyEvent&>(*event).key();
  if (watched == name_ && key == Qt::Key_Escape) {
    event->accept();
    name_->setModified(false);
    if (type == QEvent::KeyPress) finish_renaming();
    return true;
  }
  const bool removes = watched == list_ && type == QEvent::KeyPress && key == Qt::Key_Delete;
  if (removes) composer_.remove();
  return removes;
}

}  // namespace whorl::studio
