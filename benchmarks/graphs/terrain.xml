<!-- 1024 by 1024 points, displaced by six octaves of 3D gradient noise. -->
<graph name="terrain">
  <modules>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Noise"/>
  </modules>
  <input>
    <parameter name="amount" type="Maths::Float" default="1"/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"/>
  </output>
  <nodes>
    <node name="flat" type="Mesh::Grid">
      <parameter name="size" value="1000,0,1000"/>
      <parameter name="columns" value="1023"/>
      <parameter name="rows" value="1023"/>
    </node>
    <node name="noise" type="Noise::Fractal">
      <parameter name="scale" value="0.01"/>
      <parameter name="octaves" value="6"/>
    </node>
    <node name="relief" type="Maths::Float::Multiply"><parameter name="input2" value="50"/></node>
    <node name="height" type="Maths::Float::Multiply"/>
    <node name="offset" type="Maths::Vector::Combine"/>
    <node name="land" type="Geometry::SetPosition"/>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="amount"/><to node="relief" socket="input1"/></connection>
    <connection><from node="noise" socket="output"/><to node="height" socket="input1"/></connection>
    <connection><from node="relief" socket="output"/><to node="height" socket="input2"/></connection>
    <connection><from node="height" socket="output"/><to node="offset" socket="y"/></connection>
    <connection><from node="flat" socket="geometry"/><to node="land" socket="geometry"/></connection>
    <connection><from node="offset" socket="output"/><to node="land" socket="offset"/></connection>
    <connection><from node="land" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
</graph>
