#pragma once

#include <memory>
#include <vector>

#include "backend/backend.h"
#include "backend/gpu/context.h"
#include "backend/gpu/emit/shader.h"
#include "backend/gpu/pace.h"
#include "backend/gpu/workbench.h"

namespace whorl::gpu {

/// A shader that the driver has compiled, with its samplers.
class Kernel final : public backend::Kernel {
 public:
  /// Throws ShaderFault past the device's limits.
  Kernel(const std::shared_ptr<Context>& context, std::shared_ptr<Workbench> workbench,
         GlslShader shader);

  void draw(const backend::Draw& draw) const override;

 private:
  void link(const Device& device);
  void bind_inputs(const Functions& gl, const backend::Draw& draw) const;
  void paint(const Functions& gl, const backend::Draw& draw) const;

  Context& context_;
  std::shared_ptr<Workbench> workbench_;
  GlslShader shader_;
  GLuint program_ = 0;
  GLint origin_ = -1;
  GLint centre_ = -1;
  std::vector<GLuint> samplers_;  ///< By unit.
  mutable Pace pace_;             ///< Only the device's thread touches it.
  Deleter deleter_;
};

}  // namespace whorl::gpu
