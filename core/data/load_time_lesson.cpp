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

// Two sets whose IDs name the same features.
bool are_alike(const Dataset& first, const Dataset& second) {
  const auto outline = [](const Dataset& examples) {
    std::vector<std::tuple<ExampleId, Label, Origin>> rows;
    examples.for_each([&](const Example& example) {
      rows.emplace_back(example.id, examples.classes()[example.class_index].label, example.origin);
    });
    return rows;
  };
  return first.size() == second.size() && outline(first) == outline(second);
}

}  // namespace

LoadTimeLesson::LoadTimeLesson(Dataset saved) : saved_(std::move(saved)), draft_(saved_) {
  saved_.for_each([this](const Example& example) {
    replaces_earlier_ = replaces_earlier_ || example.origin != Origin::by_hand;
    const Label& label = saved_.classes()[example.class_index].label;
    unclaimed_.emplace(with_six_digits(example.features),
                       Candidate{example.id, label, example.origin, example.features});
  });
}

// The earlier lesson goes at once where it would stand in the new one's way.
void LoadTimeLesson::make_room(std::size_t rows, std::size_t width) {
  const std::size_t total = draft_.size() + rows;
  const bool fits = width == draft_.width() && total <= limits::examples &&
                    total * width <= limits::numbers && draft_.classes().size() < limits::classes;
  if (fits) return;
  Dataset rest = draft_;
  drop_unclaimed(rest);
  if (rest.size() > 0 && width != rest.width()) fail_width(width, rest.width(), "examples");
  draft_ = std::move(rest);
}

std::optional<ExampleId> LoadTimeLesson::claim(const Label& label, std::span<const Real> features) {
  const Features rounded = with_six_digits(features);
  const auto [first, last] = unclaimed_.equal_range(rounded);
  // A file has all its digits, so there the seventh counts, unless single precision lost it.
  const bool may_be_rounded = std::ranges::equal(features, rounded);
  const auto same = [](Real taught, Real saved) {
    return taught == saved || static_cast<float>(taught) == saved;
  };
  const auto first_that = [&, begin = first, end = last](auto accepts) {
    return std::find_if(begin, end, [&](const Candidates::value_type& entry) {
      const Candidate& each = entry.second;
      return accepts(each) && draft_.holds(each.id) &&
             (may_be_rounded || std::ranges::equal(features, each.features, same));
    });
  };
  // The earlier lesson's own example may have another label by now, from a `relabel` or by hand.
  auto found = first_that(
      [&](const Candidate& each) { return each.origin != Origin::by_hand && each.label == label; });
  if (found == last) found = first_that([](auto& each) { return each.origin != Origin::by_hand; });
  if (found == last) found = first_that([&](const Candidate& each) { return each.label == label; });
  if (found == last) return std::nullopt;

  const Candidate claimed = found->second;
  if (claimed.origin != Origin::corrected) draft_.assign(claimed.id, label, Origin::load_time);
  unclaimed_.erase(found);
  return claimed.id;
}

void LoadTimeLesson::note_class(const Label& label) {
  const std::optional<std::size_t> index = draft_.classes().find(label);
  if (!index) return;
  const ClassKey key = draft_.classes()[*index].key;
  if (std::find(class_order_.begin(), class_order_.end(), key) == class_order_.end()) {
    class_order_.push_back(key);
  }
}

ExampleId LoadTimeLesson::add(const Label& label, std::span<const Real> features,
                              std::optional<ExampleId> take) {
  check_features(features);
  std::optional<ExampleId> id = claim(label, features);
  if (!id) {
    make_room(1, features.size());
    id = draft_.add(label, features, take, Origin::load_time);
  }
  note_class(label);
  return *id;
}

void LoadTimeLesson::append(const Table& table) {
  LoadTimeLesson next = *this;
  Table fresh;
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (!next.claim(table.label(row), table.features(row))) {
      fresh.add(table.label(row), table.features(row), table.continues_take(row));
    }
  }
  if (fresh.size() > 0) next.make_room(fresh.size(), fresh.width());
  next.draft_.append(fresh, Origin::load_time);
  for (const Label& label : table.labels()) next.note_class(label);
  *this = std::move(next);
}

void LoadTimeLesson::drop_unclaimed(Dataset& examples) const {
  std::vector<ExampleId> ids;
  for (const auto& [features, candidate] : unclaimed_) {
    if (candidate.origin == Origin::load_time && examples.holds(candidate.id)) {
      ids.push_back(candidate.id);
    }
  }
  std::sort(ids.begin(), ids.end());
  examples.forget(ids);
}

Dataset LoadTimeLesson::result() const {
  Dataset examples = draft_;
  drop_unclaimed(examples);
  if (are_alike(examples, saved_)) return saved_;
  // As in a new box, since `scores` and `blend` go by this order.
  if (replaces_earlier_) examples.put_first(class_order_);
  return examples;
}

}  // namespace discern
