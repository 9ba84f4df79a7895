#pragma once

#include <QWidget>

#include "model/session.h"

// The conversations that saving needs. Each says whether the work is now safe.

namespace whorl::studio {

/// For the dialogs that open an input.
QString input_filter();

bool save(Session& session, QWidget* parent);
bool save_as(Session& session, QWidget* parent, const QString& title = "Save as");
/// Before the session ends: offers to save whatever is unsaved.
bool settle_unsaved(Session& session, QWidget* parent);

/// Returns the scene that now has the values, if they were saved.
std::optional<QString> save_values(Session& session, QWidget* parent);

}  // namespace whorl::studio
