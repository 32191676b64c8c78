// Every build of the kernels that this processor runs, against plain loops in double precision.
#include "core/simd/kernels.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>

#include "core/numeric/neighbours.hpp"
#include "core/numeric/plane_bank.hpp"
#include "tests/core/fixtures.hpp"

namespace discern::test {
namespace {

template <class Check>
void on_random_shapes(Check check) {
  for (const simd::Kernels& kernels : simd::supported_kernels()) {
    std::mt19937 random(7);
    for (int round = 0; round < 40; ++round) {
      const std::size_t count = 1 + random() % (round % 2 == 0 ? 20 : 200);
      const std::size_t width = 1 + random() % 70;
      INFO(std::string(kernels.name), ": ", count, " by ", width);
      check(kernels, random, count, width);
    }
  }
}

double plain_dot(const float* a, const float* b, std::size_t count) {
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += double{a[i]} * b[i];
  return sum;
}

double worst_gap(const float* got, const std::vector<double>& expected) {
  double worst = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const double gap = std::abs(got[i] - expected[i]) / (1 + std::abs(expected[i]));
    worst = gap <= worst ? worst : gap;  // keeps a NaN
    if (std::isnan(worst)) break;
  }
  return worst;
}

}  // namespace

TEST_CASE("plane blocks, dot products and scaled sums agree with the reference") {
  on_random_shapes([](const simd::Kernels& kernels, std::mt19937& random, std::size_t count,
                      std::size_t width) {
    const simd::Buffer x = random_floats(random, width);
    simd::Buffer blocks(simd::round_up(count) * (width + 1));
    std::vector<double> expected;
    std::vector<float> dots;
    for (std::size_t p = 0; p < count; ++p) {
      const simd::Buffer plane = random_floats(random, width + 1);
      pack_plane(blocks.data(), count, p, std::span(plane).first(width), plane[width]);
      expected.push_back(plain_dot(plane.data(), x.data(), width) + plane[width]);
      dots.push_back(kernels.dot(plane.data(), x.data(), width) + plane[width]);
    }
    simd::Buffer out(simd::room_for(count));
    kernels.plane_blocks({blocks.data(), count, width}, x.data(), out.data());
    CHECK(worst_gap(out.data(), expected) < 2e-5);
    CHECK(worst_gap(dots.data(), expected) < 2e-5);

    simd::Buffer evidence(out.size());
    const simd::Decision decision = kernels.judge_planes(
        {blocks.data(), count, width}, {x.data(), evidence.data(), nullptr, 0.5F, false});
    double odds = 0;
    for (const double value : expected) odds += std::exp(0.5 * (value - expected[decision.winner]));
    CHECK(worst_gap(evidence.data(), expected) < 2e-5);
    CHECK(decision.winner == std::max_element(expected.begin(), expected.end()) - expected.begin());
    CHECK(decision.decided);
    CHECK(decision.confidence == doctest::Approx(1 / odds).epsilon(1e-4));

    const simd::Buffer extra = random_floats(random, count);
    kernels.add_scaled(out.data(), extra.data(), -3, simd::round_up(count));
    for (std::size_t p = 0; p < count; ++p) expected[p] -= 3.0 * extra[p];
    CHECK(worst_gap(out.data(), expected) < 2e-5);
  });
}

TEST_CASE("a bank of filters agrees with the reference, and carries on from call to call") {
  on_random_shapes(
      [](const simd::Kernels& kernels, std::mt19937& random, std::size_t count, std::size_t more) {
        constexpr std::size_t bands = simd::FilterBank::bands;
        const simd::Buffer samples = random_floats(random, count + more);
        simd::FilterBank bank{};
        std::vector<double> expected(bands);
        for (std::size_t band = 0; band < bands; ++band) {
          const std::complex<float> pole = std::polar(0.9F, 0.09F * static_cast<float>(band));
          bank.pole.real[band] = pole.real();
          bank.pole.imaginary[band] = pole.imag();
          std::complex<double> first;
          std::complex<double> second;
          for (std::size_t i = 0; i < count + more; ++i) {
            first = std::complex<double>(pole) * first + double{samples[i]};
            second = std::complex<double>(pole) * second + first;
            if (i >= count) expected[band] += std::norm(second);
          }
        }
        simd::Buffer energies(bands);
        kernels.filter(bank, samples.data(), count, energies.data());
        kernels.filter(bank, samples.data() + count, more, energies.data());
        CHECK(worst_gap(energies.data(), expected) < 1e-4);
      });
}

