# For conda users. Afterward, install the lesson itself: pip install --no-deps .
name: linefit-lesson
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.11
  - beautifulsoup4>=4.13
  - ipywidgets>=8.1
  - jupyter_client>=8.6
  - jupyterlab>=4.4
  - latex2mathml>=3.77
  - markdown-it-py>=3.0
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4
  - nbformat>=5.10
  - numpy>=2.0
  - openpyxl>=3.1
  - psutil>=5.9
  - scipy>=1.13
  - sympy>=1.13
  - tornado>=6.4
  - nbval>=0.11
  - pip
  - pip:
      - jupyterlab-slideshow>=0.3.4
