"""`coppice convert FILE out.urdf` must give the document that ROS's xacro gives."""

import random
import subprocess
import warnings
import xml.etree.ElementTree as ET
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pybullet_data
import pytest
import xacro
import xacro.substitution_args

HEAD = '<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">\n'


def write(file, body):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(HEAD + body + "\n</robot>\n", encoding="utf-8")
    return file


def lines_of(element, depth=0):
    """The tree, without what a program's layout decides."""
    words = " ".join([element.text or "", *(child.tail or "" for child in element)]).split()
    yield depth, element.tag, sorted(element.attrib.items()), words
    for child in element:
        yield from lines_of(child, depth + 1)


def by_xacro(file, arguments):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        document = xacro.process_file(str(file), mappings=dict(arguments))
    return list(lines_of(ET.fromstring(document.toprettyxml())))


def convert(file, output, arguments):
    options = [f"--arg={name}={value}" for name, value in arguments.items()]
    return subprocess.run(["coppice", "convert", file, output, *options],
                          capture_output=True, text=True)


def assert_agrees(file, folder, **arguments):
    result = convert(file, folder / "out.urdf", arguments)
    assert result.returncode == 0, result.stderr
    ours = list(lines_of(ET.parse(folder / "out.urdf").getroot()))
    theirs = by_xacro(file, arguments)
    assert [pair for pair in zip(ours, theirs) if pair[0] != pair[1]][:5] == []
    assert len(ours) == len(theirs)
    return len(ours)


