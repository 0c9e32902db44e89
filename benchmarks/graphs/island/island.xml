<!-- A wooded island, made of terrain.xml, tree.xml and rock.xml. The sea lies at y = 0. -->
<graph name="island">
  <modules>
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
               description="How many lie over the open sea, if the horizon is far enough."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"
               description="Land, sea and sun, with the trees and rocks as instances."/>
  </output>
  <nodes>
    <node name="terrain" type="Core::Procedure">
      <parameter name="procedure" value="terrain.xml"/>
      <parameter name="island" value="1"/>
      <parameter name="resolution" value="224"/>
      <parameter name="snowLine" value="0.7"/>
    </node>
    <node name="aboveSeaBed" type="Maths::Expression">
      <parameter name="expression" value="P.y > -2"/>
    </node>
    <node name="land" type="Geometry::Filter">
      <parameter name="domain" value="face"/>
    </node>

    <!-- The sea is a grid bent into a disc, whose two outer rings make its rim and its side. -->
    <node name="seaGrid" type="Mesh::Grid">
      <parameter name="size" value="2,0,2"/>
      <parameter name="columns" value="32"/>
      <parameter name="rows" value="32"/>
    </node>
    <node name="disc" type="Maths::Expression">
      <parameter name="expression" value="
        ring = 16 * max(abs(P.x), abs(P.z));
        radius = ring > 14.5 ? max(0.68 * size, horizon) : 0.67 * size * ring / 14;
        normalize(P) * radius - vector(0, ring > 15.5 ? 0.025 * size : 0, 0)"/>
    </node>
    <node name="seaSheet" type="Geometry::SetPosition"/>
    <node name="seaUv" type="Maths::Expression">
      <parameter name="expression" value="0.5 + P.xz / max(1.4 * size, 2.02 * length(P.xz))"/>
    </node>
    <node name="mappedSea" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Vector"/>
      <parameter name="name" value="uv"/>
    </node>

    <!-- Its colour goes by the depth and the distance from the shore, along which lines of surf run. -->
    <node name="underSea" type="Maths::Expression">
      <parameter name="expression" value="(P - 0.5) * 1.4 + 0.5"/>
    </node>
    <node name="seaBed" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="seaBedMap" type="Image::FromField">
      <parameter name="width" value="896"/>
      <parameter name="height" value="896"/>
    </node>
    <node name="shoreMap" type="Image::Distance">
      <parameter name="threshold" value="0"/>
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="offshore" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="swell" type="Noise::Fractal">
      <parameter name="axes" value="xy"/>
      <parameter name="scale" value="14"/>
      <parameter name="octaves" value="3"/>
    </node>
    <node name="depth" type="Maths::Expression">
      <parameter name="expression" value="
        rim = smoothstep(0.38, 0.48, length(P.xy - vector(0.5, 0.5, 0)));
        max((offshore * 6 - bed * 2.5) * (1 + 0.5 * swell), rim * rim) + rim * rim"/>
    </node>
    <node name="blue" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: 0.5,0.72,0.55; 0.12: 0.14,0.62,0.55; 0.4: 0.02,0.38,0.5; 0.7: 0.005,0.24,0.47; 1: 0.002,0.17,0.43"/>
    </node>
    <node name="surf" type="Maths::Expression">
      <parameter name="expression" value="
        color blue;
        away = offshore + 0.005 * swell;
        lines = smoothstep(0.75, 0.9, cos(away * 560)) * smoothstep(0.032, 0.012, away);
        foam = smoothstep(0.004, 0.0025, away) + 0.7 * lines * smoothstep(-0.2, 0.1, swell);
        mix(blue, color(0.92, 0.97, 1), saturate(foam))"/>
    </node>
    <node name="seaColors" type="Image::FromField">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="width" value="896"/>
      <parameter name="height" value="896"/>
    </node>
    <node name="water" type="Scene::Material">
      <parameter name="name" value="water"/>
      <parameter name="color" value="0.4,0.4,0.4"/>
      <parameter name="emissive" value="0.6,0.6,0.6"/>
      <parameter name="roughness" value="0.6"/>
    </node>
    <node name="sea" type="Scene::SetMaterial"/>

    <!-- Trees stand on gentle, dry ground: firs above, and oaks with groves of birches below. -->
    <node name="oakShape" type="Core::Procedure">
      <parameter name="procedure" value="tree.xml"/>
      <parameter name="kind" value="0"/>
      <parameter name="height" value="8"/>
      <parameter name="detail" value="0"/>
    </node>
    <node name="oak" type="Scene::Object">
      <parameter name="name" value="oak"/>
    </node>
    <node name="firShape" type="Core::Procedure">
      <parameter name="procedure" value="tree.xml"/>
      <parameter name="kind" value="1"/>
      <parameter name="height" value="11"/>
      <parameter name="detail" value="0"/>
    </node>
    <node name="fir" type="Scene::Object">
      <parameter name="name" value="fir"/>
    </node>
    <node name="birchShape" type="Core::Procedure">
      <parameter name="procedure" value="tree.xml"/>
      <parameter name="kind" value="2"/>
      <parameter name="height" value="8.5"/>
      <parameter name="detail" value="0"/>
    </node>
    <node name="birch" type="Scene::Object">
      <parameter name="name" value="birch"/>
    </node>
    <node name="trees" type="Geometry::Join">
      <parameter name="count" value="3"/>
    </node>
    <node name="gentle" type="Maths::Expression">
      <parameter name="expression" value="N.y > 0.68 &amp;&amp; P.y > 2 &amp;&amp; P.y &lt; 0.62 * height"/>
    </node>
    <node name="woods" type="Noise::Fractal">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.017"/>
      <parameter name="octaves" value="2"/>
    </node>
    <node name="flow" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="wooded" type="Maths::Expression">
      <parameter name="expression" value="
        thick = smoothstep(-0.08, 0.08, woods + forest - 0.55);
        (thick + 0.06 * forest) * smoothstep(0.62, 0.4, P.y / height) * (flow &lt; 0.03)"/>
    </node>
    <node name="treeSpots" type="Points::PoissonDisk">
      <parameter name="distance" value="3.4"/>
    </node>
    <node name="groves" type="Noise::Gradient">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.035"/>
    </node>
    <node name="species" type="Maths::Expression">
      <parameter name="expression" value="P.y / height + 0.18 * random(id, 1) > 0.25 ? 1 : groves + 0.4 * random(id, 2) > 0.45 ? 2 : 0"/>
    </node>
    <node name="spin" type="Maths::Expression">
      <parameter name="expression" value="vector(0, 6.28 * random(id, 3), 0)"/>
    </node>
    <node name="grown" type="Maths::Expression">
      <parameter name="expression" value="(0.7 + 0.55 * random(id, 4)) * (1 - 0.6 * P.y / height)"/>
    </node>
    <node name="woodland" type="Points::Instance">
      <parameter name="pick" value="byIndex"/>
    </node>

    <!-- Boulders gather along the waterline and on steep ground. Most are small. -->
    <node name="otherSeed" type="Maths::Expression">
      <parameter name="expression" value="int seed; seed + 1"/>
    </node>
    <node name="boulderShape" type="Core::Procedure">
      <parameter name="procedure" value="rock.xml"/>
      <parameter name="detail" value="0"/>
      <parameter name="moss" value="0"/>
    </node>
    <node name="boulder" type="Scene::Object">
      <parameter name="name" value="boulder"/>
    </node>
    <node name="cragShape" type="Core::Procedure">
      <parameter name="procedure" value="rock.xml"/>
      <parameter name="detail" value="0"/>
      <parameter name="tallness" value="1.3"/>
      <parameter name="moss" value="0.4"/>
    </node>
    <node name="crag" type="Scene::Object">
      <parameter name="name" value="crag"/>
    </node>
    <node name="stones" type="Geometry::Join"/>
    <node name="stony" type="Maths::Expression">
      <parameter name="expression" value="
        shore = smoothstep(1.5, 0, P.y) * smoothstep(0.12, 0.3, groves);
        steep = smoothstep(0.85, 0.7, N.y) * (N.y > 0.6) * (P.y &lt; 0.5 * height);
        rocks * (0.09 * shore + 0.012 * steep + 0.002 * (P.y &lt; 0.3 * height))"/>
    </node>
    <node name="rockSpots" type="Points::Scatter"/>
    <node name="bulk" type="Maths::Expression">
      <parameter name="expression" value="0.9 + 3.5 * pow(random(id, 5), 4)"/>
    </node>
    <node name="sink" type="Maths::Expression">
      <parameter name="expression" value="vector(0, -0.2 * bulk, 0)"/>
    </node>
    <node name="sunk" type="Geometry::SetPosition"/>
    <node name="boulders" type="Points::Instance">
      <parameter name="pick" value="byIndex"/>
      <parameter name="align" value="0.6"/>
    </node>

    <!-- A cloud is a heap of balls with a flat base. They drift far out, over the sea. -->
    <node name="cloudBed" type="Mesh::Grid">
      <parameter name="size" value="5,0,1.6"/>
      <parameter name="columns" value="4"/>
      <parameter name="rows" value="1"/>
    </node>
    <node name="puffSpots" type="Points::PoissonDisk">
      <parameter name="distance" value="0.65"/>
    </node>
    <node name="puff" type="Mesh::Icosphere">
      <parameter name="radius" value="1"/>
      <parameter name="subdivisions" value="2"/>
    </node>
    <node name="puffSize" type="Maths::Expression">
      <parameter name="expression" value="(1.25 - 0.33 * abs(P.x)) * (0.7 + 0.45 * random(id, 6))"/>
    </node>
    <node name="puffCopies" type="Points::Instance"/>
    <node name="puffs" type="Points::Realize"/>
    <node name="flatBase" type="Maths::Expression">
      <parameter name="expression" value="vector(P.x, P.y > 0 ? P.y : 0.25 * P.y, P.z)"/>
    </node>
    <node name="cloud" type="Geometry::SetPosition"/>
    <node name="vapor" type="Scene::Material">
      <parameter name="name" value="cloud"/>
      <parameter name="color" value="0.42,0.4,0.36"/>
      <parameter name="emissive" value="0.52,0.58,0.68"/>
      <parameter name="roughness" value="1"/>
    </node>
    <node name="whiteCloud" type="Scene::SetMaterial"/>
    <node name="skyGrid" type="Mesh::Grid">
      <parameter name="size" value="2,0,2"/>
      <parameter name="columns" value="1"/>
      <parameter name="rows" value="1"/>
    </node>
    <node name="cloudy" type="Maths::Expression">
      <parameter name="expression" value="length(P) > 0.2 &amp;&amp; length(P) * 24 * size &lt; horizon ? clouds : 0"/>
    </node>
    <node name="cloudSpots" type="Points::PoissonDisk">
      <parameter name="distance" value="0.11"/>
    </node>
    <node name="aloft" type="Maths::Expression">
      <parameter name="expression" value="P * 16 * size + vector(0, size * (0.8 + 0.9 * random(id, 7)), 0)"/>
    </node>
    <node name="lifted" type="Geometry::SetPosition"/>
    <node name="cloudSize" type="Maths::Expression">
      <parameter name="expression" value="size * (0.08 + 0.12 * random(id, 8))"/>
    </node>
    <node name="clouds" type="Points::Instance"/>
    <node name="sun" type="Scene::Light">
      <parameter name="kind" value="sun"/>
      <parameter name="direction" value="0.7,-0.55,-0.4"/>
      <parameter name="color" value="1,0.9,0.74"/>
      <parameter name="intensity" value="1.25"/>
    </node>
    <node name="whole" type="Geometry::Join">
      <parameter name="count" value="6"/>
    </node>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="seed"/><to node="terrain" socket="seed"/></connection>
    <connection><from node="inputs" socket="size"/><to node="terrain" socket="size"/></connection>
    <connection><from node="inputs" socket="height"/><to node="terrain" socket="height"/></connection>
    <connection><from node="terrain" socket="geometry"/><to node="land" socket="geometry"/></connection>
    <connection><from node="aboveSeaBed" socket="output"/><to node="land" socket="selection"/></connection>
    <connection><from node="inputs" socket="size"/><to node="disc" socket="size"/></connection>
    <connection><from node="inputs" socket="horizon"/><to node="disc" socket="horizon"/></connection>
    <connection><from node="seaGrid" socket="geometry"/><to node="seaSheet" socket="geometry"/></connection>
    <connection><from node="disc" socket="output"/><to node="seaSheet" socket="position"/></connection>
    <connection><from node="inputs" socket="size"/><to node="seaUv" socket="size"/></connection>
    <connection><from node="seaSheet" socket="geometry"/><to node="mappedSea" socket="geometry"/></connection>
    <connection><from node="seaUv" socket="output"/><to node="mappedSea" socket="value"/></connection>
    <connection><from node="terrain" socket="heights"/><to node="seaBed" socket="image"/></connection>
    <connection><from node="underSea" socket="output"/><to node="seaBed" socket="uv"/></connection>
    <connection><from node="seaBed" socket="value"/><to node="seaBedMap" socket="value"/></connection>
    <connection><from node="seaBedMap" socket="image"/><to node="shoreMap" socket="image"/></connection>
    <connection><from node="shoreMap" socket="outside"/><to node="offshore" socket="image"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="swell" socket="seed"/></connection>
    <connection><from node="offshore" socket="value"/><to node="depth" socket="offshore"/></connection>
    <connection><from node="seaBed" socket="value"/><to node="depth" socket="bed"/></connection>
    <connection><from node="swell" socket="output"/><to node="depth" socket="swell"/></connection>
    <connection><from node="depth" socket="output"/><to node="blue" socket="input"/></connection>
    <connection><from node="blue" socket="output"/><to node="surf" socket="blue"/></connection>
    <connection><from node="offshore" socket="value"/><to node="surf" socket="offshore"/></connection>
    <connection><from node="swell" socket="output"/><to node="surf" socket="swell"/></connection>
    <connection><from node="surf" socket="output"/><to node="seaColors" socket="value"/></connection>
    <connection><from node="seaColors" socket="image"/><to node="water" socket="colorMap"/></connection>
    <connection><from node="seaColors" socket="image"/><to node="water" socket="emissiveMap"/></connection>
    <connection><from node="mappedSea" socket="geometry"/><to node="sea" socket="geometry"/></connection>
    <connection><from node="water" socket="material"/><to node="sea" socket="material"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="oakShape" socket="seed"/></connection>
    <connection><from node="oakShape" socket="geometry"/><to node="oak" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="firShape" socket="seed"/></connection>
    <connection><from node="firShape" socket="geometry"/><to node="fir" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="birchShape" socket="seed"/></connection>
    <connection><from node="birchShape" socket="geometry"/><to node="birch" socket="geometry"/></connection>
    <connection><from node="oak" socket="geometry"/><to node="trees" socket="geometry1"/></connection>
    <connection><from node="fir" socket="geometry"/><to node="trees" socket="geometry2"/></connection>
    <connection><from node="birch" socket="geometry"/><to node="trees" socket="geometry3"/></connection>
    <connection><from node="inputs" socket="height"/><to node="gentle" socket="height"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="woods" socket="seed"/></connection>
    <connection><from node="terrain" socket="flow"/><to node="flow" socket="image"/></connection>
    <connection><from node="woods" socket="output"/><to node="wooded" socket="woods"/></connection>
    <connection><from node="inputs" socket="forest"/><to node="wooded" socket="forest"/></connection>
    <connection><from node="inputs" socket="height"/><to node="wooded" socket="height"/></connection>
    <connection><from node="flow" socket="value"/><to node="wooded" socket="flow"/></connection>
    <connection><from node="land" socket="geometry"/><to node="treeSpots" socket="geometry"/></connection>
    <connection><from node="gentle" socket="output"/><to node="treeSpots" socket="selection"/></connection>
    <connection><from node="wooded" socket="output"/><to node="treeSpots" socket="probability"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="treeSpots" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="groves" socket="seed"/></connection>
    <connection><from node="inputs" socket="height"/><to node="species" socket="height"/></connection>
    <connection><from node="groves" socket="output"/><to node="species" socket="groves"/></connection>
    <connection><from node="inputs" socket="height"/><to node="grown" socket="height"/></connection>
    <connection><from node="treeSpots" socket="geometry"/><to node="woodland" socket="geometry"/></connection>
    <connection><from node="trees" socket="geometry"/><to node="woodland" socket="instance"/></connection>
    <connection><from node="species" socket="output"/><to node="woodland" socket="index"/></connection>
    <connection><from node="spin" socket="output"/><to node="woodland" socket="rotation"/></connection>
    <connection><from node="grown" socket="output"/><to node="woodland" socket="scale"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="otherSeed" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="boulderShape" socket="seed"/></connection>
    <connection><from node="boulderShape" socket="geometry"/><to node="boulder" socket="geometry"/></connection>
    <connection><from node="otherSeed" socket="output"/><to node="cragShape" socket="seed"/></connection>
    <connection><from node="cragShape" socket="geometry"/><to node="crag" socket="geometry"/></connection>
    <connection><from node="boulder" socket="geometry"/><to node="stones" socket="geometry1"/></connection>
    <connection><from node="crag" socket="geometry"/><to node="stones" socket="geometry2"/></connection>
    <connection><from node="groves" socket="output"/><to node="stony" socket="groves"/></connection>
    <connection><from node="inputs" socket="height"/><to node="stony" socket="height"/></connection>
    <connection><from node="inputs" socket="rocks"/><to node="stony" socket="rocks"/></connection>
    <connection><from node="land" socket="geometry"/><to node="rockSpots" socket="geometry"/></connection>
    <connection><from node="stony" socket="output"/><to node="rockSpots" socket="density"/></connection>
    <connection><from node="otherSeed" socket="output"/><to node="rockSpots" socket="seed"/></connection>
    <connection><from node="bulk" socket="output"/><to node="sink" socket="bulk"/></connection>
    <connection><from node="rockSpots" socket="geometry"/><to node="sunk" socket="geometry"/></connection>
    <connection><from node="sink" socket="output"/><to node="sunk" socket="offset"/></connection>
    <connection><from node="sunk" socket="geometry"/><to node="boulders" socket="geometry"/></connection>
    <connection><from node="stones" socket="geometry"/><to node="boulders" socket="instance"/></connection>
    <connection><from node="spin" socket="output"/><to node="boulders" socket="rotation"/></connection>
    <connection><from node="bulk" socket="output"/><to node="boulders" socket="scale"/></connection>
    <connection><from node="cloudBed" socket="geometry"/><to node="puffSpots" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="puffSpots" socket="seed"/></connection>
    <connection><from node="puffSpots" socket="geometry"/><to node="puffCopies" socket="geometry"/></connection>
    <connection><from node="puff" socket="geometry"/><to node="puffCopies" socket="instance"/></connection>
    <connection><from node="puffSize" socket="output"/><to node="puffCopies" socket="scale"/></connection>
    <connection><from node="puffCopies" socket="geometry"/><to node="puffs" socket="geometry"/></connection>
    <connection><from node="puffs" socket="geometry"/><to node="cloud" socket="geometry"/></connection>
    <connection><from node="flatBase" socket="output"/><to node="cloud" socket="position"/></connection>
    <connection><from node="cloud" socket="geometry"/><to node="whiteCloud" socket="geometry"/></connection>
    <connection><from node="vapor" socket="material"/><to node="whiteCloud" socket="material"/></connection>
    <connection><from node="inputs" socket="size"/><to node="cloudy" socket="size"/></connection>
    <connection><from node="inputs" socket="horizon"/><to node="cloudy" socket="horizon"/></connection>
    <connection><from node="inputs" socket="clouds"/><to node="cloudy" socket="clouds"/></connection>
    <connection><from node="skyGrid" socket="geometry"/><to node="cloudSpots" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="cloudSpots" socket="seed"/></connection>
    <connection><from node="cloudy" socket="output"/><to node="cloudSpots" socket="probability"/></connection>
    <connection><from node="inputs" socket="size"/><to node="aloft" socket="size"/></connection>
    <connection><from node="cloudSpots" socket="geometry"/><to node="lifted" socket="geometry"/></connection>
    <connection><from node="aloft" socket="output"/><to node="lifted" socket="position"/></connection>
    <connection><from node="inputs" socket="size"/><to node="cloudSize" socket="size"/></connection>
    <connection><from node="lifted" socket="geometry"/><to node="clouds" socket="geometry"/></connection>
    <connection><from node="whiteCloud" socket="geometry"/><to node="clouds" socket="instance"/></connection>
    <connection><from node="spin" socket="output"/><to node="clouds" socket="rotation"/></connection>
    <connection><from node="cloudSize" socket="output"/><to node="clouds" socket="scale"/></connection>
    <connection><from node="land" socket="geometry"/><to node="whole" socket="geometry1"/></connection>
    <connection><from node="sea" socket="geometry"/><to node="whole" socket="geometry2"/></connection>
    <connection><from node="woodland" socket="geometry"/><to node="whole" socket="geometry3"/></connection>
    <connection><from node="boulders" socket="geometry"/><to node="whole" socket="geometry4"/></connection>
    <connection><from node="clouds" socket="geometry"/><to node="whole" socket="geometry5"/></connection>
    <connection><from node="sun" socket="geometry"/><to node="whole" socket="geometry6"/></connection>
    <connection><from node="whole" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
  <layout>
    <note x="0" y="0" width="500" height="492">Land</note>
    <note x="0" y="542" width="750" height="483">Sea
