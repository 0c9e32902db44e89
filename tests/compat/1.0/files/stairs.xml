<?xml version="1.0" encoding="UTF-8"?>
<!-- Every element and attribute of the format. Step i is (i + 1) · rise high, and 1 deep. -->
<graph name="stairs" version="1" xmlns:studio="urn:example:studio">
  <modules>
    <module name="M" file="maths.dll"/>
    <module name="Geometry"/>
    <module name="Mesh"/>
  </modules>
  <input>
    <parameter name="steps" type="M::Integer" default="3" min="1" max="50" description="How many."/>
    <parameter name="rise" type="M::Float" default="0.25"/>
    <parameter name="stone" type="Core::Choice" choices="granite,marble" default="marble"/>
    <parameter name="wear" type="M::Float" field="true"/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"/>
    <parameter name="doubled" type="M::Float"/>
    <parameter name="area" type="M::Float"/>
    <parameter name="label" type="Core::String" default="stairs"/>
  </output>
  <nodes>
    <node name="flight" type="Core::ForEach" version="1" studio:owner="level design">
      <parameter name="procedure" value="step"/>
    </node>
    <node name="lifted" type="Geometry::Transform" muted="true">
      <parameter name="translation" value="0,100,0"/>
    </node>
    <node name="doubling" type="Core::Repeat">
      <parameter name="procedure" value="parts.xml#double"/>
      <parameter name="value" type="M::Integer" value="1"/>
    </node>
    <node name="area" type="Core::Procedure">
      <parameter name="procedure" value="parts.xml"/>
    </node>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="steps"/><to node="flight" socket="iterations"/></connection>
    <connection><from node="inputs" socket="rise"/><to node="flight" socket="rise"/></connection>
    <connection><from node="flight" socket="geometry"/><to node="lifted" socket="geometry"/></connection>
    <connection><from node="lifted" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
    <connection><from node="inputs" socket="steps"/><to node="doubling" socket="iterations"/></connection>
    <connection><from node="doubling" socket="value"/><to node="outputs" socket="doubled"/></connection>
    <connection><from node="inputs" socket="steps"/><to node="area" socket="length"/></connection>
    <connection><from node="area" socket="area"/><to node="outputs" socket="area"/></connection>
  </connections>
  <layout>
    <position node="flight" x="240" y="-40" folded="true"/>
    <note x="10" y="200" width="180" height="60">Mind the step.</note>
  </layout>
  <procedures>
    <graph name="step">
      <input>
        <parameter name="index" type="M::Integer"/>
        <parameter name="rise" type="M::Float"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="box" type="Mesh::Box"/>
        <node name="corner" type="M::Expression">
          <parameter name="expression" value="vector(2 * P.x, (P.y + 0.5) * (i + 1) * rise, P.z + 0.5 + i)"/>
        </node>
        <node name="placed" type="Geometry::SetPosition"/>
      </nodes>
      <connections>
        <connection><from node="inputs" socket="index"/><to node="corner" socket="i"/></connection>
        <connection><from node="inputs" socket="rise"/><to node="corner" socket="rise"/></connection>
        <connection><from node="box" socket="geometry"/><to node="placed" socket="geometry"/></connection>
        <connection><from node="corner" socket="output"/><to node="placed" socket="position"/></connection>
        <connection><from node="placed" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
    </graph>
  </procedures>
</graph>
