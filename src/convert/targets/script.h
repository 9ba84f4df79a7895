#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "convert/effect.h"
#include "convert/targets/targets.h"

// What the targets' scripts have in common. Each is a file of templates/, which is given the
// effect's passes, pictures and parameters as tables in its own language.

namespace whorl::convert {

/// In a template, `{{name}}` stands for one of `texts`. The lines between `{{#flag}}` and
/// `{{/flag}}` are kept if the flag is set, and those after `{{^flag}}` if it is not.
struct Filling {
  std::map<std::string, std::string, std::less<>> texts;
  std::set<std::string, std::less<>> flags;
};

/// The texts and flags that say what the effect is called and what it needs.
Filling common_filling(const Effect& effect);
std::string fill_template(std::string_view name, const Filling& filling);

/// How a language writes tables. The defaults are JavaScript's.
struct TableSyntax {
  std::string_view margin = "  ";
  std::string_view assign = ": ";
  std::string_view record_start = "{ ";
  std::string_view list_start = "[";
  std::string_view list_end = "]";
  std::string_view comment = "//";
};

/// Each of these is a line for each entry. The functions give further fields, or a field's value.
std::string parameter_table(const Effect& effect, const TableSyntax& syntax,
                            const std::function<std::string(const std::string&)>& key_of = {});
std::string picture_table(const Effect& effect, const TableSyntax& syntax,
                          const std::function<std::string(const Texture&)>& file_of);
std::string pass_table(const Effect& effect, std::span<const Stage> stages,
                       const TableSyntax& syntax,
                       const std::function<std::string(const Stage&)>& fields_of,
                       bool with_filters = false);
std::string input_list(const Effect& effect, const Stage& stage, const TableSyntax& syntax,
                       bool with_filters = false);

/// Such as `glow` for the last stage, and `glow-buffer_a` for another.
std::string stage_stem(const Effect& effect, const Stage& stage);
Files picture_files(const Effect& effect);
/// The ends of a slider: the author's, or else some that hold the default.
std::pair<double, double> slider_range(const Control& control);
std::string indented(std::string_view text, std::string_view margin);

}  // namespace whorl::convert
