// The core as a host uses it, with no Pd. These also run on other platforms, under emulation.
#include "core/live/classifier.hpp"

#include <doctest/doctest.h>

#include "core/formats/document.hpp"
#include "core/formats/files/file.hpp"
#include "core/formats/native/backups.hpp"
#include "tests/common/data_sets.hpp"
#include "tests/common/scratch_folder.hpp"
#include "tests/common/synthetic.hpp"

namespace discern::test {
namespace {

Label label_for(Classifier& classifier, std::span<const Real> features) {
  const Answer answer = classifier.classify(features);
  if (answer.kind != Answer::Kind::label) return "no label";
  return classifier.examples().classes()[answer.class_index].label;
}

}  // namespace

TEST_CASE("every method learns on a worker, and answers the same from a file") {
  const testing::ScratchFolder folder;
  const std::filesystem::path file = path_of(folder.path_of("мои барабаны.json"));
  const Table tests = testing::draw({.per_class = 5, .features = 11, .seed = 2});
  for (const Method* method : all_methods) {
    INFO(std::string(method->name));
    Classifier taught(*method);
    taught.store().append(testing::draw({.per_class = 25, .features = 11}), Origin::by_hand);
    while (taught.busy()) {
      if (!taught.poll()) taught.wait();
    }
    write_document(file, taught.lesson());  // over that of the method before
    Classifier opened(*method);
    opened.store().replace(std::get<Lesson>(read_document(file).contents));
    for (std::size_t row = 0; row < tests.size(); ++row) {
      CHECK(to_text(label_for(opened, tests.features(row))) == to_text(tests.label(row)));
      CHECK(opened.probe(tests.features(row)).confidence ==
            taught.probe(tests.features(row)).confidence);
    }
  }
}

TEST_CASE("files of format version 1 open on any platform") {
  for (const Method* method : all_methods) {
    if (method == &forest_method) continue;  // it is newer
    const std::string name = method == &auto_method ? "" : text('.', method->name);
    INFO(name);
    Classifier classifier(*method);
    classifier.store().replace(std::get<Lesson>(
        read_document(path_of(text(DISCERN_SOURCE_DIR "/tests/fixtures/version-1/saved-discern",
                                   name, ".json")))
            .contents));
    CHECK(to_text(label_for(classifier, std::vector<Real>{0.2F, 0.8F})) == "two words");
  }
}

TEST_CASE("a backup is listed under its patch's name, and holds the examples") {
  const testing::ScratchFolder folder;
  const std::filesystem::path backups = path_of(folder.path_of("José"));
  Lesson state{"knn"};
  state.examples.append(testing::draw({}));
  write_backup(backups, {"répétition 2.pd", 1, 2}, state);
  const std::vector<Backup> listed = list_backups(backups);
  REQUIRE(listed.size() == 1);
  CHECK(listed[0].source.patch == "répétition 2.pd");
  CHECK(testing::read_table(listed[0].path).size() == state.examples.size());
}

}  // namespace discern::test
