#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

// The limit on a job's memory. Whatever is large reserves its bytes before it takes them. The job's
// budget belongs to the threads that work for it, so that it need not be passed to every picture.

namespace whorl {

/// Such as "940 bytes" or "3.21 MB", where a megabyte is a million.
std::string in_units(std::int64_t bytes);

/// Any number of threads may use one.
class MemoryBudget {
 public:
  struct Limit {
    std::int64_t bytes = 0;
    bool is_default = false;  ///< Otherwise the caller chose it.
  };

  /// `taken` is what the job holds from its start.
  explicit MemoryBudget(Limit limit, std::int64_t taken = 0) : limit_(limit), taken_(taken) {}

  /// That of the job which this thread is working for. Null outside any job.
  static std::shared_ptr<MemoryBudget> current();

  [[nodiscard]] Limit limit() const { return limit_; }
  [[nodiscard]] std::int64_t taken() const { return taken_; }

 private:
  friend class Reservation;

  Limit limit_;
  std::atomic<std::int64_t> taken_;
};

/// While it lives, this thread works for the job with this budget, which may be null. Work that is
/// handed to another thread needs one there.
class BudgetScope {
 public:
  explicit BudgetScope(std::shared_ptr<MemoryBudget> budget);
  BudgetScope(const BudgetScope&) = delete;
  BudgetScope& operator=(const BudgetScope&) = delete;
  ~BudgetScope();

 private:
  std::shared_ptr<MemoryBudget> before_;
};

/// Bytes that count against the current budget for as long as this lives.
class Reservation {
 public:
  Reservation() = default;
  /// Throws Failure past the limit. `what` says in its message what they are for, as in "a
  /// texture".
  Reservation(std::int64_t bytes, std::string_view what) { resize(bytes, what); }
  /// The copy of what was reserved for takes as much again.
  Reservation(const Reservation& other) : Reservation(other.bytes_, "a copy") {}
  Reservation(Reservation&& other) noexcept;
  Reservation& operator=(Reservation other) noexcept;
  ~Reservation();

  /// Throws Failure past the limit, and then stays as it was.
  void resize(std::int64_t bytes, std::string_view what);
  [[nodiscard]] std::int64_t bytes() const { return bytes_; }

 private:
  std::shared_ptr<MemoryBudget> budget_;
  std::int64_t bytes_ = 0;
};

/// What the current job could still reserve, for work that can do with less.
std::int64_t memory_available();

/// Throws Failure, which says that `what` needs `bytes` and the job may take only `limit`.
[[noreturn]] void refuse_memory(std::string_view what, std::int64_t bytes, std::int64_t limit);

}  // namespace whorl
