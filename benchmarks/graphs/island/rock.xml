<!-- A chiselled boulder that stands on the origin: one mesh with one material. -->
<graph name="rock">
  <modules>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Points"/>
    <module name="Scene"/>
  </modules>
  <input>
    <parameter name="seed" type="Maths::Integer" default="1"
               description="Chooses the shape."/>
    <parameter name="size" type="Maths::Float" default="2" min="0.01" max="1000"
               description="Roughly its width, in metres."/>
    <parameter name="tallness" type="Maths::Float" default="1" min="0.1" max="5"
               description="Its height, as a share of its width."/>
    <parameter name="moss" type="Maths::Float" default="0.5" min="0" max="1"
               description="How much of the top is green."/>
    <parameter name="detail" type="Maths::Integer" default="1" min="0" max="1"
               description="0 suits a scatter of hundreds. 1 adds chipped edges, and stones at the foot."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry" description="The rock."/>
  </output>
  <nodes>
    <!-- A ball is cut by planes: deeply for the facets, and then lightly, which chips the corners. -->
    <node name="ball" type="Mesh::Icosphere">
      <parameter name="radius" value="1.15"/>
      <parameter name="subdivisions" value="1"/>
    </node>
    <node name="block" type="Core::Repeat">
      <parameter name="procedure" value="chisel"/>
      <parameter name="iterations" value="20"/>
      <parameter name="cuts" value="20"/>
      <parameter name="depth" value="0.42"/>
    </node>
    <node name="chips" type="Maths::Expression">
      <parameter name="expression" value="int detail; 60 * detail"/>
    </node>
    <node name="chipped" type="Core::Repeat">
      <parameter name="procedure" value="chisel"/>
      <parameter name="cuts" value="60"/>
      <parameter name="depth" value="0.3"/>
    </node>
    <node name="lean" type="Maths::Expression">
      <parameter name="expression" value="
        int seed;
        slant = 0.5 * (random(1, seed) - 0.5);
        vector(P.x * 1.1 + slant * P.y, (P.y + 0.22) * tallness, P.z * 0.9) * (1 - 0.12 * P.y)"/>
    </node>
    <node name="boulder" type="Geometry::SetPosition"/>

    <!-- Smaller copies stand round it. The first point is the boulder itself. -->
    <node name="stoneCount" type="Maths::Expression">
      <parameter name="expression" value="int detail; 1 + 6 * detail"/>
    </node>
    <node name="row" type="Mesh::Grid">
      <parameter name="columns" value="6"/>
      <parameter name="rows" value="1"/>
    </node>
    <node name="wanted" type="Maths::Expression">
      <parameter name="expression" value="int count; id &lt; count"/>
    </node>
    <node name="stones" type="Points::FromElements">
      <parameter name="domain" value="face"/>
    </node>
    <node name="share" type="Maths::Expression">
      <parameter name="expression" value="id == 0 ? 1 : 0.6 * pow(0.75, id - 1)"/>
    </node>
    <node name="spot" type="Maths::Expression">
      <parameter name="expression" value="
        int seed;
        turn = 2.2 * id + 6 * random(2, seed) + random(id, seed);
        vector(cos(turn), 0, 0.85 * sin(turn)) * (id == 0 ? 0 : 1.08 - 0.35 * share)"/>
    </node>
    <node name="placed" type="Geometry::SetPosition"/>
    <node name="turn" type="Maths::Expression">
      <parameter name="expression" value="int seed; vector(0.4, 6, 0.4) * random(id, seed + 2) * min(id, 1)"/>
    </node>
    <node name="copies" type="Points::Instance"/>
    <node name="heap" type="Points::Realize"/>
    <node name="standing" type="Mesh::Clip">
      <parameter name="point" value="0,-0.02,0"/>
      <parameter name="normal" value="0,-1,0"/>
      <parameter name="caps" value="false"/>
    </node>

    <!-- Moss is a thin layer on the facets that look up. Each facet has a shade of its own, and
         darkens towards the ground. -->
    <node name="tops" type="Maths::Expression">
      <parameter name="expression" value="N.y > 1.01 - 0.6 * moss &amp;&amp; P.y > 0.25"/>
    </node>
    <node name="thickness" type="Maths::Expression">
      <parameter name="expression" value="0.005 + 0.03 * saturate(P.y)"/>
    </node>
    <node name="mossy" type="Mesh::Extrude"/>
    <node name="facetShade" type="Maths::Expression">
      <parameter name="expression" value="int seed; 0.85 + 0.3 * random(index, seed)"/>
    </node>
    <node name="facets" type="Geometry::Capture">
      <parameter name="domain" value="face"/>
    </node>
    <node name="faceted" type="Mesh::Normals">
      <parameter name="mode" value="flat"/>
    </node>
    <node name="paint" type="Maths::Expression">
      <parameter name="expression" value="
        up = saturate(P.y / tallness);
        stone = mix(color(0.07, 0.07, 0.095), color(0.36, 0.33, 0.3), up * 0.85 + 0.1) * shade;
        green = mix(color(0.05, 0.14, 0.02), color(0.17, 0.3, 0.035), up) * shade;
        mix(stone, green, top + sides)"/>
    </node>
    <node name="colored" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="corner"/>
    </node>
    <node name="toSize" type="Maths::Expression">
      <parameter name="expression" value="size / 1.7"/>
    </node>
    <node name="scaled" type="Geometry::Transform"/>
    <node name="material" type="Scene::Material">
      <parameter name="name" value="rock"/>
      <parameter name="roughness" value="0.9"/>
    </node>
    <node name="painted" type="Scene::SetMaterial"/>
  </nodes>
  <connections>
    <connection><from node="ball" socket="geometry"/><to node="block" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="block" socket="seed"/></connection>
    <connection><from node="inputs" socket="detail"/><to node="chips" socket="detail"/></connection>
    <connection><from node="block" socket="geometry"/><to node="chipped" socket="geometry"/></connection>
    <connection><from node="chips" socket="output"/><to node="chipped" socket="iterations"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="chipped" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="lean" socket="seed"/></connection>
    <connection><from node="inputs" socket="tallness"/><to node="lean" socket="tallness"/></connection>
    <connection><from node="chipped" socket="geometry"/><to node="boulder" socket="geometry"/></connection>
    <connection><from node="lean" socket="output"/><to node="boulder" socket="position"/></connection>
    <connection><from node="inputs" socket="detail"/><to node="stoneCount" socket="detail"/></connection>
    <connection><from node="stoneCount" socket="output"/><to node="wanted" socket="count"/></connection>
    <connection><from node="row" socket="geometry"/><to node="stones" socket="geometry"/></connection>
    <connection><from node="wanted" socket="output"/><to node="stones" socket="selection"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="spot" socket="seed"/></connection>
    <connection><from node="share" socket="output"/><to node="spot" socket="share"/></connection>
    <connection><from node="stones" socket="geometry"/><to node="placed" socket="geometry"/></connection>
    <connection><from node="spot" socket="output"/><to node="placed" socket="position"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="turn" socket="seed"/></connection>
    <connection><from node="placed" socket="geometry"/><to node="copies" socket="geometry"/></connection>
    <connection><from node="boulder" socket="geometry"/><to node="copies" socket="instance"/></connection>
    <connection><from node="turn" socket="output"/><to node="copies" socket="rotation"/></connection>
    <connection><from node="share" socket="output"/><to node="copies" socket="scale"/></connection>
    <connection><from node="copies" socket="geometry"/><to node="heap" socket="geometry"/></connection>
    <connection><from node="heap" socket="geometry"/><to node="standing" socket="geometry"/></connection>
    <connection><from node="inputs" socket="moss"/><to node="tops" socket="moss"/></connection>
    <connection><from node="standing" socket="geometry"/><to node="mossy" socket="geometry"/></connection>
    <connection><from node="tops" socket="output"/><to node="mossy" socket="selection"/></connection>
    <connection><from node="thickness" socket="output"/><to node="mossy" socket="distance"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="facetShade" socket="seed"/></connection>
    <connection><from node="mossy" socket="geometry"/><to node="facets" socket="geometry"/></connection>
    <connection><from node="facetShade" socket="output"/><to node="facets" socket="value"/></connection>
    <connection><from node="facets" socket="geometry"/><to node="faceted" socket="geometry"/></connection>
    <connection><from node="inputs" socket="tallness"/><to node="paint" socket="tallness"/></connection>
    <connection><from node="facets" socket="value"/><to node="paint" socket="shade"/></connection>
    <connection><from node="mossy" socket="top"/><to node="paint" socket="top"/></connection>
    <connection><from node="mossy" socket="sides"/><to node="paint" socket="sides"/></connection>
    <connection><from node="faceted" socket="geometry"/><to node="colored" socket="geometry"/></connection>
    <connection><from node="paint" socket="output"/><to node="colored" socket="value"/></connection>
    <connection><from node="inputs" socket="size"/><to node="toSize" socket="size"/></connection>
    <connection><from node="colored" socket="geometry"/><to node="scaled" socket="geometry"/></connection>
    <connection><from node="toSize" socket="output"/><to node="scaled" socket="scale"/></connection>
    <connection><from node="scaled" socket="geometry"/><to node="painted" socket="geometry"/></connection>
    <connection><from node="material" socket="material"/><to node="painted" socket="material"/></connection>
    <connection><from node="painted" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
  <layout>
    <note x="0" y="0" width="1000" height="571">Boulder
