#include "core/io/state.hpp"

#include <doctest/doctest.h>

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

}  // namespace discern::test
