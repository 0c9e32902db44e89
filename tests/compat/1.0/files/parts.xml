<!-- What stairs.xml calls. -->
<graph name="parts">
  <modules>
    <module name="Maths"/>
  </modules>
  <input><parameter name="length" type="Maths::Float"/></input>
  <output><parameter name="area" type="Maths::Float"/></output>
  <nodes>
    <node name="product" type="Maths::Float::Multiply"><parameter name="input2" value="2"/></node>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="length"/><to node="product" socket="input1"/></connection>
    <connection><from node="product" socket="output"/><to node="outputs" socket="area"/></connection>
  </connections>
  <procedures>
    <graph name="double">
      <input><parameter name="value" type="Maths::Float"/></input>
      <output><parameter name="value" type="Maths::Float"/></output>
      <nodes>
        <node name="sum" type="Maths::Float::Add"/>
      </nodes>
      <connections>
        <connection><from node="inputs" socket="value"/><to node="sum" socket="input1"/></connection>
        <connection><from node="inputs" socket="value"/><to node="sum" socket="input2"/></connection>
        <connection><from node="sum" socket="output"/><to node="outputs" socket="value"/></connection>
      </connections>
    </graph>
  </procedures>
</graph>
