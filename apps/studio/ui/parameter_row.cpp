#include "ui/parameter_row.h"

#include <QCheckBox>
#include <QRegularExpression>
#include <cmath>

#include "model/animation.h"
#include "model/strings.h"
#include "ui/color_picker.h"

namespace whorl::studio {
namespace {

constexpr int row_height = 26;

QString number_text(double number) { return QString::number(number, 'g', 6); }

/// The numbers of a list such as `1, 0.5`, or of a colour. None for anything else.
std::vector<double> plain_numbers(const QString& text, const std::string& type) {
  if (const std::optional<Color> color = parse_color(utf8(text)); color && type >= "vec3") {
    std::vector<double> numbers = {color->red, color->green, color->blue, color->alpha};
    numbers.resize(type == "vec3" ? 3 : 4);
    return numbers;
  }
  std::vector<double> numbers;
  for (const QString& part : QString(text).replace("true", "1").replace("false", "0").split(',')) {
    bool is_number = false;
    numbers.push_back(part.toDouble(&is_number));
    if (!is_number) return {};
  }
  return numbers;
}

/// The tip has the whole of a text that is too long for its field.
void show_with_tip(ValueField* field, const QString& text) {
  if (!field->show_value(text)) return;
  field->setToolTip(plain_tip(text + "\nA number, or an expression such as 0.5 + 0.2 * sin(time)"));
}

/// A slider and a field for each number of a scalar or a vector.
class NumbersRow : public ParameterRow {
 public:
  NumbersRow(Session& session, const Parameter& parameter, const QString& title, int count)
      : ParameterRow(session, parameter, title),
        is_whole_(parameter.type[0] != 'f' && parameter.type[0] != 'v') {
    // A layer's values are often expressions.
    const int width = parameter.name.contains('.') ? 84 : 64;
    for (int i = 0; i < count; ++i) {
      const QString name = qt(parameter.name) + (count > 1 ? QString('.') + "xyzw"[i] : "");
      Part& part = parts_.emplace_back(
          new Slider(name,
                     [this, i](int steps) { choose_part(i, number_text(steps * parts_[i].step)); }),
          add_field(name + " value", width,
                    [this, i](const QString& typed) { choose_part(i, typed); }));
      if (count == 1) add_line({part.slider, part.field});
      if (count > 1) add_line({dim_label(name.right(1)), part.slider, part.field});
    }
  }

  void show_numbers(const std::vector<double>& numbers) override {
    if (numbers.size() != parts_.size()) return;
    static const QRegularExpression word(R"((?<![\d.])[A-Za-z_]|\.\.)");
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      Part& part = parts_[i];
      part.number = numbers[i];
      const bool is_formula = parts_.size() == 1 && text().contains(word);
      show_with_tip(part.field, is_formula ? text() : number_text(part.number));
      if (part.slider->isSliderDown() || !std::isfinite(part.number)) continue;
      fit_range(part);
      part.slider->setValue(steps_of(part.number, part));
    }
  }

 private:
  struct Part {
    Slider* slider = nullptr;
    ValueField* field = nullptr;
    double number = 0;
    double step = 0;
  };

  static int steps_of(double number, const Part& part) {
    return static_cast<int>(std::clamp(std::round(number / part.step), -1e9, 1e9));
  }

  /// Without a declared range, it is guessed from the value, and again when the value leaves it.
  void fit_range(Part& part) const {
    const bool is_declared = parameter().minimum < parameter().maximum && parameter().minimum;
    const int steps = part.step > 0 ? steps_of(part.number, part) : 0;
    const bool fits = steps >= part.slider->minimum() && steps <= part.slider->maximum();
    if (part.step > 0 && (is_declared || fits)) return;
    const double size = std::abs(part.number);
    const double least = is_whole_ ? 10 : size > 0 && size < 0.05 ? 0 : 1;
    const double reach = size <= least ? least : 2 * size;
    const double low = is_declared ? *parameter().minimum : part.number < 0 ? -reach : 0;
    const double high = is_declared ? *parameter().maximum : reach;
    part.step = std::pow(10, std::floor(std::log10((high - low) / 100) + 1e-9));
    if (is_whole_) part.step = std::max(part.step, 1.0);
    part.slider->setRange(steps_of(low, part), steps_of(high, part));
  }

