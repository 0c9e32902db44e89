<?xml version="1.0" encoding="UTF-8"?>
<graph version="1">
  <modules>
    <module name="Curve"/>
    <module name="Files"/>
    <module name="Geometry"/>
    <module name="Image"/>
    <module name="Maths"/>
    <module name="Mesh"/>
    <module name="Noise"/>
    <module name="Points"/>
    <module name="Scene"/>
    <module name="Terrain"/>
  </modules>
  <nodes>
    <node name="time" type="Core::time"/>
    <node name="constant" type="Core::Constant">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="value" value="0"/>
    </node>
    <node name="switch" type="Core::Switch">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="condition" value="false"/>
      <parameter name="ifTrue" value="0"/>
      <parameter name="ifFalse" value="0"/>
    </node>
    <node name="indexSwitch" type="Core::IndexSwitch">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="count" value="3"/>
      <parameter name="index" value="0"/>
      <parameter name="case0" value="0"/>
      <parameter name="case1" value="0"/>
      <parameter name="case2" value="0"/>
    </node>
    <node name="path" type="Curve::Path">
      <parameter name="points" value="-1,0,0; 0,0,-1; 1,0,0"/>
      <parameter name="closed" value="false"/>
      <parameter name="smooth" value="false"/>
      <parameter name="segments" value="8"/>
    </node>
    <node name="line" type="Curve::Line">
      <parameter name="start" value="0,0,0"/>
      <parameter name="end" value="0,1,0"/>
      <parameter name="count" value="2"/>
    </node>
    <node name="circle" type="Curve::Circle">
      <parameter name="radius" value="1"/>
      <parameter name="count" value="32"/>
    </node>
    <node name="spiral" type="Curve::Spiral">
      <parameter name="turns" value="3"/>
      <parameter name="startRadius" value="1"/>
      <parameter name="endRadius" value="1"/>
      <parameter name="height" value="2"/>
      <parameter name="segments" value="32"/>
    </node>
    <node name="measures" type="Curve::Measures"/>
    <node name="fromEdges" type="Curve::FromEdges">
      <parameter name="selection" value="true"/>
      <parameter name="bordersOnly" value="false"/>
    </node>
    <node name="resample" type="Curve::Resample">
      <parameter name="mode" value="count"/>
      <parameter name="count" value="16"/>
      <parameter name="spacing" value="0.25"/>
    </node>
    <node name="spline" type="Curve::Spline">
      <parameter name="segments" value="8"/>
    </node>
    <node name="offset" type="Curve::Offset">
      <parameter name="distance" value="0.1"/>
      <parameter name="corners" value="sharp"/>
      <parameter name="normal" value="0,1,0"/>
    </node>
    <node name="sweep" type="Curve::Sweep">
      <parameter name="sides" value="8"/>
      <parameter name="radius" value="1"/>
      <parameter name="twist" value="0"/>
      <parameter name="frames" value="leastTwist"/>
      <parameter name="caps" value="true"/>
    </node>
    <node name="fill" type="Curve::Fill">
      <parameter name="holes" value="true"/>
    </node>
    <node name="lSystem" type="Curve::LSystem">
      <parameter name="axiom" value="FA"/>
      <parameter name="rules" value="A -> !&quot;[&amp;FAJ]/(120deg)[&amp;FAJ]/(120deg)[&amp;FAJ]"/>
      <parameter name="generations" value="4"/>
      <parameter name="length" value="1"/>
      <parameter name="angle" value="0.5"/>
      <parameter name="radius" value="0.1"/>
      <parameter name="lengthScale" value="0.8"/>
      <parameter name="radiusScale" value="0.6"/>
      <parameter name="tropism" value="0,0,0"/>
      <parameter name="seed" value="0"/>
      <parameter name="a" value="0"/>
      <parameter name="b" value="0"/>
      <parameter name="c" value="0"/>
      <parameter name="d" value="0"/>
    </node>
    <node name="importModel" type="Files::ImportModel">
      <parameter name="objects" value="false"/>
    </node>
    <node name="exportModel" type="Files::ExportModel">
      <parameter name="file" value="model.glb"/>
      <parameter name="plainInstances" value="false"/>
    </node>
    <node name="exportImage" type="Files::ExportImage">
      <parameter name="file" value="image.png"/>
      <parameter name="content" value="color"/>
    </node>
    <node name="position" type="Geometry::Position"/>
    <node name="normal" type="Geometry::Normal"/>
    <node name="index" type="Geometry::Index"/>
    <node name="id" type="Geometry::Id"/>
    <node name="readAttribute" type="Geometry::ReadAttribute">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="name" value="radius"/>
    </node>
    <node name="storeAttribute" type="Geometry::StoreAttribute">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="selection" value="true"/>
      <parameter name="name" value="value"/>
      <parameter name="value" value="0"/>
      <parameter name="domain" value="point"/>
    </node>
    <node name="removeAttribute" type="Geometry::RemoveAttribute">
      <parameter name="name" value="value"/>
    </node>
    <node name="capture" type="Geometry::Capture">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="value" value="0"/>
      <parameter name="domain" value="point"/>
    </node>
    <node name="counts" type="Geometry::Counts"/>
    <node name="bounds" type="Geometry::Bounds"/>
    <node name="statistics" type="Geometry::Statistics">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="selection" value="true"/>
      <parameter name="value" value="0"/>
      <parameter name="domain" value="point"/>
    </node>
    <node name="transform" type="Geometry::Transform">
      <parameter name="translation" value="0,0,0"/>
      <parameter name="rotation" value="0,0,0"/>
      <parameter name="scale" value="1,1,1"/>
    </node>
    <node name="setPosition" type="Geometry::SetPosition">
      <parameter name="selection" value="true"/>
      <parameter name="offset" value="0,0,0"/>
    </node>
    <node name="smooth" type="Geometry::Smooth">
      <parameter name="iterations" value="5"/>
      <parameter name="strength" value="0.5"/>
      <parameter name="keepBorders" value="true"/>
      <parameter name="keepVolume" value="false"/>
    </node>
    <node name="smoothField" type="Geometry::SmoothField">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="value" value="0"/>
      <parameter name="iterations" value="5"/>
      <parameter name="strength" value="0.5"/>
      <parameter name="keepBorders" value="false"/>
    </node>
    <node name="nearest" type="Geometry::Nearest">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="target" value="surface"/>
      <parameter name="value" value="0"/>
      <parameter name="domain" value="point"/>
    </node>
    <node name="rayCast" type="Geometry::RayCast">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="direction" value="0,-1,0"/>
      <parameter name="length" value="10000"/>
      <parameter name="value" value="0"/>
      <parameter name="domain" value="point"/>
    </node>
    <node name="join" type="Geometry::Join">
      <parameter name="count" value="2"/>
    </node>
    <node name="filter" type="Geometry::Filter">
      <parameter name="selection" value="true"/>
      <parameter name="domain" value="point"/>
    </node>
    <node name="fromField" type="Image::FromField">
      <parameter name="type" value="Maths::Float"/>
      <parameter name="value" value="0.5"/>
      <parameter name="width" value="256"/>
      <parameter name="height" value="256"/>
    </node>
    <node name="sample" type="Image::Sample">
      <parameter name="wrap" value="repeat"/>
      <parameter name="filter" value="linear"/>
    </node>
    <node name="toBytes" type="Image::ToBytes">
      <parameter name="content" value="color"/>
    </node>
    <node name="size" type="Image::Size"/>
    <node name="load" type="Image::Load">
      <parameter name="content" value="color"/>
    </node>
    <node name="bricks" type="Image::Bricks">
      <parameter name="columns" value="4"/>
      <parameter name="rows" value="12"/>
      <parameter name="shift" value="0.5"/>
      <parameter name="mortar" value="0.01"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="hexagons" type="Image::Hexagons">
      <parameter name="columns" value="7"/>
      <parameter name="rows" value="8"/>
      <parameter name="mortar" value="0.01"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="checker" type="Image::Checker">
      <parameter name="columns" value="8"/>
      <parameter name="rows" value="8"/>
    </node>
    <node name="stripes" type="Image::Stripes">
      <parameter name="columns" value="8"/>
      <parameter name="rows" value="0"/>
      <parameter name="width" value="0.5"/>
    </node>
    <node name="blur" type="Image::Blur">
      <parameter name="radius" value="0.01"/>
      <parameter name="wrap" value="repeat"/>
      <parameter name="content" value="color"/>
    </node>
    <node name="distance" type="Image::Distance">
      <parameter name="threshold" value="0.5"/>
      <parameter name="wrap" value="repeat"/>
    </node>
    <node name="normalMap" type="Image::NormalMap">
      <parameter name="depth" value="0.02"/>
      <parameter name="wrap" value="repeat"/>
    </node>
    <node name="occlusion" type="Image::Occlusion">
      <parameter name="depth" value="0.02"/>
      <parameter name="radius" value="0.05"/>
      <parameter name="wrap" value="repeat"/>
    </node>
    <node name="constant2" type="Maths::Float::Constant">
      <parameter name="value" value="0"/>
    </node>
    <node name="constant3" type="Maths::Integer::Constant">
      <parameter name="value" value="0"/>
    </node>
    <node name="constant4" type="Maths::Boolean::Constant">
      <parameter name="value" value="false"/>
    </node>
    <node name="constant5" type="Maths::Vector::Constant">
      <parameter name="value" value="0,0,0"/>
    </node>
    <node name="constant6" type="Maths::Color::Constant">
      <parameter name="value" value="1,1,1"/>
    </node>
    <node name="constant7" type="Maths::String::Constant"/>
    <node name="compare" type="Maths::Float::Compare">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
      <parameter name="operation" value="less"/>
      <parameter name="tolerance" value="1e-05"/>
    </node>
    <node name="compare2" type="Maths::Integer::Compare">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
      <parameter name="operation" value="less"/>
    </node>
    <node name="separate" type="Maths::Vector::Separate">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="separate2" type="Maths::Color::Separate">
      <parameter name="input" value="0,0,0,0"/>
    </node>
    <node name="toHsv" type="Maths::Color::ToHsv">
      <parameter name="input" value="0,0,0,0"/>
    </node>
    <node name="mix" type="Maths::Color::Mix">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="1,1,1"/>
      <parameter name="factor" value="0.5"/>
      <parameter name="mode" value="mix"/>
    </node>
    <node name="add" type="Maths::Float::Add">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
    </node>
    <node name="subtract" type="Maths::Float::Subtract">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
    </node>
    <node name="multiply" type="Maths::Float::Multiply">
      <parameter name="input1" value="1"/>
      <parameter name="input2" value="1"/>
    </node>
    <node name="divide" type="Maths::Float::Divide">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="1"/>
    </node>
    <node name="modulo" type="Maths::Float::Modulo">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="1"/>
    </node>
    <node name="multiplyAdd" type="Maths::Float::MultiplyAdd">
      <parameter name="input1" value="1"/>
      <parameter name="input2" value="1"/>
      <parameter name="addend" value="0"/>
    </node>
    <node name="negate" type="Maths::Float::Negate">
      <parameter name="input" value="0"/>
    </node>
    <node name="absolute" type="Maths::Float::Absolute">
      <parameter name="input" value="0"/>
    </node>
    <node name="sign" type="Maths::Float::Sign">
      <parameter name="input" value="0"/>
    </node>
    <node name="minimum" type="Maths::Float::Minimum">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
    </node>
    <node name="maximum" type="Maths::Float::Maximum">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
    </node>
    <node name="smoothMinimum" type="Maths::Float::SmoothMinimum">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
      <parameter name="distance" value="0.1"/>
    </node>
    <node name="smoothMaximum" type="Maths::Float::SmoothMaximum">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
      <parameter name="distance" value="0.1"/>
    </node>
    <node name="power" type="Maths::Float::Power">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="2"/>
    </node>
    <node name="squareRoot" type="Maths::Float::SquareRoot">
      <parameter name="input" value="0"/>
    </node>
    <node name="exponential" type="Maths::Float::Exponential">
      <parameter name="input" value="0"/>
    </node>
    <node name="logarithm" type="Maths::Float::Logarithm">
      <parameter name="input" value="0"/>
    </node>
    <node name="sine" type="Maths::Float::Sine">
      <parameter name="input" value="0"/>
    </node>
    <node name="cosine" type="Maths::Float::Cosine">
      <parameter name="input" value="0"/>
    </node>
    <node name="tangent" type="Maths::Float::Tangent">
      <parameter name="input" value="0"/>
    </node>
    <node name="arcsine" type="Maths::Float::Arcsine">
      <parameter name="input" value="0"/>
    </node>
    <node name="arccosine" type="Maths::Float::Arccosine">
      <parameter name="input" value="0"/>
    </node>
    <node name="arctangent" type="Maths::Float::Arctangent">
      <parameter name="input" value="0"/>
    </node>
    <node name="arctangent2" type="Maths::Float::Arctangent2">
      <parameter name="y" value="0"/>
      <parameter name="x" value="1"/>
    </node>
    <node name="radians" type="Maths::Float::Radians">
      <parameter name="input" value="0"/>
    </node>
    <node name="degrees" type="Maths::Float::Degrees">
      <parameter name="input" value="0"/>
    </node>
    <node name="floor" type="Maths::Float::Floor">
      <parameter name="input" value="0"/>
    </node>
    <node name="ceiling" type="Maths::Float::Ceiling">
      <parameter name="input" value="0"/>
    </node>
    <node name="round" type="Maths::Float::Round">
      <parameter name="input" value="0"/>
    </node>
    <node name="truncate" type="Maths::Float::Truncate">
      <parameter name="input" value="0"/>
    </node>
    <node name="fraction" type="Maths::Float::Fraction">
      <parameter name="input" value="0"/>
    </node>
    <node name="snap" type="Maths::Float::Snap">
      <parameter name="input" value="0"/>
      <parameter name="step" value="1"/>
    </node>
    <node name="clamp" type="Maths::Float::Clamp">
      <parameter name="input" value="0"/>
      <parameter name="minimum" value="0"/>
      <parameter name="maximum" value="1"/>
    </node>
    <node name="wrap" type="Maths::Float::Wrap">
      <parameter name="input" value="0"/>
      <parameter name="minimum" value="0"/>
      <parameter name="maximum" value="1"/>
    </node>
    <node name="pingPong" type="Maths::Float::PingPong">
      <parameter name="input" value="0"/>
      <parameter name="maximum" value="1"/>
    </node>
    <node name="step" type="Maths::Float::Step">
      <parameter name="edge" value="0.5"/>
      <parameter name="input" value="0"/>
    </node>
    <node name="smoothstep" type="Maths::Float::Smoothstep">
      <parameter name="minimum" value="0"/>
      <parameter name="maximum" value="1"/>
      <parameter name="input" value="0"/>
    </node>
    <node name="mapRange" type="Maths::Float::MapRange">
      <parameter name="input" value="0"/>
      <parameter name="fromMinimum" value="0"/>
      <parameter name="fromMaximum" value="1"/>
      <parameter name="toMinimum" value="0"/>
      <parameter name="toMaximum" value="1"/>
      <parameter name="clamp" value="true"/>
    </node>
    <node name="add2" type="Maths::Vector::Add">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
    </node>
    <node name="subtract2" type="Maths::Vector::Subtract">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
    </node>
    <node name="multiply2" type="Maths::Vector::Multiply">
      <parameter name="input1" value="1,1,1"/>
      <parameter name="input2" value="1,1,1"/>
    </node>
    <node name="divide2" type="Maths::Vector::Divide">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="1,1,1"/>
    </node>
    <node name="modulo2" type="Maths::Vector::Modulo">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="1,1,1"/>
    </node>
    <node name="multiplyAdd2" type="Maths::Vector::MultiplyAdd">
      <parameter name="input1" value="1,1,1"/>
      <parameter name="input2" value="1,1,1"/>
      <parameter name="addend" value="0,0,0"/>
    </node>
    <node name="negate2" type="Maths::Vector::Negate">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="absolute2" type="Maths::Vector::Absolute">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="sign2" type="Maths::Vector::Sign">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="minimum2" type="Maths::Vector::Minimum">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
    </node>
    <node name="maximum2" type="Maths::Vector::Maximum">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
    </node>
    <node name="smoothMinimum2" type="Maths::Vector::SmoothMinimum">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
      <parameter name="distance" value="0.1,0.1,0.1"/>
    </node>
    <node name="smoothMaximum2" type="Maths::Vector::SmoothMaximum">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
      <parameter name="distance" value="0.1,0.1,0.1"/>
    </node>
    <node name="power2" type="Maths::Vector::Power">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="2,2,2"/>
    </node>
    <node name="squareRoot2" type="Maths::Vector::SquareRoot">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="exponential2" type="Maths::Vector::Exponential">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="logarithm2" type="Maths::Vector::Logarithm">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="sine2" type="Maths::Vector::Sine">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="cosine2" type="Maths::Vector::Cosine">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="tangent2" type="Maths::Vector::Tangent">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="arcsine2" type="Maths::Vector::Arcsine">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="arccosine2" type="Maths::Vector::Arccosine">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="arctangent3" type="Maths::Vector::Arctangent">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="arctangent4" type="Maths::Vector::Arctangent2">
      <parameter name="y" value="0,0,0"/>
      <parameter name="x" value="1,1,1"/>
    </node>
    <node name="radians2" type="Maths::Vector::Radians">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="degrees2" type="Maths::Vector::Degrees">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="floor2" type="Maths::Vector::Floor">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="ceiling2" type="Maths::Vector::Ceiling">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="round2" type="Maths::Vector::Round">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="truncate2" type="Maths::Vector::Truncate">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="fraction2" type="Maths::Vector::Fraction">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="snap2" type="Maths::Vector::Snap">
      <parameter name="input" value="0,0,0"/>
      <parameter name="step" value="1,1,1"/>
    </node>
    <node name="clamp2" type="Maths::Vector::Clamp">
      <parameter name="input" value="0,0,0"/>
      <parameter name="minimum" value="0,0,0"/>
      <parameter name="maximum" value="1,1,1"/>
    </node>
    <node name="wrap2" type="Maths::Vector::Wrap">
      <parameter name="input" value="0,0,0"/>
      <parameter name="minimum" value="0,0,0"/>
      <parameter name="maximum" value="1,1,1"/>
    </node>
    <node name="pingPong2" type="Maths::Vector::PingPong">
      <parameter name="input" value="0,0,0"/>
      <parameter name="maximum" value="1,1,1"/>
    </node>
    <node name="step2" type="Maths::Vector::Step">
      <parameter name="edge" value="0.5,0.5,0.5"/>
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="smoothstep2" type="Maths::Vector::Smoothstep">
      <parameter name="minimum" value="0,0,0"/>
      <parameter name="maximum" value="1,1,1"/>
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="mapRange2" type="Maths::Vector::MapRange">
      <parameter name="input" value="0,0,0"/>
      <parameter name="fromMinimum" value="0,0,0"/>
      <parameter name="fromMaximum" value="1,1,1"/>
      <parameter name="toMinimum" value="0,0,0"/>
      <parameter name="toMaximum" value="1,1,1"/>
      <parameter name="clamp" value="true"/>
    </node>
    <node name="mix2" type="Maths::Float::Mix">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="1"/>
      <parameter name="factor" value="0.5"/>
    </node>
    <node name="add3" type="Maths::Integer::Add">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
    </node>
    <node name="subtract3" type="Maths::Integer::Subtract">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
    </node>
    <node name="multiply3" type="Maths::Integer::Multiply">
      <parameter name="input1" value="1"/>
      <parameter name="input2" value="1"/>
    </node>
    <node name="divide3" type="Maths::Integer::Divide">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="1"/>
    </node>
    <node name="modulo3" type="Maths::Integer::Modulo">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="1"/>
    </node>
    <node name="negate3" type="Maths::Integer::Negate">
      <parameter name="input" value="0"/>
    </node>
    <node name="absolute3" type="Maths::Integer::Absolute">
      <parameter name="input" value="0"/>
    </node>
    <node name="sign3" type="Maths::Integer::Sign">
      <parameter name="input" value="0"/>
    </node>
    <node name="minimum3" type="Maths::Integer::Minimum">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
    </node>
    <node name="maximum3" type="Maths::Integer::Maximum">
      <parameter name="input1" value="0"/>
      <parameter name="input2" value="0"/>
    </node>
    <node name="clamp3" type="Maths::Integer::Clamp">
      <parameter name="input" value="0"/>
      <parameter name="minimum" value="0"/>
      <parameter name="maximum" value="1"/>
    </node>
    <node name="fromFloat" type="Maths::Integer::FromFloat">
      <parameter name="input" value="0"/>
    </node>
    <node name="and" type="Maths::Boolean::And">
      <parameter name="input1" value="false"/>
      <parameter name="input2" value="false"/>
    </node>
    <node name="or" type="Maths::Boolean::Or">
      <parameter name="input1" value="false"/>
      <parameter name="input2" value="false"/>
    </node>
    <node name="xor" type="Maths::Boolean::Xor">
      <parameter name="input1" value="false"/>
      <parameter name="input2" value="false"/>
    </node>
    <node name="not" type="Maths::Boolean::Not">
      <parameter name="input" value="false"/>
    </node>
    <node name="select" type="Maths::Float::Select">
      <parameter name="condition" value="false"/>
      <parameter name="ifTrue" value="1"/>
      <parameter name="ifFalse" value="0"/>
    </node>
    <node name="select2" type="Maths::Integer::Select">
      <parameter name="condition" value="false"/>
      <parameter name="ifTrue" value="1"/>
      <parameter name="ifFalse" value="0"/>
    </node>
    <node name="select3" type="Maths::Boolean::Select">
      <parameter name="condition" value="false"/>
      <parameter name="ifTrue" value="true"/>
      <parameter name="ifFalse" value="false"/>
    </node>
    <node name="select4" type="Maths::Vector::Select">
      <parameter name="condition" value="false"/>
      <parameter name="ifTrue" value="1,1,1"/>
      <parameter name="ifFalse" value="0,0,0"/>
    </node>
    <node name="select5" type="Maths::Color::Select">
      <parameter name="condition" value="false"/>
      <parameter name="ifTrue" value="1,1,1"/>
      <parameter name="ifFalse" value="0,0,0"/>
    </node>
    <node name="combine" type="Maths::Vector::Combine">
      <parameter name="x" value="0"/>
      <parameter name="y" value="0"/>
      <parameter name="z" value="0"/>
    </node>
    <node name="scale" type="Maths::Vector::Scale">
      <parameter name="input" value="0,0,0"/>
      <parameter name="scale" value="1"/>
    </node>
    <node name="dot" type="Maths::Vector::Dot">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
    </node>
    <node name="cross" type="Maths::Vector::Cross">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
    </node>
    <node name="length" type="Maths::Vector::Length">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="distance2" type="Maths::Vector::Distance">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
    </node>
    <node name="angle" type="Maths::Vector::Angle">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
    </node>
    <node name="normalize" type="Maths::Vector::Normalize">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="project" type="Maths::Vector::Project">
      <parameter name="input" value="0,0,0"/>
      <parameter name="direction" value="0,1,0"/>
    </node>
    <node name="reflect" type="Maths::Vector::Reflect">
      <parameter name="input" value="0,0,0"/>
      <parameter name="normal" value="0,1,0"/>
    </node>
    <node name="equal" type="Maths::Vector::Equal">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
      <parameter name="tolerance" value="1e-05"/>
    </node>
    <node name="mix3" type="Maths::Vector::Mix">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="1,1,1"/>
      <parameter name="factor" value="0.5"/>
    </node>
    <node name="rotate" type="Maths::Vector::Rotate">
      <parameter name="input" value="0,0,0"/>
      <parameter name="rotation" value="0,0,0"/>
    </node>
    <node name="rotateAbout" type="Maths::Vector::RotateAbout">
      <parameter name="input" value="0,0,0"/>
      <parameter name="axis" value="0,1,0"/>
      <parameter name="angle" value="0"/>
    </node>
    <node name="fromAxisAngle" type="Maths::Rotation::FromAxisAngle">
      <parameter name="axis" value="0,1,0"/>
      <parameter name="angle" value="0"/>
    </node>
    <node name="compose" type="Maths::Rotation::Compose">
      <parameter name="input1" value="0,0,0"/>
      <parameter name="input2" value="0,0,0"/>
    </node>
    <node name="invert" type="Maths::Rotation::Invert">
      <parameter name="rotation" value="0,0,0"/>
    </node>
    <node name="align" type="Maths::Rotation::Align">
      <parameter name="direction" value="0,1,0"/>
      <parameter name="axis" value="0,1,0"/>
      <parameter name="rotation" value="0,0,0"/>
      <parameter name="factor" value="1"/>
    </node>
    <node name="facing" type="Maths::Rotation::Facing">
      <parameter name="direction" value="0,0,1"/>
    </node>
    <node name="random" type="Maths::Float::Random">
      <parameter name="minimum" value="0"/>
      <parameter name="maximum" value="1"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="random2" type="Maths::Integer::Random">
      <parameter name="minimum" value="0"/>
      <parameter name="maximum" value="100"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="random3" type="Maths::Boolean::Random">
      <parameter name="probability" value="0.5"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="random4" type="Maths::Vector::Random">
      <parameter name="minimum" value="0,0,0"/>
      <parameter name="maximum" value="1,1,1"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="randomDirection" type="Maths::Vector::RandomDirection">
      <parameter name="seed" value="0"/>
    </node>
    <node name="combine2" type="Maths::Color::Combine">
      <parameter name="red" value="0"/>
      <parameter name="green" value="0"/>
      <parameter name="blue" value="0"/>
      <parameter name="alpha" value="1"/>
    </node>
    <node name="fromHsv" type="Maths::Color::FromHsv">
      <parameter name="hue" value="0"/>
      <parameter name="saturation" value="1"/>
      <parameter name="value" value="1"/>
      <parameter name="alpha" value="1"/>
    </node>
    <node name="adjust" type="Maths::Color::Adjust">
      <parameter name="input" value="0,0,0"/>
      <parameter name="hue" value="0"/>
      <parameter name="saturation" value="1"/>
      <parameter name="value" value="1"/>
    </node>
    <node name="luminance" type="Maths::Color::Luminance">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="invert2" type="Maths::Color::Invert">
      <parameter name="input" value="0,0,0"/>
    </node>
    <node name="ramp" type="Maths::Float::Ramp">
      <parameter name="stops" value="0: 0; 1: 1"/>
      <parameter name="input" value="0.5"/>
      <parameter name="interpolation" value="linear"/>
    </node>
    <node name="ramp2" type="Maths::Color::Ramp">
      <parameter name="stops" value="0: 0,0,0,1; 1: 1,1,1,1"/>
      <parameter name="input" value="0.5"/>
      <parameter name="interpolation" value="linear"/>
    </node>
    <node name="join2" type="Maths::String::Join"/>
    <node name="fromFloat2" type="Maths::String::FromFloat">
      <parameter name="input" value="0"/>
      <parameter name="decimals" value="2"/>
    </node>
    <node name="fromInteger" type="Maths::String::FromInteger">
      <parameter name="input" value="0"/>
      <parameter name="digits" value="1"/>
    </node>
    <node name="toFloat" type="Maths::String::ToFloat"/>
    <node name="compare3" type="Maths::String::Compare">
      <parameter name="operation" value="equal"/>
    </node>
    <node name="length2" type="Maths::String::Length"/>
    <node name="slice" type="Maths::String::Slice">
      <parameter name="start" value="0"/>
      <parameter name="length" value="1"/>
    </node>
    <node name="replace" type="Maths::String::Replace"/>
    <node name="expression" type="Maths::Expression">
      <parameter name="expression" value="0.0"/>
    </node>
    <node name="grid" type="Mesh::Grid">
      <parameter name="size" value="1,0,1"/>
      <parameter name="columns" value="10"/>
      <parameter name="rows" value="10"/>
    </node>
    <node name="box" type="Mesh::Box">
      <parameter name="size" value="1,1,1"/>
    </node>
    <node name="sphere" type="Mesh::Sphere">
      <parameter name="radius" value="0.5"/>
      <parameter name="segments" value="32"/>
      <parameter name="rings" value="16"/>
    </node>
    <node name="icosphere" type="Mesh::Icosphere">
      <parameter name="radius" value="0.5"/>
      <parameter name="subdivisions" value="2"/>
    </node>
    <node name="cylinder" type="Mesh::Cylinder">
      <parameter name="bottomRadius" value="0.5"/>
      <parameter name="topRadius" value="0.5"/>
      <parameter name="height" value="1"/>
      <parameter name="segments" value="24"/>
      <parameter name="rings" value="1"/>
      <parameter name="caps" value="true"/>
    </node>
    <node name="extrude" type="Mesh::Extrude">
      <parameter name="selection" value="true"/>
      <parameter name="mode" value="regions"/>
      <parameter name="distance" value="1"/>
      <parameter name="offset" value="0,0,0"/>
      <parameter name="keepBase" value="false"/>
    </node>
    <node name="inset" type="Mesh::Inset">
      <parameter name="selection" value="true"/>
      <parameter name="thickness" value="0.1"/>
      <parameter name="depth" value="0"/>
    </node>
    <node name="split" type="Mesh::Split">
      <parameter name="pattern" value="{~0.25}*"/>
      <parameter name="selection" value="true"/>
      <parameter name="axis" value="horizontal"/>
    </node>
    <node name="lots" type="Mesh::Lots">
      <parameter name="selection" value="true"/>
      <parameter name="area" value="0.1"/>
      <parameter name="minWidth" value="0"/>
      <parameter name="irregularity" value="0.5"/>
      <parameter name="skew" value="0"/>
      <parameter name="gap" value="0"/>
      <parameter name="keepStreets" value="false"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="roof" type="Mesh::Roof">
      <parameter name="selection" value="true"/>
      <parameter name="style" value="hip"/>
      <parameter name="pitch" value="0.6"/>
      <parameter name="overhang" value="0"/>
      <parameter name="thickness" value="0"/>
      <parameter name="maxHeight" value="0"/>
    </node>
    <node name="mirror" type="Mesh::Mirror">
      <parameter name="selection" value="true"/>
      <parameter name="point" value="0,0,0"/>
      <parameter name="normal" value="1,0,0"/>
      <parameter name="weld" value="true"/>
      <parameter name="weldDistance" value="0.001"/>
    </node>
    <node name="clip" type="Mesh::Clip">
      <parameter name="selection" value="true"/>
      <parameter name="point" value="0,0,0"/>
      <parameter name="normal" value="0,1,0"/>
      <parameter name="caps" value="true"/>
    </node>
    <node name="subdivide" type="Mesh::Subdivide">
      <parameter name="selection" value="true"/>
      <parameter name="scheme" value="catmullClark"/>
      <parameter name="levels" value="1"/>
      <parameter name="crease" value="0"/>
      <parameter name="keepCorners" value="true"/>
    </node>
    <node name="weld" type="Mesh::Weld">
      <parameter name="selection" value="true"/>
      <parameter name="distance" value="0.001"/>
    </node>
    <node name="dissolve" type="Mesh::Dissolve">
      <parameter name="selection" value="true"/>
      <parameter name="angle" value="0.02"/>
    </node>
    <node name="decimate" type="Mesh::Decimate">
      <parameter name="selection" value="true"/>
      <parameter name="ratio" value="0.5"/>
      <parameter name="maxError" value="0"/>
      <parameter name="lockBorders" value="true"/>
    </node>
    <node name="isosurface" type="Mesh::Isosurface">
      <parameter name="distance" value="-1"/>
      <parameter name="level" value="0"/>
      <parameter name="center" value="0,0,0"/>
      <parameter name="size" value="2,2,2"/>
      <parameter name="resolution" value="32"/>
    </node>
    <node name="normals" type="Mesh::Normals">
      <parameter name="selection" value="true"/>
      <parameter name="mode" value="crease"/>
      <parameter name="creaseAngle" value="0.61"/>
    </node>
    <node name="flip" type="Mesh::Flip">
      <parameter name="selection" value="true"/>
    </node>
    <node name="triangulate" type="Mesh::Triangulate">
      <parameter name="selection" value="true"/>
    </node>
    <node name="projectUv" type="Mesh::ProjectUv">
      <parameter name="selection" value="true"/>
      <parameter name="projection" value="box"/>
      <parameter name="center" value="0,0,0"/>
      <parameter name="rotation" value="0,0,0"/>
      <parameter name="size" value="1,1,1"/>
    </node>
    <node name="gradient" type="Noise::Gradient">
      <parameter name="scale" value="1"/>
      <parameter name="seed" value="0"/>
      <parameter name="axes" value="xyz"/>
      <parameter name="period" value="0,0,0"/>
    </node>
    <node name="simplex" type="Noise::Simplex">
      <parameter name="scale" value="1"/>
      <parameter name="seed" value="0"/>
      <parameter name="axes" value="xyz"/>
      <parameter name="period" value="0,0,0"/>
    </node>
    <node name="value" type="Noise::Value">
      <parameter name="scale" value="1"/>
      <parameter name="seed" value="0"/>
      <parameter name="axes" value="xyz"/>
      <parameter name="period" value="0,0,0"/>
    </node>
    <node name="fractal" type="Noise::Fractal">
      <parameter name="scale" value="1"/>
      <parameter name="seed" value="0"/>
      <parameter name="axes" value="xyz"/>
      <parameter name="period" value="0,0,0"/>
      <parameter name="basis" value="gradient"/>
      <parameter name="octaves" value="5"/>
      <parameter name="roughness" value="0.5"/>
      <parameter name="lacunarity" value="2"/>
    </node>
    <node name="ridged" type="Noise::Ridged">
      <parameter name="scale" value="1"/>
      <parameter name="seed" value="0"/>
      <parameter name="axes" value="xyz"/>
      <parameter name="period" value="0,0,0"/>
      <parameter name="basis" value="gradient"/>
      <parameter name="octaves" value="5"/>
      <parameter name="roughness" value="0.5"/>
      <parameter name="lacunarity" value="2"/>
    </node>
    <node name="vector" type="Noise::Vector">
      <parameter name="scale" value="1"/>
      <parameter name="seed" value="0"/>
      <parameter name="axes" value="xyz"/>
      <parameter name="period" value="0,0,0"/>
      <parameter name="basis" value="gradient"/>
      <parameter name="octaves" value="3"/>
      <parameter name="roughness" value="0.5"/>
      <parameter name="lacunarity" value="2"/>
    </node>
    <node name="warp" type="Noise::Warp">
      <parameter name="scale" value="1"/>
      <parameter name="seed" value="0"/>
      <parameter name="axes" value="xyz"/>
      <parameter name="period" value="0,0,0"/>
      <parameter name="basis" value="gradient"/>
      <parameter name="octaves" value="2"/>
      <parameter name="roughness" value="0.5"/>
      <parameter name="lacunarity" value="2"/>
      <parameter name="strength" value="1"/>
    </node>
    <node name="cellular" type="Noise::Cellular">
      <parameter name="scale" value="1"/>
      <parameter name="seed" value="0"/>
      <parameter name="axes" value="xyz"/>
      <parameter name="period" value="0,0,0"/>
      <parameter name="jitter" value="1"/>
    </node>
    <node name="scatter" type="Points::Scatter">
      <parameter name="selection" value="true"/>
      <parameter name="density" value="10"/>
      <parameter name="probability" value="1"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="poissonDisk" type="Points::PoissonDisk">
      <parameter name="selection" value="true"/>
      <parameter name="distance" value="0.25"/>
      <parameter name="probability" value="1"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="fromElements" type="Points::FromElements">
      <parameter name="selection" value="true"/>
      <parameter name="domain" value="point"/>
    </node>
    <node name="prune" type="Points::Prune">
      <parameter name="radius" value="0.1"/>
      <parameter name="priority" value="0"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="instance" type="Points::Instance">
      <parameter name="selection" value="true"/>
      <parameter name="pick" value="whole"/>
      <parameter name="rotation" value="0,0,0"/>
      <parameter name="scale" value="1,1,1"/>
      <parameter name="align" value="0"/>
    </node>
    <node name="transformInstances" type="Points::TransformInstances">
      <parameter name="selection" value="true"/>
      <parameter name="translation" value="0,0,0"/>
      <parameter name="rotation" value="0,0,0"/>
      <parameter name="scale" value="1,1,1"/>
      <parameter name="space" value="local"/>
    </node>
    <node name="realize" type="Points::Realize"/>
    <node name="material" type="Scene::Material">
      <parameter name="color" value="1,1,1"/>
      <parameter name="metallic" value="0"/>
      <parameter name="roughness" value="0.8"/>
      <parameter name="emissive" value="0,0,0"/>
      <parameter name="normalStrength" value="1"/>
      <parameter name="tiling" value="1,1,1"/>
      <parameter name="alpha" value="opaque"/>
      <parameter name="doubleSided" value="true"/>
      <parameter name="unlit" value="false"/>
    </node>
    <node name="setMaterial" type="Scene::SetMaterial">
      <parameter name="selection" value="true"/>
    </node>
    <node name="object" type="Scene::Object">
      <parameter name="name" value="object"/>
    </node>
    <node name="light" type="Scene::Light">
      <parameter name="kind" value="point"/>
      <parameter name="position" value="0,0,0"/>
      <parameter name="direction" value="0,-1,0"/>
      <parameter name="color" value="1,1,1"/>
      <parameter name="intensity" value="1"/>
      <parameter name="angle" value="0.785"/>
      <parameter name="softness" value="0.25"/>
      <parameter name="shadows" value="true"/>
    </node>
    <node name="levels" type="Scene::Levels">
      <parameter name="count" value="3"/>
      <parameter name="ratio" value="0.25"/>
      <parameter name="size" value="200"/>
      <parameter name="minSize" value="0"/>
      <parameter name="lockBorders" value="false"/>
    </node>
    <node name="hydraulicErosion" type="Terrain::HydraulicErosion">
      <parameter name="size" value="100,20,100"/>
      <parameter name="strength" value="1"/>
      <parameter name="bankAngle" value="0.8"/>
      <parameter name="deposition" value="0.5"/>
      <parameter name="seaLevel" value="-10000"/>
      <parameter name="iterations" value="5"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="thermalErosion" type="Terrain::ThermalErosion">
      <parameter name="size" value="100,20,100"/>
      <parameter name="angle" value="0.6"/>
      <parameter name="iterations" value="30"/>
    </node>
    <node name="flow" type="Terrain::Flow">
      <parameter name="size" value="100,20,100"/>
      <parameter name="seaLevel" value="-10000"/>
      <parameter name="seed" value="0"/>
    </node>
    <node name="slope" type="Terrain::Slope">
      <parameter name="size" value="100,20,100"/>
    </node>
    <node name="curvature" type="Terrain::Curvature">
      <parameter name="size" value="100,20,100"/>
      <parameter name="radius" value="1"/>
    </node>
    <node name="meshFromHeights" type="Terrain::MeshFromHeights">
      <parameter name="size" value="100,20,100"/>
      <parameter name="columns" value="0"/>
    </node>
    <node name="meshFromVectors" type="Terrain::MeshFromVectors">
      <parameter name="size" value="100,20,100"/>
      <parameter name="midLevel" value="0,0,0"/>
      <parameter name="columns" value="0"/>
    </node>
  </nodes>
</graph>
