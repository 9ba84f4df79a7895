#pragma once

#include <QCheckBox>

#include "ui/export_page.h"

namespace whorl::studio {

/// Writes the input for a game engine, as `whorl convert` does, and tells how to use the result.
class EnginePage : public ExportPage {
 public:
  explicit EnginePage(Session& session);

  Plan plan() override;
  void start_preview() override;
  void start_export(const Run& run) override;

 private:
  void browse();
  /// Throws UsageError if the rate cannot be read.
  [[nodiscard]] ConvertJob make_job() const;
  void convert(const ConvertJob& job, const Run& run);
  void show_conversion(const ConvertOutcome& done);

  Choice* target_ = new Choice("target", {}, [](int) {});
  QLineEdit* folder_ = text_field("folder");
  QLineEdit* name_ = text_field("name");
  QLineEdit* size_ = text_field("engine size");
  QLineEdit* rate_ = text_field("steps a second");
  QCheckBox* half_floats_ = new QCheckBox("Buffers are three times as fast, but have 16 bits");
  QLabel* files_ = plain_label({}, "files");
  QLabel* steps_ = plain_label({}, "steps");
};

}  // namespace whorl::studio
