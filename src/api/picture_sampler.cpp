#include "api/program_state.h"
#include "render/picture.h"
#include "whorl/program.h"

namespace whorl {

std::optional<std::string> Program::picture_sampler() const {
  return render::find_picture_sampler(state_->graph);
}

}  // namespace whorl
