#include "tests/pd/pd_test.hpp"

namespace discern::testing {

CLASSIFIER_TEST("the first minute works as drawn") {
  Patch patch(
      text("#X msg 10 50 add kick 0.9 0.1;\n"
           "#X msg 150 50 add snare 0.2 0.8;\n"
           "#X msg 300 50 0.8 0.2;\n"
           "#X obj 10 100 ",
           object,
           ";\n"
           "#X obj 10 130 select kick snare;\n"
           "#X obj 10 160 s \\$0-left;\n"
           "#X obj 100 160 s \\$0-middle;\n"
           "#X obj 200 160 s \\$0-right;\n"
           "#X obj 200 10 r \\$0-click;\n"
           "#X obj 200 30 select 1 2 3;\n"
           "#X connect 1 0 4 0; #X connect 2 0 4 0; #X connect 3 0 4 0;\n"
           "#X connect 4 0 5 0;\n"
           "#X connect 5 0 6 0; #X connect 5 1 7 0; #X connect 5 2 8 0;\n"
           "#X connect 9 0 10 0;\n"
           "#X connect 10 0 1 0; #X connect 10 1 2 0; #X connect 10 2 3 0;\n"));
  std::string heard;
  for (const char* outlet : {"left", "middle", "right"}) {
    patch.listen(outlet, [&heard, outlet](const Message& message) {
      heard += text(outlet, ": ", message.text());
    });
  }
  for (const char* message_box : {"1", "2", "3"}) {
    send_text(patch.receiver("click"), message_box);
    tick();
  }
  CHECK(heard == "left: bang");
  for (const std::string& line : take_console()) CHECK_MESSAGE(!line.starts_with("error"), line);
}

CLASSIFIER_TEST("examples and a list in one message box give an answer") {
  Box box(object);
  CHECK(box.creation().transcript() == "");
  CHECK(box.send("add kick 0.9 0.1, add snare 0.2 0.8, 0.8 0.2, 0.3 0.7").answer() ==
        "kick, snare");
}

}  // namespace discern::testing
