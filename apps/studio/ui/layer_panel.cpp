#include "ui/layer_panel.h"

#include "model/scene_values.h"
#include "model/strings.h"

namespace whorl::studio {
namespace {

bool is_same_layer(const Layer& a, const Layer& b) {
  return std::tie(a.name, a.input, a.is_buffer, a.visible) ==
         std::tie(b.name, b.input, b.is_buffer, b.visible);
}

}  // namespace

LayerPanel::LayerPanel(Session& session) : session_(session) {
  list_->setObjectName("layers");
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setStyleSheet("QListWidget { margin: 0 0 8px 8px } QListWidget::item { padding: 0 }");
  column_of(this, {bar_of({panel_title("Layers")}), list_});
  setFixedWidth(180);
  hide();
  connect(list_, &QListWidget::currentRowChanged, this, [this] { on_layer(chosen_layer()); });
}

const Layer* LayerPanel::chosen_layer() const {
  return list_->currentRow() > 0 ? &layers_.at(list_->currentRow() - 1) : nullptr;
}

void LayerPanel::add_layer_item(const Layer& layer) {
  const bool is_scene = layer.name.empty();
  QToolButton* eye =
      icon_button(Icon::seen, "eye " + qt(layer.name), "Hide or show it", [this, layer] {
        const ErrorText error_text = set_layer_visible(session_, layer.name, !layer.visible);
        if (error_text) session_.on_notice(*error_text);
      });
  eye->setIcon(layer.visible ? icon(Icon::seen, theme::dim) : icon(Icon::unseen, theme::faint));
  QLabel* name = plain_label(is_scene ? "Scene" : qt(layer.name));
  name->setEnabled(layer.visible);
  auto* input = new ElidedLabel(file_name(qt(layer.input)));
  input->setFont(theme::text_font(11));
  input->setEnabled(false);
  auto* line = new QWidget;
  row_of(line, {name, input, eye}, {8, 0, 2, 0})->setStretchFactor(input, 1);
  eye->setVisible(!is_scene && !layer.is_buffer);
  auto* item = new QListWidgetItem(list_);
  item->setSizeHint({0, 28});
  list_->setItemWidget(item, line);
}

void LayerPanel::sync_layers() {
  const Document& main = session_.workspace.main();
  Result<std::vector<Layer>> layers =
      main.is_scene() ? scene_layers(main.bytes().toStdString()) : std::vector<Layer>();
  if (!layers) return;
  std::ranges::reverse(*layers);
  if (std::ranges::equal(*layers, layers_, is_same_layer)) return;
  const std::string chosen = chosen_layer() != nullptr ? chosen_layer()->name : "";
  const QSignalBlocker quiet(list_);
  list_->clear();
  layers_ = *layers;
  add_layer_item({});
  for (const Layer& layer : layers_) add_layer_item(layer);
  const auto again = std::ranges::find(layers_, chosen, &Layer::name);
  list_->setCurrentRow(again != layers_.end() ? static_cast<int>(again - layers_.begin()) + 1 : 0);
  setVisible(!layers_.empty());
  if (!chosen.empty() && again == layers_.end()) on_layer(nullptr);
}

}  // namespace whorl::studio
