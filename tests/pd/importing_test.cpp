// Other tools' files, CSV as we write it, and the limits.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

constexpr const char* import_fixtures = DISCERN_SOURCE_DIR "/tests/fixtures/imports/";
constexpr const char* peer_files = DISCERN_SOURCE_DIR "/../shared/peer-files/";

Reply read_from(Box& box, const std::string& folder, const std::string& file,
                const std::string& labels = "-") {
  Message read{"read", {folder + file}};
  if (labels != "-") read.atoms.emplace_back(folder + labels);
  return box.send(read);
}

std::string imported(const std::string& file, const std::string& labels = "-") {
  Box box("discern.mindist -autotrain 0");
  const Reply reply = read_from(box, import_fixtures, file, labels);
  return reply.errors.empty() ? listed(box) : reply.errors[0];
}

void check_file_refused(const std::string& contents, const std::string& cause) {
  Box box("discern.mindist -autotrain 0");
  box.send("add a 1");
  box.folder().write("set.data", contents);
  check_refusal(box.send("read set.data"), cause);
  CHECK(listed(box) == "example 0 a 1");
}

std::vector<std::string> split(const std::string& whole, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(whole);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

}  // namespace

TEST_CASE("the same three examples come out of each tool's format") {
  const std::string drums = "example 0 kick 0.5 1e-05, example 1 kick 1.5 2, example 2 7 -3 4";
  for (const char* file : {"drums.grt", "drums.arff", "drums.txt", "drums.coll", "sp-tools.json"})
    CHECK(imported(file) == drums);
  CHECK(imported("dataset.json", "labelset.json") == drums);
  CHECK(imported("labelset.json", "dataset.json") == drums);
  for (const char* database : {"timbreid.timid", "timbreid.txt", "timbreid-0.6.txt"}) {
    for (const char* clusters : {"clusters.clu", "clusters.txt", "clusters-0.6.txt"}) {
      CHECK(imported(database, clusters) ==
            "example 0 0 0.5 1e-05, example 1 0 1.5 2, example 2 1 -3 4");
    }
  }
  CHECK(imported("project/current/currentData.arff") == "example 0 1 0.5 1, example 1 2 -3 4");
}

TEST_CASE("append adds a file's examples under new IDs, or nothing") {
  Box box("discern.mindist");
  box.send("add a 1, write own.json");
  CHECK(box.send("append own.json").transcript() == "4: loaded 1");
  CHECK(listed(box) == "example 0 a 1, example 1 a 1");
  check_refusal(box.send(Message{"append", {text(import_fixtures, "drums.txt")}}),
                "got 2 features");
}

TEST_CASE("labels stay text in a spreadsheet, and read back unchanged") {
  const std::vector<Label> labels{"=1+1",     "@x",  "-",       "7",        Real{7},
                                  Real{0.1F}, "007", "a,\"b\"", " padded ", "'tis",
                                  "Total",    "",    "nan",     "бочка"};
  Box box("discern.mindist -autotrain 0");
  for (const Label& label : labels)
    box.send(add_message(label, std::array{Real{1} / 3, Real{-1e-20F}}));
  box.send("write set.CSV");
  CHECK(box.folder().read("set.CSV").find(",'=1+1\n") != std::string::npos);
  const std::vector<Message> examples = box.send("read set.CSV, examples").reports("example");
  REQUIRE(examples.size() == labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    CHECK(examples[i].atoms == std::vector<Atom>{static_cast<Real>(labels.size() + i), labels[i],
                                                 Real{1} / 3, Real{-1e-20F}});
  }
}

TEST_CASE("a broken or oversized file is refused by its cause, and changes nothing") {
  const std::string ours = R"({"format": "discern", "version": )";
  check_file_refused(ours + "9, anything", "version 9, from a newer");
  check_file_refused(ours + R"(1, "counts": {"examples": 1000001, "features": 1, "classes": 1}, )",
                     "1000000");
  check_file_refused(ours + R"(1, "counts": {"examples": 5000, "features": 4000, "classes": 1}, )",
                     "16 million");
  check_file_refused(ours + "1}", "not as expected");
  check_file_refused(ours + "1, ", "not valid JSON");
  check_file_refused("{\"a\":" + std::string(64, '['), "64");
  check_file_refused(R"({"layers": []})", "no training set");
  check_file_refused(
      "GRT_LABELLED_CLASSIFICATION_DATA_FILE_V1.0 NumDimensions: 16385 TotalNumExamples: 1 "
      "NumberOfClasses: 1",
      "16384");
  check_file_refused("@relation r\n@attribute x real\n@attribute class {a}\n@data\n1,a\nx,a\n",
                     "line 6");
  check_file_refused("a 1 2;\nb 1;\n", "line 2");
}

TEST_SUITE("data" * doctest::skip(!std::filesystem::exists(peer_files))) {
  TEST_CASE("each file that another tool saved gives its expected result") {
    std::ifstream table(text(peer_files, "expected.tsv"));
    std::string line;
    std::getline(table, line);
    int checked = 0;
    for (; std::getline(table, line); ++checked) {
      CAPTURE(line);
      const std::vector<std::string> cells = split(line, '\t');
      const std::string& decision = cells.at(5);
      Box box("discern.mindist -autotrain 0");
      const Reply reply = read_from(box, peer_files, cells[0], cells[1]);
      if (decision.starts_with("refuse")) {
        check_refusal(reply, decision.substr(8, 16));
      } else if (decision.starts_with("unlabelled")) {
        check_refusal(reply, text(cells[2], " rows of ", cells[3], " feature"));
      } else {
        const Reply status = box.send("status");
        CHECK(text(status.figure("status examples"), " ", status.figure("status features")) ==
              text(cells[2], " ", cells[3]));
        std::vector<std::string> classes;
        for (const Message& each : status.reports("status class"))
          classes.push_back(text(to_text(each.atoms[1]), "=", each.number(2)));
        CHECK(std::ranges::is_permutation(classes, split(cells[4], ',')));
      }
    }
    CHECK(checked > 0);
  }
}

TEST_CASE("outside CSV, a comma in a number is refused, and not taken for a decimal mark") {
  Box box("discern.knn");
  box.folder().write(
      "set.grt",
      "GRT_LABELLED_CLASSIFICATION_DATA_FILE_V1.0 NumDimensions: 1 TotalNumExamples: 1 "
      "NumberOfClasses: 1 ClassIDsAndCounters: 1 1 kick UseExternalRanges: 0 Data: 1 1,250");
  check_refusal(box.send("read set.grt"), "expected a finite number, not '1,250'");
}

}  // namespace discern::testing
