<!-- A box of `size`, grown by `steps` and the time. The other inputs come out as they went in. -->
<graph name="box">
  <modules>
    <module name="Maths"/>
    <module name="Mesh"/>
  </modules>
  <input>
    <parameter name="size" type="Maths::Vector" default="1,2,3"/>
    <parameter name="steps" type="Maths::Integer" default="0" min="-5" max="200" description="Metres."/>
    <parameter name="share" type="Maths::Float" default="0.1"/>
    <parameter name="flag" type="Maths::Boolean"/>
    <parameter name="tint" type="Maths::Color"/>
    <parameter name="kind" type="Core::Choice" choices="oak,fir"/>
    <parameter name="extra" type="Geometry::Geometry"/>
    <parameter name="map" type="Geometry::Image"/>
    <parameter name="paint" type="Geometry::Material"/>
  </input>
  <output>
    <parameter name="box" type="Geometry::Geometry"/>
    <parameter name="size" type="Maths::Vector"/>
    <parameter name="share" type="Maths::Float"/>
    <parameter name="flag" type="Maths::Boolean"/>
    <parameter name="tint" type="Maths::Color"/>
    <parameter name="kind" type="Core::Choice" choices="oak,fir"/>
    <parameter name="extra" type="Geometry::Geometry"/>
    <parameter name="map" type="Geometry::Image"/>
    <parameter name="paint" type="Geometry::Material"/>
  </output>
  <nodes>
    <node name="time" type="Core::time"/>
    <node name="grown" type="Maths::Expression">
      <parameter name="expression" value="vector size; size + steps + time"/>
    </node>
    <node name="box" type="Mesh::Box"/>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="size"/><to node="grown" socket="size"/></connection>
    <connection><from node="inputs" socket="steps"/><to node="grown" socket="steps"/></connection>
    <connection><from node="time" socket="output"/><to node="grown" socket="time"/></connection>
    <connection><from node="grown" socket="output"/><to node="box" socket="size"/></connection>
    <connection><from node="grown" socket="output"/><to node="outputs" socket="size"/></connection>
    <connection><from node="box" socket="geometry"/><to node="outputs" socket="box"/></connection>
    <connection><from node="inputs" socket="share"/><to node="outputs" socket="share"/></connection>
    <connection><from node="inputs" socket="flag"/><to node="outputs" socket="flag"/></connection>
    <connection><from node="inputs" socket="tint"/><to node="outputs" socket="tint"/></connection>
    <connection><from node="inputs" socket="kind"/><to node="outputs" socket="kind"/></connection>
    <connection><from node="inputs" socket="extra"/><to node="outputs" socket="extra"/></connection>
    <connection><from node="inputs" socket="map"/><to node="outputs" socket="map"/></connection>
    <connection><from node="inputs" socket="paint"/><to node="outputs" socket="paint"/></connection>
  </connections>
</graph>
