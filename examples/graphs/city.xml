<graph name="city">
  <modules>
    <module name="Geometry"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Points"/>
    <module name="Scene"/>
  </modules>
  <input>
    <parameter name="seed" type="Maths::Integer" default="1" description="Each gives another town."/>
    <parameter name="size" type="Maths::Float" default="110" min="40" max="400" description="From west to east, in metres."/>
    <parameter name="blockArea" type="Maths::Float" default="1100" min="400" max="5000" description="The most that a block covers, in square metres."/>
    <parameter name="lotArea" type="Maths::Float" default="95" min="50" max="400" description="The most that a lot covers, in square metres."/>
    <parameter name="floors" type="Maths::Integer" default="5" min="1" max="12" description="How many the houses in the middle have."/>
    <parameter name="parks" type="Maths::Float" default="0.2" min="0" max="1" description="The share of the blocks that are parks."/>
    <parameter name="crookedness" type="Maths::Float" default="0.12" min="0" max="0.3" description="The most that a street turns from the square, in radians."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"/>
  </output>
  <nodes>
    <!-- The plan: a rectangle that streets cut into blocks. -->
    <node name="extent" type="Maths::Expression">
      <parameter name="expression" value="vector(size, 0, size * 0.8)"/>
    </node>
    <node name="site" type="Mesh::Grid">
      <parameter name="columns" value="1"/>
      <parameter name="rows" value="1"/>
    </node>
    <node name="plan" type="Mesh::Lots">
      <parameter name="minWidth" value="17"/>
      <parameter name="irregularity" value="0.6"/>
      <parameter name="gap" value="6.5"/>
      <parameter name="keepStreets" value="true"/>
    </node>
    <node name="blocks" type="Geometry::Filter"><parameter name="domain" value="face"/></node>
    <node name="chance" type="Maths::Expression">
      <parameter name="expression" value="int seed; random(id, seed * 16)"/>
    </node>

    <!-- Streets, with crossings, a dashed line and cars. -->
    <node name="asphalt" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#62666f"/>
    </node>
    <node name="stretches" type="Mesh::Split">
      <parameter name="pattern" value="1.4 crossing:2.2 1 road:~1 1 crossing:2.2 1.4"/>
    </node>
    <node name="zebra" type="Mesh::Split">
      <parameter name="pattern" value="0.5 stripe:~0.5 {~0.5 stripe:~0.5}* 0.5"/>
    </node>
    <node name="lanes" type="Mesh::Split">
      <parameter name="pattern" value="0.7 lane:1.6 ~1 line:0.2 ~1 lane:1.6 0.7"/>
      <parameter name="axis" value="vertical"/>
    </node>
    <node name="dashes" type="Mesh::Split"><parameter name="pattern" value="{~1.5 dash:~1.8}* ~1.5"/></node>
    <node name="spaces" type="Mesh::Split"><parameter name="pattern" value="~1 {~0.8 space:3.3 ~0.8}* ~1"/></node>
    <node name="isMarking" type="Maths::Expression">
      <parameter name="expression" value="bool stripe, dash; stripe || dash"/>
    </node>
    <node name="markings" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#ece8dc"/>
    </node>
    <node name="luck" type="Maths::Expression">
      <parameter name="expression" value="int seed; random(id, seed * 16 + 1)"/>
    </node>
    <node name="whim" type="Maths::Expression">
      <parameter name="expression" value="int seed; random(id, seed * 16 + 2)"/>
    </node>
    <node name="isCar" type="Maths::Expression">
      <parameter name="expression" value="bool space; space &amp;&amp; chance &lt; 0.2"/>
    </node>
    <node name="carColors" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: #d9483b; 0.2: #f2c14e; 0.4: #4f93c9; 0.6: #f1efe8; 0.8: #58a88a"/>
      <parameter name="interpolation" value="constant"/>
    </node>
    <node name="carPaint" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
    </node>
    <node name="carBodies" type="Mesh::Extrude"><parameter name="distance" value="0.8"/></node>
    <node name="bonnets" type="Mesh::Split"><parameter name="pattern" value="0.7 cabin:~1 0.45"/></node>
    <node name="cabins" type="Mesh::Inset">
      <parameter name="thickness" value="0.22"/>
      <parameter name="depth" value="0.6"/>
    </node>
    <node name="windscreens" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#2f4a60"/>
    </node>

    <!-- Each block gets a raised pavement, and becomes a park or a row of lots. -->
    <node name="kerbs" type="Mesh::Extrude"><parameter name="distance" value="0.2"/></node>
    <node name="pavements" type="Mesh::Inset"><parameter name="thickness" value="1.7"/></node>
    <node name="paving" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#d6cdbb"/>
    </node>
    <node name="land" type="Geometry::Filter"><parameter name="domain" value="face"/></node>
    <node name="lawns" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#86b755"/>
    </node>
    <node name="isPark" type="Maths::Expression">
      <parameter name="expression" value="int seed; fract(index * 0.618 + random(0, seed)) &lt; share"/>
    </node>
    <node name="parks" type="Geometry::Filter"><parameter name="domain" value="face"/></node>
    <node name="lots" type="Mesh::Lots">
      <parameter name="minWidth" value="5.6"/>
      <parameter name="irregularity" value="0.7"/>
    </node>
    <node name="area" type="Geometry::ReadAttribute"><parameter name="name" value="area"/></node>
    <node name="isHouse" type="Maths::Expression">
      <parameter name="expression" value="bool frontage; frontage &amp;&amp; chance > 0.1 &amp;&amp; area > 25"/>
    </node>
    <node name="plots" type="Geometry::Filter"><parameter name="domain" value="face"/></node>
    <node name="yards" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#c2b8a3"/>
    </node>
    <node name="parkBelt" type="Mesh::Inset"><parameter name="thickness" value="4.5"/></node>
    <node name="parkPath" type="Mesh::Inset"><parameter name="thickness" value="1.4"/></node>
    <node name="gravel" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#e6d3a3"/>
    </node>
    <node name="pond" type="Mesh::Inset">
      <parameter name="thickness" value="0.4"/>
      <parameter name="depth" value="0.25"/>
    </node>
    <node name="pondEdge" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#b9b4aa"/>
    </node>
    <node name="water" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#58b4d1"/>
    </node>

    <!-- What each house is like. The middle of the town has more floors, shops and flat roofs. -->
    <node name="setbackWidth" type="Maths::Expression"><parameter name="expression" value="0.4 + 0.4 * whim"/></node>
    <node name="setback" type="Mesh::Inset"/>
    <node name="footprints" type="Geometry::Filter"><parameter name="domain" value="face"/></node>
    <node name="kind" type="Geometry::Capture"><parameter name="domain" value="face"/></node>
    <node name="isTower" type="Maths::Expression">
      <parameter name="expression" value="kind &lt; 0.07 &amp;&amp; area &lt; 40"/>
    </node>
    <node name="towers" type="Geometry::Capture">
      <parameter name="type" value="Maths::Boolean"/>
      <parameter name="domain" value="face"/>
    </node>
    <node name="floorCount" type="Maths::Expression">
      <parameter name="expression" value="int most; bool tower; central = saturate(1.15 - length(P) / (size * 0.5)); tower ? most + 1 : clamp(round(1.3 + (most - 1.5) * central * (0.35 + 0.75 * luck) + 0.9 * chance), 1, most)"/>
    </node>
    <node name="floors" type="Geometry::Capture"><parameter name="domain" value="face"/></node>
    <node name="isFlat" type="Maths::Expression">
      <parameter name="expression" value="bool tower; !tower &amp;&amp; floors > 2 &amp;&amp; kind > 0.68"/>
    </node>
    <node name="isGabled" type="Maths::Expression">
      <parameter name="expression" value="bool top, tower, flat; top &amp;&amp; !tower &amp;&amp; !flat &amp;&amp; (kind > 0.33)"/>
    </node>
    <node name="tintChance" type="Maths::Expression">
      <parameter name="expression" value="int seed; random(id, seed * 16 + 3)"/>
    </node>
    <node name="tint" type="Geometry::Capture"><parameter name="domain" value="face"/></node>
    <node name="wallChance" type="Maths::Expression">
      <parameter name="expression" value="int seed; random(id, seed * 16 + 4)"/>
    </node>
    <node name="wallColors" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: #f4e6c8; 0.11: #f2c879; 0.22: #eda88a; 0.33: #d9826b; 0.44: #b9d3b0; 0.56: #9fc4d6; 0.67: #f7f0e1; 0.78: #e9b9b4; 0.89: #f0d9a0"/>
      <parameter name="interpolation" value="constant"/>
    </node>
    <node name="plaster" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
    </node>
    <node name="height" type="Maths::Expression"><parameter name="expression" value="0.9 + floors * 2.8"/></node>
    <node name="walls" type="Mesh::Extrude"/>

    <!-- Facades: floors, then bays, then a window or a door in each. -->
    <node name="storeys" type="Mesh::Split">
      <parameter name="pattern" value="plinth:0.3 ground:2.8 trim:0.2 {upper:~2.8}* trim:0.4"/>
      <parameter name="axis" value="vertical"/>
    </node>
    <node name="isStorey" type="Maths::Expression">
      <parameter name="expression" value="bool ground, upper; ground || upper"/>
    </node>
    <node name="bays" type="Mesh::Split"><parameter name="pattern" value="0.4 {bay:~2.4}* 0.4"/></node>
    <node name="isDoor" type="Maths::Expression">
      <parameter name="expression" value="bool ground; int bay, bays; ground &amp;&amp; bay == floor(bays / 2)"/>
    </node>
    <node name="isShop" type="Maths::Expression">
      <parameter name="expression" value="bool ground, door; ground &amp;&amp; !door &amp;&amp; floors > 2"/>
    </node>
    <node name="sillHeight" type="Maths::Expression">
      <parameter name="expression" value="bool door, shop; door ? 0.0 : shop ? 0.3 : 0.7"/>
    </node>
    <node name="rows" type="Mesh::Split">
      <parameter name="pattern" value="below row:~1 0.45"/>
      <parameter name="axis" value="vertical"/>
    </node>
    <node name="shutterWidth" type="Maths::Expression">
      <parameter name="expression" value="bool upper; upper &amp;&amp; fract(tint * 7) &lt; 0.4 ? 0.35 : 0.0"/>
    </node>
    <node name="openingWidth" type="Maths::Expression">
      <parameter name="expression" value="bool shop; shop ? 1.9 : 1.15"/>
    </node>
    <node name="openings" type="Mesh::Split">
      <parameter name="pattern" value="~1 shutter:side opening:width shutter:side ~1"/>
    </node>
    <node name="awningDepth" type="Maths::Expression">
      <parameter name="expression" value="bool shop; shop ? 0.15 : 0.0"/>
    </node>
    <node name="fittings" type="Mesh::Split">
      <parameter name="pattern" value="sill:0.12 hole:~1 awning:top"/>
      <parameter name="axis" value="vertical"/>
    </node>
    <node name="frames" type="Mesh::Inset">
      <parameter name="thickness" value="0.11"/>
      <parameter name="depth" value="-0.1"/>
    </node>
    <node name="isWindow" type="Maths::Expression">
      <parameter name="expression" value="bool inner, door; inner &amp;&amp; !door"/>
    </node>
    <node name="panes" type="Mesh::Split"><parameter name="pattern" value="glass:~1 bar:0.08 glass:~1"/></node>
    <node name="stonework" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#9c9287"/>
    </node>
    <node name="isWhite" type="Maths::Expression">
      <parameter name="expression" value="bool trim, sill, frame, bar; trim || sill || frame || bar"/>
    </node>
    <node name="whitework" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#fbf7ee"/>
    </node>
    <node name="woodColors" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: #2f7a6b; 0.2: #b8402f; 0.4: #35618f; 0.6: #7a4b2c; 0.8: #d98e2b"/>
      <parameter name="interpolation" value="constant"/>
    </node>
    <node name="isWood" type="Maths::Expression">
      <parameter name="expression" value="bool shutter, awning, door, inner; shutter || awning || door &amp;&amp; inner"/>
    </node>
    <node name="woodwork" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
    </node>
    <node name="glassColors" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: #33506b; 0.14: #3d6280; 0.29: #33506b; 0.43: #4d7896; 0.57: #3d6280; 0.71: #2c445c; 0.86: #ffd98a"/>
      <parameter name="interpolation" value="constant"/>
    </node>
    <node name="glazing" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
    </node>
    <node name="isLedge" type="Maths::Expression">
      <parameter name="expression" value="bool trim, sill; trim || sill"/>
    </node>
    <node name="ledges" type="Mesh::Extrude"><parameter name="distance" value="0.12"/></node>
    <node name="awnings" type="Mesh::Extrude">
      <parameter name="distance" value="0.9"/>
      <parameter name="offset" value="0,-0.45,0"/>
    </node>

    <!-- Roofs: gabled, hipped with a spire on each tower, or flat behind a parapet. -->
    <node name="gablePitch" type="Maths::Expression">
      <parameter name="expression" value="0.62 + 0.25 * fract(kind * 9)"/>
    </node>
    <node name="gableRoofs" type="Mesh::Roof">
      <parameter name="style" value="gable"/>
      <parameter name="overhang" value="0.45"/>
      <parameter name="thickness" value="0.25"/>
    </node>
    <node name="isHipped" type="Maths::Expression">
      <parameter name="expression" value="bool top, flat, gabled; top &amp;&amp; !flat &amp;&amp; !gabled"/>
    </node>
    <node name="hipPitch" type="Maths::Expression">
      <parameter name="expression" value="bool tower; tower ? 1.25 : 0.7"/>
    </node>
    <node name="hipThickness" type="Maths::Expression">
      <parameter name="expression" value="bool tower; tower ? 0.5 : 0.25"/>
    </node>
    <node name="hipRoofs" type="Mesh::Roof"><parameter name="overhang" value="0.4"/></node>
    <node name="isSlope" type="Maths::Expression">
      <parameter name="expression" value="bool gable, hip; gable || hip"/>
    </node>
    <node name="hasChimney" type="Maths::Expression">
      <parameter name="expression" value="bool slope, tower; slope &amp;&amp; !tower &amp;&amp; area > 14 &amp;&amp; luck &lt; 0.45"/>
    </node>
    <node name="chimneyPlaces" type="Points::FromElements"><parameter name="domain" value="face"/></node>
    <node name="courses" type="Mesh::Split">
      <parameter name="pattern" value="{~0.7}*"/>
      <parameter name="axis" value="vertical"/>
    </node>
    <node name="tileChance" type="Maths::Expression"><parameter name="expression" value="fract(tint * 13)"/></node>
    <node name="tileColors" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: #c9573a; 0.14: #d9703f; 0.29: #b04a38; 0.43: #c9573a; 0.57: #5c6f88; 0.71: #e08a4f; 0.86: #8f4a3c"/>
      <parameter name="interpolation" value="constant"/>
    </node>
    <node name="tileShade" type="Maths::Expression">
      <parameter name="expression" value="color tile; bool tower; int course; (tower ? color(0.13, 0.42, 0.34) : tile) * (course % 2 == 0 ? color(1, 1, 1) : color(0.84, 0.84, 0.84))"/>
    </node>
    <node name="tiles" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
    </node>
    <node name="isEaves" type="Maths::Expression">
      <parameter name="expression" value="bool gable, hip; gable || hip"/>
    </node>
    <node name="fascias" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#f3ead8"/>
    </node>
    <node name="isFlatTop" type="Maths::Expression">
      <parameter name="expression" value="bool top, flat; top &amp;&amp; flat"/>
    </node>
    <node name="parapets" type="Mesh::Inset"><parameter name="thickness" value="0.35"/></node>
    <node name="terraces" type="Mesh::Extrude"><parameter name="distance" value="-0.45"/></node>
    <node name="decking" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#a9a197"/>
    </node>
    <node name="stairPlans" type="Mesh::Lots">
      <parameter name="area" value="11"/>
      <parameter name="minWidth" value="2"/>
    </node>
    <node name="isStair" type="Maths::Expression">
      <parameter name="expression" value="bool lot; lot &amp;&amp; chance &lt; 0.2"/>
    </node>
    <node name="stairHeads" type="Mesh::Extrude"><parameter name="distance" value="1.5"/></node>
    <node name="stairPaint" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#efe6d4"/>
    </node>
    <node name="stack" type="Mesh::Box"><parameter name="size" value="0.75,3,0.75"/></node>
    <node name="isTopFace" type="Maths::Expression"><parameter name="expression" value="N.y > 0.5"/></node>
    <node name="flue" type="Mesh::Inset">
      <parameter name="thickness" value="0.15"/>
      <parameter name="depth" value="-0.3"/>
    </node>
    <node name="brick" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#a8604a"/>
    </node>
    <node name="chimneys" type="Points::Instance"/>

    <!-- The ground: a slab with a ring road and a green verge. -->
    <node name="slabSize" type="Maths::Expression">
      <parameter name="expression" value="vector extent; extent + vector(30, 3, 30)"/>
    </node>
    <node name="slab" type="Mesh::Box"/>
    <node name="sunkSlab" type="Geometry::Transform"><parameter name="translation" value="0,-1.52,0"/></node>
    <node name="soil" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#9a7450"/>
    </node>
    <node name="verge" type="Mesh::Inset"><parameter name="thickness" value="9.5"/></node>
    <node name="vergeGrass" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#86b755"/>
    </node>
    <node name="ringRoad" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#62666f"/>
    </node>

    <!-- Trees, of three colours, in the parks, the gardens and the verge. -->
    <node name="trunk" type="Mesh::Cylinder">
      <parameter name="bottomRadius" value="0.28"/>
      <parameter name="topRadius" value="0.16"/>
      <parameter name="height" value="3"/>
      <parameter name="segments" value="5"/>
    </node>
    <node name="standingTrunk" type="Geometry::Transform"><parameter name="translation" value="0,1.5,0"/></node>
    <node name="bark" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#7a5538"/>
    </node>
    <node name="ball" type="Mesh::Icosphere">
      <parameter name="radius" value="1.9"/>
      <parameter name="subdivisions" value="1"/>
    </node>
    <node name="lumps" type="Maths::Expression">
      <parameter name="expression" value="N * (luck - 0.5) * 0.6 + vector(0, 3.9 + P.y * 0.15, 0)"/>
    </node>
    <node name="lumpyBall" type="Geometry::SetPosition"/>
    <node name="crown" type="Mesh::Normals"><parameter name="mode" value="flat"/></node>
    <node name="oakLeaves" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#559a48"/>
    </node>
    <node name="oakParts" type="Geometry::Join"><parameter name="count" value="2"/></node>
    <node name="oak" type="Scene::Object"><parameter name="name" value="oak"/></node>
    <node name="limeLeaves" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#93bf4b"/>
    </node>
    <node name="limeParts" type="Geometry::Join"><parameter name="count" value="2"/></node>
    <node name="lime" type="Scene::Object"><parameter name="name" value="lime"/></node>
    <node name="cherryLeaves" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
      <parameter name="domain" value="face"/>
      <parameter name="value" value="#f0a9b8"/>
    </node>
    <node name="cherryParts" type="Geometry::Join"><parameter name="count" value="2"/></node>
    <node name="cherry" type="Scene::Object"><parameter name="name" value="cherry"/></node>
    <node name="treeKit" type="Geometry::Join"><parameter name="count" value="3"/></node>
    <node name="parkLawns" type="Geometry::Filter"><parameter name="domain" value="face"/></node>
    <node name="vergeLawn" type="Geometry::Filter"><parameter name="domain" value="face"/></node>
    <node name="greens" type="Geometry::Join"><parameter name="count" value="3"/></node>
    <node name="beds" type="Mesh::Inset"><parameter name="thickness" value="1.2"/></node>
    <node name="treePlaces" type="Points::PoissonDisk">
      <parameter name="distance" value="4.2"/>
      <parameter name="probability" value="0.75"/>
    </node>
    <node name="species" type="Maths::Expression">
      <parameter name="expression" value="chance &lt; 0.5 ? 0 : chance &lt; 0.9 ? 1 : 2"/>
    </node>
    <node name="treeTurn" type="Maths::Expression">
      <parameter name="expression" value="vector(0, luck * 6.28, 0)"/>
    </node>
    <node name="treeSize" type="Maths::Expression">
      <parameter name="expression" value="vector(1, 1, 1) * (0.7 + 0.55 * whim)"/>
    </node>
    <node name="trees" type="Points::Instance"><parameter name="pick" value="byIndex"/></node>
    <node name="town" type="Geometry::Join"><parameter name="count" value="9"/></node>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="size"/><to node="extent" socket="size"/></connection>
    <connection><from node="extent" socket="output"/><to node="site" socket="size"/></connection>
    <connection><from node="site" socket="geometry"/><to node="plan" socket="geometry"/></connection>
    <connection><from node="inputs" socket="blockArea"/><to node="plan" socket="area"/></connection>
    <connection><from node="inputs" socket="crookedness"/><to node="plan" socket="skew"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="plan" socket="seed"/></connection>
    <connection><from node="plan" socket="geometry"/><to node="blocks" socket="geometry"/></connection>
    <connection><from node="plan" socket="lots"/><to node="blocks" socket="selection"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="chance" socket="seed"/></connection>
    <connection><from node="blocks" socket="removed"/><to node="asphalt" socket="geometry"/></connection>
    <connection><from node="asphalt" socket="geometry"/><to node="stretches" socket="geometry"/></connection>
    <connection><from node="stretches" socket="geometry"/><to node="zebra" socket="geometry"/></connection>
    <connection><from node="stretches" socket="crossing"/><to node="zebra" socket="selection"/></connection>
    <connection><from node="zebra" socket="geometry"/><to node="lanes" socket="geometry"/></connection>
    <connection><from node="stretches" socket="road"/><to node="lanes" socket="selection"/></connection>
    <connection><from node="lanes" socket="geometry"/><to node="dashes" socket="geometry"/></connection>
    <connection><from node="lanes" socket="line"/><to node="dashes" socket="selection"/></connection>
    <connection><from node="dashes" socket="geometry"/><to node="spaces" socket="geometry"/></connection>
    <connection><from node="lanes" socket="lane"/><to node="spaces" socket="selection"/></connection>
    <connection><from node="zebra" socket="stripe"/><to node="isMarking" socket="stripe"/></connection>
    <connection><from node="dashes" socket="dash"/><to node="isMarking" socket="dash"/></connection>
    <connection><from node="spaces" socket="geometry"/><to node="markings" socket="geometry"/></connection>
    <connection><from node="isMarking" socket="output"/><to node="markings" socket="selection"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="luck" socket="seed"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="whim" socket="seed"/></connection>
    <connection><from node="spaces" socket="space"/><to node="isCar" socket="space"/></connection>
    <connection><from node="chance" socket="output"/><to node="isCar" socket="chance"/></connection>
    <connection><from node="luck" socket="output"/><to node="carColors" socket="input"/></connection>
    <connection><from node="markings" socket="geometry"/><to node="carPaint" socket="geometry"/></connection>
    <connection><from node="carColors" socket="output"/><to node="carPaint" socket="value"/></connection>
    <connection><from node="isCar" socket="output"/><to node="carPaint" socket="selection"/></connection>
    <connection><from node="carPaint" socket="geometry"/><to node="carBodies" socket="geometry"/></connection>
    <connection><from node="isCar" socket="output"/><to node="carBodies" socket="selection"/></connection>
    <connection><from node="carBodies" socket="geometry"/><to node="bonnets" socket="geometry"/></connection>
    <connection><from node="carBodies" socket="top"/><to node="bonnets" socket="selection"/></connection>
    <connection><from node="bonnets" socket="geometry"/><to node="cabins" socket="geometry"/></connection>
    <connection><from node="bonnets" socket="cabin"/><to node="cabins" socket="selection"/></connection>
    <connection><from node="cabins" socket="geometry"/><to node="windscreens" socket="geometry"/></connection>
    <connection><from node="cabins" socket="rim"/><to node="windscreens" socket="selection"/></connection>
    <connection><from node="blocks" socket="geometry"/><to node="kerbs" socket="geometry"/></connection>
    <connection><from node="kerbs" socket="geometry"/><to node="pavements" socket="geometry"/></connection>
    <connection><from node="kerbs" socket="top"/><to node="pavements" socket="selection"/></connection>
    <connection><from node="pavements" socket="geometry"/><to node="paving" socket="geometry"/></connection>
    <connection><from node="paving" socket="geometry"/><to node="land" socket="geometry"/></connection>
    <connection><from node="pavements" socket="inner"/><to node="land" socket="selection"/></connection>
    <connection><from node="land" socket="geometry"/><to node="lawns" socket="geometry"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="isPark" socket="seed"/></connection>
    <connection><from node="inputs" socket="parks"/><to node="isPark" socket="share"/></connection>
    <connection><from node="lawns" socket="geometry"/><to node="parks" socket="geometry"/></connection>
    <connection><from node="isPark" socket="output"/><to node="parks" socket="selection"/></connection>
    <connection><from node="parks" socket="removed"/><to node="lots" socket="geometry"/></connection>
    <connection><from node="inputs" socket="lotArea"/><to node="lots" socket="area"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="lots" socket="seed"/></connection>
    <connection><from node="lots" socket="frontage"/><to node="isHouse" socket="frontage"/></connection>
    <connection><from node="chance" socket="output"/><to node="isHouse" socket="chance"/></connection>
    <connection><from node="area" socket="value"/><to node="isHouse" socket="area"/></connection>
    <connection><from node="lots" socket="geometry"/><to node="plots" socket="geometry"/></connection>
    <connection><from node="isHouse" socket="output"/><to node="plots" socket="selection"/></connection>
    <connection><from node="plots" socket="geometry"/><to node="yards" socket="geometry"/></connection>
    <connection><from node="parks" socket="geometry"/><to node="parkBelt" socket="geometry"/></connection>
    <connection><from node="parkBelt" socket="geometry"/><to node="parkPath" socket="geometry"/></connection>
    <connection><from node="parkBelt" socket="inner"/><to node="parkPath" socket="selection"/></connection>
    <connection><from node="parkPath" socket="geometry"/><to node="gravel" socket="geometry"/></connection>
    <connection><from node="parkPath" socket="rim"/><to node="gravel" socket="selection"/></connection>
    <connection><from node="gravel" socket="geometry"/><to node="pond" socket="geometry"/></connection>
    <connection><from node="parkPath" socket="inner"/><to node="pond" socket="selection"/></connection>
    <connection><from node="pond" socket="geometry"/><to node="pondEdge" socket="geometry"/></connection>
    <connection><from node="pond" socket="rim"/><to node="pondEdge" socket="selection"/></connection>
    <connection><from node="pondEdge" socket="geometry"/><to node="water" socket="geometry"/></connection>
    <connection><from node="pond" socket="inner"/><to node="water" socket="selection"/></connection>
    <connection><from node="whim" socket="output"/><to node="setbackWidth" socket="whim"/></connection>
    <connection><from node="plots" socket="geometry"/><to node="setback" socket="geometry"/></connection>
    <connection><from node="setbackWidth" socket="output"/><to node="setback" socket="thickness"/></connection>
    <connection><from node="setback" socket="geometry"/><to node="footprints" socket="geometry"/></connection>
    <connection><from node="setback" socket="inner"/><to node="footprints" socket="selection"/></connection>
    <connection><from node="footprints" socket="geometry"/><to node="kind" socket="geometry"/></connection>
    <connection><from node="whim" socket="output"/><to node="kind" socket="value"/></connection>
    <connection><from node="kind" socket="value"/><to node="isTower" socket="kind"/></connection>
    <connection><from node="area" socket="value"/><to node="isTower" socket="area"/></connection>
    <connection><from node="kind" socket="geometry"/><to node="towers" socket="geometry"/></connection>
    <connection><from node="isTower" socket="output"/><to node="towers" socket="value"/></connection>
    <connection><from node="inputs" socket="floors"/><to node="floorCount" socket="most"/></connection>
    <connection><from node="towers" socket="value"/><to node="floorCount" socket="tower"/></connection>
    <connection><from node="inputs" socket="size"/><to node="floorCount" socket="size"/></connection>
    <connection><from node="luck" socket="output"/><to node="floorCount" socket="luck"/></connection>
    <connection><from node="chance" socket="output"/><to node="floorCount" socket="chance"/></connection>
    <connection><from node="towers" socket="geometry"/><to node="floors" socket="geometry"/></connection>
    <connection><from node="floorCount" socket="output"/><to node="floors" socket="value"/></connection>
    <connection><from node="towers" socket="value"/><to node="isFlat" socket="tower"/></connection>
    <connection><from node="floors" socket="value"/><to node="isFlat" socket="floors"/></connection>
    <connection><from node="kind" socket="value"/><to node="isFlat" socket="kind"/></connection>
    <connection><from node="walls" socket="top"/><to node="isGabled" socket="top"/></connection>
    <connection><from node="towers" socket="value"/><to node="isGabled" socket="tower"/></connection>
    <connection><from node="isFlat" socket="output"/><to node="isGabled" socket="flat"/></connection>
    <connection><from node="kind" socket="value"/><to node="isGabled" socket="kind"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="tintChance" socket="seed"/></connection>
    <connection><from node="floors" socket="geometry"/><to node="tint" socket="geometry"/></connection>
    <connection><from node="tintChance" socket="output"/><to node="tint" socket="value"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="wallChance" socket="seed"/></connection>
    <connection><from node="wallChance" socket="output"/><to node="wallColors" socket="input"/></connection>
    <connection><from node="tint" socket="geometry"/><to node="plaster" socket="geometry"/></connection>
    <connection><from node="wallColors" socket="output"/><to node="plaster" socket="value"/></connection>
    <connection><from node="floors" socket="value"/><to node="height" socket="floors"/></connection>
    <connection><from node="plaster" socket="geometry"/><to node="walls" socket="geometry"/></connection>
    <connection><from node="height" socket="output"/><to node="walls" socket="distance"/></connection>
    <connection><from node="walls" socket="geometry"/><to node="storeys" socket="geometry"/></connection>
    <connection><from node="walls" socket="sides"/><to node="storeys" socket="selection"/></connection>
    <connection><from node="storeys" socket="ground"/><to node="isStorey" socket="ground"/></connection>
    <connection><from node="storeys" socket="upper"/><to node="isStorey" socket="upper"/></connection>
    <connection><from node="storeys" socket="geometry"/><to node="bays" socket="geometry"/></connection>
    <connection><from node="isStorey" socket="output"/><to node="bays" socket="selection"/></connection>
    <connection><from node="storeys" socket="ground"/><to node="isDoor" socket="ground"/></connection>
    <connection><from node="bays" socket="repeat"/><to node="isDoor" socket="bay"/></connection>
    <connection><from node="bays" socket="repeats"/><to node="isDoor" socket="bays"/></connection>
    <connection><from node="storeys" socket="ground"/><to node="isShop" socket="ground"/></connection>
    <connection><from node="isDoor" socket="output"/><to node="isShop" socket="door"/></connection>
    <connection><from node="floors" socket="value"/><to node="isShop" socket="floors"/></connection>
    <connection><from node="isDoor" socket="output"/><to node="sillHeight" socket="door"/></connection>
    <connection><from node="isShop" socket="output"/><to node="sillHeight" socket="shop"/></connection>
    <connection><from node="bays" socket="geometry"/><to node="rows" socket="geometry"/></connection>
    <connection><from node="bays" socket="bay"/><to node="rows" socket="selection"/></connection>
    <connection><from node="sillHeight" socket="output"/><to node="rows" socket="below"/></connection>
    <connection><from node="storeys" socket="upper"/><to node="shutterWidth" socket="upper"/></connection>
    <connection><from node="tint" socket="value"/><to node="shutterWidth" socket="tint"/></connection>
    <connection><from node="isShop" socket="output"/><to node="openingWidth" socket="shop"/></connection>
    <connection><from node="rows" socket="geometry"/><to node="openings" socket="geometry"/></connection>
    <connection><from node="rows" socket="row"/><to node="openings" socket="selection"/></connection>
    <connection><from node="shutterWidth" socket="output"/><to node="openings" socket="side"/></connection>
    <connection><from node="openingWidth" socket="output"/><to node="openings" socket="width"/></connection>
    <connection><from node="isShop" socket="output"/><to node="awningDepth" socket="shop"/></connection>
    <connection><from node="openings" socket="geometry"/><to node="fittings" socket="geometry"/></connection>
    <connection><from node="openings" socket="opening"/><to node="fittings" socket="selection"/></connection>
    <connection><from node="awningDepth" socket="output"/><to node="fittings" socket="top"/></connection>
    <connection><from node="fittings" socket="geometry"/><to node="frames" socket="geometry"/></connection>
    <connection><from node="fittings" socket="hole"/><to node="frames" socket="selection"/></connection>
    <connection><from node="frames" socket="inner"/><to node="isWindow" socket="inner"/></connection>
    <connection><from node="isDoor" socket="output"/><to node="isWindow" socket="door"/></connection>
    <connection><from node="frames" socket="geometry"/><to node="panes" socket="geometry"/></connection>
    <connection><from node="isWindow" socket="output"/><to node="panes" socket="selection"/></connection>
    <connection><from node="panes" socket="geometry"/><to node="stonework" socket="geometry"/></connection>
    <connection><from node="storeys" socket="plinth"/><to node="stonework" socket="selection"/></connection>
    <connection><from node="storeys" socket="trim"/><to node="isWhite" socket="trim"/></connection>
    <connection><from node="fittings" socket="sill"/><to node="isWhite" socket="sill"/></connection>
    <connection><from node="frames" socket="rim"/><to node="isWhite" socket="frame"/></connection>
    <connection><from node="panes" socket="bar"/><to node="isWhite" socket="bar"/></connection>
    <connection><from node="stonework" socket="geometry"/><to node="whitework" socket="geometry"/></connection>
    <connection><from node="isWhite" socket="output"/><to node="whitework" socket="selection"/></connection>
    <connection><from node="tint" socket="value"/><to node="woodColors" socket="input"/></connection>
    <connection><from node="openings" socket="shutter"/><to node="isWood" socket="shutter"/></connection>
    <connection><from node="fittings" socket="awning"/><to node="isWood" socket="awning"/></connection>
    <connection><from node="isDoor" socket="output"/><to node="isWood" socket="door"/></connection>
    <connection><from node="frames" socket="inner"/><to node="isWood" socket="inner"/></connection>
    <connection><from node="whitework" socket="geometry"/><to node="woodwork" socket="geometry"/></connection>
    <connection><from node="woodColors" socket="output"/><to node="woodwork" socket="value"/></connection>
    <connection><from node="isWood" socket="output"/><to node="woodwork" socket="selection"/></connection>
    <connection><from node="chance" socket="output"/><to node="glassColors" socket="input"/></connection>
    <connection><from node="woodwork" socket="geometry"/><to node="glazing" socket="geometry"/></connection>
    <connection><from node="glassColors" socket="output"/><to node="glazing" socket="value"/></connection>
    <connection><from node="panes" socket="glass"/><to node="glazing" socket="selection"/></connection>
    <connection><from node="storeys" socket="trim"/><to node="isLedge" socket="trim"/></connection>
    <connection><from node="fittings" socket="sill"/><to node="isLedge" socket="sill"/></connection>
    <connection><from node="glazing" socket="geometry"/><to node="ledges" socket="geometry"/></connection>
    <connection><from node="isLedge" socket="output"/><to node="ledges" socket="selection"/></connection>
    <connection><from node="ledges" socket="geometry"/><to node="awnings" socket="geometry"/></connection>
    <connection><from node="fittings" socket="awning"/><to node="awnings" socket="selection"/></connection>
    <connection><from node="kind" socket="value"/><to node="gablePitch" socket="kind"/></connection>
    <connection><from node="awnings" socket="geometry"/><to node="gableRoofs" socket="geometry"/></connection>
    <connection><from node="isGabled" socket="output"/><to node="gableRoofs" socket="selection"/></connection>
    <connection><from node="gablePitch" socket="output"/><to node="gableRoofs" socket="pitch"/></connection>
    <connection><from node="walls" socket="top"/><to node="isHipped" socket="top"/></connection>
    <connection><from node="isFlat" socket="output"/><to node="isHipped" socket="flat"/></connection>
    <connection><from node="isGabled" socket="output"/><to node="isHipped" socket="gabled"/></connection>
    <connection><from node="towers" socket="value"/><to node="hipPitch" socket="tower"/></connection>
    <connection><from node="towers" socket="value"/><to node="hipThickness" socket="tower"/></connection>
    <connection><from node="gableRoofs" socket="geometry"/><to node="hipRoofs" socket="geometry"/></connection>
    <connection><from node="isHipped" socket="output"/><to node="hipRoofs" socket="selection"/></connection>
    <connection><from node="hipPitch" socket="output"/><to node="hipRoofs" socket="pitch"/></connection>
    <connection><from node="hipThickness" socket="output"/><to node="hipRoofs" socket="thickness"/></connection>
    <connection><from node="gableRoofs" socket="slopes"/><to node="isSlope" socket="gable"/></connection>
    <connection><from node="hipRoofs" socket="slopes"/><to node="isSlope" socket="hip"/></connection>
    <connection><from node="isSlope" socket="output"/><to node="hasChimney" socket="slope"/></connection>
    <connection><from node="towers" socket="value"/><to node="hasChimney" socket="tower"/></connection>
    <connection><from node="area" socket="value"/><to node="hasChimney" socket="area"/></connection>
    <connection><from node="luck" socket="output"/><to node="hasChimney" socket="luck"/></connection>
    <connection><from node="hipRoofs" socket="geometry"/><to node="chimneyPlaces" socket="geometry"/></connection>
    <connection><from node="hasChimney" socket="output"/><to node="chimneyPlaces" socket="selection"/></connection>
    <connection><from node="hipRoofs" socket="geometry"/><to node="courses" socket="geometry"/></connection>
    <connection><from node="isSlope" socket="output"/><to node="courses" socket="selection"/></connection>
    <connection><from node="tint" socket="value"/><to node="tileChance" socket="tint"/></connection>
    <connection><from node="tileChance" socket="output"/><to node="tileColors" socket="input"/></connection>
    <connection><from node="tileColors" socket="output"/><to node="tileShade" socket="tile"/></connection>
    <connection><from node="towers" socket="value"/><to node="tileShade" socket="tower"/></connection>
    <connection><from node="courses" socket="repeat"/><to node="tileShade" socket="course"/></connection>
    <connection><from node="courses" socket="geometry"/><to node="tiles" socket="geometry"/></connection>
    <connection><from node="tileShade" socket="output"/><to node="tiles" socket="value"/></connection>
    <connection><from node="isSlope" socket="output"/><to node="tiles" socket="selection"/></connection>
    <connection><from node="gableRoofs" socket="eaves"/><to node="isEaves" socket="gable"/></connection>
    <connection><from node="hipRoofs" socket="eaves"/><to node="isEaves" socket="hip"/></connection>
    <connection><from node="tiles" socket="geometry"/><to node="fascias" socket="geometry"/></connection>
    <connection><from node="isEaves" socket="output"/><to node="fascias" socket="selection"/></connection>
    <connection><from node="walls" socket="top"/><to node="isFlatTop" socket="top"/></connection>
    <connection><from node="isFlat" socket="output"/><to node="isFlatTop" socket="flat"/></connection>
    <connection><from node="fascias" socket="geometry"/><to node="parapets" socket="geometry"/></connection>
    <connection><from node="isFlatTop" socket="output"/><to node="parapets" socket="selection"/></connection>
    <connection><from node="parapets" socket="geometry"/><to node="terraces" socket="geometry"/></connection>
    <connection><from node="parapets" socket="inner"/><to node="terraces" socket="selection"/></connection>
    <connection><from node="terraces" socket="geometry"/><to node="decking" socket="geometry"/></connection>
    <connection><from node="terraces" socket="top"/><to node="decking" socket="selection"/></connection>
    <connection><from node="decking" socket="geometry"/><to node="stairPlans" socket="geometry"/></connection>
    <connection><from node="terraces" socket="top"/><to node="stairPlans" socket="selection"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="stairPlans" socket="seed"/></connection>
    <connection><from node="stairPlans" socket="lots"/><to node="isStair" socket="lot"/></connection>
    <connection><from node="chance" socket="output"/><to node="isStair" socket="chance"/></connection>
    <connection><from node="stairPlans" socket="geometry"/><to node="stairHeads" socket="geometry"/></connection>
    <connection><from node="isStair" socket="output"/><to node="stairHeads" socket="selection"/></connection>
    <connection><from node="stairHeads" socket="geometry"/><to node="stairPaint" socket="geometry"/></connection>
    <connection><from node="stairHeads" socket="sides"/><to node="stairPaint" socket="selection"/></connection>
    <connection><from node="stack" socket="geometry"/><to node="flue" socket="geometry"/></connection>
    <connection><from node="isTopFace" socket="output"/><to node="flue" socket="selection"/></connection>
    <connection><from node="flue" socket="geometry"/><to node="brick" socket="geometry"/></connection>
    <connection><from node="chimneyPlaces" socket="geometry"/><to node="chimneys" socket="geometry"/></connection>
    <connection><from node="brick" socket="geometry"/><to node="chimneys" socket="instance"/></connection>
    <connection><from node="extent" socket="output"/><to node="slabSize" socket="extent"/></connection>
    <connection><from node="slabSize" socket="output"/><to node="slab" socket="size"/></connection>
    <connection><from node="slab" socket="geometry"/><to node="sunkSlab" socket="geometry"/></connection>
    <connection><from node="sunkSlab" socket="geometry"/><to node="soil" socket="geometry"/></connection>
    <connection><from node="soil" socket="geometry"/><to node="verge" socket="geometry"/></connection>
    <connection><from node="isTopFace" socket="output"/><to node="verge" socket="selection"/></connection>
    <connection><from node="verge" socket="geometry"/><to node="vergeGrass" socket="geometry"/></connection>
    <connection><from node="verge" socket="rim"/><to node="vergeGrass" socket="selection"/></connection>
    <connection><from node="vergeGrass" socket="geometry"/><to node="ringRoad" socket="geometry"/></connection>
    <connection><from node="verge" socket="inner"/><to node="ringRoad" socket="selection"/></connection>
    <connection><from node="trunk" socket="geometry"/><to node="standingTrunk" socket="geometry"/></connection>
    <connection><from node="standingTrunk" socket="geometry"/><to node="bark" socket="geometry"/></connection>
    <connection><from node="luck" socket="output"/><to node="lumps" socket="luck"/></connection>
    <connection><from node="ball" socket="geometry"/><to node="lumpyBall" socket="geometry"/></connection>
    <connection><from node="lumps" socket="output"/><to node="lumpyBall" socket="offset"/></connection>
    <connection><from node="lumpyBall" socket="geometry"/><to node="crown" socket="geometry"/></connection>
    <connection><from node="crown" socket="geometry"/><to node="oakLeaves" socket="geometry"/></connection>
    <connection><from node="bark" socket="geometry"/><to node="oakParts" socket="geometry1"/></connection>
    <connection><from node="oakLeaves" socket="geometry"/><to node="oakParts" socket="geometry2"/></connection>
    <connection><from node="oakParts" socket="geometry"/><to node="oak" socket="geometry"/></connection>
    <connection><from node="crown" socket="geometry"/><to node="limeLeaves" socket="geometry"/></connection>
    <connection><from node="bark" socket="geometry"/><to node="limeParts" socket="geometry1"/></connection>
    <connection><from node="limeLeaves" socket="geometry"/><to node="limeParts" socket="geometry2"/></connection>
    <connection><from node="limeParts" socket="geometry"/><to node="lime" socket="geometry"/></connection>
    <connection><from node="crown" socket="geometry"/><to node="cherryLeaves" socket="geometry"/></connection>
    <connection><from node="bark" socket="geometry"/><to node="cherryParts" socket="geometry1"/></connection>
    <connection><from node="cherryLeaves" socket="geometry"/><to node="cherryParts" socket="geometry2"/></connection>
    <connection><from node="cherryParts" socket="geometry"/><to node="cherry" socket="geometry"/></connection>
    <connection><from node="oak" socket="geometry"/><to node="treeKit" socket="geometry1"/></connection>
    <connection><from node="lime" socket="geometry"/><to node="treeKit" socket="geometry2"/></connection>
    <connection><from node="cherry" socket="geometry"/><to node="treeKit" socket="geometry3"/></connection>
    <connection><from node="parkBelt" socket="geometry"/><to node="parkLawns" socket="geometry"/></connection>
    <connection><from node="parkBelt" socket="rim"/><to node="parkLawns" socket="selection"/></connection>
    <connection><from node="verge" socket="geometry"/><to node="vergeLawn" socket="geometry"/></connection>
    <connection><from node="verge" socket="rim"/><to node="vergeLawn" socket="selection"/></connection>
    <connection><from node="parkLawns" socket="geometry"/><to node="greens" socket="geometry1"/></connection>
    <connection><from node="plots" socket="removed"/><to node="greens" socket="geometry2"/></connection>
    <connection><from node="vergeLawn" socket="geometry"/><to node="greens" socket="geometry3"/></connection>
    <connection><from node="greens" socket="geometry"/><to node="beds" socket="geometry"/></connection>
    <connection><from node="beds" socket="geometry"/><to node="treePlaces" socket="geometry"/></connection>
    <connection><from node="beds" socket="inner"/><to node="treePlaces" socket="selection"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="treePlaces" socket="seed"/></connection>
    <connection><from node="chance" socket="output"/><to node="species" socket="chance"/></connection>
    <connection><from node="luck" socket="output"/><to node="treeTurn" socket="luck"/></connection>
    <connection><from node="whim" socket="output"/><to node="treeSize" socket="whim"/></connection>
    <connection><from node="treePlaces" socket="geometry"/><to node="trees" socket="geometry"/></connection>
    <connection><from node="treeKit" socket="geometry"/><to node="trees" socket="instance"/></connection>
    <connection><from node="species" socket="output"/><to node="trees" socket="index"/></connection>
    <connection><from node="treeTurn" socket="output"/><to node="trees" socket="rotation"/></connection>
    <connection><from node="treeSize" socket="output"/><to node="trees" socket="scale"/></connection>
    <connection><from node="ringRoad" socket="geometry"/><to node="town" socket="geometry1"/></connection>
    <connection><from node="windscreens" socket="geometry"/><to node="town" socket="geometry2"/></connection>
    <connection><from node="land" socket="removed"/><to node="town" socket="geometry3"/></connection>
    <connection><from node="yards" socket="geometry"/><to node="town" socket="geometry4"/></connection>
    <connection><from node="plots" socket="removed"/><to node="town" socket="geometry5"/></connection>
    <connection><from node="water" socket="geometry"/><to node="town" socket="geometry6"/></connection>
    <connection><from node="stairPaint" socket="geometry"/><to node="town" socket="geometry7"/></connection>
    <connection><from node="chimneys" socket="geometry"/><to node="town" socket="geometry8"/></connection>
    <connection><from node="trees" socket="geometry"/><to node="town" socket="geometry9"/></connection>
    <connection><from node="town" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
  <layout>
    <note x="0" y="0" width="1000" height="445">Plan
