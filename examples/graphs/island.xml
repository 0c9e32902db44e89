<!-- A wooded island under a sky, made of terrain.xml, plants.xml and rock.xml. The sea lies at y =
     0. Its cameras are "afar" and "beach". -->
<graph name="island">
  <modules>
    <module name="Curve"/>
    <module name="Geometry"/>
    <module name="Image"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Noise"/>
    <module name="Points"/>
    <module name="Scene"/>
  </modules>
  <input>
    <parameter name="seed" type="Maths::Integer" default="2"
               description="Chooses the island."/>
    <parameter name="size" type="Maths::Float" default="320" min="50" max="2000"
               description="The width of the land, in metres."/>
    <parameter name="height" type="Maths::Float" default="95" min="5" max="1000"
               description="Roughly that of the peak, in metres."/>
    <parameter name="forest" type="Maths::Float" default="0.55" min="0" max="1"
               description="How much of the gentle ground is wooded."/>
    <parameter name="rocks" type="Maths::Float" default="0.5" min="0" max="1"
               description="How thickly boulders lie on the shore and the steep ground."/>
    <parameter name="horizon" type="Maths::Float" default="0" min="0" max="100000"
               description="How far the sea reaches, in metres, if that is beyond the land."/>
    <parameter name="clouds" type="Maths::Float" default="0.6" min="0" max="1"
               description="How cloudy the sky is."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"
               description="Land, sea, sky and cameras, with the plants and rocks as instances."/>
  </output>
  <nodes>
    <!-- The beach camera and the lighthouse stand where rays from the sea meet the land, so they
         suit any island. -->
    <node name="terrain" type="Core::Procedure">
      <parameter name="procedure" value="terrain.xml"/>
      <parameter name="island" value="1"/>
      <parameter name="resolution" value="224"/>
      <parameter name="snowLine" value="2"/>
      <parameter name="cliffs" value="0.65"/>
    </node>
    <node name="aboveSeaBed" type="Maths::Expression">
      <parameter name="expression" value="P.y > -1"/>
    </node>
    <node name="land" type="Geometry::Filter">
      <parameter name="domain" value="face"/>
    </node>
    <node name="cover" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="beach" type="Core::Procedure">
      <parameter name="procedure" value="shore"/>
      <parameter name="bearing" value="-0.27"/>
    </node>
    <node name="cape" type="Core::Procedure">
      <parameter name="procedure" value="shore"/>
      <parameter name="bearing" value="0.72"/>
    </node>
    <node name="eye" type="Maths::Expression">
      <parameter name="expression" value="vector beach; beach + normalize(beach) * 6 + vector(0, 2.1, 0)"/>
    </node>
    <node name="clearing" type="Maths::Expression">
      <parameter name="expression" value="vector eye; smoothstep(12, 14, distance(P, eye))"/>
    </node>
    <node name="landmarkScale" type="Maths::Expression">
      <parameter name="expression" value="min(size / 260, 1)"/>
    </node>
    <node name="offCape" type="Maths::Expression">
      <parameter name="expression" value="vector cape; cape + normalize(cape) * 27 * landmarkScale"/>
    </node>
    <node name="sea" type="Core::Procedure">
      <parameter name="procedure" value="sea"/>
    </node>

    <!-- Trees stand on grass: firs above, and oaks with golden groves below. A few tints, each of
         which costs a draw call, keep them from looking alike. -->
    <node name="otherSeed" type="Maths::Expression">
      <parameter name="expression" value="int seed; seed + 1"/>
    </node>
    <node name="oak" type="Core::Procedure">
      <parameter name="procedure" value="plants.xml#oak"/>
    </node>
    <node name="fir" type="Core::Procedure">
      <parameter name="procedure" value="plants.xml#fir"/>
    </node>
    <node name="goldenOak" type="Core::Procedure">
      <parameter name="procedure" value="plants.xml#oak"/>
      <parameter name="dark" value="0.3,0.1,0.015"/>
      <parameter name="light" value="0.85,0.5,0.05"/>
    </node>
    <node name="trees" type="Geometry::Join">
      <parameter name="count" value="3"/>
    </node>
    <node name="woods" type="Noise::Fractal">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.017"/>
      <parameter name="octaves" value="2"/>
    </node>
    <node name="groves" type="Noise::Gradient">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.035"/>
    </node>
    <node name="grassy" type="Maths::Expression">
      <parameter name="expression" value="vector cover; smoothstep(0.5, 0.2, cover.x + cover.y) * smoothstep(0.52, 0.62, N.y) * (P.y > 0.3)"/>
    </node>
    <node name="thicket" type="Maths::Expression">
      <parameter name="expression" value="smoothstep(-0.08, 0.08, woods + forest - 0.52)"/>
    </node>
    <node name="wooded" type="Maths::Expression">
      <parameter name="expression" value="
        vector eye;
        (thicket + 0.35 * forest) * grassy * smoothstep(0.8, 0.55, P.y / height) * (P.y > 0.03 * height) *
        (distance(P, eye) > 30)"/>
    </node>
    <node name="treeSpots" type="Points::PoissonDisk">
      <parameter name="distance" value="3.9"/>
    </node>
    <node name="tint" type="Maths::Expression">
      <parameter name="expression" value="
        shade = floor(3.99 * saturate(0.2 + groves + 0.6 * random(id, 6))) / 3;
        mix(color(0.55, 0.74, 0.9), color(1, 1, 0.8), shade)"/>
    </node>
    <node name="tintedSpots" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
    </node>
    <node name="spin" type="Maths::Expression">
      <parameter name="expression" value="vector(0, 6.28 * random(id, 3), 0)"/>
    </node>
    <node name="species" type="Maths::Expression">
      <parameter name="expression" value="P.y / height + 0.18 * random(id, 1) > 0.33 ? 1 : groves + 0.4 * random(id, 2) > 0.58 ? 2 : 0"/>
    </node>
    <node name="grown" type="Maths::Expression">
      <parameter name="expression" value="(0.65 + 0.55 * random(id, 4)) * (1 - 0.5 * P.y / height)"/>
    </node>
    <node name="woodland" type="Points::Instance">
      <parameter name="pick" value="byIndex"/>
    </node>

    <!-- Palms lean out over the sand. Grass is too fine to see from afar, so it is thickest near
         the beach camera. -->
    <node name="backshore" type="Maths::Expression">
      <parameter name="expression" value="P.y > 0.011 * height &amp;&amp; P.y &lt; 0.04 * height"/>
    </node>
    <node name="palmy" type="Maths::Expression">
      <parameter name="expression" value="vector eye; clearing * min(2 * forest, 1) * max(smoothstep(-0.1, 0.3, groves), smoothstep(70, 30, distance(P, eye))) * 0.42"/>
    </node>
    <node name="palmSpots" type="Points::PoissonDisk">
      <parameter name="distance" value="3.6"/>
    </node>
    <node name="palm" type="Core::Procedure">
      <parameter name="procedure" value="plants.xml#palm"/>
    </node>
    <node name="seawards" type="Maths::Expression">
      <parameter name="expression" value="vector(0.3 * random(id, 1) - 0.1, atan2(P.x, P.z) + 2.4 * random(id, 2) - 1.2, 0)"/>
    </node>
    <node name="palms" type="Points::Instance"/>
    <node name="bushy" type="Maths::Expression">
      <parameter name="expression" value="forest * (0.045 + 0.07 * (P.y &lt; 0.06 * height))"/>
    </node>
    <node name="sheltered" type="Maths::Expression">
      <parameter name="expression" value="clearing * (0.4 + thicket) * max(grassy, 0.6 * smoothstep(0.1, 0.4, groves) * (P.y > 0.05 * height) * (N.y > 0.2))"/>
    </node>
    <node name="bushSpots" type="Points::Scatter"/>
    <node name="bush" type="Core::Procedure">
      <parameter name="procedure" value="plants.xml#bush"/>
    </node>
    <node name="spread" type="Maths::Expression">
      <parameter name="expression" value="vector eye; 0.7 + random(id, 4) ^ 2 * fit(distance(P, eye), 20, 70, 0.4, 1.3)"/>
    </node>
    <node name="bushes" type="Points::Instance">
      <parameter name="align" value="0.5"/>
    </node>
    <node name="lush" type="Maths::Expression">
      <parameter name="expression" value="vector eye; 2.4 * smoothstep(70, 20, distance(P, eye))"/>
    </node>
    <node name="rooted" type="Maths::Expression">
      <parameter name="expression" value="vector cover; (smoothstep(0.75, 0.4, cover.y) + 0.12 * smoothstep(1, 0.9, cover.y)) * (cover.x &lt; 0.3) * (P.y > 0.3)"/>
    </node>
    <node name="tuftSpots" type="Points::Scatter"/>
    <node name="tuft" type="Core::Procedure">
      <parameter name="procedure" value="plants.xml#grass"/>
    </node>
    <node name="tufts" type="Points::Instance">
      <parameter name="align" value="0.7"/>
    </node>

    <!-- Boulders gather along the waterline, and crags jut from the cliffs. They wear the same rock
         as the land. -->
    <node name="boulder" type="Core::Procedure">
      <parameter name="procedure" value="stone"/>
      <parameter name="size" value="2"/>
      <parameter name="tallness" value="1.15"/>
    </node>
    <node name="slab" type="Core::Procedure">
      <parameter name="procedure" value="stone"/>
      <parameter name="size" value="2.4"/>
      <parameter name="tallness" value="0.8"/>
    </node>
    <node name="stones" type="Geometry::Join"/>
    <node name="stony" type="Maths::Expression">
      <parameter name="expression" value="
        vector eye;
        shore = smoothstep(0.9, 0, abs(P.y)) * (0.05 + smoothstep(0.15, 0.3, -groves) + 1.2 * smoothstep(30, 14, distance(P, eye)));
        rocks * (0.11 * shore + 0.004 * (P.y &lt; 0.3 * height) * (P.y > 0))"/>
    </node>
    <node name="rockSpots" type="Points::Scatter"/>
    <node name="bulk" type="Maths::Expression">
      <parameter name="expression" value="0.3 + 2 * random(id, 5) ^ 4"/>
    </node>
    <node name="boulders" type="Points::Instance">
      <parameter name="pick" value="byIndex"/>
      <parameter name="align" value="0.6"/>
    </node>
    <node name="pebbly" type="Maths::Expression">
      <parameter name="expression" value="vector eye; 1.3 * rocks * smoothstep(40, 10, distance(P, eye)) * smoothstep(0.25, 0, abs(P.y - 0.25))"/>
    </node>
    <node name="pebbleSpots" type="Points::Scatter"/>
    <node name="small" type="Maths::Expression">
      <parameter name="expression" value="0.05 + 0.06 * bulk"/>
    </node>
    <node name="pebbles" type="Points::Instance">
      <parameter name="pick" value="byIndex"/>
    </node>
    <node name="crag" type="Core::Procedure">
      <parameter name="procedure" value="stone"/>
      <parameter name="size" value="9"/>
      <parameter name="tallness" value="1.5"/>
    </node>
    <node name="steep" type="Maths::Expression">
      <parameter name="expression" value="N.y &lt; 0.55 &amp;&amp; N.y > -0.1 &amp;&amp; P.y > 0.06 * height"/>
    </node>
    <node name="craggy" type="Maths::Expression">
      <parameter name="expression" value="vector cover; 1.3 * rocks * smoothstep(0.6, 0.9, cover.x)"/>
    </node>
    <node name="cragSpots" type="Points::PoissonDisk">
      <parameter name="distance" value="5"/>
    </node>
    <node name="cragSize" type="Maths::Expression">
      <parameter name="expression" value="min(height / 95, 1.5) * (0.55 + 0.75 * random(id, 5))"/>
    </node>
    <node name="sink" type="Maths::Expression">
      <parameter name="expression" value="-cragSize * (vector(0, 6, 0) + 0.6 * N)"/>
    </node>
    <node name="sunk" type="Geometry::SetPosition"/>
    <node name="crags" type="Points::Instance">
      <parameter name="align" value="0.08"/>
    </node>

    <!-- The lighthouse stands on a stack off the cape, with smaller stacks around it. -->
    <node name="stackSpots" type="Curve::Path">
      <parameter name="points" value="0,-3,0; 9,-2.8,4; -8,-2.2,5; 20,-1.8,-3; 3,-1.6,10; -6,-3,-6; 15,-1,11; 27,-0.8,4"/>
    </node>
    <node name="stackSize" type="Maths::Expression">
      <parameter name="expression" value="index == 0 ? vector(1.7, 2, 1.7) : -P.y * vector(0.36, 0.5, 0.36)"/>
    </node>
    <node name="stacks" type="Points::Instance"/>
    <node name="summit" type="Geometry::Bounds"/>
    <node name="lighthouse" type="Core::Procedure">
      <parameter name="procedure" value="lighthouse"/>
    </node>
    <node name="footing" type="Maths::Expression">
      <parameter name="expression" value="vector top; vector(0, top.y - 2, 0)"/>
    </node>
    <node name="tower" type="Geometry::Transform"/>
    <node name="islet" type="Geometry::Join"/>
    <node name="landmark" type="Geometry::Transform"/>
    <node name="jetty" type="Core::Procedure">
      <parameter name="procedure" value="jetty"/>
    </node>
    <node name="boat" type="Core::Procedure">
      <parameter name="procedure" value="boat"/>
    </node>
    <node name="anchored" type="Geometry::Transform">
      <parameter name="translation" value="21,0,18"/>
      <parameter name="rotation" value="0,0.85,0.04"/>
    </node>
    <node name="harbor" type="Geometry::Join"/>
    <node name="landing" type="Core::Procedure">
      <parameter name="procedure" value="shore"/>
      <parameter name="bearing" value="0"/>
    </node>
    <node name="moored" type="Geometry::Transform">
      <parameter name="rotation" value="0,-0.15,0"/>
    </node>

    <!-- The first camera is the one that "coppice render" looks through. -->
    <node name="haze" type="Maths::Expression">
      <parameter name="expression" value="45 * size"/>
    </node>
    <node name="cloudCover" type="Maths::Expression">
      <parameter name="expression" value="0.55 * clouds"/>
    </node>
    <node name="sky" type="Scene::Sky">
      <parameter name="sunAzimuth" value="-2.3"/>
      <parameter name="sunElevation" value="0.6"/>
      <parameter name="turbidity" value="1.8"/>
      <parameter name="intensity" value="1.15"/>
      <parameter name="groundAlbedo" value="0.1,0.2,0.25"/>
    </node>
    <node name="effects" type="Scene::Effects">
      <parameter name="ambientOcclusion" value="true"/>
      <parameter name="reflections" value="true"/>
      <parameter name="bloom" value="0.4"/>
      <parameter name="occlusionRadius" value="2.2"/>
    </node>
    <node name="offshore" type="Maths::Expression">
      <parameter name="expression" value="vector(0.33, 0.125, 0.94) * (max(size, 3 * height) + 15)"/>
    </node>
    <node name="middle" type="Maths::Expression">
      <parameter name="expression" value="vector(0.03 * size, 0.27 * height, 0)"/>
    </node>
    <node name="afar" type="Scene::Camera">
      <parameter name="name" value="afar"/>
      <parameter name="fieldOfView" value="0.56"/>
    </node>
    <node name="alongShore" type="Maths::Expression">
      <parameter name="expression" value="vector offCape; offCape * 0.62 + vector(0, 0.04 * size, 0)"/>
    </node>
    <node name="onBeach" type="Scene::Camera">
      <parameter name="name" value="beach"/>
      <parameter name="fieldOfView" value="0.85"/>
    </node>
    <node name="setting" type="Geometry::Join">
      <parameter name="count" value="4"/>
    </node>
    <node name="whole" type="Geometry::Join">
      <parameter name="count" value="12"/>
    </node>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="seed"/><to node="terrain" socket="seed"/></connection>
    <connection><from node="inputs" socket="size"/><to node="terrain" socket="size"/></connection>
    <connection><from node="inputs" socket="height"/><to node="terrain" socket="height"/></connection>
    <connection><from node="terrain" socket="geometry"/><to node="land" socket="geometry"/></connection>
    <connection><from node="aboveSeaBed" socket="output"/><to node="land" socket="selection"/></connection>
    <connection><from node="terrain" socket="cover"/><to node="cover" socket="image"/></connection>
    <connection><from node="land" socket="geometry"/><to node="beach" socket="land"/></connection>
    <connection><from node="land" socket="geometry"/><to node="cape" socket="land"/></connection>
    <connection><from node="beach" socket="position"/><to node="eye" socket="beach"/></connection>
    <connection><from node="eye" socket="output"/><to node="clearing" socket="eye"/></connection>
    <connection><from node="inputs" socket="size"/><to node="landmarkScale" socket="size"/></connection>
    <connection><from node="cape" socket="position"/><to node="offCape" socket="cape"/></connection>
    <connection><from node="landmarkScale" socket="output"/><to node="offCape" socket="landmarkScale"/></connection>
    <connection><from node="offCape" socket="output"/><to node="sea" socket="reef"/></connection>
    <connection><from node="terrain" socket="heights"/><to node="sea" socket="heights"/></connection>
    <connection><from node="inputs" socket="size"/><to node="sea" socket="size"/></connection>
    <connection><from node="inputs" socket="height"/><to node="sea" socket="height"/></connection>
    <connection><from node="inputs" socket="horizon"/><to node="sea" socket="horizon"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="sea" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="otherSeed" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="oak" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="fir" socket="seed"/></connection>
    <connection><from node="otherSeed" socket="output"/><to node="goldenOak" socket="seed"/></connection>
    <connection><from node="oak" socket="geometry"/><to node="trees" socket="geometry1"/></connection>
    <connection><from node="fir" socket="geometry"/><to node="trees" socket="geometry2"/></connection>
    <connection><from node="goldenOak" socket="geometry"/><to node="trees" socket="geometry3"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="woods" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="groves" socket="seed"/></connection>
    <connection><from node="cover" socket="vector"/><to node="grassy" socket="cover"/></connection>
    <connection><from node="woods" socket="output"/><to node="thicket" socket="woods"/></connection>
    <connection><from node="inputs" socket="forest"/><to node="thicket" socket="forest"/></connection>
    <connection><from node="eye" socket="output"/><to node="wooded" socket="eye"/></connection>
    <connection><from node="thicket" socket="output"/><to node="wooded" socket="thicket"/></connection>
    <connection><from node="inputs" socket="forest"/><to node="wooded" socket="forest"/></connection>
    <connection><from node="grassy" socket="output"/><to node="wooded" socket="grassy"/></connection>
    <connection><from node="inputs" socket="height"/><to node="wooded" socket="height"/></connection>
    <connection><from node="land" socket="geometry"/><to node="treeSpots" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="treeSpots" socket="seed"/></connection>
    <connection><from node="wooded" socket="output"/><to node="treeSpots" socket="probability"/></connection>
    <connection><from node="groves" socket="output"/><to node="tint" socket="groves"/></connection>
    <connection><from node="treeSpots" socket="geometry"/><to node="tintedSpots" socket="geometry"/></connection>
    <connection><from node="tint" socket="output"/><to node="tintedSpots" socket="value"/></connection>
    <connection><from node="inputs" socket="height"/><to node="species" socket="height"/></connection>
    <connection><from node="groves" socket="output"/><to node="species" socket="groves"/></connection>
    <connection><from node="inputs" socket="height"/><to node="grown" socket="height"/></connection>
    <connection><from node="tintedSpots" socket="geometry"/><to node="woodland" socket="geometry"/></connection>
    <connection><from node="trees" socket="geometry"/><to node="woodland" socket="instance"/></connection>
    <connection><from node="spin" socket="output"/><to node="woodland" socket="rotation"/></connection>
    <connection><from node="species" socket="output"/><to node="woodland" socket="index"/></connection>
    <connection><from node="grown" socket="output"/><to node="woodland" socket="scale"/></connection>
    <connection><from node="inputs" socket="height"/><to node="backshore" socket="height"/></connection>
    <connection><from node="eye" socket="output"/><to node="palmy" socket="eye"/></connection>
    <connection><from node="clearing" socket="output"/><to node="palmy" socket="clearing"/></connection>
    <connection><from node="inputs" socket="forest"/><to node="palmy" socket="forest"/></connection>
    <connection><from node="groves" socket="output"/><to node="palmy" socket="groves"/></connection>
    <connection><from node="land" socket="geometry"/><to node="palmSpots" socket="geometry"/></connection>
    <connection><from node="otherSeed" socket="output"/><to node="palmSpots" socket="seed"/></connection>
    <connection><from node="backshore" socket="output"/><to node="palmSpots" socket="selection"/></connection>
    <connection><from node="palmy" socket="output"/><to node="palmSpots" socket="probability"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="palm" socket="seed"/></connection>
    <connection><from node="palmSpots" socket="geometry"/><to node="palms" socket="geometry"/></connection>
    <connection><from node="palm" socket="geometry"/><to node="palms" socket="instance"/></connection>
    <connection><from node="seawards" socket="output"/><to node="palms" socket="rotation"/></connection>
    <connection><from node="grown" socket="output"/><to node="palms" socket="scale"/></connection>
    <connection><from node="inputs" socket="forest"/><to node="bushy" socket="forest"/></connection>
    <connection><from node="inputs" socket="height"/><to node="bushy" socket="height"/></connection>
    <connection><from node="clearing" socket="output"/><to node="sheltered" socket="clearing"/></connection>
    <connection><from node="thicket" socket="output"/><to node="sheltered" socket="thicket"/></connection>
    <connection><from node="grassy" socket="output"/><to node="sheltered" socket="grassy"/></connection>
    <connection><from node="groves" socket="output"/><to node="sheltered" socket="groves"/></connection>
    <connection><from node="inputs" socket="height"/><to node="sheltered" socket="height"/></connection>
    <connection><from node="land" socket="geometry"/><to node="bushSpots" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="bushSpots" socket="seed"/></connection>
    <connection><from node="bushy" socket="output"/><to node="bushSpots" socket="density"/></connection>
    <connection><from node="sheltered" socket="output"/><to node="bushSpots" socket="probability"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="bush" socket="seed"/></connection>
    <connection><from node="eye" socket="output"/><to node="spread" socket="eye"/></connection>
    <connection><from node="bushSpots" socket="geometry"/><to node="bushes" socket="geometry"/></connection>
    <connection><from node="bush" socket="geometry"/><to node="bushes" socket="instance"/></connection>
    <connection><from node="spin" socket="output"/><to node="bushes" socket="rotation"/></connection>
    <connection><from node="spread" socket="output"/><to node="bushes" socket="scale"/></connection>
    <connection><from node="eye" socket="output"/><to node="lush" socket="eye"/></connection>
    <connection><from node="cover" socket="vector"/><to node="rooted" socket="cover"/></connection>
    <connection><from node="land" socket="geometry"/><to node="tuftSpots" socket="geometry"/></connection>
    <connection><from node="otherSeed" socket="output"/><to node="tuftSpots" socket="seed"/></connection>
    <connection><from node="lush" socket="output"/><to node="tuftSpots" socket="density"/></connection>
    <connection><from node="rooted" socket="output"/><to node="tuftSpots" socket="probability"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="tuft" socket="seed"/></connection>
    <connection><from node="tuftSpots" socket="geometry"/><to node="tufts" socket="geometry"/></connection>
    <connection><from node="tuft" socket="geometry"/><to node="tufts" socket="instance"/></connection>
    <connection><from node="spin" socket="output"/><to node="tufts" socket="rotation"/></connection>
    <connection><from node="spread" socket="output"/><to node="tufts" socket="scale"/></connection>
    <connection><from node="terrain" socket="rockColors"/><to node="boulder" socket="colors"/></connection>
    <connection><from node="terrain" socket="rockNormals"/><to node="boulder" socket="normals"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="boulder" socket="seed"/></connection>
    <connection><from node="terrain" socket="rockColors"/><to node="slab" socket="colors"/></connection>
    <connection><from node="terrain" socket="rockNormals"/><to node="slab" socket="normals"/></connection>
    <connection><from node="otherSeed" socket="output"/><to node="slab" socket="seed"/></connection>
    <connection><from node="boulder" socket="geometry"/><to node="stones" socket="geometry1"/></connection>
    <connection><from node="slab" socket="geometry"/><to node="stones" socket="geometry2"/></connection>
    <connection><from node="eye" socket="output"/><to node="stony" socket="eye"/></connection>
    <connection><from node="groves" socket="output"/><to node="stony" socket="groves"/></connection>
    <connection><from node="inputs" socket="rocks"/><to node="stony" socket="rocks"/></connection>
    <connection><from node="inputs" socket="height"/><to node="stony" socket="height"/></connection>
    <connection><from node="land" socket="geometry"/><to node="rockSpots" socket="geometry"/></connection>
    <connection><from node="otherSeed" socket="output"/><to node="rockSpots" socket="seed"/></connection>
    <connection><from node="clearing" socket="output"/><to node="rockSpots" socket="probability"/></connection>
    <connection><from node="stony" socket="output"/><to node="rockSpots" socket="density"/></connection>
    <connection><from node="rockSpots" socket="geometry"/><to node="boulders" socket="geometry"/></connection>
    <connection><from node="stones" socket="geometry"/><to node="boulders" socket="instance"/></connection>
    <connection><from node="spin" socket="output"/><to node="boulders" socket="rotation"/></connection>
    <connection><from node="bulk" socket="output"/><to node="boulders" socket="scale"/></connection>
    <connection><from node="eye" socket="output"/><to node="pebbly" socket="eye"/></connection>
    <connection><from node="inputs" socket="rocks"/><to node="pebbly" socket="rocks"/></connection>
    <connection><from node="land" socket="geometry"/><to node="pebbleSpots" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="pebbleSpots" socket="seed"/></connection>
    <connection><from node="pebbly" socket="output"/><to node="pebbleSpots" socket="density"/></connection>
    <connection><from node="bulk" socket="output"/><to node="small" socket="bulk"/></connection>
    <connection><from node="pebbleSpots" socket="geometry"/><to node="pebbles" socket="geometry"/></connection>
    <connection><from node="stones" socket="geometry"/><to node="pebbles" socket="instance"/></connection>
    <connection><from node="spin" socket="output"/><to node="pebbles" socket="rotation"/></connection>
    <connection><from node="small" socket="output"/><to node="pebbles" socket="scale"/></connection>
    <connection><from node="terrain" socket="rockColors"/><to node="crag" socket="colors"/></connection>
    <connection><from node="terrain" socket="rockNormals"/><to node="crag" socket="normals"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="crag" socket="seed"/></connection>
    <connection><from node="inputs" socket="height"/><to node="steep" socket="height"/></connection>
    <connection><from node="cover" socket="vector"/><to node="craggy" socket="cover"/></connection>
    <connection><from node="inputs" socket="rocks"/><to node="craggy" socket="rocks"/></connection>
    <connection><from node="land" socket="geometry"/><to node="cragSpots" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="cragSpots" socket="seed"/></connection>
    <connection><from node="steep" socket="output"/><to node="cragSpots" socket="selection"/></connection>
    <connection><from node="craggy" socket="output"/><to node="cragSpots" socket="probability"/></connection>
    <connection><from node="inputs" socket="height"/><to node="cragSize" socket="height"/></connection>
    <connection><from node="cragSize" socket="output"/><to node="sink" socket="cragSize"/></connection>
    <connection><from node="cragSpots" socket="geometry"/><to node="sunk" socket="geometry"/></connection>
    <connection><from node="sink" socket="output"/><to node="sunk" socket="offset"/></connection>
    <connection><from node="sunk" socket="geometry"/><to node="crags" socket="geometry"/></connection>
    <connection><from node="crag" socket="geometry"/><to node="crags" socket="instance"/></connection>
    <connection><from node="spin" socket="output"/><to node="crags" socket="rotation"/></connection>
    <connection><from node="cragSize" socket="output"/><to node="crags" socket="scale"/></connection>
    <connection><from node="stackSpots" socket="geometry"/><to node="stacks" socket="geometry"/></connection>
    <connection><from node="crag" socket="geometry"/><to node="stacks" socket="instance"/></connection>
    <connection><from node="spin" socket="output"/><to node="stacks" socket="rotation"/></connection>
    <connection><from node="stackSize" socket="output"/><to node="stacks" socket="scale"/></connection>
    <connection><from node="stacks" socket="geometry"/><to node="summit" socket="geometry"/></connection>
    <connection><from node="summit" socket="maximum"/><to node="footing" socket="top"/></connection>
    <connection><from node="lighthouse" socket="geometry"/><to node="tower" socket="geometry"/></connection>
    <connection><from node="footing" socket="output"/><to node="tower" socket="translation"/></connection>
    <connection><from node="stacks" socket="geometry"/><to node="islet" socket="geometry1"/></connection>
    <connection><from node="tower" socket="geometry"/><to node="islet" socket="geometry2"/></connection>
    <connection><from node="islet" socket="geometry"/><to node="landmark" socket="geometry"/></connection>
    <connection><from node="landmarkScale" socket="output"/><to node="landmark" socket="scale"/></connection>
    <connection><from node="offCape" socket="output"/><to node="landmark" socket="translation"/></connection>
    <connection><from node="boat" socket="geometry"/><to node="anchored" socket="geometry"/></connection>
    <connection><from node="jetty" socket="geometry"/><to node="harbor" socket="geometry1"/></connection>
    <connection><from node="anchored" socket="geometry"/><to node="harbor" socket="geometry2"/></connection>
    <connection><from node="land" socket="geometry"/><to node="landing" socket="land"/></connection>
    <connection><from node="harbor" socket="geometry"/><to node="moored" socket="geometry"/></connection>
    <connection><from node="landmarkScale" socket="output"/><to node="moored" socket="scale"/></connection>
    <connection><from node="landing" socket="position"/><to node="moored" socket="translation"/></connection>
    <connection><from node="inputs" socket="size"/><to node="haze" socket="size"/></connection>
    <connection><from node="inputs" socket="clouds"/><to node="cloudCover" socket="clouds"/></connection>
    <connection><from node="haze" socket="output"/><to node="sky" socket="hazeDistance"/></connection>
    <connection><from node="cloudCover" socket="output"/><to node="sky" socket="cloudCover"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="sky" socket="cloudSeed"/></connection>
    <connection><from node="inputs" socket="size"/><to node="offshore" socket="size"/></connection>
    <connection><from node="inputs" socket="height"/><to node="offshore" socket="height"/></connection>
    <connection><from node="inputs" socket="size"/><to node="middle" socket="size"/></connection>
    <connection><from node="inputs" socket="height"/><to node="middle" socket="height"/></connection>
    <connection><from node="offshore" socket="output"/><to node="afar" socket="position"/></connection>
    <connection><from node="middle" socket="output"/><to node="afar" socket="target"/></connection>
    <connection><from node="offCape" socket="output"/><to node="alongShore" socket="offCape"/></connection>
    <connection><from node="inputs" socket="size"/><to node="alongShore" socket="size"/></connection>
    <connection><from node="eye" socket="output"/><to node="onBeach" socket="position"/></connection>
    <connection><from node="alongShore" socket="output"/><to node="onBeach" socket="target"/></connection>
    <connection><from node="sky" socket="geometry"/><to node="setting" socket="geometry1"/></connection>
    <connection><from node="effects" socket="geometry"/><to node="setting" socket="geometry2"/></connection>
    <connection><from node="afar" socket="geometry"/><to node="setting" socket="geometry3"/></connection>
    <connection><from node="onBeach" socket="geometry"/><to node="setting" socket="geometry4"/></connection>
    <connection><from node="land" socket="geometry"/><to node="whole" socket="geometry1"/></connection>
    <connection><from node="sea" socket="geometry"/><to node="whole" socket="geometry2"/></connection>
    <connection><from node="woodland" socket="geometry"/><to node="whole" socket="geometry3"/></connection>
    <connection><from node="palms" socket="geometry"/><to node="whole" socket="geometry4"/></connection>
    <connection><from node="bushes" socket="geometry"/><to node="whole" socket="geometry5"/></connection>
    <connection><from node="tufts" socket="geometry"/><to node="whole" socket="geometry6"/></connection>
    <connection><from node="boulders" socket="geometry"/><to node="whole" socket="geometry7"/></connection>
    <connection><from node="pebbles" socket="geometry"/><to node="whole" socket="geometry8"/></connection>
    <connection><from node="crags" socket="geometry"/><to node="whole" socket="geometry9"/></connection>
    <connection><from node="landmark" socket="geometry"/><to node="whole" socket="geometry10"/></connection>
    <connection><from node="moored" socket="geometry"/><to node="whole" socket="geometry11"/></connection>
    <connection><from node="setting" socket="geometry"/><to node="whole" socket="geometry12"/></connection>
    <connection><from node="whole" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
  <layout>
    <note x="0" y="0" width="1250" height="587">Land
