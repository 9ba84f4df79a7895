#pragma once

// The whole C++ API. Each header gives its namespace default visibility, which makes what it
// declares an export of the shared library.
//
// Unless a comment says otherwise: arguments are copied or used only during the call; what is
// returned by value is the caller's, and a reference lasts as long as its object; and any number of
// threads may call a free function at once. The C API is in c_api.h.

#include "whorl/color.h"
#include "whorl/compare.h"
#include "whorl/convert.h"
#include "whorl/debug.h"
#include "whorl/defaults.h"
#include "whorl/diagnostic.h"
#include "whorl/editing.h"
#include "whorl/effects.h"
#include "whorl/events.h"
#include "whorl/export.h"
#include "whorl/fork.h"
#include "whorl/gpu.h"
#include "whorl/image.h"
#include "whorl/key_frames.h"
#include "whorl/listing.h"
#include "whorl/memory.h"
#include "whorl/monitor.h"
#include "whorl/parameter.h"
#include "whorl/program.h"
#include "whorl/renderer.h"
#include "whorl/result.h"
#include "whorl/templates.h"
#include "whorl/text.h"
#include "whorl/texture.h"
#include "whorl/version.h"
#include "whorl/work.h"
#include "whorl/writing.h"
