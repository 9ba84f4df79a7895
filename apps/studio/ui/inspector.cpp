#include "ui/inspector.h"

#include <QInputDialog>
#include <cmath>
#include <utility>

#include "model/strings.h"
#include "model/wording.h"

namespace whorl::studio {
namespace {

constexpr std::array finding_titles = {"First NaN", "First infinity", "GPUs disagree"};

QString finding_text(const ProbeFinding& finding) {
  return QString("%1: %2").arg(finding_titles.at(std::to_underlying(finding.kind)),
                               qt(finding.message));
}

QString value_text(const ProbeValue& value) {
  using Kind = ProbeValue::Kind;
  if (value.kind == Kind::discard) return "discarded";
  QString text = qt(value.text);
  if (value.kind == Kind::returned) text.prepend("returns ");
  if (value.kind != Kind::returned && value.kind != Kind::condition)
    text.prepend(qt(value.name) + " = ");
  if (value.earlier_turn == 0) return text + " (before the loop)";
  return value.earlier_turn ? text + QString(" (turn %1)").arg(*value.earlier_turn) : text;
}

/// A range in which this value, and probably its neighbours, can be told apart.
ShowRange range_for(const std::vector<double>& numbers) {
  float reach = 1;
  for (const double number : numbers) {
    while (std::isfinite(number) && std::abs(number) > reach && reach < 1e30F) reach *= 2;
  }
  return {std::ranges::any_of(numbers, [](double x) { return x < 0; }) ? -reach : 0, reach};
}

bool looks_like_color(const ProbeValue& value) {
  const auto is_channel = [](double x) { return x >= 0 && x <= 1; };
  return (value.type == "vec3" || value.type == "vec4") &&
         std::ranges::all_of(value.numbers, is_channel);
}

}  // namespace

Inspector::Inspector(Session& session, EditorPane& editors, PictureView& view)
    : session_(session),
      editors_(editors),
      view_(view),
      prober_(session),
      passes_(new Choice("pass", {}, [this](int) { follow_pass(utf8(passes_->currentText())); })) {
  title_->setFont(theme::text_font(13, QFont::DemiBold));
  color_->setObjectName("pixel colour");
  color_->setFont(theme::code_font());
  findings_->setStyleSheet("color: " + theme::warning.name());
  for (QLabel* label : {details_, findings_}) {
    label->setFont(theme::code_font(11));
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setContentsMargins(14, 0, 14, 10);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  }
  auto* heading = new QWidget;
  row_of(heading,
         {swatch_, title_, color_, passes_,
          icon_button(Icon::close, "stop inspecting", "Close (Esc)", [this] { stop(); })},
         {14, 6, 8, 6}, 10)
      ->setStretchFactor(color_, 1);
  column_of(this, {heading, details_, findings_});
  hide();
  prober_.on_result = [this](const Result<Probe>& result) { report(result); };
  view.on_pick = [this](Point pixel) { pick(pixel); };
  editors.on_show_variable = [this](const QString& name, const Page& page, const QTextBlock& line) {
    show_value(name, page, line, {});
  };
}

void Inspector::pick(Point pixel) {
  session_.playback.play(false);
  reveals_ = !is_active();
  ProbeOptions options = prober_.choice().value_or(ProbeOptions{.pass = layer_});
  options.pixel = pixel;
  // Another pixel may have fewer turns and calls.
  options.turns.clear();
  options.calls.clear();
  prober_.choose(options);
  view_.set_marked(pixel);
  title_->setText(QString("Pixel %1, %2").arg(pixel.x).arg(pixel.y));
  if (!isHidden()) return;
  const bool replays = session_.playback.stage()->facts().feedback;
  report(Result<Probe>({{Severity::note, replays ? "Playing the feedback again up to this frame…"
                                                 : "Following it through the code…"}}));
}

void Inspector::stop() {
  if (!is_active()) return;
  prober_.choose(std::nullopt);
  view_.set_marked(std::nullopt);
  editors_.set_values({});
  hide();
}

void Inspector::change(const std::function<void(ProbeOptions&)>& edit) {
  std::optional<ProbeOptions> options = prober_.choice();
  if (options) edit(*options);
  prober_.choose(options);
}

void Inspector::set_layer(const std::optional<std::string>& layer) {
  layer_ = layer;
  follow_pass(layer);
}

void Inspector::follow_pass(const std::optional<std::string>& pass) {
  reveals_ = true;
  change([&](ProbeOptions& options) { options = {.pixel = options.pixel, .pass = pass}; });
}

void Inspector::sync_picture(Size frame) {
  const Size before = std::exchange(frame_, frame);
  if (!is_active()) return;
  if (before == frame) return prober_.refresh();
  const Point pixel = prober_.choice()->pixel;
  pick({static_cast<int>((pixel.x + 0.5) * frame.width / before.width),
        static_cast<int>((pixel.y + 0.5) * frame.height / before.height)});
}

void Inspector::show_value(const QString& name, const Page& page, const QTextBlock& line,
                           ShowRange range) {
  shown_line_ = QTextCursor(line);
  shown_line_.movePosition(QTextCursor::EndOfBlock);
  shown_line_.setKeepPositionOnInsert(true);
  shown_line_number_ = line.blockNumber() + 1;
  const QString place = QString("%1:%2").arg(page.title(), QString::number(shown_line_number_));
  session_.show(ShowOptions{utf8(name.isEmpty() ? place : name + '@' + place), range,
                            is_active() ? prober_.choice()->pass : layer_});
}

void Inspector::sync_text() {
  std::optional<ShowOptions> shown = session_.shown();
  const std::size_t colon = shown ? shown->what.rfind(':') : std::string::npos;
  const int line = shown_line_.blockNumber() + 1;
  if (colon == std::string::npos || std::exchange(shown_line_number_, line) == line) return;
  shown->what.replace(colon + 1, std::string::npos, std::to_string(line));
  session_.show(shown);
}

Note Inspector::note_for(const ProbeValue& value, const SourceLocation& location) {
  using Kind = ProbeValue::Kind;
  Note note = {.location = location, .text = value_text(value)};
  note.tip = (qt(value.type) + ' ' + note.text).trimmed();
  if (looks_like_color(value)) note.swatch = color_of(value.numbers);
  const bool has_name = value.kind == Kind::assignment || value.kind == Kind::parameter;
  if (!has_name && value.kind != Kind::returned && value.kind != Kind::condition) {
    note.color = theme::dim;
    return note;
  }
  note.tip += "\nClick to see it as the picture.";
  note.clicked = [this, location, name = has_name ? qt(value.name) : "",
                  range = range_for(value.numbers)] {
    const Page* page = session_.workspace.find_page(location.file);
    if (page != nullptr)
      show_value(name, *page, page->text.findBlockByNumber(location.line - 1), range);
  };
  return note;
}

void Inspector::add_stepper(std::vector<Note>& notes, const ProbeRepeat& repeat,
                            const SourceLocation& location) {
  const QString unit = repeat.function ? "call" : "turn";
  const auto add = [&](const QString& text, const QString& tip, Callback clicked) {
    notes.push_back({location, text, tip, QColor(0xc7, 0x9b, 0xf5), false, {}, std::move(clicked)});
  };
  if (repeat.count <= 1) {
    if (!repeat.function) add(repeat.count == 0 ? "no turns" : "1 turn", "", nullptr);
    return;
  }
  const auto choose = [this, repeat, line = location.line](std::int64_t number) {
    change([&](ProbeOptions& options) {
      (repeat.function ? options.calls[*repeat.function] : options.turns[line]) = number;
    });
  };
  const std::int64_t count = repeat.count;
  const std::int64_t now = repeat.reported;
  add("‹", "The " + unit + " before", [=] { choose((now + count - 2) % count + 1); });
  add(QString("%1 %2 of %3").arg(unit).arg(now).arg(count), "Click to choose one.", [=, this] {
    bool accepted = false;
    const int number =
        QInputDialog::getInt(this, "Which " + unit, QString("From 1 to %1").arg(count),
                             static_cast<int>(now), 1, static_cast<int>(count), 1, &accepted);
    if (accepted) choose(number);
  });
  add("›", "The next " + unit, [=] { choose(now % count + 1); });
}

void Inspector::summarise(const Probe& probe) {
  const auto [red, green, blue, alpha] = probe.rendered;
  swatch_->setPixmap(swatch_icon(QColor(red, green, blue, alpha), {18, 18}).pixmap(18, 18));
  QStringList channels;
  for (const float channel : probe.color.value_or(std::array<float, 4>())) {
    channels << QString::number(channel, 'g', 4);
  }
  color_->setText(QString::asprintf("#%02x%02x%02x%02x  ", red, green, blue, alpha) +
                  (probe.color ? '(' + channels.join(", ") + ')' : "discarded"));
  QStringList inputs;
  for (const ProbeValue& input : probe.inputs) {
    // A line breaks only between two inputs.
    const bool is_dragged = input.name.starts_with("whorl");
    if (!is_dragged) inputs << value_text(input).left(80).replace(' ', QChar::Nbsp);
  }
  details_->setText(inputs.mid(0, 24).join("   "));
  QStringList found;
  for (const ProbeFinding& finding : probe.findings) {
    found << QString("Line %1: %2")
                 .arg(QString::number(finding.location.line), finding_text(finding));
  }
  findings_->setText(found.mid(0, 4).join('\n'));
  passes_->clear();
  for (const std::string& pass : probe.passes) passes_->addItem(qt(pass));
  passes_->setCurrentText(qt(probe.pass));
}

void Inspector::report(const Result<Probe>& result) {
  std::vector<Note> notes;
  if (result) {
    summarise(*result);
    for (const ProbeLine& line : result->lines) {
      for (const ProbeRepeat& repeat : line.repeats) add_stepper(notes, repeat, line.location);
      for (const ProbeValue& value : line.values) notes.push_back(note_for(value, line.location));
    }
    for (const ProbeFinding& finding : result->findings) {
      notes.push_back(
          {finding.location, finding_text(finding), finding_text(finding), theme::warning});
    }
  } else {
    for (QLabel* label : {swatch_, color_, findings_}) label->clear();
    details_->setText(worded(result.errors()[0]));
  }
  // The values are those of the last good text, whose lines may have moved.
  if (session_.has_errors()) notes.clear();
  details_->setVisible(!details_->text().isEmpty());
  findings_->setVisible(!findings_->text().isEmpty());
  passes_->setVisible(passes_->count() > 1);
  show();
  editors_.set_values(notes);
  if (!notes.empty() && std::exchange(reveals_, false))
    editors_.go_to(result->lines.back().location, false);
}

}  // namespace whorl::studio
