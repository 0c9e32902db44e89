#include "coppice/io/xacro.h"

#include <fstream>
#include <functional>

#include <fmt/core.h>
#include <pthread.h>

#include "coppice/core/file.h"
#include "coppice/core/limits.h"
#include "coppice/scene/robot.h"

#include "io/damage.h"
#include "support/scoped_variable.h"

// tests/oracles/test_xacro.py compares the language with xacro itself.
namespace coppice::test {
namespace {

using testing::HasSubstr;

/// The content starts on line 2.
std::string xacroOf(std::string_view content) {
  return fmt::format("<robot name='r' xmlns:xacro='http://www.ros.org/wiki/xacro'>\n{}\n</robot>",
                     content);
}

std::string meshLinkOf(std::string_view file) {
  return fmt::format(
      "<link name='${{\"a\"}}'><visual><geometry><mesh filename='{}'/></geometry></visual></link>",
      file);
}

std::string repeatedText(std::string_view text, int count) {
  std::string all;
  for (int copy = 0; copy < count; ++copy) all += text;
  return all;
}

/// `pattern` is given each number from 1, and the one before it.
std::string numberedText(const char* pattern, int count) {
  std::string all;
  for (int at = 1; at <= count; ++at) all += fmt::format(fmt::runtime(pattern), at, at - 1);
  return all;
}

class Xacro : public testing::Test {
 protected:
  void TearDown() override { setLimits(usualLimits_); }

  std::filesystem::path write(const std::string& name, std::string_view text) const {
    const std::filesystem::path file = folder_ / name;
    std::filesystem::create_directories(file.parent_path());
    writeFile(file, text);
    return file;
  }
  std::filesystem::path robot(std::string_view content) const {
    return write("arm/urdf/r.xacro", xacroOf(content));
  }
  std::string expanded(std::string_view content) const { return expandXacro(robot(content)).text; }
  std::string valueOf(std::string_view expression) const {
    const std::string text = expanded(fmt::format("<v>${{{}}}</v>", expression));
    const std::size_t start = text.find("<v>") + 3;
    return text.substr(start, text.find("</v>") - start);
  }
  /// Empty if there is none.
  std::string errorOf(std::string_view content) const {
    try {
      load(robot(content));
    } catch (const Error& error) {
      return error.what();
    }
    return {};
  }
  template <class... Words>
  static auto hasWords(const Words&... words) {
    return testing::AllOf(HasSubstr("r.xacro: "), HasSubstr(words)...);
  }

