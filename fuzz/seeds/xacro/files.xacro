<robot><xacro:include filename="$(find own)/part.xacro" ns="p"/><xacro:include filename="*.xacro"/>
<xacro:include filename="none" optional="true"/><xacro:p.m a="${p.v.b.c}"/></robot><robot xmlns:q="q"><xacro:property name="v" value="${xacro.load_yaml(xacro.abs_filename(&quot;values.yaml&quot;))}"/>
<xacro:macro name="m" params="a"><link name="${a} ${v}${xacro.warning(a)}"/></xacro:macro></robot>a: &a {c: [1, -2.5e+3, 0x1f, 010, .inf, yes, ~, "q", !!str 1]}
b:
  <<: [*a]
  d: !degrees pi / 2
  e:
  - |
    text
