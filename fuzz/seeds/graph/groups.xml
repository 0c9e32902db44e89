<?xml version="1.0" encoding="UTF-8"?>
<graph name="doubling" version="1">
  <modules><module name="M" file="Maths.dll"/></modules>
  <input>
    <parameter name="start" type="M::Float" default="1" min="0" max="9" description="a &lt; b"/>
    <parameter name="tree" type="Core::Choice" choices="oak, ash"/>
  </input>
  <output><parameter name="end" type="M::Float" field="true"/></output>
  <nodes>
    <!-- Four times -->
    <node name="loop" type="Core::Repeat">
      <parameter name="procedure" value="twice"/>
      <parameter name="iterations" type="M::Integer" value="4"/>
    </node>
    <node name="pick" type="Core::Switch" muted="true"><parameter name="type" value="M::Float"/></node>
    <node name="once" type="Core::Procedure"><parameter name="procedure" value="twice"/></node>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="start"/><to node="loop" socket="x"/></connection>
    <connection><from node="loop" socket="x"/><to node="pick" socket="ifTrue"/></connection>
    <connection><from node="pick" socket="output"/><to node="once" socket="x"/></connection>
    <connection><from node="once" socket="x"/><to node="outputs" socket="end"/></connection>
  </connections>
  <layout><position node="loop" x="1" y="2"/><note x="0" y="9">A <![CDATA[note]]></note></layout>
  <procedures>
    <graph name="twice">
      <input><parameter name="x" type="M::Float"/></input>
      <output><parameter name="x" type="M::Float"/></output>
      <nodes><node name="sum" type="M::Float::Add" version="1"/></nodes>
      <connections>
        <connection><from node="inputs" socket="x"/><to node="sum" socket="input1"/></connection>
        <connection><from node="inputs" socket="x"/><to node="sum" socket="input2"/></connection>
        <connection><from node="sum" socket="output"/><to node="outputs" socket="x"/></connection>
      </connections>
    </graph>
  </procedures>
</graph>