The plan: a rectangle that streets cut into blocks.</note>
    <note x="1050" y="0" width="3000" height="822">Streets
Streets, with crossings, a dashed line and cars.</note>
    <note x="1050" y="872" width="3000" height="793">Blocks
Each block gets a raised pavement, and becomes a park or a row of lots.</note>
    <note x="4100" y="0" width="3000" height="920">Houses
What each house is like. The middle of the town has more floors, shops and flat roofs.</note>
    <note x="7150" y="0" width="4500" height="997">Facades
Facades: floors, then bays, then a window or a door in each.</note>
    <note x="11700" y="0" width="3750" height="1036">Roofs
Roofs: gabled, hipped with a spire on each tower, or flat behind a parapet.</note>
    <note x="13700" y="1086" width="1750" height="434">Ground
The ground: a slab with a ring road and a green verge.</note>
    <note x="14200" y="1570" width="2250" height="1263">Trees
Trees, of three colours, in the parks, the gardens and the verge.</note>
    <position node="inputs" x="-250" y="0"/>
    <position node="extent" x="30" y="217" folded="true"/>
    <position node="site" x="280" y="210" folded="true"/>
    <position node="plan" x="530" y="146" folded="true"/>
    <position node="blocks" x="780" y="85" folded="true"/>
    <position node="chance" x="780" y="274" folded="true"/>
    <position node="asphalt" x="1080" y="528" folded="true"/>
    <position node="stretches" x="1330" y="431" folded="true"/>
    <position node="zebra" x="1580" y="355" folded="true"/>
    <position node="lanes" x="1830" y="393" folded="true"/>
    <position node="dashes" x="2080" y="344" folded="true"/>
    <position node="spaces" x="2330" y="386" folded="true"/>
    <position node="isMarking" x="2330" y="205" folded="true"/>
    <position node="markings" x="2580" y="214" folded="true"/>
    <position node="luck" x="2330" y="589" folded="true"/>
    <position node="whim" x="3830" y="85" folded="true"/>
    <position node="isCar" x="2580" y="641" folded="true"/>
    <position node="carColors" x="2580" y="447" folded="true"/>
    <position node="carPaint" x="2830" y="356" folded="true"/>
    <position node="carBodies" x="3080" y="410" folded="true"/>
    <position node="bonnets" x="3330" y="319" folded="true"/>
    <position node="cabins" x="3580" y="272" folded="true"/>
    <position node="windscreens" x="3830" y="244" folded="true"/>
    <position node="kerbs" x="1080" y="1379" folded="true"/>
    <position node="pavements" x="1330" y="1309" folded="true"/>
    <position node="paving" x="1580" y="1211" folded="true"/>
    <position node="land" x="1830" y="1237" folded="true"/>
    <position node="lawns" x="2080" y="1213" folded="true"/>
    <position node="isPark" x="2080" y="1424" folded="true"/>
    <position node="parks" x="2330" y="1266" folded="true"/>
    <position node="lots" x="3080" y="1309" folded="true"/>
    <position node="area" x="3080" y="1542" folded="true"/>
    <position node="isHouse" x="3330" y="1374" folded="true"/>
    <position node="plots" x="3580" y="1286" folded="true"/>
    <position node="yards" x="3830" y="1263" folded="true"/>
    <position node="parkBelt" x="2580" y="1159" folded="true"/>
    <position node="parkPath" x="2830" y="1090" folded="true"/>
    <position node="gravel" x="3080" y="1012" folded="true"/>
    <position node="pond" x="3330" y="1029" folded="true"/>
    <position node="pondEdge" x="3580" y="957" folded="true"/>
    <position node="water" x="3830" y="1013" folded="true"/>
    <position node="setbackWidth" x="4130" y="774" folded="true"/>
    <position node="setback" x="4380" y="719" folded="true"/>
    <position node="footprints" x="4630" y="667" folded="true"/>
    <position node="kind" x="4880" y="613" folded="true"/>
    <position node="isTower" x="5130" y="556" folded="true"/>
    <position node="towers" x="5380" y="481" folded="true"/>
    <position node="floorCount" x="5630" y="379" folded="true"/>
    <position node="floors" x="5880" y="403" folded="true"/>
    <position node="isFlat" x="6630" y="479" folded="true"/>
    <position node="isGabled" x="6880" y="365" folded="true"/>
    <position node="tintChance" x="5880" y="85" folded="true"/>
    <position node="tint" x="6130" y="104" folded="true"/>
    <position node="wallChance" x="5880" y="244" folded="true"/>
    <position node="wallColors" x="6130" y="293" folded="true"/>
    <position node="plaster" x="6380" y="170" folded="true"/>
    <position node="height" x="6380" y="381" folded="true"/>
    <position node="walls" x="6630" y="260" folded="true"/>
    <position node="storeys" x="7180" y="497" folded="true"/>
    <position node="isStorey" x="7430" y="591" folded="true"/>
    <position node="bays" x="7680" y="480" folded="true"/>
    <position node="isDoor" x="7930" y="586" folded="true"/>
    <position node="isShop" x="8180" y="781" folded="true"/>
    <position node="sillHeight" x="8430" y="530" folded="true"/>
    <position node="rows" x="8680" y="374" folded="true"/>
    <position node="shutterWidth" x="8680" y="608" folded="true"/>
    <position node="openingWidth" x="8680" y="802" folded="true"/>
    <position node="openings" x="8930" y="478" folded="true"/>
    <position node="awningDepth" x="8930" y="760" folded="true"/>
    <position node="fittings" x="9180" y="500" folded="true"/>
    <position node="frames" x="9430" y="405" folded="true"/>
    <position node="isWindow" x="9680" y="478" folded="true"/>
    <position node="panes" x="9930" y="403" folded="true"/>
    <position node="stonework" x="10180" y="85" folded="true"/>
    <position node="isWhite" x="10180" y="318" folded="true"/>
    <position node="whitework" x="10430" y="210" folded="true"/>
    <position node="woodColors" x="10430" y="694" folded="true"/>
    <position node="isWood" x="10430" y="443" folded="true"/>
    <position node="woodwork" x="10680" y="459" folded="true"/>
    <position node="glassColors" x="10680" y="722" folded="true"/>
    <position node="glazing" x="10930" y="560" folded="true"/>
    <position node="isLedge" x="10930" y="793" folded="true"/>
    <position node="ledges" x="11180" y="702" folded="true"/>
    <position node="awnings" x="11430" y="703" folded="true"/>
    <position node="gablePitch" x="11730" y="203" folded="true"/>
    <position node="gableRoofs" x="11980" y="85" folded="true"/>
    <position node="isHipped" x="11980" y="362" folded="true"/>
    <position node="hipPitch" x="11980" y="578" folded="true"/>
    <position node="hipThickness" x="11980" y="737" folded="true"/>
    <position node="hipRoofs" x="12230" y="347" folded="true"/>
    <position node="isSlope" x="12480" y="228" folded="true"/>
    <position node="hasChimney" x="14730" y="563" folded="true"/>
    <position node="chimneyPlaces" x="14980" y="532" folded="true"/>
    <position node="courses" x="12730" y="114" folded="true"/>
    <position node="tileChance" x="12480" y="409" folded="true"/>
    <position node="tileColors" x="12730" y="325" folded="true"/>
    <position node="tileShade" x="12980" y="226" folded="true"/>
    <position node="tiles" x="13230" y="121" folded="true"/>
    <position node="isEaves" x="13230" y="354" folded="true"/>
    <position node="fascias" x="13480" y="201" folded="true"/>
    <position node="isFlatTop" x="13480" y="434" folded="true"/>
    <position node="parapets" x="13730" y="312" folded="true"/>
    <position node="terraces" x="13980" y="267" folded="true"/>
    <position node="decking" x="14230" y="165" folded="true"/>
    <position node="stairPlans" x="14480" y="218" folded="true"/>
    <position node="isStair" x="14730" y="219" folded="true"/>
    <position node="stairHeads" x="14980" y="146" folded="true"/>
    <position node="stairPaint" x="15230" y="99" folded="true"/>
    <position node="stack" x="14480" y="773" folded="true"/>
    <position node="isTopFace" x="14480" y="913" folded="true"/>
    <position node="flue" x="14730" y="801" folded="true"/>
    <position node="brick" x="14980" y="699" folded="true"/>
    <position node="chimneys" x="15230" y="620" folded="true"/>
    <position node="slabSize" x="13730" y="1361" folded="true"/>
    <position node="slab" x="13980" y="1350" folded="true"/>
    <position node="sunkSlab" x="14230" y="1339" folded="true"/>
    <position node="soil" x="14480" y="1309" folded="true"/>
    <position node="verge" x="14730" y="1250" folded="true"/>
    <position node="vergeGrass" x="14980" y="1171" folded="true"/>
    <position node="ringRoad" x="15230" y="1227" folded="true"/>
    <position node="trunk" x="14480" y="2228" folded="true"/>
    <position node="standingTrunk" x="14730" y="2221" folded="true"/>
    <position node="bark" x="14980" y="2200" folded="true"/>
    <position node="ball" x="14230" y="2366" folded="true"/>
    <position node="lumps" x="14230" y="2511" folded="true"/>
    <position node="lumpyBall" x="14480" y="2417" folded="true"/>
    <position node="crown" x="14730" y="2383" folded="true"/>
    <position node="oakLeaves" x="14980" y="1989" folded="true"/>
    <position node="oakParts" x="15230" y="2003" folded="true"/>
    <position node="oak" x="15480" y="1993" folded="true"/>
    <position node="limeLeaves" x="14980" y="2411" folded="true"/>
    <position node="limeParts" x="15230" y="2170" folded="true"/>
    <position node="lime" x="15480" y="2138" folded="true"/>
    <position node="cherryLeaves" x="14980" y="2622" folded="true"/>
    <position node="cherryParts" x="15230" y="2337" folded="true"/>
    <position node="cherry" x="15480" y="2283" folded="true"/>
    <position node="treeKit" x="15730" y="2056" folded="true"/>
    <position node="parkLawns" x="14980" y="1655" folded="true"/>
    <position node="vergeLawn" x="14980" y="1822" folded="true"/>
    <position node="greens" x="15230" y="1814" folded="true"/>
    <position node="beds" x="15480" y="1826" folded="true"/>
    <position node="treePlaces" x="15730" y="1845" folded="true"/>
    <position node="species" x="15730" y="2245" folded="true"/>
    <position node="treeTurn" x="15730" y="2404" folded="true"/>
    <position node="treeSize" x="15730" y="2563" folded="true"/>
    <position node="trees" x="15980" y="2169" folded="true"/>
    <position node="town" x="16230" y="1928" folded="true"/>
    <position node="outputs" x="16510" y="1928"/>
  </layout>
</graph>
