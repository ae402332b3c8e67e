"""Changing a project's files, for the commands and the editor. In the order of an edit:

Starting   `workspace` holds the edits, and `pending` is the disk as they will leave it
Looking    `outline` finds nodes; `slots`, `node_links` and `file_links` find what refers to things
Changing   `renaming`, `moving`, `imports`; `mentions` lists what they cannot repair
Finishing  `splice` (the new text), `regressions` (added problems), `saving`, `journal`, `diffing`
"""
