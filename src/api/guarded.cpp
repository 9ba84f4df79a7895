#include "api/guarded.h"

#include <new>
#include <stdexcept>

#include "base/error.h"

namespace whorl::api {

std::vector<Diagnostic> current_errors() {
  try {
    throw;
  } catch (const Failure& failure) {
    return failure.diagnostics();
  } catch (const std::bad_alloc&) {
    return {{.message = "there is not enough memory", .code = Code::out_of_memory}};
  } catch (const std::runtime_error& error) {
    return {{.message = error.what(), .code = Code::system}};
  } catch (const std::exception& error) {
    return {{.message = std::string("a fault in Whorl itself: ") + error.what()}};
  }
}

}  // namespace whorl::api
