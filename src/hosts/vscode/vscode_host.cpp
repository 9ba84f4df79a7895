// The Shader Toy extension of Visual Studio Code, whose directives wire up channels and uniforms.
// A channel may name another shader, which is then drawn into a buffer.

#include <fmt/core.h>

#include <array>

#include "base/limits.h"
#include "hosts/comments.h"
#include "hosts/copy_passes.h"
#include "hosts/names.h"
#include "hosts/pass.h"
#include "hosts/shadertoy/pass.h"
#include "hosts/vscode/directives.h"
#include "hosts/vscode/float_dds.h"
#include "hosts/vscode/keyboard.h"

namespace whorl::hosts {
namespace {

namespace fs = std::filesystem;

constexpr int channel_count = 10;

/// What `{}` in a cube's name may stand for, in the order +X, -X, +Y, -Y, +Z, -Z.
constexpr std::array<std::array<std::string_view, 6>, 4> face_names = {
    {{"e", "w", "u", "d", "n", "s"},
     {"east", "west", "up", "down", "north", "south"},
     {"px", "nx", "py", "ny", "pz", "nz"},
     {"posx", "negx", "posy", "negy", "posz", "negz"}}};

HostTable vscode_table(const Setup& setup, const Directives& directives) {
  HostTable table = {.setup = setup,
                     .quad = {.fragment_builtins = keyboard_builtins()},
                     .uniforms = shadertoy_uniforms(),
                     .textures = {.sampling = {Filter::linear, Wrap::repeat}}};
  table.uniforms.push_back({"iMouseButton", "mouse_down", "vec4"});
  table.uniforms.push_back({"iViewMatrix", "1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1", "mat4"});
  std::vector<Builtin>& builtins = table.quad.fragment_builtins;
  builtins.push_back({"iChannelResolution", "uniform vec3 iChannelResolution[10];"});
  for (int i = 0; i < channel_count; ++i) {
    const std::string name = fmt::format("iChannel{}", i);
    const auto channel = directives.channels.find(name);
    const bool is_listed = channel != directives.channels.end();
    const char* type = is_listed && channel->second.is_cube ? "samplerCube" : "sampler2D";
    builtins.push_back({name, fmt::format("uniform {} {};", type, name), is_listed});
  }
  return table;
}

class PreviewLoader {
 public:
  PreviewLoader(const Input& root, const LoadOptions& options, PassGraph& graph)
      : options_(options), graph_(graph), picture_(key_of(root)) {
    // Every file of the preview may name what the first one may.
    if (root.folder()) options_.allowed_folders.push_back(*root.folder());
  }

  /// Adds the passes that the shader reads, and then its own.
  void add(const Input& input, bool is_picture) {
    Reader reader(input, options_, input.name, input.text);
    Setup setup = shadertoy_setup();
    setup.rewrite = remove_directives;
    Stages stages = {reader.preprocess(setup)};
    const Directives directives = read_directives(reader);
    if (directives.strict || stages.fragment.outline.find_function_body("main") == nullptr) {
      call_main_image(stages.fragment, setup, reader);
    }
    if (directives.vertex && directives.vertex->path != "default") {
      const fs::path path = resolve(*directives.vertex, reader);
      stages.vertex =
          reader.preprocess(setup, {&reader.open(shown(*directives.vertex, reader), path)});
    }
    std::map<std::string, TextureInput> textures = {{"iKeyboard", {.source = Keyboard()}}};
    for (const auto& [name, channel] : directives.channels) {
      if (channel.source) textures[name] = bind(channel, reader);
    }

    HostTable table = vscode_table(setup, directives);
    const auto buffer = buffers_.find(key_of(input));
    table.opaque = is_picture && buffer == buffers_.end() && !options_.keep_alpha;
    Pass pass = make_table_pass(table, stages, reader, graph_);
    pass.textures.merge(textures);
    describe_channels(pass);
    for (const UniformDirective& uniform : directives.uniforms) set(uniform, reader, pass);
    if (!is_picture) pass.name = fs::path(input.name).stem().string();
    if (buffer != buffers_.end()) pass.target = buffer->second;
    graph_.passes.push_back(std::move(pass));
    if (!is_picture) return;
    read_declarations(reader, graph_);
    if (options_.keep_alpha) return;
    if (!table.opaque) graph_.passes.push_back(opaque_pass(buffer->second, options_));
    if (!stages.vertex) mark_opaque(stages.fragment, graph_);
  }

 private:
  [[nodiscard]] fs::path key_of(const Input& input) const {
    return editing_path(input.name, options_);
  }

  static fs::path shown(const NamedPath& named, const Reader& reader) {
    return (reader.sources()->file(named.place).folder.value_or("") / named.path)
        .lexically_normal();
  }

  fs::path resolve(const NamedPath& named, const Reader& reader) const {
    const auto real = allowed_path(shown(named, reader), reader.input(), options_);
    if (!real) throw not_allowed(named.path, reader.sources()->blame(named.place));
    return *real;
  }

