// Files as other programs write them: with IDs, without labels, between spaces.
#include <doctest/doctest.h>

#include "core/formats/csv/csv.hpp"
#include "core/formats/document.hpp"

namespace discern {
namespace {

// As "label: features | ... (note)", or the error.
std::string file_reading(std::string_view bytes, const GivenLabel& as = {}) {
  try {
    const Document document = parse_document({.main = bytes, .as = as});
    const Table& table = std::get<Table>(document.contents);
    std::string listing;
    for (std::size_t row = 0; row < table.size(); ++row) {
      append_text(listing, row > 0 ? " | " : "", to_text(table.label(row)), ':');
      for (const Real feature : table.features(row)) append_text(listing, ' ', feature);
    }
    for (const std::string& note : document.notes) append_text(listing, " (", note, ')');
    return listing;
  } catch (const Error& error) {
    return error.what();
  }
}

void check_file_says(std::string_view bytes, const char* part, const GivenLabel& as = {}) {
  INFO(std::string(bytes));
  CHECK(file_reading(bytes, as).c_str() == doctest::Contains(part));
}

TEST_CASE("IDs, row numbers, times and file names are left out, with one note") {
  const std::string note = "a: 0.5 | a: 1.5 | b: 7 (left out, as neither features nor labels: ";
  CHECK(file_reading("file,x,label\np.wav,0.5,a\nq.wav,1.5,a\nr.wav,7,b") == note + "'file')");
  CHECK(file_reading("p.PNG,a,0.5\nq.png,a,1.5\nr.png,b,7") == note + "column 1)");
  CHECK(file_reading("x,label,hitID\n0.5,a,9\n1.5,a,4\n7,b,6") == note + "'hitID')");
  CHECK(file_reading("label,x,\na,0.5,1\na,1.5,2\nb,7,3") == note + "column 3)");
  CHECK(file_reading(",X,x,label\n1,1,0.5,a\n2,2,1.5,a\n3,3,7,b") == note + "'X')");
  CHECK(file_reading("Time (ms),x,who,label\n0,0.5,ann,a\n9,1.5,ann,a\n20,7,bo,b") ==
        note + "'Time (ms)', 'who')");
  CHECK(file_reading(
            "2024-05-01 10:00:01,0.5,a\n2024-05-01 10:00:02,1.5,a\n2024-05-01 10:00:03,7,b") ==
        note + "column 1)");
}

TEST_CASE("a feature that only sounds like an ID or a time is kept") {
  CHECK(file_reading("index,attack_time,pitch_class,'time,label\n5,1,2,3,a\n4,6,7,8,b") ==
        "a: 5 1 2 3 | b: 4 6 7 8");
  check_file_says("x,y,gesture_id\n1,0.5,3\n2,0.25,3\n1,0.75,4", "column 1 or 3");
  check_file_says("x,y,label\n1,2 Hz,a\n3,4 Hz,b", "line 2, column 2");
}

TEST_CASE("a header of column numbers is no example") {
  check_file_says("0.0,1.0,2.0\n0.5,1.5,0\n2.5,3.5,1", "could be a header or an example");
  CHECK(file_reading("0,1,2,3,hand_label\n4,5,6,7,1\n8,9,1,2,0") == "1: 4 5 6 7 | 0: 8 9 1 2");
  CHECK(file_reading("0,1,2\n0.5,1.5,0\n2.5,3.5,1") == "0: 0.5 1.5 | 1: 2.5 3.5");
}

TEST_CASE("a file without labels says so, and takes one for all its rows") {
  for (const char* file :
       {"r,g\n0.5,1.5\n2.5,3.5", "p.jpg,0.5,1.5\nq.jpg,2.5,3.5", "0.5 1.5\n2.5 3.5",
        "0.5 1.5;\n2.5 3.5;", R"({"cols":2,"data":{"p":[0.5,1.5],"q":[2.5,3.5]}})",
        "@relation r\n@attribute x real\n@attribute y real\n@data\n0.5,1.5\n2.5,3.5"}) {
    check_file_says(file, "no labels");
    check_file_says(file, "'as LABEL'");
    check_file_says(file, "red: 0.5 1.5 | red: 2.5 3.5", "red");
  }
  for (const char* file : {"x,label\n0.5,1", "0.5,a\n1.5,a", "a 1;\nb 2;"})
    check_file_says(file, "has its own labels", "red");
}

TEST_CASE("tables between spaces are read as NumPy and R write them") {
  const std::string listing = "0: 0.5 1.5 | 0: 2.5 3.5 | 1: 4.5 5";
  CHECK(file_reading("5e-01 1.5e+00 0.0e+00\n2.5 3.5 0.0e+00\n4.5 5 1.0e+00\n") == listing);
  CHECK(file_reading("# x y label\n  0.5  1.5 0\n 2.5 3.5   0 \n4.5 5 1\n") == listing);
  CHECK(file_reading("\"x\" \"label\"\n\"1\" 0.5 \"hi hat\"\n\"2\" 7 \"b\"\n") ==
        "hi hat: 0.5 | b: 7");
  check_file_says("60 0.5 0\n60 1.5 1\n64 2.5 1\n", "column 1 or 3; add a header");
}

TEST_CASE("SP-Tools' clusters have bare labels") {
  CHECK(file_reading(R"({"dataset":{"cols":1,"data":{"0":[0.5],"1":[7]}},
                         "labelset":{"cols":1,"data":{"0":"3","1":"4"}}})") == "3: 0.5 | 4: 7");
}

TEST_CASE("ARFF may have strings, dates, attributes of two values, and escapes") {
  CHECK(file_reading("@relation r\n@attribute s string\n@attribute d date 'yyyy'\n"
                     "@attribute mute {off,on}\n@attribute valve {1,0}\n"
                     "@attribute class {'x\\ny',xny,'\\u00e9'}\n@data\n"
                     "'p q',2020,on,1,'x\\ny'\n?,2021,off,0,xny\nr,2022,on,0,'\\u00e9'") ==
        "x\ny: 1 1 | xny: 0 0 | é: 1 0 (left out, as neither features nor labels: 's', 'd')");
}

TEST_CASE("a file of movements is sent to [discern.motion]") {
  for (const char* file :
       {"time,x,y\n0,0.5,1.5\n20,0.25,1.25", "1,1,0.5,0.25\n1,2,0.5,0.75,0.5",
        "# movements\n1,1,0.5,0.25\n1,2,0.5,0.75", "1\t0.5\tNaN\tNaN\n2\t0.5\t0.25\t1.5"}) {
    check_file_says(file, "[discern.motion]");
  }
}

TEST_CASE("the names of features outlast a patch, a file and CSV") {
  Lesson lesson{"knn"};
  lesson.examples.append(parse_csv("'time,\"a,b\",=1,label\n1,2,3,a"));
  const FeatureNames names{"time", "a,b", "=1"};
  const PackedLesson packed = pack_lesson(lesson);
  CHECK(unpack_lesson(packed.head, packed.blocks.at(0)).examples.names() == names);
  CHECK(parse_document({format_lesson_file(lesson)}).into_table().names() == names);
  CHECK(parse_csv(format_csv(lesson.examples.to_table())).names() == names);

  lesson.examples.remove("a");
  lesson.examples.add("b", std::vector<Real>{1});
  CHECK(lesson.examples.names().empty());
}

}  // namespace
}  // namespace discern
