#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "writing/scanned_text.h"
#include "writing/surroundings.h"

namespace whorl::writing {

/// Answers NameIndex's questions about one text.
class Lookup {
 public:
  Lookup(std::shared_ptr<const Surroundings::State> surroundings, std::string_view text);

  [[nodiscard]] Completions complete(std::size_t offset) const;
  [[nodiscard]] std::vector<CodeName> look_up(std::size_t offset) const;
  [[nodiscard]] std::optional<Call> call_at(std::size_t offset) const;

 private:
  using Found = std::vector<const Symbol*>;

  [[nodiscard]] const glsl::Token& at(std::size_t index) const;
  /// How many tokens start before `offset`.
  [[nodiscard]] std::size_t tokens_before(std::size_t offset) const;
  /// What may be named at `offset`, the innermost first: the members of `owner`, if it is given.
  [[nodiscard]] Found in_scope(std::size_t offset, std::string_view owner = {}) const;
  /// What could stand as the token `index`, which starts at `offset`. `dots` bounds the search
  /// along a chain of members.
  [[nodiscard]] Found candidates(std::size_t index, std::size_t offset, int dots = 0) const;
  [[nodiscard]] Found meanings(std::size_t index, int dots = 0) const;
  /// The type of the variable, element or call that ends with the token `index`.
  [[nodiscard]] std::string_view type_ending_at(std::size_t index, int dots) const;
  /// Whether a word that stood as the token `index` would be a new name.
  [[nodiscard]] bool declares(std::size_t index) const;
  [[nodiscard]] CodeName explained(const Symbol& symbol) const;

  std::shared_ptr<const Surroundings::State> surroundings_;
  ScannedText text_;
};

}  // namespace whorl::writing
