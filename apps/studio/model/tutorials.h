#pragma once

#include <QString>
#include <vector>

#include "model/files.h"
#include "whorl/program.h"

// The tutorials are read from docs/tutorial.md. Each heading of its third level is a step, whose
// file is the first of examples/tutorial that it names. The studio shows a step's text up to the
// words "In a terminal".

namespace whorl::studio {

struct TutorialStep {
  QString title;
  QString text;  ///< Markdown.
  QString file;  ///< Its name in examples/tutorial.
};

struct Tutorial {
  QString title;
  std::vector<TutorialStep> steps;
};

const std::vector<Tutorial>& tutorials();

/// Where the user's own copies of the steps' files are kept.
QString tutorial_folder();

/// Writes those of the tutorial's files that are not in that folder yet.
[[nodiscard]] ErrorText copy_out(const Tutorial& tutorial);

/// Its last step as it is built in, whatever the user has made of their copy.
Result<Program> load_finished(const Tutorial& tutorial);

}  // namespace whorl::studio