# Each capital in angle brackets is replaced by an expression of that kind.
GRAMMAR = {
    "I": [
        "7", "-3", "0", "12", "count", "1_0", "0x1F", "True",
        "<I> + <I>", "<I> - <I> * <I>", "<I> // <I>", "<I> % <I>", "-<I> ** 2", "(<I>)", "~<I>",
        "(<I> & <I> | <I> ^ 5)", "(<I> << 2 >> 1)", "int(<F>)", "round(<F>)", "floor(<F>)",
        "ceil(<F>)", "len(<S>)", "len(<L>)", "<L>[<I>]", "max(<L>)", "min(<I>, <I>, 4)",
        "python.sum(<L>)", "python.abs(<I>)", "<S>.find(<S>)", "<S>.rfind('a', <I>)",
        "<S>.count(<S>)", "<L>.index(<I>)", "(<I> if <B> else <I>)", "(<I> or <I>)",
        "(<I> and <I>)", "<D>['a']", "<D>.get(<S>, <I>)", "gcd(<I>, <I>)", "round(<I> * 35, -1)",
        "python.divmod(<I>, <I>)[1]", "max(<L>, key=lambda v: -v % 5)", "int(' 42 ')"],
    "F": [
        "0.1", "2.5", "-1e-5", "3.", ".75", "1e16", "pi", "mass", "2.675", "123456.789",
        "<F> + <F>", "<F> * <I> - <F>", "<I> / <I>", "<F> / <F>", "<F> // <F>", "<F> % <F>",
        "(<F>)", "-<F>", "(<F>) ** 2", "2 ** -(<I> % 9)", "sin(<F>)", "math.cos(<F>)", "tan(<F>)",
        "atan2(<F>, <F>)", "sqrt(<F>)", "radians(<I>)", "degrees(<F>)", "log(<F>)", "exp(<F>)",
        "fabs(<F>)", "fmod(<F>, <F>)", "pow(<F>, 2)", "copysign(<F>, <I>)", "float(<I>)",
        "round(<F>, <I> % 6)", "max(<F>, <I>)", "float(str(<F>))", "acos(<F>)", "log(<F>, 3)"],
    "S": [
        "'a'", "''", "side", "'Left arm_2'", '"it\'s"', "' a,,c '", "'caf\u00e9'", r"'a\\b'",
        "(<S> + <S>)", "(<S> * (<I> % 3))", "str(<F>)", "str(<L>)", "str(<D>)", "python.repr(<S>)",
        "<S>[<I>:]", "<S>[:<I>:-1]", "<S>[<I>]", "side.upper()", "<S>.lower()", "side.title()",
        "<S>.strip()", "<S>.rstrip('c ')", "<S>.replace(<S>, <S>)", "<S>.zfill(6)",
        "<S>.center(<I> % 20, '*')", "<S>.ljust(8)", "'-'.join(<S>.split())",
        "str(<S>.split(',', 1))", "str(<S>.rsplit(<S>, 1))", "str(<S>.partition('a'))",
        "str(<S>.rpartition(','))", "str(xacro.tokenize(<S>))", "('%d_%s' % (<F>, <S>))",
        "('%+08.3f|%-6i|%e' % (<F>, <I>, <F>))", "('%g %.2s %r %% %#x' % (<F>, <S>, <S>, <I>))",
        "('%(a)03d' % <D>)", "plain.format(<F>, <L>)", "padded.format(<S>, <F>, <I>)",
        "named.format(<F>, 2, w=<I>, d=<D>)", "str((<I>,))", "str(list(python.zip(<L>, <S>)))",
        "str(list(python.enumerate(<S>, 1)))", "str(list(<D>.items()))"],
    "B": [
        "True", "False", "flag",
        "<I> < <F>", "<I> <= <I> < <I>", "<S> == <S>", "<S> >= <S>", "<L> != <L>", "<L> < <L>",
        "(not <B>)", "(<B> and <B> or <B>)", "<I> in <L>", "<S> not in <S>", "<S> in <D>",
        "bool(<S>)", "<S>.startswith(('a', 'L'))", "<S>.isdigit()", "isclose(<F>, <F>)",
        "python.all(v > 0 for v in <L>)", "python.isinstance(<F>, (int, str))",
        "<D>.get('z') is None", "python.type(<I>) == int"],
    "L": [
        "[1, 2, 3]", "[]", "sizes", "[7, -3, 0, 12,]",
        "[<I>, <I>]", "(<L> + <L>)", "(<L> * 2)", "<L>[<I>:<I>]", "<L>[::<I>]",
        "list(python.range(<I> % 9))", "list(python.range(<I> % 9, -4, -2))", "[*<L>, 1]",
        "python.sorted(<L>, reverse=<B>)", "[v * 2 for v in <L> if v != <I>]",
        "[v + w for v in <L> for w in (1, 2)]", "[v - w for v, w in python.zip(<L>, <L>)]",
        "list(map(lambda v: v + count, <L>))", "list(python.filter(None, <L>))",
        "list(python.reversed(<L>))", "list(<D>.values())"],
    "D": [
        "dict(a=1, b=2)", "dict()",
        "dict(a=<I>, c=<I>)", "dict([('a', <I>), (<S>, 2)])", "dict(<D>, **<D>)"],
}
PROPERTIES = "".join(f'<xacro:property name="{name}" value="{value}"/>' for name, value in dict(
    count="5", mass="${count / 4}", side="front left", flag="true", sizes="${[4, 5, 6]}",
    plain="{} {{{}}}", padded="{:*^9.3} {:+12,.2f} {:04d}",
    named="{0:.{1}e} {0:.3} {0:.1%} {w:#b} {d[a]!r:>4}").items())


def expression(rng, kind, depth):
    forms = GRAMMAR[kind]
    pieces = rng.choice([form for form in forms if depth or not kinds_in(form)])
    for inner in kinds_in(pieces):
        pieces = pieces.replace(f"<{inner}>", expression(rng, inner, depth - 1), 1)
    return pieces


def kinds_in(form):
    return [form[at + 1] for at in range(len(form) - 2)
            if form[at] == "<" and form[at + 1] in GRAMMAR and form[at + 2] == ">"]


def random_expressions(seed, count):
    """Those that xacro evaluates, and those that it refuses."""
    symbols = xacro.Table(xacro._global_symbols)
    for element in ET.fromstring(HEAD + PROPERTIES + "</robot>"):
        symbols[element.get("name")] = element.get("value")
    rng, good, bad = random.Random(seed), [], []
    for _ in range(count):
        text = "${" + expression(rng, rng.choice("IFFSSBL"), rng.randint(1, 3)) + "}"
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                value = str(xacro.eval_text(text, symbols))
        except xacro.XacroException:
            bad.append(text)
            continue
        # Our integers have 64 bits, which 1e16 may pass.
        if "1e16" not in text or not any(f"{name}(" in text for name in
                                         ("int", "round", "floor", "ceil", "%d_%s' % ")):
            good += [text] * (len(value) < 2000)
    return good, bad


