add_dependencies(${program} landweave_cli plugins)
