"""Scene files and projects. In the order that a file passes through them:

Finding    `paths`, `catalogue` (references), `project` with its `settings` and `scripts`, `loading`
Parsing    `json_file`, then `document` (a file's scenes, sets and resources)
Compiling  `compiler` (nodes), `linker` (references and resources) and `wiring` (connections) make
           a `blueprint`, by the pydantic schemas in `models` and `values`
Checking   `trial` makes a scene once, and `checking` does so for whole projects
Reporting  `problems`, `spelling`, `limits`
Using      `packed`, `pool`, `spawner`
Writing    `writer` lays a file out, and the package `editing` changes one
"""
