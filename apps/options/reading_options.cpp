#include "shared_options.h"
#include "values.h"

namespace whorl::cli {

Option input_option(std::string& input) {
  return {"INPUT",
          "INPUT",
          "A shader, a saved Shadertoy .json, a scene .toml, or @effect",
          [&](Text text) { input = text; },
          false,
          true};
}

OptionGroup reading_options(Settings& settings) {
  LoadOptions& load = settings.load;
  return {
      "Reading the input",
      {with_choices(setting(OptionId::host,
                            {"--host", "NAME",
                             "What it was written for, if not recognised: " + joined(host_names()),
                             [&](Text text) { load.host = read_choice(text, host_names()); }}),
                    host_names()),
       setting(OptionId::include_folders,
               {"-I,--include", "DIR", "Look here for #include files",
                [&](Text text) { load.include_folders.emplace_back(text); }, true}),
       setting(OptionId::defines, {"-D,--define", "NAME[=VALUE]", "Define a macro",
                                   [&](Text text) { load.defines.push_back(text); }, true}),
       setting(OptionId::media_folder,
               {"--media", "DIR", "Where a saved Shadertoy's stock files are",
                [&](Text text) { load.media_folder = text; }}),
       setting(OptionId::stand_ins,
               {"--stand-ins", "", "Generate look-alikes for missing stock files",
                [&](Text) { load.stand_ins = true; }}),
       setting(OptionId::allowed_folders,
               {"--allow", "DIR", "Let the input name files under this folder too",
                [&](Text text) { load.allowed_folders.emplace_back(text); }, true})}};
}

}  // namespace whorl::cli
