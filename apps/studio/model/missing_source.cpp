#include "model/missing_source.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTextBlock>

#include "model/strings.h"
#include "whorl/templates.h"

namespace whorl::studio {

std::optional<MissingSource> MissingSource::of(const Session& session) {
  static const QRegularExpression naming(
      R"((?:#\s*include|\b(shader|common)\s*=)\s*["'<](?:[^"'>]*[/\\])?([^"'>/\\]+)["'>])");
  for (const Diagnostic& message : session.messages()) {
    if (message.code != DiagnosticCode::unreadable_file || !message.location) continue;
    const Page* page = session.workspace.find_page(message.location->file);
    if (page == nullptr) continue;
    const QRegularExpressionMatch named =
        naming.match(page->text.findBlockByNumber(message.location->line - 1).text());
    // The library has said where it looked, with the nearest folder first.
    for (const QString& path : session.workspace.last_named()) {
      if (file_name(path) == named.captured(2) && !QFileInfo::exists(path)) {
        return MissingSource{path, named.captured(1) == "shader"};
      }
    }
  }
  return std::nullopt;
}

ErrorText MissingSource::create() const {
  const Template start =
      is_shader ? template_for(utf8(path)).value_or(templates().front())
                : Template{.source = "// Functions and constants that shaders share.\n"};
  const Result<> written = write_template(start, utf8(path));
  return written ? ErrorText() : qt(written.errors()[0].message);
}

}  // namespace whorl::studio
