#include "shared_options.h"
#include "values.h"

namespace whorl::cli {

OptionGroup debug_options(RenderRequest& request) {
  const auto set_range = [&](Text text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) throw UsageError("expected A,B");
    request.range = {static_cast<float>(read_number(text.substr(0, comma))),
                     static_cast<float>(read_number(text.substr(comma + 1)))};
    if (request.range->low == request.range->high) throw UsageError("A and B must differ");
  };
  return {
      "Debugging",
      {setting(OptionId::show, {"--show", "WHAT",
                                "Draw a value instead: NAME, NAME@LINE, [FILE:]LINE, @cost or @nan",
                                [&](Text text) { request.show = text; }}),
       {"--range", "A,B", "The values drawn as black and white; default 0,1", set_range},
       {"--pass", "NAME", "The pass, layer or buffer that has the value",
        [&](Text text) { request.pass = text; }}}};
}

}  // namespace whorl::cli
