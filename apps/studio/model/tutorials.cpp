#include "model/tutorials.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

#include "model/manual_pages.h"
#include "model/strings.h"
#include "whorl/templates.h"

namespace whorl::studio {
namespace {

std::string source_of(const TutorialStep& step) {
  return utf8(read_manual("examples/tutorial/" + step.file));
}

TutorialStep read_step(const QString& section) {
  static const QRegularExpression file(R"(examples/tutorial/([\w.-]+))");
  const QString body = section.section('\n', 1);
  return {.title = section.section('\n', 0, 0).section(". ", 1),
          .text = body.section("\n\nIn a terminal", 0, 0).trimmed(),
          .file = file.match(body).captured(1)};
}

std::vector<Tutorial> read_tutorials() {
  std::vector<Tutorial> all;
  const QStringList parts = read_manual("docs/tutorial.md").split("\n## ");
  for (const QString& part : parts) {
    const QStringList sections = part.split("\n### ");
    if (sections.size() == 1) continue;
    Tutorial& tutorial = all.emplace_back(Tutorial{part.section('\n', 0, 0)});
    for (const QString& section : sections.mid(1)) tutorial.steps.push_back(read_step(section));
  }
  // The page's first paragraph says what a shader is.
  all.at(0).steps.at(0).text.prepend(parts.front().section("\n\n", 1, 1) + "\n\n");
  return all;
}

}  // namespace

const std::vector<Tutorial>& tutorials() {
  static const std::vector<Tutorial> all = read_tutorials();
  return all;
}

QString tutorial_folder() {
  return QDir(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation))
      .filePath("Whorl tutorial");
}

ErrorText copy_out(const Tutorial& tutorial) {
  for (const TutorialStep& step : tutorial.steps) {
    const QString path = tutorial_folder() + '/' + step.file;
    if (QFileInfo::exists(path)) continue;
    const std::string source = source_of(step);
    const Result<> written = write_template({.source = source}, utf8(path));
    if (!written) return qt(written.errors()[0].message);
  }
  return std::nullopt;
}

Result<Program> load_finished(const Tutorial& tutorial) {
  const auto path_of = [](const TutorialStep& step) {
    return utf8(real_path(tutorial_folder() + '/' + step.file));
  };
  LoadOptions options = {.stand_ins = true};
  for (const TutorialStep& step : tutorial.steps) {
    options.editing.texts[path_of(step)] = source_of(step);
  }
  return Program::load(path_of(tutorial.steps.back()), options);
}

}  // namespace whorl::studio
