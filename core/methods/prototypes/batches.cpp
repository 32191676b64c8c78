#include "core/methods/prototypes/batches.hpp"

namespace discern {

Batches::Batches(const Matrix& u, const TrainingSet& set, Index size, float jitter,
                 std::mt19937& random)
    : u_(u),
      set_(set),
      random_(random),
      members_(set.rows_by_class()),
      dealt_(set.class_count()),
      noise_(u.cols() + std::min<Index>(8192, 16 * u.rows())),
      rows_(size, u.cols()),
      classes_(size) {
  for (Rows& rows : members_) std::shuffle(rows.begin(), rows.end(), random_);
  // In opposite pairs, so that the noise has no drift.
  std::normal_distribution<float> normal;
  for (Index i = 0; i < noise_.size(); ++i)
    noise_[i] = i % 2 == 0 ? jitter * normal(random_) : -noise_[i - 1];
  std::shuffle(noise_.begin(), noise_.end(), random_);
}

void Batches::deal() {
  for (std::size_t c = 0; c < members_.size(); ++c) {
    const Rows& rows = members_[c];
    const long quota = std::lround(set_.class_weights[c] * static_cast<float>(rows.size()));
    for (long i = 0; i < std::max(1L, quota); ++i) deck_.push_back(rows[dealt_[c]++ % rows.size()]);
  }
  std::shuffle(deck_.begin(), deck_.end(), random_);
}

void Batches::next() {
  const auto places = static_cast<std::uint32_t>(noise_.size() - u_.cols());
  for (Index i = 0; i < rows_.rows(); ++i) {
    if (deck_.empty()) deal();
    const auto place = static_cast<Index>(random_() % places);
    rows_.row(i) = u_.row(deck_.back()) + noise_.segment(place, u_.cols());
    classes_[i] = set_.classes[deck_.back()];
    deck_.pop_back();
  }
}

}  // namespace discern
