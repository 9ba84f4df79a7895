#include "ui/defaults_button.h"

#include "model/strings.h"
#include "model/wording.h"

namespace whorl::studio {

DefaultsButton::DefaultsButton(Session& session) : QPushButton("Make default"), session_(session) {
  setObjectName(text());
  setFlat(true);
  setFocusPolicy(Qt::TabFocus);
  setToolTip("Write these values into the code, as its defaults");
  connect(this, &QPushButton::clicked, this, [this] { start(); });
}

void DefaultsButton::start() {
  *cancel_ = true;
  cancel_ = make_cancel_flag();
  LoadOptions options = session_.startup().load;
  options.editing.texts = session_.workspace.unsaved_texts();
  options.monitor = {.cancel = cancel_.get()};
  const Assignments values = session_.values();
  tasks_.run(
      [input = utf8(session_.workspace.main().path()), options, values, cancel = cancel_] {
        return change_defaults(input, options, values);
      },
      [this, options, values, cancel = cancel_](const Result<NewDefaults>& defaults) {
        if (*cancel) return;
        // What was typed or tuned meanwhile must not be lost.
        if (options.editing.texts != session_.workspace.unsaved_texts() ||
            values != session_.values())
          return start();
        if (!defaults) {
          return session_.on_notice("First mend this error: " + worded(defaults.errors()[0]));
        }
        apply(*defaults, values);
      });
}

void DefaultsButton::apply(const NewDefaults& defaults, Assignments values) {
  QStringList files;
  session_.history().end_step();
  const History::Group one_step(session_.history());
  for (const auto& document : std::vector(session_.workspace.documents())) {
    const auto text = defaults.texts.find(utf8(document->path()));
    if (text == defaults.texts.end()) continue;
    document->set_bytes(QByteArray::fromStdString(text->second));
    files << file_name(document->path());
  }
  QStringList sentences;
  if (!files.isEmpty()) {
    sentences << "The new defaults are in " + files.join(", ") + ". Save to keep them.";
  }
  for (const auto& [name, reason] : defaults.refused) {
    values.erase(name);
    sentences << qt(name + " stays your own value, since " + reason + ".");
  }
  if (!sentences.isEmpty()) session_.on_notice(sentences.join(' '));
  session_.reset_written(values);
  session_.history().name_step("make default");
}

}  // namespace whorl::studio
