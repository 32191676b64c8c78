#pragma once

#include "core/live/predictors/frame_history.hpp"
#include "core/methods/answering/decider.hpp"
#include "core/methods/motion/motion_model.hpp"

namespace discern {

// One stream of frames around a MotionModel. Answering neither allocates, locks nor waits.
class MotionPredictor {
 public:
  struct Result {
    Answer answer;
    float duration_ms = 0;
    float speed = 1;  // these two are ratios to what was taught
    float size = 1;
  };

  // Call after a change to any of these.
  void follow(const TrainedModelPtr& trained, const Dataset& dataset, const Settings& settings);
  void reset();

  [[nodiscard]] const FrameHistory& history() const { return history_; }

  // Keeps a frame. Throws an Error if the lesson's frames have another length.
  void hear(std::span<const Real> frame, double now_ms);
  // Looks for gestures in what was heard since the last call. After a new model it goes over the
  // latest seconds again, a few frames in each call, so that a gesture under way is not lost.
  std::optional<Result> spot();
  // No gesture will be found in the frames so far.
  void skip();
  // The frames so far have been taught, so a new model must not find them again.
  void exclude_past() { unanswered_ = history_.end(); }
  // On the history's clock: when to call time_passed() if no frame comes first.
  [[nodiscard]] std::optional<double> deadline_ms() const;
  std::optional<Result> time_passed(double ms);
  // The host's time on the history's clock, which `rate` may have moved.
  [[nodiscard]] double history_ms(double now_ms) const { return now_ms + clock_offset_ms_; }
  // After spot(), with `follow 1`. Its class is one of the present ones.
  [[nodiscard]] std::optional<Spotter::Following> following() const;

  void open_gate() { gate_ = history_.end(); }
  [[nodiscard]] bool is_gate_open() const { return gate_.has_value(); }
  // Throws an Error if the movement is empty or too long.
  Result close_gate();

  // For each present class, after a Result.
  [[nodiscard]] std::span<const float> probabilities() const { return probabilities_; }
  // The frames of the latest Result or, in `mode spot`, of a movement since then that was missed.
  // Throws an Error if there are none.
  [[nodiscard]] Recording latest_movement(double now_ms) const;

 private:
  // All that is made anew for each model.
  struct Stream {
    TrainedModelPtr trained;
    const MotionModel* model = nullptr;
    std::optional<Spotter> spotter;
    simd::Buffer scratch;
    std::vector<float> model_probabilities;
    std::vector<float> mapped;  // the latest two frames
    std::unique_ptr<float[]> gated_values;
    std::unique_ptr<float[]> gated_times_ms;
  };

  void restart_spotter();
  std::optional<Spotter::Spot> spot_next_frame();
  [[nodiscard]] double model_ms(std::size_t frame) const;
  [[nodiscard]] std::size_t frame_at(double ms) const;
  std::optional<Result> result_of(const std::optional<Spotter::Spot>& spot);
  Answer answer_of(std::span<const float> probabilities, std::span<const std::int32_t> indices);

  FrameHistory history_;
  Stream stream_;
  std::size_t lesson_channels_ = 0;
  std::shared_ptr<const Classes> classes_;
  std::vector<std::int32_t> namer_indices_;  // for each of its classes, the present one or -1
  std::vector<std::int32_t> spotter_indices_;
  std::vector<float> probabilities_;

  float sensitivity_ = 0;
  float least_confidence_ = 0;
  double frame_ms_ = 0;  // as `rate` gives it
  bool spots_ = true;
  bool follows_ = false;
  double longest_take_ms_ = 0;
  double clock_offset_ms_ = 0;

  std::size_t unanswered_ = 0;   // the first frame that a gesture may yet begin with
  std::size_t next_frame_ = 0;   // for the spotter
  bool is_spotter_new_ = true;   // it is to be reset before that frame
  std::size_t oldest_news_ = 0;  // a gesture that ends before this frame is too late to tell
  std::optional<Spotter::Following> following_;
  std::optional<std::size_t> gate_;
  FrameRange latest_;
  std::size_t reset_at_ = 0;
};

}  // namespace discern
