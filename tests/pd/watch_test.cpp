#include "tests/pd/pd_test.hpp"
#include "tests/pd/shipped_patch.hpp"

namespace discern::testing {

CLASSIFIER_TEST("watch replies only when something has changed since the stamp") {
  Box box(object);
  teach_drums(box);
  const std::string again = text("watch ", box.send("watch").figure("watch end"));
  CHECK(box.send(again).outputs.empty());
  CHECK(box.send("0.9 0.1").order() == "21");
  const Reply reply = box.send(again);
  CHECK(reply.report_text("watch answer").ends_with("label kick"));
  CHECK(reply.report_text("watch learner").ends_with("classifier idle 6"));
  CHECK(reply.reports("watch class").size() == 2);
}

TEST_CASE("watch tells of training, and never names a class that is gone") {
  Box box("discern");
  start_background_training(box);
  CHECK(box.send("watch").report_text("watch learner").find("training") != std::string::npos);
  box.send("clear");
  teach_drums(box);
  box.send("0.9 0.1, remove kick");
  CHECK(box.send("watch").transcript().find("kick") == std::string::npos);
}

TEST_CASE("a panel neither marks its patch as unsaved nor changes what is saved") {
  const ScratchFolder folder;
  const auto saved_with = [&](const std::string& cord) {
    folder.write("mine.pd",
                 "#N canvas 0 0 900 600 12;\n#X obj 500 10 discern.knn;\n"
                 "#X obj 0 0 discern.panel a b;\n#X obj 500 40 t a;\n#X connect 0 0 2 0;\n"
                 "#X connect 0 3 1 0;\n" +
                     cord);
    ShippedPatch patch(folder.path_of("mine.pd"));
    patch.send("discern.knn", "add a 0, add b 1");
    patch.save();
    patch.send("discern.knn", "1");
    patch.run(500);
    CHECK(!patch.is_unsaved());
    CHECK(ShippedPatch::errors() == "");
    return patch.ask_classifier(0, "dump");
  };
  CHECK(saved_with("#X connect 1 0 0 0;\n") == saved_with(""));
}

}  // namespace discern::testing
