#include "model/missing_source.h"

#include <QFileInfo>

#include "model/strings.h"
#include "whorl/templates.h"

namespace whorl::studio {

std::optional<MissingSource> missing_source_of(const Session& session) {
  for (const Diagnostic& message : session.messages()) {
    const std::optional<MissingSource>& source = message.missing_source;
    if (source && !QFileInfo::exists(qt(source->path))) return source;
  }
  return std::nullopt;
}

ErrorText create_source(const MissingSource& source) {
  const Template start =
      source.is_shader ? template_for(source.path).value_or(templates().front())
                       : Template{.source = "// Functions and constants that shaders share.\n"};
  const Result<> written = write_template(start, source.path);
  return written ? ErrorText() : qt(written.errors()[0].message);
}

}  // namespace whorl::studio
