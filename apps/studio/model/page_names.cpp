#include "model/page_names.h"

#include "model/strings.h"

namespace whorl::studio {

void PageNames::set_surroundings(const Surroundings& found) {
  if (found.is_guess() && !surroundings_.is_guess() && found.host() != host()) return;
  surroundings_ = found;
  index_.reset();
}

const NameIndex& PageNames::index() {
  if (!index_ || indexed_ != page_.plain) index_.emplace(surroundings_, utf8(page_.plain));
  indexed_ = page_.plain;
  return *index_;
}

std::size_t PageNames::offset_of(int position) const {
  return QStringView(page_.plain).left(position).toUtf8().size();
}

std::pair<std::vector<CodeName>, int> PageNames::complete(int position) {
  const std::size_t offset = offset_of(position);
  Completions found = index().complete(offset);
  // A name has only ASCII letters, so its bytes are its characters.
  return {std::move(found.names), static_cast<int>(offset - found.start)};
}

std::vector<CodeName> PageNames::look_up(int position) {
  return index().look_up(offset_of(position));
}

std::optional<Call> PageNames::call_at(int position) {
  return index().call_at(offset_of(position));
}

}  // namespace whorl::studio
