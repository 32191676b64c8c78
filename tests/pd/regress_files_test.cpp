// Other tools' files in [discern.regress].
#include <filesystem>

#include "core/formats/files/file.hpp"
#include "tests/pd/mapping_box.hpp"

namespace discern::testing {
namespace {

constexpr const char* saved_by_peers = DISCERN_SOURCE_DIR "/../shared/peer-files/";

Message naming_regression_fixture(const char* selector, const char* file) {
  return {selector, {text(DISCERN_SOURCE_DIR "/tests/fixtures/regression/", file)}};
}

}  // namespace

TEST_CASE("a table is learnt once 'outputs N' says where its inputs end") {
  MappingBox box;
  box.folder().write("corners.txt", "0 0 100 1\n1 0 300 1\n0 1 100 0\n");
  check_refusal(box.send("read corners.txt"), "outputs N");
  CHECK(box.send("read corners.txt outputs 2").transcript().starts_with("4: loaded 3"));
  CHECK(listed(box) == MappingBox::listed_corners);
  box.check_corners();
}

TEST_CASE("two DataSets are read as inputs and outputs, and come back from CSV") {
  MappingBox box("-autotrain 0");
  Message read = naming_regression_fixture("read", "inputs.json");
  read.atoms.push_back(naming_regression_fixture("read", "outputs.json").atoms[0]);
  box.send(read);
  box.send("write set.csv");
  CHECK(box.folder().read("set.csv") ==
        "take,f0,f1,out:0,out:1\n1,0.5,1,900,0.25\n2,1.5,2,900,0.25\n3,-3,4,1200.5,1\n");
  CHECK(box.send("read set.csv, examples").report_text("example") ==
        "example 3 0.5 1 to 900 0.25, example 4 1.5 2 to 900 0.25, example 5 -3 4 to 1200.5 1");
}

TEST_CASE("the columns of a file to test on are matched to the inputs and outputs by name") {
  MappingBox box;
  box.folder().write("taught.csv", "x,y,pitch,gain\n0,0,100,1\n1,0,300,1\n0,1,100,0\n");
  box.folder().write("test.csv", "out:gain,y,out:pitch,x\n0.5,0.5,150,0.25\n0.75,0.25,200,0.5\n");
  CHECK(box.send("read taught.csv outputs 2, evaluate test.csv, wait").figure("r2") > 0.999);
}

TEST_CASE("each other learner sends a regression file to [discern.regress]") {
  for (const char* object : {"discern", "discern.motion", "discern.sound~"}) {
    for (const char* file : {"synth.csv", "synth.data", "synth.arff"}) {
      Box box(object);
      std::vector<std::string> errors = box.send(naming_regression_fixture("read", file)).errors;
      if (errors.empty()) errors = box.send("wait").errors;  // sounds are read in the background
      REQUIRE(errors.size() == 1);
      CHECK(errors[0].find("[discern.regress]") != std::string::npos);
    }
  }
}

TEST_SUITE("data" * doctest::skip(!std::filesystem::exists(saved_by_peers))) {
  TEST_CASE("the regression sets of ml-lib and Wekinator are learnt and evaluated") {
    struct PeerSet {
      const char* file;
      double examples;
      double inputs;
      std::size_t outputs;
    };
    for (const PeerSet& set : {PeerSet{"ml-lib/2-Regression.data", 658, 2, 10},
                               PeerSet{"wekinator/regression-currentData.arff", 1984, 5, 5}}) {
      const std::string file = text(saved_by_peers, set.file);
      CAPTURE(file);
      MappingBox box;
      CHECK(box.send(Message{"read", {file}}).figure("loaded") == set.examples);
      CHECK(box.send("wait, status").figure("status features") == set.inputs);

      const Reply held_out = box.send("evaluate, wait");
      CHECK(held_out.errors.empty());
      CHECK(held_out.reports("output").size() == set.outputs);

      box.folder().write("copy", read_file(file));
      const Reply taught = box.send("evaluate copy, wait");
      CHECK(taught.reports("output").size() == set.outputs);
      // Answering with each output's mean would give 0, and a lesson that is met gives 1.
      CHECK(taught.figure("r2") > 0.9);
    }
  }
}

}  // namespace discern::testing
