// The Interactive Shader Format, versions 1 and 2: a shader that opens with a JSON comment.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "glsl/limits.h"
#include "hosts/comments.h"
#include "hosts/host.h"
#include "hosts/json.h"
#include "hosts/names.h"
#include "hosts/pass.h"
#include "hosts/quad.h"
#include "hosts/small/isf_values.h"
#include "hosts/usual_uniforms.h"

namespace whorl::hosts {
namespace {

Setup isf_setup() {
  return {.defines = {"vv_FragNormCoord=isf_FragNormCoord", "vv_vertShaderInit=isf_vertShaderInit",
                      "isf_FragCoord=floor(isf_FragNormCoord * RENDERSIZE)"}};
}

std::vector<Builtin> isf_builtins() {
  return {
      {"PASSINDEX", "uniform int PASSINDEX;"},
      {"RENDERSIZE", "uniform vec2 RENDERSIZE;"},
      {"TIME", "uniform float TIME;"},
      {"TIMEDELTA", "uniform float TIMEDELTA;"},
      {"FRAMEINDEX", "uniform int FRAMEINDEX;"},
      {"DATE", "uniform vec4 DATE;"},
      {"isf_FragNormCoord", "varying vec2 isf_FragNormCoord;"},
      {"isf_vertShaderInit", R"(void isf_vertShaderInit() {
         isf_FragNormCoord = whorl_corner;
         whorl_gl_Position = vec4(whorl_corner * 2.0 - 1.0, 0.0, 1.0); })"},
      {"IMG_SIZE", "vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }"},
      // Converted Shadertoys pass a bias, which means nothing without mipmaps.
      {"IMG_NORM_PIXEL", R"(
         vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at) { return texture2D(image, at); }
         vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at, float bias) { return texture2D(image, at); })"},
      {"IMG_PIXEL", R"(vec4 IMG_PIXEL(sampler2D image, vec2 at) {
           return texture2D(image, at / vec2(textureSize(image, 0))); }
         vec4 IMG_PIXEL(sampler2D image, vec2 at, float bias) { return IMG_PIXEL(image, at); })"},
      {"IMG_THIS_PIXEL",
       "vec4 IMG_THIS_PIXEL(sampler2D image) { return texture2D(image, isf_FragNormCoord); }"},
      {"IMG_THIS_NORM_PIXEL",
       "vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return texture2D(image, isf_FragNormCoord); }"},
  };
}

/// The comment that opens an ISF file and holds its JSON, or null.
const glsl::Comment* find_isf_header(const glsl::SourceFile& file) {
  const auto code = std::ranges::find_if(
      file.tokens, [](const glsl::Token& token) { return token.is_any({";", "{"}); });
  for (const glsl::Comment& comment : file.comments) {
    if (code != file.tokens.end() && comment.place.offset > code->place.offset) break;
    if (trimmed(comment.text).starts_with('{') &&
        contains_any(comment.text, {"\"ISFVSN\"", "\"INPUTS\"", "\"PASSES\"", "\"IMPORTED\"",
                                    "\"CATEGORIES\"", "\"DESCRIPTION\"", "\"CREDIT\""})) {
      return &comment;
    }
  }
  return nullptr;
}

class IsfLoader {
 public:
  IsfLoader(Reader& reader, PassGraph& graph) : reader_(reader), graph_(graph) {
    const glsl::Comment* comment = find_isf_header(reader.file());
    if (comment == nullptr) return;
    place_ = comment->place;
    header_ = parse_json(comment->text, [&](std::size_t offset) {
      return reader.sources()->locate(
          {place_.file, static_cast<std::uint32_t>(place_.offset + 2 + offset)});
    });
  }

  /// Returns the target of each pass.
  std::vector<std::optional<int>> read_header() {
    const Json::array_t& inputs = elements(member(header_, "INPUTS"));
    if (inputs.size() + member(header_, "IMPORTED").size() > glsl::limits::inputs) {
      fail(fmt::format("the header is past the limit of {} inputs", glsl::limits::inputs));
    }
    for (const Json& input : inputs) add_input(input);
    add_imported_images();
    return add_targets();
  }

  /// Those that the header declares, and then ISF's own.
  [[nodiscard]] std::vector<Builtin> builtins() const {
    std::vector<Builtin> all = builtins_;
    std::ranges::move(isf_builtins(), std::back_inserter(all));
    return all;
  }

