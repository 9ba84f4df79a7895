#include "hosts/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "base/error.h"
#include "glsl/desktop_features.h"
#include "glsl/limits.h"
#include "glsl/preprocessor.h"
#include "glsl/recovery.h"
#include "glsl/rewrites.h"
#include "hosts/glslify.h"
#include "hosts/names.h"

namespace whorl::hosts {

namespace fs = std::filesystem;
using glsl::SourceFile;
using glsl::Tokens;

Reader::Reader(const Input& input, const LoadOptions& options, const std::string& name,
               std::string_view text)
    : input_(input),
      options_(options),
      sources_(std::make_shared<glsl::Sources>(options.errors)),
      file_(&add(name, text, input.folder())) {
  if (options.common) {
    add_common(options.common->string(), read_source(*options.common, options),
               options.common->parent_path());
  }
}

const SourceFile& Reader::add(const std::string& name, std::string_view text,
                              const std::optional<fs::path>& folder) {
  const SourceFile& file = sources_->add(name, text, folder);
  if (options_.editing == nullptr) return file;
  const std::optional<SourceLocation>& live = options_.editing->live_number;
  if (live && editing_path(name, options_) == live->file)
    sources_->make_live(live->line, live->column);
  return file;
}

void Reader::add_common(const std::string& name, std::string_view text,
                        const std::optional<fs::path>& folder) {
  commons_.push_back(&add(name, text, folder));
}

Unit Reader::preprocess(const Setup& setup) {
  std::vector<const SourceFile*> files = commons_;
  files.push_back(file_);
  return preprocess(setup, files);
}

std::optional<Unit> Reader::preprocess_vertex(const Setup& setup) {
  const SourceFile* file = vertex_file();
  if (file == nullptr) return std::nullopt;
  return preprocess(setup, {file});
}

Unit Reader::preprocess(const Setup& setup, const std::vector<const SourceFile*>& files) {
  if (options_.cancel != nullptr && *options_.cancel) throw Failure(Code::cancelled, "cancelled");
  const auto tokens_of = [&](const SourceFile& file) {
    Tokens tokens = file.tokens;
    expand_glslify(tokens, *this);
    if (setup.rewrite != nullptr) setup.rewrite(tokens, *this);
    return tokens;
  };
  glsl::Knobs knobs(options_.knobs, *sources_);
  glsl::Preprocessor preprocessor(
      *sources_,
      [&](const glsl::Token& path) -> glsl::Included {
        const SourceFile& file = include(path, setup);
        return {&file, tokens_of(file)};
      },
      setup.version, &knobs);
  if (setup.desktop) preprocessor.undefine("GL_ES");
  if (setup.real_conditions) preprocessor.allow_real_conditions();
  for (const std::string& definition : setup.defines) preprocessor.define(definition);
  for (const std::string& definition : options_.defines) preprocessor.pin(definition);
  Unit unit;
  for (const SourceFile* file : files) {
    glsl::append(unit.tokens, preprocessor.run(tokens_of(*file)));
  }
  glsl::append(unit.tokens, preprocessor.run(sources_->generate(setup.epilogue)));
  unit.only_es = !preprocessor.asks_for_desktop().value_or(!setup.only_es);
  glsl::simplify(unit.tokens, *sources_);
  if (options_.errors != nullptr) glsl::mend_brackets(unit.tokens, *sources_);
  unit.outline = glsl::lower_desktop_features(unit.tokens, *sources_);
  if (knobs.take_constants(unit.tokens, unit.outline)) update_outline(unit);
  unit.knobs = knobs.found();
  if (unit.outline.globals({"uniform", "varying", "in", "attribute", "out"}).size() >
      glsl::limits::inputs) {
    sources_->fail({},
                   fmt::format("the shader is past the limit of {} uniforms and varyings",
                               glsl::limits::inputs),
                   Code::limit);
  }
  return unit;
}

std::vector<const SourceFile*> Reader::files() const {
  std::vector<const SourceFile*> all = commons_;
  for (const auto& [path, file] : opened_) all.push_back(file);
  all.push_back(file_);
  return all;
}

const SourceFile* Reader::vertex_file() {
  if (!input_.file) return nullptr;
  for (const char* ending : {".vert", ".vs", ".vsh", ".VERT", ".VS", ".VSH"}) {
    const fs::path path = fs::path(*input_.file).replace_extension(ending);
    if (path == *input_.file || !is_source(path, options_)) continue;
    return &open(path, resolve_name(path.filename().string(), input_, options_, {}));
  }
  return nullptr;
}

const SourceFile& Reader::open(const fs::path& shown, const fs::path& real) {
  const SourceFile*& file = opened_[real.string()];
  if (file == nullptr) {
    // Dropping `..` from a path with links in it could name another file, so only messages do.
    file =
        &add(shown.lexically_normal().string(), read_source(real, options_), shown.parent_path());
  }
  return *file;
}

const SourceFile& Reader::open_text(const std::string& name, std::string_view text) {
  const std::string shown = "<" + name + ">";
  const SourceFile*& file = opened_[shown];
  if (file == nullptr) file = &sources_->add(shown, text);
  return *file;
}

const SourceFile* Reader::find_file(const std::string& name, glsl::Place from) {
  std::vector<fs::path> folders = options_.include_folders;
  for (const auto& near : {input_.folder(), sources_->file(from).folder}) {
    if (near) folders.insert(folders.begin(), *near);
  }
  if (folders.empty() && fs::path(name).is_absolute()) folders.emplace_back();
  bool refused = false;
  for (const fs::path& folder : folders) {
    const std::optional<fs::path> real = allowed_path(folder / name, input_, options_);
    if (real && is_source(*real, options_)) return &open(folder / name, *real);
    refused |= !real;
  }
  if (refused) throw not_allowed(name, sources_->blame(from));
  return nullptr;
}

const SourceFile& Reader::include(const glsl::Token& path, const Setup& setup) {
  const std::string name = with_forward_slashes(path.text.substr(1, path.text.size() - 2));
  const SourceFile* file = find_file(name, path.place);
  if (file == nullptr && setup.find_include != nullptr)
    file = setup.find_include(name, path, *this);
  if (file != nullptr) return *file;
  const std::optional<fs::path>& own = sources_->file(path.place).folder;
  const std::optional<fs::path> folder = own ? own : input_.folder();
  const auto nearest = folder ? allowed_path(*folder / name, input_, options_) : std::nullopt;
  throw Failure(Code::unreadable_file, fmt::format("cannot find '{}' to include", name),
                sources_->blame(path.place))
      .lacking(nearest ? std::optional(MissingSource{nearest->string()}) : std::nullopt)
      .with({OptionId::include_folders, "DIR", "to add its folder"});
}

bool uses_without_declaring(const Unit& unit, std::string_view name) {
  if (std::ranges::contains(unit.outline.declarations, name, &glsl::Declaration::name))
    return false;
  for (std::size_t i = 0; i < unit.tokens.size(); ++i) {
    if (unit.tokens[i].is(name) && !glsl::token_at(unit.tokens, i - 1).is(".")) return true;
  }
  return false;
}

void Reader::prepend(Unit& unit, std::string_view text) {
  if (text.empty()) return;
  const Tokens tokens = sources_->generate(text);
  unit.tokens.insert(unit.tokens.begin(), tokens.begin(), tokens.end());
  update_outline(unit);
}

void Reader::append(Unit& unit, std::string_view text, glsl::Place blame) {
  glsl::append(unit.tokens, sources_->generate(text, blame));
  update_outline(unit);
}

void Reader::declare(Unit& unit, std::span<const Builtin> builtins) {
  std::unordered_set<std::string_view> used;
  std::unordered_set<std::string_view> declared;
  const auto note_uses = [&](const Tokens& tokens) {
    for (const glsl::Token& token : tokens) {
      if (token.is_word()) used.insert(token.text);
    }
  };
  note_uses(unit.tokens);
  for (const glsl::Declaration& one : unit.outline.declarations) {
    if (one.global) declared.insert(one.name);
  }
  std::vector<std::string_view> chosen;
  for (std::size_t i = builtins.size(); i-- > 0;) {
    const Builtin& one = builtins[i];
    if (!(one.always || used.contains(one.name)) || !declared.insert(one.name).second) continue;
    note_uses(sources_->generate(one.text));
    chosen.push_back(one.text);
  }
  std::string text;
  std::ranges::reverse(chosen);
  for (const std::string_view one : chosen) (text += one) += '\n';
  prepend(unit, text);
}

}  // namespace whorl::hosts
