from benefits_site.cli import main

main()
