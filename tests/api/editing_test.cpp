// What the library offers to a live editor.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <set>

#include "whorl/whorl.h"

namespace whorl::editing_test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using Rgba = std::array<std::uint8_t, 4>;

class LiveEditing : public testing::Test {
 protected:
  LiveEditing() {
    std::string name = fs::temp_directory_path() / "whorl-XXXXXX";
    folder = fs::canonical(::mkdtemp(name.data()));
    options.cache_folder = folder / "cache";
  }
  void TearDown() override { fs::remove_all(folder); }

  fs::path write(const std::string& name, const std::string& text) const {
    std::ofstream(folder / name) << text;
    return folder / name;
  }

  static Renderer one_pixel(const Program& program) {
    return *Renderer::create(program, {.size = {{1, 1}}, .expected_frames = 1});
  }

  static Rgba pixel(Renderer&& renderer) { return pixel(renderer); }
  static Rgba pixel(Renderer& renderer) {
    Rgba color = {};
    EXPECT_TRUE(renderer.render({}, {color.data(), {1, 1}}));
    return color;
  }

  /// The number after the `$` of the first line is live.
  Result<Program> load_live(std::string text) {
    const std::size_t at = text.find('$');
    const fs::path file = write("live.frag", text.erase(at, 1));
    options.editing.live_number = SourceLocation{file, 1, static_cast<int>(at) + 1};
    return Program::load(file, options);
  }

  fs::path folder;
  LoadOptions options;
};

TEST_F(LiveEditing, UnsavedTextStandsInAndEveryFileIsNamed) {
  const fs::path main = write("a.frag", R"(#include "link.glsl"
uniform sampler2D image; // = missing.png
void main() { gl_FragColor = COLOR; })");
  const fs::path include = write("b.glsl", "#error the saved text was read");
  fs::create_symlink(include, folder / "link.glsl");
  std::set<fs::path> sources;
  std::set<fs::path> named;
  options.editing.on_file = [&](const NamedFile& file) {
    (file.is_source ? sources : named).insert(file.path);
  };
  EXPECT_FALSE(Program::load(main, options));
  EXPECT_THAT(sources, ElementsAre(main, include));

  options.editing.texts[include] = "#define COLOR vec4(0, 1, 0, 1)";
  fs::remove(main);
  options.editing.texts[main] =
      "#include \"b.glsl\"\nuniform sampler2D image; // = missing.png\n"
      "void main() { gl_FragColor = COLOR; }";
  EXPECT_EQ(pixel(one_pixel(*Program::load(main, options))), (Rgba{0, 255, 0, 255}));
  EXPECT_TRUE(named.contains(folder / "missing.png"));

  options.editing.texts["@blank"] = "void main() { gl_FragColor = vec4(1); }";
  EXPECT_EQ(pixel(one_pixel(*Program::load("@blank", options))), (Rgba{255, 255, 255, 255}));
}

TEST_F(LiveEditing, ALiveNumberChangesWithoutNewCode) {
  for (const std::string text :
       {"void main() { gl_FragColor = vec4($0.2f, 0, 0, 1); }",
        "#define R $.2\nvoid main() { gl_FragColor = vec4(0.5 * (R + R), 0, 0, 1); }",
        "const float a = $2e-1, b = a;\nvoid main() { gl_FragColor = vec4(b, 0, 0, 1); }"}) {
    SCOPED_TRACE(text);
    const Program program = *load_live(text);
    EXPECT_TRUE(program.parameters().empty());
    Renderer renderer = one_pixel(program);
    EXPECT_EQ(pixel(renderer)[0], 51);
    ASSERT_TRUE(renderer.set(program.live_uniforms().at(0), "0.4"));
    EXPECT_EQ(pixel(renderer)[0], 102);
  }
}

TEST_F(LiveEditing, ANumberThatMustBeConstantIsNotLive) {
  const std::string main = "\nvoid main() { gl_FragColor = vec4(N); }";
  EXPECT_FALSE(load_live("#define N $3\n#if N > 2\n#endif" + main));
  EXPECT_FALSE(load_live("const int N = $3; float a[N];" + main));
  EXPECT_FALSE(load_live("#define N $3\n#define J(a) vec##a\n#define V(a) J(a)\nV(N) v;" + main));
  EXPECT_TRUE(load_live("#define N 1 // $3" + main)->live_uniforms().empty());
}

