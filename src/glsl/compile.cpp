#include "glsl/compile.h"

#include <climits>
#include <utility>

#include <fmt/core.h>
#include "glsl/dialect.h"
#include "glsl/fold.h"
#include "glsl/limits.h"
#include "glsl/messages.h"
#include "glsl/recovery.h"
#include "glsl/rewrites.h"
#include "glsl/shader_text.h"

namespace whorl::glsl {
namespace {

int reach(const ShaderFault& fault) { return fault.line() == 0 ? INT_MAX : fault.line(); }

std::shared_ptr<const Shader> make_shader(std::vector<std::uint32_t> spirv, const Tokens& tokens,
                                          std::shared_ptr<const ShaderText> text) {
  restore_names(spirv);
  std::vector<Place> places(first_token_line);
  for (const Token& token : tokens) places.push_back(token.place);
  auto locate = [places = std::move(places), sources = text->sources](int line) {
    return sources->blame(line >= 0 && std::cmp_less(line, places.size()) ? places[line] : Place());
  };
  return std::make_shared<const Shader>(
      Shader{.spirv = std::move(spirv), .locate = std::move(locate), .text = std::move(text)});
}

void check_function_count(const Outline& declared, const Tokens& tokens, const Sources& sources) {
  std::ptrdiff_t count = 0;
  for (const Declaration& one : declared.declarations) {
    if (one.kind == Declaration::Kind::function && one.defined && ++count > limits::functions) {
      sources.fail(tokens[one.name_at].place,
                   fmt::format("the shader is past the limit of {} functions", limits::functions),
                   Code::limit);
    }
  }
}

}  // namespace

Compiled compile(Tokens tokens, const std::shared_ptr<Sources>& sources,
                 const SpirvOptions& options) {
  const auto text = std::make_shared<const ShaderText>(ShaderText{tokens, sources});
  complete_declarations(tokens, outline(tokens, *sources), *sources);
  const Outline declared = outline(tokens, *sources);
  check_function_count(declared, tokens, *sources);
  const Tokens folded = fold_constants(tokens, declared, *sources);
  std::optional<ShaderFault> furthest;
  Dialect furthest_dialect = Dialect::es100;
  Compiled result;
  for (const Dialect dialect :
       {Dialect::es100, Dialect::es300, Dialect::desktop330, Dialect::desktop460}) {
    if (dialect == Dialect::es100 && first_dialect(tokens, declared) != dialect) continue;
    if (dialect == Dialect::desktop330) {
      const Complaint complaint = explain(*furthest, tokens, declared, *sources);
      result.refusal_by_es = {Severity::note, complaint.message, sources->locate(complaint.place),
                              Code::assumption};
    }
    try {
      result.shader =
          make_shader(compile_to_spirv(spell(folded, declared, dialect), options), tokens, text);
      return result;
    } catch (const ShaderFault& fault) {
      if (fault.code() == Code::limit) throw fault.located(sources->blame({}));
      if (!furthest || reach(fault) >= reach(*furthest)) {
        furthest = fault;
        furthest_dialect = dialect;
      }
      if (fault.line() == 0) break;
    }
  }
  if (sources->errors() != nullptr && furthest->line() > 0) {
    std::vector<Diagnostic> errors = find_every_error(spell(folded, declared, furthest_dialect),
                                                      tokens, declared, *sources, options);
    if (!errors.empty()) throw Failure(std::move(errors));
  }
  const Complaint complaint = explain(*furthest, tokens, declared, *sources);
  sources->fail(complaint.place, complaint.message);
}

}  // namespace whorl::glsl
