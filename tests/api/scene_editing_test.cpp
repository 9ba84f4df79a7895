// Adding, removing, renaming and moving a scene's layers keeps its comments and layout.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <regex>

#include "whorl/key_frames.h"
#include "whorl/whorl.h"

namespace whorl::scene_editing_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The scene, or else why there is none.
std::string text(const Result<std::string>& scene) {
  return scene ? *scene : "error: " + scene.errors().at(0).message;
}

std::string with_keys(const std::string& scene, const std::map<std::string, std::string>& keys) {
  return text(change_scene(scene, {.keys = keys}));
}

const std::string top = "# The title\nsize = [4, 4]\n\n";
const std::string sea =
    "# The sea\n[[layer]]\nname = 'sea' # wet\nimage = '@sea'\n# fit = 'cover'\n";
const std::string foam =
    "[[layer]]\nname = 'foam'\nshader = 'a'\nrect = '''\n# 0'''\n\n# Its values\n[layer.set]\nk = "
    "[\n"
    "  1, # one\n  2,\n]\n";
const std::string aside = "\n# Stays here\n\n";

TEST(SceneEditing, ALayerMovesWithItsCommentsInAnyLineEnding) {
  for (const char* ending : {"\n", "\r\n", "\r"}) {
    const auto saved = [&](const std::string& scene) {
      return "\xEF\xBB\xBF# caf\xE9" + std::regex_replace("\n" + scene, std::regex("\n"), ending);
    };
    const std::string before = saved(top + sea + aside + foam);
    EXPECT_EQ(text(move_layer(before, "foam", 0)), saved(top + foam + aside + sea));
    EXPECT_EQ(text(move_layer(*move_layer(before, "sea", 9), "sea", 0)), before);
    EXPECT_EQ(text(remove_layer(before, "sea")), saved(top + aside.substr(1) + foam));
    EXPECT_EQ(text(remove_layer(before, "foam")), saved(top + sea + "\n# Stays here\n"));
    EXPECT_EQ(text(duplicate_layer(before, "sea", "s\"2")),
              saved(top + sea + "\n" + std::regex_replace(sea, std::regex("'sea'"), R"("s\"2")") +
                    aside + foam));
    EXPECT_EQ(text(add_layer(before, {"new", "b.frag"})),
              before + saved("[[layer]]\nname = \"new\"\nshader = \"b.frag\"\n").substr(9));
    EXPECT_EQ(text(remove_layer(*add_layer(before, {"new", "b.frag", true}), "new")), before);
  }
}

TEST(SceneEditing, ALayerThatComesToTheTopOfTheFileKeepsItsComment) {
  const std::string a = "[[layer]]\nname = 'a'\nshader = 'a'\n";
  const std::string b = "# About b\n[[layer]]\nname = 'b'\nshader = 'b'\n";
  const std::string moved = text(move_layer(a + "\n" + b, "b", 0));
  EXPECT_EQ(moved, "\n" + b + "\n" + a);
  EXPECT_EQ(text(move_layer(moved, "b", 1)), a + "\n" + b);
  EXPECT_EQ(text(remove_layer(a + "\n" + b, "a")), "\n" + b);
  EXPECT_EQ(text(move_layer("# Mine\n" + a + "\n" + b, "b", 0)), "# Mine\n\n" + b + "\n" + a);
}

TEST(SceneEditing, TheFirstCommentIsTheFilesAndOtherTablesStay) {
  const std::string first = "[[layer]]\nname = 'a'\nshader = 'a'\n";
  const std::string second = "[[layer]]\nname = 'b'\nshader = 'b'";
  const std::string between = "[parameters]\nk = 1\n";
  EXPECT_EQ(
      text(move_layer("# Mine\n" + first + between + "[layer.set]\nv = 2\n" + second, "a", 1)),
      "# Mine\n" + second + "\n" + between + first + "[layer.set]\nv = 2\n");
}

