#include "backend/gpu/kernel.h"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

#include "backend/gpu/failure.h"
#include "backend/gpu/painter.h"
#include "backend/gpu/texture.h"
#include "ir/limits.h"
#include "ir/loop_work.h"

namespace whorl::gpu {
namespace {

/// One triangle that covers the viewport.
constexpr const char* vertex_shader =
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }\n";

void check_fits(const GlslShader& shader, const Abilities& abilities) {
  ir::Limit{"for this GPU, the shader", abilities.most_samplers, "samplers"}.check(
      std::ssize(shader.units));
  ir::Limit{"for this GPU, the uniform data", abilities.most_uniform_bytes / 4, "components"}.check(
      std::ssize(shader.uniform_words));
  ir::Limit{"for this GPU, the nesting of branches and loops", abilities.deepest_nesting, "levels"}
      .check(shader.depth);
  for (const SamplerUnit& unit : shader.units) {
    if (unit.state.sampling.filter == Filter::nearest) continue;
    require_filtering(abilities, unit.state.format);
  }
}

template <typename Get>
std::string log_of(Get get, GLuint object) {
  std::array<char, 400> text = {};
  get(object, text.size(), nullptr, text.data());
  const std::string log = text.data();
  return log.substr(0, log.find('\n'));
}

/// Returns the start of the compiler's log.
std::string add_stage(const Functions& gl, GLuint program, GLenum stage, const std::string& text) {
  const GLuint shader = gl.glCreateShader(stage);
  const char* const source = text.c_str();
  gl.glShaderSource(shader, 1, &source, nullptr);
  gl.glCompileShader(shader);
  gl.glAttachShader(program, shader);
  std::string log = log_of(gl.glGetShaderInfoLog, shader);
  gl.glDeleteShader(shader);
  return log;
}

GLuint make_sampler(const Functions& gl, const SamplerUnit& unit) {
  constexpr std::array filters = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
  constexpr std::array wraps = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  const auto [filter, wrap] = unit.state.sampling;
  GLuint sampler = 0;
  gl.glGenSamplers(1, &sampler);
  gl.glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filters.at(static_cast<int>(filter)));
  gl.glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                         filter == Filter::nearest ? GL_NEAREST : GL_LINEAR);
  const Wrap used = unit.kind == TextureKind::cube ? Wrap::clamp : wrap;
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
    gl.glSamplerParameteri(sampler, axis, wraps.at(static_cast<int>(used)));
  }
  return sampler;
}

void report_loop_fault(std::int32_t word) {
  const int line = word / 4;
  const auto fault = static_cast<LoopFault>(word % 4);
  if (fault == LoopFault::endless) throw ir::endless_loop(work_budget, line);
  if (fault != LoopFault::cut_short) return;
  throw ShaderFault(
      Code::gpu,
      fmt::format("the GPU's driver ended this loop early, as Mesa's software driver does at its "
                  "limit of {} iterations in a pixel",
                  mesa_iterations),
      line, {{OptionId::backend, "cpu", "unless it is endless"}});
}

}  // namespace

Kernel::Kernel(const std::shared_ptr<Context>& context, std::shared_ptr<Workbench> workbench,
               GlslShader shader)
    : context_(*context),
      workbench_(std::move(workbench)),
      shader_(std::move(shader)),
      pace_(shader_.most_work),
      deleter_(context, [this](const Functions& gl) {
        gl.glUseProgram(0);
        gl.glDeleteProgram(program_);
        gl.glDeleteSamplers(static_cast<GLsizei>(samplers_.size()), samplers_.data());
      }) {
  check_fits(shader_, context->abilities());
  context_.run([&](const Device& device) {
    link(device);
    for (const SamplerUnit& unit : shader_.units)
      samplers_.push_back(make_sampler(device.gl, unit));
  });
}

void Kernel::link(const Device& device) {
  const Functions& gl = device.gl;
  program_ = gl.glCreateProgram();
  add_stage(gl, program_, GL_VERTEX_SHADER, glsl_version(device.abilities.is_es) + vertex_shader);
  const std::string log =
      add_stage(gl, program_, GL_FRAGMENT_SHADER, std::exchange(shader_.text, {}));
  gl.glLinkProgram(program_);
  GLint linked = GL_FALSE;
  gl.glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  device.check();
  if (linked == GL_FALSE) {
    throw ShaderFault(
        Code::gpu,
        fmt::format("the GPU's driver refused this shader ({}{}{})", log, log.empty() ? "" : "; ",
                    log_of(gl.glGetProgramInfoLog, program_)),
        0, {try_cpu()});
  }
  origin_ = gl.glGetUniformLocation(program_, "origin");
  centre_ = gl.glGetUniformLocation(program_, "centre");
}

void Kernel::draw(const backend::Draw& draw) const {
  context_.run([&](const Device& device) {
    bind_inputs(device.gl, draw);
    if (shader_.metered) workbench_->clear_fault();
    paint(device.gl, draw);
    if (shader_.metered) report_loop_fault(workbench_->fault());
  });
}

void Kernel::bind_inputs(const Functions& gl, const backend::Draw& draw) const {
  gl.glUseProgram(program_);
  gl.glUniform2f(centre_, 0.5F + draw.offset_x, 0.5F + draw.offset_y);
  std::vector<std::uint32_t> words;
  for (const std::uint32_t word : shader_.uniform_words) words.push_back(draw.uniforms[word]);
  words.resize((words.size() + 3) / 4 * 4);
  workbench_->set_uniform_block(words);
  for (GLuint unit = 0; unit < samplers_.size(); ++unit) {
    gl.glActiveTexture(GL_TEXTURE0 + unit);
    gl.glBindSampler(unit, samplers_[unit]);
    static_cast<const Texture*>(draw.textures[shader_.units[unit].sampler])->bind(gl);
  }
}

void Kernel::paint(const Functions& gl, const backend::Draw& draw) const {
  Painter painter(gl, pace_, draw.cancel);
  const auto paint_at = [&](Point origin, Size size) {
    gl.glUniform2i(origin_, origin.x, origin.y);
    return painter.paint(size);
  };
  if (const auto* memory = std::get_if<backend::MemoryTarget>(&draw.target)) {
    return workbench_->draw_to_memory(*memory, paint_at);
  }
  const auto [target, layer] = std::get<backend::TextureTarget>(draw.target);
  const auto& texture = static_cast<const Texture&>(*target);
  texture.attach(gl, layer);
  paint_at({}, texture.size());
}

}  // namespace whorl::gpu
