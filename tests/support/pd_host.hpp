#pragma once

#include <m_pd.h>

#include <string>
#include <vector>

#include "tests/common/scratch_folder.hpp"
#include "tests/support/message.hpp"

// The one Pd, from libpd, that lives in this program.
namespace discern::testing {

inline constexpr int sample_rate = 44100;
inline constexpr double tick_ms = 64 * 1000.0 / sample_rate;

// Starts Pd, with the built library on its path. Later calls do nothing.
void start_pd();

// Stands in for the user's cache folder.
const ScratchFolder& cache_folder();

// Moves logical time on by one block of 64 samples, and fires the clocks that are due.
void tick();

// Lets real time pass, for the workers, while logical time stands still.
void sleep_ms(double milliseconds);

// The lines that the console has shown since the last call.
std::vector<std::string> take_console();

// Sends text as a message box would, commas and all.
void send_text(t_pd* receiver, const std::string& text);

// A message turned into Pd's own atoms beforehand, so that sending it costs only what Pd costs.
class PreparedMessage {
 public:
  explicit PreparedMessage(const Message& message);

  void send_to(t_pd* receiver) {
    pd_typedmess(receiver, selector_, static_cast<int>(atoms_.size()), atoms_.data());
  }

 private:
  t_symbol* selector_ = nullptr;
  std::vector<t_atom> atoms_;
};

}  // namespace discern::testing
