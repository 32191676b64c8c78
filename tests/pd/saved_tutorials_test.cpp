// A tutorial or help patch that a user has saved as their own keeps what they taught it.
#include <doctest/doctest.h>

#include <filesystem>

#include "tests/pd/shipped_patch.hpp"

namespace discern::testing {
namespace {

std::string copy_into(const ScratchFolder& folder, const std::string& name) {
  std::string copy = folder.path_of("mine.pd");
  std::filesystem::copy_file(shipped_path(name), copy);
  return copy;
}

std::string answers_of_all(ShippedPatch& patch, const std::string& question) {
  std::string answers;
  for (int which = 0; which < patch.classifier_count(); ++which)
    answers += patch.ask_classifier(which, question);
  return answers;
}

// Teaches each classifier in a copy of the patch, then saves and reopens it twice. The replies to
// `question` must mention `expected`, and never change.
void check_copy_remembers(const std::string& name,
                          const std::function<std::string(int features)>& lesson,
                          const std::string& question, const std::string& expected) {
  INFO(name);
  const ScratchFolder folder;
  const std::string copy = copy_into(folder, name);
  std::string taught;
  {
    ShippedPatch patch(copy);
    if (patch.classifier_count() == 0) return;
    for (int which = 0; which < patch.classifier_count(); ++which) {
      const std::string status = patch.ask_classifier(which, "status");
      const std::string tag = "status features ";
      patch.ask_classifier(which, lesson(std::stoi(status.substr(status.find(tag) + tag.size()))));
    }
    taught = answers_of_all(patch, question);
    CHECK(taught.find(expected) != std::string::npos);
    patch.save();
  }
  for (int opening = 0; opening < 2; ++opening) {
    ShippedPatch patch(copy);
    CHECK(ShippedPatch::errors() == "");
    patch.run(1000);
    CHECK(answers_of_all(patch, question) == taught);
    patch.save();
  }
}

std::string add_mine(int features) {
  std::string message = "add mine";
  for (int feature = 0; feature < (features > 0 ? features : 2); ++feature) message += " 0.375";
  return message;
}

}  // namespace

TEST_CASE("a saved copy of any patch keeps an example taught by hand, and gains none") {
  for (const std::string& name : shipped_patches())
    check_copy_remembers(name, add_mine, "examples", " mine 0.375");
}

TEST_CASE("a saved copy of any patch that was cleared and taught anew holds only the new lesson") {
  for (const std::string& name : shipped_patches()) {
    check_copy_remembers(
        name, [](int features) { return "clear, " + add_mine(features + 1); }, "examples",
        " mine 0.375");
  }
}

TEST_CASE("a saved copy of a tutorial keeps a correction, a setting and planes set by hand") {
  const auto check = [](const char* name, const char* lesson, const char* question,
                        const char* expected) {
    check_copy_remembers(
        name, [=](int) { return lesson; }, question, expected);
  };
  check("tutorials/play-9-concert.pd", "assign 4 open", "examples", "example 4 open");
  check("tutorials/understand-3-many-classes.pd", "regularize 2", "regularize",
        "param regularize 2");
  check("tutorials/understand-2-one-plane.pd", "plane yes 3 4 5", "planes", "plane yes 3 4 5");
  check("tutorials/understand-2-one-plane.pd", "clear, plane up 3 4 5, plane down 0 0 0", "planes",
        "plane up 3 4 5");
}

TEST_CASE("the button beside the built-in examples brings them back, and only them") {
  ShippedPatch patch("discern.knn-help.pd");
  const std::string built_in = patch.ask_classifier(0, "status");
  patch.ask_classifier(0, add_mine(2));
  patch.send("bng", "bang");
  CHECK(patch.ask_classifier(0, "status") == built_in);
}

}  // namespace discern::testing
