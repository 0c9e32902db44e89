#include "io/sdf/lidars.h"

#include <algorithm>
#include <cmath>

#include "coppice/scene/lidar.h"

#include "core/math/random.h"
#include "io/sdf/values.h"

namespace coppice::detail::sdf {
namespace {

int samplesOfScan(RobotElement axis, double usual) {
  return static_cast<int>(std::clamp(std::round(numberIn(axis.child("samples"), usual)), 0.0, 1e9));
}

Vec2 anglesOfScan(RobotElement axis) {
  Vec2 angles(numberIn(axis.child("min_angle"), 0), numberIn(axis.child("max_angle"), 0));
  // Gazebo has a beam at each end even of a full turn, where a `BeamPattern` would drop the last.
  if (std::abs(angles.y - angles.x - 2 * pi) < 2e-6) angles.y = angles.x + 2 * pi - 2e-6;
  return angles;
}

/// So that each sensor has noise of its own, even in two copies of one model.
std::uint32_t seedOfScopedName(std::string name, const FrameGraph& graph, std::size_t link) {
  for (std::size_t frame = link; frame != FrameGraph::world; frame = graph[frame].model) {
    name.insert(0, graph[frame].name + "::");
  }
  std::uint32_t seed = 0;
  for (const char letter : name) seed = randomBits(seed, static_cast<unsigned char>(letter));
  return seed;
}

std::shared_ptr<Lidar> lidarOfSensor(RobotElement sensor, const RigidPose& pose) {
  const RobotElement lidar = sensor.child("lidar") ? sensor.child("lidar") : sensor.child("ray");
  const RobotElement horizontal = lidar.child("scan").child("horizontal");
  const RobotElement vertical = lidar.child("scan").child("vertical");
  const auto node = make<Lidar>(BeamPattern{.rows = samplesOfScan(vertical, 1),
                                            .columns = samplesOfScan(horizontal, 640),
                                            .verticalRange = anglesOfScan(vertical),
                                            .horizontalRange = anglesOfScan(horizontal)});
  node->setMinRange(numberIn(lidar.child("range").child("min"), 0));
  node->setMaxRange(numberIn(lidar.child("range").child("max"), node->maxRange()));
  const RobotElement noise = lidar.child("noise");
  if (noise.child("type").text() != "none" && noise.attribute("type") != "none") {
    node->setRangeSigma(numberIn(noise.child("stddev"), 0));
    if (numberIn(noise.child("mean"), 0) != 0) noise.warn("the mean of the noise is left out");
  }
  node->setName(std::string(sensor.attribute("name")));
  node->setTrs({pose.position, pose.rotation});
  return node;
}

}  // namespace

bool isLidar(RobotElement sensor) {
  const std::string_view type = sensor.attribute("type");
  return type == "gpu_lidar" || type == "lidar" || type == "gpu_ray" || type == "ray";
}

std::shared_ptr<Node> readLidar(RobotElement sensor, const RigidPose& pose, const FrameGraph& graph,
                                std::size_t link) {
  try {
    auto lidar = lidarOfSensor(sensor, pose);
    lidar->setSeed(seedOfScopedName(lidar->name(), graph, link));
    return lidar;
  } catch (const Error& error) {
    sensor.source().throwIfStopped();
    sensor.warn("the lidar is left out, since " + error.cause());
    return nullptr;
  }
}

}  // namespace coppice::detail::sdf
