<graph>
  <modules><module name="Maths"/></modules>
  <input>
    <parameter name="a" type="Maths::Float"/>
    <parameter name="b" type="Maths::Float"/>
  </input>
  <output><parameter name="c" type="Maths::Float"/></output>
  <nodes>
    <node name="c" type="Maths::Expression"><parameter name="expression" value="sqrt(a * a + b * b)"/></node>
  </nodes>
  <connections>
    <connection><from node="inputs" socket="a"/><to node="c" socket="a"/></connection>
    <connection><from node="inputs" socket="b"/><to node="c" socket="b"/></connection>
    <connection><from node="c" socket="output"/><to node="outputs" socket="c"/></connection>
  </connections>
</graph>
