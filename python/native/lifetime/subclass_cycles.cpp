// Python's collector cannot see that a kept instance is held only for its C++ object's sake. So
// this does what that collector does, over the references of both languages: whatever has more
// holders than are found is held from outside, and so is all that it leads to. A kind of reference
// that is not followed here can only keep more alive.

#include <unordered_map>

#include "lifetime/subclasses.h"
#include "render/labels.h"
#include "render/picture_arrays.h"
#include "sensors/ray_hits.h"

namespace coppice::python {
namespace {

class CycleSearch {
 public:
  /// The objects whose kept instances nothing can reach.
  std::vector<const Object*> run() {
    for (PyObject* instance : keptInstances()) indexOf({.instance = instance});
    for (current_ = 0; current_ < vertices_.size(); ++current_) {
      vertices_[current_].firstEdge = edges_.size();
      if (const Object* object = vertices_[current_].object) {
        followObject(*object);
      } else if (const auto* labels = vertices_[current_].labels) {
        followLabels(**labels);
      } else {
        followInstance(vertices_[current_].instance);
      }
      vertices_[current_].endEdge = edges_.size();
    }
    markReachable();
    std::vector<const Object*> lost;
    for (const Vertex& vertex : vertices_) {
      const PyObject* instance = vertex.object ? keptInstanceOf(*vertex.object) : nullptr;
      if (instance && !vertices_[indices_.at(instance)].reachable) lost.push_back(vertex.object);
    }
    return lost;
  }

 private:
  /// An object of one language or the other, or the labels that several instances share.
  struct Vertex {
    const void* key() const {
      if (labels) return labels->get();
      return object ? static_cast<const void*>(object) : instance;
    }
    long holders() const {
      if (labels) return labels->use_count();
      return object ? holderCount(*object) : Py_REFCNT(instance);
    }

    PyObject* instance = nullptr;
    const Object* object = nullptr;
    const std::shared_ptr<const Labels>* labels = nullptr;
    long holdersFound = 0;
    std::size_t firstEdge = 0;
    std::size_t endEdge = 0;
    bool reachable = false;
  };

  std::size_t indexOf(const Vertex& vertex) {
    const auto [place, added] = indices_.try_emplace(vertex.key(), vertices_.size());
    if (added) vertices_.push_back(vertex);
    return place->second;
  }

  void link(const Vertex& target) {
    edges_.push_back(indexOf(target));
    ++vertices_[edges_.back()].holdersFound;
  }

  void link(const Object* object) {
    if (object) link({.object = object});
  }

  void link(const Path& path) {
    for (std::size_t depth = 0; depth < path.size(); ++depth) link(path[depth].get());
  }

  void link(const std::shared_ptr<const Labels>& labels) {
    if (labels) link({.labels = &labels});
  }

  /// An instance that a bound value holds, where Python's collector cannot see it.
  void linkMember(const py::object& member) {
    if (member) link({.instance = member.ptr()});
  }

  void followLabels(const Labels& labels) {
    for (const ObjectLabel& object : labels.objects) link(object.path);
    for (const Path& path : labels.linkPaths) link(path);
  }

  void followObject(const Object& object) {
    if (PyObject* instance = keptInstanceOf(object)) link({.instance = instance});
    if (const auto* group = dynamic_cast<const Group*>(&object)) {
      for (const std::shared_ptr<Node>& child : *group) link(child.get());
    } else if (const auto* shape = dynamic_cast<const Shape*>(&object)) {
      link(shape->mesh().get());
      link(shape->material().get());
    } else if (const auto* set = dynamic_cast<const VertexSet*>(&object)) {
      link(set->material().get());
    } else if (const auto* material = dynamic_cast<const Material*>(&object)) {
      for (const TextureProperty& property : textureProperties) {
        link(material->texture(property.slot).get());
      }
    }
  }

