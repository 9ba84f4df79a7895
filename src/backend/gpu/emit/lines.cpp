#include "backend/gpu/emit/lines.h"

#include <fmt/core.h>

#include <utility>

namespace whorl::gpu {
namespace {

/// A long `switch` or an unrolled loop has hundreds of ways out, and drivers limit nesting.
constexpr int most_nested_elses = 6;

}  // namespace

void Lines::add(std::string line) {
  if (line.starts_with('}')) --depth_;
  depths_.push_back(depth_);
  if (line.ends_with('{')) ++depth_;
  lines_.push_back(std::move(line));
}

void Lines::declare(std::string_view type, const std::string& name, const std::string& value) {
  OpenBlock& block = blocks_.back();
  if (block.braces > 0) block.within_braces.push_back({lines_.size(), type, name});
  add(fmt::format("{} {} = {};", type, name, value));
}

void Lines::declare(std::string_view type, const std::string& name) {
  declare(type, name, fmt::format("{}(0)", type));
}

std::size_t Lines::reserve() {
  add("");
  return lines_.size() - 1;
}

void Lines::otherwise() {
  add("} else {");
  if (++blocks_.back().braces > most_nested_elses) unnest();
}

/// Goes on under one flag instead. What was declared within the braces moves out of them.
void Lines::unnest() {
  OpenBlock& block = blocks_.back();
  const std::string flag = fmt::format("goes_on_{}", lines_.size());
  std::string& start = lines_[block.start];
  start += fmt::format("bool {} = false;", flag);
  for (const auto& [line, type, name] : std::exchange(block.within_braces, {})) {
    start += fmt::format(" {0} {1} = {0}(0);", type, name);
    lines_[line].erase(0, type.size() + 1);
  }
  add(flag + " = true;");
  close_braces();
  add("if (" + flag + ") {");
  block.braces = 1;
}

void Lines::close_braces() {
  for (int i = 0; i < blocks_.back().braces; ++i) add("}");
}

bool Lines::end_block() {
  const bool branched = blocks_.back().braces > 0;
  close_braces();
  blocks_.pop_back();
  return branched;
}

std::string Lines::text() const {
  std::string text;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (!lines_[i].empty()) text += fmt::format("{:{}}{}\n", "", 2 * depths_[i], lines_[i]);
  }
  return text;
}

}  // namespace whorl::gpu
