#include <cmath>

#include "errors.h"
#include "handles.h"
#include "requests.h"
#include "whorl/effects.h"

namespace c_api = whorl::c_api;

WhorlDiagnostic* whorl_program_load(const char* input, const WhorlLoadOptions* options,
                                    WhorlProgram** program) {
  return c_api::errors_of_making(program, [&] {
    const whorl::LoadOptions loading = c_api::load_options_of(options);
    return new WhorlProgram{c_api::checked(whorl::Program::load(input, loading)),
                            loading.max_memory};
  });
}

WhorlDiagnostic* whorl_program_load_text(const char* text, const char* name,
                                         const WhorlLoadOptions* options, WhorlProgram** program) {
  return c_api::errors_of_making(program, [&] {
    const whorl::LoadOptions loading = c_api::load_options_of(options);
    return new WhorlProgram{c_api::checked(whorl::Program::load_text(text, name, loading)),
                            loading.max_memory};
  });
}

void whorl_program_free(WhorlProgram* program) { delete program; }

bool whorl_program_parameter(const WhorlProgram* program, size_t index, WhorlParameter* parameter) {
  if (index >= program->program.parameters().size()) return false;
  const whorl::Parameter& found = program->program.parameters()[index];
  *parameter = {.name = found.name.c_str(),
                .type = found.type.c_str(),
                .default_value = found.default_value ? found.default_value->c_str() : nullptr,
                .minimum = found.minimum.value_or(NAN),
                .maximum = found.maximum.value_or(NAN),
                .description = found.description.c_str()};
  return true;
}

WhorlDiagnostic* whorl_program_describe(const WhorlProgram* program, char** json) {
  return c_api::errors_of_making(
      json, [&] { return c_api::c_json(whorl::cli::program_json(program->program)); });
}

WhorlDiagnostic* whorl_effects(char** json) {
  return c_api::errors_of_making(json, [] {
    auto effects = nlohmann::ordered_json::array();
    for (const whorl::Effect& effect : whorl::built_in_effects()) {
      effects.push_back({{"name", effect.name},
                         {"kind", effect.is_texture ? "texture" : "effect"},
                         {"description", effect.summary},
                         {"source", effect.source}});
    }
    return c_api::c_json(effects);
  });
}

WhorlDiagnostic* whorl_effect_copy(const char* name, const char* folder, char** json) {
  return c_api::errors_of_making(json, [&] {
    const whorl::EffectCopy copy = c_api::checked(whorl::copy_effect(name, folder));
    return c_api::c_json({{"files", copy.files}, {"input", copy.input}});
  });
}
