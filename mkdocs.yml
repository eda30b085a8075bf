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
          options: { show_source: false, show_root_heading: true, show_root_full_path: false, heading_level: 3 }
