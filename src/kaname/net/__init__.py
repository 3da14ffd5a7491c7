"""Networks: as data (graph), as files (katago_file, native_file), and two ways to run them (cpu, torch_module)."""
