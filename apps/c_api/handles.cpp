#include "handles.h"

#include <algorithm>
#include <new>

#include "whorl/fork.h"
#include "whorl/version.h"

namespace whorl::c_api {

char* c_text(std::string_view text) {
  char* const copy = new char[text.size() + 1];
  *std::ranges::copy(text, copy).out = '\0';
  return copy;
}

char* c_json(const nlohmann::ordered_json& json) {
  return c_text(json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

}  // namespace whorl::c_api

// NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a literal.
const char* whorl_version() { return whorl::version().data(); }

void whorl_free(const char* text) { delete[] text; }

void whorl_release_threads() { whorl::release_threads(); }

WhorlCancel* whorl_cancel_create() { return new (std::nothrow) WhorlCancel; }
void whorl_cancel_set(WhorlCancel* cancel, bool cancelled) { cancel->flag = cancelled; }
void whorl_cancel_free(WhorlCancel* cancel) { delete cancel; }
