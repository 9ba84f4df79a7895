#pragma once

#include <string_view>

#include "graph/pass_graph.h"
#include "hosts/reader.h"

namespace whorl::hosts {

/// Reads `= DEFAULT [MIN, MAX] description`, in which each part is optional. It sets no name.
Parameter parse_parameter_comment(std::string_view comment);

/// An equals sign may also be followed by prose, which is not a default.
bool looks_like_value(std::string_view text);

/// The comment that stands right after a variable's name or declaration, on its line.
const glsl::Comment* comment_after(const glsl::Declaration& variable, const Unit& unit,
                                   const glsl::Sources& sources);

/// Gives `pass` its declared names and the defaults in its uniforms' comments, and lists those
/// uniforms in `graph`.
void read_parameters(const Unit& unit, const Reader& reader, Pass& pass, PassGraph& graph);

/// Reads `// loop = 2.0` and `// size = 512x512`, on lines of their own outside any function.
void read_declarations(const Reader& reader, PassGraph& graph);

/// The binding for a picture, video or sound that an input names, or `@built-in`.
TextureInput bind_named_media(const TextureSource& source, const Reader& reader,
                              const std::optional<SourceLocation>& where);

/// Reads all of `WIDTHxHEIGHT`.
std::optional<Size> parse_size(std::string_view text);
/// Reads all of a finite number.
std::optional<double> parse_decimal(std::string_view text);

}  // namespace whorl::hosts
