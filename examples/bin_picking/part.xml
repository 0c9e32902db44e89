<!-- A gear, a nut or a spacer around the origin, with its bore along Z. -->
<graph name="part">
  <modules>
    <module name="Curve"/>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
  </modules>
  <input>
    <parameter name="corners" type="Maths::Integer" default="48" min="3" max="400"
               description="Of the outline. A tooth takes four."/>
    <parameter name="teeth" type="Maths::Float" default="0" min="0" max="0.5"
               description="Their depth, as a share of the radius."/>
    <parameter name="radius" type="Maths::Float" default="0.02" min="0.001"
               description="In metres, as are the others."/>
    <parameter name="bore" type="Maths::Float" default="0.009" min="0.0001"
               description="The hole's radius."/>
    <parameter name="thickness" type="Maths::Float" default="0.012" min="0.0001"
               description="Along the bore."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry" description="The part."/>
  </output>
  <nodes>
    <node name="rim" type="Curve::Circle"/>
    <node name="notches" type="Maths::Expression">
      <parameter name="expression" value="P * (index % 4 &lt; 2 ? 1 : 1 - teeth)"/>
    </node>
    <node name="outline" type="Geometry::SetPosition"/>
    <node name="hole" type="Curve::Circle"/>
    <node name="curves" type="Geometry::Join"/>
    <node name="face" type="Curve::Fill"/>
    <node name="solid" type="Mesh::Extrude">
      <parameter name="keepBase" value="true"/>
    </node>
    <node name="upright" type="Maths::Expression">
      <parameter name="expression" value="vector(P.x, -P.z, P.y - thickness / 2)"/>
    </node>
    <node name="turned" type="Geometry::SetPosition"/>
    <node name="shaded" type="Mesh::Normals"/>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="corners"/><to node="rim" socket="count"/></connection>
    <connection><from node="inputs" socket="radius"/><to node="rim" socket="radius"/></connection>
    <connection><from node="inputs" socket="teeth"/><to node="notches" socket="teeth"/></connection>
    <connection><from node="rim" socket="geometry"/><to node="outline" socket="geometry"/></connection>
    <connection><from node="notches" socket="output"/><to node="outline" socket="position"/></connection>
    <connection><from node="inputs" socket="bore"/><to node="hole" socket="radius"/></connection>
    <connection><from node="outline" socket="geometry"/><to node="curves" socket="geometry1"/></connection>
    <connection><from node="hole" socket="geometry"/><to node="curves" socket="geometry2"/></connection>
    <connection><from node="curves" socket="geometry"/><to node="face" socket="geometry"/></connection>
    <connection><from node="face" socket="geometry"/><to node="solid" socket="geometry"/></connection>
    <connection><from node="inputs" socket="thickness"/><to node="solid" socket="distance"/></connection>
    <connection><from node="inputs" socket="thickness"/><to node="upright" socket="thickness"/></connection>
    <connection><from node="solid" socket="geometry"/><to node="turned" socket="geometry"/></connection>
    <connection><from node="upright" socket="output"/><to node="turned" socket="position"/></connection>
    <connection><from node="turned" socket="geometry"/><to node="shaded" socket="geometry"/></connection>
    <connection><from node="shaded" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
</graph>
