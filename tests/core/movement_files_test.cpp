// Files of movements, and their picture.
#include <doctest/doctest.h>

#include "core/formats/movements/movements.hpp"
#include "core/plot/map.hpp"
#include "tests/common/scratch_folder.hpp"

namespace discern {
namespace {

// As "label: frame, frame @ times | ...".
std::string movement_listing(const Table& table) {
  std::string listing;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const RecordingPtr take = table.input(row).recording;
    append_text(listing, row > 0 ? " | " : "", to_text(table.label(row)), ':');
    for (std::size_t i = 0; i < take->frames.values.size(); ++i)
      append_text(listing, i > 0 && i % take->frames.columns == 0 ? ", " : " ",
                  take->frames.values[i]);
    if (!take->times_ms.empty()) listing += " @";
    for (const float time : take->times_ms) append_text(listing, ' ', std::round(time * 100) / 100);
    if (take->rate > 0) append_text(listing, " at ", take->rate);
  }
  return listing;
}

Table movements_in(std::string_view bytes, const GivenLabel& as = {}) {
  return parse_movement_document({.main = bytes, .as = as}).into_table();
}

// Or the error.
std::string movement_reading(std::string_view bytes, const GivenLabel& as = {}) {
  try {
    return movement_listing(movements_in(bytes, as));
  } catch (const Error& error) {
    return error.what();
  }
}

Map map_of_movements(std::string_view bytes) {
  Dataset lesson;
  lesson.append(movements_in(bytes));
  return make_map(lesson, nullptr, {}, {}, Stop());
}

TEST_CASE("a new take starts where the take or the label changes, or the time starts again") {
  CHECK(movement_reading(
            "take,label,x,y\n1,up,0,1\n1,up,0,2\n2,up,0,3\n2,up,0,5\n2,7,1,1\n2,7,2,1") ==
        "up: 0 1, 0 2 | up: 0 3, 0 5 | 7: 1 1, 2 1");
  CHECK(movement_reading("time_ms;x;class\n0;0,5;a\n20;1,5;a\n0;2;a\n30;3;a") ==
        "a: 0.5, 1.5 @ 0 20 | a: 2, 3 @ 0 30");
  CHECK(movement_reading("id,trial,x,gesture\n1,4,1,a\n2,4,2,a\n3,4,4,a\n4,5,1,a\n5,5,3,a") ==
        "a: 1, 2, 4 | a: 1, 3");
  CHECK(movement_reading("0.5,1,a\n0.25,2,a") == "a: 0.5 1, 0.25 2");
}

TEST_CASE("a time column gives the timing in any unit, and as timestamps") {
  for (const char* file :
       {"time,x\n3.5,1\n3.52,5\n3.55,2", "t,x\n100,1\n120,5\n150,2",
        "Time (s),x\n0,1\n0.02,5\n0.05,2", "time,x\n0 ms,1\n20 ms,5\n50 ms,2",
        "t;x\n0;1\n0,02s;5\n0,05s;2", "time_s,x\n980ms,1\n1,5\n1030000 \u00B5s,2",
        "date,time,x\n2024-01-31,0 S,1\n2024-01-31,2e-2 S,5\n2024-01-31,.05 S,2",
        "timestamp,x\n1700000000.10,1\n1700000000.12,5\n1700000000.15,2",
        "timestamp,x\n1700000000100,1\n1700000000120,5\n1700000000150,2",
        ("time,seconds_elapsed,x\n1700000000100000000,0,1\n1700000000120000000,0.02,5\n"
         "1700000000150000000,0.05,2"),
        ("when,x\n2024-01-31T23:59:59.990Z,1\n2024-02-01T00:00:00.010Z,5\n"
         "2024-02-01T00:00:00.040Z,2")}) {
    CAPTURE(std::string(file));
    CHECK(movement_reading(file, "a") == "a: 1, 5, 2 @ 0 20 50");
  }
  for (const char* file :
       {"1\n5\n2\n", "pressure\n1\n5\n2", "time,x\n0,1\n1,5\n2,2", "frame,x\n0,1\n1,5\n2,2",
        "date,x\n2024-01-31,1\n2024-01-31,5\n2024-01-31,2"})
    CHECK(movement_reading(file, "a") == "a: 1, 5, 2");
}

TEST_CASE("a channel that rises evenly is not taken for the numbers of the rows") {
  CHECK(movement_reading("X,Z\n0,5\n1,5\n2,5", "a") == "a: 0 5, 1 5, 2 5");
}

TEST_CASE("the time series of other tools are read") {
  CHECK(movement_reading("# channels, class, frames\n2,1,0.5,1,2,3\n2,4,1,1,2,2,3,3") ==
        "1: 0.5 1, 2 3 | 4: 1 1, 2 2, 3 3");
  CHECK(movement_reading("-1\t0.5\t2\tNaN\n1\t0.25\t2\t1") == "-1: 0.5, 2 | 1: 0.25, 2, 1");
  CHECK(movement_reading("tap 0 0.5 0;\npush 0 0.5 1 1;\n") ==
        "tap: 0, 0.5, 0 | push: 0, 0.5, 1, 1");
  CHECK(movement_reading("#note\n@problemName p\n@data\n1,2,?:3,4,?:walk\n") == "walk: 1 3, 2 4");
  CHECK(movement_reading(
            "GRT_LABELLED_TIME_SERIES_CLASSIFICATION_DATA_FILE_V1.0\nDatasetName: "
            "NOT_SET\nInfoText:\n"
            "NumDimensions: 2\nTotalNumTrainingExamples: 1\nNumberOfClasses: "
            "1\nClassIDsAndCounters:\n"
            "3 1\nUseExternalRanges: 0\nLabelledTimeSeriesTrainingData:\n***TIME_SERIES***\n"
            "ClassID: 3\nTimeSeriesLength: 2\nTimeSeriesData:\n1 2\n3 4\n") == "3: 1 2, 3 4");
}

TEST_CASE("a faulty file of movements is refused, with the place and the cause") {
  for (const auto& [file, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"x,y\n1,2\n3,4", "as LABEL"},
           {"0.5,2\n0.25,4", "as LABEL"},
           {"label,x,y\na,1,2\na,nan,3", "line 3, column 2"},
           {"label,x,y\na,1,2\na,3", "line 3, column 3"},
           {"label,x\na,1\na,2\nb,3\nb,3", "line 4: nothing moved"},
           {"label,x\nUp,1\nup,2\nup,3", "line 2: it has only one frame"},
           {"label,time,x\na,0,1\na,40,2\na,20,3", "backwards"},
           {"label,time,x\na,0 ticks,1\na,4 ticks,2", "line 2, column 2: got '0 ticks'"},
           {"label,time,x\na,0 ms,1\na,4 min,2", "line 3, column 2: got '4 min'"},
           {"label,time_s,x\na,0,1\na,61,2", "60 seconds"},
           {"1\t0.5\tNaN\t2\tNaN\n2\t1\t2\t3\t4", "line 1"},
           {"@relation r\n@attribute a numeric\n@data\n1", "holds lists"}}) {
    CHECK(movement_reading(file).c_str() == doctest::Contains(cause));
  }
  CHECK(movement_reading("label,x\na,1\na,2", "b").c_str() == doctest::Contains("own labels"));
}

