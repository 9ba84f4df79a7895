#include "ir/spirv/operands.h"

#include "base/error.h"

namespace whorl::ir::spirv {

const Values& Operands::operator[](Id id) {
  const auto found = values_.find(id);
  if (found != values_.end()) return found->second;
  const std::vector<std::uint32_t> words = program_.types.constant(id);
  const std::vector<Type> types = program_.types.of(id).words();
  Values values;
  for (std::size_t i = 0; i < words.size(); ++i) {
    values.push_back(builder_.constant(types[i], words[i]));
  }
  return values_[id] = std::move(values);
}

Value Operands::scalar(Id id, Type type) {
  const Values& values = (*this)[id];
  expect(values.size() == 1 && builder_.module()[values[0]].type == type);
  return values[0];
}

void Operands::define(Id id, Values values) {
  expect(builder_.module().types_of(values) == program_.types.of(id).words());
  values_[id] = std::move(values);
}

void refuse_unsupported(int line) {
  throw ShaderFault(Code::unsupported,
                    "this operation is beyond GLSL ES 3.00, and Whorl does not support it", line);
}

}  // namespace whorl::ir::spirv
