// IDs travel as floats, which hold whole numbers exactly only up to 2^24.
#include <set>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

// A file of format 1 with one feature, and rows of ID, take, class and feature.
std::string file_of(const std::string& rows, std::size_t count, std::size_t next_id) {
  return text(R"({"format":"discern","version":1,"counts":{"classes":1,"examples":)", count,
              R"(,"features":1},"method":"knn","classes":[{"label":"a"}],"next_id":)", next_id,
              R"(,"examples":[)", rows, "]}");
}

// Forgets each example by the ID that it is listed with, and checks that it alone goes.
void check_each_is_forgotten(Box& box, std::size_t count) {
  const std::vector<Message> examples = box.send("examples").reports("example");
  REQUIRE(examples.size() == count);
  for (const Message& example : examples) {
    box.send(Message{"forget", {example.atoms[0]}});
    std::set<double> left;
    for (const Message& each : box.send("examples").reports("example")) left.insert(each.number(2));
    CHECK(left.size() == count - 1);
    CHECK_FALSE(left.contains(example.number(2)));
    box.send("undo");
  }
}

}  // namespace

TEST_CASE("past 2^24 each new example still gets an ID of its own") {
  Box box("discern.knn");
  box.folder().write("set.json", file_of("[1,1,0,100]", 1, 16'777'215));
  box.folder().write("more.csv", "x,label\n4,a\n5,b\n");
  box.send("read set.json");
  CHECK(box.send("add a 1, add a 2, add b 3").report_text("added") ==
        "added 16777215 a 2, added 0 a 3, added 2 b 1");
  box.send("append more.csv");
  box.patch().save();
  box.reopen();
  check_each_is_forgotten(box, 6);
  CHECK(box.send("assign 2 c, examples").report_text("example 2") == "example 2 c 3");
  check_refusal(box.send("forget 16777217"), "there is no example");
}

TEST_CASE("stored IDs that a float cannot tell apart are told apart") {
  Box box("discern.knn");
  box.folder().write(
      "set.json",
      file_of("[1,1,0,1],[16777216,1,0,2],[16777217,1,0,3],[33554433,1,0,4]", 4, 33'554'434));
  box.send("read set.json");
  check_each_is_forgotten(box, 4);
}

TEST_CASE("a lesson that has used up its IDs refuses more, and still opens") {
  Box box("discern.knn");
  box.folder().write("set.json", file_of("[1,1,0,1]", 1, 2'000'000'000));
  box.send("read set.json");
  check_refusal(box.send("add a 2"), "used up its IDs");
  box.patch().save();
  CHECK(box.reopen().errors.empty());
  CHECK(listed(box) == "example 1 a 1");
}

}  // namespace discern::testing
