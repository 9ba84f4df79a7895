#include "convert/import_pass.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "convert/entry_point.h"
#include "convert/passes/passes.h"
#include "convert/syntax/build.h"
#include "convert/words.h"
#include "effects/textures.h"
#include "scene/load.h"

namespace whorl::convert {
namespace {

/// The uniforms that a shader from Shadertoy finds there again as they were.
constexpr std::string_view site_uniforms =
    "iResolution iTime iTimeDelta iFrameRate iFrame iMouse iDate";

Expr size_as_vector(Size size) {
  return make_numbers(std::array{1.0 * size.width, 1.0 * size.height}, vector_type(2));
}

class PassImporter {
 public:
  explicit PassImporter(const PassContext& context) : context_(context), module_(context.module) {}

  Function* import(const Shader& shader, const std::string& name, const Output& output) {
    const ParsedShader parsed = parse_shader(module_, *shader.text);
    Function* entry = make_entry_point(module_, parsed, name, output);
    inline_samplers(module_, *entry);
    std::set<Variable*> used;
    const std::vector<Function*> functions = reachable_from(*entry);
    for (Function* function : functions) used.merge(uses_of(*function).globals);
    for (Variable* global : parsed.globals) {
      if (global->type.base == Base::sampler) declared_samplers_.emplace(global->name, global);
    }

    PassValues values(context_, entry,
                      [this](const std::string& sampler) { return size_of(sampler); });
    std::vector<Expr*> initialisers;
    for (Variable* global : parsed.globals) {
      if (!used.contains(global) || global->type.base == Base::sampler) continue;
      if (global->storage == Storage::uniform) {
        bind(*global, values);
      } else if (global->value) {
        initialisers.push_back(&*global->value);
      }
    }
    const ExprVisitor rewrite = [this](Expr& expr) { rewrite_node(expr); };
    for (Expr* initialiser : initialisers) for_each_expr(*initialiser, rewrite);
    for (Function* function : functions) for_each_expr(function->body, rewrite);
    return entry;
  }

 private:
  /// The vertex shader runs for each corner in each pixel, as a function like any other.
  Expr vertex_outputs(const Variable& uniform) {
    const VertexStage& stage = context_.pass().vertex.value();
    if (stage.count != 4) {
      refuse({stage.shader->text->sources.get(), {}},
             "a vertex shader that lists its own corners cannot be converted");
    }
    Function* corner = import(*stage.shader, "vertex_output", {});
    std::vector<Expr> outputs;
    for (int i = 0; i < uniform.type.length; ++i) {
      const int slot = i / 4;
      outputs.push_back(make_call(
          corner, {make_numbers(std::array{2 * (i % 4) + 0.5, slot + 0.5}, vector_type(2))}));
    }
    return make_construct(uniform.type, std::move(outputs));
  }

  [[nodiscard]] bool is_the_sites_own(const Variable& uniform) const {
    const auto source = context_.pass().values.find(uniform.name);
    const auto* value = source == context_.pass().values.end()
                            ? nullptr
                            : std::get_if<UniformValue>(&source->second);
    return context_.plan.dialect.is_site && context_.graph.host == "shadertoy" &&
           value != nullptr && value->from_host && is_listed(uniform.name, site_uniforms);
  }

  /// The author's uniform becomes a macro for its value, unless that value says the same.
  void bind(Variable& uniform, PassValues& values) {
    if (uniform.name == VertexStage::outputs) {
      uniform.value = vertex_outputs(uniform);
      uniform.storage = Storage::plain;
      return;
    }
    uniform.value = is_the_sites_own(uniform)
                        ? context_.uniforms.external(uniform.name, uniform.type)
                        : values.value_of(uniform.name, uniform.type);
    uniform.storage = uniform.type.is_plain() ? Storage::macro : Storage::plain;
    uniform.comments.after.clear();
    Variable* same = uniform.value->variable;
    if (same != nullptr && (same->name == uniform.name || render::is_internal(uniform.name))) {
      if (same->comments.before.empty()) same->comments.before = uniform.comments.before;
      aliases_.insert(&uniform);
    }
    if (uniform.type.is_array()) arrays_.insert(&uniform);
  }

  void rewrite_node(Expr& expr) {
    if (aliases_.contains(expr.variable)) {
      expr = Expr(*expr.variable->value);
    } else if (expr.kind == Expr::Kind::index && arrays_.contains(expr.operands[0].variable)) {
      // Only the elements that are read need uniforms.
      const std::optional<double> index = fold_scalar(expr.operands[1]);
      if (index)
        expr =
            Expr(expr.operands[0].variable->value->operands.at(static_cast<std::size_t>(*index)));
    } else if (expr.kind == Expr::Kind::builtin && expr.operands[0].type.base == Base::sampler) {
      const Origin origin = expr.origin;
      const SamplerPlan& sampler = plan_of(expr.operands[0].variable->name);
      if (!translate_texture_call(module_, expr, sampler, context_.plan.dialect)) return;
      context_.plan.tell(
          Severity::note,
          fmt::format("{} has no mipmaps for '{}', so it may shimmer where it is drawn small",
                      context_.plan.dialect.name, sampler.name),
          origin.location());
    }
  }

  /// A pass that has both a vertex and a fragment shader lists a shared sampler twice.
  [[nodiscard]] std::optional<std::size_t> index_of(const std::string& name) const {
    const std::vector<ir::Sampler>& samplers =
        context_.graph.interface_of(context_.pass()).samplers;
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < samplers.size(); ++i) {
      if (samplers[i].name == name && (!found || samplers[i].used)) found = i;
    }
    return found;
  }

