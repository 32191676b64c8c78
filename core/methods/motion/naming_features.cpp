#include "core/methods/motion/naming_features.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/order_statistics.hpp"
#include "core/numeric/sampling.hpp"
#include "core/signal/motion/time_bins.hpp"
#include "core/simd/four.hpp"

namespace discern {
namespace {

using FourFrames = simd::Four<float>;

// Kernels are counted in each of these parts of a movement, which keeps the order of events.
constexpr std::size_t naming_parts = 3;
constexpr std::size_t naming_length_step = 4 * naming_parts;
constexpr std::size_t shortest_naming_length = 72;
constexpr std::size_t longest_naming_length = 144;
constexpr std::size_t naming_filters = 480;
constexpr std::size_t most_filter_terms = 6;
// The widest kernel spans about two fifths of the movement.
constexpr std::size_t frames_per_dilation = 20;
// Thresholds lie a little farther out than the lesson's quantiles, where large responses differ.
constexpr float threshold_reach = 1.1F;
// Besides the channels: the distance from the mean, and the speed. Neither changes when a sensor is
// worn at another angle.
constexpr std::size_t magnitude_tracks = 2;
constexpr std::size_t filters_per_magnitude_filter = 7;
constexpr std::size_t spreads_per_track = 5;

float total_of(FourFrames four) { return (four[0] + four[1]) + (four[2] + four[3]); }
float highest_of(FourFrames four) { return std::max({four[0], four[1], four[2], four[3]}); }

// The feature for each count out of `total`. A count near none or all varies less by chance, so the
// roots spread those apart.
std::array<float, longest_naming_length + 1> levels_of_counts(std::size_t total) {
  std::array<float, longest_naming_length + 1> levels{};
  for (std::size_t count = 0; count <= total; ++count)
    levels[count] =
        std::sqrt(static_cast<float>(count)) - std::sqrt(static_cast<float>(total - count));
  return levels;
}

}  // namespace

// The parts of the scratch memory.
struct NamingFeatures::Room {
  Room(const NamingFeatures& owner, float* scratch)
      : length(owner.length_),
        channels(owner.scales_.size()),
        bins(scratch),
        tracks(bins + channels * length),
        means(tracks + (channels + magnitude_tracks) * length),
        mixed(means + channels + magnitude_tracks + length),
        sums(mixed + 2 * length) {}

  [[nodiscard]] float* track(std::size_t t) const { return tracks + t * length; }

  // A third of the kernel's response, at four frames from `i`.
  [[nodiscard]] auto response(const Kernel& kernel, std::size_t dilation) const {
    const float* first = mixed - taps / 2 * dilation;
    return [a = first + kernel.raised[0] * dilation, b = first + kernel.raised[1] * dilation,
            c = first + kernel.raised[2] * dilation, all = sums](std::size_t i) {
      return (simd::load_four(a + i) + simd::load_four(b + i)) +
             (simd::load_four(c + i) - simd::load_four(all + i));
    };
  }