The beach camera and the lighthouse stand where rays from the sea meet the land, so they suit any island.</note>
    <note x="500" y="637" width="1500" height="946">Trees
Trees stand on grass: firs above, and oaks with golden groves below. A few tints, each of which costs a draw call, keep them from looking alike.</note>
    <note x="2050" y="0" width="750" height="1405">Palms and undergrowth
Palms lean out over the sand. Grass is too fine to see from afar, so it is thickest near the beach camera.</note>
    <note x="2850" y="0" width="1000" height="1593">Rocks
Boulders gather along the waterline, and crags jut from the cliffs. They wear the same rock as the land.</note>
    <note x="3350" y="1643" width="1750" height="598">Landmarks
The lighthouse stands on a stack off the cape, with smaller stacks around it.</note>
    <note x="4350" y="0" width="1000" height="946">Sky and cameras
The first camera is the one that "coppice render" looks through.</note>
    <position node="inputs" x="-250" y="0"/>
    <position node="terrain" x="30" y="85" folded="true"/>
    <position node="aboveSeaBed" x="30" y="450" folded="true"/>
    <position node="land" x="280" y="325" folded="true"/>
    <position node="cover" x="280" y="180" folded="true"/>
    <position node="beach" x="530" y="89" folded="true"/>
    <position node="cape" x="530" y="256" folded="true"/>
    <position node="eye" x="780" y="166" folded="true"/>
    <position node="clearing" x="1030" y="129" folded="true"/>
    <position node="landmarkScale" x="530" y="423" folded="true"/>
    <position node="offCape" x="780" y="325" folded="true"/>
    <position node="sea" x="1030" y="288" folded="true"/>
    <position node="otherSeed" x="1030" y="1113" folded="true"/>
    <position node="oak" x="1280" y="1293" folded="true"/>
    <position node="fir" x="1280" y="1438" folded="true"/>
    <position node="goldenOak" x="1280" y="911" folded="true"/>
    <position node="trees" x="1530" y="914" folded="true"/>
    <position node="woods" x="530" y="1058" folded="true"/>
    <position node="groves" x="1030" y="1272" folded="true"/>
    <position node="grassy" x="780" y="1163" folded="true"/>
    <position node="thicket" x="780" y="982" folded="true"/>
    <position node="wooded" x="1030" y="866" folded="true"/>
    <position node="treeSpots" x="1280" y="722" folded="true"/>
    <position node="tint" x="1280" y="1134" folded="true"/>
    <position node="tintedSpots" x="1530" y="725" folded="true"/>
    <position node="spin" x="1530" y="1284" folded="true"/>
    <position node="species" x="1530" y="1103" folded="true"/>
    <position node="grown" x="1530" y="1421" folded="true"/>
    <position node="woodland" x="1780" y="1036" folded="true"/>
    <position node="backshore" x="2080" y="180" folded="true"/>
    <position node="palmy" x="2080" y="339" folded="true"/>
    <position node="palmSpots" x="2330" y="85" folded="true"/>
    <position node="palm" x="2330" y="674" folded="true"/>
    <position node="seawards" x="2330" y="819" folded="true"/>
    <position node="palms" x="2580" y="439" folded="true"/>
    <position node="bushy" x="2080" y="564" folded="true"/>
    <position node="sheltered" x="2080" y="745" folded="true"/>
    <position node="bushSpots" x="2330" y="296" folded="true"/>
    <position node="bush" x="2330" y="956" folded="true"/>
    <position node="spread" x="2330" y="1101" folded="true"/>
    <position node="bushes" x="2580" y="628" folded="true"/>
    <position node="lush" x="2080" y="992" folded="true"/>
    <position node="rooted" x="2080" y="1151" folded="true"/>
    <position node="tuftSpots" x="2330" y="485" folded="true"/>
    <position node="tuft" x="2330" y="1260" folded="true"/>
    <position node="tufts" x="2580" y="839" folded="true"/>
    <position node="boulder" x="2880" y="85" folded="true"/>
    <position node="slab" x="2880" y="318" folded="true"/>
    <position node="stones" x="3130" y="324" folded="true"/>
    <position node="stony" x="2880" y="551" folded="true"/>
    <position node="rockSpots" x="3130" y="469" folded="true"/>
    <position node="bulk" x="2880" y="776" folded="true"/>
    <position node="boulders" x="3380" y="428" folded="true"/>
    <position node="pebbly" x="2880" y="913" folded="true"/>
    <position node="pebbleSpots" x="3130" y="817" folded="true"/>
    <position node="small" x="3130" y="658" folded="true"/>
    <position node="pebbles" x="3380" y="661" folded="true"/>
    <position node="crag" x="3380" y="1017" folded="true"/>
    <position node="steep" x="2880" y="1094" folded="true"/>
    <position node="craggy" x="2880" y="1253" folded="true"/>
    <position node="cragSpots" x="3130" y="984" folded="true"/>
    <position node="cragSize" x="2880" y="1434" folded="true"/>
    <position node="sink" x="3130" y="1195" folded="true"/>
    <position node="sunk" x="3380" y="872" folded="true"/>
    <position node="crags" x="3630" y="733" folded="true"/>
    <position node="stackSpots" x="3380" y="1786" folded="true"/>
    <position node="stackSize" x="3380" y="1923" folded="true"/>
    <position node="stacks" x="3630" y="1728" folded="true"/>
    <position node="summit" x="3880" y="1767" folded="true"/>
    <position node="lighthouse" x="4130" y="2105" folded="true"/>
    <position node="footing" x="4130" y="1740" folded="true"/>
    <position node="tower" x="4380" y="1912" folded="true"/>
    <position node="islet" x="4630" y="1912" folded="true"/>
    <position node="landmark" x="4880" y="1901" folded="true"/>
    <position node="jetty" x="3630" y="2118" folded="true"/>
    <position node="boat" x="3380" y="2060" folded="true"/>
    <position node="anchored" x="3630" y="1917" folded="true"/>
    <position node="harbor" x="3880" y="1890" folded="true"/>
    <position node="landing" x="3880" y="2035" folded="true"/>
    <position node="moored" x="4130" y="1899" folded="true"/>
    <position node="haze" x="4380" y="85" folded="true"/>
    <position node="cloudCover" x="4380" y="244" folded="true"/>
    <position node="sky" x="4630" y="85" folded="true"/>
    <position node="effects" x="4630" y="757" folded="true"/>
    <position node="offshore" x="4380" y="403" folded="true"/>
    <position node="middle" x="4380" y="584" folded="true"/>
    <position node="afar" x="4630" y="379" folded="true"/>
    <position node="alongShore" x="4380" y="765" folded="true"/>
    <position node="onBeach" x="4630" y="568" folded="true"/>
    <position node="setting" x="4880" y="410" folded="true"/>
    <position node="whole" x="5130" y="322" folded="true"/>
    <position node="outputs" x="5400" y="322"/>
  </layout>
  <procedures>
    <!-- Where the land meets the sea, in a direction that turns from +z towards +x. -->
    <graph name="shore">
      <input>
        <parameter name="land" type="Geometry::Geometry"/>
        <parameter name="bearing" type="Maths::Float" default="0"/>
      </input>
      <output>
        <parameter name="position" type="Maths::Vector"/>
      </output>
      <nodes>
        <node name="inwards" type="Maths::Expression">
          <parameter name="expression" value="-vector(sin(bearing), 0, cos(bearing))"/>
        </node>
        <node name="start" type="Maths::Expression">
          <parameter name="expression" value="vector inwards; inwards * -2000"/>
        </node>
        <node name="ray" type="Geometry::RayCast"/>
        <node name="probe" type="Curve::Line"/>
        <node name="met" type="Geometry::Statistics">
          <parameter name="type" value="Maths::Vector"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="inputs" socket="bearing"/><to node="inwards" socket="bearing"/></connection>
        <connection><from node="inwards" socket="output"/><to node="start" socket="inwards"/></connection>
        <connection><from node="inputs" socket="land"/><to node="ray" socket="geometry"/></connection>
        <connection><from node="start" socket="output"/><to node="ray" socket="position"/></connection>
        <connection><from node="inwards" socket="output"/><to node="ray" socket="direction"/></connection>
        <connection><from node="probe" socket="geometry"/><to node="met" socket="geometry"/></connection>
        <connection><from node="ray" socket="position"/><to node="met" socket="value"/></connection>
        <connection><from node="met" socket="mean"/><to node="outputs" socket="position"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="inwards" x="30" y="124" folded="true"/>
        <position node="start" x="280" y="124" folded="true"/>
        <position node="ray" x="530" y="70" folded="true"/>
        <position node="probe" x="530" y="237" folded="true"/>
        <position node="met" x="780" y="120" folded="true"/>
        <position node="outputs" x="1060" y="120"/>
      </layout>
    </graph>
    <!-- A boulder of rock.xml, whose own colours give way to a layer of the land's rock. -->
    <graph name="stone">
      <input>
        <parameter name="seed" type="Maths::Integer" default="0"/>
        <parameter name="size" type="Maths::Float" default="2"/>
        <parameter name="tallness" type="Maths::Float" default="1"/>
        <parameter name="colors" type="Geometry::Image"/>
        <parameter name="normals" type="Geometry::Image"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="shape" type="Core::Procedure">
          <parameter name="procedure" value="rock.xml"/>
          <parameter name="detail" value="0"/>
          <parameter name="moss" value="0"/>
        </node>
        <node name="shade" type="Maths::Expression">
          <parameter name="expression" value="mix(color(0.55, 0.55, 0.6), color(1, 0.94, 0.82), saturate(2 * P.y / size))"/>
        </node>
        <node name="shaded" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
          <parameter name="domain" value="corner"/>
        </node>
        <node name="material" type="Scene::Material">
          <parameter name="name" value="rock"/>
          <parameter name="roughness" value="0.9"/>
        </node>
        <node name="tile" type="Maths::Expression">
          <parameter name="expression" value="2.2 * size"/>
        </node>
        <node name="withRock" type="Scene::DetailLayer"/>
        <node name="painted" type="Scene::SetMaterial"/>
        <node name="bedded" type="Geometry::Transform">
          <parameter name="translation" value="0,-0.15,0"/>
        </node>
        <node name="named" type="Scene::Object">
          <parameter name="name" value="rock"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="inputs" socket="seed"/><to node="shape" socket="seed"/></connection>
        <connection><from node="inputs" socket="size"/><to node="shape" socket="size"/></connection>
        <connection><from node="inputs" socket="tallness"/><to node="shape" socket="tallness"/></connection>
        <connection><from node="inputs" socket="size"/><to node="shade" socket="size"/></connection>
        <connection><from node="shape" socket="geometry"/><to node="shaded" socket="geometry"/></connection>
        <connection><from node="shade" socket="output"/><to node="shaded" socket="value"/></connection>
        <connection><from node="inputs" socket="size"/><to node="tile" socket="size"/></connection>
        <connection><from node="material" socket="material"/><to node="withRock" socket="material"/></connection>
        <connection><from node="inputs" socket="colors"/><to node="withRock" socket="colorMap"/></connection>
        <connection><from node="inputs" socket="normals"/><to node="withRock" socket="normalMap"/></connection>
        <connection><from node="tile" socket="output"/><to node="withRock" socket="size"/></connection>
        <connection><from node="shaded" socket="geometry"/><to node="painted" socket="geometry"/></connection>
        <connection><from node="withRock" socket="material"/><to node="painted" socket="material"/></connection>
        <connection><from node="painted" socket="geometry"/><to node="bedded" socket="geometry"/></connection>
        <connection><from node="bedded" socket="geometry"/><to node="named" socket="geometry"/></connection>
        <connection><from node="named" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="shape" x="30" y="70" folded="true"/>
        <position node="shade" x="30" y="303" folded="true"/>
        <position node="shaded" x="280" y="218" folded="true"/>
        <position node="material" x="30" y="462" folded="true"/>
        <position node="tile" x="30" y="607" folded="true"/>
        <position node="withRock" x="280" y="429" folded="true"/>
        <position node="painted" x="530" y="345" folded="true"/>
        <position node="bedded" x="780" y="337" folded="true"/>
        <position node="named" x="1030" y="345" folded="true"/>
        <position node="outputs" x="1310" y="345"/>
      </layout>
    </graph>
    <!-- Its outline gives each ring's radius and height. -->
    <graph name="lighthouse">
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="outline" type="Curve::Path">
          <parameter name="points" value="
            3.3,-4,0; 3.1,1,0; 2.3,1.1,0; 2.15,3.6,0; 2,6.1,0; 1.85,8.6,0; 1.7,11.1,0; 1.6,13,0; 2.4,13.7,0;
            2.4,14.4,0; 1.2,14.45,0; 1.2,16.2,0; 1.8,16.25,0; 0.2,17.7,0; 0.03,19,0"/>
        </node>
        <node name="radius" type="Maths::Expression">
          <parameter name="expression" value="P.x"/>
        </node>
        <node name="radii" type="Geometry::Capture"/>
        <node name="onAxis" type="Maths::Expression">
          <parameter name="expression" value="vector(0, P.y, 0)"/>
        </node>
        <node name="axis" type="Geometry::SetPosition"/>
        <node name="lathed" type="Curve::Sweep">
          <parameter name="sides" value="16"/>
        </node>
        <node name="level" type="Maths::Expression">
          <parameter name="expression" value="P.y"/>
        </node>
        <node name="stripes" type="Maths::Color::Ramp">
          <parameter name="interpolation" value="constant"/>
          <parameter name="stops" value="0: 0.4,0.36,0.32; 1.1: 0.85,0.83,0.78; 3.6: 0.62,0.05,0.03; 6.1: 0.85,0.83,0.78; 8.6: 0.62,0.05,0.03; 11.1: 0.85,0.83,0.78; 13.7: 0.05,0.06,0.08; 16.2: 0.62,0.05,0.03"/>
        </node>
        <node name="striped" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
          <parameter name="domain" value="face"/>
        </node>
        <node name="paint" type="Scene::Material">
          <parameter name="name" value="paint"/>
          <parameter name="roughness" value="0.6"/>
        </node>
        <node name="painted" type="Scene::SetMaterial"/>
        <node name="lantern" type="Maths::Expression">
          <parameter name="expression" value="abs(P.y - 15.3) &lt; 0.5"/>
        </node>
        <node name="lamp" type="Scene::Material">
          <parameter name="name" value="lamp"/>
          <parameter name="emissive" value="2.4,1.6,0.6"/>
        </node>
        <node name="lit" type="Scene::SetMaterial"/>
        <node name="rounded" type="Mesh::Normals"/>
        <node name="named" type="Scene::Object">
          <parameter name="name" value="lighthouse"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="outline" socket="geometry"/><to node="radii" socket="geometry"/></connection>
        <connection><from node="radius" socket="output"/><to node="radii" socket="value"/></connection>
        <connection><from node="radii" socket="geometry"/><to node="axis" socket="geometry"/></connection>
        <connection><from node="onAxis" socket="output"/><to node="axis" socket="position"/></connection>
        <connection><from node="axis" socket="geometry"/><to node="lathed" socket="geometry"/></connection>
        <connection><from node="radii" socket="value"/><to node="lathed" socket="radius"/></connection>
        <connection><from node="level" socket="output"/><to node="stripes" socket="input"/></connection>
        <connection><from node="lathed" socket="geometry"/><to node="striped" socket="geometry"/></connection>
        <connection><from node="stripes" socket="output"/><to node="striped" socket="value"/></connection>
        <connection><from node="striped" socket="geometry"/><to node="painted" socket="geometry"/></connection>
        <connection><from node="paint" socket="material"/><to node="painted" socket="material"/></connection>
        <connection><from node="painted" socket="geometry"/><to node="lit" socket="geometry"/></connection>
        <connection><from node="lantern" socket="output"/><to node="lit" socket="selection"/></connection>
        <connection><from node="lamp" socket="material"/><to node="lit" socket="material"/></connection>
        <connection><from node="lit" socket="geometry"/><to node="rounded" socket="geometry"/></connection>
        <connection><from node="rounded" socket="geometry"/><to node="named" socket="geometry"/></connection>
        <connection><from node="named" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="outline" x="30" y="155" folded="true"/>
        <position node="radius" x="30" y="292" folded="true"/>
        <position node="radii" x="280" y="140" folded="true"/>
        <position node="onAxis" x="280" y="307" folded="true"/>
        <position node="axis" x="530" y="151" folded="true"/>
        <position node="lathed" x="780" y="118" folded="true"/>
        <position node="level" x="530" y="296" folded="true"/>
        <position node="stripes" x="780" y="285" folded="true"/>
        <position node="striped" x="1030" y="114" folded="true"/>
        <position node="paint" x="1030" y="325" folded="true"/>
        <position node="painted" x="1280" y="70" folded="true"/>
        <position node="lantern" x="1280" y="215" folded="true"/>
        <position node="lamp" x="1280" y="352" folded="true"/>
        <position node="lit" x="1530" y="208" folded="true"/>
        <position node="rounded" x="1780" y="230" folded="true"/>
        <position node="named" x="2030" y="219" folded="true"/>
        <position node="outputs" x="2310" y="219"/>
      </layout>
    </graph>
    <!-- Uneven planks and posts, which run out along +z. -->
    <graph name="jetty">
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="deck" type="Curve::Line">
          <parameter name="start" value="0,0.85,-6"/>
          <parameter name="end" value="0,0.85,13"/>
          <parameter name="count" value="48"/>
        </node>
        <node name="plank" type="Mesh::Box">
          <parameter name="size" value="2.3,0.17,0.35"/>
        </node>
        <node name="askew" type="Maths::Expression">
          <parameter name="expression" value="0.035 * randomDirection(id, 1)"/>
        </node>
        <node name="uneven" type="Maths::Expression">
          <parameter name="expression" value="vector(1 + 0.15 * random(id, 2), 1, 1)"/>
        </node>
        <node name="planks" type="Points::Instance"/>
        <node name="piles" type="Mesh::Grid">
          <parameter name="size" value="2.1,0,19"/>
          <parameter name="columns" value="1"/>
          <parameter name="rows" value="6"/>
        </node>
        <node name="post" type="Mesh::Cylinder">
          <parameter name="bottomRadius" value="0.15"/>
          <parameter name="topRadius" value="0.13"/>
          <parameter name="height" value="3.1"/>
          <parameter name="segments" value="8"/>
        </node>
        <node name="posts" type="Points::Instance"/>
        <node name="driven" type="Geometry::Transform">
          <parameter name="translation" value="0,0,3.4"/>
        </node>
        <node name="parts" type="Geometry::Join"/>
        <node name="timber" type="Points::Realize"/>
        <node name="grey" type="Maths::Expression">
          <parameter name="expression" value="color(0.36, 0.23, 0.13) * (0.7 + 0.5 * random(int(P.z * 2.5), 3)) * fit(P.y, 0, 0.8, 0.4, 1)"/>
        </node>
        <node name="weathered" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
        </node>
        <node name="named" type="Scene::Object">
          <parameter name="name" value="jetty"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="deck" socket="geometry"/><to node="planks" socket="geometry"/></connection>
        <connection><from node="plank" socket="geometry"/><to node="planks" socket="instance"/></connection>
        <connection><from node="askew" socket="output"/><to node="planks" socket="rotation"/></connection>
        <connection><from node="uneven" socket="output"/><to node="planks" socket="scale"/></connection>
        <connection><from node="piles" socket="geometry"/><to node="posts" socket="geometry"/></connection>
        <connection><from node="post" socket="geometry"/><to node="posts" socket="instance"/></connection>
        <connection><from node="askew" socket="output"/><to node="posts" socket="rotation"/></connection>
        <connection><from node="posts" socket="geometry"/><to node="driven" socket="geometry"/></connection>
        <connection><from node="planks" socket="geometry"/><to node="parts" socket="geometry1"/></connection>
        <connection><from node="driven" socket="geometry"/><to node="parts" socket="geometry2"/></connection>
        <connection><from node="parts" socket="geometry"/><to node="timber" socket="geometry"/></connection>
        <connection><from node="timber" socket="geometry"/><to node="weathered" socket="geometry"/></connection>
        <connection><from node="grey" socket="output"/><to node="weathered" socket="value"/></connection>
        <connection><from node="weathered" socket="geometry"/><to node="named" socket="geometry"/></connection>
        <connection><from node="named" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="deck" x="280" y="237" folded="true"/>
        <position node="plank" x="280" y="438" folded="true"/>
        <position node="askew" x="30" y="137" folded="true"/>
        <position node="uneven" x="280" y="578" folded="true"/>
        <position node="planks" x="530" y="379" folded="true"/>
        <position node="piles" x="30" y="274" folded="true"/>
        <position node="post" x="30" y="458" folded="true"/>
        <position node="posts" x="280" y="70" folded="true"/>
        <position node="driven" x="530" y="217" folded="true"/>
        <position node="parts" x="780" y="320" folded="true"/>
        <position node="timber" x="1030" y="262" folded="true"/>
        <position node="grey" x="1030" y="385" folded="true"/>
        <position node="weathered" x="1280" y="298" folded="true"/>
        <position node="named" x="1530" y="320" folded="true"/>
        <position node="outputs" x="1810" y="320"/>
      </layout>
    </graph>
    <!-- The hull is half a ball, drawn out to a bow. The sails are triangles that the wind fills.
         -->
    <graph name="boat">
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <node name="ball" type="Mesh::Sphere">
          <parameter name="radius" value="1"/>
          <parameter name="segments" value="20"/>
          <parameter name="rings" value="12"/>
        </node>
        <node name="bowl" type="Mesh::Clip">
          <parameter name="point" value="0,0.01,0"/>
        </node>
        <node name="lines" type="Maths::Expression">
          <parameter name="expression" value="vector(P.x * (1.1 - 0.35 * P.z - 0.4 * P.z ^ 4), P.y * 1.1 + 0.6 + 0.35 * P.z ^ 2, P.z * 3)"/>
        </node>
        <node name="hull" type="Geometry::SetPosition"/>
        <node name="inside" type="Mesh::Inset">
          <parameter name="thickness" value="0.12"/>
          <parameter name="depth" value="-0.2"/>
        </node>
        <node name="paint" type="Maths::Expression">
          <parameter name="expression" value="N.y > 0.3 ? color(0.4, 0.24, 0.11) : P.y - 0.039 * P.z ^ 2 > 0.35 ? color(0.85, 0.83, 0.78) : color(0.6, 0.06, 0.03)"/>
        </node>
        <node name="paintedHull" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
          <parameter name="domain" value="face"/>
        </node>
        <node name="rigging" type="Curve::Path">
          <parameter name="points" value="0,0.3,0.6; 0,7,0.6 | 0,1.5,0.6; 0,1.5,-2.8"/>
        </node>
        <node name="spars" type="Curve::Sweep">
          <parameter name="radius" value="0.055"/>
          <parameter name="sides" value="6"/>
        </node>
        <node name="paintedSpars" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="name" value="color"/>
          <parameter name="value" value="0.25,0.14,0.07"/>
        </node>
        <node name="cut" type="Curve::Path">
          <parameter name="closed" value="true"/>
          <parameter name="points" value="0,1.6,0.5; 0,6.8,0.5; 0,1.6,-2.7 | 0,1.1,2.9; 0,6.2,0.7; 0,1.4,0.8"/>
        </node>
        <node name="flatSails" type="Curve::Fill">
          <parameter name="holes" value="false"/>
        </node>
        <node name="cloth" type="Mesh::Subdivide">
          <parameter name="scheme" value="simple"/>
          <parameter name="levels" value="2"/>
        </node>
        <node name="belly" type="Maths::Expression">
          <parameter name="expression" value="vector(0.5 * sin(0.58 * (P.y - 1.4)) * abs(sin(P.z - 0.6)), 0, 0)"/>
        </node>
        <node name="sails" type="Geometry::SetPosition"/>
        <node name="parts" type="Geometry::Join">
          <parameter name="count" value="3"/>
        </node>
        <node name="rounded" type="Mesh::Normals"/>
        <node name="named" type="Scene::Object">
          <parameter name="name" value="boat"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="ball" socket="geometry"/><to node="bowl" socket="geometry"/></connection>
        <connection><from node="bowl" socket="geometry"/><to node="hull" socket="geometry"/></connection>
        <connection><from node="lines" socket="output"/><to node="hull" socket="position"/></connection>
        <connection><from node="hull" socket="geometry"/><to node="inside" socket="geometry"/></connection>
        <connection><from node="bowl" socket="caps"/><to node="inside" socket="selection"/></connection>
        <connection><from node="inside" socket="geometry"/><to node="paintedHull" socket="geometry"/></connection>
        <connection><from node="paint" socket="output"/><to node="paintedHull" socket="value"/></connection>
        <connection><from node="rigging" socket="geometry"/><to node="spars" socket="geometry"/></connection>
        <connection><from node="spars" socket="geometry"/><to node="paintedSpars" socket="geometry"/></connection>
        <connection><from node="cut" socket="geometry"/><to node="flatSails" socket="geometry"/></connection>
        <connection><from node="flatSails" socket="geometry"/><to node="cloth" socket="geometry"/></connection>
        <connection><from node="cloth" socket="geometry"/><to node="sails" socket="geometry"/></connection>
        <connection><from node="belly" socket="output"/><to node="sails" socket="offset"/></connection>
        <connection><from node="paintedHull" socket="geometry"/><to node="parts" socket="geometry1"/></connection>
        <connection><from node="paintedSpars" socket="geometry"/><to node="parts" socket="geometry2"/></connection>
        <connection><from node="sails" socket="geometry"/><to node="parts" socket="geometry3"/></connection>
        <connection><from node="parts" socket="geometry"/><to node="rounded" socket="geometry"/></connection>
        <connection><from node="rounded" socket="geometry"/><to node="named" socket="geometry"/></connection>
        <connection><from node="named" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <position node="inputs" x="-250" y="0"/>
        <position node="ball" x="30" y="385" folded="true"/>
        <position node="bowl" x="280" y="228" folded="true"/>
        <position node="lines" x="280" y="412" folded="true"/>
        <position node="hull" x="530" y="255" folded="true"/>
        <position node="inside" x="780" y="70" folded="true"/>
        <position node="paint" x="780" y="593" folded="true"/>
        <position node="paintedHull" x="1030" y="187" folded="true"/>
        <position node="rigging" x="530" y="545" folded="true"/>
        <position node="spars" x="780" y="426" folded="true"/>
        <position node="paintedSpars" x="1030" y="398" folded="true"/>
        <position node="cut" x="280" y="549" folded="true"/>
        <position node="flatSails" x="530" y="400" folded="true"/>
        <position node="cloth" x="780" y="259" folded="true"/>
        <position node="belly" x="780" y="730" folded="true"/>
        <position node="sails" x="1030" y="604" folded="true"/>
        <position node="parts" x="1280" y="374" folded="true"/>
        <position node="rounded" x="1530" y="407" folded="true"/>
        <position node="named" x="1780" y="396" folded="true"/>
        <position node="outputs" x="2060" y="396"/>
      </layout>
    </graph>
    <graph name="sea">
      <input>
        <parameter name="heights" type="Geometry::Image"/>
        <parameter name="size" type="Maths::Float" default="320"/>
        <parameter name="height" type="Maths::Float" default="95"/>
        <parameter name="horizon" type="Maths::Float" default="0"/>
        <parameter name="seed" type="Maths::Integer" default="0"/>
        <parameter name="reef" type="Maths::Vector"/>
      </input>
      <output>
        <parameter name="geometry" type="Geometry::Geometry"/>
      </output>
      <nodes>
        <!-- The sea is a grid bent into a disc, whose two outer rings make its rim and its side.
             -->
        <node name="grid" type="Mesh::Grid">
          <parameter name="size" value="2,0,2"/>
          <parameter name="columns" value="32"/>
          <parameter name="rows" value="32"/>
        </node>
        <node name="disc" type="Maths::Expression">
          <parameter name="expression" value="
            ring = 16 * max(abs(P.x), abs(P.z));
            radius = ring > 14.5 ? max(0.8 * size, horizon) : 0.7 * size * ring / 14;
            normalize(P) * radius - vector(0, ring > 15.5 ? 0.025 * size : 0, 0)"/>
        </node>
        <node name="sheet" type="Geometry::SetPosition"/>
        <node name="uv" type="Maths::Expression">
          <parameter name="expression" value="0.5 + P.xz / max(1.4 * size, 2.02 * length(P.xz))"/>
        </node>
        <node name="mapped" type="Geometry::StoreAttribute">
          <parameter name="type" value="Maths::Vector"/>
          <parameter name="name" value="uv"/>
        </node>

        <!-- These tiles are the layers. Their colour is that of the shallowest water, which the
             colour map deepens. -->
        <node name="windblown" type="Maths::Expression">
          <parameter name="expression" value="P * vector(1, 2, 1)"/>
        </node>
        <node name="waves" type="Noise::Fractal">
          <parameter name="scale" value="4"/>
          <parameter name="octaves" value="5"/>
          <parameter name="roughness" value="0.48"/>
          <parameter name="axes" value="xy"/>
          <parameter name="period" value="1,1,0"/>
        </node>
        <node name="waveMap" type="Image::FromField"/>
        <node name="ripples" type="Image::NormalMap">
          <parameter name="depth" value="0.0055"/>
        </node>
        <node name="wobble" type="Noise::Warp">
          <parameter name="scale" value="6"/>
          <parameter name="strength" value="0.09"/>
          <parameter name="axes" value="xy"/>
          <parameter name="period" value="1,1,0"/>
        </node>
        <node name="net" type="Noise::Cellular">
          <parameter name="scale" value="9"/>
          <parameter name="axes" value="xy"/>
          <parameter name="period" value="1,1,0"/>
        </node>
        <node name="glimmer" type="Maths::Expression">
          <parameter name="expression" value="mix(color(0.46, 0.7, 0.56, 0.5), color(0.62, 0.86, 0.68, 0.5), smoothstep(0.14, 0, edge))"/>
        </node>
        <node name="caustics" type="Image::FromField">
          <parameter name="type" value="Maths::Color"/>
        </node>
        <node name="openWater" type="Image::FromField">
          <parameter name="type" value="Maths::Color"/>
          <parameter name="width" value="1"/>
          <parameter name="height" value="1"/>
          <parameter name="value" value="0.5,0.74,0.59,0.5"/>
        </node>
        <node name="lace" type="Maths::Expression">
          <parameter name="expression" value="color(0.95, 0.97, 1, saturate(0.85 - 3.6 * edge + 0.9 * waves))"/>
        </node>
        <node name="foam" type="Image::FromField">
          <parameter name="type" value="Maths::Color"/>
        </node>

        <!-- The colour goes by the depth, and lines of surf follow the shore. -->
        <node name="underSea" type="Maths::Expression">
          <parameter name="expression" value="(P - 0.5) * 1.394 + 0.5"/>
        </node>
        <node name="ground" type="Image::Sample">
          <parameter name="wrap" value="clamp"/>
        </node>
        <node name="swell" type="Noise::Fractal">
          <parameter name="axes" value="xy"/>
          <parameter name="scale" value="22"/>
          <parameter name="octaves" value="3"/>
        </node>
        <node name="bed" type="Maths::Expression">
          <parameter name="expression" value="
            vector reef;
            away = length(((P - 0.5) * 1.4 * size - reef.xzy) * vector(0.62, 1, 0)) / min(size / 260, 1);
            max(ground, min(0.016 - away * 0.0014 * (1 + swell) - 0.00001 * away ^ 2, -0.0015))"/>
        </node>
        <node name="rim" type="Maths::Expression">
          <parameter name="expression" value="smoothstep(0.3, 0.48, length(P.xy - vector(0.5, 0.5, 0)))"/>
        </node>
        <node name="depth" type="Maths::Expression">
          <parameter name="expression" value="max(-bed * 4.5 * (1 + 1.1 * swell), 0) + rim * rim"/>
        </node>
        <node name="blue" type="Maths::Color::Ramp">
          <parameter name="stops" value="0: 0.9,0.72,0.52; 0.008: 0.42,0.68,0.62; 0.035: 0.07,0.55,0.64; 0.25: 0.012,0.34,0.52; 0.6: 0.006,0.17,0.38; 1: 0.004,0.09,0.28"/>
        </node>
        <node name="surf" type="Maths::Expression">
          <parameter name="expression" value="
            under = -bed * 95 * (1 + 0.7 * swell);
            lines = smoothstep(0.2, 1, cos(sqrt(under) * 16)) * smoothstep(2.4, 0.5, under) * smoothstep(-0.25, 0.1, swell);
            max(0.85 * smoothstep(0.17, 0, under), 0.72 * lines) * smoothstep(1, 0.9, rim)"/>
        </node>
        <node name="paint" type="Maths::Expression">
          <parameter name="expression" value="color blue; mix(blue, color(1, 1, 1), smoothstep(0.3, 0.8, surf))"/>
        </node>
        <node name="colors" type="Image::FromField">
          <parameter name="width" value="640"/>
          <parameter name="height" value="640"/>
          <parameter name="type" value="Maths::Color"/>
        </node>
        <node name="water" type="Scene::Material">
          <parameter name="name" value="water"/>
          <parameter name="roughness" value="1"/>
          <parameter name="ior" value="1.33"/>
          <parameter name="detailBlend" value="0.3"/>
        </node>
        <node name="withWaves" type="Scene::DetailLayer">
          <parameter name="size" value="37"/>
          <parameter name="roughness" value="0.1"/>
        </node>
        <node name="shallow" type="Maths::Expression">
          <parameter name="expression" value="smoothstep(0.3, 0.05, depth)"/>
        </node>
        <node name="shallowMap" type="Image::FromField">
          <parameter name="width" value="128"/>
          <parameter name="height" value="128"/>
        </node>
        <node name="withShallows" type="Scene::DetailLayer">
          <parameter name="size" value="11"/>
          <parameter name="roughness" value="0.07"/>
        </node>
        <node name="surfMap" type="Image::FromField">
          <parameter name="width" value="640"/>
          <parameter name="height" value="640"/>
        </node>
        <node name="withFoam" type="Scene::DetailLayer">
          <parameter name="size" value="3.5"/>
        </node>
        <node name="wet" type="Scene::SetMaterial"/>
        <node name="named" type="Scene::Object">
          <parameter name="name" value="sea"/>
        </node>
      </nodes>
      <connections>
        <connection><from node="inputs" socket="size"/><to node="disc" socket="size"/></connection>
        <connection><from node="inputs" socket="horizon"/><to node="disc" socket="horizon"/></connection>
        <connection><from node="grid" socket="geometry"/><to node="sheet" socket="geometry"/></connection>
        <connection><from node="disc" socket="output"/><to node="sheet" socket="position"/></connection>
        <connection><from node="inputs" socket="size"/><to node="uv" socket="size"/></connection>
        <connection><from node="sheet" socket="geometry"/><to node="mapped" socket="geometry"/></connection>
        <connection><from node="uv" socket="output"/><to node="mapped" socket="value"/></connection>
        <connection><from node="windblown" socket="output"/><to node="waves" socket="position"/></connection>
        <connection><from node="waves" socket="output"/><to node="waveMap" socket="value"/></connection>
        <connection><from node="waveMap" socket="image"/><to node="ripples" socket="image"/></connection>
        <connection><from node="wobble" socket="output"/><to node="net" socket="position"/></connection>
        <connection><from node="net" socket="edge"/><to node="glimmer" socket="edge"/></connection>
        <connection><from node="glimmer" socket="output"/><to node="caustics" socket="value"/></connection>
        <connection><from node="net" socket="edge"/><to node="lace" socket="edge"/></connection>
        <connection><from node="waves" socket="output"/><to node="lace" socket="waves"/></connection>
        <connection><from node="lace" socket="output"/><to node="foam" socket="value"/></connection>
        <connection><from node="inputs" socket="heights"/><to node="ground" socket="image"/></connection>
        <connection><from node="underSea" socket="output"/><to node="ground" socket="uv"/></connection>
        <connection><from node="inputs" socket="seed"/><to node="swell" socket="seed"/></connection>
        <connection><from node="ground" socket="value"/><to node="bed" socket="ground"/></connection>
        <connection><from node="inputs" socket="reef"/><to node="bed" socket="reef"/></connection>
        <connection><from node="inputs" socket="size"/><to node="bed" socket="size"/></connection>
        <connection><from node="swell" socket="output"/><to node="bed" socket="swell"/></connection>
        <connection><from node="bed" socket="output"/><to node="depth" socket="bed"/></connection>
        <connection><from node="swell" socket="output"/><to node="depth" socket="swell"/></connection>
        <connection><from node="rim" socket="output"/><to node="depth" socket="rim"/></connection>
        <connection><from node="depth" socket="output"/><to node="blue" socket="input"/></connection>
        <connection><from node="bed" socket="output"/><to node="surf" socket="bed"/></connection>
        <connection><from node="swell" socket="output"/><to node="surf" socket="swell"/></connection>
        <connection><from node="rim" socket="output"/><to node="surf" socket="rim"/></connection>
        <connection><from node="blue" socket="output"/><to node="paint" socket="blue"/></connection>
        <connection><from node="surf" socket="output"/><to node="paint" socket="surf"/></connection>
        <connection><from node="paint" socket="output"/><to node="colors" socket="value"/></connection>
        <connection><from node="colors" socket="image"/><to node="water" socket="colorMap"/></connection>
        <connection><from node="water" socket="material"/><to node="withWaves" socket="material"/></connection>
        <connection><from node="openWater" socket="image"/><to node="withWaves" socket="colorMap"/></connection>
        <connection><from node="ripples" socket="image"/><to node="withWaves" socket="normalMap"/></connection>
        <connection><from node="depth" socket="output"/><to node="shallow" socket="depth"/></connection>
        <connection><from node="shallow" socket="output"/><to node="shallowMap" socket="value"/></connection>
        <connection><from node="withWaves" socket="material"/><to node="withShallows" socket="material"/></connection>
        <connection><from node="caustics" socket="image"/><to node="withShallows" socket="colorMap"/></connection>
        <connection><from node="ripples" socket="image"/><to node="withShallows" socket="normalMap"/></connection>
        <connection><from node="shallowMap" socket="image"/><to node="withShallows" socket="coverage"/></connection>
        <connection><from node="surf" socket="output"/><to node="surfMap" socket="value"/></connection>
        <connection><from node="withShallows" socket="material"/><to node="withFoam" socket="material"/></connection>
        <connection><from node="foam" socket="image"/><to node="withFoam" socket="colorMap"/></connection>
        <connection><from node="surfMap" socket="image"/><to node="withFoam" socket="coverage"/></connection>
        <connection><from node="mapped" socket="geometry"/><to node="wet" socket="geometry"/></connection>
        <connection><from node="withFoam" socket="material"/><to node="wet" socket="material"/></connection>
        <connection><from node="wet" socket="geometry"/><to node="named" socket="geometry"/></connection>
        <connection><from node="named" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
      </connections>
      <layout>
        <note x="0" y="0" width="750" height="450">Surface
