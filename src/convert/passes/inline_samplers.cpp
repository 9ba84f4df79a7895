#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "convert/passes/passes.h"
#include "convert/syntax/build.h"

namespace whorl::convert {
namespace {

/// Far more than real shaders need. Without a limit, copies could multiply at each level of calls.
constexpr std::size_t most_copies = 1000;

bool is_sampler_argument(const Expr& expr) { return expr.type.base == Base::sampler; }

class SamplerInliner {
 public:
  explicit SamplerInliner(Module& module) : module_(module) {}

  void rewrite(Function& function) {
    for_each_expr(function.body, [&](Expr& expr) { rewrite(expr); });
  }

  void rewrite(Expr& expr) {
    if (is_sampler_argument(expr) && expr.variable == nullptr) {
      refuse(expr.origin, "an array of samplers cannot be converted");
    }
    if (expr.kind != Expr::Kind::call) return;
    std::vector<Variable*> samplers;
    for (const Expr& argument : expr.operands) {
      if (is_sampler_argument(argument)) samplers.push_back(argument.variable);
    }
    std::erase_if(expr.operands, is_sampler_argument);
    Function*& made = copies_[{expr.function, samplers}];
    if (made == nullptr) {
      made = samplers.empty() ? expr.function : copy(*expr.function, samplers);
      rewrite(*made);
    }
    expr.function = made;
  }

 private:
  Function* copy(const Function& original, const std::vector<Variable*>& samplers) {
    if (++count_ > most_copies) {
      throw Failure(
          Code::limit,
          fmt::format("functions that take samplers need copies past the limit of {}", most_copies),
          original.origin.location());
    }
    Function* made = module_.add_function(original);
    std::map<Variable*, Variable*> replacements;
    const auto renew = [&](Variable* old) {
      return replacements[old] = module_.add_variable(*old);
    };
    made->parameters.clear();
    auto sampler = samplers.begin();
    for (Variable* parameter : original.parameters) {
      if (parameter->type.base == Base::sampler) {
        replacements[parameter] = *sampler++;
      } else {
        made->parameters.push_back(renew(parameter));
      }
    }
    for_each_stmt(made->body, [&](Stmt& statement) {
      if (statement.variable != nullptr) statement.variable = renew(statement.variable);
    });
    for_each_expr(made->body, [&](Expr& expr) {
      if (replacements.contains(expr.variable)) expr.variable = replacements[expr.variable];
    });
    return made;
  }

  Module& module_;
  std::map<std::pair<Function*, std::vector<Variable*>>, Function*> copies_;
  std::size_t count_ = 0;
};

}  // namespace

void inline_samplers(Module& module, Function& root) {
  SamplerInliner inliner(module);
  for (Variable* global : uses_of(root).globals) {
    if (global->value) for_each_expr(*global->value, [&](Expr& expr) { inliner.rewrite(expr); });
  }
  inliner.rewrite(root);
}

}  // namespace whorl::convert