  void choose_part(int index, const QString& typed) {
    QStringList all;
    for (const Part& part : parts_) all << number_text(part.number);
    // A fraction would make a macro a float in an export, though it is an integer while it is
    // tuned.
    const double number = typed.toDouble();
    const bool is_cut = is_whole_ && parameter().is_knob && number != std::trunc(number);
    all[index] = is_cut ? number_text(std::trunc(number)) : typed;
    choose(all.join(", "));
  }

  void show_text() override {
    for (const Part& part : parts_) set_look(part.slider, "lit", is_chosen());
  }

  bool is_whole_;
  std::vector<Part> parts_;
};

class ColorRow : public ParameterRow {
 public:
  ColorRow(Session& session, const Parameter& parameter, const QString& title)
      : ParameterRow(session, parameter, title),
        has_alpha_(parameter.type == "vec4"),
        swatch_(icon_button(Icon::tick, qt(parameter.name), "Pick a colour",
                            [this] { open_picker(); })),
        field_(add_field(qt(parameter.name) + " value", 0,
                         [this](const QString& typed) { choose(typed); })) {
    swatch_->setIconSize({44, 20});
    swatch_->setStyleSheet("padding: 0");
    add_line({swatch_, field_});
  }

  void show_numbers(const std::vector<double>& numbers) override {
    const QColor color = color_of(numbers);
    if (std::exchange(color_, color) != color)
      swatch_->setIcon(swatch_icon(color, swatch_->iconSize()));
  }

 private:
  void show_text() override {
    static const QRegularExpression constructor(R"(^vec[34]\(([^(),]+(?:,[^(),]+){2,3})\)$)");
    show_with_tip(field_, QString(text()).replace(constructor, R"(\1)"));
  }

  /// In the default's form, which a scene's other lines may rely on.
  [[nodiscard]] QString spelt(QColor color) const {
    const bool has_alpha = has_alpha_ && color.alpha() < 255;
    if (parse_color(parameter().default_value.value_or(""))) {
      return color.name() + (has_alpha ? QString::asprintf("%02x", color.alpha()) : "");
    }
    QStringList numbers;
    for (const float channel : {color.redF(), color.greenF(), color.blueF(), color.alphaF()}) {
      numbers << QString::number(std::round(channel * 1000.0) / 1000);
    }
    return numbers.mid(0, has_alpha_ ? 4 : 3).join(", ");
  }

  void open_picker() {
    new ColorPicker(swatch_, color_, has_alpha_, [this](QColor color) { choose(spelt(color)); });
  }

  bool has_alpha_;
  QToolButton* swatch_;
  ValueField* field_;
  QColor color_;
};

class SwitchRow : public ParameterRow {
 public:
  SwitchRow(Session& session, const Parameter& parameter, const QString& title)
      : ParameterRow(session, parameter, title) {
    box_->setObjectName(qt(parameter.name));
    box_->setFocusPolicy(Qt::TabFocus);
    connect(box_, &QCheckBox::clicked, this, [this](bool on) { choose(on ? "true" : "false"); });
    add_line({box_, nullptr});
  }

  void show_numbers(const std::vector<double>& numbers) override {
    box_->setChecked(numbers[0] != 0);
  }

 private:
  QCheckBox* box_ = new QCheckBox;
};

class MenuRow : public ParameterRow {
 public:
  MenuRow(Session& session, const Parameter& parameter, const QString& title)
      : ParameterRow(session, parameter, title),
        menu_(new Choice(qt(parameter.name), {},
                         [this](int) { choose(menu_->currentData().toString()); })) {
    for (const auto& [label, value] : parameter.choices) menu_->addItem(qt(label), value);
    menu_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    add_line({menu_});
  }

  void show_numbers(const std::vector<double>& numbers) override {
    menu_->setCurrentIndex(menu_->findData(static_cast<int>(numbers[0])));
  }

