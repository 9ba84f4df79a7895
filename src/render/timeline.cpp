#include "render/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/memory.h"
#include "base/report.h"
#include "render/layout.h"

namespace whorl::render {
namespace {

constexpr std::int64_t most_frames_played = 1'000'000;
/// A layer that has stayed the same for a frame, as a clip with a lower rate does, is likely to do
/// so again. It is then worth keeping whole, for this many changes.
constexpr int draws_kept_whole = 4;

/// It is before 0 where a layer with feedback starts before the scene does.
std::int64_t first_played_frame(const Job& job, double fps) {
  double earliest = 0;
  for (std::size_t pass = 0; pass < job.graph.passes.size(); ++pass) {
    if (!job.schedule.passes[pass].stateful) continue;
    earliest = std::min(earliest, time_span(job.graph, job.graph.passes[pass].scope).origin);
  }
  return first_frame_at(earliest, fps);
}

/// A few lines of an input can ask for buffers of any size. Unless the caller has set a limit, they
/// are held in proportion to the picture.
std::int64_t most_buffer_bytes(Size frame) {
  // Shadertoy's cube map takes half of this, and its four buffers a quarter of that for each pixel.
  constexpr std::int64_t at_any_size = 550'000'000;
  constexpr std::int64_t for_each_pixel = 512;
  constexpr std::int64_t at_most = 4'300'000'000;
  const std::shared_ptr<MemoryBudget>& budget = MemoryBudget::current();
  if (budget && !budget->limit().is_default) return budget->limit().bytes;
  return std::min(at_any_size + for_each_pixel * frame.width * frame.height, at_most);
}

}  // namespace

Timeline::Timeline(const Job& job)
    : values(job.graph, {job.facts.size, job.options.date, job.code.high_range}),
      job_(job),
      input_(job.facts.size, job.sources, job.options.monitor.cancel),
      buffers_(job.graph.buffers.size()),
      last_inputs_(job.graph.passes.size()),
      tiles_(job) {
  for (const Source& source : job.sources) {
    feeds_.emplace_back(source, *job.services.backend, input_, job.options.monitor.cancel);
  }
  if (job.facts.audio) meter_.emplace(*job.facts.audio, job.options.monitor.cancel);
  if (job.options.mouse) controls.add({.kind = Event::Kind::press, .position = job.options.mouse});
  for (const Event& event : job.options.events) controls.add(event);
}

bool Timeline::input_ended_before(const Moment& moment) {
  return job_.facts.standard_input && input_.ended_before(moment);
}

void Timeline::show_live(const std::string& name, const ImageView& picture) {
  for (std::size_t i = 0; i < feeds_.size(); ++i) {
    const auto* live = std::get_if<LivePictures>(&job_.sources[i].input.source);
    if (live != nullptr && live->name == name) feeds_[i].show(picture);
  }
}

void Timeline::replace_still(const std::filesystem::path& name, const ImageView& picture) {
  const OpenFiles files = {{name, std::make_shared<const OpenFile>(media::Image::over(picture))}};
  for (std::size_t i = 0; i < feeds_.size(); ++i) {
    if (files_of(job_.sources[i].input) == std::vector{name}) feeds_[i].replace_still(files);
  }
}

void Timeline::take_over_from(Timeline& other) {
  controls = other.controls;
  for (std::size_t i = 0; i < feeds_.size(); ++i) {
    const Source::Type type = job_.sources[i].type;
    if (type != Source::Type::live && type != Source::Type::still) continue;
    for (std::size_t k = 0; k < other.feeds_.size(); ++k) {
      if (job_.sources[i].shape == other.job_.sources[k].shape &&
          job_.sources[i].has_same_texels(other.job_.sources[k])) {
        feeds_[i].take_picture(other.feeds_[k]);
      }
    }
  }
}

std::vector<Canvas> Timeline::canvases_at(Moment moment) {
  controls.apply(moment);
  values.begin(moment);
  std::vector<Canvas> canvases(job_.graph.scopes.size());
  for (int scope = 0; scope < std::ssize(canvases); ++scope) {
    canvases[scope] = values.scopes().canvas(scope);
  }
  return canvases;
}

void Timeline::draw(Moment moment, const backend::MemoryTarget& target,
                    const Subsample& subsample) {
  if (job_.schedule.feedback) play_feedback(moment);
  controls.apply(moment);
  run(moment, &target, subsample);
}

void Timeline::play_feedback(const Moment& moment) {
  const std::int64_t last = std::max<std::int64_t>(moment.frame, 0);
  if (last < played_ || moment.fps != played_fps_) {
    for (BufferState& buffer : buffers_) buffer = {.version = buffer.version + 1};
    played_ = first_played_frame(job_, moment.fps) - 1;
    played_fps_ = moment.fps;
  }
  if (last - played_ > most_frames_played + 1) {
    throw Failure(Code::limit,
                  fmt::format("this shader has feedback, so every frame up to {} would have to be "
                              "played first; the limit is {} frames",
                              last, most_frames_played));
  }
  // Standard input's first frame belongs to this moment, not to the frames played before it.
  input_ended_before(moment);
  while (played_ < last) {
    Moment step = moment;
    step.frame = played_ + 1;
    if (step.frame != moment.frame && job_.code.time_of) {
      const FrameTime time = job_.code.time_of(step.frame);
      step.seconds = time.seconds;
      step.progress = time.progress;
    } else if (step.frame != moment.frame) {
      step.seconds = static_cast<double>(step.frame) / moment.fps;
    }
    controls.apply(step);
    // A frame that fails halfway leaves the buffers in no frame's state, so all starts again.
    played_ = INT64_MAX;
    run(step, nullptr, {});
    played_ = step.frame;
  }
}

bool Timeline::is_due(int pass, bool stateful) const {
  const Schedule::PassRole& role = job_.schedule.passes[pass];
  const int scope = job_.graph.passes[pass].scope;
  if (!role.live || role.stateful != stateful || !values.scopes().canvas(scope).shown) return false;
  return !stateful || values.scopes().builtins(scope).frame >= 0;
}

/// Without a picture, draws the stateful passes; with one, the others.
void Timeline::run(const Moment& moment, const backend::MemoryTarget* picture,
                   const Subsample& subsample) {
  Moment shifted = moment;
  shifted.seconds += subsample.seconds;
  if (meter_) shifted.audio = meter_->levels_at(moment.seconds);
  values.begin(shifted);
  frame_ = moment.frame;
  tiles_.clear();
  const bool stateful = picture == nullptr;
  if (!buffers_.empty()) resize_buffers(stateful);
  for (int pass = 0; pass < std::ssize(job_.graph.passes); ++pass) {
    if (!is_due(pass, stateful)) continue;
    gather_textures(pass, moment);
    if (job_.graph.passes[pass].target) {
      draw_buffer(pass, subsample);
    } else {
      draw_pass(pass, job_.facts.size,
                {.target = *picture,
                 .uniforms = values.words(pass, job_.facts.size, 0, facts_),
                 .offset_x = subsample.x,
                 .offset_y = subsample.y});
    }
  }
}

void Timeline::resize_buffers(bool stateful) {
  double bytes = 0;
  for (int index = 0; index < std::ssize(buffers_); ++index) {
    const Schedule::BufferRole& role = job_.schedule.buffers[index];
    if (role.writers.empty()) continue;
    BufferState& buffer = buffers_[index];
    const Schedule::PassRole& writer = job_.schedule.passes[role.writers[0]];
    if (writer.stateful == stateful || buffer.size == Size{}) {
      const Size size = values.target_size(role.writers[0]);
      if (size != buffer.size) buffer = {.size = size, .version = buffer.version + 1};
    }
    const backend::TextureShape shape = job_.shape_of(index, buffer.size);
    const int copies = !writer.live ? 0 : role.doubled ? 2 : 1;
    // A layer that is drawn in tiles is never whole in memory.
    if (tiles_.suits(role.writers[0], {.size = buffer.size})) continue;
    bytes += 1.0 * shape.size.width * shape.size.height * shape.layers * copies *
             bytes_per_texel(shape.format) * (shape.mipmaps ? 4.0 / 3 : 1);
  }
  if (const std::int64_t most = most_buffer_bytes(job_.facts.size);
      bytes > static_cast<double>(most)) {
    refuse_memory("buffers and layers", static_cast<std::int64_t>(bytes), most);
  }
}

backend::Texture& Timeline::texture_of(int buffer, std::size_t which) {
  std::unique_ptr<backend::Texture>& texture = buffers_[buffer].textures.at(which);
  if (!texture)
    texture = job_.services.backend->make_texture(job_.shape_of(buffer, buffers_[buffer].size));
  return *texture;
}

/// Of several clips that are joined, the one whose turn it is.
int Timeline::current_source(const Binding& binding) {
  int current = binding.source.value();
  std::optional<int> previous;
  for (const auto& [from, source] : binding.later) {
    if (values.scopes().builtins(0).time < from) break;
    // The previous clip may still be in the other sampler, but the one before it is over.
    if (previous) feeds_[*previous].rest();
    previous = std::exchange(current, source);
  }
  return current;
}

void Timeline::gather_textures(int pass, const Moment& moment) {
  const std::vector<Binding>& bindings = job_.bindings[pass];
  textures_.assign(bindings.size(), nullptr);
  facts_.assign(bindings.size(), {});
  versions_.clear();
  for (std::size_t i = 0; i < bindings.size(); ++i) {
    const Binding& binding = bindings[i];
    if (binding.source) {
      const int source = current_source(binding);
      Feed& feed = feeds_[source];
      const backend::TextureShape& shape = job_.sources[source].shape;
      const int depth = shape.kind == TextureKind::cube ? 1 : shape.layers;
      facts_[i] = {{1.0 * shape.size.width, 1.0 * shape.size.height, 1.0 * depth},
                   feed.seconds_at(moment)};
      if (binding.used) textures_[i] = &feed.texture_at(moment);
      versions_.push_back(feed.version());
      versions_.push_back(source);
    } else if (binding.buffer && binding.used) {
      textures_[i] = &texture_of(*binding.buffer, 0);
      versions_.push_back(buffers_[*binding.buffer].version);
    }
    if (binding.buffer) {
      const Size size = buffers_[*binding.buffer].size;
      facts_[i] = {{1.0 * size.width, 1.0 * size.height, 1}};
    }
  }
}

void Timeline::draw_buffer(int pass, const Subsample& subsample) {
  const int target = job_.graph.passes[pass].target.value();
  BufferState& buffer = buffers_[target];
  const bool doubled = job_.schedule.buffers[target].doubled;
  const bool in_picture = job_.graph.buffers[target].format == BufferFormat::picture;

  std::span<const std::uint32_t> words = values.words(pass, buffer.size, 0, facts_);
  PassInputs inputs = {{words.begin(), words.end()}, versions_};
  inputs.versions.push_back(buffer.version);
  if (in_picture) inputs.offset = {subsample.x, subsample.y};
  if (!doubled && inputs == last_inputs_[pass] && !job_.code.on_drawn) {
    buffer.draws_untiled = draws_kept_whole;
    if (!buffer.in_tiles) return;
  }
  const Canvas& canvas = values.scopes().canvas(job_.graph.passes[pass].scope);
  buffer.in_tiles = buffer.draws_untiled == 0 && tiles_.suits(pass, canvas);
  if (buffer.in_tiles) {
    std::vector<std::uint32_t> kept;
    tiles_.add(
        pass, completed(pass, {.uniforms = words, .offset_x = subsample.x, .offset_y = subsample.y},
                        kept));
    last_inputs_[pass] = std::move(inputs);
    return;
  }
  buffer.draws_untiled = std::max(buffer.draws_untiled - 1, 0);

  ++buffer.version;
  backend::Texture& texture = texture_of(target, doubled ? 1 : 0);
  for (int face = 0; face < job_.shape_of(target, buffer.size).layers; ++face) {
    if (face > 0) words = values.words(pass, buffer.size, face, facts_);
    draw_pass(pass, buffer.size,
              {.target = backend::TextureTarget{&texture, face},
               .uniforms = words,
               .offset_x = inputs.offset[0],
               .offset_y = inputs.offset[1]});
  }
  texture.finish();
  if (doubled) std::swap(buffer.textures[0], buffer.textures[1]);
  inputs.versions.back() = buffer.version;
  last_inputs_[pass] = std::move(inputs);
}

backend::Draw Timeline::completed(int pass, backend::Draw draw, std::vector<std::uint32_t>& words) {
  draw.textures = textures_;
  draw.cancel = job_.options.monitor.cancel;
  if (const auto& vertex = job_.kernels[pass].vertex) draw = vertex->run(draw, words);
  // A buffer of data may hold NaNs on purpose.
  const std::optional<int> target = job_.graph.passes[pass].target;
  if (!target || job_.graph.buffers[*target].format == BufferFormat::picture)
    draw.saw_nan = &saw_nan;
  return draw;
}

void Timeline::draw_pass(int pass, Size size, const backend::Draw& given) {
  std::vector<std::uint32_t> words;
  const backend::Draw draw = completed(pass, given, words);
  const PassKernels& kernels = job_.kernels[pass];
  if (job_.graph.passes[pass].target || tiles_.empty()) {
    locating_faults(job_.graph.passes[pass], [&] { kernels.fragment->draw(draw); });
  } else {
    tiles_.draw(draw);
  }
  check_not_cancelled(job_.options.monitor);
  if (!job_.code.on_drawn) return;
  DrawnPass drawn = {
      .pass = pass, .frame = frame_, .size = size, .kernel = *kernels.fragment, .draw = draw};
  if (kernels.vertex) {
    drawn.vertex_kernel = &kernels.vertex->kernel();
    drawn.vertex_draw =
        kernels.vertex->own_part({.uniforms = given.uniforms, .textures = textures_});
  }
  job_.code.on_drawn(drawn);
}

}  // namespace whorl::render
