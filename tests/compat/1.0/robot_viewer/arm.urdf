<?xml version="1.0"?>
<robot name="arm">
  <material name="orange"><color rgba="0.9 0.3 0.03 1"/></material>
  <material name="steel"><color rgba="0.12 0.13 0.15 1"/></material>
  <link name="base">
    <visual>
      <origin xyz="0 0 0.05"/>
      <geometry><cylinder radius="0.16" length="0.1"/></geometry>
      <material name="steel"/>
    </visual>
  </link>
  <link name="turret">
    <visual>
      <origin xyz="0 0 0.1" rpy="1.570796 0 0"/>
      <geometry><cylinder radius="0.09" length="0.18"/></geometry>
      <material name="orange"/>
    </visual>
  </link>
  <link name="upper_arm">
    <visual>
      <origin xyz="0 0 0.25"/>
      <geometry><box size="0.09 0.1 0.5"/></geometry>
      <material name="orange"/>
    </visual>
  </link>
  <link name="forearm">
    <visual>
      <origin rpy="1.570796 0 0"/>
      <geometry><cylinder radius="0.065" length="0.13"/></geometry>
      <material name="steel"/>
    </visual>
    <visual>
      <origin xyz="0.2 0 0"/>
      <geometry><box size="0.4 0.07 0.07"/></geometry>
      <material name="orange"/>
    </visual>
  </link>
  <link name="hand">
    <visual>
      <geometry><sphere radius="0.055"/></geometry>
      <material name="steel"/>
    </visual>
  </link>
  <joint name="waist" type="continuous">
    <parent link="base"/><child link="turret"/>
    <origin xyz="0 0 0.1"/><axis xyz="0 0 1"/>
  </joint>
  <joint name="shoulder" type="revolute">
    <parent link="turret"/><child link="upper_arm"/>
    <origin xyz="0 0 0.1"/><axis xyz="0 1 0"/>
    <limit lower="-1.4" upper="1.4" effort="40" velocity="2"/>
  </joint>
  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/><child link="forearm"/>
    <origin xyz="0 0 0.5"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.2" effort="20" velocity="2"/>
  </joint>
  <joint name="wrist" type="fixed">
    <parent link="forearm"/><child link="hand"/>
    <origin xyz="0.4 0 0"/>
  </joint>
</robot>
