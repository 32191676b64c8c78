#include "core/formats/csv/csv.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/limits.hpp"
#include "core/formats/document.hpp"
#include "core/formats/files/file.hpp"
#include "tests/common/data_sets.hpp"
#include "tests/common/scratch_folder.hpp"

namespace discern {
namespace {

// A table as "label: features | ...", with text labels in <>.
std::string table_listing(const Table& table) {
  std::string listing;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const Label& label = table.label(row);
    if (row > 0) listing += " | ";
    listing +=
        std::holds_alternative<Real>(label) ? to_text(label) : text('<', to_text(label), '>');
    listing += ':';
    for (const Real feature : table.features(row)) listing += text(' ', feature);
  }
  return listing;
}

std::string csv_listing(std::string_view csv) { return table_listing(parse_csv(csv)); }

Label csv_label(std::string_view cell) { return parse_csv(text("x,label\n0.5,", cell)).label(0); }

// `count` rows or cells, each made from its index.
template <class Part>
std::string csv_series(std::size_t count, Part part) {
  std::string csv;
  for (std::size_t i = 0; i < count; ++i) csv += part(i);
  return csv;
}

std::string csv_repeat(std::size_t count, std::string_view part) {
  return csv_series(count, [part](std::size_t) { return part; });
}

void check_csv_refused(std::string_view csv, const char* message) {
  INFO(std::string(csv.substr(0, 200)));
  CHECK_THROWS_WITH_AS(parse_csv(csv), doctest::Contains(message), Error);
}

void check_all_are_kick_and_snare(const std::vector<std::string>& files) {
  for (const std::string& csv : files) {
    INFO(csv);
    CHECK(csv_listing(csv) == "<kick>: 0.5 -2 | <snare>: 1.25 30");
  }
}

TEST_CASE("CSV files in the forms of different programs give the same examples") {
  for (const char* name : {"plain", "german-spreadsheet", "r", "pandas", "tabs-without-header"}) {
    const std::string path = text(DISCERN_SOURCE_DIR "/tests/fixtures/csv/", name, ".csv");
    INFO(path);
    CHECK(table_listing(testing::read_table(path)) ==
          "<kick>: 1250.5 -12.25 | <hi hat>: 3400 -8.5 | <бочка>: 0.125 0");
  }
}

TEST_CASE("CSV may have commas, semicolons or tabs, and either decimal mark") {
  check_all_are_kick_and_snare({
      "0.5,-2,kick\n1.25,30,snare\n",
      "0.5;-2;kick\n1.25;30;snare\n",
      "0,5;-2;kick\n1,25;30;snare\n",
      "0,5\t-2\tkick\n1,25\t30\tsnare\n",
      "\"0,5\",-2,kick\n\"1,25\",30,snare\n",
      "0.5,\t-2,\tkick\n1.25,\t30,\tsnare\n",
      "5e-1,\u22122,kick\n+1.25,3E+01,snare\n",
  });
  CHECK(csv_listing("0,5;a\n1,5;b\n") == "<a>: 0.5 | <b>: 1.5");
  CHECK(csv_listing("0.5,a;b\n1.5,c;d\n") == "<a;b>: 0.5 | <c;d>: 1.5");
}

TEST_CASE("line endings, a byte-order mark, quotes, spaces and blank cells do not change CSV") {
  check_all_are_kick_and_snare({
      "0.5,-2,kick\r\n1.25,30,snare\r\n",
      "0.5,-2,kick\r1.25,30,snare",
      "\uFEFF0.5,-2,kick\n1.25,30,snare",
      "\"0.5\",\"-2\",\"kick\"\n\"1.25\",\"30\",\"snare\"",
      " 0.5 , -2 , kick \n 1.25 , 30 , \"snare\" \n  ",
      "\n\n0.5,-2,kick\n \n,,\n1.25,30,snare\n\n",
      ",0.5,,-2,kick,\n,1.25,,30,snare,\n",
  });
}

TEST_CASE("titles, a header and an unnamed index are no part of the examples in CSV") {
  check_all_are_kick_and_snare({
      "x,y,drum\n0.5,-2,kick\n1.25,30,snare\n",
      "x,y,\n0.5,-2,kick\n1.25,30,snare\n",
      "Drums\n0.5,-2,kick\n1.25,30,snare\n",
      "Drums,,\nYear,2024\n\nx,y,drum\n0.5,-2,kick\n1.25,30,snare\n",
      "Drums, first take, Monday\nx,y,label\n0.5,-2,kick\n1.25,30,snare\n",
      "sep=;\nx;y;drum\n0,5;-2;kick\n1,25;30;snare\n",
      "\"x\n(Hz)\",y,drum\n0.5,-2,kick\n1.25,30,snare\n",
      "100,200,label\n0.5,-2,kick\n1.25,30,snare\n",
      "0,1,2\n0.5,-2,kick\n1.25,30,snare\n",
      ",x,y,drum\n0,0.5,-2,kick\n1,1.25,30,snare\n",
      ",Unnamed: 0,x,y,label\n0,0,0.5,-2,kick\n1,1,1.25,30,snare\n",
  });
}

TEST_CASE("a first row of CSV that only resembles a header is an example") {
  CHECK(csv_listing("0,1,a\n1,0,b\n") == "<a>: 0 1 | <b>: 1 0");
  CHECK(csv_listing("1,class\n2,class\n") == "<class>: 1 | <class>: 2");
  CHECK(csv_listing("x,label\n1,label\n") == "<label>: 1");
  check_csv_refused("NA,NA,kick\n1,2,kick\n", "line 1, column 1: got 'NA'");
  check_csv_refused(",0,kick\n1,2,snare\n", "line 1, column 1: the cell is empty");
  check_csv_refused("1,kick\n1,2,kick\n3,4,snare\n", "line 1: expected 3 cells, but got 2");
  check_csv_refused("0,1,2,3,drum\n5,6,7,8,kick\n", "could be a header or an example");
}

TEST_CASE("the label in CSV is the named column, or else the one that holds words or classes") {
  CHECK(csv_listing("x,LABEL,y\n1,2,3\n") == "2: 1 3");
  CHECK(csv_listing("Class,x,y\n1,2,3\n") == "1: 2 3");
  CHECK(csv_listing("# label,x,y\n1,2,3\n") == "1: 2 3");
  CHECK(csv_listing("kick,2,3\n") == "<kick>: 2 3");
  CHECK(csv_listing("1,2,0.5\n2,3,4\n") == "1: 2 0.5 | 2: 3 4");
  CHECK(csv_listing("0.5,2,1\n4,3,2\n") == "1: 0.5 2 | 2: 4 3");
}

TEST_CASE("every row of CSV counts in telling a column of classes from one of features") {
  const Table late_fraction = parse_csv(csv_repeat(500, "1,2\n") + "1,2.5\n");
  CHECK(late_fraction.labels() == std::vector<Label>{Real{1}});
  const Table counter =
      parse_csv(csv_series(40, [](std::size_t i) { return text(i + 1, ",7\n"); }));
  CHECK(counter.labels() == std::vector<Label>{Real{7}});
}

TEST_CASE("an ambiguous label column in CSV is refused with the way to settle it") {
  check_csv_refused("1,0.5,2\n2,0.25,1\n",
                    "the label could be in column 1 or 3; add a header line that names the column "
                    "of labels 'label'");
  check_csv_refused("a,b,c\n1,0.5,2\n", "column 1 or 3; name the column of labels 'label'");
  check_csv_refused("ann,0.5,kick\nbob,0.25,snare\n", "column 1 or 3");
  check_csv_refused("label,x,class\n1,0.5,2\n", "column 1 or 3");
  check_csv_refused(",x,y\nkick,0.5,2\nsnare,0.25,1\n", "column 1 or 3");
  check_csv_refused("0.5,1.5\n2.5,3.5\n", "found 2 rows of 2 features but no labels");
  // Numbers with spaced thousands are not words.
  check_csv_refused("1;0,5;1\u00A0200\n2;0,25;1\u00A0300\n", "column 1 or 3");
}

TEST_CASE("a label in CSV is a number only if it is written as a plain one") {
  CHECK(csv_label("7") == Label(Real{7}));
  CHECK(csv_label("0") == Label(Real{0}));
  CHECK(csv_label("-2.5") == Label(Real{-2.5}));
  CHECK(csv_label("7.0e+00") == Label(Real{7}));
  CHECK(parse_csv("x;label\n1;-2,5").label(0) == Label(Real{-2.5}));
  for (const char* word : {"007", "+7", "nan", "inf", "1e999", "0x10", "=1+1", "12\" tom"}) {
    CHECK(csv_label(word) == Label(word));
  }
  CHECK(csv_label("\"1,2\"") == Label("1,2"));
  CHECK(csv_label("\" $1;,\"\"\n\"") == Label(" $1;,\"\n"));
  // 2^24 + 1 and 2^24 are one number in single precision.
  CHECK(csv_label("16777217") != csv_label("16777216"));
}

TEST_CASE("a leading apostrophe marks a label in CSV as text") {
  CHECK(csv_label("'7") == Label("7"));
  CHECK(csv_label("'=1+1") == Label("=1+1"));
  CHECK(csv_label("''tis") == Label("'tis"));
}

TEST_CASE("a bad cell in CSV is reported by line and column") {
  for (const char* cell : {"n/a", "NaN", "inf", "1e16", "#DIV/0!", "(2)", "2 Hz", "+-2"}) {
    check_csv_refused(text("x,y,label\n1,2,a\n1,", cell, ",b\n"),
                      text("line 3, column 2: got '", cell, "'; expected a plain number").c_str());
  }
  check_csv_refused("x,y,label\n1,,a\n", "line 2, column 2: the cell is empty; expected a number");
  check_csv_refused("x,y,label\n1,2,\n", "line 2, column 3: the cell is empty; expected a label");
  check_csv_refused("Drums\r\n\r\nx,label\r\n1,\"a\r\nb\"\r\n?,c\r\n", "line 6, column 1");
  check_csv_refused("x,label\r1,a\r?,c\r", "line 3, column 1");
  check_csv_refused("0.5,1\n0.25,2\noops,1\n", "line 3, column 1");
  check_csv_refused(csv_repeat(200, "1,,a\n") + "1,2,a\n", "line 201, column 2");
}

TEST_CASE("a row of CSV with the wrong number of cells is refused") {
  check_csv_refused("x,y,label\n1,2,a\n1,b\n", "line 3: expected 3 cells, but got 2");
  // Decimal commas, unquoted, between commas.
  check_csv_refused("x,y,drum\n0,5,0,25,a\n0,1,0,2,b\n",
                    "line 1: the header has 3 cells, but the rows have 5");
}

TEST_CASE("an unclosed quote in CSV does not swallow the rows below it") {
  check_csv_refused("1,2,a\n3,4,\"b\n5,6,c\n", "line 2, column 3: a quote opens");
  check_csv_refused("1,2,a\n3,4,\"b\n5,6,\"c\"\n", "line 2, column 3: a quote opens");
}

TEST_CASE("a separator of thousands in CSV is never read as a decimal mark") {
  check_csv_refused("\"1,200\",a\n5,b\n", "line 1, column 1: the mark in '1,200' could be");
  check_csv_refused("5;a\n1.200;b\n", "line 2, column 1: the mark in '1.200' could be");
  check_csv_refused("0,5;a\n1.200;b\n", "line 2, column 1: got '1.200', but line 1, column 1");
  check_csv_refused("x,label\n\"1,200.5\",a\n", "line 2, column 1: got '1,200.5'");
  CHECK(csv_listing("1,250;a\n") == "<a>: 1.25");
  CHECK(csv_listing("1,250\ta\n0,125\tb\n") == "<a>: 1.25 | <b>: 0.125");
}

TEST_CASE("a last row of totals in CSV does not become a class") {
  check_csv_refused("a,1\nb,2\nTotal,3\n", "line 3 looks like a row of totals");
  CHECK(csv_listing("a,1\n'Total,3\n") == "<a>: 1 | <Total>: 3");
  CHECK(csv_listing("total,1\ntotal,3\n") == "<total>: 1 | <total>: 3");
}

TEST_CASE("labels in CSV must be UTF-8 without NUL") {
  check_csv_refused("x,label\n1,caf\xE9\n", "line 2, column 2: the label 'caf...' is not UTF-8");
  check_csv_refused(text("centroid,label\n1,a", '\0', "b\n"), "column 2: the label holds a NUL");
  check_csv_refused(text("\xFF\xFEx", '\0'), "the file is not UTF-8 text");
  CHECK(csv_listing("dur\xE9,label\n1,a\n") == "<a>: 1");
}

TEST_CASE("CSV without examples is refused") {
  check_csv_refused("", "the file is empty");
  check_csv_refused("\n,,\n", "the file is empty");
  check_csv_refused("x,y,label\n", "found no examples");
  check_csv_refused("1 2 a\n3 4 b\n", "separated by commas, semicolons or tabs");
  check_csv_refused(",1\n,2\n", "expected a column of labels and at least one of features");
}

TEST_CASE("CSV is read up to each limit and refused past it") {
  CHECK(parse_csv(csv_repeat(16384, "1,") + "a").width() == 16384);
  check_csv_refused(csv_repeat(16385, "1,") + "a", "got 16385 features; the limit is 16384");
  check_csv_refused(csv_repeat(20000, "1;") + "a", "got 20000 features; the limit is 16384");
  check_csv_refused(csv_repeat(2'100'000, "1,") + "a", "line 1: the row is over 4 MB long");

  const auto own_class = [](std::size_t i) { return text("1,c", i, '\n'); };
  CHECK(parse_csv(csv_series(1000, own_class)).labels().size() == 1000);
  check_csv_refused(csv_series(1001, own_class), "line 1001: too many classes");
  check_csv_refused(csv_repeat(1'000'001, "1,a\n"), "line 1000001: too many examples");
  check_csv_refused(csv_repeat(200, "1,a\n") + std::string(4'000'000, '\n'), "too many lines");
}

TEST_CASE("any number in its shortest form reads back from CSV exactly") {
  std::mt19937 random(1);
  std::uniform_real_distribution<Real> fraction(-1, 1);
  std::uniform_int_distribution<int> exponent(-140, 48);
  for (int validation = 0; validation < 500; ++validation) {
    const Real number = std::ldexp(fraction(random), exponent(random));
    const Table table = parse_csv(text("x,label\n", number, ',', number));
    REQUIRE(table.features(0)[0] == number);
    REQUIRE(table.label(0) == Label(number));
  }
}

TEST_CASE("a file that cannot be read is named, with the cause") {
  const testing::ScratchFolder folder;
  const auto check_refused = [&folder](const std::string& name, std::string_view cause) {
    const std::string message = text(folder.path_of(name), ": ", cause);
    CHECK_THROWS_WITH_AS(testing::read_table(path_of(folder.path_of(name))),
                         doctest::Contains(message.c_str()), Error);
  };
  check_refused("missing.csv", "no such file");
  check_refused(".", "this is a folder");
  folder.write("мои барабаны.csv", "x,label\n1,a\n?,b\n");
  check_refused("мои барабаны.csv", "line 3, column 1");
  folder.write("huge.csv", "");
  std::filesystem::resize_file(folder.path_of("huge.csv"), limits::file_bytes + 1);
  check_refused("huge.csv", "the file is too large; the limit is 512 MB");
}

TEST_CASE("the letter set reads from CSV with its published size" *
          doctest::skip(!testing::have_data_sets())) {
  const Table table = testing::data_set("letter").train();
  CHECK(table.size() == 16000);
  CHECK(table.width() == 16);
  CHECK(table.labels().size() == 26);
}

}  // namespace
}  // namespace discern
