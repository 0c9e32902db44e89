<graph name="steps">
  <modules>
    <module name="Studio"/>
  </modules>
  <input>
    <parameter name="step" type="Maths::Integer" default="4" min="1" max="255"/>
  </input>
  <output>
    <parameter name="ground" type="Studio::Skyline"/>
    <parameter name="top" type="Maths::Float"/>
  </output>
  <nodes>
    <node name="slope" type="Studio::Slope"><parameter name="rise" value="1.5"/></node>
    <node name="terrace" type="Studio::Terrace"/>
    <node name="last" type="Studio::HeightAt"><parameter name="tile" value="7"/></node>
  </nodes>
  <connections>
    <connection><from node="slope" socket="skyline"/><to node="terrace" socket="skyline"/></connection>
    <connection><from node="inputs" socket="step"/><to node="terrace" socket="step"/></connection>
    <connection><from node="terrace" socket="skyline"/><to node="last" socket="skyline"/></connection>
    <connection><from node="terrace" socket="skyline"/><to node="outputs" socket="ground"/></connection>
    <connection><from node="last" socket="height"/><to node="outputs" socket="top"/></connection>
  </connections>
</graph>
