#include <limits>

#include "bindings.h"

namespace coppice::python {
namespace {

template <class T>
py::dict byName(std::span<const std::shared_ptr<T>> nodes) {
  py::dict map;
  for (const auto& node : nodes) map[textOf(node->name())] = py::cast(node);
  return map;
}

/// One number, or a row of them.
Array<double> jointValuesOf(py::handle source) {
  const py::object numpy = py::module_::import("numpy");
  const py::object row = numpy.attr("atleast_1d")(source);
  if (row.attr("ndim").cast<int>() != 1)
    throw UsageError("joint values must be a number, or one row of numbers");
  return rowsOf<double>(row.attr("reshape")(-1, 1), "values");
}

/// 0 stands for the rest of a joint that has none or several.
std::vector<double> valuesFor(const Joint& joint, py::handle source) {
  if (py::isinstance<py::float_>(source) && joint.hasValue()) return {source.cast<double>()};
  const Array<double> values = jointValuesOf(source);
  if (values.size() != 1) return {values.begin(), values.end()};
  Joint trial(joint.data());
  trial.setName(joint.name());
  trial.setValue(values[0]);
  return trial.values();
}

void setJoints(Robot& robot, const py::object& mapping) {
  std::map<std::string, std::vector<double>> all;
  for (const auto [key, value] : py::dict(mapping)) {
    const std::string name = py::str(key);
    // A mistake must leave the pose as it was.
    robot.joint(name)->checkValues(all[name] = valuesFor(*robot.joint(name), value));
  }
  // Mimics come last, so that a value given for one is not lost when its leader is set.
  for (const bool mimics : {false, true}) {
    for (const auto& [name, values] : all) {
      if (robot.joint(name)->data().mimic.has_value() == mimics) robot.setJoint(name, values);
    }
  }
}

NumpyArray linkPosesOf(const Robot& robot) {
  std::vector<Vec4> rows;
  for (const Mat4& pose : robot.linkPoses()) {
    for (int row = 0; row < 4; ++row) rows.push_back(glm::transpose(pose)[row]);
  }
  return viewOf(Array<Vec4>(std::move(rows)), {std::ssize(robot.links()), 4, 4});
}

void setLinkPoses(Robot& robot, const py::object& given, const py::object& rotations,
                  bool scalarFirst) {
  std::vector<Mat4> poses;
  if (rotations.is_none()) {
    const py::object array = py::module_::import("numpy").attr("asarray")(given);
    if (!py::tuple(array.attr("shape")[py::slice(1, 4, 1)]).equal(py::make_tuple(4, 4))) {
      throw UsageError("without rotations, poses must have the shape (n, 4, 4)");
    }
    const auto rows = rowsOf<Vec4>(array.attr("reshape")(-1, 4), "poses");
    for (std::size_t at = 0; at < rows.size(); at += 4) {
      poses.push_back(glm::transpose(Mat4(rows[at], rows[at + 1], rows[at + 2], rows[at + 3])));
    }
  } else {
    const auto places = rowsOf<Vec3>(given, "positions");
    const auto turns = rowsOf<Vec4>(rotations, "rotations");
    if (places.size() != turns.size())
      throw UsageError("there must be a rotation for each position");
    for (std::size_t at = 0; at < places.size(); ++at) {
      const Vec4 q = turns[at] / glm::length(turns[at]);
      poses.push_back(toMatrix(
          {places[at], scalarFirst ? Quat(q.x, q.y, q.z, q.w) : Quat(q.w, q.x, q.y, q.z)}));
    }
  }
  robot.setLinkPoses(poses);
}

void bindJointsAndLinks() {
  constexpr double unlimited = std::numeric_limits<double>::infinity();
  classOf<Joint>()
      .def(namedInit(+[](JointKind kind, const Vec3& translation, const Quat& rotation,
                         const Vec3& axis, double lower, double upper,
                         const std::optional<std::string>& mimics, double multiplier,
                         double offset) {
             JointData data{kind, translation, rotation, axis, lower, upper};
             if (mimics) data.mimic = Mimic{*mimics, multiplier, offset};
             return make<Joint>(std::move(data));
           }),
           "kind"_a = "fixed", py::kw_only(), "translation"_a = Vec3(0),
           "rotation"_a = Quat(1, 0, 0, 0), "axis"_a = Vec3(1, 0, 0), "lower"_a = -unlimited,
           "upper"_a = unlimited, "mimics"_a = py::none(), "multiplier"_a = 1.0,
           "mimic_offset"_a = 0.0, "name"_a = "")
      .def_property_readonly("kind", [](const Joint& joint) { return joint.data().kind; })
      .def_property_readonly("axis", [](const Joint& joint) { return joint.data().axis; })
      .def_property_readonly("lower", [](const Joint& joint) { return joint.data().lower; })
      .def_property_readonly("upper", [](const Joint& joint) { return joint.data().upper; })
      .def_property_readonly(
          "mimics",
          [](const Joint& joint) {
            return joint.data().mimic ? py::object(textOf(joint.data().mimic->joint)) : py::none();
          })
      .def_property_readonly("value", &Joint::value, "Set it through a `Robot`.")
      .def_property_readonly(
          "values", [](const Joint& joint) { return viewOf(Array<double>(joint.values())); },
          "Its part of `Robot.joint_values`.");

  classOf<RobotLink>()
      .def_property_readonly("visuals", &RobotLink::visuals,
                             "The children that draw this link alone.")
      .def_property_readonly("collisions", &RobotLink::collisions)
      .def_property_readonly("sites", &RobotLink::sites)
      .def("show_visuals", &RobotLink::showVisuals, "shown"_a = true,
           "The links below stay as they are.")
      .def("set_visual_layers", &RobotLink::setVisualLayers, "layers"_a);
}

}  // namespace

void bindRobots(py::module_& module) {
  bindJointsAndLinks();
  py::class_<Robot>(module, "Robot", "The joints and links at and below a node, by name.")
      .def(py::init([](const Node& root) { return Robot(root); }), "root"_a)
      .def_property_readonly("joints", [](const Robot& robot) { return byName(robot.joints()); })
      .def_property_readonly("links", [](const Robot& robot) { return byName(robot.links()); })
      .def_property_readonly("keyframes", &Robot::keyframes)
      .def(
          "set_joint",
          [](Robot& robot, const std::string& name, const py::object& value) {
            robot.setJoint(name, valuesFor(*robot.joint(name), value));
          },
          "name"_a, "value"_a, "In radians or metres. Joints that mimic it follow.")
      .def("set_joints", setJoints, "values"_a)
      .def(
          "joint_values",
          [](const Robot& robot) {
            return viewOf(Array<double>(robot.jointValues())).attr("copy")();
          },
          "Those of all joints in one row, laid out as MuJoCo's `qpos`.")
      .def(
          "set_joint_values",
          [](Robot& robot, const py::object& values) {
            robot.setJointValues(jointValuesOf(values));
          },
          "values"_a)
      .def("set_keyframe", &Robot::setKeyframe, "name"_a)
      .def("link_pose", &Robot::linkPose, "name"_a,
           "From the link's space to the one that the root is placed in.")
      .def(
          "link_poses", [](const Robot& robot) { return linkPosesOf(robot).attr("copy")(); },
          "The same for all links: (n, 4, 4).")
      .def("set_link_poses", setLinkPoses, "poses"_a, "rotations"_a = py::none(), py::kw_only(),
           "scalar_first"_a = false,
           "From matrices, or from positions and quaternions. With `scalar_first`, w leads those.")
      .def("settle", &Robot::settle,
           "Moves mimics and gimbals to where a new robot's joints put them.")
      .def("show_visuals", &Robot::showVisuals, "shown"_a = true)
      .def("show_collisions", &Robot::showCollisions, "shown"_a = true)
      .def("show_sites", &Robot::showSites, "shown"_a = true)
      .def("show_joint_frames", &Robot::showJointFrames, "length"_a = 0.1, "0 takes them away.");
}

}  // namespace coppice::python
