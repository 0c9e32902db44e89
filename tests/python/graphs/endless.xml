<!-- It would run for days, unless it is given fewer turns. -->
<graph name="endless">
  <modules>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
  </modules>
  <input>
    <parameter name="turns" type="Maths::Integer" default="1000000"/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"/>
  </output>
  <nodes>
    <node name="grid" type="Mesh::Grid">
      <parameter name="columns" value="200"/>
      <parameter name="rows" value="200"/>
    </node>
    <node name="loop" type="Core::Repeat">
      <parameter name="procedure" value="smooth"/>
    </node>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="turns"/><to node="loop" socket="iterations"/></connection>
    <connection><from node="grid" socket="geometry"/><to node="loop" socket="geometry"/></connection>
    <connection><from node="loop" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
  <procedures>
    <graph name="smooth">
      <input><parameter name="geometry" type="Geometry::Geometry"/></input>
      <output><parameter name="geometry" type="Geometry::Geometry"/></output>
      <nodes>
        <node name="smooth" type="Geometry::Smooth"><parameter name="iterations" value="1000"/></node>
      </nodes>
      <connections>
        <connection><from node="inputs" socket="geometry"/><to node="smooth" socket="geometry"/></connection>
        <connection><from node="smooth" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
    </graph>
  </procedures>
</graph>
