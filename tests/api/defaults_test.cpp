// Values that become a shader's defaults, and the order in which parameters are listed.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "os/temporary_folder.h"
#include "whorl/defaults.h"

namespace whorl::defaults_test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Key;
using Values = std::map<std::string, std::string>;

class Defaults : public testing::Test {
 protected:
  fs::path write(const std::string& name, const std::string& text) const {
    std::ofstream(folder.path() / name) << text;
    return fs::canonical(folder.path() / name);
  }

  NewDefaults change(const fs::path& input, const Values& values) const {
    const Result<NewDefaults> result = change_defaults(input, options, values);
    EXPECT_TRUE(result) << to_string(result.errors()[0]);
    return result ? *result : NewDefaults();
  }

  /// `marked` has `«OLD→NEW»` wherever the file is to change.
  static std::string side(std::string marked, bool after) {
    constexpr std::string_view open = "«", arrow = "→", close = "»";
    for (std::size_t start = 0; (start = marked.find(open)) != std::string::npos;) {
      const std::size_t middle = marked.find(arrow, start);
      const std::size_t end = marked.find(close, middle);
      const std::size_t from = after ? middle + arrow.size() : start + open.size();
      marked.replace(start, end + close.size() - start,
                     marked.substr(from, (after ? end : middle) - from));
    }
    return marked;
  }

  void expect_change(const std::string& name, const std::string& marked, const Values& values) {
    const fs::path input = write(name, side(marked, false));
    NewDefaults result = change(input, values);
    EXPECT_THAT(result.refused, IsEmpty());
    EXPECT_EQ(result.texts[input], side(marked, true));
  }

  std::vector<std::string> names_in(const std::string& name, const std::string& text) const {
    const Program program = *Program::load(write(name, text), options);
    std::vector<std::string> names;
    for (const Parameter& one : program.parameters()) names.push_back(one.name);
    return names;
  }

  os::TemporaryFolder folder;
  LoadOptions options = {.cache_folder = folder.path() / "cache"};
};

TEST_F(Defaults, GoIntoComments) {
  expect_change(
      "a.frag",
      "\xEF\xBB\xBFuniform float a;  // = «1.0→2.5» [0, 4] how fast\r\n"
      "uniform float b;«→ // = -1.0»\r\n"
      "uniform int c; //«→ = 3» [0, 9]\r\n"
      "uniform float d; //«→ = 2.0;» - 1 is backwards\r\n"
      "uniform vec3 e /* = vec3(1., «.5→0.25», 0) */;\r\n"
      "uniform vec3 f; // = «red→#00ff00»\r\n"
      "uniform float g«→ /* = 5.0 */», h, i«→ /* = 6.0 */»; // = 1\r\n"
      "uniform vec2 j«→ /* = vec2(1.0, 2.0) */»; uniform bool k; // = «false→true»\r\n"
      "uniform float l; // = «0→(0.5 + sin(time))» moves\r\n"
      "uniform float m; // = «0→(0: 0; 2 ease-in: 1)»\r\n"
      "uniform vec3 n; // = «vec3(0.5)→vec3(0.1, 0.2, 0.3)»\r\n"
      "void main() { gl_FragColor = vec4(e + f + n, a + b + float(c) + d + g + h + i + j.x + "
      "float(k) + l + m); }",
      {{"a", "2.5"},
       {"b", "-1"},
       {"c", "3"},
       {"d", "2"},
       {"e", "1, 0.25, 0"},
       {"f", "#00ff00"},
       {"g", "5"},
       {"i", "6"},
       {"j", "1, 2"},
       {"k", "true"},
       {"l", "0.5 + sin(time)"},
       {"m", "0: 0; 2 ease-in: 1"},
       {"n", "0.1, 0.2, 0.3"}});
}

TEST_F(Defaults, KeepTheRangeAndDescriptionOfASharedComment) {
  expect_change("a.frag",
                "uniform float x«→ /* = 3.0 [0,10] size */», y; // = 5 [0,10] size\n"
                "uniform float z, w«→ /* = 4.0 [1, 8] a * / b */»; // [1, 8] a */ b\n"
                "void main() { gl_FragColor = vec4(x, y, z, w); }",
                {{"x", "3"}, {"w", "4"}});
}

TEST_F(Defaults, GoIntoKnobsAndInitialisers) {
  expect_change("a.frag", R"(#version 330
#if 0
#define STEPS 1
#else
#define STEPS «64→32» // [8, 256]
#endif
#define TINT «(vec3(1))→vec3(1.0, 0.0, 0.0)»
const float A = 1.0, B = «-2.→0.5»;
uniform float u = «2.0 * 3.0→7.0»;
out vec4 color;
void main() { color = vec4(TINT, float(STEPS) + A + B + u); })",
                {{"STEPS", "32"}, {"TINT", "red"}, {"B", "0.5"}, {"u", "7"}});
}

