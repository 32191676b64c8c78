#pragma once

#include <deque>
#include <variant>

#include "core/evaluate/report.hpp"
#include "core/live/parameters.hpp"
#include "core/live/trainer.hpp"
#include "core/model/decider.hpp"

namespace discern {

// A classifier as a host uses it: it is taught and asked on one thread, and learns on others. A
// call that throws an Error has changed nothing.
class Classifier {
 public:
  struct Trained {};
  // What background work has to tell.
  using News = std::variant<Trained, Report>;

  explicit Classifier(const Method& method);
  ~Classifier();
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;

  [[nodiscard]] const Method& method() const { return method_; }
  [[nodiscard]] const Examples& examples() const { return examples_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const MachinePtr& machine() const { return decider_.machine(); }
  [[nodiscard]] std::vector<const Parameter*> parameters() const;
  void set(const Parameter& parameter, double value);

  // Adds of one label that follow closely, by the host's clock, form one take.
  ExampleId add(const Label& label, std::span<const Real> features, double now_ms);
  void replace(const Table& table);
  void clear();

  // Sets a function by hand. `labels` and `index` name it, as the method's PlaneForm asks.
  void set_plane(std::span<const Label> labels, std::size_t index, std::span<const Real> weights);
  void set_prototype(const Label& label, std::size_t index, std::span<const Real> features);
  // The sign table: one class's row, or back to the default.
  void set_code(const Label& label, const Code& code);
  void clear_codes();
  // One perceptron correction. Returns the example that called for it, if any did.
  std::optional<ExampleId> step();

  // Once trained, this neither allocates, locks nor waits.
  Answer classify(std::span<const Real> features) {
    if (features.size() != decider_.width()) check_width(features.size());
    return decider_.decide(features, caution_);
  }
  // For each class, after classify().
  [[nodiscard]] std::span<const float> probabilities() { return decider_.probabilities(); }

  void train();
  void evaluate(Table table);
  // An edit awaits training, which the next poll() starts.
  [[nodiscard]] bool training_due() const { return training_due_; }
  // While this holds, call poll() every few milliseconds.
  [[nodiscard]] bool busy() const;
  // Moves background work on. Call it until it has no news.
  std::optional<News> poll();
  // Blocks until poll() has something to do.
  void wait();

 private:
  struct OpenTake {
    ClassKey key;
    ExampleId take;
    double last_ms;
  };

  void check_width(std::size_t width) const;
  void check_class_limit(const Examples& examples) const;
  void commit(Examples examples);
  void start_over(Examples examples);
  void install(MachinePtr machine);
  void install_by_hand(Examples examples, const std::vector<Plane>& planes);
  void change_table(Examples examples);
  void start_evaluation();

  const Method& method_;
  Settings settings_;
  Caution caution_;
  Examples examples_;
  std::optional<OpenTake> open_take_;
  Decider decider_;
  ExampleId next_step_ = 0;

  Trainer trainer_;
  bool training_due_ = false;
  std::deque<Table> evaluations_;
  Job<Report> evaluation_;
};

}  // namespace discern
