<!-- A stylised tree that stands on the origin: one mesh with one material and a colour at each
     point, so that a forest of them is drawn in one call. -->
<graph name="tree">
  <modules>
    <module name="Curve"/>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Noise"/>
    <module name="Points"/>
    <module name="Scene"/>
  </modules>
  <input>
    <parameter name="seed" type="Maths::Integer" default="2"
               description="Chooses the branches and the shade of the leaves."/>
    <parameter name="kind" type="Maths::Integer" default="0" min="0" max="2"
               description="0 is an oak, 1 a fir and 2 a birch in autumn."/>
    <parameter name="height" type="Maths::Float" default="8" min="0.01" max="1000"
               description="In metres."/>
    <parameter name="detail" type="Maths::Integer" default="2" min="0" max="2"
               description="0 suits a forest of thousands, and 2 a tree seen from close by."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry" description="The tree."/>
  </output>
  <nodes>
    <!-- In the rules, a is the detail. Oak: each limb B, of length l and radius r, forks n more
         times into four. Fir and birch: a stem climbs as t runs from 0 to 1. -->
    <node name="species" type="Core::IndexSwitch">
      <parameter name="type" value="Core::String"/>
      <parameter name="case0" value="
        S -> !(0.55) F(0.35, 0.34) ~(0.12) F(1.1, 0.28) ~(0.15) F(1.1, 0.27) A(2.2, 0.27, a);
        A(l, r, n) -> /(random(0, 6)) [C(l, r, n)] /(2.1) [C(l, r, n)] /(2.1) [C(l, r, n)]
        ~(0.25) B(l * 1.05, r * 0.75, n);
        C(l, r, n) -> /(random(-0.4, 0.4)) &amp;(random(0.75, 1) * (0.5 + l / 4))
        B(l * random(0.85, 1.15), r * 0.65, n);
        B(l, r, n) : n > 0 -> !(r) F(l / 2, r * 0.8) ~(0.4) F(l / 2, r * 0.7) A(l * 0.58, r * 0.7, n - 1);
        B(l, r, n) : n == 0 -> !(r) F(l, r * 0.4) J((l * 0.55 + 0.45) * random(0.8, 1.1))"/>
      <parameter name="case1" value="
        S -> !(0.32) F(0.3, 0.22) F(1.1, 0.18) A(0, 1 / (3 + 2 * a));
        A(t, s) : t &lt; 1.01 -> /(random(0, 6)) [~(0.12) J((2.3 - (1.3 + 0.2 * a) * t) * random(0.9, 1.1))]
        ~(0.04) F(s * (5.1 + 0.7 * a - 2.5 * t) * (t &lt; 0.99), 0.15 - 0.13 * t) A(t + s, s)"/>
      <parameter name="case2" value="
        S -> !(0.26) F(0.3, 0.17) ~(0.08) F(1.1, 0.15) ~(0.1) F(1, 0.14) A(0, 1 / (3 + 9 * a * a));
        A(t, s) : t &lt; 0.99 -> /(137.5deg) [!(0.07 - 0.04 * t) &amp;(1.15 - 0.5 * t) B(1 - t * t * 0.7)]
        ~(s) F(s * (3.3 + 0.6 * a), 0.14 - 0.12 * t) A(t + s, s);
        A(t, s) : t >= 0.99 -> J(1.25 - 0.25 * a);
        B(l) -> F(l * random(0.9, 1.4) * (0.6 + 0.35 * a), 0.02) J((0.8 + 0.7 * l) * (1 - 0.24 * a))"/>
    </node>
    <node name="growth" type="Curve::LSystem">
      <parameter name="axiom" value="S"/>
      <parameter name="generations" value="50"/>
      <parameter name="tropism" value="0,0.27,0"/>
    </node>
    <node name="sides" type="Maths::Expression">
      <parameter name="expression" value="int detail; 3 + 2 * detail"/>
    </node>
    <node name="limbs" type="Curve::Sweep">
      <parameter name="caps" value="false"/>
    </node>
    <node name="bark" type="Maths::Expression">
      <parameter name="expression" value="
        int kind;
        (kind == 2 ? color(0.7, 0.66, 0.58) : color(0.17, 0.09, 0.045)) * (0.75 + 0.4 * random(id, 1))"/>
    </node>
    <node name="wood" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
    </node>

    <!-- Foliage is a lump, or for the fir a jagged skirt, on each leaf point. -->
    <node name="subdivisions" type="Maths::Expression">
      <parameter name="expression" value="int detail; div(detail, 2)"/>
    </node>
    <node name="lump" type="Mesh::Icosphere">
      <parameter name="radius" value="1"/>
    </node>
    <node name="skirtPoints" type="Maths::Expression">
      <parameter name="expression" value="int detail; 8 + 4 * detail + 4 * div(detail, 2)"/>
    </node>
    <node name="cone" type="Mesh::Cylinder">
      <parameter name="bottomRadius" value="1"/>
      <parameter name="topRadius" value="0"/>
      <parameter name="height" value="1.25"/>
      <parameter name="caps" value="false"/>
    </node>
    <node name="jags" type="Maths::Expression">
      <parameter name="expression" value="
        tip = cos(atan2(P.z, P.x) * points / 2) * step(P.y, 0);
        vector(P.x, -0.7, P.z) * 0.13 * tip + vector(0, 0.6, 0)"/>
    </node>
    <node name="skirt" type="Geometry::SetPosition"/>
    <node name="isFir" type="Maths::Expression">
      <parameter name="expression" value="int kind; kind == 1"/>
    </node>
    <node name="tuft" type="Core::Switch">
      <parameter name="type" value="Geometry::Geometry"/>
    </node>
    <node name="outerness" type="Maths::Expression">
      <parameter name="expression" value="bool isFir; isFir ? length(P.xz) : 0.5 + 0.5 * P.y"/>
    </node>
    <node name="shadedTuft" type="Geometry::Capture"/>
    <node name="leafScale" type="Geometry::ReadAttribute">
      <parameter name="name" value="scale"/>
    </node>
    <node name="leafRotation" type="Geometry::ReadAttribute">
      <parameter name="type" value="Maths::Vector"/>
      <parameter name="name" value="rotation"/>
    </node>
    <node name="tuftRotation" type="Maths::Expression">
      <parameter name="expression" value="
        vector grown; bool isFir;
        isFir ? grown : vector(0.3 * random(id, 2), 6 * random(id, 3), 0)"/>
    </node>
    <node name="tuftScale" type="Maths::Expression">
      <parameter name="expression" value="int kind; scale * vector(1, kind == 0 ? 0.78 : 1, 1)"/>
    </node>
    <node name="tint" type="Maths::Float::Random"/>
    <node name="tintedPoints" type="Geometry::Capture"/>
    <node name="tufts" type="Points::Instance"/>
    <node name="crown" type="Points::Realize"/>
    <node name="ruffle" type="Noise::Warp">
      <parameter name="scale" value="1.3"/>
      <parameter name="strength" value="0.25"/>
    </node>
    <node name="ruffled" type="Geometry::SetPosition"/>
    <node name="bounds" type="Geometry::Bounds"/>
    <node name="leafColor" type="Maths::Expression">
      <parameter name="expression" value="
        int kind, seed; vector top;
        dark = kind == 0 ? color(0.02, 0.09, 0.025) : kind == 1 ? color(0.005, 0.035, 0.025) : color(0.4, 0.1, 0.01);
        light = kind == 0 ? color(0.26, 0.45, 0.04) : kind == 1 ? color(0.07, 0.26, 0.08) : color(0.9, 0.55, 0.04);
        sun = 0.45 * outerness + 0.5 * P.y / top.y + 0.3 * tint - 0.2;
        adjust(mix(dark, light, saturate(sun)), 0.04 * (random(0, seed) - 0.5), 1, 1)"/>
    </node>
    <node name="leaves" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
    </node>

    <!-- The lightest tree is shaded smoothly, since facets need a vertex for each corner. -->
    <node name="whole" type="Geometry::Join"/>
    <node name="toHeight" type="Maths::Expression">
      <parameter name="expression" value="vector top; vector(height / top.y)"/>
    </node>
    <node name="scaled" type="Geometry::Transform"/>
    <node name="creaseAngle" type="Maths::Expression">
      <parameter name="expression" value="detail > 0 ? 0.1 : 3.14"/>
    </node>
    <node name="shaded" type="Mesh::Normals"/>
    <node name="material" type="Scene::Material">
      <parameter name="name" value="tree"/>
      <parameter name="roughness" value="0.9"/>
    </node>
    <node name="painted" type="Scene::SetMaterial"/>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="kind"/><to node="species" socket="index"/></connection>
    <connection><from node="species" socket="output"/><to node="growth" socket="rules"/></connection>
    <connection><from node="inputs" socket="detail"/><to node="growth" socket="a"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="growth" socket="seed"/></connection>
    <connection><from node="inputs" socket="detail"/><to node="sides" socket="detail"/></connection>
    <connection><from node="growth" socket="geometry"/><to node="limbs" socket="geometry"/></connection>
    <connection><from node="sides" socket="output"/><to node="limbs" socket="sides"/></connection>
    <connection><from node="inputs" socket="kind"/><to node="bark" socket="kind"/></connection>
    <connection><from node="limbs" socket="geometry"/><to node="wood" socket="geometry"/></connection>
    <connection><from node="bark" socket="output"/><to node="wood" socket="value"/></connection>
    <connection><from node="inputs" socket="detail"/><to node="subdivisions" socket="detail"/></connection>
    <connection><from node="subdivisions" socket="output"/><to node="lump" socket="subdivisions"/></connection>
    <connection><from node="inputs" socket="detail"/><to node="skirtPoints" socket="detail"/></connection>
    <connection><from node="skirtPoints" socket="output"/><to node="cone" socket="segments"/></connection>
    <connection><from node="skirtPoints" socket="output"/><to node="jags" socket="points"/></connection>
    <connection><from node="cone" socket="geometry"/><to node="skirt" socket="geometry"/></connection>
    <connection><from node="jags" socket="output"/><to node="skirt" socket="offset"/></connection>
    <connection><from node="inputs" socket="kind"/><to node="isFir" socket="kind"/></connection>
    <connection><from node="isFir" socket="output"/><to node="tuft" socket="condition"/></connection>
    <connection><from node="skirt" socket="geometry"/><to node="tuft" socket="ifTrue"/></connection>
    <connection><from node="lump" socket="geometry"/><to node="tuft" socket="ifFalse"/></connection>
    <connection><from node="isFir" socket="output"/><to node="outerness" socket="isFir"/></connection>
    <connection><from node="tuft" socket="output"/><to node="shadedTuft" socket="geometry"/></connection>
    <connection><from node="outerness" socket="output"/><to node="shadedTuft" socket="value"/></connection>
    <connection><from node="leafRotation" socket="value"/><to node="tuftRotation" socket="grown"/></connection>
    <connection><from node="isFir" socket="output"/><to node="tuftRotation" socket="isFir"/></connection>
    <connection><from node="leafScale" socket="value"/><to node="tuftScale" socket="scale"/></connection>
    <connection><from node="inputs" socket="kind"/><to node="tuftScale" socket="kind"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="tint" socket="seed"/></connection>
    <connection><from node="growth" socket="leaves"/><to node="tintedPoints" socket="geometry"/></connection>
    <connection><from node="tint" socket="output"/><to node="tintedPoints" socket="value"/></connection>
    <connection><from node="tintedPoints" socket="geometry"/><to node="tufts" socket="geometry"/></connection>
    <connection><from node="shadedTuft" socket="geometry"/><to node="tufts" socket="instance"/></connection>
    <connection><from node="tuftRotation" socket="output"/><to node="tufts" socket="rotation"/></connection>
    <connection><from node="tuftScale" socket="output"/><to node="tufts" socket="scale"/></connection>
    <connection><from node="tufts" socket="geometry"/><to node="crown" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="ruffle" socket="seed"/></connection>
    <connection><from node="crown" socket="geometry"/><to node="ruffled" socket="geometry"/></connection>
    <connection><from node="ruffle" socket="output"/><to node="ruffled" socket="position"/></connection>
    <connection><from node="ruffled" socket="geometry"/><to node="bounds" socket="geometry"/></connection>
    <connection><from node="inputs" socket="kind"/><to node="leafColor" socket="kind"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="leafColor" socket="seed"/></connection>
    <connection><from node="bounds" socket="maximum"/><to node="leafColor" socket="top"/></connection>
    <connection><from node="shadedTuft" socket="value"/><to node="leafColor" socket="outerness"/></connection>
    <connection><from node="tintedPoints" socket="value"/><to node="leafColor" socket="tint"/></connection>
    <connection><from node="ruffled" socket="geometry"/><to node="leaves" socket="geometry"/></connection>
    <connection><from node="leafColor" socket="output"/><to node="leaves" socket="value"/></connection>
    <connection><from node="wood" socket="geometry"/><to node="whole" socket="geometry1"/></connection>
    <connection><from node="leaves" socket="geometry"/><to node="whole" socket="geometry2"/></connection>
    <connection><from node="bounds" socket="maximum"/><to node="toHeight" socket="top"/></connection>
    <connection><from node="inputs" socket="height"/><to node="toHeight" socket="height"/></connection>
    <connection><from node="whole" socket="geometry"/><to node="scaled" socket="geometry"/></connection>
    <connection><from node="toHeight" socket="output"/><to node="scaled" socket="scale"/></connection>
    <connection><from node="inputs" socket="detail"/><to node="creaseAngle" socket="detail"/></connection>
    <connection><from node="scaled" socket="geometry"/><to node="shaded" socket="geometry"/></connection>
    <connection><from node="creaseAngle" socket="output"/><to node="shaded" socket="creaseAngle"/></connection>
    <connection><from node="shaded" socket="geometry"/><to node="painted" socket="geometry"/></connection>
    <connection><from node="material" socket="material"/><to node="painted" socket="material"/></connection>
    <connection><from node="painted" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
  <layout>
    <note x="0" y="0" width="1000" height="583">Wood
