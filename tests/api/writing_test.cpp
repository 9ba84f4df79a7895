// Completion, help, definitions and templates. In each text, `$` marks the cursor.

#include "whorl/writing.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <set>

#include "whorl/renderer.h"
#include "whorl/templates.h"

namespace whorl::writing_test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Writing : public testing::Test {
 protected:
  Writing() {
    std::string name = fs::temp_directory_path() / "whorl-XXXXXX";
    folder = fs::canonical(::mkdtemp(name.data()));
    options.cache_folder = folder / "cache";
    options.stand_ins = true;
    input = file = folder / "a.frag";
  }
  void TearDown() override { fs::remove_all(folder); }

  fs::path write(const std::string& name, const std::string& text) const {
    fs::create_directories((folder / name).parent_path());
    std::ofstream(folder / name) << text;
    return folder / name;
  }

  NameIndex index_of(std::string text) {
    cursor = text.find('$');
    options.editing.texts[file] = text.erase(cursor, 1);
    return {*Surroundings::read(input, file, options), text};
  }

  std::vector<std::string> offered(const std::string& text) {
    const NameIndex index = index_of(text);
    std::vector<std::string> names;
    for (const CodeName& one : index.complete(cursor).names) names.push_back(one.name);
    return names;
  }

  CodeName meaning(const std::string& text) {
    const NameIndex index = index_of(text);
    const std::vector<CodeName> names = index.look_up(cursor);
    return names.empty() ? CodeName() : names[0];
  }

  /// As `FILE:LINE:COLUMN`.
  std::string definition(const std::string& text) {
    const SourceLocation where = meaning(text).definition.value_or(SourceLocation());
    return fs::path(where.file).filename().string() + ':' + std::to_string(where.line) + ':' +
           std::to_string(where.column);
  }

  /// As `FUNCTION: PARAMETER`.
  std::string argument(const std::string& text) {
    const NameIndex index = index_of(text);
    const std::optional<Call> call = index.call_at(cursor);
    return call ? call->overloads[0].name + ": " + call->overloads[0].parameters.at(call->argument)
                : "none";
  }

  fs::path folder;
  fs::path input;
  fs::path file;
  LoadOptions options;
  std::size_t cursor = 0;
};

TEST_F(Writing, OffersWhatIsInScopeWithTheNearestFirst) {
  EXPECT_THAT(offered("uniform float zz_global;\n#define zz_macro 1\n"
                      "float zz_function(float zz_elsewhere) { float zz_hidden; return 0.0; }\n"
                      "void main(int zz_parameter) {\n"
                      "  for (int zz_over = 0; zz_over < 3; ++zz_over) { float zz_inner; }\n"
                      "  for (int zz_counter = 0;;) {\n"
                      "    highp vec2 zz_a = vec2(1, 2), zz_b;\n"
                      "    zz_a = sin(zz$\n"
                      "    float zz_later;\n"
                      "  }\n}\nfloat zz_below;"),
              ElementsAre("zz_b", "zz_a", "zz_counter", "zz_parameter", "zz_function", "zz_macro",
                          "zz_global"));
  EXPECT_THAT(offered("#version 300 es\nunifo$"), ElementsAre("uniform"));
  EXPECT_THAT(offered("void main() { smoo$"), ElementsAre("smoothstep"));
  EXPECT_THAT(offered("void mainImage(out vec4 c, vec2 p) { c = vec4(resol$"),
              ElementsAre("iResolution", "iChannelResolution"));
}

TEST_F(Writing, OffersNothingWhereNoNameIsUsed) {
  for (const char* text :
       {"// si$", "/* a\n si$ */", "float a = 1.f$", "float si$", "#define si$", "float a, si$;",
        "#pragma de$", "#include \"si$\"", "vec2 p; float a = p.s$"}) {
    EXPECT_THAT(offered(text), IsEmpty()) << text;
  }
}

TEST_F(Writing, OffersTheMembersOfAStruct) {
  const std::string types =
      "struct Ray { vec3 from, to; };\nstruct Hit { Ray rays[2]; float t; };\n"
      "Hit trace(float t);\nuniform Block { float open; };\n";
  EXPECT_THAT(offered(types + "void main() { Hit hit; hit.$"), ElementsAre("t", "rays"));
  EXPECT_THAT(offered(types + "void main() { trace(sin(1.0)).rays[1].fr$"), ElementsAre("from"));
  EXPECT_THAT(offered(types + "void main() { fro$"), Not(Contains("from")));
  EXPECT_THAT(offered(types + "void main() { ope$"), ElementsAre("open"));
}

