#include "core/signal/motion/stroke.hpp"

#include <Eigen/Core>

namespace discern {
namespace {

constexpr std::size_t most_stroke_numbers = 32'768;
constexpr std::size_t fewest_stroke_frames = 32;

using Path = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Path resampled(const Path& path, Eigen::Index points) {
  const Eigen::Index steps = path.rows() - 1;
  const Eigen::VectorXd lengths = (path.bottomRows(steps) - path.topRows(steps)).rowwise().norm();
  const double stretch = lengths.sum() / static_cast<double>(points - 1);
  if (!(stretch > 0)) return path.row(0).replicate(points, 1);

  Path means = Path::Zero(points, path.cols());
  Eigen::Index point = 0;
  double room = stretch / 2;
  for (Eigen::Index step = 0; step < steps; ++step) {
    for (double done = 0; done < lengths[step];) {
      const bool spills = lengths[step] - done > room && point + 1 < points;
      const double piece = spills ? room : lengths[step] - done;
      const double along = (done + piece / 2) / lengths[step];
      means.row(point) +=
          piece / stretch * ((1 - along) * path.row(step) + along * path.row(step + 1));
      done = spills ? done + piece : lengths[step];
      room = spills ? stretch : room - piece;
      if (spills) ++point;
    }
  }
  means.row(0) = path.row(0);
  means.row(points - 1) = path.row(steps);
  return means;
}

}  // namespace

void Stroke::clear() {
  frames_.values.clear();
  stride_ = 1;
  skipped_ = 0;
}

void Stroke::add(std::span<const Real> frame) {
  if (skipped_++ % stride_ != 0) return;
  frames_.add_row(frame);
  if (frames_.values.size() < most_stroke_numbers || frames_.rows() < fewest_stroke_frames) return;
  const std::size_t kept = (frames_.rows() + 1) / 2;
  for (std::size_t row = 1; row < kept; ++row) {
    std::copy_n(frames_.row(2 * row).begin(), frames_.columns, frames_.row(row).begin());
  }
  frames_.values.resize(kept * frames_.columns);
  stride_ *= 2;
}

std::vector<Real> Stroke::features(const Form& form) const {
  using Frames = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const Eigen::Map<const Frames> frames(frames_.values.data(),
                                        static_cast<Eigen::Index>(frames_.rows()),
                                        static_cast<Eigen::Index>(frames_.columns));
  // From the first frame, so that a stroke that never moves is exactly zeros.
  const Eigen::RowVectorXd origin = frames.row(0).cast<double>();
  Path points =
      resampled(frames.cast<double>().rowwise() - origin, static_cast<Eigen::Index>(form.points));
  const Eigen::RowVectorXd middle = points.colwise().mean();
  points.rowwise() -= middle;
  const double side = (points.colwise().maxCoeff() - points.colwise().minCoeff()).maxCoeff();
  if (!form.keeps_size && side > 0) points /= side;
  if (form.keeps_position) points.rowwise() += origin + middle;
  const Frames rounded = points.cast<Real>();
  return {rounded.data(), rounded.data() + rounded.size()};
}

}  // namespace discern
