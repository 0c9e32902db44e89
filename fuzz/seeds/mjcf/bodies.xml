<mujoco model="m"><compiler angle="radian" eulerseq="zYx" fitaabb="false" coordinate="local" discardvisual="false"/>
<statistic extent="2"/><visual><map znear="0.1" zfar="9"/></visual>
<default><geom size="0.1 0.2 0.3"/><default class="a"><joint axis="0 1 0" range="-1 1"/><geom type="box" group="3"/></default></default>
<worldbody><geom type="plane" size="0 1 1"/><light pos="0 0 3" dir="0 1 -1" cutoff="30" mode="track"/><light type="point" intensity="9"/>
<body name="a" euler="1 2 3" childclass="a"><freejoint/><geom/><site type="cylinder" fromto="0 0 0 1 1 1"/>
<camera name="c" mode="targetbody" target="b" sensorsize="1 1" focal="1 1" resolution="4 3"/><camera projection="orthographic" zaxis="0 1 0"/>
<body name="b" xyaxes="0 1 0 1 0 0"><joint name="j" ref="0.5" pos="1 0 0"/><joint type="slide"/><joint type="ball"/></body></body>
<frame name="f" axisangle="0 0 1 1" scale="1 2 3"><replicate count="3" offset="1 0 0" euler="0 0 1" sep="_">
<body name="r" quat="1 0 0 1"><geom type="capsule"/></body></replicate></frame><attach body="b" prefix="x"/></worldbody>
<keyframe><key name="k" qpos="0 0 1 1 0 0 0 1"/></keyframe></mujoco>
