#include "shared_options.h"
#include "values.h"

namespace whorl::cli {

OptionGroup engine_options(Settings& settings) {
  RenderOptions& render = settings.render;
  const auto set_threads = [&](Text text) {
    render.threads = read_int(text);
    if (render.threads < 0) throw UsageError("expected a count, or 0 for all cores");
  };
  return {"Engine",
          {{"--threads", "N", "Default: all cores that the process may use", set_threads},
           {"--isa", "NAME", "The instruction set, such as avx2; all draw the same bytes",
            [&](Text text) { render.isa = read_choice(text, isa_names()); }}}};
}

OptionGroup backend_options(Settings& settings) {
  const std::vector<std::string> names = {"cpu", "gpu"};
  const auto choose = [&settings, names](Text text) {
    const bool gpu = read_choice(text, names) == "gpu";
    settings.render.backend = gpu ? Backend::gpu : Backend::cpu;
  };
  OptionGroup group = engine_options(settings);
  group.options.insert(
      group.options.begin(),
      with_choices(setting(OptionId::backend,
                           {"--backend", "NAME",
                            "cpu, the default, whose bytes repeat everywhere; or gpu", choose}),
                   names));
  return group;
}

OptionGroup message_options(Settings& settings) {
  const auto set_timeout = [&](Text text) {
    const double seconds = read_number(text);
    if (seconds <= 0) throw UsageError("expected a time over 0");
    settings.limit_time(seconds);
  };
  return {"Messages",
          {{"--strict", "", "Warnings are errors",
            [&](Text) { settings.load.monitor.strict = settings.render.monitor.strict = true; }},
           {"--timeout", "S", "Fail after this many seconds", set_timeout},
           {"-q,--quiet", "", "Print only errors", [&](Text) {
              settings.load.monitor.on_diagnostic = settings.render.monitor.on_diagnostic = nullptr;
            }}}};
}

}  // namespace whorl::cli