  ScratchFolder folder_;
  Limits usualLimits_ = limits();
};

constexpr std::string_view chainOfLinks = R"xml(
  <xacro:arg name="count" default="2"/>
  <xacro:property name="step" value="${length / 2}"/>
  <xacro:property name="length" value="3"/>
  <xacro:macro name="chain" params="n lift:=${step} *extra">
    <link name="l${n}"/>
    <xacro:if value="${n > 0}">
      <xacro:chain n="${n - 1}"><axis xyz="0 0 1"/></xacro:chain>
      <joint name="j${n}" type="fixed">
        <parent link="l${n - 1}"/><child link="l${n}"/><origin xyz="0 0 ${lift * n}"/>
        <xacro:insert_block name="extra"/>
      </joint>
    </xacro:if>
  </xacro:macro>
  <xacro:chain n="$(arg count)"><axis xyz="1 0 0"/></xacro:chain>)xml";

TEST_F(Xacro, IsRecognizedByContentAndTakesArguments) {
  const auto file = write("r.urdf", xacroOf(chainOfLinks));
  EXPECT_EQ(Robot(load(file).root).linkPose("l2")[3].z, 1.5 * (1 + 2));
  const Model model = load(file, {.arguments = {{"count", "300"}}});
  EXPECT_EQ(Robot(model.root).linkPose("l300")[3].z, 1.5 * 300 * 301 / 2);
  EXPECT_THAT(model, hasNoWarnings());
}

TEST_F(Xacro, WarnsOfAnArgumentThatIsNeverUsed) {
  const LoadOptions options{.arguments = {{"cuont", "1"}}};
  EXPECT_THAT(load(robot("<link name='a'/>"), options), warnsOnceWith("argument 'cuont'"));
  EXPECT_THAT(load(robot(chainOfLinks), options), warnsOnceWith("'cuont'", "mean 'count'"));
}

TEST_F(Xacro, LeavesAloneWhatNoReaderUsesInAPlainFile) {
  const ScopedVariable unset("COPPICE_TEST_NAME", nullptr);
  const std::string stray =
      "<gazebo reference='${w}'><plugin a='${x}'>${y</plugin><xacro:gone/></gazebo>";
  EXPECT_THAT(load(robot("<link name='a'>${z}</link>" + stray)), hasNoWarnings());
  const auto file = robot("<link name='$(optenv COPPICE_TEST_NAME b  c)'/>" + stray);
  EXPECT_EQ(Robot(load(file).root).links().front()->name(), "b c");
  EXPECT_THAT(load(write("r.urdf", detail::asText(readFile(file)))),
              warnsOnceWith("line 2", "COPPICE_TEST_NAME", "'b c'"));
  const ScopedVariable set("COPPICE_TEST_NAME", "d");
  std::vector<Dependency> dependencies;
  const auto note = [&](const Dependency& dependency) { dependencies.push_back(dependency); };
  EXPECT_EQ(Robot(load(file, {.onDependency = note}).root).links().front()->name(), "d");
  EXPECT_FALSE(areCurrent(dependencies));
}

TEST_F(Xacro, ExpandsAnyRoot) {
  const ExpandedXacro sdf = expandXacro(write("m.sdf", "<sdf><pose>0 ${1 / 4} 2</pose></sdf>"));
  EXPECT_EQ(sdf.rootName, "sdf");
  EXPECT_THAT(sdf.text, HasSubstr("<pose>0 0.25 2</pose>"));
}

TEST_F(Xacro, WritesNumbersWhateverTheLocaleAndKeepsTextAsText) {
  const CommaLocale comma;
  EXPECT_EQ(valueOf("0.5, 1e-5, 2e16, '%.2f' % 0.125, 7 // -2"), "(0.5, 1e-05, 2e+16, '0.12', -4)");
  EXPECT_EQ(valueOf("'&lt;a&amp;'"), "&lt;a&amp;");
}

TEST_F(Xacro, AcceptsMoreThanXacroDoes) {
  EXPECT_EQ(valueOf("'{:.1f}'.format({k: abs(v) for k, v in {'a': -2}.items()}.a)"), "2.0");
  EXPECT_EQ(valueOf("$(eval max(1, 2)) ** 70"), "1.1805916207174113e+21");
  EXPECT_THAT(expanded("<property name='p' value='1'/><macro name='m'><e a='${p}'/></macro><m/>"),
              HasSubstr("<e a=\"1\" />"));
  const auto named =
      write("n.xacro", "<robot name='$(arg n)'><xacro:arg name='n' default='late'/></robot>");
  EXPECT_THAT(expandXacro(named).text, HasSubstr("<robot name=\"late\""));
}

TEST_F(Xacro, NamesThePropertyOrMacroAndTheLine) {
  const std::string macro =
      "<xacro:macro name='leg' params='side'>\n<link name='${sied}'/></xacro:macro>\n";
  EXPECT_THAT(errorOf(macro + "<xacro:leg side='1'/>"),
              hasWords("line 3: property 'sied'", "mean 'side'", "macro 'leg', called on line 4"));
  EXPECT_THAT(errorOf(macro + "<xacro:leg/>"), hasWords("line 4: macro 'leg'", "'side'"));
  EXPECT_THAT(errorOf(macro + "<xacro:leg side='1'\n  up='2'/>"), hasWords("line 5: ", "'up'"));
  EXPECT_THAT(errorOf(macro + "<xacro:leg side='1'><b/></xacro:leg>"), hasWords("line 4: ", "<b>"));
  EXPECT_THAT(errorOf(macro + "<xacro:legs/>"),
              hasWords("line 4: the xacro macro 'legs'", "mean 'leg'"));
  EXPECT_THAT(errorOf("<xacro:property name='p' value='${1/0}'/>\n<link name='${p}'/>"),
              hasWords("line 2: division by zero", "property 'p', used on line 3"));
  EXPECT_THAT(errorOf("<xacro:property name='p' value='${p}'/><link name='${p}'/>"),
              hasWords("line 2: property 'p'", "itself"));
  EXPECT_THAT(errorOf("<xacro:if value='maybe'/>"), hasWords("line 2: ", "'maybe'"));
  EXPECT_THAT(errorOf("<link name='$(arg c)'/>"), hasWords("line 2: argument 'c'", "--arg"));
  EXPECT_THAT(errorOf("<link name='${xacro.fatal(\"no\", 1)}'/>"), hasWords("line 2: no 1"));
}

TEST_F(Xacro, KeepsThePlaceOfAnIncludedElement) {
  const std::string include = "<xacro:include filename='parts/p.xacro'/>\n";
  write("arm/urdf/parts/p.xacro", xacroOf("<xacro:macro name='m' params='*b'>\n<link name='a'>"
                                          "<xacro:insert_block name='b'/></link></xacro:macro>"));
  EXPECT_THAT(errorOf(include + "<link name='a'/><xacro:m><b/></xacro:m>"),
              hasWords("line 3 of ", "parts/p.xacro: ", "'a', on line 3"));
  EXPECT_THAT(load(robot(include + "<xacro:m>\n<visaul/></xacro:m>")),
              warnsOnceWith("r.xacro: line 4: ", "<visaul>"));
  write("arm/urdf/parts/p.xacro", xacroOf("<a>\n</b>"));
  EXPECT_THAT(errorOf(include), hasWords("line 3 of ", "p.xacro: the XML is broken"));
  write("arm/urdf/c.yaml", "a: 1\nb: !furlongs 2");
  EXPECT_THAT(errorOf("<link name='${load_yaml(\"c.yaml\")}'/>"),
              hasWords("line 2 of ", "c.yaml", "'!furlongs'"));
}

TEST_F(Xacro, MissesAMeshWithAWarningAndAnIncludeWithAnError) {
  EXPECT_THAT(load(robot(meshLinkOf("file://$(find arm)/meshes/no.stl"))),
              warnsOnceWith("line 2", "no.stl", "not found"));
  EXPECT_THAT(load(robot(meshLinkOf("$(find absent)/no.stl"))),
              warnsOnceWith("no.stl", "package 'absent'"));
  write("arm/urdf/p.xacro", xacroOf(""));
  EXPECT_THAT(errorOf("<xacro:include filename='$(find absent)/urdf/p.xacro'/>"),
              hasWords("line 2: ", "package 'absent'", "--package"));
  EXPECT_THAT(errorOf("<xacro:include filename='$(find arm)/p.xacro'/>"),
              hasWords("line 2: ", "arm/p.xacro' was not found"));
}

TEST_F(Xacro, FindsItsOwnPackageInARenamedFolder) {
  write("leg-main/urdf/p.xacro", xacroOf("<link name='found'/>"));
  const auto file = write("leg-main/urdf/r.xacro",
                          xacroOf("<xacro:include filename='$(find leg)/urdf/p.xacro'/>"));
  EXPECT_EQ(Robot(load(file).root).links().front()->name(), "found");
}

TEST_F(Xacro, ReadsOnlyWhatAModelMayAndReportsIt) {
  write("private/secret.xacro", xacroOf(""));
  for (const char* reading : {"<xacro:include filename='../../private/secret.xacro' optional='1'/>",
                              "<xacro:include filename='../../private/s*'/>",
                              "<link name='${load_yaml(\"../../private/secret.xacro\")}'/>"}) {
    EXPECT_THAT(errorOf(reading), hasWords("line 2: ", "--allow-read"));
  }
  EXPECT_THAT(errorOf("<xacro:include filename='../../private/s*'/>"),
              testing::Not(HasSubstr("secret")));

  const auto part = write("arm/urdf/p.xacro", xacroOf("<link name='${load_yaml(\"c.yaml\").a}'/>"));
  const auto settings = write("arm/urdf/c.yaml", "a: b");
  const auto file = robot("<xacro:include filename='p.xacro'/>");
  std::vector<std::filesystem::path> files;
  load(file, {.onDependency = [&](const Dependency& each) { files.push_back(each.file); }});
  EXPECT_THAT(files, testing::ElementsAre(file, part, settings));
}

TEST_F(Xacro, RunsNoCode) {
  for (const char* code : {"__import__('os')", "''.__class__", "open('f')", "python.eval('1')"}) {
    EXPECT_THAT([&] { valueOf(code); }, throwsWith("line 2"));
  }
}

TEST_F(Xacro, RefusesAHugeValueBeforeItIsMade) {
  for (const char* huge :
       {"9 ** 9 ** 9", "range(10 ** 12)", "'ab' * 10 ** 12", "[0] * 10 ** 12", "1 &lt;&lt; 10 ** 9",
        "'%999999999d' % 1", "''.zfill(10 ** 12)", "factorial(10 ** 9)"}) {
    EXPECT_THAT([&] { valueOf(huge); }, throwsWith("line 2", "too large")) << huge;
  }
}

TEST_F(Xacro, RefusesExponentialGrowth) {
  setLimits({.fileBytes = 1 << 20});
  write("arm/urdf/c.yaml", "a0: &a0 [x]\n" + numberedText("a{0}: &a{0} [*a{1}, *a{1}]\n", 60));
  for (const std::string& laughs :
       {"<xacro:macro name='m0'/>" +
            numberedText("<xacro:macro name='m{0}'><xacro:m{1}/><xacro:m{1}/></xacro:macro>", 60) +
            "<xacro:m60/>",
        "<xacro:property name='p0' value='ha'/>" +
            numberedText("<xacro:property name='p{0}' value='${{p{1}}}${{p{1}}}'/>", 60) +
            "<link name='${p60}'/>",
        "<link name='${[0 " + repeatedText("for a in (1, 2) ", 60) + "if False]}'/>",
        std::string("<link name='${load_yaml(\"c.yaml\")}'/>")}) {
    EXPECT_THAT(errorOf(laughs), hasWords("line 2: ", "too large"));
  }
}

#if defined(__OPTIMIZE__) && !defined(COPPICE_SANITIZED)
constexpr std::size_t smallStackBytes = 256 << 10;
#else
constexpr std::size_t smallStackBytes = 1536 << 10;  // Frames are several times as large.
#endif

void runOnSmallStack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, smallStackBytes);
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST_F(Xacro, RefusesEndlessRecursionOnASmallStack) {
  write("arm/urdf/c.yaml", std::string(2000, '['));
  const auto of = [](const std::string& expression) {
    return "<link name='${" + expression + "}'/>";
  };
  const std::vector<std::string> endless{
      "<xacro:macro name='m'><a><xacro:m/></a></xacro:macro><xacro:m/>",
      "<xacro:include filename='r.xacro'/>",
      fmt::format("<xacro:property name='b'>{0}</xacro:property>{0}",
                  "<xacro:insert_block name='b'/>"),
      numberedText("<xacro:property name='p{1}' value='${{p{0}}}'/>", 500) + of("p0"),
      of(repeatedText("(", 2000)),
      of(repeatedText("-", 2000)),
      of(repeatedText("1+", 2000) + "1"),
      of(repeatedText("${", 500) + repeatedText("}", 500)),
      of("(lambda f: f(f))(lambda f: sorted([f], key=f))"),
      of("[a.append(a) or a for a in [[]]]"),
      of("load_yaml(\"c.yaml\")")};
  runOnSmallStack([&] {
    for (const std::string& content : endless) {
      EXPECT_THAT(errorOf(content), hasWords("line 2", "nested more than"));
    }
  });
}