  std::size_t length;
  std::size_t channels;
  float* bins;    // frame by frame
  float* tracks;  // one after another, each less its mean
  float* means;
  float* mixed;  // a sum of tracks, with a margin of `length` zeros on each side
  float* sums;   // a third of the sum of all taps
};

NamingFeatures::NamingFeatures(std::span<const MovementView> takes, std::vector<float> scales,
                               std::mt19937& random, const Stop& stop)
    : scales_(std::move(scales)) {
  // The longer takes decide, so that a long shake is not smoothed away.
  std::vector<std::size_t> sizes;
  for (const MovementView& take : takes) sizes.push_back(take.size());
  std::ranges::sort(sizes);
  length_ = std::clamp(sizes[sizes.size() * 3 / 4], shortest_naming_length, longest_naming_length) /
            naming_length_step * naming_length_step;

  std::vector<float> scratch(scratch_size());
  const Room room(*this, scratch.data());
  least_means_.assign(scales_.size(), HUGE_VALF);
  most_means_.assign(scales_.size(), -HUGE_VALF);
  for (const MovementView& take : takes) {
    stop.check();
    lay_out(take, room);
    for (std::size_t c = 0; c < scales_.size(); ++c) {
      least_means_[c] = std::min(least_means_[c], room.means[c]);
      most_means_[c] = std::max(most_means_[c], room.means[c]);
    }
  }

  std::vector<float> responses(length_);
  const Rows order = sample_of(first_rows(takes.size()), naming_filters, random);
  for (std::size_t f = 0; f < naming_filters; ++f) {
    stop.check();
    Filter filter = random_filter(random);
    lay_out(takes[order[f % order.size()]], room);
    mix(filter, room);
    for (Kernel& kernel : filter.kernels) {
      const auto response = room.response(kernel, filter.dilation);
      for (std::size_t i = 0; i < length_; i += 4) simd::store_four(response(i), &responses[i]);
      kernel.threshold = threshold_reach * nth_value(responses, random() % length_);
    }
    filters_.push_back(std::move(filter));
  }
}

NamingFeatures::Filter NamingFeatures::random_filter(std::mt19937& random) const {
  // From 1 to `most`, evenly on a logarithmic scale.
  const auto log_uniform = [&random](std::size_t most) {
    return static_cast<std::size_t>(std::pow(most + 1, static_cast<double>(random()) / 0x1p32));
  };
  Filter filter{};
  filter.dilation = log_uniform(length_ / frames_per_dilation);
  const std::size_t channels = scales_.size();
  if (random() % filters_per_magnitude_filter == 0) {
    filter.terms.push_back({channels + random() % magnitude_tracks, 1});
  } else {
    const std::size_t count = log_uniform(std::min(channels, most_filter_terms));
    for (const std::uint32_t channel : sample_of(first_rows(channels), count, random))
      filter.terms.push_back({channel, random() % 2 == 0 ? 1.0F : -1.0F});
  }
  for (Kernel& kernel : filter.kernels) {
    const Rows raised = sample_of(first_rows(taps), kernel.raised.size(), random);
    std::ranges::transform(raised, kernel.raised.begin(),
                           [](std::uint32_t tap) { return static_cast<std::uint8_t>(tap); });
  }
  return filter;
}

std::array<NamingFeatures::Group, 6> NamingFeatures::groups() const {
  const std::size_t kernels = filters_.size() * kernels_per_filter;
  const std::size_t tracks = scales_.size() + magnitude_tracks;
  return {{{kernels * naming_parts, 0.7F},      // in each part
           {kernels, 2.5F},                     // in the whole
           {kernels, 1.2F},                     // peaks
           {tracks * spreads_per_track, 0.7F},  // spreads
           {scales_.size(), 0.08F},             // means
           {1, 0.02F}}};                        // duration
}

std::size_t NamingFeatures::size() const {
  std::size_t total = 0;
  for (const Group& group : groups()) total += group.size;
  return total;
}

std::size_t NamingFeatures::scratch_size() const {
  return (2 * length_ + 1) * (scales_.size() + magnitude_tracks) + 4 * length_;
}

void NamingFeatures::lay_out(MovementView movement, const Room& room) const {
  const auto centre = [&](std::size_t t) {
    float* track = room.track(t);
    FourFrames sum{};
    for (std::size_t i = 0; i < length_; i += 4) sum += simd::load_four(track + i);
    const float mean = room.means[t] = total_of(sum) / static_cast<float>(length_);
    for (std::size_t i = 0; i < length_; i += 4)
      simd::store_four(simd::load_four(track + i) - mean, track + i);
  };
  const auto add_square = [](FourFrames four, float* sum) {
    simd::store_four(simd::load_four(sum) + four * four, sum);
  };
  const std::size_t channels = room.channels;
  std::fill_n(room.mixed - length_, 3 * length_, 0.0F);
  average_into_bins(movement, {room.bins, channels * length_});
  std::fill_n(room.track(channels), magnitude_tracks * length_, 0.0F);
  float* speed = room.track(channels + 1);
  for (std::size_t c = 0; c < channels; ++c) {
    float* track = room.track(c);
    for (std::size_t i = 0; i < length_; ++i) track[i] = room.bins[i * channels + c] * scales_[c];
    centre(c);
    for (std::size_t i = 0; i < length_; i += 4) {
      const FourFrames now = simd::load_four(track + i);
      const FourFrames before =
          i > 0 ? simd::load_four(track + i - 1) : FourFrames{now[1], now[0], now[1], now[2]};
      add_square(now, room.track(channels) + i);
      add_square(now - before, speed + i);
    }
  }
  for (std::size_t t = channels; t < channels + magnitude_tracks; ++t) {
    for (float& square : std::span(room.track(t), length_)) square = std::sqrt(square);
    centre(t);
  }
}

void NamingFeatures::mix(const Filter& filter, const Room& room) const {
  const std::size_t length = length_;
  const std::size_t dilation = filter.dilation;
  float* mixed = room.mixed;
  std::fill_n(mixed, length, 0.0F);
  for (const Term term : filter.terms) {
    const float* track = room.track(term.track);
    for (std::size_t i = 0; i < length; i += 4)
      simd::store_four(simd::load_four(mixed + i) + term.sign * simd::load_four(track + i),
                       mixed + i);
  }
  const std::size_t reach = taps / 2 * dilation;
  const auto three_taps = [dilation](const float* first) {
    return simd::load_four(first) + simd::load_four(first + dilation) +
           simd::load_four(first + 2 * dilation);
  };
  float* sums = room.sums;
  for (std::size_t i = 0; i < length; i += 4) {
    const float* first = mixed - reach + i;
    simd::store_four(
        (three_taps(first) + three_taps(first + 3 * dilation) + three_taps(first + 6 * dilation)) *
            (1.0F / 3),
        sums + i);
  }
}

float* NamingFeatures::describe_kernels(const Room& room, float* features) const {
  const std::size_t part_length = length_ / naming_parts;
  const auto part_levels = levels_of_counts(part_length);
  const auto whole_levels = levels_of_counts(length_);
  const std::size_t kernels = filters_.size() * kernels_per_filter;
  float* wholes = features + kernels * naming_parts;
  float* peaks = wholes + kernels;
  for (const Filter& filter : filters_) {
    mix(filter, room);
    for (const Kernel& kernel : filter.kernels) {
      const auto response = room.response(kernel, filter.dilation);
      int whole = 0;
      FourFrames peak{};
      for (std::size_t start = 0; start < length_; start += part_length) {
        simd::Four<int> above{};
        for (std::size_t i = start; i < start + part_length; i += 4) {
          const FourFrames now = response(i);
          above -= now > kernel.threshold;
          peak = now > peak ? now : peak;
        }
        const int count = above[0] + above[1] + above[2] + above[3];
        *features++ = part_levels[count];
        whole += count;
      }
      *wholes++ = whole_levels[whole];
      // A stroke is over too soon to count for much as a share of the time.
      *peaks++ = std::sqrt(highest_of(peak));
    }
  }
  return peaks;
}

// How far each track strays from its mean, and then where each channel lies.
float* NamingFeatures::describe_tracks(const Room& room, float* features) const {
  const auto length = static_cast<float>(length_);
  for (std::size_t t = 0; t < room.channels + magnitude_tracks; ++t) {
    FourFrames highest{};
    FourFrames lowest{};
    FourFrames sum_above{};
    FourFrames count_above{};
    FourFrames squares{};
    for (std::size_t i = 0; i < length_; i += 4) {
      const FourFrames now = simd::load_four(room.track(t) + i);
      highest = now > highest ? now : highest;
      lowest = now < lowest ? now : lowest;
      sum_above += now > 0 ? now : FourFrames{};
      count_above += now > 0 ? FourFrames{} + 1 : FourFrames{};
      squares += now * now;
    }
    const float above = total_of(count_above);
    *features++ = highest_of(highest);
    *features++ = std::min({lowest[0], lowest[1], lowest[2], lowest[3]});
    *features++ = total_of(sum_above) / (above + 1);
    *features++ = total_of(sum_above) / (length - above + 1);
    *features++ = std::sqrt(total_of(squares) / length);
    // Roots, so that the largest channel does not drown the others.
    for (float& spread : std::span(features - spreads_per_track, features))
      spread = std::sqrt(std::abs(spread));
  }
  // Limited, so that a shape drawn far from the lesson's is still named by its shape.
  for (std::size_t c = 0; c < room.channels; ++c)
    *features++ = std::min(std::max(room.means[c], least_means_[c]), most_means_[c]);
  return features;
}

void NamingFeatures::describe(MovementView movement, float* scratch,
                              float* features) const noexcept {
  const Room room(*this, scratch);
  lay_out(movement, room);
  *describe_tracks(room, describe_kernels(room, features)) = std::log1p(movement.duration_ms());
}

float NamingFeatures::spread(MovementView movement, float* scratch) const noexcept {
  const Room room(*this, scratch);
  lay_out(movement, room);
  return std::sqrt(std::inner_product(room.tracks, room.track(room.channels), room.tracks, 0.0F) /
                   static_cast<float>(length_));
}

}  // namespace discern
