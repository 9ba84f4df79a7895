#include "render/job.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/report.h"
#include "render/layout.h"
#include "render/parallel.h"
#include "render/picture.h"
#include "render/values.h"

namespace whorl::render {
namespace {

/// Calls `visit(pass's index, sampler, input)` for each texture of each live pass.
template <typename Visit>
void for_each_input(const Job& job, const Visit& visit) {
  for (int index = 0; index < std::ssize(job.graph.passes); ++index) {
    if (!job.schedule.passes[index].live) continue;
    const Pass& pass = job.graph.passes[index];
    for (const ir::Sampler& sampler : job.graph.interface_of(pass).samplers) {
      const auto input = pass.textures.find(sampler.name);
      if (input != pass.textures.end()) visit(index, sampler, input->second);
    }
  }
}

Size choose_size(const Job& job, const OpenFiles& files, Size fallback) {
  if (const auto& sampler = job.facts.image_sampler) {
    if (const auto size = texture_size(job.graph, files, *sampler)) return *size;
  }
  if (job.graph.declared.size) return *job.graph.declared.size;
  if (job.facts.standard_input && !job.options.size) {
    throw Failure(Code::invalid_option,
                  "raw frames on standard input do not say how large they are")
        .with({OptionId::size, "WxH", "to say"});
  }
  if (const auto size = filtered_size(job.graph, files)) return *size;
  return fallback;
}

int add_source(Job& job, Source source) {
  const auto same = std::ranges::find_if(
      job.sources, [&](const Source& other) { return other.has_same_texels(source); });
  if (same != job.sources.end()) return static_cast<int>(same - job.sources.begin());
  job.sources.push_back(std::move(source));
  return static_cast<int>(job.sources.size()) - 1;
}

Source blank_source(TextureKind kind) {
  const int layers = kind == TextureKind::cube ? 6 : 1;
  const Texels zeros = {.size = {1, 1},
                        .layers = layers,
                        .kind = kind,
                        .bytes = std::vector<std::byte>(std::size_t{4} * layers)};
  return {.input = {std::make_shared<const Texels>(zeros)}, .shape = {zeros.size, layers, kind}};
}

Binding bind_buffer(Job& job, int pass, const ir::Sampler& sampler, const TextureInput& input) {
  const int buffer = std::get<BufferOutput>(input.source).buffer;
  Binding binding = {.buffer = buffer, .used = sampler.used};
  if (!sampler.used) return binding;
  if (job.graph.buffers[buffer].kind != sampler.kind) {
    throw Failure(Code::invalid_value,
                  fmt::format("buffer '{}' does not suit the type of sampler '{}'",
                              job.graph.buffers[buffer].name, sampler.name));
  }
  if (job.schedule.reads_blank(job.graph, pass, buffer)) {
    binding.source = add_source(job, blank_source(sampler.kind));
    return binding;
  }
  // Mipmaps are built again for each frame, so a buffer has them only on request.
  const Filter usual = job.graph.passes[pass].texture_defaults.sampling.filter;
  binding.sampling = {input.filter.value_or(usual == Filter::mipmap ? Filter::linear : usual),
                      input.wrap.value_or(Wrap::clamp)};
  if (binding.sampling.filter == Filter::mipmap) job.mipmapped[buffer] = true;
  return binding;
}

/// Moves the source's clip to its layer's time, and adds it to the facts.
void list_clip(Job& job, const std::string& sampler, const TimeSpan& span, Source& source) {
  auto& media = std::get<MediaFile>(source.input.source);
  media.start -= span.origin;
  const bool listed = std::ranges::any_of(job.facts.clips, [&](const BoundClip& other) {
    return other.sampler == sampler && other.start == media.start;
  });
  if (listed) return;
  job.facts.clips.push_back({sampler, *source.clip, media.start, media.loops,
                             source.type == Source::Type::sound, media.from_user, span.end});
}

Binding bind(Job& job, int index, const ir::Sampler& sampler, const TextureInput& input,
             const OpenFiles& files) {
  if (std::holds_alternative<BufferOutput>(input.source)) {
    return bind_buffer(job, index, sampler, input);
  }
  if (const auto* missing = std::get_if<MissingMedia>(&input.source)) {
    if (sampler.used) throw Failure(std::vector{missing->error});
    return {};
  }
  const Pass& pass = job.graph.passes[index];
  const std::string name = job.graph.full_name(pass, sampler.name);
  Source source =
      describe_source(input, pass.texture_defaults, name, sampler.kind, files, job.facts.size);
  // A rect that moves may shrink to any size.
  const Size canvas = moves(job.graph, pass.scope)
                          ? Size{1, 1}
                          : lay_out(job.graph, job.facts.size)[pass.scope].size;
  const TimeSpan span = time_span(job.graph, pass.scope);
  Binding binding = {.sampling = sampling_of(source, pass.texture_defaults, canvas),
                     .used = sampler.used};
  std::vector<Source> sources = {std::move(source)};
  for (const LaterFile& later : input.later) {
    TextureInput next = input;
    next.source = later.media;
    sources.push_back(
        describe_source(next, pass.texture_defaults, name, sampler.kind, files, job.facts.size));
  }
  // The pass's code reads one format.
  const bool floats = std::ranges::any_of(
      sources, [](const Source& one) { return one.shape.format == TexelFormat::rgba32f; });
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (floats) sources[i].shape.format = TexelFormat::rgba32f;
    if (sources[i].clip) list_clip(job, name, span, sources[i]);
    const int place = add_source(job, std::move(sources[i]));
    if (binding.sampling.filter == Filter::mipmap) job.sources[place].shape.mipmaps = true;
    if (i == 0) binding.source = place;
    if (i > 0) binding.later.emplace_back(input.later[i - 1].from, place);
  }
  return binding;
}

/// Samplers that are meant for sound, and have none, hear the soundtrack.
void give_audio(Graph& graph, const TextureSource& audio) {
  for (Pass& pass : graph.passes) {
    for (auto& [name, input] : pass.textures) {
      if (!std::holds_alternative<Silence>(input.source)) continue;
      input.source = MediaFile{audio.file, audio.start, audio.loops, true};
    }
  }
}

BoundClip bind_audio(const TextureSource& audio, const OpenFiles& files) {
  const auto* clip = std::get_if<media::Clip>(files.at(audio.file).get());
  if (clip == nullptr || clip->sound() == nullptr) {
    throw Failure(Code::invalid_value, fmt::format("'{}' has no sound", audio.file.string()))
        .with({OptionId::audio});
  }
  return {.clip = *clip,
          .start = audio.start,
          .loops = audio.loops,
          .as_sound = true,
          .from_user = true};
}

backend::KernelState state_of(const Job& job, int index) {
  const std::optional<int> target = job.graph.passes[index].target;
  backend::KernelState state = {
      .target = target ? job.shape_of(*target, {}).format : job.code.format,
      .keep_discarded = job.schedule.passes[index].keeps_discarded};
  if (job.graph.shown.contains(index)) state.shown = job.graph.shown.at(index);
  for (const Binding& binding : job.bindings[index]) {
    std::optional<SamplerState>& sampler = state.samplers.emplace_back();
    if (binding.used && binding.source) {
      sampler = {job.sources[*binding.source].shape.format, binding.sampling};
    } else if (binding.used && binding.buffer) {
      sampler = {job.shape_of(*binding.buffer, {}).format, binding.sampling};
    }
  }
  return state;
}

const Shader* vertex_shader_of(const Pass& pass) {
  return pass.vertex ? pass.vertex->shader.get() : nullptr;
}

double expected_pixels(const Job& job, int index, Size size) {
  if (!job.code.draws) return HUGE_VAL;
  const std::optional<int> target = job.graph.passes[index].target;
  const int layers = target ? job.shape_of(*target, size).layers : 1;
  const std::int64_t played = job.schedule.passes[index].stateful ? job.code.first_frame : 0;
  const double draws =
      static_cast<double>(*job.code.draws) + static_cast<double>(std::max<std::int64_t>(played, 0));
  return draws * size.width * size.height * layers;
}

}  // namespace

