from dice_companion import main

main()