The sea is a grid bent into a disc, whose two outer rings make its rim and its side.</note>
    <note x="0" y="1075" width="2750" height="651">Colour of the sea
Its colour goes by the depth and the distance from the shore, along which lines of surf run.</note>
    <note x="800" y="1776" width="1000" height="1205">Trees
Trees stand on gentle, dry ground: firs above, and oaks with groves of birches below.</note>
    <note x="1050" y="0" width="1250" height="902">Boulders
Boulders gather along the waterline and on steep ground. Most are small.</note>
    <note x="1000" y="3031" width="2000" height="852">Clouds
A cloud is a heap of balls with a flat base. They drift far out, over the sea.</note>
    <position node="inputs" x="-250" y="0"/>
    <position node="terrain" x="30" y="70" folded="true"/>
    <position node="aboveSeaBed" x="30" y="369" folded="true"/>
    <position node="land" x="280" y="181" folded="true"/>
    <position node="seaGrid" x="30" y="627" folded="true"/>
    <position node="disc" x="30" y="811" folded="true"/>
    <position node="seaSheet" x="280" y="708" folded="true"/>
    <position node="seaUv" x="280" y="853" folded="true"/>
    <position node="mappedSea" x="530" y="739" folded="true"/>
    <position node="underSea" x="30" y="1433" folded="true"/>
    <position node="seaBed" x="280" y="1401" folded="true"/>
    <position node="seaBedMap" x="530" y="1458" folded="true"/>
    <position node="shoreMap" x="780" y="1421" folded="true"/>
    <position node="offshore" x="1030" y="1392" folded="true"/>
    <position node="swell" x="1030" y="1537" folded="true"/>
    <position node="depth" x="1280" y="1283" folded="true"/>
    <position node="blue" x="1530" y="1325" folded="true"/>
    <position node="surf" x="1780" y="1327" folded="true"/>
    <position node="seaColors" x="2030" y="1309" folded="true"/>
    <position node="water" x="2280" y="1238" folded="true"/>
    <position node="sea" x="2530" y="1160" folded="true"/>
    <position node="oakShape" x="830" y="2284" folded="true"/>
    <position node="oak" x="1080" y="2271" folded="true"/>
    <position node="firShape" x="830" y="2495" folded="true"/>
    <position node="fir" x="1080" y="2416" folded="true"/>
    <position node="birchShape" x="830" y="2706" folded="true"/>
    <position node="birch" x="1080" y="2561" folded="true"/>
    <position node="trees" x="1330" y="2276" folded="true"/>
    <position node="gentle" x="1080" y="1861" folded="true"/>
    <position node="woods" x="830" y="1950" folded="true"/>
    <position node="flow" x="830" y="2139" folded="true"/>
    <position node="wooded" x="1080" y="2020" folded="true"/>
    <position node="treeSpots" x="1330" y="2065" folded="true"/>
    <position node="groves" x="1080" y="2706" folded="true"/>
    <position node="species" x="1330" y="2465" folded="true"/>
    <position node="spin" x="1330" y="2672" folded="true"/>
    <position node="grown" x="1330" y="2809" folded="true"/>
    <position node="woodland" x="1580" y="2408" folded="true"/>
    <position node="otherSeed" x="1080" y="483" folded="true"/>
    <position node="boulderShape" x="1330" y="365" folded="true"/>
    <position node="boulder" x="1580" y="452" folded="true"/>
    <position node="cragShape" x="1330" y="691" folded="true"/>
    <position node="crag" x="1580" y="597" folded="true"/>
    <position node="stones" x="1830" y="444" folded="true"/>
    <position node="stony" x="1330" y="85" folded="true"/>
    <position node="rockSpots" x="1580" y="126" folded="true"/>
    <position node="bulk" x="1330" y="554" folded="true"/>
    <position node="sink" x="1580" y="293" folded="true"/>
    <position node="sunk" x="1830" y="299" folded="true"/>
    <position node="boulders" x="2080" y="376" folded="true"/>
    <position node="cloudBed" x="1030" y="3424" folded="true"/>
    <position node="puffSpots" x="1280" y="3421" folded="true"/>
    <position node="puff" x="1280" y="3588" folded="true"/>
    <position node="puffSize" x="1280" y="3733" folded="true"/>
    <position node="puffCopies" x="1530" y="3566" folded="true"/>
    <position node="puffs" x="1780" y="3516" folded="true"/>
    <position node="flatBase" x="1780" y="3639" folded="true"/>
    <position node="cloud" x="2030" y="3549" folded="true"/>
    <position node="vapor" x="2030" y="3694" folded="true"/>
    <position node="whiteCloud" x="2280" y="3490" folded="true"/>
    <position node="skyGrid" x="1780" y="3116" folded="true"/>
    <position node="cloudy" x="1780" y="3300" folded="true"/>
    <position node="cloudSpots" x="2030" y="3188" folded="true"/>
    <position node="aloft" x="2030" y="3377" folded="true"/>
    <position node="lifted" x="2280" y="3345" folded="true"/>
    <position node="cloudSize" x="2280" y="3635" folded="true"/>
    <position node="clouds" x="2530" y="3458" folded="true"/>
    <position node="sun" x="2530" y="3647" folded="true"/>
    <position node="whole" x="2780" y="3389" folded="true"/>
    <position node="outputs" x="3060" y="3389"/>
  </layout>
</graph>