The sea is a grid bent into a disc, whose two outer rings make its rim and its side.</note>
        <note x="0" y="500" width="1000" height="617">Ripples and foam
These tiles are the layers. Their colour is that of the shallowest water, which the colour map deepens.</note>
        <note x="0" y="1167" width="3250" height="485">Depth
The colour goes by the depth, and lines of surf follow the shore.</note>
        <position node="inputs" x="-250" y="0"/>
        <position node="grid" x="30" y="85" folded="true"/>
        <position node="disc" x="30" y="269" folded="true"/>
        <position node="sheet" x="280" y="115" folded="true"/>
        <position node="uv" x="280" y="260" folded="true"/>
        <position node="mapped" x="530" y="173" folded="true"/>
        <position node="windblown" x="30" y="585" folded="true"/>
        <position node="waves" x="280" y="623" folded="true"/>
        <position node="waveMap" x="530" y="619" folded="true"/>
        <position node="ripples" x="780" y="633" folded="true"/>
        <position node="wobble" x="30" y="722" folded="true"/>
        <position node="net" x="280" y="873" folded="true"/>
        <position node="glimmer" x="530" y="923" folded="true"/>
        <position node="caustics" x="780" y="923" folded="true"/>
        <position node="openWater" x="30" y="928" folded="true"/>
        <position node="lace" x="530" y="742" folded="true"/>
        <position node="foam" x="780" y="778" folded="true"/>
        <position node="underSea" x="30" y="1383" folded="true"/>
        <position node="ground" x="280" y="1274" folded="true"/>
        <position node="swell" x="280" y="1441" folded="true"/>
        <position node="bed" x="530" y="1271" folded="true"/>
        <position node="rim" x="530" y="1496" folded="true"/>
        <position node="depth" x="780" y="1350" folded="true"/>
        <position node="blue" x="1030" y="1271" folded="true"/>
        <position node="surf" x="1030" y="1430" folded="true"/>
        <position node="paint" x="1280" y="1361" folded="true"/>
        <position node="colors" x="1530" y="1357" folded="true"/>
        <position node="water" x="1780" y="1426" folded="true"/>
        <position node="withWaves" x="2030" y="1430" folded="true"/>
        <position node="shallow" x="1780" y="1267" folded="true"/>
        <position node="shallowMap" x="2030" y="1263" folded="true"/>
        <position node="withShallows" x="2280" y="1252" folded="true"/>
        <position node="surfMap" x="2280" y="1485" folded="true"/>
        <position node="withFoam" x="2530" y="1357" folded="true"/>
        <position node="wet" x="2780" y="1379" folded="true"/>
        <position node="named" x="3030" y="1379" folded="true"/>
        <position node="outputs" x="3310" y="1379"/>
      </layout>
    </graph>
  </procedures>
</graph>
