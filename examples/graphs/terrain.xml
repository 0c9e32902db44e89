<!-- Mountains, carved by rivers, with bands of overhanging cliff. The ground is centred on the
     origin, and the sea, if you add one, lies at y = 0. -->
<graph name="terrain">
  <modules>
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
               description="At 1, the land sinks below y = 0 all round, behind wide beaches."/>
    <parameter name="cliffs" type="Maths::Float" default="1" min="0" max="2"
               description="How far the cliffs lean out. With 0 there are none."/>
    <parameter name="snowLine" type="Maths::Float" default="0.72" min="0" max="2"
               description="Where snow begins, as a share of the height."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"
               description="The ground, whose uv samples the maps."/>
    <parameter name="heights" type="Geometry::Image"
               description="As shares of the height."/>
    <parameter name="flow" type="Geometry::Image"
               description="Rivers are above 0.04."/>
    <parameter name="cover" type="Geometry::Image"
               description="Rock in red, sand in green and snow in blue."/>
    <parameter name="rockColors" type="Geometry::Image"
               description="A tile of the rock, for boulders that match it."/>
    <parameter name="rockNormals" type="Geometry::Image"
               description="That tile's normal map."/>
  </output>
  <nodes>
    <!-- Heights run from 0 to about 1, over a map whose x and y run from 0 to 1. Ledges are cut
         into the slopes, and an island is smoothed and flattened near the sea, for its beaches and
         shallows. -->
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
    <node name="bays" type="Noise::Gradient">
      <parameter name="axes" value="xy"/>
      <parameter name="scale" value="5"/>
    </node>
    <node name="cove" type="Maths::Expression">
      <parameter name="expression" value="smoothstep(0.22, 0.02, distance(P, vector(0.52, 0.88, 0)))"/>
    </node>
    <node name="uplift" type="Maths::Expression">
      <parameter name="expression" value="
        vector bent;
        away = length((bent - 0.5) * vector(2, 2, 0));
        edge = 2 * max(abs(P.x - 0.5), abs(P.y - 0.5));
        coast = smax(0.9 * away + 0.25 * bays + 0.3 * cove, 2 * distance(P, vector(0.5, 0.5, 0)) + 0.12 * bays, 0.1);
        massif = smoothstep(1.3, 0.2, away) * smoothstep(1.12, 0.62, edge);
        inland = mix(1, smoothstep(1, 0.35, coast), island);
        0.02 + ridges * 0.1 + massif * inland * (0.15 + 1.15 * ridges) - island * smoothstep(0.66, 1, max(coast, edge)) * 0.22"/>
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
    <node name="carved" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="washedMap" type="Image::Blur">
      <parameter name="radius" value="0.012"/>
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="washed" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="eroded" type="Maths::Expression">
      <parameter name="expression" value="mix(carved, washed, island * smoothstep(0.2, 0.08, carved))"/>
    </node>
    <node name="cusps" type="Noise::Gradient">
      <parameter name="axes" value="xy"/>
      <parameter name="scale" value="42"/>
    </node>
    <node name="shelved" type="Maths::Expression">
      <parameter name="expression" value="
        ledges = 0.024 * min(2 * cliffs, 1) * sin(eroded * 36 + 7 * bays) * smoothstep(0.2, 0.35, eroded);
        shelf = smax((0.15 - 0.07 * cove) * eroded, 1.08 * eroded - 0.09 - 0.13 * cove, 0.06) + 0.6 * min(eroded + 0.08, 0);
        mix(eroded, shelf + 0.0016 * cusps, island) + ledges"/>
    </node>
    <node name="shelvedMap" type="Image::FromField"/>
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
         until it leans out. It is cut from softened ground, since gullies would crumple it. "band"
         runs from -1 at the foot to 1 at the top. -->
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
      <parameter name="expression" value="vector patches; (softGround - 0.26 - 0.15 * patches.x) / 0.07"/>
    </node>
    <node name="cliffiness" type="Maths::Expression">
      <parameter name="expression" value="
        vector patches, facing;
        cliffs * smoothstep(-0.2, 0.05, patches.y) * smoothstep(0.25, 0.5, length(facing.xz))"/>
    </node>
    <node name="buttresses" type="Noise::Cellular">
      <parameter name="axes" value="xy"/>
      <parameter name="scale" value="34"/>
    </node>
    <node name="displacement" type="Maths::Expression">
      <parameter name="expression" value="
        vector facing;
        downhill = facing * vector(1, 0, 1);
        runPerRise = downhill * facing.y / max(dot(downhill, downhill), 0.2);
        near = cliffiness * smoothstep(4, 0.8, abs(band)) * smoothstep(0.03, 0.1, ground);
        lean = sin(clamp(band, -pi / 2, pi / 2)) * 0.085 + 0.04 * (buttress - 0.5) * smoothstep(1.6, 1, abs(band));
        runPerRise * lean * near + vector(0, mix(ground, softGround, 0.9 * saturate(near)), 0)"/>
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
    <node name="smoothed" type="Mesh::Normals">
      <parameter name="mode" value="smooth"/>
    </node>

    <!-- Each layer is a tile, whose noise repeats once across it. Rock is upright blocks with
         chipped faces, crossed by ledges of strata. A colour's alpha is its height. -->
    <node name="folds" type="Noise::Warp">
      <parameter name="scale" value="3"/>
      <parameter name="octaves" value="3"/>
      <parameter name="strength" value="0.05"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>
    <node name="upright" type="Maths::Expression">
      <parameter name="expression" value="vector folds; folds * vector(2, 1, 1)"/>
    </node>
    <node name="blocks" type="Noise::Cellular">
      <parameter name="scale" value="3"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>
    <node name="chips" type="Noise::Cellular">
      <parameter name="scale" value="13"/>
      <parameter name="seed" value="1"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>
    <node name="pitting" type="Noise::Fractal">
      <parameter name="scale" value="24"/>
      <parameter name="octaves" value="3"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>
    <node name="weathering" type="Noise::Gradient">
      <parameter name="scale" value="6"/>
      <parameter name="seed" value="2"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>
    <node name="crack" type="Maths::Expression">
      <parameter name="expression" value="smoothstep(0.07, 0, edge) * smoothstep(-0.25, 0.3, weathering)"/>
    </node>
    <node name="bed" type="Maths::Expression">
      <parameter name="expression" value="vector folds; fract(folds.y * 9 + 0.45 * sin(folds.y * 8 * pi) + 0.7 * block)"/>
    </node>
    <node name="rockRelief" type="Maths::Expression">
      <parameter name="expression" value="
        vector folds, upright, blockCenter, chipCenter;
        tilt = dot(upright - blockCenter, randomDirection(int(block * 999), 1)) * 1.8;
        facet = dot(folds - chipCenter, randomDirection(int(chip * 999), 2)) * 2.2;
        ledge = smoothstep(1, 0.8, bed) * bed * smoothstep(0.5, -0.2, weathering);
        0.42 + (0.16 * block + tilt) * smoothstep(0, 0.08, blockEdge) + facet * smoothstep(0, 0.12, chipEdge) +
        0.11 * ledge - 0.13 * crack + 0.04 * pitting"/>
    </node>
    <node name="rockHeights" type="Image::FromField">
      <parameter name="width" value="384"/>
      <parameter name="height" value="384"/>
    </node>
    <node name="relief" type="Image::Sample"/>
    <node name="bedding" type="Maths::Expression">
      <parameter name="expression" value="vector folds; fract(folds.y * 2 + 0.16 * block)"/>
    </node>
    <node name="strata" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: 0.42,0.35,0.28; 0.2: 0.52,0.43,0.32; 0.38: 0.33,0.29,0.27; 0.55: 0.47,0.37,0.27; 0.8: 0.38,0.34,0.3; 1: 0.42,0.35,0.28"/>
    </node>
    <node name="rockPaint" type="Maths::Expression">
      <parameter name="expression" value="
        color strata;
        shade = (0.42 + 0.75 * relief + 0.14 * chip + 0.22 * bed + 0.25 * pitting) * (1 - 0.5 * crack);
        color(strata.r * shade, strata.g * shade, strata.b * shade, relief)"/>
    </node>
    <node name="rockFloats" type="Image::FromField">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="width" value="384"/>
      <parameter name="height" value="384"/>
    </node>
    <node name="rockColors" type="Image::ToBytes"/>
    <node name="rockSlopes" type="Image::NormalMap">
      <parameter name="depth" value="0.055"/>
    </node>
    <node name="rockNormals" type="Image::ToBytes"/>

    <!-- Grass is mottled clumps, and sand has ripples. -->
    <node name="mottle" type="Noise::Fractal">
      <parameter name="scale" value="10"/>
      <parameter name="octaves" value="4"/>
      <parameter name="roughness" value="0.8"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>
    <node name="grassPaint" type="Maths::Expression">
      <parameter name="expression" value="mix(color(0.1, 0.25, 0.03, 0), color(0.33, 0.46, 0.06, 1), saturate(0.5 + 1.7 * mottle))"/>
    </node>
    <node name="grassColors" type="Image::FromField">
      <parameter name="type" value="Maths::Color"/>
    </node>
    <node name="grit" type="Noise::Value">
      <parameter name="scale" value="128"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>
    <node name="ripples" type="Maths::Expression">
      <parameter name="expression" value="
        vector folds;
        0.5 + 0.5 * sin((folds.x * 13 + folds.y * 5) * 2 * pi) * saturate(0.4 + 1.2 * weathering) + 0.5 * mottle + 0.07 * grit"/>
    </node>
    <node name="sandPaint" type="Maths::Expression">
      <parameter name="expression" value="
        shade = 0.95 + 0.04 * ripples + 0.035 * grit + 0.1 * mottle;
        color(0.84 * shade, 0.69 * shade, 0.41 * shade, 0.3 + 0.3 * ripples)"/>
    </node>
    <node name="sandColors" type="Image::FromField">
      <parameter name="type" value="Maths::Color"/>
    </node>
    <node name="sandHeights" type="Image::FromField"/>
    <node name="sandNormals" type="Image::NormalMap">
      <parameter name="depth" value="0.005"/>
    </node>

    <!-- These maps are finer than the mesh. The parts of "cover" are rock, sand and snow, and those
         of "plain" are water and the ground's sides. -->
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
    <node name="texels" type="Maths::Expression">
      <parameter name="expression" value="int resolution; resolution * 2"/>
    </node>
    <node name="cover" type="Maths::Expression">
      <parameter name="expression" value="
        level = ground + 0.03 * grain * saturate(ground * 16);
        cliff = smoothstep(1.35, 0.95, abs(band) + 0.4 * grain) * smoothstep(0.2, 0.4, cliffiness + 0.3 * grain);
        bare = smoothstep(0.9, 1.15, slope + 0.35 * grain + 0.2 * level);
        bed = smoothstep(0.03, 0.06, flow) * smoothstep(0.02, 0.06, ground);
        snow = smoothstep(0, 0.02, level - snowLine + 0.2 * (0.8 - slope) + 0.1 * grain);
        vector(max(max(cliff, bare), bed), island * smoothstep(0.021, 0.011, level), snow)"/>
    </node>
    <node name="coverMap" type="Image::FromField">
      <parameter name="type" value="Maths::Vector"/>
    </node>
    <node name="covered" type="Image::Sample">
      <parameter name="wrap" value="clamp"/>
    </node>
    <node name="plain" type="Maths::Expression">
      <parameter name="expression" value="
        water = smoothstep(0.045, 0.055, flow) * (1 - island);
        side = max(abs(P.x - 0.5), abs(P.y - 0.5)) > 0.5 - 1.9 / resolution;
        vector(water, side, 0)"/>
    </node>
    <node name="layered" type="Maths::Expression">
      <parameter name="expression" value="vector covered, plain; (1 - covered.z) * (1 - plain.x) * (1 - plain.y)"/>
    </node>
    <node name="grassyMap" type="Image::FromField"/>
    <node name="rocky" type="Maths::Expression">
      <parameter name="expression" value="vector covered; covered.x * layered"/>
    </node>
    <node name="rockyMap" type="Image::FromField"/>
    <node name="sandy" type="Maths::Expression">
      <parameter name="expression" value="vector covered; covered.y * layered"/>
    </node>
    <node name="sandyMap" type="Image::FromField"/>

    <!-- The colour map tints the layers, so that their tiles do not show, and paints what they
         leave bare. -->
    <node name="paint" type="Maths::Expression">
      <parameter name="expression" value="
        vector covered, plain, patches;
        meadow = mix(color(1, 1, 0.8), color(0.5, 0.72, 0.9), saturate(ground * 1.2 + 1.5 * patches.z + 0.8 * grain + 0.2));
        stone = mix(color(1, 0.92, 0.76), color(0.86, 0.85, 0.84), saturate(ground + grain));
        sand = mix(color(0.62, 0.6, 0.55), color(1, 1, 1), smoothstep(0.0012, 0.0032, ground));
        land = mix(mix(meadow, stone, covered.x), sand, saturate(2 * covered.y));
        top = mix(mix(land, color(0.06, 0.3, 0.5), plain.x), color(0.88, 0.92, 0.98), covered.z);
        edge = max(abs(P.x - 0.5), abs(P.y - 0.5)) > 0.5 - 2.5 / resolution;
        edge ? color(0.16, 0.1, 0.06) : top * (0.3 + 0.7 * openness)"/>
    </node>
    <node name="colors" type="Image::FromField">
      <parameter name="type" value="Maths::Color"/>
    </node>
    <node name="material" type="Scene::Material">
      <parameter name="name" value="ground"/>
      <parameter name="roughness" value="0.95"/>
      <parameter name="detailBlend" value="0.25"/>
    </node>
    <node name="withGrass" type="Scene::DetailLayer">
      <parameter name="size" value="9"/>
    </node>
    <node name="withSand" type="Scene::DetailLayer">
      <parameter name="size" value="5"/>
    </node>
    <node name="withRock" type="Scene::DetailLayer">
      <parameter name="size" value="34"/>
    </node>
    <node name="painted" type="Scene::SetMaterial"/>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="size"/><to node="extent" socket="size"/></connection>
    <connection><from node="inputs" socket="height"/><to node="extent" socket="height"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="bent" socket="seed"/></connection>
    <connection><from node="bent" socket="output"/><to node="ridges" socket="position"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="ridges" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="bays" socket="seed"/></connection>
    <connection><from node="bent" socket="output"/><to node="uplift" socket="bent"/></connection>
    <connection><from node="bays" socket="output"/><to node="uplift" socket="bays"/></connection>
    <connection><from node="cove" socket="output"/><to node="uplift" socket="cove"/></connection>
    <connection><from node="inputs" socket="island"/><to node="uplift" socket="island"/></connection>
    <connection><from node="ridges" socket="output"/><to node="uplift" socket="ridges"/></connection>
    <connection><from node="uplift" socket="output"/><to node="rawHeights" socket="value"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="rawHeights" socket="width"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="rawHeights" socket="height"/></connection>
    <connection><from node="rawHeights" socket="image"/><to node="rivers" socket="image"/></connection>
    <connection><from node="extent" socket="output"/><to node="rivers" socket="size"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="rivers" socket="seed"/></connection>
    <connection><from node="rivers" socket="image"/><to node="scree" socket="image"/></connection>
    <connection><from node="extent" socket="output"/><to node="scree" socket="size"/></connection>
    <connection><from node="scree" socket="image"/><to node="carved" socket="image"/></connection>
    <connection><from node="scree" socket="image"/><to node="washedMap" socket="image"/></connection>
    <connection><from node="washedMap" socket="image"/><to node="washed" socket="image"/></connection>
    <connection><from node="carved" socket="value"/><to node="eroded" socket="carved"/></connection>
    <connection><from node="washed" socket="value"/><to node="eroded" socket="washed"/></connection>
    <connection><from node="inputs" socket="island"/><to node="eroded" socket="island"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="cusps" socket="seed"/></connection>
    <connection><from node="inputs" socket="cliffs"/><to node="shelved" socket="cliffs"/></connection>
    <connection><from node="eroded" socket="output"/><to node="shelved" socket="eroded"/></connection>
    <connection><from node="bays" socket="output"/><to node="shelved" socket="bays"/></connection>
    <connection><from node="cove" socket="output"/><to node="shelved" socket="cove"/></connection>
    <connection><from node="cusps" socket="output"/><to node="shelved" socket="cusps"/></connection>
    <connection><from node="inputs" socket="island"/><to node="shelved" socket="island"/></connection>
    <connection><from node="shelved" socket="output"/><to node="shelvedMap" socket="value"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="shelvedMap" socket="width"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="shelvedMap" socket="height"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="halfPixel" socket="resolution"/></connection>
    <connection><from node="shelvedMap" socket="image"/><to node="heightMap" socket="image"/></connection>
    <connection><from node="halfPixel" socket="output"/><to node="heightMap" socket="radius"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="ground" socket="image"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="softened" socket="image"/></connection>
    <connection><from node="softened" socket="image"/><to node="hillside" socket="image"/></connection>
    <connection><from node="extent" socket="output"/><to node="hillside" socket="size"/></connection>
    <connection><from node="softened" socket="image"/><to node="softGround" socket="image"/></connection>
    <connection><from node="hillside" socket="normal"/><to node="facing" socket="image"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="patches" socket="seed"/></connection>
    <connection><from node="patches" socket="output"/><to node="band" socket="patches"/></connection>
    <connection><from node="softGround" socket="value"/><to node="band" socket="softGround"/></connection>
    <connection><from node="facing" socket="vector"/><to node="cliffiness" socket="facing"/></connection>
    <connection><from node="patches" socket="output"/><to node="cliffiness" socket="patches"/></connection>
    <connection><from node="inputs" socket="cliffs"/><to node="cliffiness" socket="cliffs"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="buttresses" socket="seed"/></connection>
    <connection><from node="facing" socket="vector"/><to node="displacement" socket="facing"/></connection>
    <connection><from node="buttresses" socket="value"/><to node="displacement" socket="buttress"/></connection>
    <connection><from node="cliffiness" socket="output"/><to node="displacement" socket="cliffiness"/></connection>
    <connection><from node="band" socket="output"/><to node="displacement" socket="band"/></connection>
    <connection><from node="ground" socket="value"/><to node="displacement" socket="ground"/></connection>
    <connection><from node="softGround" socket="value"/><to node="displacement" socket="softGround"/></connection>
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
    <connection><from node="mesh" socket="geometry"/><to node="smoothed" socket="geometry"/></connection>
    <connection><from node="folds" socket="output"/><to node="upright" socket="folds"/></connection>
    <connection><from node="upright" socket="output"/><to node="blocks" socket="position"/></connection>
    <connection><from node="folds" socket="output"/><to node="chips" socket="position"/></connection>
    <connection><from node="blocks" socket="edge"/><to node="crack" socket="edge"/></connection>
    <connection><from node="weathering" socket="output"/><to node="crack" socket="weathering"/></connection>
    <connection><from node="blocks" socket="value"/><to node="bed" socket="block"/></connection>
    <connection><from node="folds" socket="output"/><to node="bed" socket="folds"/></connection>
    <connection><from node="blocks" socket="value"/><to node="rockRelief" socket="block"/></connection>
    <connection><from node="blocks" socket="center"/><to node="rockRelief" socket="blockCenter"/></connection>
    <connection><from node="blocks" socket="edge"/><to node="rockRelief" socket="blockEdge"/></connection>
    <connection><from node="chips" socket="value"/><to node="rockRelief" socket="chip"/></connection>
    <connection><from node="chips" socket="center"/><to node="rockRelief" socket="chipCenter"/></connection>
    <connection><from node="chips" socket="edge"/><to node="rockRelief" socket="chipEdge"/></connection>
    <connection><from node="folds" socket="output"/><to node="rockRelief" socket="folds"/></connection>
    <connection><from node="upright" socket="output"/><to node="rockRelief" socket="upright"/></connection>
    <connection><from node="bed" socket="output"/><to node="rockRelief" socket="bed"/></connection>
    <connection><from node="weathering" socket="output"/><to node="rockRelief" socket="weathering"/></connection>
    <connection><from node="crack" socket="output"/><to node="rockRelief" socket="crack"/></connection>
    <connection><from node="pitting" socket="output"/><to node="rockRelief" socket="pitting"/></connection>
    <connection><from node="rockRelief" socket="output"/><to node="rockHeights" socket="value"/></connection>
    <connection><from node="rockHeights" socket="image"/><to node="relief" socket="image"/></connection>
    <connection><from node="blocks" socket="value"/><to node="bedding" socket="block"/></connection>
    <connection><from node="folds" socket="output"/><to node="bedding" socket="folds"/></connection>
    <connection><from node="bedding" socket="output"/><to node="strata" socket="input"/></connection>
    <connection><from node="chips" socket="value"/><to node="rockPaint" socket="chip"/></connection>
    <connection><from node="strata" socket="output"/><to node="rockPaint" socket="strata"/></connection>
    <connection><from node="relief" socket="value"/><to node="rockPaint" socket="relief"/></connection>
    <connection><from node="bed" socket="output"/><to node="rockPaint" socket="bed"/></connection>
    <connection><from node="pitting" socket="output"/><to node="rockPaint" socket="pitting"/></connection>
    <connection><from node="crack" socket="output"/><to node="rockPaint" socket="crack"/></connection>
    <connection><from node="rockPaint" socket="output"/><to node="rockFloats" socket="value"/></connection>
    <connection><from node="rockFloats" socket="image"/><to node="rockColors" socket="image"/></connection>
    <connection><from node="rockHeights" socket="image"/><to node="rockSlopes" socket="image"/></connection>
    <connection><from node="rockSlopes" socket="image"/><to node="rockNormals" socket="image"/></connection>
    <connection><from node="mottle" socket="output"/><to node="grassPaint" socket="mottle"/></connection>
    <connection><from node="grassPaint" socket="output"/><to node="grassColors" socket="value"/></connection>
    <connection><from node="folds" socket="output"/><to node="ripples" socket="folds"/></connection>
    <connection><from node="weathering" socket="output"/><to node="ripples" socket="weathering"/></connection>
    <connection><from node="mottle" socket="output"/><to node="ripples" socket="mottle"/></connection>
    <connection><from node="grit" socket="output"/><to node="ripples" socket="grit"/></connection>
    <connection><from node="ripples" socket="output"/><to node="sandPaint" socket="ripples"/></connection>
    <connection><from node="grit" socket="output"/><to node="sandPaint" socket="grit"/></connection>
    <connection><from node="mottle" socket="output"/><to node="sandPaint" socket="mottle"/></connection>
    <connection><from node="sandPaint" socket="output"/><to node="sandColors" socket="value"/></connection>
    <connection><from node="ripples" socket="output"/><to node="sandHeights" socket="value"/></connection>
    <connection><from node="sandHeights" socket="image"/><to node="sandNormals" socket="image"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="steepness" socket="image"/></connection>
    <connection><from node="extent" socket="output"/><to node="steepness" socket="size"/></connection>
    <connection><from node="steepness" socket="slope"/><to node="slope" socket="image"/></connection>
    <connection><from node="rivers" socket="flow"/><to node="streams" socket="image"/></connection>
    <connection><from node="streams" socket="image"/><to node="flow" socket="image"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="shelter" socket="image"/></connection>
    <connection><from node="shelter" socket="image"/><to node="openness" socket="image"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="grain" socket="seed"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="texels" socket="resolution"/></connection>
    <connection><from node="ground" socket="value"/><to node="cover" socket="ground"/></connection>
    <connection><from node="grain" socket="output"/><to node="cover" socket="grain"/></connection>
    <connection><from node="band" socket="output"/><to node="cover" socket="band"/></connection>
    <connection><from node="cliffiness" socket="output"/><to node="cover" socket="cliffiness"/></connection>
    <connection><from node="slope" socket="value"/><to node="cover" socket="slope"/></connection>
    <connection><from node="flow" socket="value"/><to node="cover" socket="flow"/></connection>
    <connection><from node="inputs" socket="snowLine"/><to node="cover" socket="snowLine"/></connection>
    <connection><from node="inputs" socket="island"/><to node="cover" socket="island"/></connection>
    <connection><from node="cover" socket="output"/><to node="coverMap" socket="value"/></connection>
    <connection><from node="texels" socket="output"/><to node="coverMap" socket="width"/></connection>
    <connection><from node="texels" socket="output"/><to node="coverMap" socket="height"/></connection>
    <connection><from node="coverMap" socket="image"/><to node="covered" socket="image"/></connection>
    <connection><from node="flow" socket="value"/><to node="plain" socket="flow"/></connection>
    <connection><from node="inputs" socket="island"/><to node="plain" socket="island"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="plain" socket="resolution"/></connection>
    <connection><from node="covered" socket="vector"/><to node="layered" socket="covered"/></connection>
    <connection><from node="plain" socket="output"/><to node="layered" socket="plain"/></connection>
    <connection><from node="layered" socket="output"/><to node="grassyMap" socket="value"/></connection>
    <connection><from node="texels" socket="output"/><to node="grassyMap" socket="width"/></connection>
    <connection><from node="texels" socket="output"/><to node="grassyMap" socket="height"/></connection>
    <connection><from node="covered" socket="vector"/><to node="rocky" socket="covered"/></connection>
    <connection><from node="layered" socket="output"/><to node="rocky" socket="layered"/></connection>
    <connection><from node="rocky" socket="output"/><to node="rockyMap" socket="value"/></connection>
    <connection><from node="texels" socket="output"/><to node="rockyMap" socket="width"/></connection>
    <connection><from node="texels" socket="output"/><to node="rockyMap" socket="height"/></connection>
    <connection><from node="covered" socket="vector"/><to node="sandy" socket="covered"/></connection>
    <connection><from node="layered" socket="output"/><to node="sandy" socket="layered"/></connection>
    <connection><from node="sandy" socket="output"/><to node="sandyMap" socket="value"/></connection>
    <connection><from node="texels" socket="output"/><to node="sandyMap" socket="width"/></connection>
    <connection><from node="texels" socket="output"/><to node="sandyMap" socket="height"/></connection>
    <connection><from node="covered" socket="vector"/><to node="paint" socket="covered"/></connection>
    <connection><from node="plain" socket="output"/><to node="paint" socket="plain"/></connection>
    <connection><from node="patches" socket="output"/><to node="paint" socket="patches"/></connection>
    <connection><from node="ground" socket="value"/><to node="paint" socket="ground"/></connection>
    <connection><from node="grain" socket="output"/><to node="paint" socket="grain"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="paint" socket="resolution"/></connection>
    <connection><from node="openness" socket="value"/><to node="paint" socket="openness"/></connection>
    <connection><from node="paint" socket="output"/><to node="colors" socket="value"/></connection>
    <connection><from node="texels" socket="output"/><to node="colors" socket="width"/></connection>
    <connection><from node="texels" socket="output"/><to node="colors" socket="height"/></connection>
    <connection><from node="colors" socket="image"/><to node="material" socket="colorMap"/></connection>
    <connection><from node="material" socket="material"/><to node="withGrass" socket="material"/></connection>
    <connection><from node="grassColors" socket="image"/><to node="withGrass" socket="colorMap"/></connection>
    <connection><from node="grassyMap" socket="image"/><to node="withGrass" socket="coverage"/></connection>
    <connection><from node="withGrass" socket="material"/><to node="withSand" socket="material"/></connection>
    <connection><from node="sandColors" socket="image"/><to node="withSand" socket="colorMap"/></connection>
    <connection><from node="sandNormals" socket="image"/><to node="withSand" socket="normalMap"/></connection>
    <connection><from node="sandyMap" socket="image"/><to node="withSand" socket="coverage"/></connection>
    <connection><from node="withSand" socket="material"/><to node="withRock" socket="material"/></connection>
    <connection><from node="rockColors" socket="image"/><to node="withRock" socket="colorMap"/></connection>
    <connection><from node="rockNormals" socket="image"/><to node="withRock" socket="normalMap"/></connection>
    <connection><from node="rockyMap" socket="image"/><to node="withRock" socket="coverage"/></connection>
    <connection><from node="smoothed" socket="geometry"/><to node="painted" socket="geometry"/></connection>
    <connection><from node="withRock" socket="material"/><to node="painted" socket="material"/></connection>
    <connection><from node="painted" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="outputs" socket="heights"/></connection>
    <connection><from node="streams" socket="image"/><to node="outputs" socket="flow"/></connection>
    <connection><from node="coverMap" socket="image"/><to node="outputs" socket="cover"/></connection>
    <connection><from node="rockColors" socket="image"/><to node="outputs" socket="rockColors"/></connection>
    <connection><from node="rockNormals" socket="image"/><to node="outputs" socket="rockNormals"/></connection>
  </connections>
  <layout>
    <note x="0" y="0" width="3250" height="622">Heights
