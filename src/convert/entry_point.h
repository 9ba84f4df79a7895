#pragma once

#include <string>

#include "convert/import_pass.h"
#include "convert/syntax/parse.h"

namespace whorl::convert {

/// A colour as `output` wants it stored.
Expr finished(Module& module, Expr color, const Output& output);

/// Makes a function that runs a shader's `main` and returns its colour. It owns the shader's
/// globals.
Function* make_entry_point(Module& module, const ParsedShader& shader, const std::string& name,
                           const Output& output);

}  // namespace whorl::convert
