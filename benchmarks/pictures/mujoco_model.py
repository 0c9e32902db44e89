"""Makes MuJoCo's model of a stage."""

from typing import Any

import mujoco
import numpy as np

from shapes import Array
from stages import FIELD_OF_VIEW, LIGHT_DIRECTION, Body, Stage


def quaternion_of(pose: Array) -> Array:
    quaternion = np.empty(4)
    mujoco.mju_mat2Quat(quaternion, pose[:3, :3].ravel())
    return quaternion


def add_material(spec: Any, name: str, pixels: Array) -> None:
    texture = spec.add_texture(name=name, type=mujoco.mjtTexture.mjTEXTURE_2D, nchannel=3,
                               height=pixels.shape[0], width=pixels.shape[1])
    texture.data = pixels.tobytes()
    spec.add_material(name=name).textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = name


def add_body(spec: Any, name: str, body: Body) -> None:
    # A shell has inertia even when it is flat, and a mesh that never collides needs no hull.
    mesh = spec.add_mesh(name=name, inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL)
    mesh.uservert = body.mesh.positions.ravel()
    mesh.usernormal = body.mesh.normals.ravel()
    mesh.userface = mesh.userfacenormal = body.mesh.triangles.ravel()
    parent = spec.worldbody if body.poses is None else spec.worldbody.add_body(mocap=True)
    geom = parent.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=name, pos=body.position,
                           rgba=[*body.color, 1], contype=0, conaffinity=0)
    if body.texture is not None:
        mesh.usertexcoord = body.mesh.uvs.ravel()
        mesh.userfacetexcoord = body.mesh.triangles.ravel()
        add_material(spec, name, body.texture)
        geom.material = name


def model_of(stage: Stage, bodies: list[Body], *, shadows: bool) -> Any:
    spec = mujoco.MjSpec()
    for index, body in enumerate(bodies):
        add_body(spec, f"body{index}", body)
    for pose in stage.cameras:
        spec.worldbody.add_camera(pos=pose[:3, 3], quat=quaternion_of(pose),
                                  fovy=np.degrees(FIELD_OF_VIEW))
    spec.worldbody.add_light(type=mujoco.mjtLightType.mjLIGHT_DIRECTIONAL, dir=LIGHT_DIRECTION,
                             pos=-2 * stage.radius * LIGHT_DIRECTION, ambient=[0.3] * 3,
                             castshadow=shadows)
    spec.visual.headlight.active = False
    # As large as Coppice's maps. MuJoCo's own default, 4096, is slower.
    shadow_map_size = 512 if max(stage.size) <= 512 else 1024
    spec.visual.quality.shadowsize = shadow_map_size if shadows else 0
    # The clipping planes and the shadow map's reach are multiples of the extent.
    spec.stat.extent = stage.radius
    spec.stat.center = np.zeros(3)
    return spec.compile()
