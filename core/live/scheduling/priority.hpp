#pragma once

namespace discern {

// Puts the calling thread below the audio, whose real-time priority it would otherwise inherit.
void become_background_thread();

}  // namespace discern
