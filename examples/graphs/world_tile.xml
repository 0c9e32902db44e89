<!-- One square of a world without end, around its own origin. Squares of any sizes fit together, so
     `proceduralTiles` can page them: see examples/endless_world. -->
<graph name="world_tile">
  <modules>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Noise"/>
    <module name="Points"/>
    <module name="Scene"/>
  </modules>
  <input>
    <parameter name="seed" type="Maths::Integer" default="2"
               description="Chooses the world."/>
    <parameter name="center" type="Maths::Vector" default="0,0,0"
               description="Where in the world the tile's middle is."/>
    <parameter name="size" type="Maths::Float" default="512" min="16" max="1000000"
               description="Its side, in metres: best a power of two."/>
    <parameter name="forest" type="Maths::Float" default="0.55" min="0" max="1"
               description="How much of the gentle ground is wooded."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"
               description="Ground and water, with the trees as instances."/>
  </output>
  <nodes>
    <!-- 64 cells a side, and a ring more all round. Rounding makes neighbours sample the same places. -->
    <node name="grid" type="Mesh::Grid">
      <parameter name="size" value="66,0,66"/>
      <parameter name="columns" value="66"/>
      <parameter name="rows" value="66"/>
    </node>
    <node name="bare" type="Geometry::RemoveAttribute">
      <parameter name="name" value="uv"/>
    </node>
    <node name="spread" type="Maths::Expression">
      <parameter name="expression" value="round(P) * size / 64"/>
    </node>
    <node name="sheet" type="Geometry::SetPosition"/>
    <node name="world" type="Maths::Expression">
      <parameter name="expression" value="vector center; P + center"/>
    </node>
    <node name="seed2" type="Maths::Expression">
      <parameter name="expression" value="int seed; seed + 101"/>
    </node>

    <!-- Lowlands with lakes, rolling hills, and ranges of mountains. -->
    <node name="lowlands" type="Noise::Fractal">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.00017"/>
      <parameter name="octaves" value="3"/>
    </node>
    <node name="hills" type="Noise::Fractal">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.0011"/>
      <parameter name="octaves" value="6"/>
      <parameter name="roughness" value="0.45"/>
    </node>
    <node name="ranges" type="Noise::Gradient">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="9e-05"/>
    </node>
    <node name="winding" type="Noise::Warp">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.0005"/>
      <parameter name="strength" value="420"/>
    </node>
    <node name="ridges" type="Noise::Ridged">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.00023"/>
      <parameter name="octaves" value="8"/>
      <parameter name="roughness" value="0.46"/>
    </node>
    <node name="height" type="Maths::Expression">
      <parameter name="expression" value="
        high = smoothstep(-0.12, 0.45, ranges + 0.5 * lowlands);
        vector(0, 22 + 250 * lowlands + 105 * hills + 1450 * high * ridges * ridges, 0)"/>
    </node>
    <node name="land" type="Geometry::SetPosition"/>

    <!-- Sand, meadows, the floor of the woods, rock and snow. -->
    <node name="woods" type="Noise::Fractal">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.0016"/>
      <parameter name="octaves" value="4"/>
    </node>
    <node name="patches" type="Noise::Fractal">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.006"/>
      <parameter name="octaves" value="4"/>
      <parameter name="roughness" value="0.6"/>
    </node>
    <node name="wooded" type="Maths::Expression">
      <parameter name="expression" value="
        smoothstep(-0.05, 0.05, woods + 0.6 * (forest - 0.5)) * smoothstep(0.76, 0.84, N.y)
        * smoothstep(3, 7, P.y) * smoothstep(560, 420, P.y + 300 * patches)"/>
    </node>
    <node name="tint" type="Maths::Expression">
      <parameter name="expression" value="
        meadow = mix(color(0.17, 0.33, 0.045), color(0.4, 0.44, 0.08), smoothstep(-0.3, 0.35, patches - woods));
        heath = mix(meadow, color(0.3, 0.27, 0.1), smoothstep(300, 620, P.y));
        green = mix(heath, color(0.045, 0.13, 0.035), wooded);
        stone = mix(color(0.17, 0.16, 0.17), color(0.33, 0.29, 0.25), saturate(0.5 + 1.5 * patches));
        ground = mix(green, stone, smoothstep(0.8, 0.72, N.y + 0.1 * patches - max(P.y - 480, 0) / 1500));
        snow = smoothstep(730, 770, P.y + 260 * patches + 700 * (N.y - 0.8));
        shore = mix(color(0.66, 0.56, 0.33), ground, smoothstep(1.2, 3, P.y + 3 * patches));
        mix(shore, color(0.88, 0.9, 0.95), snow)"/>
    </node>
    <node name="painted" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
    </node>

    <!-- The outer ring has given the border its normals. It now folds down as a skirt, which closes
         the gap to a neighbour of another size. -->
    <node name="normal" type="Geometry::Normal"/>
    <node name="sloped" type="Geometry::Capture">
      <parameter name="type" value="Maths::Vector"/>
    </node>
    <node name="outside" type="Maths::Expression">
      <parameter name="expression" value="max(abs(P.x), abs(P.z)) > size / 2"/>
    </node>
    <node name="hem" type="Maths::Expression">
      <parameter name="expression" value="vector(clamp(P.x, -size / 2, size / 2), P.y - size / 4, clamp(P.z, -size / 2, size / 2))"/>
    </node>
    <node name="skirted" type="Geometry::SetPosition"/>
    <node name="shaded" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Vector"/>
      <parameter name="name" value="normal"/>
    </node>
    <node name="earth" type="Scene::Material">
      <parameter name="name" value="ground"/>
      <parameter name="roughness" value="1"/>
      <parameter name="doubleSided" value="false"/>
    </node>
    <node name="ground" type="Scene::SetMaterial"/>

    <!-- Water lies at y = 0 over the low faces, and is coloured by its depth. -->
    <node name="low" type="Maths::Expression">
      <parameter name="expression" value="P.y &lt; size / 64 &amp;&amp; !outside"/>
    </node>
    <node name="bed" type="Geometry::Filter">
      <parameter name="domain" value="face"/>
    </node>
    <node name="depth" type="Maths::Expression">
      <parameter name="expression" value="-P.y / 40"/>
    </node>
    <node name="blue" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: 0.3,0.55,0.45; 0.1: 0.06,0.38,0.4; 0.4: 0.015,0.2,0.34; 1: 0.008,0.11,0.27"/>
    </node>
    <node name="dyed" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
    </node>
    <node name="level" type="Maths::Expression">
      <parameter name="expression" value="vector(P.x, 0, P.z)"/>
    </node>
    <node name="surface" type="Geometry::SetPosition"/>
    <node name="gloss" type="Scene::Material">
      <parameter name="name" value="water"/>
      <parameter name="roughness" value="0.4"/>
    </node>
    <node name="water" type="Scene::SetMaterial"/>

    <!-- Three kinds of tree, each with three levels of detail. No tile changes them, so they are
         made once. -->
    <node name="oakShape" type="Core::Procedure">
      <parameter name="procedure" value="tree.xml"/>
      <parameter name="kind" value="0"/>
      <parameter name="height" value="17"/>
      <parameter name="detail" value="0"/>
    </node>
    <node name="oak" type="Scene::Levels">
      <parameter name="size" value="36"/>
      <parameter name="ratio" value="0.3"/>
    </node>
    <node name="firShape" type="Core::Procedure">
      <parameter name="procedure" value="tree.xml"/>
      <parameter name="kind" value="1"/>
      <parameter name="height" value="25"/>
      <parameter name="detail" value="0"/>
    </node>
    <node name="fir" type="Scene::Levels">
      <parameter name="size" value="36"/>
      <parameter name="ratio" value="0.3"/>
    </node>
    <node name="birchShape" type="Core::Procedure">
      <parameter name="procedure" value="tree.xml"/>
      <parameter name="kind" value="2"/>
      <parameter name="height" value="18"/>
      <parameter name="detail" value="0"/>
    </node>
    <node name="birch" type="Scene::Levels">
      <parameter name="size" value="36"/>
      <parameter name="ratio" value="0.55"/>
    </node>
    <node name="kit" type="Geometry::Join">
      <parameter name="count" value="3"/>
    </node>

    <!-- Each 16 m square of the world may have one, so a tree keeps its place when its tile is
         quartered. Tiles over 512 m have half of them, and those over 1,024 m none. -->
    <node name="across" type="Maths::Expression">
      <parameter name="expression" value="int(max(size / 16, 1))"/>
    </node>
    <node name="plots" type="Mesh::Grid"/>
    <node name="middles" type="Points::FromElements">
      <parameter name="domain" value="face"/>
    </node>
    <node name="plot" type="Maths::Expression">
      <parameter name="expression" value="vector world; int(floor(world.x / 16)) * 40503 + int(floor(world.z / 16))"/>
    </node>
    <node name="stray" type="Maths::Expression">
      <parameter name="expression" value="int plot; vector(14 * random(plot, 1) - 7, 3000, 14 * random(plot, 2) - 7)"/>
    </node>
    <node name="aloft" type="Geometry::SetPosition"/>
    <node name="drop" type="Geometry::RayCast"/>
    <node name="grows" type="Maths::Expression">
      <parameter name="expression" value="int plot; random(plot, 3) &lt; wooded &amp;&amp; (size &lt;= 512 || random(plot, 4) &lt; 0.5)"/>
    </node>
    <node name="chosen" type="Geometry::Filter"/>
    <node name="spots" type="Geometry::SetPosition">
      <parameter name="offset" value="0,-0.6,0"/>
    </node>
    <node name="species" type="Maths::Expression">
      <parameter name="expression" value="
        int plot;
        P.y + 160 * random(plot, 5) - 500 * woods > 130 ? 1 : patches + 0.3 * random(plot, 6) > 0.33 ? 2 : 0"/>
    </node>
    <node name="spin" type="Maths::Expression">
      <parameter name="expression" value="int plot; vector(0, 6.28 * random(plot, 7), 0)"/>
    </node>
    <node name="grown" type="Maths::Expression">
      <parameter name="expression" value="int plot; (0.8 + 0.55 * random(plot, 8)) * (1 - P.y / 1800)"/>
    </node>
    <node name="trees" type="Points::Instance">
      <parameter name="pick" value="byIndex"/>
    </node>
    <node name="small" type="Maths::Expression">
      <parameter name="expression" value="size &lt;= 1024"/>
    </node>
    <node name="woodland" type="Core::Switch">
      <parameter name="type" value="Geometry::Geometry"/>
    </node>
    <node name="whole" type="Geometry::Join">
      <parameter name="count" value="3"/>
    </node>
  </nodes>
  <connections>
    <connection><from node="grid" socket="geometry"/><to node="bare" socket="geometry"/></connection>
    <connection><from node="inputs" socket="size"/><to node="spread" socket="size"/></connection>
    <connection><from node="bare" socket="geometry"/><to node="sheet" socket="geometry"/></connection>
    <connection><from node="spread" socket="output"/><to node="sheet" socket="position"/></connection>
    <connection><from node="inputs" socket="center"/><to node="world" socket="center"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="seed2" socket="seed"/></connection>
    <connection><from node="world" socket="output"/><to node="lowlands" socket="position"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="lowlands" socket="seed"/></connection>
    <connection><from node="world" socket="output"/><to node="hills" socket="position"/></connection>
    <connection><from node="seed2" socket="output"/><to node="hills" socket="seed"/></connection>
    <connection><from node="world" socket="output"/><to node="ranges" socket="position"/></connection>
    <connection><from node="seed2" socket="output"/><to node="ranges" socket="seed"/></connection>
    <connection><from node="world" socket="output"/><to node="winding" socket="position"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="winding" socket="seed"/></connection>
    <connection><from node="winding" socket="output"/><to node="ridges" socket="position"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="ridges" socket="seed"/></connection>
    <connection><from node="ranges" socket="output"/><to node="height" socket="ranges"/></connection>
    <connection><from node="lowlands" socket="output"/><to node="height" socket="lowlands"/></connection>
    <connection><from node="hills" socket="output"/><to node="height" socket="hills"/></connection>
    <connection><from node="ridges" socket="output"/><to node="height" socket="ridges"/></connection>
    <connection><from node="sheet" socket="geometry"/><to node="land" socket="geometry"/></connection>
    <connection><from node="height" socket="output"/><to node="land" socket="offset"/></connection>
    <connection><from node="world" socket="output"/><to node="woods" socket="position"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="woods" socket="seed"/></connection>
    <connection><from node="world" socket="output"/><to node="patches" socket="position"/></connection>
    <connection><from node="seed2" socket="output"/><to node="patches" socket="seed"/></connection>
    <connection><from node="woods" socket="output"/><to node="wooded" socket="woods"/></connection>
    <connection><from node="inputs" socket="forest"/><to node="wooded" socket="forest"/></connection>
    <connection><from node="patches" socket="output"/><to node="wooded" socket="patches"/></connection>
    <connection><from node="patches" socket="output"/><to node="tint" socket="patches"/></connection>
    <connection><from node="woods" socket="output"/><to node="tint" socket="woods"/></connection>
    <connection><from node="wooded" socket="output"/><to node="tint" socket="wooded"/></connection>
    <connection><from node="land" socket="geometry"/><to node="painted" socket="geometry"/></connection>
    <connection><from node="tint" socket="output"/><to node="painted" socket="value"/></connection>
    <connection><from node="painted" socket="geometry"/><to node="sloped" socket="geometry"/></connection>
    <connection><from node="normal" socket="normal"/><to node="sloped" socket="value"/></connection>
    <connection><from node="inputs" socket="size"/><to node="outside" socket="size"/></connection>
    <connection><from node="inputs" socket="size"/><to node="hem" socket="size"/></connection>
    <connection><from node="sloped" socket="geometry"/><to node="skirted" socket="geometry"/></connection>
    <connection><from node="outside" socket="output"/><to node="skirted" socket="selection"/></connection>
    <connection><from node="hem" socket="output"/><to node="skirted" socket="position"/></connection>
    <connection><from node="skirted" socket="geometry"/><to node="shaded" socket="geometry"/></connection>
    <connection><from node="sloped" socket="value"/><to node="shaded" socket="value"/></connection>
    <connection><from node="shaded" socket="geometry"/><to node="ground" socket="geometry"/></connection>
    <connection><from node="earth" socket="material"/><to node="ground" socket="material"/></connection>
    <connection><from node="inputs" socket="size"/><to node="low" socket="size"/></connection>
    <connection><from node="outside" socket="output"/><to node="low" socket="outside"/></connection>
    <connection><from node="land" socket="geometry"/><to node="bed" socket="geometry"/></connection>
    <connection><from node="low" socket="output"/><to node="bed" socket="selection"/></connection>
    <connection><from node="depth" socket="output"/><to node="blue" socket="input"/></connection>
    <connection><from node="bed" socket="geometry"/><to node="dyed" socket="geometry"/></connection>
    <connection><from node="blue" socket="output"/><to node="dyed" socket="value"/></connection>
    <connection><from node="dyed" socket="geometry"/><to node="surface" socket="geometry"/></connection>
    <connection><from node="level" socket="output"/><to node="surface" socket="position"/></connection>
    <connection><from node="surface" socket="geometry"/><to node="water" socket="geometry"/></connection>
    <connection><from node="gloss" socket="material"/><to node="water" socket="material"/></connection>
    <connection><from node="oakShape" socket="geometry"/><to node="oak" socket="geometry"/></connection>
    <connection><from node="firShape" socket="geometry"/><to node="fir" socket="geometry"/></connection>
    <connection><from node="birchShape" socket="geometry"/><to node="birch" socket="geometry"/></connection>
    <connection><from node="oak" socket="geometry"/><to node="kit" socket="geometry1"/></connection>
    <connection><from node="fir" socket="geometry"/><to node="kit" socket="geometry2"/></connection>
    <connection><from node="birch" socket="geometry"/><to node="kit" socket="geometry3"/></connection>
    <connection><from node="inputs" socket="size"/><to node="across" socket="size"/></connection>
    <connection><from node="inputs" socket="size"/><to node="plots" socket="size"/></connection>
    <connection><from node="across" socket="output"/><to node="plots" socket="columns"/></connection>
    <connection><from node="across" socket="output"/><to node="plots" socket="rows"/></connection>
    <connection><from node="plots" socket="geometry"/><to node="middles" socket="geometry"/></connection>
    <connection><from node="world" socket="output"/><to node="plot" socket="world"/></connection>
    <connection><from node="plot" socket="output"/><to node="stray" socket="plot"/></connection>
    <connection><from node="middles" socket="geometry"/><to node="aloft" socket="geometry"/></connection>
    <connection><from node="stray" socket="output"/><to node="aloft" socket="offset"/></connection>
    <connection><from node="land" socket="geometry"/><to node="drop" socket="geometry"/></connection>
    <connection><from node="wooded" socket="output"/><to node="drop" socket="value"/></connection>
    <connection><from node="plot" socket="output"/><to node="grows" socket="plot"/></connection>
    <connection><from node="drop" socket="value"/><to node="grows" socket="wooded"/></connection>
    <connection><from node="inputs" socket="size"/><to node="grows" socket="size"/></connection>
    <connection><from node="aloft" socket="geometry"/><to node="chosen" socket="geometry"/></connection>
    <connection><from node="grows" socket="output"/><to node="chosen" socket="selection"/></connection>
    <connection><from node="chosen" socket="geometry"/><to node="spots" socket="geometry"/></connection>
    <connection><from node="drop" socket="position"/><to node="spots" socket="position"/></connection>
    <connection><from node="plot" socket="output"/><to node="species" socket="plot"/></connection>
    <connection><from node="woods" socket="output"/><to node="species" socket="woods"/></connection>
    <connection><from node="patches" socket="output"/><to node="species" socket="patches"/></connection>
    <connection><from node="plot" socket="output"/><to node="spin" socket="plot"/></connection>
    <connection><from node="plot" socket="output"/><to node="grown" socket="plot"/></connection>
    <connection><from node="spots" socket="geometry"/><to node="trees" socket="geometry"/></connection>
    <connection><from node="kit" socket="geometry"/><to node="trees" socket="instance"/></connection>
    <connection><from node="species" socket="output"/><to node="trees" socket="index"/></connection>
    <connection><from node="spin" socket="output"/><to node="trees" socket="rotation"/></connection>
    <connection><from node="grown" socket="output"/><to node="trees" socket="scale"/></connection>
    <connection><from node="inputs" socket="size"/><to node="small" socket="size"/></connection>
    <connection><from node="small" socket="output"/><to node="woodland" socket="condition"/></connection>
    <connection><from node="trees" socket="geometry"/><to node="woodland" socket="ifTrue"/></connection>
    <connection><from node="ground" socket="geometry"/><to node="whole" socket="geometry1"/></connection>
    <connection><from node="water" socket="geometry"/><to node="whole" socket="geometry2"/></connection>
    <connection><from node="woodland" socket="output"/><to node="whole" socket="geometry3"/></connection>
    <connection><from node="whole" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
  <layout>
    <note x="0" y="0" width="750" height="590">Grid
