#include "studio_options.h"

#include "values.h"

namespace whorl::cli {
namespace {

constexpr const char* studio_examples = R"(Examples:
  whorl studio
  whorl studio shader.frag
  whorl studio @spotlight --texture image=photo.jpg)";

/// The options of `group` that suit a window, where the pointer and the keys are the user's own.
OptionGroup for_studio(OptionGroup group, StudioRequest& request) {
  std::erase_if(group.options, [](const Option& option) {
    return option.names == "--mouse" || option.id == OptionId::events;
  });
  for (Option& option : group.options) {
    if (option.id == OptionId::size) option.help = "Default: the scene's, or as large as the view";
    option.apply = [&request, plain = option](Text text) {
      plain.apply(text);
      request.given.push_back({plain.id, plain.spellings().back(),
                               plain.value.empty() ? std::nullopt : std::optional(text)});
    };
  }
  return group;
}

}  // namespace

Command describe_studio(StudioRequest& request) {
  Option input = input_option(request.input);
  input.required = false;
  return {.name = "studio",
          .summary = "Edit, tune and debug a shader in a live window",
          .groups = {{"Input", {input}},
                     for_studio(picture_options(request.settings), request),
                     for_studio(reading_options(request.settings), request),
                     for_studio(backend_options(request.settings), request)},
          .examples = studio_examples};
}

}  // namespace whorl::cli