@pytest.mark.parametrize("seed", range(2))
def test_random_expressions(tmp_path, seed):
    good, _ = random_expressions(seed, 1500)
    body = "\n".join(f"<e of={quoteattr('$' + text)} is={quoteattr(text)}/>" for text in good)
    assert assert_agrees(write(tmp_path / "r.xacro", PROPERTIES + body), tmp_path) > 1000


def test_refused_expressions(tmp_path):
    _, bad = random_expressions(9, 200)
    assert len(bad) > 10
    for text in bad:
        file = write(tmp_path / "r.xacro", f"{PROPERTIES}\n<e is={quoteattr(text)}/>")
        result = convert(file, tmp_path / "out.urdf", {})
        assert result.returncode == 1 and "line 3" in result.stderr, text


class Structures:
    """Random macros, blocks, scopes and includes, over the properties a, b and c."""

    def __init__(self, seed, folder):
        self.rng, self.folder, self.macros = random.Random(seed), folder, []

    def value(self):
        name = self.rng.choice("abc")
        return self.rng.choice([
            f"${{{name}}}", f"x${{{name}}}", f"${{str({name})[-3:] * 2}}", "007", "1.50", "'2'",
            "true", "1_0", "", " 3 ", "1e3", "$(arg size)", "$$(arg size)", "$$${a}", "5$",
            "${'$(arg size)' * 2}"])

    def call(self, depth, blocks):
        name, given, stars = self.rng.choice(self.macros)
        attributes = "".join(f' {each}="{self.value()}"' for each in given)
        inner = "".join(f"<b{at}>{self.body(depth - 1, blocks)}</b{at}>" for at in range(stars))
        if self.rng.random() < 0.2:
            return f"<xacro:call macro=\"${{'{name}'}}\"{attributes}>{inner}</xacro:call>"
        return f"<xacro:{name}{attributes}>{inner}</xacro:{name}>"

    def part(self, depth, blocks):
        pick, name = self.rng.choice, self.rng.choice("abc")
        kind = pick(["show", "set", "block"] + ["if", "call", "call", "element"] * (depth > 0))
        if kind == "set":
            how = pick(['scope="parent" value', 'scope="global" value', 'lazy_eval="false" value',
                        "default"])
            if how.startswith('scope="parent"') and not blocks:
                how = "default"
            return f'<xacro:property name="{name}" {how}="{self.value()}"/>'
        if kind == "block" and blocks:
            return f'<xacro:insert_block name="{pick(blocks)}"/>'
        if kind == "if":
            tag = pick(["if", "unless"])
            test = pick(["1", "0", "true", "False", f"${{{name} == 7}}"])
            return f'<xacro:{tag} value="{test}">{self.body(depth - 1, blocks)}</xacro:{tag}>'
        if kind == "call" and self.macros:
            return self.call(depth, blocks)
        if kind == "element":
            return (f'<xacro:element xacro:name="e${{1 + 1}}" k="1"><xacro:attribute name="{name}" '
                    f'value="{self.value()}"/>{self.body(depth - 1, blocks)}</xacro:element>')
        return f'<show a="${{a}}" b="${{b}}" c="${{c}}" lazy="${{lazy}}">{self.value()}</show>'

    def body(self, depth, blocks):
        return "\n".join(self.part(depth, blocks) for _ in range(self.rng.randint(1, 3)))

    def macro(self, name):
        defaults = ["", "", ":=^", ":=^|4", ":='p q'", "=2.0", ":=${c}", ":=''"]
        forms = {each: self.rng.choice(defaults)
                 for each in self.rng.sample("abc", self.rng.randint(0, 3))}
        stars = self.rng.sample([f"*one_{name}", f"**all_{name}"], self.rng.randint(0, 2))
        parameters = "\n  ".join([*(each + form for each, form in forms.items()), *stars])
        body = self.body(2, ["shared", *(star.lstrip("*") for star in stars)])
        self.macros.append((name, [each for each, form in forms.items() if not form], len(stars)))
        return f'<xacro:macro name="{name}" params="{parameters}">{body}</xacro:macro>'

    def file(self):
        write(self.folder / "parts/b.xacro", self.macro("m0"))
        write(self.folder / "parts/a.xacro",
              '<first/><xacro:include filename="../none" optional="1"/>')
        write(self.folder / "spaced.xacro", '<xacro:property name="a" value="inner"/>'
              '<xacro:macro name="m" params="b"><in a="${a}" b="${b}" c="${c}"/></xacro:macro>')
        macros = "\n".join(self.macro(f"m{at}") for at in range(1, 4))
        self.macros.append(("ns.m", ["b"], 0))
        return write(self.folder / "r.xacro", f"""
            <xacro:arg name="size" default="2"/><xacro:property name="lazy" value="${{a}}/${{c}}"/>
            <xacro:property name="a" value="1"/><xacro:property name="b" value="two"/>
            <xacro:property name="c" value="3.0"/><xacro:include filename="parts/*.xacro"/>
            <xacro:property name="shared"><s b="${{b}}"/><t/></xacro:property>
            <xacro:include filename="spaced.xacro" ns="ns"/><top a="${{ns.a}}"/>
            {macros}{self.body(3, [])}{self.call(2, [])}{self.call(2, [])}""")