  void run(Stages& stages) {
    const std::vector<std::optional<int>> targets = read_header();
    Quad quad = {.fragment_builtins = builtins()};
    quad.vertex_builtins = quad.fragment_builtins;
    for (Builtin& builtin : quad.vertex_builtins) builtin.always = false;
    Pass pass = make_quad_pass(stages, quad, reader_, graph_);
    pass.values.merge(shared_.values);
    pass.textures.merge(shared_.textures);
    offer(pass, "RENDERSIZE", "width, height");
    offer(pass, "TIMEDELTA", "frame > 0 ? 1 / fps : 0");
    offer(pass, "DATE", "year, month, day, day_seconds");
    offer_usual_uniforms(stages, false, pass);
    name_pictures();
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (!targets[i] && i + 1 < targets.size()) continue;  // Nothing could see what it draws.
      Pass& copy = graph_.passes.emplace_back(pass);
      if (targets.size() > 1) copy.name = fmt::format("pass {}", i);
      copy.target = targets[i];
      offer(copy, "PASSINDEX", std::to_string(i));
    }
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    reader_.sources()->fail(place_, message);
  }

  void declare(std::string_view type, const std::string& name) {
    if (!is_identifier(name)) fail(fmt::format("'{:.60}' cannot be a name in GLSL", name));
    builtins_.push_back({name, fmt::format("uniform {} {};", type, name), true});
  }

  void declare_image(const std::string& name) {
    declare("sampler2D", name);
    for (const auto& [type, suffix] : {std::pair{"vec4", "imgRect"}, {"vec2", "imgSize"}}) {
      const std::string hidden = fmt::format("_{}_{}", name, suffix);
      builtins_.push_back({hidden, fmt::format("uniform {} {};", type, hidden)});
      shared_.values[hidden] = TextureSizes{{name}};
    }
    const std::string flip = fmt::format("_{}_flip", name);
    builtins_.push_back({flip, fmt::format("const bool {} = false;", flip)});
  }

  void add_audio(const Json& input, const std::string& name, bool spectrum) {
    declare_image(name);
    const double width = std::clamp(number_of(member(input, "MAX")).value_or(512), 1.0, 16384.0);
    shared_.textures[name] = {
        .source = Silence(),
        .sound = {spectrum ? SoundLayout::Kind::spectrum : SoundLayout::Kind::wave,
                  static_cast<int>(width)}};
    note_sound_input(graph_);
  }

  [[nodiscard]] bool has_input(std::string_view name) const {
    return std::ranges::any_of(elements(member(header_, "INPUTS")), [&](const Json& input) {
      return text_of(member(input, "NAME")) == name;
    });
  }

  [[nodiscard]] bool is_transition() const { return has_input("endImage"); }

  void name_pictures() {
    if (has_input("inputImage")) graph_.picture_sampler = "inputImage";
    if (!is_transition()) return;
    graph_.picture_sampler = "startImage";
    graph_.transition = {"startImage", "endImage", "progress"};
  }

  void add_input(const Json& input) {
    const std::string name = text_of(member(input, "NAME"));
    const std::string type = lower_case(text_of(member(input, "TYPE")));
    const Json& given = member(input, "DEFAULT");
    Parameter parameter = {.name = name,
                           .minimum = number_of(member(input, "MIN")),
                           .maximum = number_of(member(input, "MAX")),
                           .description = text_of(member(input, "LABEL"))};
    const auto set = [&](std::string_view glsl_type, const std::string& value) {
      declare(glsl_type, name);
      parameter.default_value = value;
      shared_.values[name] =
          UniformValue{.expression = value, .location = reader_.sources()->locate_briefly(place_)};
    };
    if (type == "float") {
      const bool runs = name == "progress" && is_transition();
      set("float", runs ? "progress" : float_default(input, parameter));
    } else if (is_one_of(type, {"bool", "event"})) {
      set("bool", type == "bool" && number_of(given).value_or(0) != 0 ? "true" : "false");
    } else if (is_one_of(type, {"long", "int"})) {
      set("int", menu_default(input, parameter));
    } else if (type == "point2d") {
      set("vec2", vector_default(given, {0, 0}));
    } else if (type == "color") {
      set("vec4", vector_default(given, {0, 0, 0, 1}));
    } else if (type == "image") {
      declare_image(name);
    } else if (type == "cube") {
      declare("samplerCube", name);
    } else if (is_one_of(type, {"audio", "audiofft"})) {
      add_audio(input, name, type == "audiofft");
      parameter.maximum.reset();
    } else {
      fail(
          fmt::format("the input '{:.60}' has the type '{:.60}'; ISF has float, bool, event, long, "
                      "point2D, color, image, audio and audioFFT",
                      name, type));
    }
    graph_.parameters.push_back(std::move(parameter));
  }

  void add_imported_image(const std::string& name, const Json& image) {
    const Json& path = image.is_string() ? image : member(image, "PATH");
    const auto where = reader_.sources()->locate_briefly(place_);
    if (elements(path).size() == 6) {
      CubeFiles cube;
      for (std::size_t i = 0; i < cube.faces.size(); ++i) {
        cube.faces[i] = resolve_name(text_of(path[i]), reader_.input(), reader_.options(), where);
      }
      declare("samplerCube", name);
      shared_.textures[name] = {.source = cube, .flip = false};
      const auto is_there = [&](const auto& face) { return is_file(face, reader_.options()); };
      if (std::ranges::all_of(cube.faces, is_there)) return;
      shared_.textures[name].source = MissingMedia{
          {.message = fmt::format("cannot find all six pictures of the cube '{}'", name),
           .code = Code::missing_media}};
      return;
    }
    declare_image(name);
    shared_.textures[name] = bind_named_media({.file = text_of(path)}, reader_, where);
  }

  void add_imported_images() {
    const Json& imported = member(header_, "IMPORTED");
    for (const Json& image : elements(imported)) {
      add_imported_image(text_of(member(image, "NAME")), image);
    }
    if (!imported.is_object()) return;
    for (const auto& [name, image] : imported.items()) add_imported_image(name, image);
  }

  /// Finds or makes the buffer, and adds what `settings` say about it.
  int describe_buffer(const std::string& name, const Json& settings) {
    const auto found = std::ranges::find(graph_.buffers, name, &Buffer::name);
    const int index = static_cast<int>(found - graph_.buffers.begin());
    if (found == graph_.buffers.end()) {
      graph_.buffers.push_back({.name = name, .format = BufferFormat::rgba8, .persistent = false});
      declare_image(name);
      shared_.textures[name] = {.source = BufferOutput{index}, .filter = Filter::linear};
    }
    Buffer& buffer = graph_.buffers[index];
    buffer.width = size_expression(member(settings, "WIDTH"), buffer.width);
    buffer.height = size_expression(member(settings, "HEIGHT"), buffer.height);
    buffer.persistent |= is_true(settings, "PERSISTENT");
    if (is_true(settings, "FLOAT")) buffer.format = BufferFormat::rgba32f;
    return index;
  }

  /// One for each pass; none where it draws the picture.
  std::vector<std::optional<int>> add_targets() {
    const Json::array_t& passes = elements(member(header_, "PASSES"));
    const Json& kept = member(header_, "PERSISTENT_BUFFERS");
    check_pass_count(std::max(passes.size(), kept.size()),
                     SourceLocation{.file = reader_.input().name});
    if (kept.is_structured()) {
      for (const auto& [key, value] : kept.items()) {
        const int index = describe_buffer(kept.is_array() ? text_of(value) : key, value);
        graph_.buffers[index].persistent = true;
      }
    }
    std::vector<std::optional<int>> targets(std::max<std::size_t>(passes.size(), 1));
    for (std::size_t i = 0; i < passes.size(); ++i) {
      const std::string name = text_of(member(passes[i], "TARGET"));
      if (!name.empty()) targets[i] = describe_buffer(name, passes[i]);
    }
    return targets;
  }

  Reader& reader_;
  PassGraph& graph_;
  glsl::Place place_;  ///< The header's.
  Json header_;
  std::vector<Builtin> builtins_;
  Pass shared_;  ///< The values and textures of every pass.
};

Match recognise_isf(Candidate& candidate) {
  const glsl::SourceFile* file = candidate.file();
  const bool is_isf = (file != nullptr && find_isf_header(*file) != nullptr) ||
                      candidate.mentions({"isf_FragNormCoord", "vv_FragNormCoord"});
  return is_isf ? Match::header : Match::none;
}

void load_isf(Candidate& candidate, PassGraph& graph) {
  Reader& reader = candidate.reader();
  Stages stages = read_stages(candidate.unit(isf_setup()), isf_setup(), reader);
  read_declarations(reader, graph);
  IsfLoader(reader, graph).run(stages);
}

Vocabulary isf_vocabulary(Candidate& candidate) {
  PassGraph unused;
  IsfLoader loader(candidate.reader(), unused);
  loader.read_header();
  Vocabulary words = {.setup = isf_setup(), .builtins = loader.builtins()};
  // These are how ISF's players describe an image to their own macros.
  std::erase_if(words.builtins, [](const Builtin& one) { return one.name.starts_with('_'); });
  return words;
}

}  // namespace

Host isf_host() {
  return {
      .name = "isf", .recognise = recognise_isf, .load = load_isf, .vocabulary = isf_vocabulary};
}

}  // namespace whorl::hosts
