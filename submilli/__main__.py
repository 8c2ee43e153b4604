"""`python -m submilli`"""

from submilli.cli import main

main()
