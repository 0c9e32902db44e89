<?xml version="1.0"?>
<robot name="arm">
  <material name="red"><color rgba="1 0 0 0.5"/><texture filename="package://arm/red.png"/></material>
  <link name="base">
    <visual><origin xyz="0 0 1" rpy="0 1.5 0"/><geometry><box size="1 2 3"/></geometry><material name="red"/></visual>
    <visual><geometry><mesh filename="$(find arm)/base.stl" scale="1 1 -1"/></geometry></visual>
  </link>
  <link name="arm"><visual><geometry><cylinder radius="0,5" length="2"/></geometry></visual></link>
  <link name="hand">
    <visual><origin quat_xyzw="0 0 0 1"/><geometry><capsule radius="1" length="1"/></geometry>
      <material name=""><color rgba="255 0 0 1"/></material></visual>
    <visual><geometry><sphere radius="1"/></geometry></visual>
  </link>
  <joint name="turn" type="revolute">
    <parent link="base"/><child link="arm"/><axis xyz="0 0 1"/><limit lower="-1" upper="inf"/>
  </joint>
  <joint name="slide" type="prismatic">
    <parent link="arm"/><child link="hand"/><mimic joint="turn" multiplier="2" offset="0.1"/>
  </joint>
</robot>
