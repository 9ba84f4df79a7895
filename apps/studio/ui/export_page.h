#pragma once

#include <QDir>

#include "ui/form.h"
#include "ui/preview_view.h"

namespace whorl::studio {

/// One kind of export: its form, and beside that a preview of what it would write.
class ExportPage : public QWidget {
 public:
  /// What the form adds up to.
  struct Plan {
    QString command;  ///< Empty if a field cannot be read.
    ErrorText refusal;
  };

  /// How an export reports to the dialog, on the window's thread.
  struct Run {
    CancelFlag cancel;
    std::function<void(std::int64_t done, std::int64_t steps)> on_progress;
    /// With what to say if all went well.
    std::function<void(const Outcome&, const QString& success)> on_end;
  };

  ~ExportPage() override;

  /// Brings the fields into line with each other, and marks one that is at fault.
  virtual Plan plan() = 0;
  /// These two follow a plan that had no refusal.
  virtual void start_preview() = 0;
  virtual void start_export(const Run& run) = 0;

  /// Stops any work on the preview, and shows that it is out of date.
  void drop_preview();
  [[nodiscard]] bool has_preview() const { return has_preview_; }
  void show_notes(const QStringList& notes);

  Form* form = new Form;
  PreviewView* view = new PreviewView;

 protected:
  /// `name` is what its choices are remembered under.
  ExportPage(Session& session, const QString& name);

  /// Lays the page out, and fills the form as the user last left it for this input.
  void finish_page();
  /// Begins a preview, and returns what cancels it.
  CancelFlag begin_preview();
  /// False once that preview has been dropped.
  [[nodiscard]] bool is_wanted(const CancelFlag& preview) const { return preview == previewing_; }
  void show_summary(const QString& summary, const Outcome& outcome);
  /// Marks the field, and says what is wrong with it.
  Plan refuse(QWidget* field, const QString& reason);
  void clear_mark();

  /// Where files go unless the user says otherwise, and what they are called.
  [[nodiscard]] QDir usual_folder() const;
  [[nodiscard]] QString usual_name() const;
  /// Asks whether these files may be replaced.
  bool may_replace(const QStringList& names);

  Session& session_;
  Tasks tasks_;
  QStringList not_remembered_;  ///< The fields that follow the picture.

 private:
  QString settings_key_;
  QLabel* summary_ = plain_label({}, "summary");
  QLabel* notes_ = dim_label({}, "notes");
  QWidget* marked_ = nullptr;
  CancelFlag previewing_;
  bool has_preview_ = false;
};

/// Such as "12.3 kB".
QString bytes_text(qint64 bytes);

}  // namespace whorl::studio
