site_name: raytree
site_description: A Godot-style scene tree for 2D games, in Python on raylib.
site_dir: dist/manual
use_directory_urls: false # so that the built pages also open from the disk

theme:
  name: material
  font: false
  features: [navigation.tabs, navigation.sections, navigation.footer, content.code.copy, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: teal}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal}

extra_css: [site.css]
hooks: [manual/hooks.py]
watch: [manual]

markdown_extensions:
  - sane_lists
  - pymdownx.superfences
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}} # as on GitHub

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home:
      - index.md
      - gallery.md
  - Players:
      - sluice.md
  - Level builders:
      - level-building.md
      - Tools:
          - editor.md
          - editor-panels.md
          - editing.md
          - importing.md
          - generating.md
          - solving.md
      - Terrain and art:
          - platforms.md
          - tiles.md
          - library.md
          - endless.md
      - The gameplay kit:
          - kit.md
          - player.md
          - combat.md
          - enemies.md
          - items.md
          - dialogue.md
          - states.md
  - Developers:
      - developers.md
      - tutorial.md
      - coming-from-godot.md
      - Scripts:
          - scripts.md
          - tree.md
          - time.md
          - events.md
          - saves.md
      - Seeing and hearing:
          - drawing.md
          - animation.md
          - effects.md
          - cameras.md
          - sound.md
      - Input and UI:
          - input.md
          - rebinding.md
          - players.md
          - ui.md
          - menus.md
          - translation.md
      - Physics:
          - physics.md
          - rigid-bodies.md
          - path-finding.md
      - Finishing:
          - testing.md
          - debugging.md
          - exporting.md
  - Reference:
      - reference.md
      - scene-files.md
      - commands.md
  - Contributors:
      - architecture.md
      - performance.md
