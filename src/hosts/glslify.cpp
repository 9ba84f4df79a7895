#include "hosts/glslify.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <span>

#include "base/error.h"
#include "glsl/limits.h"
#include "hosts/names.h"

namespace whorl::hosts {
namespace {

namespace fs = std::filesystem;
using glsl::Token;
using glsl::Tokens;
using Renames = std::map<std::string_view, Tokens>;

/// What follows `#pragma glslify:`. It is empty for any other line.
std::span<const Token> glslify_command(std::span<const Token> line) {
  const bool is_command = line.size() > 4 && line[0].is("#") && line[1].is("pragma") &&
                          line[2].is("glslify") && line[3].is(":");
  return is_command ? line.subspan(4) : std::span<const Token>();
}

Tokens without_directives(const Tokens& tokens) {
  Tokens code;
  for (const std::span<const Token> line : glsl::lines_of(tokens)) {
    if (!line[0].is("#")) code.append_range(line);
  }
  return code;
}

void append_renamed(std::span<const Token> tokens, const Renames& renames, Tokens& result) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const auto found = renames.find(tokens[i].text);
    if (found == renames.end() || (i > 0 && tokens[i - 1].is("."))) {
      result.push_back(tokens[i]);
      continue;
    }
    for (const Token& part : found->second) {
      Token& token = result.emplace_back(tokens[i]);
      token.text = part.text;
      token.kind = part.kind;
      token.starts_line &= &part == found->second.data();
    }
  }
}

class Bundler {
 public:
  Bundler(const Tokens& root, Reader& reader) : reader_(reader), sources_(*reader.sources()) {
    for (const Token& token : without_directives(root)) taken_.insert(token.text);
  }

  /// Adds a file to the bundle, and returns what it exports.
  Tokens add(const Tokens& tokens, Renames renames, int depth) {
    Tokens exported;
    for (const std::span<const Token> line : glsl::lines_of(tokens)) {
      const std::span<const Token> command = glslify_command(line);
      if (bundle.size() > glsl::limits::expanded_tokens || ++lines_ > glsl::limits::tokens ||
          depth > glsl::limits::include_depth) {
        sources_.fail(line[0].place,
                      "glslify's modules are past the limit on size or depth; does one require "
                      "itself?",
                      Code::limit);
      }
      if (command.empty()) {
        append_renamed(line, renames, bundle);
      } else if (command[0].is("export") && command.size() > 3) {
        exported.clear();
        append_renamed(command.subspan(2, 1), renames, exported);
      } else if (command[0].is("import")) {
        add(find_module(command[0]).tokens, renames, depth + 1);
      } else if (command.size() > 4 && command[1].is("=") && command[2].is("require")) {
        renames[command[0].text] = require(command.subspan(2), renames, depth);
      } else if (command[0].is("require")) {
        require(command, renames, depth);
      } else {
        sources_.fail(command[0].place,
                      "glslify has 'NAME = require(FILE)', 'export(NAME)' and 'import(FILE)'");
      }
    }
    return exported;
  }

  Tokens bundle;

 private:
  /// `call` is `require(FILE, NAME = VALUE, ...)`, where the values stand for names in the module.
  Tokens require(std::span<const Token> call, const Renames& outer, int depth) {
    const glsl::SourceFile& file = find_module(call[0]);
    const Tokens words(call.begin(), call.end());
    Renames renames;
    std::string key = fmt::format("{}", static_cast<const void*>(&file));
    std::size_t comma = glsl::end_of_group(words, 2, ",");
    while (glsl::token_at(words, comma).is(",") && glsl::token_at(words, comma + 2).is("=")) {
      const std::size_t end = glsl::end_of_group(words, comma + 3, ",");
      Tokens& value = renames[words[comma + 1].text];
      append_renamed(call.subspan(comma + 3, end - comma - 3), outer, value);
      key += fmt::format(",{}=", words[comma + 1].text);
      for (const Token& token : value) key += token.text;
      comma = end;
    }
    if (const auto known = modules_.find(key); known != modules_.end()) return known->second;
    rename_clashes(file, renames);
    const Tokens exported = add(file.tokens, std::move(renames), depth + 1);
    if (exported.empty()) {
      sources_.fail(call[0].place,
                    fmt::format("'{}' has no '#pragma glslify: export(NAME)'", file.name));
    }
    return modules_[key] = exported;
  }

