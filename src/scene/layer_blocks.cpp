#include "scene/layer_blocks.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

#include "base/text.h"

namespace whorl::scene {
namespace {

/// The lines, counted from 1, on which something in a table or a list stands.
struct UsedLines {
  std::set<std::size_t> headings;
  std::set<std::size_t> ends;  ///< The last of each value and heading.
};

void find_used_lines(const toml::node& node, const SceneText& text, UsedLines& lines) {
  const toml::table* table = node.as_table();
  const toml::array* list = node.as_array();
  if (table != nullptr && !table->is_inline()) {
    // The other tables of this kind come from dotted keys.
    const std::size_t line = node.source().begin.line;
    if (line > 0 && trimmed(text.line(line)).starts_with('[')) {
      lines.headings.insert(line);
      lines.ends.insert(line);
    }
    for (const auto& [key, inner] : *table) find_used_lines(inner, text, lines);
  } else if (list != nullptr && list->is_array_of_tables() &&
             !list->front().as_table()->is_inline()) {
    for (const toml::node& inner : *list) find_used_lines(inner, text, lines);
  } else {
    lines.ends.insert(node.source().end.line);
  }
}

/// The first of the comments directly above a line, and below the line `floor`. Those that a file
/// starts with are about all of it.
std::size_t comments_above(const SceneText& text, std::size_t line, std::size_t floor) {
  std::size_t first = line;
  while (first > floor + 1 && text.is_comment(first - 1)) --first;
  return first == 1 ? line : first;
}

std::string layer_entries(const whorl::Layer& layer, const std::string& separator) {
  return fmt::format("name = {}{}{} = {}", toml_string(layer.name), separator,
                     layer.is_image ? "image" : "shader", toml_string(layer.input));
}

}  // namespace

std::string layer_block(const whorl::Layer& layer, const std::string& line_ending) {
  return fmt::format("[[{0}]]{1}{2}{1}", layer.is_buffer ? "buffer" : "layer", line_ending,
                     layer_entries(layer, line_ending));
}

LayerBlocks::LayerBlocks(const SceneText& text, bool of_buffers)
    : text_(text), all_(text.root()[of_buffers ? "buffer" : "layer"].as_array()) {
  if (all_ == nullptr) return;
  if (!all_->empty() && !all_->front().as_table()->is_inline()) {
    find_tables(*all_);
    return;
  }
  form_ = !all_->empty() && find_lines(*all_) ? Form::lines : Form::elements;
  if (form_ == Form::lines) return;
  blocks_.clear();
  for (const toml::node& one : *all_) {
    add_span(blocks_.emplace_back(),
             {text.offset_of(one.source().begin), text.offset_of(one.source().end)});
  }
}

void LayerBlocks::add_span(Block& block, Span span) const {
  block.spans.push_back(span);
  block.text += text_.bytes().substr(span.begin, span.end - span.begin);
}

void LayerBlocks::find_tables(const toml::array& all) {
  UsedLines file;
  find_used_lines(text_.root(), text_, file);
  const auto top_of = [&](std::size_t heading) {
    const auto before = file.ends.lower_bound(heading);
    return comments_above(text_, heading, before == file.ends.begin() ? 0 : *std::prev(before));
  };
  for (const toml::node& one : all) {
    UsedLines own;
    find_used_lines(one, text_, own);
    Block& block = blocks_.emplace_back();
    for (auto next = file.headings.begin(); next != file.headings.end();) {
      if (!own.headings.contains(*next)) {
        ++next;
        continue;
      }
      const std::size_t top = top_of(*next);
      while (next != file.headings.end() && own.headings.contains(*next)) ++next;
      const std::size_t limit = next != file.headings.end() ? top_of(*next) : SIZE_MAX;
      std::size_t after = *std::prev(file.ends.lower_bound(limit)) + 1;
      while (after < limit && text_.is_comment(after)) ++after;
      add_span(block, {text_.line_start(top), text_.line_start(after)});
    }
  }
}

/// False if any of them shares a line with something else.
bool LayerBlocks::find_lines(const toml::array& all) {
  const std::string_view bytes = text_.bytes();
  std::size_t floor = all.source().begin.line;
  for (const toml::node& one : all) {
    const auto [first, last] = std::pair(one.source().begin.line, one.source().end.line);
    const std::size_t end = text_.offset_of(one.source().end);
    std::string_view rest = trimmed(bytes.substr(end, text_.line_start(last + 1) - end));
    const bool has_comma = rest.starts_with(',');
    if (has_comma) rest = trimmed(rest.substr(1));
    const bool is_last = &one == &all.back();
    if (first <= floor || !trimmed(text_.line(first)).starts_with('{') || !(has_comma || is_last) ||
        !(rest.empty() || rest.starts_with('#'))) {
      return false;
    }
    Block& block = blocks_.emplace_back();
    add_span(block,
             {text_.line_start(comments_above(text_, first, floor)), text_.line_start(last + 1)});
    if (!has_comma) block.text.insert(block.missing_comma.emplace(end) - block.spans[0].begin, ",");
    floor = last;
  }
  return true;
}

/// What goes between two blocks.
std::string LayerBlocks::gap() const {
  if (form_ != Form::tables) return form_ == Form::lines ? "" : ", ";
  const bool is_tight =
      blocks_.size() > 1 && blocks_[0].spans.back().end == blocks_[1].spans[0].begin;
  return is_tight ? "" : text_.line_ending();
}

/// For bytes in which another block has come first. Its comments would pass for those that the file
/// starts with, unless an empty line comes before them. That line goes when it is not needed.
std::string LayerBlocks::with_top_kept_apart(std::string bytes) const {
  if (form_ != Form::tables) return bytes;
  const std::size_t at = blocks_[0].spans[0].begin;
  const std::string ending = text_.line_ending();
  const auto is_comment = [](std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first != text.npos && text[first] == '#';
  };
  const bool has_comment = is_comment(std::string_view(bytes).substr(at));
  std::size_t line = 1;
  while (text_.line_start(line) < at && text_.is_comment(line)) ++line;
  if (has_comment && text_.line_start(line) == at) return bytes.insert(at, ending);
  const bool has_spare_line =
      !has_comment && is_comment(blocks_[0].text) && at == text_.line_start(1) + ending.size();
  return has_spare_line ? bytes.erase(text_.line_start(1), ending.size()) : bytes;
}

std::string LayerBlocks::with_text_after(std::size_t index, const std::string& text) const {
  const Block& block = blocks_.at(index);
  std::string bytes = std::string(text_.bytes()).insert(block.spans.back().end, gap() + text);
  return block.missing_comma ? bytes.insert(*block.missing_comma, ",") : bytes;
}

std::string LayerBlocks::with_added(const whorl::Layer& layer) const {
  const std::string ending = text_.line_ending();
  std::string text =
      form_ == Form::tables ? layer_block(layer, ending) : "{ " + layer_entries(layer, ", ") + " }";
  if (form_ == Form::lines) {
    const std::string_view line = text_.line(all_->back().source().begin.line);
    text = std::string(line.substr(0, line.find('{'))) + text + "," + ending;
  }
  if (!blocks_.empty()) return with_text_after(blocks_.size() - 1, text);
  std::string bytes = text_.bytes();
  if (all_ != nullptr) return bytes.insert(text_.offset_of(all_->source().begin) + 1, text);
  // The first buffer goes before the layers, as it is drawn, unless they are a top-level list.
  const LayerBlocks layers(text_, false);
  if (layers.form_ != Form::tables) return bytes + ending + text;
  return bytes.insert(layers.blocks_[0].spans[0].begin, text + layers.gap());
}

std::string LayerBlocks::with_copy(std::size_t index, const LayerBlocks& model) const {
  return with_text_after(index, model.blocks_.at(index).text);
}

std::string LayerBlocks::without(std::size_t index) const {
  std::string bytes = text_.bytes();
  const std::vector<Span>& spans = blocks_.at(index).spans;
  const std::string ending = text_.line_ending();
  for (auto [begin, end] : spans | std::views::reverse) {
    if (form_ == Form::elements) {
      // The comma after it may lie beyond a comment.
      std::size_t next = bytes.find_first_not_of(" \t\r\n", end);
      while (bytes[next] == '#')
        next = bytes.find_first_not_of(" \t\r\n", bytes.find_first_of("\r\n", next));
      const std::size_t before = bytes.find_last_not_of(' ', begin - 1);
      if (bytes[next] == ',') {
        bytes.erase(next, bytes.find_first_not_of(' ', next + 1) - next);
      } else if (index > 0 && before == blocks_[index - 1].spans[0].end) {
        begin = before;
      }
    } else if (bytes.compare(end, ending.size(), ending) == 0 &&
               (begin == text_.line_start(1) ||
                std::string_view(bytes).substr(0, begin).ends_with(ending + ending))) {
      end += ending.size();
    } else if (std::string_view(bytes).substr(0, begin).ends_with(ending + ending) &&
               end == bytes.size()) {
      begin -= ending.size();
    }
    bytes.erase(begin, end - begin);
  }
  return index == 0 && bytes.size() > spans[0].begin ? with_top_kept_apart(bytes) : bytes;
}

std::string LayerBlocks::with_moved(std::size_t from, std::size_t to) const {
  std::vector<std::size_t> order(blocks_.size());
  std::ranges::iota(order, 0);
  order.erase(order.begin() + static_cast<std::ptrdiff_t>(from));
  order.insert(order.begin() + static_cast<std::ptrdiff_t>(to), from);
  // Each block takes another's place, so all that lies between them stays where it is.
  std::string bytes = text_.bytes();
  for (std::size_t i = blocks_.size(); i-- > 0;) {
    if (order[i] == i) continue;
    const std::vector<Span>& spans = blocks_[i].spans;
    for (std::size_t k = spans.size(); k-- > 0;) {
      bytes.replace(spans[k].begin, spans[k].end - spans[k].begin,
                    k == 0 ? blocks_[order[i]].text : "");
    }
  }
  return order[0] != 0 ? with_top_kept_apart(bytes) : bytes;
}

}  // namespace whorl::scene
