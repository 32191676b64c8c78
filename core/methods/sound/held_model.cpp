#include "core/methods/sound/held_model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/order_statistics.hpp"
#include "core/numeric/kmeans.hpp"
#include "core/numeric/sampling.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

// Each note is also heard as if it were this many semitones higher.
constexpr std::array held_transpositions{0.0, -2.0, -1.0, 1.0, 2.0};
constexpr std::size_t frames_per_note = 16;
constexpr std::size_t most_notes_per_class = 64;
// More would learn the pitches that were taught. Ignored sound may be of any kind.
constexpr std::size_t prototypes_per_sound = 4;
constexpr std::size_t ignored_prototypes = 48;
constexpr float note_range_db = 20;  // below its peak, it has not begun or is over
constexpr float held_shrinkage = 0.3F;

// The moments that a model learns from.
struct HeldFrames {
  Grid<float> features;
  std::vector<std::int32_t> classes;
  Rows notes;  // which each was taken from
  std::vector<float> levels_db;

  void add(const HeldFrame& frame, std::int32_t class_index, std::uint32_t note) {
    features.add_row(frame.features);
    classes.push_back(class_index);
    notes.push_back(note);
    levels_db.push_back(frame.level_db);
  }

  [[nodiscard]] Rows rows_of(std::size_t class_index) const {
    Rows rows = first_rows(classes.size());
    std::erase_if(rows,
                  [&](std::uint32_t row) { return std::cmp_not_equal(classes[row], class_index); });
    return rows;
  }
};

// With a `crowding` above 1 they lie closer together at the start, by which a note is named.
std::vector<HeldFrame> frames_across(std::span<const float> sound, std::size_t count,
                                     double crowding, HeldAnalyser& analyser) {
  std::vector<float> padded;
  if (sound.size() < analyser.length()) {
    padded.assign(sound.begin(), sound.end());
    padded.resize(analyser.length());
    sound = padded;
  }
  const auto room = static_cast<double>(sound.size() - analyser.length());
  std::vector<HeldFrame> frames;
  for (std::size_t i = 0; i < count; ++i) {
    const double along =
        std::pow((static_cast<double>(i) + 0.5) / static_cast<double>(count), crowding);
    frames.push_back(analyser.describe(
        sound.subspan(static_cast<std::size_t>(along * room), analyser.length())));
  }
  return frames;
}

Rows notes_to_learn(const SoundSet& set) {
  std::vector<Rows> of_class(set.class_count);
  for (std::uint32_t note = 0; note < set.sounds.size(); ++note) {
    of_class[set.classes[note]].push_back(note);
  }
  Rows notes;
  for (const Rows& all : of_class) {
    std::ranges::copy(thinned(all, most_notes_per_class), std::back_inserter(notes));
  }
  return notes;
}

HeldFrames frames_of_notes(const SoundSet& set, const Stop& stop) {
  HeldFrames all;
  const Rows notes = notes_to_learn(set);
  const auto lead = static_cast<std::size_t>(sound_lead_ms / 2 * set.rate / 1000);
  for (const double semitones : held_transpositions) {
    HeldAnalyser analyser(set.rate * std::exp2(semitones / 12));
    for (const std::uint32_t note : notes) {
      stop.check();
      const std::span<const float> sound = set.sounds[note];
      const std::vector<HeldFrame> frames =
          frames_across(sound.subspan(std::min(lead, sound.size())), frames_per_note, 2, analyser);
      const float peak = std::ranges::max(frames, {}, &HeldFrame::level_db).level_db;
      for (const HeldFrame& frame : frames) {
        if (frame.level_db >= peak - note_range_db) all.add(frame, set.classes[note], note);
      }
    }
  }
  return all;
}

void add_ignored_frames(const SoundSet& set, HeldFrames& all, const Stop& stop) {
  constexpr std::size_t most_frames = 4000;
  HeldAnalyser analyser(set.rate);
  for (const std::span<const float> sound : set.ignored) {
    stop.check();
    const std::size_t count =
        1 + std::min(most_frames / set.ignored.size(), sound.size() / analyser.length());
    for (const HeldFrame& frame : frames_across(sound, count, 1, analyser)) {
      all.add(frame, static_cast<std::int32_t>(set.class_count), UINT32_MAX);
    }
  }
}

