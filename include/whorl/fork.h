#pragma once

namespace [[gnu::visibility("default")]] whorl {

/// A forked process has none of its parent's threads, and would draw on one core at best. So before
/// a fork, while no call is under way, each thread that has used Whorl calls this in turn. The last
/// call ends the worker threads, which start again when either process needs them.
void release_threads();

}  // namespace whorl
