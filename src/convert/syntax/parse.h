#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "convert/syntax/tree.h"
#include "glsl/shader_text.h"

namespace whorl::convert {

/// What one of Whorl's shaders has added to a module.
struct ParsedShader {
  Function* main = nullptr;
  Variable* frag_coord = nullptr;
  Variable* output = nullptr;
  std::vector<Variable*> globals;  ///< All of them, with its uniforms.
};

/// Throws Failure for what no target has, such as an array of arrays.
ParsedShader parse_shader(Module& module, const glsl::ShaderText& text);

/// The names that a piece of the converter's own GLSL may use. It sees none of the author's.
struct Bindings {
  std::map<std::string, Expr, std::less<>> values;
  std::map<std::string, Function*, std::less<>> functions;
  std::map<std::string, Type, std::less<>> types;
};

Expr parse_expression(Module& module, std::string_view text, const Bindings& bindings);
/// A whole definition. The same text with the same `key` gives the same function.
Function* parse_function(Module& module, const std::string& text, const Bindings& bindings = {},
                         const std::string& key = "");

/// A call of a function that is added to the module when it is first needed. `parameters` names
/// its parameters, with spaces between; they have the arguments' types. In `body`, the result's
/// type is `T`.
Expr call_helper(Module& module, std::string_view name, const Type& result,
                 std::string_view parameters, std::string_view body, std::vector<Expr> arguments);

}  // namespace whorl::convert
