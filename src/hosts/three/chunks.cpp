#include "hosts/three/chunks.h"

#include <fmt/core.h>

#include <optional>

#include "hosts/names.h"
#include "hosts/three/unroll.h"

namespace whorl::hosts {
namespace {

constexpr std::string_view common = R"(#pragma once
#define PI 3.141592653589793
#define PI2 6.283185307179586
#define PI_HALF 1.5707963267948966
#define RECIPROCAL_PI 0.3183098861837907
#define RECIPROCAL_PI2 0.15915494309189535
#define EPSILON 1e-6
#ifndef saturate
#define saturate(x) clamp(x, 0.0, 1.0)
#endif
#define whiteComplement(x) (1.0 - saturate(x))
struct IncidentLight { vec3 color; vec3 direction; bool visible; };
struct ReflectedLight { vec3 directDiffuse, directSpecular, indirectDiffuse, indirectSpecular; };
float pow2(float x) { return x * x; }
vec3 pow2(vec3 x) { return x * x; }
float pow3(float x) { return x * x * x; }
float pow4(float x) { return pow2(pow2(x)); }
float max3(vec3 v) { return max(max(v.x, v.y), v.z); }
float average(vec3 v) { return (v.x + v.y + v.z) / 3.0; }
float rand(vec2 p) { return fract(sin(mod(dot(p, vec2(12.9898, 78.233)), PI)) * 43758.5453); }
float precisionSafeLength(vec3 v) { return length(v); }
vec3 transformDirection(vec3 v, mat4 m) { return normalize(vec3(m * vec4(v, 0.0))); }
vec3 transformDirectionByInverseViewMatrix(vec3 v, mat4 m) { return normalize(vec3(vec4(v, 0.0) * m)); }
#define inverseTransformDirection transformDirectionByInverseViewMatrix
vec3 transformNormalByInverseViewMatrix(vec3 v, mat4 m) { return inverseTransformDirection(v, m); }
bool isPerspectiveMatrix(mat4 m) { return m[2].w == -1.0; }
vec2 equirectUv(vec3 v) {
  return 0.5 + vec2(atan(v.z, v.x) / PI2, asin(clamp(v.y, -1.0, 1.0)) / PI);
}
vec3 BRDF_Lambert(vec3 albedo) { return albedo / PI; }
vec3 F_Schlick(vec3 head_on, float grazing, float cosine) {
  return mix(head_on, vec3(grazing), exp2(cosine * (-5.55473 * cosine - 6.98316)));
}
float F_Schlick(float head_on, float grazing, float cosine) {
  return F_Schlick(vec3(head_on), grazing, cosine).x;
}
)";

/// A depth is packed as digits in base 256, the most significant in red; the last channel keeps
/// the remainder.
constexpr std::string_view packing = R"(#pragma once
const float PackUpscale = 256.0 / 255.0, UnpackDownscale = 255.0 / 256.0;
const float ShiftRight8 = 1.0 / 256.0, Inv255 = 1.0 / 255.0;
const vec4 PackFactors = vec4(1.0, 256.0, 65536.0, 16777216.0);
const vec2 UnpackFactors2 = vec2(255.0, 1.0) / 256.0;
const vec3 UnpackFactors3 = vec3(255.0, UnpackFactors2) / 256.0;
const vec4 UnpackFactors4 = vec4(255.0, UnpackFactors3) / 256.0;
vec3 packNormalToRGB(vec3 normal) { return 0.5 + 0.5 * normalize(normal); }
vec3 unpackRGBToNormal(vec3 color) { return 2.0 * color - 1.0; }
vec4 whorl_depth_digits(float depth) {
  return fract(clamp(depth, 0.0, 0.99999994) * PackFactors);
}
vec4 packDepthToRGBA(float depth) {
  vec4 rest = whorl_depth_digits(depth);
  return depth >= 1.0 ? vec4(1.0) : vec4(floor(rest.xyz * 256.0) / 255.0, rest.w);
}
vec3 packDepthToRGB(float depth) {
  vec4 rest = whorl_depth_digits(depth);
  return depth >= 1.0 ? vec3(1.0) : vec3(floor(rest.xy * 256.0) / 255.0, rest.z);
}
vec2 packDepthToRG(float depth) {
  vec4 rest = whorl_depth_digits(depth);
  return depth >= 1.0 ? vec2(1.0) : vec2(floor(rest.x * 256.0) / 255.0, rest.y);
}
float unpackRGToDepth(vec2 c) { return (255.0 * c.x + c.y) / 256.0; }
float unpackRGBToDepth(vec3 c) { return unpackRGToDepth(vec2(c.x, unpackRGToDepth(c.yz))); }
float unpackRGBAToDepth(vec4 c) { return unpackRGToDepth(vec2(c.x, unpackRGBToDepth(c.yzw))); }
vec4 pack2HalfToRGBA(vec2 v) {
  vec2 low = fract(255.0 * v);
  return vec4(v - low / 255.0, low).xzyw;
}
vec2 unpackRGBATo2Half(vec4 c) { return c.xz + c.yw / 255.0; }
float viewZToOrthographicDepth(float z, float near, float far) { return (z + near) / (near - far); }
float orthographicDepthToViewZ(float depth, float near, float far) { return -mix(near, far, depth); }
float viewZToPerspectiveDepth(float z, float near, float far) {
  return far * (z + near) / (z * (far - near));
}
float perspectiveDepthToViewZ(float depth, float near, float far) {
  return -near * far / mix(far, near, depth);
}
)";

