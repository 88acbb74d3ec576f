from stammtisch.cli import main

main()