TEST_F(LiveEditing, ListsLayersAndLeavesOutHiddenOnes) {
  write("c.frag", "uniform vec4 color;\nvoid main() { gl_FragColor = color; }");
  const std::string scene = R"([[layer]]
shader = "c.frag"
set.color = "red"
[[layer]]
name = "top"
shader = "c.frag"
set.color = "blue"
)";
  const auto hiding = [&](const std::map<std::string, bool>& visible) {
    return *Program::load(write("s.toml", *change_scene(scene, {.visible = visible})), options);
  };
  const Program program = hiding({{"top", false}});
  const Layer top = scene_layers(scene + "visible = false")->at(1);
  EXPECT_EQ(std::tie(top.name, top.input, top.visible), std::tuple("top", "c.frag", false));
  Renderer renderer = one_pixel(program);
  EXPECT_EQ(pixel(renderer), (Rgba{255, 0, 0, 255}));
  EXPECT_THAT(renderer.get("layer1.color"), ElementsAre(1, 0, 0, 1));
  EXPECT_EQ(pixel(one_pixel(hiding({{"layer1", false}}))), (Rgba{0, 0, 255, 255}));
  EXPECT_EQ(pixel(one_pixel(hiding({{"layer1", false}, {"top", false}}))), Rgba{});
}

TEST_F(LiveEditing, KnowsWhatAShaderReadsOfTheUser) {
  const auto reads = [&](const std::string& text) {
    const Interaction found = Program::load_text(text, "a.frag", options)->interaction();
    return std::pair(found.pointer, found.button);
  };
  EXPECT_EQ(reads("void mainImage(out vec4 c, vec2 p) { c = vec4(1); }"), std::pair(false, false));
  EXPECT_EQ(reads("void mainImage(out vec4 c, vec2 p) { c = iMouse; }"), std::pair(true, true));
  EXPECT_EQ(reads("uniform vec2 u_mouse; void main() { gl_FragColor = u_mouse.xyxy; }"),
            std::pair(true, false));
}

TEST_F(LiveEditing, ATextureIsDecodedAgainOnlyWhenItsFileChanges) {
  const fs::path file = folder / "a.png";
  const auto paint = [&](const std::string& color) {
    const Program flat =
        *Program::load_text("void main() { gl_FragColor = vec4(" + color + "); }", "a", options);
    EXPECT_TRUE(export_frames(flat, {.size = {{1, 1}}}, {.output = file}));
  };
  const Program copy = *Program::load_text(
      "uniform sampler2D a; void main() { gl_FragColor = texture2D(a, vec2(0)); }", "b", options);
  const RenderOptions render = {
      .size = {{1, 1}}, .textures = {{"a", {file}}}, .texture_cache = TextureCache()};
  paint("1, 0, 0, 1");
  EXPECT_EQ(pixel(*Renderer::create(copy, render)), (Rgba{255, 0, 0, 255}));
  const fs::file_time_type time = last_write_time(file);
  write("a.png", std::string(file_size(file), 'x'));
  last_write_time(file, time);
  EXPECT_EQ(pixel(*Renderer::create(copy, render)), (Rgba{255, 0, 0, 255}));
  paint("0, 0, 1, 1");
  EXPECT_EQ(pixel(*Renderer::create(copy, render)), (Rgba{0, 0, 255, 255}));
}

TEST(ChangeScene, KeepsEveryOtherByte) {
  const std::string before =
      "\xEF\xBB\xBF[parameters] # caf\xE9\r\nspeed = 1.0    # [0, 4]\r\ntint = 'red' # \xC3\xA9\r\n"
      "\r\n[[layer]]\r\n  image = \"a.png\" # back\r\n\r\n"
      "[[layer]]\r\nname = \"\xC3\xA9\"\r\nshader = 'a'\r\n"
      "set = { \"\xC3\xA9\" = 1, a.b = [\r\n1, 2] } # end";
  const std::string after =
      "\xEF\xBB\xBF[parameters] # caf\xE9\r\nspeed = 2.25   # [0, 4]\r\n"
      "tint = \"#00ff00\" # \xC3\xA9\r\n"
      "\r\n[[layer]]\r\n  image = \"b \\\"1\\\".png\" # back\r\n  visible = false\r\n\r\n"
      "[[layer]]\r\nname = \"\xC3\xA9\"\r\nshader = 'a'\r\n"
      "set = { \"\xC3\xA9\" = true, a.b = [\r\n3, 4] } # end";
  EXPECT_EQ(*change_scene(before, {.values = {{"speed", "2.25"},
                                              {"tint", "#00ff00"},
                                              {"\xC3\xA9.a.b", "3, 4"},
                                              {"\xC3\xA9.\xC3\xA9", "true"}},
                                   .textures = {{"layer1.image", "b \"1\".png"}},
                                   .visible = {{"layer1", false}}}),
            after);
}

