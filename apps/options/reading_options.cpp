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

OptionGroup resource_options(Settings& settings) {
  LoadOptions& load = settings.load;
  const auto set_memory = [&](Text text) {
    load.max_memory = read_bytes(text);
    if (load.max_memory < 1) throw UsageError("expected a size over 0");
  };
  const auto set_cache_size = [&](Text text) {
    load.cache_size = read_bytes(text);
    if (load.cache_size < 0) throw UsageError("expected a size, or 0 for no cache");
  };
  return {
      "Memory and disk",
      {setting(OptionId::max_memory,
               {"--max-memory", "SIZE", "Refuse a job that needs more, such as 500MB", set_memory}),
       {"--cache-size", "SIZE", "What the cache of compiled shaders may hold; default 512MB",
        set_cache_size}}};
}

}  // namespace whorl::cli
