// libFuzzer's way into the file readers. DISCERN_FUZZ picks one; `make fuzz` runs each in turn.
#include <cstdint>
#include <cstdlib>

#include "core/io/csv.hpp"
#include "core/io/document.hpp"
#include "core/model/decider.hpp"

namespace discern {
namespace {

// What was accepted must answer, and must open again after it is written.
void exercise(const State& state) {
  Decider decider(state.machine, state.examples.classes());
  if (decider.machine()) {
    decider.decide(std::vector<Real>(decider.width(), 1), {});
    (void)decider.probabilities();
    (void)state.machine->fit.model->planes();
  }
  try {
    const std::string file = format_state_file(state);
    if (std::get<State>(parse_document({file}).contents).examples.to_table() !=
        state.examples.to_table())
      std::abort();
  } catch (const Error&) {
    std::abort();
  }
}

void read_as(std::string_view reader, std::string_view bytes) {
  // A form feed parts a file from its file of labels.
  const std::size_t gap = bytes.find("\f\f");
  Sources sources{bytes.substr(0, gap)};
  if (gap != std::string_view::npos) sources.labels = bytes.substr(gap + 2);
  Notes notes;
  if (reader == "csv") {
    parse_csv(bytes);
  } else if (reader == "grt") {
    parse_grt(bytes);
  } else if (reader == "arff") {
    parse_arff(sources.main, sources.labels.value_or(""), notes);
  } else if (reader == "text") {
    parse_pd_text(bytes);
  } else if (reader == "timbreid") {
    parse_timbreid(sources.main, sources.labels);
  } else if (reader == "patch") {
    exercise(parse_state_bytes(bytes));
  } else if (const Document document = parse_document(sources); document.contents.index() == 1) {
    exercise(std::get<State>(document.contents));
  }
}

}  // namespace
}  // namespace discern

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const reader = std::getenv("DISCERN_FUZZ");
  try {
    discern::read_as(reader == nullptr ? "" : reader, {reinterpret_cast<const char*>(data), size});
  } catch (const discern::Error&) {
    return 0;  // a refusal is the right answer to most of these
  }
  return 0;
}