TEST(ChangeScene, AddsAValueInTheLayersOwnManner) {
  const std::string top = "[[layer]]\nshader = 'a' # one\n";
  const std::string rest = "\n# two\n[[layer]]\nshader = 'b'\n";
  for (const auto& [before, after] : std::map<std::string, std::string>{
           {"", "set.k = 2\n"},
           {"set = {}\n", "set = { k = 2 }\n"},
           {"set = { a = 1 } # c\n", "set = { a = 1, k = 2 } # c\n"},
           {"set = { a.b = 1 }\n", "set = { k = 2, a.b = 1 }\n"},
           {"set.a = 1 # c\nblend = 'add'\n", "set.a = 1 # c\nset.k = 2\nblend = 'add'\n"},
           {"[layer.set]\n", "[layer.set]\nk = 2\n"},
           {"[layer.set]\n\ta = 1\n", "[layer.set]\n\ta = 1\n\tk = 2\n"},
           {"[layer.textures]\na = 'b'\n", "set.k = 2\n[layer.textures]\na = 'b'\n"}}) {
    EXPECT_EQ(*change_scene(top + before + rest, {{{"layer1.k", "2"}}}), top + after + rest);
  }
  EXPECT_EQ(*change_scene("layer = [{ shader = 'a' }]", {{{"layer1.top.k", "0..1"}}}),
            "layer = [{ shader = 'a', set.\"top.k\" = \"0..1\" }]");
  EXPECT_THAT(change_scene(top, {{{"sky.k", "2"}}}).errors().at(0).message, HasSubstr("'sky'"));
}

TEST(SavedShadertoy, TabsWithTheSameCodeAreToldApart) {
  const std::string json = R"({"info": {"code": "x"}, "renderpass": [
    {"type": "buffer", "code": "\"code\": \"", "outputs": [{"id": 258}]},
    {"type": "image", "code" : "\"code\": \""}]})";
  const std::vector<SavedTab> tabs = *shadertoy_tabs(json);
  ASSERT_EQ(tabs.size(), 2);
  EXPECT_EQ(tabs[0].name, "Buffer B");
  EXPECT_EQ(tabs[1].name, "Image");
  EXPECT_EQ(json.substr(tabs[0].offset, tabs[0].length), R"("\"code\": \"")");
  EXPECT_EQ(json.substr(tabs[1].offset + tabs[1].length), "}]}");
}

TEST_F(LiveEditing, SaysWhichSourceIsMissing) {
  const auto missing = [&](const std::string& name, const std::string& text) {
    return Program::load(write(name, text), options).errors().at(0).missing_source;
  };
  EXPECT_EQ(missing("a.frag", "#define NAME\n#include \"lib/x.glsl\"\nvoid main() {}"),
            (MissingSource{folder / "lib/x.glsl", false}));
  EXPECT_EQ(missing("s.toml", "layer = [{ image = '@sea' }, { shader = 'b.frag' }]"),
            (MissingSource{folder / "b.frag", true}));
  EXPECT_EQ(missing("s.toml", "common = 'c.glsl'\nlayer = [{ shader = '@blank' }]"),
            (MissingSource{folder / "c.glsl", false}));
  EXPECT_EQ(missing("s.toml", "layer = [{ image = 'b.png' }]"), std::nullopt);
}

TEST_F(LiveEditing, ListsTheFilesThatGoWithAnInput) {
  write("x.glsl", "");
  write("unused.glsl", "");
  write("a.frag", "#include \"x.glsl\"\nvoid main() { gl_FragColor = vec4(1.0); }");
  const fs::path scene = write("s.toml", "layer = [{ shader = '@blank' }, { shader = 'a.frag' }]");
  EXPECT_THAT(companion_files(scene, options), ElementsAre(folder / "a.frag", folder / "x.glsl"));
}

TEST_F(LiveEditing, ListsTheFilesThatAnExportCouldReplace) {
  for (const char* name : {"a.png", "a.json", "a-0002.png", "a-2.png"}) write(name, "");
  EXPECT_THAT(existing_outputs({.output = folder / "a.png"}), ElementsAre(folder / "a.png"));
  EXPECT_THAT(existing_outputs({.output = folder / "a.png", .sheet_columns = 2}),
              ElementsAre(folder / "a.png", folder / "a.json"));
  EXPECT_THAT(existing_outputs({.output = folder / "a-%04d.png"}),
              ElementsAre(folder / "a-0002.png"));
}

TEST(EventScript, IsReadBackAsItWasWritten) {
  const std::string script = "1e-05 move 1,-2\n0.5 press\n1 down 09\n1.25 up 65\n2 release 3,4\n";
  EXPECT_EQ(event_script(*parse_events(script, "events")), script);
}

}  // namespace
}  // namespace whorl::editing_test
