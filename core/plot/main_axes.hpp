#pragma once

#include "core/numeric/algebra.hpp"
#include "core/plot/map.hpp"

namespace discern {

// Shows the two directions in which these rows vary most. They must have at least two columns.
void show_main_axes(Map& map, const ExactMatrix& rows, const Eigen::RowVectorXd& mean);

}  // namespace discern