TEST_F(Writing, OffersEachHostItsOwnNames) {
  EXPECT_THAT(offered("shader_type canvas_item;\nvoid fragment() { FRAGC$"),
              ElementsAre("FRAGCOORD"));
  EXPECT_THAT(offered("shader_type canvas_item;\nvoid fragment() { gl_$"), IsEmpty());
  EXPECT_THAT(offered("shader_type canvas_item;\nuniform float a : hint_ra$"),
              ElementsAre("hint_range"));
  EXPECT_THAT(offered("void main() { SCREEN_U$"), IsEmpty());
  EXPECT_THAT(offered("in vec2 vTextureCoord; uniform sampler2D uTexture; uniform vec4 uInputC$"),
              ElementsAre("uInputClamp"));
  EXPECT_EQ(meaning(R"(/*{"INPUTS": [{"NAME": "tint", "TYPE": "color"}]}*/ void main() { ti$nt)")
                .signature,
            "uniform vec4 tint");
  input = file = folder / "a.lua";
  const std::string lua = "local other = [[\nextern number mine;\nvec4 effect(Image i) { ";
  EXPECT_EQ(meaning(lua + "Tex$el(\n]]").signature, "vec4 Texel(sampler2D picture, vec2 uv)");
  EXPECT_EQ(definition(lua + "mi$ne }]]"), "a.lua:2:15");
  EXPECT_THAT(offered(lua + "othe$ }]]"), IsEmpty());
  EXPECT_THAT(offered(lua + "}]]\nlove.$"), IsEmpty());
}

TEST_F(Writing, ExplainsANameByItsDeclarationAndItsComment) {
  const std::string text =
      "uniform vec3 tint; // of the sea\n\n// Noise,\n// from 0 to 1.\n"
      "float noise(in vec2 p,\n    float octaves[2]) { return 0.0; }\n"
      "#define TWICE(x) (2.0 * (x))\nconst float TAU = 6.28;\nuniform float u_time;\n"
      "void main() { ";
  EXPECT_EQ(meaning(text + "$tint").help, "of the sea");
  EXPECT_EQ(meaning(text + "noise$(").help, "Noise, from 0 to 1.");
  EXPECT_EQ(meaning(text + "no$ise").signature, "float noise(in vec2 p, float octaves[2])");
  EXPECT_EQ(meaning(text + "TW$ICE").signature, "#define TWICE(x) (2.0 * (x))");
  EXPECT_EQ(meaning(text + "T$AU").signature, "const float TAU = 6.28");
  EXPECT_THAT(meaning(text + "u_$time").help, HasSubstr("Seconds"));
  EXPECT_THAT(meaning(text + "fr$act(").help, HasSubstr("floor"));
  EXPECT_EQ(meaning(text + "// ti$nt").name, "");
}

TEST_F(Writing, FindsTheArgumentThatIsBeingWritten) {
  EXPECT_EQ(argument("void main() { mix(a, sin(b), $"), "mix: T t");
  EXPECT_EQ(argument("void main() { mix(a, sin($b), c)"), "sin: T angle");
  EXPECT_EQ(argument("void main() { clamp(a[f(1, 2)], (vec2(1, $"), "clamp: T low");
  EXPECT_EQ(argument("void main() { texture(a, b, $"), "texture: float bias");
  EXPECT_EQ(argument("#define F(a, b) a\nvoid main() { F(1,\n$"), "F: b");
  EXPECT_EQ(argument("void main() { sin(a)$"), "none");
  EXPECT_EQ(argument("float f(float a, $"), "none");
}

TEST_F(Writing, FindsDefinitionsPastMistakes) {
  EXPECT_EQ(definition("float a;\nvoid main() {\n  float a;\n  a$ = 1.0;\n}"), "a.frag:3:9");
  EXPECT_EQ(definition("float a;\nvoid main() {\n  { float a; }\n  a$;\n}"), "a.frag:1:7");
  EXPECT_EQ(definition("float f(int);\nfloat g() { f$(1); }\nfloat h() {}\n"), "a.frag:1:7");
  EXPECT_EQ(definition("float f();\nfloat g() { f$(); }\nfloat f() {}\n"), "a.frag:3:7");
  EXPECT_EQ(definition("void f() { if (x) { sin(\nvoid g() {}\nvoid h() { g$(); }"), "a.frag:2:6");
  EXPECT_EQ(definition("void f() {\n  a = sin(1.0\n  float b;\n  b$; }))"), "a.frag:3:9");
  EXPECT_EQ(definition("unif\r\nfloat f() {}\r\nvoid main() { f$(); }"), "a.frag:2:7");
}

