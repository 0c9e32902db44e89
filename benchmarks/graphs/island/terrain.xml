<!-- Mountains, carved by rivers, with bands of overhanging cliff. The ground is centred on the
     origin, and the sea, if you add one, lies at y = 0. -->
<graph name="terrain">
  <modules>
    <module name="Geometry"/>
    <module name="Image"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Noise"/>
    <module name="Scene"/>
    <module name="Terrain"/>
  </modules>
  <input>
    <parameter name="seed" type="Maths::Integer" default="1"
               description="Chooses the mountains."/>
    <parameter name="size" type="Maths::Float" default="400" min="1" max="100000"
               description="The side of the ground, in metres."/>
    <parameter name="height" type="Maths::Float" default="90" min="0.1" max="10000"
               description="Roughly that of the highest peak, in metres."/>
    <parameter name="resolution" type="Maths::Integer" default="256" min="16" max="2048"
               description="How many points lie along a side."/>
    <parameter name="island" type="Maths::Float" default="0" min="0" max="1"
               description="At 1, the land sinks below y = 0 all round."/>
    <parameter name="cliffs" type="Maths::Float" default="1" min="0" max="2"
               description="How far the cliffs lean out. With 0 there are none."/>
    <parameter name="snowLine" type="Maths::Float" default="0.72" min="0" max="2"
               description="Where snow begins, as a share of the height."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry" description="The ground, whose uv samples the maps."/>
    <parameter name="heights" type="Geometry::Image" description="As shares of the height."/>
    <parameter name="flow" type="Geometry::Image" description="Rivers are above 0.04."/>
  </output>
  <nodes>
    <!-- Heights run from 0 to about 1, over a map whose x and y run from 0 to 1. -->
    <node name="extent" type="Maths::Expression">
      <parameter name="expression" value="vector(size, height, size)"/>
    </node>
    <node name="bent" type="Noise::Warp">
      <parameter name="axes" value="xy"/>
      <parameter name="scale" value="2.5"/>
      <parameter name="strength" value="0.2"/>
    </node>
    <node name="ridges" type="Noise::Ridged">
      <parameter name="axes" value="xy"/>
      <parameter name="scale" value="2.8"/>
      <parameter name="octaves" value="5"/>
      <parameter name="roughness" value="0.45"/>
    </node>
    <node name="uplift" type="Maths::Expression">
      <parameter name="expression" value="
        vector bent;
        away = length((bent - 0.5) * vector(2, 2, 0));
        edge = 2 * max(abs(P.x - 0.5), abs(P.y - 0.5));
        massif = smoothstep(1.3, 0.2, away) * smoothstep(1.12, 0.62, edge);
        shore = smoothstep(0.6, 1, max(away, edge));
        0.02 + ridges * 0.1 + massif * (0.15 + 1.15 * ridges) - island * shore * 0.2"/>
    </node>
    <node name="rawHeights" type="Image::FromField"/>
    <node name="rivers" type="Terrain::HydraulicErosion">
      <parameter name="seaLevel" value="0"/>
      <parameter name="strength" value="1.3"/>
      <parameter name="bankAngle" value="0.85"/>
      <parameter name="deposition" value="0.45"/>
    </node>
    <node name="scree" type="Terrain::ThermalErosion">
      <parameter name="angle" value="0.95"/>
      <parameter name="iterations" value="6"/>
    </node>
    <node name="halfPixel" type="Maths::Expression">
      <parameter name="expression" value="0.55 / resolution"/>
    </node>
    <node name="heightMap" type="Image::Blur">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="ground" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>

    <!-- A cliff is a band of hillside whose top is pushed downhill, and whose foot is pulled in,
         until it leans out. It is cut from softened ground, since gullies would crumple it.
         "band" runs from -1 at the foot to 1 at the top. -->
    <node name="softened" type="Image::Blur">
      <parameter name="radius" value="0.014"/>
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="hillside" type="Terrain::Slope"/>
    <node name="softGround" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="facing" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="patches" type="Noise::Vector">
      <parameter name="axes" value="xy"/>
      <parameter name="scale" value="4"/>
      <parameter name="octaves" value="2"/>
    </node>
    <node name="band" type="Maths::Expression">
      <parameter name="expression" value="vector patches; (ground - 0.26 - 0.15 * patches.x) / 0.07"/>
    </node>
    <node name="cliffiness" type="Maths::Expression">
      <parameter name="expression" value="
        vector patches, facing;
        cliffs * smoothstep(-0.2, 0.05, patches.y) * smoothstep(0.25, 0.5, length(facing.xz))"/>
    </node>
    <node name="displacement" type="Maths::Expression">
      <parameter name="expression" value="
        vector facing;
        downhill = facing * vector(1, 0, 1);
        runPerRise = downhill * facing.y / max(dot(downhill, downhill), 0.2);
        near = cliffiness * smoothstep(4, 0.8, abs(band));
        lean = sin(clamp(band, -pi / 2, pi / 2));
        runPerRise * lean * near * 0.105 + vector(0, mix(ground, softGround, 0.9 * saturate(near)), 0)"/>
    </node>

    <!-- The outermost points are tucked under their neighbours, to give the ground sides. -->
    <node name="withSides" type="Maths::Expression">
      <parameter name="expression" value="
        vector move;
        rim = step(0.5 - 1 / resolution, abs(P - 0.5)) * vector(1, 1, 0);
        inwards = rim * sign(0.5 - P) * size / height / (resolution - 1);
        rim.x + rim.y > 0 ? vector(inwards.x, -0.1 - 0.1 * island, inwards.y) : move"/>
    </node>
    <node name="vectorMap" type="Image::FromField">
      <parameter name="type" value="Maths::Vector"/>
    </node>
    <node name="mesh" type="Terrain::MeshFromVectors"/>

    <!-- The colours go in a texture that is finer than the mesh, so that their borders are
         crisp. -->
    <node name="steepness" type="Terrain::Slope"/>
    <node name="slope" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="streams" type="Image::Blur">
      <parameter name="radius" value="0.002"/>
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="flow" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="shelter" type="Image::Occlusion">
      <parameter name="depth" value="0.4"/>
      <parameter name="radius" value="0.06"/>
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="openness" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="grain" type="Noise::Fractal">
      <parameter name="axes" value="xy"/>
      <parameter name="scale" value="28"/>
      <parameter name="octaves" value="3"/>
    </node>
    <node name="roughHeight" type="Maths::Expression">
      <parameter name="expression" value="ground + 0.03 * grain * saturate(ground * 8)"/>
    </node>
    <node name="plants" type="Maths::Color::Ramp">
      <parameter name="stops" value="0.02: 0.2,0.36,0.05; 0.15: 0.12,0.28,0.04; 0.35: 0.06,0.18,0.04; 0.55: 0.2,0.22,0.07"/>
    </node>
    <node name="strata" type="Maths::Expression">
      <parameter name="expression" value="fract(ground * 7 + 0.12 * grain)"/>
    </node>
    <node name="stone" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: 0.25,0.21,0.18; 0.3: 0.33,0.27,0.21; 0.45: 0.21,0.18,0.17; 0.7: 0.3,0.26,0.22; 1: 0.25,0.21,0.18"/>
    </node>
    <node name="paint" type="Maths::Expression">
      <parameter name="expression" value="
        color plants, stone;
        cliff = smoothstep(1, 0.9, abs(band) + 0.3 * grain) * smoothstep(0.3, 0.36, cliffiness + 0.3 * grain);
        bare = smoothstep(1.05, 1.1, slope + 0.25 * grain + 0.55 * level);
        land = mix(mix(plants, stone, bare), stone * color(1.5, 1.25, 1) * (1 + 0.2 * sin(band * 8)), cliff);
        beach = mix(land, color(0.72, 0.6, 0.36), island * smoothstep(0.016, 0.01, level));
        banks = mix(beach, color(0.3, 0.27, 0.15), 0.7 * smoothstep(0.025, 0.045, flow));
        water = smoothstep(0.045, 0.055, flow) * step(0, level);
        wet = mix(banks, color(0.08, 0.36, 0.6), water);
        snow = smoothstep(0, 0.02, level - snowLine + 0.2 * (0.8 - slope) + 0.1 * grain);
        top = mix(wet, color(0.88, 0.92, 0.98), snow) * (0.1 + 0.9 * openness);
        side = max(abs(P.x - 0.5), abs(P.y - 0.5)) > 0.5 - 1.9 / resolution;
        side ? color(0.16, 0.1, 0.06) : top"/>
    </node>
    <node name="texels" type="Maths::Expression">
      <parameter name="expression" value="int resolution; resolution * 3"/>
    </node>
    <node name="colors" type="Image::FromField">
      <parameter name="type" value="Maths::Color"/>
    </node>
    <node name="material" type="Scene::Material">
      <parameter name="name" value="ground"/>
      <parameter name="roughness" value="0.95"/>
    </node>
    <node name="smoothed" type="Mesh::Normals">
      <parameter name="mode" value="smooth"/>
    </node>
    <node name="painted" type="Scene::SetMaterial"/>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="size"/><to node="extent" socket="size"/></connection>
    <connection><from node="inputs" socket="height"/><to node="extent" socket="height"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="bent" socket="seed"/></connection>
    <connection><from node="bent" socket="output"/><to node="ridges" socket="position"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="ridges" socket="seed"/></connection>
    <connection><from node="bent" socket="output"/><to node="uplift" socket="bent"/></connection>
    <connection><from node="ridges" socket="output"/><to node="uplift" socket="ridges"/></connection>
    <connection><from node="inputs" socket="island"/><to node="uplift" socket="island"/></connection>
    <connection><from node="uplift" socket="output"/><to node="rawHeights" socket="value"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="rawHeights" socket="width"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="rawHeights" socket="height"/></connection>
    <connection><from node="rawHeights" socket="image"/><to node="rivers" socket="image"/></connection>
    <connection><from node="extent" socket="output"/><to node="rivers" socket="size"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="rivers" socket="seed"/></connection>
    <connection><from node="rivers" socket="image"/><to node="scree" socket="image"/></connection>
    <connection><from node="extent" socket="output"/><to node="scree" socket="size"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="halfPixel" socket="resolution"/></connection>
    <connection><from node="scree" socket="image"/><to node="heightMap" socket="image"/></connection>
    <connection><from node="halfPixel" socket="output"/><to node="heightMap" socket="radius"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="ground" socket="image"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="softened" socket="image"/></connection>
    <connection><from node="softened" socket="image"/><to node="hillside" socket="image"/></connection>
    <connection><from node="extent" socket="output"/><to node="hillside" socket="size"/></connection>
    <connection><from node="softened" socket="image"/><to node="softGround" socket="image"/></connection>
    <connection><from node="hillside" socket="normal"/><to node="facing" socket="image"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="patches" socket="seed"/></connection>
    <connection><from node="softGround" socket="value"/><to node="band" socket="ground"/></connection>
    <connection><from node="patches" socket="output"/><to node="band" socket="patches"/></connection>
    <connection><from node="inputs" socket="cliffs"/><to node="cliffiness" socket="cliffs"/></connection>
    <connection><from node="patches" socket="output"/><to node="cliffiness" socket="patches"/></connection>
    <connection><from node="facing" socket="vector"/><to node="cliffiness" socket="facing"/></connection>
    <connection><from node="softGround" socket="value"/><to node="displacement" socket="softGround"/></connection>
    <connection><from node="facing" socket="vector"/><to node="displacement" socket="facing"/></connection>
    <connection><from node="band" socket="output"/><to node="displacement" socket="band"/></connection>
    <connection><from node="cliffiness" socket="output"/><to node="displacement" socket="cliffiness"/></connection>
    <connection><from node="ground" socket="value"/><to node="displacement" socket="ground"/></connection>
    <connection><from node="displacement" socket="output"/><to node="withSides" socket="move"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="withSides" socket="resolution"/></connection>
    <connection><from node="inputs" socket="size"/><to node="withSides" socket="size"/></connection>
    <connection><from node="inputs" socket="height"/><to node="withSides" socket="height"/></connection>
    <connection><from node="inputs" socket="island"/><to node="withSides" socket="island"/></connection>
    <connection><from node="withSides" socket="output"/><to node="vectorMap" socket="value"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="vectorMap" socket="width"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="vectorMap" socket="height"/></connection>
    <connection><from node="vectorMap" socket="image"/><to node="mesh" socket="image"/></connection>
    <connection><from node="extent" socket="output"/><to node="mesh" socket="size"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="steepness" socket="image"/></connection>
    <connection><from node="extent" socket="output"/><to node="steepness" socket="size"/></connection>
    <connection><from node="steepness" socket="slope"/><to node="slope" socket="image"/></connection>
    <connection><from node="rivers" socket="flow"/><to node="streams" socket="image"/></connection>
    <connection><from node="streams" socket="image"/><to node="flow" socket="image"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="shelter" socket="image"/></connection>
    <connection><from node="shelter" socket="image"/><to node="openness" socket="image"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="grain" socket="seed"/></connection>
    <connection><from node="ground" socket="value"/><to node="roughHeight" socket="ground"/></connection>
    <connection><from node="grain" socket="output"/><to node="roughHeight" socket="grain"/></connection>
    <connection><from node="roughHeight" socket="output"/><to node="plants" socket="input"/></connection>
    <connection><from node="ground" socket="value"/><to node="strata" socket="ground"/></connection>
    <connection><from node="grain" socket="output"/><to node="strata" socket="grain"/></connection>
    <connection><from node="strata" socket="output"/><to node="stone" socket="input"/></connection>
    <connection><from node="plants" socket="output"/><to node="paint" socket="plants"/></connection>
    <connection><from node="stone" socket="output"/><to node="paint" socket="stone"/></connection>
    <connection><from node="band" socket="output"/><to node="paint" socket="band"/></connection>
    <connection><from node="cliffiness" socket="output"/><to node="paint" socket="cliffiness"/></connection>
    <connection><from node="slope" socket="value"/><to node="paint" socket="slope"/></connection>
    <connection><from node="grain" socket="output"/><to node="paint" socket="grain"/></connection>
    <connection><from node="roughHeight" socket="output"/><to node="paint" socket="level"/></connection>
    <connection><from node="inputs" socket="island"/><to node="paint" socket="island"/></connection>
    <connection><from node="flow" socket="value"/><to node="paint" socket="flow"/></connection>
    <connection><from node="inputs" socket="snowLine"/><to node="paint" socket="snowLine"/></connection>
    <connection><from node="openness" socket="value"/><to node="paint" socket="openness"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="paint" socket="resolution"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="texels" socket="resolution"/></connection>
    <connection><from node="paint" socket="output"/><to node="colors" socket="value"/></connection>
    <connection><from node="texels" socket="output"/><to node="colors" socket="width"/></connection>
    <connection><from node="texels" socket="output"/><to node="colors" socket="height"/></connection>
    <connection><from node="colors" socket="image"/><to node="material" socket="colorMap"/></connection>
    <connection><from node="mesh" socket="geometry"/><to node="smoothed" socket="geometry"/></connection>
    <connection><from node="smoothed" socket="geometry"/><to node="painted" socket="geometry"/></connection>
    <connection><from node="material" socket="material"/><to node="painted" socket="material"/></connection>
    <connection><from node="painted" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="outputs" socket="heights"/></connection>
    <connection><from node="streams" socket="image"/><to node="outputs" socket="flow"/></connection>
  </connections>
  <layout>
    <note x="0" y="0" width="2000" height="486">Heights
