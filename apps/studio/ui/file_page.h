#pragma once

#include <QCheckBox>

#include "model/export_formats.h"
#include "ui/export_fields.h"
#include "ui/export_page.h"

namespace whorl::studio {

/// Exports a picture, an animation, a video or a sheet, as `whorl render` does.
class FilePage : public ExportPage {
 public:
  explicit FilePage(Session& session);

  Plan plan() override;
  void start_preview() override;
  void start_export(const Run& run) override;

 private:
  void make_form();
  void choose_format(int index);
  void browse();
  [[nodiscard]] FrameLayout layout_of_output() const;
  void suit_fields(FrameLayout kind);
  void propose_values(FrameLayout kind);
  [[nodiscard]] const OptionField& field_for(OptionId id) const;
  [[nodiscard]] QLineEdit& text_for(OptionId id) const;
  [[nodiscard]] QStringList option_words(FrameLayout kind) const;
  [[nodiscard]] ExportJob make_job() const;
  void start_trial(int shards);
  void show_trial(const ExportTrial& trial, int shards);

  InputLog input_ = session_.playback.input();  ///< As it was when the dialog opened.
  double seconds_ = session_.playback.seconds();
  Choice* format_ = new Choice("format", {}, [this](int index) { choose_format(index); });
  QLineEdit* file_ = text_field("file");
  QLineEdit* size_ = text_field("export size");
  QCheckBox* pointer_ = new QCheckBox;
  std::vector<OptionField> fields_;
  QString suited_;  ///< The kind of output that the fields were last chosen for.
  QString agreed_;  ///< A file that the user has agreed to replace.
};

}  // namespace whorl::studio
