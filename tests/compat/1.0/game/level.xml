<!-- A meadow, with trees and gems far enough apart for a ball to pass between. -->
<graph name="level" version="1">
  <modules>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Noise"/>
    <module name="Points"/>
    <module name="Scene"/>
  </modules>
  <input>
    <parameter name="seed" type="Maths::Integer" default="1"/>
  </input>
  <output>
    <parameter name="ground" type="Geometry::Geometry"/>
    <parameter name="forest" type="Geometry::Geometry"/>
    <parameter name="trunks" type="Geometry::Geometry"/>
    <parameter name="gems" type="Geometry::Geometry"/>
  </output>
  <nodes>
    <node name="grid" type="Mesh::Grid">
      <parameter name="size" value="90,0,90"/>
      <parameter name="columns" value="90"/>
      <parameter name="rows" value="90"/>
    </node>
    <node name="hills" type="Noise::Fractal">
      <parameter name="scale" value="0.05"/>
      <parameter name="axes" value="xz"/>
      <parameter name="octaves" value="2"/>
    </node>
    <node name="rise" type="Maths::Expression">
      <parameter name="expression" value="vector(0, 3.5 * height, 0)"/>
    </node>
    <node name="land" type="Geometry::SetPosition"/>
    <node name="grass" type="Scene::Material">
      <parameter name="name" value="grass"/>
      <parameter name="color" value="0.16,0.36,0.06"/>
      <parameter name="roughness" value="1"/>
    </node>
    <node name="meadow" type="Scene::SetMaterial"/>
    <node name="inPlay" type="Maths::Expression">
      <parameter name="expression" value="max(abs(P.x), abs(P.z)) &lt; 18 and length(P.xz) > 4.5"/>
    </node>
    <node name="spots" type="Points::PoissonDisk">
      <parameter name="distance" value="3.2"/>
    </node>
    <node name="everySixth" type="Maths::Expression">
      <parameter name="expression" value="index % 6 == 0"/>
    </node>
    <node name="share" type="Geometry::Filter"/>
    <node name="trunk" type="Mesh::Cylinder">
      <parameter name="bottomRadius" value="0.3"/>
      <parameter name="topRadius" value="0.2"/>
      <parameter name="height" value="2.4"/>
      <parameter name="segments" value="10"/>
    </node>
    <node name="bark" type="Scene::Material">
      <parameter name="name" value="bark"/>
      <parameter name="color" value="0.16,0.08,0.03"/>
    </node>
    <node name="wood" type="Scene::SetMaterial"/>
    <node name="cone" type="Mesh::Cylinder">
      <parameter name="bottomRadius" value="1"/>
      <parameter name="topRadius" value="0"/>
      <parameter name="height" value="2.4"/>
      <parameter name="segments" value="10"/>
    </node>
    <node name="raised" type="Geometry::Transform">
      <parameter name="translation" value="0,2.3,0"/>
    </node>
    <node name="needles" type="Scene::Material">
      <parameter name="name" value="needles"/>
      <parameter name="color" value="0.02,0.16,0.05"/>
    </node>
    <node name="crown" type="Scene::SetMaterial"/>
    <node name="tree" type="Geometry::Join"/>
    <node name="forest" type="Points::Instance"/>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="seed"/><to node="hills" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="spots" socket="seed"/></connection>
    <connection><from node="hills" socket="output"/><to node="rise" socket="height"/></connection>
    <connection><from node="grid" socket="geometry"/><to node="land" socket="geometry"/></connection>
    <connection><from node="rise" socket="output"/><to node="land" socket="offset"/></connection>
    <connection><from node="land" socket="geometry"/><to node="meadow" socket="geometry"/></connection>
    <connection><from node="grass" socket="material"/><to node="meadow" socket="material"/></connection>
    <connection><from node="land" socket="geometry"/><to node="spots" socket="geometry"/></connection>
    <connection><from node="inPlay" socket="output"/><to node="spots" socket="selection"/></connection>
    <connection><from node="spots" socket="geometry"/><to node="share" socket="geometry"/></connection>
    <connection><from node="everySixth" socket="output"/><to node="share" socket="selection"/></connection>
    <connection><from node="trunk" socket="geometry"/><to node="wood" socket="geometry"/></connection>
    <connection><from node="bark" socket="material"/><to node="wood" socket="material"/></connection>
    <connection><from node="cone" socket="geometry"/><to node="raised" socket="geometry"/></connection>
    <connection><from node="raised" socket="geometry"/><to node="crown" socket="geometry"/></connection>
    <connection><from node="needles" socket="material"/><to node="crown" socket="material"/></connection>
    <connection><from node="wood" socket="geometry"/><to node="tree" socket="geometry1"/></connection>
    <connection><from node="crown" socket="geometry"/><to node="tree" socket="geometry2"/></connection>
    <connection><from node="share" socket="removed"/><to node="forest" socket="geometry"/></connection>
    <connection><from node="tree" socket="geometry"/><to node="forest" socket="instance"/></connection>
    <connection><from node="meadow" socket="geometry"/><to node="outputs" socket="ground"/></connection>
    <connection><from node="forest" socket="geometry"/><to node="outputs" socket="forest"/></connection>
    <connection><from node="share" socket="removed"/><to node="outputs" socket="trunks"/></connection>
    <connection><from node="share" socket="geometry"/><to node="outputs" socket="gems"/></connection>
  </connections>
</graph>
