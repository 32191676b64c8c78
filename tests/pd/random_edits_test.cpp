// Random sequences of messages, saves and reopenings, against a plain model of the examples.
#include <algorithm>
#include <random>
#include <utility>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

class Rehearsal {
 public:
  Rehearsal(const std::string& object, unsigned seed)
      : box_(object + " -backup 0"), random_(seed) {}

  void take_a_step() {
    // Each edit is a take of its own, and none comes at the moment of opening.
    box_.advance(260);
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
        box_.send(pick({"train", "wait", "status", "evaluate", "probe 1 2", "dump", "scale off",
                        "strict 1", "reject 0.1", "blend 1", "hold 2", "stop", "add a 1 x",
                        "read missing.csv", "planes", "autotrain 0", "autotrain 1"}));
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
  };
  using Items = std::vector<Item>;

  std::string pick(std::initializer_list<const char*> words) {
    return words.begin()[random_() % words.size()];
  }

  void remember() {
    past_.push_back(items_);
    future_.clear();
  }

  void teach(const std::string& label) {
    remember();
    const bool recorded = random_() % 2 == 0;
    if (recorded) box_.send("record " + label);
    for (auto left = 1 + random_() % 3; left > 0; --left) {
      items_.push_back({next_id_++, label, text(random_() % 10, " ", next_id_)});
      box_.send(recorded ? items_.back().features
                         : text("add ", label, " ", items_.back().features));
    }
    box_.send("stop");
  }

  template <class Matches>
  void change(const std::string& message, Matches matches, const std::string* new_label) {
    const bool valid = std::ranges::any_of(items_, matches);
    CHECK(box_.send(message).reports("error").empty() == valid);
    if (!valid) return;
    remember();
    if (new_label == nullptr) std::erase_if(items_, matches);
    for (Item& item : items_) {
      if (new_label != nullptr && matches(item)) item.label = *new_label;
    }
  }

  void travel(const std::string& message, std::vector<Items>& from, std::vector<Items>& to) {
    CHECK(box_.send(message).reports("error").empty() == !from.empty());
    if (from.empty()) return;
    to.push_back(std::exchange(items_, from.back()));
    from.pop_back();
  }

  void store() {
    const auto way = random_() % 4;
    if (way < 2) {
      box_.patch().save();
      box_.reopen();
      past_.clear();
      future_.clear();
    } else if (!items_.empty()) {
      remember();
      box_.send(way == 2 ? "write set.json, read set.json" : "clear");
      if (way == 3) items_.clear();
    }
  }

  void check() {
    std::string expected;
    for (const Item& item : items_)
      append_text(expected, expected.empty() ? "" : ", ", "example ", item.id, " ", item.label, " ",
                  item.features);
    REQUIRE(listed(box_) == expected);
    const std::string answer = box_.send("3 4").answer();
    const bool is_taught =
        std::ranges::any_of(items_, [&](const Item& item) { return item.label == answer; });
    CHECK((is_taught || answer == "untrained" || answer == "far" || answer == "ambiguous"));
  }

  Box box_;
  std::mt19937 random_;
  Items items_;
  std::vector<Items> past_;
  std::vector<Items> future_;
  std::size_t next_id_ = 0;
};

}  // namespace

CLASSIFIER_TEST("no sequence of messages, saves and reopenings loses or alters an example") {
  Rehearsal rehearsal(object, static_cast<unsigned>(std::hash<std::string>()(object)));
  for (int step = 0; step < 150; ++step) rehearsal.take_a_step();
}

}  // namespace discern::testing
