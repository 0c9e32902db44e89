"""usage: first_coppice.py ARM.urdf [PICTURE.npz]"""

import sys

import numpy as np

import coppice
from first_view import DEGREES, EYE, HEIGHT, TARGET, UP, WIDTH

coppice.set_thread_count(2)
scene = coppice.Scene(up_axis="z")
scene.add(coppice.load(sys.argv[1], up_axis="z").root)
view = coppice.View(coppice.look_at(EYE, TARGET, UP), field_of_view=np.radians(DEGREES))
picture = coppice.render(scene, view, size=(WIDTH, HEIGHT), depth=True, ids=True)
color, depth, ids = picture.color, picture.depth, picture.ids
if len(sys.argv) > 2:
    np.savez(sys.argv[2], color=color, depth=depth, ids=ids)
