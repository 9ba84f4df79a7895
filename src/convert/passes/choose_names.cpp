#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

constexpr std::string_view glsl_words = R"(
active asm attribute bool break buffer case cast centroid class coherent common const continue
default defined discard do double else enum extern external false filter fixed flat for goto half
highp if in inline inout input interface invariant layout long lowp main mediump namespace noinline
noperspective out output packed partition patch precise precision public readonly resource restrict
return row_major sample shared short sizeof smooth static struct subroutine superp switch template
this true typedef uniform union unsigned using varying volatile while writeonly noise1 noise2 noise3
noise4 texture1D shadow2D textureGather ftransform frexp ldexp bitCount findLSB findMSB GL_ES
bitfieldExtract bitfieldInsert bitfieldReverse packUnorm4x8 packSnorm4x8 unpackUnorm4x8
unpackSnorm4x8 uaddCarry usubBorrow umulExtended imulExtended atomic_uint)";

constexpr std::string_view godot_words = R"(
shader_type render_mode stencil_mode group_uniforms instance global source_color color_conversion_disabled
vertex fragment light PI TAU E TIME UV COLOR VERTEX TEXTURE TEXTURE_PIXEL_SIZE FRAGCOORD NORMAL
NORMAL_MAP NORMAL_MAP_DEPTH NORMAL_TEXTURE SCREEN_UV SCREEN_PIXEL_SIZE SCREEN_TEXTURE DEPTH_TEXTURE
NORMAL_ROUGHNESS_TEXTURE POINT_COORD POINT_SIZE AT_LIGHT_PASS LIGHT LIGHT_COLOR LIGHT_POSITION
LIGHT_DIRECTION LIGHT_ENERGY LIGHT_IS_DIRECTIONAL LIGHT_VERTEX SHADOW_VERTEX SHADOW_MODULATE
SPECULAR_SHININESS SPECULAR_SHININESS_TEXTURE REGION_RECT MODEL_MATRIX CANVAS_MATRIX SCREEN_MATRIX
INSTANCE_CUSTOM INSTANCE_ID VERTEX_ID CUSTOM0 CUSTOM1 CURRENT_RENDERER texture_sdf texture_sdf_normal
sdf_to_screen_uv screen_uv_to_sdf filter_nearest filter_linear repeat_enable repeat_disable)";

constexpr std::string_view hlsl_words = R"(
auto catch cbuffer char clip column_major compile ddx ddy decl delete dst dword explicit export fmod
frac friend groupshared lerp line lineadj linear lit log10 mad matrix mul mutable new noise
nointerpolation operator packoffset pass point private protected rcp register rsqrt sampler
sampler_state saturate shader signed sincos snorm stateblock string tbuffer technique tex2D throw
triangle try typename unorm vector virtual atan2 asint asuint asfloat abort printf errorf NULL
Texture2D SamplerState Buffer Texture Pass Technique vertexshader pixelshader vertices indices)";

/// Such as `float3`, `half4x4`, `dvec2` and `isampler3D`.
bool looks_like_type(std::string_view name, Language language) {
  const std::string_view stem = name.substr(0, name.find_first_of("1234"));
  if (stem.size() == name.size()) return false;
  return is_listed(stem, "dvec dmat hvec fvec sampler isampler usampler image iimage uimage") ||
         (language == Language::hlsl && is_listed(stem, "float half fixed double int uint bool"));
}

class Namer {
 public:
  Namer(Module& module, Language language, std::string_view reserved)
      : module_(module), language_(language), reserved_(reserved) {}

  void run() {
    for (const Variable* global : module_.globals) {
      if (global->keeps_name) taken_.insert(global->name);
    }
    // The author's names have the first choice.
    for (const bool authors : {true, false}) {
      for (Variable* global : module_.globals) {
        const bool is_authors = global->origin.place.file != 0 || !global->numbers.empty();
        if (global->keeps_name || global->storage == Storage::external || is_authors != authors)
          continue;
        name_global(*global);
      }
      for (Function* function : module_.functions) {
        if (function != module_.entry && (function->origin.place.file != 0) == authors)
          name_function(*function);
      }
    }
    for (Structure& structure : module_.structures) {
      if (structure.used) name_structure(structure);
    }
    for (Function* function : module_.functions) name_locals(function->parameters, function->body);
  }

