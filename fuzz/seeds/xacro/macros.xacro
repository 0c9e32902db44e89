<robot name="$(arg n)" xmlns:xacro="x">
<xacro:arg name="n" default="2"/>
<xacro:property name="a" value="${b * $(arg given)}"/><xacro:property name="b" default="2"/>
<xacro:property name="shape"><box size="1 ${a} 1"/></xacro:property>
<xacro:macro name="m" params="n a:=^ c:=^|'x y' d=${pi} *one **all" xmlns:q="q">
<xacro:property name="up" value="${n}" scope="parent"/><xacro:property name="g" value="1" scope="global"/>
<xacro:if value="${n > 0}"><xacro:call macro="m" n="${n - 1}"><i/><j/></xacro:call></xacro:if>
<xacro:unless value="${n}"><link name="l$${"><visual><geometry><xacro:insert_block name="shape"/></geometry>
</visual><xacro:insert_block name="one"/><xacro:insert_block name="all"/></link></xacro:unless>
</xacro:macro>
<xacro:m n="$(arg n)"><i/><j>text ${a}<![CDATA[$]]></j></xacro:m>
<xacro:element xacro:name="gazebo"><xacro:attribute name="k" value="$(eval n + given)"/></xacro:element>
<xacro:property name="b" value="${b + 1}" lazy_eval="false"/><xacro:property name="b" remove="true"/>
<macro name="old"><gazebo/></macro><old/>
</robot>
