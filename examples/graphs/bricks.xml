<!-- A set of PBR textures that tile, shown on a wall. Every pattern and noise repeats over the
     unit square, and the filters wrap. -->
<graph name="bricks">
  <modules>
    <module name="Curve"/>
    <module name="Geometry"/>
    <module name="Image"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Noise"/>
    <module name="Scene"/>
  </modules>
  <input>
    <parameter name="seed" type="Maths::Integer" default="1"
               description="Chooses the tint and the chips of each brick."/>
    <parameter name="resolution" type="Maths::Integer" default="512" min="16" max="4096"
               description="The side of each texture, in pixels."/>
    <parameter name="columns" type="Maths::Integer" default="4" min="1" max="32"
               description="How many bricks lie across a tile. Three times as many lie down it."/>
    <parameter name="color" type="Maths::Color" default="0.36,0.085,0.04"
               description="That of a typical brick."/>
    <parameter name="wear" type="Maths::Float" default="0.5" min="0" max="1"
               description="How chipped and stained the wall is."/>
    <parameter name="moss" type="Maths::Float" default="0.4" min="0" max="1"
               description="How much moss grows from the joints."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry" description="The shapes, with the material."/>
    <parameter name="material" type="Geometry::Material" description="For other graphs to use."/>
    <parameter name="colorMap" type="Geometry::Image" description="Base colour."/>
    <parameter name="normalMap" type="Geometry::Image" description="In tangent space, with green up."/>
    <parameter name="roughnessMap" type="Geometry::Image" description="Roughness."/>
    <parameter name="occlusionMap" type="Geometry::Image" description="Ambient occlusion."/>
    <parameter name="heightMap" type="Geometry::Image" description="From 0 to 1."/>
  </output>
  <nodes>
    <!-- The bond, with slightly wandering joints. -->
    <node name="rows" type="Maths::Expression">
      <parameter name="expression" value="int columns; columns * 3 + columns % 2"/>
    </node>
    <node name="wobble" type="Noise::Warp">
      <parameter name="scale" value="9"/>
      <parameter name="strength" value="0.005"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>
    <node name="jointWidth" type="Maths::Expression">
      <parameter name="expression" value="0.04 / columns"/>
    </node>
    <node name="bond" type="Image::Bricks"/>
    <node name="chips" type="Noise::Fractal">
      <parameter name="scale" value="22"/>
      <parameter name="octaves" value="3"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>
    <node name="grit" type="Noise::Fractal">
      <parameter name="scale" value="90"/>
      <parameter name="octaves" value="2"/>
      <parameter name="roughness" value="0.7"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>
    <node name="stains" type="Noise::Fractal">
      <parameter name="scale" value="3"/>
      <parameter name="octaves" value="5"/>
      <parameter name="roughness" value="0.6"/>
      <parameter name="axes" value="xy"/>
      <parameter name="period" value="1,1,0"/>
    </node>

    <!-- Each brick has a chipped bevel, and stands out and tilts a little in its own way. -->
    <node name="face" type="Maths::Expression">
      <parameter name="expression" value="smoothstep(0, 0.04, distance * columns - wear * 0.16 * max(chips, 0))"/>
    </node>
    <node name="relief" type="Maths::Expression">
      <parameter name="expression" value="
        vector local; int brick, seed;
        tilt = dot(local - 0.5, vector(random(brick, seed + 1) - 0.5, random(brick, seed + 2) - 0.5, 0));
        top = 0.62 + 0.25 * random(brick, seed + 3) + 0.25 * tilt + 0.1 * chips;
        mix(0.12, top, face) + 0.045 * grit"/>
    </node>
    <node name="heightMap" type="Image::FromField"/>
    <node name="depth" type="Maths::Expression">
      <parameter name="expression" value="0.05 / columns"/>
    </node>
    <node name="normalMap" type="Image::NormalMap"/>
    <node name="occlusionMap" type="Image::Occlusion">
      <parameter name="radius" value="0.03"/>
    </node>
    <node name="openness" type="Image::Sample"/>

    <!-- Colour and roughness. -->
    <node name="firing" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: 0.45,0.5,0.7; 0.15: 0.75,0.7,0.8; 0.6: 1,1,1; 0.9: 1.2,1.45,1.3; 1: 1.3,2.1,2"/>
    </node>
    <node name="mossiness" type="Maths::Expression">
      <parameter name="expression" value="
        growth = stains + 0.3 * chips + 0.25 * grit + 0.2 * (1 - face);
        smoothstep(0, 0.12, growth - 0.75 + 0.95 * moss) * step(0.001, moss)"/>
    </node>
    <node name="paint" type="Maths::Expression">
      <parameter name="expression" value="
        color clay, firing;
        worn = 1 + 0.3 * grit + 0.3 * chips - 0.7 * wear * stains + 1.2 * face * (1 - face);
        wall = mix(color(0.4, 0.36, 0.29) * (1 + 0.4 * grit), clay * firing * worn, smoothstep(0, 0.25, face));
        saturate(mix(wall, color(0.1, 0.17, 0.03) * (1 + grit), mossiness) * (0.55 + 0.45 * openness))"/>
    </node>
    <node name="colorMap" type="Image::FromField">
      <parameter name="type" value="Maths::Color"/>
    </node>
    <node name="dullness" type="Maths::Expression">
      <parameter name="expression" value="saturate(mix(0.95, 0.55 + 0.25 * tint, face * (1 - mossiness)) + 0.15 * grit)"/>
    </node>
    <node name="roughnessMap" type="Image::FromField"/>
    <node name="brickwork" type="Scene::Material">
      <parameter name="name" value="bricks"/>
    </node>

    <!-- Something to show them on: a wall that ends in a round pier, under a stone coping. -->
    <node name="wall" type="Mesh::Box">
      <parameter name="size" value="2,1.25,0.5"/>
    </node>
    <node name="wallUv" type="Mesh::ProjectUv">
      <parameter name="center" value="0,0.125,0"/>
    </node>
    <node name="wallBeside" type="Geometry::Transform">
      <parameter name="translation" value="1.3,-0.125,0"/>
    </node>
    <node name="pier" type="Mesh::Cylinder">
      <parameter name="bottomRadius" value="0.48"/>
      <parameter name="topRadius" value="0.48"/>
      <parameter name="height" value="1.5"/>
      <parameter name="segments" value="48"/>
    </node>
    <node name="pierUv" type="Geometry::ReadAttribute">
      <parameter name="type" value="Maths::Vector"/>
      <parameter name="name" value="uv"/>
    </node>
    <node name="unrolled" type="Maths::Expression">
      <parameter name="expression" value="vector uv; uv * vector(3, 1.5, 0)"/>
    </node>
    <node name="tiledPier" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Vector"/>
      <parameter name="name" value="uv"/>
      <parameter name="domain" value="corner"/>
    </node>
    <node name="shapes" type="Geometry::Join"/>
    <node name="bricked" type="Scene::SetMaterial"/>
    <node name="copingLine" type="Curve::Line">
      <parameter name="start" value="0.3,0.5,0"/>
      <parameter name="end" value="2.35,0.5,0"/>
    </node>
    <node name="copingProfile" type="Curve::Path">
      <parameter name="points" value="-0.3,0,0; 0.3,0,0; 0.3,0.06,0; 0,0.13,0; -0.3,0.06,0"/>
      <parameter name="closed" value="true"/>
    </node>
    <node name="coping" type="Curve::Sweep"/>
    <node name="capLine" type="Curve::Path">
      <parameter name="points" value="0,0.75,0; 0,0.83,0; 0,0.98,0"/>
    </node>
    <node name="capRadius" type="Maths::Expression">
      <parameter name="expression" value="P.y &lt; 0.9 ? 0.55 : 0.12"/>
    </node>
    <node name="cap" type="Curve::Sweep">
      <parameter name="sides" value="48"/>
    </node>
    <node name="stone" type="Scene::Material">
      <parameter name="name" value="stone"/>
      <parameter name="color" value="0.42,0.39,0.33"/>
    </node>
    <node name="tops" type="Geometry::Join"/>
    <node name="stonework" type="Scene::SetMaterial"/>
    <node name="whole" type="Geometry::Join"/>

    <!-- Data floats would be saved with 16 bits, and these maps need only 8. -->
    <node name="normalBytes" type="Image::ToBytes">
      <parameter name="content" value="data"/>
    </node>
    <node name="roughnessBytes" type="Image::ToBytes">
      <parameter name="content" value="data"/>
    </node>
    <node name="occlusionBytes" type="Image::ToBytes">
      <parameter name="content" value="data"/>
    </node>
    <node name="heightBytes" type="Image::ToBytes">
      <parameter name="content" value="data"/>
    </node>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="columns"/><to node="rows" socket="columns"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="wobble" socket="seed"/></connection>
    <connection><from node="inputs" socket="columns"/><to node="jointWidth" socket="columns"/></connection>
    <connection><from node="wobble" socket="output"/><to node="bond" socket="uv"/></connection>
    <connection><from node="inputs" socket="columns"/><to node="bond" socket="columns"/></connection>
    <connection><from node="rows" socket="output"/><to node="bond" socket="rows"/></connection>
    <connection><from node="jointWidth" socket="output"/><to node="bond" socket="mortar"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="bond" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="chips" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="grit" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="stains" socket="seed"/></connection>
    <connection><from node="bond" socket="distance"/><to node="face" socket="distance"/></connection>
    <connection><from node="inputs" socket="columns"/><to node="face" socket="columns"/></connection>
    <connection><from node="inputs" socket="wear"/><to node="face" socket="wear"/></connection>
    <connection><from node="chips" socket="output"/><to node="face" socket="chips"/></connection>
    <connection><from node="bond" socket="local"/><to node="relief" socket="local"/></connection>
    <connection><from node="bond" socket="index"/><to node="relief" socket="brick"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="relief" socket="seed"/></connection>
    <connection><from node="chips" socket="output"/><to node="relief" socket="chips"/></connection>
    <connection><from node="face" socket="output"/><to node="relief" socket="face"/></connection>
    <connection><from node="grit" socket="output"/><to node="relief" socket="grit"/></connection>
    <connection><from node="relief" socket="output"/><to node="heightMap" socket="value"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="heightMap" socket="width"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="heightMap" socket="height"/></connection>
    <connection><from node="inputs" socket="columns"/><to node="depth" socket="columns"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="normalMap" socket="image"/></connection>
    <connection><from node="depth" socket="output"/><to node="normalMap" socket="depth"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="occlusionMap" socket="image"/></connection>
    <connection><from node="depth" socket="output"/><to node="occlusionMap" socket="depth"/></connection>
    <connection><from node="occlusionMap" socket="image"/><to node="openness" socket="image"/></connection>
    <connection><from node="bond" socket="random"/><to node="firing" socket="input"/></connection>
    <connection><from node="stains" socket="output"/><to node="mossiness" socket="stains"/></connection>
    <connection><from node="chips" socket="output"/><to node="mossiness" socket="chips"/></connection>
    <connection><from node="grit" socket="output"/><to node="mossiness" socket="grit"/></connection>
    <connection><from node="face" socket="output"/><to node="mossiness" socket="face"/></connection>
    <connection><from node="inputs" socket="moss"/><to node="mossiness" socket="moss"/></connection>
    <connection><from node="inputs" socket="color"/><to node="paint" socket="clay"/></connection>
    <connection><from node="firing" socket="output"/><to node="paint" socket="firing"/></connection>
    <connection><from node="grit" socket="output"/><to node="paint" socket="grit"/></connection>
    <connection><from node="chips" socket="output"/><to node="paint" socket="chips"/></connection>
    <connection><from node="inputs" socket="wear"/><to node="paint" socket="wear"/></connection>
    <connection><from node="stains" socket="output"/><to node="paint" socket="stains"/></connection>
    <connection><from node="face" socket="output"/><to node="paint" socket="face"/></connection>
    <connection><from node="mossiness" socket="output"/><to node="paint" socket="mossiness"/></connection>
    <connection><from node="openness" socket="value"/><to node="paint" socket="openness"/></connection>
    <connection><from node="paint" socket="output"/><to node="colorMap" socket="value"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="colorMap" socket="width"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="colorMap" socket="height"/></connection>
    <connection><from node="bond" socket="random"/><to node="dullness" socket="tint"/></connection>
    <connection><from node="face" socket="output"/><to node="dullness" socket="face"/></connection>
    <connection><from node="mossiness" socket="output"/><to node="dullness" socket="mossiness"/></connection>
    <connection><from node="grit" socket="output"/><to node="dullness" socket="grit"/></connection>
    <connection><from node="dullness" socket="output"/><to node="roughnessMap" socket="value"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="roughnessMap" socket="width"/></connection>
    <connection><from node="inputs" socket="resolution"/><to node="roughnessMap" socket="height"/></connection>
    <connection><from node="colorMap" socket="image"/><to node="brickwork" socket="colorMap"/></connection>
    <connection><from node="normalMap" socket="image"/><to node="brickwork" socket="normalMap"/></connection>
    <connection><from node="roughnessMap" socket="image"/><to node="brickwork" socket="roughnessMap"/></connection>
    <connection><from node="occlusionMap" socket="image"/><to node="brickwork" socket="occlusionMap"/></connection>
    <connection><from node="wall" socket="geometry"/><to node="wallUv" socket="geometry"/></connection>
    <connection><from node="wallUv" socket="geometry"/><to node="wallBeside" socket="geometry"/></connection>
    <connection><from node="pierUv" socket="value"/><to node="unrolled" socket="uv"/></connection>
    <connection><from node="pier" socket="geometry"/><to node="tiledPier" socket="geometry"/></connection>
    <connection><from node="unrolled" socket="output"/><to node="tiledPier" socket="value"/></connection>
    <connection><from node="wallBeside" socket="geometry"/><to node="shapes" socket="geometry1"/></connection>
    <connection><from node="tiledPier" socket="geometry"/><to node="shapes" socket="geometry2"/></connection>
    <connection><from node="shapes" socket="geometry"/><to node="bricked" socket="geometry"/></connection>
    <connection><from node="brickwork" socket="material"/><to node="bricked" socket="material"/></connection>
    <connection><from node="copingLine" socket="geometry"/><to node="coping" socket="geometry"/></connection>
    <connection><from node="copingProfile" socket="geometry"/><to node="coping" socket="profile"/></connection>
    <connection><from node="capLine" socket="geometry"/><to node="cap" socket="geometry"/></connection>
    <connection><from node="capRadius" socket="output"/><to node="cap" socket="radius"/></connection>
    <connection><from node="coping" socket="geometry"/><to node="tops" socket="geometry1"/></connection>
    <connection><from node="cap" socket="geometry"/><to node="tops" socket="geometry2"/></connection>
    <connection><from node="tops" socket="geometry"/><to node="stonework" socket="geometry"/></connection>
    <connection><from node="stone" socket="material"/><to node="stonework" socket="material"/></connection>
    <connection><from node="bricked" socket="geometry"/><to node="whole" socket="geometry1"/></connection>
    <connection><from node="stonework" socket="geometry"/><to node="whole" socket="geometry2"/></connection>
    <connection><from node="whole" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
    <connection><from node="brickwork" socket="material"/><to node="outputs" socket="material"/></connection>
    <connection><from node="normalMap" socket="image"/><to node="normalBytes" socket="image"/></connection>
    <connection><from node="roughnessMap" socket="image"/><to node="roughnessBytes" socket="image"/></connection>
    <connection><from node="occlusionMap" socket="image"/><to node="occlusionBytes" socket="image"/></connection>
    <connection><from node="heightMap" socket="image"/><to node="heightBytes" socket="image"/></connection>
    <connection><from node="colorMap" socket="image"/><to node="outputs" socket="colorMap"/></connection>
    <connection><from node="normalBytes" socket="image"/><to node="outputs" socket="normalMap"/></connection>
    <connection><from node="roughnessBytes" socket="image"/><to node="outputs" socket="roughnessMap"/></connection>
    <connection><from node="occlusionBytes" socket="image"/><to node="outputs" socket="occlusionMap"/></connection>
    <connection><from node="heightBytes" socket="image"/><to node="outputs" socket="heightMap"/></connection>
  </connections>
  <layout>
    <note x="0" y="0" width="500" height="1170">Bond
