// The state inside a patch, in a file, and in a dump.
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <random>
#include <set>
#include <sstream>
#include <utility>

#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/editor.hpp"

namespace discern::testing {
namespace {

constexpr int box_x = 10;
constexpr int box_y = 100;
constexpr const char* two_examples = "example 0 a 1, example 1 b 2";
constexpr const char* fixture_folder = DISCERN_SOURCE_DIR "/tests/fixtures/";

void open_as_its_patch(Box& box, const std::string& path) {
  std::filesystem::copy_file(path, box.folder().path_of("test.pd"),
                             std::filesystem::copy_options::overwrite_existing);
  box.reopen();
}

void teach_awkward_labels(Box& box) {
  const std::vector<Label> labels{"007",   "two words", "$1;,",     "list",
                                  "бочка", Real{0},     Real{-2.5}, "\xff{\\"};
  const Table rows = draw({.classes = labels.size(), .per_class = 4, .spacing = 3});
  for (std::size_t row = 0; row < rows.size(); ++row)
    box.send(add_message(labels[rows.class_of(row)], rows.features(row)));
  box.send("scores 1, reject 0.1, blend 1, forget 3, wait");
}

// Every number in it has all of its digits.
std::string behaviour_of(Box& box) {
  std::string all =
      box.classify(draw({.classes = 8, .per_class = 2, .spacing = 3, .seed = 5})).transcript();
  return all + box.send("examples, status, scores, reject").transcript();
}

// As if the disk were full beyond this many bytes.
Reply with_file_size_limit(rlim_t bytes, const std::function<Reply()>& action) {
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit lowered{bytes, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &lowered);
  Reply reply = action();
  setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, handler);
  return reply;
}

// The examples of the box that was made last, to which no cord leads.
std::string listed_in_newest(Box& box) {
  box.patch().edit("connect 6 0 8 0, connect 8 3 5 0");
  std::string both = listed(box);
  box.patch().edit("disconnect 6 0 8 0, disconnect 8 3 5 0");
  return both;
}

}  // namespace

CLASSIFIER_TEST("a patch, a file and a dump each bring everything back, bit for bit") {
  Box box(object);
  teach_awkward_labels(box);
  const std::string expected = behaviour_of(box);

  Box from_file(object);
  box.send(Message{"write", {"мой набор.json"}});
  CHECK(from_file.send(Message{"read", {box.folder().path_of("мой набор.json")}}).transcript() ==
        "4: loaded 31");
  CHECK(behaviour_of(from_file) == expected);

  Box from_dump(object);
  for (Message line : box.send("dump").reports("state")) {
    line.atoms.insert(line.atoms.begin(), std::exchange(line.selector, "list"));
    from_dump.send(line);
  }
  CHECK(behaviour_of(from_dump) == expected);

  box.patch().save();
  CHECK(box.reopen().transcript() == "");
  CHECK(behaviour_of(box) == expected);
  CHECK(box.send("wait").transcript() == "");
  CHECK_FALSE(box.patch().is_unsaved());
}

TEST_CASE("planes set by hand, an open take and pending training are saved too") {
  Box box("discern.signs");
  box.send("code a 1, code b -1, plane 0 1 -0.1");
  box.patch().save();
  box.reopen();
  CHECK(box.send("wait, 0.2, 0, planes").transcript().ends_with("symbol b, 4: plane 0 1 -0.1"));
  box.send("record b, 5, 6, record a, -5");
  box.patch().save();
  box.reopen();
  CHECK(box.send("wait, 5, -5").answer() == "b, a");
}

TEST_CASE("keep 0 leaves the patch alone") {
  Box box("discern -keep 0");
  box.send("add a 1");
  CHECK_FALSE(box.patch().is_unsaved());
  box.patch().save();
  CHECK(box.folder().read("test.pd").find("#A") == std::string::npos);
}