TEST_CASE("a walk down a chain of planes stops at the first negative one") {
  on_random_shapes(
      [](const simd::Kernels& kernels, std::mt19937& random, std::size_t count, std::size_t width) {
        const simd::Buffer x = random_floats(random, width);
        const std::size_t stride = simd::round_up(width);
        const simd::Buffer weights = random_floats(random, count * stride);
        std::vector<simd::Fork> forks;
        std::vector<double> values;  // up to the first that is negative
        for (std::uint32_t node = 0; node < count; ++node) {
          const float threshold = -std::sqrt(static_cast<float>(width));
          forks.push_back({threshold, node + 1, 1000 + node});
          if (values.empty() || values.back() >= 0)
            values.push_back(plain_dot(&weights[node * stride], x.data(), width) - threshold);
        }
        simd::Walk walk;
        kernels.walk({weights.data(), stride, forks.data(), count}, x.data(), walk);
        CHECK(walk.steps == values.size());
        CHECK(walk.end == (values.back() < 0 ? 999 + values.size() : count));
        simd::Buffer sizes(simd::room_for(1));
        kernels.set_scaled(sizes.data(), x.data(), 2, simd::granule);
        CHECK(sizes[0] == 2 * x[0]);
        for (double& value : values) value = std::abs(value);
        CHECK(walk.closest ==
              doctest::Approx(*std::min_element(values.begin(), values.end())).epsilon(1e-4));
      });
}

TEST_CASE("the best value is the first of the largest, and a tie is noticed") {
  on_random_shapes(
      [](const simd::Kernels& kernels, std::mt19937& random, std::size_t count, std::size_t) {
        simd::Buffer values(simd::room_for(count), 1e9F);  // the padding must not win
        for (std::size_t i = 0; i < count; ++i) values[i] = -static_cast<float>(random() % count);
        const std::span<const float> used = std::span(values).first(count);
        const auto largest = std::max_element(used.begin(), used.end());
        const simd::Best best = kernels.best(values.data(), count);
        CHECK(best.index == largest - used.begin());
        CHECK(best.unique == (std::count(used.begin(), used.end(), *largest) == 1));
      });
}

TEST_CASE("group maxima and sums agree with the reference") {
  on_random_shapes([](const simd::Kernels& kernels, std::mt19937& random, std::size_t count,
                      std::size_t groups) {
    const simd::Buffer values = random_floats(random, count);
    std::vector<std::uint32_t> starts{0, static_cast<std::uint32_t>(count)};
    while (starts.size() <= groups) starts.push_back(static_cast<std::uint32_t>(random() % count));
    std::sort(starts.begin(), starts.end());
    std::vector<double> maxima(groups, simd::absent);
    std::vector<double> sums(groups);
    for (std::size_t g = 0; g < groups; ++g) {
      for (std::size_t i = starts[g]; i < starts[g + 1]; ++i) {
        maxima[g] = std::max<double>(maxima[g], values[i]);
        sums[g] += values[i];
      }
    }
    simd::Buffer out(simd::room_for(groups));
    kernels.group_max(values.data(), starts.data(), groups, out.data());
    CHECK(worst_gap(out.data(), maxima) == 0);
    kernels.group_sum(values.data(), starts.data(), groups, out.data());
    CHECK(worst_gap(out.data(), sums) < 1e-5);
  });
}

