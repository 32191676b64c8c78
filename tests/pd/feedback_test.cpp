// Any outlet call can come back into the object with any message.
#include <array>
#include <utility>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

// Answers the first output of `outlet` with a message to the box's own inlet.
void feed_back_once(Box& box, Outlet outlet, const std::string& message) {
  box.on_output([&box, outlet, message, armed = true](const Output& output) mutable {
    if (output.outlet == outlet && std::exchange(armed, false)) box.feed_back(message);
  });
}

struct FeedbackCause {
  const char* message;
  Outlet outlet;
};

// One way to each kind of output, from a box that knows the drums.
constexpr std::array feedback_causes{
    FeedbackCause{"0.9 0.1", Outlet::label},
    FeedbackCause{"0.9 0.1", Outlet::confidence},
    FeedbackCause{"clear, 0.9 0.1", Outlet::reason},
    FeedbackCause{"scores 1, 0.9 0.1", Outlet::report},
    FeedbackCause{"add tom 1 1", Outlet::report},
    FeedbackCause{"train, 0.9 0.1, wait", Outlet::report},
    FeedbackCause{"status", Outlet::report},
    FeedbackCause{"examples", Outlet::report},
    FeedbackCause{"planes", Outlet::report},
    FeedbackCause{"step", Outlet::report},
    FeedbackCause{"probe 0.9 0.1", Outlet::report},
    FeedbackCause{"read wide.csv", Outlet::report},
    FeedbackCause{"evaluate test.csv, wait", Outlet::report},
    FeedbackCause{"seed", Outlet::report},
    FeedbackCause{"dance", Outlet::report},
};

constexpr std::array feedback_messages{
    "clear",
    "0.2 0.8",
    "add hat 0 0, wait",
    "train, wait",
    "read wide.csv",
    "status, examples",
    "evaluate test.csv, wait",
    "plane hat 1 1 0",
    "dance",
    "clear, add a 1 2 3, add b 3 2 1, add c 0 0 0, 1 2 3",
};

}  // namespace

CLASSIFIER_TEST("the box survives any message fed back from any output") {
  Box box(object);
  box.folder().write("test.csv", "x,y,label\n0.9,0.1,kick\n0.2,0.8,snare\n");
  box.folder().write("wide.csv", "x,y,z,label\n0,0,0,a\n1,1,1,b\n2,0,2,c\n");
  for (const FeedbackCause& cause : feedback_causes) {
    for (const std::string message : feedback_messages) {
      INFO("'", message, "' in answer to '", std::string(cause.message), "'");
      box.send("clear, scores 0, add kick 0.9 0.1, add snare 0.2 0.8, wait");
      feed_back_once(box, cause.outlet, message);
      CHECK(box.send(cause.message).from(cause.outlet) != "");
      box.advance(5);
      CHECK(box.send("clear, add low 0, add high 1, wait, 0, 1").answer() == "low, high");
    }
  }
}

CLASSIFIER_TEST("a list fed back in mid-answer does not change the answer under way") {
  Box box(object + " -scores 1");
  teach_drums(box);
  const Reply outer = box.send("0.8 0.2");
  const Reply inner = box.send("0.4 0.6");
  for (const Outlet outlet : {Outlet::report, Outlet::confidence, Outlet::label}) {
    Reply expected;
    for (const Output& output : outer.outputs) {
      expected.outputs.push_back(output);
      if (output.outlet != outlet) continue;
      expected.outputs.insert(expected.outputs.end(), inner.outputs.begin(), inner.outputs.end());
    }
    feed_back_once(box, outlet, "0.4 0.6");
    CHECK(box.send("0.8 0.2").transcript() == expected.transcript());
  }
}

CLASSIFIER_TEST("a second cord gets the same report, whatever the first cord fed back") {
  // The first cord from outlet 4 lets one message through to [0.4 0.6( and back into the box.
  Patch patch(text("#X obj 10 100 ", object,
                   " -scores 1;\n"
                   "#X obj 10 50 r \\$0-in;\n"
                   "#X obj 100 130 spigot;\n"
                   "#X msg 100 160 \\; \\$1-open 0 \\; \\$1-in 0.4 0.6;\n"
                   "#X obj 200 130 s \\$0-report;\n"
                   "#X obj 200 50 r \\$0-open;\n"
                   "#X obj 100 140 t b;\n"
                   "#X obj 100 150 f \\$0;\n"
                   "#X connect 2 0 1 0; #X connect 1 3 3 0; #X connect 1 3 5 0;\n"
                   "#X connect 6 0 3 1; #X connect 3 0 7 0; #X connect 7 0 8 0;\n"
                   "#X connect 8 0 4 0;\n"));
  std::vector<std::string> heard;
  patch.listen("report", [&heard](const Message& message) { heard.push_back(message.text()); });
  send_text(patch.receiver("in"), "add kick 0.9 0.1, add snare 0.2 0.8, wait");
  heard.clear();
  send_text(patch.receiver("in"), "0.4 0.6, 0.8 0.2");
  const std::vector<std::string> without_feedback = std::exchange(heard, {});
  send_text(patch.receiver("open"), "1");
  send_text(patch.receiver("in"), "0.8 0.2");
  REQUIRE(heard.size() == 2);
  CHECK(heard[0] == without_feedback.at(0));
  CHECK(heard[1] == without_feedback.at(1));
}

CLASSIFIER_TEST("untrained can be answered with examples and the same list again") {
  Box box(object);
  feed_back_once(box, Outlet::reason, "add a 0, add b 1, 1");
  CHECK(box.send("1").answer() == "untrained, b");
}

CLASSIFIER_TEST("the new model already answers when trained comes out") {
  Box box(object);
  box.send("add a 0, add b 1");
  feed_back_once(box, Outlet::report, "1");
  CHECK(box.advance_until("trained").answer() == "b");
}

CLASSIFIER_TEST("a listing of examples ends, even if each line is fed back as a new example") {
  Box box(object);
  teach_drums(box);
  int lines = 0;
  box.on_output([&](const Output& output) {
    if (output.message.selector == "example" && ++lines < 100) box.feed_back("add copy 0 0");
  });
  CHECK(box.send("examples").reports("example").size() == 6);
  CHECK(box.send("status").figure("status examples") == 12);
}

CLASSIFIER_TEST("endless feedback ends in Pd's own stack overflow error, and the box goes on") {
  Box box(object);
  teach_drums(box);
  box.on_output([&box](const Output& output) {
    if (output.outlet == Outlet::label) box.feed_back("0.9 0.1");
  });
  const Reply endless = box.send("0.9 0.1");
  REQUIRE_FALSE(endless.errors.empty());
  CHECK(endless.errors[0].find("stack overflow") != std::string::npos);
  box.on_output({});
  box.advance(5);
  CHECK(box.send("0.2 0.8").answer() == "snare");
}

}  // namespace discern::testing
