#include "core/formats/native/backup_retention.hpp"

#include <doctest/doctest.h>

#include <map>
#include <numeric>

#include "core/formats/files/file.hpp"
#include "tests/common/scratch_folder.hpp"

namespace discern {
namespace {

// A backup folder in memory, in which example number N has the hash N.
struct ImaginedBackups {
  BackupLimits limits;
  std::vector<Backup> backups = {};
  std::map<std::uint64_t, Fingerprint> contents = {};
  std::uint64_t now = 0;

  // Returns the backup's time. An example takes one byte.
  std::uint64_t write(std::uint32_t box, std::uint32_t opening, std::uint64_t first,
                      std::size_t count) {
    now += 3000;
    contents[now].resize(count);
    std::iota(contents[now].begin(), contents[now].end(), first);
    backups.insert(backups.begin(), {{}, now, {"a.pd", box, opening}, "knn", count, count});
    const auto fingerprint = [this](const Backup& each) { return contents.at(each.milliseconds); };
    for (const Backup& surplus : surplus_backups(backups, fingerprint, limits)) {
      std::erase_if(backups,
                    [&](const Backup& each) { return each.milliseconds == surplus.milliseconds; });
    }
    return now;
  }

  [[nodiscard]] bool has(std::uint64_t time) const {
    return std::ranges::count(backups, time, &Backup::milliseconds) == 1;
  }
};

constexpr std::uint64_t week_ms = 7 * 24 * 3600 * 1000;

}  // namespace

TEST_CASE("an old lesson's backup outlasts any number of clears with stray examples") {
  ImaginedBackups folder;
  const std::uint64_t lesson = folder.write(1, 1, 0, 50);
  folder.write(1, 1, 900, 1);
  folder.now += week_ms;
  for (unsigned i = 0; i < 100; ++i) folder.write(1, 2, 1000 + i, 1);
  CHECK(folder.has(lesson));
  CHECK(folder.backups.size() <= 14);
}

TEST_CASE("backups of large old lessons leave room for a small one that was just cleared") {
  ImaginedBackups folder;
  for (unsigned i = 1; i <= 30; ++i) folder.write(1, i / 2, 1000UL * i, 500);
  folder.now += week_ms;
  const std::uint64_t lesson = folder.write(1, 99, 0, 20);
  for (unsigned i = 1; i <= 20; ++i) folder.write(1, 99, 100, i);
  CHECK(folder.has(lesson));
}

TEST_CASE("boxes that cannot be told apart each keep their last backup") {
  ImaginedBackups folder;
  for (unsigned i = 0; i < 16; ++i) folder.write(1, i, 10UL * i, 2);
  CHECK(folder.backups.size() == 16);
}

TEST_CASE("a full folder first loses the backups that newer ones contain") {
  ImaginedBackups folder{{.files = 3}};
  const std::uint64_t oldest = folder.write(1, 1, 0, 2);
  const std::uint64_t contained = folder.write(2, 2, 100, 50);
  folder.write(2, 2, 100, 51);
  folder.write(3, 3, 200, 1);
  CHECK(folder.has(oldest));
  CHECK_FALSE(folder.has(contained));
  CHECK(folder.backups.size() == 3);
}

TEST_CASE("neither many small backups nor a few huge ones push out another box's lesson") {
  ImaginedBackups folder{{.files = 20, .bytes = 10'000}};
  const std::uint64_t lesson = folder.write(1, 1, 0, 50);
  folder.now += week_ms;
  for (unsigned i = 2; i < 60; ++i) folder.write(i, i, 100 + i, 1);
  CHECK(folder.backups.size() == 20);
  for (unsigned i = 60; i < 66; ++i) folder.write(i, i, 10'000UL * i, 4000);
  CHECK(folder.has(lesson));
  CHECK(std::ranges::count(folder.backups, 4000U, &Backup::examples) == 2);
}

TEST_CASE("a backup without a fingerprint is judged by its examples") {
  const testing::ScratchFolder folder;
  Lesson state{"knn", {}, {}, {}, {}, false};
  const auto add = [&](int feature) {
    state.examples.add("a", std::vector{static_cast<Real>(feature)});
  };
  for (int i = 0; i < 5; ++i) add(i);
  folder.write("1000 7 8 5 knn old song.pd.json", format_lesson_file(state));
  state.examples = {};
  state.examples.count_on_from(5);
  add(10);
  folder.write("2000 7 8 1 knn old song.pd.json", format_lesson_file(state));
  for (int i = 11; i < 15; ++i) {
    add(i);
    write_backup(path_of(folder.path()), {"old song.pd", 7, 8}, state);
  }
  const std::vector<Backup> kept = list_backups(path_of(folder.path()));
  REQUIRE(kept.size() == 4);
  CHECK(kept.back().milliseconds == 1000);
  CHECK(files_in(path_of(folder.path_of("fingerprints"))).size() == 4);
}

}  // namespace discern