TEST_CASE("softmax, exponentials and logarithms agree with the reference") {
  on_random_shapes([](const simd::Kernels& kernels, std::mt19937& random, std::size_t count,
                      std::size_t) {
    simd::Buffer values = random_floats(random, count);
    const double sharpness = std::exp2(static_cast<double>(random() % 8) - 2);
    std::vector<double> shares;
    std::vector<double> faded;
    std::vector<double> logarithms;
    for (std::size_t i = 0; i < count; ++i) {
      shares.push_back(std::exp(sharpness * values[i]));
      logarithms.push_back(std::min(0.0, values[i] - 0.5));
      faded.push_back(std::exp(logarithms.back()));
    }
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= sum;
    simd::Buffer out(values.size());
    CHECK(kernels.softmax(values.data(), count, static_cast<float>(sharpness), out.data()) ==
          doctest::Approx(std::log(sum)).epsilon(1e-5));
    CHECK(worst_gap(out.data(), shares) < 1e-5);
    const simd::Query query{nullptr, values.data(), nullptr, static_cast<float>(sharpness), false};
    const simd::Decision decision = kernels.judge(query, count, 0);
    CHECK(decision.confidence ==
          doctest::Approx(*std::max_element(shares.begin(), shares.end())).epsilon(1e-5));
    CHECK(kernels.confidence(query, count, decision.winner) ==
          doctest::Approx(decision.confidence));
    kernels.fade(values.data(), count, -0.5F);
    CHECK(worst_gap(values.data(), faded) < 1e-5);
    kernels.logarithm(values.data(), count);
    CHECK(worst_gap(values.data(), logarithms) < 1e-5);
  });
}

TEST_CASE("neighbours vote by weight over distance, and the nearest rival has a say") {
  for (const simd::Kernels& kernels : simd::supported_kernels()) {
    std::array<simd::Neighbour, 3> nearest{{{1, 0, 0}, {2, 18, 1}, {4, 18, 2}}};
    std::vector<float> weights(20, 1);
    weights[18] = 2;
    simd::Buffer evidence(simd::room_for(20));
    const simd::Query query{nullptr, evidence.data(), nullptr, 1, false};
    const simd::Decision three = kernels.count_votes({nullptr, 3, nearest.data(), 3, nearest[1], 0},
                                                     weights.data(), 20, query);
    CHECK(three.winner == 18);
    CHECK(three.confidence == doctest::Approx(1.5 / (1.5 + 1 + 18 * 0.125)).epsilon(1e-4));
    const simd::Decision one = kernels.count_votes({nullptr, 1, nearest.data(), 1, nearest[1], 0},
                                                   weights.data(), 20, query);
    CHECK(one.winner == 0);
    CHECK(one.confidence == doctest::Approx(1 / (1 + 0.5 + 18 * 0.125)).epsilon(1e-4));
  }
}

TEST_CASE("every build finds the same linear losses and gradients") {
  on_random_shapes([](const simd::Kernels& kernels, std::mt19937& random, std::size_t count,
                      std::size_t width) {
    const std::size_t functions = 1 + count % 5;
    simd::Buffer panel = random_floats(random, (2 + width) * simd::rows_per_panel);
    for (std::size_t row = 0; row < simd::rows_per_panel; ++row) {
      panel[row] = static_cast<float>(random() % std::max<std::size_t>(2, functions));
      panel[simd::rows_per_panel + row] = static_cast<float>(random() % 3) / 64;
    }
    const simd::Buffer planes = random_floats(random, functions * width);
    simd::Buffer scratch(functions * simd::rows_per_panel);
    const auto loss = static_cast<simd::Loss>(random() % 3);
    const auto results_of = [&](const simd::Kernels& build) {
      std::vector<float> results(functions * width);
      const float value = build.panel_loss(
          panel.data(), {planes.data(), functions, width, loss, results.data(), scratch.data()});
      results.push_back(value);
      return results;
    };
    const std::vector<float> expected = results_of(simd::kernels());
    CHECK(worst_gap(results_of(kernels).data(), {expected.begin(), expected.end()}) < 1e-4);
  });
}

