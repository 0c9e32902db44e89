<!-- A wooden fence that runs along a path and follows the ground. Give it a ground of your own,
     or it makes a meadow. -->
<graph name="fence">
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
    <parameter name="seed" type="Maths::Integer" default="1"
               description="Chooses the meadow, and how each post leans."/>
    <parameter name="path" type="Core::String" default="-5,0,1.5; -2.5,0,0.4; 0,0,1.3; 2.6,0,0.6; 3.4,0,-1.2; 4.2,0,-2.4"
               description="Points that it passes, as seen from above."/>
    <parameter name="height" type="Maths::Float" default="1.2" min="0.1" max="10"
               description="That of the posts, in metres."/>
    <parameter name="spacing" type="Maths::Float" default="1.5" min="0.2" max="20"
               description="Between the posts, in metres."/>
    <parameter name="age" type="Maths::Float" default="0.5" min="0" max="1"
               description="How crooked it has become."/>
    <parameter name="pickets" type="Maths::Boolean" default="false"
               description="Whether upright boards are nailed to the rails."/>
    <parameter name="ground" type="Geometry::Geometry" description="The mesh that it stands on."/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry" description="The fence on its ground."/>
    <parameter name="fence" type="Geometry::Geometry" description="The fence alone."/>
  </output>
  <nodes>
    <!-- The meadow: a round patch, with tufts of grass. -->
    <node name="square" type="Mesh::Grid">
      <parameter name="size" value="2,0,2"/>
      <parameter name="columns" value="48"/>
      <parameter name="rows" value="48"/>
    </node>
    <node name="rounded" type="Maths::Expression">
      <parameter name="expression" value="vector(6.2 * P.x * sqrt(1 - P.z * P.z / 2), 0, 4.2 * P.z * sqrt(1 - P.x * P.x / 2))"/>
    </node>
    <node name="hills" type="Noise::Fractal">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.16"/>
      <parameter name="octaves" value="2"/>
      <parameter name="roughness" value="0.35"/>
    </node>
    <node name="lift" type="Maths::Expression">
      <parameter name="expression" value="vector(0, 1.6 * hills, 0)"/>
    </node>
    <node name="rolling" type="Geometry::SetPosition"/>
    <node name="patches" type="Noise::Fractal">
      <parameter name="axes" value="xz"/>
      <parameter name="scale" value="0.5"/>
      <parameter name="octaves" value="3"/>
    </node>
    <node name="greens" type="Maths::Color::Ramp">
      <parameter name="stops" value="-0.35: 0.07,0.2,0.03; 0.35: 0.22,0.36,0.05"/>
    </node>
    <node name="lush" type="Maths::Expression">
      <parameter name="expression" value="saturate(0.3 - 2.5 * patches)"/>
    </node>
    <node name="tuftPlaces" type="Points::Scatter">
      <parameter name="density" value="9"/>
    </node>
    <node name="blades" type="Curve::LSystem">
      <parameter name="axiom" value="A(5)"/>
      <parameter name="rules" value="A(n) : n > 0 -> /(2.4) [&amp;(random(0.1, 0.6)) F(0.13, 0.013) &amp;(0.4) F(0.12, 0)] A(n - 1)"/>
      <parameter name="generations" value="5"/>
      <parameter name="radius" value="0.02"/>
    </node>
    <node name="tuft" type="Curve::Sweep">
      <parameter name="sides" value="3"/>
      <parameter name="caps" value="false"/>
    </node>
    <node name="bladeColor" type="Maths::Expression">
      <parameter name="expression" value="mix(color(0.07, 0.2, 0.03), color(0.35, 0.5, 0.08), P.y * 4)"/>
    </node>
    <node name="greenTuft" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
    </node>
    <node name="grassTurn" type="Maths::Vector::Random">
      <parameter name="maximum" value="0,6.3,0"/>
    </node>
    <node name="grassSize" type="Maths::Float::Random">
      <parameter name="minimum" value="0.6"/>
      <parameter name="maximum" value="1.4"/>
      <parameter name="seed" value="1"/>
    </node>
    <node name="grass" type="Points::Instance"/>
    <node name="turf" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Color"/>
      <parameter name="name" value="color"/>
    </node>
    <node name="meadow" type="Geometry::Join"/>
    <node name="groundCounts" type="Geometry::Counts"/>
    <node name="hasGround" type="Maths::Expression">
      <parameter name="expression" value="faces > 0"/>
    </node>
    <node name="land" type="Core::Switch">
      <parameter name="type" value="Geometry::Geometry"/>
    </node>

    <!-- A point for each post, dropped onto the land from above. -->
    <node name="line" type="Curve::Path">
      <parameter name="smooth" value="true"/>
    </node>
    <node name="evenLine" type="Curve::Resample">
      <parameter name="mode" value="spacing"/>
    </node>
    <node name="sky" type="Maths::Expression">
      <parameter name="expression" value="P + vector(0, 2000, 0)"/>
    </node>
    <node name="drop" type="Geometry::RayCast"/>
    <node name="feet" type="Geometry::SetPosition"/>
    <node name="along" type="Curve::Measures"/>
    <node name="lean" type="Maths::Expression">
      <parameter name="expression" value="
        vector tangent; int seed;
        random(vector(-0.14), vector(0.14), id, seed) * age + vector(0, facing(tangent).y, 0)"/>
    </node>

    <!-- Posts and pickets are one pointed stake, which reaches into the ground, at two sizes. -->
    <node name="stakeLine" type="Curve::Path">
      <parameter name="points" value="0,-0.3,0; 0,0.93,0; 0,1,0"/>
    </node>
    <node name="section" type="Curve::Path">
      <parameter name="points" value="-1,0,-1; 1,0,-1; 1,0,1; -1,0,1"/>
      <parameter name="closed" value="true"/>
    </node>
    <node name="point" type="Maths::Expression">
      <parameter name="expression" value="P.y > 0.99 ? 0.15 : 0.5"/>
    </node>
    <node name="stake" type="Curve::Sweep"/>
    <node name="postSize" type="Maths::Expression">
      <parameter name="expression" value="int seed; height * vector(0.13, 1 + 0.2 * age * random(id, seed), 0.13)"/>
    </node>
    <node name="posts" type="Points::Instance"/>
    <node name="railOffset" type="Maths::Expression">
      <parameter name="expression" value="height * 0.05"/>
    </node>
    <node name="nailLine" type="Curve::Offset"/>
    <node name="picketSpacing" type="Maths::Expression">
      <parameter name="expression" value="height * 0.17"/>
    </node>
    <node name="nails" type="Curve::Resample">
      <parameter name="mode" value="spacing"/>
    </node>
    <node name="picketSize" type="Maths::Expression">
      <parameter name="expression" value="height * vector(0.025, 0.88, 0.11)"/>
    </node>
    <node name="boards" type="Points::Instance"/>

    <!-- The rails run straight from post to post. -->
    <node name="lowerLift" type="Maths::Expression">
      <parameter name="expression" value="int seed; vector(0, height * (0.35 + 0.16 * age * (random(id, seed + 1) - 0.5)), 0)"/>
    </node>
    <node name="lowerLine" type="Geometry::SetPosition"/>
    <node name="upperLift" type="Maths::Expression">
      <parameter name="expression" value="int seed; vector(0, height * (0.72 + 0.16 * age * (random(id, seed + 2) - 0.5)), 0)"/>
    </node>
    <node name="upperLine" type="Geometry::SetPosition"/>
    <node name="railLines" type="Geometry::Join"/>
    <node name="plank" type="Curve::Path">
      <parameter name="points" value="-0.025,-0.06,0; 0.025,-0.06,0; 0.025,0.06,0; -0.025,0.06,0"/>
      <parameter name="closed" value="true"/>
    </node>
    <node name="rails" type="Curve::Sweep">
      <parameter name="frames" value="upright"/>
    </node>
    <node name="uprights" type="Geometry::Join"/>
    <node name="oak" type="Scene::Material">
      <parameter name="name" value="posts"/>
      <parameter name="color" value="0.27,0.14,0.06"/>
    </node>
    <node name="pine" type="Scene::Material">
      <parameter name="name" value="rails"/>
      <parameter name="color" value="0.5,0.3,0.13"/>
    </node>
    <node name="darkUprights" type="Scene::SetMaterial"/>
    <node name="lightRails" type="Scene::SetMaterial"/>
    <node name="fence" type="Geometry::Join"/>
    <node name="scene" type="Geometry::Join"/>
  </nodes>
  <connections>
    <connection><from node="rounded" socket="output"/><to node="hills" socket="position"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="hills" socket="seed"/></connection>
    <connection><from node="hills" socket="output"/><to node="lift" socket="hills"/></connection>
    <connection><from node="square" socket="geometry"/><to node="rolling" socket="geometry"/></connection>
    <connection><from node="rounded" socket="output"/><to node="rolling" socket="position"/></connection>
    <connection><from node="lift" socket="output"/><to node="rolling" socket="offset"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="patches" socket="seed"/></connection>
    <connection><from node="patches" socket="output"/><to node="greens" socket="input"/></connection>
    <connection><from node="patches" socket="output"/><to node="lush" socket="patches"/></connection>
    <connection><from node="rolling" socket="geometry"/><to node="tuftPlaces" socket="geometry"/></connection>
    <connection><from node="lush" socket="output"/><to node="tuftPlaces" socket="probability"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="tuftPlaces" socket="seed"/></connection>
    <connection><from node="blades" socket="geometry"/><to node="tuft" socket="geometry"/></connection>
    <connection><from node="tuft" socket="geometry"/><to node="greenTuft" socket="geometry"/></connection>
    <connection><from node="bladeColor" socket="output"/><to node="greenTuft" socket="value"/></connection>
    <connection><from node="tuftPlaces" socket="geometry"/><to node="grass" socket="geometry"/></connection>
    <connection><from node="greenTuft" socket="geometry"/><to node="grass" socket="instance"/></connection>
    <connection><from node="grassTurn" socket="output"/><to node="grass" socket="rotation"/></connection>
    <connection><from node="grassSize" socket="output"/><to node="grass" socket="scale"/></connection>
    <connection><from node="rolling" socket="geometry"/><to node="turf" socket="geometry"/></connection>
    <connection><from node="greens" socket="output"/><to node="turf" socket="value"/></connection>
    <connection><from node="turf" socket="geometry"/><to node="meadow" socket="geometry1"/></connection>
    <connection><from node="grass" socket="geometry"/><to node="meadow" socket="geometry2"/></connection>
    <connection><from node="inputs" socket="ground"/><to node="groundCounts" socket="geometry"/></connection>
    <connection><from node="groundCounts" socket="faces"/><to node="hasGround" socket="faces"/></connection>
    <connection><from node="hasGround" socket="output"/><to node="land" socket="condition"/></connection>
    <connection><from node="inputs" socket="ground"/><to node="land" socket="ifTrue"/></connection>
    <connection><from node="meadow" socket="geometry"/><to node="land" socket="ifFalse"/></connection>
    <connection><from node="inputs" socket="path"/><to node="line" socket="points"/></connection>
    <connection><from node="line" socket="geometry"/><to node="evenLine" socket="geometry"/></connection>
    <connection><from node="inputs" socket="spacing"/><to node="evenLine" socket="spacing"/></connection>
    <connection><from node="land" socket="output"/><to node="drop" socket="geometry"/></connection>
    <connection><from node="sky" socket="output"/><to node="drop" socket="position"/></connection>
    <connection><from node="evenLine" socket="geometry"/><to node="feet" socket="geometry"/></connection>
    <connection><from node="drop" socket="hit"/><to node="feet" socket="selection"/></connection>
    <connection><from node="drop" socket="position"/><to node="feet" socket="position"/></connection>
    <connection><from node="along" socket="tangent"/><to node="lean" socket="tangent"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="lean" socket="seed"/></connection>
    <connection><from node="inputs" socket="age"/><to node="lean" socket="age"/></connection>
    <connection><from node="stakeLine" socket="geometry"/><to node="stake" socket="geometry"/></connection>
    <connection><from node="section" socket="geometry"/><to node="stake" socket="profile"/></connection>
    <connection><from node="point" socket="output"/><to node="stake" socket="radius"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="postSize" socket="seed"/></connection>
    <connection><from node="inputs" socket="height"/><to node="postSize" socket="height"/></connection>
    <connection><from node="inputs" socket="age"/><to node="postSize" socket="age"/></connection>
    <connection><from node="feet" socket="geometry"/><to node="posts" socket="geometry"/></connection>
    <connection><from node="stake" socket="geometry"/><to node="posts" socket="instance"/></connection>
    <connection><from node="lean" socket="output"/><to node="posts" socket="rotation"/></connection>
    <connection><from node="postSize" socket="output"/><to node="posts" socket="scale"/></connection>
    <connection><from node="inputs" socket="height"/><to node="railOffset" socket="height"/></connection>
    <connection><from node="feet" socket="geometry"/><to node="nailLine" socket="geometry"/></connection>
    <connection><from node="railOffset" socket="output"/><to node="nailLine" socket="distance"/></connection>
    <connection><from node="inputs" socket="height"/><to node="picketSpacing" socket="height"/></connection>
    <connection><from node="nailLine" socket="geometry"/><to node="nails" socket="geometry"/></connection>
    <connection><from node="picketSpacing" socket="output"/><to node="nails" socket="spacing"/></connection>
    <connection><from node="inputs" socket="height"/><to node="picketSize" socket="height"/></connection>
    <connection><from node="nails" socket="geometry"/><to node="boards" socket="geometry"/></connection>
    <connection><from node="inputs" socket="pickets"/><to node="boards" socket="selection"/></connection>
    <connection><from node="stake" socket="geometry"/><to node="boards" socket="instance"/></connection>
    <connection><from node="lean" socket="output"/><to node="boards" socket="rotation"/></connection>
    <connection><from node="picketSize" socket="output"/><to node="boards" socket="scale"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="lowerLift" socket="seed"/></connection>
    <connection><from node="inputs" socket="height"/><to node="lowerLift" socket="height"/></connection>
    <connection><from node="inputs" socket="age"/><to node="lowerLift" socket="age"/></connection>
    <connection><from node="feet" socket="geometry"/><to node="lowerLine" socket="geometry"/></connection>
    <connection><from node="lowerLift" socket="output"/><to node="lowerLine" socket="offset"/></connection>
    <connection><from node="inputs" socket="seed"/><to node="upperLift" socket="seed"/></connection>
    <connection><from node="inputs" socket="height"/><to node="upperLift" socket="height"/></connection>
    <connection><from node="inputs" socket="age"/><to node="upperLift" socket="age"/></connection>
    <connection><from node="feet" socket="geometry"/><to node="upperLine" socket="geometry"/></connection>
    <connection><from node="upperLift" socket="output"/><to node="upperLine" socket="offset"/></connection>
    <connection><from node="lowerLine" socket="geometry"/><to node="railLines" socket="geometry1"/></connection>
    <connection><from node="upperLine" socket="geometry"/><to node="railLines" socket="geometry2"/></connection>
    <connection><from node="railLines" socket="geometry"/><to node="rails" socket="geometry"/></connection>
    <connection><from node="plank" socket="geometry"/><to node="rails" socket="profile"/></connection>
    <connection><from node="inputs" socket="height"/><to node="rails" socket="radius"/></connection>
    <connection><from node="posts" socket="geometry"/><to node="uprights" socket="geometry1"/></connection>
    <connection><from node="boards" socket="geometry"/><to node="uprights" socket="geometry2"/></connection>
    <connection><from node="uprights" socket="geometry"/><to node="darkUprights" socket="geometry"/></connection>
    <connection><from node="oak" socket="material"/><to node="darkUprights" socket="material"/></connection>
    <connection><from node="rails" socket="geometry"/><to node="lightRails" socket="geometry"/></connection>
    <connection><from node="pine" socket="material"/><to node="lightRails" socket="material"/></connection>
    <connection><from node="darkUprights" socket="geometry"/><to node="fence" socket="geometry1"/></connection>
    <connection><from node="lightRails" socket="geometry"/><to node="fence" socket="geometry2"/></connection>
    <connection><from node="fence" socket="geometry"/><to node="scene" socket="geometry1"/></connection>
    <connection><from node="land" socket="output"/><to node="scene" socket="geometry2"/></connection>
    <connection><from node="scene" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
    <connection><from node="fence" socket="geometry"/><to node="outputs" socket="fence"/></connection>
  </connections>
  <layout>
    <note x="0" y="0" width="2000" height="1047">Meadow
