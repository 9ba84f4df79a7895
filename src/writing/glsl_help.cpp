// GLSL's own names, as far as a fragment shader that Whorl draws can use them.

#include <array>
#include <string>

#include "writing/help.h"
#include "writing/scanned_text.h"

namespace whorl::writing {
namespace {

/// Of two names that suit a typed word equally, the earlier is offered first. An overload shares
/// the comment of the declaration before it.
constexpr std::string_view glsl_declarations = R"(
vec4 gl_FragCoord; // The pixel's centre, in pixels from the bottom left: the first is (0.5, 0.5).
vec4 gl_FragColor; // The colour to draw: red, green, blue and alpha, each from 0 to 1.
vec4 gl_FragData[8]; // The colour for each output. The first is the picture.
bool gl_FrontFacing; // Whether the front of the surface is seen.
vec4 gl_Position; // In a vertex shader, where the corner goes: -1 to 1 across the picture.
int gl_VertexID; // In a vertex shader, the corner's number.

T mix(T a, T b, T t); // Blends from a to b as t goes from 0 to 1.
T mix(T a, T b, float t);
T smoothstep(T edge0, T edge1, T x); // 0 below edge0 and 1 above edge1, with an eased ramp between.
T step(T edge, T x); // 0 where x is below edge, and otherwise 1.
T clamp(T x, T low, T high); // x, kept between low and high.
T min(T a, T b); // The smaller of the two.
T max(T a, T b); // The greater of the two.
T abs(T x); // x without its sign.
T sin(T angle); // The sine: a wave between -1 and 1 that repeats every 6.283 radians.
T cos(T angle); // The cosine: the sine's wave, but starting at 1.
T sign(T x); // -1, 0 or 1, as x is negative, zero or positive.
T floor(T x); // Rounds down to a whole number.
T ceil(T x); // Rounds up to a whole number.
T round(T x); // The nearest whole number.
T roundEven(T x); // The nearest whole number, with halves going to the even one.
T trunc(T x); // Rounds towards zero.
T fract(T x); // x - floor(x): a ramp from 0 to 1 that repeats.
T mod(T x, T y); // x - y * floor(x / y): a ramp from 0 to y that repeats.
T modf(T x, out T whole); // Splits x into its whole part and its fraction, which it returns.
T pow(T x, T y); // x to the power of y. It is undefined for a negative x.
T exp(T x); // e to the power of x.
T exp2(T x); // 2 to the power of x.
T log(T x); // The natural logarithm.
T log2(T x); // The logarithm to base 2.
T sqrt(T x); // The square root. It is undefined for a negative x.
T tan(T angle); // The tangent of an angle in radians.
T atan(T y, T x); // The angle of the point (x, y), from -pi to pi.
T atan(T slope); // The angle that has this tangent, from -pi / 2 to pi / 2.
T asin(T x); // The angle that has this sine, from -pi / 2 to pi / 2.
T acos(T x); // The angle that has this cosine, from 0 to pi.
T sinh(T x); // The hyperbolic sine.
T cosh(T x); // The hyperbolic cosine.
T tanh(T x); // The hyperbolic tangent, which squeezes any number smoothly into -1 to 1.
T asinh(T x); // The inverse of sinh.
T acosh(T x); // The inverse of cosh.
T atanh(T x); // The inverse of tanh.
T radians(T degrees); // Turns degrees into radians.
T degrees(T radians); // Turns radians into degrees.

float length(T v); // How long the vector is, which is its distance from the origin.
float distance(T a, T b); // How far apart the two points are.
float dot(T a, T b); // The sum of the components' products. For unit vectors, their angle's cosine.
vec3 cross(vec3 a, vec3 b); // A vector at right angles to both.
T normalize(T v); // The same direction, with a length of 1.
T reflect(T ray, T normal); // The ray's direction after it bounces off the surface.
T refract(T ray, T normal, float ratio); // The ray's direction after it bends into the surface.
T faceforward(T v, T ray, T normal); // v if the ray meets the surface's front, and otherwise -v.

vec4 texture(sampler2D picture, vec2 uv); // The colour at uv, which runs from 0 to 1.
vec4 texture(sampler2D picture, vec2 uv, float bias);
vec4 texture(samplerCube cube, vec3 direction); // The colour that is seen in that direction.
vec4 texture(sampler3D volume, vec3 uvw); // The colour at uvw, which runs from 0 to 1.
vec4 texture2D(sampler2D picture, vec2 uv); // The colour at uv. It is GLSL ES 1.00's `texture`.
vec4 texture2D(sampler2D picture, vec2 uv, float bias);
vec4 textureCube(samplerCube cube, vec3 direction); // GLSL ES 1.00's `texture` for a cube.
vec4 textureLod(sampler2D picture, vec2 uv, float level); // Reads a mipmap. Level 0 is sharpest.
ivec2 textureSize(sampler2D picture, int level); // The width and height, in texels.
vec4 texelFetch(sampler2D picture, ivec2 texel, int level); // One texel, with no filtering.
// Reads at uv, moved by a constant number of texels.
vec4 textureOffset(sampler2D picture, vec2 uv, ivec2 offset);
// Reads the mipmap that suits these changes of uv from one pixel to the next.
vec4 textureGrad(sampler2D picture, vec2 uv, vec2 dx, vec2 dy);
vec4 textureProj(sampler2D picture, vec3 uvw); // Reads at uvw.xy / uvw.z.
// textureLod, moved by a constant number of texels.
vec4 textureLodOffset(sampler2D picture, vec2 uv, float level, ivec2 offset);
// texelFetch, moved by a constant number of texels.
vec4 texelFetchOffset(sampler2D picture, ivec2 texel, int level, ivec2 offset);

T fwidth(T x); // How much x changes from one pixel to the next. It gives edges a pixel's softness.
T dFdx(T x); // How much x changes from this pixel to the one beside it.
T dFdy(T x); // How much x changes from this row of pixels to the next.
T inversesqrt(T x); // 1 / sqrt(x).
mat transpose(mat m); // The matrix with its rows and columns swapped.
mat inverse(mat m); // The matrix that undoes m.
float determinant(mat m); // The factor by which m scales areas or volumes.
mat outerProduct(vec column, vec row); // The matrix of each component of one times each of the other.
mat matrixCompMult(mat a, mat b); // Multiplies element by element, which a * b does not.
bool any(bvec v); // Whether any component is true.
bool all(bvec v); // Whether every component is true.
bvec not(bvec v); // Each component's opposite.
bvec lessThan(vec a, vec b); // a < b, for each component.
bvec lessThanEqual(vec a, vec b); // a <= b, for each component.
bvec greaterThan(vec a, vec b); // a > b, for each component.
bvec greaterThanEqual(vec a, vec b); // a >= b, for each component.
bvec equal(vec a, vec b); // a == b, for each component.
bvec notEqual(vec a, vec b); // a != b, for each component.
bool isnan(float x); // Whether x is not a number, as 0.0 / 0.0 is not.
bool isinf(float x); // Whether x is infinite.
int floatBitsToInt(float x); // The bits of x, as an int.
uint floatBitsToUint(float x); // The bits of x, as a uint.
float intBitsToFloat(int bits); // The float that has these bits.
float uintBitsToFloat(uint bits); // The float that has these bits.
uint packHalf2x16(vec2 v); // Stores two numbers as 16-bit floats.
vec2 unpackHalf2x16(uint bits); // Undoes packHalf2x16.
uint packUnorm2x16(vec2 v); // Stores two numbers from 0 to 1 in 16 bits each.
vec2 unpackUnorm2x16(uint bits); // Undoes packUnorm2x16.
uint packSnorm2x16(vec2 v); // Stores two numbers from -1 to 1 in 16 bits each.
vec2 unpackSnorm2x16(uint bits); // Undoes packSnorm2x16.
)";

struct WordHelp {
  std::string_view words;
  std::string_view help;
};

constexpr auto glsl_types = std::to_array<WordHelp>({
    {"float", "A number with a fraction, such as 0.5."},
    {"vec2", "Two floats, x and y, such as a place in the picture."},
    {"vec3", "Three floats: x, y and z, or red, green and blue."},
    {"vec4", "Four floats: x, y, z and w, or red, green, blue and alpha."},
    {"int", "A whole number."},
    {"bool", "Either true or false."},
    {"void", "What a function returns if it gives nothing back."},
    {"mat2 mat3 mat4", "A square matrix of floats, which is written column by column."},
    {"sampler2D", "A picture that the shader can read."},
    {"samplerCube", "Six pictures around a point, which are read by direction."},
    {"sampler3D", "A block of texels, which is read with three coordinates."},
    {"uint", "A whole number that is never negative, such as 7u."},
    {"ivec2 ivec3 ivec4", "A vector of whole numbers."},
    {"uvec2 uvec3 uvec4", "A vector of whole numbers that are never negative."},
    {"bvec2 bvec3 bvec4", "A vector of bools."},
    {"mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3", "A matrix of so many columns by so many rows."},
});

constexpr auto glsl_keywords = std::to_array<WordHelp>({
    {"uniform", "A value that is given from outside, and is the same for every pixel."},
    {"return", "Ends the function, and gives its result."},
    {"const", "A value that never changes."},
    {"if else", "Chooses what to run by a condition."},
    {"for while do", "Repeats for as long as a condition holds."},
    {"break", "Leaves the loop or the switch."},
    {"continue", "Goes on to the loop's next iteration."},
    {"discard", "Leaves this pixel undrawn."},
    {"true false", "The two values of a bool."},
    {"varying", "A value from the vertex shader, which is blended from corner to corner."},
    {"in", "An input of the shader, or a parameter that the function gets a copy of."},
    {"out", "An output of the shader, or a parameter that the function writes."},
    {"inout", "A parameter that the function both reads and writes."},
    {"struct", "A type that is made of named members."},
    {"switch case default", "Chooses what to run by a whole number's value."},
    {"precision highp mediump lowp", "How exact numbers must be. Whorl always uses 32 bits."},
    {"attribute", "In a vertex shader, a value that each corner has."},
    {"flat", "A varying that is not blended from corner to corner."},
    {"layout", "Says where a variable is bound, as in layout(location = 0)."},
});

Symbols read_glsl_symbols() {
  Symbols symbols;
  const auto add_words = [&](const auto& table, CodeName::Kind kind) {
    for (const auto& [words, help] : table) {
      std::string storage;
      for (const glsl::Token& word : glsl::lex(words, 0, storage).tokens) {
        const std::string name(word.text);
        symbols.push_back({{kind, name, name, {}, std::string(help)}});
      }
    }
  };
  // `f` should offer `float` before `floor`, but `s` should offer `smoothstep` before `sampler2D`.
  constexpr std::size_t commonest_types = 7;
  add_words(std::span(glsl_types).first(commonest_types), CodeName::Kind::type);
  constexpr std::size_t commonest_keywords = 4;
  add_words(std::span(glsl_keywords).first(commonest_keywords), CodeName::Kind::keyword);
  const ScannedText scanned(glsl_declarations, "");
  for (Symbol symbol : scanned.symbols()) {
    if (!symbol.is_global()) continue;
    if (symbol.shown.help.empty()) symbol.shown.help = symbols.back().shown.help;
    symbols.push_back(std::move(symbol));
  }
  add_words(std::span(glsl_types).subspan(commonest_types), CodeName::Kind::type);
  add_words(std::span(glsl_keywords).subspan(commonest_keywords), CodeName::Kind::keyword);
  return symbols;
}

}  // namespace

const Symbols& glsl_symbols() {
  static const Symbols symbols = read_glsl_symbols();
  return symbols;
}

}  // namespace whorl::writing