TEST_F(Xacro, SurvivesEveryTruncation) {
  EXPECT_EQ(truncationsThatLoad(xacroOf(chainOfLinks), "r.xacro"), 0U);
  const auto survivors = [](std::string_view whole, const auto& use) {
    std::size_t count = 0;
    for (std::size_t size = 0; size <= whole.size(); ++size) {
      try {
        use(std::string(whole.substr(0, size)));
        ++count;
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), hasWords("line 2"));
      }
    }
    return count;
  };
  const auto evaluate = [](const std::string& text) {
    loadText(xacroOf("<link name=\"${" + text + "}\"/>"), "r.xacro");
  };
  EXPECT_EQ(
      survivors("[('%-4.1f\\x41' % 1e+1)[::-1] + '{0!r:>{1}}'.format(*v) for v in [(0x1, 2)]]",
                evaluate),
      1U);
  const auto file = robot("<link name='${load_yaml(\"c.yaml\")}'/>");
  const auto readYaml = [&](const std::string& text) {
    std::ofstream(file.parent_path() / "c.yaml") << text;
    load(file);
  };
  EXPECT_GT(survivors("a: &a {b: [!degrees 1, 'c']}\nd:\n  <<: *a", readYaml), 0U);
}

}  // namespace
}  // namespace coppice::test
