#include "convert/passes/passes.h"

namespace whorl::convert {

void make_legal(Module& module, Language language, std::string_view reserved) {
  const bool is_godot = language == Language::godot;
  const bool is_hlsl = language == Language::hlsl;
  const bool is_es100 = language == Language::es100;
  prune(module);
  zero_unset(module);
  replace_builtins(module, language);
  if (is_hlsl) adapt_to_hlsl(module);
  if (is_godot) expand_matrix_arithmetic(module);
  if (is_godot || is_es100) pad_matrices(module, language);
  if (is_godot || is_hlsl) simplify_constructors(module, language);
  if (is_godot) adapt_to_godot(module);
  if (is_es100) adapt_to_es100(module);
  settle_globals(module, language);
  if (is_es100 || is_hlsl) split_arrays(module, language);
  prune(module);
  choose_names(module, language, reserved);
  if (is_godot) thread_globals(module);
}

}  // namespace whorl::convert