The bond, with slightly wandering joints.</note>
    <note x="550" y="0" width="1250" height="512">Relief
Each brick has a chipped bevel, and stands out and tilts a little in its own way.</note>
    <note x="1850" y="0" width="1000" height="703">Colour and roughness</note>
    <note x="1850" y="753" width="1500" height="1228">A wall to show them on
Something to show them on: a wall that ends in a round pier, under a stone coping.</note>
    <note x="3400" y="0" width="250" height="695">Maps to save
Data floats would be saved with 16 bits, and these maps need only 8.</note>
    <position node="inputs" x="-250" y="0"/>
    <position node="rows" x="30" y="313" folded="true"/>
    <position node="wobble" x="30" y="85" folded="true"/>
    <position node="jointWidth" x="30" y="472" folded="true"/>
    <position node="bond" x="280" y="165" folded="true"/>
    <position node="chips" x="280" y="442" folded="true"/>
    <position node="grit" x="280" y="670" folded="true"/>
    <position node="stains" x="280" y="920" folded="true"/>
    <position node="face" x="580" y="261" folded="true"/>
    <position node="relief" x="830" y="109" folded="true"/>
    <position node="heightMap" x="1080" y="94" folded="true"/>
    <position node="depth" x="1080" y="261" folded="true"/>
    <position node="normalMap" x="1330" y="85" folded="true"/>
    <position node="occlusionMap" x="1330" y="230" folded="true"/>
    <position node="openness" x="1580" y="212" folded="true"/>
    <position node="firing" x="1880" y="143" folded="true"/>
    <position node="mossiness" x="1880" y="430" folded="true"/>
    <position node="paint" x="2130" y="85" folded="true"/>
    <position node="colorMap" x="2380" y="151" folded="true"/>
    <position node="dullness" x="2130" y="446" folded="true"/>
    <position node="roughnessMap" x="2380" y="340" folded="true"/>
    <position node="brickwork" x="2630" y="203" folded="true"/>
    <position node="wall" x="1880" y="838" folded="true"/>
    <position node="wallUv" x="2130" y="846" folded="true"/>
    <position node="wallBeside" x="2380" y="1032" folded="true"/>
    <position node="pier" x="2130" y="1008" folded="true"/>
    <position node="pierUv" x="1880" y="1240" folded="true"/>
    <position node="unrolled" x="2130" y="1197" folded="true"/>
    <position node="tiledPier" x="2380" y="1194" folded="true"/>
    <position node="shapes" x="2630" y="1173" folded="true"/>
    <position node="bricked" x="2880" y="1184" folded="true"/>
    <position node="copingLine" x="2130" y="1356" folded="true"/>
    <position node="copingProfile" x="2130" y="1535" folded="true"/>
    <position node="coping" x="2380" y="1405" folded="true"/>
    <position node="capLine" x="2130" y="1707" folded="true"/>
    <position node="capRadius" x="2130" y="1844" folded="true"/>
    <position node="cap" x="2380" y="1550" folded="true"/>
    <position node="stone" x="2630" y="1463" folded="true"/>
    <position node="tops" x="2630" y="1318" folded="true"/>
    <position node="stonework" x="2880" y="1329" folded="true"/>
    <position node="whole" x="3130" y="1211" folded="true"/>
    <position node="normalBytes" x="3430" y="115" folded="true"/>
    <position node="roughnessBytes" x="3430" y="260" folded="true"/>
    <position node="occlusionBytes" x="3430" y="405" folded="true"/>
    <position node="heightBytes" x="3430" y="550" folded="true"/>
    <position node="outputs" x="3710" y="1211"/>
  </layout>
</graph>
