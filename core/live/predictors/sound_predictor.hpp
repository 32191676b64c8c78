#pragma once

#include <utility>
#include <variant>

#include "core/live/predictors/latest_sound.hpp"
#include "core/methods/answering/decider.hpp"

namespace discern {

struct SoundModel;

// One signal around a SoundModel. hear() and next() neither allocate, lock nor wait.
class SoundPredictor {
 public:
  struct Noticed {};  // a hit or a note has begun
  struct Named {
    Answer answer;
    float level_db;
    bool is_first;  // of the hits that fell together
  };
  struct Silent {};   // a held sound that was named has ended
  struct Garbled {};  // samples that are no finite numbers have begun to come
  using Event = std::variant<Noticed, Named, Silent, Garbled, SoundCut>;

  // How many it has analysed, which takes most of its time.
  struct Work {
    int hits = 0;
    int frames = 0;
  };

  SoundPredictor();
  ~SoundPredictor();
  SoundPredictor(const SoundPredictor&) = delete;
  SoundPredictor& operator=(const SoundPredictor&) = delete;

  // Call after a change to any of these.
  void follow(const TrainedModelPtr& trained, const Dataset& dataset, const Settings& settings);
  // `block` is the most samples that will be heard between calls of next(). Unless it is_prepared()
  // for these already, a new stream begins.
  void prepare(double rate, std::size_t block);
  [[nodiscard]] bool is_prepared(double rate, std::size_t block) const;
  // Without answers, sounds are still noticed and cut.
  void set_answering(bool answers) { answers_ = answers; }
  void reset() noexcept;
  // Whether a held sound was named, and its Silent is yet to come.
  [[nodiscard]] bool is_sounding() const { return is_sounding_; }
  // Ends that sound, though it has not died away. Only once it is prepared.
  void end_note() noexcept;
  // The sound that comes next does not follow on from the last.
  void restart() noexcept;

  // Only keeps the samples. Call next() until it has no more to tell of them.
  void hear(std::span<const Real> samples) noexcept;
  std::optional<Event> next() noexcept;
  // Since the last call.
  Work take_work() { return std::exchange(work_, {}); }
  // For each present class, after a Named.
  [[nodiscard]] std::span<const float> probabilities() const { return probabilities_; }
  // The sound as describe_sounds() would give it, after a Named. Empty unless `nearest` is on.
  [[nodiscard]] std::span<const Real> description() const { return description_; }

  // For teaching. Times count the samples of this stream.
  [[nodiscard]] std::int64_t now() const;
  [[nodiscard]] std::int64_t samples_in(double ms) const;
  // The time by which samples from `start` on must have been copied.
  [[nodiscard]] std::int64_t copy_deadline(std::int64_t start) const;
  // As SoundCutter's.
  void begin_take() noexcept;
  std::optional<SoundCut> finish_cut() noexcept;
  [[nodiscard]] SoundExcerpt excerpt(std::int64_t start, std::int64_t end) const;
  // The latest hit or note, with its lead. Throws an Error if there is none.
  [[nodiscard]] SoundExcerpt latest_sound() const;

 private:
  struct Stream;

  [[nodiscard]] bool hears_hits() const { return cutting_.mode == SoundCutting::Mode::hits; }
  void fit_stream();
  void hear_hop();
  void answer_hit();
  void track_note();
  void describe(std::span<const float> description);
  void name(std::span<const float> probabilities, float novelty, float level_db);
  void tell(const Event& event);
  void tell_onset();

  std::unique_ptr<Stream> stream_;  // null until it is prepared
  TrainedModelPtr trained_;
  const SoundModel* model_ = nullptr;  // null too if it is for the other mode
  std::shared_ptr<const Classes> classes_;
  std::vector<std::int32_t> indices_;  // for each of the model's classes, the present one or -1
  simd::Buffer scratch_;
  std::vector<float> model_probabilities_;
  std::vector<float> probabilities_;
  std::vector<Real> description_;  // within its capacity
  bool describes_ = false;

  SoundCutting cutting_;
  double window_ms_ = 0;
  Abstention abstention_;
  Work work_;
  bool answers_ = true;
  bool is_sounding_ = false;
  std::vector<Event> events_;  // that are yet to be told, within its capacity
};

}  // namespace discern
