#pragma once

#include <QString>
#include <vector>

// The manual and the examples, which are built into the studio.

namespace whorl::studio {

/// Where the project's file at `path`, such as "docs/studio.md", is among Qt's resources.
inline QString manual_resource(const QString& path) { return ":/manual/" + path; }

/// Empty if there is no such file.
QString read_manual(const QString& path);

struct ManualPage {
  QString title;
  QString path;
};

/// The README, and then the pages in the order of its table.
std::vector<ManualPage> manual_pages();

}  // namespace whorl::studio