 private:
  /// Without the wrapper's prefix, and without what GLSL keeps for itself.
  [[nodiscard]] std::string preferred(std::string_view name) const {
    for (const std::string_view prefix :
         {"whorl_", "gl_", "GL_", "webgl_", "gm_", "love_", "hint_"}) {
      if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    }
    if (name == "main") return "main_image";
    const bool is_fine = !name.empty() && std::isalpha(name[0]) != 0 && !name.contains("__");
    const std::string plain = is_fine ? std::string(name) : identifier_from(name);
    return is_reserved(plain, language_, reserved_) ? plain + "_" : plain;
  }

  std::string take(std::string_view wanted) {
    const std::string stem = preferred(wanted);
    std::string name = stem;
    for (int number = 2; is_reserved(name, language_, reserved_) || !taken_.insert(name).second;
         ++number) {
      name = fmt::format("{}{}{}", stem, stem.ends_with('_') ? "" : "_", number);
    }
    return name;
  }

  void name_global(Variable& global) {
    // A macro would also replace a swizzle of the same letters.
    const bool is_macro = global.storage == Storage::macro;
    const bool is_swizzle =
        global.name.size() <= 4 && global.name.find_first_not_of("xyzwrgba") == std::string::npos;
    global.name = take(is_macro && is_swizzle ? global.name + "_" : global.name);
    if (is_macro) macros_.insert(global.name);
  }

  /// GLSL lets functions share a name. Godot before 4.4 does not, and HLSL converts too freely.
  void name_function(Function& function) {
    std::vector<std::string> types;
    for (const Variable* parameter : function.parameters)
      types.push_back(glsl_name(parameter->type));
    const std::string stem = preferred(function.name);
    std::set<std::string>& overloads = signatures_[stem];
    const bool is_glsl = language_ != Language::godot && language_ != Language::hlsl;
    const bool is_first = overloads.empty();
    const bool is_new = overloads.insert(joined(types)).second;
    if (is_first) {
      function.name = first_names_[stem] = take(stem);
    } else if (is_new && is_glsl) {
      function.name = first_names_[stem];
    } else {
      function.name = take(is_new ? identifier_from(stem + "_" + joined(types, "_")) : stem);
    }
  }

  void name_structure(Structure& structure) {
    structure.name = take(structure.name);
    std::set<std::string> members;
    for (Structure::Member& member : structure.members) {
      member.printed_name = preferred(member.name);
      while (macros_.contains(member.printed_name) || is_structure(member.printed_name) ||
             !members.insert(member.printed_name).second) {
        member.printed_name += '2';
      }
    }
  }

  [[nodiscard]] bool is_structure(const std::string& name) const {
    return std::ranges::contains(module_.structures, name, &Structure::name);
  }

  void name_locals(std::vector<Variable*> declared, Block& block) {
    for (Variable* variable : declared) variable->name = take(variable->name);
    for (Stmt& statement : block) {
      if (statement.variable != nullptr) {
        statement.variable->name = take(statement.variable->name);
        declared.push_back(statement.variable);
      } else if (statement.kind == Stmt::Kind::for_loop && !statement.other.empty()) {
        name_locals({statement.other[0].variable}, statement.body);
      } else {
        name_locals({}, statement.body);
        name_locals({}, statement.other);
      }
    }
    for (const Variable* variable : declared) taken_.erase(variable->name);
  }

  Module& module_;
  Language language_;
  std::string_view reserved_;
  std::set<std::string> taken_;  ///< All that is in scope.
  std::set<std::string> macros_;
  std::map<std::string, std::set<std::string>> signatures_;
  std::map<std::string, std::string> first_names_;
};

}  // namespace

bool is_reserved(std::string_view name, Language language, std::string_view reserved) {
  return is_builtin_name(name) || find_glsl_type(name) || looks_like_type(name, language) ||
         is_listed(name, glsl_words) || is_listed(name, reserved) ||
         (language == Language::godot && is_listed(name, godot_words)) ||
         (language == Language::hlsl && is_listed(name, hlsl_words));
}

void choose_names(Module& module, Language language, std::string_view reserved) {
  Namer(module, language, reserved).run();
}

}  // namespace whorl::convert