TEST_CASE(
    "a folder's subfolders are labels, its columns match by name, and strays are passed over") {
  const testing::ScratchFolder folder;
  for (const char* name : {"up", "2", ".git"})
    std::filesystem::create_directory(folder.path_of(name));
  folder.write("2/a.csv", "x,y\n1,2\n3,4");
  folder.write("up/b.CSV", "y,x\n5,6\n7,8");
  for (const char* stray : {"index.csv", "up/._b.csv", "up/notes.txt", ".git/c.csv"})
    folder.write(stray, "no");
  const auto read = [&](const char* name, const GivenLabel& as) {
    return movement_listing(read_movement_document({folder.path_of(name), {}, as}).into_table());
  };
  CHECK(read("", {}) == "2: 1 2, 3 4 | up: 6 5, 8 7");
  CHECK(read("2", "wave") == "wave: 1 2, 3 4");
  CHECK_THROWS_WITH(read("2", {}), doctest::Contains("as LABEL"));
  folder.write("up/c.csv", "1,2,3\n4,5,7");
  CHECK_THROWS_WITH(read("", {}), doctest::Contains("c.csv: the take from line 1: got 3 channels"));
  folder.write("up/c.csv", "x,z\n1,2\n4,5");
  CHECK_THROWS_WITH(read("", {}), doctest::Contains("lacks 'y' and has 'z'"));
}