 private:
  Choice* menu_;
};

/// For matrices and arrays.
class TextRow : public ParameterRow {
 public:
  TextRow(Session& session, const Parameter& parameter, const QString& title)
      : ParameterRow(session, parameter, title),
        field_(add_field(qt(parameter.name), 0, [this](const QString& typed) { choose(typed); })) {
    field_->setPlaceholderText(qt(parameter.type));
    add_line({field_});
  }

 private:
  void show_text() override { show_with_tip(field_, text()); }

  ValueField* field_;
};

bool is_color(const Parameter& parameter) {
  static const QRegularExpression named(
      "col(?:ou?r|$|[^a-z])|tint|rgb|albedo|background|foreground|glow|shade|ambient|diffuse|"
      "specular",
      QRegularExpression::CaseInsensitiveOption);
  if (parameter.type != "vec3" && parameter.type != "vec4") return false;
  return parameter.is_color || qt(parameter.name).section('.', -1).contains(named) ||
         parse_color(parameter.default_value.value_or("")).has_value();
}

}  // namespace

ParameterRow::ParameterRow(Session& session, Parameter parameter, const QString& title)
    : session_(session),
      parameter_(std::move(parameter)),
      name_(new ElidedLabel(title)),
      reset_(icon_button(Icon::reset, "reset " + qt(parameter_.name), "Back to the default",
                         [this] { choose(""); })) {
  name_->setObjectName("name of " + qt(parameter_.name));
  name_->setFixedHeight(row_height);
  name_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  setToolTip(plain_tip(qt((parameter_.is_knob ? "const " : "") + parameter_.type + " " +
                          parameter_.name + "\n" + parameter_.description)
                           .trimmed()));
  QSizePolicy keeps_room = reset_->sizePolicy();
  keeps_room.setRetainSizeWhenHidden(true);
  reset_->setSizePolicy(keeps_room);
  reset_->setFixedSize(24, row_height);
  lines_->setSpacing(2);
  QHBoxLayout* row = row_of(this, {}, {}, 4);
  row->addWidget(name_, 0, Qt::AlignTop);
  row->addLayout(lines_, 1);
  row->addWidget(reset_, 0, Qt::AlignTop);
}

void ParameterRow::sync(const std::optional<std::string>& chosen) {
  text_ = qt(chosen.value_or(parameter_.default_value.value_or("")));
  reset_->setVisible(chosen.has_value());
  show_text();
  // A knob that is compiled into the shader is not among a picture's numbers.
  if (!parameter_.is_knob) return;
  if (const auto numbers = plain_numbers(text_, parameter_.type); !numbers.empty())
    show_numbers(numbers);
}

void ParameterRow::choose(const QString& text) {
  text.isEmpty() ? session_.reset(parameter_)
                 : session_.set(parameter_, keyed_now(session_, parameter_, utf8(text)));
}

void ParameterRow::add_line(std::initializer_list<QWidget*> parts) {
  QHBoxLayout* line = row_of(nullptr, parts, {}, 8);
  line->addStrut(row_height);
  lines_->addLayout(line);
}

ValueField* ParameterRow::add_field(const QString& name, int width,
                                    const std::function<void(const QString&)>& typed) {
  auto* field = new ValueField(
      name, [this, typed](const QString& text) { text.isEmpty() ? choose("") : typed(text); });
  if (width > 0) field->setFixedWidth(width);
  return field;
}

ParameterRow* make_parameter_row(Session& session, const Parameter& parameter,
                                 const QString& title) {
  static const QRegularExpression numeric("^(?:float|u?int|[iu]?vec([234]))$");
  if (is_color(parameter)) return new ColorRow(session, parameter, title);
  if (!parameter.choices.empty()) return new MenuRow(session, parameter, title);
  if (parameter.type == "bool") return new SwitchRow(session, parameter, title);
  const QRegularExpressionMatch match = numeric.match(qt(parameter.type));
  if (!match.hasMatch()) return new TextRow(session, parameter, title);
  return new NumbersRow(session, parameter, title, std::max(match.captured(1).toInt(), 1));
}

}  // namespace whorl::studio