  void rename_clashes(const glsl::SourceFile& file, Renames& renames) {
    const glsl::Outline outline = glsl::outline(without_directives(file.tokens), sources_);
    std::set<std::string_view> own;
    for (const glsl::Declaration& one : outline.declarations) {
      if (one.global && (one.storage.empty() || one.storage == "const")) own.insert(one.name);
    }
    ++module_count_;
    for (const std::string_view name : own) {
      if (taken_.insert(name).second) continue;
      renames.try_emplace(name, sources_.generate(fmt::format("{}_{}", name, module_count_)));
    }
  }

  /// The first argument, with or without quotes. It is read from the text, since it is no token.
  [[nodiscard]] std::string argument_of(const Token& call) const {
    std::string_view text =
        std::string_view(sources_.file(call.place).text).substr(call.place.offset);
    text = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.find('(') + 1, text.size()));
    text = trimmed(text.substr(0, text.find_first_of(",)")));
    if (text.size() > 1 && (text[0] == '\'' || text[0] == '"'))
      text = text.substr(1, text.size() - 2);
    return with_forward_slashes(text);
  }

  /// As Node does: beside the file that asks, or else in a `node_modules` at or above it.
  const glsl::SourceFile& find_module(const Token& call) {
    const std::string name = argument_of(call);
    const fs::path folder = sources_.file(call.place).folder.value_or("");
    LoadOptions with_packages = reader_.options();
    std::vector<fs::path> roots = {folder};
    for (const fs::path& packages : package_folders(folder)) {
      with_packages.allowed_folders.push_back(packages);
      if (!name.starts_with('.')) roots.push_back(packages);
    }
    roots.append_range(with_packages.include_folders);
    bool refused = false;
    for (const fs::path& root : roots) {
      for (const char* ending : {"", ".glsl", "/index.glsl"}) {
        const fs::path path = root / (name + ending);
        // Packages may hold other files too, of which only shaders are a shader's business.
        const bool is_shader = ending_of(path) == ".glsl";
        const auto real =
            allowed_path(path, reader_.input(), is_shader ? with_packages : reader_.options());
        if (real && is_source(*real, with_packages)) return reader_.open(path, *real);
        refused |= is_shader && !real;
      }
    }
    if (refused) throw not_allowed(name, sources_.blame(call.place));
    sources_.fail(call.place,
                  fmt::format("cannot find the module '{}'{}", name,
                              name.starts_with('.') ? "" : " in any node_modules folder"),
                  Code::unreadable_file);
  }

  /// A text in memory has no folder, and so no packages.
  [[nodiscard]] std::vector<fs::path> package_folders(const fs::path& folder) const {
    std::vector<fs::path> folders;
    const LoadOptions& options = reader_.options();
    if (!reader_.input().file) return folders;
    for (fs::path above = absolute_path(folder / ".", options).lexically_normal();;
         above = above.parent_path()) {
      const fs::path packages = above / "node_modules";
      // A link could lead anywhere.
      if (type_of_file(packages, options) == fs::file_type::directory &&
          real_path(packages, options) == real_path(above, options).value_or("") / "node_modules") {
        folders.push_back(packages);
      }
      if (above == above.parent_path()) break;
    }
    return folders;
  }

  Reader& reader_;
  glsl::Sources& sources_;
  std::set<std::string_view> taken_;
  std::map<std::string, Tokens> modules_;  ///< What each exports, by its file and arguments.
  int module_count_ = 0;
  std::size_t lines_ = 0;
};

}  // namespace

void expand_glslify(Tokens& tokens, Reader& reader) {
  if (!glsl::mentions(tokens, "glslify")) return;
  Bundler bundler(tokens, reader);
  bundler.add(tokens, {}, 0);
  tokens = std::move(bundler.bundle);
}

}  // namespace whorl::hosts
