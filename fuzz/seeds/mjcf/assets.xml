<mujoco><asset><mesh name="h" vertex="0 0 0 1 0 0 0 1 0 0 0 1 1 1 1" scale="1 -2 3" refquat="1 1 0 0" material="c"/>
<mesh name="f" vertex="0 0 0 1 0 0 0 1 0" face="0 1 2" texcoord="0 0 1 0 0 1" normal="0 0 1 0 0 1 0 0 1"/>
<mesh name="s" builtin="sphere" params="1"/><mesh name="t" builtin="supertorus" params="4 0.5 1 1"/><mesh name="o" builtin="cone" params="3 0.5"/>
<hfield name="g" nrow="2" ncol="3" size="1 1 1 1" elevation="1 2 3 4 5 6"/>
<texture name="p" type="2d" builtin="checker" mark="cross" width="4" height="4"/><texture name="q" builtin="gradient" mark="random" width="2"/>
<material name="c" texture="q" texuniform="true" emission="0.5"/><material name="d" texrepeat="2 2"><layer role="roughness" texture="p"/><layer role="opacity" texture="p"/></material></asset>
<worldbody><geom type="mesh" mesh="h"/><geom type="capsule" mesh="o" fitscale="2"/><geom type="mesh" mesh="f" material="d"/>
<geom type="mesh" mesh="s" material="d"/><geom type="mesh" mesh="t" rgba="1 0 0 0.5"/><geom type="hfield" hfield="g" material="d"/><geom type="box" size="1 2 3" material="c"/></worldbody></mujoco>
