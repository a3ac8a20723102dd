import sys

from gcn_viewer.cli import main

sys.exit(main())
