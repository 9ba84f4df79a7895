#include "ui/help.h"

#include "model/strings.h"
#include "ui/guide.h"
#include "ui/window.h"
#include "whorl/version.h"

namespace whorl::studio {

void Help::fill(QMenu& menu) {
  const auto add_page = [&](const QString& text, const QString& link, const QString& keys = {}) {
    menu.addAction(text, QKeySequence(keys), &window_, [this, link] { show_manual(link); });
  };
  add_page("Manual", "docs/studio.md", "F1");
  add_page("Keys", "docs/studio.md#keys");
  add_page("Hosts and their names", "docs/hosts.md");
  add_page("Taking a shader into an engine", "docs/convert.md");
  menu.addSeparator();
  for (const Tutorial& tutorial : tutorials()) {
    menu.addAction("Tutorial: " + tutorial.title, &window_,
                   [this, &tutorial] { show_step(tutorial, 0); });
  }
  menu.addSeparator();
  menu.addAction("About", &window_, [this] { ask(&window_, "Whorl " + qt(version()), {"OK"}); });
}

void Help::show_manual(const QString& link) {
  if (manual_ == nullptr) manual_ = new Manual(&window_);
  manual_->open(link);
  manual_->raise();
  manual_->activateWindow();
}

void Help::show_step(const Tutorial& tutorial, int step) {
  if (const ErrorText error_text = copy_out(tutorial)) {
    ask(&window_, "Cannot start the tutorial: " + *error_text, {"OK"});
    return;
  }
  const QString path = real_path(tutorial_folder() + '/' + tutorial.steps[step].file);
  const Workbench* bench = window_.workbench();
  // The last step goes on with the file of the one before, and with what was done to it.
  const bool is_open =
      bench != nullptr && bench->session.workspace.find_page(utf8(path)) != nullptr &&
      (step + 1 == std::ssize(tutorial.steps) || bench->session.workspace.main().path() == path);
  if (!is_open && !window_.open(path)) return;
  // Going to a step ends the guide, which must not happen within one of its own calls.
  const auto go_to = [this, &tutorial](int other) {
    QTimer::singleShot(0, &window_, [this, &tutorial, other] { show_step(tutorial, other); });
  };
  window_.workbench()->editors->set_guide(
      new Guide(tutorial, step,
                {.go_to = go_to,
                 .show_manual = [this](const QString& link) { show_manual(link); },
                 .export_picture = [this] { window_.workbench()->export_picture(); }}));
}

}  // namespace whorl::studio
