<!-- Plants for a stylised landscape, in a row. Other graphs call them one by one, as in
     plants.xml#palm. Each stands on the origin, and has its colours at its points. -->
<graph name="plants">
  <modules>
    <module name="Curve"/>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Points"/>
    <module name="Scene"/>
  </modules>
  <input>
    <parameter name="seed" type="Maths::Integer" default="1"
               description="Chooses their shapes."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"
               description="One of each."/>
  </output>
  <nodes>
    <node name="oak" type="Core::Procedure">
      <parameter name="procedure" value="oak"/>
    </node>
    <node name="fir" type="Core::Procedure">
      <parameter name="procedure" value="fir"/>
    </node>
    <node name="palm" type="Core::Procedure">
      <parameter name="procedure" value="palm"/>
    </node>
    <node name="bush" type="Core::Procedure">
      <parameter name="procedure" value="bush"/>
    </node>
    <node name="grass" type="Core::Procedure">
      <parameter name="procedure" value="grass"/>
    </node>
    <node name="kit" type="Geometry::Join">
      <parameter name="count" value="5"/>
    </node>
    <node name="row" type="Curve::Path">
      <parameter name="points" value="-6.5,0,0; -0.5,0,-2; 5.5,0,-2; -2,0,2.5; 2,0,3"/>
    </node>
    <node name="planted" type="Points::Instance">
      <parameter name="pick" value="byIndex"/>
    </node>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="seed"/><to node="oak" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="fir" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="palm" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="bush" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="grass" socket="seed"/></connection>
    <connection><from node="oak" socket="geometry"/><to node="kit" socket="geometry1"/></connection>
    <connection><from node="fir" socket="geometry"/><to node="kit" socket="geometry2"/></connection>
    <connection><from node="palm" socket="geometry"/><to node="kit" socket="geometry3"/></connection>
    <connection><from node="bush" socket="geometry"/><to node="kit" socket="geometry4"/></connection>
    <connection><from node="grass" socket="geometry"/><to node="kit" socket="geometry5"/></connection>
    <connection><from node="row" socket="geometry"/><to node="planted" socket="geometry"/></connection>
    <connection><from node="kit" socket="geometry"/><to node="planted" socket="instance"/></connection>
    <connection><from node="planted" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
  <layout>
    <position node="inputs" x="-250" y="0"/>
    <position node="oak" x="30" y="70" folded="true"/>
    <position node="fir" x="30" y="215" folded="true"/>
    <position node="palm" x="30" y="360" folded="true"/>
    <position node="bush" x="30" y="505" folded="true"/>
    <position node="grass" x="30" y="650" folded="true"/>
    <position node="kit" x="280" y="247" folded="true"/>
    <position node="row" x="280" y="480" folded="true"/>
    <position node="planted" x="530" y="349" folded="true"/>
    <position node="outputs" x="810" y="349"/>
  </layout>
  <procedures>
    <!-- Covers lumps with leaves, which overlap as tiles do. All take their normals from the lumps
         and the whole crown, so that light falls on them softly. -->
    <graph name="leaves">
      <input>
        <parameter name="lumps" type="Geometry::Geometry"/>
        <parameter name="wood" type="Geometry::Geometry"/>
        <parameter name="seed" type="Maths::Integer" default="0"/>
        <parameter name="leafSize" type="Maths::Vector" default="0.5,1,0.7"/>
        <parameter name="spacing" type="Maths::Float" default="0.4"/>
        <parameter name="dark" type="Maths::Color" default="0.02,0.1,0.03"/>
        <parameter name="light" type="Maths::Color" default="0.25,0.45,0.05"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="lumpNormal" type="Geometry::Normal"/>
        <node name="core" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Vector"/>
          <parameter name="name" value="outwards"/>
        </node>
        <node name="outwards" type="Geometry::ReadAttribute">
          <parameter name="type" value="Maths::Vector"/>
          <parameter name="name" value="outwards"/>
        </node>
        <node name="spots" type="Points::PoissonDisk"/>
        <node name="shade" type="Maths::Expression">
          <parameter name="expression" value="0.45 + 0.65 * random(id, 1)"/>
        </node>
        <node name="shadedSpots" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Float"/>
          <parameter name="name" value="leaf"/>
        </node>
        <node name="outline" type="Curve::Path">
          <parameter name="points" value="0,0,-0.3; -0.5,0,0.15; 0,0,0.7; 0.5,0,0.15"/>
          <parameter name="closed" value="true"/>
        </node>
        <node name="blade" type="Curve::Fill"/>
        <node name="lie" type="Maths::Expression">
          <parameter name="expression" value="
            vector outwards;
            vector(0.6 * acos(outwards.y), atan2(outwards.x, outwards.z), 0) + 0.75 * randomDirection(id, 2)"/>
        </node>
        <node name="lift" type="Maths::Expression">
          <parameter name="expression" value="vector outwards, leafSize; outwards * vector(1, 0.3, 1) * leafSize.z * 0.8 * random(id, 4) ^ 2"/>
        </node>
        <node name="lifted" type="Geometry::SetPosition"/>
        <node name="back" type="Mesh::Flip"/>
        <node name="twoSided" type="Geometry::Join"/>
        <node name="grown" type="Maths::Expression">
          <parameter name="expression" value="vector leafSize; leafSize * (0.75 + 0.5 * random(id, 3))"/>
        </node>
        <node name="copies" type="Points::Instance"/>
        <node name="leaves" type="Points::Realize"/>
        <node name="crown" type="Geometry::Join"/>
        <node name="bounds" type="Geometry::Bounds"/>
        <node name="place" type="Maths::Expression">
          <parameter name="expression" value="vector center, extent; 2 * (P - center) / extent"/>
        </node>
        <node name="leaf" type="Geometry::ReadAttribute">
          <parameter name="name" value="leaf"/>
        </node>
        <node name="paint" type="Maths::Expression">
          <parameter name="expression" value="
            vector place, outwards; color dark, light;
            mix(dark, light, saturate(0.26 * place.y + 0.22 * outwards.y + 0.25 * length(place) + 0.4 * leaf - 0.05))"/>
        </node>
        <node name="colored" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
        </node>
        <node name="softNormal" type="Maths::Expression">
          <parameter name="expression" value="
            vector place, outwards;
            normalize(outwards + 0.8 * place + vector(0, 0.45, 0))"/>
        </node>
        <node name="softened" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Vector"/>
          <parameter name="name" value="normal"/>
        </node>
        <node name="roundWood" type="Mesh::Normals">
          <parameter name="mode" value="smooth"/>
        </node>
        <node name="whole" type="Geometry::Join"/>
        <node name="unmapped" type="Geometry::RemoveAttribute">
          <parameter name="name" value="uv"/>
        </node>
        <node name="material" type="Scene::Material">
          <parameter name="name" value="foliage"/>
          <parameter name="roughness" value="1"/>
          <parameter name="specular" value="0.1"/>
          <parameter name="doubleSided" value="false"/>
        </node>
        <node name="painted" type="Scene::SetMaterial"/>
      </nodes>
      <connections>
        <connection><from node="inputs" socket="lumps"/><to node="core" socket="geometry"/></connection>
        <connection><from node="lumpNormal" socket="normal"/><to node="core" socket="value"/></connection>
        <connection><from node="core" socket="geometry"/><to node="spots" socket="geometry"/></connection>
        <connection><from node="inputs" socket="spacing"/><to node="spots" socket="distance"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="spots" socket="seed"/></connection>
        <connection><from node="spots" socket="geometry"/><to node="shadedSpots" socket="geometry"/></connection>
        <connection><from node="shade" socket="output"/><to node="shadedSpots" socket="value"/></connection>
        <connection><from node="outline" socket="geometry"/><to node="blade" socket="geometry"/></connection>
        <connection><from node="outwards" socket="value"/><to node="lie" socket="outwards"/></connection>
        <connection><from node="outwards" socket="value"/><to node="lift" socket="outwards"/></connection>
        <connection><from node="inputs" socket="leafSize"/><to node="lift" socket="leafSize"/></connection>
        <connection><from node="shadedSpots" socket="geometry"/><to node="lifted" socket="geometry"/></connection>
        <connection><from node="lift" socket="output"/><to node="lifted" socket="offset"/></connection>
        <connection><from node="blade" socket="geometry"/><to node="back" socket="geometry"/></connection>
        <connection><from node="blade" socket="geometry"/><to node="twoSided" socket="geometry1"/></connection>
        <connection><from node="back" socket="geometry"/><to node="twoSided" socket="geometry2"/></connection>
        <connection><from node="inputs" socket="leafSize"/><to node="grown" socket="leafSize"/></connection>
        <connection><from node="lifted" socket="geometry"/><to node="copies" socket="geometry"/></connection>
        <connection><from node="twoSided" socket="geometry"/><to node="copies" socket="instance"/></connection>
        <connection><from node="lie" socket="output"/><to node="copies" socket="rotation"/></connection>
        <connection><from node="grown" socket="output"/><to node="copies" socket="scale"/></connection>
        <connection><from node="copies" socket="geometry"/><to node="leaves" socket="geometry"/></connection>
        <connection><from node="core" socket="geometry"/><to node="crown" socket="geometry1"/></connection>
        <connection><from node="leaves" socket="geometry"/><to node="crown" socket="geometry2"/></connection>
        <connection><from node="inputs" socket="lumps"/><to node="bounds" socket="geometry"/></connection>
        <connection><from node="bounds" socket="center"/><to node="place" socket="center"/></connection>
        <connection><from node="bounds" socket="size"/><to node="place" socket="extent"/></connection>
        <connection><from node="place" socket="output"/><to node="paint" socket="place"/></connection>
        <connection><from node="outwards" socket="value"/><to node="paint" socket="outwards"/></connection>
        <connection><from node="inputs" socket="dark"/><to node="paint" socket="dark"/></connection>
        <connection><from node="inputs" socket="light"/><to node="paint" socket="light"/></connection>
        <connection><from node="leaf" socket="value"/><to node="paint" socket="leaf"/></connection>
        <connection><from node="crown" socket="geometry"/><to node="colored" socket="geometry"/></connection>
        <connection><from node="paint" socket="output"/><to node="colored" socket="value"/></connection>
        <connection><from node="place" socket="output"/><to node="softNormal" socket="place"/></connection>
        <connection><from node="outwards" socket="value"/><to node="softNormal" socket="outwards"/></connection>
        <connection><from node="colored" socket="geometry"/><to node="softened" socket="geometry"/></connection>
        <connection><from node="softNormal" socket="output"/><to node="softened" socket="value"/></connection>
        <connection><from node="inputs" socket="wood"/><to node="roundWood" socket="geometry"/></connection>
        <connection><from node="roundWood" socket="geometry"/><to node="whole" socket="geometry1"/></connection>
        <connection><from node="softened" socket="geometry"/><to node="whole" socket="geometry2"/></connection>
        <connection><from node="whole" socket="geometry"/><to node="unmapped" socket="geometry"/></connection>
        <connection><from node="unmapped" socket="geometry"/><to node="painted" socket="geometry"/></connection>
        <connection><from node="material" socket="material"/><to node="painted" socket="material"/></connection>
        <connection><from node="painted" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="lumpNormal" x="30" y="323" folded="true"/>
        <position node="core" x="280" y="200" folded="true"/>
        <position node="outwards" x="530" y="378" folded="true"/>
        <position node="spots" x="530" y="88" folded="true"/>
        <position node="shade" x="530" y="523" folded="true"/>
        <position node="shadedSpots" x="780" y="250" folded="true"/>
        <position node="outline" x="280" y="389" folded="true"/>
        <position node="blade" x="530" y="255" folded="true"/>
        <position node="lie" x="1030" y="360" folded="true"/>
        <position node="lift" x="780" y="439" folded="true"/>
        <position node="lifted" x="1030" y="215" folded="true"/>
        <position node="back" x="780" y="127" folded="true"/>
        <position node="twoSided" x="1030" y="70" folded="true"/>
        <position node="grown" x="1030" y="519" folded="true"/>
        <position node="copies" x="1280" y="207" folded="true"/>
        <position node="leaves" x="1530" y="160" folded="true"/>
        <position node="crown" x="1780" y="178" folded="true"/>
        <position node="bounds" x="1280" y="396" folded="true"/>
        <position node="place" x="1530" y="283" folded="true"/>
        <position node="leaf" x="1530" y="464" folded="true"/>
        <position node="paint" x="1780" y="323" folded="true"/>
        <position node="colored" x="2030" y="189" folded="true"/>
        <position node="softNormal" x="2030" y="378" folded="true"/>
        <position node="softened" x="2280" y="207" folded="true"/>
        <position node="roundWood" x="2280" y="396" folded="true"/>
        <position node="whole" x="2530" y="301" folded="true"/>
        <position node="unmapped" x="2780" y="207" folded="true"/>
        <position node="material" x="2780" y="352" folded="true"/>
        <position node="painted" x="3030" y="301" folded="true"/>
        <position node="outputs" x="3310" y="301"/>
      </layout>
    </graph>
    <!-- Two levels of detail. From afar, a plant has fewer and larger leaves. -->
    <graph name="foliage">
      <input>
        <parameter name="lumps" type="Geometry::Geometry"/>
        <parameter name="wood" type="Geometry::Geometry"/>
        <parameter name="seed" type="Maths::Integer" default="0"/>
        <parameter name="leafSize" type="Maths::Vector" default="0.5,1,0.7"/>
        <parameter name="spacing" type="Maths::Float" default="0.4"/>
        <parameter name="dark" type="Maths::Color" default="0.02,0.1,0.03"/>
        <parameter name="light" type="Maths::Color" default="0.25,0.45,0.05"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="near" type="Core::Procedure">
          <parameter name="procedure" value="leaves"/>
        </node>
        <node name="larger" type="Maths::Expression">
          <parameter name="expression" value="vector leafSize; 1.6 * leafSize"/>
        </node>
        <node name="sparser" type="Maths::Expression">
          <parameter name="expression" value="2.1 * spacing"/>
        </node>
        <node name="far" type="Core::Procedure">
          <parameter name="procedure" value="leaves"/>
        </node>
        <node name="levels" type="Scene::Levels">
          <parameter name="count" value="2"/>
          <parameter name="size" value="90"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="inputs" socket="lumps"/><to node="near" socket="lumps"/></connection>
        <connection><from node="inputs" socket="wood"/><to node="near" socket="wood"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="near" socket="seed"/></connection>
        <connection><from node="inputs" socket="leafSize"/><to node="near" socket="leafSize"/></connection>
        <connection><from node="inputs" socket="spacing"/><to node="near" socket="spacing"/></connection>
        <connection><from node="inputs" socket="dark"/><to node="near" socket="dark"/></connection>
        <connection><from node="inputs" socket="light"/><to node="near" socket="light"/></connection>
        <connection><from node="inputs" socket="leafSize"/><to node="larger" socket="leafSize"/></connection>
        <connection><from node="inputs" socket="spacing"/><to node="sparser" socket="spacing"/></connection>
        <connection><from node="inputs" socket="lumps"/><to node="far" socket="lumps"/></connection>
        <connection><from node="inputs" socket="wood"/><to node="far" socket="wood"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="far" socket="seed"/></connection>
        <connection><from node="larger" socket="output"/><to node="far" socket="leafSize"/></connection>
        <connection><from node="sparser" socket="output"/><to node="far" socket="spacing"/></connection>
        <connection><from node="inputs" socket="dark"/><to node="far" socket="dark"/></connection>
        <connection><from node="inputs" socket="light"/><to node="far" socket="light"/></connection>
        <connection><from node="near" socket="geometry"/><to node="levels" socket="geometry"/></connection>
        <connection><from node="far" socket="geometry"/><to node="levels" socket="level2"/></connection>
        <connection><from node="levels" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="near" x="280" y="347" folded="true"/>
        <position node="larger" x="30" y="188" folded="true"/>
        <position node="sparser" x="30" y="347" folded="true"/>
        <position node="far" x="280" y="70" folded="true"/>
        <position node="levels" x="530" y="252" folded="true"/>
        <position node="outputs" x="810" y="252"/>
      </layout>
    </graph>
    <graph name="oak">
      <input>
        <parameter name="seed" type="Maths::Integer" default="0"/>
        <parameter name="dark" type="Maths::Color" default="0.015,0.085,0.03"/>
        <parameter name="light" type="Maths::Color" default="0.3,0.48,0.045"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="growth" type="Curve::LSystem" version="2">
          <parameter name="axiom" value="!(0.5) F(0.4, 0.3) ~(0.12) F(1.1, 0.25) ~(0.15) F(1.1, 0.23) A"/>
          <parameter name="rules" value="
            A -> [B(1.25, 2.3)] /(1.3) [B(1.1, 2.1)] /(1.2) [B(1.3, 2.2)] /(1.3) [B(1.15, 2.4)] /(1.2) [B(1.2, 2)]
            /(0.6) [B(0.55, 2.7)] /(2.1) [B(0.6, 2.9)] /(2.1) [B(0.5, 2.6)] B(0.1, 3.1);
            B(t, l) -> &amp;(t) !(0.14) F(l / 2, 0.1) ~(0.3) F(l * random(0.35, 0.65), 0.05) J(random(1.15, 1.6))"/>
          <parameter name="generations" value="2"/>
          <parameter name="tropism" value="0,0.08,0"/>
        </node>
        <node name="limbs" type="Curve::Sweep">
          <parameter name="sides" value="5"/>
          <parameter name="caps" value="false"/>
        </node>
        <node name="wood" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
          <parameter name="value" value="0.16,0.095,0.055"/>
        </node>
        <node name="scale" type="Geometry::ReadAttribute">
          <parameter name="name" value="scale"/>
        </node>
        <node name="lump" type="Mesh::Icosphere">
          <parameter name="radius" value="1"/>
          <parameter name="subdivisions" value="0"/>
        </node>
        <node name="turn" type="Maths::Expression">
          <parameter name="expression" value="vector(0, 6 * random(id, 1), 0)"/>
        </node>
        <node name="squashed" type="Maths::Expression">
          <parameter name="expression" value="scale * vector(1.05, 0.8, 1.05)"/>
        </node>
        <node name="copies" type="Points::Instance"/>
        <node name="lumps" type="Points::Realize"/>
        <node name="leafy" type="Core::Procedure">
          <parameter name="procedure" value="foliage"/>
          <parameter name="leafSize" value="0.42,1,0.66"/>
          <parameter name="spacing" value="0.29"/>
        </node>
        <node name="named" type="Scene::Object">
          <parameter name="name" value="oak"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="inputs" socket="seed"/><to node="growth" socket="seed"/></connection>
        <connection><from node="growth" socket="geometry"/><to node="limbs" socket="geometry"/></connection>
        <connection><from node="limbs" socket="geometry"/><to node="wood" socket="geometry"/></connection>
        <connection><from node="scale" socket="value"/><to node="squashed" socket="scale"/></connection>
        <connection><from node="growth" socket="leaves"/><to node="copies" socket="geometry"/></connection>
        <connection><from node="lump" socket="geometry"/><to node="copies" socket="instance"/></connection>
        <connection><from node="turn" socket="output"/><to node="copies" socket="rotation"/></connection>
        <connection><from node="squashed" socket="output"/><to node="copies" socket="scale"/></connection>
        <connection><from node="copies" socket="geometry"/><to node="lumps" socket="geometry"/></connection>
        <connection><from node="lumps" socket="geometry"/><to node="leafy" socket="lumps"/></connection>
        <connection><from node="wood" socket="geometry"/><to node="leafy" socket="wood"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="leafy" socket="seed"/></connection>
        <connection><from node="inputs" socket="dark"/><to node="leafy" socket="dark"/></connection>
        <connection><from node="inputs" socket="light"/><to node="leafy" socket="light"/></connection>
        <connection><from node="leafy" socket="geometry"/><to node="named" socket="geometry"/></connection>
        <connection><from node="named" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="growth" x="280" y="229" folded="true"/>
        <position node="limbs" x="530" y="244" folded="true"/>
        <position node="wood" x="780" y="258" folded="true"/>
        <position node="scale" x="30" y="361" folded="true"/>
        <position node="lump" x="280" y="493" folded="true"/>
        <position node="turn" x="280" y="638" folded="true"/>
        <position node="squashed" x="280" y="70" folded="true"/>
        <position node="copies" x="530" y="411" folded="true"/>
        <position node="lumps" x="780" y="464" folded="true"/>
        <position node="leafy" x="1030" y="275" folded="true"/>
        <position node="named" x="1280" y="350" folded="true"/>
        <position node="outputs" x="1560" y="350"/>
      </layout>
    </graph>
    <graph name="fir">
      <input>
        <parameter name="seed" type="Maths::Integer" default="0"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="stem" type="Curve::Line">
          <parameter name="start" value="0,-0.5,0"/>
          <parameter name="end" value="0,3,0"/>
        </node>
        <node name="trunk" type="Curve::Sweep">
          <parameter name="sides" value="5"/>
          <parameter name="radius" value="0.22"/>
          <parameter name="caps" value="false"/>
        </node>
        <node name="wood" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
          <parameter name="value" value="0.12,0.07,0.045"/>
        </node>
        <node name="tiers" type="Curve::Line">
          <parameter name="start" value="0,2.7,0"/>
          <parameter name="end" value="0,9,0"/>
          <parameter name="count" value="6"/>
        </node>
        <node name="skirt" type="Mesh::Cylinder">
          <parameter name="bottomRadius" value="1"/>
          <parameter name="topRadius" value="0"/>
          <parameter name="height" value="1"/>
          <parameter name="segments" value="7"/>
          <parameter name="caps" value="false"/>
        </node>
        <node name="taper" type="Maths::Expression">
          <parameter name="expression" value="vector(2.6 - 0.235 * P.y, 2.9 - 0.1 * P.y, 2.6 - 0.235 * P.y)"/>
        </node>
        <node name="copies" type="Points::Instance"/>
        <node name="lumps" type="Points::Realize"/>
        <node name="leafy" type="Core::Procedure">
          <parameter name="procedure" value="foliage"/>
          <parameter name="leafSize" value="0.42,1,0.85"/>
          <parameter name="spacing" value="0.33"/>
          <parameter name="dark" value="0.006,0.04,0.03"/>
          <parameter name="light" value="0.1,0.29,0.08"/>
        </node>
        <node name="named" type="Scene::Object">
          <parameter name="name" value="fir"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="stem" socket="geometry"/><to node="trunk" socket="geometry"/></connection>
        <connection><from node="trunk" socket="geometry"/><to node="wood" socket="geometry"/></connection>
        <connection><from node="tiers" socket="geometry"/><to node="copies" socket="geometry"/></connection>
        <connection><from node="skirt" socket="geometry"/><to node="copies" socket="instance"/></connection>
        <connection><from node="taper" socket="output"/><to node="copies" socket="scale"/></connection>
        <connection><from node="copies" socket="geometry"/><to node="lumps" socket="geometry"/></connection>
        <connection><from node="lumps" socket="geometry"/><to node="leafy" socket="lumps"/></connection>
        <connection><from node="wood" socket="geometry"/><to node="leafy" socket="wood"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="leafy" socket="seed"/></connection>
        <connection><from node="leafy" socket="geometry"/><to node="named" socket="geometry"/></connection>
        <connection><from node="named" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="stem" x="30" y="70" folded="true"/>
        <position node="trunk" x="280" y="256" folded="true"/>
        <position node="wood" x="530" y="269" folded="true"/>
        <position node="tiers" x="30" y="249" folded="true"/>
        <position node="skirt" x="30" y="450" folded="true"/>
        <position node="taper" x="30" y="661" folded="true"/>
        <position node="copies" x="280" y="445" folded="true"/>
        <position node="lumps" x="530" y="475" folded="true"/>
        <position node="leafy" x="780" y="270" folded="true"/>
        <position node="named" x="1030" y="361" folded="true"/>
        <position node="outputs" x="1310" y="361"/>
      </layout>
    </graph>
    <graph name="bush">
      <input>
        <parameter name="seed" type="Maths::Integer" default="0"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="spots" type="Curve::Path">
          <parameter name="points" value="0,0.45,0; 0.75,0.2,0.2; -0.5,0.2,0.55; -0.3,0.15,-0.7"/>
        </node>
        <node name="lump" type="Mesh::Icosphere">
          <parameter name="radius" value="1"/>
          <parameter name="subdivisions" value="0"/>
        </node>
        <node name="bulk" type="Maths::Expression">
          <parameter name="expression" value="0.38 + P.y"/>
        </node>
        <node name="copies" type="Points::Instance"/>
        <node name="lumps" type="Points::Realize"/>
        <node name="leafy" type="Core::Procedure">
          <parameter name="procedure" value="foliage"/>
          <parameter name="leafSize" value="0.19,1,0.38"/>
          <parameter name="spacing" value="0.16"/>
          <parameter name="dark" value="0.015,0.08,0.03"/>
          <parameter name="light" value="0.17,0.4,0.06"/>
        </node>
        <node name="named" type="Scene::Object">
          <parameter name="name" value="bush"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="spots" socket="geometry"/><to node="copies" socket="geometry"/></connection>
        <connection><from node="lump" socket="geometry"/><to node="copies" socket="instance"/></connection>
        <connection><from node="bulk" socket="output"/><to node="copies" socket="scale"/></connection>
        <connection><from node="copies" socket="geometry"/><to node="lumps" socket="geometry"/></connection>
        <connection><from node="lumps" socket="geometry"/><to node="leafy" socket="lumps"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="leafy" socket="seed"/></connection>
        <connection><from node="leafy" socket="geometry"/><to node="named" socket="geometry"/></connection>
        <connection><from node="named" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="spots" x="30" y="70" folded="true"/>
        <position node="lump" x="30" y="207" folded="true"/>
        <position node="bulk" x="30" y="352" folded="true"/>
        <position node="copies" x="280" y="196" folded="true"/>
        <position node="lumps" x="530" y="218" folded="true"/>
        <position node="leafy" x="780" y="126" folded="true"/>
        <position node="named" x="1030" y="207" folded="true"/>
        <position node="outputs" x="1310" y="207"/>
      </layout>
    </graph>
    <graph name="palm">
      <input>
        <parameter name="seed" type="Maths::Integer" default="0"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <!-- It leans towards +z, and each of its rings is wider at the top. -->
        <node name="stem" type="Curve::Line">
          <parameter name="start" value="0,-0.4,0"/>
          <parameter name="end" value="0,8,0"/>
          <parameter name="count" value="36"/>
        </node>
        <node name="lean" type="Maths::Expression">
          <parameter name="expression" value="vector(0, 0.2 * (index % 2), 2.4 * (1 - (1 - (P.y + 0.2 * (index % 2)) / 8) ^ 2))"/>
        </node>
        <node name="bent" type="Geometry::SetPosition"/>
        <node name="bark" type="Maths::Expression">
          <parameter name="expression" value="mix(color(0.2, 0.125, 0.07), color(0.4, 0.29, 0.17), index % 2)"/>
        </node>
        <node name="ringed" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
        </node>
        <node name="girth" type="Maths::Expression">
          <parameter name="expression" value="0.13 + 0.17 * exp(-0.45 * P.y) + 0.018 * (index % 2)"/>
        </node>
        <node name="trunk" type="Curve::Sweep">
          <parameter name="sides" value="7"/>
          <parameter name="caps" value="false"/>
        </node>

        <!-- Leaflets stand to the left and the right of a rib, which then droops. -->
        <node name="outline" type="Curve::Path">
          <parameter name="points" value="0,0,-0.05; -0.11,0,0.3; 0,0,1; 0.11,0,0.3"/>
          <parameter name="closed" value="true"/>
        </node>
        <node name="leaflet" type="Curve::Fill"/>
        <node name="rib" type="Curve::Line">
          <parameter name="start" value="0,0,0.15"/>
          <parameter name="end" value="0,0,3.2"/>
          <parameter name="count" value="40"/>
        </node>
        <node name="splay" type="Maths::Expression">
          <parameter name="expression" value="vector(0.3 + 0.25 * random(id, 1), (index % 2 * 2 - 1) * (1.25 - 0.026 * index), 0)"/>
        </node>
        <node name="reach" type="Maths::Expression">
          <parameter name="expression" value="vector(1, 1, 0.35 + 0.65 * sin(0.3 + 0.068 * index))"/>
        </node>
        <node name="leaflets" type="Points::Instance"/>
        <node name="flat" type="Points::Realize"/>
        <node name="paint" type="Maths::Expression">
          <parameter name="expression" value="mix(color(0.06, 0.22, 0.03), color(0.33, 0.52, 0.05), saturate(0.2 * P.z + 0.5 * abs(P.x)))"/>
        </node>
        <node name="green" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
        </node>
        <node name="droop" type="Maths::Expression">
          <parameter name="expression" value="vector(0, -0.13 * P.z ^ 2, -0.01 * P.z ^ 3)"/>
        </node>
        <node name="frond" type="Geometry::SetPosition"/>

        <!-- The fronds follow a golden spiral. -->
        <node name="top" type="Curve::Line">
          <parameter name="start" value="0,7.8,2.4"/>
          <parameter name="end" value="0,8.1,2.4"/>
          <parameter name="count" value="16"/>
        </node>
        <node name="spiral" type="Maths::Expression">
          <parameter name="expression" value="int seed; vector(0.3 - 0.095 * index, 2.4 * index + 0.5 * random(id, seed), 0)"/>
        </node>
        <node name="fronds" type="Points::Instance"/>
        <node name="crown" type="Points::Realize"/>
        <node name="material" type="Scene::Material">
          <parameter name="name" value="fronds"/>
          <parameter name="roughness" value="0.6"/>
          <parameter name="specular" value="0.3"/>
          <parameter name="diffuseTransmission" value="0.25"/>
          <parameter name="diffuseTransmissionColor" value="0.3,0.55,0.04"/>
        </node>
        <node name="painted" type="Scene::SetMaterial"/>
        <node name="whole" type="Geometry::Join"/>
        <node name="smoothed" type="Mesh::Normals">
          <parameter name="mode" value="smooth"/>
        </node>
        <node name="named" type="Scene::Object">
          <parameter name="name" value="palm"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="stem" socket="geometry"/><to node="bent" socket="geometry"/></connection>
        <connection><from node="lean" socket="output"/><to node="bent" socket="offset"/></connection>
        <connection><from node="bent" socket="geometry"/><to node="ringed" socket="geometry"/></connection>
        <connection><from node="bark" socket="output"/><to node="ringed" socket="value"/></connection>
        <connection><from node="ringed" socket="geometry"/><to node="trunk" socket="geometry"/></connection>
        <connection><from node="girth" socket="output"/><to node="trunk" socket="radius"/></connection>
        <connection><from node="outline" socket="geometry"/><to node="leaflet" socket="geometry"/></connection>
        <connection><from node="rib" socket="geometry"/><to node="leaflets" socket="geometry"/></connection>
        <connection><from node="leaflet" socket="geometry"/><to node="leaflets" socket="instance"/></connection>
        <connection><from node="splay" socket="output"/><to node="leaflets" socket="rotation"/></connection>
        <connection><from node="reach" socket="output"/><to node="leaflets" socket="scale"/></connection>
        <connection><from node="leaflets" socket="geometry"/><to node="flat" socket="geometry"/></connection>
        <connection><from node="flat" socket="geometry"/><to node="green" socket="geometry"/></connection>
        <connection><from node="paint" socket="output"/><to node="green" socket="value"/></connection>
        <connection><from node="green" socket="geometry"/><to node="frond" socket="geometry"/></connection>
        <connection><from node="droop" socket="output"/><to node="frond" socket="offset"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="spiral" socket="seed"/></connection>
        <connection><from node="top" socket="geometry"/><to node="fronds" socket="geometry"/></connection>
        <connection><from node="frond" socket="geometry"/><to node="fronds" socket="instance"/></connection>
        <connection><from node="spiral" socket="output"/><to node="fronds" socket="rotation"/></connection>
        <connection><from node="fronds" socket="geometry"/><to node="crown" socket="geometry"/></connection>
        <connection><from node="crown" socket="geometry"/><to node="painted" socket="geometry"/></connection>
        <connection><from node="material" socket="material"/><to node="painted" socket="material"/></connection>
        <connection><from node="trunk" socket="geometry"/><to node="whole" socket="geometry1"/></connection>
        <connection><from node="painted" socket="geometry"/><to node="whole" socket="geometry2"/></connection>
        <connection><from node="whole" socket="geometry"/><to node="smoothed" socket="geometry"/></connection>
        <connection><from node="smoothed" socket="geometry"/><to node="named" socket="geometry"/></connection>
        <connection><from node="named" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <note x="0" y="0" width="1000" height="423">Trunk
