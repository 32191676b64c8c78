#pragma once

#include <deque>
#include <functional>
#include <variant>

#include "core/data/load_time_lesson.hpp"
#include "core/evaluate/report.hpp"
#include "core/live/configuration.hpp"
#include "core/live/history.hpp"
#include "core/live/steadier.hpp"
#include "core/live/trainer.hpp"
#include "core/plot/map.hpp"

namespace discern {

// A classifier as a host uses it: it is taught and asked on one thread, and learns on others. A
// call that throws an Error has changed nothing.
class Classifier {
 public:
  struct Trained {};
  struct MapIsStale {};  // told once after each map
  // What background work has to tell.
  using News = std::variant<Trained, Report, Map, MapIsStale>;

  struct Take {
    Label label;
    std::size_t count = 0;
    std::size_t limit = 0;  // 0 for none
    std::optional<ExampleId> first = {};
  };

  explicit Classifier(const Method& method);
  ~Classifier();
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;

  [[nodiscard]] const Method& method() const { return method_; }
  [[nodiscard]] const Examples& examples() const { return examples_; }
  [[nodiscard]] const MachinePtr& machine() const { return decider_.machine(); }
  [[nodiscard]] const Settings& settings() const { return configuration_.settings(); }
  [[nodiscard]] Parameters parameters() const { return configuration_.parameters(); }
  void set_flag(const Parameter& parameter, double value);
  void set(const Parameter& parameter, double value);

  // Answering. Once trained, none of these allocates, locks or waits. The features must be such as
  // check_features() accepts.
  [[gnu::always_inline]] Answer probe(std::span<const Real> features) {
    if (features.size() != decider_.width()) check_width(features.size());
    return decider_.decide(features, caution_);
  }
  // The same for a stream, after `hold`.
  [[gnu::always_inline]] Answer classify(std::span<const Real> features) {
    Answer answer = probe(features);
    if (steadier_.holds_off(answer, hold_)) {
      answer = steadier_.standing();
      answer.confidence = probabilities()[answer.class_index];
    }
    return answer;
  }
  // Asked once after each classify(): whether `onchange` lets its answer out.
  bool announces() { return steadier_.take_change() || !onchange_; }
  // For each class, after either.
  [[nodiscard]] std::span<const float> probabilities() { return decider_.probabilities(); }
  [[nodiscard]] std::span<const float> blend() { return decider_.blend(); }

  // Teaching. Adds of one label that follow closely form one take; `now_ms` is the host's clock,
  // which starts at 0. What is taught at 0 is a LoadTimeLesson.
  ExampleId add(const Label& label, std::span<const Real> features, double now_ms);
  void append(const Table& table, double now_ms);
  [[nodiscard]] std::size_t count_of(const Label& label);
  // Brings examples() up to date with load-time teaching, which ends once `now_ms` is past 0.
  void apply_load_time_lesson(double now_ms = 0);
  // Each of these two returns the take that it ends, if one was open.
  std::optional<Take> record(const Label& label, std::size_t limit);
  std::optional<Take> stop();
  [[nodiscard]] const std::optional<Take>& recording() const { return recording_; }
  // Returns the take as it stands. It ends by itself at its limit.
  Take add_to_recording(std::span<const Real> features, double now_ms);
  // Any other change to the examples, as one step of undo.
  void edit(const std::function<void(Examples&)>& change);
  void relabel(const Label& old_label, const Label& new_label);
  void replace(const Table& table, Origin origin = Origin::by_hand);
  void undo();
  void redo();

  // By hand. `labels` and `index` name a plane, as the method's PlaneForm asks.
  void set_plane(std::span<const Label> labels, std::size_t index, std::span<const Real> weights);
  void set_prototype(const Label& label, std::size_t index, std::span<const Real> features);
  void set_code(const Label& label, const Code& code);
  void clear_codes();
  // One perceptron correction. Returns the example that called for it, if any did.
  std::optional<ExampleId> step();