A ball is cut by planes: deeply for the facets, and then lightly, which chips the corners.</note>
    <note x="0" y="621" width="1750" height="542">Stones
Smaller copies stand round it. The first point is the boulder itself.</note>
    <note x="1800" y="0" width="1750" height="651">Moss and colour
Moss is a thin layer on the facets that look up. Each facet has a shade of its own, and darkens towards the ground.</note>
    <position node="inputs" x="-250" y="0"/>
    <position node="ball" x="30" y="300" folded="true"/>
    <position node="block" x="280" y="244" folded="true"/>
    <position node="chips" x="280" y="85" folded="true"/>
    <position node="chipped" x="530" y="131" folded="true"/>
    <position node="lean" x="530" y="364" folded="true"/>
    <position node="boulder" x="780" y="236" folded="true"/>
    <position node="stoneCount" x="30" y="879" folded="true"/>
    <position node="row" x="280" y="706" folded="true"/>
    <position node="wanted" x="280" y="851" folded="true"/>
    <position node="stones" x="530" y="744" folded="true"/>
    <position node="share" x="280" y="1026" folded="true"/>
    <position node="spot" x="530" y="911" folded="true"/>
    <position node="placed" x="780" y="814" folded="true"/>
    <position node="turn" x="780" y="959" folded="true"/>
    <position node="copies" x="1030" y="910" folded="true"/>
    <position node="heap" x="1280" y="863" folded="true"/>
    <position node="standing" x="1530" y="823" folded="true"/>
    <position node="tops" x="1830" y="355" folded="true"/>
    <position node="thickness" x="1830" y="514" folded="true"/>
    <position node="mossy" x="2080" y="377" folded="true"/>
    <position node="facetShade" x="2080" y="218" folded="true"/>
    <position node="facets" x="2330" y="205" folded="true"/>
    <position node="faceted" x="2580" y="100" folded="true"/>
    <position node="paint" x="2580" y="245" folded="true"/>
    <position node="colored" x="2830" y="115" folded="true"/>
    <position node="toSize" x="2830" y="326" folded="true"/>
    <position node="scaled" x="3080" y="192" folded="true"/>
    <position node="material" x="3080" y="337" folded="true"/>
    <position node="painted" x="3330" y="209" folded="true"/>
    <position node="outputs" x="3610" y="209"/>
  </layout>
  <procedures>
    <graph name="chisel">
      <input>
        <parameter name="geometry" type="Geometry::Geometry"/>
        <parameter name="index" type="Maths::Integer" default="0"/>
        <parameter name="seed" type="Maths::Integer" default="0"/>
        <parameter name="cuts" type="Maths::Integer" default="1"/>
        <parameter name="depth" type="Maths::Float" default="0.5"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <!-- The cuts wind down a golden spiral, so that they come from all round. -->
        <node name="direction" type="Maths::Expression">
          <parameter name="expression" value="
            int cut, cuts, seed;
            y = 1 - 1.6 * (cut + 0.5) / cuts;
            turn = 2.4 * cut + 6 * random(-1, seed);
            around = vector(cos(turn), 0, sin(turn)) * sqrt(1 - y * y);
            normalize(around + vector(0, y, 0) + 0.35 * randomDirection(cut, seed))"/>
        </node>
        <node name="place" type="Maths::Expression">
          <parameter name="expression" value="
            int cut, seed; vector direction;
            direction * (1 - depth * (0.55 + 0.45 * random(cut, seed + 1)))"/>
        </node>
        <node name="cut" type="Mesh::Clip"/>
      </nodes>
      <connections>
        <connection><from node="inputs" socket="index"/><to node="direction" socket="cut"/></connection>
        <connection><from node="inputs" socket="cuts"/><to node="direction" socket="cuts"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="direction" socket="seed"/></connection>
        <connection><from node="inputs" socket="index"/><to node="place" socket="cut"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="place" socket="seed"/></connection>
        <connection><from node="direction" socket="output"/><to node="place" socket="direction"/></connection>
        <connection><from node="inputs" socket="depth"/><to node="place" socket="depth"/></connection>
        <connection><from node="inputs" socket="geometry"/><to node="cut" socket="geometry"/></connection>
        <connection><from node="place" socket="output"/><to node="cut" socket="point"/></connection>
        <connection><from node="direction" socket="output"/><to node="cut" socket="normal"/></connection>
        <connection><from node="cut" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="direction" x="30" y="233" folded="true"/>
        <position node="place" x="280" y="85" folded="true"/>
        <position node="cut" x="530" y="139" folded="true"/>
        <position node="outputs" x="810" y="139"/>
      </layout>
    </graph>
  </procedures>
</graph>