In the rules, a is the detail. Oak: each limb B, of length l and radius r, forks n more times into four. Fir and birch: a stem climbs as t runs from 0 to 1.</note>
    <note x="0" y="633" width="2750" height="915">Foliage
Foliage is a lump, or for the fir a jagged skirt, on each leaf point.</note>
    <note x="2800" y="0" width="1000" height="464">The whole tree
The lightest tree is shaded smoothly, since facets need a vertex for each corner.</note>
    <position node="inputs" x="-250" y="0"/>
    <position node="species" x="30" y="100" folded="true"/>
    <position node="growth" x="280" y="107" folded="true"/>
    <position node="sides" x="280" y="379" folded="true"/>
    <position node="limbs" x="530" y="231" folded="true"/>
    <position node="bark" x="530" y="398" folded="true"/>
    <position node="wood" x="780" y="274" folded="true"/>
    <position node="subdivisions" x="280" y="1389" folded="true"/>
    <position node="lump" x="530" y="1267" folded="true"/>
    <position node="skirtPoints" x="30" y="1152" folded="true"/>
    <position node="cone" x="280" y="993" folded="true"/>
    <position node="jags" x="280" y="1204" folded="true"/>
    <position node="skirt" x="530" y="1122" folded="true"/>
    <position node="isFir" x="530" y="976" folded="true"/>
    <position node="tuft" x="780" y="1062" folded="true"/>
    <position node="outerness" x="780" y="1251" folded="true"/>
    <position node="shadedTuft" x="1030" y="1119" folded="true"/>
    <position node="leafScale" x="780" y="939" folded="true"/>
    <position node="leafRotation" x="780" y="739" folded="true"/>
    <position node="tuftRotation" x="1030" y="718" folded="true"/>
    <position node="tuftScale" x="1030" y="925" folded="true"/>
    <position node="tint" x="780" y="1423" folded="true"/>
    <position node="tintedPoints" x="1030" y="1286" folded="true"/>
    <position node="tufts" x="1280" y="929" folded="true"/>
    <position node="crown" x="1530" y="881" folded="true"/>
    <position node="ruffle" x="1530" y="1004" folded="true"/>
    <position node="ruffled" x="1780" y="959" folded="true"/>
    <position node="bounds" x="2030" y="998" folded="true"/>
    <position node="leafColor" x="2280" y="924" folded="true"/>
    <position node="leaves" x="2530" y="849" folded="true"/>
    <position node="whole" x="2830" y="85" folded="true"/>
    <position node="toHeight" x="2830" y="230" folded="true"/>
    <position node="scaled" x="3080" y="131" folded="true"/>
    <position node="creaseAngle" x="3080" y="276" folded="true"/>
    <position node="shaded" x="3330" y="174" folded="true"/>
    <position node="material" x="3330" y="319" folded="true"/>
    <position node="painted" x="3580" y="191" folded="true"/>
    <position node="outputs" x="3860" y="191"/>
  </layout>
</graph>