Job::Job(Graph given_graph, const RenderOptions& render, Services given_services,
         std::optional<Size> fallback_size, std::optional<std::string> image_sampler)
    // Beside the job's own copy of the events, there are its caller's and its player's.
    : events_memory(static_cast<std::int64_t>(3 * sizeof(Event) * render.events.size()), "events"),
      graph(std::move(given_graph)),
      schedule(graph),
      options(render),
      services(std::move(given_services)),
      facts{.declared = graph.declared,
            .opaque = graph.opaque,
            .feedback = schedule.feedback,
            .sound_pass = graph.sound.has_value(),
            .image_sampler = std::move(image_sampler)},
      mipmapped(graph.buffers.size()) {
  if (!options.later_images.empty()) {
    throw Failure(Code::invalid_option, "several pictures can be used only by joining them")
        .with({OptionId::transition, "S", "to say how long each overlaps the next"});
  }
  std::set<std::filesystem::path> paths;
  if (options.audio) {
    paths.insert(options.audio->file);
    give_audio(graph, *options.audio);
  }
  for_each_input(*this, [&](int, const ir::Sampler&, const TextureInput& input) {
    for (const std::filesystem::path& path : files_of(input)) paths.insert(path);
    for (const LaterFile& later : input.later) paths.insert(later.media.file);
    const auto* media = std::get_if<MediaFile>(&input.source);
    if (media != nullptr && is_standard_input(*media)) facts.standard_input = true;
  });
  facts.files.assign(paths.begin(), paths.end());
  const OpenFiles files = services.open_files(paths);
  if (options.audio) facts.audio = bind_audio(*options.audio, files);
  const Values values(graph, {});
  facts.sweeps = values.dependence().progress;
  facts.animated = values.dependence().time || facts.sweeps || facts.feedback ||
                   !options.events.empty() ||
                   std::ranges::any_of(graph.scopes, &Placement::is_timed, &Scope::placement);
  // A shader that never learns the frame's shape was most likely written for a square.
  const Size usual_size = values.gives_resolution() ? Size{1280, 720} : Size{720, 720};
  facts.default_size = choose_size(*this, files, fallback_size.value_or(usual_size));
  facts.size = options.size.value_or(facts.default_size);
  check_picture_size(facts.size.width, facts.size.height, "the picture");

  for (const Pass& pass : graph.passes) {
    bindings.emplace_back(graph.interface_of(pass).samplers.size());
  }
  for_each_input(*this, [&](int pass, const ir::Sampler& sampler, const TextureInput& input) {
    const auto place = &sampler - graph.interface_of(graph.passes[pass]).samplers.data();
    bindings[pass][place] = bind(*this, pass, sampler, input, files);
  });
  for_each_in_parallel(sources.size(), [&](std::size_t i) {
    Source& source = sources[i];
    if (source.type == Source::Type::still)
      source.still = make_still(source, files, *services.backend);
  });
  facts.sizes_own_buffers = std::ranges::any_of(graph.buffers, [](const Buffer& buffer) {
    return buffer.width != "width" || buffer.height != "height";
  });
  facts.sequential = facts.feedback || facts.standard_input || !facts.clips.empty() || facts.audio;
}

