// Accuracy against time per decision on letter, as a picture.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "core/formats/files/file.hpp"
#include "tests/bench/peers.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/classifiers.hpp"

namespace discern::testing {
namespace {

// From 30 ns to 10 ms, and from 65 to 100 per cent.
long chart_x(double ns) { return std::lround(60 + 130 * std::log10(ns / 30)); }
long chart_y(double percent) { return std::lround(40 + 12 * (100 - percent)); }

std::string chart_text(long x, long y, const std::string& words, const char* anchor) {
  return text("<text x='", x, "' y='", y, "' text-anchor='", anchor, "'>", words, "</text>\n");
}

std::string chart_line(long x1, long y1, long x2, long y2) {
  return text("<line x1='", x1, "' y1='", y1, "' x2='", x2, "' y2='", y2, "' stroke='#ddd'/>\n");
}

std::string chart_of(const std::string& title, const std::vector<Measurement>& points) {
  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='500' font-family='sans-serif' "
      "font-size='12'>\n"
      "<rect width='800' height='500' fill='white'/>\n" +
      chart_text(400, 20, title, "middle");
  for (int percent = 65; percent <= 100; percent += 5) {
    svg += chart_line(60, chart_y(percent), 780, chart_y(percent)) +
           chart_text(54, chart_y(percent) + 4, text(percent, " %"), "end");
  }
  double ns = 100;
  for (const char* name : {"100 ns", "1 µs", "10 µs", "100 µs", "1 ms"}) {
    svg += chart_line(chart_x(ns), 40, chart_x(ns), 460) +
           chart_text(chart_x(ns), 478, name, "middle");
    ns *= 10;
  }
  std::vector<std::pair<long, long>> labels;
  for (const Measurement& point : points) {
    const long x = chart_x(point.decision_ns);
    const long y = chart_y(point.percent);
    svg += text("<circle cx='", x, "' cy='", y, "' r='4' fill='",
                point.name.starts_with("discern") ? "#0072b2" : "#e69f00", "'/>\n");
    // A name moves down until it is clear of the others.
    long row = y + 4;
    while (std::ranges::any_of(labels, [&](const auto& other) {
      return std::abs(other.first - x) < 60 && std::abs(other.second - row) < 12;
    }))
      row += 4;
    labels.emplace_back(x, row);
    if (row > y + 8) svg += chart_line(x, y + 4, x + 6, row - 4);
    const std::string name = point.name.substr(0, point.name.find(" -"));
    svg += chart_text(x + 7, row, name.starts_with("discern.") ? name.substr(7) : name, "start");
  }
  return svg + "</svg>\n";
}

}  // namespace

void bench_chart(const Arguments& /*none*/) {
  const DataSet letter = data_set("letter");
  const PeerData data(letter);
  std::vector points{measure_nanoflann(data), measure_faiss(data), measure_liblinear(data),
                     measure_libsvm(data), measure_libsvm(data, Kernel::linear)};
  for (const char* object : classifiers) points.push_back(measure_box(object, letter));
  const char* path = DISCERN_BUILD_DIR "/accuracy-and-time.svg";
  write_file(path, chart_of("letter: accuracy against time per decision", points));
  std::printf("wrote %s\n", path);
}

}  // namespace discern::testing