  Expr size_of(const std::string& name) {
    const std::optional<std::size_t> index = index_of(name);
    if (!index || !declared_samplers_.contains(name)) return make_zero(vector_type(3));
    const render::Binding& binding = context_.plan.job.bindings[context_.index][*index];
    if (!binding.source && !binding.buffer && !context_.plan.texture_of(context_.index, *index)) {
      return make_zero(vector_type(3));
    }
    const SamplerPlan& sampler = plan_of(name);
    const bool is_cube = declared_samplers_[name]->type.kind == TextureKind::cube;
    std::vector<Expr> parts = components_of_value(sampler.size);
    parts.push_back(make_number(is_cube ? 1 : sampler.layers));
    return make_construct(vector_type(3), std::move(parts));
  }

  const SamplerPlan& plan_of(const std::string& name) {
    if (const auto known = plans_.find(name); known != plans_.end()) return known->second;
    const render::Job& job = context_.plan.job;
    const std::size_t index = index_of(name).value();
    const render::Binding& binding = job.bindings[context_.index][index];
    SamplerPlan& sampler =
        plans_[name] = {.name = identifier_from(replaced(name, "whorl_", "")),
                        .key = fmt::format("{} {}", context_.index, name),
                        .wanted = context_.plan.sampling_of(context_.index, index)};
    if (context_.plan.spans_frame(context_.index, index))
      sampler.frame = size_of_scope(context_, context_.pass().scope);
    if (binding.source) sampler.layers = job.sources[*binding.source].shape.layers;
    if (const std::optional<std::size_t> texture =
            context_.plan.texture_of(context_.index, index)) {
      context_.uniforms.attach(sampler, *declared_samplers_.at(name), *texture);
      if (sampler.wanted.filter == Filter::mipmap && context_.plan.takes_atlas(*texture))
        sampler.mipmaps = [this, name, texture]() -> const SamplerPlan& {
          return atlas_of(name, *texture);
        };
    } else if (binding.source) {
      compute_source(sampler, job.sources[*binding.source], binding.used);
    } else {
      compute_layer(sampler, binding);
    }
    return sampler;
  }

  const SamplerPlan& atlas_of(const std::string& name, std::size_t texture) {
    const auto [entry, is_new] = atlases_.try_emplace(name);
    if (is_new) {
      entry->second.key = plans_[name].key + " mipmaps";
      context_.uniforms.attach(entry->second, {.name = name + "_mipmaps"},
                               context_.plan.atlas_of(texture));
    }
    return entry->second;
  }

  void compute_layer(SamplerPlan& sampler, const render::Binding& binding) {
    sampler.size = context_.uniforms.canvas();
    if (!binding.used) return;
    const int writer = context_.plan.writer_of(binding.buffer.value(), context_.index);
    PassContext layer = {context_.plan, context_.uniforms, module_, context_.graph, writer};
    sampler.size = layer.size = size_of_scope(layer, layer.pass().scope);
    const std::string name =
        "draw_" + identifier_from(context_.graph.buffers[*binding.buffer].name);
    Function*& function = module_.helpers[fmt::format("pass {}", writer)];
    if (function == nullptr)
      function = import_pass(layer, name, {.discards_to_zero = true, .bytes = true});
    sampler.computed = function;
  }

  /// A built-in texture on Shadertoy, silence, or a buffer in which there is nothing yet.
  void compute_source(SamplerPlan& sampler, const render::Source& source, bool used) {
    sampler.size = size_as_vector(source.shape.size);
    if (!used) return;
    if (const std::optional<std::string> name = built_in_texture_of(source)) {
      Function*& function =
          module_.helpers[fmt::format("texture {} {}", *name, source.premultiply)];
      sampler.flip = !source.flip;
      if (function == nullptr) {
        const render::Graph& graph = context_.plan.texture_graphs.emplace_back(scene::load_text(
            effects::texture_shader(*name), *name + ".frag", context_.plan.loading));
        function = import_pass(
            {context_.plan, context_.uniforms, module_, graph, 0, sampler.size},
            "draw_" + identifier_from(*name),
            {.discards_to_zero = true, .bytes = true, .premultiplied = source.premultiply});
      }
      sampler.computed = function;
      return;
    }
    // By SoundLayout::Kind. A silent wave lies at 128 of 255.
    constexpr std::array silences = {"vec4(at.y > 1.0 ? 0.502 : 0.0, 0.0, 0.0, 1.0)",
                                     "vec4(vec3(0.502), 1.0)", "vec4(0.0, 0.0, 0.0, 1.0)"};
    const bool is_sound = source.type == render::Source::Type::sound;
    sampler.computed = parse_function(
        module_, fmt::format("vec4 {}(vec2 at) {{ return {}; }}", is_sound ? "silence" : "blank",
                             is_sound ? silences.at(std::to_underlying(source.input.sound.kind))
                                      : "vec4(0.0)"));
  }

  const PassContext& context_;
  Module& module_;
  std::map<std::string, Variable*> declared_samplers_;
  std::map<std::string, SamplerPlan> plans_;
  std::map<std::string, SamplerPlan> atlases_;
  std::set<Variable*> aliases_;
  std::set<Variable*> arrays_;
};

}  // namespace

Function* import_pass(const PassContext& context, const std::string& name, const Output& output) {
  return PassImporter(context).import(*context.pass().shader, name, output);
}

}  // namespace whorl::convert