Heights run from 0 to about 1, over a map whose x and y run from 0 to 1.</note>
    <note x="2050" y="0" width="1250" height="625">Cliffs
A cliff is a band of hillside whose top is pushed downhill, and whose foot is pulled in, until it leans out. It is cut from softened ground, since gullies would crumple it. "band" runs from -1 at the foot to 1 at the top.</note>
    <note x="3350" y="0" width="750" height="383">Mesh
The outermost points are tucked under their neighbours, to give the ground sides.</note>
    <note x="3350" y="433" width="1750" height="1004">Colours
The colours go in a texture that is finer than the mesh, so that their borders are crisp.</note>
    <position node="inputs" x="-250" y="0"/>
    <position node="extent" x="780" y="281" folded="true"/>
    <position node="bent" x="30" y="220" folded="true"/>
    <position node="ridges" x="280" y="233" folded="true"/>
    <position node="uplift" x="530" y="122" folded="true"/>
    <position node="rawHeights" x="780" y="114" folded="true"/>
    <position node="rivers" x="1030" y="85" folded="true"/>
    <position node="scree" x="1280" y="151" folded="true"/>
    <position node="halfPixel" x="1280" y="340" folded="true"/>
    <position node="heightMap" x="1530" y="224" folded="true"/>
    <position node="ground" x="1780" y="194" folded="true"/>
    <position node="softened" x="2080" y="338" folded="true"/>
    <position node="hillside" x="2330" y="125" folded="true"/>
    <position node="softGround" x="2580" y="480" folded="true"/>
    <position node="facing" x="2580" y="116" folded="true"/>
    <position node="patches" x="2580" y="291" folded="true"/>
    <position node="band" x="2830" y="344" folded="true"/>
    <position node="cliffiness" x="2830" y="115" folded="true"/>
    <position node="displacement" x="3080" y="160" folded="true"/>
    <position node="withSides" x="3380" y="110" folded="true"/>
    <position node="vectorMap" x="3630" y="86" folded="true"/>
    <position node="mesh" x="3880" y="85" folded="true"/>
    <position node="steepness" x="3630" y="936" folded="true"/>
    <position node="slope" x="3880" y="862" folded="true"/>
    <position node="streams" x="3630" y="1081" folded="true"/>
    <position node="flow" x="3880" y="1037" folded="true"/>
    <position node="shelter" x="3630" y="1248" folded="true"/>
    <position node="openness" x="3880" y="1182" folded="true"/>
    <position node="grain" x="3380" y="782" folded="true"/>
    <position node="roughHeight" x="3630" y="725" folded="true"/>
    <position node="plants" x="3880" y="518" folded="true"/>
    <position node="strata" x="3630" y="544" folded="true"/>
    <position node="stone" x="3880" y="675" folded="true"/>
    <position node="paint" x="4130" y="702" folded="true"/>
    <position node="texels" x="4130" y="1129" folded="true"/>
    <position node="colors" x="4380" y="870" folded="true"/>
    <position node="material" x="4630" y="858" folded="true"/>
    <position node="smoothed" x="4630" y="713" folded="true"/>
    <position node="painted" x="4880" y="731" folded="true"/>
    <position node="outputs" x="5160" y="731"/>
  </layout>
</graph>