It leans towards +z, and each of its rings is wider at the top.</note>
        <note x="0" y="473" width="1500" height="683">Frond
Leaflets stand to the left and the right of a rib, which then droops.</note>
        <note x="0" y="1206" width="1750" height="445">Crown
The fronds follow a golden spiral.</note>
        <position node="inputs" x="-250" y="0"/>
        <position node="stem" x="30" y="85" folded="true"/>
        <position node="lean" x="30" y="286" folded="true"/>
        <position node="bent" x="280" y="113" folded="true"/>
        <position node="bark" x="280" y="258" folded="true"/>
        <position node="ringed" x="530" y="91" folded="true"/>
        <position node="girth" x="530" y="280" folded="true"/>
        <position node="trunk" x="780" y="159" folded="true"/>
        <position node="outline" x="30" y="777" folded="true"/>
        <position node="leaflet" x="280" y="558" folded="true"/>
        <position node="rib" x="280" y="681" folded="true"/>
        <position node="splay" x="280" y="882" folded="true"/>
        <position node="reach" x="280" y="1019" folded="true"/>
        <position node="leaflets" x="530" y="762" folded="true"/>
        <position node="flat" x="780" y="727" folded="true"/>
        <position node="paint" x="780" y="850" folded="true"/>
        <position node="green" x="1030" y="694" folded="true"/>
        <position node="droop" x="1030" y="883" folded="true"/>
        <position node="frond" x="1280" y="784" folded="true"/>
        <position node="top" x="30" y="1291" folded="true"/>
        <position node="spiral" x="30" y="1492" folded="true"/>
        <position node="fronds" x="280" y="1387" folded="true"/>
        <position node="crown" x="530" y="1295" folded="true"/>
        <position node="material" x="530" y="1418" folded="true"/>
        <position node="painted" x="780" y="1398" folded="true"/>
        <position node="whole" x="1030" y="1398" folded="true"/>
        <position node="smoothed" x="1280" y="1398" folded="true"/>
        <position node="named" x="1530" y="1398" folded="true"/>
        <position node="outputs" x="1810" y="1398"/>
      </layout>
    </graph>
    <!-- A tuft. Both sides of each blade take their light as the ground does. -->
    <graph name="grass">
      <input>
        <parameter name="seed" type="Maths::Integer" default="0"/>
        <parameter name="tips" type="Maths::Color" default="0.4,0.52,0.09"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="outline" type="Curve::Path">
          <parameter name="points" value="-0.026,0,-0.2; 0,0,1; 0.026,0,-0.2"/>
          <parameter name="closed" value="true"/>
        </node>
        <node name="blade" type="Curve::Fill"/>
        <node name="back" type="Mesh::Flip"/>
        <node name="twoSided" type="Geometry::Join"/>
        <node name="row" type="Curve::Line">
          <parameter name="count" value="28"/>
        </node>
        <node name="spiral" type="Maths::Expression">
          <parameter name="expression" value="vector(sin(2.4 * index), 0, cos(2.4 * index)) * 0.09 * sqrt(index)"/>
        </node>
        <node name="roots" type="Geometry::SetPosition"/>
        <node name="splay" type="Maths::Expression">
          <parameter name="expression" value="int seed; vector(-1.5 + 0.6 * random(id, seed), 2.4 * index + 2 * random(id, 1) - 1, 0)"/>
        </node>
        <node name="tall" type="Maths::Expression">
          <parameter name="expression" value="vector(1, 1, 0.25 + 0.3 * random(id, 2))"/>
        </node>
        <node name="copies" type="Points::Instance"/>
        <node name="blades" type="Points::Realize"/>
        <node name="paint" type="Maths::Expression">
          <parameter name="expression" value="color tips; mix(color(0.11, 0.25, 0.03), tips, saturate(P.y * 2.2))"/>
        </node>
        <node name="colored" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
        </node>
        <node name="upwards" type="Maths::Expression">
          <parameter name="expression" value="normalize(vector(P.x, 2, P.z))"/>
        </node>
        <node name="softened" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Vector"/>
          <parameter name="name" value="normal"/>
        </node>
        <node name="material" type="Scene::Material">
          <parameter name="name" value="grass"/>
          <parameter name="roughness" value="1"/>
          <parameter name="specular" value="0.1"/>
          <parameter name="doubleSided" value="false"/>
        </node>
        <node name="painted" type="Scene::SetMaterial"/>
        <node name="named" type="Scene::Object">
          <parameter name="name" value="grass"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="outline" socket="geometry"/><to node="blade" socket="geometry"/></connection>
        <connection><from node="blade" socket="geometry"/><to node="back" socket="geometry"/></connection>
        <connection><from node="blade" socket="geometry"/><to node="twoSided" socket="geometry1"/></connection>
        <connection><from node="back" socket="geometry"/><to node="twoSided" socket="geometry2"/></connection>
        <connection><from node="row" socket="geometry"/><to node="roots" socket="geometry"/></connection>
        <connection><from node="spiral" socket="output"/><to node="roots" socket="position"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="splay" socket="seed"/></connection>
        <connection><from node="roots" socket="geometry"/><to node="copies" socket="geometry"/></connection>
        <connection><from node="twoSided" socket="geometry"/><to node="copies" socket="instance"/></connection>
        <connection><from node="splay" socket="output"/><to node="copies" socket="rotation"/></connection>
        <connection><from node="tall" socket="output"/><to node="copies" socket="scale"/></connection>
        <connection><from node="copies" socket="geometry"/><to node="blades" socket="geometry"/></connection>
        <connection><from node="inputs" socket="tips"/><to node="paint" socket="tips"/></connection>
        <connection><from node="blades" socket="geometry"/><to node="colored" socket="geometry"/></connection>
        <connection><from node="paint" socket="output"/><to node="colored" socket="value"/></connection>
        <connection><from node="colored" socket="geometry"/><to node="softened" socket="geometry"/></connection>
        <connection><from node="upwards" socket="output"/><to node="softened" socket="value"/></connection>
        <connection><from node="softened" socket="geometry"/><to node="painted" socket="geometry"/></connection>
        <connection><from node="material" socket="material"/><to node="painted" socket="material"/></connection>
        <connection><from node="painted" socket="geometry"/><to node="named" socket="geometry"/></connection>
        <connection><from node="named" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="outline" x="30" y="283" folded="true"/>
        <position node="blade" x="280" y="301" folded="true"/>
        <position node="back" x="530" y="171" folded="true"/>
        <position node="twoSided" x="780" y="70" folded="true"/>
        <position node="row" x="530" y="294" folded="true"/>
        <position node="spiral" x="530" y="417" folded="true"/>
        <position node="roots" x="780" y="215" folded="true"/>
        <position node="splay" x="780" y="360" folded="true"/>
        <position node="tall" x="780" y="519" folded="true"/>
        <position node="copies" x="1030" y="268" folded="true"/>
        <position node="blades" x="1280" y="222" folded="true"/>
        <position node="paint" x="1280" y="345" folded="true"/>
        <position node="colored" x="1530" y="200" folded="true"/>
        <position node="upwards" x="1530" y="389" folded="true"/>
        <position node="softened" x="1780" y="174" folded="true"/>
        <position node="material" x="1780" y="363" folded="true"/>
        <position node="painted" x="2030" y="290" folded="true"/>
        <position node="named" x="2280" y="290" folded="true"/>
        <position node="outputs" x="2560" y="290"/>
      </layout>
    </graph>
  </procedures>
</graph>
