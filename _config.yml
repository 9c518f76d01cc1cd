title: Point Estimation
# Chapters, mock exams or solutions to build without, such as [16, 17, solutions].
leave_out: []

author: The mas713 contributors
copyright: ""
logo: tools/site/static/logo.svg
only_build_toc_files: true
exclude_patterns: [".*", binder, build, dist, docs, my-work, tests, "*.egg-info"]

# The one setting that turns on the Binder and GitHub buttons. Left empty, it is taken
# from the GitHub workflow or remote, if there is one. See docs/publishing.md.
repository:
  url: ""
  branch: main

launch_buttons:
  binderhub_url: https://mybinder.org
  notebook_interface: jupyterlab

execute:
  execute_notebooks: cache
  timeout: 300
  stderr_output: warn
  show_tb: true

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

html:
  favicon: tools/site/static/logo.svg

latex:
  use_jupyterbook_latex: false

sphinx:
  recursive_update: true
  local_extensions:
    tools.site: .
  config:
    # Jupyter Book's own list without Thebe, which needs a network, and with ours.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx.ext.autodoc
      - sphinx.ext.mathjax
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_design
      - sphinx_external_toc
      - sphinx_togglebutton
      - tools.site
    language: en
    autodoc_typehints: none
    myst_heading_anchors: 3
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    html_show_copyright: false
    html_context: {default_mode: auto}
    # The one bundle that needs no fonts or further scripts.
    mathjax_path: tex-svg-full.js
    mathjax3_config:
      # The menu's other renderers aren't shipped.
      options: {enableMenu: false}
    html_theme_options:
      navbar_persistent: []
      show_navbar_depth: 0 # Parts can be folded.
      use_fullscreen_button: false
      logo: {alt_text: Home}
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
