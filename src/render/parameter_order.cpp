#include "render/parameter_order.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

namespace whorl::render {
namespace {

/// Sorts the parameters at these places among themselves, and leaves the others where they are.
template <typename Key>
void sort_among(std::vector<Parameter>& parameters, const std::vector<std::size_t>& places,
                const Key& key) {
  std::vector<Parameter> taken;
  taken.reserve(places.size());
  for (const std::size_t place : places) taken.push_back(std::move(parameters[place]));
  std::ranges::sort(taken, {}, key);
  for (std::size_t i = 0; i < places.size(); ++i) parameters[places[i]] = std::move(taken[i]);
}

}  // namespace

void order_parameters(const Graph& graph, std::vector<Parameter>& parameters) {
  std::map<std::string, std::size_t> ranks;
  for (const Pass* pass : graph.all_passes()) {
    for (const bool is_own : {true, false}) {
      for (const DeclaredName& one : pass->declared) {
        if (one.location.has_value() == is_own)
          ranks.emplace(graph.full_name(*pass, one.name), ranks.size());
      }
    }
  }
  std::vector<std::size_t> declared;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (ranks.contains(parameters[i].name)) declared.push_back(i);
  }
  sort_among(parameters, declared, [&](const Parameter& one) { return ranks.at(one.name); });

  // One pass may read only iChannel1, and the next iChannel0. Arrays count too: `layers[2]`.
  std::map<std::string, std::vector<std::size_t>> families;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const std::string& name = parameters[i].name;
    if (parameters[i].type.starts_with("sampler"))
      families[name.substr(0, name.find_last_not_of("0123456789]") + 1)].push_back(i);
  }
  for (const auto& [stem, places] : families) {
    sort_among(parameters, places,
               [](const Parameter& one) { return std::pair(one.name.size(), one.name); });
  }
}

}  // namespace whorl::render
