#pragma once

#include <Eigen/Geometry>

#include "coppice/core/math.h"

/// @file
/// Conversions to and from Eigen. Only a program that includes this header needs Eigen.
namespace coppice {

/// For a vector, a matrix or an expression of fixed size, from 2 to 4 each way.
template <class Derived>
auto fromEigen(const Eigen::MatrixBase<Derived>& source) {
  constexpr int rows = Derived::RowsAtCompileTime;
  constexpr int columns = Derived::ColsAtCompileTime;
  std::conditional_t<columns == 1, glm::vec<rows, double>, glm::mat<columns, rows, double>> result;
  Eigen::Matrix<double, rows, columns>::Map(reinterpret_cast<double*>(&result)) =
      source.template cast<double>();
  return result;
}

inline Quat fromEigen(const Eigen::Quaterniond& rotation) {
  return {rotation.w(), rotation.x(), rotation.y(), rotation.z()};
}

inline Mat4 fromEigen(const Eigen::Isometry3d& pose) { return fromEigen(pose.matrix()); }

template <int Length, class Real>
Eigen::Matrix<Real, Length, 1> toEigen(const glm::vec<Length, Real>& vector) {
  return Eigen::Matrix<Real, Length, 1>(&vector.x);
}

template <int Columns, int Rows, class Real>
Eigen::Matrix<Real, Rows, Columns> toEigen(const glm::mat<Columns, Rows, Real>& matrix) {
  return Eigen::Matrix<Real, Rows, Columns>(&matrix[0].x);
}

inline Eigen::Quaterniond toEigen(const Quat& rotation) {
  return {rotation.w, rotation.x, rotation.y, rotation.z};
}

/// The matrix should be rigid.
inline Eigen::Isometry3d toIsometry(const Mat4& pose) { return Eigen::Isometry3d(toEigen(pose)); }

}  // namespace coppice
