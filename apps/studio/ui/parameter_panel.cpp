#include "ui/parameter_panel.h"

#include <QEvent>
#include <QRegularExpression>

#include "model/strings.h"

namespace whorl::studio {
namespace {

/// More rows than anyone could use would only make the window slow.
constexpr std::size_t most_rows = 256;

/// What a row needs beside its name.
constexpr int narrowest_controls = 204;

bool is_same_parameter(const Parameter& a, const Parameter& b) {
  const auto fields = [](const Parameter& one) {
    return std::tie(one.name, one.type, one.default_value, one.minimum, one.maximum,
                    one.description, one.choices, one.is_knob);
  };
  return fields(a) == fields(b);
}

/// Nobody tunes π.
bool is_circle_constant(const Parameter& parameter) {
  static const QRegularExpression name(R"((^|[._\d]|two|half)(pi|tau)([_\d]|$))",
                                       QRegularExpression::CaseInsensitiveOption);
  return parameter.is_knob && qt(parameter.name).contains(name);
}

}  // namespace

ParameterPanel::ParameterPanel(Session& session, QWidget* above, Callback save_values)
    : session_(session),
      above_(above),
      reset_(icon_button(Icon::reset, "Reset all", "All back to their defaults",
                         [this] { session_.reset_all(); })),
      save_(text_button("Save to scene", std::move(save_values))) {
  save_->setFlat(true);
  save_->setToolTip("Write these values into a scene file");

  auto* content = new QWidget;
  QVBoxLayout* column = column_of(content, {above, hint_});
  column->setContentsMargins(16, 0, 8, 10);
  column->addLayout(grid_);
  column->addStretch();
  grid_->setHorizontalSpacing(14);
  grid_->setVerticalSpacing(5);
  hint_->setWordWrap(true);
  scroll_->setWidget(content);
  scroll_->setWidgetResizable(true);
  scroll_->setFrameShape(QFrame::NoFrame);
  scroll_->setFocusPolicy(Qt::NoFocus);
  scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll_->installEventFilter(this);
  column_of(this, {bar_of({title_, nullptr, reset_, defaults_, save_}), scroll_});
  sync_tuning();
}

void ParameterPanel::show_layer(const std::string& layer) {
  layer_ = layer;
  sync_program();
}

void ParameterPanel::sync_program() {
  title_->setText(!layer_.empty()                        ? qt(layer_)
                  : session_.workspace.main().is_scene() ? "Scene"
                                                         : "Parameters");
  if (!session_.program()) return;
  const std::string prefix = layer_.empty() ? "" : layer_ + ".";
  std::vector<Parameter> wanted = parameters_and_knobs(*session_.program());
  std::erase_if(wanted, is_circle_constant);
  std::erase_if(wanted, is_sampler);
  // A scene with parameters of its own leaves the layers' to the layers.
  const auto is_own = [](const Parameter& one) { return !one.name.contains('.'); };
  const bool only_own =
      session_.workspace.main().is_scene() && prefix.empty() && std::ranges::any_of(wanted, is_own);
  std::erase_if(wanted, [&](const Parameter& one) {
    return only_own ? !is_own(one) : !one.name.starts_with(prefix);
  });
  wanted.resize(std::min(wanted.size(), most_rows));
  hint_->setText(!prefix.empty()
                     ? "This layer has no parameters of its own."
                     : "Drag any number in the code. For a slider here, declare a uniform:\n"
                       "uniform float speed;  // = 1.0 [0, 4] how fast it moves");
  hint_->setVisible(wanted.empty() && (!prefix.empty() || !session_.workspace.main().is_scene()));
  if (std::exchange(rows_prefix_, prefix) != prefix ||
      !std::ranges::equal(wanted, rows_, is_same_parameter, {}, &ParameterRow::parameter)) {
    for (ParameterRow* row : std::exchange(rows_, {})) {
      grid_->removeWidget(row);
      row->hide();
      row->deleteLater();
    }
    for (const Parameter& one : wanted) {
      rows_.push_back(make_parameter_row(session_, one, qt(one.name.substr(prefix.size()))));
    }
    columns_ = 0;
    arrange_rows();
  }
  sync_tuning();
  sync_numbers({.numbers = numbers_});
}

/// One width for all, so that the controls line up.
int ParameterPanel::name_width() const {
  constexpr int narrowest = 86;
  constexpr int widest = 200;
  constexpr int gap = 6;
  int longest = 0;
  for (const ParameterRow* row : rows_) longest = std::max(longest, row->whole_name_width());
  return std::clamp(std::min(longest + gap, scroll_->width() - narrowest_controls), narrowest,
                    widest);
}

void ParameterPanel::arrange_rows() {
  const int names = name_width();
  for (ParameterRow* row : rows_) row->set_name_width(names);
  const int narrowest_row = names + narrowest_controls;
  constexpr int widest_row = 620;
  int height = above_->isHidden() ? 0 : 2 * above_->sizeHint().height();
  for (const ParameterRow* row : rows_)
    height += row->sizeHint().height() + grid_->verticalSpacing();
  // Long sliders are finer, so there are only as many columns as it takes to show them all.
  const int needed =
      std::max(height / std::max(scroll_->height(), 1), scroll_->width() / widest_row) + 1;
  const int columns = std::clamp(std::min(needed, scroll_->width() / narrowest_row), 1, 3);
  if (std::exchange(columns_, columns) == columns) return;
  for (ParameterRow* row : rows_) grid_->removeWidget(row);
  for (int column = 0; column < 3; ++column)
    grid_->setColumnStretch(column, column < columns ? 1 : 0);
  const auto each = static_cast<int>(rows_.size() + columns - 1) / columns;
  for (int i = 0; i < std::ssize(rows_); ++i) {
    rows_[i]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid_->addWidget(rows_[i], i % each, i / each, Qt::AlignTop);
  }
}

bool ParameterPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::Resize) return false;
  arrange_rows();
  fit_title();
  return false;
}

/// In a narrow panel the title gives way to the buttons, which would otherwise push the code aside.
void ParameterPanel::fit_title() {
  constexpr int width_for_both = 380;
  title_->setVisible(reset_->isHidden() || width() >= width_for_both);
}

void ParameterPanel::sync_tuning() {
  Assignments chosen = session_.values();
  chosen.merge(session_.textures());
  for (ParameterRow* row : rows_) {
    const auto found = chosen.find(row->parameter().name);
    row->sync(found != chosen.end() ? std::optional(found->second) : std::nullopt);
  }
  reset_->setVisible(!chosen.empty());
  save_->setVisible(!chosen.empty());
  defaults_->setVisible(!session_.values().empty());
  fit_title();
}

void ParameterPanel::sync_numbers(const Picture& picture) {
  numbers_ = picture.numbers;
  for (ParameterRow* row : rows_) {
    const auto found = numbers_.find(row->parameter().name);
    if (found != numbers_.end() && !found->second.empty()) row->show_numbers(found->second);
  }
}

}  // namespace whorl::studio
