<mujoco model="skittles">
  <asset>
    <texture name="tiles" type="2d" builtin="checker" mark="edge" width="128" height="128"
             rgb1="0.55 0.6 0.65" rgb2="0.4 0.45 0.5" markrgb="0.8 0.8 0.8"/>
    <material name="floor" texture="tiles" texrepeat="3 3" texuniform="true" shininess="0.1"/>
    <material name="paint" rgba="1 0.42 0.04 1"/>
  </asset>
  <default>
    <default class="steel"><geom type="capsule" size="0.025" rgba="0.25 0.27 0.3 1"/></default>
    <default class="skittle"><geom type="box" size="0.03 0.08 0.16" rgba="0.9 0.88 0.8 1" density="200"/></default>
  </default>
  <worldbody>
    <light type="directional" dir="0.4 0.6 -1" diffuse="0.9 0.9 0.9"/>
    <camera name="side" pos="0.3 -2.4 1.2" xyaxes="1 0 0 0 0.3 1"/>
    <camera name="chase" pos="1.9 1.1 0.9" mode="targetbody" target="ball"/>
    <geom type="plane" size="0 0 1" material="floor"/>
    <geom class="steel" fromto="-0.2 -0.4 0 -0.2 -0.4 1.1"/>
    <geom class="steel" fromto="-0.2 0.4 0 -0.2 0.4 1.1"/>
    <geom class="steel" fromto="-0.2 -0.4 1.1 -0.2 0.4 1.1"/>
    <body name="rod" pos="-0.2 0 1.1" euler="0 60 0">
      <joint name="swing" axis="0 1 0"/>
      <geom class="steel" type="cylinder" size="0.012" fromto="0 0 0 0 0 -0.85" contype="0" conaffinity="0"/>
      <body name="ball" pos="0 0 -0.85">
        <geom size="0.1" material="paint"/>
        <camera name="onboard" pos="0.12 0 0.05" xyaxes="0 -1 0 0.6 0 1" fovy="80"/>
      </body>
    </body>
    <replicate count="6" offset="0.2 0 0" euler="0 0 8" sep="_">
      <body name="skittle" pos="0 0 0.16" childclass="skittle">
        <freejoint/>
        <geom/>
      </body>
    </replicate>
  </worldbody>
</mujoco>
