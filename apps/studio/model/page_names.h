#pragma once

#include <optional>

#include "model/document.h"
#include "whorl/writing.h"

namespace whorl::studio {

/// Asks the library about the names in a page. Positions count characters, as QTextCursor's do.
class PageNames {
 public:
  /// `page` must outlive it.
  explicit PageNames(const Page& page) : page_(page) {}

  /// A guess does not replace what is known.
  void set_surroundings(const Surroundings& found);
  [[nodiscard]] const std::string& host() const { return surroundings_.host(); }

  /// Also gives how many characters before `position` one of them would replace.
  [[nodiscard]] std::pair<std::vector<CodeName>, int> complete(int position);
  [[nodiscard]] std::vector<CodeName> look_up(int position);
  [[nodiscard]] std::optional<Call> call_at(int position);

 private:
  const NameIndex& index();
  [[nodiscard]] std::size_t offset_of(int position) const;

  const Page& page_;
  Surroundings surroundings_;
  std::optional<NameIndex> index_;
  QString indexed_;  ///< The text that `index_` is of.
};

}  // namespace whorl::studio
