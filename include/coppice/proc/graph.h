#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/core/math.h"
#include "coppice/proc/engine.h"
#include "coppice/proc/graph_parts.h"

namespace coppice::detail::graphfile {
class Session;
}

namespace coppice::proc {

/// What `Graph::save` did besides writing the graph.
struct SaveReport {
  std::vector<std::filesystem::path> copies{};  ///< The files that it made beside the graph.
  std::vector<Warning> warnings{};              ///< About references that may not have followed.
};

/// A graph file that is open for editing, with or without errors. An edit that is refused throws an
/// `Error` and changes nothing; any other is one step to undo. Nodes are known by their names, and
/// the tables are the nodes `inputs` and `outputs`. One thread at a time may use it.
class Graph {
 public:
  /// An empty graph.
  explicit Graph(Engine engine = Engine::shared());
  Graph(Graph&&) noexcept;
  Graph& operator=(Graph&&) noexcept;
  ~Graph();

  // The file

  /// Throws only if the file cannot be read, is not XML, or is no graph of a known version.
  static Graph open(const std::filesystem::path& file, Engine engine = Engine::shared());
  /// Opens `xml` as unsaved changes to `file`, which may be empty or not exist.
  static Graph parse(std::string_view xml, const std::filesystem::path& file = {},
                     Engine engine = Engine::shared());

  std::string toXml() const;
  /// Writes `file`, which becomes the graph's file. If that is in another folder, the files that
  /// the graph uses from its old one are copied there, never over others, and its references
  /// follow. If it throws, nothing has changed.
  SaveReport save(const std::filesystem::path& file);
  /// Makes a file from anywhere one of the graph's own: `save` copies it beside the graph, if a
  /// reference leads to it. It gives no leave to read: see `Engine::allowReading`.
  void adopt(const std::filesystem::path& file);
  /// Empty until the graph has one.
  const std::filesystem::path& file() const;
  const Engine& engine() const;

  /// Whether there is anything to save.
  bool modified() const;
  /// Goes up whenever anything that the graph reports may have changed.
  std::uint64_t revision() const;
  /// The same, but for positions and notes: a preview need run again only when this goes up.
  std::uint64_t logicRevision() const;
  /// Looks again for missing modules, and for changes to the files that the graph calls.
  void refresh();

  // Modules

  std::vector<ModuleUse> modules() const;
  /// Loads a module under the namespace `name`, which is by default the module's.
  void addModule(std::string_view module, std::string_view name = {});
  /// Refused while something uses it.
  void removeModule(std::string_view name);

  // Procedures. To these functions, the main procedure's name is the empty string.

  /// What the main procedure is called: the graph's `name`, or else the file's stem.
  std::string name() const;
  /// The file's sub-procedures.
  std::vector<std::string> procedures() const;
  void addProcedure(std::string_view name);
  /// The nodes that call it follow.
  void renameProcedure(std::string_view name, std::string_view newName);
  /// Refused while a node calls it.
  void removeProcedure(std::string_view name);
  /// Chooses the procedure that everything below works on. Undo and redo go where their step was.
  void edit(std::string_view procedure);
  std::string editedProcedure() const;

  // Nodes

  /// The two tables, and then the rest in the order of the file.
  std::vector<NodeView> nodes() const;
  NodeView node(std::string_view name) const;
  /// Gives the node's name, which is made from the type's unless given. `type` starts with one of
  /// the file's namespaces, or with the name of a module, which is then added.
  std::string addNode(std::string_view type, std::string_view name = {});
  /// Removes their wires too. The tables stay.
  void removeNodes(const std::vector<std::string>& names);
  /// The same, but what they fed is then fed by what fed them, where that fits.
  void dissolveNodes(const std::vector<std::string>& names);
  void renameNode(std::string_view name, std::string_view newName);
  /// A muted node passes its first fitting input to each output.
  void setMuted(std::string_view node, bool muted);
  /// Sets a setting or an input. Wires and parameters that a new setting makes unfit are removed.
  void setParameter(std::string_view node, std::string_view name, std::string_view text);
  void resetParameter(std::string_view node, std::string_view name);

