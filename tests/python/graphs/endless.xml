<!-- It would run for days. -->
<graph name="endless">
  <modules>
    <module name="Geometry"/>
    <module name="Mesh"/>
  </modules>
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
      <parameter name="iterations" value="1000000"/>
    </node>
  </nodes>
  <connections>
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