/// Whether `name` looks like one of the chunks that light and texture meshes.
bool is_three_material_chunk(std::string_view name) {
  return !contains_any(name, {".", "/"}) &&
         contains_any(name, {"_fragment", "_vertex", "_pars", "bsdfs"});
}

std::optional<std::string_view> three_chunk(std::string_view name) {
  if (name == "common") return common;
  if (name == "packing") return packing;
  if (is_one_of(name, {"colorspace_fragment", "encodings_fragment"})) {
    return "gl_FragColor = linearToOutputTexel(gl_FragColor);";
  }
  if (is_one_of(name, {"uv_pars_fragment", "uv_pars_vertex"})) return "varying vec2 vUv;";
  if (name == "uv_vertex") return "vUv = uv;";
  if (name == "begin_vertex") return "vec3 transformed = position;";
  if (name == "project_vertex") {
    return "vec4 mvPosition = modelViewMatrix * vec4(transformed, 1.0);\n"
           "gl_Position = projectionMatrix * mvPosition;";
  }
  // Its functions are among the built-ins.
  if (name == "tonemapping_pars_fragment") {
    return "#ifndef saturate\n#define saturate(x) clamp(x, 0.0, 1.0)\n#endif\n";
  }
  // These belong to features that are off unless a material or the renderer turns them on.
  for (const std::string_view feature :
       {"fog_", "logdepthbuf_", "clipping_planes_", "dithering_", "tonemapping_", "alphatest_",
        "premultiplied_alpha_", "colorspace_pars_", "encodings_pars_"}) {
    if (name.starts_with(feature) && is_three_material_chunk(name)) return "";
  }
  return std::nullopt;
}

const glsl::SourceFile* find_chunk(const std::string& name, const glsl::Token& path,
                                   Reader& reader) {
  if (const auto chunk = three_chunk(name)) return &reader.open_text(name, *chunk);
  if (!path.text.starts_with('<') || !is_three_material_chunk(name)) return nullptr;
  reader.sources()->fail(path.place,
                         fmt::format("this is a 3D material, which Whorl does not run: <{}> needs "
                                     "a three.js scene's meshes and lights",
                                     name),
                         Code::unsupported);
}

}  // namespace

Setup three_setup() { return {.rewrite = unroll_loops, .find_include = find_chunk}; }

bool is_three_chunk(std::string_view name) {
  return three_chunk(name) || is_three_material_chunk(name);
}