TEST(SceneEditing, LayersInAListAreEditedThere) {
  const std::string row = "layer = [{ name = 'a', shader = 'a' }, { name = 'b', shader = 'b' }]\n";
  EXPECT_EQ(text(move_layer(row, "b", 0)),
            "layer = [{ name = 'b', shader = 'b' }, { name = 'a', shader = 'a' }]\n");
  EXPECT_EQ(text(remove_layer(row, "a")), "layer = [{ name = 'b', shader = 'b' }]\n");
  EXPECT_EQ(text(remove_layer(row, "b")), "layer = [{ name = 'a', shader = 'a' }]\n");
  EXPECT_EQ(text(add_layer(row, {"s", "s", true})),
            row + "\n[[buffer]]\nname = \"s\"\nshader = \"s\"\n");
  EXPECT_EQ(text(add_layer("buffer = []\n" + row, {"s", "s", true})),
            "buffer = [{ name = \"s\", shader = \"s\" }]\n" + row);

  const std::string a = "  # Back\n  { name = 'a', shader = 'a' }, # one\n";
  const std::string column = "layer = [\n" + a + "  { name = 'b', shader = 'b' } # two\n]\n";
  const std::string b = "  { name = 'b', shader = 'b' }, # two\n";
  EXPECT_EQ(text(move_layer(column, "a", 1)), "layer = [\n" + b + a + "]\n");
  EXPECT_EQ(text(remove_layer(column, "b")), "layer = [\n" + a + "]\n");
  EXPECT_EQ(
      text(add_layer(column,
                     {.name = "c", .input = "@sea", .is_image = true, .keys = {{"fit", "cover"}}})),
      "layer = [\n" + a + b + "  { name = \"c\", image = \"@sea\", fit = \"cover\" },\n]\n");
}

TEST(SceneEditing, ANameThatCameFromAPlaceIsKept) {
  const std::string scene = "[[layer]]\nshader = 'a'\n[[layer]]\nshader = 'b'\n";
  const auto listed = [](const Result<std::string>& changed) {
    std::string all;
    for (const Layer& layer : std::vector(*scene_layers(*changed)))
      all += layer.name + "=" + layer.input + " ";
    return all;
  };
  EXPECT_EQ(listed(move_layer(scene, "layer1", 1)), "layer2=b layer1=a ");
  EXPECT_EQ(listed(duplicate_layer(scene, "layer1", "layer3")), "layer1=a layer3=a layer2=b ");
  EXPECT_EQ(text(remove_layer(scene, "layer1")), "[[layer]]\nname = \"layer2\"\nshader = 'b'\n");
  const std::vector<Layer> layers = *scene_layers(scene);
  EXPECT_EQ(free_layer_name(layers, "layer1"), "layer3");
  EXPECT_EQ(free_layer_name(layers, "my caf\xC3\xA9, v1.2"), "my_caf\xC3\xA9__v1_2");
}

TEST(SceneEditing, WhatReadsABufferFollowsIt) {
  const auto scene = [](const std::string& name) {
    return "[[buffer]]\nname = \"" + name + "\"\nshader = 'a'\ntextures.me = \"@" + name +
           ",nearest\" # me\n\n[[layer]]\nshader = 'b'\ntextures = { \"a,{\" = \"@" + name +
           "\", b = '@sea' }\n";
  };
  EXPECT_EQ(text(rename_layer(scene("s"), "s", "my state")), scene("my state"));
  EXPECT_EQ(text(remove_layer(scene("s"), "s")),
            "[[layer]]\nshader = 'b'\ntextures = { b = '@sea' }\n");
  const std::vector<Layer> copied = *scene_layers(*duplicate_layer(scene("s"), "s", "t"));
  EXPECT_EQ(copied.at(0).textures.at("me"), "@s,nearest");
  EXPECT_EQ(copied.at(1).textures.at("me"), "@t,nearest");
  EXPECT_EQ(copied.at(2).textures.at("a,{"), "@s");

  EXPECT_THAT(text(rename_layer(scene("s"), "s", "sea")), HasSubstr("'@sea' is a texture already"));
  EXPECT_THAT(text(rename_layer(scene("s"), "s", "layer1")), HasSubstr("already a layer"));
  EXPECT_THAT(text(rename_layer(scene("s"), "layer1", "a.b")), HasSubstr("no dot"));
  EXPECT_THAT(text(remove_layer(scene("s"), "layer1")), HasSubstr("at least one"));
  EXPECT_THAT(text(remove_layer(scene("s") + "[[layer]]\nimage = '@s'", "s")),
              HasSubstr("is the picture of 'layer2'"));
}

