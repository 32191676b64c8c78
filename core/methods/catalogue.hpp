// The one list of the methods. Pd's objects, the choices of `method` and the tests follow it.
#pragma once

#include <array>

#include "core/methods/method.hpp"

namespace discern {

extern const Method auto_method;
extern const Method mindist_method;
extern const Method linear_method;
extern const Method signs_method;
extern const Method pairwise_method;
extern const Method tree_method;
extern const Method proto_method;
extern const Method piecewise_method;
extern const Method knn_method;
extern const Method potential_method;
extern const Method forest_method;

inline constexpr std::array all_methods{&auto_method,      &mindist_method,   &linear_method,
                                        &signs_method,     &pairwise_method,  &tree_method,
                                        &proto_method,     &piecewise_method, &knn_method,
                                        &potential_method, &forest_method};

// Those that [discern] chooses from.
inline constexpr std::span<const Method* const> plain_methods = std::span(all_methods).subspan(1);

namespace param {
extern const Parameter method;
}

}  // namespace discern