TEST_CASE("the patch stays marked as unsaved until it is saved") {
  Box box("discern.knn");
  Editor editor(box.patch());
  box.send("add a 1");
  CHECK(box.patch().is_unsaved());
  editor.select(box_x, box_y).menu("copy").select(100, 50).menu("duplicate").menu("undo");
  box.advance(100);
  CHECK(box.patch().is_unsaved());
  box.patch().save();
  box.send("1, status");
  box.advance(100);
  CHECK_FALSE(box.patch().is_unsaved());
}

TEST_CASE("a setting that changes marks the patch as unsaved, but for the plot's own") {
  Box box("discern.knn -k 3");
  box.send("k 3, k, monitor 1");
  CHECK_FALSE(box.patch().is_unsaved());
  box.send("hold 4");
  CHECK(box.patch().is_unsaved());
}

TEST_CASE("settings sent to a front end are saved, copied and retyped with it") {
  for (const auto& [object, name] :
       {std::pair("discern.timbre~", "coefficients"), std::pair("discern.gesture", "points")}) {
    Box box(object, 1, 3);
    const auto value = [&, name = name] { return box.send(name).from(Outlet::reason); };
    box.patch().save();
    CHECK(box.folder().read("test.pd").find("#A") == std::string::npos);
    box.send(text(name, " 7"));
    CHECK(box.patch().is_unsaved());
    box.patch().save();
    box.reopen();
    box.advance(100);
    CHECK(value() == text("param ", name, " 7"));
    CHECK_FALSE(box.patch().is_unsaved());

    Editor editor(box.patch());
    editor.select(box_x, box_y).menu("cut").menu("undo");
    CHECK(value() == text("param ", name, " 7"));
    editor.retype(box_x, box_y, text(object, " -threshold 1"));
    CHECK(value() == text("param ", name, " 7"));
    editor.retype(box_x, box_y, text(object, " -", name, " 9"));
    CHECK(value() == text("param ", name, " 9"));
  }
}

TEST_CASE("one of the library's patches, saved elsewhere, is marked and backed up like any other") {
  const ScratchFolder elsewhere;
  Box box("discern.knn");
  box.patch().move_to(DISCERN_BUILD_DIR "/discern/tutorials");
  box.send("add a 1");
  CHECK_FALSE(box.patch().is_unsaved());
  box.patch().edit("savetofile copy.pd " + elsewhere.path());
  box.advance(10);
  box.send("add saved-elsewhere 2");
  CHECK(box.patch().is_unsaved());
  box.advance(3000);
  CHECK(box.send("recover").reports("backup 0").at(0).text().ends_with("copy.pd knn 2"));
}