TEST(SceneEditing, SetsAndRemovesKeys) {
  const std::string layer = "# Mine\n[[layer]]\nshader = 'a'\n";
  EXPECT_EQ(with_keys(layer, {{"size", "4, 2"},
                              {"loop", "2"},
                              {"layer1.blend", "add"},
                              {"layer1.opacity", "0: 0; 1: min(1, 2)"}}),
            "# Mine\nloop = 2\nsize = [4, 2]\n\n[[layer]]\nshader = 'a'\nblend = \"add\"\n"
            "opacity = \"0: 0; 1: min(1, 2)\"\n");
  const std::string tall = layer + "rect = [\n  0, 0, # corner\n  1, 1,\n]\n";
  const std::string moving = with_keys(tall, {{"layer1.rect", "(0: 0; 1: 1), 0.25, 0.5, 1"}});
  EXPECT_EQ(moving, layer + "rect = [\n  \"0: 0; 1: 1\", 0.25, # corner\n  0.5, 1,\n]\n");
  EXPECT_EQ(scene_layers(moving)->at(0).keys.at("rect"), "(0: 0; 1: 1), 0.25, 0.5, 1");
  EXPECT_EQ(with_keys(tall, {{"layer1.rect", ""}}), layer);
  EXPECT_EQ(
      with_keys(layer + "start = 1 # why\nend = 2", {{"layer1.start", ""}, {"layer1.end", ""}}),
      layer + "# why");
  EXPECT_EQ(
      text(change_scene(layer + "textures = { a = 'b' }\n", {.textures = {{"layer1.a", ""}}})),
      layer);
  EXPECT_THAT(with_keys(layer, {{"layer1.blend", "ad"}}), HasSubstr("unknown blend"));
  EXPECT_THAT(with_keys(layer + "start = 2", {{"layer1.end", "1"}}), HasSubstr("after `start`"));
}

TEST(KeyedValue, AddsMovesEasesAndRemovesKeyFrames) {
  KeyedValue value("0, 1");
  value.set(1, "2, 3");
  EXPECT_EQ(value.text(), "2, 3");
  value.add(1, "2, 3");
  value.set(1.0 / 3, "4, 5");
  value.ease(1, "cubic-bezier(0, 0, 1, 1)");
  EXPECT_EQ(value.text(), "0.333: 4, 5; 1 cubic-bezier(0, 0, 1, 1): 2, 3");
  EXPECT_EQ(KeyedValue(value.text()).key_frames(), value.key_frames());
  value.move(1.0 / 3, 2);
  EXPECT_EQ(value.text(), "1: 2, 3; 2: 4, 5");
  value.remove(2);
  value.remove(1);
  EXPECT_EQ(value.text(), "2, 3");

  KeyedValue parts("(0%: 0; 50% hold: 1; 50%: 2), time");
  EXPECT_TRUE(parts.is_by_progress());
  EXPECT_EQ(parts.key_frames().size(), 2);
  parts.move(0.5, 0.7);
  parts.set(1, "3, time");
  EXPECT_EQ(parts.text(), "(0%: 0; 70% hold: 1; 70%: 2; 100%: 3), time");
  for (const char* plain : {"0..1", "a ? 1 : 2", "1: 1; 0: 0", "vec2(1, 2)", ""}) {
    EXPECT_TRUE(KeyedValue(plain).key_frames().empty());
    EXPECT_EQ(KeyedValue(plain).text(), plain);
  }
}

TEST(ShownBuffer, IsDrawnThoughNothingReadsIt) {
  LoadOptions options = {.allowed_folders = {"/"}, .cache_folder = ""};
  options.editing.texts["/count.glsl"] =
      "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) + vec4(1, 0, 0, 0); }";
  const Program program = *Program::load_text(
      "[[buffer]]\nname = 'count'\nshader = '/count.glsl'\ntextures.iChannel0 = '@count'\n"
      "[[layer]]\nname = 'back'\nimage = '@checker'\nrect = ['0: 0; 1: 1', 0, 1, 1]\nopacity = 0.5",
      "s.toml", options);
  EXPECT_THAT(buffer_names(program), ElementsAre("count", "back"));
  Renderer renderer =
      *Renderer::create(*show(program, {"@buffer", {0, 20}, "count"}), {.size = {{1, 1}}});
  std::array<std::uint8_t, 4> pixel = {};
  ASSERT_TRUE(renderer.render({.seconds = 0.75, .fps = 4}, {pixel.data(), {1, 1}}));
  EXPECT_THAT(pixel, ElementsAre(51, 0, 0, 255));
  EXPECT_THAT(renderer.get("back.@rect"), ElementsAre(0.75, 0, 1, 1));
  EXPECT_THAT(renderer.get("back.@opacity"), ElementsAre(0.5));
  EXPECT_THAT(show(program, {"@buffer", {}, "cont"}).errors().at(0).message, HasSubstr("'count'"));
}

}  // namespace
}  // namespace whorl::scene_editing_test
