#include "core/data/load_time_lesson.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"

namespace discern {
namespace {

// Pd saves a message box with six digits, so 261.6256 comes back as 261.626.
std::vector<Real> with_six_digits(std::span<const Real> features) {
  std::vector<Real> rounded(features.begin(), features.end());
  for (Real& number : rounded) {
    if (number == std::trunc(number) && std::abs(number) < 1e6F) continue;
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                    std::chars_format::general, 6)
                          .ptr;
    fast_float::from_chars(digits.data(), end, number);
  }
  return rounded;
}

const Class& class_of(const Dataset& dataset, const Example& example) {
  return dataset.classes()[example.class_index];
}

bool has_shape(const Dataset& dataset, std::size_t width, std::size_t outputs) {
  return dataset.width() == width && dataset.outputs() == outputs;
}

}  // namespace

LoadTimeLesson::LoadTimeLesson(Dataset saved)
    : saved_(std::move(saved)), rest_(saved_), next_id_(saved_.next_id()) {
  saved_.for_each([this](const Example& example) {
    candidates_.emplace(with_six_digits(example.features), Candidate{example});
    replaces_earlier_ = replaces_earlier_ || is_from_load_time(example.origin);
    if (example.origin == Origin::by_hand) ++counts_by_hand_[class_of(saved_, example).label];
  });
}

// The earlier lesson may have had another number of features.
void LoadTimeLesson::check_shape(std::size_t width, std::size_t outputs) const {
  if (has_shape(rest_, width, outputs)) return;
  rest_.for_each([&](const Example& example) {
    if (!is_from_load_time(example.origin)) rest_.check_shape(width, outputs);
  });
}

LoadTimeLesson::Candidate* LoadTimeLesson::find_candidate(const Label& label,
                                                          std::span<const Real> features) {
  // The same numbers are another example if they are split otherwise into inputs and outputs.
  if (!has_shape(saved_, own_.width(), own_.outputs())) return nullptr;
  const std::vector<Real> rounded = with_six_digits(features);
  // A file has all its digits, so there the seventh counts, unless single precision lost it.
  const bool may_be_rounded = std::ranges::equal(features, rounded);
  const auto same = [](Real taught, Real saved) {
    return taught == saved || static_cast<float>(taught) == saved;
  };
  Candidate* best = nullptr;
  int best_rank = 0;
  for (auto [each, end] = candidates_.equal_range(rounded); each != end; ++each) {
    const Example& saved = each->second.example;
    if (each->second.is_claimed || !rest_.holds(saved.id)) continue;
    if (!may_be_rounded && !std::ranges::equal(features, saved.features, same)) continue;
    // The earlier lesson's own example may have another label by now, from a `relabel` or by hand.
    const int rank = (saved.origin != Origin::by_hand ? 2 : 0) +
                     (class_of(saved_, saved).label == label ? 1 : 0);
    if (rank > std::exchange(best_rank, std::max(rank, best_rank))) best = &each->second;
    if (rank == 3) break;
  }
  return best;
}

void LoadTimeLesson::identify(const Label& label, std::span<const Real> features) {
  Candidate* candidate = find_candidate(label, features);
  if (candidate != nullptr) {
    candidate->is_claimed = true;
    taught_.push_back({candidate->example.id, candidate});
  } else {
    taught_.push_back({saved_.free_id_from(next_id_), nullptr});
    next_id_ = taught_.back().id + 1;
  }
}

std::optional<ExampleId> LoadTimeLesson::own_id_of(ExampleId id) const {
  const auto found = std::find_if(taught_.rbegin(), taught_.rend(), [id](const Taught& each) {
    return shown_id(each.id) == shown_id(id);
  });
  if (found == taught_.rend()) return std::nullopt;
  return static_cast<ExampleId>(taught_.rend() - found - 1);
}

