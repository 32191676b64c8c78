// Random sequences of messages, saves and reopenings, against a plain model of the examples.
#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <utility>

#include "tests/common/synthetic.hpp"
#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

enum class Home { patch, abstraction, shared_file };

// With a shared file, a second box in another patch makes some of the edits.
class Rehearsal {
 public:
  Rehearsal(const std::string& object, Home home, unsigned seed) : random_(seed) {
    std::string typed = object + " -backup 0";
    if (home == Home::shared_file) typed += " -file " + folder_.path_of("lesson.json");
    if (home == Home::abstraction) typed = write_abstraction(typed);
    boxes_.push_back(std::make_unique<Box>(typed));
    if (home == Home::shared_file) boxes_.push_back(std::make_unique<Box>(typed));
  }

  void take_a_step() {
    // Each edit is a take of its own, and none comes at the moment of opening.
    box_ = boxes_[random_() % boxes_.size()].get();
    box_->advance(260);
    const std::string label = pick({"a", "b", "7", "-2.5"});
    const std::string other = pick({"a", "b", "7", "c"});
    const std::size_t id = random_() % (next_id_ + 1);
    const auto has_id = [id](const Item& item) { return item.id == id; };
    const auto has_label = [&](const Item& item) { return item.label == label; };
    switch (random_() % 14) {
      case 0:
        change("forget " + text(id), has_id, nullptr);
        break;
      case 1:
        change(text("assign ", id, " ", other), has_id, &other);
        break;
      case 2:
        change("remove " + label, has_label, nullptr);
        break;
      case 3:
        change(text("relabel ", label, " ", other), has_label, &other);
        break;
      case 4:
        travel("undo", past_, future_);
        break;
      case 5:
        travel("redo", future_, past_);
        break;
      case 6:
        store();
        break;
      case 7:
        box_->send(pick({"train",       "wait",        "status",    "evaluate",         "probe 1 2",
                         "dump",        "scale off",   "strict 1",  "reject 0.1",       "blend 1",
                         "hold 2",      "stop",        "add a 1 x", "read missing.csv", "planes",
                         "autotrain 0", "autotrain 1", "through 1", "through 0",        "reset",
                         "cancel"}));
        break;
      default:
        teach(label);
    }
    check();
  }

 private:
  struct Item {
    std::size_t id;
    std::string label;
    std::string features;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0
    auto operator<=>(const Item&) const = default;
  };
  using Items = std::vector<Item>;

  std::string pick(std::initializer_list<const char*> words) {
    return words.begin()[random_() % words.size()];
  }

  // Returns what to type for it.
  std::string write_abstraction(const std::string& typed) {
    std::string lines = text("#X obj 10 100 ", typed, ";\n");
    for (int i = 0; i < 4; ++i) {
      append_text(lines, "#X obj ", 100 * i, " 150 outlet;\n#X connect 1 ", i, " ", 2 + i, " 0;\n");
    }
    for (int i = 0; i < 2; ++i) {
      append_text(lines, "#X obj ", 100 * i, " 50 inlet;\n#X connect ", 6 + i, " 0 1 ", i, ";\n");
    }
    folder_.write("voice.pd", patch_source(lines));
    return folder_.path_of("voice");
  }

  void remember() {
    past_.push_back(items_);
    future_.clear();
  }

  void teach(const std::string& label) {
    remember();
    const bool recorded = random_() % 2 == 0;
    if (recorded) box_->send("record " + label);
    for (auto left = 1 + random_() % 3; left > 0; --left) {
      items_.push_back({next_id_++, label, text(random_() % 10, " ", next_id_)});
      const std::string& features = items_.back().features;
      const bool corrects = random_() % 2 == 0;
      box_->send(recorded   ? features
                 : corrects ? text(features, ", add ", label)
                            : text("add ", label, " ", features));
    }
    box_->send("stop");
  }

  template <class Matches>
  void change(const std::string& message, Matches matches, const std::string* new_label) {
    const bool valid = std::ranges::any_of(items_, matches);
    CHECK(box_->send(message).reports("error").empty() == valid);
    if (!valid) return;
    remember();
    if (new_label == nullptr) std::erase_if(items_, matches);
    for (Item& item : items_) {
      if (new_label != nullptr && matches(item)) item.label = *new_label;
    }
  }

  void travel(const std::string& message, std::vector<Items>& from, std::vector<Items>& to) {
    CHECK(box_->send(message).reports("error").empty() == !from.empty());
    if (from.empty()) return;
    has_travelled_ = true;
    to.push_back(std::exchange(items_, from.back()));
    from.pop_back();
  }

