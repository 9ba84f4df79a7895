#pragma once

#include <optional>
#include <string>

#include "hosts/godot/language.h"
#include "hosts/godot/resource_file.h"

namespace whorl::hosts::godot {

/// A stored value as the text of one for `uniform`; nothing if it has no numbers.
std::optional<std::string> stored_value(const Uniform& uniform, const Variant& value);

/// What a uniform holds if nothing sets it.
std::string unset_value(const Uniform& uniform, bool is_godot_3);

}  // namespace whorl::hosts::godot
