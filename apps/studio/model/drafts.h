#pragma once

#include <QLockFile>
#include <QThreadPool>
#include <functional>
#include <memory>
#include <vector>

#include "model/files.h"
#include "model/tasks.h"

namespace whorl::studio {

struct DraftText {
  QString path;
  QByteArray bytes;
  QByteArray base;  ///< A digest of the file that the changes were made to.
};

/// The unsaved work of one window.
struct DraftContent {
  QString input;
  /// The shader that was opened, if `input` is a scene around it that has never been saved.
  QString opened_as;
  std::vector<DraftText> texts;
};

QByteArray digest_of(const QByteArray& bytes);

/// Keeps a copy of one window's unsaved texts on disk, where it outlives a crash. The copy is
/// locked while the window lives, so no other window takes it.
class Draft {
 public:
  /// `on_error` hears when the copy cannot be written.
  explicit Draft(std::function<void(const QString&)> on_error);
  ~Draft();

  /// Takes over the newest draft of this input that has lost its window. It may have no texts.
  DraftContent recover(const QString& input);

  /// Returns at once. With no texts, the copy is removed.
  void keep(DraftContent content);

  /// The inputs that `recover` has something for, the newest first.
  static QStringList orphans();

 private:
  std::function<void(const QString&)> on_error_;
  QString path_;
  std::unique_ptr<QLockFile> lock_;
  Tasks tasks_;
  QThreadPool writer_;
};

}  // namespace whorl::studio
