#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "base/error.h"
#include "glsl/compile.h"
#include "glsl/dialect.h"
#include "glsl/preprocessor.h"
#include "glsl/rewrites.h"

namespace whorl::glsl {
namespace {

using testing::HasSubstr;

/// `#include` always finds the file itself.
Tokens preprocess(Sources& sources, const std::string& text) {
  const SourceFile& file = sources.add("a.frag", text);
  Preprocessor preprocessor(
      sources, [&](const Token&) { return Included{&file, file.tokens}; }, 100);
  Tokens tokens = preprocessor.run(file.tokens);
  simplify(tokens, sources);
  return tokens;
}

std::string expanded(const std::string& text) {
  Sources sources;
  std::string result;
  for (const Token& token : preprocess(sources, text)) {
    result += (result.empty() ? "" : " ") + std::string(token.text);
  }
  return result;
}

Compiled compile_text(const std::string& text) {
  const auto sources = std::make_shared<Sources>();
  return compile(preprocess(*sources, text), sources, {});
}

/// "line:column: message", or nothing if it compiles.
std::string error_in(const std::string& text) {
  try {
    compile_text(text);
    return "";
  } catch (const Failure& failure) {
    const SourceLocation where = failure.diagnostics()[0].location.value_or(SourceLocation());
    return std::to_string(where.line) + ":" + std::to_string(where.column) + ": " + failure.what();
  }
}

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

struct Pair {
  std::string text;
  const char* expected;
};

TEST(Preprocessor, ExpandsAsCDoes) {
  const Pair cases[] = {
      {"#define A B\n#define B A\nA B", "A B"},
      {"#define t (t * 2)\n#define f(x) x x\nf(t)", "( t * 2 ) ( t * 2 )"},
      {"#define f(x) x\nf(f(1)) f f((a, b))", "1 f ( a , b )"},
      {"#define f(x) g\n#define g(x) [x]\nf(1)(2)", "[ 2 ]"},
      {"#define f(a) a * g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
      {"#define f (x)\n#define g() 1\nf g()", "( x ) 1"},
      {"#define j(a, b) a##b\n#define x 1\nj(x, y) j(, x) j(vec, 2)", "xy 1 vec2"},
      {"#define f(a, b) a b\nf(1,\n#if 0\n2\n#else\n3\n#endif\n)", "1 3"},
      {"#define A 1\nA\n#define A 2\nA\n#undef A\nA", "1 2 A"},
      {"#if 0\n#bad ' @\n#elif defined A || 1 + 2 * 3 == 7\nb\n#elif 1/0\n#else\nc\n#endif", "b"},
      {"#if 0 && 1 / 0 || -1 >> 1 == -1 && 0x10 == 020 && !MISSING\na\n#endif", "a"},
      {"__LINE__\n#line 40 2\n__LINE__ __FILE__ __VERSION__", "1 40 2 100"},
      {"#define f(a) a __LINE__\nf(__LINE__\n)", "2 3"},
      {"#version 330\n#ifndef GL_ES\n__VERSION__\n#endif", "330"},
      {"#pragma once\na\n#ifndef B\n#define B\n#endif\n#extension X : require", "a"},
      {"#define A 1 /*\n*/ 2\nA // \\\nhidden", "1 2"},
      {"#define A 1 \\  \n 2\nA ve\\\nc2 \\", "1 2 vec2"},
      {"\xEF\xBB\xBF#define A 1\r\nA\r#define B 2\rB\xC2\xA0// d\xE9grad\xE9", "1 2"},
      {"a { #region it's folded\nb #endregion", "a { b"},
      {"precision mediump float; lowp float x = 1.5f + 2F + 0xf + 1e-2f;",
       "float x = 1.5 + 2. + 0xf + 1e-2 ;"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(expanded(text), expected) << text;
}

TEST(Errors, NameThePlaceInPlainWords) {
  const Pair cases[] = {
      {"float speed;\nvoid main() {\n  speed = sped * 2.;\n}",
       "3:11: 'sped' is not declared; did you mean 'speed'?"},
      {"void main() {\n  float a = 1.\n  float b;\n}", "2:13: expected ';' after '1.'"},
      {"void main() { vec3 a = vec2(1); }", "1:20: cannot turn vec2 into vec3"},
      {"void main() { vec3(1) * mat2(1); }", "1:23: '*' does not work between vec3 and mat2"},
      {"void main() { smoothstap(0., 1., .5); }",
       "1:15: there is no function 'smoothstap'; did you mean 'smoothstep'?"},
      {"void main() { mix(1., 2.); }", "1:15: no version of 'mix' takes arguments of these types"},
      {"void main() { later(); }\nvoid later() {}",
       "1:15: 'later' is called before it is declared; move it up"},
      {"void absent();\nvoid main() { absent(); }",
       "0:0: 'absent' is declared and called, but has no body"},
      {"void again() { again(); }\nvoid main() { again(); }",
       "0:0: a function calls itself, which GLSL does not allow"},
      {"float a\\\nb;\r#define BAD \\\n nothing\nvoid main() { ab = BAD; }",
       "5:20: 'nothing' is not declared"},
      {"void main() { float x = 1;\nx = y; }", "2:5: 'y' is not declared"},
      {"void main() {\n  sin(1.;\n}", "2:6: this '(' is never closed"},
      {"void main() {}}", "1:15: this '}' closes nothing"},
      {"a\n/* b", "2:1: this comment is never closed"},
      {"#ifdef A\n", "1:2: this has no '#endif'"},
      {"#defin A", "1:2: there is no directive '#defin'; did you mean 'define'?"},
      {"#define f(a) a\nf(1, 2)", "2:1: the macro 'f' takes 1 argument, not 2"},
      {"#error too old", "1:2: #error too old"},
      {"float x = \xE2\x88\x92 1.;", "1:11: '\xE2\x88\x92' has no meaning in GLSL"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(error_in(text), expected) << text;
}

TEST(Limits, RefuseWithTheFigure) {
  const Pair cases[] = {
      {"#define A(x) x x x x x x x x\nA(A(A(A(A(A(A(A(A(A(1))))))))))", "limit of 4 million"},
      {"#define A(x) x\n" + repeated("A(", 300) + repeated(")", 300), "limit of 256"},
      {"#if " + repeated("(", 300), "limit of 256"},
      {repeated("{", 300) + repeated("}", 300), "limit of 256"},
      {"void main() { " + repeated("- ", 20'000) + "gl_FragCoord; }", "limit of 10000"},
      {"#include \"a.frag\"", "limit of 64"},
      {std::string(1001, 'x'), "limit of 1000"},
      {std::string((4 << 20) + 1, ' '), "limit of 4 MB"},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_THAT(error_in(text), HasSubstr(expected)) << text.substr(0, 60);
  }
}

TEST(Limits, ContainGlslang) {
  std::string doubling = "struct S0 { vec4 a, b; };\n";
  for (int i = 1; i < 4; ++i) {
    doubling += "struct S" + std::to_string(i) + " { S" + std::to_string(i - 1) + " a[200]; };\n";
  }
  EXPECT_THAT(error_in(doubling + "uniform S3 x, y; void main() { if (x == y) discard; }"),
              HasSubstr("limit of"));
  EXPECT_THAT(error_in("uniform float x; void main() { x" + repeated("+x", 300'000) + "; }"),
              HasSubstr("limit of"));
}

TEST(Leniency, BrowsersFormsNeedNoDesktopGlsl) {
  for (const char* text : {
           "float sample, buffer, shared, filter, smooth; void main() { sample = buffer; }",
           "uniform sampler2D texture; void main() { texture2D(texture, vec2(7 % 5)); }",
           "float round(float x) { return x; } void main() { round(1.); 1 << 2; }",
           "float max(vec2 v) { return max(v.x, v.y); } void main() { max(vec2(1)); }",
           "struct input { int half; }; void main() { input output; output.half = 1; }",
           "void main() { float length = length(vec2(1)); length = length(vec3(length)); };",
           "uniform float t; float g = sin(t); const float h = t; void main() {}",
           "struct S { int i; }; void main() { vec2 a, S, b; S.x = b.y; }",
           "const mat2 a = inverse(mat2(2)), b = a * a; const vec2 c = b[0]; void main() {}",
           "uniform sampler2D s; void main() { texture2DLodEXT(s, dFdx(vec2(1)), 0.); }",
       }) {
    ASSERT_EQ(error_in(text), "") << text;
    EXPECT_FALSE(compile_text(text).refusal_by_es) << text;
  }
}

TEST(Leniency, FallsBackToDesktopGlsl) {
  for (const char* text : {"void main() { float x = 1; }", "uniform float x = 1.; void main() {}",
                           "void main() { int a[2] = {1, 2}; fma(1., 2., 3.); }"}) {
    EXPECT_TRUE(compile_text(text).refusal_by_es) << text;
  }
}

TEST(Shader, KeepsTheUsersNamesAndPlaces) {
  const auto shader =
      compile_text("uniform float sample;\nvoid main() {\n  whorl_output = vec4(sample); }").shader;
  const std::string bytes(reinterpret_cast<const char*>(shader->spirv.data()),
                          shader->spirv.size() * sizeof(std::uint32_t));
  EXPECT_THAT(bytes, HasSubstr(std::string("\0sample\0", 8)));
  const std::optional<SourceLocation> where = shader->locate(first_token_line + 11);
  ASSERT_TRUE(where);
  EXPECT_EQ(where->line, 3);
  EXPECT_EQ(where->column, 18);
  for (const int of_no_token : {0, 1'000'000}) {
    const SourceLocation only_file = shader->locate(of_no_token).value();
    EXPECT_EQ(only_file.file, where->file);
    EXPECT_EQ(only_file.line, 0);
  }
}

}  // namespace
}  // namespace whorl::glsl
