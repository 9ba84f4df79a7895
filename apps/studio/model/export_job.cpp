#include "model/export_job.h"

#include <QDir>
#include <QLocale>
#include <QRegularExpression>

#include "model/drafts.h"
#include "model/strings.h"
#include "shared_options.h"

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

/// Returns the script's path, which follows from its text, so an older command keeps its meaning.
QString saved_script(const std::vector<Event>& events) {
  const QByteArray text = QByteArray::fromStdString(event_script(events));
  const QString path = state_folder() + "/events/" + digest_of(text) + ".txt";
  if (!QFile::exists(path) && QDir().mkpath(folder_of(path))) {
    // The export does not need the file, and the command reports it if it is missing.
    static_cast<void>(write_bytes(path, text));
  }
  return path;
}

/// Throws UsageError.
ExportOptions read_options(const QStringList& words) {
  ExportOptions options;
  std::vector<cli::OptionGroup> groups = {cli::output_options(options),
                                          cli::pixel_art_options(options),
                                          cli::time_options(options.timing)};
  for (cli::Option& option : groups.front().options) option.required = false;
  std::vector<std::string> plain;
  for (const QString& word : words) plain.push_back(utf8(word));
  cli::apply_options(groups, plain);
  return options;
}

/// The start of a command, which names the input and gives it the session's values and textures.
QStringList session_words(const Session& session, const char* command,
                          const RenderOptions& render) {
  QStringList words = {"whorl", command, session.workspace.main().path()};
  words << session.startup().words;
  if (!render.image)
    words.removeIf([](const QString& word) { return word.startsWith("--image="); });
  const auto is_saved_shadertoy = [](const auto& one) {
    return one->pages().front()->tab.has_value();
  };
  if (std::ranges::any_of(session.workspace.documents(), is_saved_shadertoy))
    words << "--stand-ins";
  if (const std::optional<Size>& size = render.size)
    words << QString("--size=%1x%2").arg(size->width).arg(size->height);
  for (const auto& [name, text] : session.values()) words << "--set" << qt(name + "=" + text);
  for (const auto& [name, text] : session.textures()) words << "--texture" << qt(name + "=" + text);
  return words;
}

QString shell_command(QStringList words) {
  for (QString& word : words) word = shell_word(word);
  return words.join(' ');
}

}  // namespace

ErrorText refusal_of_option(const QString& option) {
  try {
    read_options({option});
    return std::nullopt;
  } catch (const cli::UsageError& error) {
    // The message starts with the option and its value.
    return qt(error.what()).section(": ", -1);
  }
}

bool suits_output(const QStringList& options, const QString& output) {
  ExportOptions all = read_options(options);
  all.output = utf8(output);
  return static_cast<bool>(validate(all));
}

ExportJob plan_export(const Session& session, const ExportChoices& choices) {
  ExportJob job = {.program = session.playback.stage()->program(),
                   .render = session.render_options({}),
                   .options = read_options(choices.options)};
  job.render.size = choices.size;
  job.render.events = choices.events;
  job.options.output = utf8(choices.output);

  QStringList words = session_words(session, "render", job.render);
  if (!choices.events.empty()) words << "--events" << saved_script(choices.events);
  if (const std::optional<ShowOptions>& shown = session.shown()) {
    words << "--show" << qt(shown->what);
    words << "--range=" + exact_number(shown->range.low) + ',' + exact_number(shown->range.high);
    if (shown->pass) words << "--pass" << qt(*shown->pass);
  }
  job.command = shell_command(words << choices.options << "-o" << choices.output);
  return job;
}

ConvertJob plan_conversion(const Session& session, const QString& folder, ConvertOptions options) {
  const std::optional<Size> size = options.render.size;
  options.render = session.render_options({});
  options.render.size = size;

  QStringList words = session_words(session, "convert", options.render);
  words << "--for=" + qt(target_names().at(static_cast<std::size_t>(options.target)));
  if (options.name) words << "--name=" + qt(*options.name);
  if (options.fps) words << "--fps=" + exact_number(*options.fps);
  if (options.half_floats) words << "--half-floats";
  return {session.program().value(), folder, options, shell_command(words << "-o" << folder)};
}

}  // namespace whorl::studio
