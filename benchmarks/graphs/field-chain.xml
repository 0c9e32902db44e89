<!-- Fifty arithmetic nodes, whose result is stored on the caller's points. -->
<graph name="field-chain">
  <modules>
    <module name="Geometry"/>
    <module name="Maths"/>
  </modules>
  <input>
    <parameter name="amount" type="Maths::Float" default="1"/>
    <parameter name="points" type="Geometry::Geometry"/>
  </input>
  <output>
    <parameter name="geometry" type="Geometry::Geometry"/>
  </output>
  <nodes>
    <node name="position" type="Geometry::Position"/>
    <node name="parts" type="Maths::Vector::Separate"/>
    <node name="multiply1" type="Maths::Float::Multiply"/>
    <node name="add1" type="Maths::Float::Add"/>
    <node name="subtract1" type="Maths::Float::Subtract"><parameter name="input2" value="0.01"/></node>
    <node name="maximum1" type="Maths::Float::Maximum"><parameter name="input2" value="0.25"/></node>
    <node name="divide1" type="Maths::Float::Divide"><parameter name="input2" value="1.5"/></node>
    <node name="multiply2" type="Maths::Float::Multiply"/>
    <node name="add2" type="Maths::Float::Add"/>
    <node name="subtract2" type="Maths::Float::Subtract"><parameter name="input2" value="0.02"/></node>
    <node name="maximum2" type="Maths::Float::Maximum"><parameter name="input2" value="0.25"/></node>
    <node name="divide2" type="Maths::Float::Divide"><parameter name="input2" value="1.5"/></node>
    <node name="multiply3" type="Maths::Float::Multiply"/>
    <node name="add3" type="Maths::Float::Add"/>
    <node name="subtract3" type="Maths::Float::Subtract"><parameter name="input2" value="0.03"/></node>
    <node name="maximum3" type="Maths::Float::Maximum"><parameter name="input2" value="0.25"/></node>
    <node name="divide3" type="Maths::Float::Divide"><parameter name="input2" value="1.5"/></node>
    <node name="multiply4" type="Maths::Float::Multiply"/>
    <node name="add4" type="Maths::Float::Add"/>
    <node name="subtract4" type="Maths::Float::Subtract"><parameter name="input2" value="0.04"/></node>
    <node name="maximum4" type="Maths::Float::Maximum"><parameter name="input2" value="0.25"/></node>
    <node name="divide4" type="Maths::Float::Divide"><parameter name="input2" value="1.5"/></node>
    <node name="multiply5" type="Maths::Float::Multiply"/>
    <node name="add5" type="Maths::Float::Add"/>
    <node name="subtract5" type="Maths::Float::Subtract"><parameter name="input2" value="0.05"/></node>
    <node name="maximum5" type="Maths::Float::Maximum"><parameter name="input2" value="0.25"/></node>
    <node name="divide5" type="Maths::Float::Divide"><parameter name="input2" value="1.5"/></node>
    <node name="multiply6" type="Maths::Float::Multiply"/>
    <node name="add6" type="Maths::Float::Add"/>
    <node name="subtract6" type="Maths::Float::Subtract"><parameter name="input2" value="0.06"/></node>
    <node name="maximum6" type="Maths::Float::Maximum"><parameter name="input2" value="0.25"/></node>
    <node name="divide6" type="Maths::Float::Divide"><parameter name="input2" value="1.5"/></node>
    <node name="multiply7" type="Maths::Float::Multiply"/>
    <node name="add7" type="Maths::Float::Add"/>
    <node name="subtract7" type="Maths::Float::Subtract"><parameter name="input2" value="0.07"/></node>
    <node name="maximum7" type="Maths::Float::Maximum"><parameter name="input2" value="0.25"/></node>
    <node name="divide7" type="Maths::Float::Divide"><parameter name="input2" value="1.5"/></node>
    <node name="multiply8" type="Maths::Float::Multiply"/>
    <node name="add8" type="Maths::Float::Add"/>
    <node name="subtract8" type="Maths::Float::Subtract"><parameter name="input2" value="0.08"/></node>
    <node name="maximum8" type="Maths::Float::Maximum"><parameter name="input2" value="0.25"/></node>
    <node name="divide8" type="Maths::Float::Divide"><parameter name="input2" value="1.5"/></node>
    <node name="multiply9" type="Maths::Float::Multiply"/>
    <node name="add9" type="Maths::Float::Add"/>
    <node name="subtract9" type="Maths::Float::Subtract"><parameter name="input2" value="0.09"/></node>
    <node name="maximum9" type="Maths::Float::Maximum"><parameter name="input2" value="0.25"/></node>
    <node name="divide9" type="Maths::Float::Divide"><parameter name="input2" value="1.5"/></node>
    <node name="multiply10" type="Maths::Float::Multiply"/>
    <node name="add10" type="Maths::Float::Add"/>
    <node name="subtract10" type="Maths::Float::Subtract"><parameter name="input2" value="0.1"/></node>
    <node name="maximum10" type="Maths::Float::Maximum"><parameter name="input2" value="0.25"/></node>
    <node name="divide10" type="Maths::Float::Divide"><parameter name="input2" value="1.5"/></node>
    <node name="store" type="Geometry::StoreAttribute"/>
  </nodes>
  <connections>
    <connection><from node="position" socket="position"/><to node="parts" socket="input"/></connection>
    <connection><from node="parts" socket="x"/><to node="multiply1" socket="input1"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="multiply1" socket="input2"/></connection>
    <connection><from node="multiply1" socket="output"/><to node="add1" socket="input1"/></connection>
    <connection><from node="parts" socket="x"/><to node="add1" socket="input2"/></connection>
    <connection><from node="add1" socket="output"/><to node="subtract1" socket="input1"/></connection>
    <connection><from node="subtract1" socket="output"/><to node="maximum1" socket="input1"/></connection>
    <connection><from node="maximum1" socket="output"/><to node="divide1" socket="input1"/></connection>
    <connection><from node="divide1" socket="output"/><to node="multiply2" socket="input1"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="multiply2" socket="input2"/></connection>
    <connection><from node="multiply2" socket="output"/><to node="add2" socket="input1"/></connection>
    <connection><from node="parts" socket="x"/><to node="add2" socket="input2"/></connection>
    <connection><from node="add2" socket="output"/><to node="subtract2" socket="input1"/></connection>
    <connection><from node="subtract2" socket="output"/><to node="maximum2" socket="input1"/></connection>
    <connection><from node="maximum2" socket="output"/><to node="divide2" socket="input1"/></connection>
    <connection><from node="divide2" socket="output"/><to node="multiply3" socket="input1"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="multiply3" socket="input2"/></connection>
    <connection><from node="multiply3" socket="output"/><to node="add3" socket="input1"/></connection>
    <connection><from node="parts" socket="x"/><to node="add3" socket="input2"/></connection>
    <connection><from node="add3" socket="output"/><to node="subtract3" socket="input1"/></connection>
    <connection><from node="subtract3" socket="output"/><to node="maximum3" socket="input1"/></connection>
    <connection><from node="maximum3" socket="output"/><to node="divide3" socket="input1"/></connection>
    <connection><from node="divide3" socket="output"/><to node="multiply4" socket="input1"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="multiply4" socket="input2"/></connection>
    <connection><from node="multiply4" socket="output"/><to node="add4" socket="input1"/></connection>
    <connection><from node="parts" socket="x"/><to node="add4" socket="input2"/></connection>
    <connection><from node="add4" socket="output"/><to node="subtract4" socket="input1"/></connection>
    <connection><from node="subtract4" socket="output"/><to node="maximum4" socket="input1"/></connection>
    <connection><from node="maximum4" socket="output"/><to node="divide4" socket="input1"/></connection>
    <connection><from node="divide4" socket="output"/><to node="multiply5" socket="input1"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="multiply5" socket="input2"/></connection>
    <connection><from node="multiply5" socket="output"/><to node="add5" socket="input1"/></connection>
    <connection><from node="parts" socket="x"/><to node="add5" socket="input2"/></connection>
    <connection><from node="add5" socket="output"/><to node="subtract5" socket="input1"/></connection>
    <connection><from node="subtract5" socket="output"/><to node="maximum5" socket="input1"/></connection>
    <connection><from node="maximum5" socket="output"/><to node="divide5" socket="input1"/></connection>
    <connection><from node="divide5" socket="output"/><to node="multiply6" socket="input1"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="multiply6" socket="input2"/></connection>
    <connection><from node="multiply6" socket="output"/><to node="add6" socket="input1"/></connection>
    <connection><from node="parts" socket="x"/><to node="add6" socket="input2"/></connection>
    <connection><from node="add6" socket="output"/><to node="subtract6" socket="input1"/></connection>
    <connection><from node="subtract6" socket="output"/><to node="maximum6" socket="input1"/></connection>
    <connection><from node="maximum6" socket="output"/><to node="divide6" socket="input1"/></connection>
    <connection><from node="divide6" socket="output"/><to node="multiply7" socket="input1"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="multiply7" socket="input2"/></connection>
    <connection><from node="multiply7" socket="output"/><to node="add7" socket="input1"/></connection>
    <connection><from node="parts" socket="x"/><to node="add7" socket="input2"/></connection>
    <connection><from node="add7" socket="output"/><to node="subtract7" socket="input1"/></connection>
    <connection><from node="subtract7" socket="output"/><to node="maximum7" socket="input1"/></connection>
    <connection><from node="maximum7" socket="output"/><to node="divide7" socket="input1"/></connection>
    <connection><from node="divide7" socket="output"/><to node="multiply8" socket="input1"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="multiply8" socket="input2"/></connection>
    <connection><from node="multiply8" socket="output"/><to node="add8" socket="input1"/></connection>
    <connection><from node="parts" socket="x"/><to node="add8" socket="input2"/></connection>
    <connection><from node="add8" socket="output"/><to node="subtract8" socket="input1"/></connection>
    <connection><from node="subtract8" socket="output"/><to node="maximum8" socket="input1"/></connection>
    <connection><from node="maximum8" socket="output"/><to node="divide8" socket="input1"/></connection>
    <connection><from node="divide8" socket="output"/><to node="multiply9" socket="input1"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="multiply9" socket="input2"/></connection>
    <connection><from node="multiply9" socket="output"/><to node="add9" socket="input1"/></connection>
    <connection><from node="parts" socket="x"/><to node="add9" socket="input2"/></connection>
    <connection><from node="add9" socket="output"/><to node="subtract9" socket="input1"/></connection>
    <connection><from node="subtract9" socket="output"/><to node="maximum9" socket="input1"/></connection>
    <connection><from node="maximum9" socket="output"/><to node="divide9" socket="input1"/></connection>
    <connection><from node="divide9" socket="output"/><to node="multiply10" socket="input1"/></connection>
    <connection><from node="inputs" socket="amount"/><to node="multiply10" socket="input2"/></connection>
    <connection><from node="multiply10" socket="output"/><to node="add10" socket="input1"/></connection>
    <connection><from node="parts" socket="x"/><to node="add10" socket="input2"/></connection>
    <connection><from node="add10" socket="output"/><to node="subtract10" socket="input1"/></connection>
    <connection><from node="subtract10" socket="output"/><to node="maximum10" socket="input1"/></connection>
    <connection><from node="maximum10" socket="output"/><to node="divide10" socket="input1"/></connection>
    <connection><from node="inputs" socket="points"/><to node="store" socket="geometry"/></connection>
    <connection><from node="divide10" socket="output"/><to node="store" socket="value"/></connection>
    <connection><from node="store" socket="geometry"/><to node="outputs" socket="geometry"/></connection>
  </connections>
</graph>