  static void describe_channels(Pass& pass) {
    TextureSizes sizes;
    for (int i = 0; i < channel_count; ++i) sizes.samplers.push_back(fmt::format("iChannel{}", i));
    pass.values["iChannelResolution"] = sizes;
  }

  void set(const UniformDirective& uniform, const Reader& reader, Pass& pass) {
    const Parameter& parameter = uniform.parameter;
    pass.values[parameter.name] =
        UniformValue{.expression = parameter.default_value.value_or(""),
                     .location = reader.sources()->locate_briefly(uniform.place)};
    std::erase_if(graph_.parameters,
                  [&](const Parameter& one) { return one.name == parameter.name; });
    graph_.parameters.push_back(parameter);
  }

  /// The buffer of this shader. `is_new` is false if it is already being drawn.
  std::pair<int, bool> buffer_of(const Input& input) {
    const auto [found, is_new] =
        buffers_.try_emplace(key_of(input), static_cast<int>(graph_.buffers.size()));
    check_pass_count(buffers_.size() + 1, SourceLocation{.file = input.name});
    if (is_new) graph_.buffers.push_back({.name = fs::path(input.name).stem().string()});
    return {found->second, is_new};
  }

  TextureOrigin missing(const std::string& message, const NamedPath& named, const Reader& reader) {
    const std::optional<SourceLocation> where = reader.sources()->locate_briefly(named.place);
    if (!options_.stand_ins) {
      return MissingMedia{{Severity::error,
                           message,
                           where,
                           Code::missing_media,
                           {{OptionId::textures, "NAME=FILE", "to give the channel a file"},
                            {OptionId::stand_ins, "", "to draw with a look-alike"}}}};
    }
    graph_.diagnostics.push_back(
        {Severity::note, message + "; a stand-in is used", where, Code::assumption});
    if (is_one_of(ending_of(named.path), {".mp3", ".wav", ".ogg", ".flac"})) return Silence();
    return MediaFile{.file = contains_any(named.path, {"{}"}) ? "@clouds" : "@picture"};
  }

  TextureOrigin find_cube(const NamedPath& named, const Reader& reader) {
    const std::size_t gap = named.path.find("{}");
    for (const auto& names : face_names) {
      CubeFiles cube;
      for (std::size_t i = 0; i < names.size(); ++i) {
        cube.faces[i] =
            resolve({std::string(named.path).replace(gap, 2, names[i]), named.place}, reader);
      }
      const auto is_there = [&](const auto& face) { return is_file(face, options_); };
      if (std::ranges::all_of(cube.faces, is_there)) return cube;
    }
    return missing(fmt::format("cannot find all six pictures of '{}'", named.path), named, reader);
  }

  TextureOrigin find_source(const NamedPath& named, const Reader& reader) {
    if (named.path == "self") return BufferOutput{buffer_of(reader.input()).first};
    if (contains_any(named.path, {"://"})) {
      return missing(fmt::format("Whorl opens no network address, such as '{:.200}'", named.path),
                     named, reader);
    }
    if (contains_any(named.path, {"{}"})) return find_cube(named, reader);
    const fs::path path = resolve(named, reader);
    if (!is_source(path, options_)) {
      return missing(fmt::format("cannot find '{}'", named.path), named, reader);
    }
    if (ending_of(path) == ".dds") {
      if (auto texels = read_float_dds(path, options_)) return texels;
    }
    if (!is_one_of(ending_of(path), {".glsl", ".frag", ".fs", ".fsh", ".shader"})) {
      return MediaFile{.file = path};
    }
    Input other = read_input(path, options_);
    other.name = shown(named, reader).string();
    const auto [buffer, is_new] = buffer_of(other);
    if (is_new && key_of(other) != picture_) add(other, false);
    return BufferOutput{buffer};
  }

  TextureInput bind(const ChannelDirective& channel, const Reader& reader) {
    TextureInput input = {.source = find_source(channel.source.value(), reader),
                          .filter = channel.filter,
                          .wrap = channel.wrap};
    if (channel.is_cube || ending_of(channel.source->path) == ".dds") input.flip = false;
    return input;
  }

  LoadOptions options_;
  PassGraph& graph_;
  fs::path picture_;  ///< The key of the shader that draws it.
  std::map<fs::path, int> buffers_;
};

Match recognise_vscode(Candidate& candidate) {
  const glsl::SourceFile* file = candidate.file();
  return file != nullptr && has_directives(*file) ? Match::variant : Match::none;
}

void load_vscode(Candidate& candidate, PassGraph& graph) {
  PreviewLoader(candidate.input(), candidate.options(), graph).add(candidate.input(), true);
}

}  // namespace

Host vscode_host() {
  return {
      .name = "vscode",
      .recognise = recognise_vscode,
      .load = load_vscode,
      .vocabulary = [](Candidate&) { return vocabulary_of(vscode_table(shadertoy_setup(), {})); }};
}

}  // namespace whorl::hosts
