<!-- 10,000 instances of a grid of 500 points, made into one mesh. -->
<graph name="realize">
  <modules>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Points"/>
  </modules>
  <input>
    <parameter name="amount" type="Maths::Float" default="1"/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"/>
  </output>
  <nodes>
    <node name="places" type="Mesh::Grid">
      <parameter name="size" value="200,0,200"/>
      <parameter name="columns" value="99"/>
      <parameter name="rows" value="99"/>
    </node>
    <node name="tile" type="Mesh::Grid">
      <parameter name="columns" value="24"/>
      <parameter name="rows" value="19"/>
    </node>
    <node name="copies" type="Points::Instance"/>
    <node name="whole" type="Points::Realize"/>
  </nodes>
  <connections>
    <connection><from node="places" socket="geometry"/><to node="copies" socket="geometry"/></connection>
    <connection><from node="tile" socket="geometry"/><to node="copies" socket="instance"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="copies" socket="scale"/></connection>
    <connection><from node="copies" socket="geometry"/><to node="whole" socket="geometry"/></connection>
    <connection><from node="whole" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
</graph>
