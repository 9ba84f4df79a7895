#include "base/memory.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace whorl {
namespace {

std::shared_ptr<MemoryBudget>& budget_of_this_thread() {
  thread_local std::shared_ptr<MemoryBudget> budget;
  return budget;
}

}  // namespace

std::string in_units(std::int64_t bytes) {
  if (bytes < 1000) return fmt::format("{} bytes", bytes);
  auto amount = static_cast<double>(bytes) / 1000;
  const char* prefix = "kMGTPE";
  // From here up, three digits would round to 1000.
  for (; amount >= 999.5; amount /= 1000) ++prefix;
  return fmt::format("{:.3g} {}B", amount, *prefix);
}

std::shared_ptr<MemoryBudget> MemoryBudget::current() { return budget_of_this_thread(); }

BudgetScope::BudgetScope(std::shared_ptr<MemoryBudget> budget)
    : before_(std::exchange(budget_of_this_thread(), std::move(budget))) {}

BudgetScope::~BudgetScope() { budget_of_this_thread() = std::move(before_); }

Reservation::Reservation(Reservation&& other) noexcept
    : budget_(std::move(other.budget_)), bytes_(std::exchange(other.bytes_, 0)) {}

Reservation& Reservation::operator=(Reservation other) noexcept {
  std::swap(budget_, other.budget_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

Reservation::~Reservation() {
  if (budget_) budget_->taken_ -= bytes_;
}

void Reservation::resize(std::int64_t bytes, std::string_view what) {
  if (bytes == bytes_) return;
  if (!budget_) budget_ = MemoryBudget::current();
  if (!budget_) return;
  const std::int64_t more = bytes - bytes_;
  const std::int64_t limit = budget_->limit_.bytes;
  std::int64_t taken = budget_->taken_;
  do {
    if (more > 0 && more > limit - taken) refuse_memory(what, bytes, limit);
  } while (!budget_->taken_.compare_exchange_weak(taken, taken + more));
  bytes_ = bytes;
}

std::int64_t memory_available() {
  const std::shared_ptr<MemoryBudget> budget = MemoryBudget::current();
  return budget ? std::max<std::int64_t>(budget->limit().bytes - budget->taken(), 0) : INT64_MAX;
}

void refuse_memory(std::string_view what, std::int64_t bytes, std::int64_t limit) {
  throw Failure(Code::limit,
                fmt::format("{} for {} would take this job past its memory limit of {}",
                            in_units(bytes), what, in_units(limit)))
      .with({OptionId::max_memory, "SIZE", "to allow more"});
}

}  // namespace whorl