Matrix within_class_whitener(const HeldFrames& frames, std::size_t class_count, const Stop& stop) {
  const auto x = as_matrix(frames.features);
  const Matrix means = group_means(x, frames.classes, class_count).cast<float>();
  Matrix covariance = scatter(x, means, frames.classes, {}, stop) / static_cast<float>(x.rows());
  const float mean_variance = std::max(0.01F, covariance.diagonal().mean());
  covariance *= 1 - held_shrinkage;
  covariance.diagonal().array() += held_shrinkage * mean_variance;
  return whitener(covariance);
}

// How far some of these moments are from the other notes of their class. A lone note can only be
// compared with the mean of its own moments.
void add_usual_distances(const Matrix& x, const Rows& rows, const Rows& notes,
                         std::vector<float>& distances) {
  const Matrix own = gather_rows(x, rows);
  const Row mean = own.colwise().mean();
  for (const std::uint32_t row : thinned(rows, 64)) {
    const Eigen::VectorXf squares = (own.rowwise() - x.row(row)).rowwise().squaredNorm();
    float least = HUGE_VALF;
    for (std::size_t other = 0; other < rows.size(); ++other) {
      if (notes[rows[other]] != notes[row])
        least = std::min(least, squares(static_cast<Index>(other)));
    }
    distances.push_back(least < HUGE_VALF ? least : (x.row(row) - mean).squaredNorm());
  }
}

}  // namespace

HeldModel::HeldModel(const SoundSet& set, unsigned seed, const Stop& stop)
    : class_count_(set.class_count) {
  const auto append_rows = [](const Matrix& rows, std::vector<Point>& points) {
    for (Index i = 0; i < rows.rows(); ++i) {
      std::ranges::copy(rows.row(i), points.emplace_back().begin());
    }
  };
  HeldFrames frames = frames_of_notes(set, stop);
  const Matrix whitening = within_class_whitener(frames, class_count_, stop);
  append_rows(whitening, whitener_);
  add_ignored_frames(set, frames, stop);
  const Matrix x = times_transposed(as_matrix(frames.features), whitening);

  std::mt19937 random(seed);
  for (std::size_t c = 0; c <= class_count_; ++c) {
    const Rows rows = frames.rows_of(c);
    if (rows.empty()) continue;
    const std::size_t count = c == class_count_ ? ignored_prototypes : prototypes_per_sound;
    append_rows(kmeans(gather_rows(x, rows), count, random, stop), prototypes_);
    classes_.resize(prototypes_.size(), static_cast<std::int32_t>(c));
    if (c == class_count_) break;
    add_usual_distances(x, rows, frames.notes, usual_distances_);
    std::vector<float> levels;
    for (const std::uint32_t row : rows) levels.push_back(frames.levels_db[row]);
    level_db_ = std::min(level_db_, median_of(levels));
  }
  std::ranges::sort(usual_distances_);
  for (const Point& prototype : prototypes_) {
    squares_.push_back(simd::kernels().dot(prototype.data(), prototype.data(), prototype.size()));
  }
}

void HeldModel::measure(const HeldFrame& frame, std::span<float> distances) const noexcept {
  const auto dot = [](const Point& a, const Point& b) {
    return simd::kernels().dot(a.data(), b.data(), a.size());
  };
  Point point{};
  for (std::size_t i = 0; i < point.size(); ++i) point[i] = dot(whitener_[i], frame.features);
  const float square = dot(point, point);
  std::ranges::fill(distances.first(class_count_ + 1), -simd::absent);
  for (std::size_t p = 0; p < prototypes_.size(); ++p) {
    float& least = distances[classes_[p]];
    least = std::clamp(square + squares_[p] - 2 * dot(point, prototypes_[p]), 0.0F, least);
  }
}

float HeldModel::novelty(float distance) const noexcept {
  const auto nearer = std::ranges::lower_bound(usual_distances_, distance);
  return static_cast<float>(nearer - usual_distances_.begin()) /
         static_cast<float>(usual_distances_.size());
}

}  // namespace discern
