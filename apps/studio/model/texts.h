#pragma once

#include <functional>
#include <map>

#include "model/document.h"

namespace whorl::studio {

/// The state of a workspace's documents, for the undo history.
struct Texts {
  Document* main = nullptr;
  std::map<Document*, QByteArray> edited;  ///< Those that differ from Document::original.
  /// Where each new document is to be saved. One that is not here has not been created yet.
  std::map<Document*, QString> new_paths;

  [[nodiscard]] QByteArray bytes_of(Document& document) const;
  void set_bytes(Document& document, const QByteArray& bytes);
  [[nodiscard]] QString path_of(Document& document) const;

  /// Makes a scene in `folder` name other files. `moves` gives each one's new path by its old one.
  /// It works on the text, since the scene may have an error.
  void follow_moves(Document& scene, const QString& folder,
                    const std::map<QString, QString>& moves);

  bool operator==(const Texts&) const = default;
};

/// A change that holds for the past and the future alike, so that Undo never takes it back.
using Rewrite = std::function<void(Texts&)>;

}  // namespace whorl::studio