TEST_F(Writing, FindsDefinitionsInIncludesAndCommonFiles) {
  write("lib/outer.glsl", "#include \"inner.glsl\"\n#include \"outer.glsl\"\n");
  write("lib/inner.glsl", "\nfloat deep() { return 1.0; }");
  const std::string shader = "#include \"lib/outer.glsl\"\nvoid mainImage(out vec4 c, vec2 p) { ";
  EXPECT_EQ(definition(shader + "de$ep("), "inner.glsl:2:7");
  EXPECT_EQ(definition("#include \"lib/ou$ter.glsl\""), "outer.glsl:1:0");

  write("common.glsl", "const float SHARED = 1.0;");
  input = write("a.toml", "common = 'common.glsl'\n[[layer]]\nshader = 'a.frag'\n");
  EXPECT_EQ(definition(shader + "SHA$RED"), "common.glsl:1:13");
  // A file that is only included has the host of the shader that includes it.
  for (const char* name : {"common.glsl", "lib/inner.glsl"}) {
    file = folder / name;
    EXPECT_THAT(offered("float f() { return iFrameR$"), ElementsAre("iFrameRate")) << name;
  }

  input = write("toy.json", R"({"renderpass": [{"type": "image", "code": ""},
                                {"type": "common", "code": "\n#define RED 1"}]})");
  file = input.string() + " (Image)";
  EXPECT_EQ(definition("R$ED"), "toy.json (Common):2:9");

  write("game/project.godot", "config_version=5\n");
  write("game/noise.gdshaderinc", "float noise() { return 0.0; }");
  input = file = folder / "game/a.gdshader";
  EXPECT_EQ(definition("shader_type canvas_item;\n#include \"res://noise.gdshaderinc\"\nno$ise"),
            "noise.gdshaderinc:1:7");
}

TEST_F(Writing, AnswersAtEveryStateOfATextThatIsBeingTyped) {
  const std::string_view text = find_template("isf")->source;
  const Surroundings surroundings;
  for (std::size_t size = 0; size <= text.size(); ++size) {
    for (const std::string_view part : {text.substr(0, size), text.substr(size)}) {
      const NameIndex index(surroundings, part);
      EXPECT_LE(index.complete(part.size()).start, part.size());
      EXPECT_THAT(index.look_up(part.size() + 1), IsEmpty());
      EXPECT_FALSE(index.call_at(0));
    }
  }
}

TEST_F(Writing, EachHostHasATemplateThatDrawsInIt) {
  for (const std::string& host : host_names()) EXPECT_TRUE(find_template(host)) << host;
  for (const Template& one : templates()) {
    SCOPED_TRACE(one.name);
    const fs::path path = folder / one.name / ("new" + std::string(one.ending));
    ASSERT_TRUE(write_template(one, path));
    options.monitor.on_diagnostic = [](const Diagnostic& message) {
      EXPECT_EQ(message.severity, Severity::note) << message.message;
    };
    const Result<Program> program = Program::load(path, options);
    ASSERT_TRUE(program) << to_string(program.errors()[0]);
    // Godot 3 is told from 4 within that host.
    EXPECT_EQ(program->host_variant(), one.name == "godot3" ? "godot" : one.name);
    constexpr int side = 16;
    Renderer renderer = *Renderer::create(*program, {.size = {{side, side}}, .expected_frames = 1});
    std::vector<std::uint32_t> pixels(std::size_t{side} * side);
    ASSERT_TRUE(renderer.render({}, {pixels.data(), {side, side}}));
    EXPECT_GT(std::set(pixels.begin(), pixels.end()).size(), 1);
  }
}

TEST_F(Writing, EachNameOfEachHostHasHelp) {
  for (const Template& one : templates()) {
    if (one.name == "scene") continue;
    input = file = folder / ("new" + std::string(one.ending));
    for (const char* ending : {"\n$", "\nuniform float $"}) {
      const NameIndex index = index_of(std::string(one.source) + ending);
      for (const CodeName& name : index.complete(cursor).names) {
        const bool is_own = name.definition || name.name == "tint" || name.name == "rings";
        EXPECT_TRUE(is_own || name.help.ends_with('.')) << one.name << ": " << name.name;
      }
    }
  }
}

TEST_F(Writing, ATemplateNeverOverwrites) {
  const fs::path mine = write("mine.gdshader", "mine");
  EXPECT_EQ(template_for("A.GDSHADER")->name, "godot");
  EXPECT_EQ(write_template(*template_for(mine), mine).errors().at(0).code,
            DiagnosticCode::would_overwrite);
  EXPECT_EQ(fs::file_size(mine), 4);
}

}  // namespace
}  // namespace whorl::writing_test
