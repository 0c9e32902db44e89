#include <algorithm>

#include "coppice/core/file.h"

#include "proc/graph_text.h"

namespace coppice::test {
namespace {

using namespace proc;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Editing : public testing::Test {
 protected:
  float result() const { return resultOf(graph.compile()); }
  bool has(std::string_view text) const { return graph.toXml().find(text) != std::string::npos; }

  void expectRefused(const std::function<void()>& edit, const char* words) const {
    const auto state = [&] {
      return std::tuple(graph.toXml(), graph.revision(), graph.undoName(), graph.redoName());
    };
    const auto before = state();
    EXPECT_THAT(edit, throwsWith(words));
    EXPECT_EQ(state(), before) << words;
  }

  /// The result becomes `(a + 4) / 2`.
  void addHalve() { graph.insertOnWire(graph.addNode("Kit::Halve"), {"outputs", "result"}); }

  Graph graph = Graph::parse(xmlSum(), "g.xml", kitEngine());
};

TEST_F(Editing, JoinsByTheSocketsThatFitBest) {
  const std::string halve = graph.addNode("Kit::Halve");
  EXPECT_EQ(graph.join({"sum", ""}, {halve, ""}), (Wire{{"sum", "output"}, {halve, "input"}}));
  // The one row is taken, so there is a new one.
  EXPECT_EQ(graph.join({halve, "output"}, {"outputs", ""}).to.socket, halve);
  EXPECT_EQ(graph.compile().run().get<float>(halve), 3.5);
  EXPECT_EQ(graph.join({"inputs", ""}, {"sum", "input2"}).from.socket, "input2");
  EXPECT_EQ(resultOf(graph.compile(), {{"input2", 10}}), 13);

  const std::string gear = graph.addNode("Kit::Gear");
  expectRefused([&] { graph.join({gear, "output"}, {"sum", ""}); },
                "no input that takes Kit::Gear");
  expectRefused([&] { graph.join({halve, "output"}, {"sum", ""}); }, "cycle");
  expectRefused([&] { graph.join({gear, "output"}, {"sum", "input1"}); }, "does not convert");
}

TEST_F(Editing, JoiningGivesAnUndecidedNodeTheWiresType) {
  const std::string gear = graph.addNode("Kit::Gear");
  const std::string choice = graph.addNode("Core::Switch");
  const auto before = std::tuple(graph.toXml(), graph.revision(), graph.undoName());
  EXPECT_EQ(graph.whyNotJoin({gear, "output"}, {choice, "ifTrue"}), "");
  EXPECT_EQ(std::tuple(graph.toXml(), graph.revision(), graph.undoName()), before);
  graph.join({gear, "output"}, {choice, "ifTrue"});
  EXPECT_EQ(graph.node(choice).outputs[0].socket.type->name, "Gear");

  graph.undo();
  graph.join({"sum", "output"}, {choice, "ifFalse"});
  EXPECT_THAT(graph.whyNotJoin({gear, "output"}, {choice, "ifTrue"}), HasSubstr("not convert"));
}

TEST_F(Editing, DissolvingNodesKeepsTheChainWhole) {
  addHalve();
  addHalve();
  EXPECT_EQ(result(), 1.75);
  graph.dissolveNodes({"halve2", "sum"});
  EXPECT_EQ(result(), 1.5);
  graph.undo();
  EXPECT_EQ(result(), 1.75);
}

TEST_F(Editing, FoldingIsLayoutAndGoesWithACopy) {
  expectRefused([&] { graph.setFolded("sum", true); }, "has no position");
  graph.setPosition("sum", {1, 2});
  const auto logic = graph.logicRevision();
  graph.setFolded("sum", true);
  EXPECT_EQ(graph.logicRevision(), logic);
  EXPECT_THAT(graph.problems(), IsEmpty());
  EXPECT_TRUE(graph.node(graph.paste(graph.copy({"sum"})).at(0)).folded);
  graph.setFolded("sum", false);
  EXPECT_FALSE(graph.node("sum").folded);
}

TEST_F(Editing, BuildsAGraphFromNothingAndWritesItTidily) {
  graph = Graph(kitEngine());
  graph.addNote({"1 < 2\nand so on", {0, -200}});
  graph.addModule("Kit", "K");
  graph.addRow(Table::Out, {"result", "Maths::Float"});
  const std::string version = graph.addNode("Kit::Version");
  const std::string sum = graph.addNode("maths::float::add");
  graph.connect({version, "output"}, {sum, "input1"});
  graph.connect({sum, "output"}, {"outputs", "result"});
  graph.setParameter(sum, "input2", "0.5");
  graph.setPosition(sum, {10, 0.1});
  EXPECT_EQ(result(), 2.5);
  EXPECT_EQ(graph.toXml(), R"(<?xml version="1.0" encoding="UTF-8"?>
<graph version="1">
  <modules>
    <module name="K" file="Kit"/>
    <module name="Maths"/>
  </modules>
  <output>
    <parameter name="result" type="Maths::Float"/>
  </output>
  <nodes>
    <node name="version" type="K::Version" version="2"/>
    <node name="add" type="Maths::Float::Add">
      <parameter name="input2" value="0.5"/>
    </node>
  </nodes>
  <connections>
    <connection><from node="version" socket="output"/><to node="add" socket="input1"/></connection>
    <connection><from node="add" socket="output"/><to node="outputs" socket="result"/></connection>
  </connections>
  <layout>
    <note x="0" y="-200" width="200" height="100">1 &lt; 2
and so on</note>
    <position node="add" x="10" y="0.1"/>
  </layout>
</graph>
)");
}

TEST_F(Editing, KeepsWhatItDoesNotUnderstandEvenInAFileWithErrors) {
  const std::string xml = R"(<!-- Licence -->
<?studio check?>
<graph xmlns:s="urn:studio" s:owner="a &amp; &quot;b&quot;&#10;c">
  <nodes>
    <!-- The drive -->
    <node name="x" type="Cogs::Spur" s:id="7"> <!-- not final -->
      <parameter name="teeth" value="1.50"/>
    </node>

    <s:review>Looks <b>good</b> <i/><![CDATA[ <so> far ]]></s:review>
  </nodes>
  <connections>
    <connection><from node="x" socket="shaft"/><to node="gone" socket="in"/></connection>
  </connections>
</graph>
)";
  const std::string windows = replaced(xml, "\n", "\r\n");
  EXPECT_EQ(Graph::parse(windows).toXml(), windows);
  graph = Graph::parse(xml);
  const NodeView node = graph.node("x");
  EXPECT_TRUE(node.missing);
  EXPECT_EQ(node.settings.at(0).text, "1.50");
  EXPECT_EQ(node.outputs.at(0).socket.name, "shaft");
  EXPECT_EQ(graph.problems().size(), 2U);
  graph.renameNode("x", "y");
  EXPECT_EQ(graph.toXml(), replaced(xml, R"("x")", R"("y")"));
}

TEST_F(Editing, ShowsSocketsWithTheirValuesAndWires) {
  const std::vector<NodeView> nodes = graph.nodes();
  ASSERT_EQ(nodes.size(), 3U);
  EXPECT_EQ(nodes[0].outputs.at(0).socket.name, "a");
  EXPECT_EQ(nodes[2].module, "Maths");
  EXPECT_TRUE(nodes[2].inputs[0].connected && !nodes[2].inputs[0].isSet);
  EXPECT_TRUE(!nodes[2].inputs[1].connected && nodes[2].inputs[1].isSet);
  EXPECT_EQ(nodes[2].inputs[1].text, "4");
  graph.resetParameter("sum", "input2");
  EXPECT_EQ(graph.node("sum").inputs[1].text, "0");
  EXPECT_EQ(graph.node(graph.addNode("Kit::Write")).info.kind, NodeKind::Exporter);
}

TEST_F(Editing, ARefusedEditChangesNothing) {
  addHalve();
  graph.addNode("Kit::Gear");
  graph.addNode("Kit::Field");
  graph.addNode("Core::Procedure", "call");
  graph.setMuted("gear", true);
  graph.undo();
  expectRefused([&] { graph.addNode("Kit::Hlave"); }, "did you mean 'Kit::Halve'");
  expectRefused([&] { graph.addNode("Kit::Halve", "outputs"); }, "already a node");
  expectRefused([&] { graph.renameNode("sum", "bell\a"); }, "control characters");
  expectRefused([&] { graph.removeNodes({"sum", "haleve"}); }, "did you mean 'halve'");
  expectRefused([&] { graph.setParameter("sum", "input2", "2,5"); }, "2,5");
  expectRefused([&] { graph.setParameter("call", "procedure", "g.xml"); }, "includes itself");
  expectRefused([&] { graph.connect({"gear", "output"}, {"sum", "input2"}); }, "does not convert");
  expectRefused([&] { graph.connect({"halve", "output"}, {"sum", "input2"}); }, "cycle");
  expectRefused([&] { graph.connect({"field", "output"}, {"halve", "input"}); }, "single value");
  expectRefused([&] { graph.connect({"field", "output"}, {"sum", "input2"}); }, "of 'halve'");
  expectRefused([&] { graph.connect({"sum", "output"}, {"call", "procedure"}); }, "a setting");
  expectRefused([&] { graph.insertOnWire("gear", {"sum", "input1"}); }, "no input that fits");
  expectRefused([&] { graph.insertOnWire("halve", {"sum", "input1"}); }, "cycle");
  expectRefused([&] { graph.addModule("Maths", "Sums"); }, "already loaded");
  expectRefused([&] { graph.removeModule("Maths"); }, "in use");
  expectRefused([&] { graph.addRow(Table::In, {"b", "Maths::Float", "tall"}); }, "tall");
  expectRefused([&] { graph.setPosition("sum", {NAN, 0}); }, "coordinate");
  expectRefused([&] { graph.paste("Dear all"); }, "not a graph");
  EXPECT_EQ(graph.whyNotConnect({"inputs", "a"}, {"sum", "input2"}), "");
  EXPECT_THAT(graph.whyNotConnect({"sum", "output"}, {"sum", "input2"}), HasSubstr("itself"));
}

TEST_F(Editing, ANewSettingDropsWhatItMakesUnfit) {
  const std::string node = graph.addNode("Core::Switch");
  graph.connect({node, "output"}, {"sum", "input2"});
  graph.setParameter(node, "ifFalse", "2");
  graph.setParameter(node, "condition", "false");
  graph.setParameter(node, "type", "Kit::Gear");
  EXPECT_EQ(graph.wires().size(), 2U);
  EXPECT_TRUE(has("condition") && !has("ifFalse"));
  EXPECT_EQ(result(), 7);
  graph.undo();
  EXPECT_EQ(result(), 5);
}

TEST_F(Editing, OffersTheNodeTypesThatFit) {
  const auto offers = [](const std::vector<TypeFit>& fits, std::string_view type) {
    const auto found = std::ranges::find(fits, type, &TypeFit::type);
    return found == fits.end() ? "" : found->socket;
  };
  const auto afterField = graph.typesAfter({graph.addNode("Kit::Field"), "output"});
  EXPECT_EQ(offers(afterField, "Maths::Float::Add"), "input1");
  EXPECT_EQ(offers(afterField, "Kit::Halve"), "");
  EXPECT_EQ(offers(graph.typesAfter({"sum", "output"}), "Kit::Halve"), "input");
  const auto before = graph.typesBefore({"outputs", "result"});
  EXPECT_EQ(offers(before, "Kit::Version"), "output");
  EXPECT_EQ(offers(before, "Kit::Gear") + offers(before, "Kit::Field"), "");
  EXPECT_TRUE(!before.front().converts && before.back().converts);
}

TEST_F(Editing, ExposesMovesAndRenamesRows) {
  addHalve();
  EXPECT_EQ(graph.expose({"sum", "input2"}, "b"), "b");
  EXPECT_EQ(result(), 3.5);
  EXPECT_EQ(resultOf(graph.compile(), {{"b", 1}}), 2);
  graph.expose({"halve", "input"});
  const Row exposed{"input", "Maths::Float", "8", "What is halved.", {-1e30, 1e30}};
  EXPECT_EQ(graph.rows(Table::In).back(), exposed);
  graph.moveRow(Table::In, "a", 2);
  graph.moveRow(Table::In, "input", 0);
  EXPECT_EQ(graph.rows(Table::In)[0], exposed);
  EXPECT_EQ(graph.rows(Table::In)[2].name, "a");
  graph.changeRow(Table::In, "input", {"c", "Maths::Integer", "20"});
  EXPECT_EQ(result(), 10);
  graph.removeRow(Table::In, "c");
  EXPECT_EQ(result(), 4);
}

TEST_F(Editing, CallersFollowAProceduresNames) {
  const std::string call = graph.group({"sum"}, "plus");
  EXPECT_EQ(graph.node(call).procedure, "plus");
  expectRefused([&] { graph.removeProcedure("plus"); }, "calls the procedure");
  graph.edit("plus");
  graph.changeRow(Table::In, "a", {"x", "Maths::Float"});
  graph.changeRow(Table::Out, "output", {"y", "Maths::Float"});
  graph.renameProcedure("plus", "more");
  EXPECT_EQ(graph.compile().run({{"x", 1}}).get<float>("y"), 5);
  graph.edit("");
  EXPECT_THAT(graph.procedures(), ElementsAre("more"));
  EXPECT_EQ(result(), 7);
  graph.undo();
  EXPECT_EQ(graph.editedProcedure(), "plus");
  graph.removeRow(Table::In, "x");
  graph.edit("");
  EXPECT_EQ(result(), 4);
}

TEST_F(Editing, GroupsKeepCommentsAndPlaces) {
  graph = Graph::parse(replaced(xmlSum(), "<node name", "<!-- Why four -->\n<node name"), "g.xml",
                       kitEngine());
  addHalve();
  graph.setPositions({{"sum", {0, 0}}, {"halve", {200, 40}}});
  const std::string call = graph.group({"sum", "halve"});
  EXPECT_EQ(graph.node(call).position, Vec2(100, 20));
  EXPECT_TRUE(has("<!-- Why four -->\n        <node name=\"sum\""));
  graph.setPosition(call, {1100, 20});
  EXPECT_THAT(graph.ungroup(call), ElementsAre("sum", "halve"));
  EXPECT_EQ(graph.node("halve").position, Vec2(1200, 40));
  EXPECT_TRUE(has("<nodes>\n    <!-- Why four -->\n    <node name=\"sum\""));
  EXPECT_THAT(graph.procedures(), IsEmpty());
  EXPECT_EQ(result(), 3.5);
  addHalve();
  expectRefused([&] { graph.group({"sum", "halve2"}); }, "would feed itself");
}

TEST_F(Editing, PastesIntoAFileWithOtherNamespacesAndProcedures) {
  addHalve();
  const std::string xml = graph.copy({graph.group({"sum"}), "halve"});
  EXPECT_THAT(graph.paste(xml), ElementsAre("halve2", "group2"));
  EXPECT_THAT(graph.procedures(), ElementsAre("group"));

  graph = Graph(kitEngine());
  graph.addModule("Kit", "Maths");
  graph.addProcedure("group");
  graph.addRow(Table::Out, {"result", "Maths::Float"});
  graph.paste(xml);
  graph.connect({"halve", "output"}, {"outputs", "result"});
  EXPECT_THAT(graph.procedures(), ElementsAre("group", "group2"));
  EXPECT_EQ(resultOf(graph.toXml()), 3.5);
}

TEST_F(Editing, PreviewsANodeDespiteErrorsElsewhere) {
  addHalve();
  graph.addNode("Core::Repeat");
  const std::vector<Problem> problems = graph.problems();
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_EQ(problems[0].node + "." + problems[0].socket, "repeat.procedure");
  EXPECT_THAT([&] { graph.compile(); }, throwsWith("no procedure is named"));
  EXPECT_EQ(graph.preview({"sum", "output"}).run({{"a", 1}}).get<float>("output"), 5);
  EXPECT_EQ(graph.preview({"inputs", "a"}).run().get<float>("a"), 3);
}

TEST_F(Editing, TransactionsAreOneStepOrNone) {
  graph.transact("Halve it", [&] { addHalve(); });
  EXPECT_EQ(graph.undoName(), "Halve it");
  expectRefused(
      [&] {
        graph.transact("Both", [&] {
          addHalve();
          graph.undo();
        });
      },
      "within a transaction");
  EXPECT_EQ(result(), 3.5);
  EXPECT_TRUE(graph.undo());
  EXPECT_FALSE(graph.undo());
  EXPECT_EQ(result(), 7);
  EXPECT_EQ(graph.redoName(), "Halve it");
}

TEST_F(Editing, ADragIsOneStep) {
  for (int turn = 0; turn < 20; ++turn) {
    graph.transact(
        "Drag", [&] { graph.setParameter("sum", "input2", std::to_string(turn)); }, 1 + turn / 10);
  }
  graph.undo();
  EXPECT_EQ(result(), 3 + 9);
  graph.undo();
  EXPECT_EQ(result(), 3 + 4);
  while (graph.redo()) continue;
  EXPECT_EQ(result(), 3 + 19);
}

TEST_F(Editing, KnowsWhatIsSavedAndWhatIsLayout) {
  const ScratchFolder folder;
  EXPECT_TRUE(graph.modified());
  graph.save(folder / "oak.xml");
  EXPECT_EQ(graph.name(), "oak");
  const auto [revision, logic] = std::pair(graph.revision(), graph.logicRevision());
  graph.setParameter("sum", "input2", "4");
  EXPECT_FALSE(graph.modified());
  graph.changeNote(graph.addNote({"Old"}), {"New", {1, 2}, {3, 4}});
  EXPECT_THAT(Graph::parse(graph.toXml()).notes(), ElementsAre(Note{"New", {1, 2}, {3, 4}}));
  EXPECT_TRUE(graph.modified() && graph.revision() > revision && graph.logicRevision() == logic);
  while (graph.undo()) continue;
  EXPECT_FALSE(graph.modified() || Graph::open(folder / "oak.xml").modified());
}

TEST_F(Editing, SeesChangesToCalledFilesOnRefresh) {
  const ScratchFolder folder;
  writeFile(folder / "top.xml", xmlGraph(xmlCall("c", "sum.xml"), xmlThrough("c.a", "c.result")));
  graph = Graph::open(folder / "top.xml", kitEngine());
  EXPECT_THAT(graph.problems(), Not(IsEmpty()));
  writeFile(folder / "sum.xml", xmlSum());
  graph.refresh();
  EXPECT_EQ(result(), 7);
}

TEST_F(Editing, LaysOutATreeWithoutCrossings) {
  // Node k is fed by 2k and 2k + 1. They are added in a scrambled order.
  const auto name = [](int number) { return fmt::format("n{}", number); };
  for (int turn = 0; turn < 15; ++turn) graph.addNode("Maths::Float::Add", name(turn * 7 % 15 + 1));
  graph.connect({name(1), "output"}, {"sum", "input2"});
  for (int child = 2; child < 16; ++child) {
    graph.connect({name(child), "output"}, {name(child / 2), child % 2 ? "input2" : "input1"});
  }
  const Positions positions = graph.automaticLayout([](const NodeView&) { return Vec2(100, 50); });
  for (int child = 2; child < 16; ++child) {
    EXPECT_LT(positions.at(name(child)).x + 100, positions.at(name(child / 2)).x);
    if (std::has_single_bit(static_cast<unsigned>(child))) continue;
    EXPECT_LT(positions.at(name(child - 1)).y + 50, positions.at(name(child)).y) << child;
  }
}

}  // namespace
}  // namespace coppice::test
