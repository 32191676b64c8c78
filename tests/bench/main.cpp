// discern-bench [SECTION [ARGUMENT…]]…      With no section named, all of them run.
#include <algorithm>
#include <array>
#include <cstdio>

#include "tests/bench/sections.hpp"
#include "tests/common/data_sets.hpp"

namespace discern::testing {
namespace {

struct Section {
  const char* name;
  const char* arguments;
  const char* title;
  void (*run)(const Arguments&);
};

constexpr std::array sections{
    Section{"hold", "[OBJECT...]", "the longest hold on Pd's thread while letter streams in",
            bench_hold},
    Section{"accuracy", "[OBJECT...] [SET...]", "accuracy, calibration and cost on each data set",
            bench_accuracy},
    Section{"tuned-svm", "[SET...]", "[discern] beside an SVM whose C and gamma are searched",
            bench_tuned_svm},
    Section{"messy", "[OBJECT...] [SET...]", "glitches, copies, idle features and single takes",
            bench_messy},
    Section{"reject", "", "rejection from one example, one take, five and all", bench_reject},
    Section{"tree", "", "all pairwise planes against the tree", bench_tree},
    Section{"headline", "", "beside an untuned kernel SVM, and from few examples", bench_headline},
    Section{"planes", "", "the planes that .proto and .piecewise need for equal accuracy",
            bench_planes},
    Section{"storage", "", "reading, saving and opening", bench_storage},
    Section{"live", "", "suspects, and an hour on stage", bench_live},
    Section{"front-ends", "", "raw strokes and sounds", bench_front_ends},
    Section{"motion", "[PART...]", "[discern.motion] on real movements and streams", bench_motion},
    Section{"sound", "[PART...]", "[discern.sound~] on real drums and notes", bench_sound},
    Section{"regress", "", "[discern.regress] beside a support vector regression that is tuned",
            bench_regress},
    Section{"nearest", "", "the nearest grains of a corpus, beside nanoflann and faiss",
            bench_nearest},
    Section{"cluster", "[SET...]", "clusters against the true classes, beside k-means",
            bench_cluster},
    Section{"shapes", "[SET...]", "every classifier beside its peer, on every shape of data",
            bench_shapes},
    Section{"costs", "", "options, idle objects, and the kernel", bench_costs},
    Section{"queue", "", "a small lesson's time to answer, behind large jobs", bench_queue},
    Section{"large", "[OBJECT...]", "holds, time and memory with 500,000 examples", bench_large},
    Section{"chart", "", "accuracy against time per decision, as a picture", bench_chart},
};

struct Request {
  const Section* section;
  Arguments arguments;
};

std::string usage() {
  std::string lines = "the sections are:";
  for (const Section& section : sections) {
    lines += text("\n  ", section.name, " ", section.arguments, "\n      ", section.title);
  }
  return lines;
}

std::vector<Request> parse_requests(const Arguments& words) {
  std::vector<Request> requests;
  for (const std::string& word : words) {
    const auto* const named = std::ranges::find(sections, word, &Section::name);
    if (named != sections.end()) {
      requests.push_back({named, {}});
    } else if (requests.empty() || *requests.back().section->arguments == '\0') {
      fail("no section is called '", word, "'; ", usage());
    } else {
      requests.back().arguments.push_back(word);
    }
  }
  if (words.empty()) {
    for (const Section& section : sections) requests.push_back({&section, {}});
  }
  return requests;
}

void run_requests(const std::vector<Request>& requests) {
  if (!have_data_sets()) fail("the benchmarks need the data sets in ../shared/data");
  for (const auto& [section, arguments] : requests) {
    std::printf("\n== %s: %s\n", section->name, section->title);
    section->run(arguments);
  }
}

}  // namespace
}  // namespace discern::testing

int main(int count, char** words) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    discern::testing::run_requests(discern::testing::parse_requests({words + 1, words + count}));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "discern-bench: %s\n", error.what());
    return 1;
  }
}
