#pragma once

#include "model/session.h"
#include "whorl/convert.h"
#include "whorl/export.h"

namespace whorl::studio {

/// What the user chooses for an export, beyond what the session holds.
struct ExportChoices {
  QString output;
  std::optional<Size> size;  ///< Otherwise the input's own, or less to fit a number of bytes.
  /// Options of `whorl render` for the output, pixel art and time, each as `--name` or
  /// `--name=VALUE`. The command line's own table reads them.
  QStringList options;
  std::vector<Event> events;
};

/// One export, as the library takes it and as a command that gives the same bytes.
struct ExportJob {
  Program program;
  RenderOptions render;
  ExportOptions options;
  QString command;
};

/// What is wrong with one of ExportChoices::options, taken alone.
ErrorText refusal_of_option(const QString& option);

/// Whether the library takes these options, none of which has a refusal, for such a file.
bool suits_output(const QStringList& options, const QString& output);

/// The session has a stage, and no option has a refusal. A command can take events only from a
/// file, so they are saved in the state folder.
ExportJob plan_export(const Session& session, const ExportChoices& choices);

/// One conversion for an engine, likewise.
struct ConvertJob {
  Program program;
  QString folder;
  ConvertOptions options;
  QString command;
};

/// Of `options.render`, only the size counts. The session gives the rest.
ConvertJob plan_conversion(const Session& session, const QString& folder, ConvertOptions options);

}  // namespace whorl::studio
