#pragma once

#include "model/session.h"
#include "whorl/export.h"

namespace whorl::studio {

/// What the user chooses for an export, beyond what the session holds.
struct ExportChoices {
  QString output;
  Size size;
  double start = 0;
  std::optional<double> duration;
  std::optional<double> fps;
  std::optional<int> sheet_columns;
  std::optional<int> frames;
  int antialias = 1;
  QString background;  ///< A colour, or empty.
  std::vector<Event> events;
};

/// One export, as the library takes it and as a command that gives the same bytes.
struct ExportJob {
  RenderOptions render;
  ExportOptions options;
  QString command;
};

/// A command can take events only from a file, so they are saved in the state folder.
ExportJob plan_export(const Session& session, const ExportChoices& choices);

}  // namespace whorl::studio