TEST_CASE("retyping carries the examples and sent settings over, and typed flags win") {
  Box box("discern.knn -strict 1");
  Editor editor(box.patch());
  box.send("add a 1, add b 2, k 2, seed 5, hold 3");
  editor.retype(box_x, box_y, "discern.linear -seed 9");
  CHECK(box.send("hold, seed, strict").report_text("param") ==
        "param hold 3, param seed 9, param strict 0");
  CHECK(box.send("2, status").report("status method").text() == "status method linear");
  editor.retype(box_x, box_y, "discern.typo");
  box.advance(60'000);
  editor.retype(box_x, box_y, "discern.knn");
  box.take_reply();
  CHECK(listed(box) == two_examples);
  CHECK(box.send("k, seed").report_text("param") == "param k 2, param seed 1");
  CHECK(box.send("undo, status").figure("status examples") == 1);
}

TEST_CASE("Pd's undo and redo of a retype keep what was taught since") {
  Box box("discern.knn");
  Editor editor(box.patch());
  box.send("add a 1");
  editor.retype(box_x, box_y, "discern.linear");
  box.send("add b 2");
  editor.menu("undo");
  CHECK(listed(box) == two_examples);
  CHECK(box.send("forget 0, wait, status").report("status method").text() == "status method knn");
  editor.menu("redo");
  CHECK(listed(box) == "example 1 b 2");
}

TEST_CASE("undoing a cut brings back all that the box had learnt, each time") {
  Box box("discern.knn");
  Editor editor(box.patch());
  box.send("add a 1");
  editor.select(box_x, box_y).menu("cut").menu("undo");
  box.send("add b 2");
  editor.menu("redo").menu("undo");
  CHECK(listed(box) == two_examples);
}

TEST_CASE("a pasted box has the examples, and keeps what it learns through undo and redo") {
  Box box("discern.knn");
  Editor editor(box.patch());
  box.send("add a 1");
  editor.select(box_x, box_y).menu("copy").menu("paste");
  box.patch().edit("connect 6 0 8 0");
  box.send("add b 2");
  box.patch().edit("disconnect 6 0 8 0, disconnect 6 0 1 0");
  CHECK(listed_in_newest(box) == two_examples);
  while (box.patch().object_count() > 8) editor.menu("undo");
  editor.menu("redo");
  box.patch().edit("disconnect 6 0 1 0");
  CHECK(listed_in_newest(box) == two_examples);

  // Pasting afresh gives what was copied.
  editor.menu("undo");
  while (box.patch().object_count() > 8) editor.menu("undo");
  editor.menu("paste");
  box.patch().edit("disconnect 6 0 1 0");
  CHECK(listed_in_newest(box) == "example 0 a 1");
}

TEST_CASE("a loadbang that teaches at every opening does not pile examples up") {
  for (const std::string lesson :
       {"add a 1 \\, add a 1 \\, add b 2", "record a \\, 1 \\, 1 \\, 2 \\, stop", "append set.csv",
        "read set.csv"}) {
    Box box("discern.knn");
    box.folder().write("set.csv", "x,label\n1,a\n1,a\n2,b\n");
    box.folder().write("test.pd", box.folder().read("test.pd") +
                                      "#X obj 300 10 loadbang;\n#X msg 300 30 " + lesson +
                                      ";\n#X connect 8 0 9 0;\n#X connect 9 0 1 0;\n");
    for (int opening = 0; opening < 3; ++opening) {
      box.reopen();
      box.advance(10);
      CHECK(box.send("status").figure("status examples") == 3);
      CHECK(box.patch().is_unsaved() == (opening == 0));
      box.patch().save();
    }
    CHECK(box.send("add a 1, status").figure("status examples") == 4);
  }
}

TEST_CASE("the lines of a box that cannot be made harm neither a text nor another classifier") {
  Box taught("discern.knn");
  taught.send("add a 1");
  taught.patch().save();
  const std::string saved = taught.folder().read("test.pd");
  const std::size_t first = saved.find("#A");
  const std::string orphan =
      "#X obj 300 10 missing;\n" + saved.substr(first, saved.find("#X", first) - first);

  Box box("discern.knn");
  box.folder().write(
      "test.pd", box.folder().read("test.pd") + orphan +
                     "#A clear;\n#X obj 300 40 text define -k notes;\n#A set precious;\n" + orphan);
  box.reopen();
  CHECK(listed(box) == "");
  box.patch().save();
  CHECK(box.folder().read("test.pd").find("#A set precious") != std::string::npos);
}

TEST_CASE("a state from a newer version is refused by name, and is saved again untouched") {
  Box box("discern.knn");
  box.send("add a 1");
  box.patch().save();
  std::string saved = box.folder().read("test.pd");
  saved.replace(saved.find("begin 2 "), 7, "begin 9");
  box.folder().write("test.pd", saved);
  const Reply opening = box.reopen();
  REQUIRE(opening.errors.size() == 1);
  CHECK(opening.errors[0].find("version 9, from a newer") != std::string::npos);
  box.patch().save();
  CHECK(box.folder().read("test.pd") == saved);
}

TEST_CASE("a dump with a line missing is refused, and changes nothing") {
  Box source("discern.knn");
  source.add(draw({.per_class = 40}));
  std::vector<Message> lines = source.send("dump").reports("state");
  lines.erase(lines.begin() + 2);
  Box box("discern.knn");
  box.send("add a 1, add b 2");
  for (const Message& line : std::span(lines).first(lines.size() - 1)) box.send(line);
  check_refusal(box.send(lines.back()), "incomplete");
  CHECK(listed(box) == two_examples);
}

TEST_CASE("an abstraction that saves its lesson through dump and [savestate] still does") {
  Box box("discern.knn");
  const std::string inner =
      "#X obj 10 40 inlet;\n#X obj 10 100 discern.knn -keep 0;\n#X obj 10 150 outlet;\n#X connect "
      "1 0 2 "
      "0;\n#X connect 2 3 3 0;\n";
  box.folder().write(
      "saving.pd",
      patch_source(
          inner +
          "#X obj 100 10 savestate;\n#X msg 200 40 dump;\n#X obj 100 150 list;\n"
          "#X obj 100 130 spigot;\n#X obj 200 20 t b b b;\n#X msg 250 40 1;\n#X msg 150 40 0;\n"
          "#X connect 4 0 2 0;\n#X connect 4 1 8 0;\n#X connect 8 2 9 0;\n#X connect 8 1 5 0;\n#X "
          "connect 8 0 10 0;\n"
          "#X connect 9 0 7 1;\n#X connect 10 0 7 1;\n#X connect 5 0 2 0;\n#X connect 2 3 7 0;\n#X "
          "connect 7 0 6 0;\n#X connect 6 0 4 0;\n"));
  const auto open_with = [&](const std::string& name) {
    box.folder().write("test.pd",
                       patch_source("#X obj 10 100 " + name +
                                    ";\n#X obj 10 40 r \\$0-in1;\n#X obj 10 150 s \\$0-out4;\n#X "
                                    "connect 2 0 1 0;\n#X connect 1 0 3 0;\n"));
    box.reopen();
  };
  open_with("saving");
  box.send("add a 1, add b 2");
  box.patch().save();
  box.reopen();
  CHECK(listed(box) == two_examples);
}

TEST_CASE("a failed write leaves the old file whole, and nothing else behind") {
  Box box("discern.knn -backup 0");
  box.send("add a 1, write set.json");
  const std::string before = box.folder().read("set.json");
  box.add(draw({.per_class = 400, .features = 1}));
  check_refusal(with_file_size_limit(1000, [&] { return box.send("write set.json"); }),
                "cannot write");
  CHECK(box.folder().read("set.json") == before);
  CHECK(std::distance(std::filesystem::directory_iterator(box.folder().path()), {}) == 2);
  check_refusal(box.send("write no/such/folder.json"), "cannot write");
}

TEST_CASE("undoing a read brings back the examples, the settings and the model") {
  Box box("discern.knn -autotrain 0");
  box.send(
      "add x 1 1, k 3, write other.json, clear, k 1, add a 1, add b 2, train, wait, read "
      "other.json");
  CHECK(box.send("k").report_text("param") == "param k 3");
  CHECK(box.send("undo, k").report_text("param") == "param k 1");
  CHECK(box.send("2").answer() == "b");
}

CLASSIFIER_TEST("the file and the patch of each format version open whole") {
  for (const int version : {1, 2}) {
    if (version == 1 && std::string_view(object) == "discern.forest") continue;  // it is newer
    CAPTURE(version);
    const std::string fixtures = text(fixture_folder, "version-", version, "/saved-");
    const std::string queries = "0.9 0.1, 0.2 0.8, 0.5 0.5";
    Box box(object);
    box.send(Message{"read", {fixtures + object + ".json"}});
    CHECK(box.send(queries).answer() == "kick, two words, -2.5");
    CHECK(box.send("wait, hold").transcript() == "4: param hold 1");
    const std::string examples = listed(box);
    CHECK(examples.starts_with("example 0 kick 0.9 0.1, example 2 kick 0.95 0.2"));

    open_as_its_patch(box, fixtures + object + ".pd");
    CHECK(box.send(queries).answer() == "kick, two words, -2.5");
    CHECK(listed(box) == examples);
  }
}

TEST_CASE("a patch of format version 2 tells its load-time lesson from what was taught by hand") {
  Box box("discern.knn");
  open_as_its_patch(box, text(fixture_folder, "version-2/saved-at-load-time.pd"));
  CHECK(listed(box) == "example 0 loaded 1, example 1 by-hand 2");
  std::string source = box.folder().read("test.pd");
  source.replace(source.find("add loaded"), 10, "add mended");
  box.folder().write("test.pd", source);
  box.reopen();
  CHECK(box.send("wait, 1, 2").answer() == "mended, by-hand");
  CHECK(box.send("status").figure("status examples") == 2);
}

TEST_CASE("a patch of format version 2 gives an abstraction and each voice its lesson") {
  Box box("discern.knn");
  std::filesystem::copy(text(fixture_folder, "version-2/voice.pd"), box.folder().path());
  open_as_its_patch(box, text(fixture_folder, "version-2/containers.pd"));
  CHECK(box.send("examples").report_text("example") ==
        "example 0 single 1, example 0 first 2, example 0 third 3");
}

TEST_CASE("saving a large lesson again makes new symbols only for the rows that changed") {
  Box box("discern.knn -autotrain 0 -backup 0");
  box.add(draw({.per_class = 4000, .features = 16}));
  std::set<std::string> words;
  const auto count_new_words = [&] {
    box.patch().save();
    std::istringstream saved(box.folder().read("test.pd"));
    const std::size_t before = words.size();
    for (std::string word; saved >> word;) {
      if (word.starts_with('_')) words.insert(word);
    }
    return words.size() - before;
  };
  const std::size_t whole = count_new_words();
  for (const char* edit : {"add 0 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7", "forget 5", "forget 7000"}) {
    CAPTURE(edit);
    box.send(edit);
    const std::size_t added = count_new_words();
    CHECK(added > 0);
    CHECK(added < whole / 10);
  }
  box.send("k 3, train, wait");
  CHECK(count_new_words() == 0);
}

TEST_CASE("damaged lines of a dump are refused or read, and the box works on") {
  Box source("discern.linear");
  teach_awkward_labels(source);
  const std::vector<Message> whole = source.send("dump").reports("state");
  const std::string examples = listed(source);
  const std::vector<Atom> strays{Real{-1}, Real{0.5}, Real{1e30F}, Real{0}, Real{524287},
                                 "",       "_",       "_=A=",      "begin", "end"};
  std::mt19937 random(1);
  const auto one_of = [&](auto& all) { return all.begin() + random() % all.size(); };
  Box box("discern.linear -backup 0");
  for (int round = 0; round < 400; ++round) {
    CAPTURE(round);
    std::vector<Message> lines = whole;
    const auto line = one_of(lines);
    switch (round % 6) {
      case 0:
        lines.erase(line);
        break;
      case 1:
        lines.insert(line, *one_of(whole));
        break;
      case 2:
        std::iter_swap(line, one_of(lines));
        break;
      case 3:
        line->atoms.erase(one_of(line->atoms));
        break;
      case 4:
        *one_of(line->atoms) = *one_of(strays);
        break;
      default:
        *one_of(line->atoms) = static_cast<Real>(random() % (1U << 19));
    }
    box.send("clear, add before 1");
    const std::string before = listed(box);
    for (const Message& each : lines) box.send(each);
    // A lesson comes whole or not at all.
    if (listed(box) != before) CHECK(box.send("status").figure("status examples") == 31);
    box.send("probe 1 2 3 4");
    for (const Message& each : whole) box.send(each);
    CHECK(listed(box) == examples);
  }
}

}  // namespace discern::testing
