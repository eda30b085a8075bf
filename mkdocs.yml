site_name: Sapwood
site_description: Behaviour trees for game agents, and a Minecraft companion built on them.
strict: true
use_directory_urls: false
validation:
  omitted_files: warn
  anchors: warn
theme:
  name: material
  font: false
  palette: { primary: green }
  features: [content.code.copy, navigation.sections]
markdown_extensions: [pymdownx.superfences]
hooks: [scripts/reference.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options: { show_if_no_docstring: true, show_source: false, show_root_heading: true, show_root_full_path: false, heading_level: 3 }
nav:
  - index.md
  - Start:
      - playing.md
      - tutorial.md
      - commands.md
  - Play:
      - mineflayer.md
      - work.md
      - stations.md
      - outdoors.md
      - villages.md
      - nether.md
      - end.md
      - models.md
      - teams.md
  - Program:
      - agent.md
      - trees.md
      - skills.md
      - reflexes.md
      - mind.md
      - solver.md
      - other-games.md
  - Test:
      - testing.md
      - evaluation.md
      - saves.md
      - debugging.md
  - Connect:
      - mcp.md
      - airi.md
  - Rules and limits:
      - ownership.md
      - prompts.md
      - simulator.md
      - monsters.md
      - dimensions.md
      - homestead.md
      - servers.md
      - formats.md
      - figures.md
      - items.md
      - architecture.md
      - development.md
