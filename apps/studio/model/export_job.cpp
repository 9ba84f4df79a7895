#include "model/export_job.h"

#include <QDir>
#include <QLocale>
#include <QRegularExpression>
#include <array>

#include "model/drafts.h"
#include "model/strings.h"

namespace whorl::studio {
namespace {

/// As a shell would take it back.
QString shell_word(QString word) {
  static const QRegularExpression plain(R"(\A[\w@%+=:,./-]+\z)");
  return word.contains(plain) ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

QString exact_number(double number) {
  return QString::number(number, 'f', QLocale::FloatingPointShortest);
}

QString script_line(const Event& event) {
  // In the order of Event::Kind.
  constexpr std::array actions = {"move", "glide", "press", "release", "down", "up"};
  const QString line =
      exact_number(event.seconds) + ' ' + actions.at(static_cast<std::size_t>(event.kind));
  if (event.position) return line + QString(" %1,%2").arg(event.position->x).arg(event.position->y);
  const bool is_key = event.kind == Event::Kind::key_down || event.kind == Event::Kind::key_up;
  // A single digit would be read as that digit's key, not as a key code.
  return is_key ? line + QString(" %1").arg(event.key, 2, 10, QChar('0')) : line;
}

/// Returns the script's path, which follows from its text, so an older command keeps its meaning.
QString saved_script(const std::vector<Event>& events) {
  QByteArray text;
  for (const Event& event : events) text += script_line(event).toUtf8() + '\n';
  const QString path = state_folder() + "/events/" + digest_of(text) + ".txt";
  if (!QFile::exists(path) && QDir().mkpath(folder_of(path))) {
    // The export does not need the file, and the command reports it if it is missing.
    static_cast<void>(write_bytes(path, text));
  }
  return path;
}

}  // namespace

ExportJob plan_export(const Session& session, const ExportChoices& choices) {
  ExportJob job = {.render = session.render_options(choices.size),
                   .options = {.output = utf8(choices.output),
                               .timing = {.start = choices.start,
                                          .fps = choices.fps,
                                          .frames = choices.frames,
                                          .duration = choices.duration},
                               .antialias = choices.antialias,
                               .background = parse_color(utf8(choices.background)),
                               .sheet_columns = choices.sheet_columns}};
  job.render.events = choices.events;

  const Document& input = session.workspace.main();
  QStringList words = {"whorl", "render", input.path()};
  words << session.startup().words;
  if (!job.render.image)
    words.removeIf([](const QString& word) { return word.startsWith("--image="); });
  const auto add = [&](const char* option, const QString& value) { words << option << value; };
  const auto is_saved_shadertoy = [](const auto& one) {
    return one->pages().front()->tab.has_value();
  };
  if (std::ranges::any_of(session.workspace.documents(), is_saved_shadertoy))
    words << "--stand-ins";
  add("--size", QString("%1x%2").arg(choices.size.width).arg(choices.size.height));
  for (const auto& [name, text] : session.values()) add("--set", qt(name + "=" + text));
  for (const auto& [name, text] : session.textures()) add("--texture", qt(name + "=" + text));
  if (!choices.events.empty()) add("--events", saved_script(choices.events));
  if (const std::optional<ShowOptions>& shown = session.shown()) {
    add("--show", qt(shown->what));
    words << "--range=" + exact_number(shown->range.low) + ',' + exact_number(shown->range.high);
    if (shown->pass) add("--pass", qt(*shown->pass));
  }
  if (choices.start != 0) add("--time", exact_number(choices.start));
  if (choices.duration) add("--duration", exact_number(*choices.duration));
  if (choices.frames) add("--frames", QString::number(*choices.frames));
  if (choices.fps) add("--fps", exact_number(*choices.fps));
  if (choices.sheet_columns) add("--sheet", QString::number(*choices.sheet_columns));
  if (choices.antialias > 1) add("--aa", QString::number(choices.antialias));
  if (job.options.background) add("--background", choices.background);
  add("-o", choices.output);
  for (QString& word : words) word = shell_word(word);
  job.command = words.join(' ');
  return job;
}

}  // namespace whorl::studio
