from rlgrade.cli import main

main(prog_name="rlgrade")