Heights run from 0 to about 1, over a map whose x and y run from 0 to 1. Ledges are cut into the slopes, and an island is smoothed and flattened near the sea, for its beaches and shallows.</note>
    <note x="3000" y="672" width="1250" height="651">Cliffs
A cliff is a band of hillside whose top is pushed downhill, and whose foot is pulled in, until it leans out. It is cut from softened ground, since gullies would crumple it. "band" runs from -1 at the foot to 1 at the top.</note>
    <note x="4250" y="1373" width="1000" height="332">Mesh
The outermost points are tucked under their neighbours, to give the ground sides.</note>
    <note x="0" y="1755" width="2500" height="925">Rock
Each layer is a tile, whose noise repeats once across it. Rock is upright blocks with chipped faces, crossed by ledges of strata. A colour's alpha is its height.</note>
    <note x="3300" y="0" width="1000" height="556">Grass and sand
Grass is mottled clumps, and sand has ripples.</note>
    <note x="4300" y="606" width="2000" height="709">Where the layers lie
These maps are finer than the mesh. The parts of "cover" are rock, sand and snow, and those of "plain" are water and the ground's sides.</note>
    <note x="5550" y="1365" width="1750" height="376">Material
The colour map tints the layers, so that their tiles do not show, and paints what they leave bare.</note>
    <position node="inputs" x="-250" y="0"/>
    <position node="extent" x="780" y="346" folded="true"/>
    <position node="bent" x="30" y="259" folded="true"/>
    <position node="ridges" x="280" y="85" folded="true"/>
    <position node="bays" x="280" y="318" folded="true"/>
    <position node="cove" x="280" y="485" folded="true"/>
    <position node="uplift" x="530" y="230" folded="true"/>
    <position node="rawHeights" x="780" y="179" folded="true"/>
    <position node="rivers" x="1030" y="215" folded="true"/>
    <position node="scree" x="1280" y="259" folded="true"/>
    <position node="carved" x="1780" y="208" folded="true"/>
    <position node="washedMap" x="1530" y="270" folded="true"/>
    <position node="washed" x="1780" y="353" folded="true"/>
    <position node="eroded" x="2030" y="168" folded="true"/>
    <position node="cusps" x="2030" y="371" folded="true"/>
    <position node="shelved" x="2280" y="219" folded="true"/>
    <position node="shelvedMap" x="2530" y="190" folded="true"/>
    <position node="halfPixel" x="2530" y="357" folded="true"/>
    <position node="heightMap" x="2780" y="270" folded="true"/>
    <position node="ground" x="3030" y="281" folded="true"/>
    <position node="softened" x="3030" y="964" folded="true"/>
    <position node="hillside" x="3280" y="975" folded="true"/>
    <position node="softGround" x="3530" y="808" folded="true"/>
    <position node="facing" x="3530" y="953" folded="true"/>
    <position node="patches" x="3530" y="1098" folded="true"/>
    <position node="band" x="3780" y="772" folded="true"/>
    <position node="cliffiness" x="3780" y="953" folded="true"/>
    <position node="buttresses" x="3780" y="1156" folded="true"/>
    <position node="displacement" x="4030" y="913" folded="true"/>
    <position node="withSides" x="4280" y="1458" folded="true"/>
    <position node="vectorMap" x="4530" y="1487" folded="true"/>
    <position node="mesh" x="4780" y="1509" folded="true"/>
    <position node="smoothed" x="5030" y="1509" folded="true"/>
    <position node="folds" x="30" y="2146" folded="true"/>
    <position node="upright" x="280" y="2180" folded="true"/>
    <position node="blocks" x="530" y="2032" folded="true"/>
    <position node="chips" x="780" y="2021" folded="true"/>
    <position node="pitting" x="780" y="2474" folded="true"/>
    <position node="weathering" x="530" y="2282" folded="true"/>
    <position node="crack" x="780" y="2293" folded="true"/>
    <position node="bed" x="780" y="1840" folded="true"/>
    <position node="rockRelief" x="1030" y="2059" folded="true"/>
    <position node="rockHeights" x="1280" y="2086" folded="true"/>
    <position node="relief" x="1530" y="2046" folded="true"/>
    <position node="bedding" x="1280" y="2253" folded="true"/>
    <position node="strata" x="1530" y="2314" folded="true"/>
    <position node="rockPaint" x="1780" y="2064" folded="true"/>
    <position node="rockFloats" x="2030" y="2165" folded="true"/>
    <position node="rockColors" x="2280" y="2198" folded="true"/>
    <position node="rockSlopes" x="1530" y="2169" folded="true"/>
    <position node="rockNormals" x="1780" y="2333" folded="true"/>
    <position node="mottle" x="3330" y="114" folded="true"/>
    <position node="grassPaint" x="3580" y="128" folded="true"/>
    <position node="grassColors" x="3830" y="85" folded="true"/>
    <position node="grit" x="3330" y="342" folded="true"/>
    <position node="ripples" x="3580" y="287" folded="true"/>
    <position node="sandPaint" x="3830" y="230" folded="true"/>
    <position node="sandColors" x="4080" y="175" folded="true"/>
    <position node="sandHeights" x="3830" y="433" folded="true"/>
    <position node="sandNormals" x="4080" y="320" folded="true"/>
    <position node="steepness" x="4330" y="752" folded="true"/>
    <position node="slope" x="4580" y="691" folded="true"/>
    <position node="streams" x="4330" y="897" folded="true"/>
    <position node="flow" x="4580" y="836" folded="true"/>
    <position node="shelter" x="4330" y="1064" folded="true"/>
    <position node="openness" x="4580" y="981" folded="true"/>
    <position node="grain" x="4580" y="1126" folded="true"/>
    <position node="texels" x="4830" y="1080" folded="true"/>
    <position node="cover" x="4830" y="767" folded="true"/>
    <position node="coverMap" x="5080" y="908" folded="true"/>
    <position node="covered" x="5330" y="1032" folded="true"/>
    <position node="plain" x="5330" y="829" folded="true"/>
    <position node="layered" x="5580" y="912" folded="true"/>
    <position node="grassyMap" x="5830" y="1100" folded="true"/>
    <position node="rocky" x="5830" y="738" folded="true"/>
    <position node="rockyMap" x="6080" y="836" folded="true"/>
    <position node="sandy" x="5830" y="919" folded="true"/>
    <position node="sandyMap" x="6080" y="1003" folded="true"/>
    <position node="paint" x="5580" y="1450" folded="true"/>
    <position node="colors" x="5830" y="1501" folded="true"/>
    <position node="material" x="6080" y="1501" folded="true"/>
    <position node="withGrass" x="6330" y="1501" folded="true"/>
    <position node="withSand" x="6580" y="1490" folded="true"/>
    <position node="withRock" x="6830" y="1490" folded="true"/>
    <position node="painted" x="7080" y="1523" folded="true"/>
    <position node="outputs" x="7350" y="1523"/>
  </layout>
</graph>
