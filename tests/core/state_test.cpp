#include "core/io/state.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "core/model/plane_model.hpp"

namespace discern::test {

TEST_CASE(
    "a stored state whose text is not UTF-8 is refused, since it could not be written again") {
  std::string bytes = format_state_bytes({"knn", {}, {{"seed", Real{2}}}, {}, {}, false});
  CHECK(parse_state_bytes(bytes).settings.size() == 1);
  bytes[bytes.find("seed")] = '\xA1';
  CHECK_THROWS_AS(parse_state_bytes(bytes), Error);
}

TEST_CASE("a stored take beyond the IDs that a file can hold is refused") {
  State state{"knn", {}, {}, {}, {}, false};
  state.examples.add("a", std::vector<Real>{1}, 2'100'000'000);
  CHECK_THROWS_AS(parse_state_bytes(format_state_bytes(state)), Error);
}

TEST_CASE("a stored model whose cost is not a number is refused") {
  State state{"linear", {}, {}, {}, {}, false};
  state.examples.add("a", std::vector<Real>{1}, 0);
  PlaneModel::Spec spec;
  spec.planes = Grid<double>(1, 2);
  spec.starts = {0, 1};
  Machine machine;
  machine.fit = {std::make_shared<PlaneModel>(std::move(spec))};
  machine.centre = {0};
  machine.keys = {state.examples.classes()[0].key};
  state.machine = std::make_shared<const Machine>(machine);
  CHECK(parse_state_bytes(format_state_bytes(state)).machine != nullptr);
  machine.cost[1] = std::nanf("");
  state.machine = std::make_shared<const Machine>(machine);
  CHECK_THROWS_WITH_AS(parse_state_bytes(format_state_bytes(state)),
                       "the model is damaged in its cost", Error);
}

TEST_CASE("endless nesting in a stored state is refused before the stack runs out") {
  // In CBOR these open an array, a byte string in pieces and a text in pieces.
  for (const char opening : {'\x9F', '\x5F', '\x7F'}) {
    CHECK_THROWS_WITH_AS(parse_state_bytes(std::string(1'000'000, opening)),
                         "the JSON is nested too deep; the limit is 64", Error);
  }
  CHECK_THROWS_AS(parse_state_bytes(std::string(1'000'000, '\xC6')), Error);  // tags
}

}  // namespace discern::test
