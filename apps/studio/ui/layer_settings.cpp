#include "ui/layer_settings.h"

#include <QRegularExpression>
#include <utility>

#include "model/strings.h"

namespace whorl::studio {
namespace {

constexpr int opacity_steps = 100;

ValueField* setting_field(const QString& name, int width, const QString& tip,
                          std::function<void(const QString&)> typed) {
  auto* field = new ValueField(name, std::move(typed));
  field->setMinimumWidth(26);
  field->setMaximumWidth(width);
  field->setToolTip(tip);
  return field;
}

/// An animated number has more digits than a field has room for.
QString short_number(double number) {
  return QString::number(std::round(number * 1e3) / 1e3 + 0.0);
}

QLabel* setting_title(const QString& text) {
  QLabel* label = dim_label(text);
  label->setFixedWidth(38);
  return label;
}

}  // namespace

LayerSettings::LayerSettings(Composer& composer)
    : composer_(composer),
      layer_controls_(make_layer_controls()),
      scene_controls_(make_scene_controls()) {
  column_of(this, {layer_controls_, scene_controls_})->setContentsMargins(0, 0, 0, 10);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  hide();
}

ValueField* LayerSettings::key_field(const std::string& key, int width, const QString& tip) {
  return fields_[key] = setting_field("setting " + qt(key), width, tip, [this, key](QString text) {
           static const QRegularExpression times(R"(\s*[xX×*]\s*)");
           composer_.set_key(key, utf8(key == "size" ? text.replace(times, ", ") : text));
           sync();
         });
}

QToolButton* LayerSettings::key_frame_button(const std::string& key) {
  QToolButton* button =
      icon_button(Icon::key_frame, "key " + qt(key),
                  "Add a key frame at this time, or remove it. With one, each change sets another.",
                  [this, key] {
                    const Track track = layer_track(composer_.session, *composer_.chosen(), key);
                    toggle_key(composer_, track, numbers_now(composer_.session, track));
                  });
  button->setFixedSize(24, 26);
  return button;
}

void LayerSettings::set_animated(const std::string& key, const std::string& value) {
  if (const Layer* layer = composer_.chosen()) {
    set_now(composer_, layer_track(composer_.session, *layer, key), value);
  }
  sync();
}

QWidget* LayerSettings::make_layer_controls() {
  blend_ = new Choice("blend", {"normal", "add", "multiply", "screen", "replace"}, [this](int) {
    // A buffer without a blend replaces what it held.
    const bool is_plain =
        blend_->currentText() == (composer_.chosen()->is_buffer ? "replace" : "normal");
    composer_.set_key("blend", is_plain ? "" : utf8(blend_->currentText()));
  });
  fit_ = new Choice("fit", {"stretch", "cover", "contain"},
                    [this](int) { composer_.set_key("fit", utf8(fit_->currentText())); });
  fit_->setToolTip("How the picture meets its rect");
  opacity_ = new Slider("layer opacity", [this](int steps) {
    set_animated("opacity", numbers_text({1.0 * steps / opacity_steps}));
  });
  opacity_->setRange(0, opacity_steps);
  opacity_->setMinimumWidth(40);
  connect(opacity_, &QSlider::sliderPressed, this, [this] { composer_.session.begin_drag(); });
  connect(opacity_, &QSlider::sliderReleased, this, [this] { composer_.session.end_drag(); });
  opacity_field_ = setting_field(
      "setting opacity", 56, "From 0 to 1, or an expression, or key frames",
      [this](const QString& text) { set_animated("opacity", text.isEmpty() ? "1" : utf8(text)); });
  const std::array parts = {"x", "y", "width", "height"};
  for (std::size_t i = 0; i < rect_.size(); ++i) {
    rect_[i] = setting_field(
        QString("setting ") + parts[i], 56,
        QString("Its %1, in fractions of the frame. You can also drag it on the picture.")
            .arg(parts[i]),
        [this](const QString&) {
          QStringList all;
          for (const QLineEdit* field : rect_) all << field->text().trimmed();
          set_animated("rect", utf8(all.join(", ")));
        });
  }
  QLineEdit* start = key_field("start", 56, "When it appears, in seconds");
  QLineEdit* end = key_field("end", 56, "When it disappears, in seconds");
  start->setPlaceholderText("start");
  end->setPlaceholderText("end");
  timing_->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
  row_of(timing_, {dim_label("Time"), start, end}, {6, 0, 0, 0}, 4);

  auto* controls = new QWidget;
  QVBoxLayout* lines = column_of(controls, {});
  lines->setSpacing(5);
  lines->addLayout(row_of(nullptr,
                          {setting_title("Blend"), blend_, fit_, dim_label("  Opacity "), opacity_,
                           opacity_field_, opacity_key_},
                          {}, 4));
  lines->addLayout(row_of(
      nullptr,
      {setting_title("Rect"), rect_[0], rect_[1], rect_[2], rect_[3], rect_key_, timing_, nullptr},
      {}, 4));
  return controls;
}

QWidget* LayerSettings::make_scene_controls() {
  auto* controls = new QWidget;
  row_of(controls,
         {setting_title("Size"), key_field("size", 100, "Width × height, in pixels"),
          dim_label(" Loop"), key_field("loop", 56, "The seconds after which it repeats"),
          dim_label(" Duration"), key_field("duration", 56, "How many seconds it lasts"), nullptr},
         {}, 4);
  for (const char* key : {"size", "loop", "duration"}) fields_[key]->setPlaceholderText("auto");
  fields_["size"]->setMinimumWidth(82);
  return controls;
}

void LayerSettings::sync() {
  setVisible(!composer_.layers().empty());
  const Layer* layer = composer_.chosen();
  // Another program may remove the layer, and what is being typed for it is not for the next.
  if (const std::string name = layer != nullptr ? layer->name : "";
      std::exchange(layer_, name) != name) {
    for (QLineEdit* field : findChildren<QLineEdit*>()) field->setModified(false);
  }
  layer_controls_->setVisible(layer != nullptr);
  scene_controls_->setVisible(layer == nullptr);
  if (!isHidden()) layer != nullptr ? sync_layer(*layer) : sync_scene();
}

void LayerSettings::sync_scene() {
  const std::optional<Program>& program = composer_.session.program();
  const Declarations declared = program ? program->declared() : Declarations();
  const auto seconds = [](std::optional<double> value) {
    return value ? QString::number(*value) : "";
  };
  fields_["size"]->show_value(
      declared.size ? QString("%1 × %2").arg(declared.size->width).arg(declared.size->height) : "");
  fields_["loop"]->show_value(seconds(declared.loop));
  fields_["duration"]->show_value(seconds(declared.duration));
}

void LayerSettings::sync_key_frame_button(QToolButton* button, const Track& track) {
  const bool is_here = track.key_now(composer_.session.playback).has_value();
  const int state = is_here ? 2 : track.value.key_frames().empty() ? 0 : 1;
  if (button->property("state") == state) return;
  button->setProperty("state", state);
  button->setIcon(icon(is_here ? Icon::key_frame_set : Icon::key_frame,
                       state > 0 ? theme::warning : theme::faint));
}

void LayerSettings::sync_layer(const Layer& layer) {
  const Session& session = composer_.session;
  blend_->setCurrentText(qt(key_of(layer, "blend", layer.is_buffer ? "replace" : "normal")));
  fit_->setCurrentText(qt(key_of(layer, "fit", "stretch")));
  fit_->setVisible(layer.is_image);
  timing_->setVisible(!layer.is_buffer);
  rect_key_->setVisible(!layer.is_buffer);
  for (const char* key : {"start", "end"}) fields_[key]->show_value(qt(key_of(layer, key)));

  const Track opacity = layer_track(session, layer, "opacity");
  sync_key_frame_button(opacity_key_, opacity);
  if (const std::vector<double> now = numbers_now(session, opacity); !now.empty()) {
    if (!opacity_->isSliderDown())
      opacity_->setValue(qRound(std::min(std::max(0.0, now[0]), 1.0) * opacity_steps));
    opacity_field_->show_value(opacity.value.key_frames().empty() ? qt(opacity.value.text())
                                                                  : short_number(now[0]));
  }
  const Track rect = layer_track(session, layer, "rect");
  sync_key_frame_button(rect_key_, rect);
  const std::vector<double> now = numbers_now(session, rect);
  const std::vector<std::string> written = rect.value.plain_parts();
  for (std::size_t i = 0; i < std::min(now.size(), rect_.size()); ++i) {
    const bool is_written = written.size() == rect_.size() && !written[i].empty();
    rect_[i]->show_value(is_written ? qt(written[i]) : short_number(now[i]));
  }
}

}  // namespace whorl::studio