@pytest.mark.parametrize("seed", range(25))
def test_random_structures(tmp_path, seed):
    arguments = {"size": "0.50"} if seed % 2 else {}
    assert assert_agrees(Structures(seed, tmp_path).file(), tmp_path, **arguments) > 2


YAML = """
base: &base {mass: 2, size: [1, 2.5, -3.0e+2], name: arm, shared: first}
more: &more {shared: second, extra: ~}
arm:
  <<: [*base, *more]
  mass: 3
scalars: [yes, No, on, "true", '1', 1e-3, 1.e-3, -.5, .5, 010, 09, 0x1f, 1_000, +7, .inf, null, y,
          1.2.3, !!str 5, !!float 5, ""]
units: [!degrees 90, !radians pi/2, !millimeters 25, !inches 2, !foot 1, !meters 1 + 1]
3: three
text: |
  two
  lines
"""


def test_yaml_packages_and_the_environment(tmp_path, monkeypatch):
    package = tmp_path / "arm_description"
    monkeypatch.setattr(xacro.substitution_args, "_eval_find", lambda name: str(tmp_path / name))
    monkeypatch.setenv("XACRO_SET", "a b")
    write(package / "urdf/inc/loop.xacro", """
        <xacro:property name="near" value="${xacro.load_yaml('../../c.yaml')}" lazy_eval="false"/>
        <xacro:macro name="loop" params="items:=^"><xacro:if value="${items}">
          <item>${items.pop(0)}</item><xacro:loop/></xacro:if></xacro:macro>""")
    (package / "c.yaml").write_text(YAML)
    file = write(package / "urdf/r.xacro", """
        <xacro:arg name="n" default="4"/><xacro:arg name="on" default="TRUE"/>
        <xacro:include filename="$(find arm_description)/urdf/inc/l??p.*"/>
        <xacro:property name="c" value="${xacro.load_yaml('$(find arm_description)/c.yaml')}"/>
        <e all="${c}" dotted="${c.arm.size[1] * near['arm'].mass}" keys="${list(c.arm.keys())}"/>
        <xacro:loop items="${list(c.scalars) + list(c.units)}"/>
        <e a="$(env XACRO_SET)" b="$(optenv XACRO_SET c)" c="$(optenv XACRO_UNSET 1  2)" d="$(cwd)"
           e="$(optenv XACRO_UNSET)" f="$(eval n * pi if on else 0)" g="${xacro.arg('n') * 2}"
           h="file://$(find arm_description)/m.stl" i="${xacro.dotify(dict(a=1)).a}"/>
        <xacro:property name="gone" value="1"/><xacro:property name="gone" remove="true"/>
        <xacro:property name="gone" default="2"/><e a="${gone}"><![CDATA[${kept} <]]></e>""")
    assert assert_agrees(file, tmp_path) > 30


def test_the_files_of_pybullet(tmp_path):
    """It ships no .xacro files at present, but some of its URDF files hold substitutions."""
    folder = Path(pybullet_data.getDataPath())
    files = [*folder.rglob("*.xacro"),
             *(file for file in folder.rglob("*.urdf") if b"$" in file.read_bytes())]
    assert files
    for file in files:
        assert assert_agrees(file, tmp_path) > 10
