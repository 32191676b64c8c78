#pragma once

namespace discern {

// Keeps threads from outliving their code: `join_threads` is called when the library is unloaded or
// the program exits. Only the first call counts.
//
// Windows would call it under the loader's lock, which a thread needs in order to end. So there it
// is never called, and the library stays loaded until the program exits.
void call_before_unloading(void (*join_threads)());

}  // namespace discern