void Job::compile(const CodeOptions& wanted) {
  code = wanted;
  struct Request {
    const Pass* pass = nullptr;
    backend::KernelState state;
    double pixels = 0;
    std::vector<int> users;
  };
  std::vector<Request> requests;
  Values values(graph, {.size = facts.size, .date = options.date});
  values.begin({});
  for (int index = 0; index < std::ssize(graph.passes); ++index) {
    if (!schedule.passes[index].live) continue;
    const Pass& pass = graph.passes[index];
    const backend::KernelState state = state_of(*this, index);
    auto request = std::ranges::find_if(requests, [&](const Request& other) {
      return other.state == state && other.pass->shader->spirv == pass.shader->spirv &&
             vertex_shader_of(*other.pass) == vertex_shader_of(pass);
    });
    if (request == requests.end()) request = requests.insert(request, {&pass, state});
    request->pixels += expected_pixels(
        *this, index, moves(graph, pass.scope) ? facts.size : values.target_size(index));
    request->users.push_back(index);
  }

  kernels.resize(graph.passes.size());
  for_each_in_parallel(requests.size(), [&](std::size_t i) {
    check_not_cancelled(options.monitor);
    const Request& request = requests[i];
    const std::int64_t pixels =
        request.pixels < 0x1p62 ? static_cast<std::int64_t>(request.pixels) : INT64_MAX;
    const PassKernels kernel =
        compile_pass(*request.pass, request.state, pixels, *services.backend);
    for (const int user : request.users) kernels[user] = kernel;
  });
}

backend::TextureShape Job::shape_of(int buffer, Size size) const {
  const Buffer& declared = graph.buffers[buffer];
  TexelFormat format = code.format;
  if (declared.format == BufferFormat::rgba8) format = TexelFormat::rgba8;
  if (declared.format == BufferFormat::rgba32f) format = TexelFormat::rgba32f;
  return {size, declared.kind == TextureKind::cube ? 6 : 1, declared.kind, format,
          mipmapped[buffer]};
}

std::vector<std::string> Job::unbound_samplers() const {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < graph.passes.size(); ++index) {
    const Pass& pass = graph.passes[index];
    for (const ir::Sampler& sampler : graph.interface_of(pass).samplers) {
      if (schedule.passes[index].live && sampler.used && !pass.textures.contains(sampler.name)) {
        names.push_back(graph.full_name(pass, sampler.name));
      }
    }
  }
  return names;
}

void verify(const Graph& graph, const backend::Backend& backend) {
  std::vector<const Pass*> passes;
  for (const Pass* pass : graph.all_passes()) {
    if (!std::ranges::contains(passes, pass->shader, &Pass::shader)) passes.push_back(pass);
  }
  for_each_in_parallel(passes.size(), [&](std::size_t i) {
    const Pass& pass = *passes[i];
    backend::KernelState state;
    state.samplers.resize(graph.interface_of(pass).samplers.size(), SamplerState{});
    compile_pass(pass, state, 1, backend);
  });
}

}  // namespace whorl::render