TEST_F(Defaults, GoWhereEachHostKeepsThem) {
  expect_change("a.fs", R"(/*{ "DESCRIPTION": "a \"{\" and more", "INPUTS": [
  { "DEFAULT": «0.5→0.75», "NAME": "level", "TYPE": "float" },
  {
    "NAME": "tint",«→
    "DEFAULT": [1.0, 0.0, 0.0, 1.0],»
    "TYPE": "color"
  },
  {"NAME": "at", "TYPE": "point2D", "DEFAULT": [ 0,
      «1→2.0» ]}
]}*/
void main() { gl_FragColor = tint * level * at.x; })",
                {{"level", "0.75"}, {"tint", "red"}, {"at", "0, 2"}});
  expect_change("a.gdshader", R"(shader_type canvas_item;
uniform float speed : hint_range(0, 4) = «1.0→3.0»;
uniform vec4 tint : source_color«→ = vec4(0.0, 0.0, 1.0, 1.0)»; // the rim
void fragment() { COLOR = tint * speed; })",
                {{"speed", "3"}, {"tint", "blue"}});
  expect_change("a.glsl", R"(#iUniform float a = «1.0→2.0» in { 0.0, 5.0 }
#iUniform color3 b = color3(1.0, «1.0→0.0», 1.0)
#iUniform float c«→ = 0.5» in { 0.0, 1.0 }
void mainImage(out vec4 color, vec2 at) { color = vec4(b, a + c); })",
                {{"a", "2"}, {"b", "1, 0, 1"}, {"c", "0.5"}});
  expect_change("main.lua", R"(local shader = love.graphics.newShader[[ extern vec2 at;
extern number level;«→ // = 0.5»
vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return vec4(at, level, 1.0); }]]
shader:send("at", {«1→3.0», 2})
)",
                {{"at", "3, 2"}, {"level", "0.5"}});
  write("b.gdshader",
        "shader_type canvas_item;\nuniform vec3 tint : source_color = vec3(1.0);\n"
        "void fragment() { COLOR = vec4(tint, 1.0); }");
  expect_change("b.tres", R"([gd_resource type="ShaderMaterial" format=3]
[ext_resource type="Shader" path="b.gdshader" id="1"]
[resource]
shader = ExtResource("1")
shader_parameter/tint = Color(1, «0→0.5», 0, 1)
)",
                {{"tint", "1, 0.5, 0"}});
}

TEST_F(Defaults, GoIntoEveryTabOfASavedShadertoy) {
  expect_change("a.json", R"({"Shader": {"renderpass": [
  {"name": "Image", "type": "image", "inputs": [{"id": "4dXGR8", "channel": 0, "ctype": "buffer"}],
   "code": "#define K «1.→2.0»\nvoid mainImage(out vec4 c, vec2 p) { c = K * texture(iChannel0, p); }"},
  {"name": "Buffer A", "type": "buffer", "outputs": [{"id": "4dXGR8", "channel": 0}],
   "code": "\n#define K «1.→2.0»\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(K); }"}]}})",
                {{"K", "2"}});
}

TEST_F(Defaults, GoIntoASceneWhereTheShaderCannotHaveThem) {
  const std::string shader =
      "uniform float a; // = «1→2.0»\nuniform float b; // = 1\n#define K 1.0\n"
      "void main() { gl_FragColor = vec4(a + b + K); }";
  const fs::path own = write("own.frag", side(shader, false));
  write("twice.frag", side(shader, false));
  const std::string scene =
      "[[layer]]\nname = 'own'\nshader = 'own.frag'\nset.b = «3→4»\nset.K = «3→5»\n"
      "[[layer]]\nname = 'one'\nshader = 'twice.frag'\n«→set.a = 6\n»"
      "[[layer]]\nname = 'two'\nshader = 'twice.frag'\n"
      "[[layer]]\nname = 'foam'\nshader = '@foam'\n«→set.radius = 0.25\n»";
  const fs::path input = write("s.toml", side(scene, false));
  const NewDefaults result = change(
      input,
      {{"own.a", "2"}, {"own.b", "4"}, {"own.K", "5"}, {"one.a", "6"}, {"foam.radius", "0.25"}});
  EXPECT_EQ(result.texts,
            (decltype(result.texts){{own, side(shader, true)}, {input, side(scene, true)}}));
}

TEST_F(Defaults, AreRefusedWhereTheyWouldNotWork) {
  const fs::path input = write("a.frag", R"(#define K 1.0
const int N = 2;
uniform float a;
void main() { float list[N]; list[0] = a; gl_FragColor = vec4(K * list[0]); })");
  const NewDefaults result =
      change(input, {{"K", "time"}, {"N", "0"}, {"a", "1 */ 2"}, {"none", "1"}});
  EXPECT_THAT(result.refused, ElementsAre(Key("K"), Key("N"), Key("a"), Key("none")));
  EXPECT_THAT(result.texts, IsEmpty());
}

TEST_F(Defaults, ParametersAreListedAsTheyAreDeclared) {
  EXPECT_THAT(names_in("a.glsl", R"(uniform float a;
uniform float b; // = 1
uniform float c;
void mainImage(out vec4 color, vec2 p) {
  color = texture(iChannel1, p) * c * b * a + texture(iChannel0, p);
})"),
              ElementsAre("a", "b", "c", "iChannel0", "iChannel1"));
  EXPECT_THAT(names_in("a.json", R"({"Shader": {"renderpass": [
  {"name": "Image", "type": "image",
   "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }"},
  {"name": "Buffer A", "type": "buffer", "outputs": [{"id": "4dXGR8", "channel": 0}],
   "code": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel1, p); }"}]}})"),
              ElementsAre("iChannel0", "iChannel1"));
}

}  // namespace
}  // namespace whorl::defaults_test
