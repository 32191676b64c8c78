// Files of examples that have outputs.
#include <doctest/doctest.h>

#include <random>

#include "core/formats/csv/csv.hpp"
#include "core/formats/files/file.hpp"
#include "core/formats/movements/movements.hpp"
#include "core/formats/regression.hpp"
#include "core/formats/sound/sounds.hpp"
#include "tests/common/scratch_folder.hpp"

namespace discern {
namespace {

std::string regression_fixture(const char* name) {
  return text(DISCERN_SOURCE_DIR "/tests/fixtures/regression/", name);
}

// As "inputs > outputs", with a comma within a take and a bar between takes, and then the notes.
std::string regression_listing(Document document) {
  const Notes notes = document.notes;
  const Table table = std::move(document).into_table();
  std::string listing;
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (row > 0) listing += table.continues_take(row) ? ", " : " | ";
    for (std::size_t c = 0; c < table.width(); ++c)
      append_text(listing, c == table.inputs() ? " > " : c > 0 ? " " : "", table.features(row)[c]);
  }
  for (const std::string& note : notes) append_text(listing, " (", note, ")");
  return listing;
}

template <class Read>
std::string listing_or_error(Read read) {
  try {
    return regression_listing(read());
  } catch (const Error& error) {
    return error.what();
  }
}

std::string regression_in(const Sources& sources) {
  return listing_or_error([&] { return parse_regression_document(sources); });
}

std::string regression_in(std::string_view bytes, std::size_t outputs = 0) {
  return regression_in(Sources{.main = bytes, .outputs = outputs});
}

std::string regression_from(const FileRequest& request) {
  return listing_or_error([&] { return read_regression_document(request); });
}

Table regression_table(std::string_view bytes, std::size_t outputs = 0) {
  return parse_regression_document({.main = bytes, .outputs = outputs}).into_table();
}

void check_mentions(const std::string& message, const char* part) {
  CAPTURE(message);
  CHECK(message.find(part) != std::string::npos);
}

// A Wekinator file with one row, whose values count from 1. A name that ends in ! is a class.
std::string wekinator_file(std::initializer_list<std::string_view> names) {
  std::string header =
      "@relation dataset\n@attribute ID numeric\n@attribute Time date\n"
      "@attribute 'Training round' numeric\n";
  std::string row = "1,'10:00:00',1";
  int value = 0;
  for (const std::string_view name : names) {
    const bool is_class = name.ends_with('!');
    append_text(header, "@attribute ", name.substr(0, name.find('!')),
                is_class ? " {0,1,2,3,4,5}\n" : " numeric\n");
    append_text(row, ',', ++value);
  }
  return text(header, "@data\n", row, '\n');
}

TEST_CASE("the same inputs and outputs come out of each tool's regression file") {
  const std::string in_takes = "0.5 1 > 900 0.25, 1.5 2 > 900 0.25 | -3 4 > 1200.5 1";
  const std::string apart = "0.5 1 > 900 0.25 | 1.5 2 > 900 0.25 | -3 4 > 1200.5 1";
  CHECK(regression_from({regression_fixture("synth.csv"), {}, {}}) == in_takes);
  CHECK(regression_from({regression_fixture("synth.arff"), {}, {}}) ==
        in_takes + " (skipped 1 rows with a missing input or output)");
  CHECK(regression_from({regression_fixture("synth.data"), {}, {}}) == apart);
  CHECK(regression_from(
            {regression_fixture("inputs.json"), regression_fixture("outputs.json"), {}}) == apart);
}

TEST_CASE("'outputs N' takes the last columns of any table") {
  for (const char* table :
       {"0.5,1,7,8\n1.5,2,9,3", "a;b;c;d\r\n0,5;1;7;8\r\n1,5;2;9;3\r\n", "0.5 1 7 8\n1.5 2 9 3\n",
        "# a b c d\n5e-1 1 7 8\n1.5  2 9 3", "0.5 1\n7 8;\n1.5 2 9 3;\n",
        "1, 0.5 1 7 8;\n2, 1.5 2 9 3;", ",a,b,c,d,\n0,0.5,1,7,8,\n1,1.5,2,9,3,",
        "target,b,c,d\n0.5,1,7,8\n1.5,2,9,3",
        R"({"cols": 4, "data": {"a": [0.5, 1, 7, 8], "b": [1.5, 2, 9, 3]}})",
        ("@relation r\n@attribute a real\n@attribute b real\n@attribute c real\n"
         "@attribute d real\n@data\n0.5,1,7,8\n1.5,2,9,3")}) {
    CAPTURE(std::string(table));
    CHECK(regression_in(table, 2) == "0.5 1 > 7 8 | 1.5 2 > 9 3");
    check_mentions(regression_in(table, 4), "leaves no input");
  }
}

TEST_CASE("a header can name the outputs, wherever they stand") {
  for (const char* header : {"Out:a,x,out:time", "out1,x,out2", "target_a,outside,Output 2",
                             "out:label,target_x,out:id"}) {
    CAPTURE(std::string(header));
    CHECK(regression_in(text(header, "\n1,2,3\n4,5,6")) == "2 > 1 3 | 5 > 4 6");
  }
  CHECK(regression_in("out:a,x,y\n1,2,3", 1) == "2 3 > 1");
  check_mentions(regression_in("out:a,x,y\n1,2,3", 2), "leave out 'outputs 2'");
  CHECK(regression_table("out:gain,x,out:cut off\n1,2,3").names() ==
        FeatureNames{"x", "gain", "cut off"});
  CHECK(regression_in("@relation r\n@attribute class real\n@attribute a real\n@data\n1,2") ==
        "2 > 1");
}

TEST_CASE("a file that does not say where its inputs end is told how to say it") {
  for (const std::string& file :
       std::vector<std::string>{"x,y,cutoff\n1,2,3", "0.5,1,2\n0.7,1,3", "1 2 3;\n",
                                R"({"cols": 2, "data": {"a": [1, 2]}})",
                                "@relation r\n@attribute a real\n@attribute b real\n@data\n1,2",
                                wekinator_file({"a", "b"})})
    check_mentions(regression_in(file), "add 'outputs N'");
  check_mentions(regression_in("x,y,cutoff\n1,2,3"), "'out:'");
}

TEST_CASE("columns that keep track of rows are neither inputs nor outputs") {
  CHECK(regression_in(
            "id,preset,x,gain,file,timestamp,comment\n7,soft,0.5,1,a.wav,1700000000.1,good\n"
            "8,soft,1.5,2,b.wav,1700000000.2,late",
            1) ==
        "0.5 > 1 | 1.5 > 2 (left out, as neither inputs nor outputs: 'id', 'preset', 'file', "
        "'timestamp', 'comment')");
  check_mentions(regression_in("x,y,feedback,time\n1,2,0.5,300\n3,4,0.7,120", 2), "'out:time'");
  CHECK(regression_in("x,note,Notes\n1,60,\n2,62,\n3,64,too loud", 1)
            .starts_with("1 > 60 | 2 > 62 | 3 > 64 (left out"));
  check_mentions(regression_in("time,pitch\n0,60\n1,62", 1), "apostrophe");
  CHECK(regression_in("'time,pitch\n0,60\n1,62", 1) == "0 > 60 | 1 > 62");

  std::string squares;
  for (int x = 0; x < 12; ++x) append_text(squares, x, ',', x * x, ",0.5\n");
  CHECK(regression_table(squares, 2).features(11)[0] == 11);
  CHECK(regression_table(squares, 1).features(11)[0] == 121);
}

TEST_CASE("Wekinator's inputs end where 'outputs N', its configuration or its names say") {
  const std::string renamed = wekinator_file({"tilt", "roll", "cutoff", "gain"});
  const std::string_view config = "<numInputs>1</numInputs>";
  CHECK(regression_in(renamed, 2) == "1 2 > 3 4");
  CHECK(regression_in({.main = renamed, .wekinator_config = config}) == "1 > 2 3 4");
  CHECK(regression_in({.main = renamed, .wekinator_config = config, .outputs = 1}) == "1 2 3 > 4");
  check_mentions(regression_in({.main = renamed, .wekinator_config = "<numInputs>4<"}),
                 "more inputs");
  check_mentions(regression_in(renamed, 4), "leaves no input");
  for (const std::string& file : {wekinator_file({"inputs-1", "inputs-2", "cutoff", "gain"}),
                                  wekinator_file({"tilt", "roll", "cutoff", "outputs-2"}),
                                  wekinator_file({"inputs-1", "roll", "outputs-1", "gain"})})
    CHECK(regression_in(file) == "1 2 > 3 4");
}

TEST_CASE("of Wekinator's mixed outputs, each object reads its own") {
  const std::string mixed = wekinator_file({"tilt", "roll", "cutoff", "outputs-2!", "gain"});
  CHECK(regression_in(mixed) ==
        "1 2 > 3 5 (left out, as class outputs are for [discern]: 'outputs-2')");
  CHECK(regression_in(mixed, 3) == regression_in(mixed));
  CHECK(parse_document({mixed}).into_table().names() == FeatureNames{"tilt", "roll"});
  CHECK(regression_from(
            {DISCERN_SOURCE_DIR "/tests/fixtures/imports/project/current/currentData.arff", {}, {}})
            .starts_with("0.5 1 > 900, 9 9 > 900 (left out"));
}

TEST_CASE("a damaged regression file is refused by its cause") {
  const auto grt = [](const char* inputs, const char* outputs, const char* rows) {
    return text("GRT_LABELLED_REGRESSION_DATA_FILE_V1.0\nNumInputDimensions: ", inputs,
                "\nNumTargetDimensions: ", outputs,
                "\nTotalNumTrainingExamples: 2\nUseExternalRanges: 0\nLabelledRegressionData:\n",
                rows);
  };
  CHECK(regression_in(grt("1", "1", "1 2\n3 4"), 1) == "1 > 2 | 3 > 4");
  check_mentions(regression_in(grt("1", "1", "1 2\n3 4"), 2),
                 "has 1 output; leave out 'outputs 2'");
  check_mentions(regression_in(grt("1", "1", "1 2")), "promises 2 examples, but there are 1");
  check_mentions(regression_in(grt("1", "1", "1 2\n3 nan")), "line 8");
  check_mentions(regression_in(grt("1", "1", "1 2\n3 4\n5 6")), "more examples");
  check_mentions(regression_in(grt("1", "0", "1\n3")), "one output");
  check_mentions(regression_in(grt("1", "257", "")), "limit is 256");
  check_mentions(regression_in(grt("18446744073709551615", "2", "")), "limit is 16384");

  const auto with_outputs_of = [](const char* entries) {
    const std::string outputs = text(R"({"cols": 1, "data": {)", entries, "}}");
    return regression_in(
        {.main = R"({"cols": 1, "data": {"a": [1], "b": [2]}})", .labels = outputs});
  };
  check_mentions(with_outputs_of(R"("a": [1])"), "2 entries, but the outputs have 1");
  check_mentions(with_outputs_of(R"("a": [1], "c": [2])"), "entry 'b'");
  check_mentions(with_outputs_of(R"("a": [1], "b": [2, 3])"), "got 2 outputs");

  check_mentions(regression_in("x,out:y\n1,2\n3,\n4,5"), "line 3, column 2");
  check_mentions(regression_in("@relation r\n@attribute a real\n@attribute b real\n@data\n1,?", 1),
                 "every row lacks one, such as 'b'");
  check_mentions(regression_in({.main = "x,out:y\n1,2", .as = "a"}), "leave out 'as LABEL'");
}

TEST_CASE("a labelled file that is read for its outputs names the classifiers") {
  const std::string folder = DISCERN_SOURCE_DIR "/tests/fixtures/";
  for (const std::size_t outputs : {0, 1}) {
    for (const char* file :
         {"imports/drums.grt", "imports/drums.arff", "imports/drums.txt", "imports/drums.coll",
          "imports/sp-tools.json", "imports/timbreid.timid", "csv/plain.csv"})
      check_mentions(regression_from({folder + file, {}, {}, outputs}), "for [discern] and");
    for (const std::string& file : std::vector<std::string>{
             "x,y,class\n1,2,1\n3,4,2", "1,2,kick\n3,4,snare", "x,y,drum\n1,2,kick\n3,4,snare",
             wekinator_file({"inputs-1", "outputs-1!"})})
      check_mentions(regression_in(file, outputs), "for [discern] and");
  }
  check_mentions(
      regression_from({folder + "imports/dataset.json", folder + "imports/labelset.json", {}}),
      "for [discern] and");
  for (const char* file : {"movements/grt.data", "movements/wekinator.csv"})
    check_mentions(regression_from({folder + file, {}, {}}), "[discern.motion]");
  check_mentions(regression_from({folder + "sound/tone-8.wav", {}, {}}), "[discern.sound~]");
}

TEST_CASE("a regression file that is given to another learner names [discern.regress]") {
  for (const FileRequest& request :
       {FileRequest{regression_fixture("synth.csv"), {}, {}},
        FileRequest{regression_fixture("synth.csv"), {}, "a"},
        FileRequest{regression_fixture("synth.data"), {}, {}},
        FileRequest{regression_fixture("synth.data"), {}, "a"},
        FileRequest{regression_fixture("synth.arff"), {}, {}},
        FileRequest{regression_fixture("synth.arff"), {}, "a"},
        FileRequest{regression_fixture("inputs.json"), regression_fixture("outputs.json"), {}}}) {
    check_mentions(listing_or_error([&] { return read_sources(request, parse_document); }),
                   "[discern.regress]");
    check_mentions(listing_or_error([&] { return read_movement_document(request); }),
                   "[discern.regress]");
    check_mentions(listing_or_error([&] { return read_sound_document(request, {}, Stop()); }),
                   "[discern.regress]");
  }
  check_mentions(listing_or_error([] { return parse_document({"0.5,0.25\n0.75,0.1"}); }),
                 "[discern.regress]");
  // Classes under such a name are still classes.
  CHECK(parse_csv("x,target\n0.5,1\n0.7,2").labels().size() == 2);
}

TEST_CASE("examples with outputs read back whole from CSV, whatever their columns are called") {
  const FeatureNames awkward{"take", "label", "time", "out:x", "out1",  "id",
                             "0",    "1",     "f0",   "a,b",   "a;b",   "'q",
                             "# n",  "=1+1",  "X",    "я \"",  " pad ", "Unnamed: 0"};
  std::mt19937 random(18);
  for (int round = 0; round < 300; ++round) {
    const std::size_t width = 2 + random() % 4;
    Table table;
    for (std::size_t row = 0, rows = 1 + random() % 14; row < rows; ++row) {
      std::vector<Real> numbers(width, static_cast<Real>(row));
      for (Real& number : numbers) {
        if (round % 3 > 0)
          number = std::ldexp(static_cast<Real>(random() % 2001) - 1000,
                              -static_cast<int>(random() % 40));
      }
      table.add(target_label, numbers, random() % 2 == 0);
    }
    table.set_outputs(1 + random() % (width - 1));
    FeatureNames names = awkward;
    std::shuffle(names.begin(), names.end(), random);
    names.resize(width);
    if (round % 5 > 0 && names != default_regression_names(table)) table.set_names(names);
    const std::string csv = format_csv(table);
    CAPTURE(csv);
    const Document read = parse_regression_document({.main = csv, .named_csv = true});
    CHECK(std::get<Table>(read.contents) == table);
    CHECK(read.notes.empty());
  }
}

TEST_CASE("a written CSV keeps the takes and names, and later files are matched to them") {
  Lesson lesson{"regress"};
  lesson.examples.append(regression_table(read_file(regression_fixture("synth.csv"))));
  lesson.examples.append(regression_table("y,x,gain,cutoff\n6,5,0.5,70", 2));
  CHECK_THROWS_AS(lesson.examples.append(regression_table("y,gain,x,cutoff\n6,5,0.5,70", 2)),
                  Error);
  const testing::ScratchFolder folder;
  write_document(folder.path_of("set.csv"), lesson);
  CHECK(folder.read("set.csv") == read_file(regression_fixture("synth.csv")) + "3,5,6,70,0.5\n");
}

constexpr const char* regression_peer_files = DISCERN_SOURCE_DIR "/../shared/peer-files/";

TEST_SUITE("data" * doctest::skip(!std::filesystem::exists(regression_peer_files))) {
  TEST_CASE("the regression sets that ml-lib and Wekinator saved load with their counts") {
    const auto shape = [](const char* file) {
      const Table table =
          read_regression_document({text(regression_peer_files, file), {}, {}}).into_table();
      return text(table.size(), " of ", table.inputs(), " to ", table.outputs());
    };
    CHECK(shape("ml-lib/2-Regression.data") == "658 of 2 to 10");
    CHECK(shape("wekinator/regression-currentData.arff") == "1984 of 5 to 5");
  }
}

}  // namespace
}  // namespace discern
