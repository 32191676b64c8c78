// `nearest` on a corpus of real sound, beside two exact searches.
#include <cstdio>
#include <fstream>

#include "core/formats/sound/sound_file.hpp"
#include "core/live/classifier.hpp"
#include "core/methods/answering/example_index.hpp"
#include "core/signal/sound/timbre.hpp"
#include "core/training/example_indexing.hpp"
#include "tests/bench/parts.hpp"
#include "tests/bench/peers.hpp"

namespace discern::testing {
namespace {

constexpr std::size_t grain_queries = 64;
constexpr double grain_hop_ms = 1.5;

// [discern.timbre~]'s lists for each moment of the sound files. Every tenth file is kept out of the
// corpus and played to it, so an input never finds itself.
struct Grains {
  Grid<Real> corpus;
  Grid<Real> played;

  Grains() {
    std::vector<std::filesystem::path> files;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(DISCERN_SOURCE_DIR "/../shared/signals")) {
      if (is_named_as_sound(entry.path())) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    for (std::size_t i = 0; i < files.size(); ++i) analyse(files[i], i % 10 == 3 ? played : corpus);
  }

  static void analyse(const std::filesystem::path& path, Grid<Real>& grains) {
    std::ifstream file(path, std::ios::binary);
    const MonoSound sound = decode_sound(file, Stop());
    const auto hop = static_cast<std::size_t>(grain_hop_ms * sound.rate / 1000);
    const Parameter& mode = timbre_param::mode;
    Timbre timbre;
    timbre.configure(Settings().with(mode, mode.parse("manual")), sound.rate, hop);
    for (std::size_t at = 0; at + hop <= sound.samples.size(); at += hop) {
      timbre.hear(std::span(sound.samples).subspan(at, hop));
      const Timbre::Analysis grain = timbre.now();
      if (grain.peak_db > 0) grains.add_row(std::span(grain.room).first(grain.size));
    }
  }
};

// Evenly spread.
Table some_grains(const Grid<Real>& grains, std::size_t count, std::size_t width) {
  if (grains.rows() < count) fail("there are only ", grains.rows(), " grains");
  Table table;
  for (std::size_t i = 0; i < count; ++i)
    table.add("grain", grains.row(i * grains.rows() / count).first(width));
  return table;
}

Table table_of_rows(const PeerRows& rows) {
  Table table;
  for (std::size_t i = 0; i < rows.size(); ++i)
    table.add("grain", std::span(rows.row(i), rows.width));
  return table;
}

std::vector<RankingTime> rank_in_core(const Table& corpus, const Table& played, Scale scale,
                                      const std::vector<std::size_t>& counts) {
  Dataset examples;
  examples.append(corpus);
  const auto index =
      index_lists(examples, Settings().with(param::scale, static_cast<double>(scale)), Stop());
  simd::Buffer scratch(index->scratch_size());
  std::vector<RankingTime> times;
  for (const std::size_t count : counts) {
    std::vector<NearExample> found(count);
    times.push_back(time_ranking(played.size(), [&](std::size_t row) {
      index->find(played.features(row), examples, scratch.data(), found);
      return found.back().distance;
    }));
  }
  return times;
}

// The box also answers with its label. Returns the times, and how long it took to learn.
std::pair<std::vector<double>, double> rank_through_pd(const Table& corpus, const Table& played,
                                                       const std::vector<std::size_t>& counts) {
  Box box("discern.knn -nearest 1 -backup 0 -keep 0");
  Dataset examples;
  examples.append(corpus);
  write_document(box.folder().path_of("corpus.json"), Lesson{.examples = examples});
  faultless(box.send("read corpus.json"));
  const double seconds = time_once([&] { faultless(box.send("wait")); }).wall;
  box.disconnect_outlets();
  std::vector<PreparedMessage> lists;
  for (std::size_t row = 0; row < played.size(); ++row)
    lists.emplace_back(list_message(played.features(row)));
  t_pd* const inlet = box.inlet();
  std::vector<double> times;
  for (const std::size_t count : counts) {
    faultless(box.send(text("nearest ", count)));
    times.push_back(best_ns_per_item(lists.size(), [&] {
      for (PreparedMessage& list : lists) list.send_to(inlet);
    }));
  }
  return {times, seconds};
}

}  // namespace

void bench_nearest(const Arguments& /*none*/) {
  const Grains grains;
  const std::vector<std::size_t> counts{1, 5, 20};
  std::array<double, 3> log_ratios{};
  double cases = 0;
  std::printf("Times in ns for each input. The learning is by the wall clock, in ms.\n");
  std::printf("%8s %7s %3s %10s %10s %10s %10s %10s %9s\n", "features", "grains", "N", "nanoflann",
              "faiss", "scale off", "default", "through Pd", "learning");
  for (const std::size_t width : {std::size_t{6}, std::size_t{13}, grains.corpus.columns}) {
    for (const std::size_t size : {1'000, 15'000, 200'000}) {
      const PeerData data(some_grains(grains.corpus, size, width),
                          some_grains(grains.played, grain_queries, width));
      const Table corpus = table_of_rows(data.train);
      const Table played = table_of_rows(data.test);
      const std::vector<RankingTime> nanoflann = rank_with_nanoflann(data, counts);
      const std::vector<RankingTime> faiss = rank_with_faiss(data, counts);
      const std::vector<RankingTime> unscaled = rank_in_core(corpus, played, Scale::off, counts);
      const std::vector<RankingTime> scaled = rank_in_core(corpus, played, Scale::standard, counts);
      const auto [through_pd, seconds] = rank_through_pd(corpus, played, counts);
      for (std::size_t c = 0; c < counts.size(); ++c) {
        for (const RankingTime& peer : {nanoflann[c], faiss[c]}) {
          if (std::abs(unscaled[c].distances / peer.distances - 1) > 1e-5)
            fail("a peer found other neighbours");
        }
        const std::array ours{unscaled[c].ns, scaled[c].ns, through_pd[c]};
        for (std::size_t i = 0; i < ours.size(); ++i)
          log_ratios.at(i) += std::log(std::min(nanoflann[c].ns, faiss[c].ns) / ours.at(i));
        ++cases;
        std::printf("%8zu %7zu %3zu %10.0f %10.0f %10.0f %10.0f %10.0f %9.0f\n", width, size,
                    counts[c], nanoflann[c].ns, faiss[c].ns, ours[0], ours[1], ours[2],
                    1000 * seconds);
      }
    }
  }
  const std::array ways{"the core with scale off", "the core by default", "through Pd"};
  for (std::size_t i = 0; i < ways.size(); ++i) {
    print_at_least(text(ways.at(i), ", against the faster peer, in geometric mean"),
                   std::exp(log_ratios.at(i) / cases), 2, "x");
  }
}

}  // namespace discern::testing
