from dsh_automations_gui.start import main

raise SystemExit(main())