std::vector<Builtin> three_builtins() {
  return {
      {"viewMatrix", "uniform mat4 viewMatrix;"},
      {"cameraPosition", "const vec3 cameraPosition = vec3(0.0, 0.0, 1.0);"},
      {"isOrthographic", "const bool isOrthographic = true;"},
      {"luminance", "float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }"},
      {"linearToRelativeLuminance",
       "float linearToRelativeLuminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }"},
      {"LinearTransferOETF", "vec4 LinearTransferOETF(vec4 c) { return c; }"},
      {"sRGBTransferEOTF", R"(vec4 sRGBTransferEOTF(vec4 c) {
         vec3 curve = pow((max(c.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
         return vec4(mix(c.rgb / 12.92, curve, step(0.04045, c.rgb)), c.a); })"},
      {"sRGBTransferOETF", R"(vec4 sRGBTransferOETF(vec4 c) {
         vec3 curve = 1.055 * pow(max(c.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055;
         return vec4(mix(c.rgb * 12.92, curve, step(0.0031308, c.rgb)), c.a); })"},
      {"transposeMat3", "mat3 transposeMat3(mat3 m) { return transpose(m); }"},
      {"LinearToneMapping",
       "vec3 LinearToneMapping(vec3 c) { return clamp(c * toneMappingExposure, 0.0, 1.0); }"},
      {"ReinhardToneMapping", R"(vec3 ReinhardToneMapping(vec3 c) {
         return clamp(1.0 - 1.0 / (1.0 + c * toneMappingExposure), 0.0, 1.0); })"},
      // Hejl and Burgess-Dawson's curve, with its gamma taken out.
      {"CineonToneMapping", R"(vec3 CineonToneMapping(vec3 c) {
         vec3 x = max(c * toneMappingExposure - 0.004, 0.0);
         return pow(x * (6.2 * x + 0.5) / (x * (6.2 * x + 1.7) + 0.06), vec3(2.2)); })"},
      // Stephen Hill's fit. Here and below, matrices are written row by row.
      {"ACESFilmicToneMapping", R"(vec3 ACESFilmicToneMapping(vec3 c) {
         vec3 x = c * (toneMappingExposure / 0.6) *
             mat3(0.59719, 0.35458, 0.04823, 0.076, 0.90834, 0.01566, 0.0284, 0.13383, 0.83777);
         x = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
         return clamp(x * mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605,
                               -0.00327, -0.07276, 1.07602), 0.0, 1.0); })"},
      // A curve over 16.5 stops, in a gamut that is inset from Rec. 2020.
      {"AgXToneMapping", R"(vec3 AgXToneMapping(vec3 c) {
         vec3 x = c * toneMappingExposure *
             mat3(0.6274, 0.3293, 0.0433, 0.0691, 0.9195, 0.0113, 0.0164, 0.088, 0.8956) *
             mat3(0.8566272, 0.0951212, 0.0482516, 0.137319, 0.761242, 0.101439,
                  0.1118982, 0.0767994, 0.8113024);
         x = clamp((log2(max(x, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
         x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
         x *= mat3(1.1271006, -0.1106066, -0.0164939, -0.1413298, 1.1578237, -0.0164939,
                   -0.1413298, -0.1106066, 1.2519364);
         return clamp(pow(max(x, 0.0), vec3(2.2)) * mat3(1.6605, -0.5876, -0.0728,
             -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187), 0.0, 1.0); })"},
      // Khronos's PBR Neutral.
      {"NeutralToneMapping", R"(vec3 NeutralToneMapping(vec3 c) {
         c *= toneMappingExposure;
         float low = min(min(min(c.r, c.g), c.b), 0.08);
         c -= low * (1.0 - 6.25 * low);
         float peak = max(max(max(c.r, c.g), c.b), 0.76), pressed = 1.0 - 0.0576 / (peak - 0.52);
         return mix(vec3(pressed), c * (pressed / peak), 1.0 / (0.15 * (peak - pressed) + 1.0)); })"},
      {"CustomToneMapping", "vec3 CustomToneMapping(vec3 c) { return c; }"},
      {"LinearToGamma", R"(vec4 LinearToGamma(vec4 c, float gamma) {
         return vec4(pow(c.rgb, vec3(1.0 / gamma)), c.a); })"},
      {"GammaToLinear",
       "vec4 GammaToLinear(vec4 c, float gamma) { return vec4(pow(c.rgb, vec3(gamma)), c.a); }"},
      {"sRGBToLinear", "vec4 sRGBToLinear(vec4 c) { return sRGBTransferEOTF(c); }"},
      {"LinearTosRGB", "vec4 LinearTosRGB(vec4 c) { return sRGBTransferOETF(c); }"},
      {"linearToOutputTexel", "vec4 linearToOutputTexel(vec4 c) { return sRGBTransferOETF(c); }"},
  };
}

}  // namespace whorl::hosts