  /// The C++ value of an instance that owns one of that type.
  template <class T>
  static const T* valueOf(PyObject* instance) {
    const py::detail::type_info* type = py::detail::get_type_info(typeid(T));
    if (!PyObject_TypeCheck(instance, type->type)) return nullptr;
    const auto held = reinterpret_cast<py::detail::instance*>(instance)->get_value_and_holder();
    if (!held.holder_constructed()) return nullptr;
    py::detail::type_caster_base<T> caster;  // Unlike ours, it takes no lock.
    return caster.load(instance, false) ? static_cast<T*>(caster) : nullptr;
  }

  void followBoundValue(PyObject* instance) {
    link(valueOf<Object>(instance));
    if (const auto* scene = valueOf<Scene>(instance)) link(&scene->root());
    if (const auto* model = valueOf<Model>(instance)) link(model->root.get());
    if (const auto* path = valueOf<Path>(instance)) link(*path);
    if (const auto* hit = valueOf<Hit>(instance)) link(hit->path);
    if (const auto* rays = valueOf<ShapedHits>(instance)) {
      for (const auto& [id, path] : rays->hits.paths) link(path);
    }
    followPictures(instance);
  }

  void followPictures(PyObject* instance) {
    if (const auto* picture = valueOf<OnePicture>(instance)) {
      for (const auto& [id, path] : picture->paths) link(path);
      link(picture->labels);
      linkMember(picture->boundLabels);
    } else if (const auto* stack = valueOf<PictureStack>(instance)) {
      for (const auto& [id, path] : stack->paths) link(path);
      for (const auto& labels : stack->labels) link(labels);
      linkMember(stack->boundLabels);
    } else if (const auto* pair = valueOf<StereoPictures>(instance)) {
      linkMember(pair->left);
      linkMember(pair->right);
    } else if (const auto* shared = valueOf<SharedLabels>(instance)) {
      link(shared->labels);
      linkMember(shared->objects);
    } else if (const auto* object = valueOf<SharedObject>(instance)) {
      link(object->labels);
    }
  }

  bool isBound(PyObject* instance) const { return PyObject_TypeCheck(instance, boundBase_); }

  void followInstance(PyObject* instance) {
    if (isBound(instance) && isIdle(instance)) followBoundValue(instance);
    if (PyObject_IS_GC(instance) == 0) return;
    const auto visit = [](PyObject* target, void* context) {
      auto& search = *static_cast<CycleSearch*>(context);
      if (search.isWorthFollowing(target)) search.link({.instance = target});
      return 0;
    };
    Py_TYPE(instance)->tp_traverse(instance, visit, this);
  }

  /// Classes, modules and globals lead to the whole program, and seldom die.
  bool isWorthFollowing(PyObject* target) const {
    if (PyType_Check(target) || PyModule_Check(target)) return false;
    PyObject* source = vertices_[current_].instance;
    if (PyFunction_Check(source) && target == PyFunction_GET_GLOBALS(source)) return false;
    return PyObject_IS_GC(target) != 0 || isBound(target);
  }

  void markReachable() {
    std::vector<std::size_t> open;
    const auto mark = [&](std::size_t index) {
      if (!std::exchange(vertices_[index].reachable, true)) open.push_back(index);
    };
    for (std::size_t index = 0; index < vertices_.size(); ++index) {
      if (vertices_[index].holders() != vertices_[index].holdersFound) mark(index);
    }
    while (!open.empty()) {
      const Vertex vertex = vertices_[open.back()];
      open.pop_back();
      for (std::size_t edge = vertex.firstEdge; edge < vertex.endEdge; ++edge) mark(edges_[edge]);
    }
  }

  PyTypeObject* boundBase_ =
      reinterpret_cast<PyTypeObject*>(py::detail::get_internals().instance_base);
  std::vector<Vertex> vertices_;
  std::vector<std::size_t> edges_;
  std::unordered_map<const void*, std::size_t> indices_;
  std::size_t current_ = 0;
};

}  // namespace

void collectCyclesThroughCpp() {
  const auto callback = [](const std::string& phase, const py::dict& details) {
    constexpr int oldestGeneration = 2;
    if (phase != "start" || details["generation"].cast<int>() != oldestGeneration) return;
    stopKeeping(CycleSearch().run());
  };
  py::module_::import("gc").attr("callbacks").attr("append")(py::cpp_function(callback));
}

}  // namespace coppice::python
