#pragma once

#include <QTemporaryDir>

#include "model/export_job.h"

// Each of these functions takes as long as its job, so it runs away from the window's thread.

namespace whorl::studio {

/// How a job went, in words for the user.
struct Outcome {
  ErrorText error;
  QStringList notes;
};

Outcome run_export(ExportJob job, const CancelFlag& cancel);

/// What a trial wrote, ready to be drawn.
struct Preview {
  std::shared_ptr<QTemporaryDir> folder;  ///< It must outlive `stage`.
  std::shared_ptr<Stage> stage;           ///< Null if the files cannot be drawn.
  bool moves = false;
  double speed = 1;  ///< See Playback::set_speed.
};

/// An export to a temporary folder, which shows what the real one will be.
struct ExportTrial {
  Outcome outcome;
  Preview preview;
  qint64 bytes = 0;
  qint64 files = 0;
  /// Over 1 if it was stopped for being long. One of this many shards would be quick enough.
  int shards_needed = 1;
};

ExportTrial try_export(ExportJob job, const CancelFlag& cancel);

struct ConvertOutcome {
  Outcome outcome;
  Conversion conversion;
  qint64 bytes = 0;
  /// If it failed because these files are there with other content.
  QStringList in_the_way;
  Preview preview;  ///< Only of a trial.
};

ConvertOutcome run_conversion(ConvertJob job, const CancelFlag& cancel);
/// The same in a temporary folder.
ConvertOutcome try_conversion(ConvertJob job, const CancelFlag& cancel);

}  // namespace whorl::studio