64 cells a side, and a ring more all round. Rounding makes neighbours sample the same places.</note>
    <note x="800" y="0" width="1000" height="951">Heights
Lowlands with lakes, rolling hills, and ranges of mountains.</note>
    <note x="1050" y="1001" width="1000" height="641">Colours
Sand, meadows, the floor of the woods, rock and snow.</note>
    <note x="2100" y="0" width="1250" height="633">Skirt
The outer ring has given the border its normals. It now folds down as a skirt, which closes the gap to a neighbour of another size.</note>
    <note x="2600" y="683" width="1250" height="487">Water
Water lies at y = 0 over the low faces, and is coloured by its depth.</note>
    <note x="0" y="640" width="750" height="652">Kinds of tree
Three kinds of tree, each with three levels of detail. No tile changes them, so they are made once.</note>
    <note x="2100" y="1220" width="2250" height="1049">Woods
Each 16 m square of the world may have one, so a tree keeps its place when its tile is quartered. Tiles over 512 m have half of them, and those over 1,024 m none.</note>
    <position node="inputs" x="-250" y="0"/>
    <position node="grid" x="30" y="107" folded="true"/>
    <position node="bare" x="280" y="85" folded="true"/>
    <position node="spread" x="280" y="230" folded="true"/>
    <position node="sheet" x="530" y="140" folded="true"/>
    <position node="world" x="530" y="285" folded="true"/>
    <position node="seed2" x="530" y="444" folded="true"/>
    <position node="lowlands" x="1080" y="274" folded="true"/>
    <position node="hills" x="1080" y="485" folded="true"/>
    <position node="ranges" x="1080" y="85" folded="true"/>
    <position node="winding" x="830" y="740" folded="true"/>
    <position node="ridges" x="1080" y="718" folded="true"/>
    <position node="height" x="1330" y="282" folded="true"/>
    <position node="land" x="1580" y="235" folded="true"/>
    <position node="woods" x="1080" y="1198" folded="true"/>
    <position node="patches" x="1080" y="1409" folded="true"/>
    <position node="wooded" x="1330" y="1287" folded="true"/>
    <position node="tint" x="1580" y="1149" folded="true"/>
    <position node="painted" x="1830" y="1086" folded="true"/>
    <position node="normal" x="2130" y="511" folded="true"/>
    <position node="sloped" x="2380" y="444" folded="true"/>
    <position node="outside" x="2380" y="100" folded="true"/>
    <position node="hem" x="2380" y="259" folded="true"/>
    <position node="skirted" x="2630" y="232" folded="true"/>
    <position node="shaded" x="2880" y="246" folded="true"/>
    <position node="earth" x="2880" y="435" folded="true"/>
    <position node="ground" x="3130" y="289" folded="true"/>
    <position node="low" x="2630" y="791" folded="true"/>
    <position node="bed" x="2880" y="768" folded="true"/>
    <position node="depth" x="2630" y="972" folded="true"/>
    <position node="blue" x="2880" y="935" folded="true"/>
    <position node="dyed" x="3130" y="804" folded="true"/>
    <position node="level" x="3130" y="993" folded="true"/>
    <position node="surface" x="3380" y="880" folded="true"/>
    <position node="gloss" x="3380" y="1025" folded="true"/>
    <position node="water" x="3630" y="898" folded="true"/>
    <position node="oakShape" x="30" y="725" folded="true"/>
    <position node="oak" x="280" y="748" folded="true"/>
    <position node="firShape" x="30" y="914" folded="true"/>
    <position node="fir" x="280" y="915" folded="true"/>
    <position node="birchShape" x="30" y="1103" folded="true"/>
    <position node="birch" x="280" y="1082" folded="true"/>
    <position node="kit" x="530" y="835" folded="true"/>
    <position node="across" x="2130" y="1385" folded="true"/>
    <position node="plots" x="2380" y="1335" folded="true"/>
    <position node="middles" x="2630" y="1320" folded="true"/>
    <position node="plot" x="2380" y="1793" folded="true"/>
    <position node="stray" x="2630" y="1465" folded="true"/>
    <position node="aloft" x="2880" y="1399" folded="true"/>
    <position node="drop" x="2630" y="1680" folded="true"/>
    <position node="grows" x="2880" y="1544" folded="true"/>
    <position node="chosen" x="3130" y="1509" folded="true"/>
    <position node="spots" x="3380" y="1512" folded="true"/>
    <position node="species" x="3380" y="1696" folded="true"/>
    <position node="spin" x="3380" y="1925" folded="true"/>
    <position node="grown" x="3380" y="2097" folded="true"/>
    <position node="trees" x="3630" y="1751" folded="true"/>
    <position node="small" x="3630" y="1606" folded="true"/>
    <position node="woodland" x="3880" y="1641" folded="true"/>
    <position node="whole" x="4130" y="1548" folded="true"/>
    <position node="outputs" x="4410" y="1548"/>
  </layout>
</graph>
