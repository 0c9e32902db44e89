<!-- Boxes on the terrain. They thin out with the slope's cosine, so any relief gets about 500,000. -->
<graph name="forest">
  <modules>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Noise"/>
    <module name="Points"/>
  </modules>
  <input>
    <parameter name="amount" type="Maths::Float" default="1"/>
    <parameter name="scale" type="Maths::Float" default="1"/>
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
    <node name="normal" type="Geometry::Normal"/>
    <node name="slope" type="Maths::Vector::Separate"/>
    <node name="density" type="Maths::Float::Multiply"><parameter name="input2" value="0.5"/></node>
    <node name="points" type="Points::Scatter"/>
    <node name="rotation" type="Maths::Vector::Random"><parameter name="maximum" value="0.1,6.2831853,0.1"/></node>
    <node name="size" type="Maths::Float::Random">
      <parameter name="minimum" value="0.5"/>
      <parameter name="seed" value="1"/>
    </node>
    <node name="tree" type="Mesh::Box"/>
    <node name="trees" type="Points::Instance"/>
    <node name="all" type="Geometry::Join"/>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="amount"/><to node="relief" socket="input1"/></connection>
    <connection><from node="noise" socket="output"/><to node="height" socket="input1"/></connection>
    <connection><from node="relief" socket="output"/><to node="height" socket="input2"/></connection>
    <connection><from node="height" socket="output"/><to node="offset" socket="y"/></connection>
    <connection><from node="flat" socket="geometry"/><to node="land" socket="geometry"/></connection>
    <connection><from node="offset" socket="output"/><to node="land" socket="offset"/></connection>
    <connection><from node="normal" socket="normal"/><to node="slope" socket="input"/></connection>
    <connection><from node="slope" socket="y"/><to node="density" socket="input1"/></connection>
    <connection><from node="land" socket="geometry"/><to node="points" socket="geometry"/></connection>
    <connection><from node="density" socket="output"/><to node="points" socket="density"/></connection>
    <connection><from node="inputs" socket="scale"/><to node="size" socket="maximum"/></connection>
    <connection><from node="points" socket="geometry"/><to node="trees" socket="geometry"/></connection>
    <connection><from node="tree" socket="geometry"/><to node="trees" socket="instance"/></connection>
    <connection><from node="rotation" socket="output"/><to node="trees" socket="rotation"/></connection>
    <connection><from node="size" socket="output"/><to node="trees" socket="scale"/></connection>
    <connection><from node="land" socket="geometry"/><to node="all" socket="geometry1"/></connection>
    <connection><from node="trees" socket="geometry"/><to node="all" socket="geometry2"/></connection>
    <connection><from node="all" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
</graph>
