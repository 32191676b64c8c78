#include "tests/common/synthetic.hpp"
#include "tests/pd/allocation_counter.hpp"
#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

// The box's outlets must be disconnected, since listening to them allocates.
std::size_t allocations_for(Box& box, const Message& message) {
  PreparedMessage prepared(message);
  t_pd* const inlet = box.inlet();
  const std::size_t before = allocations_so_far();
  prepared.send_to(inlet);
  return allocations_so_far() - before;
}

// Counts from the very first list, so that a buffer that grows on demand is caught too.
void check_no_allocation(const std::string& typed, Clouds clouds) {
  INFO(typed, " on ", clouds.classes, " classes of ", clouds.features, " features");
  Box box(typed);
  box.add(draw(clouds));
  REQUIRE(box.send("wait").transcript() == "4: trained");
  box.disconnect_outlets();
  clouds.per_class = 3;
  clouds.seed = 2;
  const Table queries = draw(clouds);
  std::size_t allocations = 0;
  for (std::size_t row = 0; row < queries.size(); ++row) {
    allocations += allocations_for(box, list_message(queries.features(row)));
  }
  CHECK(allocations == 0);
  CHECK(box.take_reply().errors.empty());
}

}  // namespace

CLASSIFIER_TEST("the allocation counter sees the library store an example") {
  Box box(object);
  box.disconnect_outlets();
  CHECK(allocations_for(box, Message{"add", {"kick", 0.9F, 0.1F}}) > 0);
}

CLASSIFIER_TEST("classifying allocates nothing") {
  for (const std::string flags : {"", " -scores 1 -strict 1"}) {
    check_no_allocation(object + flags, {});
    check_no_allocation(object + flags, {.classes = 2, .per_class = 3, .features = 150});
  }
  check_no_allocation(object, large_set);
  check_no_allocation(object + " -scores 1", {.classes = 120, .per_class = 1});
}

CLASSIFIER_TEST("classifying allocates nothing while a panel watches") {
  Box box(object);
  teach_drums(box);
  box.send("watch");
  box.disconnect_outlets();
  CHECK(allocations_for(box, Message{"list", {0.9F, 0.1F}}) == 0);
}

TEST_CASE("classifying allocates nothing with many neighbours") {
  check_no_allocation("discern.knn -k 25", {.per_class = 200, .features = 24});
}

CLASSIFIER_TEST("a long label or the lack of an answer allocates nothing") {
  Box box(object);
  box.disconnect_outlets();
  const Message list{"list", {0.0F, 0.0F}};
  CHECK(allocations_for(box, list) == 0);
  box.send("add a-label-too-long-for-a-short-string 0 0, add b 1 1, wait");
  CHECK(allocations_for(box, list) == 0);
}

TEST_CASE("classifying with planes set by hand allocates nothing, tie or not") {
  Box box("discern.linear -strict 1");
  box.disconnect_outlets();
  box.send("plane a 1 0, plane b 0 0");
  CHECK(allocations_for(box, Message{"float", {1.0F}}) == 0);
  CHECK(allocations_for(box, Message{"float", {0.0F}}) == 0);
}

}  // namespace discern::testing
