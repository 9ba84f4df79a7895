#include "whorl/writing.h"

#include "api/guarded.h"
#include "writing/help.h"
#include "writing/lookup.h"

namespace whorl {

Surroundings::Surroundings()
    : state_(std::make_shared<State>(
          State{.file = "the shader", .is_guess = true, .symbols = writing::glsl_symbols()})) {}

Result<Surroundings> Surroundings::read(const std::filesystem::path& input,
                                        const std::filesystem::path& file,
                                        const LoadOptions& options) {
  return api::guarded([&] {
    Surroundings found;
    found.state_ = std::make_shared<State>(
        writing::read_surroundings(input, file,
                                   {.host = options.host,
                                    .include_folders = options.include_folders,
                                    .defines = options.defines,
                                    .allowed_folders = options.allowed_folders,
                                    .editing = &options.editing}));
    return found;
  });
}

const std::string& Surroundings::host() const { return state_->host; }
bool Surroundings::is_guess() const { return state_->is_guess; }

struct NameIndex::State : writing::Lookup {
  using Lookup::Lookup;
};

NameIndex::NameIndex(const Surroundings& surroundings, std::string_view text)
    : state_(std::make_shared<State>(surroundings.state_, text)) {}

Completions NameIndex::complete(std::size_t offset) const { return state_->complete(offset); }

std::vector<CodeName> NameIndex::look_up(std::size_t offset) const {
  return state_->look_up(offset);
}

std::optional<Call> NameIndex::call_at(std::size_t offset) const { return state_->call_at(offset); }

}  // namespace whorl
