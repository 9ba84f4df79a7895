#include "model/composer.h"

#include <QDir>
#include <algorithm>

#include "model/scene_values.h"
#include "model/starts.h"
#include "model/strings.h"

namespace whorl::studio {
namespace {

std::string stem_of(const QString& path) {
  return utf8(is_built_in(path) ? path.mid(1) : QFileInfo(path).completeBaseName());
}

/// A scene would not take these from its layers, or not once it has others.
std::map<std::string, std::string> scene_keys(const Declarations& declared) {
  const auto number = [](double value) { return utf8(QString::number(value, 'g', 12)); };
  std::map<std::string, std::string> keys;
  if (declared.size)
    keys["size"] = number(declared.size->width) + ", " + number(declared.size->height);
  if (declared.fps) keys["fps"] = number(*declared.fps);
  if (declared.duration) keys["duration"] = number(*declared.duration);
  if (declared.loop) keys["loop"] = number(*declared.loop);
  return keys;
}

}  // namespace

std::string key_of(const Layer& layer, const std::string& key, const std::string& otherwise) {
  const auto found = layer.keys.find(key);
  return found != layer.keys.end() ? found->second : otherwise;
}

LayerTimes times_of(const Layer& layer) {
  LayerTimes times = {qt(key_of(layer, "start")).toDouble()};
  if (layer.keys.contains("end")) times.end = qt(key_of(layer, "end")).toDouble();
  return times;
}

Composer::Composer(Session& open_session) : session(open_session) {
  sync();
  open_sources();
}

std::string Composer::scene_text() const { return session.workspace.main().bytes().toStdString(); }

QString Composer::folder() const { return session.workspace.main().folder(); }

void Composer::sync() {
  const Document& main = session.workspace.main();
  if (std::exchange(listed_, main.bytes()) == main.bytes()) return;
  const Result<std::vector<Layer>> layers =
      main.is_scene() ? scene_layers(scene_text()) : std::vector<Layer>();
  if (!layers || *layers == layers_) return;
  const std::vector<Layer> before = std::exchange(layers_, *layers);
  const bool is_lost = !chosen_.empty() && chosen() == nullptr;
  if (is_lost) {
    // With as many as before, it has only been renamed.
    const auto place = std::ranges::find(before, chosen_, &Layer::name) - before.begin();
    chosen_ = before.size() == layers_.size() ? layers_.at(place).name : "";
  }
  on_layers();
  if (is_lost) on_choice();
}

/// Loading stops at the first error, which would leave the later layers without their tabs.
void Composer::open_sources() {
  std::vector<NamedFile> files;
  for (const Layer& layer : layers_) {
    const QString path = source_of(layer);
    const bool is_there =
        is_built_in(path) || (QFileInfo(path).isFile() && path.startsWith(folder() + '/'));
    if (is_there && !Workspace::refusal(path)) files.push_back({utf8(path), true});
  }
  session.workspace.follow(files, false);
}

const Layer* Composer::find(const std::string& name) const {
  const auto found = std::ranges::find(layers_, name, &Layer::name);
  return found != layers_.end() ? &*found : nullptr;
}

QString Composer::source_of(const Layer& layer) const {
  const QString input = qt(layer.input).replace('\\', '/');
  return layer.is_image       ? ""
         : is_built_in(input) ? input
                              : real_path(QDir(folder()).filePath(input));
}

void Composer::choose(const std::string& name) {
  const std::string known = find(name) != nullptr ? name : "";
  if (std::exchange(chosen_, known) != known) on_choice();
}

void Composer::choose_by_source(const QString& path) {
  const auto draws = [&](const Layer& layer) { return source_of(layer) == path; };
  if (chosen() != nullptr && draws(*chosen())) return;
  const auto found = std::ranges::find_last_if(layers_, draws);
  if (!found.empty()) choose(found.front().name);
}

bool Composer::is_editable() const {
  if (!session.workspace.main().is_scene() || scene_text().empty()) return true;
  const Result<std::vector<Layer>> layers = scene_layers(scene_text());
  if (!layers) session.on_notice(scene_error(layers));
  return static_cast<bool>(layers);
}

bool Composer::apply(const Result<std::string>& text, const QString& step) {
  if (!text) {
    // A line of the changed text would mean nothing to the user.
    if (is_editable()) session.on_notice("Cannot " + step + ": " + qt(text.errors()[0].message));
    return false;
  }
  if (*text == scene_text()) return false;
  const History::Group one_step(session.history());
  session.workspace.main().set_bytes(QByteArray::fromStdString(*text));
  session.history().name_step(step);
  sync();
  return true;
}

bool Composer::change(const SceneChanges& changes, const QString& step) {
  return apply(change_scene(scene_text(), changes), step);
}

void Composer::make_scene() {
  Workspace& workspace = session.workspace;
  if (workspace.main().is_scene()) return;
  const QString file = file_name(workspace.main().path());
  const std::string name = free_layer_name({}, stem_of("./" + file));
  const std::string bare = scene_around(utf8(is_built_in(file) ? "./" + file : file), name);
  const Result<std::string> text = change_scene(
      bare,
      {.keys = scene_keys(session.program() ? session.program()->declared() : Declarations())});
  const QString path = workspace.free_path(folder(), QFileInfo(file).completeBaseName() + ".toml");
  workspace.set_main(workspace.create(path, QByteArray::fromStdString(text ? *text : bare)));
  session.rename_choices("", name + ".");
  sync();
}

bool Composer::add(Layer layer, const QString& step) {
  const History::Group one_step(session.history());
  make_scene();
  layer.name = free_layer_name(layers_, layer.name);
  if (!apply(add_layer(scene_text(), layer), step)) return false;
  open_sources();
  choose(layer.name);
  return true;
}

std::optional<std::string> Composer::add_new(Start start) {
  if (!is_editable()) return std::nullopt;
  const History::Group one_step(session.history());
  make_scene();
  const ShaderStart& model = start == Start::layer    ? layer_start
                             : start == Start::filter ? filter_start
                                                      : buffer_start;
  Layer layer = {.name = free_layer_name(layers_, model.name), .is_buffer = start == Start::buffer};
  if (start == Start::buffer) layer.textures[model.sampler] = "@" + layer.name;
  if (start == Start::filter) layer.textures[model.sampler] = "@below";
  if (start == Start::filter) layer.keys["blend"] = "replace";
  const QString path = session.workspace.free_path(folder(), qt(layer.name) + model.ending);
  layer.input = utf8(file_name(path));
  session.workspace.create(path, model.code);
  return add(layer, layer.is_buffer ? "add a buffer" : "add a layer") ? std::optional(layer.name)
                                                                      : std::nullopt;
}

/// The source as the scene can name it. Nothing if its file cannot be copied into the folder.
std::optional<std::string> Composer::nearby(const std::string& source) const {
  Assignments one = {{"", source}};
  const ErrorText error_text = bring_textures(one, folder());
  if (error_text) session.on_notice(*error_text);
  return error_text ? std::nullopt : std::optional(one[""]);
}

/// A shader from elsewhere that names other files is copied with them. In a folder of their own
/// they keep the names that they know each other by. Nothing if they cannot be copied.
std::optional<QString> Composer::with_companions(const QString& input) const {
  if (is_built_in(input) || is_inside(input, folder())) return input;
  const QStringList companions = session.companions_of(input);
  const Page* namesake =
      session.workspace.find_page(utf8(QDir(folder()).filePath(file_name(input))));
  // A lone copy would take the name of a new file, since nothing on disk has that yet.
  if (companions.isEmpty() && (namesake == nullptr || !namesake->document->is_new())) return input;
  const QString own =
      session.workspace.free_path(folder(), qt(free_layer_name({}, stem_of(input))));
  const ErrorText error_text = copy_files(companions + QStringList(input), folder_of(input), own);
  if (error_text) session.on_notice(*error_text);
  return error_text ? std::nullopt : std::optional(moved_path(input, folder_of(input), own));
}

void Composer::add_shader(const QString& input) {
  if (const ErrorText error_text = Workspace::refusal(input)) return session.on_notice(*error_text);
  if (!is_editable()) return;
  const std::optional<QString> file = with_companions(input);
  if (const auto near = file ? nearby(utf8(*file)) : std::nullopt)
    add({stem_of(input), *near}, "add a layer");
}

void Composer::add_image(const std::string& source) {
  if (!is_editable()) return;
  const std::optional<std::string> near = nearby(source);
  if (!near) return;
  const QString file = qt(parse_texture_source(source).file.native());
  Layer layer = {.name = stem_of(file), .input = *near, .is_image = true};
  if (find(layer.name) != nullptr && find(layer.name)->is_buffer) layer.name += "_shown";
  if (!is_built_in(file)) layer.keys["fit"] = "contain";
  add(layer, "add a layer");
}

void Composer::duplicate() {
  if (chosen() == nullptr) return;
  const History::Group one_step(session.history());
  const std::string original = chosen_;
  const std::string copy = free_layer_name(layers_, original);
  if (!apply(duplicate_layer(scene_text(), original, copy), "duplicate " + qt(original))) return;
  session.copy_choices(original + ".", copy + ".");
  choose(copy);
}

/// The file that the studio made for this layer alone. Null if there is none, or once it is saved.
Document* Composer::provisional_file(const Layer& layer) const {
  const Page* page = layer.is_image ? nullptr : session.workspace.find_page(utf8(source_of(layer)));
  const bool is_own = page != nullptr && session.workspace.is_provisional(*page->document) &&
                      std::ranges::count(layers_, layer.input, &Layer::input) == 1;
  return is_own ? page->document : nullptr;
}

void Composer::remove() {
  if (chosen() == nullptr) return;
  const History::Group one_step(session.history());
  const std::string name = chosen_;
  const auto place = static_cast<std::size_t>(chosen() - layers_.data());
  Document* file = provisional_file(*chosen());
  if (!apply(remove_layer(scene_text(), name), "remove " + qt(name))) return;
  if (file != nullptr && file->is_untouched()) session.workspace.move(*file, {});
  session.rename_choices(name + ".", std::nullopt);
  choose(layers_.at(place > 0 ? place - 1 : 0).name);
}

/// `text` has the layer under its new name, which its provisional file takes too.
std::string Composer::with_file_renamed(const std::string& text, const Layer& layer,
                                        const std::string& name) {
  Document* file = provisional_file(layer);
  if (file == nullptr) return text;
  const QString wish = qt(free_layer_name({}, name)) + '.' + QFileInfo(file->path()).suffix();
  if (wish == qt(layer.input) || file->folder() != folder()) return text;
  const QString path = session.workspace.free_path(folder(), wish);
  const Result<std::string> changed =
      change_scene(text, {.keys = {{name + ".shader", utf8(file_name(path))}}});
  if (!changed) return text;
  session.workspace.move(*file, path);
  return *changed;
}

void Composer::rename(const std::string& name) {
  if (chosen() == nullptr || name == chosen_) return;
  const History::Group one_step(session.history());
  const Layer layer = *chosen();
  Result<std::string> text = rename_layer(scene_text(), layer.name, name);
  if (text) text = with_file_renamed(*text, layer, name);
  if (!apply(text, "rename " + qt(layer.name))) return;
  session.rename_choices(layer.name + ".", name + ".");
  if (session.shown() && session.shown()->pass == layer.name) {
    session.show(ShowOptions{session.shown()->what, session.shown()->range, name});
  }
}

void Composer::move_by(int steps) {
  if (chosen() == nullptr) return;
  const auto first = std::ranges::find(layers_, chosen()->is_buffer, &Layer::is_buffer);
  const auto place = std::max<std::ptrdiff_t>(chosen() - &*first + steps, 0);
  apply(move_layer(scene_text(), chosen_, static_cast<std::size_t>(place)), "move " + qt(chosen_));
}

void Composer::set_key(const std::string& key, const std::string& value) {
  change({.keys = {{chosen_.empty() ? key : chosen_ + "." + key, value}}}, "change the " + qt(key));
}

void Composer::set_channel(const std::string& sampler, const std::string& source) {
  if (!session.program()) return;
  const std::vector<Parameter>& parameters = session.program()->parameters();
  const auto listed = std::ranges::find(parameters, sampler, &Parameter::name);
  const Parameter parameter =
      listed != parameters.end() ? *listed : Parameter{sampler, "sampler2D"};
  const Document& main = session.workspace.main();
  // A built-in scene has no folder, so it cannot name a file.
  const bool is_file = !source.empty() && !source.starts_with('@');
  if (!main.is_scene() || (is_built_in(main.path()) && is_file)) {
    return source.empty() ? session.reset(parameter) : session.set(parameter, source);
  }
  const std::optional<std::string> near = is_file ? nearby(source) : source;
  if (!near || !is_editable()) return;
  const History::Group one_step(session.history());
  session.reset(parameter);
  change({.textures = {{sampler, *near}}}, "change " + qt(sampler));
}

}  // namespace whorl::studio
