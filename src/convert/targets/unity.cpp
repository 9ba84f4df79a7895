// A ShaderLab file for each stage, and a component that blits them into render textures.

#include <fmt/core.h>

#include <cctype>

#include "convert/stage_uniforms.h"
#include "convert/targets/script.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// What UnityCG.cginc declares without a prefix of its own, and ShaderLab's words.
constexpr std::string_view unity_words = R"(
frag vert_img v2f_img appdata_img appdata_base appdata_tan appdata_full v2f_vertex_lit screen_pixel
Luminance LinearRgbToLuminance GammaToLinearSpace LinearToGammaSpace GammaToLinearSpaceExact
LinearToGammaSpaceExact IsGammaSpace UnpackNormal ParallaxOffset EncodeFloatRGBA DecodeFloatRGBA
EncodeFloatRG DecodeFloatRG DecodeHDR Linear01Depth LinearEyeDepth ComputeScreenPos MultiplyUV
WorldSpaceViewDir ObjSpaceViewDir WorldSpaceLightDir ObjSpaceLightDir VertexLight ShadeSH9 ENDCG
Color Range Float Vector Int Shader SubShader Properties Blend Cull Fog Offset Material Lighting)";

/// C#'s keywords that a shader's name can be, and the component's own members.
constexpr std::string_view component_words = R"(
abstract as base byte checked decimal delegate event finally foreach implicit internal is lock null
object override params ref sbyte sealed stackalloc typeof ulong unchecked unsafe ushort resolution
passes textures seconds steps pointer drag clicks keys material time name tag enabled transform
light camera input pass Output)";

std::string field_name(const std::string& name) {
  return is_listed(name, component_words) ? name + "_" : name;
}

std::string unity_shader_name(const Effect& effect, const Stage& stage) {
  return in_quotes("Whorl/" + identifier_from(stage_stem(effect, stage)));
}

/// Unity turns a plain Color into linear light, and leaves an HDR one alone.
std::string unity_property(const Control& control) {
  std::string numbers = numbers_text(control, true);
  std::string type = "Float";
  if (control.about.minimum && control.about.maximum) {
    type = fmt::format("Range({}, {})", *control.about.minimum, *control.about.maximum);
  }
  if (control.type.is_vector()) {
    for (int i = control.type.rows; i < 4; ++i)
      numbers += control.about.is_color ? ", 1.0" : ", 0.0";
    numbers = "(" + numbers + ")";
    type = control.about.is_color ? "Color" : "Vector";
  }
  const char* attribute = control.about.is_color      ? "[HDR] "
                          : control.type == bool_type ? "[ToggleUI] "
                                                      : "";
  return fmt::format("    {0}{1} (\"{1}\", {2}) = {3}\n", attribute, control.name, type, numbers);
}

std::string unity_shader(const Effect& effect, const Stage& stage) {
  std::string properties;
  for (const Control& control : effect.controls) {
    if (stage.uniforms.contains(control.name)) properties += unity_property(control);
  }
  for (const Input& input : stage.inputs) {
    properties +=
        fmt::format("    [NoScaleOffset] {0} (\"{0}\", 2D) = \"black\" {{}}\n", input.sampler);
  }
  return fill_template(
      "unity.shader",
      {.texts = {{"shader_name", unity_shader_name(effect, stage)},
                 {"properties", properties},
                 {"code", indented(replaced(stage.code, "ENDCG", "END CG"), "      ")}}});
}

std::string unity_field(const Control& control) {
  const std::string about = comment_text(control.about.description);
  std::string attributes = about.empty() ? "" : fmt::format("[Tooltip({})] ", in_quotes(about));
  const std::string floats = replaced(numbers_text(control, true), ",", "f,") + "f";
  if (control.type.is_vector()) {
    return fmt::format(
        "  {}public {} {} = new({});\n", attributes,
        control.about.is_color ? "Color" : fmt::format("Vector{}", control.type.rows),
        field_name(control.name), floats);
  }
  if (control.about.minimum && control.about.maximum && control.type != bool_type) {
    attributes += fmt::format("[Range({}f, {}f)] ", *control.about.minimum, *control.about.maximum);
  }
  return fmt::format("  {}public {} {} = {};\n", attributes, glsl_name(control.type),
                     field_name(control.name),
                     control.type == float_type ? floats : numbers_text(control));
}

Port write_unity(const Effect& effect) {
  constexpr TableSyntax csharp = {.margin = "    ",
                                  .assign = " = ",
                                  .record_start = "new() { ",
                                  .list_start = "new() { ",
                                  .list_end = " }"};
  std::string component = effect.identifier + "Effect";
  component[0] = static_cast<char>(std::toupper(component[0]));
  Port port = {.files = picture_files(effect), .instructions = component + ".cs"};
  for (const Stage& stage : effect.stages)
    port.files[stage_stem(effect, stage) + ".shader"] = unity_shader(effect, stage);
  Filling filling = common_filling(effect);
  std::string& fields = filling.texts["fields"];
  std::string& settings = filling.texts["settings"];
  std::string& loads = filling.texts["picture_loads"];
  for (const Control& control : effect.controls) {
    fields += unity_field(control);
    settings += fmt::format("    material.Set{}(\"{}\", {}{});\n",
                            control.type.is_vector() ? "Vector" : "Float", control.name,
                            field_name(control.name), control.type == bool_type ? " ? 1 : 0" : "");
  }
  for (const Texture& texture : effect.textures) {
    if (texture.kind != Texture::Kind::picture && texture.kind != Texture::Kind::unbound) continue;
    fields += fmt::format("  public Texture {}Picture;\n", texture.name);
    loads += fmt::format(
        "    if (!{0}Picture) {0}Picture = {1};\n    textures[\"{0}\"] = {0}Picture;\n",
        texture.name,
        texture.file.empty()
            ? "Texture2D.blackTexture"
            : fmt::format("Resources.Load<Texture>(\"{}\")", replaced(texture.file, ".png", "")));
  }
  filling.texts["class"] = component;
  filling.texts["passes"] = pass_table(effect, effect.stages, csharp, [&](const Stage& stage) {
    return "shader = " + unity_shader_name(effect, stage);
  });
  port.files[port.instructions] = fill_template("unity.cs", filling);
  return port;
}

}  // namespace

Engine unity_engine() {
  const Frame frame = {"", "float4 frag(v2f_img screen_pixel) : SV_Target", "return"};
  return {{.name = "Unity",
           .language = Language::hlsl,
           .reserved = unity_words,
           .picture_frame = frame,
           .buffer_frame = frame,
           // UnityCG.cginc keeps it as a half2, which is a float2 on desktops.
           .place = "screen_pixel.uv",
           .has_whole_uniforms = false},
          write_unity};
}

}  // namespace whorl::convert