The meadow: a round patch, with tufts of grass.</note>
    <note x="2050" y="0" width="750" height="591">Where the posts stand
A point for each post, dropped onto the land from above.</note>
    <note x="2850" y="0" width="1000" height="843">Posts and pickets
Posts and pickets are one pointed stake, which reaches into the ground, at two sizes.</note>
    <note x="3100" y="893" width="1750" height="754">Rails
The rails run straight from post to post.</note>
    <position node="inputs" x="-250" y="0"/>
    <position node="square" x="530" y="85" folded="true"/>
    <position node="rounded" x="30" y="354" folded="true"/>
    <position node="hills" x="280" y="554" folded="true"/>
    <position node="lift" x="530" y="488" folded="true"/>
    <position node="rolling" x="780" y="237" folded="true"/>
    <position node="patches" x="530" y="299" folded="true"/>
    <position node="greens" x="1030" y="203" folded="true"/>
    <position node="lush" x="780" y="404" folded="true"/>
    <position node="tuftPlaces" x="1030" y="362" folded="true"/>
    <position node="blades" x="530" y="647" folded="true"/>
    <position node="tuft" x="780" y="563" folded="true"/>
    <position node="bladeColor" x="780" y="730" folded="true"/>
    <position node="greenTuft" x="1030" y="551" folded="true"/>
    <position node="grassTurn" x="1030" y="740" folded="true"/>
    <position node="grassSize" x="1030" y="880" folded="true"/>
    <position node="grass" x="1280" y="494" folded="true"/>
    <position node="turf" x="1280" y="305" folded="true"/>
    <position node="meadow" x="1530" y="327" folded="true"/>
    <position node="groundCounts" x="1280" y="182" folded="true"/>
    <position node="hasGround" x="1530" y="182" folded="true"/>
    <position node="land" x="1780" y="197" folded="true"/>
    <position node="line" x="2080" y="111" folded="true"/>
    <position node="evenLine" x="2330" y="85" folded="true"/>
    <position node="sky" x="2080" y="282" folded="true"/>
    <position node="drop" x="2330" y="252" folded="true"/>
    <position node="feet" x="2580" y="141" folded="true"/>
    <position node="along" x="2330" y="419" folded="true"/>
    <position node="lean" x="2580" y="362" folded="true"/>
    <position node="stakeLine" x="3130" y="120" folded="true"/>
    <position node="section" x="3130" y="257" folded="true"/>
    <position node="point" x="3130" y="416" folded="true"/>
    <position node="stake" x="3380" y="314" folded="true"/>
    <position node="postSize" x="3380" y="85" folded="true"/>
    <position node="posts" x="3630" y="119" folded="true"/>
    <position node="railOffset" x="2880" y="566" folded="true"/>
    <position node="nailLine" x="3130" y="553" folded="true"/>
    <position node="picketSpacing" x="3130" y="698" folded="true"/>
    <position node="nails" x="3380" y="481" folded="true"/>
    <position node="picketSize" x="3380" y="648" folded="true"/>
    <position node="boards" x="3630" y="463" folded="true"/>
    <position node="lowerLift" x="3130" y="1189" folded="true"/>
    <position node="lowerLine" x="3380" y="1188" folded="true"/>
    <position node="upperLift" x="3130" y="1418" folded="true"/>
    <position node="upperLine" x="3380" y="1333" folded="true"/>
    <position node="railLines" x="3630" y="1210" folded="true"/>
    <position node="plank" x="3630" y="1355" folded="true"/>
    <position node="rails" x="3880" y="1268" folded="true"/>
    <position node="uprights" x="3880" y="978" folded="true"/>
    <position node="oak" x="3880" y="1123" folded="true"/>
    <position node="pine" x="3880" y="1457" folded="true"/>
    <position node="darkUprights" x="4130" y="1081" folded="true"/>
    <position node="lightRails" x="4130" y="1226" folded="true"/>
    <position node="fence" x="4380" y="1109" folded="true"/>
    <position node="scene" x="4630" y="1083" folded="true"/>
    <position node="outputs" x="4910" y="1083"/>
  </layout>
</graph>