  // Wires

  std::vector<Wire> wires() const;
  /// Why `connect` would refuse. Empty if it would not.
  std::string whyNotConnect(const SocketRef& from, const SocketRef& to) const;
  /// Replaces the wire that the input `to` had.
  void connect(const SocketRef& from, const SocketRef& to);
  /// Connects as a person who drops a wire means it, and gives the wire. An empty socket stands
  /// for the node's that fits best, or for a new row of a table. A node whose type was never chosen
  /// takes the wire's.
  Wire join(const SocketRef& from, const SocketRef& to);
  /// Why `join` would refuse. Empty if it would not.
  std::string whyNotJoin(const SocketRef& from, const SocketRef& to) const;
  void disconnect(const SocketRef& to);
  /// Leads the wire that ends at `to` through `node`, by the sockets that fit best.
  void insertOnWire(std::string_view node, const SocketRef& to);
  /// The node types, of all the engine's modules, that an output could feed. The best come first.
  std::vector<TypeFit> typesAfter(const SocketRef& output) const;
  /// Those that could feed an input.
  std::vector<TypeFit> typesBefore(const SocketRef& input) const;

  // Tables. The wires and parameters of the file's nodes follow a new name, and go if left unfit.

  std::vector<Row> rows(Table table) const;
  void addRow(Table table, const Row& row);
  /// Also renames it, if `row` has another name.
  void changeRow(Table table, std::string_view name, const Row& row);
  void moveRow(Table table, std::string_view name, std::size_t index);
  void removeRow(Table table, std::string_view name);
  /// Feeds a node's input from a new row with its type, range and value. Gives the row's name.
  std::string expose(const SocketRef& input, std::string_view name = {});

  // Groups and the clipboard

  /// Moves nodes into a new procedure. Gives the name of the node that now calls it.
  std::string group(const std::vector<std::string>& nodes, std::string_view procedure = {});
  /// Replaces such a node by its procedure's nodes, and gives their names. The procedure is removed
  /// if nothing else calls it.
  std::vector<std::string> ungroup(std::string_view node);
  /// A graph file with these nodes, the wires among them, and the procedures that they call.
  std::string copy(const std::vector<std::string>& nodes) const;
  /// Adds the nodes of any graph file, moved by `offset`, and gives their new names.
  std::vector<std::string> paste(std::string_view xml, const Vec2& offset = {});

  // Layout. A position is that of a top left corner, and y runs down.

  void setPosition(std::string_view node, const Vec2& position);
  void setPositions(const Positions& positions);
  /// Refused for a node without a position.
  void setFolded(std::string_view node, bool folded);
  /// Positions in columns, with wires that run left to right and seldom cross. Without `sizeOf`, a
  /// node is 180 wide and as tall as its sockets need.
  Positions automaticLayout(const std::function<Vec2(const NodeView&)>& sizeOf = {}) const;
  std::vector<Note> notes() const;
  /// Gives its index.
  std::size_t addNote(const Note& note);
  void changeNote(std::size_t index, const Note& note);
  void removeNote(std::size_t index);

  // Running

  /// The errors and warnings of the whole file, and of the files that it calls.
  std::vector<Problem> problems() const;
  /// The edited procedure as it is now. Throws if it has errors.
  Procedure compile() const;
  /// A procedure with the same inputs, whose one output is `output`. Only errors in the input table
  /// and in what feeds it throw.
  Procedure preview(const SocketRef& output) const;

  // History

  /// Makes one step of all that `edits` does, or of none of it if it throws. A step joins the one
  /// before if both have the same `mergeKey` other than 0, as the moves of one drag should.
  void transact(std::string_view name, const std::function<void()>& edits,
                std::uint64_t mergeKey = 0);
  /// The name of the step, such as `Add node`. Empty if there is none.
  std::string undoName() const;
  std::string redoName() const;
  /// False if there was no step.
  bool undo();
  bool redo();

 private:
  explicit Graph(std::unique_ptr<detail::graphfile::Session> session);

  std::unique_ptr<detail::graphfile::Session> session_;
};

}  // namespace coppice::proc
