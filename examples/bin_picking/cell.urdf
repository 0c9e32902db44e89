<!-- An arm with a gripper and a wrist camera's mount, and a bin, on a table. -->
<robot name="cell">
  <material name="white"><color rgba="0.9 0.9 0.88 1"/></material>
  <material name="dark"><color rgba="0.2 0.22 0.25 1"/></material>
  <material name="wood"><color rgba="0.72 0.6 0.45 1"/></material>
  <material name="blue"><color rgba="0.2 0.4 0.7 1"/></material>

  <link name="table">
    <visual>
      <origin xyz="0.3 0 -0.02"/>
      <geometry><box size="1.6 1.2 0.04"/></geometry>
      <material name="wood"/>
    </visual>
  </link>
  <link name="bin">
    <visual>
      <origin xyz="0 0 0.0025"/>
      <geometry><box size="0.25 0.33 0.005"/></geometry>
      <material name="blue"/>
    </visual>
    <visual>
      <origin xyz="-0.128 0 0.045"/>
      <geometry><box size="0.006 0.342 0.09"/></geometry>
      <material name="blue"/>
    </visual>
    <visual>
      <origin xyz="0.128 0 0.045"/>
      <geometry><box size="0.006 0.342 0.09"/></geometry>
      <material name="blue"/>
    </visual>
    <visual>
      <origin xyz="0 -0.168 0.045"/>
      <geometry><box size="0.25 0.006 0.09"/></geometry>
      <material name="blue"/>
    </visual>
    <visual>
      <origin xyz="0 0.168 0.045"/>
      <geometry><box size="0.25 0.006 0.09"/></geometry>
      <material name="blue"/>
    </visual>
  </link>
  <link name="base">
    <visual>
      <origin xyz="0 0 0.03"/>
      <geometry><cylinder radius="0.075" length="0.06"/></geometry>
      <material name="dark"/>
    </visual>
  </link>
  <link name="turret">
    <visual>
      <origin xyz="0 0 0.07"/>
      <geometry><cylinder radius="0.055" length="0.14"/></geometry>
      <material name="white"/>
    </visual>
  </link>
  <link name="upper_arm">
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.06" length="0.14"/></geometry>
      <material name="dark"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.2"/>
      <geometry><cylinder radius="0.042" length="0.4"/></geometry>
      <material name="white"/>
    </visual>
  </link>
  <link name="forearm">
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.05" length="0.11"/></geometry>
      <material name="dark"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.165"/>
      <geometry><cylinder radius="0.034" length="0.33"/></geometry>
      <material name="white"/>
    </visual>
  </link>
  <link name="wrist">
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.04" length="0.09"/></geometry>
      <material name="dark"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.035"/>
      <geometry><cylinder radius="0.03" length="0.07"/></geometry>
      <material name="white"/>
    </visual>
  </link>
  <link name="gripper">
    <visual>
      <origin xyz="0 0 0.0175"/>
      <geometry><box size="0.04 0.1 0.035"/></geometry>
      <material name="dark"/>
    </visual>
    <visual>
      <origin xyz="-0.04 0 0.012"/>
      <geometry><box size="0.05 0.06 0.02"/></geometry>
      <material name="dark"/>
    </visual>
    <visual>
      <origin xyz="0 -0.035 0.075"/>
      <geometry><box size="0.016 0.008 0.085"/></geometry>
      <material name="white"/>
    </visual>
    <visual>
      <origin xyz="0 0.035 0.075"/>
      <geometry><box size="0.016 0.008 0.085"/></geometry>
      <material name="white"/>
    </visual>
  </link>
  <!-- The camera looks along this frame's -Z, which is along the fingers. -->
  <link name="camera"/>

  <joint name="bin_place" type="fixed">
    <parent link="table"/><child link="bin"/><origin xyz="0.45 0 0"/>
  </joint>
  <joint name="base_place" type="fixed">
    <parent link="table"/><child link="base"/><origin xyz="0 0 0"/>
  </joint>
  <joint name="waist" type="revolute">
    <parent link="base"/><child link="turret"/><origin xyz="0 0 0.06"/>
    <axis xyz="0 0 1"/><limit lower="-3" upper="3" effort="50" velocity="2"/>
  </joint>
  <joint name="shoulder" type="revolute">
    <parent link="turret"/><child link="upper_arm"/><origin xyz="0 0 0.14"/>
    <axis xyz="0 1 0"/><limit lower="-2" upper="2" effort="50" velocity="2"/>
  </joint>
  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/><child link="forearm"/><origin xyz="0 0 0.4"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="2.6" effort="50" velocity="2"/>
  </joint>
  <joint name="pitch" type="revolute">
    <parent link="forearm"/><child link="wrist"/><origin xyz="0 0 0.33"/>
    <axis xyz="0 1 0"/><limit lower="-2.2" upper="2.2" effort="50" velocity="2"/>
  </joint>
  <joint name="roll" type="revolute">
    <parent link="wrist"/><child link="gripper"/><origin xyz="0 0 0.07"/>
    <axis xyz="0 0 1"/><limit lower="-3" upper="3" effort="50" velocity="2"/>
  </joint>
  <joint name="camera_mount" type="fixed">
    <parent link="gripper"/><child link="camera"/><origin xyz="-0.048 0 0.025" rpy="3.14159 0 1.5708"/>
  </joint>
</robot>
