#include "coppice/core/file.h"

#include "proc/graph_text.h"

namespace coppice::test {
namespace {

using namespace proc;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
namespace fs = std::filesystem;

std::string sumWith(std::string_view old, std::string_view with) {
  return replaced(xmlSum(), old, with);
}

std::string callingGraph(std::string_view procedure, std::string_view rest = {}) {
  return xmlGraph(xmlCall("call", procedure), xmlThrough("call.a", "call.result"), rest);
}

std::string callingProcedure(std::string_view name, std::string_view callee) {
  return xmlProcedure(name, xmlCall("call", callee), xmlThrough("call.a", "call.result"));
}

std::string halvingProcedure(std::string_view name) {
  return xmlProcedure(name, xmlNode("h", "Kit::Halve"), xmlThrough("h.input", "h.output"));
}

TEST(GraphFile, RunsWithoutWarningsAndIsFoundByItsNameOrStem) {
  Engine engine = kitEngine();
  EXPECT_THAT(engine.loadFromMemory(xmlSum(), "trees/oak.xml").warnings(), IsEmpty());
  engine.loadFromMemory(sumWith("<graph>", R"(<graph name="ash">)"), "other.xml");
  EXPECT_EQ(resultOf(engine.find("oak")), 7);
  EXPECT_EQ(resultOf(engine.find("ash"), {{"a", 1}}), 5);
}

TEST(GraphFile, TakesSectionsInAnyOrderAndNamesInAnyCase) {
  EXPECT_EQ(resultOf("<graph><connections>" + xmlWire("n.output", "outputs.result") +
                     "</connections><nodes>" + xmlNode("n", "k::HALVE") + R"(</nodes>
      <output><parameter name="result" type="mAtHs::fLoAt"/></output>
      <modules><module name="K" file="kit"/></modules></graph>)"),
            4);
}

TEST(GraphFile, ReadsUtf16AndWindowsLineEnds) {
  std::string wide = "\xFF\xFE";
  for (const char letter : replaced(sumWith("input2", "input3"), "\n", "\r\n")) {
    wide += {letter, '\0'};
  }
  expectOne(errorsOf(wide), {"line 6", "input3"});
}

TEST(GraphFile, RepairsCurlyQuotesPrimesAndHardSpacesWithAWarning) {
  for (const char* curly : {"value=”4″", "value=“4”", "value=‘4’", "value=\"4″", "value = ”4\""}) {
    const std::string xml = sumWith(R"(value="4")", curly);
    EXPECT_EQ(resultOf(xml), 7) << curly;
    expectOne(warningsOf(xml), {"line 6", "curly quotes"});
  }
  for (const char* spaced : {"<node\u00A0name", "<node \u00A0name", "\u00A0\u00A0<node name"}) {
    EXPECT_EQ(resultOf(sumWith("<node name", spaced)), 7);
    expectOne(warningsOf(sumWith("<node name", spaced)), {"line 6", "hard spaces"});
  }
}

TEST(GraphFile, LeavesCurlyQuotesAloneInValuesAndComments) {
  const std::string words = "a=”b” c=“5″\u00A0nail”";
  const std::string xml =
      sumWith(R"(default="3"/>)", fmt::format(R"(description="{0}"/><!-- <x {0}> -->)", words));
  const Procedure procedure = kitEngine().loadFromMemory(xml, "g.xml");
  EXPECT_THAT(procedure.warnings(), IsEmpty());
  EXPECT_EQ(procedure.inputs()[0].description, words);
  EXPECT_THAT(Graph::parse(xml).toXml(), HasSubstr(fmt::format("<!-- <x {}> -->", words)));
}

TEST(GraphFile, WarnsOfUnusedNodesButNotOfExporters) {
  const std::string writer = xmlNode("h", "Kit::Halve") + xmlNode("w", "Kit::Write");
  const std::string xml = xmlGraph(xmlNode("idle", "Kit::Halve") + xmlCall("call", "p"), "",
                                   xmlProcedure("p", writer, xmlWire("h.output", "w.input")));
  expectOne(warningsOf(xml), {"g.xml: line 6", "'idle'", "no output"});
  const ScratchFolder folder;
  kitEngine().loadFromMemory(xml, "g.xml").run({}, {.outputFolder = folder.path()});
  EXPECT_THAT(readFile(folder / "number.txt"), ElementsAre('4'));
}

TEST(GraphFile, WarnsOfMisspeltMarkupButNotOfForeignMarkup) {
  expectOne(warningsOf(sumWith("default=", "defualt=")), {"line 3", "did you mean 'default'"});
  expectOne(warningsOf(sumWith("<nodes>", "<nodes><Node/>")), {"line 5", "did you mean 'node'"});
  EXPECT_THAT(warningsOf(sumWith("<nodes>", R"(<nodes studio="1"><review/>)")), IsEmpty());
  expectOne(warningsOf(sumWith("default=", "value=")), {"line 3", "did you mean 'default'"});
  expectOne(warningsOf(sumWith("<input>", "<input><param/>")), {"did you mean 'parameter'"});
  expectOne(warningsOf(sumWith("default=", R"(field="yes" default=)")), {"'field'", "'yes'"});
}

TEST(GraphFile, AnErrorComesWithTheMisspeltMarkupThatMayExplainIt) {
  const std::string xml = replaced(sumWith("<input>", "<inputs>"), "</input>", "</inputs>");
  EXPECT_THAT(errorsOf(xml), ElementsAre(HasSubstr("no such row"), HasSubstr("mean 'input'")));
}

TEST(GraphFile, AMissingModuleIsAWarningUntilUsedAndThenOneError) {
  const auto listing = [](const std::string& xml) {
    return replaced(xml, "</modules>", R"(<module name="Cogs"/></modules>)");
  };
  expectOne(warningsOf(listing(xmlSum())), {"line 2", "'Cogs' was not found"});
  expectOne(errorsOf(listing(xmlGraph(xmlNode("x", "Cogs::Spur") + xmlNode("y", "Cogs::Worm"),
                                      xmlThrough("x.in", "y.out")))),
            {"line 6", "'x'", "'Cogs' was not found"});
}

TEST(GraphFile, OnlyTheStemOfAModulesFileCounts) {
  for (const char* file : {"/no/where/Maths.so", R"(C:\bin\Maths.dll)", "OldMaths.dll"}) {
    EXPECT_EQ(resultOf(sumWith(R"("Maths"/>)", fmt::format(R"("Maths" file="{}"/>)", file))), 7);
  }
  expectOne(warningsOf(sumWith(R"("Kit"/>)", R"("Kit" file="OldKit.dll"/>)")), {"'OldKit'"});
}

TEST(GraphFile, CannotLoadALibraryBesideItOrByPath) {
  const ScratchFolder folder;
  std::string lines;
  for (const std::string name : {"Cogs.so", "libCogs.so", "coppice_Cogs.so"}) {
    writeFile(folder / name, "Loading this would give another message.");
    lines += fmt::format(R"(<module name="{0}" file="{1}"/><module name="x{0}" file="./{0}"/>)",
                         name, (folder / name).string());
  }
  writeFile(folder / "g.xml", sumWith("</modules>", lines + "</modules>"));
  const Procedure procedure = kitEngine().load(folder / "g.xml");
  ASSERT_EQ(procedure.warnings().size(), 6U);
  for (const Warning& warning : procedure.warnings()) {
    EXPECT_THAT(warning.cause, HasSubstr("was not found"));
  }

  Engine trusting = kitEngine();
  trusting.addModuleFolder(folder.path());
  EXPECT_THAT(trusting.load(folder / "g.xml").warnings()[0].cause, HasSubstr("cannot be used"));
}

TEST(GraphFile, EachFaultGivesOneErrorThatPlacesIt) {
  struct Fault {
    std::string old;
    std::string with;
    std::vector<std::string> words;
  };
  const std::string add = R"("Maths::Float::Add")";
  const std::string row = R"(type="Maths::Float" default="3")";
  const std::string kit = R"(<module name="Kit"/>)";
  const std::string end = "</connections>";
  const std::vector<Fault> faults{
      {"::Add", "::Adf", {"g.xml: line 6", "'sum'", "did you mean 'Maths::Float::Add'"}},
      {add, R"("Mahts::Float::Add")", {"line 6", "did you mean 'Maths'"}},
      {add, R"("Add")", {"line 6", "does not start with a module"}},
      {add, R"("")", {"line 6", "no type"}},
      {add, add + R"( version="2")", {"line 6", "'sum'", "version 2"}},
      {add, add + R"( version="new")", {"line 6", "'new' is not a version"}},
      {R"(<module name="Maths"/>)", "", {"line 6", R"(add <module name="Maths"/>)"}},
      {kit,
       R"(<module name="Sums" file="Maths"/>)",
       {"line 2", "'Sums'", "already loaded as 'Maths'"}},
      {kit, R"(<module name="MATHS" file="Kit"/>)", {"line 2", "'MATHS' is already taken"}},
      {kit, "<module/>", {"line 2", "needs a name"}},
      {R"("4")", R"("2,5")", {"line 6", "'sum'", "'input2'", "2,5"}},
      {R"(value="4")", "", {"line 6", "needs a name and a value"}},
      {R"(value="4")", R"(value="4" type="Kit::Gear")", {"line 6", "does not convert"}},
      {R"("input2")", R"("imput2")", {"line 6", "did you mean 'input2'"}},
      {"</node>", xmlParameter("input2", "5") + "</node>", {"'input2'", "already set (line 6)"}},
      {"</nodes>", xmlNode("sum", "Kit::Gear") + "</nodes>", {"line 7", "already taken (line 6)"}},
      {"</nodes>", xmlNode("inputs", "Kit::Gear") + "</nodes>", {"line 7", "a table"}},
      {"</nodes>", "<node/></nodes>", {"line 7", "needs a name"}},
      {R"(node="sum")", R"(node="sun")", {"line 8", "'sun'", "did you mean 'sum'"}},
      {R"("input1")", R"("inptu1")", {"line 8", "'sum'", "did you mean 'input1'"}},
      {R"("input1")", R"("output")", {"line 8", "it is an output"}},
      {R"(socket="result")", R"(socket="reslut")", {"line 9", "did you mean 'result'"}},
      {R"(socket="a")", "", {"line 8", "one <from> and one <to>"}},
      {end, xmlWire("inputs.a", "sum.input1") + end, {"line 10", "'input1'", "(line 8)"}},
      {end, xmlWire("sum.output", "inputs.a") + end, {"line 10", "input table"}},
      {end, xmlWire("sum.output", "sum.input2") + end, {"line 10", "cycle: 'sum' -> 'sum'"}},
      {row, R"(type="Maths::Flaot")", {"line 3", "input 'a'", "did you mean 'Maths::Float'"}},
      {row, R"(type="Float")", {"line 3", "did you mean 'Maths::Float'"}},
      {row, R"(type="Kit::Gear")", {"line 8", "'input1'", "Kit::Gear does not convert"}},
      {row, row + R"( min="5")", {"line 3", "out of range"}},
      {row, row + R"( min="5" max="1")", {"line 3", "greater than max"}},
      {row, row + R"( max="1,5")", {"line 3", "'1,5'"}},
      {"</input>", R"(<parameter name="a" type="Core::String"/></input>)", {"already taken"}},
      {"</input>", R"(<parameter name="b" type="Core::Choice"/></input>)", {"needs a list"}},
      {"</input>",
       R"(<parameter name="b" type="Core::String" field="true"/></input>)",
       {"no fields"}},
      {"<graph>", R"(<graph version="2"><nodes><node/></nodes>)", {"line 1", "version 2"}},
      {"<graph>", R"(<graph version="0">)", {"line 1", "'0' is not a version"}},
      {"graph>", "robot>", {"line 1", "'robot'"}},
      {"</graph>", "</graph><graph/>", {"line 10", "follows </graph>"}},
      {"</graph>", "</graph>Thanks!", {"line 10", "'Thanks!'"}},
      {"</nodes>", "</node>", {"line 7", "not well formed"}},
      {"<nodes>", R"(<nodes a="1" a="2">)", {"line 5", "'a' is given twice"}},
      {"<nodes>", R"(<nodes a="&#xD800;">)", {"line 5", "character reference"}},
      {"<nodes>", "<nodes>\x01", {"line 5", "control character"}},
      {"<graph>", R"(<!DOCTYPE graph [<!ENTITY a "b">]><graph>)", {"line 1", "entities"}}};
  for (const Fault& fault : faults)
    expectOne(errorsOf(sumWith(fault.old, fault.with)), fault.words);
}

TEST(GraphFile, ReportsAllErrorsTogetherInTheOrderOfTheirLines) {
  const std::string xml = xmlGraph(
      xmlNode("x", "Kit::Hlave") + xmlNode("y", "Kit::Halve", xmlParameter("input", "tall")),
      xmlWire("y.out", "x.any"), xmlProcedure("uncalled", xmlNode("z", "Kit::No"), ""));
  EXPECT_THAT(errorsOf(xml), ElementsAre(HasSubstr("g.xml: line 6: node 'x'"),
                                         HasSubstr("g.xml: line 7: node 'y', socket 'input'"),
                                         HasSubstr("g.xml: line 9: node 'y', socket 'out'"),
                                         HasSubstr("g.xml: line 11: node 'z'")));
}

TEST(GraphFile, SpellsOutACycleAlongItsFlow) {
  const auto halve = [](const char* name) { return xmlNode(name, "Kit::Halve"); };
  expectOne(errorsOf(xmlGraph(halve("x") + halve("y") + halve("z"),
                              xmlWire("x.output", "y.input") + xmlWire("y.output", "z.input") +
                                  xmlWire("z.output", "x.input"))),
            {"cycle: 'x' -> 'y' -> 'z' -> 'x'"});
}

TEST(GraphFile, FollowsFieldsToTheSocketThatRefusesThem) {
  const std::string wires = xmlWire("f.output", "sum.input1") + xmlWire("sum.output", "h.input") +
                            xmlWire("h.output", "outputs.result");
  const auto from = [&](const std::string& source) {
    return xmlGraph(source + xmlNode("sum", "Maths::Float::Add") + xmlNode("h", "Kit::Halve"),
                    wires);
  };
  for (const char* type : {"Kit::Field", "Kit::FieldByDefault"}) {
    expectOne(errorsOf(from(xmlNode("f", type))), {"line 11", "'h'", "'sum.output' is a field"});
  }
  EXPECT_EQ(resultOf(from(xmlNode("f", "Kit::FieldByDefault", xmlParameter("input", "5")))), 2.5);

  const std::string out =
      xmlGraph(xmlNode("f", "Kit::Field"), xmlWire("f.output", "outputs.result"));
  expectOne(errorsOf(out), {"output 'result'", "is a field"});
  const std::string allowed = replaced(out, R"("result" type)", R"("result" field="true" type)");
  EXPECT_TRUE(kitEngine().loadFromMemory(allowed, "g.xml").run()["result"].isField());
}

TEST(GraphFile, RowsHaveRangesChoicesAndDefaults) {
  const Procedure procedure = kitEngine().loadFromMemory(R"(<graph><input>
    <parameter name="floors" type="Maths::Integer" min="2" max="9" description="How many."/>
    <parameter name="tree" type="Core::Choice" choices="oak, silver birch"/>
    <parameter name="mask" type="Maths::Float" field="true"/>
    <parameter name="tint" type="Maths::Color" min="0.5"/></input>
    <output><parameter name="result" type="Maths::Float" default="1.5"/></output></graph>)",
                                                         "g.xml");
  const std::vector<Socket>& inputs = procedure.inputs();
  EXPECT_EQ(inputs[0].range, (Range{2, 9}));
  EXPECT_EQ(inputs[0].defaultValue.as<int>(), 2);
  EXPECT_EQ(inputs[0].description, "How many.");
  EXPECT_THAT(inputs[1].choices, ElementsAre("oak", "silver birch"));
  EXPECT_EQ(inputs[1].defaultValue.as<Choice>().name, "oak");
  EXPECT_EQ(inputs[2].field, FieldRole::Allowed);
  EXPECT_EQ(inputs[3].defaultValue.as<Rgba>(), Rgba(0.5F, 0.5F, 0.5F, 1));
  EXPECT_EQ(resultOf(procedure), 1.5);
}

TEST(GraphFile, ANodeKeepsTheVersionThatItWasSavedWith) {
  const std::string xml =
      xmlGraph(xmlNode("v", "Kit::Version"), xmlWire("v.output", "outputs.result"));
  EXPECT_EQ(resultOf(xml), 1);
  EXPECT_EQ(resultOf(replaced(xml, R"(name="v")", R"(name="v" version="2")")), 2);
}

TEST(GraphFile, AMutedNodePassesItsFirstFittingInput) {
  Engine engine = kitEngine();
  const std::string xml = xmlGraph(xmlNode("h", "Kit::Halve"), xmlThrough("h.input", "h.output"));
  EXPECT_EQ(resultOf(engine.loadFromMemory(xml, "g.xml")), 1.5);
  const std::string muted = replaced(xml, R"(name="h")", R"(name="h" muted="true")");
  EXPECT_EQ(resultOf(engine.loadFromMemory(muted, "g.xml")), 3);
}

TEST(GraphFile, RefusesEveryTruncationAndAbsurdDepth) {
  Engine engine = kitEngine();
  for (const std::string& xml : {xmlSum(), sumWith("\"", "”")}) {
    for (std::size_t length = 0; length < xml.size(); ++length) {
      EXPECT_THROW(engine.loadFromMemory(xml.substr(0, length), "g.xml"), Error) << length;
    }
  }
  const std::string opens(100'000, '(');
  const std::string closes(opens.size(), ')');
  std::string deep = "<graph>";
  for (const char mark : opens + closes) deep += mark == '(' ? "<a>" : "</a>";
  expectOne(errorsOf(deep + "</graph>"), {"nested more than 100 deep"});
}

TEST(GraphFile, LoadsAndRunsAChainOfAHundredThousandNodes) {
  constexpr int length = 100'000;
  std::string nodes;
  std::string wires;
  std::string last = "inputs.a";
  for (int index = 0; index < length; ++index) {
    const std::string name = fmt::format("n{}", index);
    nodes += xmlNode(name, "Maths::Float::Add", xmlParameter("input2", "1"));
    wires += xmlWire(last, name + ".input1");
    last = name + ".output";
  }
  EXPECT_EQ(resultOf(xmlGraph(nodes, wires + xmlWire(last, "outputs.result"))), length + 3);
}

TEST(GraphFile, LeavesOutTheMiddleOfALongCycle) {
  std::string nodes;
  std::string wires;
  for (int index = 0; index < 1000; ++index) {
    nodes += xmlNode(fmt::format("n{}", index), "Kit::Halve");
    wires +=
        xmlWire(fmt::format("n{}.output", index), fmt::format("n{}.input", (index + 1) % 1000));
  }
  expectOne(errorsOf(xmlGraph(nodes, wires)), {"'n14' -> (970 more) -> 'n985'"});
}

TEST(Subprocedures, AreFoundInTheFileAndRelativeToTheCallingFile) {
  EXPECT_EQ(resultOf(callingGraph("half", halvingProcedure("half"))), 1.5);
  const ScratchFolder folder;
  fs::create_directory(folder / "parts");
  writeFile(folder / "top.xml", callingGraph(R"(parts\middle.xml)"));
  writeFile(folder / "parts/middle.xml", callingGraph("../leaf.xml#half"));
  writeFile(folder / "leaf.xml", xmlGraph("", "", halvingProcedure("half")));
  EXPECT_EQ(resultOf(kitEngine().load(folder / "top.xml")), 1.5);
}

TEST(Subprocedures, ReportTheirErrorsOnceAndLetTheirCallersBeChecked) {
  expectOne(errorsOf(callingGraph("hafl", halvingProcedure("half"))),
            {"line 6", "did you mean 'half'"});
  expectOne(errorsOf(callingGraph("absent.xml")), {"line 6", "no file 'absent.xml'"});
  expectOne(errorsOf(callingGraph("p", halvingProcedure("p") + halvingProcedure("p"))),
            {"already a procedure 'p'"});
  const ScratchFolder folder;
  writeFile(folder / "bad.xml", sumWith("::Add", "::Adf"));
  writeFile(folder / "top.xml", xmlGraph(xmlCall("x", "bad.xml") + xmlCall("y", "./bad.xml"),
                                         xmlThrough("x.a", "y.reslut")));
  std::vector<std::string> messages;
  for (const Problem& problem : Graph::open(folder / "top.xml", kitEngine()).problems()) {
    messages.push_back(problem.message());
  }
  EXPECT_THAT(messages, ElementsAre(HasSubstr("top.xml: line 10"), HasSubstr("bad.xml: line 6")));
}

TEST(Subprocedures, MayNotIncludeThemselves) {
  expectOne(errorsOf(callingGraph("g.xml")), {"line 6", "includes itself: 'g' -> 'g'"});
  expectOne(errorsOf(callingGraph("p", callingProcedure("p", "q") + callingProcedure("q", "p"))),
            {"includes itself: 'p' -> 'q' -> 'p'"});
  const ScratchFolder folder;
  writeFile(folder / "one.xml", callingGraph("two.xml"));
  writeFile(folder / "two.xml", callingGraph("one.xml"));
  EXPECT_THAT([&] { kitEngine().load(folder / "one.xml"); },
              throwsWith("two.xml: line 6", "'one' -> 'two.xml' -> 'one'"));
}

TEST(Subprocedures, NestSixtyFourDeepWhicheverComesFirst) {
  const auto nested = [](int depth) {
    std::string procedures = halvingProcedure("p1");
    for (int level = 2; level <= depth; ++level) {
      procedures += callingProcedure(fmt::format("p{}", level), fmt::format("p{}", level - 1));
    }
    return procedures;
  };
  EXPECT_EQ(resultOf(callingGraph("p63", nested(63))), 1.5);
  expectOne(errorsOf(callingGraph("p64", nested(64))), {"more than 64 deep"});
  expectOne(errorsOf(xmlGraph("", "", nested(200))), {"more than 64 deep"});
}

TEST(Subprocedures, CannotLieOutsideTheAllowedFolders) {
  const ScratchFolder folder;
  fs::create_directory(folder / "graphs");
  fs::create_directory(folder / "graphs2");
  writeFile(folder / "graphs2/sum.xml", xmlSum());
  fs::create_symlink(folder / "graphs2/sum.xml", folder / "graphs/link.xml");
  fs::create_directory_symlink(folder / "graphs2", folder / "graphs/door");
  for (const std::string& path : std::vector<std::string>{
           "../graphs2/sum.xml", R"(..\graphs2\sum.xml)", "link.xml", "door/sum.xml",
           "door/../graphs2/sum.xml", (folder / "graphs2/sum.xml").string()}) {
    Engine engine = kitEngine();
    const auto load = [&] {
      return engine.loadFromMemory(callingGraph(path), folder / "graphs/g.xml");
    };
    EXPECT_THAT(load, throwsWith("line 6", "outside")) << path;
    engine.allowReading(folder / "graphs2");
    EXPECT_EQ(resultOf(load()), 7) << path;
  }
  EXPECT_THROW(
      kitEngine().loadFromMemory(callingGraph("absent/../link.xml"), folder / "graphs/g.xml"),
      Error);
}

}  // namespace
}  // namespace coppice::test
