#include "ir/spirv/memory.h"

#include <numeric>

#include "ir/limits.h"
#include "ir/spirv/composites.h"
#include "ir/terms.h"

namespace whorl::ir::spirv {

void Memory::declare(Id id, const DataType& type, bool shared) {
  if (const Id contents = program_.usage.constant_contents(id)) {
    expect(&program_.types.of(contents) == &type);
    pointers_[id] = {.type = &type, .fixed = &operands_[contents]};
    return;
  }
  private_memory_limit.check(std::int64_t{type.size} * 4, operands_.line);
  const VariableId variable = builder_.module().add_variable({type.words(), shared});
  builder_.clear(variable);
  pointers_[id] = {.type = &type, .address = {.variable = variable}};
}

void Memory::declare_shared_parameter(Id id, const DataType& type) {
  const VariableId variable = builder_.module().add_variable({type.words(), true});
  pointers_[id] = {.type = &type, .address = {.variable = variable}};
}

void Memory::declare_uniform(Id id, UniformPlace place) {
  const DataType& type = program_.types.behind(id);
  append_uniform(type, place, uniforms_.emplace_back());
  pointers_[id] = {.type = &type, .fixed = &uniforms_.back()};
}

void Memory::append_uniform(const DataType& type, UniformPlace& next, Values& words) {
  if (type.kind == DataType::Kind::sampler) words.push_back(builder_.integer(next.sampler++));
  if (type.kind == DataType::Kind::scalar) {
    words.push_back(builder_.uniform(type.words()[0], next.word++));
  }
  for (int i = 0; i < type.length; ++i) append_uniform(*type.part(i).type, next, words);
}

const Memory::Pointer& Memory::pointer(Id id) const {
  const auto found = pointers_.find(id);
  expect(found != pointers_.end());
  return found->second;
}

void Memory::define_chain(const Instruction& chain) {
  Pointer result = pointer(chain[2]);
  for (const Id index : chain.from(3)) step_into(result, operands_.scalar(index, Type::integer));
  pointers_[chain[1]] = result;
}

void Memory::step_into(Pointer& pointer, Value index) {
  const DataType& whole = *pointer.type;
  const auto known = builder_.module().constant_bits(index);
  const auto [type, offset] = whole.part(static_cast<std::int32_t>(known.value_or(0)));
  Address& address = pointer.address;
  pointer.type = type;
  address.offset += offset;
  if (known || whole.length == 1) return;

  expect(whole.kind != DataType::Kind::record);
  // Two indices become one, in steps that divide both strides.
  const int stride = std::gcd(address.stride, type->size);
  Int combined = Int(builder_, clamp_index(builder_, index, whole.length)) * (type->size / stride);
  if (address.index != Value::none) {
    combined = combined + Int(builder_, address.index) * (address.stride / stride);
  }
  const int reach = (address.count - 1) * address.stride + (whole.length - 1) * type->size;
  address = {address.variable, address.offset, combined.value, stride, reach / stride + 1};
}

Values Memory::load(Id id) { return load(pointer(id)); }

void Memory::store(Id id, const Values& values) { store(pointer(id), values); }

Values Memory::load(const Pointer& source) {
  Values values;
  for (Address at = source.address; std::ssize(values) < source.type->size; ++at.offset) {
    if (source.fixed == nullptr) {
      values.push_back(builder_.load(at));
      continue;
    }
    Values entries(at.count);
    for (int i = 0; i < at.count; ++i) entries[i] = (*source.fixed)[at.offset + i * at.stride];
    values.push_back(at.count == 1 ? entries[0] : builder_.choose(std::move(entries), at.index));
  }
  return values;
}

void Memory::store(const Pointer& target, const Values& values) {
  if (target.fixed != nullptr) return;
  expect(builder_.module().types_of(values) == target.type->words());
  Address at = target.address;
  for (const Value value : values) {
    builder_.store(at, value);
    ++at.offset;
  }
}

void Memory::copy(const Pointer& target, const Pointer& source) {
  const DataType& type = *target.type;
  expect(type.size == source.type->size && type.length == source.type->length);
  if (type.size <= most_unrolled_words) return store(target, load(source));
  const auto copy_part = [&](Value index) {
    Pointer to = target;
    Pointer from = source;
    step_into(to, index);
    step_into(from, index);
    copy(to, from);
  };
  if (type.kind == DataType::Kind::record) {
    for (int member = 0; member < type.length; ++member) copy_part(builder_.integer(member));
    return;
  }
  builder_.scope([&](Label done) {
    builder_.loop({builder_.integer(0)}, operands_.line, true,
                  [&](Label again, const Values& counter) {
                    const Int index(builder_, counter[0]);
                    builder_.when(equal(index, type.length).value, [&] { builder_.jump(done); });
                    copy_part(index.value);
                    builder_.jump(again, {(index + 1).value});
                  });
  });
}

}  // namespace whorl::ir::spirv
