#include "errors.h"

#include <algorithm>
#include <memory>
#include <new>

#include "handles.h"
#include "named_options.h"

namespace whorl::c_api {
namespace {

constexpr WhorlDiagnostic out_of_memory = {.severity = WHORL_ERROR,
                                           .message = "there is not enough memory",
                                           .text = "error: there is not enough memory\n",
                                           .code = "out_of_memory"};

std::string spell_named(const Hint& hint) {
  return name_of(hint.option) + (hint.value.empty() ? "" : "=" + hint.value);
}

/// A diagnostic that owns what it points to.
class OwnedDiagnostic : public WhorlDiagnostic {
 public:
  explicit OwnedDiagnostic(const Diagnostic& diagnostic, std::unique_ptr<OwnedDiagnostic> rest = {})
      : WhorlDiagnostic(),
        source_(diagnostic),
        text_(to_string(diagnostic, spell_named)),
        code_(to_string(diagnostic.code)),
        rest_(std::move(rest)) {
    severity = static_cast<WhorlSeverity>(source_.severity);
    message = source_.message.c_str();
    text = text_.c_str();
    next = rest_.get();
    code = code_.c_str();
    for (const Hint& hint : source_.hints) {
      hints_.push_back({name_of(hint.option).c_str(), hint.value.c_str(), hint.purpose.c_str()});
    }
    hints = hints_.data();
    hint_count = hints_.size();
    if (!source_.location) return;
    file = source_.location->file.c_str();
    line = source_.location->line;
    column = source_.location->column;
  }

  [[nodiscard]] std::string spelt(const char* const* spellings) const {
    return to_string(source_, [&](const Hint& hint) -> std::string {
      return spellings[std::ranges::find(source_.hints, hint) - source_.hints.begin()];
    });
  }

 private:
  Diagnostic source_;
  std::string text_;
  std::string code_;
  std::vector<WhorlHint> hints_;
  std::unique_ptr<OwnedDiagnostic> rest_;
};

std::vector<Diagnostic> current_diagnostics() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal.errors;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return {{.message = std::string("a fault in Whorl itself: ") + error.what()}};
  }
}

}  // namespace

WhorlDiagnostic* current_errors() noexcept {
  try {
    const std::vector<Diagnostic> errors = current_diagnostics();
    std::unique_ptr<OwnedDiagnostic> first;
    for (std::size_t i = errors.size(); i-- > 0;) {
      first = std::make_unique<OwnedDiagnostic>(errors[i], std::move(first));
    }
    return first.release();
  } catch (const std::bad_alloc&) {
    return const_cast<WhorlDiagnostic*>(&out_of_memory);
  }
}

Monitor monitor_of(const WhorlMonitor& from) {
  Monitor monitor = {.strict = from.strict};
  if (from.cancel != nullptr) monitor.cancel = &from.cancel->flag;
  if (from.on_diagnostic == nullptr) return monitor;
  monitor.on_diagnostic = [from](const Diagnostic& diagnostic) {
    const OwnedDiagnostic owned(diagnostic);
    from.on_diagnostic(&owned, from.context);
  };
  return monitor;
}

}  // namespace whorl::c_api

namespace c_api = whorl::c_api;

void whorl_errors_free(const WhorlDiagnostic* errors) {
  if (errors != &c_api::out_of_memory) delete static_cast<const c_api::OwnedDiagnostic*>(errors);
}

WhorlDiagnostic* whorl_diagnostic_text(const WhorlDiagnostic* diagnostic,
                                       const char* const* spellings, char** text) {
  return c_api::errors_of_making(text, [&] {
    if (diagnostic->hint_count == 0) return c_api::c_text(diagnostic->text);
    return c_api::c_text(static_cast<const c_api::OwnedDiagnostic*>(diagnostic)->spelt(spellings));
  });
}