TEST_CASE("matrix products agree with the reference") {
  on_random_shapes(
      [](const simd::Kernels& kernels, std::mt19937& random, std::size_t count, std::size_t width) {
        const std::size_t n = 1 + count % 30;
        const std::size_t w = 1 + width % 30;
        const simd::Buffer a = random_floats(random, n * w);
        const simd::Buffer b = random_floats(random, n * w);
        const auto view = [&](const simd::Buffer& values) {
          const auto columns = static_cast<std::ptrdiff_t>(w);
          return simd::MatrixView{values.data(), static_cast<std::ptrdiff_t>(n), columns, columns};
        };
        std::vector<double> a_bt(n * n, 1);
        std::vector<double> at_b(w * w, 1);
        std::vector<double> lower(w * w, 1);
        for (std::size_t i = 0; i < n; ++i) {
          for (std::size_t j = 0; j < n; ++j) a_bt[i * n + j] += plain_dot(&a[i * w], &b[j * w], w);
          for (std::size_t cell = 0; cell < w * w; ++cell) {
            const double left = a[i * w + cell / w];
            at_b[cell] += left * b[i * w + cell % w];
            if (cell % w <= cell / w) lower[cell] += left * a[i * w + cell % w];
          }
        }
        std::vector<float> sum(n * n, 1);
        kernels.add_a_bt(view(a), view(b), sum.data());
        CHECK(worst_gap(sum.data(), a_bt) < 1e-5);
        sum.assign(w * w, 1);
        kernels.add_at_b(view(a), view(b), sum.data());
        CHECK(worst_gap(sum.data(), at_b) < 1e-5);
        sum.assign(w * w, 1);
        kernels.add_lower_at_a(view(a), sum.data());
        CHECK(worst_gap(sum.data(), lower) < 1e-5);
      });
}

TEST_CASE("the search finds what a full scan finds, the earlier point first in a tie") {
  on_random_shapes(
      [](const simd::Kernels& kernels, std::mt19937& random, std::size_t count, std::size_t wide) {
        const std::size_t size = count * (wide % 3 == 0 ? 50 : 1);
        const std::size_t width = 1 + wide % (size > 1000 ? 5 : 70);
        // Whole coordinates make ties common and distances exact.
        std::vector<float> points((size + 1) * width);
        for (float& value : points) value = static_cast<float>(random() % 9);
        std::vector<std::int32_t> classes(size);
        for (std::int32_t& each : classes) each = static_cast<std::int32_t>(random() % 4);
        const float* x = &points[size * width];
        std::vector<std::pair<double, std::uint32_t>> scan;
        for (std::uint32_t row = 0; row < size; ++row) {
          double distance = 0;
          for (std::size_t f = 0; f < width; ++f)
            distance += std::pow(x[f] - points[row * width + f], 2);
          scan.emplace_back(distance, row);
        }
        std::sort(scan.begin(), scan.end());

        const Neighbours neighbours({points.data(), size * width}, classes, Stop());
        std::vector<simd::Neighbour> nearest(std::min<std::size_t>(size, 1 + random() % 7));
        simd::Search search{x, nearest.size(), nearest.data(), 0, {}, 0};
        kernels.search(neighbours.tree(), search);
        REQUIRE(search.found == nearest.size());
        for (std::size_t i = 0; i < nearest.size(); ++i) {
          CHECK(nearest[i].row == scan[i].second);
          CHECK(nearest[i].distance == scan[i].first);
        }
        const auto rival = std::find_if(scan.begin(), scan.end(), [&](const auto& point) {
          return classes[point.second] != classes[scan[0].second];
        });
        if (rival != scan.end() && rival->first <= nearest.back().distance) {
          CHECK(search.rival.distance == rival->first);
        }
      });
}

}  // namespace discern::test