  void store() {
    const auto way = random_() % 4;
    if (way < 2) {
      box_->patch().save();
      CHECK(box_->reopen().errors.empty());
      if (boxes_.size() > 1) {
        // The other box has kept the undo, and the file may hold that box's model.
        answers_.erase(box_);
        return;
      }
      past_.clear();
      future_.clear();
    } else if (!items_.empty()) {
      remember();
      box_->send(way == 2 ? "write set.json, read set.json" : "clear");
      if (way == 3) items_.clear();
      std::erase_if(answers_, [this](const auto& each) { return each.first != box_; });
    }
  }

  void check() {
    std::string expected;
    std::set<std::string> labels;
    for (const Item& item : items_) {
      append_text(expected, expected.empty() ? "" : ", ", "example ", item.id, " ", item.label, " ",
                  item.features);
      labels.insert(item.label);
    }
    for (const auto& box : boxes_) {
      REQUIRE(listed(*box) == expected);
      const std::string answer = box->send("3 4").answer();
      CHECK((labels.contains(answer) || answer == "untrained" || answer == "far" ||
             answer == "ambiguous"));
      // A box that has once answered goes on answering while it only gains examples.
      const bool only_gained = std::ranges::includes(items_, checked_);
      if (only_gained && !has_travelled_ && answers_[box.get()]) CHECK(answer != "untrained");
      answers_[box.get()] = answer != "untrained";
    }
    checked_ = items_;
    has_travelled_ = false;
  }

  ScratchFolder folder_;
  std::vector<std::unique_ptr<Box>> boxes_;
  Box* box_ = nullptr;  // that takes this step
  std::mt19937 random_;
  Items items_;
  Items checked_;
  bool has_travelled_ = false;  // undo may bring back an earlier model, or none
  std::map<const Box*, bool> answers_;
  std::vector<Items> past_;
  std::vector<Items> future_;
  std::size_t next_id_ = 0;
};

void rehearse(const std::string& object, Home home, int steps) {
  Rehearsal rehearsal(object, home,
                      static_cast<unsigned>(std::hash<std::string>()(object) + steps));
  for (int step = 0; step < steps; ++step) {
    CAPTURE(step);
    rehearsal.take_a_step();
  }
}

}  // namespace

CLASSIFIER_TEST("no sequence of messages, saves and reopenings loses or alters an example") {
  rehearse(object, Home::patch, 150);
}

CLASSIFIER_TEST("no such sequence loses or alters an example of a box in an abstraction") {
  rehearse(object, Home::abstraction, 80);
}

CLASSIFIER_TEST("no such sequence loses or alters an example of boxes that share a file") {
  rehearse(object, Home::shared_file, 100);
}

TEST_CASE("while workers train, a class that was once answered is answered until it is removed") {
  const ScratchFolder folder;
  const std::string file = " -backup 0 -file " + folder.path_of("lesson.json");
  std::array<Box, 2> boxes{Box("discern" + file), Box("discern.knn -k 1" + file)};
  boxes[0].add(draw({.classes = 3, .per_class = 300, .features = 8}));
  // Each of these classes lies far out on an axis of its own.
  const auto point = [](std::size_t axis) {
    std::vector<Real> features(8);
    features[axis] = 100;
    return features;
  };
  std::mt19937 random(1);
  std::set<std::size_t> taught;
  std::array<std::set<std::size_t>, 2> answered;
  for (int step = 0; step < 200; ++step) {
    Box& teacher = boxes.at(random() % 2);
    const std::size_t axis = 3 + random() % 5;
    const auto action = random() % 20;
    if (action == 0 && taught.erase(axis) > 0) {
      teacher.send(text("remove ", axis));
      for (auto& each : answered) each.erase(axis);
    } else if (action < 5) {
      for (int i = 0; i < 10; ++i) teacher.send(add_message(static_cast<Real>(axis), point(axis)));
      taught.insert(axis);
    } else if (action == 5) {
      teacher.send(random() % 2 == 0 ? "train" : "wait");
    }
    teacher.advance_in_real_time(3);
    for (std::size_t b = 0; b < boxes.size(); ++b) {
      for (const std::size_t each : taught) {
        if (boxes.at(b).send(list_message(point(each))).answer() == text(each)) {
          answered.at(b).insert(each);
        } else {
          REQUIRE_FALSE(answered.at(b).contains(each));
        }
      }
    }
  }
  CHECK_FALSE(answered[0].empty());
}

}  // namespace discern::testing
