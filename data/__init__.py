"""Game data and migrations, shipped in the wheel.

A host's volume may be mounted over this folder, so the hosts' builds also install the project. A volume has
no `__init__.py`, and Python then imports the installed package instead.
"""
