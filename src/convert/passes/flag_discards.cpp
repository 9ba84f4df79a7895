#include "convert/passes/passes.h"
#include "convert/syntax/build.h"

namespace whorl::convert {

void flag_discards(Function& root, Variable* flag) {
  for (Function* function : reachable_from(root)) {
    for_each_block(function->body, [&](Block& block) {
      for (std::size_t i = 0; i < block.size(); ++i) {
        if (!block[i].is_jump("discard")) continue;
        block[i] = make_statement(make_assign(make_use(flag), make_number(1, Base::boolean)));
        Stmt leave = make_jump("return");
        if (function->result.base != Base::none) leave.value = make_zero(function->result);
        block.insert(block.begin() + static_cast<std::ptrdiff_t>(i) + 1, std::move(leave));
      }
    });
  }
}

}  // namespace whorl::convert
