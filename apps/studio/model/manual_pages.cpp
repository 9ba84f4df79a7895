#include "model/manual_pages.h"

#include <QRegularExpression>

#include "model/files.h"

namespace whorl::studio {

QString read_manual(const QString& path) {
  return QString::fromUtf8(read_bytes(manual_resource(path)).value_or(QByteArray()));
}

std::vector<ManualPage> manual_pages() {
  static const QRegularExpression row(R"(^\| \[([^\]]+)\]\((docs/[\w-]+\.md)\) \|)",
                                      QRegularExpression::MultilineOption);
  std::vector<ManualPage> pages = {{"Overview", "README.md"}};
  for (const QRegularExpressionMatch& match : row.globalMatch(read_manual("README.md"))) {
    pages.push_back({match.captured(1), match.captured(2)});
  }
  return pages;
}

}  // namespace whorl::studio