ExampleId LoadTimeLesson::add(const Label& label, const Input& input,
                              std::optional<ExampleId> take) {
  if (own_.size() == 0) check_shape(input.features.size(), input.outputs);
  const std::optional<ExampleId> own_take = take ? own_id_of(*take) : std::nullopt;
  Dataset before = own_;
  own_.add(label, input, own_take);
  if (!own_take) steps_.push_back(std::move(before));
  identify(label, input.features);
  return taught_.back().id;
}

void LoadTimeLesson::append(const Table& given) {
  Table table = given;
  // The earlier lesson's order of columns counts only if examples taught by hand share it.
  table.match_columns(own_.size() > 0 || counts_by_hand_.empty() ? own_.names() : rest_.names());
  if (own_.size() == 0) check_shape(table.width(), table.outputs());
  Dataset before = own_;
  own_.append(table);
  steps_.push_back(std::move(before));
  for (std::size_t row = 0; row < table.size(); ++row)
    identify(table.label(row), table.features(row));
}

void LoadTimeLesson::edit(const Edit& change) {
  try {
    Dataset edited = own_;
    // An ID that is written into the lesson is the one that the example had at the first opening.
    change(edited, [&](std::size_t number) {
      const auto id = static_cast<ExampleId>(std::min<std::size_t>(number, shown_id_period - 1));
      const std::optional<ExampleId> own = own_id_of(id);
      const bool is_another = !own && rest_.holds(id) && !is_from_load_time(rest_.origin_of(id));
      return edited.id_shown_as(is_another ? shown_id_period : own.value_or(id));
    });
    steps_.push_back(std::exchange(own_, std::move(edited)));
  } catch (const Error&) {
    rest_ = rest_.after(change);
  }
}

bool LoadTimeLesson::undo() {
  if (steps_.empty()) return false;
  steps_.back().count_on_from(own_);
  own_ = std::move(steps_.back());
  steps_.pop_back();
  return true;
}

std::size_t LoadTimeLesson::count(const Label& label) const {
  const std::optional<std::size_t> index = own_.classes().find(label);
  const auto by_hand = counts_by_hand_.find(label);
  return (index ? own_.count(*index) : 0) +
         (by_hand == counts_by_hand_.end() ? 0 : by_hand->second);
}

Dataset LoadTimeLesson::result() const {
  Dataset dataset = rest_;
  std::vector<Example> fresh;
  std::vector<ExampleId> kept;
  own_.for_each([&](const Example& example) {
    const auto [id, candidate] = taught_[example.id];
    if (candidate == nullptr) return fresh.push_back(example);
    if (!dataset.holds(id)) return;
    kept.push_back(id);
    const Origin origin = candidate->example.origin;
    const Class& saved_class = class_of(saved_, candidate->example);
    const Label& label = class_of(own_, example).label;
    if (origin == Origin::by_hand || origin == Origin::corrected) return;
    if (origin == Origin::unknown || (label != saved_class.label && !saved_class.renamed_by_hand)) {
      dataset.assign(id, label, Origin::load_time);
    }
  });

  std::ranges::sort(kept);
  std::vector<ExampleId> dropped;
  dataset.for_each([&](const Example& example) {
    if (is_from_load_time(example.origin) && !std::ranges::binary_search(kept, example.id)) {
      dropped.push_back(example.id);
    }
  });
  dataset.forget(dropped);

  std::vector<Tag> tags;
  std::vector<Real> features;
  for (const Example& example : fresh) {
    const std::size_t index = dataset.declare(class_of(own_, example).label);
    tags.push_back({taught_[example.id].id, taught_[example.take].id, dataset.classes()[index].key,
                    Origin::load_time, example.recording});
    features.insert(features.end(), example.features.begin(), example.features.end());
  }
  dataset.append(tags, features, own_.outputs());
  const bool names_all = counts_by_hand_.empty() || dataset.names().empty();
  if (own_.size() > 0 && dataset.size() > 0 && names_all) dataset.set_names(own_.names());

  // As in a new box, since `scores` and `blend` go by this order.
  if (replaces_earlier_ && dataset.revision() != saved_.revision())
    dataset.put_first(own_.classes());
  return dataset;
}

}  // namespace discern
