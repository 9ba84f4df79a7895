#include "hosts/candidate.h"

#include <algorithm>

#include "base/error.h"

namespace whorl::hosts {
namespace {

/// What `read` points to, or null if it fails. Loading meets the same failure, and reports it.
template <typename Read>
auto unless_it_fails(const Read& read) -> decltype(read()) {
  try {
    return read();
  } catch (const Failure&) {
    return nullptr;
  }
}

}  // namespace

Reader& Candidate::reader() {
  if (!reader_ && !reader_failure_) {
    try {
      reader_.emplace(input_, options_, input_.name, input_.text);
    } catch (const Failure&) {
      reader_failure_ = std::current_exception();
    }
  }
  if (reader_failure_) std::rethrow_exception(reader_failure_);
  return *reader_;
}

const Unit& Candidate::unit(const Setup& setup) {
  auto found = std::ranges::find(preprocessed_, setup, &Preprocessed::setup);
  if (found == preprocessed_.end()) {
    found = preprocessed_.insert(found, {.setup = setup});
    try {
      found->unit = reader().preprocess(setup);
    } catch (const Failure&) {
      found->failure = std::current_exception();
    }
  }
  if (found->failure) std::rethrow_exception(found->failure);
  return found->unit;
}

const glsl::SourceFile* Candidate::file() {
  return unless_it_fails([&] { return &reader().file(); });
}

const glsl::SourceFile* Candidate::vertex_file() {
  return unless_it_fails([&] { return reader().vertex_file(); });
}

void Candidate::collect_words() {
  words_.emplace();
  const auto add = [&](const glsl::Tokens& tokens) {
    for (const glsl::Token& token : tokens) {
      if (token.is_word() || token.kind == glsl::Token::Kind::path) words_->insert(token.text);
    }
  };
  for (const glsl::SourceFile* source : {file(), vertex_file()}) {
    if (source != nullptr) add(source->tokens);
  }
  if (!words_->contains("include") && !words_->contains("glslify") && !options_.common) return;
  if (const Unit* whole = unless_it_fails([&] { return &unit({}); })) add(whole->tokens);
}

bool Candidate::mentions(Words words) {
  if (!words_) collect_words();
  return std::ranges::any_of(words, [&](std::string_view word) { return words_->contains(word); });
}

bool Candidate::defines(std::string_view function, const Setup& setup) {
  const Unit* whole = unless_it_fails([&] { return &unit(setup); });
  return whole != nullptr && whole->outline.find_function_body(function) != nullptr;
}

bool Candidate::declares(std::string_view name, std::string_view storage, std::string_view type) {
  const Unit* whole = unless_it_fails([&] { return &unit({}); });
  const glsl::Declaration* found = whole != nullptr ? whole->outline.find_global(name) : nullptr;
  return found != nullptr && found->storage == storage && found->type == type;
}

bool uses_undeclared(const glsl::SourceFile* file, Words names) {
  if (file == nullptr) return false;
  return std::ranges::any_of(names, [&](std::string_view name) {
    bool used = false;
    for (std::size_t i = 0; i < file->tokens.size(); ++i) {
      if (!file->tokens[i].is(name)) continue;
      const glsl::Token& before = glsl::token_at(file->tokens, i - 1);
      if (glsl::is_basic_type(before.text) || before.is_any({"define", "sampler2D"})) return false;
      used |= !before.is(".");
    }
    return used;
  });
}

}  // namespace whorl::hosts
