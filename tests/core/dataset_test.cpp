#include "core/data/dataset.hpp"

#include <doctest/doctest.h>

namespace discern::test {

TEST_CASE("a snapshot keeps its examples whatever is added or cleared afterwards") {
  Dataset examples;
  Table table;
  const std::size_t rows = 20'000;  // more than one page of chunks
  for (std::size_t i = 0; i < rows; ++i) table.add("a", std::vector<Real>{static_cast<Real>(i)});
  examples.append(table);
  const Dataset snapshot = examples;
  for (int i = 0; i < 300; ++i) examples.add("b", std::vector<Real>{-1});
  CHECK(examples.size() == rows + 300);
  examples = {};
  examples.count_on_from(rows + 300);

  std::size_t in_place = 0;
  snapshot.for_each([&](const Example& example) {
    if (example.id == in_place && example.features[0] == static_cast<Real>(in_place)) ++in_place;
  });
  CHECK(in_place == rows);
  CHECK(snapshot.classes().size() == 1);
  CHECK(examples.add("c", std::vector<Real>{1, 2}) == rows + 300);
}

TEST_CASE("adding an example leaves the earlier ones where they are in memory") {
  Dataset examples;
  for (int i = 0; i < 1000; ++i) examples.add("a", std::vector<Real>{1, 2});
  const auto address_of_first = [&] {
    const Real* address = nullptr;
    examples.for_each([&](const Example& each) {
      if (each.id == 0) address = each.features.data();
    });
    return address;
  };
  const Real* before = address_of_first();
  for (int i = 0; i < 1000; ++i) examples.add("b", std::vector<Real>{3, 4});
  CHECK(address_of_first() == before);
}

TEST_CASE("the 1001st class is refused and leaves no trace") {
  Dataset examples;
  for (int c = 0; c < 1000; ++c) examples.add(static_cast<Real>(c), std::vector<Real>{1});
  CHECK_THROWS_WITH_AS(examples.add("more", std::vector<Real>{1}),
                       "too many classes; the limit is 1000", Error);
  CHECK(examples.size() == 1000);
  CHECK(examples.classes().size() == 1000);
}

}  // namespace discern::test
