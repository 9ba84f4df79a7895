#include "shared_options.h"
#include "values.h"

namespace whorl::cli {

OptionGroup farm_options(ExportOptions& options) {
  const auto set_shard = [&](Text text) {
    const std::vector<int> numbers = read_ints(text, "I/N", '/');
    options.shard = {numbers[0], numbers[1]};
  };
  const auto set_region = [&](Text text) {
    const std::vector<int> numbers = read_ints(text, "X,Y,W,H");
    options.region = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
  };
  return {"Sharing the work",
          {setting(OptionId::shard, {"--shard", "I/N",
                                     "Only the I-th of N shares of the frames, from 1", set_shard}),
           setting(OptionId::skip_existing,
                   {"--skip-existing", "", "Resume: keep the stills that this render has written",
                    [&](Text) { options.skip_existing = true; }}),
           setting(OptionId::region,
                   {"--region", "X,Y,W,H", "Only this part of the frame", set_region})}};
}

}  // namespace whorl::cli