TEST_CASE("a lesson matches the channels of later files by name, and refuses other names") {
  Dataset lesson;
  lesson.append(movements_in("x,y,z\n1,2,3\n4,5,6", "a"));
  lesson.append(movements_in("z,x,y\n3,1,2\n6,4,5", "b"));
  lesson.append(movements_in("3,1,2\n6,4,5", "c"));
  CHECK_THROWS_WITH(lesson.append(movements_in("x,y,w\n1,2,3\n4,5,6", "d")),
                    doctest::Contains("lacks 'z' and has 'w'"));
  const Table table = lesson.to_table();
  CHECK(movement_listing(table) == "a: 1 2 3, 4 5 6 | b: 1 2 3, 4 5 6 | c: 3 1 2, 6 4 5");
  CHECK(std::ranges::equal(table.features(0), table.features(1)));
  CHECK(format_movements_csv(table).starts_with("take,label,x,y,z\n"));
}

TEST_CASE("channels with names that mean something else are written so that they stay channels") {
  const FeatureNames names{"t",       "time",  "ms",      "take", "trial", "frame",
                           "rate_hz", "label", "gesture", "X",    "7",     "a, b"};
  Grid<float> frames(3, names.size());
  frames.values.back() = 1;
  Table table;
  table.add("a", seal({.frames = frames}));
  table.set_names(names);
  const Table read = movements_in(format_movements_csv(table));
  CHECK(read.names() == names);
  CHECK(read == table);
}

TEST_CASE("movements that are written as CSV or JSON read back the same") {
  Grid<float> frames(3, 2);
  frames.values = {0.1F, -3e-9F, 1.0F / 3, 7, 1e14F, 7};
  Table table;
  table.add("a, \"b\"", seal({.frames = frames}));
  table.add("7", seal({.frames = frames, .times_ms = {0, 1, 1}}));
  table.add(Real{7}, seal({.frames = frames, .rate = 29.97F}));
  table.add(Real{7}, seal({.frames = frames, .times_ms = {0, 0.125F, 59'999.9F}}));
  table.set_names({"roll", "pitch"});
  Lesson lesson{"motion"};
  lesson.examples.append(table);
  for (const std::string& file : {format_movements_csv(table), format_lesson_file(lesson)}) {
    CHECK(movements_in(file) == table);
    CHECK(movement_reading(file) == movement_listing(table));
  }
}

constexpr const char* shared_folder = DISCERN_SOURCE_DIR "/../shared/";

TEST_CASE("real files of movements are read whole" *
          doctest::skip(!std::filesystem::exists(shared_folder))) {
  const auto shape = [](const char* name, const GivenLabel& as = {}) {
    const Table table = read_movement_document({text(shared_folder, name), {}, as}).into_table();
    return text(table.size(), " of ", table.input(0).recording->frames.columns, " in ",
                table.labels().size());
  };
  CHECK(shape("cases/one-movement.csv", "wave") == "1 of 3 in 1");
  CHECK(shape("cases/wekinator-series.csv") == "4 of 2 in 2");
  CHECK(shape("cases/padded-series.tsv") == "4 of 1 in 2");
  CHECK(shape("cases/two-knocks-test.txt") == "30 of 1 in 3");
  CHECK(shape("peer-files/ml-lib/3-TimeSeries.data") == "50 of 2 in 3");
}

TEST_CASE(
    "a map draws two channels as they are, one against time, and more along their main axes") {
  const Map plain = map_of_movements("label,x,y\na,0.25,0.5\na,0.75,1\nignore,9,9\nignore,8,8");
  REQUIRE(plain.takes.size() == 1);
  CHECK(plain.takes[0].front().x == 0.25);
  CHECK(plain.takes[0].back().y == 1);

  const Map timed = map_of_movements("label,time_ms,x\na,0,0\na,100,0.75\na,400,0.5");
  CHECK(timed.takes.at(0).at(1).x == 0.25);
  CHECK(timed.takes.at(0).at(1).y == 0.75);
  CHECK(timed.input_at(0.9, 0.5) == std::vector<Real>{0.5});

  // These frames lie in a plane, so each one's place leads back to it.
  const Map flat = map_of_movements("label,x,y,z\na,0,0,7\na,1,5,1007\na,3,2,3007\na,2,-4,2007");
  const Map::Mark last = flat.takes.at(0).back();
  CHECK(flat.input_at(last.x, last.y)[1] == doctest::Approx(-4).epsilon(1e-3));
  CHECK(flat.input_at(last.x, last.y)[2] == doctest::Approx(2007).epsilon(1e-3));
}

}  // namespace
}  // namespace discern