  // Storing.
  [[nodiscard]] State state() const;
  // Counts every change to the examples, or to a machine by hand.
  [[nodiscard]] std::uint64_t edits() const { return edits_; }
  // Counts those, and the changes to settings that are worth saving.
  [[nodiscard]] std::uint64_t changes() const { return edits_ + setting_changes_; }
  // Takes on a file's examples, settings and model, as one step of undo.
  void read(const State& state);
  // Teaching at time 0 will replace what earlier load-time teaching made.
  void expect_load_time_lesson() {
    load_time_lesson_.reset();
    load_time_lesson_changed_ = false;
    expects_load_time_lesson_ = true;
  }
  // For a new classifier: goes on from where one in a saved patch, or in a retyped box, left off.
  void resume(const State& state, History history, bool flags_win);
  [[nodiscard]] History take_history() { return std::exchange(history_, {}); }

  // Background work.
  void train() { training_due_ = true; }
  // Tests on a table, or without one cross-validates.
  void evaluate(std::optional<Table> table);
  // A newer request replaces one that is waiting.
  void map(const Map::Request& request) { map_request_ = request; }
  // Training awaits the next poll().
  [[nodiscard]] bool training_due() const {
    return training_due_ || companions_due_ || load_time_lesson_changed_;
  }
  // While this holds, call poll() every few milliseconds.
  [[nodiscard]] bool busy() const;
  // Moves background work on. Call it until it has no news.
  std::optional<News> poll();
  // Blocks until poll() has something to do.
  void wait();

 private:
  struct LastAdd {
    Label label;
    ExampleId take;
    double ms;
  };

  void check_width(std::size_t width) const;
  void check_class_limit(const Examples& examples, bool starts_over = false) const;
  void apply_settings();
  [[nodiscard]] Companions wanted_companions() const;
  void install(Examples examples, MachinePtr machine);
  void fall_behind();

  ExampleId add_to_take(const Label& label, std::span<const Real> features,
                        std::optional<ExampleId> take, double now_ms);
  LoadTimeLesson* load_time_lesson_at(double now_ms);
  void end_load_time_lesson();
  void remember(bool with_machine);
  void close_takes();
  void start_over(Examples examples, MachinePtr machine);
  void travel(std::deque<Step>& from, std::deque<Step>& to);
  void adopt_model(const State& state);

  void install_by_hand(Examples examples, const std::vector<Plane>& planes);
  void change_table(Examples examples);

  bool start_training();
  bool adopt(std::optional<Trainer::Outcome> outcome);
  [[nodiscard]] bool map_is_stale() const;
  std::optional<News> poll_map();

  const Method& method_;
  Configuration configuration_;
  Examples examples_;
  History history_;
  std::uint64_t edits_ = 0;
  std::uint64_t setting_changes_ = 0;

  Decider decider_;
  Steadier steadier_;
  // The settings that each list needs.
  Caution caution_;
  std::size_t hold_ = 1;
  bool onchange_ = false;

  std::optional<LastAdd> last_add_;
  std::optional<Take> recording_;
  std::optional<ExampleId> take_in_step_;  // the take that the latest step of undo belongs to
  bool by_hand_in_step_ = false;           // or it belongs to a run of edits by hand
  bool expects_load_time_lesson_ = false;
  std::optional<LoadTimeLesson> load_time_lesson_;
  bool load_time_lesson_changed_ = false;  // since it was last applied
  bool load_time_lesson_differs_ = false;  // as applied, from the saved examples
  ExampleId next_step_ = 0;

  Trainer trainer_;
  bool behind_ = false;  // there are edits for which no training has been requested
  bool training_due_ = false;
  bool companions_due_ = false;
  std::deque<std::function<Report(const Stop&)>> evaluations_;
  Job<Report> evaluation_;

  // What the latest map shows.
  struct Mapped {
    std::uint64_t edits;
    std::weak_ptr<const Machine> machine;
    Caution caution;
  };
  std::optional<Map::Request> map_request_;
  std::optional<Mapped> mapped_;
  Job<Map> mapping_;
};

}  // namespace discern
