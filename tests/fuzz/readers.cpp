// libFuzzer's way into the file readers. DISCERN_FUZZ picks one; `make fuzz` runs each in turn.
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "core/formats/csv/csv.hpp"
#include "core/formats/document.hpp"
#include "core/formats/movements/movements.hpp"
#include "core/formats/regression.hpp"
#include "core/formats/sound/sound_table.hpp"
#include "core/methods/answering/decider.hpp"
#include "core/methods/planes/by_hand.hpp"
#include "core/methods/regress/regression_model.hpp"

namespace discern {
namespace {

void predict_outputs(const RegressionModel& model) {
  simd::Buffer scratch(model.scratch_size());
  std::vector<Real> outputs(model.outputs());
  (void)model.predict(std::vector<Real>(model.inputs(), 1), true, scratch.data(), outputs);
}

void answer_once(const Lesson& lesson) {
  if (lesson.model && lesson.model->regression) return predict_outputs(*lesson.model->regression);
  Decider decider(lesson.model, lesson.examples.classes());
  if (decider.model()) {
    decider.decide(std::vector<Real>(decider.width(), 1), {});
    (void)decider.probabilities();
    textbook_planes(*lesson.model, several_planes_per_class, lesson.examples.classes());
  }
}

// What was accepted must answer, and must open again after it is written.
void exercise(const Lesson& lesson) {
  answer_once(lesson);
  try {
    const std::string file = format_lesson_file(lesson);
    if (std::get<Lesson>(parse_document({file}).contents).examples.to_table() !=
        lesson.examples.to_table())
      std::abort();
  } catch (const Error&) {
    std::abort();
  }
}

// Movements that were accepted must come back the same from CSV.
void exercise_movements(const Table& movements) {
  const std::string csv = format_movements_csv(movements);
  try {
    Table again = parse_movement_document({.main = csv, .named_csv = true}).into_table();
    if (movements.names().empty()) again.set_names({});  // they were written as f0, f1...
    if (again != movements) std::abort();
  } catch (const Error&) {
    std::abort();
  }
}

// The length picks the N of 'outputs N'. What was accepted must come back the same from CSV.
void read_regression(Sources sources) {
  sources.outputs = sources.main.size() % 3;
  if (is_arff(sources.main))
    sources.wekinator_config = std::exchange(sources.labels, {}).value_or("");
  Document document = parse_regression_document(sources);
  if (const Lesson* lesson = std::get_if<Lesson>(&document.contents)) return exercise(*lesson);
  Table table = std::move(document).into_table();
  if (table.names() == default_regression_names(table)) table.set_names({});
  try {
    const std::string csv = format_csv(table);
    if (parse_regression_document({.main = csv, .named_csv = true}).into_table() != table)
      std::abort();
  } catch (const Error&) {
    std::abort();
  }
}

// A second of sound with four hits, for any label track to mark.
MonoSound four_hits() {
  MonoSound sound{std::vector<float>(8000), 8000};
  for (std::size_t i = 0; i < sound.samples.size(); ++i)
    sound.samples[i] = (i % 3 == 0 ? 0.5F : -0.25F) * std::exp(-static_cast<float>(i % 2000) / 200);
  return sound;
}

// The length picks hits or held sounds.
void read_sounds(bool is_label_track, std::string_view bytes) {
  const Stop stop;
  SoundTable sounds({bytes.size() % 2 == 0 ? SoundCutting::Mode::hits : SoundCutting::Mode::held},
                    stop);
  if (is_label_track) {
    Notes notes;
    sounds.add(four_hits(), parse_label_track(bytes, notes));
  } else {
    std::istringstream file{std::string(bytes)};
    sounds.add(decode_sound(file, stop), "a");
  }
  Lesson lesson{"sound~"};
  lesson.examples.append(sounds.take());
  exercise(lesson);
}

void read_as(std::string_view reader, std::string_view bytes) {
  // A form feed parts a file from its file of labels.
  const std::size_t gap = bytes.find("\f\f");
  Sources sources{bytes.substr(0, gap)};
  if (gap != std::string_view::npos) sources.labels = bytes.substr(gap + 2);
  Notes notes;
  if (reader == "csv") {
    // The length picks among the ways to read a table.
    parse_csv(bytes, bytes.size() % 4 == 0, bytes.size() % 3 == 0 ? GivenLabel("a") : GivenLabel(),
              notes);
  } else if (reader == "grt") {
    parse_grt(bytes);
  } else if (reader == "arff") {
    parse_arff(sources.main, sources.labels.value_or(""), notes);
  } else if (reader == "text") {
    parse_pd_text(bytes);
  } else if (reader == "timbreid") {
    parse_timbreid(sources.main, sources.labels);
  } else if (reader == "regression") {
    read_regression(sources);
  } else if (reader == "movements") {
    const Document read = parse_movement_document(
        {.main = bytes, .as = bytes.size() % 3 == 0 ? GivenLabel("a") : GivenLabel()});
    if (const Table* movements = std::get_if<Table>(&read.contents)) {
      exercise_movements(*movements);
    } else {
      exercise(std::get<Lesson>(read.contents));
    }
  } else if (reader == "sound" || reader == "labels") {
    read_sounds(reader == "labels", bytes);
  } else if (reader == "patch") {
    exercise(unpack_lesson(sources.main, sources.labels.value_or("")));
  } else if (const Document document = parse_document(sources); document.contents.index() == 1) {
    exercise(std::get<Lesson>(document.contents));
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
