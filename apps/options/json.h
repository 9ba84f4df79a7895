#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "whorl/diagnostic.h"
#include "whorl/image.h"
#include "whorl/parameter.h"
#include "whorl/program.h"

/// An empty optional is null.
template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(ordered_json& json, const std::optional<T>& value) {
    json = value ? ordered_json(*value) : ordered_json();
  }
};

// The JSON library finds these in the namespace of their types.
namespace whorl {

void to_json(nlohmann::ordered_json& json, const Diagnostic& diagnostic);
void to_json(nlohmann::ordered_json& json, const Parameter& parameter);
/// `[width, height]`.
void to_json(nlohmann::ordered_json& json, const Size& size);

}  // namespace whorl

namespace whorl::cli {

/// Its host, what it declares, and its parameters and knobs. With no program, each is null or
/// empty.
nlohmann::ordered_json program_json(const std::optional<Program>& program);

/// Bytes that are not UTF-8 become U+FFFD.
std::string indented_json(const nlohmann::ordered_json& json);

/// The same, to standard output.
void print_json(const nlohmann::ordered_json& json);

/// The same as one line, with its ending.
std::string json_line(const nlohmann::ordered_json& json);

}  // namespace whorl::cli
