#pragma once

#include <set>
#include <string_view>

#include "convert/syntax/print.h"
#include "convert/syntax/tree.h"

// Each pass is in the file of its name. Those that meet something that the language cannot say
// throw Failure with its place.

namespace whorl::convert {

/// Runs the passes that the language needs, in order. The module can then be printed.
/// `reserved` lists the names that the engine takes, beyond those of its language.
void make_legal(Module& module, Language language, std::string_view reserved);

/// What a function names itself, or through the values of the globals that it names.
struct Uses {
  std::vector<Function*> functions;
  std::set<Variable*> globals;
};
Uses uses_of(Function& function);
/// `root` and all that it calls, with each function after those that it calls.
std::vector<Function*> reachable_from(Function& root);
/// Drops what the entry point does not reach, and puts the functions in that order.
void prune(Module& module);

/// Copies each function for the samplers that it is given, and removes those parameters, so that
/// every texture call names its uniform.
void inline_samplers(Module& module, Function& root);

/// Makes each `discard` that `root` reaches set `flag` and return instead.
void flag_discards(Function& root, Variable* flag);

/// Zeroes what WebGL zeroes: variables, `out` parameters, and the result of a function that ends
/// without a `return`.
void zero_unset(Module& module);

/// Replaces the built-in functions that the language lacks, or in which it differs from Whorl.
void replace_builtins(Module& module, Language language);

/// Leaves only constructors whose arguments have the result's component type and fill it exactly,
/// and matrices that are made from columns.
void simplify_constructors(Module& module, Language language);

/// Works column by column where a matrix meets a scalar or a minus sign.
void expand_matrix_arithmetic(Module& module);
/// Keeps each matrix that is not square in a corner of a mat4.
void pad_matrices(Module& module, Language language);

/// Each rewrites the operators and statements that only this language lacks.
void adapt_to_godot(Module& module);
void adapt_to_es100(Module& module);
void adapt_to_hlsl(Module& module);

/// Moves each initialiser that is not constant to the start of its global's owner.
void settle_globals(Module& module, Language language);
/// For Godot: declares each variable global in its owner, and passes it to the functions that need
/// it. It keeps the names as they are, so it comes after choose_names.
void thread_globals(Module& module);

/// Assigns arrays element by element, where the language has no array values.
void split_arrays(Module& module, Language language);

/// Whether the name cannot be the author's in this language or engine.
bool is_reserved(std::string_view name, Language language, std::string_view reserved);
/// Renames what is reserved, or would hide or overload another name.
void choose_names(Module& module, Language language, std::string_view reserved);

}  // namespace whorl::convert
