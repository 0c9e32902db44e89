<!-- One cube and one transform. -->
<graph name="tiny">
  <modules>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
  </modules>
  <input>
    <parameter name="amount" type="Maths::Float" default="1"/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"/>
  </output>
  <nodes>
    <node name="cube" type="Mesh::Box"/>
    <node name="moved" type="Geometry::Transform"><parameter name="rotation" value="0.1,0.2,0.3"/></node>
  </nodes>
  <connections>
    <connection><from node="cube" socket="geometry"/><to node="moved" socket="geometry"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="moved" socket="translation"/></connection>
    <connection><from node="moved" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
</graph>
